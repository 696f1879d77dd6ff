/* The Timeline panel: the lanes, and under them the log, newest first. */
#include "ui/preview/panels/panels.h"
#include "ui/preview/stage/rows.h"

enum { SHOW_ALL, SHOW_SELECTED, SHOW_DECISIONS, SHOW_TROUBLE };

/* A row keeps its own copy: the log moves on between the refresh and the click. */
typedef struct Moment {
    uint64_t tick;
    int32_t kind;
    EdDeed deed;
} Moment;

typedef struct TimelinePanel {
    EdPanel panel;
    GtkWidget *search, *filter;
    EdRows *rows;
    GPtrArray *moments;
} TimelinePanel;

static bool is_decision(int32_t kind) {
    return kind == BK_EVENT_CLAIMED || kind == BK_EVENT_UNSERVED;
}

static bool is_trouble(int32_t kind) {
    return kind == BK_EVENT_FAILED || kind == BK_EVENT_INTERRUPTED || kind == BK_EVENT_UNSERVED ||
           kind == BK_EVENT_ERROR || kind == BK_EVENT_DROPPED;
}

static bool passes(TimelinePanel *self, const EdLogEntry *entry) {
    BkObjectId object = ed_session_get_object(self->panel.session);
    BkObjectId selected = object ? object : ed_session_get_agent(self->panel.session);
    switch (gtk_drop_down_get_selected(GTK_DROP_DOWN(self->filter))) {
    case SHOW_SELECTED:
        return entry->deed.agent == selected || entry->deed.object == selected;
    case SHOW_DECISIONS:
        return is_decision(entry->kind);
    case SHOW_TROUBLE:
        return is_trouble(entry->kind);
    default:
        return true;
    }
}

static bool add_entry(TimelinePanel *self, const EdLogEntry *entry) {
    Moment *moment = g_new0(Moment, 1);
    *moment = (Moment){.tick = entry->tick, .kind = entry->kind};
    ed_deed_copy(&moment->deed, &entry->deed);
    g_ptr_array_add(self->moments, moment);
    g_autofree char *clock = ed_stage_clock(self->panel.stage, entry->tick);
    g_autofree char *tooltip =
        g_strdup_printf("%s\n%s", entry->sentence, is_decision(entry->kind) ? "Click to see why" : "Click to go there");
    return ed_rows_add(self->rows, &(EdRowContent){.title = entry->sentence,
                                                   .value = clock,
                                                   .tooltip = tooltip,
                                                   .name = "log-entry",
                                                   .style = is_trouble(entry->kind) ? "trouble" : "quiet",
                                                   .object = entry->deed.object,
                                                   .data = moment});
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
        if (!passes(self, entry) || g_hash_table_contains(mismatches, entry->sentence))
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
    if (is_decision(moment->kind))
        ed_stage_ask(self->panel.stage, moment->tick, &moment->deed);
    else
        ed_session_seek(self->panel.session, moment->tick);
}

static void free_moment(gpointer moment) {
    ed_deed_clear(&((Moment *)moment)->deed);
    g_free(moment);
}

static void clear(gpointer self) {
    g_ptr_array_unref(((TimelinePanel *)self)->moments);
}

GtkWidget *ed_timeline_panel_new(EdStage *stage) {
    GtkWidget *box = ed_vbox(0, NULL);
    GtkWidget *scrolled = ed_scroller_new(box);
    TimelinePanel *self = ed_panel_bind(scrolled, stage, sizeof *self, G_CALLBACK(refresh));
    self->panel.clear = clear;
    self->moments = g_ptr_array_new_with_free_func(free_moment);
    self->rows = ed_rows_new(self, G_CALLBACK(activate));
    ed_add(box, ed_lanes_new(stage));
    GtkWidget *bar = ed_add(box, ed_hbox(6, "ed-preview-bar"));
    self->search = ed_add(bar, g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Filter the log", "hexpand",
                                            TRUE, "name", "log-search", NULL));
    self->filter = ed_add(bar, ed_named(ed_drop_down_new("What the log shows"), "log-filter"));
    ed_drop_down_update(self->filter, (const char *[]){"Everything", "Selected", "Decisions", "Trouble", NULL},
                        SHOW_ALL);
    ed_add(box, ed_rows_widget(self->rows));
    ed_binding_connect(self, self->search, "search-changed", G_CALLBACK(ed_panel_queue_refresh));
    ed_binding_connect(self, self->filter, "notify::selected", G_CALLBACK(ed_panel_queue_refresh));
    return scrolled;
}
