"""Tells from the habits of beckon.h what a function takes and gives, so that a binding can wrap it unaided."""

from dataclasses import dataclass, field
from typing import Literal

from header import Function, Header, Variable, singular, snake

Gives = Literal[
    "nothing",
    "text",  # as its result
    "one",  # a number, an id, a value or a struct, through a pointer
    "next",  # a struct, or none: bk_world_next_event()
    "indexed",  # a list, an entry at a time: `index`, a struct and its `size`
    "counted",  # a list, all at once: `capacity` and `count`
]

OWNERS = {"BkWorld": "world", "BkLibrary": "library"}


@dataclass(frozen=True)
class Input:
    variable: Variable
    enum: str | None  # whose constants it takes


@dataclass
class Shape:
    function: Function
    owner: str | None = None  # "world" or "library", which is its first parameter
    changes: bool = False  # its owner is not const, so bk_world_error() says why it failed
    inputs: list[Input] = field(default_factory=list)
    gives: Gives = "nothing"
    output: Variable | None = None
    index_at: int = 0  # how many inputs come before the `index` of a list
    is_sized: bool = False  # the output is passed with its size


def is_plain(header: Header, variable: Variable) -> bool:
    """Whether it is one text, number or struct that is only read."""
    if variable.stars == 0:
        return variable.type != "size_t"
    return variable.is_text or (variable.stars == 1 and variable.is_const and variable.type in header.structs)


def enum_for(header: Header, function: Function, variable: Variable) -> str | None:
    enum = header.enum_in(function.doc)
    is_named_for_it = enum is not None and variable.name in snake(singular(enum)).split("_")
    return enum if is_named_for_it and variable.type == "int32_t" else None


def take_output(header: Header, shape: Shape, rest: list[Variable]) -> None:
    """Takes the parameters that the result comes through off the end of `rest`."""
    is_counted = [each.name for each in rest[-2:]] == ["capacity", "count"]
    if is_counted:
        del rest[-2:]
    shape.is_sized = len(rest) > 1 and rest[-1].type == "size_t" and rest[-2].type in header.structs
    if shape.is_sized:
        rest.pop()
    if not rest or rest[-1].stars != 1 or rest[-1].is_const or rest[-1].type in OWNERS:
        return
    shape.output = rest.pop()
    if is_counted:
        shape.gives = "counted"
    elif shape.function.result.type != "BkBool":
        shape.gives = "one"
    elif any(each.name == "index" for each in rest):
        shape.gives = "indexed"
        shape.index_at = [each.name for each in rest].index("index")
        del rest[shape.index_at]
    else:
        shape.gives = "next"


def shape_of(header: Header, function: Function) -> Shape:
    """Raises ValueError for a function that has to be bound by hand."""
    shape = Shape(function, gives="text" if function.result.is_text else "nothing")
    rest = list(function.parameters)
    if rest and rest[0].type in OWNERS:
        shape.owner, shape.changes = OWNERS[rest[0].type], not rest[0].is_const
        rest.pop(0)
    take_output(header, shape, rest)
    is_array = any(a.type in header.structs and a.stars and b.name == "count" for a, b in zip(rest, rest[1:]))
    has_result = function.result.type == "BkResult" or shape.gives in ("text", "next", "indexed")
    if is_array or not has_result or not all(is_plain(header, each) for each in rest):
        raise ValueError(f"{function.name}() follows none of the header's patterns: bind it by hand")
    shape.inputs = [Input(each, enum_for(header, function, each)) for each in rest]
    return shape
