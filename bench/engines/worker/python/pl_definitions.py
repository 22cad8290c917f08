"""Where a solution's text defines a function, and with which types."""
import ast
import os
import re
import sys
from typing import NoReturn, Optional

# The codes of interface.h: a kind, an item's bytes, and the depth.
NODES = {"ListNode": 0x87, "TreeNode": 0x88}
TYPES = {"int": 0x41, "float": 0x83, "bool": 0x14, "str": 0x115,
         "bytes": 0x112, **NODES}
ONE_DEEPER = 0x100


def refuse(status: int, message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


def type_code(note: str) -> int:
    """0 where the annotation tells none."""
    note = re.sub(r"""[ '"]|\w+\.|\|\s*None|None\s*\||,\s*None""", "", note)
    outer, _, inner = note.removesuffix("]").partition("[")
    if outer in ("Optional", "Union"):
        return type_code(inner)
    if outer.lower().endswith(("list", "sequence")):
        item = type_code(inner) if inner else 0
        return item and item + ONE_DEEPER
    return TYPES.get(note, 0)


def node_in(code: int) -> Optional[str]:
    return next((name for name, own in NODES.items()
                 if code % ONE_DEEPER == own), None)


def returns_a_value(node: ast.AST) -> bool:
    return any(
        isinstance(own, ast.Return) and own.value is not None
        and ast.unparse(own.value) != "None"
        or isinstance(own, (ast.Yield, ast.YieldFrom))
        or not isinstance(own, ast.FunctionDef) and returns_a_value(own)
        for own in ast.iter_child_nodes(node))


class Definition:
    def __init__(self, owner: str, node: ast.FunctionDef) -> None:
        self.node, arguments = node, node.args
        static = "staticmethod" in map(ast.unparse, node.decorator_list)
        skipped = bool(owner) and not static
        by_place = (arguments.posonlyargs + arguments.args)[skipped:]
        self.keywords = [own.arg for own in arguments.kwonlyargs]
        self.names = [own.arg for own in by_place] + self.keywords
        self.required = len(by_place) - len(arguments.defaults)
        if None in arguments.kw_defaults:
            self.required = len(self.names)
        self.notes = [self.note(own.annotation, f":type {own.arg}:")
                      for own in by_place + arguments.kwonlyargs]
        self.result_note = self.note(node.returns, ":rtype:")
        self.types = [type_code(note) for note in self.notes]
        self.returns = bool(type_code(self.result_note)) or (
            returns_a_value(node)
            and not self.result_note.startswith(("None", "void")))
        # Without an annotation, None is taken for the end of a list or tree.
        self.result = (type_code(self.result_note) if self.result_note
                       else next(filter(node_in, self.types), 0) % ONE_DEEPER)

    def note(self, annotation: Optional[ast.expr], field: str) -> str:
        """The judge's older template has the types in a docstring."""
        if annotation:
            return ast.unparse(annotation)
        docstring = ast.get_docstring(self.node) or ""
        found = re.search(field + r" *(.*)", docstring)
        return found[1] if found else ""


def definitions(tree: ast.Module, name: str) -> dict[str, Definition]:
    """By class. One that is named as a solution may inherit it."""
    found: dict[str, ast.FunctionDef] = {}
    defining = set()
    for node in tree.body:
        owner, body = "", [node]
        if isinstance(node, ast.ClassDef):
            owner, body = node.name, node.body
            for base in map(ast.unparse, reversed(node.bases)):
                if base in found:
                    found[owner] = found[base]
        for own in body:
            if isinstance(own, ast.FunctionDef) and own.name == name:
                found[owner] = own
                defining.add(owner)
    return {owner: Definition(owner, own) for owner, own in found.items()
            if "Solution" in owner or owner in defining}


def print_definitions(tree: ast.Module, file: str, name: str) -> None:
    constructors = definitions(tree, "__init__")
    found = definitions(tree, name)
    for owner, own in found.items():
        if "Solution" not in owner and "Solution" in found:
            continue
        if owner in constructors and constructors[owner].required > 0:
            refuse(os.EX_DATAERR,
                   f"{file}:{constructors[owner].node.lineno}: {owner} is "
                   "made with arguments; the lab calls one function, and "
                   "cannot run a class with several operations")
        for note in *own.notes[:own.required], own.result_note:
            if "Node" in note and not type_code(note):
                refuse(os.EX_DATAERR,
                       f"{file}:{own.node.lineno}: the type {note} is not "
                       "supported; the lab passes numbers, strings, ListNode, "
                       "TreeNode and lists of them")
        answer = own.result if own.returns else next(
            filter(node_in, own.types), 0)
        print(own.node.lineno, answer, owner or "-", ", ".join(
            f"T{code} {parameter}{' = 0' * (place >= own.required)}"
            for place, (code, parameter)
            in enumerate(zip(own.types, own.names))))
