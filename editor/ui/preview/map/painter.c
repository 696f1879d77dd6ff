/* The painter: draws a stage's world into an image, and keeps what does not change from one frame to the next. */
#include "ui/preview/map/painter.h"

#include "base/table.h"
#include "core/session/dossier.h"
#include "ui/widgets/paint.h"

#include <math.h>

static const EdMapTheme LIGHT = {0xe7e9e4, 0xfbf6ec, 0x5b5668, 0x2e2a38, 0xffffff, 0x3584e4, 0xe01b24};
static const EdMapTheme DARK = {0x1d1e20, 0x45434a, 0x9793a3, 0xf4f2f7, 0x2a292f, 0x78aeed, 0xff7b63};

enum { LEAST_DETAILED_TOKEN = 14, MOST_DETAILED_TOKENS = 100, LONGEST_PILL = 260 };

void ed_map_painter_init(EdMapPainter *painter, EdStage *stage, const EdLayout *layout, PangoContext *pango) {
    *painter = (EdMapPainter){.stage = stage,
                              .session = stage->session,
                              .layout = layout,
                              .text = pango_layout_new(pango),
                              .ground_labels = g_array_new(FALSE, FALSE, sizeof(EdBounds)),
                              .labels = {layout, g_array_new(FALSE, FALSE, sizeof(EdBounds))},
                              .looks = ed_looks_new(),
                              .sprites = ed_sprites_new()};
    pango_layout_set_ellipsize(painter->text, PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(painter->text, TRUE);
}

void ed_map_painter_forget(EdMapPainter *painter) {
    g_hash_table_remove_all(painter->looks);
    g_clear_pointer(&painter->furnished, cairo_surface_destroy);
    g_clear_pointer(&painter->ground, cairo_surface_destroy);
}

void ed_map_painter_clear(EdMapPainter *painter) {
    ed_map_painter_forget(painter);
    g_hash_table_unref(painter->looks);
    g_hash_table_unref(painter->sprites);
    g_array_unref(painter->ground_labels);
    g_array_unref(painter->labels.boxes);
    g_object_unref(painter->text);
}

cairo_surface_t *ed_map_painter_new_surface(const EdMapPainter *painter, int width, int height) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width * painter->pixel_ratio, height * painter->pixel_ratio);
    cairo_surface_set_device_scale(surface, painter->pixel_ratio, painter->pixel_ratio);
    return surface;
}

void ed_map_painter_set_text(EdMapPainter *painter, const char *text, double pixels, int most_width, int *width,
                             int *height) {
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_absolute_size(font, round(pixels) * PANGO_SCALE);
    pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    pango_layout_set_font_description(painter->text, font);
    pango_font_description_free(font);
    pango_layout_set_width(painter->text, most_width < 0 ? -1 : most_width * PANGO_SCALE);
    pango_layout_set_text(painter->text, text, -1);
    pango_layout_get_pixel_size(painter->text, width, height);
}

EdBounds ed_measure_pill(EdMapPainter *painter, const char *text, double pixels) {
    int width = 0, height = 0;
    ed_map_painter_set_text(painter, text, pixels, LONGEST_PILL, &width, &height);
    return (EdBounds){0, 0, round(MAX(width + pixels * 0.9, height + 2)), height + 2};
}

void ed_paint_pill(EdMapPainter *painter, cairo_t *cr, EdBounds box, EdColor fill, EdColor ink) {
    int width = 0, height = 0;
    pango_layout_get_pixel_size(painter->text, &width, &height);
    ed_paint_rounded(cr, box.left, box.top, box.right - box.left, box.bottom - box.top, (box.bottom - box.top) / 2);
    ed_set_color(cr, 0, 0.18);
    cairo_set_line_width(cr, 2);
    cairo_stroke_preserve(cr);
    ed_set_color(cr, fill, 1);
    cairo_fill(cr);
    ed_set_color(cr, ink, 1);
    cairo_move_to(cr, round(ed_bounds_centre(box).x - width / 2.0), round(ed_bounds_centre(box).y - height / 2.0));
    pango_cairo_show_layout(cr, painter->text);
    cairo_new_path(cr);
}

/* A scene's tiles and areas change only with a reload; a game's at any time. */
static guint64 digest_plan(const EdMapPainter *painter) {
    guint64 digest = painter->layout->floor.changes;
    if (!ed_session_get_feed(painter->session))
        return 0;
    BkArea area;
    for (uint32_t i = 0; ed_view_area(painter->session, i, &area); i++) {
        BkVector corners[] = {area.from, area.to};
        digest = bk_hash_bytes(digest * 1000003 + g_str_hash(area.name), corners, sizeof corners);
    }
    return digest;
}

static void keep_ground(EdMapPainter *painter) {
    const EdCamera *camera = &painter->layout->camera, *old = &painter->ground_camera;
    guint64 plan = digest_plan(painter);
    if (plan != painter->ground_plan || camera->scale != old->scale || camera->left != old->left ||
        camera->top != old->top || camera->width != old->width || camera->height != old->height ||
        painter->ground_has_grid != painter->stage->building || painter->ground_height != painter->layout->floor.z)
        g_clear_pointer(&painter->ground, cairo_surface_destroy);
    g_array_set_size(painter->labels.boxes, 0);
    if (painter->ground) {
        g_array_append_vals(painter->labels.boxes, painter->ground_labels->data, painter->ground_labels->len);
    } else {
        painter->ground = ed_map_painter_new_surface(painter, camera->width, camera->height);
        g_clear_pointer(&painter->furnished, cairo_surface_destroy);
        painter->ground_camera = *camera;
        painter->ground_plan = plan;
        painter->ground_height = painter->layout->floor.z;
        painter->ground_has_grid = painter->stage->building;
        cairo_t *cr = cairo_create(painter->ground);
        ed_paint_ground(painter, cr);
        cairo_destroy(cr);
        g_array_append_vals(g_array_set_size(painter->ground_labels, 0), painter->labels.boxes->data,
                            painter->labels.boxes->len);
    }
}

/* Makes `surface` the one that is painted on, and a copy of `under`. */
static void begin_over(EdMapPainter *painter, cairo_surface_t *surface, cairo_surface_t *under) {
    painter->cr = cairo_create(surface);
    cairo_set_operator(painter->cr, CAIRO_OPERATOR_SOURCE);
    cairo_set_source_surface(painter->cr, under, 0, 0);
    cairo_paint(painter->cr);
    cairo_set_operator(painter->cr, CAIRO_OPERATOR_OVER);
}

/* A small crate at the agent's side for each of the first things that it holds. */
static void paint_load(EdMapPainter *painter, const EdFigure *figure, EdBounds box) {
    double side = round((box.right - box.left) * 0.36);
    BkProperty item;
    for (uint32_t i = 0, shown = 0;
         shown < 2 && ed_view_property(painter->session, figure->id, BK_PROPERTY_STOCK, i, &item); i++) {
        if (item.value.number <= 0)
            continue;
        ed_paint_rounded(painter->cr, box.right - side * (0.7 + shown++), box.bottom - side * 0.8, side, side,
                         side / 4);
        ed_set_color(painter->cr, ed_word_color(item.name), 1);
        cairo_fill_preserve(painter->cr);
        ed_set_color(painter->cr, ed_is_about_to_spoil(&item) ? ED_STUCK_COLOR : 0xffffff, 1);
        cairo_set_line_width(painter->cr, 1.2);
        cairo_stroke(painter->cr);
    }
}

/* A shadow to stand on, and a point on the rim that shows which way the agent looks. */
static void paint_stance(EdMapPainter *painter, const EdFigure *figure, EdBounds box, EdColor color) {
    cairo_t *cr = painter->cr;
    double radius = (box.right - box.left) / 2;
    if (!figure->info.mounted_on) {
        BkVector foot = ed_bounds_centre(figure->box);
        cairo_arc(cr, foot.x + radius * 0.06, foot.y + radius * 0.18, radius, 0, 2 * G_PI);
        ed_set_color(cr, 0, 0.2);
        cairo_fill(cr);
    }
    BkVector centre = ed_bounds_centre(box);
    static const double POINT[][2] = {{-0.5, 0.8}, {0, 1.3}, {0.5, 0.8}};
    for (size_t i = 0; i < G_N_ELEMENTS(POINT); i++) {
        BkVector corner = ed_turn_offset(figure->info.facing, POINT[i][0] * radius, POINT[i][1] * radius);
        cairo_line_to(cr, centre.x + corner.x, centre.y + corner.y);
    }
    ed_set_color(cr, color, 1);
    cairo_fill(cr);
}

static void paint_agent(EdMapPainter *painter, const EdFigure *figure) {
    if (ed_token_is_dot(figure) || figure->is_covered)
        return;
    EdColor color = ed_agent_color(ed_session_get_history(painter->session), figure->id);
    EdBounds box = figure->box;
    double size = box.right - box.left;
    bool detailed = size >= LEAST_DETAILED_TOKEN && painter->layout->agent_count <= MOST_DETAILED_TOKENS;
    if (detailed && figure->walking) {
        double stride = (box.left * 1.3 + box.top * 0.7) / painter->layout->camera.scale * G_PI;
        double hop = round(fabs(sin(stride)) * size * 0.09);
        box = (EdBounds){box.left, box.top - hop, box.right, box.bottom - hop};
    }
    if (detailed)
        paint_stance(painter, figure, box, color);
    ed_paint_token(painter, figure->info.definition, box, color);
    if (detailed)
        paint_load(painter, figure, box);
}

static void paint_layer(EdMapPainter *painter, EdLayer layer) {
    for (guint i = 0; i < painter->layout->figures->len; i++) {
        const EdFigure *figure = &g_array_index(painter->layout->figures, EdFigure, i);
        if (figure->layer != layer)
            continue;
        if (layer == ED_LAYER_AGENT)
            paint_agent(painter, figure);
        else
            ed_paint_object(painter, figure->info.definition, figure->box,
                            layer >= ED_LAYER_HELD ? (BkVector){0, 1, 0} : figure->info.facing,
                            figure->info.is_enabled ? 1 : 0.4);
    }
}

static guint64 digest_furniture(const EdMapPainter *painter) {
    guint64 digest = painter->stage->heat_revision;
    for (guint i = 0; i < painter->layout->figures->len; i++) {
        const EdFigure *figure = &g_array_index(painter->layout->figures, EdFigure, i);
        if (figure->layer > ED_LAYER_SOLID)
            continue;
        double look = figure->box.left * 65537 + figure->box.top * 8 + figure->info.is_enabled;
        double turn = (figure->info.facing.x * 1021 + figure->info.facing.y) * 1024;
        digest = ((digest + figure->id) * 1000003 + (guint64)(gint64)look) * 1000003 + (guint64)(gint64)turn;
    }
    return digest;
}

/* Objects outnumber agents, and seldom move. */
static void keep_furniture(EdMapPainter *painter) {
    guint64 digest = digest_furniture(painter);
    if (painter->furnished && digest == painter->furniture)
        return;
    if (!painter->furnished)
        painter->furnished =
            ed_map_painter_new_surface(painter, painter->layout->camera.width, painter->layout->camera.height);
    painter->furniture = digest;
    begin_over(painter, painter->furnished, painter->ground);
    ed_paint_traffic(painter);
    paint_layer(painter, ED_LAYER_FLAT);
    paint_layer(painter, ED_LAYER_SOLID);
    ed_paint_pressure(painter);
    g_clear_pointer(&painter->cr, cairo_destroy);
}

static void outline(EdMapPainter *painter, EdBounds box, bool is_round, EdColor color, double alpha) {
    const EdCamera *camera = &painter->layout->camera;
    box = (EdBounds){MAX(box.left - 3, -40), MAX(box.top - 3, -40), MIN(box.right + 3, camera->width + 40),
                     MIN(box.bottom + 3, camera->height + 40)};
    double side = MIN(box.right - box.left, box.bottom - box.top);
    if (side <= 0)
        return;
    ed_paint_rounded(painter->cr, box.left, box.top, box.right - box.left, box.bottom - box.top,
                     is_round ? side / 2 : MIN(side / 2, 6));
    ed_set_color(painter->cr, color, alpha * 0.16);
    cairo_fill_preserve(painter->cr);
    ed_set_color(painter->cr, color, alpha);
    cairo_set_line_width(painter->cr, 2);
    cairo_stroke(painter->cr);
}

static void outline_figure(EdMapPainter *painter, BkObjectId object, double alpha) {
    const EdFigure *figure = ed_layout_find(painter->layout, object);
    if (!figure)
        return;
    bool is_agent = figure->layer == ED_LAYER_AGENT;
    const EdHistory *history = ed_session_get_history(painter->session);
    outline(painter, figure->box, is_agent, is_agent ? ed_agent_color(history, object) : painter->theme->accent, alpha);
}

static void paint_selection(EdMapPainter *painter) {
    const EdStage *stage = painter->stage;
    outline_figure(painter, stage->pointed, 0.55);
    outline_figure(painter, stage->building ? stage->picked : ed_session_get_agent(stage->session), 1);
    if (!stage->building)
        outline_figure(painter, ed_session_get_object(stage->session), 1);
    BkArea area;
    for (uint32_t i = 0; stage->area && ed_view_area(painter->session, i, &area); i++) {
        EdBounds box = {area.from.x - 0.5, area.from.y - 0.5, area.to.x + 0.5, area.to.y + 0.5};
        if (g_str_equal(area.name, stage->area) && ed_layout_shows_height(painter->layout, area.from.z))
            outline(painter, ed_camera_box(&painter->layout->camera, box), false, painter->theme->accent, 0.8);
    }
}

static void paint_sketch(EdMapPainter *painter, const EdSketch *sketch) {
    const EdCamera *camera = &painter->layout->camera;
    EdBounds box = ed_camera_box(camera, sketch->box);
    if (sketch->tool == ED_TOOL_WALL) {
        double inset = camera->scale / 2;
        cairo_rectangle(painter->cr, box.left + inset, box.top + inset, MAX(box.right - box.left - 2 * inset, 0.01),
                        MAX(box.bottom - box.top - 2 * inset, 0.01));
        cairo_set_line_width(painter->cr, MAX(inset, 1));
        ed_set_color(painter->cr, painter->theme->accent, 0.8);
        cairo_stroke(painter->cr);
        return;
    }
    outline(painter, box, false, sketch->blocked ? painter->theme->warning : painter->theme->accent, 0.9);
    if (sketch->definition)
        ed_paint_object(painter, sketch->definition, box, sketch->facing, 0.8);
}

cairo_surface_t *ed_map_painter_paint(EdMapPainter *painter, bool dark, int pixel_ratio, const EdSketch *sketch) {
    const EdMapTheme *theme = dark ? &DARK : &LIGHT;
    if (painter->theme != theme || painter->pixel_ratio != pixel_ratio) {
        ed_map_painter_forget(painter);
        g_hash_table_remove_all(painter->sprites);
    }
    painter->theme = theme;
    painter->pixel_ratio = pixel_ratio;
    cairo_surface_t *surface =
        ed_map_painter_new_surface(painter, painter->layout->camera.width, painter->layout->camera.height);
    BkDefinitionInfo effect;
    painter->has_effects =
        bk_library_definition(ed_session_get_library(painter->session), "effect", 0, &effect, sizeof effect);
    keep_ground(painter);
    keep_furniture(painter);
    begin_over(painter, surface, painter->furnished);
    ed_paint_passages(painter);
    ed_paint_signals(painter);
    ed_paint_gatherings(painter);
    ed_paint_errands(painter);
    paint_selection(painter);
    paint_layer(painter, ED_LAYER_AGENT);
    paint_layer(painter, ED_LAYER_HELD);
    paint_layer(painter, ED_LAYER_TRAY);
    ed_paint_effects(painter);
    for (guint i = 0; i < painter->layout->figures->len; i++)
        if (g_array_index(painter->layout->figures, EdFigure, i).layer == ED_LAYER_AGENT)
            ed_paint_activity(painter, &g_array_index(painter->layout->figures, EdFigure, i));
    ed_paint_piles(painter);
    ed_paint_flaws(painter);
    ed_paint_legend(painter);
    ed_paint_captions(painter);
    if (sketch->shown)
        paint_sketch(painter, sketch);
    g_clear_pointer(&painter->cr, cairo_destroy);
    cairo_surface_flush(surface);
    return surface;
}
