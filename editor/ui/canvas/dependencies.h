/* The links of a package, as a diagram, and the commands that change them. No GTK.
 *
 * Each reason is a box with what serves it stacked beneath, best first. So is a signal with what hears it, and an
 * effect. A link runs from an interaction or graph to the reason that it asks for, the signal that it sends or the
 * effect that it applies; from a signal to a reason that it triggers; and from an effect to its `then`. Its wire's
 * `node` is the element that makes it, for the last the effect. */
#pragma once

#include "core/project/project.h"
#include "ui/canvas/diagram.h"

typedef struct EdDependencyCounts {
    int links;
    int gaps;   /* what is asked for and does not exist, or that nothing serves, works at or hears */
    int cycles; /* links that lie on a cycle */
} EdDependencyCounts;

/* Of the box for a reason, a signal or an effect; 0 for any other kind. */
int ed_dependencies_family(BkKindId kind);

/* Without `everything`, only what has a link, or serves a reason that has one. */
EdDiagram *ed_dependencies_draw(const BkModel *model, bool everything, EdDependencyCounts *counts);

/* Every interaction, in order of loading, each once however many objects inherit it. */
GPtrArray *ed_dependencies_interactions(const BkModel *model);

/* "Toilet: Use" */
char *ed_dependencies_title(const BkNode *node);

/* `kind` is BK_KIND_FIRST, BK_KIND_THEN, or a node that makes a link, which goes at the end of the graph.
 * Returns the link, which may have been there already; null if the interaction cannot be edited. */
BkNode *ed_dependencies_link(EdProject *project, const BkNode *interaction, BkKindId kind, const char *id);
void ed_dependencies_unlink(EdProject *project, const BkNode *link);
