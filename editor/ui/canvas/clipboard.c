/* Copies nodes to text, and pastes them from it. The text is plain XML, so it also goes to and from the Source page. */
#include "ui/canvas/transfer.h"

#include "ui/canvas/layout.h"
#include "xml/xml.h"

#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkDocument, bk_document_free)

BkNode *ed_graph_child_holding(const BkNode *graph, const BkNode *node) {
    while (node && node->parent != graph)
        node = node->parent;
    return (BkNode *)node;
}

static void write_line(const BkNode *node, BkBuffer *out) {
    bk_xml_write_node(node, out);
    if (out->size > 0 && out->bytes[out->size - 1] != '\n')
        bk_buffer_add_text(out, "\n");
}

/* A parameter becomes a local, which any kind of graph can hold. */
static void write_locals(EdProject *project, const BkNode *graph, GHashTable *copied, BkDocument *scratch,
                         BkBuffer *out) {
    const BkModel *model = ed_project_get_model(project);
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < model->references.count; i++) {
        const BkReference *use = &model->references.items[i];
        if (use->space != BK_SPACE_LOCAL || !use->target || use->target->parent != graph ||
            !g_hash_table_contains(copied, ed_graph_child_holding(graph, use->node)) ||
            !g_hash_table_add(written, (gpointer)use->target))
            continue;
        BkNode *local = bk_node_new(scratch, "local");
        for (const char *const *name = (const char *const[]){"id", "type", "value", NULL}; *name; name++)
            bk_node_set(local, *name, bk_node_get(use->target, *name));
        write_line(local, out);
    }
}

static BkNode *copy_box(BkDocument *scratch, const EdBox *box) {
    EdPoint position = {box->rect.x, box->rect.y};
    if (box->family == ED_FAMILY_NOTE) {
        g_autofree char *text = ed_note_text(box->node);
        g_autofree char *spelled = ed_note_spell(text, &position);
        return bk_node_new_comment(scratch, spelled);
    }
    BkNode *copy = bk_node_copy(scratch, box->node);
    g_autofree char *x = g_strdup_printf("%ld", lround(position.x));
    g_autofree char *y = g_strdup_printf("%ld", lround(position.y));
    bk_node_set(copy, "x", x);
    bk_node_set(copy, "y", y);
    return copy;
}

/* The start, with its notes, so that it is the start again when it is pasted into an empty graph. */
static bool goes_first(const EdDiagram *diagram, const EdBox *box) {
    return (box->about == ED_NO_BOX ? box : ed_diagram_box(diagram, box->about))->has_mark[ED_MARK_START];
}

char *ed_graph_copy(EdProject *project, const BkNode *graph, const GPtrArray *nodes) {
    g_autoptr(EdDiagram) diagram = ed_graph_arrange(graph);
    g_autoptr(GHashTable) copied = ed_node_set(nodes);
    g_autoptr(BkDocument) scratch = bk_document_new(NULL, "clipboard.xml", "graph");
    BkNode **copies = g_new0(BkNode *, diagram->boxes->len);
    for (int i = 0; i < ed_diagram_box_count(diagram); i++)
        if (g_hash_table_contains(copied, ed_diagram_box(diagram, i)->node))
            copies[i] = copy_box(scratch, ed_diagram_box(diagram, i));
    ED_EACH_WIRE (wire, diagram)
        if (copies[wire->from] && !copies[wire->to])
            bk_node_set(copies[wire->from], ed_port_attribute(wire->port), NULL);
    BkBuffer out = {0};
    write_locals(project, graph, copied, scratch, &out);
    for (int first = 1; first >= 0; first--)
        for (int i = 0; i < ed_diagram_box_count(diagram); i++)
            if (copies[i] && goes_first(diagram, ed_diagram_box(diagram, i)) == first)
                write_line(copies[i], &out);
    char *xml = g_strdup(out.bytes ? out.bytes : "");
    bk_buffer_clear(&out);
    g_free(copies);
    return xml;
}

/* The element that holds the pasted nodes, or null if there is anything else in it. */
static BkNode *pasted_graph(const BkDocument *document) {
    BkNode *graph = document->root, *first = graph ? bk_node_first(graph, NULL) : NULL;
    if (!graph)
        return NULL;
    if (first &&
        (g_str_equal(first->name, "graph") || g_str_equal(first->name, "init") || g_str_equal(first->name, "main")))
        graph = first;
    BK_EACH_CHILD(child, graph, NULL) {
        if (ed_graph_is_node(child) && !bk_kind_is_node(bk_kind_named(child->name, BK_KIND_GRAPH)))
            return NULL;
    }
    return graph;
}

/* Gives every pasted node a fresh id, and keeps the wires among them alone. */
static void renew_ids(const EdDiagram *pasted, const BkNode *graph) {
    g_autoptr(GHashTable) taken = ed_graph_taken_ids(graph);
    ED_EACH_BOX (box, pasted) {
        if (box->family == ED_FAMILY_NOTE)
            continue;
        bk_node_set(box->node, "id", ed_graph_fresh_id(taken, box->node->name));
        bk_node_set(box->node, "was", NULL);
        bk_node_set(box->node, "next", NULL);
        bk_node_set(box->node, "else", NULL);
    }
    ED_EACH_WIRE (wire, pasted)
        bk_node_set(ed_diagram_box(pasted, wire->from)->node, ed_port_attribute(wire->port),
                    bk_node_get(ed_diagram_box(pasted, wire->to)->node, "id"));
}

static void paste_locals(EdProject *project, const BkNode *graph, const BkNode *pasted) {
    BK_EACH_CHILD(local, pasted, NULL) {
        const char *id = bk_node_get(local, "id");
        if (!ed_graph_is_node(local) && id && !bk_node_find(graph, "local", id) && !bk_node_find(graph, "param", id))
            ed_project_add(project, graph, ed_graph_first_node(graph), "local", "id", id, "type",
                           bk_node_get(local, "type"), "value", bk_node_get(local, "value"), NULL);
    }
}

static EdRect bounds_of_boxes(const EdDiagram *diagram) {
    EdRect bounds = ed_diagram_box_count(diagram) > 0 ? ed_diagram_box(diagram, 0)->rect : (EdRect){0};
    ED_EACH_BOX (box, diagram)
        bounds = ed_rect_union(bounds, box->rect);
    return bounds;
}

GPtrArray *ed_graph_paste(EdProject *project, const BkNode *graph, const char *xml, const EdPoint *corner) {
    GPtrArray *added = g_ptr_array_new();
    g_autofree char *wrapped = g_strconcat("<graph>", xml, "</graph>", NULL);
    g_autoptr(BkDocument) document = bk_xml_read(NULL, "clipboard.xml", wrapped, strlen(wrapped));
    const BkNode *source = document ? pasted_graph(document) : NULL;
    g_autoptr(EdDiagram) pasted = source ? ed_graph_arrange(source) : NULL;
    if (!pasted || ed_diagram_box_count(pasted) == 0 || !ed_project_can_edit(project, graph))
        return added;
    g_autoptr(EdDiagram) before = ed_graph_arrange(graph);
    EdRect from = bounds_of_boxes(pasted);
    EdPoint to = corner ? *corner : ed_layout_after(&(EdBox){.rect = bounds_of_boxes(before)}, ED_PORT_NEXT);
    renew_ids(pasted, graph);
    ed_project_begin(project, "Paste Nodes", NULL);
    ed_graph_store_positions(project, before);
    paste_locals(project, graph, source);
    ED_EACH_BOX (box, pasted) {
        BkNode *node = ed_project_add_copy(project, graph, NULL, box->node);
        ed_graph_set_position(project, node, &(EdPoint){to.x + box->rect.x - from.x, to.y + box->rect.y - from.y});
        g_ptr_array_add(added, node);
    }
    ed_graph_make_room(project, graph, added);
    ed_project_end(project);
    return added;
}
