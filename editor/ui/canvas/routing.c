/* Chooses each wire's route as the cheapest of a few dozen: out of its port, along one upright lane, into a side. */
#include "ui/canvas/routing.h"

#include <math.h>

enum {
    CELL = 256,
    FAR = 16 * CELL, /* beyond this, a line is too long to follow by eye, and too dear to check for obstacles */
    CROWDED = 96,    /* a cell notes no more obstacles than this, or a thousand wires into one box would take seconds */
    HUB = 40, /* with more wires than this into a box, the rest take the first lanes that they try, and so bundle */
    STUB = 16,
    LANE_STEP = 8,
    LANES = 3,
    DETOURS = 40,
    COST_BEND = 24,
    COST_CROSSING = 40,
    COST_SHARED_LINE = 600,
    COST_BOX = 4000
};

typedef enum Side { SIDE_TOP, SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT } Side;

typedef struct Obstacle {
    EdRect rect;
    const EdWire *wire; /* null for a box or a mark */
} Obstacle;

/* Square cells, each with the obstacles that touch it. */
typedef GHashTable Obstacles;

typedef struct Cells {
    int left, top, right, bottom;
} Cells;

static int cell_of(double value) {
    return (int)floor(value / CELL);
}

static Cells cells_of(EdRect rect) {
    return (Cells){cell_of(rect.x), cell_of(rect.y), cell_of(rect.x + rect.width), cell_of(rect.y + rect.height)};
}

static gpointer cell_key(int x, int y) {
    return GUINT_TO_POINTER((guint)x * 65599U + (guint)y);
}

/* Wires into one box that run along one line are one obstacle. */
static bool joins_bundle(GArray *cell, const Obstacle *line) {
    EdRect a = line->rect;
    for (guint i = 0; i < cell->len; i++) {
        Obstacle *other = &g_array_index(cell, Obstacle, i);
        EdRect b = other->rect;
        bool is_in_line = (a.x == b.x && a.width == b.width) || (a.y == b.y && a.height == b.height);
        if (other->wire && other->wire->to == line->wire->to && is_in_line && ed_rect_overlaps(a, b)) {
            other->rect = ed_rect_union(a, b);
            return true;
        }
    }
    return false;
}

static void add_obstacle(Obstacles *obstacles, EdRect rect, const EdWire *wire) {
    if (rect.width > FAR || rect.height > FAR)
        return;
    Obstacle obstacle = {rect, wire};
    Cells cells = cells_of(rect);
    for (int y = cells.top; y <= cells.bottom; y++)
        for (int x = cells.left; x <= cells.right; x++) {
            GArray *cell = g_hash_table_lookup(obstacles, cell_key(x, y));
            if (!cell) {
                cell = g_array_sized_new(FALSE, FALSE, sizeof(Obstacle), 16);
                g_hash_table_insert(obstacles, cell_key(x, y), cell);
            }
            if (cell->len < CROWDED && !(wire && joins_bundle(cell, &obstacle)))
                g_array_append_val(cell, obstacle);
        }
}

static Obstacles *obstacles_of_boxes(const EdDiagram *diagram) {
    Obstacles *obstacles = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    ED_EACH_BOX (box, diagram) {
        add_obstacle(obstacles, box->rect, NULL);
        for (EdMark mark = 0; mark < ED_MARK_COUNT; mark++)
            if (box->has_mark[mark])
                add_obstacle(obstacles, ed_box_mark(box, mark), NULL);
    }
    return obstacles;
}

/* Wires may share a line where that cannot mislead: they end at one box, or they leave one port. */
static double cost_of_meeting(const EdWire *wire, EdRect line, const Obstacle *obstacle) {
    const EdWire *other = obstacle->wire;
    if (!other)
        return COST_BOX;
    if (other->to == wire->to ||
        (other->from == wire->from && other->port == wire->port && other->offset == wire->offset))
        return 0;
    bool parallel = (line.width > line.height) == (obstacle->rect.width > obstacle->rect.height);
    return parallel ? COST_SHARED_LINE : COST_CROSSING;
}

static double cost_of_line(Obstacles *obstacles, const EdWire *wire, EdRect line, double limit) {
    double cost = 0;
    if (line.width > FAR || line.height > FAR)
        return cost;
    Cells cells = cells_of(line);
    for (int y = cells.top; y <= cells.bottom; y++)
        for (int x = cells.left; x <= cells.right && cost < limit; x++) {
            const GArray *cell = g_hash_table_lookup(obstacles, cell_key(x, y));
            for (guint i = 0; cell && i < cell->len && cost < limit; i++) {
                const Obstacle *obstacle = &g_array_index(cell, Obstacle, i);
                /* An obstacle that spans cells counts in the one where the overlap begins. */
                if (ed_rect_overlaps(line, obstacle->rect) && cell_of(MAX(line.x, obstacle->rect.x)) == x &&
                    cell_of(MAX(line.y, obstacle->rect.y)) == y)
                    cost += cost_of_meeting(wire, line, obstacle);
            }
        }
    return cost;
}

static EdRect line_of(const EdWire *wire, int end) {
    return ed_rect_between(wire->points[end - 1], wire->points[end]);
}

/* May stop counting once it reaches `limit`. */
static double cost_of_route(Obstacles *obstacles, const EdWire *wire, double limit) {
    double cost = COST_BEND * (wire->point_count - 2);
    for (int i = 1; i < wire->point_count; i++)
        cost += line_of(wire, i).width + line_of(wire, i).height;
    for (int i = 1; i < wire->point_count && cost < limit; i++)
        cost += cost_of_line(obstacles, wire, line_of(wire, i), limit - cost);
    return cost;
}

/* Adds a corner, dropping those that turn out to lie on a straight line. */
static void add_point(EdWire *wire, EdPoint point) {
    EdPoint *points = wire->points;
    int count = wire->point_count;
    if (count > 0 && points[count - 1].x == point.x && points[count - 1].y == point.y)
        return;
    if (count > 1 && ((points[count - 2].x == point.x && points[count - 1].x == point.x) ||
                      (points[count - 2].y == point.y && points[count - 1].y == point.y)))
        count--;
    points[count] = point;
    wire->point_count = count + 1;
}

/* The end of a wire, and the point just outside the box through which it passes. */
typedef struct End {
    EdPoint tip, stub;
} End;

static End exit_of(const EdBox *box, const EdWire *wire) {
    EdPoint tip = ed_box_port(box, wire->port);
    if (wire->port == ED_PORT_NEXT)
        return (End){tip, {tip.x, tip.y + ED_ROW_GAP / 2.0}};
    tip.y += wire->offset;
    return (End){tip, {tip.x + (wire->label ? ED_LABEL_ROOM : STUB), tip.y}};
}

static End entry_of(EdRect rect, Side side) {
    double middle = rect.x + rect.width / 2, right = rect.x + rect.width;
    if (side == SIDE_TOP)
        return (End){{middle, rect.y}, {middle, rect.y - ED_ROW_GAP / 2.0}};
    if (side == SIDE_LEFT)
        return (End){{rect.x, rect.y + ED_BOX_HEIGHT / 2.0}, {rect.x - STUB, rect.y + ED_BOX_HEIGHT / 2.0}};
    return (End){{right, rect.y + 7}, {right + STUB, rect.y + 7}}; /* above the failure port */
}

/* The search for one wire's route. */
typedef struct Search {
    Obstacles *obstacles;
    EdWire *best;
    double cost;
    EdRect from, to;
    End exit;
    bool is_hasty;
} Search;

static void try_route(Search *search, Side side, EdPoint first, EdPoint second) {
    End exit = search->exit, entry = entry_of(search->to, side);
    const EdPoint corners[ED_WIRE_POINTS] = {exit.tip, exit.stub, first, second, entry.stub, entry.tip};
    EdWire trial = *search->best;
    trial.point_count = 0;
    for (int i = 0; i < ED_WIRE_POINTS; i++)
        add_point(&trial, corners[i]);
    /* Links read from left to right, so they come in from another side only to get round a box. */
    double cost = trial.port == ED_PORT_LINK && side != SIDE_LEFT ? COST_BOX : 0;
    cost += cost_of_route(search->obstacles, &trial, search->cost - cost);
    if (cost < search->cost && trial.point_count >= 2) {
        search->cost = cost;
        *search->best = trial;
    }
}

static void try_lane(Search *search, Side side, double x) {
    End exit = search->exit;
    if (x <= exit.tip.x || x >= exit.stub.x)
        try_route(search, side, (EdPoint){x, exit.stub.y}, (EdPoint){x, entry_of(search->to, side).stub.y});
}

static void try_lanes(Search *search, Side side) {
    EdRect from = search->from, to = search->to;
    try_lane(search, side, entry_of(to, side).stub.x);
    if (search->best->point_count == 2 && search->cost < COST_SHARED_LINE)
        return;
    try_lane(search, side, search->exit.stub.x);
    for (int i = 0; i < LANES && !search->is_hasty; i++) {
        double gap = i * LANE_STEP;
        try_lane(search, side, to.x - STUB - gap);
        try_lane(search, side, to.x + to.width + STUB + gap);
        try_lane(search, side, from.x - STUB - gap);
        try_lane(search, side, fmax(from.x + from.width + STUB, search->exit.stub.x) + gap);
    }
}

/* Where every lane runs into a box: a level stretch above or below the boxes between. */
static void try_detours(Search *search) {
    for (int i = 0; i < 2 * DETOURS && search->cost >= COST_SHARED_LINE + 2 * CELL + i * LANE_STEP; i++) {
        int steps = i % 2 ? i / 2 + 1 : -(i / 2);
        double y = search->to.y - ED_ROW_GAP / 2.0 + steps * LANE_STEP;
        try_route(search, SIDE_LEFT, (EdPoint){search->exit.stub.x, y},
                  (EdPoint){entry_of(search->to, SIDE_LEFT).stub.x, y});
    }
}

static void choose_route(const EdDiagram *diagram, Obstacles *obstacles, EdWire *wire, bool is_hasty) {
    const EdBox *from = ed_diagram_box(diagram, wire->from), *to = ed_diagram_box(diagram, wire->to);
    Search search = {obstacles, wire, INFINITY, from->rect, to->rect, exit_of(from, wire), is_hasty};
    wire->point_count = 0;
    for (Side side = 0; side < SIDE_COUNT && !(wire->point_count == 2 && search.cost < COST_SHARED_LINE); side++)
        try_lanes(&search, side);
    if (wire->port != ED_PORT_NEXT && !is_hasty)
        try_detours(&search);
}

static void route(const EdDiagram *diagram, Obstacles *obstacles, EdWire *wire, bool is_hasty) {
    choose_route(diagram, obstacles, wire, is_hasty);
    wire->bounds = ed_rect_between(wire->points[0], wire->points[0]);
    for (int i = 1; i < wire->point_count; i++) {
        wire->bounds = ed_rect_union(wire->bounds, line_of(wire, i));
        add_obstacle(obstacles, ed_rect_grown(line_of(wire, i), 2), wire);
    }
}

static double span_of(const EdDiagram *diagram, const EdWire *wire) {
    EdRect from = ed_diagram_box(diagram, wire->from)->rect, to = ed_diagram_box(diagram, wire->to)->rect;
    return fabs(from.x - to.x) + fabs(from.y - to.y);
}

static int compare_spans(gconstpointer a, gconstpointer b, gpointer diagram) {
    double first = span_of(diagram, *(EdWire *const *)a), second = span_of(diagram, *(EdWire *const *)b);
    return (first > second) - (first < second);
}

/* Short wires go first and take the inner lanes, so that loops nest without crossing. */
static void route_all(EdDiagram *diagram, GPtrArray *wires) {
    g_autoptr(GHashTable) obstacles = obstacles_of_boxes(diagram);
    g_ptr_array_sort_with_data(wires, compare_spans, diagram);
    guint *arrivals = g_new0(guint, diagram->boxes->len);
    for (guint i = 0; i < wires->len; i++) {
        EdWire *wire = wires->pdata[i];
        route(diagram, obstacles, wire, ++arrivals[wire->to] > HUB);
    }
    g_free(arrivals);
}

void ed_route_wires(EdDiagram *diagram) {
    g_autoptr(GPtrArray) wires = g_ptr_array_new();
    ED_EACH_WIRE (wire, diagram)
        g_ptr_array_add(wires, wire);
    route_all(diagram, wires);
    diagram->is_routed = true;
}

static bool stand_alike(const EdBox *a, const EdBox *b) {
    return a->rect.x == b->rect.x && a->rect.y == b->rect.y && a->rect.height == b->rect.height &&
           memcmp(a->has_mark, b->has_mark, sizeof a->has_mark) == 0;
}

bool ed_route_reuse(EdDiagram *diagram, const EdDiagram *earlier) {
    if (!earlier->is_routed || earlier->boxes->len != diagram->boxes->len || earlier->wires->len != diagram->wires->len)
        return false;
    for (int i = 0; i < ed_diagram_box_count(diagram); i++)
        if (!stand_alike(ed_diagram_box(diagram, i), ed_diagram_box(earlier, i)))
            return false;
    for (int i = 0; i < ed_diagram_wire_count(diagram); i++) {
        EdWire *wire = ed_diagram_wire(diagram, i);
        const EdWire *before = ed_diagram_wire(earlier, i);
        if (wire->from != before->from || wire->port != before->port || wire->to != before->to)
            return false;
        *wire = *before;
    }
    diagram->is_routed = true;
    return true;
}

static void shift_wire(EdWire *wire, EdPoint step) {
    for (int i = 0; i < wire->point_count; i++)
        wire->points[i] = (EdPoint){wire->points[i].x + step.x, wire->points[i].y + step.y};
    wire->bounds.x += step.x;
    wire->bounds.y += step.y;
}

void ed_route_move_selection(EdDiagram *diagram, EdPoint step) {
    ED_EACH_BOX (box, diagram)
        if (box->selected) {
            box->rect.x += step.x;
            box->rect.y += step.y;
        }
    g_autoptr(GPtrArray) stretched = g_ptr_array_new();
    ED_EACH_WIRE (wire, diagram) {
        bool from = ed_diagram_box(diagram, wire->from)->selected, to = ed_diagram_box(diagram, wire->to)->selected;
        if (from && to)
            shift_wire(wire, step);
        else if (from || to)
            g_ptr_array_add(stretched, wire);
    }
    route_all(diagram, stretched);
    diagram->is_routed = false;
}
