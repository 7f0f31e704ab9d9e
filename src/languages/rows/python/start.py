"""Starts a compiled program as `python PROGRAM` would. compile.py defines the names in capitals before it."""
import _thread, builtins, marshal, posix, sys


def leave(code=None):
    raise SystemExit(code)


def report(kind, error, trace):
    error.__traceback__ = trace = trace and trace.tb_next
    sys.__excepthook__(kind, error, trace)


def report_thread(failure):
    """Python itself would exit with 0 after a thread has crashed."""
    if issubclass(failure.exc_type, SystemExit):
        return
    is_harmless = failure.thread and failure.thread.daemon and not issubclass(failure.exc_type, MemoryError)
    try:
        sys.__excepthook__(failure.exc_type, failure.exc_value, failure.exc_traceback)
        sys.stderr.flush()
        sys.stdout.flush()
    finally:
        if not is_harmless:
            posix._exit(1)


def describe_failure(parts):
    return type(sys.implementation)(**dict(zip(("exc_type", "exc_value", "exc_traceback", "thread"), parts)))


def find_from_home(path, find=sys.path_hooks[-1]):
    """Whoever adds "../lib" to sys.path starts the program in its own folder, which a judge does not."""
    if not path.startswith(".."):
        raise ImportError
    return find(home[0] + "/" + path)


folder = sys.argv[0].rpartition("/")[0]
sys.argv[0] = folder + "/" + ENTRY
home = [sys.argv[0].rpartition("/")[0]]
standard = sys.path[1:]
# Beside a lone file lie other programs, and a generator called random.py must not hide the standard module.
sys.path[:] = (home + standard if IS_FOLDER else standard + home) + PACKAGES
sys.path_hooks.insert(0, find_from_home)
sys.excepthook = report
# `threading` takes its hook from here, and importing it would slow every start.
_thread._excepthook = report_thread
_thread._ExceptHookArgs = getattr(_thread, "_ExceptHookArgs", describe_failure)
if DEEP:
    # Low enough for a program to multiply it, and still hold it in a C int.
    sys.setrecursionlimit(10**6 if sys.implementation.name == "pypy" else 2 * 10**7)
builtins.exit = builtins.quit = leave

with open(folder + "/ojpack-main.code", "rb") as file:
    code = marshal.loads(file.read())
starter = sys.modules["__main__"]
main = sys.modules["__main__"] = type(sys)("__main__")
main.__file__ = sys.argv[0]
main.__builtins__ = builtins
if IS_GRADER:
    # A solution that imports the grader must get the running one, with its variables.
    sys.modules[ENTRY.rpartition("/")[2].rpartition(".")[0]] = main
exec(code, main.__dict__)
