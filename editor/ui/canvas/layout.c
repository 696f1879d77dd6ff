/* Lays a graph out on rows and columns, then wraps the rows into bands that fit a small pane. */
#include "ui/canvas/layout.h"

#include <math.h>

enum {
    PANE_WIDTH = 440, /* the room in the smallest window, less margins */
    PANE_HEIGHT = 290,
    MAX_COLUMNS = 4, /* a branch from deeper than this starts afresh below */
    COLUMN_PITCH = ED_BOX_WIDTH + ED_COLUMN_GAP
};

/* A further band must make the graph this much larger on screen to be worth the wire that climbs to it. */
static const double WRAP_GAIN = 1.15;

typedef struct Cell {
    int follows[2]; /* by ED_PORT_NEXT and ED_PORT_ELSE */
    bool claimed, has_entry;
    int column, row;
} Cell;

typedef struct Row {
    double height; /* with the gap below it */
    int columns;
    bool inside_branch; /* a wrap above this row would cut a branch in two */
    EdPoint origin;
} Row;

typedef struct Grid {
    Cell *cells;
    int count;
    int free_row[MAX_COLUMNS];
    Row *rows;
    int row_count;
} Grid;

static bool is_free(const Grid *grid, int index) {
    return index != ED_NO_BOX && !grid->cells[index].claimed;
}

/* A whole chain of successes is claimed before any of its branches, so that a branch stops where it rejoins. */
static int claim_chain(Grid *grid, int first) {
    int length = 0;
    for (int i = first; is_free(grid, i); i = grid->cells[i].follows[ED_PORT_NEXT]) {
        grid->cells[i].claimed = true;
        length++;
    }
    return length;
}

static void place_chain(Grid *grid, int first, int column, int row) {
    int length = claim_chain(grid, first);
    for (Cell *cell = &grid->cells[first]; length > 0; length--) {
        int branch = cell->follows[ED_PORT_ELSE];
        bool branches = is_free(grid, branch) && column + 1 < MAX_COLUMNS;
        row = MAX(row, grid->free_row[branches ? column + 1 : column]);
        cell->column = column;
        cell->row = row;
        grid->free_row[column] = row + 1;
        if (branches)
            place_chain(grid, branch, column + 1, row);
        row++;
        grid->row_count = MAX(grid->row_count, row);
        if (length > 1)
            cell = &grid->cells[cell->follows[ED_PORT_NEXT]];
    }
}

static void place_root(Grid *grid, int index) {
    if (is_free(grid, index))
        place_chain(grid, index, 0, grid->row_count);
}

static void place_cells(Grid *grid, const EdDiagram *diagram) {
    for (EdMark mark = 0; mark < ED_MARK_COUNT; mark++)
        for (int i = 0; i < grid->count; i++)
            if (ed_diagram_box(diagram, i)->has_mark[mark])
                place_root(grid, i);
    for (int i = 0; i < grid->count; i++)
        if (!grid->cells[i].has_entry)
            place_root(grid, i);
    for (int i = 0; i < grid->count; i++)
        place_root(grid, i);
}

static double pitch_below(EdRect rect) {
    return ceil((rect.height + ED_ROW_GAP) / ED_GRID) * ED_GRID;
}

static void measure_rows(Grid *grid, const EdDiagram *diagram) {
    grid->rows = g_new0(Row, (gsize)grid->row_count);
    for (int i = 0; i < grid->count; i++) {
        const Cell *cell = &grid->cells[i];
        Row *row = &grid->rows[cell->row];
        row->height = fmax(row->height, pitch_below(ed_diagram_box(diagram, i)->rect));
        row->columns = MAX(row->columns, cell->column + 1);
        int next = cell->follows[ED_PORT_NEXT];
        if (cell->column > 0 && next != ED_NO_BOX && grid->cells[next].row > cell->row)
            grid->rows[cell->row + 1].inside_branch = true;
    }
}

/* Where a band that starts at `first` ends: after `most` rows, or a little sooner if that keeps a branch whole. */
static int end_of_band(const Grid *grid, int first, int most) {
    int end = first + most;
    if (end >= grid->row_count)
        return grid->row_count;
    for (int sooner = end; sooner > first + most / 2; sooner--)
        if (!grid->rows[sooner].inside_branch)
            return sooner;
    return end;
}

/* Gives each row its origin, and returns how large the graph would be shown, less the price of its bands. */
static double wrap(Grid *grid, int most) {
    double x = 0, tallest = 0;
    int bands = 0;
    for (int first = 0, end; first < grid->row_count; first = end, bands++) {
        end = end_of_band(grid, first, most);
        double y = 0;
        int columns = 0;
        for (int i = first; i < end; i++) {
            grid->rows[i].origin = (EdPoint){x, y};
            y += grid->rows[i].height;
            columns = MAX(columns, grid->rows[i].columns);
        }
        tallest = fmax(tallest, y - ED_ROW_GAP);
        x += columns * COLUMN_PITCH;
    }
    double zoom = fmin(1, fmin(PANE_WIDTH / (x - ED_COLUMN_GAP), PANE_HEIGHT / tallest));
    return zoom / pow(bands, log2(WRAP_GAIN));
}

static int best_band_length(Grid *grid) {
    int best = grid->row_count;
    double best_score = wrap(grid, best);
    for (int most = grid->row_count - 1; most >= 3; most -= 1 + most / 16) {
        double score = wrap(grid, most);
        if (score >= best_score) { /* of equals, the one whose bands are most alike */
            best_score = score;
            best = most;
        }
    }
    return best;
}

void ed_layout_graph(EdDiagram *diagram) {
    Grid grid = {.count = ed_diagram_box_count(diagram)};
    if (grid.count <= 0)
        return;
    grid.cells = g_new0(Cell, (gsize)grid.count);
    for (int i = 0; i < grid.count; i++)
        grid.cells[i].follows[ED_PORT_NEXT] = grid.cells[i].follows[ED_PORT_ELSE] = ED_NO_BOX;
    ED_EACH_WIRE (wire, diagram) {
        grid.cells[wire->from].follows[wire->port == ED_PORT_NEXT ? ED_PORT_NEXT : ED_PORT_ELSE] = wire->to;
        grid.cells[wire->to].has_entry = true;
    }
    for (int i = 0; i < grid.count; i++) {
        int about = ed_diagram_box(diagram, i)->about;
        if (about != ED_NO_BOX && grid.cells[about].follows[ED_PORT_ELSE] == ED_NO_BOX)
            grid.cells[about].follows[ED_PORT_ELSE] = i;
    }
    place_cells(&grid, diagram);
    measure_rows(&grid, diagram);
    wrap(&grid, best_band_length(&grid));
    for (int i = 0; i < grid.count; i++) {
        EdPoint origin = grid.rows[grid.cells[i].row].origin;
        ed_diagram_box(diagram, i)->rect.x = origin.x + grid.cells[i].column * COLUMN_PITCH;
        ed_diagram_box(diagram, i)->rect.y = origin.y;
    }
    g_free(grid.cells);
    g_free(grid.rows);
}

EdPoint ed_layout_after(const EdBox *box, EdPort port) {
    if (port == ED_PORT_NEXT)
        return (EdPoint){box->rect.x, box->rect.y + pitch_below(box->rect)};
    return (EdPoint){box->rect.x + COLUMN_PITCH, box->rect.y};
}

/* Whether two boxes leave too little room between them for a port and an arrowhead. */
static bool crowd(EdRect a, EdRect b) {
    return ed_rect_overlaps(ed_rect_grown(a, ED_ROW_GAP * 0.75), b);
}

static int compare_tops(gconstpointer a, gconstpointer b) {
    double first = (*(EdBox *const *)a)->rect.y, second = (*(EdBox *const *)b)->rect.y;
    return (first > second) - (first < second);
}

/* Lowers a box until it is clear of `others`, which are in order of their tops. Returns whether it moved. */
static bool lower_clear_of(EdBox *box, const GPtrArray *others) {
    double top = box->rect.y;
    for (guint i = 0; i < others->len; i++) {
        const EdBox *other = others->pdata[i];
        if (crowd(other->rect, box->rect))
            box->rect.y = ed_layout_after(other, ED_PORT_NEXT).y;
    }
    return box->rect.y != top;
}

static void insert_by_top(GPtrArray *boxes, EdBox *box) {
    guint at = boxes->len;
    while (at > 0 && compare_tops(&boxes->pdata[at - 1], &box) > 0)
        at--;
    g_ptr_array_insert(boxes, (gint)at, box);
}

void ed_layout_rest(EdDiagram *diagram, const bool *placed) {
    int count = ed_diagram_box_count(diagram);
    g_autoptr(GPtrArray) settled = g_ptr_array_new();
    for (int i = 0; i < count; i++)
        if (placed[i])
            g_ptr_array_add(settled, ed_diagram_box(diagram, i));
    if (count <= 0 || settled->len == 0) {
        ed_layout_graph(diagram);
        return;
    }
    g_ptr_array_sort(settled, compare_tops);
    const EdWire **entries = g_new0(const EdWire *, (gsize)count);
    ED_EACH_WIRE (wire, diagram)
        if (!entries[wire->to] && (placed[wire->from] || wire->from < wire->to))
            entries[wire->to] = wire;
    for (int i = 0; i < count; i++) {
        if (placed[i])
            continue;
        EdBox *box = ed_diagram_box(diagram, i);
        EdPoint at = ed_layout_after(settled->pdata[settled->len - 1], ED_PORT_NEXT);
        if (entries[i])
            at = ed_layout_after(ed_diagram_box(diagram, entries[i]->from), entries[i]->port);
        else if (box->about != ED_NO_BOX && placed[box->about])
            at = ed_layout_after(ed_diagram_box(diagram, box->about), ED_PORT_ELSE);
        box->rect.x = at.x;
        box->rect.y = at.y;
        lower_clear_of(box, settled);
        insert_by_top(settled, box);
    }
    g_free(entries);
}

void ed_layout_make_room(EdDiagram *diagram) {
    g_autoptr(GPtrArray) pushing = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    ED_EACH_BOX (box, diagram)
        g_ptr_array_add(box->selected ? pushing : others, box);
    g_ptr_array_sort(pushing, compare_tops);
    g_ptr_array_sort(others, compare_tops);
    for (guint i = 0; i < others->len; i++)
        if (lower_clear_of(others->pdata[i], pushing))
            insert_by_top(pushing, others->pdata[i]);
}
