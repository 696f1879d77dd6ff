/* The bar at the foot of the window, and the list that opens from it: problems, or the uses of a name. */
#pragma once

#include "ui/context/context.h"

#define ED_TYPE_PROBLEMS (ed_problems_get_type())
G_DECLARE_FINAL_TYPE(EdProblems, ed_problems, ED, PROBLEMS, GtkBox)

/* Its "open" property says whether the list is showing. */
EdProblems *ed_problems_new(EdContext *context);
void ed_problems_show_uses(EdProblems *self, const BkNode *declaration);

char *ed_count_text(guint count, const char *noun); /* "1 error", "2 errors" */
