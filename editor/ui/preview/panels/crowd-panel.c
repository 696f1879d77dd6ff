/* The Crowd panel: a switch between its views, and what they have in common. */
#include "ui/preview/panels/crowd.h"
#include "ui/preview/panels/panels.h"

static void free_link(gpointer link) {
    ed_log_entry_clear(&((EdCrowdLink *)link)->entry);
    g_free(link);
}

static void clear_view(gpointer self) {
    g_ptr_array_unref(((EdCrowdView *)self)->kept);
}

gpointer ed_crowd_view_new(EdStage *stage, GtkWidget *search, gsize size, GCallback refresh, GCallback activate,
                           GtkWidget **head) {
    GtkWidget *box = ed_vbox(0, NULL);
    EdCrowdView *self = ed_panel_bind(ed_scroller_new(box), stage, size, refresh);
    self->panel.clear = clear_view;
    self->panel.is_slow = true;
    self->search = search;
    self->kept = g_ptr_array_new_with_free_func(free_link);
    self->rows = ed_rows_new(self, activate);
    if (head)
        *head = ed_add(box, ed_hbox(2, "ed-preview-bar ed-preview-chips"));
    ed_add(box, ed_rows_widget(self->rows));
    ed_binding_connect(self, search, "search-changed", G_CALLBACK(ed_panel_queue_refresh));
    return self;
}

void ed_crowd_view_begin(EdCrowdView *self) {
    g_ptr_array_set_size(self->kept, 0);
    ed_rows_begin(self->rows);
}

void ed_crowd_view_end(EdCrowdView *self, const char *if_empty) {
    if (self->kept->len == 0)
        ed_rows_note(self->rows, ed_crowd_view_wants(self, "") ? if_empty : "Nothing here matches those words.");
    ed_rows_end(self->rows);
}

bool ed_crowd_view_wants(const EdCrowdView *self, const char *text) {
    const char *words = gtk_editable_get_text(GTK_EDITABLE(self->search));
    return !*words || g_str_match_string(words, text, TRUE);
}

EdCrowdLink *ed_crowd_view_link(EdCrowdView *self, BkObjectId object, const EdLogEntry *entry, bool is_button) {
    EdCrowdLink *link = g_new0(EdCrowdLink, 1);
    *link = (EdCrowdLink){.object = object, .is_button = is_button};
    if (entry)
        ed_log_entry_copy(&link->entry, entry);
    g_ptr_array_add(self->kept, link);
    return link;
}

/* The words were typed for the view that is being left. */
static void on_view_changed(GtkEditable *search) {
    gtk_editable_set_text(search, "");
}

GtkWidget *ed_crowd_panel_new(EdStage *stage) {
    static const struct {
        const char *name, *title;
        GtkWidget *(*make)(EdStage *stage, GtkWidget *search);
    } VIEWS[] = {
        {"agents", "Agents", ed_agents_view_new}, {"activities", "Doing", ed_activities_view_new},
        {"objects", "Busy", ed_objects_view_new}, {"failures", "Failed", ed_failures_view_new},
        {"jobs", "Jobs", ed_jobs_view_new},
    };
    GtkWidget *box = ed_vbox(0, NULL), *bar = ed_add(box, ed_hbox(6, "ed-preview-bar ed-preview-chips"));
    GtkWidget *views = ed_add(box, g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL));
    ed_add(bar, g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", views, "name", "crowd-views", "hexpand", FALSE, NULL));
    GtkWidget *search = ed_add(bar, g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Find", "hexpand", TRUE,
                                                 "name", "crowd-search", NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(VIEWS); i++)
        gtk_stack_add_titled(GTK_STACK(views), VIEWS[i].make(stage, search), VIEWS[i].name, VIEWS[i].title);
    g_signal_connect_object(views, "notify::visible-child", G_CALLBACK(on_view_changed), search, G_CONNECT_SWAPPED);
    return box;
}
