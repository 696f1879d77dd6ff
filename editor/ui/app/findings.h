/* A list of places to go to: problems, uses of a name, or matches of a search. */
#pragma once

#include "ui/context/context.h"

#define ED_TYPE_FINDING (ed_finding_get_type())
G_DECLARE_FINAL_TYPE(EdFinding, ed_finding, ED, FINDING, GObject)

struct _EdFinding {
    GObject parent_instance;
    char *text, *where;
    const char *icon;  /* static; null for the node's own */
    const char *style; /* static: a CSS class for that icon, or null */
    /* It leads to the node, else to the document, else to the view. */
    const BkNode *node;
    const char *attribute; /* interned */
    const BkDocument *document;
    EdView view;
};

EdFinding *ed_finding_new(const char *text, const char *where, const BkNode *node);
EdFinding *ed_finding_for_problem(const BkProblem *problem);
GListStore *ed_findings_for_uses(const GArray *uses); /* of EdUse */
void ed_finding_go(EdFinding *self, EdContext *context);

/* Makes `store` hold `findings`, and leaves it alone if it does already. */
void ed_findings_replace(GListStore *store, GPtrArray *findings);

/* A click or Enter goes to the finding. Its "activate" signal comes just before that. */
GtkListView *ed_findings_view_new(EdContext *context, GListModel *findings);
