/* The table of diagnostics, and the list that collects them. */
#include "tree/problems.h"

#include "tree/limits.h"
#include "tree/utf8.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_MESSAGE = 1500 };

static const BkCodeInfo codes[BK_CODE_COUNT] = {
    [BK_CODE_CANNOT_READ] = {"cannot-read", true, "A file or folder is missing, or cannot be read."},
    [BK_CODE_CANNOT_WRITE] = {"cannot-write", true, "A file or folder cannot be written."},
    [BK_CODE_ALREADY_EXISTS] = {"already-exists", true, "Something is where a new folder was to go."},
    [BK_CODE_NOT_A_PACKAGE] = {"not-a-package", true, "The file is no package, or the folder has no `package.xml`."},
    [BK_CODE_DAMAGED_PACKAGE] = {"damaged-package", true, "The package is cut short, or its tables are not Beckon's."},
    [BK_CODE_NEWER_FORMAT] = {"newer-format", true, "The package needs a newer Beckon."},
    [BK_CODE_OLD_FORMAT] = {"old-format", true,
                            "The package uses something that came after the `format` that it states."},
    [BK_CODE_UNSAFE_PATH] = {"unsafe-path", true, "A path or a link could lead out of the package's folder."},
    [BK_CODE_LIMIT] = {"limit", true, "One of the limits is exceeded. The message names it."},
    [BK_CODE_OUT_OF_MEMORY] = {"out-of-memory", true, "Memory ran out."},
    [BK_CODE_BROKEN_XML] = {"broken-xml", true, "The document is not well-formed XML."},
    [BK_CODE_ENCODING] = {"encoding", true,
                          "The bytes are not UTF-8 or the encoding that they name, or that is not supported."},
    [BK_CODE_DOCTYPE] = {"doctype", true, "The document has a DOCTYPE."},
    [BK_CODE_MERGE_CONFLICT] = {"merge-conflict", true, "The document still has git's conflict markers."},
    [BK_CODE_UNKNOWN_ELEMENT] = {"unknown-element", true, "The element does not exist, or cannot stand there."},
    [BK_CODE_UNKNOWN_ATTRIBUTE] = {"unknown-attribute", true, "The element has no such attribute."},
    [BK_CODE_MISSING_ELEMENT] = {"missing-element", true, "A child that is needed is absent."},
    [BK_CODE_MISSING_ATTRIBUTE] = {"missing-attribute", true, "An attribute that is needed is absent."},
    [BK_CODE_CONFLICTING_ATTRIBUTES] = {"conflicting-attributes", true, "Two attributes exclude each other."},
    [BK_CODE_STRAY_TEXT] = {"stray-text", true, "Text stands in an element that holds none."},
    [BK_CODE_BAD_ID] = {"bad-id", true, "An id is not a lower-case letter followed by letters, digits and `_`."},
    [BK_CODE_BAD_VALUE] = {"bad-value", true, "A value is not of the attribute's type."},
    [BK_CODE_DECIMAL_COMMA] = {"decimal-comma", true, "A number has a comma where it needs a point."},
    [BK_CODE_OUT_OF_RANGE] = {"out-of-range", true, "A number is too small or too large."},
    [BK_CODE_BAD_CURVE] = {"bad-curve", true, "Points are out of order or missing, or a need's curve falls."},
    [BK_CODE_BAD_MAP] = {"bad-map", true, "A map has no rows, or something other than `#` and `.`."},
    [BK_CODE_BAD_PASSAGE] = {"bad-passage", true,
                             "An end of a passage is in a wall or on no floor, or both ends are one spot."},
    [BK_CODE_DUPLICATE] = {"duplicate", true, "An id or a child is given twice. The message names both places."},
    [BK_CODE_UNKNOWN_REFERENCE] = {"unknown-reference", true, "Nothing has that name."},
    [BK_CODE_MISSING_ASSET] = {"missing-asset", true, "An asset's file is not under `assets/`."},
    [BK_CODE_MISSING_PACKAGE] = {"missing-package", true, "A required package is not loaded before this one."},
    [BK_CODE_WRONG_VERSION] = {"wrong-version", true, "A required package is too old, or of another major version."},
    [BK_CODE_BAD_AMENDS] = {"bad-amends", true, "There is nothing of that kind and id to amend."},
    [BK_CODE_BAD_EXTENDS] = {"bad-extends", true, "A definition extends itself, or an object extends an agent."},
    [BK_CODE_NOT_AN_AGENT] = {"not-an-agent", true, "An object stands where only an agent can."},
    [BK_CODE_SYNTAX] = {"syntax", true, "An expression cannot be read."},
    [BK_CODE_WRONG_TYPE] = {"wrong-type", true, "A value has the wrong type, or a name has two types."},
    [BK_CODE_NOT_ALLOWED_HERE] = {"not-allowed-here", true,
                                  "The function, variable, node or effect cannot be used in this place."},
    [BK_CODE_NO_EDGES] = {"no-edges", true, "A graph has several nodes, and none leads to another."},
    [BK_CODE_UNADVERTISED_NEED] = {"unadvertised-need", false,
                                   "Nothing advertises the need, and no trigger watches it."},
    [BK_CODE_UNSERVED_REASON] = {"unserved-reason", false, "No interaction serves the reason."},
    [BK_CODE_UNDELIVERED_ADVERTISEMENT] = {"undelivered-advertisement", false,
                                           "An interaction advertises a need that its graph never satisfies."},
    [BK_CODE_UNREACHABLE_NODE] = {"unreachable-node", false,
                                  "No path leads from the graph's start or cleanup to the node."},
    [BK_CODE_DEPENDENCY_CYCLE] =
        {"dependency-cycle", false,
         "Reasons lead back to themselves through `first`, `then` or `use`, or graphs call each other."},
    [BK_CODE_UNWORKED_JOB] = {"unworked-job", false, "A job is posted for a reason that nobody works at."},
    [BK_CODE_UNHEARD_SIGNAL] = {"unheard-signal", false, "No `trigger`, `hear` or `wait` receives the signal."},
    [BK_CODE_TOO_LITTLE_ROOM] = {"too-little-room", false, "A gathering takes more members than its slots hold."},
    [BK_CODE_INSTANT_RING] = {"instant-ring", false,
                              "Effects or items turn into each other in a ring that takes no time."},
    [BK_CODE_OFF_THE_FLOOR] = {"off-the-floor", false,
                               "An agent, or every access point of a slot, is in a wall or off the scene's map."},
    [BK_CODE_INEFFECTIVE] = {"ineffective", false,
                             "A value or node cannot do what it says, such as a `scale` above 1."},
    [BK_CODE_MISSING_TRANSLATION] = {"missing-translation", false,
                                     "A text lacks a language that its package has elsewhere."},
    [BK_CODE_UNKNOWN_LABEL] = {"unknown-label", false,
                               "No definition or tag has the label, so only the game can make it match."},
    [BK_CODE_MISSING_REQUIRES] = {"missing-requires", false, "A package uses another that it does not require."},
    [BK_CODE_UNFINISHED_SAVE] = {"unfinished-save", false,
                                 "A save was cut short after it had taken effect. The next one tidies up."},
};

const BkCodeInfo *bk_code_info(BkCode code) {
    return &codes[code];
}

/* Content is quoted in messages, and must neither steer a terminal nor break a line or UTF-8. */
static void make_printable(char *text) {
    for (unsigned char *c = (unsigned char *)text; *c;) {
        size_t length = bk_utf8_length((const char *)c);
        if (length && *c >= ' ' && *c != 0x7f && !(c[0] == 0xc2 && c[1] < 0xa0))
            c += length;
        else if (*c == '\n' || *c == '\t')
            *c++ = ' ';
        else
            *c++ = '?';
    }
}

static char *file_of(BkArena *arena, const BkProblem *where) {
    const char *origin = where->diagnostic.file ? where->diagnostic.file : "";
    size_t length = strlen(origin);
    const char *slash = where->document && length && origin[length - 1] != '/' ? "/" : "";
    return bk_arena_printf(arena, "%s%s%s", origin, slash, where->document ? where->document->path : "");
}

static bool append(BkProblems *problems, BkCode code, const BkProblem *where, const char *message) {
    BkArena *arena = &problems->arena;
    if (problems->list.count == problems->list.capacity) {
        BkProblem *items = bk_arena_grow(arena, problems->list.items, &problems->list.capacity, sizeof *items);
        if (!items)
            return false;
        problems->list.items = items;
    }
    char *file = file_of(arena, where), *text = bk_arena_copy(arena, message);
    if (!file || !text)
        return false;
    make_printable(file);
    make_printable(text);
    BkProblem *problem = &problems->list.items[problems->list.count++];
    *problem = *where;
    problem->diagnostic = (BkDiagnostic){file, codes[code].code, text, where->diagnostic.line, codes[code].is_error};
    return true;
}

void bk_problems_add_list(BkProblems *problems, BkCode code, const BkProblem *where, const char *format,
                          va_list arguments) {
    uint32_t count = codes[code].is_error ? ++problems->errors : ++problems->warnings;
    char message[LONGEST_MESSAGE];
    if (count <= BK_MAX_PROBLEMS) {
        vsnprintf(message, sizeof message, format, arguments);
    } else if (count == BK_MAX_PROBLEMS + 1 && codes[code].is_error) {
        snprintf(message, sizeof message, "there are more errors than the limit of %d; the rest are not listed",
                 BK_MAX_PROBLEMS);
        code = BK_CODE_LIMIT;
    } else {
        return;
    }
    if (!append(problems, code, where, message))
        problems->out_of_memory = true;
}

void bk_problems_add(BkProblems *problems, BkCode code, const char *file, uint32_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bk_problems_add_list(problems, code, &(BkProblem){.diagnostic = {.file = file, .line = line}}, format, arguments);
    va_end(arguments);
}

void bk_problems_clear(BkProblems *problems) {
    bk_arena_clear(&problems->arena);
    *problems = (BkProblems){.arena = problems->arena};
}
