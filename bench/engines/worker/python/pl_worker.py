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
import re
import resource
import struct
import sys
import time
import traceback
from typing import Any, Callable, Iterable, NoReturn, TextIO

import pl_judge
from pl_definitions import (ONE_DEEPER, TYPES, definitions, node_in,
                            print_definitions)
from pl_nodes import Builder, Cycle, Misfit, is_node, notation_of
from pl_solution import (ATOMS, FIRST_MODULES, Solution, kept_since, memory,
                         own_modules)

MAGIC, VERSION, SLOT, REPLY = 0x6b726f77, 1, "Qq", "QIIIIiHHQQQ"
TIME, DIGEST, FIRST_CALL = 2, 5, 6
AHEAD_BYTES, MOST_AHEAD = 1 << 16, 512
WATCH_VARIABLE = "PUZZLELAB_WATCH_STATE"
CALLING_VARIABLE = "PUZZLELAB_CALLING"
RESULT_IS_A_PART, FORM_IS_BEING_LEARNT = 1, 3
FINISHED = set, frozenset, collections.deque, bytes, bytearray, array.array


def begin_weighing() -> int:
    with contextlib.suppress(OSError):
        with open("/proc/self/clear_refs", "w") as peak:
            peak.write("5")
    return memory("VmRSS")


def text_of(value: Any, plain: Callable[[Any], Any]) -> str:
    try:
        return json.dumps(
            value, separators=(",", ":"), ensure_ascii=False,
            default=lambda own: (notation_of if is_node(own) else plain)(own))
    except Cycle:
        return "?nodes that form a cycle"


def as_type(value: Any, code: int, builder: Builder) -> Any:
    if code == TYPES["bytes"]:
        return value.encode() if isinstance(value, str) else bytes(value)
    node = node_in(code)
    if node and code >= ONE_DEEPER and isinstance(value, list):
        return [as_type(own, code - ONE_DEEPER, builder) for own in value]
    return builder.build(node, value) if node else value


def differ(now: Any, before: Any) -> bool:
    """Nodes are equal only to themselves."""
    return bool(now != before) and text_of(now, repr) != text_of(before, repr)


class Reuse:
    """Whether a call spoils the result of the one before, which must then be
    read in between. That costs time, so it is ruled out where it can be."""

    def __init__(self, most_calls: int) -> None:
        self.calls_left, self.changes_left = most_calls, 3
        self.is_seen = False
        self.last: Any = None
        self.text = "null"

    def is_possible(self) -> bool:
        return self.is_seen or min(self.calls_left, self.changes_left) > 0

    def watch(self, result: Any) -> None:
        if self.is_seen or not self.is_possible():
            return
        self.is_seen = text_of(self.last, repr) != self.text
        text = text_of(result, repr)
        self.changes_left -= self.last is not None and text != self.text
        self.calls_left -= 1
        if isinstance(result, ATOMS):
            self.calls_left = 0
        self.last, self.text = result, text


class Request:
    """Calls, and what they took."""

    def __init__(self, server: "Server", solution: Solution,
                 weighed: bool = False) -> None:
        self.server, self.solution, self.weighed = server, solution, weighed
        self.real_ns = self.cpu_ns = self.idle_bytes = self.peak_bytes = 0
        self.number = 0  # of the call whose result is being read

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
        if not isinstance(value, Iterable):
            raise Misfit(f"its result is of the type {type(value).__name__}; "
                         "the lab reads numbers, strings, lists, and nodes "
                         "with a val and a next, or a left and a right")
        self.server.begun[0] = self.number
        self.cpu_ns -= time.process_time_ns()
        self.real_ns -= time.perf_counter_ns()
        items = list(value)
        self.real_ns += time.perf_counter_ns()
        self.cpu_ns += time.process_time_ns()
        self.weigh()
        return items

    def call(self, numbers: range, places: list[int]) -> Any:
        """Gives the last result."""
        server, function = self.server, self.solution.function
        begun = server.begun
        begun[0] = 0  # so that the lab's own work is not held to --timeout
        made = [server.arguments(place, self.solution.space)
                for place in places]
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
        begun[0] = 0
        self.weigh()
        for self.number, place, result, arguments in zip(numbers, places,
                                                         results, made):
            text = text_of(server.answer_from(result, arguments, place),
                           self.plain)
            if self.weighed or server.told.get(place) != hash(text):
                print(place, text, file=server.answers)
            server.told[place] = hash(text)
        return results[-1]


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
        self.answers = answers
        self.told: dict[int, int] = {}
        self.owner, _, name = wanted.rpartition(".")
        self.definition = definitions(tree, name)[self.owner]
        self.returns = self.definition.returns
        self.reuse = Reuse(count + 1 if self.returns else 0)
        self.names_nodes = False
        self.parts, self.result = struct.unpack_from(
            "II", bytes.fromhex(os.environ[CALLING_VARIABLE]))

        self.begun = memoryview(mmap.mmap(board_file, 8)).cast("Q")
        self.begun[0] = 1
        pl_judge.allow_deep_recursion()
        self.given = pl_judge.given_names(tree, file)
        FIRST_MODULES.update(sys.modules)
        lazily = __future__.annotations.compiler_flag
        self.code = compile(tree, file, "exec", lazily, dont_inherit=True)
        self.solution: Solution = self.load()
        self.ready_bytes = memory("RssAnon")

    def arguments(self, place: int, space: dict[str, Any]) -> list[Any]:
        values: list[Any] = json.loads(self.texts[place])
        builder = Builder(space)
        for i, (value, code) in enumerate(zip(values, self.definition.types)):
            values[i] = as_type(value, code, builder)
        self.names_nodes = builder.found_a_node
        return values

    def as_answer(self, value: Any, code: int) -> Any:
        """Nodes are left to `text_of`, but for what only the type tells."""
        if not node_in(code):
            return value
        if code >= ONE_DEEPER and isinstance(value, list):
            return [self.as_answer(own, code - ONE_DEEPER) for own in value]
        if self.names_nodes and self.returns:
            return value.val if is_node(value) else value
        return [] if value is None else value

    def answer_from(self, result: Any, arguments: list[Any],
                    place: int) -> Any:
        """As answer_form.h has it."""
        result = self.as_answer(result, self.definition.result)
        returned = [result] if self.returns else []
        if self.result == FORM_IS_BEING_LEARNT:
            fresh = self.arguments(place, self.given)
            return [returned, *(
                ["" if self.returns else now] if differ(now, before) else []
                for now, before in zip(arguments, fresh))]
        arguments = [self.as_answer(value, code) for value, code
                     in zip(arguments, self.definition.types)
                     ] + arguments[len(self.definition.types):]
        parts = [value for i, value in enumerate(arguments)
                 if self.parts >> i & 1]
        if not self.returns or self.result == RESULT_IS_A_PART:
            returned += parts
        elif result == 0 and parts:
            returned = parts
        returned = returned or arguments[:1] or [None]
        return returned[0] if len(returned) == 1 else returned

    def load(self) -> Solution:
        solution = Solution(self.code, self.given, self.owner, self.definition)
        set_up = int(os.environ.get(WATCH_VARIABLE, len(self.texts)))
        if set_up < len(self.texts):
            self.time_once(solution, set_up)
        return solution

    def answer(self, first: int, length: int) -> bytes:
        left_bytes = kept_since(self.ready_bytes)
        request = Request(self, self.solution, weighed=True)
        for done in range(length):
            request.call(range(done + 1, done + 2), [first + done])
        peak = self.solution.loaded_bytes + request.peak_bytes
        return reply(request.real_ns, other=peak + left_bytes,
                     memory_bytes=peak)

    def time(self, first: int, length: int, passes: int) -> bytes:
        request = Request(self, self.solution)
        waits = resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw
        done, total = 0, length * passes
        while done < total:
            ahead = 1 if self.reuse.is_possible() else self.ahead
            numbers = range(done + 1, min(done + ahead, total) + 1)
            places = [first + (number - 1) % length for number in numbers]
            self.reuse.watch(request.call(numbers, places))
            done += len(numbers)
        slept = resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw != waits
        return reply(request.real_ns, slept, request.cpu_ns)

    def time_once(self, solution: Solution, place: int) -> int:
        request = Request(self, solution)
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
    line = "#" + cause
    if isinstance(error, Misfit):
        line = f"!{error}"
    elif isinstance(error, ModuleNotFoundError):
        line = f"!it needs the module {error.name}, which this Python lacks"
    elif re.match(r"'list' .* '(val|next|left|right)'$", str(error)):
        line += "; annotate the parameter as a ListNode or a TreeNode"
    print(" ".join(line.split())[:400], file=answers, flush=True)
    print(*traceback.format_list(own[-5:]), sep="", end="", file=sys.stderr)
    sys.stderr.flush()
    os._exit(1)


def main(file: str, wanted: str, *serving: str) -> None:
    pl_judge.find_packages(file)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    try:
        with open(file, "rb") as source:
            text = source.read()
        tree = ast.parse(text, file)
    except (SyntaxError, ValueError) as error:
        sys.exit(f"{file}:{getattr(error, 'lineno', 1)}: {error.args[0]}")
    if not serving:
        if definitions(tree, wanted):
            pl_judge.check_names(tree, file, text)
        return print_definitions(tree, file, wanted)
    with open(serving[0], "a", encoding="utf-8", errors="replace") as answers:
        try:
            socket, pool, board = map(int, serving[1:])
            Server(tree, file, wanted, answers, pool, board).serve(socket)
        except BaseException as error:
            give_up(answers, file, error)
