/* What the files of the checker share. All of it runs with an escape on its arenas, and none of it recurses over
 * anything but the XML's own nesting. */
#pragma once

#include "base/table.h"
#include "check/check.h"
#include "check/values.h"
#include "tree/limits.h"

#include <string.h>

/* A known child of an element. Those of one group and key are the same child. */
typedef struct BkPart {
    const BkNode *node;
    const char *key; /* may be null */
    uint16_t kind, group;
} BkPart;

typedef struct BkParts {
    BkPart *items;
    uint32_t count;
    uint32_t mask;   /* of `slots` */
    uint32_t *slots; /* a hash index, where there are many: positions in `items`, from 1 */
} BkParts;

/* Children with an id are grouped by its space, and the others by their kind. */
#define BK_GROUP_OF_KIND(kind) (BK_SPACE_COUNT + (unsigned)(kind))

/* One document's share of a definition: the first, or an amendment. */
typedef struct BkLayer {
    const BkNode *root;
    BkKindId kind;
    uint32_t package;
    struct BkEntry *entry;
    BkParts parts;
    struct BkLayer *next;
} BkLayer;

typedef enum BkMerging { BK_UNMERGED, BK_MERGING, BK_MERGED } BkMerging;

typedef struct BkEntry {
    BkDefinition definition;
    BkLayer *first, *last;
    BkParts parts;                 /* merged */
    struct BkEntry *parent, *heir; /* `heir` is the way back down while a chain is merged */
    const BkNode *family;          /* the topmost definition that it extends, or itself */
    uint32_t depth, number;        /* `number` is its place among the model's definitions */
    uint64_t kinds;                /* of its parts, as bits; nodes aside */
    BkMerging merging;
    bool is_listed; /* false if its id is wrong or taken: it is checked all the same */
    /* systems.c's */
    bool is_taken_up;         /* a signal that is heard; a reason that is worked at */
    unsigned traits;          /* of a shared graph, with all that it calls */
    struct BkCaller *callers; /* only while those are found */
    const struct BkEntry *reached_from;
} BkEntry;

static inline bool bk_entry_has(const BkEntry *entry, BkKindId part) {
    return entry->kinds >> part & 1;
}

/* A name that is known everywhere. */
typedef struct BkName {
    const char *text;
    const BkNode *node;
    BkEntry *entry; /* of a definition */
    uint32_t package;
    int32_t type;         /* of a need or attribute */
    bool has_other_types; /* among those that follow */
    bool is_loose;        /* it is used where no one definition or scene can be told to own it */
    struct BkName *next;  /* the same attribute in another package, or with another type */
} BkName;

typedef struct BkNames {
    BkTable by_text;
    BK_LIST(BkName *) all;
} BkNames;

typedef struct BkPointerMap {
    struct BkPointerPair *pairs;
    uint32_t count, capacity;
} BkPointerMap;

typedef struct BkPackage {
    const char *id; /* for messages: its origin if it has none */
    const char *language;
    const BkNode *root;
    uint8_t *sees;       /* by package: itself and all that it requires, however indirectly */
    uint8_t *was_warned; /* by package: that it is not required */
    uint32_t format;
    bool is_newer, lacks_required;
} BkPackage;

typedef struct BkIndex {
    BkArena arena;
    BkPackage *packages;
    BK_LIST(BkLayer *) layers;
    BkPointerMap layers_by_document;
    BkPointerMap terms; /* by the address of the attribute's value */
    BkNames names[BK_SPACE_COUNT];
    BkTable unreadable; /* names that a broken document or attribute may have been meant to define */
} BkIndex;

/* The bytes of a value that something is about. */
typedef struct BkSpot {
    const BkNode *node;
    const char *attribute; /* may be null */
    uint32_t start, length;
} BkSpot;

/* A name that can be judged only when all documents have been seen. */
typedef struct BkPendingLabel {
    BkSpot spot;
    const char *text;
} BkPendingLabel;

typedef struct BkChecker {
    BkModel *model;
    BkIndex *index;
    BkArena *arena;  /* for what lasts: the model's, or a query's own */
    BkArena scratch; /* cleared between documents */
    jmp_buf escape;
    BkProblems *problems; /* null to keep quiet */
    unsigned flags;
    bool is_query; /* the model is finished, and must not change */
    size_t inherited, suggestion_work, map_work;
    BK_LIST(BkPendingLabel) labels;
    BK_LIST(const BkNode *) posts;
    /* Where it stands */
    BkLayer *layer;
    BkParts *graph;
    const BkNode *graph_scope;
    BkKindId graph_kind; /* by bk_graph_role() */
} BkChecker;

/* What a name was found to stand for. */
typedef struct BkFound {
    BkSpace space;
    const BkNode *scope, *target;
    BkEntry *entry;
} BkFound;

typedef void BkNameVisitor(void *user, BkSpace space, const char *name, const BkNode *node);

/* A longer name or number is an error where it is written. Others that look at it skip it, or each would pay for it. */
static inline bool bk_is_short(const char *text) {
    return text && bk_strnlen(text, BK_MAX_ID_LENGTH + 1) <= BK_MAX_ID_LENGTH;
}

/* `otherwise` if it is absent, or wrong and so reported. */
static inline bool bk_flag_of(const BkNode *node, const char *attribute, bool otherwise) {
    bk_parse_flag(bk_node_get(node, attribute), &otherwise);
    return otherwise;
}

/* pointer_map.c */
void *bk_pointer_get(const BkPointerMap *map, const void *key);
void bk_pointer_set(BkPointerMap *map, BkArena *arena, const void *key, const void *value);

/* report.c */
BkSpot bk_spot(const BkNode *node, const char *attribute); /* all of its value */
void bk_report(BkChecker *checker, BkCode code, BkSpot spot, const char *format, ...) BK_PRINTF(4, 5);
void bk_report_fault(BkChecker *checker, uint32_t package, const BkDocument *document);
void bk_report_duplicate(BkChecker *checker, BkSpot spot, const char *what, const BkNode *first, const char *cure);
const char *bk_place_of(BkChecker *checker, const BkNode *node); /* "file:line" */
void bk_sort_problems(BkProblems *problems, uint32_t first);

/* parts.c */
BkParts bk_parts_of(BkChecker *checker, BkArena *arena, const BkNode *parent, BkKindId kind);
void bk_parts_index(BkArena *arena, BkParts *parts);
const BkPart *bk_parts_find(const BkParts *parts, unsigned group, const char *key); /* the first */
const char *bk_text_key(BkArena *arena, const char *key, const char *language);

/* packages.c, definitions.c, merge.c */
void bk_check_packages(BkChecker *checker);
void bk_require_package(BkChecker *checker, BkSpot spot, const BkEntry *used);
/* An error if the package's format is older than `since`. `what` needs it: an element, attribute or function. */
void bk_require_format(BkChecker *checker, BkSpot spot, uint32_t since, const char *what);
void bk_collect_definitions(BkChecker *checker);
BkLayer *bk_layer_alone(BkChecker *checker, const BkNode *root, uint32_t package);
void bk_merge_definitions(BkChecker *checker);
const BkNode *bk_entry_layer_with(const BkEntry *entry,
                                  const char *attribute); /* the last that sets it, else the first */

/* names.c */
BkName *bk_name_find(const BkIndex *index, BkSpace space, const char *text);
BkName *bk_name_add(BkChecker *checker, BkSpace space, const char *text, const BkNode *node); /* or finds it */
BkEntry *bk_entry_find(const BkIndex *index, BkSpace space, const char *id);
void bk_index_names(BkChecker *checker);
const BkName *bk_field_find(const BkChecker *checker, BkSpace space, const char *text, const BkName **rival);

/* resolve.c */
const BkEntry *bk_owner_of_term(const BkChecker *checker, const BkTerm *term);
const BkEntry *bk_owner_of_field(BkChecker *checker, const BkNode *node, BkKindId kind, BkSpace space);
bool bk_resolve(const BkChecker *checker, BkSpace space, const BkEntry *owner, const char *name, BkFound *found);
void bk_each_name(const BkChecker *checker, BkSpace space, const BkEntry *owner, BkNameVisitor *visit, void *user);
void bk_each_bare_name(const BkChecker *checker, BkNameVisitor *visit, void *user);

/* references.c */
void bk_use_name(BkChecker *checker, BkSpot spot, BkSpace space, const BkEntry *owner, const char *name);
void bk_use_if_known(BkChecker *checker, BkSpot spot, BkSpace space, const BkEntry *owner, const char *name);
void bk_declare_name(BkChecker *checker, BkSpot spot, BkSpace space, const char *name);
void bk_report_unknown_word(BkChecker *checker, BkSpot spot, const char *name);
void bk_finish_references(BkChecker *checker);
bool bk_may_suggest(BkChecker *checker, size_t names);

/* expressions.c */
const BkTerm *bk_check_expression(BkChecker *checker, BkSpot spot, BkKindId kind, const BkField *field,
                                  const char *text);
const BkTerm *bk_check_literal(BkChecker *checker, BkSpot spot, BkKindId kind, const BkField *field, const char *text);
const BkTerm *bk_peek_term(BkChecker *checker, const BkNode *node, BkKindId kind, const char *attribute);
int32_t bk_value_type(BkChecker *checker, const BkNode *node, BkKindId kind, const BkField *field);

/* fields.c */
void bk_check_field(BkChecker *checker, const BkNode *node, BkKindId kind, const BkField *field, const char *text);
void bk_report_bad_value(BkChecker *checker, BkSpot spot, const char *text, const char *wanted);
bool bk_check_range(BkChecker *checker, BkSpot spot, double value, double least, double most);

/* elements.c, rules.c, warnings.c, dependencies.c */
void bk_check_layer(BkChecker *checker, BkLayer *layer);
void bk_enter_layer(BkChecker *checker, BkLayer *layer);
void bk_check_rules(BkChecker *checker, const BkNode *node, BkKindId kind);
void bk_check_graph(BkChecker *checker, const BkNode *head, const BkNode *site, const BkParts *parts);
void bk_check_definition(BkChecker *checker, BkEntry *entry);
void bk_warn_of_unreachable(BkChecker *checker, const BkNode *head, const BkParts *parts);
void bk_warn_of_translations(BkChecker *checker);
void bk_warn_of_dependencies(BkChecker *checker);

/* maps.c */
void bk_check_map(BkChecker *checker, const BkNode *map);
void bk_check_placements(BkChecker *checker, const BkEntry *scene);

/* systems.c */
void bk_find_graph_traits(BkChecker *checker); /* before any document is checked */
void bk_check_system_rules(BkChecker *checker, const BkNode *node, BkKindId kind);
void bk_warn_of_gatherings(BkChecker *checker, const BkEntry *type);
void bk_finish_systems(BkChecker *checker);
