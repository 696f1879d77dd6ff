"""Writes the part of the web binding that follows from beckon.h: `generate_web.py API.ts LAYOUT.c`.

LAYOUT.c compiles only if the sizes and offsets in API.ts are the compiler's.
"""

import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from header import Enum, Function, Struct, Variable, pascal, read, singular  # noqa: E402
from shapes import Shape, shape_of  # noqa: E402

HEADER = read("beckon.h")

# These are in src/beckon.ts, or have no use in JavaScript.
BY_HAND = set("""
    bk_version bk_result_text bk_event_name bk_library_create bk_library_destroy bk_library_add_file
    bk_library_add_memory bk_library_link bk_world_create bk_world_destroy bk_world_error bk_world_step bk_world_save
    bk_world_load bk_world_reload bk_world_release_text bk_world_resolve bk_objects_move bk_objects_positions
    bk_objects_get bk_world_set_floor bk_world_set_tiles bk_world_step_part bk_world_hash bk_world_open_library
    bk_world_save_recording bk_world_read_stream bk_world_obey bk_world_is_paused
""".split()) | {struct.init for struct in HEADER.structs.values()}

NEVER_NULL = ("id", "key", "placement", "posting", "sending")
SCALARS = {"int32_t": "I32", "uint32_t": "U32", "size_t": "U32", "uint64_t": "U64", "int64_t": "I64", "double": "F64"}


def camel(name: str) -> str:
    return name.split("_")[0] + pascal("_".join(name.split("_")[1:]))


def plural(name: str) -> str:
    return re.sub(r"y$", "ie", name) + "s"


def scalar(variable: Variable) -> str | None:
    if variable.stars or variable.type in HEADER.callbacks:
        return "U32"
    alias = HEADER.aliases.get(variable.type)
    return SCALARS.get(alias.type if alias else variable.type)


def size_and_alignment(variable: Variable) -> tuple[int, int]:
    kind = scalar(variable)
    return (int(kind[1:]) // 8,) * 2 if kind else layout(HEADER.structs[variable.type])[1:]


def layout(struct: Struct) -> tuple[dict[str, int], int, int]:
    """The offsets, size and alignment in wasm32."""
    offsets, size, largest = {}, 0, 1
    for field in struct.fields:
        own, alignment = size_and_alignment(field)
        offsets[field.name] = size + -size % alignment
        size, largest = offsets[field.name] + own, max(largest, alignment)
    return offsets, size + -size % largest, largest


def words_of(enum: Enum) -> dict[str, int]:
    """BK_TASK_WALK is "walk"."""
    parts = [constant.name.lower().split("_")[1:] for constant in enum.constants]
    common = max(enum_first_words := [each[0] for each in parts], key=enum_first_words.count)
    is_shared = enum_first_words.count(common) > 1
    names = ["_".join(each[1:] if is_shared and each[0] == common else each) for each in parts]
    return dict(zip(names, (constant.value for constant in enum.constants)))


def public_name(function: Function, shape: Shape | None) -> str:
    """bk_agent_order() is an object's order(), bk_task_finish() a world's finishTask()."""
    noun, verb, *rest = function.name.split("_")[1:] + [""]
    if shape and shape.gives == "next":
        return camel(plural("_".join(filter(None, rest))))
    if noun in ("world", "library") or (shape and is_about_object(shape)):
        words = [verb, *rest]
    else:
        words = [verb, noun, *rest] if shape and shape.changes else [noun, verb, *rest]
    name = "_".join(filter(None, words))
    return camel(plural(name) if shape and shape.gives == "indexed" else name)


def is_about_object(shape: Shape) -> bool:
    named_so = shape.function.name.startswith(("bk_object_", "bk_agent_"))
    return named_so and bool(shape.inputs) and shape.inputs[0].variable.type == "BkObjectId"


SHAPES = {name: shape_of(HEADER, function) for name, function in HEADER.functions.items() if name not in BY_HAND}
WORDS = {
    constant.name: word for enum in HEADER.enums.values() for constant, word in zip(enum.constants, words_of(enum))
}


def comment(doc: str, indent: str = "") -> str:
    """The header's own words, with JavaScript's names in them."""
    doc = re.sub(r",? (at `index`, )?from 0\b|Returns 0 (past the last|if there is none)[^.]*\.", "", doc)
    doc = re.sub(r"\bBK_\w+", lambda m: f'"{WORDS.get(m[0], m[0])}"', doc)
    doc = re.sub(r"\b(bk_\w+)\(\)", lambda m: public_name(HEADER.functions[m[1]], SHAPES.get(m[1])) + "()", doc)
    doc = re.sub(r"\bBk(\w+)", lambda m: singular(m[0]) if m[0] in HEADER.enums else m[1], doc)
    doc = re.sub(r"`([a-z]+_\w+)`", lambda m: f"`{camel(m[1])}`", doc)
    lines = textwrap.wrap(doc, 112 - len(indent))
    return f"{indent}/** " + f"\n{indent} *  ".join(lines) + " */\n" if lines else ""


@dataclass(frozen=True)
class Conversion:
    """In `to_js` and `to_c`, @ is the value. A struct has `place` in place of `to_c`, where # is its address."""

    type: str
    to_js: str
    to_c: str = ""
    place: str = ""
    input_type: str = ""


def conversion(variable: Variable, enum: str | None) -> Conversion:
    name = f'"{camel(variable.name)}"'
    if variable.is_text:
        return Conversion("string", "getText(@)", f"newText(@, {name})")
    if variable.type in HEADER.structs:
        short = variable.type[2:]
        as_input = {"Vector": "Point", "Value": "Value | null"}.get(short, short)
        type_name = "Value | null" if short == "Value" else short
        return Conversion(type_name, f"read{short}(h, @)", place=f"write{short}(h, #, @)", input_type=as_input)
    if enum and scalar(variable) == "U32":
        return Conversion(f"readonly {singular(enum)}[]", "", f"toBits({enum[2:]}, @, {name})")
    if enum:
        return Conversion(singular(enum), f"toWord({enum[2:]}, @)", f"fromWord({enum[2:]}, @, {name})")
    if variable.type == "BkBool":
        return Conversion("boolean", "@ !== 0", f"toFlag(@, {name})")
    if variable.type == "BkObjectId":
        return Conversion("WorldObject", "", f"idOf(h, @, {name})")
    if variable.type in HEADER.aliases and scalar(variable) == "U64":
        return Conversion("bigint", "@", f"toU64(@, {name})")
    if scalar(variable) == "U64" and variable.name in ("hash", "seed"):
        return Conversion("bigint", "@", f"toU64(@, {name})", input_type="bigint | number")
    if scalar(variable) in ("U64", "I64"):
        return Conversion("number", "", f"toU64(@, {name})")
    return Conversion("number", "@", f"to{scalar(variable)}(@, {name})")


def reading(variable: Variable, address: str) -> tuple[str, str]:
    """The type of what lies at an address, and the expression that reads it."""
    how = conversion(variable, HEADER.enum_in(variable.doc) if variable.type == "int32_t" else None)
    kind = scalar(variable)
    if kind == "U64" and how.type != "bigint":  # with no bigint on the way
        return how.type, f"objectAt(h, {address})" if variable.type == "BkObjectId" else f"getSmallU64({address})"
    return how.type, how.to_js.replace("@", f"get{kind}({address})" if kind else address)


def may_be_absent(struct: Struct, field: Variable) -> bool:
    if not field.is_text:
        return field.type == "BkObjectId"
    always = ("id", "file", "code", "message", "package", "kind", "definition")
    is_certain = field.name in always or (field.name == "name" and struct.name in ("BkDefinitionInfo", "BkPartInfo"))
    return not is_certain or "null" in field.doc.lower()


def output_struct(struct: Struct) -> str:
    offsets, members, reads = layout(struct)[0], "", ""
    for field in struct.meaningful:
        at = f"at + {offsets[field.name]}"
        if field.stars and not field.is_text:
            factors = [each for each in struct.fields if re.search(r"^size$|width$|height$", each.name)]
            length = " * ".join(reading(each, f"at + {offsets[each.name]}")[1] for each in factors)
            type_name, value = "Uint8Array<ArrayBuffer> | null", f"getBytes(getU32({at}), {length})"
        else:
            type_name, value = reading(field, at)
            if may_be_absent(struct, field):
                type_name += " | null"
            elif field.is_text:
                value += ' ?? ""'
        members += f"{comment(field.doc, '  ')}  readonly {camel(field.name)}: {type_name};\n"
        reads += f"    {camel(field.name)}: {value},\n"
    short = struct.name[2:]
    return (f"{comment(struct.doc)}export interface {short} {{\n{members}}}\n\n"
            f"function read{short}(h: Handle, at: number): {short} {{\n  return {{\n{reads}  }};\n}}\n")


def input_struct(struct: Struct) -> str:
    (offsets, size, _), members, writes, names = layout(struct), "", "", []
    for field in struct.meaningful:
        if field.type in HEADER.callbacks or field.type == "void":
            continue
        how, name, at = conversion(field, HEADER.enum_in(field.doc)), camel(field.name), f"at + {offsets[field.name]}"
        if field.stars and not field.is_text:
            raise ValueError(f"{struct.name}.{field.name} is a pointer: teach generate_web.py about it")
        write = how.place.replace("#", at) or f"put{scalar(field)}({at}, {how.to_c})"
        members += f"{comment(field.doc, '  ')}  {name}?: {how.input_type or how.type} | null;\n"
        writes += f"  if (given.{name} != null) {write.replace('@', 'given.' + name)};\n"
        names.append(name)
    short = struct.name[2:]
    return (f"{comment(struct.doc)}export interface {short} {{\n{members}}}\n\n/** @internal */\n"
            f"export function write{short}(h: Handle, at: number, given: {short}): number {{\n"
            f'  checkFields(given, {names!r}, "{short}");\n  c.{struct.init}(at, {size});\n{writes}  return at;\n}}\n')


def may_be_null(shape: Shape, variable: Variable, is_enum: bool) -> bool:
    doc = shape.function.doc.lower()
    if variable.stars:
        is_key = variable.is_text and variable is shape.inputs[is_about_object(shape)].variable
        is_key = is_key and len(shape.inputs) > 1 + is_about_object(shape)
        return bool(re.search(r"null|neither", doc)) and not is_key and variable.name not in NEVER_NULL
    says_so = re.search(r"\b0(:| for| stands| is no)|(for|be) 0|neither", doc)
    return bool(says_so) and (is_enum or variable.type == "BkObjectId")


def parameters_of(shape: Shape) -> tuple[str, list[str]]:
    """As TypeScript declares them, and as C gets them."""
    declared: list[tuple[str, bool]] = []
    passed = ["h.pointer"] if shape.owner else []
    for index, each in enumerate(shape.inputs):
        if index == 0 and is_about_object(shape):
            passed.append("this.id")
            continue
        variable, how = each.variable, conversion(each.variable, each.enum)
        name, nullable = camel(variable.name), may_be_null(shape, variable, bool(each.enum))
        if how.place:
            value = how.place.replace("#", f"take({layout(HEADER.structs[variable.type])[1]})").replace("@", name)
        else:
            value = how.to_c.replace("@", name)
        none = "0n" if scalar(variable) == "U64" else "0"
        passed.append(f"{name} === null ? {none} : {value}" if nullable else value)
        type_name = how.input_type or how.type
        declared.append((f"{name}: {type_name}{' | null' * (nullable and 'null' not in type_name)}", nullable))
    optional = [all(nullable for _, nullable in declared[index:]) for index in range(len(declared))]
    return ", ".join(text + " = null" * is_optional for (text, _), is_optional in zip(declared, optional)), passed


def body_of(shape: Shape, passed: list[str]) -> tuple[str, str]:
    """The result's type, and the statements."""
    name, changes = shape.function.name, str(shape.changes).lower()
    if shape.gives == "text":
        return "string | null", f"return getText(c.{name}({', '.join(passed)}));"
    if not shape.output:
        return "void", f"h.check(c.{name}({', '.join(passed)}), {changes});"
    entry = Variable(shape.output.name, shape.output.type)
    size, (type_name, value) = size_and_alignment(entry)[0], reading(entry, "out")
    value += "!" * (entry.type == "BkObjectId")
    named = [f"a{index}" for index in range(len(passed))]
    arguments = "".join(f"const {each} = {expression};\n" for each, expression in zip(named, passed))

    def call(*before: str, after: tuple[str, ...] = ()) -> str:
        inputs = [*named[:shape.index_at + 1], *before, *named[shape.index_at + 1:]]
        return f"c.{name}({', '.join([*inputs, 'out', *[str(size)] * shape.is_sized, *after])})"

    if shape.gives == "one":
        return type_name, f"{arguments}const out = take({size});\nh.check({call()}, {changes});\nreturn {value};"
    if shape.gives == "next":
        uncleared = f"const out = takeUncleared({size});"
        return f"{type_name} | null", f"{arguments}{uncleared}\nreturn {call()} ? {value} : null;"
    if shape.gives == "indexed":
        return f"{type_name}[]", (f"{arguments}const out = take({size}), all = [];\n"
                                  f"while ({call('all.length')}) all.push({value});\nreturn all;")
    fill = f"(out, capacity, count) => h.check({call(after=('capacity', 'count'))}, {changes})"
    return f"{type_name}[]", f"{arguments}return listAll({size}, {fill}, (out) => {value});"


def method(shape: Shape) -> str:
    name, doc = public_name(shape.function, shape), comment(shape.function.doc, "  ")
    declared, passed = parameters_of(shape)
    result, body = body_of(shape, passed)
    head = f"{doc}  {name}({declared}): {result} {{"
    if shape.gives == "next":
        head = (f"{doc}  *{name}(): Generator<{result.split()[0]}, void> {{\n"
                f"    for (let next; (next = this.#{name}()); ) yield next;\n  }}\n\n  #{name}(): {result} {{")
    return (f"{head}\n    const h = this.handle, mark = h.enter();\n    try {{\n{textwrap.indent(body, ' ' * 6)}\n"
            "    } finally {\n      h.leave(mark);\n    }\n  }\n")


def methods(owner: str, about_object: bool) -> str:
    shapes = [shape for shape in SHAPES.values() if shape.owner == owner and is_about_object(shape) == about_object]
    return "\n".join(method(shape) for shape in shapes)


def enum_table(enum: Enum) -> str:
    words, name = words_of(enum), enum.name[2:]
    listed = "".join(f'\n{comment(each.doc, "  ")}  | "{word}"' for each, word in zip(enum.constants, words))
    return (f"{comment(enum.doc)}export type {singular(enum.name)} ={listed};\n"
            f"/** @internal */\nexport const {name} = newWords<{singular(enum.name)}>({words!r});\n")


def signature(function: Function) -> str:
    def type_of(variable: Variable) -> str:
        is_wide = scalar(variable) in ("U64", "I64")
        return "void" if variable.type == "void" and not variable.stars else "bigint" if is_wide else "number"

    listed = ", ".join(f"{each.name}_: {type_of(each)}" for each in function.parameters)
    return f"  {function.name}({listed}): {type_of(function.result)};\n"


def api() -> str:
    structs = [each for name, each in HEADER.structs.items() if name not in ("BkVector", "BkValue", "BkMove")]
    layouts = {name[2:]: {**layout(each)[0], "sizeof": layout(each)[1]} for name, each in HEADER.structs.items()}
    template = (Path(__file__).parent / "src/api.ts.in").read_text(encoding="utf-8")
    parts = {
        "EXPORTS": "".join(signature(function) for function in HEADER.functions.values()),
        "LAYOUTS": repr(layouts),
        "ENUMS": "\n".join(enum_table(enum) for enum in HEADER.enums.values()),
        "STRUCTS": "\n".join(input_struct(each) if each.is_input else output_struct(each) for each in structs),
        "LIBRARY": methods("library", False),
        "WORLD": methods("world", False),
        "OBJECT": methods("world", True),
    }
    return re.sub(r"@([A-Z]+)@", lambda match: parts[match[1]], template)


def layout_assertions() -> str:
    lines = ["#include <beckon/beckon.h>"]
    for name, struct in HEADER.structs.items():
        offsets, size, _ = layout(struct)
        facts = [f"sizeof({name}) == {size}"] + [f"offsetof({name}, {field}) == {at}" for field, at in offsets.items()]
        lines += [f'_Static_assert({fact}, "{fact}");' for fact in facts]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    if unowned := [name for name, shape in SHAPES.items() if not shape.owner]:
        sys.exit(f"generate_web.py: bind these by hand: {unowned}")
    Path(sys.argv[1]).write_text(api(), encoding="utf-8")
    Path(sys.argv[2]).write_text(layout_assertions(), encoding="utf-8")
