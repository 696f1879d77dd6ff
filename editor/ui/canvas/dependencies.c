/* Finds a package's links, what serves each reason, and the gaps and cycles among them. */
#include "ui/canvas/dependencies.h"

#include "check/values.h"
#include "core/project/names.h"
#include "ui/canvas/clusters.h"
#include "ui/canvas/edits.h"
#include "ui/canvas/routing.h"

/* An interaction, or an `init` or `main` graph: whatever can hold links. */
typedef struct Asker {
    BkNode *node;
    GPtrArray *links;
    bool shown;
} Asker;

typedef struct Rung {
    Asker *asker;
    double priority;
} Rung;

typedef struct Reason {
    const char *id;
    BkNode *node; /* null if there is no such reason */
    GArray *rungs;
    bool asked_for, blocks; /* by any link; by one that cannot do without it */
    int box;
} Reason;

typedef struct Survey {
    const BkModel *model;
    GPtrArray *askers, *reasons;
    GHashTable *reasons_by_id;
    EdDiagram *diagram;
    GArray *heads;
    GPtrArray *box_askers; /* by box; null for a reason's */
} Survey;

static void free_asker(gpointer data) {
    g_ptr_array_unref(((Asker *)data)->links);
    g_free(data);
}

static void free_reason(gpointer data) {
    g_array_unref(((Reason *)data)->rungs);
    g_free(data);
}

static GPtrArray *parts_of_objects(const BkModel *model, bool with_threads) {
    GPtrArray *parts = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (uint32_t d = 0; d < model->definitions.count; d++) {
        const BkDefinition *definition = model->definitions.items[d];
        for (uint32_t i = 0; definition->kind != BK_KIND_SCENE && i < definition->children.count; i++) {
            BkNode *child = (BkNode *)definition->children.items[i];
            BkKindId kind = bk_kind_of(child);
            bool wanted =
                kind == BK_KIND_INTERACTION || (with_threads && (kind == BK_KIND_INIT || kind == BK_KIND_MAIN));
            if (wanted && g_hash_table_add(seen, child))
                g_ptr_array_add(parts, child);
        }
    }
    return parts;
}

GPtrArray *ed_dependencies_interactions(const BkModel *model) {
    return parts_of_objects(model, false);
}

char *ed_dependencies_title(const BkNode *node) {
    const BkNode *definition = ed_node_definition(node);
    g_autofree char *owner = ed_node_title(definition);
    g_autofree char *own = ed_node_title(node);
    return definition == node ? g_strdup(own) : g_strconcat(owner, ": ", own, NULL);
}

/* ---- The survey ---- */

static Reason *reason_named(Survey *survey, const char *id) {
    Reason *reason = g_hash_table_lookup(survey->reasons_by_id, id);
    if (reason)
        return reason;
    const BkDefinition *definition = bk_model_find(survey->model, BK_KIND_REASON, id);
    reason = g_new(Reason, 1);
    *reason = (Reason){.id = id,
                       .node = definition ? (BkNode *)definition->node : NULL,
                       .rungs = g_array_new(FALSE, FALSE, sizeof(Rung))};
    g_hash_table_insert(survey->reasons_by_id, (gpointer)id, reason);
    g_ptr_array_add(survey->reasons, reason);
    return reason;
}

static void add_rung(Reason *reason, Asker *asker, const BkNode *serve) {
    Rung rung = {asker, 0};
    const char *priority = bk_node_get(serve, "priority");
    if (priority && !bk_parse_number(priority, &rung.priority))
        rung.priority = 0;
    Rung *last = reason->rungs->len ? &g_array_index(reason->rungs, Rung, reason->rungs->len - 1) : NULL;
    if (last && last->asker == asker)
        last->priority = MAX(last->priority, rung.priority);
    else
        g_array_append_val(reason->rungs, rung);
}

/* A `use` in a shared graph counts for each interaction that calls that graph, however indirectly. */
static void survey_asker(Survey *survey, Asker *asker) {
    g_autoptr(GPtrArray) tops = g_ptr_array_new();
    g_ptr_array_add(tops, asker->node);
    for (guint i = 0; i < tops->len; i++)
        for (BkNode *top = tops->pdata[i], *node = top; node; node = bk_node_walk(node, top)) {
            BkKindId kind = bk_kind_of(node);
            const char *reason = bk_node_get(node, "reason"), *graph = bk_node_get(node, "graph");
            const BkDefinition *called =
                kind == BK_KIND_CALL && graph ? bk_model_find(survey->model, BK_KIND_SHARED_GRAPH, graph) : NULL;
            if (called && !g_ptr_array_find(tops, called->node, NULL)) {
                g_ptr_array_add(tops, (gpointer)called->node);
            } else if (reason && kind == BK_KIND_SERVE) {
                add_rung(reason_named(survey, reason), asker, node);
            } else if (reason && (kind == BK_KIND_FIRST || kind == BK_KIND_THEN || kind == BK_KIND_USE)) {
                g_ptr_array_add(asker->links, node);
                reason_named(survey, reason)->asked_for = true;
                reason_named(survey, reason)->blocks |= kind == BK_KIND_FIRST;
            }
        }
}

static void survey_package(Survey *survey) {
    for (uint32_t i = 0; i < survey->model->definitions.count; i++)
        if (survey->model->definitions.items[i]->kind == BK_KIND_REASON)
            reason_named(survey, survey->model->definitions.items[i]->id);
    g_autoptr(GPtrArray) parts = parts_of_objects(survey->model, true);
    for (guint i = 0; i < parts->len; i++) {
        Asker *asker = g_new(Asker, 1);
        *asker = (Asker){.node = parts->pdata[i], .links = g_ptr_array_new()};
        g_ptr_array_add(survey->askers, asker);
        survey_asker(survey, asker);
    }
}

/* ---- Boxes and wires ---- */

static EdBox *add_box(Survey *survey, BkNode *node, Asker *asker, int head) {
    int index = ed_diagram_box_count(survey->diagram);
    g_array_append_vals(survey->heads, head == ED_NO_BOX ? &index : &head, 1);
    g_ptr_array_add(survey->box_askers, asker);
    return ed_diagram_add_box(survey->diagram, node);
}

static void add_asker(Survey *survey, Asker *asker, int head) {
    bool is_interaction = bk_kind_of(asker->node) == BK_KIND_INTERACTION;
    g_autofree char *owner = ed_node_title(ed_node_definition(asker->node));
    g_autofree char *own = ed_node_title(asker->node);
    EdBox *box = add_box(survey, asker->node, asker, head);
    box->family = is_interaction ? ED_FAMILY_INTERACTION : ED_FAMILY_GRAPH;
    box->markup = g_markup_printf_escaped("%s: %s", owner, own);
    box->has_port[ED_PORT_LINK] = is_interaction;
    asker->shown = true;
}

static int compare_priorities(gconstpointer a, gconstpointer b) {
    double first = ((const Rung *)a)->priority, second = ((const Rung *)b)->priority;
    return (first < second) - (first > second);
}

static void mark_gap(EdBox *box, const Reason *reason) {
    if (!reason->node)
        ed_box_add_problem(box, ED_FAULT_ERROR, "There is no such reason. Double-click to create it");
    else if (reason->blocks)
        ed_box_add_problem(box, ED_FAULT_ERROR, "Nothing serves this reason, so what needs it first cannot start");
    else
        ed_box_add_problem(box, ED_FAULT_WARNING, "Nothing serves this reason, so asking for it comes to nothing");
    box->note = g_strdup(reason->node ? "Gap: nothing serves it" : "Gap: no such reason");
    box->rect.height += ED_REMARK_HEIGHT;
}

static bool is_gap(const Reason *reason) {
    return reason->asked_for && (!reason->node || reason->rungs->len == 0);
}

static void add_reason(Survey *survey, Reason *reason) {
    g_autofree char *title = reason->node ? ed_node_title(reason->node) : g_strdup(reason->id);
    reason->box = ed_diagram_box_count(survey->diagram);
    EdBox *box = add_box(survey, reason->node, NULL, ED_NO_BOX);
    box->family = ED_FAMILY_REASON;
    box->markup = g_markup_printf_escaped("<b>%s</b>", title);
    if (is_gap(reason))
        mark_gap(box, reason);
    g_array_sort(reason->rungs, compare_priorities);
    for (guint i = 0; i < reason->rungs->len; i++)
        add_asker(survey, g_array_index(reason->rungs, Rung, i).asker, reason->box);
}

static bool takes_part(const Reason *reason) {
    for (guint i = 0; i < reason->rungs->len; i++)
        if (g_array_index(reason->rungs, Rung, i).asker->links->len > 0)
            return true;
    return reason->asked_for;
}

/* In the order in which they happen. */
static void add_links(Survey *survey, int box, const GPtrArray *links) {
    static const BkKindId kinds[] = {BK_KIND_FIRST, BK_KIND_USE, BK_KIND_THEN};
    int first_wire = ed_diagram_wire_count(survey->diagram), lines = 0;
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        int before = ed_diagram_wire_count(survey->diagram);
        for (guint i = 0; i < links->len; i++) {
            if (bk_kind_of(links->pdata[i]) != kinds[k])
                continue;
            const Reason *reason = reason_named(survey, bk_node_get(links->pdata[i], "reason"));
            EdWire *wire = ed_diagram_add_wire(survey->diagram, box, ED_PORT_LINK, reason->box);
            wire->node = links->pdata[i];
            wire->label = bk_kind(kinds[k])->name;
            wire->dashed = kinds[k] == BK_KIND_THEN;
            wire->offset = lines;
        }
        lines += ed_diagram_wire_count(survey->diagram) > before;
    }
    for (int i = first_wire; i < ed_diagram_wire_count(survey->diagram); i++) {
        EdWire *wire = ed_diagram_wire(survey->diagram, i);
        wire->offset = (wire->offset - (lines - 1) / 2.0) * (lines == 2 ? 16 : 13);
    }
}

static bool is_follow_up(const EdWire *wire) {
    return bk_kind_of(wire->node) == BK_KIND_THEN;
}

static bool is_requirement(const EdWire *wire) {
    return !is_follow_up(wire);
}

/* A cycle that mixes the two is no fault: eating needs cooking first, and cooking suggests eating. */
static int mark_cycles(Survey *survey) {
    const int *heads = &g_array_index(survey->heads, int, 0);
    g_autoptr(GHashTable) links = g_hash_table_new(NULL, NULL);
    ed_mark_cycles(survey->diagram, heads, is_requirement);
    ed_mark_cycles(survey->diagram, heads, is_follow_up);
    ED_EACH_WIRE (wire, survey->diagram) {
        if (!wire->faulty)
            continue;
        g_hash_table_add(links, wire->node);
        g_autofree char *message = g_strdup_printf("A cycle: its “%s %s” leads back to the reason that it serves",
                                                   wire->label, bk_node_get(wire->node, "reason"));
        ed_box_add_problem(ed_diagram_box(survey->diagram, wire->from), ED_FAULT_WARNING, message);
    }
    return (int)g_hash_table_size(links);
}

static void draw(Survey *survey, bool everything, EdDependencyCounts *counts) {
    for (guint i = 0; i < survey->reasons->len; i++) {
        Reason *reason = survey->reasons->pdata[i];
        counts->gaps += is_gap(reason);
        if (takes_part(reason) || (everything && reason->node))
            add_reason(survey, reason);
    }
    for (guint i = 0; i < survey->askers->len; i++) {
        Asker *asker = survey->askers->pdata[i];
        counts->links += (int)asker->links->len;
        if (!asker->shown && (asker->links->len > 0 || (everything && bk_kind_of(asker->node) == BK_KIND_INTERACTION)))
            add_asker(survey, asker, ED_NO_BOX);
    }
    if (ed_diagram_box_count(survey->diagram) == 0)
        return;
    for (guint i = 0; i < survey->box_askers->len; i++)
        if (survey->box_askers->pdata[i])
            add_links(survey, (int)i, ((const Asker *)survey->box_askers->pdata[i])->links);
    counts->cycles = mark_cycles(survey);
    ed_layout_clusters(survey->diagram, &g_array_index(survey->heads, int, 0));
    ed_route_wires(survey->diagram);
}

EdDiagram *ed_dependencies_draw(const BkModel *model, bool everything, EdDependencyCounts *counts) {
    g_autoptr(GPtrArray) askers = g_ptr_array_new_with_free_func(free_asker);
    g_autoptr(GPtrArray) reasons = g_ptr_array_new_with_free_func(free_reason);
    g_autoptr(GHashTable) reasons_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) heads = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GPtrArray) box_askers = g_ptr_array_new();
    Survey survey = {model, askers, reasons, reasons_by_id, ed_diagram_new(), heads, box_askers};
    *counts = (EdDependencyCounts){0};
    survey_package(&survey);
    draw(&survey, everything, counts);
    return survey.diagram;
}

/* ---- Commands ---- */

static BkNode *add_use(EdProject *project, const BkNode *interaction, const char *reason) {
    const BkNode *graph = bk_node_first(interaction, "graph");
    graph = graph ? graph : ed_project_add(project, interaction, NULL, "graph", NULL);
    const char *attributes[] = {"reason", reason, NULL};
    const BkNode *last = ed_graph_end_of_flow(graph);
    if (last && bk_kind_field(bk_kind_of(last), "next"))
        return ed_graph_add(project, graph, BK_KIND_USE, attributes, (EdPlacement){.from = last});
    /* The flow loops, or ends in a `succeed`, so the one place that is sure to be reached is before it. */
    const BkNode *start = ed_graph_marked(graph, ED_MARK_START);
    BkNode *use = ed_graph_add(project, graph, BK_KIND_USE, attributes, (EdPlacement){0});
    ed_graph_connect(project, use, ED_PORT_NEXT, start);
    ed_graph_set_mark(project, graph, ED_MARK_START, use);
    return use;
}

BkNode *ed_dependencies_link(EdProject *project, const BkNode *interaction, BkKindId kind, const char *reason) {
    if (!ed_project_can_edit(project, interaction))
        return NULL;
    for (BkNode *node = (BkNode *)interaction; node; node = bk_node_walk(node, interaction))
        if (bk_kind_of(node) == kind && g_strcmp0(bk_node_get(node, "reason"), reason) == 0)
            return node;
    ed_project_begin(project, "Add Link", NULL);
    BkNode *link = kind == BK_KIND_USE ? add_use(project, interaction, reason)
                                       : ed_project_add(project, interaction, bk_node_first(interaction, "graph"),
                                                        bk_kind(kind)->name, "reason", reason, NULL);
    ed_project_end(project);
    return link;
}

void ed_dependencies_unlink(EdProject *project, const BkNode *link) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_ptr_array_add(nodes, (gpointer)link);
    ed_project_begin(project, "Remove Link", NULL);
    if (bk_kind_of(link) == BK_KIND_USE)
        ed_graph_delete(project, link->parent, nodes);
    else
        ed_project_remove(project, link);
    ed_project_end(project);
}
