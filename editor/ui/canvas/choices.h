/* What the canvas's searchable lists offer: the palette, and a diagram's own boxes. No GTK. */
#pragma once

#include "check/check.h"
#include "ui/canvas/diagram.h"

typedef struct EdChoice {
    int family;
    char *title, *detail; /* plain text */
    const char *synonyms; /* may be null */
    bool hidden;          /* until something is typed */
    BkKindId kind;        /* of the element to add */
    GStrv attributes;     /* for it: names and values in turn; may be null */
    GStrv arguments;      /* likewise for its `with` elements */
    BkNode *node;         /* in a list of boxes */
} EdChoice;

GPtrArray *ed_choices_new(void);
EdChoice *ed_choices_add(GPtrArray *choices, int family, const char *title, const char *detail);

/* Those that hold every word of `query`, best first. The result borrows from `choices`. */
GPtrArray *ed_choices_search(const GPtrArray *choices, const char *query);

/* Puts choices that were made from the query among those found: after the ones whose titles start with it. */
void ed_choices_insert(GPtrArray *found, const GPtrArray *improvised, const char *query);

/* Every kind of node, and ready-made ones for the package's definitions, such as "Call meal". */
GPtrArray *ed_palette_choices(const BkModel *model);

/* Adds the node that a query spells out, such as "wait 5m" or "set me.age to 3", if it spells one. */
void ed_palette_add_spelled(GPtrArray *choices, const char *query);

/* The node that uses a kind of definition, and the attribute that names it; BK_KIND_NONE if there is none. */
BkKindId ed_palette_node_for(BkKindId definition, const char **attribute);

/* A graph's nodes and notes, each with all that the canvas shows of it, in words. */
GPtrArray *ed_graph_choices(const EdDiagram *diagram);
char *ed_box_describe(const EdDiagram *diagram, int box);
