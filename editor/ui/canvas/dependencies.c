/* Finds a package's links, what serves each reason, and the gaps and cycles among them. */
#include "ui/canvas/dependencies.h"

#include "check/values.h"
#include "core/project/names.h"
#include "ui/canvas/clusters.h"
#include "ui/canvas/edits.h"
#include "ui/canvas/routing.h"

/* The sorts of link, in the order in which they happen. */
typedef struct Link {
    BkKindId kind, to;
    const char *attribute, *label;
} Link;

static const Link LINKS[] = {
    {BK_KIND_FIRST, BK_KIND_REASON, "reason", "first"}, {BK_KIND_USE, BK_KIND_REASON, "reason", "use"},
    {BK_KIND_POST, BK_KIND_REASON, "reason", "post"},   {BK_KIND_SEND, BK_KIND_SIGNAL, "signal", "send"},
    {BK_KIND_APPLY, BK_KIND_EFFECT, "effect", "apply"}, {BK_KIND_THEN, BK_KIND_REASON, "reason", "then"},
    {BK_KIND_TRIGGER, BK_KIND_REASON, "id", "trigger"}, {BK_KIND_EFFECT, BK_KIND_EFFECT, "then", "then"}};

static const Link *link_sort(BkKindId kind) {
    for (size_t i = 0; i < G_N_ELEMENTS(LINKS); i++)
        if (LINKS[i].kind == kind)
            return &LINKS[i];
    return NULL;
}

int ed_dependencies_family(BkKindId kind) {
    return kind == BK_KIND_REASON   ? ED_FAMILY_REASON
           : kind == BK_KIND_SIGNAL ? ED_FAMILY_SIGNAL
           : kind == BK_KIND_EFFECT ? ED_FAMILY_EFFECT
                                    : 0;
}

/* An interaction, a hear, or the graph of a passage, `init` or `main`: whatever can hold links. */
typedef struct Asker {
    BkNode *node;
    GPtrArray *links;
    bool shown;
} Asker;

typedef struct Rung {
    Asker *asker;
    double priority;
} Rung;

/* A reason, a signal or an effect: what links lead to. */
typedef struct Hub {
    BkKindId kind;
    const char *id;
    BkNode *node; /* null if there is no such reason */
    GArray *rungs;
    GPtrArray *links; /* that leave it */
    bool is_posted, is_worked;
    bool asked_for, blocks; /* by any link; by one that cannot do without it */
    int box;
} Hub;

typedef struct Survey {
    const BkModel *model;
    GPtrArray *askers, *hubs;
    GHashTable *hubs_by_key;
    EdDiagram *diagram;
    GArray *heads;
    GPtrArray *box_links; /* by box, the GPtrArray of links that leave it */
} Survey;

static void free_asker(gpointer data) {
    g_ptr_array_unref(((Asker *)data)->links);
    g_free(data);
}

static void free_hub(gpointer data) {
    g_array_unref(((Hub *)data)->rungs);
    g_ptr_array_unref(((Hub *)data)->links);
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
            child = kind == BK_KIND_PASSAGE ? bk_node_first(child, "graph") : child;
            bool has_graph = kind == BK_KIND_INIT || kind == BK_KIND_MAIN || kind == BK_KIND_HEAR ||
                             (kind == BK_KIND_PASSAGE && child);
            bool wanted = kind == BK_KIND_INTERACTION || (with_threads && has_graph);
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

static Hub *hub_named(Survey *survey, BkKindId kind, const char *id) {
    g_autofree char *key = g_strjoin(" ", bk_kind(kind)->name, id, NULL);
    Hub *hub = g_hash_table_lookup(survey->hubs_by_key, key);
    if (hub)
        return hub;
    const BkDefinition *definition = bk_model_find(survey->model, kind, id);
    hub = g_new(Hub, 1);
    *hub = (Hub){.kind = kind,
                 .id = id,
                 .node = definition ? (BkNode *)definition->node : NULL,
                 .rungs = g_array_new(FALSE, FALSE, sizeof(Rung)),
                 .links = g_ptr_array_new()};
    g_hash_table_insert(survey->hubs_by_key, g_steal_pointer(&key), hub);
    g_ptr_array_add(survey->hubs, hub);
    return hub;
}

/* Where a link leads; null for an element that is none. A missing reason has a box, from which to create it. */
static Hub *target_of(Survey *survey, const BkNode *link) {
    const Link *sort = link_sort(bk_kind_of(link));
    const BkNode *holder = bk_kind_of(link) == BK_KIND_TRIGGER ? link->parent : link;
    const char *id = sort ? bk_node_get(holder, sort->attribute) : NULL;
    return id && (sort->to == BK_KIND_REASON || bk_model_find(survey->model, sort->to, id))
               ? hub_named(survey, sort->to, id)
               : NULL;
}

static void add_link(Survey *survey, GPtrArray *links, BkNode *link) {
    Hub *hub = target_of(survey, link);
    if (!hub)
        return;
    g_ptr_array_add(links, link);
    hub->asked_for = true;
    hub->blocks |= bk_kind_of(link) == BK_KIND_FIRST;
    hub->is_posted |= bk_kind_of(link) == BK_KIND_POST;
}

static Hub *signal_of(Survey *survey, const BkNode *node) {
    const char *id = bk_node_get(node, "signal");
    return id && bk_model_find(survey->model, BK_KIND_SIGNAL, id) ? hub_named(survey, BK_KIND_SIGNAL, id) : NULL;
}

static void add_rung(Hub *hub, Asker *asker, const BkNode *serve) {
    Rung rung = {asker, 0};
    const char *priority = bk_node_get(serve, "priority");
    if (priority && !bk_parse_number(priority, &rung.priority))
        rung.priority = 0;
    Rung *last = hub->rungs->len ? &g_array_index(hub->rungs, Rung, hub->rungs->len - 1) : NULL;
    if (last && last->asker == asker)
        last->priority = MAX(last->priority, rung.priority);
    else
        g_array_append_val(hub->rungs, rung);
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
            if (called && !g_ptr_array_find(tops, called->node, NULL))
                g_ptr_array_add(tops, (gpointer)called->node);
            else if (reason && kind == BK_KIND_SERVE)
                add_rung(hub_named(survey, BK_KIND_REASON, reason), asker, node);
            else if ((kind == BK_KIND_HEAR || kind == BK_KIND_WAIT) && signal_of(survey, node))
                add_rung(signal_of(survey, node), asker, node);
            else
                add_link(survey, asker->links, node);
        }
}

/* A definition's triggers on signals, and what it or its placements work at. */
static void survey_part(Survey *survey, const BkNode *part) {
    BkKindId kind = bk_kind_of(part);
    const char *reason = bk_node_get(part, "reason");
    if (kind == BK_KIND_TRIGGER && signal_of(survey, part))
        add_link(survey, signal_of(survey, part)->links, (BkNode *)part);
    else if (kind == BK_KIND_WORKS && reason && g_strcmp0(bk_node_get(part, "priority"), "0") != 0)
        hub_named(survey, BK_KIND_REASON, reason)->is_worked = true;
    BK_EACH_CHILD(works, kind == BK_KIND_PLACE ? part : NULL, "works") {
        survey_part(survey, works);
    }
}

static void survey_package(Survey *survey) {
    for (uint32_t i = 0; i < survey->model->definitions.count; i++) {
        const BkDefinition *definition = survey->model->definitions.items[i];
        if (ed_dependencies_family(definition->kind))
            add_link(survey, hub_named(survey, definition->kind, definition->id)->links, (BkNode *)definition->node);
        for (uint32_t k = 0; k < definition->children.count; k++)
            survey_part(survey, definition->children.items[k]);
    }
    g_autoptr(GPtrArray) parts = parts_of_objects(survey->model, true);
    for (guint i = 0; i < parts->len; i++) {
        Asker *asker = g_new(Asker, 1);
        *asker = (Asker){.node = parts->pdata[i], .links = g_ptr_array_new()};
        g_ptr_array_add(survey->askers, asker);
        survey_asker(survey, asker);
    }
}

/* ---- Boxes and wires ---- */

static EdBox *add_box(Survey *survey, BkNode *node, GPtrArray *links, int head) {
    int index = ed_diagram_box_count(survey->diagram);
    g_array_append_vals(survey->heads, head == ED_NO_BOX ? &index : &head, 1);
    g_ptr_array_add(survey->box_links, links);
    return ed_diagram_add_box(survey->diagram, node);
}

static void add_asker(Survey *survey, Asker *asker, int head) {
    bool is_interaction = bk_kind_of(asker->node) == BK_KIND_INTERACTION;
    g_autofree char *owner = ed_node_title(ed_node_definition(asker->node));
    g_autofree char *own = ed_node_title(asker->node);
    EdBox *box = add_box(survey, asker->node, asker->links, head);
    box->family = is_interaction ? ED_FAMILY_INTERACTION : ED_FAMILY_GRAPH;
    box->markup = g_markup_printf_escaped("%s: %s", owner, own);
    box->has_port[ED_PORT_LINK] = is_interaction;
    asker->shown = true;
}

static int compare_priorities(gconstpointer a, gconstpointer b) {
    double first = ((const Rung *)a)->priority, second = ((const Rung *)b)->priority;
    return (first < second) - (first > second);
}

typedef struct Gap {
    EdFault fault;
    const char *note, *problem;
} Gap;

static Gap gap_of(const Hub *hub) {
    if (!hub->asked_for || hub->kind == BK_KIND_EFFECT)
        return (Gap){0};
    if (!hub->node)
        return (Gap){ED_FAULT_ERROR, "Gap: no such reason", "There is no such reason. Double-click to create it"};
    if (hub->rungs->len + hub->links->len > 0)
        return hub->is_posted && !hub->is_worked ? (Gap){ED_FAULT_WARNING, "Gap: nobody works at it",
                                                         "Jobs are posted for this reason, and no agent works at it"}
                                                 : (Gap){0};
    if (hub->kind == BK_KIND_SIGNAL)
        return (Gap){ED_FAULT_WARNING, "Gap: nobody hears it",
                     "Nothing hears this signal, waits for it or is triggered by it"};
    if (hub->blocks)
        return (Gap){ED_FAULT_ERROR, "Gap: nothing serves it",
                     "Nothing serves this reason, so what needs it first cannot start"};
    return (Gap){ED_FAULT_WARNING, "Gap: nothing serves it",
                 "Nothing serves this reason, so asking for it comes to nothing"};
}

static void add_hub(Survey *survey, Hub *hub) {
    g_autofree char *title = hub->node ? ed_node_title(hub->node) : g_strdup(hub->id);
    hub->box = ed_diagram_box_count(survey->diagram);
    EdBox *box = add_box(survey, hub->node, hub->links, ED_NO_BOX);
    box->family = ed_dependencies_family(hub->kind);
    box->markup = g_markup_printf_escaped("<b>%s</b>", title);
    Gap gap = gap_of(hub);
    if (gap.fault) {
        ed_box_add_problem(box, gap.fault, gap.problem);
        box->note = g_strdup(gap.note);
        box->rect.height += ED_REMARK_HEIGHT;
    }
    g_array_sort(hub->rungs, compare_priorities);
    for (guint i = 0; i < hub->rungs->len; i++)
        add_asker(survey, g_array_index(hub->rungs, Rung, i).asker, hub->box);
}

static bool takes_part(const Hub *hub) {
    for (guint i = 0; i < hub->rungs->len; i++)
        if (g_array_index(hub->rungs, Rung, i).asker->links->len > 0)
            return true;
    return hub->asked_for || hub->links->len > 0;
}

static void add_links(Survey *survey, int box, const GPtrArray *links) {
    int first_wire = ed_diagram_wire_count(survey->diagram), lines = 0;
    for (size_t k = 0; k < G_N_ELEMENTS(LINKS); k++) {
        int before = ed_diagram_wire_count(survey->diagram);
        for (guint i = 0; i < links->len; i++) {
            if (bk_kind_of(links->pdata[i]) != LINKS[k].kind)
                continue;
            const Hub *hub = target_of(survey, links->pdata[i]);
            EdWire *wire = ed_diagram_add_wire(survey->diagram, box, ED_PORT_LINK, hub->box);
            wire->node = links->pdata[i];
            wire->label = LINKS[k].label;
            wire->dashed = LINKS[k].kind != BK_KIND_FIRST && LINKS[k].kind != BK_KIND_USE;
            wire->offset = lines;
        }
        lines += ed_diagram_wire_count(survey->diagram) > before;
    }
    for (int i = first_wire; i < ed_diagram_wire_count(survey->diagram); i++) {
        EdWire *wire = ed_diagram_wire(survey->diagram, i);
        wire->offset = (wire->offset - (lines - 1) / 2.0) * (lines == 2 ? 16 : 39.0 / MAX(lines, 3));
    }
}

static bool is_follow_up(const EdWire *wire) {
    return bk_kind_of(wire->node) == BK_KIND_THEN;
}

static bool is_requirement(const EdWire *wire) {
    return bk_kind_of(wire->node) == BK_KIND_FIRST || bk_kind_of(wire->node) == BK_KIND_USE;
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
    for (guint i = 0; i < survey->hubs->len; i++) {
        Hub *hub = survey->hubs->pdata[i];
        counts->gaps += gap_of(hub).fault != ED_FAULT_NONE;
        if (takes_part(hub) || (everything && hub->node))
            add_hub(survey, hub);
    }
    for (guint i = 0; i < survey->askers->len; i++) {
        Asker *asker = survey->askers->pdata[i];
        counts->links += (int)asker->links->len;
        if (!asker->shown && (asker->links->len > 0 || (everything && bk_kind_of(asker->node) == BK_KIND_INTERACTION)))
            add_asker(survey, asker, ED_NO_BOX);
    }
    if (ed_diagram_box_count(survey->diagram) == 0)
        return;
    for (guint i = 0; i < survey->box_links->len; i++)
        add_links(survey, (int)i, survey->box_links->pdata[i]);
    counts->cycles = mark_cycles(survey);
    ed_layout_clusters(survey->diagram, &g_array_index(survey->heads, int, 0));
    ed_route_wires(survey->diagram);
}

EdDiagram *ed_dependencies_draw(const BkModel *model, bool everything, EdDependencyCounts *counts) {
    g_autoptr(GPtrArray) askers = g_ptr_array_new_with_free_func(free_asker);
    g_autoptr(GPtrArray) hubs = g_ptr_array_new_with_free_func(free_hub);
    g_autoptr(GHashTable) hubs_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) heads = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GPtrArray) box_links = g_ptr_array_new();
    Survey survey = {model, askers, hubs, hubs_by_key, ed_diagram_new(), heads, box_links};
    *counts = (EdDependencyCounts){0};
    survey_package(&survey);
    draw(&survey, everything, counts);
    return survey.diagram;
}

/* ---- Commands ---- */

static BkNode *add_node(EdProject *project, const BkNode *interaction, BkKindId kind, const char *id) {
    const BkNode *graph = bk_node_first(interaction, "graph");
    graph = graph ? graph : ed_project_add(project, interaction, NULL, "graph", NULL);
    const char *attributes[] = {link_sort(kind)->attribute, id, NULL};
    const BkNode *last = ed_graph_end_of_flow(graph);
    if (last && bk_kind_field(bk_kind_of(last), "next"))
        return ed_graph_add(project, graph, kind, attributes, (EdPlacement){.from = last});
    /* The flow loops, or ends in a `succeed`, so the one place that is sure to be reached is before it. */
    const BkNode *start = ed_graph_marked(graph, ED_MARK_START);
    BkNode *use = ed_graph_add(project, graph, kind, attributes, (EdPlacement){0});
    ed_graph_connect(project, use, ED_PORT_NEXT, start);
    ed_graph_set_mark(project, graph, ED_MARK_START, use);
    return use;
}

BkNode *ed_dependencies_link(EdProject *project, const BkNode *interaction, BkKindId kind, const char *id) {
    if (!ed_project_can_edit(project, interaction))
        return NULL;
    for (BkNode *node = (BkNode *)interaction; node; node = bk_node_walk(node, interaction))
        if (bk_kind_of(node) == kind && g_strcmp0(bk_node_get(node, link_sort(kind)->attribute), id) == 0)
            return node;
    ed_project_begin(project, "Add Link", NULL);
    BkNode *link = bk_kind_is_node(kind) ? add_node(project, interaction, kind, id)
                                         : ed_project_add(project, interaction, bk_node_first(interaction, "graph"),
                                                          bk_kind(kind)->name, "reason", id, NULL);
    ed_project_end(project);
    return link;
}

void ed_dependencies_unlink(EdProject *project, const BkNode *link) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_ptr_array_add(nodes, (gpointer)link);
    ed_project_begin(project, "Remove Link", NULL);
    if (bk_kind_is_node(bk_kind_of(link)))
        ed_graph_delete(project, link->parent, nodes);
    else if (bk_kind_of(link) == BK_KIND_EFFECT)
        ed_project_set(project, link, "then", NULL);
    else
        ed_project_remove(project, link);
    ed_project_end(project);
}
