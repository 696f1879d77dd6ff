/* Extracts nodes into a shared graph, if a call to it can do exactly what they did. */
#include "ui/canvas/transfer.h"

#include "core/project/names.h"

/* Where the flow goes on leaving the selection: to a box, or to one of the graph's two ends. */
enum { SUCCEEDS = -2, FAILS = -3, NOWHERE = -4 };

/* A name from outside that the selection uses. */
typedef struct Variable {
    const BkNode *declaration; /* a local, a param or a scene's placement */
    bool used_inside, written_inside, used_outside;
} Variable;

typedef struct Extraction {
    EdProject *project;
    const BkNode *graph;
    EdDiagram *diagram; /* with the nodes to extract selected */
    int (*targets)[2];  /* by box and port */
    int entry;
    int outcomes[2]; /* what the call's ports stand for */
    GArray *variables;
    BkNode *shared;
} Extraction;

static bool refuse(GError **error, const char *message) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, message);
    return false;
}

static bool is_inside(const Extraction *job, int box) {
    return box >= 0 && ed_diagram_box(job->diagram, box)->selected;
}

static bool is_kind(const EdBox *box, BkKindId kind) {
    return bk_kind_of(box->node) == kind;
}

static void find_targets(Extraction *job) {
    job->targets = g_malloc_n(job->diagram->boxes->len, sizeof *job->targets);
    for (int i = 0; i < ed_diagram_box_count(job->diagram); i++) {
        const EdBox *box = ed_diagram_box(job->diagram, i);
        /* A wait that runs out goes on as a success unless it has a failure wire. */
        bool can_fail = is_kind(box, BK_KIND_FAIL) || (box->has_port[ED_PORT_ELSE] && !is_kind(box, BK_KIND_WAIT));
        bool can_succeed = is_kind(box, BK_KIND_SUCCEED) || box->has_port[ED_PORT_NEXT];
        job->targets[i][ED_PORT_NEXT] = can_succeed ? SUCCEEDS : NOWHERE;
        job->targets[i][ED_PORT_ELSE] = can_fail ? FAILS : NOWHERE;
    }
    ED_EACH_WIRE (wire, job->diagram)
        job->targets[wire->from][wire->port] = wire->to;
}

static bool enter_at(Extraction *job, int box, GError **error) {
    if (job->entry != ED_NO_BOX && job->entry != box)
        return refuse(error, "These nodes are entered at more than one place, and a call has only one way in");
    job->entry = box;
    return true;
}

/* For nodes that nothing leads to: the first that none of the others leads to, or else simply the first. */
static int first_of_selection(const Extraction *job) {
    bool *led_to = g_new0(bool, job->diagram->boxes->len);
    ED_EACH_WIRE (wire, job->diagram)
        led_to[wire->to] = true;
    int first = ED_NO_BOX;
    for (int i = ed_diagram_box_count(job->diagram) - 1; i >= 0; i--)
        if (is_inside(job, i) && ed_diagram_box(job->diagram, i)->family != ED_FAMILY_NOTE &&
            (first == ED_NO_BOX || led_to[first] || !led_to[i]))
            first = i;
    g_free(led_to);
    return first;
}

static bool find_entry(Extraction *job, GError **error) {
    ED_EACH_WIRE (wire, job->diagram)
        if (!is_inside(job, wire->from) && is_inside(job, wire->to) && !enter_at(job, wire->to, error))
            return false;
    for (int i = 0; i < ed_diagram_box_count(job->diagram); i++) {
        const EdBox *box = ed_diagram_box(job->diagram, i);
        if (!box->selected || !(box->has_mark[ED_MARK_START] || box->has_mark[ED_MARK_CLEANUP]))
            continue;
        if (!enter_at(job, i, NULL))
            return refuse(error,
                          "The start or the cleanup is in the middle of these nodes: select up to it, or from it");
    }
    if (job->entry == ED_NO_BOX)
        job->entry = first_of_selection(job);
    return job->entry != ED_NO_BOX || refuse(error, "Select the nodes to extract");
}

static bool hang_together(const Extraction *job, GError **error) {
    int nodes = 0, wires = 0;
    ED_EACH_BOX (box, job->diagram)
        nodes += box->selected && box->family != ED_FAMILY_NOTE;
    ED_EACH_WIRE (wire, job->diagram)
        wires += is_inside(job, wire->from) && is_inside(job, wire->to);
    return nodes == 1 || wires > 0 || refuse(error, "No wire joins these nodes, so only one of them would run");
}

static bool add_outcome(Extraction *job, int target, EdPort port) {
    int *outcomes = job->outcomes;
    if (target == NOWHERE || is_inside(job, target) || target == outcomes[0] || target == outcomes[1])
        return true;
    if (outcomes[port] != NOWHERE && target >= 0)
        port = port == ED_PORT_NEXT ? ED_PORT_ELSE : ED_PORT_NEXT;
    if (outcomes[port] != NOWHERE)
        return false;
    outcomes[port] = target;
    return true;
}

/* The graph's own ends come first, as each can only be an unwired port of its own kind. */
static bool find_outcomes(Extraction *job, GError **error) {
    for (int wired = 0; wired <= 1; wired++)
        for (EdPort port = ED_PORT_NEXT; port <= ED_PORT_ELSE; port++)
            for (int i = 0; i < ed_diagram_box_count(job->diagram); i++) {
                int target = job->targets[i][port];
                if (is_inside(job, i) && (target >= 0) == wired && !add_outcome(job, target, port))
                    return refuse(error, "These nodes can end in more than two ways, and a call has only success and "
                                         "failure: select what follows them too");
            }
    return true;
}

static Variable *variable_for(Extraction *job, const BkNode *declaration) {
    for (guint i = 0; i < job->variables->len; i++)
        if (g_array_index(job->variables, Variable, i).declaration == declaration)
            return &g_array_index(job->variables, Variable, i);
    Variable variable = {.declaration = declaration};
    g_array_append_val(job->variables, variable);
    return &g_array_index(job->variables, Variable, job->variables->len - 1);
}

static bool writes(const BkReference *use) {
    const BkField *field = bk_kind_field(bk_kind_of(use->node), use->attribute);
    return field && field->type == BK_FIELD_VARIABLE && !strchr(bk_node_get(use->node, use->attribute), '.');
}

static bool runs_again(const Extraction *job) {
    bool *seen = g_new0(bool, job->diagram->boxes->len);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_vals(open, job->outcomes, 2);
    for (guint i = 0; i < open->len; i++) {
        int box = g_array_index(open, int, i);
        if (box >= 0 && !seen[box]) {
            seen[box] = true;
            g_array_append_vals(open, job->targets[box], 2);
        }
    }
    bool again = seen[job->entry];
    g_free(seen);
    return again;
}

static bool find_variables(Extraction *job, GHashTable *inside, GError **error) {
    const BkModel *model = ed_project_get_model(job->project);
    for (uint32_t i = 0; i < model->references.count; i++) {
        const BkReference *use = &model->references.items[i];
        bool is_local = use->space == BK_SPACE_LOCAL && use->target && use->target->parent == job->graph;
        if (use->declares || !(is_local || (use->space == BK_SPACE_PLACED && use->target)))
            continue;
        const BkNode *user = ed_graph_child_holding(job->graph, use->node);
        if (!user)
            continue;
        Variable *variable = variable_for(job, use->target);
        bool is_in = g_hash_table_contains(inside, user);
        variable->used_inside |= is_in;
        variable->written_inside |= is_in && writes(use);
        variable->used_outside |= !is_in;
    }
    for (guint i = 0; i < job->variables->len; i++) {
        const Variable *variable = &g_array_index(job->variables, Variable, i);
        if (variable->written_inside && (variable->used_outside || runs_again(job))) {
            g_autofree char *message =
                g_strdup_printf("These nodes change “%s”, which is needed afterwards, and a call cannot hand it back",
                                bk_node_get(variable->declaration, "id"));
            return refuse(error, message);
        }
    }
    return true;
}

/* A local that only the extracted nodes use moves with them. Anything else is passed in. */
static void pass_variable(const Extraction *job, const Variable *variable, const BkNode *call) {
    const BkNode *declaration = variable->declaration;
    BkKindId kind = bk_kind_of(declaration);
    const char *id = bk_node_get(declaration, "id");
    if (kind == BK_KIND_LOCAL && !variable->used_outside) {
        ed_project_add_copy(job->project, job->shared, NULL, declaration);
        ed_project_remove(job->project, declaration);
        return;
    }
    const char *type = kind == BK_KIND_PLACE ? "object" : bk_node_get(declaration, "type");
    ed_project_add(job->project, job->shared, job->shared->first_child, "param", "id", id, "type", type, NULL);
    ed_project_add(job->project, call, call->first_child, "with", "id", id, "value", id, NULL);
}

/* The shared graph's `succeed` or `fail` node, made when first needed. */
static const BkNode *end_of_shared(const Extraction *job, EdPort outcome) {
    BkKindId kind = outcome == ED_PORT_NEXT ? BK_KIND_SUCCEED : BK_KIND_FAIL;
    const BkNode *end = bk_node_first(job->shared, bk_kind(kind)->name);
    return end ? end : ed_graph_add(job->project, job->shared, kind, NULL, (EdPlacement){0});
}

static void end_wire(const Extraction *job, const EdWire *wire, const BkNode *from) {
    EdPort outcome = wire->to == job->outcomes[ED_PORT_NEXT] ? ED_PORT_NEXT : ED_PORT_ELSE;
    bool by_default = outcome == wire->port && !(outcome == ED_PORT_ELSE && bk_kind_of(from) == BK_KIND_WAIT);
    ed_graph_connect(job->project, from, wire->port, by_default ? NULL : end_of_shared(job, outcome));
}

static void fill_shared_graph(const Extraction *job) {
    BkNode **copies = g_new0(BkNode *, job->diagram->boxes->len);
    for (int i = 0; i < ed_diagram_box_count(job->diagram); i++)
        if (is_inside(job, i))
            copies[i] = ed_project_add_copy(job->project, job->shared, NULL, ed_diagram_box(job->diagram, i)->node);
    ed_graph_tidy(job->project, job->shared);
    ed_graph_set_mark(job->project, job->shared, ED_MARK_START, copies[job->entry]);
    ED_EACH_WIRE (wire, job->diagram)
        if (is_inside(job, wire->from) && !is_inside(job, wire->to))
            end_wire(job, wire, copies[wire->from]);
    g_free(copies);
}

static void replace_with_call(const Extraction *job, const BkNode *call) {
    EdProject *project = job->project;
    const EdBox *entry = ed_diagram_box(job->diagram, job->entry);
    for (EdPort port = ED_PORT_NEXT; port <= ED_PORT_ELSE; port++)
        if (job->outcomes[port] >= 0)
            ed_graph_connect(project, call, port, ed_diagram_box(job->diagram, job->outcomes[port])->node);
    ED_EACH_WIRE (wire, job->diagram)
        if (!is_inside(job, wire->from) && is_inside(job, wire->to))
            ed_graph_connect(project, ed_diagram_box(job->diagram, wire->from)->node, wire->port, call);
    if (!ed_graph_is_automatic(job->graph))
        ed_graph_set_position(project, call, &(EdPoint){entry->rect.x, entry->rect.y});
    ED_EACH_BOX (box, job->diagram)
        if (box->selected)
            ed_project_remove(project, box->node);
    for (EdMark mark = 0; mark < ED_MARK_COUNT; mark++)
        if (entry->has_mark[mark])
            ed_graph_set_mark(project, job->graph, mark, call);
}

static BkNode *carry_out(Extraction *job, const char *id) {
    g_autoptr(GHashTable) taken = ed_graph_taken_ids(job->graph);
    ed_project_begin(job->project, "Extract Shared Graph", NULL);
    job->shared = ed_project_add_definition(job->project, "graph", id);
    BkNode *call = ed_project_add(job->project, job->graph, ed_diagram_box(job->diagram, job->entry)->node, "call",
                                  "id", ed_graph_fresh_id(taken, "call"), "graph", id, NULL);
    for (guint i = job->variables->len; i-- > 0;)
        if (g_array_index(job->variables, Variable, i).used_inside)
            pass_variable(job, &g_array_index(job->variables, Variable, i), call);
    fill_shared_graph(job);
    replace_with_call(job, call);
    ed_project_end(job->project);
    return call;
}

static bool can_be_made(EdProject *project, const BkNode *graph, const char *id, GError **error) {
    if (!ed_project_can_edit(project, graph))
        return refuse(error, "This graph belongs to another package");
    if (!ed_id_is_valid(id))
        return refuse(error, "A name starts with a letter");
    return !ed_project_find(project, BK_KIND_SHARED_GRAPH, id) || refuse(error, "A shared graph has that name already");
}

BkNode *ed_graph_extract(EdProject *project, const BkNode *graph, const GPtrArray *nodes, const char *id,
                         GError **error) {
    g_autoptr(EdDiagram) diagram = ed_graph_arrange(graph);
    g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(Variable));
    g_autoptr(GHashTable) inside = ed_node_set(nodes);
    Extraction job = {project, graph, diagram, NULL, ED_NO_BOX, {NOWHERE, NOWHERE}, variables, NULL};
    ed_diagram_select_nodes(diagram, nodes);
    find_targets(&job);
    bool possible = can_be_made(project, graph, id, error) && find_entry(&job, error) && hang_together(&job, error) &&
                    find_outcomes(&job, error) && find_variables(&job, inside, error);
    BkNode *call = possible ? carry_out(&job, id) : NULL;
    g_free(job.targets);
    return call;
}
