/* Ids and names: making them, showing them, finding their uses and changing them everywhere. */
#pragma once

#include "core/project/project.h"

/* "Coffee Table" gives "coffee_table"; a text with nothing usable gives `fallback`. */
char *ed_id_from_name(const char *name, const char *fallback);
char *ed_words_from_id(const char *id); /* "wash_hands" gives "Wash hands" */
gboolean ed_id_is_valid(const char *id);
GStrv ed_former_ids(const BkNode *node); /* its `was`; never null */

/* `wanted`, or `wanted_2` and so on: an id that no definition of that kind has. */
char *ed_unique_definition_id(EdProject *project, BkKindId kind, const char *wanted);

/* Likewise among the children of `parent` with that element name, or among all of them for null. */
char *ed_unique_child_id(const BkNode *parent, const char *element, const char *wanted);

/* A free path for a new definition's document. */
char *ed_definition_path(EdProject *project, const char *element, const char *id);

/* What a designer calls it: its `name`, else its id as words ("Wash hands"), else its element as words. */
char *ed_node_title(const BkNode *node);

/* For strcmp(): names in any letter case, and "Thing 2" before "Thing 10". */
char *ed_sort_key(const char *name);

char *ed_project_title(EdProject *project);

/* "Toilet › Use toilet": the titles of the parts with a page of their own that hold a node, itself included. */
char *ed_node_trail(const BkNode *node);
const BkNode *ed_node_page(const BkNode *node);                         /* the innermost of those */
gboolean ed_node_is_within(const BkNode *node, const BkNode *ancestor); /* or is that very node */

/* The definition that a node is part of, or the node itself. */
BkNode *ed_node_definition(const BkNode *node);

/* One use of a name. */
typedef struct EdUse {
    const BkNode *node;
    const char *attribute;
    guint start, length; /* bytes of the attribute's value */
} EdUse;

char *ed_use_respelled(const EdUse *use, const char *id); /* the attribute's value, with `id` in that place */

/* Every EdUse of anything with an id: a definition, attribute, slot, interaction, local, graph node or placement. */
GArray *ed_find_uses(EdProject *project, const BkNode *declaration);

/* Every EdUse, from outside a node, of the node or of anything in it: what deleting it would leave dangling. */
GArray *ed_find_dependents(EdProject *project, const BkNode *node);

/* Changes an id and every reference to it, inside expressions too, in one step. An id that has been saved is added to
 * `was`. Fails, with a sentence for the designer, if the id is malformed or taken. */
gboolean ed_rename(EdProject *project, const BkNode *declaration, const char *id, GError **error);
gboolean ed_can_rename(EdProject *project, const BkNode *declaration, const char *id, GError **error);

/* How well a text answers what was typed, whatever the letter case, and with "_" as a space. */
typedef enum EdMatch {
    ED_MATCH_NONE,
    ED_MATCH_SCATTERED, /* its letters are there, in order */
    ED_MATCH_INSIDE,
    ED_MATCH_WORD, /* at the start of a word */
    ED_MATCH_START,
    ED_MATCH_WHOLE
} EdMatch;

EdMatch ed_match_score(const char *typed, const char *text);
