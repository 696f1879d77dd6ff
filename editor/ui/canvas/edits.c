/* Adding, wiring, moving and deleting the nodes and notes of a graph. */
#include "ui/canvas/edits.h"

#include "ui/canvas/layout.h"

#include <math.h>

GHashTable *ed_graph_taken_ids(const BkNode *graph) {
    GHashTable *taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    BK_EACH_CHILD(child, graph, NULL) {
        if (bk_node_get(child, "id"))
            g_hash_table_add(taken, g_strdup(bk_node_get(child, "id")));
    }
    return taken;
}

const char *ed_graph_fresh_id(GHashTable *taken, const char *element) {
    static const char letters[] = "0123456789bcdfghjkmnpqrstvwxz"; /* no vowels, so no words */
    for (;;) {
        char suffix[6] = {0};
        for (size_t i = 0; i + 1 < sizeof suffix; i++)
            suffix[i] = letters[g_random_int_range(0, sizeof letters - 1)];
        char *id = g_strconcat(element, "_", suffix, NULL);
        if (!g_hash_table_contains(taken, id)) {
            g_hash_table_add(taken, id);
            return id;
        }
        g_free(id);
    }
}

/* The id by which edges can name this very node. One that has none, or shares it with an earlier node, gets one. */
static const char *id_for_edges(EdProject *project, const BkNode *node) {
    if (!node)
        return NULL;
    if (ed_graph_find(node->parent, bk_node_get(node, "id")) != node) {
        g_autoptr(GHashTable) taken = ed_graph_taken_ids(node->parent);
        ed_project_set(project, node, "id", ed_graph_fresh_id(taken, node->name));
    }
    return bk_node_get(node, "id");
}

void ed_graph_connect(EdProject *project, const BkNode *from, EdPort port, const BkNode *to) {
    ed_project_begin(project, to ? "Connect Nodes" : "Disconnect Nodes", NULL);
    ed_project_set(project, from, ed_port_attribute(port), id_for_edges(project, to));
    ed_project_end(project);
}

void ed_graph_set_mark(EdProject *project, const BkNode *graph, EdMark mark, const BkNode *node) {
    if (node && ed_graph_marked(graph, mark) == node)
        return;
    bool by_default = mark == ED_MARK_START && node == ed_graph_first_node(graph);
    ed_project_begin(project, mark == ED_MARK_START ? "Set Start" : "Set Cleanup", NULL);
    ed_project_set(project, graph, ed_mark_attribute(mark), by_default ? NULL : id_for_edges(project, node));
    ed_project_end(project);
}

/* ---- Positions ---- */

void ed_graph_set_position(EdProject *project, const BkNode *child, const EdPoint *position) {
    EdPoint before = {0};
    bool had = ed_graph_position(child, &before);
    if (position && had && before.x == position->x && before.y == position->y)
        return;
    if (child->type == BK_NODE_COMMENT) {
        g_autofree char *text = ed_note_text(child);
        g_autofree char *spelled = ed_note_spell(text, position);
        if (position || had)
            ed_project_set_text(project, child, spelled);
    } else if (position) {
        ed_project_set_number(project, child, "x", round(position->x) + 0.0); /* adding zero turns -0 into 0 */
        ed_project_set_number(project, child, "y", round(position->y) + 0.0);
    } else {
        ed_project_set(project, child, "x", NULL);
        ed_project_set(project, child, "y", NULL);
    }
}

void ed_graph_store_positions(EdProject *project, const EdDiagram *diagram) {
    ed_project_begin(project, "Move Nodes", NULL);
    ED_EACH_BOX (box, diagram)
        ed_graph_set_position(project, box->node, &(EdPoint){box->rect.x, box->rect.y});
    ed_project_end(project);
}

void ed_graph_make_room(EdProject *project, const BkNode *graph, const GPtrArray *nodes) {
    g_autoptr(EdDiagram) diagram = ed_graph_arrange(graph);
    ed_diagram_select_nodes(diagram, nodes);
    ed_layout_make_room(diagram);
    ed_graph_store_positions(project, diagram);
}

void ed_graph_tidy(EdProject *project, const BkNode *graph) {
    ed_project_begin(project, "Tidy Graph", NULL);
    for (const BkNode *child = graph->first_child; child; child = child->next)
        if (child->type == BK_NODE_COMMENT || ed_graph_is_node(child))
            ed_graph_set_position(project, child, NULL);
    ed_project_end(project);
}

/* Whether the layout by itself puts a node near enough to where it was wanted. */
static bool layout_agrees(const BkNode *graph, const BkNode *node, EdPoint wanted) {
    g_autoptr(EdDiagram) diagram = ed_graph_arrange(graph);
    EdRect rect = ed_diagram_box(diagram, ed_diagram_find(diagram, node))->rect;
    return ed_diagram_box_count(diagram) == 1 ||
           (fabs(rect.x - wanted.x) <= ED_BOX_WIDTH / 4.0 && fabs(rect.y - wanted.y) <= ED_BOX_HEIGHT);
}

/* Positions a node or note that has been added or rewired since the graph was arranged as `before`. */
static void settle(EdProject *project, const BkNode *node, const EdDiagram *before, EdPlacement placement) {
    const BkNode *graph = node->parent;
    if (ed_graph_is_automatic(graph) && (!placement.has_position || layout_agrees(graph, node, placement.position)))
        return;
    ed_graph_store_positions(project, before);
    int from = ed_diagram_find(before, placement.from);
    EdPoint position = placement.position;
    if (from != ED_NO_BOX) {
        EdPoint in_line = ed_layout_after(ed_diagram_box(before, from), placement.port);
        if (!placement.has_position)
            position = in_line;
        else if (placement.port == ED_PORT_NEXT && fabs(position.x - in_line.x) <= ED_BOX_WIDTH / 4.0)
            position = (EdPoint){in_line.x, fmax(position.y, in_line.y)};
    }
    if (from != ED_NO_BOX || placement.has_position)
        ed_graph_set_position(project, node, &position);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_ptr_array_add(nodes, (gpointer)node);
    ed_graph_make_room(project, graph, nodes);
}

/* ---- Nodes ---- */

static void insert_into_wire(EdProject *project, const BkNode *node, const BkNode *from, EdPort port) {
    if (bk_kind_field(bk_kind_of(node), "next"))
        ed_project_set(project, node, "next", bk_node_get(from, ed_port_attribute(port)));
    ed_graph_connect(project, from, port, node);
}

BkNode *ed_graph_add(EdProject *project, const BkNode *graph, BkKindId kind, const char *const *attributes,
                     EdPlacement placement) {
    if (!ed_project_can_edit(project, graph))
        return NULL;
    g_autoptr(EdDiagram) before = ed_graph_arrange(graph);
    g_autoptr(GHashTable) taken = ed_graph_taken_ids(graph);
    const char *element = bk_kind(kind)->name;
    ed_project_begin(project, "Add Node", NULL);
    /* The file reads in the order of the flow, as far as that costs nothing. */
    const BkNode *follower = placement.from && placement.port == ED_PORT_NEXT ? placement.from->next : NULL;
    BkNode *node = ed_project_add(project, graph, follower, element, "id", ed_graph_fresh_id(taken, element), NULL);
    for (; attributes && *attributes; attributes += 2)
        ed_project_set(project, node, attributes[0], attributes[1]);
    if (placement.from)
        insert_into_wire(project, node, placement.from, placement.port);
    settle(project, node, before, placement);
    ed_project_end(project);
    return node;
}

/* For each of the `leaving` nodes, the first node on its path of successes that stays; null if none does. */
static GHashTable *find_heirs(const EdDiagram *diagram, GHashTable *leaving) {
    g_autoptr(GHashTable) next = g_hash_table_new(NULL, NULL);
    ED_EACH_WIRE (wire, diagram)
        if (wire->port == ED_PORT_NEXT)
            g_hash_table_insert(next, ed_diagram_box(diagram, wire->from)->node,
                                ed_diagram_box(diagram, wire->to)->node);
    GHashTable *heirs = g_hash_table_new(NULL, NULL);
    ED_EACH_BOX (box, diagram) {
        g_autoptr(GPtrArray) path = g_ptr_array_new();
        BkNode *at = box->node;
        for (; at && g_hash_table_contains(leaving, at) && !g_hash_table_contains(heirs, at);
             at = g_hash_table_lookup(next, at)) {
            g_hash_table_insert(heirs, at, NULL); /* a loop that leaves whole comes back to this */
            g_ptr_array_add(path, at);
        }
        BkNode *heir = g_hash_table_contains(heirs, at) ? g_hash_table_lookup(heirs, at) : at;
        for (guint i = 0; i < path->len; i++)
            g_hash_table_insert(heirs, path->pdata[i], heir);
    }
    return heirs;
}

/* Leads every wire past the nodes that have heirs. A loop that would shrink to one node is opened instead. */
static void bypass(EdProject *project, const EdDiagram *diagram, GHashTable *heirs) {
    ED_EACH_WIRE (wire, diagram) {
        const BkNode *from = ed_diagram_box(diagram, wire->from)->node, *to = ed_diagram_box(diagram, wire->to)->node;
        if (g_hash_table_contains(heirs, to) && !g_hash_table_contains(heirs, from)) {
            const BkNode *heir = g_hash_table_lookup(heirs, to);
            ed_graph_connect(project, from, wire->port, heir == from ? NULL : heir);
        }
    }
}

static void pass_marks_on(EdProject *project, const BkNode *graph, const EdDiagram *diagram, GHashTable *heirs) {
    ED_EACH_BOX (box, diagram)
        for (EdMark mark = 0; mark < ED_MARK_COUNT; mark++)
            if (box->has_mark[mark] && g_hash_table_contains(heirs, box->node))
                ed_graph_set_mark(project, graph, mark, g_hash_table_lookup(heirs, box->node));
}

void ed_graph_splice(EdProject *project, const BkNode *node, EdPlacement into) {
    g_autoptr(EdDiagram) before = ed_graph_arrange(node->parent);
    g_autoptr(GHashTable) leaving = g_hash_table_new(NULL, NULL);
    g_hash_table_add(leaving, (gpointer)node);
    g_autoptr(GHashTable) heirs = find_heirs(before, leaving);
    ed_project_begin(project, "Insert Node", NULL);
    bypass(project, before, heirs);
    if (g_hash_table_lookup(heirs, node))
        pass_marks_on(project, node->parent, before, heirs);
    else if (ed_graph_marked(node->parent, ED_MARK_START) == node)
        ed_graph_set_mark(project, node->parent, ED_MARK_START, into.from);
    insert_into_wire(project, node, into.from, into.port);
    into.has_position &= !ed_graph_is_automatic(node->parent);
    settle(project, node, before, into);
    ed_project_end(project);
}

void ed_graph_swap(EdProject *project, const BkNode *first, const BkNode *second) {
    EdPoint first_at, second_at;
    bool placed = ed_graph_position(first, &first_at) && ed_graph_position(second, &second_at);
    ed_project_begin(project, "Reorder Nodes", NULL);
    if (placed)
        ed_graph_set_position(project, second, &first_at);
    ed_graph_splice(project, first, (EdPlacement){second, ED_PORT_NEXT, placed, placed ? second_at : (EdPoint){0}});
    ed_project_end(project);
}

void ed_graph_delete(EdProject *project, const BkNode *graph, const GPtrArray *nodes) {
    g_autoptr(EdDiagram) before = ed_graph_arrange(graph);
    g_autoptr(GHashTable) leaving = ed_node_set(nodes);
    g_autoptr(GHashTable) heirs = find_heirs(before, leaving);
    ed_project_begin(project, nodes->len == 1 ? "Delete Node" : "Delete Nodes", NULL);
    bypass(project, before, heirs);
    for (guint i = 0; i < nodes->len; i++)
        ed_project_remove(project, nodes->pdata[i]);
    pass_marks_on(project, graph, before, heirs);
    ed_project_end(project);
}

/* ---- Notes ---- */

/* The node that a note at this position is taken to be about. */
static const BkNode *nearest_node(const EdDiagram *diagram, EdPoint position) {
    const BkNode *nearest = NULL;
    double least = INFINITY;
    ED_EACH_BOX (box, diagram) {
        double distance = hypot(box->rect.x - position.x, box->rect.y - position.y);
        if (box->family != ED_FAMILY_NOTE && distance < least) {
            least = distance;
            nearest = box->node;
        }
    }
    return nearest;
}

BkNode *ed_graph_add_note(EdProject *project, const BkNode *graph, const char *text, EdPlacement placement) {
    if (!ed_project_can_edit(project, graph))
        return NULL;
    g_autoptr(EdDiagram) before = ed_graph_arrange(graph);
    const BkNode *about = placement.has_position ? nearest_node(before, placement.position) : placement.from;
    g_autofree char *spelled = ed_note_spell(text, NULL);
    BkDocument *scratch = bk_document_new(NULL, "note.xml", "graph");
    ed_project_begin(project, "Add Note", NULL);
    BkNode *note = ed_project_add_copy(project, graph, about, bk_node_new_comment(scratch, spelled));
    placement.port = ED_PORT_ELSE; /* beside, not below */
    settle(project, note, before, placement);
    ed_project_end(project);
    bk_document_free(scratch);
    return note;
}

void ed_graph_set_note(EdProject *project, const BkNode *note, const char *text) {
    EdPoint position;
    g_autofree char *before = ed_note_text(note);
    g_autofree char *spelled = ed_note_spell(text, ed_graph_position(note, &position) ? &position : NULL);
    if (g_str_equal(before, text))
        return;
    ed_project_begin(project, "Edit Note", NULL);
    ed_project_set_text(project, note, spelled);
    ed_project_end(project);
}
