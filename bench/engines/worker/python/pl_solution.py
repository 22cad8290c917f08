"""Loads a solution anew, and tells what it holds."""
import contextlib
import gc
import os
import sys
from types import CodeType, ModuleType
from typing import Any, Callable

from pl_definitions import Definition

MODULE = "__solution__"
ATOMS = int, float, complex, str, bytes
LOADER_BYTES = 1 << 16
FIRST_MODULES: set[str] = set()
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep


def own_modules() -> list[str]:
    """The user's, however they were imported, and the packages above them."""
    files = {name: getattr(module, "__file__", None) or ""
             for name, module in sys.modules.items()
             if name not in FIRST_MODULES}
    own = [name + "." for name, file in files.items()
           if file.endswith(".py") and "-packages" not in file
           and not file.startswith(STANDARD_LIBRARY)]
    return [name for name in files
            if any(other.startswith(name + ".") for other in own)]


class Solution:
    """The file, as it is once it has been run anew with its own modules."""

    def __init__(self, code: CodeType, given: dict[str, Any], owner: str,
                 definition: Definition) -> None:
        for name in own_modules():
            del sys.modules[name]
        module = sys.modules[MODULE] = ModuleType(MODULE)
        self.space = vars(module)
        self.space.update(given, __file__=code.co_filename)
        self.given = list(self.space.values())
        before = memory("RssAnon")
        exec(code, self.space)
        self.loaded_bytes = kept_since(before)
        name, keywords = definition.node.name, definition.keywords
        callee = f"{owner}().{name}" if owner else name
        call = f"lambda *given: {callee}(*given)"
        if keywords:
            cut = len(definition.names) - len(keywords)
            call = (f"lambda *given: {callee}(*given[:{cut}], "
                    f"**dict(zip({keywords}, given[{cut}:])))")
        self.function: Callable[..., Any] = eval(
            call if owner or keywords else name, self.space)

    def digest(self) -> int:
        """Of all that its code can reach, short of other people's modules."""
        modules = own_modules()
        own = {MODULE, *modules}
        foreign = [getattr(module, "__dict__", None)
                   for name, module in sys.modules.items() if name not in own]
        seen = set(map(id, foreign + self.given))
        digest, ahead = 0, [self.space, *map(sys.modules.get, modules)]
        while ahead:
            thing: Any = ahead.pop()
            if type(thing) in ATOMS:
                digest = hash((digest, thing))
                continue
            digest = hash((digest, id(thing)))
            if id(thing) in seen or (isinstance(thing, type)
                                     and thing.__module__ not in own):
                continue
            seen.add(id(thing))
            digest = hash((digest, contents(thing)))
            ahead += gc.get_referents(thing)
        return digest % 2 ** 64


def contents(thing: Any) -> bytes:
    """Of an array, whose items the garbage collector does not see."""
    if isinstance(thing, bytearray):
        return bytes(thing)
    if hasattr(type(thing), "tobytes"):
        with contextlib.suppress(Exception):
            return bytes(thing.tobytes())
    return b""


def memory(key: str) -> int:
    with open("/proc/self/status") as status:
        return next(1024 * int(line.split()[1]) for line in status
                    if line.startswith(key))


def kept_since(before: int) -> int:
    kept = memory("RssAnon") - before
    return kept if kept > LOADER_BYTES else 0
