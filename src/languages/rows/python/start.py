"""Starts a compiled program as `python PROGRAM` would. compile.py puts ENTRY, IS_FOLDER, DEEP and PACKAGES before it."""
import builtins, marshal, sys


def leave(code=None):
    raise SystemExit(code)


def report(kind, error, trace):
    error.__traceback__ = trace = trace and trace.tb_next
    sys.__excepthook__(kind, error, trace)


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
if DEEP:
    sys.setrecursionlimit(10**6 if sys.implementation.name == "pypy" else 2**30)
builtins.exit = builtins.quit = leave

with open(folder + "/ojpack-main.code", "rb") as file:
    code = marshal.loads(file.read())
starter = sys.modules["__main__"]
main = sys.modules["__main__"] = type(sys)("__main__")
main.__file__ = sys.argv[0]
main.__builtins__ = builtins
exec(code, main.__dict__)
