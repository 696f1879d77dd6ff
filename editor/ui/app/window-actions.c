/* The window's actions, and when each is available. */
#include "ui/app/window-private.h"

#include "core/project/following.h"
#include "core/project/names.h"
#include "ui/app/dialogs.h"
#include "ui/app/ship.h"

static const char *const view_names[] = {[ED_VIEW_FORM] = "form",
                                         [ED_VIEW_SOURCE] = "source",
                                         [ED_VIEW_DEPENDENCIES] = "dependencies",
                                         [ED_VIEW_TUNING] = "tuning"};

static void new_package(EdWindow *self) {
    ed_ask_new_package(self);
}

static void open_file(EdWindow *self) {
    ed_window_ask_to_open(self, FALSE);
}

static void open_folder(EdWindow *self) {
    ed_window_ask_to_open(self, TRUE);
}

static void save_as_file(EdWindow *self) {
    ed_window_ask_to_save_as(self, FALSE);
}

static void save_as_folder(EdWindow *self) {
    ed_window_ask_to_save_as(self, TRUE);
}

static void close_package(EdWindow *self) {
    if (self->project)
        ed_window_leave(self, ED_THEN_CLOSE_PACKAGE);
    else
        gtk_window_close(GTK_WINDOW(self));
}

static void follow_renames(EdWindow *self) {
    ed_following_apply(self->project);
}

static void keep_mine(EdWindow *self) {
    ed_window_check_disk(self, ED_DISK_KEEP_MINE);
}

static void take_theirs(EdWindow *self) {
    ed_window_check_disk(self, ED_DISK_TAKE_THEIRS);
}

static void ship(EdWindow *self) {
    ed_ship_show(GTK_WINDOW(self), self->context);
}

typedef struct Sighting {
    const BkDocument *document;
    gboolean seen, elsewhere;
} Sighting;

static void note_change(Sighting *sighting, const BkNode *node) {
    *(node->document == sighting->document ? &sighting->seen : &sighting->elsewhere) = TRUE;
}

/* A step that changes nothing on this page is named in a toast, so that nothing is undone unseen. */
static void travel(EdWindow *self, gboolean (*step)(EdProject *), const char *label, const char *verb) {
    g_autofree char *name = g_strdup(label);
    Sighting sighting = {ed_context_get_document(self->context), FALSE, FALSE};
    gulong handler = g_signal_connect_swapped(self->project, "node-changed", G_CALLBACK(note_change), &sighting);
    gboolean done = step(self->project);
    g_signal_handler_disconnect(self->project, handler);
    if (done && !sighting.seen && (sighting.elsewhere || sighting.document == ed_context_get_document(self->context)))
        ed_context_toast(self->context, "%s: %s", verb, name);
}

static void undo(EdWindow *self) {
    travel(self, ed_project_undo, ed_project_get_undo_label(self->project), "Undone");
}

static void redo(EdWindow *self) {
    travel(self, ed_project_redo, ed_project_get_redo_label(self->project), "Redone");
}

static void go_back(EdWindow *self) {
    ed_context_go(self->context, -1);
}

static void go_forward(EdWindow *self) {
    ed_context_go(self->context, 1);
}

static void go_to(EdWindow *self) {
    gtk_menu_button_popup(GTK_MENU_BUTTON(self->go_to_button));
}

static void filter(EdWindow *self) {
    ed_workspace_focus_filter(self->workspace);
}

static void focus_page(EdWindow *self) {
    ed_workspace_focus_page(self->workspace);
}

static void show_package(EdWindow *self) {
    const BkDocument *document = bk_source_document(ed_project_get_source(self->project), "package.xml");
    if (document)
        ed_context_show_document(self->context, document);
}

/* The subject, if its page is showing and it has an id. */
static const BkNode *named_subject(EdWindow *self) {
    EdView view = ed_context_get_view(self->context);
    const BkNode *subject = ed_context_get_subject(self->context);
    gboolean showing = view == ED_VIEW_FORM || view == ED_VIEW_SOURCE;
    return showing && subject && bk_kind_space(bk_kind_of(subject)) != BK_SPACE_NONE ? subject : NULL;
}

static const BkNode *named_selection(EdWindow *self) {
    const BkNode *selected = ed_context_get_selected(self->context);
    return selected && selected->type == BK_NODE_ELEMENT && bk_node_get(selected, "id") ? selected
                                                                                        : named_subject(self);
}

static void rename_selection(EdWindow *self) {
    ed_context_command(self->context, ED_COMMAND_RENAME, named_selection(self));
}

static void find_uses_of_selection(EdWindow *self) {
    ed_context_command(self->context, ED_COMMAND_FIND_USES, named_selection(self));
}

static void rename_subject(EdWindow *self) {
    ed_context_command(self->context, ED_COMMAND_RENAME, named_subject(self));
}

static void find_uses_of_subject(EdWindow *self) {
    ed_context_command(self->context, ED_COMMAND_FIND_USES, named_subject(self));
}

static void duplicate(EdWindow *self) {
    ed_context_command(self->context, ED_COMMAND_DUPLICATE, named_subject(self));
}

static void delete_subject(EdWindow *self) {
    const BkNode *subject = ed_context_get_subject(self->context);
    const BkDocument *document = ed_context_get_document(self->context);
    if (subject) {
        ed_context_command(self->context, ED_COMMAND_DELETE, subject);
    } else if (document) {
        ed_project_remove_document(self->project, document->path);
        ed_context_toast_undo(self->context, "Deleted %s", document->path);
    }
}

static const struct {
    const char *name;
    void (*run)(EdWindow *self);
    gboolean without_project;
} plain_actions[] = {
    {"new-package", new_package, TRUE},
    {"open", open_file, TRUE},
    {"open-folder", open_folder, TRUE},
    {"open-recording", ed_window_ask_for_recording, TRUE},
    {"open-watched", ed_window_open_watched, FALSE},
    {"close-package", close_package, TRUE},
    {"save", ed_window_save, FALSE},
    {"save-as", save_as_file, FALSE},
    {"save-as-folder", save_as_folder, FALSE},
    {"ship", ship, FALSE},
    {"locate", ed_window_ask_for_required, FALSE},
    {"follow-renames", follow_renames, FALSE},
    {"keep-mine", keep_mine, FALSE},
    {"take-theirs", take_theirs, FALSE},
    {"undo", undo, FALSE},
    {"redo", redo, FALSE},
    {"back", go_back, FALSE},
    {"forward", go_forward, FALSE},
    {"go-to", go_to, FALSE},
    {"filter", filter, FALSE},
    {"focus-page", focus_page, FALSE},
    {"show-package", show_package, FALSE},
    {"rename", rename_selection, FALSE},
    {"find-uses", find_uses_of_selection, FALSE},
    {"rename-subject", rename_subject, FALSE},
    {"find-uses-of-subject", find_uses_of_subject, FALSE},
    {"duplicate", duplicate, FALSE},
    {"delete", delete_subject, FALSE},
};

/* Whatever is half typed joins the project first, so that it is saved, undone or renamed with the rest. */
static void on_plain_action(GAction *action, GVariant *parameter G_GNUC_UNUSED, EdWindow *self) {
    const char *name = g_action_get_name(action);
    gboolean is_finished = !self->context || ed_context_commit(self->context);
    if (!is_finished && g_str_has_prefix(name, "save"))
        ed_context_toast(self->context, "What you are typing is not valid yet, and is left out of the save");
    if (!is_finished && g_str_equal(name, "ship")) {
        ed_context_toast(self->context, "Correct what you are typing first, or press Escape");
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(plain_actions); i++)
        if (g_str_equal(plain_actions[i].name, name))
            plain_actions[i].run(self);
}

static void on_add(GSimpleAction *action G_GNUC_UNUSED, GVariant *element, gpointer data) {
    EdWindow *self = data;
    BkKindId kind = bk_kind_named(g_variant_get_string(element, NULL), BK_KIND_NONE);
    if (kind != BK_KIND_NONE)
        ed_ask_new_definition(GTK_WINDOW(self), self->context, kind);
}

static void on_view(GSimpleAction *action G_GNUC_UNUSED, GVariant *name, gpointer data) {
    EdWindow *self = data;
    ed_context_commit(self->context);
    for (gsize view = 0; view < G_N_ELEMENTS(view_names); view++)
        if (g_str_equal(view_names[view], g_variant_get_string(name, NULL)))
            ed_context_set_view(self->context, (EdView)view);
    if (!g_str_equal(view_names[ed_context_get_view(self->context)], g_variant_get_string(name, NULL)))
        ed_context_toast(self->context, "This file has no form until its XML is mended");
    ed_workspace_focus_page(self->workspace);
}

void ed_window_add_actions(EdWindow *self) {
    for (gsize i = 0; i < G_N_ELEMENTS(plain_actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(plain_actions[i].name, NULL);
        g_signal_connect(action, "activate", G_CALLBACK(on_plain_action), self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
    static const GActionEntry entries[] = {
        {.name = "add", .activate = on_add, .parameter_type = "s"},
        {.name = "view", .activate = on_view, .parameter_type = "s", .state = "'form'"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}

static const char *const pane_actions[] = {"show-library", "show-preview", "enlarge-preview", "show-problems"};

void ed_window_bind_panes(EdWindow *self) {
    for (gsize i = 0; i < G_N_ELEMENTS(pane_actions); i++) {
        g_autoptr(GPropertyAction) action = g_property_action_new(pane_actions[i], self->workspace, pane_actions[i]);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
}

void ed_window_unbind_panes(EdWindow *self) {
    for (gsize i = 0; i < G_N_ELEMENTS(pane_actions); i++)
        g_action_map_remove_action(G_ACTION_MAP(self), pane_actions[i]);
}

static GSimpleAction *find_action(EdWindow *self, const char *name) {
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

static void enable(EdWindow *self, const char *name, gboolean enabled) {
    g_simple_action_set_enabled(find_action(self, name), enabled);
}

static void update_step_button(EdWindow *self, GtkWidget *button, const char *name, const char *verb,
                               const char *label) {
    g_autofree char *tooltip = label ? g_strdup_printf("%s: %s", verb, label) : g_strdup(verb);
    gtk_widget_set_tooltip_text(button, tooltip);
    enable(self, name, label != NULL);
}

static void update_subject_actions(EdWindow *self) {
    const BkNode *subject = ed_context_get_subject(self->context);
    const BkNode *named = named_subject(self);
    const BkDocument *document = ed_context_get_document(self->context);
    gboolean is_package = document && g_str_equal(document->path, "package.xml");
    gboolean editable = ed_project_can_edit(self->project, subject);
    enable(self, "rename", ed_project_can_edit(self->project, named_selection(self)));
    enable(self, "find-uses", named_selection(self) != NULL);
    enable(self, "rename-subject", named && editable);
    enable(self, "find-uses-of-subject", named != NULL);
    enable(self, "duplicate", named && !is_package && (editable || !named->parent));
    enable(self, "delete", document && !is_package && (editable || !subject));
}

void ed_window_update_actions(EdWindow *self) {
    gboolean open = self->project != NULL;
    /* Those that depend on more than this are set below; switching them on in between would make them flicker. */
    if (!open || !g_action_get_enabled(G_ACTION(find_action(self, "save"))))
        for (gsize i = 0; i < G_N_ELEMENTS(plain_actions); i++)
            enable(self, plain_actions[i].name, open || plain_actions[i].without_project);
    enable(self, "add", open);
    enable(self, "view", open);
    if (!open)
        return;
    update_step_button(self, self->undo_button, "undo", "Undo", ed_project_get_undo_label(self->project));
    update_step_button(self, self->redo_button, "redo", "Redo", ed_project_get_redo_label(self->project));
    enable(self, "back", ed_context_can_go(self->context, -1));
    enable(self, "forward", ed_context_can_go(self->context, 1));
    g_simple_action_set_state(find_action(self, "view"),
                              g_variant_new_string(view_names[ed_context_get_view(self->context)]));
    update_subject_actions(self);
}
