/* Paints the part of a diagram that is in sight: grid, wires, boxes, and what is being dragged. */
#include "ui/canvas/paint.h"

#include "base/table.h"
#include "ui/canvas/stamps.h"

#include <math.h>

enum {
    STRIP = 24,
    CORNER = 7,
    LINE_HEIGHT = 15,
    TEXT_GAP = 6,
    ARROW = 6,
    SHAPE_MARGIN = 8, /* ports and frames reach this far beyond their box */
    DOT_PITCH = 3 * ED_GRID,
    MAX_KEPT_TEXTS = 6000
};

typedef guint32 Colour; /* 0xRRGGBB */

typedef struct Theme {
    Colour ground, dots, box, border, text, dim, note, success, failure, link, accent, error, warning, running;
} Theme;

static const Theme LIGHT = {0xf6f5f4, 0xcfcdca, 0xffffff, 0xbdbbb8, 0x241f31, 0x66636c, 0xfcf1b6,
                            0x5e6a66, 0xc64600, 0x77767b, 0x1c71d8, 0xe01b24, 0xb87800, 0x1a8a55};
static const Theme DARK = {0x1d1d1f, 0x3d3d42, 0x333337, 0x56565c, 0xf6f5f4, 0xb5b3b8, 0x4d4522,
                           0xa4b0ab, 0xffa348, 0x9a9996, 0x78aeed, 0xff6b5e, 0xf5c211, 0x57e389};
static const Colour WHITE = 0xffffff, BREAKPOINT = 0xe01b24, MARK_COLOURS[ED_MARK_COUNT] = {0x1a7f4f, 0x6b6673};

/* A glyph is a list of lines on a square of 12; each corner of a line is two hexadecimal digits, x and y. */
static const struct {
    Colour colour;
    const char *glyph;
} FAMILIES[ED_FAMILY_COUNT] = {
    [BK_FAMILY_NONE] = {0x77767b, "22aa 2aa2"},
    [BK_FAMILY_MOVE] = {0x2f7bd6, "16b6 72b67a"},
    [BK_FAMILY_FLOW] = {0x68738a, "61b66b1661"},
    [BK_FAMILY_STATE] = {0x23935f, "13b3 19b9 4145 878b"},
    [BK_FAMILY_ITEMS] = {0xb5740f, "14b4bb1b14 143191b4 5777"},
    [BK_FAMILY_REQUESTS] = {0x9141ac, "12b2 16b6 1a6a"},
    [BK_FAMILY_WORLD] = {0x14909c, "60b3b96c191360 1366b3 666c"},
    [BK_FAMILY_GAME] = {0xd1467e, "31b63b31"},
    [ED_FAMILY_NOTE] = {0xc9a415, "13b3 16b6 1979"},
    [ED_FAMILY_REASON] = {0x9141ac, "2b21b184b727"},
    [ED_FAMILY_INTERACTION] = {0x2f7bd6, "0676 437649 71b1bb7b"},
    [ED_FAMILY_GRAPH] = {0x68738a, "1171741411 58b8bb5b58 44468688"},
    [ED_FAMILY_SIGNAL] = {0x14909c, "1a2a2b1b1a 1646687b 1162a6bb"},
    [ED_FAMILY_EFFECT] = {0x23935f, "6074c6786c48064460"},
};

typedef enum TextStyle { TEXT_SENTENCE, TEXT_NOTE, TEXT_REMARK, TEXT_TAG, TEXT_STYLE_COUNT } TextStyle;

static const struct {
    int size, width, lines;
    bool is_markup;
} TEXT_STYLES[TEXT_STYLE_COUNT] = {
    [TEXT_SENTENCE] = {13, ED_BOX_WIDTH - STRIP - TEXT_GAP - 3, 2, true},
    [TEXT_NOTE] = {13, ED_BOX_WIDTH - 2 * TEXT_GAP, 0, true},
    [TEXT_REMARK] = {11, ED_BOX_WIDTH - STRIP - 2 * TEXT_GAP, 1, false},
    [TEXT_TAG] = {10, ED_BOX_WIDTH / 2 - 24, 1, false},
};

struct EdPainter {
    PangoContext *context;
    GHashTable *texts[TEXT_STYLE_COUNT]; /* text to PangoLayout */
    EdStamps *stamps;
};

/* One frame. */
typedef struct Brush {
    EdPainter *painter;
    cairo_t *cr;
    const EdDiagram *diagram;
    const EdOverlay *overlay;
    const Theme *theme;
    EdRect visible;
    double zoom;
} Brush;

EdPainter *ed_painter_new(const PangoFontDescription *font) {
    EdPainter *painter = g_new(EdPainter, 1);
    painter->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    pango_context_set_font_description(painter->context, font);
    /* Without hinting, text breaks and measures alike at every zoom, so it is shaped once. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(painter->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(painter->context, FALSE);
    for (TextStyle style = 0; style < TEXT_STYLE_COUNT; style++)
        painter->texts[style] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    painter->stamps = ed_stamps_new();
    return painter;
}

void ed_painter_free(EdPainter *painter) {
    for (TextStyle style = 0; style < TEXT_STYLE_COUNT; style++)
        g_hash_table_unref(painter->texts[style]);
    ed_stamps_free(painter->stamps);
    g_object_unref(painter->context);
    g_free(painter);
}

static PangoLayout *shape_text(PangoContext *context, TextStyle style, const char *text) {
    PangoLayout *layout = pango_layout_new(context);
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_absolute_size(font, TEXT_STYLES[style].size * PANGO_SCALE);
    pango_font_description_set_weight(font, style == TEXT_TAG ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_style(font, style == TEXT_REMARK ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(layout, TEXT_STYLES[style].width * PANGO_SCALE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(layout, style != TEXT_NOTE);
    pango_layout_set_height(layout, -TEXT_STYLES[style].lines);
    if (TEXT_STYLES[style].is_markup)
        pango_layout_set_markup(layout, text, -1);
    else
        pango_layout_set_text(layout, text, -1);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_copy(pango_layout_get_attributes(layout));
    attributes = attributes ? attributes : pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_line_height_new_absolute(LINE_HEIGHT * PANGO_SCALE));
    pango_layout_set_attributes(layout, attributes);
    return layout;
}

static PangoLayout *text_of(const Brush *brush, TextStyle style, const char *text) {
    GHashTable *texts = brush->painter->texts[style];
    PangoLayout *layout = g_hash_table_lookup(texts, text);
    if (layout)
        return layout;
    if (g_hash_table_size(texts) >= MAX_KEPT_TEXTS)
        g_hash_table_remove_all(texts);
    layout = shape_text(brush->painter->context, style, text);
    g_hash_table_insert(texts, g_strdup(text), layout);
    return layout;
}

static EdPoint size_of_text(PangoLayout *layout) {
    int width, height;
    pango_layout_get_size(layout, &width, &height);
    return (EdPoint){pango_units_to_double(width), pango_units_to_double(height)};
}

/* ---- Shapes ---- */

static void use_colour(cairo_t *cr, Colour colour, double alpha) {
    cairo_set_source_rgba(cr, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0, alpha);
}

static void fill(cairo_t *cr, Colour colour, double alpha) {
    use_colour(cr, colour, alpha);
    cairo_fill(cr);
}

static void stroke(cairo_t *cr, Colour colour, double width) {
    use_colour(cr, colour, 1);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void trace_rounded(cairo_t *cr, EdRect rect, double left_radius, double right_radius) {
    double right = rect.x + rect.width, bottom = rect.y + rect.height;
    cairo_new_sub_path(cr);
    cairo_arc(cr, right - right_radius, rect.y + right_radius, right_radius, -G_PI_2, 0);
    cairo_arc(cr, right - right_radius, bottom - right_radius, right_radius, 0, G_PI_2);
    cairo_arc(cr, rect.x + left_radius, bottom - left_radius, left_radius, G_PI_2, G_PI);
    cairo_arc(cr, rect.x + left_radius, rect.y + left_radius, left_radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cr);
}

static void trace_disc(cairo_t *cr, EdPoint centre, double radius) {
    cairo_new_sub_path(cr);
    cairo_arc(cr, centre.x, centre.y, radius, 0, 2 * G_PI);
}

static void trace_diamond(cairo_t *cr, EdPoint centre, double radius) {
    cairo_move_to(cr, centre.x, centre.y - radius);
    cairo_line_to(cr, centre.x + radius, centre.y);
    cairo_line_to(cr, centre.x, centre.y + radius);
    cairo_line_to(cr, centre.x - radius, centre.y);
    cairo_close_path(cr);
}

static void paint_glyph(cairo_t *cr, const char *glyph, EdPoint centre) {
    for (const char *at = glyph; *at; at += 2) {
        if (*at == ' ') {
            cairo_new_sub_path(cr);
            at++;
        }
        cairo_line_to(cr, centre.x - 6 + g_ascii_xdigit_value(at[0]), centre.y - 6 + g_ascii_xdigit_value(at[1]));
    }
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    stroke(cr, WHITE, 1.5);
}

void ed_paint_family(cairo_t *cr, int family, double size) {
    trace_rounded(cr, (EdRect){0, 0, size, size}, 5, 5);
    fill(cr, FAMILIES[family].colour, 1);
    paint_glyph(cr, FAMILIES[family].glyph, (EdPoint){size / 2, size / 2});
}

/* From the left, and midway down. */
static void paint_text(const Brush *brush, PangoLayout *text, EdPoint at, Colour colour) {
    use_colour(brush->cr, colour, 1);
    cairo_move_to(brush->cr, at.x, at.y - size_of_text(text).y / 2);
    pango_cairo_show_layout(brush->cr, text);
    cairo_new_path(brush->cr);
}

static void paint_tag(const Brush *brush, const char *words, EdPoint centre, Colour ground, Colour ink) {
    PangoLayout *text = text_of(brush, TEXT_TAG, words);
    double width = size_of_text(text).x;
    trace_rounded(brush->cr, (EdRect){centre.x - width / 2 - 6, centre.y - 6.5, width + 12, 13}, 6.5, 6.5);
    fill(brush->cr, ground, 1);
    paint_text(brush, text, (EdPoint){centre.x - width / 2, centre.y}, ink);
}

static bool hovers(const Brush *brush, EdPart part, int index) {
    return brush->overlay->hover.part == part && brush->overlay->hover.index == index;
}

/* ---- Wires ---- */

static EdPoint towards(EdPoint from, EdPoint to, double distance) {
    double share = distance / fmax(hypot(to.x - from.x, to.y - from.y), 1e-6);
    return (EdPoint){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static void paint_arrowhead(cairo_t *cr, EdPoint from, EdPoint tip, Colour colour) {
    EdPoint base = towards(tip, from, ARROW + 1);
    EdPoint half = {(tip.y - base.y) * 0.62, (base.x - tip.x) * 0.62};
    cairo_move_to(cr, tip.x, tip.y);
    cairo_line_to(cr, base.x + half.x, base.y + half.y);
    cairo_line_to(cr, base.x - half.x, base.y - half.y);
    fill(cr, colour, 1);
}

static void trace_wire(cairo_t *cr, const EdWire *wire) {
    const EdPoint *points = wire->points;
    int last = wire->point_count - 1;
    cairo_move_to(cr, points[0].x, points[0].y);
    for (int i = 1; i < last; i++) {
        EdPoint before = points[i - 1], corner = points[i], after = points[i + 1];
        double radius = fmin(
            CORNER,
            fmin(hypot(before.x - corner.x, before.y - corner.y), hypot(after.x - corner.x, after.y - corner.y)) / 2);
        EdPoint in = towards(corner, before, radius), out = towards(corner, after, radius);
        cairo_line_to(cr, in.x, in.y);
        cairo_curve_to(cr, corner.x, corner.y, corner.x, corner.y, out.x, out.y);
    }
    EdPoint end = towards(points[last], points[last - 1], ARROW);
    cairo_line_to(cr, end.x, end.y);
}

static Colour colour_of_port(const Theme *theme, EdPort port) {
    return port == ED_PORT_NEXT ? theme->success : port == ED_PORT_ELSE ? theme->failure : theme->link;
}

/* The wires of a selected box stand out, so that they can be followed through a tangle. */
static bool stands_out(const Brush *brush, int index) {
    const EdWire *wire = ed_diagram_wire(brush->diagram, index);
    return wire->selected || index == brush->overlay->splice || hovers(brush, ED_PART_WIRE, index) ||
           ed_diagram_box(brush->diagram, wire->from)->selected || ed_diagram_box(brush->diagram, wire->to)->selected;
}

/* Cairo works out every dash, also of a wire that runs on for many screens. */
static EdWire cut_to_sight(const Brush *brush, EdWire wire) {
    EdRect room = ed_rect_grown(brush->visible, ED_BOX_WIDTH);
    for (int i = 0; i < wire.point_count; i++)
        wire.points[i] = (EdPoint){CLAMP(wire.points[i].x, room.x, room.x + room.width),
                                   CLAMP(wire.points[i].y, room.y, room.y + room.height)};
    return wire;
}

static void paint_wire(const Brush *brush, int index) {
    EdWire cut = cut_to_sight(brush, *ed_diagram_wire(brush->diagram, index));
    const EdWire *wire = &cut;
    cairo_t *cr = brush->cr;
    bool chosen = wire->selected || index == brush->overlay->splice, strong = stands_out(brush, index);
    Colour colour = wire->faulty ? brush->theme->error : colour_of_port(brush->theme, wire->port);
    if (chosen || (strong && wire->port == ED_PORT_LINK && !wire->faulty))
        colour = brush->theme->accent;
    trace_wire(cr, wire);
    cairo_set_dash(cr, (double[]){5, 3}, wire->dashed ? 2 : 0, 0);
    stroke(cr, colour, chosen ? 3.5 : strong ? 2.4 : 1.5);
    cairo_set_dash(cr, NULL, 0, 0);
    paint_arrowhead(cr, wire->points[wire->point_count - 2], wire->points[wire->point_count - 1], colour);
}

static bool shows_wire(const Brush *brush, const EdWire *wire) {
    bool replaced = wire->from == brush->overlay->wire_from && wire->port == brush->overlay->wire_port &&
                    wire->port != ED_PORT_LINK;
    return !replaced && ed_wire_crosses(wire, brush->visible);
}

/* Wires into one box share their lines, and those that come from out of sight look exactly alike. */
static bool looks_new(const Brush *brush, GHashTable *painted, int index) {
    EdWire wire = cut_to_sight(brush, *ed_diagram_wire(brush->diagram, index));
    int style[] = {wire.to, (int)wire.port, wire.dashed, wire.faulty, wire.selected};
    guint64 look = bk_hash_bytes(BK_HASH_START, style, sizeof style);
    for (int i = 1; i < wire.point_count; i++)
        if (ed_rect_overlaps(ed_rect_between(wire.points[i - 1], wire.points[i]), brush->visible))
            look = bk_hash_bytes(look, &wire.points[i - 1], 2 * sizeof *wire.points);
    return index == brush->overlay->splice || g_hash_table_add(painted, GSIZE_TO_POINTER((gsize)look));
}

static void paint_wires(const Brush *brush) {
    for (int strong = 0; strong <= 1; strong++) {
        g_autoptr(GHashTable) painted = g_hash_table_new(NULL, NULL);
        for (int i = 0; i < ed_diagram_wire_count(brush->diagram); i++)
            if (shows_wire(brush, ed_diagram_wire(brush->diagram, i)) && stands_out(brush, i) == strong &&
                looks_new(brush, painted, i))
                paint_wire(brush, i);
    }
    ED_EACH_WIRE (wire, brush->diagram)
        if (wire->label && shows_wire(brush, wire))
            paint_tag(brush, wire->label, ed_wire_label(wire),
                      wire->faulty     ? brush->theme->error
                      : wire->selected ? brush->theme->accent
                                       : brush->theme->link,
                      brush->theme->ground);
}

/* ---- Boxes ---- */

static Colour colour_of_fault(const Theme *theme, EdFault fault) {
    return fault == ED_FAULT_ERROR ? theme->error : theme->warning;
}

static Colour colour_of_trace(const Theme *theme, const EdBox *box) {
    return box->paused ? theme->warning : theme->running;
}

static void paint_ports(const Brush *brush, const EdBox *box, int index) {
    for (EdPort port = 0; port < ED_PORT_COUNT; port++) {
        if (!box->has_port[port])
            continue;
        double radius = hovers(brush, ED_PART_PORT, index) && brush->overlay->hover.detail == (int)port ? 5.5 : 3.5;
        Colour colour = colour_of_port(brush->theme, port);
        EdPoint centre = ed_box_port(box, port);
        if (port == ED_PORT_ELSE) /* both stand a little proud, clear of the text */
            trace_diamond(brush->cr, (EdPoint){centre.x + 2, centre.y}, radius * 1.4);
        else
            trace_disc(brush->cr, (EdPoint){centre.x, centre.y + (port == ED_PORT_NEXT ? 2 : 0)}, radius);
        use_colour(brush->cr, box->is_wired[port] ? colour : brush->theme->box, 1);
        cairo_fill_preserve(brush->cr);
        stroke(brush->cr, colour, 1.5);
    }
}

static void paint_mark(const Brush *brush, EdMark mark, EdRect rect) {
    PangoLayout *text = text_of(brush, TEXT_TAG, mark == ED_MARK_START ? "Start" : "Cleanup");
    EdPoint centre = ed_rect_centre(rect);
    rect.height += 4; /* the box hides its lower corners */
    trace_rounded(brush->cr, rect, 4, 4);
    fill(brush->cr, MARK_COLOURS[mark], 1);
    paint_text(brush, text, (EdPoint){centre.x - size_of_text(text).x / 2, centre.y}, WHITE);
}

static void paint_badges(const Brush *brush, const EdBox *box, int index) {
    cairo_t *cr = brush->cr;
    EdRect rect = box->rect;
    if (box->breakpoint != ED_BREAK_NONE || hovers(brush, ED_PART_BREAKPOINT, index)) {
        trace_disc(cr, ed_box_breakpoint(box), 6);
        use_colour(cr, BREAKPOINT, box->breakpoint != ED_BREAK_NONE ? 1 : 0.5);
        cairo_fill_preserve(cr);
        stroke(cr, brush->theme->ground, 1.5);
        if (box->breakpoint == ED_BREAK_CONDITIONAL)
            paint_glyph(cr, "3494 3898", ed_box_breakpoint(box));
    }
    if (box->fault != ED_FAULT_NONE)
        paint_tag(brush, "!", (EdPoint){rect.x + rect.width - 4, rect.y}, colour_of_fault(brush->theme, box->fault),
                  brush->theme->ground);
    if (box->agents)
        paint_tag(brush, box->agents, (EdPoint){rect.x + rect.width * 0.77, rect.y + rect.height + 3},
                  colour_of_trace(brush->theme, box), brush->theme->ground);
}

static void paint_frame(const Brush *brush, const EdBox *box, int index) {
    cairo_t *cr = brush->cr;
    const Theme *theme = brush->theme;
    bool chosen = box->selected || index == brush->overlay->target;
    Colour border = hovers(brush, ED_PART_BOX, index) ? theme->dim : theme->border;
    if (chosen)
        border = theme->accent;
    else if (box->agents)
        border = colour_of_trace(theme, box);
    else if (box->fault != ED_FAULT_NONE)
        border = colour_of_fault(theme, box->fault);
    if (box->agents) {
        trace_rounded(cr, ed_rect_grown(box->rect, 6), CORNER + 6, CORNER + 6);
        fill(cr, colour_of_trace(theme, box), 0.3);
    }
    double width = chosen ? 2.5 : box->agents || box->fault != ED_FAULT_NONE ? 2 : 1;
    trace_rounded(cr, ed_rect_grown(box->rect, width), CORNER + width, CORNER + width);
    fill(cr, border, 1);
}

/* All of a box but its words and badges. */
static void paint_shape(const Brush *brush, int index) {
    const EdBox *box = ed_diagram_box(brush->diagram, index);
    cairo_t *cr = brush->cr;
    EdRect rect = box->rect;
    paint_frame(brush, box, index);
    if (box->family == ED_FAMILY_NOTE) {
        trace_rounded(cr, rect, CORNER, CORNER);
        fill(cr, brush->theme->note, 1);
    } else {
        trace_rounded(cr, (EdRect){rect.x + STRIP, rect.y, rect.width - STRIP, rect.height}, 0, CORNER);
        fill(cr, brush->theme->box, 1);
        trace_rounded(cr, (EdRect){rect.x, rect.y, STRIP + 0.5, rect.height}, CORNER, 0);
        fill(cr, FAMILIES[box->family].colour, 1);
        paint_glyph(cr, FAMILIES[box->family].glyph, (EdPoint){rect.x + STRIP / 2.0, rect.y + ED_BOX_HEIGHT / 2.0});
    }
    paint_ports(brush, box, index);
}

typedef struct Shape {
    const Brush *brush;
    int index;
} Shape;

static void paint_stamp(cairo_t *cr, const void *data) {
    const Shape *shape = data;
    Brush brush = *shape->brush;
    brush.cr = cr;
    paint_shape(&brush, shape->index);
}

static void stamp_shape(const Brush *brush, int index) {
    const EdBox *box = ed_diagram_box(brush->diagram, index);
    guint key = ((guint)box->rect.height * ED_FAMILY_COUNT + (guint)box->family) * (ED_FAULT_ERROR + 1) + box->fault;
    key = key << 2 | (guint)box->selected << 1 | brush->overlay->dark;
    for (EdPort port = 0; port < ED_PORT_COUNT; port++)
        key = key << 2 | (guint)box->has_port[port] << 1 | box->is_wired[port];
    /* A whole number of pixels, so that the box's edges are as sharp as they can be. */
    double margin = ceil(SHAPE_MARGIN * brush->zoom) / brush->zoom;
    ed_stamps_press(brush->painter->stamps, brush->cr, key, ed_rect_grown(box->rect, margin), paint_stamp,
                    &(Shape){brush, index});
}

static void paint_words(const Brush *brush, const EdBox *box) {
    EdRect rect = box->rect;
    if (box->family == ED_FAMILY_NOTE) {
        PangoLayout *text = text_of(brush, TEXT_NOTE, box->markup);
        pango_layout_set_height(text, pango_units_from_double(rect.height - 2));
        paint_text(brush, text, (EdPoint){rect.x + TEXT_GAP, ed_rect_centre(rect).y}, brush->theme->text);
        return;
    }
    EdPoint at = {rect.x + STRIP + TEXT_GAP, rect.y + ED_BOX_HEIGHT / 2.0};
    paint_text(brush, text_of(brush, TEXT_SENTENCE, box->markup), at, brush->theme->text);
    if (box->note)
        paint_text(brush, text_of(brush, TEXT_REMARK, box->note), (EdPoint){at.x, rect.y + rect.height - 12},
                   brush->theme->dim);
}

static void paint_box(const Brush *brush, int index) {
    const EdBox *box = ed_diagram_box(brush->diagram, index);
    const EdOverlay *overlay = brush->overlay;
    for (EdMark mark = 0; mark < ED_MARK_COUNT; mark++)
        if (box->has_mark[mark] && mark != overlay->mark)
            paint_mark(brush, mark, ed_box_mark(box, mark));
    if (box->agents || index == overlay->target || hovers(brush, ED_PART_BOX, index) ||
        hovers(brush, ED_PART_PORT, index))
        paint_shape(brush, index);
    else
        stamp_shape(brush, index);
    paint_words(brush, box);
    paint_badges(brush, box, index);
}

static void paint_in_detail(const Brush *brush) {
    cairo_t *cr = brush->cr;
    double unsettled = brush->overlay->unsettled;
    if (unsettled > 0) { /* wires fade in where they will be */
        cairo_push_group(cr);
        paint_wires(brush);
        cairo_pop_group_to_source(cr);
        cairo_paint_with_alpha(cr, 1 - unsettled);
    } else {
        paint_wires(brush);
    }
    for (int selected = 0; selected <= 1; selected++) /* what is dragged passes over the rest */
        for (int i = 0; i < ed_diagram_box_count(brush->diagram); i++) {
            const EdBox *box = ed_diagram_box(brush->diagram, i);
            if (box->selected != selected || !ed_rect_overlaps(brush->visible, box->rect))
                continue;
            cairo_save(cr);
            cairo_translate(cr, box->came_from.x * unsettled, box->came_from.y * unsettled);
            paint_box(brush, i);
            cairo_restore(cr);
        }
}

/* Whole pixels need no blending, which is what makes thousands of these cheap. */
static void fill_pixels(const Brush *brush, EdRect rect, Colour colour) {
    if (!ed_rect_overlaps(brush->visible, rect))
        return;
    cairo_rectangle(brush->cr, rect.x, rect.y, fmax(rect.width, 1 / brush->zoom), fmax(rect.height, 1 / brush->zoom));
    fill(brush->cr, colour, 1);
}

static void paint_blocks(const Brush *brush) {
    const Theme *theme = brush->theme;
    ED_EACH_BOX (box, brush->diagram) {
        if (box->selected || box->agents || box->fault != ED_FAULT_NONE)
            fill_pixels(brush, ed_rect_grown(box->rect, 2 / brush->zoom),
                        box->selected ? theme->accent
                        : box->agents ? colour_of_trace(theme, box)
                                      : colour_of_fault(theme, box->fault));
        fill_pixels(brush, box->rect, FAMILIES[box->family].colour);
    }
}

static void paint_from_afar(const Brush *brush) {
    const Theme *theme = brush->theme;
    cairo_set_antialias(brush->cr, CAIRO_ANTIALIAS_NONE);
    ED_EACH_WIRE (wire, brush->diagram)
        for (int i = 1; i < wire->point_count; i++)
            fill_pixels(brush, ed_rect_between(wire->points[i - 1], wire->points[i]),
                        wire->faulty ? theme->error : colour_of_port(theme, wire->port));
    paint_blocks(brush);
    cairo_set_antialias(brush->cr, CAIRO_ANTIALIAS_DEFAULT);
}

/* ---- Ground and overlay ---- */

/* In pixels, before the camera applies. */
static void paint_ground(const Brush *brush) {
    EdRect visible = brush->visible;
    use_colour(brush->cr, brush->theme->ground, 1);
    cairo_paint(brush->cr);
    double pitch = DOT_PITCH;
    while (pitch * brush->zoom < 20)
        pitch *= 2;
    EdPoint first = {ceil(visible.x / pitch) * pitch - visible.x, ceil(visible.y / pitch) * pitch - visible.y};
    for (int row = 0; row * pitch < visible.height; row++) {
        for (int column = 0; column * pitch < visible.width; column++)
            cairo_rectangle(brush->cr, round((first.x + column * pitch) * brush->zoom),
                            round((first.y + row * pitch) * brush->zoom), 1, 1);
        fill(brush->cr, brush->theme->dots, 1);
    }
}

static void paint_loose_wire(const Brush *brush) {
    const EdOverlay *overlay = brush->overlay;
    EdPoint from = ed_box_port(ed_diagram_box(brush->diagram, overlay->wire_from), overlay->wire_port);
    EdPoint to = overlay->loose_end;
    double reach = fmin(60, hypot(to.x - from.x, to.y - from.y) / 2);
    EdPoint pull =
        overlay->wire_port == ED_PORT_NEXT ? (EdPoint){from.x, from.y + reach} : (EdPoint){from.x + reach, from.y};
    EdPoint end = towards(to, pull, ARROW);
    Colour colour = colour_of_port(brush->theme, overlay->wire_port);
    cairo_move_to(brush->cr, from.x, from.y);
    cairo_curve_to(brush->cr, pull.x, pull.y, pull.x, pull.y, end.x, end.y);
    stroke(brush->cr, colour, 2.4);
    paint_arrowhead(brush->cr, pull, to, colour);
}

/* The wire is drawn again, over the box that hides it. */
static void paint_splice(const Brush *brush) {
    bool on_failure = ed_diagram_wire(brush->diagram, brush->overlay->splice)->port == ED_PORT_ELSE;
    paint_wire(brush, brush->overlay->splice);
    ED_EACH_BOX (box, brush->diagram)
        if (box->selected)
            paint_tag(brush, on_failure ? "On failure" : "Insert here",
                      (EdPoint){box->rect.x + box->rect.width * 0.77, box->rect.y - 3}, brush->theme->accent,
                      brush->theme->ground);
}

static void paint_overlay(const Brush *brush) {
    const EdOverlay *overlay = brush->overlay;
    if (overlay->wire_from != ED_NO_BOX)
        paint_loose_wire(brush);
    if (overlay->mark != ED_MARK_COUNT) {
        EdRect rect = ed_box_mark(&(EdBox){0}, overlay->mark);
        paint_mark(brush, overlay->mark,
                   (EdRect){overlay->loose_end.x - rect.width / 2, overlay->loose_end.y - 8, rect.width, rect.height});
    }
    if (overlay->splice >= 0)
        paint_splice(brush);
    if (overlay->band.width > 0 || overlay->band.height > 0) {
        cairo_rectangle(brush->cr, overlay->band.x, overlay->band.y, overlay->band.width, overlay->band.height);
        use_colour(brush->cr, brush->theme->accent, 0.15);
        cairo_fill_preserve(brush->cr);
        stroke(brush->cr, brush->theme->accent, 1 / brush->zoom);
    }
}

/* In pixels. The frame is the part that is in sight. */
static void paint_overview(const Brush *brush, EdOverview overview, EdRect visible) {
    cairo_t *cr = brush->cr;
    cairo_save(cr);
    trace_rounded(cr, ed_rect_grown(overview.rect, 4), 5, 5);
    use_colour(cr, brush->theme->box, 0.92);
    cairo_fill_preserve(cr);
    stroke(cr, brush->theme->border, 1);
    cairo_translate(cr, overview.rect.x, overview.rect.y);
    cairo_scale(cr, overview.scale, overview.scale);
    cairo_translate(cr, -overview.shown.x, -overview.shown.y);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    Brush small = *brush;
    small.visible = overview.shown;
    small.zoom = overview.scale;
    paint_blocks(&small);
    cairo_rectangle(cr, visible.x, visible.y, visible.width, visible.height);
    stroke(cr, brush->theme->accent, 1 / overview.scale);
    cairo_restore(cr);
}

void ed_painter_paint(EdPainter *painter, cairo_t *cr, const EdDiagram *diagram, const EdOverlay *overlay,
                      EdRect visible, double zoom) {
    Brush brush = {painter, cr, diagram, overlay, overlay->dark ? &DARK : &LIGHT, visible, zoom};
    ed_stamps_prepare(painter->stamps, zoom, overlay->scale);
    paint_ground(&brush);
    cairo_save(cr);
    cairo_translate(cr, round(-visible.x * zoom), round(-visible.y * zoom));
    cairo_scale(cr, zoom, zoom);
    brush.visible = ed_rect_grown(visible, ED_COLUMN_GAP); /* marks, badges and labels reach beyond their boxes */
    if (zoom < ED_DETAIL_ZOOM)
        paint_from_afar(&brush);
    else
        paint_in_detail(&brush);
    paint_overlay(&brush);
    cairo_restore(cr);
    EdOverview overview = ed_diagram_overview(diagram, visible, zoom);
    if (overview.scale > 0)
        paint_overview(&brush, overview, visible);
    if (overlay->focused) {
        cairo_rectangle(cr, 0, 0, visible.width * zoom, visible.height * zoom);
        stroke(cr, brush.theme->accent, 2);
    }
}
