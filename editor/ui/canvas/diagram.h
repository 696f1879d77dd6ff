/* A diagram: boxes and the wires between them, as geometry that serves both painting and hit-testing. No GTK.
 *
 * Units are those of a node's `x` and `y`: pixels at 100% zoom, with y running down. */
#pragma once

#include "check/kinds.h"

#include <glib.h>
#include <string.h>

enum {
    ED_GRID = 8,
    ED_BOX_WIDTH = 208,
    ED_BOX_HEIGHT = 36, /* without a note */
    ED_REMARK_HEIGHT = 16,
    ED_ROW_GAP = 20,
    ED_COLUMN_GAP = 48,
    ED_LABEL_ROOM = 56, /* a link runs level this far, under its label */
    ED_WIRE_POINTS = 6,
    ED_NO_BOX = -1
};

typedef struct EdPoint {
    double x, y;
} EdPoint;

typedef struct EdRect {
    double x, y, width, height;
} EdRect;

/* Where a wire leaves a box: success from the bottom, failure from the right. A link leaves from the right, too. */
typedef enum EdPort { ED_PORT_NEXT, ED_PORT_ELSE, ED_PORT_LINK, ED_PORT_COUNT } EdPort;

/* What else a box may be, beyond the families of nodes. */
enum {
    ED_FAMILY_NOTE = BK_FAMILY_COUNT,
    ED_FAMILY_REASON,
    ED_FAMILY_INTERACTION,
    ED_FAMILY_GRAPH,
    ED_FAMILY_SIGNAL,
    ED_FAMILY_EFFECT,
    ED_FAMILY_COUNT
};

typedef enum EdMark { ED_MARK_START, ED_MARK_CLEANUP, ED_MARK_COUNT } EdMark;
typedef enum EdFault { ED_FAULT_NONE, ED_FAULT_WARNING, ED_FAULT_ERROR } EdFault;
typedef enum EdBreak { ED_BREAK_NONE, ED_BREAK_ALWAYS, ED_BREAK_CONDITIONAL } EdBreak;

typedef struct EdBox {
    EdRect rect;
    EdPoint came_from; /* relative to `rect`: it glides from there after an edit, in the picture only */
    BkNode *node;      /* what it stands for; may be null */
    bool has_port[ED_PORT_COUNT], is_wired[ED_PORT_COUNT], has_mark[ED_MARK_COUNT];
    int family;   /* chooses the colour and the glyph */
    int about;    /* for a note: the box that it is laid out beside, or ED_NO_BOX */
    char *markup; /* these four are owned, and all but the first may be null */
    char *note;
    char *problem; /* the messages behind `fault` */
    char *agents;  /* who is on it in the preview: the one who is paused, or the first, and how many more */
    int agent_count;
    EdFault fault;
    EdBreak breakpoint;
    bool selected, paused;
} EdBox;

typedef struct EdWire {
    int from, to;
    EdPort port;
    BkNode *node;      /* the element that makes a link */
    const char *label; /* static; may be null */
    double offset;     /* of a link from its port, so that each kind of link leaves on a line of its own */
    bool dashed, faulty, selected;
    EdPoint points[ED_WIRE_POINTS]; /* joined by level and upright lines */
    int point_count;
    EdRect bounds;
} EdWire;

/* Later boxes lie on top of earlier ones. */
typedef struct EdDiagram {
    GArray *boxes, *wires;
    bool is_routed; /* all wires together, since the boxes last moved */
} EdDiagram;

typedef enum EdPart { ED_PART_NONE, ED_PART_BOX, ED_PART_PORT, ED_PART_MARK, ED_PART_BREAKPOINT, ED_PART_WIRE } EdPart;

typedef struct EdHit {
    EdPart part;
    int index;  /* of the wire for ED_PART_WIRE, else of the box */
    int detail; /* the EdPort or EdMark */
} EdHit;

/* Touching is not overlapping, but a line may overlap an area. */
static inline bool ed_rect_overlaps(EdRect a, EdRect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

bool ed_rect_contains(EdRect rect, EdPoint point);
EdRect ed_rect_between(EdPoint a, EdPoint b);
EdRect ed_rect_grown(EdRect rect, double margin);
EdRect ed_rect_union(EdRect a, EdRect b);
EdPoint ed_rect_centre(EdRect rect);
double ed_on_grid(double value);

EdDiagram *ed_diagram_new(void);
void ed_diagram_free(EdDiagram *diagram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdDiagram, ed_diagram_free)

/* What these two return lasts until the next is added. */
EdBox *ed_diagram_add_box(EdDiagram *diagram, BkNode *node);
EdWire *ed_diagram_add_wire(EdDiagram *diagram, int from, EdPort port, int to);

static inline int ed_diagram_box_count(const EdDiagram *diagram) {
    return (int)diagram->boxes->len;
}

static inline int ed_diagram_wire_count(const EdDiagram *diagram) {
    return (int)diagram->wires->len;
}

static inline EdBox *ed_diagram_box(const EdDiagram *diagram, int index) {
    return &g_array_index(diagram->boxes, EdBox, index);
}

static inline EdWire *ed_diagram_wire(const EdDiagram *diagram, int index) {
    return &g_array_index(diagram->wires, EdWire, index);
}

#define ED_EACH_BOX(box, diagram)                                                                                      \
    for (EdBox * (box) = ed_diagram_next_box(diagram, NULL); (box); (box) = ed_diagram_next_box(diagram, box))
#define ED_EACH_WIRE(wire, diagram)                                                                                    \
    for (EdWire * (wire) = ed_diagram_next_wire(diagram, NULL); (wire); (wire) = ed_diagram_next_wire(diagram, wire))
EdBox *ed_diagram_next_box(const EdDiagram *diagram, const EdBox *box);
EdWire *ed_diagram_next_wire(const EdDiagram *diagram, const EdWire *wire);

int ed_diagram_find(const EdDiagram *diagram, const BkNode *node); /* its box, or ED_NO_BOX */
GHashTable *ed_diagram_index(const EdDiagram *diagram);            /* from node to EdBox */
void ed_diagram_select_none(EdDiagram *diagram);

void ed_box_add_agent(EdBox *box, const char *who, bool paused);
void ed_box_clear_agents(EdBox *box);

EdPoint ed_box_port(const EdBox *box, EdPort port);
EdRect ed_box_mark(const EdBox *box, EdMark mark);
EdPoint ed_box_breakpoint(const EdBox *box);
EdPoint ed_wire_label(const EdWire *wire); /* its centre */
bool ed_wire_crosses(const EdWire *wire, EdRect rect);

/* All that is drawn, marks and wires included. Empty for an empty diagram. */
EdRect ed_diagram_bounds(const EdDiagram *diagram);

/* A small map of the whole in the pane's corner, while some box is out of sight. */
typedef struct EdOverview {
    EdRect rect;  /* in the pane's pixels */
    EdRect shown; /* of the diagram */
    double scale; /* 0 if there is no map */
} EdOverview;

EdOverview ed_diagram_overview(const EdDiagram *diagram, EdRect visible, double zoom);

/* What is at a point. Ports and wires are hit from up to `reach` away. */
EdHit ed_diagram_hit(const EdDiagram *diagram, EdPoint point, double reach);
int ed_diagram_box_at(const EdDiagram *diagram, EdPoint point, double reach);

/* The wire that a box dropped at `rect` would be spliced into, or -1. The wires of box `except` do not count. */
int ed_diagram_wire_under(const EdDiagram *diagram, EdRect rect, int except);

/* The box that an arrow key leads to from a box, or ED_NO_BOX. */
int ed_diagram_neighbour(const EdDiagram *diagram, int from, EdPoint direction);
