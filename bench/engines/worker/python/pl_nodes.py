"""Linked lists and binary trees, from and to the judge's notation.

nodes.c does the same for C and C++.
"""
import json
from typing import Any


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None,
                 right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


class Cycle(Exception):
    pass


class Misfit(Exception):
    """The arguments do not suit the function."""


class Builder:
    """Of one call's arguments, with the classes that the solution knows."""

    def __init__(self, space: dict[str, Any]) -> None:
        self.space = space
        self.made: list[Any] = []
        self.found_a_node = False

    def build(self, name: str, value: Any) -> Any:
        if isinstance(value, int) and self.made:
            return self.find(value)
        values = [] if value is None else value
        if not isinstance(values, list) or any(
                isinstance(own, list) for own in values):
            raise Misfit(f"{json.dumps(value)[:40]} is no {name}")
        nodes = [None if own is None else self.space[name](own)
                 for own in values]
        self.made += nodes
        links = ["next"] if name == "ListNode" else ["left", "right"]
        places = [(node, link) for node in nodes if node is not None
                  for link in links]
        for number, child in enumerate(nodes[1:]):
            if child is None:
                continue
            if number >= len(places) or places[number][0] is child:
                raise Misfit(f"the node {child.val} has no parent")
            setattr(*places[number], child)
        return nodes[0] if nodes else None

    def find(self, value: int) -> Any:
        """A statement names a node of an earlier argument by its value."""
        found = [node for node in self.made
                 if node is not None and node.val == value]
        if len(found) != 1:
            raise Misfit(f"{value} is not the value of exactly one node in an "
                         "earlier argument")
        self.found_a_node = True
        return found[0]


def is_node(value: Any) -> bool:
    return hasattr(value, "val") and (hasattr(value, "next")
                                      or hasattr(value, "left"))


def children_of(node: Any) -> tuple[Any, ...]:
    return (node.left, node.right) if hasattr(node, "left") else (node.next,)


def check_ends(root: Any) -> None:
    """Trees may share nodes, so only a way back to an ancestor is a cycle."""
    path = {id(root): iter(children_of(root))}
    while path:
        below = next(reversed(path.values()))
        child = next((own for own in below if own is not None), None)
        if child is None:
            path.popitem()
        elif id(child) in path:
            raise Cycle
        else:
            path[id(child)] = iter(children_of(child))


def notation_of(root: Any) -> list[Any]:
    nodes, seen, ends = [root], set(), False
    for node in nodes:
        if node is None:
            continue
        if id(node) in seen and not ends:
            check_ends(root)
            ends = True
        seen.add(id(node))
        nodes += children_of(node)
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]
