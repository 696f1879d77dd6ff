/* The Build panel: the tools, a palette of what can be placed, and the fields of what is picked. */
#include "core/project/names.h"
#include "core/wording/story.h"
#include "ui/forms/fields/form.h"
#include "ui/forms/parts/part-list.h"
#include "ui/preview/panels/panels.h"
#include "ui/preview/stage/panel.h"

enum { MOST_SWATCHES = 120, SWATCH_SIZE = 28, SWATCH_HEIGHT = 50 };

static const struct {
    const char *label, *tooltip, *hint;
} TOOLS[] = {
    [ED_TOOL_SELECT] = {"Move", "Pick and move things", "Drag something onto the map, or click what is there."},
    [ED_TOOL_WALL] = {"Wall", "Build walls", "Drag a line for a wall, or a box for a room."},
    [ED_TOOL_FLOOR] = {"Floor", "Lay floor, and open doorways", "Drag to lay floor. Click a wall for a doorway."},
    [ED_TOOL_AREA] = {"Area", "Mark out an area", "Drag a box to mark out an area."},
    [ED_TOOL_PLACE] = {NULL, NULL, "Click the map to place it. Hold Shift to place several."},
};

typedef struct BuildPanel {
    EdPanel panel;
    GtkWidget *tools[ED_TOOL_PLACE], *search, *palette, *palette_scrolled, *hint;
    GtkWidget *picked, *title, *turn, *fields;
    const BkNode *shown;
    const char *shown_id; /* the tree's */
    bool outdated;        /* the package or the search has changed since the palette was filled */
    char *listed;         /* a digest of what the palette holds */
} BuildPanel;

/* ---- The palette ---- */

static void choose_swatch(BuildPanel *self, GtkWidget *button) {
    EdStage *stage = self->panel.stage;
    const char *id = g_object_get_data(G_OBJECT(button), "definition");
    bool again = g_strcmp0(stage->brush, id) == 0;
    ed_stage_set_tool(stage, again ? ED_TOOL_SELECT : ED_TOOL_PLACE, again ? NULL : id);
}

static GdkContentProvider *prepare_drag(GtkDragSource *source, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
                                        gpointer button) {
    EdLibraryDrag drag = {BK_KIND_OBJECT, g_object_get_data(button, "definition")};
    g_autoptr(GdkPaintable) nothing = gdk_paintable_new_empty(1, 1); /* the map shows it, to scale */
    gtk_drag_source_set_icon(source, nothing, 0, 0);
    return gdk_content_provider_new_typed(ED_TYPE_LIBRARY_DRAG, &drag);
}

static GtkWidget *swatch_new(BuildPanel *self, const BkDefinition *definition) {
    int size = SWATCH_SIZE * gtk_widget_get_scale_factor(self->palette);
    GdkTexture *texture = ed_context_get_icon(self->panel.binding.context, definition->id, size);
    g_autofree char *name = ed_story_words(bk_node_get(definition->merged, "name"), definition->id);
    GtkWidget *face = ed_vbox(1, NULL);
    GtkWidget *image = ed_add(face, texture ? gtk_image_new_from_paintable(GDK_PAINTABLE(texture))
                                            : gtk_image_new_from_icon_name(ed_kind_icon_name(definition->kind)));
    gtk_image_set_pixel_size(GTK_IMAGE(image), SWATCH_SIZE);
    g_object_set(ed_add(face, ed_label(name, NULL)), "xalign", 0.5, "max-width-chars", 1, NULL);
    GtkWidget *button = ed_text_button("", "flat ed-swatch", self, G_CALLBACK(choose_swatch));
    gtk_button_set_child(GTK_BUTTON(button), face);
    g_object_set_data_full(G_OBJECT(button), "definition", g_strdup(definition->id), g_free);
    GtkDragSource *source = gtk_drag_source_new();
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(source), GTK_PHASE_CAPTURE);
    g_signal_connect(source, "prepare", G_CALLBACK(prepare_drag), button);
    gtk_widget_add_controller(button, GTK_EVENT_CONTROLLER(source));
    return ed_described(ed_named(button, "swatch:%s", definition->id), name, name);
}

static char *sort_key(const BkDefinition *definition) {
    g_autofree char *name = ed_story_words(bk_node_get(definition->merged, "name"), definition->id);
    return g_utf8_collate_key_for_filename(name, -1);
}

static int compare_definitions(gconstpointer first, gconstpointer second) {
    const BkDefinition *a = *(const BkDefinition *const *)first, *b = *(const BkDefinition *const *)second;
    if (a->kind != b->kind)
        return (int)b->kind - (int)a->kind;
    g_autofree char *a_key = sort_key(a);
    g_autofree char *b_key = sort_key(b);
    return strcmp(a_key, b_key);
}

/* Agents, then objects. What every world has by itself is left out. */
static GPtrArray *list_placeable(BuildPanel *self, const BkModel *model) {
    const char *words = gtk_editable_get_text(GTK_EDITABLE(self->search));
    GPtrArray *found = g_ptr_array_new();
    for (uint32_t i = 0; i < model->definitions.count; i++) {
        const BkDefinition *definition = model->definitions.items[i];
        if ((definition->kind != BK_KIND_OBJECT && definition->kind != BK_KIND_AGENT) || !definition->id ||
            g_strcmp0(bk_node_get(definition->merged, "auto"), "true") == 0)
            continue;
        const char *name = bk_node_get(definition->merged, "name");
        if (!*words || g_str_match_string(words, definition->id, TRUE) ||
            (name && g_str_match_string(words, name, TRUE)))
            g_ptr_array_add(found, (gpointer)definition);
    }
    g_ptr_array_sort(found, compare_definitions);
    g_ptr_array_set_size(found, (int)MIN(found->len, MOST_SWATCHES));
    return found;
}

static GtkWidget *palette_new(void) {
    return ed_styled(g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                                  "max-children-per-line", 30, "valign", GTK_ALIGN_START, NULL),
                     "ed-palette");
}

static void fill_palette(BuildPanel *self, const BkModel *model) {
    g_autoptr(GPtrArray) definitions = list_placeable(self, model);
    g_autoptr(GString) digest = g_string_new(NULL);
    int size = SWATCH_SIZE * gtk_widget_get_scale_factor(self->palette);
    for (guint i = 0; i < definitions->len; i++) {
        const BkDefinition *definition = definitions->pdata[i];
        const char *name = bk_node_get(definition->merged, "name");
        g_string_append_printf(digest, "%s %s %p\n", definition->id, name ? name : "",
                               (void *)ed_context_get_icon(self->panel.binding.context, definition->id, size));
    }
    if (g_strcmp0(digest->str, self->listed) == 0)
        return;
    g_free(self->listed);
    self->listed = g_strdup(digest->str);
    /* A flow box goes on pointing at a child that had its cursor and is removed, so it is not emptied but replaced. */
    GtkViewport *viewport = GTK_VIEWPORT(gtk_widget_get_parent(self->palette));
    self->palette = palette_new();
    gtk_viewport_set_child(viewport, self->palette);
    for (guint i = 0; i < definitions->len; i++) {
        gtk_flow_box_append(GTK_FLOW_BOX(self->palette), swatch_new(self, definitions->pdata[i]));
        gtk_widget_set_focusable(gtk_widget_get_last_child(self->palette), FALSE);
    }
}

static void mark_brush(BuildPanel *self) {
    for (GtkWidget *child = gtk_widget_get_first_child(self->palette); child;
         child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *button = gtk_flow_box_child_get_child(GTK_FLOW_BOX_CHILD(child));
        ed_set_class(button, "chosen",
                     g_strcmp0(g_object_get_data(G_OBJECT(button), "definition"), self->panel.stage->brush) == 0);
    }
}

/* ---- What is picked ---- */

static void show_picked(BuildPanel *self, const BkNode *node) {
    EdContext *context = self->panel.binding.context;
    bool is_placement = node && bk_kind_of(node) == BK_KIND_PLACE;
    g_autofree char *title = node ? ed_node_title(node) : NULL;
    ed_label_update(self->title, title);
    self->shown_id = node ? bk_node_get(node, "id") : NULL;
    if (node == self->shown)
        return;
    self->shown = node;
    gtk_widget_set_visible(self->picked, node != NULL);
    gtk_widget_set_visible(self->turn, is_placement);
    gtk_widget_set_vexpand(self->palette_scrolled, node == NULL);
    ed_remove_children(self->fields);
    if (!node)
        return;
    ed_add(self->fields, is_placement ? ed_form_new(context, node, "id owner | tags group areas *", "object at facing")
                                      : ed_form_new(context, node, "name id | *", NULL));
    ed_parts_add_all(self->fields, context, node);
}

static void turn_picked(BuildPanel *self) {
    ed_stage_turn_picked(self->panel.stage);
}

static void remove_picked(BuildPanel *self) {
    ed_stage_remove_picked(self->panel.stage);
}

static void put_down(BuildPanel *self) {
    ed_stage_pick(self->panel.stage, 0);
}

static GtkWidget *picked_new(BuildPanel *self) {
    GtkWidget *box = ed_named(ed_vbox(0, NULL), "build-picked");
    ed_add(box, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    GtkWidget *bar = ed_add(box, ed_hbox(2, "ed-preview-bar"));
    self->title = ed_add(bar, ed_label(NULL, "heading ed-preview-headline"));
    gtk_widget_set_hexpand(self->title, TRUE);
    self->turn = ed_add(bar, ed_icon_button("object-rotate-right-symbolic", "Turn (R)", self, G_CALLBACK(turn_picked)));
    ed_add(bar, ed_icon_button("user-trash-symbolic", "Remove from Scene (Delete)", self, G_CALLBACK(remove_picked)));
    ed_add(bar, ed_icon_button("window-close-symbolic", "Done (Escape)", self, G_CALLBACK(put_down)));
    self->fields = ed_vbox(8, "ed-forms ed-preview-page");
    ed_add(box, ed_scroller_new(self->fields));
    gtk_widget_set_visible(box, FALSE);
    return box;
}

/* ---- The panel ---- */

static void refresh(BuildPanel *self) {
    EdStage *stage = self->panel.stage;
    const BkModel *model = ed_stage_peek_model(stage);
    for (EdTool tool = 0; tool < ED_TOOL_PLACE; tool++)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->tools[tool]), stage->tool == tool);
    if (!model)
        return;
    if (self->outdated)
        fill_palette(self, model);
    self->outdated = false;
    mark_brush(self);
    const BkNode *picked = ed_stage_find_picked(stage);
    /* A new id makes another object of it in the world, and the fields must not vanish under the hand. */
    if (!picked && self->shown && ed_project_contains(stage->project, self->shown) &&
        g_strcmp0(self->shown_id, bk_node_get(self->shown, "id")) != 0) {
        picked = self->shown;
        ed_stage_pick_node(stage, picked);
    }
    show_picked(self, picked);
    /* Beside the fields of what is picked, the palette keeps a third of the room, and two rows at least. */
    gtk_scrolled_window_set_max_content_height(
        GTK_SCROLLED_WINDOW(self->palette_scrolled),
        MAX(gtk_widget_get_height(self->panel.binding.widget) / 3 / SWATCH_HEIGHT, 2) * SWATCH_HEIGHT +
            SWATCH_HEIGHT / 4);
    ed_label_update(self->hint, self->shown && stage->tool == ED_TOOL_SELECT ? NULL : TOOLS[stage->tool].hint);
}

static void outdate(BuildPanel *self) {
    self->outdated = true;
    ed_panel_queue_refresh(self);
}

static void choose_tool(BuildPanel *self, GtkWidget *button) {
    for (EdTool tool = 0; tool < ED_TOOL_PLACE; tool++)
        if (self->tools[tool] == button)
            ed_stage_set_tool(self->panel.stage, tool, NULL);
}

static void clear(gpointer self) {
    g_free(((BuildPanel *)self)->listed);
}

GtkWidget *ed_build_panel_new(EdStage *stage) {
    GtkWidget *box = ed_vbox(0, NULL);
    BuildPanel *self = ed_panel_bind(box, stage, sizeof *self, G_CALLBACK(refresh));
    self->panel.clear = clear;
    GtkWidget *bar = ed_add(box, ed_hbox(6, "ed-preview-bar roomy"));
    GtkWidget *tools = ed_add(bar, ed_hbox(0, "linked"));
    for (EdTool tool = 0; tool < ED_TOOL_PLACE; tool++) {
        self->tools[tool] = ed_add(tools, gtk_toggle_button_new_with_label(TOOLS[tool].label));
        gtk_widget_set_tooltip_text(self->tools[tool], TOOLS[tool].tooltip);
        ed_binding_connect(self, self->tools[tool], "clicked", G_CALLBACK(choose_tool));
    }
    self->search = ed_add(bar, g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Find", "hexpand", TRUE, "name",
                                            "palette-search", NULL));
    ed_binding_connect(self, self->search, "search-changed", G_CALLBACK(outdate));
    ed_binding_connect(self, stage->project, "checked", G_CALLBACK(outdate));
    self->outdated = true;
    self->hint = ed_add(box, ed_paragraph(NULL, "dim-label caption ed-preview-note"));
    self->palette = palette_new();
    self->palette_scrolled = ed_add(box, ed_scroller_new(self->palette));
    g_object_set(self->palette_scrolled, "min-content-height", SWATCH_HEIGHT, "propagate-natural-height", TRUE, NULL);
    self->picked = ed_add(box, picked_new(self));
    return box;
}
