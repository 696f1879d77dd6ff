"""Writes the C# that follows from beckon.h: its types, its imports, and a method for each function with a pattern.

The files beside this one bind the rest by hand.
"""

import re
import sys
from html import escape
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from header import Enum, Function, Struct, Variable, pascal, read, singular  # noqa: E402
from shapes import Input, Shape, shape_of  # noqa: E402

HEADER = read("beckon.h", "link.h")

# Where the C name would be too vague in a game's code, or clash with .NET's.
TYPE_NAMES = {
    "BkTypes": "ValueKind", "BkEvent": "WorldEvent", "BkTask": "AgentTask", "BkDefinitionInfo": "Definition",
    "BkPartInfo": "Part", "BkClaim": "Claimant", "BkStep": "StepProgress",
    "BkRecorderDef": "RecorderOptions", "BkListenerDef": "ListenerOptions",
}
METHOD_NAMES = {
    "bk_agent_set_area": "SetResponsible", "bk_task_parameter": "TaskParameter", "bk_task_finish": "FinishTask",
    "bk_agent_find": "FindBest", "bk_agent_give_order": "Order", "bk_library_add_memory": "AddBytes",
    "bk_job_post": "PostJob", "bk_job_withdraw": "WithdrawJob", "bk_job_info": "Info",
    "bk_task_reach_passage": "ReachPassage",
}
DEFAULTS = {
    "bk_world_step": {"ticks": "1"}, "bk_library_text": {"language": "null"}, "bk_agent_cancel": {"category": "null"},
    "bk_agent_explain": {"request": "default"}, "bk_world_want_events": {"wanted": "true"},
    "bk_object_apply": {"minutes": "0"}, "bk_object_lift": {"stacks": "0"}, "bk_agent_set_works": {"urgency": "-1"},
    "bk_agent_set_down": {"object": "default", "onto": "default"},
    "bk_world_start_recorder": {"def": "default"}, "bk_world_start_stream": {"def": "default"},
}
UNUSED = {"bk_agent_order"}  # another function does the same, and more
ALSO_GENERATED = {"bk_world_floor"}
BLITTABLE = {"BkVector", "BkMove"}
WRITTEN_BY_HAND = {"BkValue", "BkWorldDef", "BkPlacement"}
NUMBERS = {
    "void": "void", "char": "byte", "uint8_t": "byte", "int32_t": "int", "uint32_t": "uint", "uint64_t": "ulong",
    "double": "double", "size_t": "nuint", "BkBool": "int", "BkResult": "Result", "BkAllocator": "void",
}
KEYWORDS = {"object", "event", "fixed", "base", "params", "in", "out", "ref", "lock", "string", "checked", "default"}


def type_name(name: str) -> str:
    return TYPE_NAMES.get(name) or (singular(name) if name in HEADER.enums else name[2:])


def method_name(name: str) -> str:
    return METHOD_NAMES.get(name) or pascal(re.sub(r"^bk_((world|library|objects?|agent)_)?", "", name))


def member_names(enum: Enum) -> dict[str, str]:
    prefix = r"^BK_(ERROR_)?" if enum.name == "BkResults" else r"^BK_"
    words = {each.name: re.sub(prefix, "", each.name).split("_") for each in enum.constants}
    has_prefix = len({each[0] for each in words.values()}) == 1
    return {name: pascal("_".join(each[has_prefix:])) for name, each in words.items()}


def translate(match: re.Match[str]) -> str:
    word = match[0]
    if word.startswith("bk_"):
        return method_name(word.removesuffix("()"))
    if word.startswith("Bk"):
        return type_name(word)
    enum = next((each for each in HEADER.enums.values() if word in member_names(each)), None)
    return f"{type_name(enum.name)}.{member_names(enum)[word]}" if enum else word


def summary(doc: str, indent: int) -> list[str]:
    sentences = [each for each in re.split(r"(?<=\.) ", doc) if not re.search(r"`(capacity|\*count)`|^Fills `", each)]
    text = re.sub(r"bk_\w+\(\)|\bBk\w+|\bBK_\w+", translate, escape(" ".join(sentences), quote=False))
    text = text.replace("Returns 0", "Returns false").replace("ails with Result", "ails by throwing Result")
    text = re.sub(r"`(.*?)`", r"<c>\1</c>", text)
    return [f"{' ' * indent}/// <summary>{text}</summary>"] if text else []


def raw_name(name: str) -> str:
    return f"@{name}" if name in KEYWORDS else name


def raw_type(variable: Variable, enum: str | None = None) -> str:
    if variable.type in ("BkWorld", "BkLibrary"):
        return ("out " if variable.stars == 2 else "") + f"{variable.type[2:]}Handle"
    if variable.type in HEADER.callbacks or variable.type == "BkListener":
        return "out IntPtr" if variable.stars == 2 else "IntPtr"
    if enum and variable.type in ("int32_t", "uint32_t") and not variable.stars:
        return type_name(enum)
    is_own = variable.type in HEADER.structs and variable.type not in BLITTABLE
    return (NUMBERS.get(variable.type) or (variable.type if is_own else variable.type[2:])) + "*" * variable.stars


def public_type(variable: Variable, enum: str | None = None) -> str:
    """Of one of what it is or points to."""
    if variable.is_text or variable.type == "BkBool":
        return "string" if variable.is_text else "bool"
    if variable.type in HEADER.structs:
        return type_name(variable.type)
    return raw_type(Variable("", variable.type), enum)


def to_public(variable: Variable, raw: str) -> str:
    if variable.is_text:
        return f"Texts.Read({raw})"
    if variable.type in HEADER.structs and variable.type not in BLITTABLE:
        return f"Beckon.{type_name(variable.type)}.FromNative({raw})"
    return f"{raw} != 0" if variable.type == "BkBool" else raw


def to_raw(variable: Variable, value: str) -> str:
    if variable.is_text:
        return f"texts.Add({value})"
    if variable.type in HEADER.structs and variable.type not in BLITTABLE:
        return f"{value}.ToNative(texts)"
    return f"{value} ? 1 : 0" if variable.type == "BkBool" else value


def write_enum(enum: Enum) -> list[str]:
    lines = summary(enum.doc, 0) + (["[Flags]"] if "as bits" in enum.doc else [])
    lines += [f"public enum {type_name(enum.name)}{' : byte' if enum.name == 'BkTiles' else ''}", "{"]
    for each in enum.constants:
        lines += summary(each.doc, 4) + [f"    {member_names(enum)[each.name]} = {each.value},"]
    return lines + ["}"]


def field_enum(variable: Variable) -> str | None:
    return HEADER.enum_in(variable.doc) if not variable.stars else None


def write_raw_struct(struct: Struct) -> list[str]:
    fields = [f"    public {raw_type(each, field_enum(each))} {raw_name(each.name)};" for each in struct.fields]
    return [f"internal unsafe struct {struct.name}", "{", *fields, "}"]


def write_public_struct(struct: Struct) -> list[str]:
    """What the game fills has null for "the default". What it gets counts in int, as .NET does."""
    name = type_name(struct.name)
    lines, steps = summary(struct.doc, 0) + [f"public unsafe partial struct {name}", "{"], []
    for each in struct.meaningful:
        if each.stars and not each.is_text:
            continue
        own, raw, kind = pascal(each.name), f"raw.{raw_name(each.name)}", public_type(each, field_enum(each))
        if struct.is_input and each.type in ("int32_t", "double", "BkVector"):
            kind += "?"
            steps.append(f"{raw} = {own} ?? {raw};")
        elif struct.is_input:
            steps.append(f"{raw} = {to_raw(each, own)};")
        elif kind == "uint":
            kind = "int"
            steps.append(f"copy.{own} = (int)Math.Min({raw}, int.MaxValue);")
        else:
            steps.append(f"copy.{own} = {to_public(each, raw)};")
        lines += summary(each.doc, 4) + [f"    public {kind} {own};"]
    if struct.name in BLITTABLE:
        return lines + ["}"]
    if struct.is_input:
        head = f"internal readonly {struct.name} ToNative(Texts texts)"
        steps = [f"{struct.name} raw;", f"Native.{struct.init}(&raw, (nuint)sizeof({struct.name}));", *steps]
    else:
        head = f"internal static {name} FromNative(in {struct.name} raw)"
        steps = [f"{name} copy = default;", *steps]
    return lines + method(head, steps + ["return raw;" if struct.is_input else "return copy;"]) + ["}"]


def method(head: str, body: list[str]) -> list[str]:
    return [f"    {head}", "    {", *(f"        {line}" for line in body), "    }"]


def write_import(function: Function) -> list[str]:
    is_release = re.fullmatch(r"bk_(world|library|listener)_destroy", function.name)  # called by the handles themselves
    listed = [f"{'IntPtr' if is_release else raw_type(each)} {raw_name(each.name)}" for each in function.parameters]
    return [
        '    [DllImport("libbeckon", CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]',
        f"    public static extern {raw_type(function.result)} {function.name}({', '.join(listed)});",
    ]


def parameter_name(each: Input) -> str:
    name = pascal(each.variable.name)
    return {"Object": "id", "Def": "options"}.get(name) or raw_name(name[0].lower() + name[1:])


class Wrapper:
    """The public methods for one function."""

    def __init__(self, shape: Shape) -> None:
        self.shape, self.name = shape, method_name(shape.function.name)
        self.parameters: list[str] = []
        self.before: list[str] = []
        self.arguments = ["Handle"] if shape.owner else []
        for each in shape.inputs:
            self.take(each)
        if any("texts" in line for line in self.before + self.arguments):
            self.before = ["Texts.Room room;", "using var texts = new Texts(&room);", *self.before]

    def take(self, each: Input) -> None:
        name, default = parameter_name(each), DEFAULTS.get(self.shape.function.name, {}).get(each.variable.name)
        self.parameters.append(f"{public_type(each.variable, each.enum)} {name}" + (f" = {default}" if default else ""))
        value = f"(int){name}" if each.enum else to_raw(each.variable, name)
        if each.variable.type in HEADER.structs and each.variable.stars:
            self.before.append(f"var {name}Raw = {value};")
            value = f"&{name}Raw"
        self.arguments.append(value)

    def call(self, *last: str) -> str:
        return f"Native.{self.shape.function.name}({', '.join(self.arguments + list(last))})"

    def checked(self, *last: str) -> str:
        names = [parameter_name(each) for each in self.shape.inputs if each.variable.is_text]
        if self.shape.changes:
            return f"Check({self.call(*last)});"
        return f"CheckRead({self.call(*last)}, {names[-1] if names else 'null'});"

    def public(self, result: str, body: list[str], name: str = "", more: str = "") -> list[str]:
        head = f"public {result} {name or self.name}({', '.join(self.parameters + ([more] if more else []))})"
        return summary(self.shape.function.doc, 4) + method(head, self.before + body)

    def write(self) -> list[str]:
        output, gives = self.shape.output, self.shape.gives
        if gives == "text":
            return self.public("string", [f"return Keep(Texts.Read({self.call()}));"])
        if not output:
            return self.public("void", [self.checked()])
        raw, kind, copy = raw_type(output)[:-1], public_type(output), to_public(output, "raw")
        size = [f"(nuint)sizeof({raw})"] if self.shape.is_sized else []
        if gives == "one":
            return self.public(kind, [f"{raw} raw;", self.checked("&raw", *size), f"return Keep({copy});"])
        if gives == "counted":
            return self.public(f"{kind}[]", [
                f"var all = new {raw}[16];", "for (uint listed = 0; ; all = new " + f"{raw}[listed])", "{",
                f"    fixed ({raw}* first = all)",
                "        " + self.checked("first", *size, "(uint)all.Length", "&listed"),
                "    if (listed > all.Length)", "        continue;", "    Array.Resize(ref all, (int)listed);",
                f"    return Keep({'all' if copy == 'raw' else f'Array.ConvertAll(all, raw => {copy})'});", "}",
            ])
        if gives == "indexed":
            self.arguments.insert(1 + self.shape.index_at, "(uint)index")
        body = [f"{raw} raw;", f"bool found = {self.call('&raw', *size)} != 0;",
                f"next = found ? {copy} : default;", "return Keep(found);"]
        if gives == "next":
            return self.public("bool", body, more=f"out {kind} next")
        return self.public("bool", body, f"TryGet{self.name}", f"int index, out {kind} next") + self.write_list(kind)

    def write_list(self, kind: str) -> list[str]:
        passed = "".join(f"{parameter_name(each)}, " for each in self.shape.inputs)
        head = f"public List<{kind}> {re.sub('y$', 'ie', self.name)}s({', '.join(self.parameters)})"
        return summary(f"Lists all that TryGet{self.name} reads.", 4) + method(head, [
            f"var all = new List<{kind}>();", f"while (TryGet{self.name}({passed}all.Count, out {kind} next))",
            "    all.Add(next);", "return all;",
        ])


def write_methods() -> list[str]:
    """A function that a file beside this one calls is bound there."""
    by_hand = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("*.cs"))
    bound = set(re.findall(r"Native\.(bk_\w+)", by_hand)) - ALSO_GENERATED
    bound |= UNUSED | {each.init for each in HEADER.structs.values()}
    shapes = [shape_of(HEADER, each) for each in HEADER.functions.values() if each.name not in bound]
    lines = []
    for shape in shapes:
        if not shape.owner:
            raise ValueError(f"{shape.function.name}() belongs to no world or library: bind it by hand")
    for owner in ("library", "world"):
        wrappers = [line for shape in shapes if shape.owner == owner for line in Wrapper(shape).write()]
        lines += [f"public sealed unsafe partial class {pascal(owner)}", "{", *wrappers, "}"]
    return lines


def write_all() -> list[str]:
    lines = ["// <auto-generated>From beckon.h, by generate_dotnet.py.</auto-generated>", "using System;",
             "using System.Collections.Generic;", "using System.Runtime.InteropServices;", "namespace Beckon;"]
    for alias in HEADER.aliases.values():
        if alias.name not in NUMBERS:
            lines += summary(alias.doc, 0) + [f"public enum {alias.name[2:]} : {NUMBERS[alias.type]} {{ None }}"]
    for enum in HEADER.enums.values():
        lines += write_enum(enum)
    for struct in HEADER.structs.values():
        lines += [] if struct.name in BLITTABLE else write_raw_struct(struct)
        lines += [] if struct.name in WRITTEN_BY_HAND else write_public_struct(struct)
    imports = [line for function in HEADER.functions.values() for line in write_import(function)]
    return lines + ["internal static unsafe class Native", "{", *imports, "}"] + write_methods()


if __name__ == "__main__":
    Path(sys.argv[1]).write_text("\n".join(write_all()) + "\n", encoding="utf-8")
