/* Go to anything: a popover that finds pages, definitions and their parts by a few letters. */
#include "ui/app/go-to.h"

#include "core/project/names.h"
#include "ui/app/findings.h"

enum { MOST_SHOWN = 50 };

#define ED_TYPE_GO_TO (ed_go_to_get_type())
G_DECLARE_FINAL_TYPE(EdGoTo, ed_go_to, ED, GO_TO, GtkPopover)

struct _EdGoTo {
    GtkPopover parent_instance;
    EdContext *context;
    GListStore *findings;
    GtkWidget *entry, *nothing;
    GtkListView *view;
    GtkWidget *earlier_focus; /* weak: who had it as this last closed */
};

G_DEFINE_FINAL_TYPE(EdGoTo, ed_go_to, GTK_TYPE_POPOVER)

static const struct {
    const char *title, *icon;
    EdView view;
} pages[] = {{"Dependencies", "ed-dependencies-symbolic", ED_VIEW_DEPENDENCIES},
             {"Tuning", "ed-tuning-symbolic", ED_VIEW_TUNING}};

typedef struct Match {
    const BkNode *node; /* null for a page */
    guint page;
    int score;
} Match;

static EdMatch match_node(const char *word, const BkNode *node) {
    const char *id = bk_node_get(node, "id"), *name = bk_node_get(node, "name");
    EdMatch by_id = id ? ed_match_score(word, id) : ED_MATCH_NONE;
    EdMatch by_name = name ? ed_match_score(word, name) : ED_MATCH_NONE;
    if (bk_kind_of(node) == BK_KIND_PACKAGE && ed_match_score(word, "Package") >= ED_MATCH_INSIDE)
        by_id = MAX(by_id, ed_match_score(word, "Package")); /* as the library calls its page */
    return MAX(by_id, by_name);
}

/* A definition beats a part of one that matches as well, and a graph node comes last. */
static int score_node(const char *typed, const BkNode *node) {
    if (!bk_node_get(node, "id") || (!*typed && node->parent))
        return 0;
    int match = (int)match_node(typed, node);
    if (match == ED_MATCH_NONE || !node->parent)
        return match ? match * 4 + 6 : 0;
    if (ed_node_page(node) == node)
        return match * 4 + 3;
    return match == ED_MATCH_SCATTERED ? 0 : bk_kind_is_node(bk_kind_of(node)) ? match : match * 4;
}

/* Several words, in any order: each is in the node's name or in that of something round it, and one in its own. */
static int score_words(char **words, const BkNode *node) {
    int score = 0;
    for (char **word = words; *word; word++)
        if (**word && match_node(*word, node) >= ED_MATCH_INSIDE)
            score = MAX(score, score_node(*word, node));
    for (char **word = words; *word && score > 0; word++) {
        const BkNode *holder = node;
        while (holder && match_node(*word, holder) < ED_MATCH_INSIDE)
            holder = holder->parent;
        if (!holder && **word)
            return 0;
    }
    return score > 0 ? MAX(score - 4, 1) : 0;
}

static int compare_matches(gconstpointer a, gconstpointer b) {
    return ((const Match *)b)->score - ((const Match *)a)->score;
}

static GArray *find_matches(EdProject *project, const char *typed) {
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(Match));
    for (guint i = 0; i < G_N_ELEMENTS(pages); i++) {
        Match match = {NULL, i, (int)ed_match_score(typed, pages[i].title) * 4 + 6};
        if (match.score > 6)
            g_array_append_val(matches, match);
    }
    g_auto(GStrv) words = g_strsplit(typed, " ", -1);
    guint count;
    const BkSource *const *sources = ed_project_get_sources(project, &count);
    while (count-- > 0) {
        for (uint32_t i = 0; i < sources[count]->documents.count; i++) {
            const BkNode *root = sources[count]->documents.items[i]->root;
            for (const BkNode *node = root; node; node = bk_node_walk(node, root)) {
                Match match = {node, 0, score_node(typed, node)};
                int by_words = words[0] && words[1] ? score_words(words, node) : 0;
                match.score = MAX(match.score, by_words);
                if (match.score > 0)
                    g_array_append_val(matches, match);
            }
        }
    }
    g_array_sort(matches, compare_matches);
    return matches;
}

static EdFinding *describe(const Match *match) {
    if (!match->node) {
        EdFinding *finding = ed_finding_new(pages[match->page].title, "Page", NULL);
        finding->icon = pages[match->page].icon;
        finding->view = pages[match->page].view;
        return finding;
    }
    BkKindId kind = bk_kind_of(match->node);
    const char *noun = kind == BK_KIND_NONE ? match->node->name : bk_kind(kind)->title;
    g_autofree char *title = ed_node_title(match->node);
    g_autofree char *trail = match->node->parent ? ed_node_trail(match->node->parent) : NULL;
    g_autofree char *where = trail ? g_strdup_printf("%s in %s", noun, trail) : g_strdup(noun);
    return ed_finding_new(title, where, match->node);
}

static GtkSingleSelection *selection_of(EdGoTo *self) {
    return GTK_SINGLE_SELECTION(gtk_list_view_get_model(self->view));
}

static void select_row(EdGoTo *self, guint position) {
    if (position >= g_list_model_get_n_items(G_LIST_MODEL(self->findings)))
        return;
    gtk_single_selection_set_selected(selection_of(self), position);
    gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u", position);
}

static void search(EdGoTo *self) {
    g_autoptr(GArray) matches =
        find_matches(ed_context_get_project(self->context), gtk_editable_get_text(GTK_EDITABLE(self->entry)));
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < MIN(matches->len, MOST_SHOWN); i++)
        g_ptr_array_add(findings, describe(&g_array_index(matches, Match, i)));
    ed_findings_replace(self->findings, findings);
    gtk_widget_set_visible(self->nothing, findings->len == 0);
    select_row(self, 0);
}

static void on_show(EdGoTo *self) {
    gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
    search(self);
    gtk_widget_grab_focus(self->entry);
}

static void on_unmapped(EdGoTo *self) {
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
    g_set_weak_pointer(&self->earlier_focus, root ? gtk_root_get_focus(root) : NULL);
}

/* The focus goes back to where it was, and then a newer GTK takes it to the button. */
static void on_escape(EdGoTo *self) {
    gtk_popover_popdown(GTK_POPOVER(self));
    if (self->earlier_focus && gtk_widget_get_mapped(self->earlier_focus))
        gtk_root_set_focus(gtk_widget_get_root(self->earlier_focus), self->earlier_focus);
    g_clear_weak_pointer(&self->earlier_focus);
}

static void on_enter(EdGoTo *self) {
    guint position = gtk_single_selection_get_selected(selection_of(self));
    if (position != GTK_INVALID_LIST_POSITION)
        g_signal_emit_by_name(self->view, "activate", position);
}

static void on_arrived(GtkWidget *self) {
    gtk_widget_activate_action(self, "win.focus-page", NULL);
}

static gboolean on_key(EdGoTo *self, guint key) {
    if (key != GDK_KEY_Up && key != GDK_KEY_Down)
        return FALSE;
    guint position = gtk_single_selection_get_selected(selection_of(self));
    select_row(self, key == GDK_KEY_Down ? position + 1 : position - 1);
    return TRUE;
}

static void ed_go_to_finalize(GObject *object) {
    g_clear_weak_pointer(&ED_GO_TO(object)->earlier_focus);
    g_object_unref(ED_GO_TO(object)->context);
    g_object_unref(ED_GO_TO(object)->findings);
    G_OBJECT_CLASS(ed_go_to_parent_class)->finalize(object);
}

static void ed_go_to_class_init(EdGoToClass *class) {
    G_OBJECT_CLASS(class)->finalize = ed_go_to_finalize;
}

static void ed_go_to_init(EdGoTo *self) {
    self->findings = g_list_store_new(ED_TYPE_FINDING);
    self->entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Go to anything", NULL);
    g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(search), self);
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(on_enter), self);
    g_signal_connect_swapped(self->entry, "stop-search", G_CALLBACK(on_escape), self);
    g_signal_connect(self, "show", G_CALLBACK(on_show), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(on_unmapped), NULL);

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(self->entry, keys);
}

GtkWidget *ed_go_to_new(EdContext *context) {
    EdGoTo *self = g_object_new(ED_TYPE_GO_TO, NULL);
    self->context = g_object_ref(context);
    self->view = ed_findings_view_new(context, G_LIST_MODEL(self->findings));
    g_signal_connect_swapped(self->view, "activate", G_CALLBACK(gtk_popover_popdown), self);
    g_signal_connect_data(self->view, "activate", G_CALLBACK(on_arrived), self, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);

    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    gtk_box_append(box, self->entry);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "width-request", 460, "height-request", 340, NULL);
    GtkOverlay *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", scroller, NULL);
    self->nothing = gtk_label_new("Nothing matches");
    gtk_widget_add_css_class(self->nothing, "dim-label");
    gtk_overlay_add_overlay(overlay, self->nothing);
    gtk_box_append(box, GTK_WIDGET(overlay));
    gtk_popover_set_has_arrow(GTK_POPOVER(self), FALSE);
    gtk_popover_set_child(GTK_POPOVER(self), GTK_WIDGET(box));
    return GTK_WIDGET(self);
}
