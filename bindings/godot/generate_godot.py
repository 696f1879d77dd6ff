"""Writes the C that follows from beckon.h for the Godot extension: its classes' tables, methods and reference."""

import json
import re
import sys
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from header import Struct, Variable, read, singular  # noqa: E402
from shapes import Shape, shape_of  # noqa: E402

HEADER = read("beckon.h", "link.h")
OWNERS = {None: "Beckon", "library": "BeckonLibrary", "world": "BeckonSimulation"}
CLASS_DOCS = {
    "Beckon": "Beckon's constants.",
    "BeckonLibrary": "Packages: add them, then [method link]. After that it never changes. [BeckonWorld] makes one.",
    "BeckonSimulation": "The whole of a world, without nodes: [method create] it, [method step] it, and read its events"
    " and tasks. Objects are ids. A [Vector3] has x east, y south and z up. A call that fails prints why, changes"
    " nothing, and returns an [enum Error], or else 0, null or what is empty.",
}
RECORD_NAMES = {"BkDefinitionInfo": "BeckonDefinition", "BkPartInfo": "BeckonPart"}
METHOD_NAMES = {
    "bk_world_get": "get_attribute", "bk_world_set": "set_attribute", "bk_library_name": "definition_name",
    "bk_agent_give_order": "agent_order", "bk_library_add_memory": "add_bytes",
}
DEFAULTS = {
    "bk_library_text": {"language": "null"}, "bk_agent_cancel": {"category": "null"},
    "bk_agent_explain": {"request": "{}"}, "bk_agent_find": {"request": "{}"},
    "bk_task_finish": {"outcome": "1", "value": "null"}, "bk_world_want_events": {"wanted": "true"},
    "bk_object_apply": {"minutes": "0.0"}, "bk_object_lift": {"stacks": "0"}, "bk_agent_set_works": {"urgency": "-1"},
    "bk_agent_set_down": {"object": "0", "onto": "0"}, "bk_object_passage": {"agent": "0"},
    "bk_world_start_recorder": {"def": "{}"}, "bk_world_start_stream": {"def": "{}"},
}
# Godot counts references, prints the errors, and is given copies. One function does all that bk_agent_order() does.
UNUSED = {"bk_library_create", "bk_library_destroy", "bk_world_destroy", "bk_world_error", "bk_result_text",
          "bk_world_release_text", "bk_agent_order"}
UNUSED |= {name for name in HEADER.functions if name.startswith("bk_listener_")}  # a simulation holds its own
IDS = "objects: PackedInt64Array"
TILES = "tiles: PackedByteArray = PackedByteArray()"
# Those of src/by_hand.c: each has the comment of the header's function, or its own.
BY_HAND = {
    "library_add_bytes(name: String, bytes: PackedByteArray) -> Error": "bk_library_add_memory",
    "library_asset_bytes(definition: String, id: String) -> PackedByteArray": "The content of an asset's file.",
    "world_create(library: BeckonLibrary, options: Dictionary = {}) -> Error":
        "Makes the world, once. The key `distance` takes a [Callable] that gets the agent, its origin, a"
        " [PackedVector3Array] of points and a cutoff, and returns a [PackedFloat64Array] of the walks to them, with -1"
        " for no way.",
    "world_step(ticks: int = 1) -> Error": "bk_world_step",
    "world_step_part(budget: int = 1000) -> bool":
        "Works on one tick for about `budget` microseconds, and says whether it is whole; the next call goes on with"
        " it. A call that changes or saves the world finishes the tick first, whatever that costs.",
    "world_state_hash() -> int": "bk_world_hash",
    "world_find(name: String) -> int": "The object that was placed with this name, or 0.",
    "world_tiles(floor: int = 0) -> PackedByteArray": "A floor's BkTiles, row by row. The lowest floor is 0.",
    f"world_set_floor(z: float, width: int, height: int, {TILES}) -> Error":
        "Adds a floor, or replaces the one at `z`, with its BkTiles row by row; with none it is bare. A game that finds"
        " its own ways gives a size of 0 by 0.",
    f"world_set_tiles(z: float, x: int, y: int, width: int, height: int, {TILES}) -> Error": "bk_world_set_tiles",
    "world_remove_area(area: String) -> Error": "Removes an area.",
    "world_save() -> PackedByteArray": "Saves the world, at any moment.",
    "world_load(bytes: PackedByteArray) -> Error": "bk_world_load",
    "world_reload(library: BeckonLibrary) -> Error": "bk_world_reload",
    "world_open_library() -> BeckonLibrary":
        "The packages that it runs on now, which an attached editor may have changed.",
    "world_listen(options: Dictionary = {}) -> Error":
        "Lets this user's editor attach, in any build. Then call [method serve_editor] once a frame.",
    "world_stop_listening() -> Error": "Drops the editor, if one is attached, and ends its pause.",
    "world_serve_editor() -> bool":
        "Carries out the editor's commands, and sends it what has happened. True if it has reloaded the world.",
    "world_listener() -> BeckonListenerInfo": "The port, the token and the latest news; null unless it listens.",
    "world_is_paused() -> bool": "Whether an editor has paused the world. Steps then do nothing.",
    "world_save_recording() -> PackedByteArray": "What the flight recorder holds: the content of a .beckon-run file.",
    "world_read_stream(capacity: int = 65536) -> PackedByteArray": "Takes what waits in the stream, up to a size.",
    "world_obey(commands: PackedByteArray) -> Error": "bk_world_obey",
    "object_exists(object: int) -> bool": "Whether the id names an object that is alive.",
    f"objects_move({IDS}, positions: PackedVector3Array, facings: PackedVector3Array = PackedVector3Array()) -> Error":
        "bk_objects_move",
    f"objects_positions({IDS}, fraction: float = 0.0) -> PackedVector3Array":
        "Where objects are, a `fraction` (0 to 1) of the way to the next tick. One that is gone is an error, and NaN.",
    f"objects_facings({IDS}, fraction: float = 0.0) -> PackedVector3Array": "As bk_objects_positions(), the facings.",
    f"objects_get({IDS}, name: int) -> PackedFloat64Array":
        "A need, number or flag of many objects, by a name from bk_world_resolve(). One that lacks it gets NaN.",
}
SCALE = "pixels_per_unit: float, meters_per_unit: float"
# Those of src/bodies.c. They serve the add-on's nodes, and start with an underscore in Godot.
FOR_NODES = [
    "set_body(object: int, node: Object, turns: bool, is_animated: bool) -> Error",
    "remove_body(object: int) -> Error",
    "moved_bodies() -> PackedInt64Array",  # by the game, since they were last noted or shown
    "note_body(object: int, position: Vector3, facing: Vector3) -> Error",  # the world has been told of its move
    f"show_body(object: int, {SCALE}) -> Error",
    f"show_bodies(fraction: float, {SCALE}) -> PackedInt64Array",  # those with a new animation, or height in 2D
]
KINDS = {  # by C's type: GdKind, and Godot's type
    "char": ("GD_TEXT", "String"), "BkBool": ("GD_FLAG", "bool"), "int32_t": ("GD_INT32", "int"),
    "uint32_t": ("GD_UINT32", "int"), "uint64_t": ("GD_UINT64", "int"), "double": ("GD_NUMBER", "float"),
    "BkVector": ("GD_VECTOR", "Vector3"), "BkValue": ("GD_VALUE", "Variant"),
}


@dataclass
class Parameter:
    name: str
    type: str  # as in GDScript; an enum is "Beckon.Phase"
    default: str | None = None


@dataclass
class Method:
    name: str
    run: str  # the C function
    result: str
    doc: str
    parameters: list[Parameter] = field(default_factory=list)
    member: str = "NULL"  # the GdField that it gets


def kind_of(variable: Variable) -> tuple[str, str]:
    return KINDS.get(variable.type) or KINDS[HEADER.aliases[variable.type].type]


def is_record(name: str) -> bool:
    return name in HEADER.structs and name not in (*KINDS, "BkMove") and not HEADER.structs[name].is_input


def record_name(name: str) -> str:
    return RECORD_NAMES.get(name, f"Beckon{name[2:]}")


def type_of(variable: Variable, enum: str | None = None) -> str:
    if is_record(variable.type):
        return record_name(variable.type)
    if variable.type in HEADER.structs and variable.type not in KINDS:
        return "Dictionary"
    return f"Beckon.{singular(enum)}" if enum and variable.type == "int32_t" else kind_of(variable)[1]


def method_name(name: str) -> str:
    return METHOD_NAMES.get(name) or re.sub(r"^bk_(world_|library_)?", "", name)


def fields_of(struct: Struct) -> list[Variable]:
    return [each for each in struct.meaningful if each.is_text or not (each.stars or each.type in HEADER.callbacks)]


def keys_of(struct: Struct) -> str:
    return " ".join(f"\n- `{each.name}`: [{type_of(each)}]. {each.doc}" for each in fields_of(struct))


# ---- Methods ----

def read_input(index: int, variable: Variable) -> tuple[list[str], str]:
    """The lines that read an argument, and what is then passed."""
    name = f"in_{variable.name}"
    if variable.type == "BkValue":
        return [f"const BkValue *{name} = gd_read_value(call, {index});"], name
    if variable.type in HEADER.structs and variable.type not in KINDS:
        return [f"{variable.type} {name};", f"{HEADER.structs[variable.type].init}(&{name}, sizeof {name});",
                f"gd_read_struct(call, {index}, &gd_layout_{variable.type}, &{name}, NULL, NULL);"], f"&{name}"
    declared = f"const char *{name}" if variable.is_text else f"{variable.type} {name}"
    passed = f"&{name}" if variable.stars and not variable.is_text else name
    return [f"{declared} = {{0}};", f"gd_read(call, {index}, {kind_of(variable)[0]}, &{name});"], passed


def give_output(shape: Shape, arguments: list[str]) -> list[str]:
    def call(*last: str) -> str:
        return f"{shape.function.name}({', '.join(arguments + list(last))})"

    check = "gd_changed" if shape.changes and shape.owner == "world" else "gd_check"
    if shape.gives == "text":
        return [f"call->result = gd_text({call()});"]
    if not shape.output:
        return [f"{check}(call, {call()});"]
    kind, size = shape.output.type, ["sizeof out"] if shape.is_sized else []
    cls = f"&gd_class_{record_name(kind)}"
    if shape.gives == "indexed":
        arguments.insert(1 + shape.index_at, "i")
        return [f"{kind} out;", f"gd_begin_list(call, {cls});", f"for (uint32_t i = 0; {call('&out', *size)}; i++)",
                f"    gd_append(call, {cls}, i, &out);"]
    if shape.gives == "counted":
        size = ["sizeof *out"] if shape.is_sized else []
        lines = [f"{kind} *out;", "uint32_t capacity, count = 32;", "do {", "    capacity = count;",
                 "    out = gd_scratch(call, capacity * sizeof *out);",
                 f"}} while ({check}(call, {call('out', *size, 'capacity', '&count')}) && count > capacity);",
                 "count = call->outcome ? 0 : count;"]
        if is_record(kind):
            return lines + [f"gd_begin_list(call, {cls});", "for (uint32_t i = 0; i < count; i++)",
                            f"    gd_append(call, {cls}, i, &out[i]);"]
        return lines + ["void *ids;", "call->result = gd_packed(GD_TYPE(PACKED_INT64_ARRAY), count, &ids);",
                        "if (ids)", "    memcpy(ids, out, count * sizeof *out);"]
    made = f"gd_record({cls}, &out)" if is_record(kind) else f"gd_write({kind_of(shape.output)[0]}, &out)"
    found = call("&out", *size) if shape.gives == "next" else f"{check}(call, {call('&out', *size)})"
    return [f"{kind} out;", f"if ({found})", f"    call->result = {made};"]


def write_thunk(shape: Shape) -> list[str]:
    body, arguments = [], [f"call->self->{shape.owner}"] if shape.owner else []
    for index, each in enumerate(shape.inputs):
        lines, passed = read_input(index, each.variable)
        body += lines
        arguments.append(passed)
    body += ["if (call->outcome)", "    return;", *give_output(shape, arguments)]
    return [f"static void run_{shape.function.name}(GdCall *call) {{", *(f"    {line}" for line in body), "}"]


def generated_method(shape: Shape) -> Method:
    name, doc = method_name(shape.function.name), shape.function.doc
    result = "String" if shape.gives == "text" else type_of(shape.output) if shape.output else "Error"
    if shape.gives in ("indexed", "counted"):
        result = "PackedInt64Array" if result == "int" else f"{result}[]"
    if shape.gives == "indexed":
        name = re.sub("y$", "ie", name) + "s"
        doc = re.sub(r"Returns 0 past the last[^.]*\.| at `index`, from 0,?", "", doc)
        doc = doc.replace("Reads", "Lists, in turn,")
    method = Method(name, f"run_{shape.function.name}", result, doc.replace("Returns 0", "Returns null"))
    for each in shape.inputs:
        default = DEFAULTS.get(shape.function.name, {}).get(each.variable.name)
        kind = "Variant" if default == "null" else type_of(each.variable, each.enum)
        method.parameters.append(Parameter(each.variable.name, kind, default))
        if kind == "Dictionary":
            method.doc += f"\nThe keys of `{each.variable.name}`:{keys_of(HEADER.structs[each.variable.type])}"
    return method


def written_method(signature: str, doc: str) -> Method:
    name, listed, result = re.split(r"\((.*)\) -> ", signature)
    doc = HEADER.functions[doc].doc if doc in HEADER.functions else doc
    doc += f" Its other keys:{keys_of(HEADER.structs['BkWorldDef'])}" if name == "world_create" else ""
    doc += f" The keys of `options`:{keys_of(HEADER.structs['BkListenerDef'])}" if name == "world_listen" else ""
    parameters = [Parameter(*re.split(": | = ", each)) for each in listed.split(", ") if each]
    return Method(method_name(f"bk_{name}"), f"gd_{name}", result, doc, parameters)


# ---- The class reference ----

def translate(match: re.Match[str]) -> str:
    word = match[0]
    if word.startswith("bk_"):
        owner = "BeckonLibrary" if word.startswith("bk_library_") else "BeckonSimulation"
        name = method_name(word[:-2])
        known = next((each.name for each in CLASSES[owner] if each.name in (name, f"{name}s", f"{name[:-1]}ies")), None)
        return f"[method {owner}.{known}]" if known else name
    if word in HEADER.enums:
        return f"[enum Beckon.{singular(word)}]"
    if word.startswith("BK_") and not word.startswith("BK_ERROR"):
        return f"[constant Beckon.{word[3:]}]"
    return f"[{record_name(word)}]" if is_record(word) else "an error" if word.startswith("BK_") else word[2:]


def marked_up(doc: str) -> str:
    sentences = [each for each in re.split(r"(?<=\.) ", doc) if not re.search(r"`(capacity|\*count)`|^Fills `", each)]
    text = re.sub(r"bk_\w+\(\)|\bBk\w+|\bBK_\w+", translate, " ".join(sentences))
    return escape(re.sub(r"`(.*?)`", r"[code]\1[/code]", text), quote=False)


def type_attributes(kind: str) -> str:
    return f'type="int" enum="{kind}"' if "." in kind or kind == "Error" else f'type="{kind}"'


def document(name: str, methods: list[Method]) -> str:
    members, described, constants = "", "", ""
    for method in (each for each in methods if not each.name.startswith("_")):
        if method.member != "NULL":
            members += (f'<member name="{method.name[4:]}" {type_attributes(method.result)} setter=""'
                        f' getter="{method.name}">{marked_up(method.doc)}</member>')
            continue
        described += f'<method name="{method.name}"><return {type_attributes(method.result)}/>'
        for index, each in enumerate(method.parameters):
            default = f' default="{each.default}"' if each.default else ""
            described += f'<param index="{index}" name="{each.name}" {type_attributes(each.type)}{default}/>'
        described += f"<description>{marked_up(method.doc)}</description></method>"
    for enum in ENUMS if name == "Beckon" else []:
        for constant in enum.constants:
            constants += (f'<constant name="{constant.name[3:]}" value="{constant.value}"'
                          f' enum="{singular(enum.name)}">{marked_up(constant.doc)}</constant>')
    brief = marked_up(CLASS_DOCS[name])
    return (f'<?xml version="1.0" encoding="UTF-8"?><class name="{name}" inherits="RefCounted"><brief_description>'
            f"{brief.split('. ')[0]}</brief_description><description>{brief}</description><methods>{described}"
            f"</methods><members>{members}</members><constants>{constants}</constants></class>")


# ---- Tables ----

def c_type(kind: str) -> str:
    if kind.endswith("[]"):
        return f'{{GD_TYPE(ARRAY), "{kind[:-2]}"}}'
    if kind.startswith("Beckon") or kind == "Error":
        return f'{{GD_TYPE({"INT" if "." in kind or kind == "Error" else "OBJECT"}), "{kind}"}}'
    name = "NIL" if kind == "Variant" else re.sub(r"(?<=[a-z\d])(?=[A-Z])", "_", kind).upper()
    return f'{{GD_TYPE({name}), ""}}'


def c_default(parameter: Parameter) -> str:
    return parameter.default if parameter.default and re.fullmatch(r"-?\d+|true", parameter.default) else "0"


def c_method(method: Method, needs_world: bool) -> str:
    listed = ", ".join(
        f'{{"{each.name}", {c_type(each.type)}, {c_default(each)}}}'
        for each in method.parameters
    )
    required = sum(each.default is None for each in method.parameters)
    return (f'    {{"{method.name}", {method.run}, {c_type(method.result)}, {len(method.parameters)}, {required}, '
            f'{f"(const GdParameter[]){{{listed}}}" if listed else "NULL"}, {method.member}, {int(needs_world)}}},')


def write_layout(struct: Struct) -> list[str]:
    lines = [f"static const GdField {struct.name}_fields[] = {{"]
    lines += [f'    {{"{each.name}", {kind_of(each)[0]}, offsetof({struct.name}, {each.name})}},'
              for each in fields_of(struct)] + ["    {0}};"]
    layout = f"const GdLayout gd_layout_{struct.name} = {{sizeof({struct.name}), {struct.name}_fields}};"
    return lines + ([layout] if struct.is_input else [])


def write_class(name: str, methods: list[Method]) -> list[str]:
    struct = next((each for each in HEADER.structs if is_record(each) and record_name(each) == name), None)
    record = f"{{sizeof({struct}), {struct}_fields}}" if struct else "{0}"
    return [f"static const GdMethod {name}_methods[] = {{",
            *(c_method(each, name == "BeckonSimulation" and each.name != "create") for each in methods), "    {0}};",
            f'GdClass gd_class_{name} = {{"{name}", {name}_methods, {record}, {int(name == "Beckon")}, {{0}}}};']


def find_shapes() -> list[Shape]:
    written = {f"bk_{each.split('(')[0]}" for each in BY_HAND} | set(BY_HAND.values())
    bound = written | UNUSED | {each.init for each in HEADER.structs.values()}
    return [shape_of(HEADER, each) for each in HEADER.functions.values() if each.name not in bound]


def find_classes() -> dict[str, list[Method]]:
    classes: dict[str, list[Method]] = {name: [] for name in OWNERS.values()}
    for signature, doc in BY_HAND.items():
        owner = "library" if signature.startswith("library") else "world"
        classes[OWNERS[owner]].append(written_method(signature, doc))
    for method in (written_method(signature, "") for signature in FOR_NODES):
        classes["BeckonSimulation"].append(replace(method, name=f"_{method.name}"))
    for shape in SHAPES:
        classes[OWNERS[shape.owner]].append(generated_method(shape))
    for struct in (each for each in HEADER.structs.values() if is_record(each.name)):
        CLASS_DOCS[record_name(struct.name)] = struct.doc
        classes[record_name(struct.name)] = [
            Method(f"get_{each.name}", "gd_get_member", type_of(each, HEADER.enum_in(each.doc)), each.doc,
                   member=f"&{struct.name}_fields[{index}]") for index, each in enumerate(fields_of(struct))
        ]
    return classes


def write_all() -> list[str]:
    lines = ["/* Generated from beckon.h by generate_godot.py. */", '#include "bodies.h"', '#include "by_hand.h"',
             '#include "debugging.h"', "#include <string.h>"]
    lines += [f"extern GdClass gd_class_{name};" for name in CLASSES]
    for struct in HEADER.structs.values():
        lines += write_layout(struct) if struct.is_input or is_record(struct.name) else []
    lines += [line for shape in SHAPES for line in write_thunk(shape)]
    lines += [line for name, methods in CLASSES.items() for line in write_class(name, methods)]
    lines += ["GdClass *const gd_classes[] = {", *(f"    &gd_class_{name}," for name in CLASSES), "    NULL};"]
    lines += ["const GdConstant gd_constants[] = {"]
    lines += [f'    {{"{singular(enum.name)}", "{each.name[3:]}", {each.name}, {int("as bits" in enum.doc)}}},'
              for enum in ENUMS for each in enum.constants] + ["    {0}};"]
    documents = [f"    {json.dumps(document(name, methods))}," for name, methods in CLASSES.items()]
    return lines + ["const char *const gd_documents[] = {", *documents, "    NULL};"]


ENUMS = [each for each in HEADER.enums.values() if each.name not in ("BkResults", "BkTypes")]  # Godot has its own
SHAPES = find_shapes()
CLASSES = find_classes()

if __name__ == "__main__":
    Path(sys.argv[1]).write_text("\n".join(write_all()) + "\n", encoding="utf-8")
