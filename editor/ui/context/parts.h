/* The large widgets that a window is made of. Each keeps itself current through its context. */
#pragma once

#include "ui/context/context.h"

/* panels/: the form for a subject (see ed_context_get_subject()), with its graph editor and inspector if it has a
 * graph. The window supplies the title and breadcrumbs, and makes a new page for each subject. It must fit 560 × 560.
 * A subject from a required package is shown but cannot be changed. */
GtkWidget *ed_page_new(EdContext *context, const BkNode *subject);

/* panels/: the fields of the context's selected element. */
GtkWidget *ed_inspector_new(EdContext *context);

/* canvas/: the canvas, palette and tools for a `graph`, `init` or `main` element. It sets the context's selection. */
GtkWidget *ed_graph_editor_new(EdContext *context, const BkNode *graph);

/* canvas/ and tuning/: pages about the whole package. Each is made when first shown, and then kept. */
GtkWidget *ed_dependencies_page_new(EdContext *context);
GtkWidget *ed_tuning_page_new(EdContext *context);

/* preview/: the running world, beside the work. It must fit 380 × 620, and make use of a whole window. When the subject
 * becomes a scene, it shows that scene. */
GtkWidget *ed_preview_new(EdContext *context);
