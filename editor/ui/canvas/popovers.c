/* The chooser, the prompt and the context menu. */
#include "ui/canvas/popovers.h"

#include "ui/canvas/paint.h"
#include "ui/widgets/widgets.h"

enum { SWATCH = 22, PAGE_ROWS = 6 };

typedef struct Chooser {
    EdChooserSetup setup;
    GPtrArray *improvised, *shown;
    GtkPopover *popover;
    GtkWidget *entry, *list, *nothing;
    GtkStringList *rows; /* one empty string for each that is shown */
    GtkSingleSelection *selection;
} Chooser;

static void free_chooser(gpointer data) {
    Chooser *chooser = data;
    g_ptr_array_unref(chooser->setup.choices);
    g_ptr_array_unref(chooser->improvised);
    g_clear_pointer(&chooser->shown, g_ptr_array_unref);
    g_free(chooser);
}

static void pick(Chooser *chooser, guint position) {
    if (position >= chooser->shown->len)
        return;
    g_autoptr(GtkPopover) kept = g_object_ref(chooser->popover); /* the owner may put up another in its place */
    gtk_popover_popdown(kept);
    chooser->setup.picked(chooser->setup.owner, chooser->shown->pdata[position]);
}

static void pick_selected(Chooser *chooser) {
    pick(chooser, gtk_single_selection_get_selected(chooser->selection));
}

/* The focus stays in the entry, so it is the entry that tells a screen reader which row is selected. */
static void select_row(Chooser *chooser, int position) {
    if (chooser->shown->len == 0)
        return;
    guint row = (guint)CLAMP(position, 0, (int)chooser->shown->len - 1);
    const EdChoice *choice = chooser->shown->pdata[row];
    g_autofree char *spoken = g_strjoin(". ", choice->title, choice->detail, NULL);
    gtk_single_selection_set_selected(chooser->selection, row);
    gtk_widget_activate_action(chooser->list, "list.scroll-to-item", "u", row);
    gtk_accessible_update_property(GTK_ACCESSIBLE(chooser->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, spoken, -1);
}

static void search(Chooser *chooser) {
    const char *query = gtk_editable_get_text(GTK_EDITABLE(chooser->entry));
    gtk_string_list_splice(chooser->rows, 0, g_list_model_get_n_items(G_LIST_MODEL(chooser->rows)), NULL);
    g_clear_pointer(&chooser->shown, g_ptr_array_unref);
    g_ptr_array_set_size(chooser->improvised, 0);
    chooser->shown = ed_choices_search(chooser->setup.choices, query);
    if (chooser->setup.improvise)
        chooser->setup.improvise(chooser->improvised, query);
    ed_choices_insert(chooser->shown, chooser->improvised, query);
    const char **blanks = g_new0(const char *, chooser->shown->len + 1);
    for (guint i = 0; i < chooser->shown->len; i++)
        blanks[i] = "";
    gtk_string_list_splice(chooser->rows, 0, 0, blanks);
    gtk_widget_set_visible(chooser->nothing, chooser->shown->len == 0);
    select_row(chooser, 0);
    g_free(blanks);
}

static gboolean on_entry_key(Chooser *chooser, guint key) {
    int step = (key == GDK_KEY_Down) - (key == GDK_KEY_Up) +
               PAGE_ROWS * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));
    if (step != 0)
        select_row(chooser, (int)gtk_single_selection_get_selected(chooser->selection) + step);
    return step != 0;
}

static void draw_swatch(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height G_GNUC_UNUSED,
                        gpointer family) {
    ed_paint_family(cr, GPOINTER_TO_INT(family), width);
}

static GtkWidget *new_row_label(const char *text, const char *style) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                    "max-width-chars", 1, "hexpand", TRUE, "single-line-mode", TRUE, NULL);
    gtk_widget_add_css_class(label, style);
    return label;
}

static void bind_row(Chooser *chooser, GtkListItem *item) {
    const EdChoice *choice = chooser->shown->pdata[gtk_list_item_get_position(item)];
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10), *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH, "content-height", SWATCH, "valign",
                                     GTK_ALIGN_CENTER, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, GINT_TO_POINTER(choice->family), NULL);
    gtk_box_append(GTK_BOX(words), new_row_label(choice->title, "body"));
    gtk_box_append(GTK_BOX(words), new_row_label(choice->detail, "caption"));
    gtk_widget_add_css_class(gtk_widget_get_last_child(words), "dim-label");
    gtk_box_append(GTK_BOX(row), swatch);
    gtk_box_append(GTK_BOX(row), words);
    g_object_set(row, "tooltip-text", choice->detail, "margin-top", 3, "margin-bottom", 3, NULL);
    gtk_list_item_set_child(item, row);
    ed_list_item_activate_on_click(item);
    g_autofree char *spoken = g_strjoin(". ", choice->title, choice->detail, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_parent(row)), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken,
                                   -1);
}

static GtkWidget *new_list(Chooser *chooser) {
    chooser->rows = gtk_string_list_new(NULL);
    chooser->selection = gtk_single_selection_new(G_LIST_MODEL(chooser->rows));
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), chooser);
    chooser->list = gtk_list_view_new(GTK_SELECTION_MODEL(chooser->selection), factory);
    gtk_widget_add_css_class(chooser->list, "navigation-sidebar");
    gtk_accessible_update_property(GTK_ACCESSIBLE(chooser->list), GTK_ACCESSIBLE_PROPERTY_LABEL, chooser->setup.prompt,
                                   -1);
    g_signal_connect_swapped(chooser->list, "activate", G_CALLBACK(pick), chooser);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", chooser->list, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "width-request", 340, "height-request", 256, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", scroller, NULL);
    chooser->nothing = gtk_label_new("Nothing matches");
    gtk_widget_add_css_class(chooser->nothing, "dim-label");
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), chooser->nothing);
    return overlay;
}

GtkPopover *ed_chooser_new(EdChooserSetup setup) {
    Chooser *chooser = g_new(Chooser, 1);
    *chooser = (Chooser){.setup = setup, .improvised = ed_choices_new(), .popover = GTK_POPOVER(gtk_popover_new())};
    g_object_set_data_full(G_OBJECT(chooser->popover), "chooser", chooser, free_chooser);
    gtk_widget_set_name(GTK_WIDGET(chooser->popover), "chooser");
    chooser->entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", setup.prompt, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(chooser->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, setup.prompt, -1);
    g_signal_connect_swapped(chooser->entry, "changed", G_CALLBACK(search), chooser);
    g_signal_connect_swapped(chooser->entry, "activate", G_CALLBACK(pick_selected), chooser);
    g_signal_connect_swapped(chooser->entry, "stop-search", G_CALLBACK(gtk_popover_popdown), chooser->popover);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_entry_key), chooser);
    gtk_widget_add_controller(chooser->entry, keys);

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(box), chooser->entry);
    gtk_box_append(GTK_BOX(box), new_list(chooser));
    gtk_popover_set_child(chooser->popover, box);
    search(chooser);
    return chooser->popover;
}

/* ---- The prompt ---- */

typedef struct Prompt {
    EdPromptSetup setup;
    GtkPopover *popover;
    GtkWidget *entry, *complaint;
} Prompt;

static void submit(Prompt *prompt) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(prompt->entry))));
    if (prompt->setup.accept(prompt->setup.owner, text, &error)) {
        gtk_popover_popdown(prompt->popover);
        return;
    }
    ed_label_set_message(prompt->complaint, error->message);
    gtk_widget_show(prompt->complaint);
    gtk_accessible_update_property(GTK_ACCESSIBLE(prompt->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, error->message,
                                   -1);
}

static gboolean on_commit(GtkWidget *popover) {
    Prompt *prompt = g_object_get_data(G_OBJECT(popover), "prompt");
    if (!gtk_widget_get_mapped(popover) || !*gtk_editable_get_text(GTK_EDITABLE(prompt->entry)))
        return FALSE;
    submit(prompt);
    return gtk_widget_get_mapped(popover);
}

/* The window's own keys do not reach into a popover. */
static void add_key(GtkWidget *widget, guint key, const char *action) {
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(key, GDK_CONTROL_MASK), gtk_named_action_new(action)));
    gtk_widget_add_controller(widget, keys);
}

GtkPopover *ed_prompt_new(EdContext *context, EdPromptSetup setup) {
    Prompt *prompt = g_new(Prompt, 1);
    *prompt = (Prompt){.setup = setup, .popover = GTK_POPOVER(gtk_popover_new())};
    g_object_set_data_full(G_OBJECT(prompt->popover), "prompt", prompt, g_free);
    gtk_widget_set_name(GTK_WIDGET(prompt->popover), "prompt");
    g_signal_connect_object(context, "commit", G_CALLBACK(on_commit), prompt->popover, G_CONNECT_SWAPPED);
    add_key(GTK_WIDGET(prompt->popover), GDK_KEY_s, "win.save");
    add_key(GTK_WIDGET(prompt->popover), GDK_KEY_q, "app.quit");
    GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", setup.title, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(title, "heading");
    prompt->entry = g_object_new(GTK_TYPE_ENTRY, "text", setup.text ? setup.text : "", "placeholder-text",
                                 setup.placeholder, "width-request", 280, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(prompt->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, setup.title, -1);
    g_signal_connect_swapped(prompt->entry, "activate", G_CALLBACK(submit), prompt);
    GtkWidget *button = gtk_button_new_with_label(setup.verb);
    gtk_widget_add_css_class(button, "suggested-action");
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(submit), prompt);
    prompt->complaint =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 40, "visible", FALSE, NULL);
    gtk_widget_add_css_class(prompt->complaint, "error");

    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 6, NULL);
    gtk_grid_attach(grid, title, 0, 0, 2, 1);
    gtk_grid_attach(grid, prompt->entry, 0, 1, 1, 1);
    gtk_grid_attach(grid, button, 1, 1, 1, 1);
    gtk_grid_attach(grid, prompt->complaint, 0, 2, 2, 1);
    gtk_popover_set_child(prompt->popover, GTK_WIDGET(grid));
    return prompt->popover;
}

/* It opens to the side, where a menu taller than the room above or below can still slide into the screen. */
GtkPopover *ed_menu_popover_new(GMenu *menu) {
    GtkWidget *popover = gtk_popover_menu_new_from_model(G_MENU_MODEL(menu));
    g_object_set(popover, "has-arrow", FALSE, "position", GTK_POS_RIGHT, "valign", GTK_ALIGN_START, NULL);
    return GTK_POPOVER(popover);
}
