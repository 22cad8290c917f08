"""What an online judge provides around a solution."""
import ast
import collections
import importlib
import itertools
import os
import re
import site
import sys
from typing import Any

from pl_definitions import refuse
from pl_nodes import ListNode, TreeNode

# Of two things with one name, the later wins.
MODULES = """typing string re datetime collections heapq bisect copy math
    random statistics itertools functools operator io sys json
    builtins""".split()
SORTED_CONTAINERS = {"SortedList", "SortedKeyList", "SortedDict", "SortedSet",
                     "sortedcontainers"}
# Another Python than Debian's does not look there, but can use this package.
DEBIAN_PACKAGES = "/usr/lib/python3/dist-packages"
DEEPEST_CALL, DEEPEST_CALL_THROUGH_C = 1_000_000, 150_000


def find_packages(file: str) -> None:
    """As `python3 FILE` does. The lab starts Python isolated, since the
    current folder may hold a random.py."""
    for name in *MODULES, "array":
        importlib.import_module(name)
    sys.dont_write_bytecode = True
    site.addsitedir(site.getusersitepackages())
    added = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    sys.path[:0] = [os.path.dirname(os.path.abspath(file)), *added]


def names_left_open(tree: ast.Module) -> set[str]:
    nodes = list(ast.walk(tree))
    used = {own.id for own in nodes if isinstance(own, ast.Name)}
    bound = {own.id for own in nodes if isinstance(own, ast.Name)
             and isinstance(own.ctx, ast.Store)}
    bound |= {own.name for own in nodes if isinstance(
        own, (ast.ClassDef, ast.FunctionDef))}
    bound |= {own.arg for own in nodes if isinstance(own, ast.arg)}
    for own in nodes:
        if isinstance(own, ast.arg) and own.annotation:
            used.update(re.findall(r"\w+", ast.unparse(own.annotation)))
        if isinstance(own, ast.ImportFrom) and own.module in SORTED_CONTAINERS:
            used.add(own.module)
        elif isinstance(own, ast.ImportFrom):
            bound |= {alias.asname or alias.name for alias in own.names}
    return used - bound


def import_sorted_containers(file: str) -> Any:
    name, usual = "sortedcontainers", sys.path[:]
    sys.path.append(DEBIAN_PACKAGES)
    try:
        return importlib.import_module(name)
    except ImportError:
        refuse(os.EX_UNAVAILABLE, f"{file} needs {name}, which is not "
               f"installed (Debian package: python3-{name})")
    finally:
        sys.path[:] = usual


def given_names(tree: ast.Module, file: str) -> dict[str, Any]:
    """Where a module holds a thing of its own name, as `bisect` does, the
    solution's use of that name tells which is meant."""
    given: dict[str, Any] = {"ListNode": ListNode, "TreeNode": TreeNode}
    modules = MODULES[:]
    if names_left_open(tree) & SORTED_CONTAINERS:
        modules.append(import_sorted_containers(file).__name__)
    for name in modules:
        exec(f"from {name} import *", given)
    members = {(own.value.id, own.attr) for own in ast.walk(tree)
               if isinstance(own, ast.Attribute)
               and isinstance(own.value, ast.Name)}
    for name in *modules, "array":
        module = sys.modules[name]
        if name not in given or any(owner == name and hasattr(module, member)
                                    for owner, member in members):
            given[name] = module
    return given


def check_names(tree: ast.Module, file: str, text: bytes) -> None:
    """A judge describes in a comment what it adds for one problem."""
    lacking = names_left_open(tree) - set(given_names(tree, file))
    for number, line in enumerate(text.splitlines(), 1):
        found = re.match(rb"\W*(?:def|class) (\w+)", line)
        if found and found[1].decode() in lacking:
            refuse(os.EX_DATAERR,
                   f"{file}:{number}: it takes {found[1].decode()} for "
                   "granted, which only its judge has; define it in the file")


def allow_deep_recursion() -> None:
    """3.12 and 3.13 count calls that pass through C, as those of @cache do,
    against a fixed limit. Each return that they are told of raises it."""
    sys.setrecursionlimit(DEEPEST_CALL)
    if sys.version_info[:2] in ((3, 12), (3, 13)):
        import ctypes
        leave = ctypes.pythonapi.Py_LeaveRecursiveCall
        leave.restype = None
        times = itertools.repeat((), 3 * DEEPEST_CALL_THROUGH_C)
        collections.deque(itertools.starmap(leave, times), 0)
