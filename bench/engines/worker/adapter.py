"""The worker for a solution in Python. protocol.h has what it speaks.

With FILE and FUNCTION it lists the definitions. With FILE, [CLASS.]FUNCTION,
ANSWERS, SOCKET, POOL and SCOREBOARD it serves requests.
"""
import __future__
import array
import ast
import collections
import contextlib
import gc
import json
import mmap
import os
import resource
import site
import struct
import sys
import time
import traceback
from types import CodeType
from typing import Any, Callable, Iterator, NoReturn, TextIO

JUDGE_IMPORTS = """
import array, bisect, collections, copy, functools, heapq, itertools, math
import operator, random, re, string, sys
from string import *; from re import *; from collections import *
from heapq import *; from bisect import *; from copy import *
from math import *; from random import *; from itertools import *
from functools import *; from operator import *; from builtins import *
from typing import *
"""
MAGIC, VERSION, SLOT, REPLY = 0x6b726f77, 1, "Qq", "QIIIIiHHQQQ"
TIME, DIGEST, FIRST_CALL = 2, 5, 6
AHEAD_BYTES, MOST_AHEAD, LOADER_BYTES = 1 << 16, 512, 1 << 16
WATCH_VARIABLE = "PUZZLELAB_WATCH_STATE"
CALLING_VARIABLE = "PUZZLELAB_CALLING"
RESULT_IS_A_PART, FORM_IS_BEING_LEARNT = 1, 3
# The codes of interface.h: a kind, an item's bytes, and the depth.
TYPES = {"int": 0x41, "float": 0x83, "bool": 0x14, "str": 0x115,
         "bytes": 0x112}
ATOMS = int, float, complex, str, bytes
FIRST_MODULES: set[str] = set()
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
FINISHED = set, frozenset, collections.deque, bytes, bytearray, array.array


def definitions(tree: ast.Module,
                name: str) -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in tree.body:
        owner, body = ((node.name, node.body) if isinstance(node, ast.ClassDef)
                       else ("", [node]))
        yield from [(owner, own) for own in body if isinstance(
            own, ast.FunctionDef) and own.name == name][-1:]


def type_code(note: "ast.expr | None") -> int:
    """0 where the annotation tells none."""
    if (isinstance(note, ast.Subscript) and ast.unparse(note.value).lower()
            .endswith(("list", "sequence"))):
        item = type_code(note.slice)
        return item and item + 0x100
    return TYPES.get(ast.unparse(note), 0) if note else 0


def parameters_of(owner: str, own: ast.FunctionDef) -> list[ast.arg]:
    """Those without a default."""
    given = own.args.posonlyargs + own.args.args
    static = "staticmethod" in map(ast.unparse, own.decorator_list)
    return given[bool(owner) and not static:
                 len(given) - len(own.args.defaults)]


def print_definitions(tree: ast.Module, file: str, name: str) -> None:
    for owner, own in definitions(tree, name):
        for note in *(a.annotation for a in own.args.args), own.returns:
            if note and "Node" in (kind := ast.unparse(note)):
                sys.exit(f"{file}:{own.lineno}: the type {kind} is not "
                         "supported; use numbers, strings and lists")
        print(own.lineno, owner or "-", ", ".join(
            f"T{type_code(a.annotation)} {a.arg}"
            for a in parameters_of(owner, own)))


def returns_a_value(node: ast.AST) -> bool:
    return any(
        isinstance(own, ast.Return) and own.value is not None
        and ast.unparse(own.value) != "None" or isinstance(own, ast.Yield)
        or not isinstance(own, ast.FunctionDef) and returns_a_value(own)
        for own in ast.iter_child_nodes(node))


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

    def __init__(self, code: CodeType, wanted: str) -> None:
        for name in own_modules():
            del sys.modules[name]
        self.space: dict[str, Any] = {"__name__": "solution",
                                      "__file__": code.co_filename}
        exec(JUDGE_IMPORTS, self.space)
        self.given = list(self.space.values())
        before = memory("RssAnon")
        exec(code, self.space)
        self.loaded_bytes = kept_since(before)
        owner, _, name = wanted.rpartition(".")
        self.function: Callable[..., Any] = (
            eval(f"lambda *given: {owner}().{name}(*given)", self.space)
            if owner else self.space[name])

    def digest(self) -> int:
        """Of all that its code can reach, short of other people's modules."""
        modules = own_modules()
        own = {"solution", *modules}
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


def begin_weighing() -> int:
    with contextlib.suppress(OSError):
        with open("/proc/self/clear_refs", "w") as peak:
            peak.write("5")
    return memory("VmRSS")


class Request:
    """Calls, and what they took."""

    def __init__(self, server: "Server", function: Callable[..., Any],
                 weighed: bool = False) -> None:
        self.server, self.function, self.weighed = server, function, weighed
        self.real_ns = self.cpu_ns = self.idle_bytes = self.peak_bytes = 0

    def weigh(self) -> None:
        if self.weighed:
            self.peak_bytes = max(self.peak_bytes,
                                  memory("VmHWM") - self.idle_bytes)

    def plain(self, value: Any) -> Any:
        """A lazy result does its work only now, so that is timed."""
        if hasattr(value, "tolist"):
            return value.tolist()
        if type(value) in FINISHED:
            return list(value)
        self.cpu_ns -= time.process_time_ns()
        self.real_ns -= time.perf_counter_ns()
        items = list(value)
        self.real_ns += time.perf_counter_ns()
        self.cpu_ns += time.process_time_ns()
        self.weigh()
        return items

    def call(self, numbers: range, places: list[int]) -> None:
        server, function = self.server, self.function
        begun = server.begun
        made = [server.arguments(place) for place in places]
        results = []
        self.idle_bytes = begin_weighing() if self.weighed else 0
        gc.freeze()
        cpu_ns = time.process_time_ns()
        real_ns = time.perf_counter_ns()
        for begun[0], arguments in zip(numbers, made):
            results.append(function(*arguments))
        self.real_ns += time.perf_counter_ns() - real_ns
        self.cpu_ns += time.process_time_ns() - cpu_ns
        gc.unfreeze()
        self.weigh()
        for place, result, arguments in zip(places, results, made):
            text = json.dumps(
                server.answer_from(result, arguments, place),
                separators=(",", ":"), ensure_ascii=False, default=self.plain)
            if self.weighed or server.told.get(place) != hash(text):
                print(place, text, file=server.answers)
            server.told[place] = hash(text)


def reply(real_ns: int = 0, slept: bool = False, other: int = 0,
          states: int = 2 ** 64 - 1, memory_bytes: int = 0) -> bytes:
    return struct.pack(REPLY, real_ns, 0, 0, 0, 0, 0, 0, slept, other, states,
                       memory_bytes)


class Server:
    def __init__(self, tree: ast.Module, file: str, wanted: str,
                 answers: TextIO, pool_file: int, board_file: int) -> None:
        pool = mmap.mmap(pool_file, 0, prot=mmap.PROT_READ)
        count, = struct.unpack("Q", pool[-8:])
        self.texts = [pool[start:pool.find(b"\0", start)] for start, _ in
                      struct.iter_unpack(SLOT, pool[-8 - 16 * count:-8])]
        self.ahead = max(1, min(MOST_AHEAD, AHEAD_BYTES * count // len(pool)))
        self.answers, self.wanted = answers, wanted
        self.told: dict[int, int] = {}
        owner, _, name = wanted.rpartition(".")
        definition = dict(definitions(tree, name))[owner]
        self.returns = returns_a_value(definition)
        self.types = [type_code(parameter.annotation)
                      for parameter in parameters_of(owner, definition)]
        self.parts, self.result = struct.unpack_from(
            "II", bytes.fromhex(os.environ[CALLING_VARIABLE]))

        self.begun = memoryview(mmap.mmap(board_file, 8)).cast("Q")
        self.begun[0] = 1
        sys.setrecursionlimit(1_000_000)
        exec(JUDGE_IMPORTS, {})
        FIRST_MODULES.update(sys.modules)
        sys.path.insert(0, os.path.dirname(os.path.abspath(file)))
        lazily = __future__.annotations.compiler_flag
        self.code = compile(tree, file, "exec", lazily, dont_inherit=True)
        self.solution = self.load()
        self.ready_bytes = memory("RssAnon")

    def arguments(self, place: int) -> list[Any]:
        values: list[Any] = json.loads(self.texts[place])
        for i, (value, code) in enumerate(zip(values, self.types)):
            if code == TYPES["bytes"]:
                values[i] = (value.encode() if isinstance(value, str)
                             else bytes(value))
        return values

    def answer_from(self, result: Any, arguments: list[Any],
                    place: int) -> Any:
        """As answer_form.h has it."""
        returned = [result] if self.returns else []
        if self.result == FORM_IS_BEING_LEARNT:
            return [returned, *(
                ["" if self.returns else now] if now != before else []
                for now, before in zip(arguments, self.arguments(place)))]
        parts = [value for i, value in enumerate(arguments)
                 if self.parts >> i & 1]
        if not self.returns or self.result == RESULT_IS_A_PART:
            returned += parts
        elif result == 0 and parts:
            returned = parts
        returned = returned or arguments[:1] or [None]
        return returned[0] if len(returned) == 1 else returned

    def load(self) -> Solution:
        solution = Solution(self.code, self.wanted)
        set_up = int(os.environ.get(WATCH_VARIABLE, len(self.texts)))
        if set_up < len(self.texts):
            self.time_once(solution, set_up)
        return solution

    def answer(self, first: int, length: int) -> bytes:
        left_bytes = kept_since(self.ready_bytes)
        request = Request(self, self.solution.function, weighed=True)
        for done in range(length):
            request.call(range(done + 1, done + 2), [first + done])
        peak = self.solution.loaded_bytes + request.peak_bytes
        return reply(request.real_ns, other=peak + left_bytes,
                     memory_bytes=peak)

    def time(self, first: int, length: int, passes: int) -> bytes:
        request = Request(self, self.solution.function)
        waits = resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw
        total = length * passes
        for done in range(0, total, self.ahead):
            numbers = range(done + 1, min(done + self.ahead, total) + 1)
            request.call(numbers, [first + (number - 1) % length
                                   for number in numbers])
        slept = resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw != waits
        return reply(request.real_ns, slept, request.cpu_ns)

    def time_once(self, solution: Solution, place: int) -> int:
        request = Request(self, solution.function)
        request.call(range(1, 2), [place])
        return request.real_ns

    def time_first_call(self, place: int) -> bytes:
        """Both timed calls come after a load, which leaves them as cold."""
        self.time_once(self.solution, place)
        modules = {name: sys.modules[name] for name in own_modules()}
        first_ns = self.time_once(self.load(), place)
        self.load()
        sys.modules.update(modules)
        return reply(first_ns, other=self.time_once(self.solution, place))

    def serve(self, socket: int) -> None:
        os.write(socket, struct.pack("IIQ", MAGIC, VERSION, 0))
        while request := os.read(socket, 16):
            action, first, length, passes = struct.unpack("IIII", request)
            action &= 0xffff
            if action == TIME:
                said = self.time(first, length, passes)
            elif action == DIGEST:
                said = reply(states=self.solution.digest())
            elif action == FIRST_CALL:
                said = self.time_first_call(first)
            else:
                said = self.answer(first, length)
            self.answers.flush()
            os.write(socket, said)


def give_up(answers: TextIO, file: str, error: BaseException) -> NoReturn:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == file]
    place = f" at line {own[-1].lineno}" if own else ""
    cause = f"raised {type(error).__name__}{place}: {error}"
    print("#" + " ".join(cause.split())[:400], file=answers, flush=True)
    print(*traceback.format_list(own[-5:]), sep="", end="", file=sys.stderr)
    sys.stderr.flush()
    os._exit(1)


def main(file: str, wanted: str, *serving: str) -> None:
    sys.dont_write_bytecode = True
    site.addsitedir(site.getusersitepackages())
    try:
        with open(file, "rb") as source:
            tree = ast.parse(source.read(), file)
    except (SyntaxError, ValueError) as error:
        sys.exit(f"{file}:{getattr(error, 'lineno', 1)}: {error.args[0]}")
    if not serving:
        return print_definitions(tree, file, wanted)
    with open(serving[0], "a", encoding="utf-8", errors="replace") as answers:
        try:
            socket, pool, board = map(int, serving[1:])
            Server(tree, file, wanted, answers, pool, board).serve(socket)
        except BaseException as error:
            give_up(answers, file, error)


if __name__ == "__main__":
    main(*sys.argv[1:])
