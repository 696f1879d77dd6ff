/* What stands on a reason's ladder: everything that serves it, in general or as one agent sees it. */
#include "ui/forms/parts/ladder-entries.h"

#include "core/project/names.h"
#include "ui/forms/parts/ladder-order.h"
#include "ui/widgets/binding.h"

#include <math.h>

/* The first to serve a reason leaves room for several below it. */
enum { FIRST_PRIORITY = 50, RUNG_SPACING = 10 };

static gboolean has_label(const BkDefinition *definition, const char *labels) {
    g_auto(GStrv) tags =
        g_strsplit(bk_node_get(definition->merged, "tags") ? bk_node_get(definition->merged, "tags") : "", " ", -1);
    for (char **tag = tags; *tag; tag++)
        if (ed_words_contain(labels, *tag))
            return TRUE;
    for (; definition; definition = definition->parent)
        if (ed_words_contain(labels, definition->id))
            return TRUE;
    return FALSE;
}

static G_GNUC_PRINTF(2, 3) void remark(GString *remarks, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append(remarks, remarks->len ? "  ·  " : "");
    g_string_append_vprintf(remarks, format, arguments);
    va_end(arguments);
}

/* A preference that depends on the moment cannot be decided here, so it is only mentioned. */
static void apply_preference(EdLadderEntry *entry, GString *remarks, const BkNode *prefer) {
    const char *when = bk_node_get(prefer, "when");
    const char *what = bk_node_get(prefer, "what");
    double priority = ed_node_number(prefer, "priority", 0);
    g_autofree char *rank = priority > 0 ? g_strdup_printf("priority %.0f", priority) : g_strdup("never");
    if (when || what) {
        remark(remarks, "%s%s%s%s%s", rank, what ? " for " : "", what ? what : "", when ? " when " : "",
               when ? when : "");
        return;
    }
    entry->priority = priority;
    g_string_printf(remarks, "by preference, in place of %.0f", ed_node_number(entry->serve, "priority", 0));
}

static void see_as_agent(EdLadderEntry *entry, GString *remarks, const BkDefinition *object,
                         const BkDefinition *agent) {
    const char *roles = bk_node_get(entry->serve->parent, "for");
    if (roles && !has_label(agent, roles)) {
        entry->priority = 0;
        remark(remarks, "only for %s", roles);
        return;
    }
    const char *reason = bk_node_get(entry->serve, "reason");
    for (guint i = 0; i < agent->children.count; i++) {
        const BkNode *rule = agent->children.items[i];
        const char *labels = bk_node_get(rule, "object");
        if (bk_kind_of(rule) == BK_KIND_PREFER && g_strcmp0(bk_node_get(rule, "reason"), reason) == 0 &&
            (!labels || has_label(object, labels)))
            apply_preference(entry, remarks, rule);
    }
}

typedef struct Reading {
    const char *reason;
    const BkDefinition *agent; /* may be null */
    GArray *entries;
    GHashTable *index_of; /* a <serve>'s entry, plus 1 */
} Reading;

static void add_entry(Reading *reading, const BkDefinition *object, const BkNode *serve) {
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(reading->index_of, serve));
    if (known && !reading->agent) {
        g_array_index(reading->entries, EdLadderEntry, known - 1).heirs++;
        return;
    }
    EdLadderEntry entry = {serve, reading->agent ? object->node : ed_node_definition(serve),
                           ed_node_number(serve, "priority", 0), 0, NULL};
    GString *remarks = g_string_new(NULL);
    if (reading->agent)
        see_as_agent(&entry, remarks, object, reading->agent);
    else if (bk_node_get(serve->parent, "for"))
        remark(remarks, "for %s", bk_node_get(serve->parent, "for"));
    for (const BkNode *node = serve; node != serve->parent->parent; node = node->parent)
        if (bk_node_get(node, "when"))
            remark(remarks, "when %s", bk_node_get(node, "when"));
    entry.remark = g_string_free(remarks, FALSE);
    g_array_append_val(reading->entries, entry);
    g_hash_table_insert(reading->index_of, (gpointer)serve, GUINT_TO_POINTER(reading->entries->len));
}

static void clear_entry(gpointer entry) {
    g_free(((EdLadderEntry *)entry)->remark);
}

static int best_first(gconstpointer a, gconstpointer b) {
    double difference = ((const EdLadderEntry *)b)->priority - ((const EdLadderEntry *)a)->priority;
    return (difference > 0) - (difference < 0);
}

GArray *ed_ladder_read(EdProject *project, const char *reason, const char *agent) {
    const BkModel *model = ed_project_get_model(project);
    g_autoptr(GHashTable) index_of = g_hash_table_new(NULL, NULL);
    Reading reading = {reason, agent ? bk_model_find(model, BK_KIND_AGENT, agent) : NULL,
                       g_array_new(FALSE, FALSE, sizeof(EdLadderEntry)), index_of};
    g_array_set_clear_func(reading.entries, clear_entry);
    for (guint i = 0; reason && i < model->definitions.count; i++) {
        const BkDefinition *object = model->definitions.items[i];
        for (guint j = 0; j < object->children.count; j++)
            BK_EACH_CHILD(serve, object->children.items[j], "serve") {
                if (g_strcmp0(bk_node_get(serve, "reason"), reason) == 0 && bk_kind_of(serve) == BK_KIND_SERVE)
                    add_entry(&reading, object, serve);
            }
    }
    g_array_sort(reading.entries, best_first);
    return reading.entries;
}

double *ed_ladder_priorities(const GArray *entries) {
    double *priorities = g_new(double, entries->len);
    for (guint i = 0; i < entries->len; i++)
        priorities[i] = g_array_index(entries, EdLadderEntry, i).priority;
    return priorities;
}

double ed_ladder_lowest_free(EdProject *project, const char *reason) {
    g_autoptr(GArray) entries = ed_ladder_read(project, reason, NULL);
    for (guint i = entries->len; i-- > 0;) {
        double lowest = g_array_index(entries, EdLadderEntry, i).priority;
        if (lowest > 0)
            return lowest > RUNG_SPACING ? lowest - RUNG_SPACING : MAX(floor(lowest / 2), 1);
    }
    return FIRST_PRIORITY;
}

/* The same <serve> in this package. An amendment replaces an interaction whole, so the whole of it is copied. */
static const BkNode *own_copy(EdProject *project, const BkNode *serve) {
    if (ed_project_can_edit(project, serve))
        return serve;
    const BkNode *amendment = ed_project_amend(project, ed_node_definition(serve));
    const char *id = bk_node_get(serve->parent, "id");
    if (!amendment || !id)
        return serve;
    const BkNode *interaction = bk_node_find(amendment, "interaction", id);
    if (!interaction)
        interaction = ed_project_add_copy(project, amendment, NULL, serve->parent);
    const BkNode *copy = bk_node_first(interaction, "serve");
    for (const BkNode *at = bk_node_first(serve->parent, "serve"); copy && at != serve;
         at = bk_node_following(at, "serve"))
        copy = bk_node_following(copy, "serve");
    return copy ? copy : serve;
}

const BkNode *ed_ladder_reorder(EdProject *project, const GArray *entries, guint from, guint gap) {
    g_autofree double *priorities = ed_ladder_priorities(entries);
    ed_ladder_move(priorities, entries->len, from, gap);
    const BkNode *moved = g_array_index(entries, EdLadderEntry, from).serve;
    ed_project_begin(project, "Reorder Ladder", NULL);
    for (guint i = 0; i < entries->len; i++) {
        const EdLadderEntry *entry = &g_array_index(entries, EdLadderEntry, i);
        if (priorities[i] == entry->priority)
            continue;
        const BkNode *serve = own_copy(project, entry->serve);
        ed_project_set_number(project, serve, "priority", priorities[i]);
        if (i == from)
            moved = serve;
    }
    ed_project_end(project);
    return moved;
}
