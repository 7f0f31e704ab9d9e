"""Copies a program to ../output with its bytecode, and describes it without comments and layout.

It imports little, since every import costs more than compiling a usual solution.
"""
import marshal, ojpack_imports, os, sys
from _frozen_importlib_external import MAGIC_NUMBER, PathFinder, cache_from_source

words = iter(sys.argv[1:])
entry, shape, recursion, packages, definitions = [next(words) for _ in range(5)]
secret_units, units = [[next(words) for _ in range(int(next(words)))] for _ in range(2)]
home = os.path.dirname(entry)
packages = [folder for folder in packages.split(":") if folder]
sources = {}


def write(name, data):
    path = os.path.join("../output", name)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(data)


def as_pyc(code):
    """In PEP 552's unchecked form, which holds no time stamp."""
    return MAGIC_NUMBER + b"\1\0\0\0" + bytes(8) + marshal.dumps(code)


def meaning(value):
    if not hasattr(value, "co_code"):
        return repr(value) if not isinstance(value, int) else hex(value) + type(value).__name__
    parts = "code names varnames freevars cellvars argcount posonlyargcount kwonlyargcount flags name exceptiontable"
    return [getattr(value, "co_" + part, None) for part in parts.split()] + [meaning(item) for item in value.co_consts]


def is_hidden_by_standard_module(path):
    name = os.path.splitext(os.path.relpath(path, home or ".").split("/")[0])[0]
    return shape == "file" and (name in sys.builtin_module_names or PathFinder.find_spec(name, sys.path[1:]))


def compile_file(path, source):
    try:
        return compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if path in units:
            sys.__excepthook__(type(error), error.with_traceback(None), None)
            sys.exit(1)


def copy(path):
    with open(path, "rb") as file:
        source = file.read()
    if path not in secret_units:
        write(path, source)
    code = compile_file(path, source) if path in units or path.endswith(".py") else None
    if code:
        sources[path] = source
    if code and path == entry:
        write("ojpack-main.code", marshal.dumps(code))
    if path in secret_units:
        # Python imports bytecode that lies where its source would.
        write(os.path.splitext(path)[0] + ".pyc", as_pyc(code))
    elif code and path.endswith(".py"):
        write(cache_from_source(path), as_pyc(code))
    return path, meaning(code) if code else source


paths = sorted(os.path.normpath(os.path.join(folder, name)) for folder, _, names in os.walk(".") for name in names)
contents = [copy(path) for path in paths if path == entry or not is_hidden_by_standard_module(path)]
with open("../ojpack-start.py") as file:
    settings = (entry, shape == "folder", recursion == "deep", packages, entry in secret_units)
    starter = "ENTRY, IS_FOLDER, DEEP, PACKAGES, IS_GRADER = %r\n%s%s" % (settings, definitions, file.read())
write("ojpack-start.pyc", as_pyc(compile(starter, "<start>", "exec")))
write("ojpack-meaning", ascii([starter, contents]).encode())
write("ojpack-imports", os.fsencode("\0".join(ojpack_imports.describe(sources, packages))))
