"""Starts the grader, which imports the submission by one name, whatever the submission's file is called."""


def start(driver, driver_name, solution_name, own_files):
    import importlib.util, os, sys

    home = os.path.dirname(os.path.abspath(__file__))
    submitted = [name for name in os.listdir(home) if name.endswith(".py") and name not in own_files]

    class Finder:
        @staticmethod
        def find_spec(name, path=None, target=None):
            if name == solution_name and len(submitted) == 1:
                return importlib.util.spec_from_file_location(name, os.path.join(home, submitted[0]))

    sys.meta_path.insert(0, Finder)
    sys.modules[driver_name] = sys.modules["__main__"]
    with open(os.path.join(home, driver), "rb") as file:
        code = compile(file.read(), driver, "exec")
    exec(code, globals())
