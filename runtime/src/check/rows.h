/* The shorthand in which the table of kinds is written. */
#pragma once

#include "check/kinds.h"
#include "tree/limits.h"

extern const BkKind bk_element_kinds[BK_KIND_GO];
extern const BkKind bk_node_kinds[BK_KIND_COUNT - BK_KIND_GO];

/* Large enough for any game, and small enough that ticks and sums cannot overflow. */
#define LARGEST 1e9
#define SMALLEST 0.001
#define MANY 1e6

#define FIELDS(...) .fields = (const BkField[]){__VA_ARGS__}, .field_count = BK_COUNT(((const BkField[]){__VA_ARGS__}))
#define CHILDREN(...)                                                                                                  \
    .children = (const BkChild[]){__VA_ARGS__}, .child_count = BK_COUNT(((const BkChild[]){__VA_ARGS__}))
#define ANY(kind)                                                                                                      \
    { BK_KIND_##kind, BK_OCCURS_ANY }
#define OPTIONAL(kind)                                                                                                 \
    { BK_KIND_##kind, BK_OCCURS_AT_MOST_ONCE }
#define KEY(field) .key = BK_KEY_FIELD, .key_field = field

/* A field is FIELD(name, title, its type, its help, and any further members). */
#define FIELD(field_name, field_title, typing, ...)                                                                    \
    { .name = field_name, .title = field_title, typing, .help = __VA_ARGS__ }
#define TYPE(name) .type = BK_FIELD_##name
#define RANGE(name, least, most) TYPE(name), .min = (least), .max = (most)
#define AMOUNT RANGE(NUMBER, -LARGEST, LARGEST)
#define POSITIVE RANGE(NUMBER, 0, LARGEST)
#define MINUTES RANGE(DURATION, 0, LARGEST)
#define PERIOD RANGE(DURATION, SMALLEST, LARGEST)
#define ONE(name) TYPE(REFERENCE), .space = BK_SPACE_##name
#define SEVERAL(name) TYPE(REFERENCES), .space = BK_SPACE_##name
#define GIVES(type) TYPE(EXPRESSION), .value_type = (type)
#define GIVES_UP_TO(most) GIVES(BK_NUMBER), .min = 0, .max = (most)
#define CHOICE(...)                                                                                                    \
    TYPE(CHOICE), .choices = (const char *const[]) {                                                                   \
        __VA_ARGS__, NULL                                                                                              \
    }
#define NEW_IN(format) .since = (format)
#define REQUIRED .flags = BK_FIELD_REQUIRED
#define ADVANCED .flags = BK_FIELD_ADVANCED

#define ID(name, id_flags)                                                                                             \
    FIELD("id", "Id", TYPE(ID), "What others call it by: lower-case letters, digits and _.", .space = BK_SPACE_##name, \
          .flags = (id_flags))
#define NAME FIELD("name", "Name", TYPE(TEXT), "What people see it called.", .otherwise = "its id")
#define NOTE FIELD("note", "Note", TYPE(TEXT), "A remark for the team. It changes nothing.", ADVANCED)
#define WAS                                                                                                            \
    FIELD("was", "Former ids", TYPE(FORMER_IDS), "Ids that it had before, by which old saves find it.", ADVANCED)
#define DESCRIBED                                                                                                      \
    FIELD("name", "Name", TYPE(TEXT), "What people see it called.", .otherwise = "its id", ADVANCED), NOTE, WAS

#define ITEMS(...) FIELD("items", "Items", SEVERAL(ITEM_LABEL), __VA_ARGS__)
#define WANTED_ITEMS ITEMS("Items or item tags that will do, in order of preference.", .otherwise = "any")
#define TARGET                                                                                                         \
    FIELD("target", "Target", GIVES(BK_OBJECT),                                                                        \
          "An object that the conditions and graphs of the run can read as `target`.", .otherwise = "the run's own")
#define URGENCY(usual)                                                                                                 \
    FIELD("urgency", "Urgency", RANGE(INTEGER, 0, MANY),                                                               \
          "Only a more urgent request interrupts. Free will has 10, triggers 30 and orders 50.", .fallback = (usual))
