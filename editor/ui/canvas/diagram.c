/* A diagram's boxes and wires, and what lies at a point. */
#include "ui/canvas/diagram.h"

#include <math.h>

enum {
    MARK_HEIGHT = 14,
    MARK_INSET = 10,
    START_WIDTH = 46,
    CLEANUP_WIDTH = 62,
    BREAKPOINT_RADIUS = 7,
    OVERVIEW_MARGIN = 12
};

bool ed_rect_contains(EdRect rect, EdPoint point) {
    return point.x >= rect.x && point.x <= rect.x + rect.width && point.y >= rect.y && point.y <= rect.y + rect.height;
}

EdRect ed_rect_between(EdPoint a, EdPoint b) {
    return (EdRect){MIN(a.x, b.x), MIN(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)};
}

EdRect ed_rect_grown(EdRect rect, double margin) {
    return (EdRect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

EdRect ed_rect_union(EdRect a, EdRect b) {
    return ed_rect_between((EdPoint){MIN(a.x, b.x), MIN(a.y, b.y)},
                           (EdPoint){MAX(a.x + a.width, b.x + b.width), MAX(a.y + a.height, b.y + b.height)});
}

EdPoint ed_rect_centre(EdRect rect) {
    return (EdPoint){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

double ed_on_grid(double value) {
    return floor(value / ED_GRID + 0.5) * ED_GRID;
}

static void clear_box(gpointer data) {
    EdBox *box = data;
    g_free(box->markup);
    g_free(box->note);
    g_free(box->problem);
    g_free(box->agents);
}

EdDiagram *ed_diagram_new(void) {
    EdDiagram *diagram = g_new0(EdDiagram, 1);
    diagram->boxes = g_array_new(FALSE, FALSE, sizeof(EdBox));
    diagram->wires = g_array_new(FALSE, FALSE, sizeof(EdWire));
    g_array_set_clear_func(diagram->boxes, clear_box);
    return diagram;
}

void ed_diagram_free(EdDiagram *diagram) {
    g_array_unref(diagram->boxes);
    g_array_unref(diagram->wires);
    g_free(diagram);
}

EdBox *ed_diagram_add_box(EdDiagram *diagram, BkNode *node) {
    EdBox box = {.rect = {0, 0, ED_BOX_WIDTH, ED_BOX_HEIGHT}, .node = node, .about = ED_NO_BOX};
    g_array_append_val(diagram->boxes, box);
    return ed_diagram_box(diagram, ed_diagram_box_count(diagram) - 1);
}

EdWire *ed_diagram_add_wire(EdDiagram *diagram, int from, EdPort port, int to) {
    EdWire wire = {.from = from, .to = to, .port = port};
    g_array_append_val(diagram->wires, wire);
    ed_diagram_box(diagram, from)->is_wired[port] = true;
    return ed_diagram_wire(diagram, ed_diagram_wire_count(diagram) - 1);
}

EdBox *ed_diagram_next_box(const EdDiagram *diagram, const EdBox *box) {
    int index = box ? (int)(box - ed_diagram_box(diagram, 0)) + 1 : 0;
    return index < ed_diagram_box_count(diagram) ? ed_diagram_box(diagram, index) : NULL;
}

EdWire *ed_diagram_next_wire(const EdDiagram *diagram, const EdWire *wire) {
    int index = wire ? (int)(wire - ed_diagram_wire(diagram, 0)) + 1 : 0;
    return index < ed_diagram_wire_count(diagram) ? ed_diagram_wire(diagram, index) : NULL;
}

int ed_diagram_find(const EdDiagram *diagram, const BkNode *node) {
    for (int i = 0; node && i < ed_diagram_box_count(diagram); i++)
        if (ed_diagram_box(diagram, i)->node == node)
            return i;
    return ED_NO_BOX;
}

GHashTable *ed_diagram_index(const EdDiagram *diagram) {
    GHashTable *by_node = g_hash_table_new(NULL, NULL);
    ED_EACH_BOX (box, diagram)
        g_hash_table_insert(by_node, box->node, box);
    return by_node;
}

void ed_diagram_select_none(EdDiagram *diagram) {
    ED_EACH_BOX (box, diagram)
        box->selected = false;
    ED_EACH_WIRE (wire, diagram)
        wire->selected = false;
}

void ed_box_add_agent(EdBox *box, const char *who, bool paused) {
    g_autofree char *before = box->agents;
    if (box->agent_count > 1)
        *strrchr(before, ' ') = '\0';
    const char *name = before && !paused ? before : who;
    box->agents = box->agent_count > 0 ? g_strdup_printf("%s +%d", name, box->agent_count) : g_strdup(name);
    box->agent_count++;
    box->paused |= paused;
}

void ed_box_clear_agents(EdBox *box) {
    g_clear_pointer(&box->agents, g_free);
    box->agent_count = 0;
    box->paused = false;
}

EdPoint ed_box_port(const EdBox *box, EdPort port) {
    EdRect rect = box->rect;
    if (port == ED_PORT_NEXT)
        return (EdPoint){rect.x + rect.width / 2, rect.y + rect.height};
    return (EdPoint){rect.x + rect.width, rect.y + ED_BOX_HEIGHT / 2.0};
}

EdRect ed_box_mark(const EdBox *box, EdMark mark) {
    EdRect rect = box->rect;
    double width = mark == ED_MARK_START ? START_WIDTH : CLEANUP_WIDTH;
    bool is_second = mark == ED_MARK_CLEANUP && box->has_mark[ED_MARK_START];
    return (EdRect){rect.x + (is_second ? rect.width - 2 * MARK_INSET - width : MARK_INSET), rect.y - MARK_HEIGHT,
                    width, MARK_HEIGHT};
}

EdPoint ed_box_breakpoint(const EdBox *box) {
    return (EdPoint){box->rect.x, box->rect.y + 2};
}

EdPoint ed_wire_label(const EdWire *wire) {
    return (EdPoint){wire->points[0].x + ED_LABEL_ROOM / 2.0 + 1, wire->points[0].y};
}

bool ed_wire_crosses(const EdWire *wire, EdRect rect) {
    if (!ed_rect_overlaps(wire->bounds, rect))
        return false;
    for (int i = 1; i < wire->point_count; i++)
        if (ed_rect_overlaps(ed_rect_between(wire->points[i - 1], wire->points[i]), rect))
            return true;
    return false;
}

EdRect ed_diagram_bounds(const EdDiagram *diagram) {
    if (ed_diagram_box_count(diagram) == 0)
        return (EdRect){0};
    EdRect bounds = ed_diagram_box(diagram, 0)->rect;
    ED_EACH_BOX (box, diagram) {
        bounds = ed_rect_union(bounds, box->rect);
        for (EdMark mark = 0; mark < ED_MARK_COUNT; mark++)
            if (box->has_mark[mark])
                bounds = ed_rect_union(bounds, ed_box_mark(box, mark));
    }
    ED_EACH_WIRE (wire, diagram)
        if (wire->point_count > 0)
            bounds = ed_rect_union(bounds, wire->bounds);
    return bounds;
}

EdOverview ed_diagram_overview(const EdDiagram *diagram, EdRect visible, double zoom) {
    bool all_in_sight = true;
    ED_EACH_BOX (box, diagram)
        all_in_sight &= ed_rect_contains(visible, ed_rect_centre(box->rect));
    if (all_in_sight)
        return (EdOverview){0};
    EdRect shown = ed_rect_union(ed_diagram_bounds(diagram), visible);
    double width = visible.width * zoom, height = visible.height * zoom, side = CLAMP(MIN(width, height) / 6, 40, 120);
    double scale = fmin(1.3 * side / shown.width, side / shown.height);
    EdPoint size = {shown.width * scale, shown.height * scale};
    return (EdOverview){
        {round(width - size.x) - OVERVIEW_MARGIN, round(height - size.y) - OVERVIEW_MARGIN, size.x, size.y},
        shown,
        scale};
}

static double distance_to_rect(EdPoint point, EdRect rect) {
    return hypot(point.x - CLAMP(point.x, rect.x, rect.x + rect.width),
                 point.y - CLAMP(point.y, rect.y, rect.y + rect.height));
}

static double distance_to_wire(EdPoint point, const EdWire *wire) {
    double nearest = INFINITY;
    for (int i = 1; i < wire->point_count; i++)
        nearest = fmin(nearest, distance_to_rect(point, ed_rect_between(wire->points[i - 1], wire->points[i])));
    return nearest;
}

static bool within(EdPoint a, EdPoint b, double reach) {
    return hypot(a.x - b.x, a.y - b.y) <= reach;
}

static EdHit hit_box(const EdBox *box, int index, EdPoint point, double reach) {
    for (EdPort port = 0; port < ED_PORT_COUNT; port++)
        if (box->has_port[port] && within(point, ed_box_port(box, port), reach))
            return (EdHit){ED_PART_PORT, index, (int)port};
    if (box->has_port[ED_PORT_NEXT] || box->breakpoint != ED_BREAK_NONE)
        if (within(point, ed_box_breakpoint(box), BREAKPOINT_RADIUS))
            return (EdHit){ED_PART_BREAKPOINT, index, 0};
    for (EdMark mark = 0; mark < ED_MARK_COUNT; mark++)
        if (box->has_mark[mark] && ed_rect_contains(ed_box_mark(box, mark), point))
            return (EdHit){ED_PART_MARK, index, (int)mark};
    return (EdHit){ed_rect_contains(box->rect, point) ? ED_PART_BOX : ED_PART_NONE, index, 0};
}

EdHit ed_diagram_hit(const EdDiagram *diagram, EdPoint point, double reach) {
    for (int i = ed_diagram_box_count(diagram) - 1; i >= 0; i--) {
        const EdBox *box = ed_diagram_box(diagram, i);
        if (!ed_rect_contains(ed_rect_grown(box->rect, MAX(reach, MARK_HEIGHT)), point))
            continue;
        EdHit hit = hit_box(box, i, point, reach);
        if (hit.part != ED_PART_NONE)
            return hit;
    }
    EdHit hit = {ED_PART_NONE, -1, 0};
    for (int i = 0; i < ed_diagram_wire_count(diagram); i++) {
        const EdWire *wire = ed_diagram_wire(diagram, i);
        if (!ed_rect_contains(ed_rect_grown(wire->bounds, reach), point))
            continue;
        double distance = distance_to_wire(point, wire);
        if (distance <= reach) {
            reach = distance;
            hit = (EdHit){ED_PART_WIRE, i, 0};
        }
    }
    return hit;
}

int ed_diagram_box_at(const EdDiagram *diagram, EdPoint point, double reach) {
    int found = ED_NO_BOX;
    for (int i = 0; i < ed_diagram_box_count(diagram); i++) {
        double distance = distance_to_rect(point, ed_diagram_box(diagram, i)->rect);
        if (distance <= reach) {
            reach = distance;
            found = i;
        }
    }
    return found;
}

int ed_diagram_wire_under(const EdDiagram *diagram, EdRect rect, int except) {
    /* Only the middle of the box counts, so that brushing past a wire does not splice it. */
    EdRect middle = {rect.x + rect.width / 6, rect.y, rect.width * 2 / 3, rect.height};
    double nearest = INFINITY;
    int found = -1;
    for (int i = 0; i < ed_diagram_wire_count(diagram); i++) {
        const EdWire *wire = ed_diagram_wire(diagram, i);
        if (wire->from == except || wire->to == except || !ed_wire_crosses(wire, middle))
            continue;
        double distance = distance_to_wire(ed_rect_centre(rect), wire);
        if (distance < nearest) {
            nearest = distance;
            found = i;
        }
    }
    return found;
}

int ed_diagram_neighbour(const EdDiagram *diagram, int from, EdPoint direction) {
    EdRect origin = ed_diagram_box(diagram, from)->rect;
    double best = INFINITY;
    int found = ED_NO_BOX;
    for (int i = 0; i < ed_diagram_box_count(diagram); i++) {
        EdRect rect = ed_diagram_box(diagram, i)->rect;
        double dx = rect.x - origin.x, dy = rect.y - origin.y;
        double ahead = dx * direction.x + dy * direction.y, aside = fabs(dx * direction.y + dy * direction.x);
        /* A box in the same column is above or below, even if it stands a little to one side. */
        double least = direction.x != 0 ? ED_BOX_WIDTH / 2.0 : 1;
        if (ahead >= least && ahead + 3 * aside < best) {
            best = ahead + 3 * aside;
            found = i;
        }
    }
    return found;
}
