"""Reads beckon.h and link.h: the declarations, with their comments, from which every binding is generated."""

import re
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "runtime/include/beckon"

BEFORE = r"(?:/\*\*(?!<)(?P<before>(?:(?!\*/).)*)\*/\s*)?"
AFTER = r"(?:[ \t]*/\*\*<(?P<after>.*?)\*/)?"


@dataclass(frozen=True)
class Variable:
    """A field or a parameter: `const BkVector *points` has the type "BkVector" and 1 star."""

    name: str
    type: str
    stars: int = 0
    is_const: bool = False
    doc: str = ""

    @property
    def is_text(self) -> bool:
        return self.type == "char" and self.stars == 1


@dataclass(frozen=True)
class Constant:
    name: str
    value: int
    doc: str


@dataclass(frozen=True)
class Enum:
    name: str
    doc: str
    constants: list[Constant]


@dataclass(frozen=True)
class Struct:
    name: str
    doc: str
    fields: list[Variable]

    @property
    def is_input(self) -> bool:
        """Whether the game fills it, starting with its `_init` function."""
        return self.fields[0].name == "size"

    @property
    def init(self) -> str:
        return f"{snake(self.name)}_init"

    @property
    def meaningful(self) -> list[Variable]:
        return [each for each in self.fields[1 if self.is_input else 0:] if not each.name.startswith("reserved")]


@dataclass(frozen=True)
class Function:
    name: str
    doc: str
    result: Variable
    parameters: list[Variable]


@dataclass
class Header:
    aliases: dict[str, Variable] = field(default_factory=dict)  # BkObjectId, BkBool, ...
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)

    def enum_in(self, doc: str) -> str | None:
        """The enum that a comment names, as in "One of BkPhases"."""
        return next((word for word in re.findall(r"\bBk\w+", doc) if word in self.enums), None)


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def singular(enum: str) -> str:
    """BkActivities gives Activity."""
    return re.sub(r"ie$", "y", enum[2:-1])


def doc_of(match: re.Match[str]) -> str:
    text = match["before"] or match.groupdict().get("after") or ""
    return " ".join(re.sub(r"\n\s*\*", " ", text).split())


def variables(declaration: str, doc: str = "") -> list[Variable]:
    """Reads `const char *a, *b`."""
    match = re.fullmatch(r"\s*(const )?(\w+)\b(.*)", declaration, re.S)
    if not match:
        raise ValueError(f"beckon.h: cannot read '{declaration}'")
    return [
        Variable(each.strip("* \n"), match[2], each.count("*"), bool(match[1]), doc) for each in match[3].split(",")
    ]


def function(match: re.Match[str]) -> Function:
    listed = [] if match["parameters"] == "void" else match["parameters"].split(",")
    return Function(match["name"], doc_of(match), variables(match["result"])[0], [variables(p)[0] for p in listed])


def read(*names: str) -> Header:
    text = "".join((FOLDER / name).read_text(encoding="utf-8").split('extern "C" {')[1] for name in names)
    text = re.sub(r"/\*\* @(?:name|\}).*?\*/", "", text, flags=re.S)

    def find(pattern: str, within: str = text) -> list[re.Match[str]]:
        return list(re.finditer(BEFORE + pattern, within, re.S))

    header = Header()
    for match in find(r"typedef (?P<type>\w+) (?P<name>\w+);" + AFTER):
        header.aliases[match["name"]] = Variable(match["name"], match["type"], doc=doc_of(match))
    for match in find(r"\benum (?P<name>Bk\w+) \{(?P<body>.*?)\};"):
        lines = find(r"\b(?P<name>BK_\w+) =\s*(?P<value>\d+),?" + AFTER, match["body"])
        constants = [Constant(line["name"], int(line["value"]), doc_of(line)) for line in lines]
        header.enums[match["name"]] = Enum(match["name"], doc_of(match), constants)
    for match in find(r"typedef struct (?P<name>\w+) \{(?P<body>.*?)\} (?P=name);"):
        lines = find(r"(?P<declaration>\w[\w *,]*(?:\(\*\w+\)\([^)]*\))?);" + AFTER, match["body"])
        fields = [each for line in lines for each in variables(line["declaration"], doc_of(line))]
        if match["name"] != "BkAllocator":  # no binding has a memory hook
            header.structs[match["name"]] = Struct(match["name"], doc_of(match), fields)
    for match in find(r"typedef (?P<result>\w+ )\(\*(?P<name>\w+)\)\((?P<parameters>[^)]*)\);"):
        header.callbacks[match["name"]] = function(match)
    for match in find(r"BK_API (?P<result>[\w *]+?)(?P<name>bk_\w+)\((?P<parameters>[^)]*)\);"):
        header.functions[match["name"]] = function(match)
    if len(header.functions) != text.count("BK_API "):
        raise ValueError("beckon.h: a function is declared in a way that bindings/header.py cannot read")
    return header
