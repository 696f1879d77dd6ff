/* The table of kinds: the nodes of a graph, and the shorthand of their rows. */
#include "check/rows.h"

#include <math.h>

/* A row reads best with a field to a line, which the formatter cannot keep inside macros. */
/* clang-format off */

#define BY(subject_kind) .subject = BK_SUBJECT_##subject_kind
#define WAITS .waits = true
#define COMPILES(...) .operands = {__VA_ARGS__}
#define POSITION \
    FIELD("x", "X", AMOUNT, "Where it stands on the canvas.", .otherwise = "laid out", .flags = BK_FIELD_CANVAS), \
    FIELD("y", "Y", AMOUNT, "Where it stands on the canvas.", .otherwise = "laid out", .flags = BK_FIELD_CANVAS)
#define EDGES \
    FIELD("next", "Next", ONE(NODE), "Where it goes on after success.", .otherwise = "the graph succeeds", \
          .flags = BK_FIELD_CANVAS), \
    FIELD("else", "Else", ONE(NODE), "Where it goes on after failure.", .otherwise = "the graph fails", \
          .flags = BK_FIELD_CANVAS)
#define NODE(...) FIELDS(ID(NODE, BK_FIELD_REQUIRED), __VA_ARGS__, EDGES, POSITION, DESCRIBED), KEY("id")
#define BARE_NODE FIELDS(ID(NODE, BK_FIELD_REQUIRED), EDGES, POSITION, DESCRIBED), KEY("id")
#define LAST_NODE FIELDS(ID(NODE, BK_FIELD_REQUIRED), POSITION, DESCRIBED), KEY("id"), .family = BK_FAMILY_FLOW
#define SURE(name) .family = BK_FAMILY_##name, .ports = BK_PORT_NEXT
#define FALLIBLE(name) .family = BK_FAMILY_##name, .ports = BK_PORT_NEXT | BK_PORT_ELSE

#define WHICH(name, title, usual, help) FIELD(name, title, GIVES(BK_OBJECT), help, .fallback = (usual))
#define ON WHICH("on", "Who", "me", "The agent that does it, so that a partner can take part.")
#define TIME(name, title, ...) FIELD(name, title, GIVES_UP_TO(INFINITY), __VA_ARGS__, .flags = BK_FIELD_IS_TIME)
#define UNTIL(help) \
    FIELD("until", "Until", GIVES(BK_FLAG), help), \
    FIELD("every", "Every", MINUTES, "How often `until` is looked at.", .otherwise = "one tick")
#define COUNT(...) FIELD("count", "Count", GIVES_UP_TO(INFINITY), "How many.", __VA_ARGS__)
#define MOVED \
    ITEMS("Items or item tags, in order of preference.", .otherwise = "those reserved, else the request's"), \
    COUNT(.otherwise = "those reserved, else the request's, else 1")
#define INTO(...) FIELD("into", "Into", TYPE(VARIABLE), __VA_ARGS__)
#define WHICH_EFFECT FIELD("effect", "Effect", ONE(EFFECT), "Which effect.", REQUIRED)
#define CATEGORY(...) FIELD("category", "Category", ONE(CATEGORY), __VA_ARGS__, .flags = BK_FIELD_IS_OPEN)
#define TAG FIELD("tag", "Tag", ONE(TAG), "Which tag.", .flags = BK_FIELD_REQUIRED | BK_FIELD_IS_OPEN)
#define REQUEST \
    FIELD("reason", "Reason", ONE(REASON), "The reason to serve, in place of one object's interaction."), \
    FIELD("what", "What", GIVES(BK_OBJECT), "The object to use."), \
    FIELD("interaction", "Interaction", ONE(INTERACTION), "Its interaction."), \
    WANTED_ITEMS, COUNT(.otherwise = "the interaction's"), TARGET

const BkKind bk_node_kinds[BK_KIND_COUNT - BK_KIND_GO] = {
#define BK_NODE(KIND, name, ...) {#name, __VA_ARGS__},
#include "check/node_rows.h"
};
