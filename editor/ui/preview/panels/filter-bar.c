/* The filter of the log and the lanes: a menu each for the agent, the object, the kind of event and the cause. */
#include "core/wording/causes.h"
#include "core/wording/story.h"
#include "ui/preview/panels/panels.h"
#include "ui/preview/stage/rows.h"

typedef enum Facet { FACET_AGENT, FACET_OBJECT, FACET_KIND, FACET_CAUSE, FACET_COUNT } Facet;

static const struct {
    const char *title, *any, *name;
} FACETS[] = {
    [FACET_AGENT] = {"Agent", "Anybody", "filter-agent"},
    [FACET_OBJECT] = {"Object", "Any object", "filter-object"},
    [FACET_KIND] = {"Kind", "Any kind of event", "filter-kind"},
    [FACET_CAUSE] = {"Cause", "Any cause, or none", "filter-cause"},
};

/* One value of a facet, as a filter that asks for nothing else. */
typedef struct Choice {
    EdFilter filter;
    guint count;
    bool is_selected;
} Choice;

typedef struct Menu {
    EdPanel panel;
    Facet facet;
    GtkWidget *search;
    EdRows *rows;
    GArray *choices;
} Menu;

static void copy_facet(EdFilter *to, const EdFilter *from, Facet facet) {
    if (facet == FACET_AGENT)
        to->agent = from->agent;
    else if (facet == FACET_OBJECT)
        to->object = from->object;
    else if (facet == FACET_KIND)
        to->kind = from->kind;
    else
        to->why = from->why;
}

/* Null where the filter leaves the facet open. */
static char *name_of(EdSession *session, const EdFilter *filter, Facet facet) {
    const EdAgentLane *lane = ed_history_lane(ed_session_get_history(session), filter->agent);
    if (facet == FACET_AGENT)
        return filter->agent ? g_strdup(lane ? lane->name : "Gone") : NULL;
    if (facet == FACET_OBJECT)
        return !filter->object                                      ? NULL
               : ed_view_object(session, filter->object).definition ? ed_view_full_name(session, filter->object)
                                                                    : g_strdup("Gone");
    if (facet == FACET_CAUSE)
        return filter->why ? g_strdup(ed_cause(filter->why).words) : NULL;
    if (filter->kind == ED_EVENT_SENT)
        return g_strdup("Signals");
    if (filter->kind < 0)
        return g_strdup(filter->kind == ED_ANY_TROUBLE ? "Trouble" : "Decisions");
    return filter->kind ? ed_story_words(NULL, bk_event_name(filter->kind)) : NULL;
}

/* ---- The choices: what the log holds under the other facets, the commonest first ---- */

static void count_choice(Menu *self, GHashTable *places, EdFilter value) {
    EdSession *session = self->panel.session;
    Choice choice = {0};
    copy_facet(&choice.filter, &value, self->facet);
    gpointer key =
        choice.filter.why
            ? (gpointer)choice.filter.why
            : GSIZE_TO_POINTER((gsize)(choice.filter.agent + choice.filter.object) + (gsize)choice.filter.kind);
    if (!ed_filter_is_set(&choice.filter))
        return;
    if (!g_hash_table_contains(places, key)) {
        choice.is_selected = choice.filter.kind < 0 ||
                             (choice.filter.agent && choice.filter.agent == ed_session_get_agent(session)) ||
                             (choice.filter.object && choice.filter.object == ed_session_get_object(session));
        g_hash_table_insert(places, key, GUINT_TO_POINTER(self->choices->len));
        g_array_append_val(self->choices, choice);
    }
    g_array_index(self->choices, Choice, GPOINTER_TO_UINT(g_hash_table_lookup(places, key))).count++;
}

static int compare_choices(gconstpointer first, gconstpointer second) {
    const Choice *a = first, *b = second;
    return a->is_selected != b->is_selected ? b->is_selected - a->is_selected
                                            : (a->count < b->count) - (a->count > b->count);
}

static void gather_choices(Menu *self) {
    const EdHistory *history = ed_session_get_history(self->panel.session);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    EdFilter others = self->panel.stage->filter;
    copy_facet(&others, &(EdFilter){0}, self->facet);
    g_array_set_size(self->choices, 0);
    for (guint i = ed_history_count_until(history, ed_session_get_tick(self->panel.session)); i-- > 0;) {
        const EdLogEntry *entry = &g_array_index(history->log, EdLogEntry, i);
        const EdDeed *deed = &entry->deed;
        if (!ed_filter_passes_entry(&others, entry))
            continue;
        count_choice(self, places,
                     (EdFilter){ed_history_lane(history, deed->agent) ? deed->agent : 0,
                                ed_history_lane(history, deed->object) ? 0 : deed->object, entry->kind,
                                entry->trouble ? g_intern_string(entry->trouble->why) : NULL});
        count_choice(self, places, (EdFilter){.kind = entry->trouble ? ED_ANY_TROUBLE : 0});
        count_choice(self, places, (EdFilter){.kind = ed_is_decision(entry->kind) ? ED_ANY_DECISION : 0});
    }
    g_array_sort(self->choices, compare_choices);
    g_array_prepend_vals(self->choices, &(Choice){0}, 1);
}

static void list_choices(Menu *self) {
    const char *words = gtk_editable_get_text(GTK_EDITABLE(self->search));
    gather_choices(self);
    ed_rows_begin(self->rows);
    for (guint i = 0; i < self->choices->len; i++) {
        Choice *choice = &g_array_index(self->choices, Choice, i);
        g_autofree char *name = name_of(self->panel.session, &choice->filter, self->facet);
        g_autofree char *count = name ? g_strdup_printf("%u", choice->count) : NULL;
        if (*words && !(name && g_str_match_string(words, name, TRUE)))
            continue;
        if (!ed_rows_add(self->rows, &(EdRowContent){.title = name ? name : FACETS[self->facet].any,
                                                     .value = count,
                                                     .style = "quiet",
                                                     .object = choice->filter.agent + choice->filter.object,
                                                     .data = choice}))
            break;
    }
    ed_rows_end(self->rows);
}

static void choose(Menu *self, const Choice *choice) {
    copy_facet(&self->panel.stage->filter, &choice->filter, self->facet);
    gtk_popover_popdown(GTK_POPOVER(self->panel.binding.widget));
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    ed_stage_changed(self->panel.stage);
}

static void clear_menu(gpointer self) {
    g_array_unref(((Menu *)self)->choices);
}

/* It is written when it opens, and not as the world moves: rows must not change places under the pointer. */
static GtkWidget *menu_new(EdStage *stage, Facet facet) {
    GtkWidget *popover = gtk_popover_new();
    Menu *self = ed_panel_bind(popover, stage, sizeof *self, NULL);
    self->panel.refresh = (void (*)(gpointer))list_choices;
    self->panel.clear = clear_menu;
    self->facet = facet;
    self->choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    self->rows = ed_rows_new(self, G_CALLBACK(choose));
    ed_rows_fill_popover(self->rows, GTK_POPOVER(popover));
    g_autoptr(GtkWidget) list = g_object_ref(gtk_popover_get_child(GTK_POPOVER(popover)));
    GtkWidget *box = ed_vbox(6, NULL);
    gtk_popover_set_child(GTK_POPOVER(popover), box);
    self->search = ed_add(
        box, g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Find", "visible", facet <= FACET_OBJECT, NULL));
    gtk_scrolled_window_set_max_content_height(GTK_SCROLLED_WINDOW(ed_add(box, list)), 240);
    ed_binding_connect(self, self->search, "search-changed", G_CALLBACK(ed_panel_queue_refresh));
    ed_binding_connect(self, popover, "show", G_CALLBACK(list_choices));
    return popover;
}

/* ---- The bar ---- */

typedef struct FilterBar {
    EdPanel panel;
    GtkWidget *buttons[FACET_COUNT], *reset;
} FilterBar;

static void refresh(FilterBar *self) {
    for (Facet facet = 0; facet < FACET_COUNT; facet++) {
        g_autofree char *name = name_of(self->panel.session, &self->panel.stage->filter, facet);
        GtkWidget *label = gtk_menu_button_get_child(GTK_MENU_BUTTON(self->buttons[facet]));
        ed_label_update(label, name ? name : FACETS[facet].title);
        gtk_label_set_ellipsize(GTK_LABEL(label), name ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
        ed_set_class(self->buttons[facet], "set", name != NULL);
    }
    gtk_widget_set_visible(self->reset, ed_filter_is_set(&self->panel.stage->filter));
}

static void reset(FilterBar *self) {
    self->panel.stage->filter = (EdFilter){0};
    ed_stage_changed(self->panel.stage);
}

static void on_reloaded(FilterBar *self) {
    if (ed_session_get_last_tick(self->panel.session) == 0) /* it has started over, with other ids */
        self->panel.stage->filter.agent = self->panel.stage->filter.object = 0;
}

GtkWidget *ed_filter_bar_new(EdStage *stage) {
    GtkWidget *bar = ed_hbox(2, NULL);
    FilterBar *self = ed_panel_bind(bar, stage, sizeof *self, G_CALLBACK(refresh));
    for (Facet facet = 0; facet < FACET_COUNT; facet++) {
        GtkWidget *label =
            g_object_new(GTK_TYPE_LABEL, "label", FACETS[facet].title, "max-width-chars", 14, "width-chars", 3, NULL);
        self->buttons[facet] =
            ed_add(bar, ed_styled(g_object_new(GTK_TYPE_MENU_BUTTON, "child", label, "always-show-arrow", TRUE,
                                               "popover", menu_new(stage, facet), "name", FACETS[facet].name, NULL),
                                  "flat"));
    }
    self->reset = ed_add(bar, ed_icon_button("edit-clear-symbolic", "Show Everything", self, G_CALLBACK(reset)));
    ed_binding_connect(self, stage->session, "reloaded", G_CALLBACK(on_reloaded));
    return bar;
}
