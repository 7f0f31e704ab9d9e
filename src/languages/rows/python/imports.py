"""Finds what a program takes from outside itself: installed packages, and whatever this interpreter lacks."""
import _ast, os, sys

FUNCTIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef)
IMPORTS = (_ast.Import, _ast.ImportFrom)


def children(node):
    values = [getattr(node, field, None) for field in node._fields]
    items = [item for value in values for item in (value if isinstance(value, list) else [value])]
    return [item for item in items if isinstance(item, _ast.AST)]


def walk(nodes, below=children):
    nodes = list(nodes)
    for node in nodes:
        nodes += below(node)
    return nodes


def names_in(nodes):
    return {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes} - {None}


def imported_modules(node):
    if isinstance(node, _ast.Import):
        return [alias.name for alias in node.names]
    return [node.module] if isinstance(node, _ast.ImportFrom) and not node.level else []


def load(name):
    try:
        __import__(name)
        return sys.modules[name]
    except BaseException:
        return None


def installed_files(trees, packages):
    """Every file and folder of the installed packages that the program imports, and of those that these import."""

    def places(module):
        top = module.partition(".")[0]
        paths = [os.path.join(folder, top + ending) for folder in packages for ending in ("", ".py")]
        return [path for path in paths if os.path.exists(path)]

    wanted = {name for node in walk(trees) for name in imported_modules(node) if places(name)}
    for name in sorted(wanted):
        load(name)
    files = {path for name in wanted.union(sys.modules) for path in places(name)} if wanted else set()
    for top in list(files):
        for folder, folders, names in os.walk(top):
            folders[:] = [name for name in folders if name not in ("__pycache__", "tests")]
            files.update(os.path.join(folder, name) for name in folders + names)
    return sorted(files)


def code_in_use(trees):
    """Without the functions that nothing names, and without what the program itself is ready to do without."""
    features = {alias.name for node in walk(trees) if imported_modules(node) == ["__future__"] for alias in node.names}

    def below(node):
        found = children(node)
        if isinstance(node, FUNCTIONS):
            found = [child for child in found if child not in node.body]
        if "annotations" in features or isinstance(node, _ast.AnnAssign):
            hints = (getattr(node, "annotation", None), getattr(node, "returns", None))
            found = [child for child in found if child not in hints]
        if isinstance(node, (_ast.Try, _ast.If, _ast.IfExp)):
            guards = node.handlers if isinstance(node, _ast.Try) else [node.test]
            asked = names_in(walk(guards))
            if asked & {"AttributeError", "TypeError", "hasattr", "version_info", "TYPE_CHECKING"}:
                return []
            if "__name__" not in asked:
                return [child for child in found if not isinstance(child, IMPORTS)]
        return found

    used, entered = walk(trees, below), set()
    while True:
        names = names_in(used)
        called = {node for node in used if isinstance(node, FUNCTIONS) and node.name in names} - entered
        if not called:
            return used
        entered |= called
        used += walk([statement for function in called for statement in function.body], below)


def first_lack(trees, own):
    """Names something that the program needs and this interpreter does not have. `own` are the program's modules."""
    used = code_in_use(trees)
    assigned = {node.id for node in used if isinstance(node, _ast.Name) and isinstance(node.ctx, _ast.Store)}
    assigned |= {node.arg for node in used if isinstance(node, _ast.arg)}
    modules = {}
    for node in used:
        for name in imported_modules(node):
            if name.partition(".")[0] in own:
                continue
            module = load(name)
            if not module:
                return name
            for alias in node.names:
                if isinstance(node, _ast.Import):
                    modules.update({alias.asname or name: module} if alias.name == name else {})
                elif alias.name != "*" and not hasattr(module, alias.name) and not load(name + "." + alias.name):
                    return name + "." + alias.name
    for node in used:
        if isinstance(node, _ast.Attribute) and isinstance(node.ctx, _ast.Load):
            name = getattr(node.value, "id", None)
            if name in modules and name not in assigned and not hasattr(modules[name], node.attr):
                return name + "." + node.attr
        if isinstance(node, _ast.BinOp) and isinstance(node.op, _ast.BitOr) and sys.version_info < (3, 10):
            if any(getattr(side, "value", 0) is None for side in (node.left, node.right)):
                return "unions of types"
    return ""


def describe(sources, packages):
    """Gives the first lack, which is sought only under PyPy, and then the installed files."""
    sys.path += packages
    try:
        trees = [compile(text, path, "exec", _ast.PyCF_ONLY_AST, True) for path, text in sources.items()]
    except (RecursionError, MemoryError):
        return [""]
    own = {os.path.splitext(part)[0] for path in sources for part in path.split("/")}
    lack = first_lack(trees, own) if sys.implementation.name == "pypy" else ""
    return [lack] + installed_files(trees, packages)
