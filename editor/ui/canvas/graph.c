/* From a graph's elements and comments to boxes and wires. */
#include "ui/canvas/graph.h"

#include "check/values.h"
#include "ui/canvas/layout.h"
#include "ui/canvas/routing.h"

#include <math.h>

enum { NOTE_LINE_HEIGHT = 16, NOTE_LINE_LETTERS = 26, NOTE_MAX_LINES = 12, MAX_SHOWN_LETTERS = 600 };
static const double FURTHEST = 1e6;

bool ed_graph_is_node(const BkNode *child) {
    if (child->type != BK_NODE_ELEMENT)
        return false;
    return !g_str_equal(child->name, "local") && !g_str_equal(child->name, "param");
}

const char *ed_port_attribute(EdPort port) {
    return port == ED_PORT_NEXT ? "next" : "else";
}

const char *ed_mark_attribute(EdMark mark) {
    return mark == ED_MARK_START ? "start" : "cleanup";
}

BkNode *ed_graph_find(const BkNode *graph, const char *id) {
    if (id)
        BK_EACH_CHILD(child, graph, NULL) {
            if (g_strcmp0(bk_node_get(child, "id"), id) == 0 && ed_graph_is_node(child))
                return child;
        }
    return NULL;
}

BkNode *ed_graph_first_node(const BkNode *graph) {
    BK_EACH_CHILD(child, graph, NULL) {
        if (ed_graph_is_node(child))
            return child;
    }
    return NULL;
}

BkNode *ed_graph_marked(const BkNode *graph, EdMark mark) {
    const char *id = bk_node_get(graph, ed_mark_attribute(mark));
    return !id && mark == ED_MARK_START ? ed_graph_first_node(graph) : ed_graph_find(graph, id);
}

BkNode *ed_graph_end_of_flow(const BkNode *graph) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    BkNode *node = ed_graph_marked(graph, ED_MARK_START);
    while (node && bk_node_get(node, "next"))
        node = g_hash_table_add(seen, node) ? ed_graph_find(graph, bk_node_get(node, "next")) : NULL;
    return node;
}

static bool parse_position(const char *x, const char *y, EdPoint *position) {
    EdPoint read;
    if (!x || !y || !bk_parse_number(x, &read.x) || !bk_parse_number(y, &read.y))
        return false;
    *position = (EdPoint){CLAMP(read.x, -FURTHEST, FURTHEST), CLAMP(read.y, -FURTHEST, FURTHEST)};
    return true;
}

/* Where the position starts in a comment's text, or null if it ends in none. */
static const char *find_note_position(const char *text, EdPoint *position) {
    const char *at = strrchr(text, '@'), *comma = at ? strchr(at, ',') : NULL;
    if (!comma)
        return NULL;
    g_autofree char *x = g_strndup(at + 1, (gsize)(comma - at - 1));
    return parse_position(x, comma + 1, position) ? at : NULL;
}

char *ed_note_text(const BkNode *comment) {
    EdPoint position;
    const char *end = find_note_position(comment->text, &position);
    g_autofree char *text = end ? g_strndup(comment->text, (gsize)(end - comment->text)) : g_strdup(comment->text);
    g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
    for (char **line = lines; *line; line++)
        g_strstrip(*line); /* the file's indentation is no part of it */
    return g_strjoinv("\n", lines);
}

char *ed_note_spell(const char *text, const EdPoint *position) {
    if (!position) /* a lone full stop keeps words that end like a position from being read as one */
        return g_strdup_printf(" %s%s ", text, find_note_position(text, &(EdPoint){0}) ? " ." : "");
    return g_strdup_printf(" %s @%ld,%ld ", text, lround(position->x), lround(position->y));
}

bool ed_graph_position(const BkNode *child, EdPoint *position) {
    if (child->type == BK_NODE_COMMENT)
        return find_note_position(child->text, position) != NULL;
    return child->type == BK_NODE_ELEMENT && parse_position(bk_node_get(child, "x"), bk_node_get(child, "y"), position);
}

bool ed_graph_is_automatic(const BkNode *graph) {
    EdPoint position;
    for (const BkNode *child = graph->first_child; child; child = child->next)
        if (ed_graph_position(child, &position))
            return false;
    return true;
}

char *ed_box_text(const BkNode *child) {
    return child->type == BK_NODE_COMMENT ? ed_note_text(child) : ed_node_sentence(child);
}

/* By counting letters, not by measuring: positions in a file must not depend on anyone's font. */
static double height_of_note(const BkNode *comment) {
    g_autofree char *text = ed_note_text(comment);
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n", NOTE_MAX_LINES + 1);
    glong lines = 0;
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        lines += 1 + g_utf8_strlen(*paragraph, -1) / NOTE_LINE_LETTERS;
    return ED_BOX_HEIGHT + NOTE_LINE_HEIGHT * (double)CLAMP(lines - 2, 0, NOTE_MAX_LINES - 2);
}

static const char *remark_of(const BkNode *node) {
    const char *remark = bk_node_get(node, "note");
    return remark && *remark ? remark : NULL;
}

static void add_node(EdDiagram *diagram, BkNode *node) {
    EdBox *box = ed_diagram_add_box(diagram, node);
    BkKindId kind = bk_kind_of(node);
    unsigned ports = bk_kind_is_node(kind) ? bk_kind(kind)->ports : 0;
    box->family = bk_kind_is_node(kind) ? (int)bk_kind(kind)->family : BK_FAMILY_NONE;
    box->has_port[ED_PORT_NEXT] = (ports & BK_PORT_NEXT) || bk_node_get(node, "next");
    box->has_port[ED_PORT_ELSE] = (ports & BK_PORT_ELSE) || bk_node_get(node, "else");
    if (remark_of(node))
        box->rect.height += ED_REMARK_HEIGHT;
}

/* A note is about the node that follows it in the file. */
static void add_boxes(EdDiagram *diagram, const BkNode *graph) {
    int first_note = 0;
    for (BkNode *child = graph->first_child; child; child = child->next) {
        if (child->type == BK_NODE_COMMENT) {
            EdBox *box = ed_diagram_add_box(diagram, child);
            box->family = ED_FAMILY_NOTE;
            box->rect.height = height_of_note(child);
        } else if (ed_graph_is_node(child)) {
            int index = ed_diagram_box_count(diagram);
            add_node(diagram, child);
            for (int i = first_note; i < index; i++)
                ed_diagram_box(diagram, i)->about = index;
            first_note = index + 1;
        }
    }
}

static void add_wires(EdDiagram *diagram) {
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    int count = ed_diagram_box_count(diagram);
    for (int i = count - 1; i >= 0; i--) { /* of two with one id, the first counts */
        const char *id = bk_node_get(ed_diagram_box(diagram, i)->node, "id");
        if (id)
            g_hash_table_insert(by_id, (gpointer)id, GINT_TO_POINTER(i));
    }
    for (int i = 0; i < count; i++)
        for (EdPort port = ED_PORT_NEXT; port <= ED_PORT_ELSE; port++) {
            const char *id = bk_node_get(ed_diagram_box(diagram, i)->node, ed_port_attribute(port));
            gpointer to;
            if (id && g_hash_table_lookup_extended(by_id, id, NULL, &to))
                ed_diagram_add_wire(diagram, i, port, GPOINTER_TO_INT(to))->dashed = port == ED_PORT_ELSE;
        }
}

EdDiagram *ed_graph_arrange(const BkNode *graph) {
    EdDiagram *diagram = ed_diagram_new();
    add_boxes(diagram, graph);
    add_wires(diagram);
    for (EdMark mark = 0; mark < ED_MARK_COUNT; mark++) {
        int marked = ed_diagram_find(diagram, ed_graph_marked(graph, mark));
        if (marked != ED_NO_BOX)
            ed_diagram_box(diagram, marked)->has_mark[mark] = true;
    }
    bool *placed = g_new(bool, diagram->boxes->len);
    for (int i = 0; i < ed_diagram_box_count(diagram); i++) {
        EdBox *box = ed_diagram_box(diagram, i);
        EdPoint position = {0};
        placed[i] = ed_graph_position(box->node, &position);
        box->rect.x = position.x;
        box->rect.y = position.y;
    }
    ed_layout_rest(diagram, placed);
    g_free(placed);
    return diagram;
}

static char *shortened(const char *text) {
    return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_SHOWN_LETTERS));
}

/* The title is bold, so that a column of nodes can be skimmed. */
static char *markup_of(const BkNode *node) {
    g_autofree char *whole = ed_box_text(node);
    g_autofree char *sentence = shortened(whole);
    if (node->type == BK_NODE_COMMENT)
        return g_markup_escape_text(sentence, -1);
    BkKindId kind = bk_kind_of(node);
    const char *title = bk_kind_is_node(kind) ? bk_kind(kind)->title : "";
    g_autofree char *rest = g_markup_escape_text(sentence + strlen(title), -1);
    return g_strconcat("<b>", title, "</b>", rest, NULL);
}

EdDiagram *ed_graph_draw(const BkNode *graph, const EdDiagram *earlier) {
    EdDiagram *diagram = ed_graph_arrange(graph);
    ED_EACH_BOX (box, diagram) {
        box->markup = markup_of(box->node);
        box->note = remark_of(box->node) ? shortened(remark_of(box->node)) : NULL;
    }
    if (!earlier || !ed_route_reuse(diagram, earlier))
        ed_route_wires(diagram);
    return diagram;
}

void ed_box_add_problem(EdBox *box, EdFault fault, const char *message) {
    g_autofree char *before = box->problem;
    box->problem = before ? g_strjoin("\n", before, message, NULL) : g_strdup(message);
    box->fault = MAX(box->fault, fault);
}

void ed_diagram_show_problems(EdDiagram *diagram, const BkProblems *problems) {
    g_autoptr(GHashTable) by_node = ed_diagram_index(diagram);
    ED_EACH_BOX (box, diagram) {
        g_clear_pointer(&box->problem, g_free);
        box->fault = ED_FAULT_NONE;
    }
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const BkProblem *problem = &problems->list.items[i];
        EdBox *box = NULL;
        for (const BkNode *node = problem->node; node && !box; node = node->parent)
            box = g_hash_table_lookup(by_node, node);
        if (box)
            ed_box_add_problem(box, problem->diagnostic.is_error ? ED_FAULT_ERROR : ED_FAULT_WARNING,
                               problem->diagnostic.message);
    }
}

GPtrArray *ed_diagram_selection(const EdDiagram *diagram) {
    GPtrArray *nodes = g_ptr_array_new();
    ED_EACH_BOX (box, diagram)
        if (box->selected)
            g_ptr_array_add(nodes, box->node);
    return nodes;
}

void ed_diagram_select_nodes(EdDiagram *diagram, const GPtrArray *nodes) {
    g_autoptr(GHashTable) set = ed_node_set(nodes);
    ed_diagram_select_none(diagram);
    ED_EACH_BOX (box, diagram)
        box->selected = box->node && g_hash_table_contains(set, box->node);
}

GHashTable *ed_node_set(const GPtrArray *nodes) {
    GHashTable *set = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < nodes->len; i++)
        g_hash_table_add(set, nodes->pdata[i]);
    return set;
}
