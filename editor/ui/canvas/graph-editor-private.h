/* What the graph editor (graph-editor.c) shares with its actions (graph-actions.c). */
#pragma once

#include "ui/canvas/edits.h"
#include "ui/canvas/view.h"
#include "ui/context/context.h"

#define ED_TYPE_GRAPH_EDITOR (ed_graph_editor_get_type())
G_DECLARE_FINAL_TYPE(EdGraphEditor, ed_graph_editor, ED, GRAPH_EDITOR, AdwBin)

struct _EdGraphEditor {
    AdwBin parent_instance;
    EdContext *context;
    EdProject *project;
    const BkNode *graph;
    guint64 shown_changes; /* of the graph's document, when the diagram was made */

    EdDiagramView *view;
    GtkWidget *hint, *banner;
    GSimpleActionGroup *actions;
    bool publishing; /* it is this editor that is changing the context's selection */

    EdPlacement placement; /* what the open popover is about */
    EdPoint menu_point;    /* the "here" of the menu */
};

/* Selects these nodes alone, and scrolls to them. */
void ed_graph_editor_select(EdGraphEditor *self, const BkNode *node);
void ed_graph_editor_select_all_of(EdGraphEditor *self, const GPtrArray *nodes);

void ed_graph_editor_add_actions(EdGraphEditor *self);
void ed_graph_editor_update_actions(EdGraphEditor *self);
void ed_graph_editor_show_palette(EdGraphEditor *self, EdPlacement placement, EdPoint point);
void ed_graph_editor_show_menu(gpointer owner, EdHit hit, EdPoint point);
void ed_graph_editor_activate(gpointer owner, EdHit hit, EdPoint point);
void ed_graph_editor_toggle_breakpoint(gpointer owner, int box);

/* For a new node whose top edge has its middle at `point`. */
EdPlacement ed_placement_at(EdPoint point);
EdPlacement ed_placement_in_wire(const EdDiagram *diagram, int wire);
