/* The Timeline panel: a filter, the lanes, and under them the log, newest first. */
#include "ui/preview/panels/panels.h"
#include "ui/preview/stage/rows.h"

enum { LANES = 4 };

/* A row keeps its own copy: the log moves on between the refresh and the click. */
typedef struct Moment {
    EdLogEntry entry;
    bool opens_cause;
} Moment;

typedef struct TimelinePanel {
    EdPanel panel;
    GtkWidget *search;
    EdRows *rows;
    GPtrArray *moments;
} TimelinePanel;

static Moment *keep(TimelinePanel *self, const EdLogEntry *entry, bool opens_cause) {
    Moment *moment = g_new0(Moment, 1);
    ed_log_entry_copy(&moment->entry, entry);
    moment->opens_cause = opens_cause;
    g_ptr_array_add(self->moments, moment);
    return moment;
}

static bool add_entry(TimelinePanel *self, const EdLogEntry *entry) {
    g_autofree char *clock = ed_stage_clock(self->panel.stage, entry->tick);
    const char *hint = ed_is_decision(entry->kind) ? "Click to see why" : "Click to go there";
    g_autofree char *tooltip =
        g_strdup_printf("%s\n%s", entry->sentence, entry->trouble ? "Click to open the node or field behind it" : hint);
    EdRowContent row = {.title = entry->sentence,
                        .tooltip = tooltip,
                        .name = "log-entry",
                        .style = "quiet",
                        .object = entry->deed.object,
                        .data = keep(self, entry, entry->trouble != NULL)};
    if (entry->trouble) {
        row.name = "log-trouble";
        row.style = "trouble";
        row.wraps = true;
        row.button.text = clock;
        row.button.tooltip = hint;
        row.button.data = keep(self, entry, false);
    } else {
        row.value = clock;
    }
    return ed_rows_add(self->rows, &row);
}

static void refresh(TimelinePanel *self) {
    const EdHistory *history = ed_session_get_history(self->panel.session);
    const char *words = gtk_editable_get_text(GTK_EDITABLE(self->search));
    /* Sentences are shared and recur, so each is matched once. */
    g_autoptr(GHashTable) mismatches = g_hash_table_new(NULL, NULL);
    g_ptr_array_set_size(self->moments, 0);
    ed_rows_begin(self->rows);
    for (guint i = ed_history_count_until(history, ed_session_get_tick(self->panel.session)); i-- > 0;) {
        const EdLogEntry *entry = &g_array_index(history->log, EdLogEntry, i);
        if (!ed_filter_passes_entry(&self->panel.stage->filter, entry) ||
            g_hash_table_contains(mismatches, entry->sentence))
            continue;
        if (*words && !g_str_match_string(words, entry->sentence, TRUE))
            g_hash_table_add(mismatches, entry->sentence);
        else if (!add_entry(self, entry))
            break;
    }
    if (self->moments->len == 0)
        ed_rows_note(self->rows, "Nothing of the kind has happened yet.");
    ed_rows_end(self->rows);
}

static void activate(TimelinePanel *self, const Moment *moment) {
    const EdLogEntry *entry = &moment->entry;
    if (moment->opens_cause)
        ed_stage_reveal_trouble(self->panel.stage, entry->tick, &entry->deed, entry->trouble);
    else if (ed_is_decision(entry->kind))
        ed_stage_ask(self->panel.stage, entry->tick, &entry->deed);
    else
        ed_session_seek(self->panel.session, entry->tick);
}

static void free_moment(gpointer moment) {
    ed_log_entry_clear(&((Moment *)moment)->entry);
    g_free(moment);
}

static void clear(gpointer self) {
    g_ptr_array_unref(((TimelinePanel *)self)->moments);
}

GtkWidget *ed_timeline_panel_new(EdStage *stage) {
    GtkWidget *box = ed_vbox(0, NULL);
    TimelinePanel *self = ed_panel_bind(box, stage, sizeof *self, G_CALLBACK(refresh));
    self->panel.clear = clear;
    self->moments = g_ptr_array_new_with_free_func(free_moment);
    self->rows = ed_rows_new(self, G_CALLBACK(activate));
    GtkWidget *bar = ed_add(box, ed_hbox(2, "ed-preview-bar ed-preview-chips"));
    ed_add(bar, ed_filter_bar_new(stage));
    self->search = ed_add(bar, g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Words", "hexpand", TRUE, "name",
                                            "log-search", NULL));
    GtkWidget *content = ed_vbox(0, NULL);
    ed_add(content, ed_lanes_new(stage, LANES));
    ed_add(content, ed_rows_widget(self->rows));
    ed_add(box, ed_scroller_new(content));
    ed_binding_connect(self, self->search, "search-changed", G_CALLBACK(ed_panel_queue_refresh));
    return box;
}
