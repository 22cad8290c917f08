"""The worker for a solution in Python. protocol.h has what it speaks.

With FILE and FUNCTION it lists the definitions. With FILE, [CLASS.]FUNCTION,
ANSWERS, SOCKET, POOL and SCOREBOARD it serves requests.
"""
import __future__
import ast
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
MAGIC, VERSION, TIME, SLOT, REPLY = 0x6b726f77, 1, 2, "Qq", "QIIIIiHHQQQ"
AHEAD_BYTES, MOST_AHEAD = 1 << 16, 512
RECALL, MOST_LINES = 5, 2000


def definitions(tree: ast.Module,
                name: str) -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in tree.body:
        owner, body = ((node.name, node.body) if isinstance(node, ast.ClassDef)
                       else ("", [node]))
        yield from [(owner, own) for own in body if isinstance(
            own, ast.FunctionDef) and own.name == name][-1:]


def print_definitions(tree: ast.Module, file: str, name: str) -> None:
    for owner, own in definitions(tree, name):
        for note in *(a.annotation for a in own.args.args), own.returns:
            if note and "Node" in (kind := ast.unparse(note)):
                sys.exit(f"{file}:{own.lineno}: the type {kind} is not "
                         "supported; use numbers, strings and lists")
        given = [a.arg for a in own.args.posonlyargs + own.args.args]
        static = "staticmethod" in map(ast.unparse, own.decorator_list)
        required = given[bool(owner) and not static:
                         len(given) - len(own.args.defaults)]
        print(own.lineno, owner or "-", ", ".join(f"T {a}" for a in required))


def returns_a_value(node: ast.AST) -> bool:
    return any(
        isinstance(own, ast.Return) and own.value is not None
        and ast.unparse(own.value) != "None" or isinstance(own, ast.Yield)
        or not isinstance(own, ast.FunctionDef) and returns_a_value(own)
        for own in ast.iter_child_nodes(node))


def load(tree: ast.Module, file: str,
         wanted: str) -> tuple[Callable[..., Any], bool]:
    owner, _, name = wanted.rpartition(".")
    space: dict[str, Any] = {"__name__": "solution", "__file__": file}
    sys.setrecursionlimit(1_000_000)
    exec(JUDGE_IMPORTS, space)
    sys.path.insert(0, os.path.dirname(os.path.abspath(file)))
    lazily = __future__.annotations.compiler_flag
    exec(compile(tree, file, "exec", lazily, dont_inherit=True), space)
    return (eval(f"lambda *given: {owner}().{name}(*given)", space) if owner
            else space[name],
            returns_a_value(dict(definitions(tree, name))[owner]))


def plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else list(value)


def lines_run(function: Callable[..., Any], text: bytes) -> int:
    """Calls it, and counts up to MOST_LINES."""
    lines = 0

    def count(*_: Any) -> Any:
        nonlocal lines
        lines += 1
        if lines >= MOST_LINES:
            sys.settrace(None)
        return count

    arguments = json.loads(text)
    sys.settrace(count)
    function(*arguments)
    sys.settrace(None)
    return lines


def resident_bytes(key: str) -> int:
    with open("/proc/self/status") as status:
        return next(1024 * int(line.split()[1]) for line in status
                    if line.startswith(key))


def give_up(answers: TextIO, file: str, error: BaseException) -> NoReturn:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == file]
    place = f" at line {own[-1].lineno}" if own else ""
    cause = f"raised {type(error).__name__}{place}: {error}"
    print("#" + " ".join(cause.split())[:400], file=answers, flush=True)
    print(*traceback.format_list(own[-5:]), sep="", end="", file=sys.stderr)
    sys.stderr.flush()
    os._exit(1)


def serve(tree: ast.Module, file: str, wanted: str, answers: TextIO,
          socket: int, pool_file: int, board_file: int) -> None:
    pool = mmap.mmap(pool_file, 0, prot=mmap.PROT_READ)
    begun = memoryview(mmap.mmap(board_file, 8)).cast("Q")
    count, = struct.unpack("Q", pool[-8:])
    texts = [pool[start:pool.find(b"\0", start)] for start, _ in
             struct.iter_unpack(SLOT, pool[-8 - 16 * count:-8])]
    ahead = max(1, min(MOST_AHEAD, AHEAD_BYTES * count // len(pool)))
    begun[0] = 1
    function, returns = load(tree, file, wanted)
    told: dict[int, int] = {}
    os.write(socket, struct.pack("IIQ", MAGIC, VERSION, 0))

    while request := os.read(socket, 16):
        action, first, length, passes = struct.unpack("IIII", request)
        if action == RECALL:
            once, again = (lines_run(function, texts[first]) for _ in "12")
            os.write(socket, struct.pack(REPLY, *[0] * 9, once > 4 * again, 0))
            continue
        timed = action & 0xffff == TIME
        real_ns = cpu_ns = idle = 0
        waits = resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw
        total, step = length * passes, ahead if timed else 1
        for done in range(0, total, step):
            numbers = range(done + 1, min(done + step, total) + 1)
            places = [first + (number - 1) % length for number in numbers]
            made = [json.loads(texts[place]) for place in places]
            results = []
            arguments = result = None  # or the clock would see them freed
            idle = idle or (0 if timed else resident_bytes("VmRSS"))
            gc.freeze()
            cpu_ns -= time.process_time_ns()
            real_ns -= time.perf_counter_ns()
            for begun[0], arguments in zip(numbers, made):
                results.append(function(*arguments))
            real_ns += time.perf_counter_ns()
            cpu_ns += time.process_time_ns()
            gc.unfreeze()
            for place, result, arguments in zip(places, results, made):
                text = json.dumps(
                    result if returns or not arguments else arguments[0],
                    separators=(",", ":"), ensure_ascii=False, default=plain)
                if not timed or told.get(place) != hash(text):
                    print(place, text, file=answers)
                told[place] = hash(text)
        answers.flush()
        grown = 0 if timed else max(0, resident_bytes("VmHWM") - idle)
        slept = resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw != waits
        os.write(socket, struct.pack(REPLY, real_ns, 0, 0, 0, 0, 0, 0, slept,
                                     cpu_ns, 2 ** 64 - 1, grown))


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
            serve(tree, file, wanted, answers, *map(int, serving[1:]))
        except BaseException as error:
            give_up(answers, file, error)


if __name__ == "__main__":
    main(*sys.argv[1:])
