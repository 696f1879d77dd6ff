/* The map's ground: floor, areas and walls, drawn as an architect's plan. */

#include "core/wording/story.h"
#include "ui/preview/map/painter.h"

#include <math.h>

static const double WALL_THICKNESS = 0.42; /* tiles */
enum { LEAST_PLAN_SCALE = 3, LEAST_GRID_SCALE = 10, LEAST_LABEL_SCALE = 6, MOST_AVOIDED = 200, SIGN_COLOR = 0x5b5668 };

typedef struct Ground {
    EdMapPainter *painter;
    cairo_t *cr;
    const EdCamera *camera;
    BkFloorInfo map;
    int left, top, right, bottom; /* the tiles in view, with a ring of wall round the map */
} Ground;

static bool is_floor(const Ground *ground, int x, int y) {
    return x >= 0 && y >= 0 && x < (int)ground->map.width && y < (int)ground->map.height &&
           ground->map.tiles[(size_t)y * ground->map.width + (size_t)x] != BK_TILE_WALL;
}

/* Wall that is written in the map and borders on floor. The rest is simply outside. */
static bool is_wall(const Ground *ground, int x, int y) {
    if (x < 0 || y < 0 || x >= (int)ground->map.width || y >= (int)ground->map.height || is_floor(ground, x, y))
        return false;
    for (int i = 0; i < 9; i++)
        if (is_floor(ground, x + i % 3 - 1, y + i / 3 - 1))
            return true;
    return false;
}

static void add_box(const Ground *ground, double left, double top, double right, double bottom) {
    BkVector from = ed_camera_to_pixel(ground->camera, (BkVector){left, top, 0});
    BkVector to = ed_camera_to_pixel(ground->camera, (BkVector){right, bottom, 0});
    /* Cairo's coordinates are of limited range. */
    double x = round(MAX(from.x, -2)), y = round(MAX(from.y, -2));
    cairo_rectangle(ground->cr, x, y, MAX(round(MIN(to.x, ground->camera->width + 2)) - x, 0),
                    MAX(round(MIN(to.y, ground->camera->height + 2)) - y, 0));
}

/* Each stretch of floor reaches to the middle of the walls round it. */
static void add_floor(const Ground *ground) {
    double width = ground->map.width, height = ground->map.height;
    for (int y = ground->top; y <= ground->bottom; y++) {
        for (int x = ground->left; x <= ground->right; x++) {
            int first = x;
            while (x <= ground->right && is_floor(ground, x, y))
                x++;
            if (x > first)
                add_box(ground, MAX(first - 1, -0.5), MAX(y - 1, -0.5), MIN(x, width - 0.5), MIN(y + 1, height - 0.5));
        }
    }
}

static void add_walls(const Ground *ground) {
    double half = MAX(round(WALL_THICKNESS * ground->camera->scale), 1) / 2 / ground->camera->scale;
    for (int y = ground->top; y <= ground->bottom; y++) {
        for (int x = ground->left; x <= ground->right; x++) {
            if (!is_wall(ground, x, y))
                continue;
            bool east = is_wall(ground, x + 1, y), south = is_wall(ground, x, y + 1);
            bool west = is_wall(ground, x - 1, y), north = is_wall(ground, x, y - 1);
            /* A wall that ends, as at a doorway, runs to the edge of its tile. */
            bool across = (east || west) && !north && !south, down = (north || south) && !east && !west;
            add_box(ground, x - (across ? 0.5 : half), y - half, x + (east ? 1 : across ? 0.5 : half), y + half);
            add_box(ground, x - half, y - (down ? 0.5 : half), x + half, y + (south ? 1 : down ? 0.5 : half));
            if (east && south && is_wall(ground, x + 1, y + 1))
                add_box(ground, x, y, x + 1, y + 1);
        }
    }
}

/* From far away there are more tiles than pixels, so each pixel looks up its tile. */
static void paint_from_afar(const Ground *ground) {
    const EdCamera *camera = ground->camera;
    const EdMapTheme *theme = ground->painter->theme;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, camera->width, camera->height);
    unsigned char *data = cairo_image_surface_get_data(image);
    for (int row = 0; data && row < camera->height; row++) {
        guint32 *pixels = (guint32 *)(void *)(data + (size_t)row * (size_t)cairo_image_surface_get_stride(image));
        for (int column = 0; column < camera->width; column++) {
            BkVector at = ed_camera_to_world(camera, column + 0.5, row + 0.5);
            double x = round(at.x), y = round(at.y);
            if (x >= 0 && y >= 0 && x < ground->map.width && y < ground->map.height)
                pixels[column] = 0xff000000 | (is_floor(ground, (int)x, (int)y) ? theme->floor : theme->wall);
        }
    }
    cairo_surface_mark_dirty(image);
    cairo_set_source_surface(ground->cr, image, 0, 0);
    cairo_paint(ground->cr);
    cairo_surface_destroy(image);
}

static void paint_grid(const Ground *ground, double alpha) {
    const EdCamera *camera = ground->camera;
    if (camera->scale < LEAST_GRID_SCALE)
        return;
    double left = fmod(camera->left + camera->scale / 2, camera->scale);
    double top = fmod(camera->top + camera->scale / 2, camera->scale);
    for (int i = 0; left + i * camera->scale < camera->width; i++)
        cairo_rectangle(ground->cr, round(left + i * camera->scale), 0, 1, camera->height);
    for (int i = 0; top + i * camera->scale < camera->height; i++)
        cairo_rectangle(ground->cr, 0, round(top + i * camera->scale), camera->width, 1);
    ed_set_color(ground->cr, ground->painter->theme->ink, alpha);
    cairo_fill(ground->cr);
}

static bool is_walled(const Ground *ground, double x, double y) {
    return ground->map.width && !is_floor(ground, (int)CLAMP(x, -1, G_MAXINT16), (int)CLAMP(y, -1, G_MAXINT16));
}

/* A room's tint reaches under the walls that stand at its corners, as its floor does. */
static void tint_area(const Ground *ground, const BkArea *area, guint index) {
    BkVector from = area->from, to = area->to;
    bool west = is_walled(ground, from.x - 1, from.y) || is_walled(ground, from.x - 1, to.y);
    bool east = is_walled(ground, to.x + 1, from.y) || is_walled(ground, to.x + 1, to.y);
    bool north = is_walled(ground, from.x, from.y - 1) || is_walled(ground, to.x, from.y - 1);
    bool south = is_walled(ground, from.x, to.y + 1) || is_walled(ground, to.x, to.y + 1);
    add_box(ground, from.x - (west ? 1 : 0.5), from.y - (north ? 1 : 0.5), to.x + (east ? 1 : 0.5),
            to.y + (south ? 1 : 0.5));
    static const EdColor TINTS[] = {0x9141ac, 0x1c9ad8, 0x33b86a, 0xf0b400, 0xe6703a, 0x77a05a, 0xd5407f};
    ed_set_color(ground->cr, TINTS[index % G_N_ELEMENTS(TINTS)], 0.11);
    cairo_fill(ground->cr);
}

static bool is_bare(const Ground *ground, int x, int y) {
    const GArray *figures = ground->painter->layout->figures;
    BkVector at = ed_camera_to_pixel(ground->camera, (BkVector){x, y, 0});
    if (ground->map.tiles[(size_t)y * ground->map.width + (size_t)x] != BK_TILE_FLOOR)
        return false;
    for (guint i = 0; i < MIN(figures->len, MOST_AVOIDED); i++) {
        const EdFigure *figure = &g_array_index(figures, EdFigure, i);
        if (figure->layer == ED_LAYER_FLAT && ed_bounds_hold(figure->box, at.x, at.y))
            return false;
    }
    return true;
}

/* The middle of the longest stretch of free floor, nearest the area's centre; there the name hides behind nothing. */
static EdBounds room_for_label(const Ground *ground, const BkArea *area) {
    EdBounds best = {area->from.x - 0.5, area->from.y - 0.5, area->to.x + 0.5, area->from.y + 0.5};
    double best_merit = -INFINITY, middle = (area->from.y + area->to.y) / 2;
    int left = (int)MAX(area->from.x, MAX(ground->left, 0)), top = (int)MAX(area->from.y, MAX(ground->top, 0));
    int right = (int)MIN(area->to.x, MIN(ground->right, ground->map.width - 1.0));
    int bottom = (int)MIN(area->to.y, MIN(ground->bottom, ground->map.height - 1.0));
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            int first = x;
            while (x <= right && is_bare(ground, x, y))
                x++;
            double merit = x - first + (y > middle ? middle - y : y - middle) * 0.4 + y * 0.01;
            if (x > first && merit > best_merit) {
                best_merit = merit;
                best = (EdBounds){first - 0.5, y - 0.5, x - 0.5, y + 0.5};
            }
        }
    }
    return best;
}

/* The longest stretch of wall along the row, within the area's width; empty if there is none. */
static EdBounds wall_along(const Ground *ground, const BkArea *area, int y) {
    EdBounds best = {0};
    int right = (int)MIN(area->to.x + 1, ground->right);
    for (int x = (int)MAX(area->from.x - 1, ground->left); x <= right; x++) {
        int first = x;
        while (x <= right && is_wall(ground, x, y))
            x++;
        if (x - first > best.right - best.left)
            best = (EdBounds){first - 0.5, y - 0.5, x - 0.5, y + 0.5};
    }
    return best;
}

/* A name stands on the room's wall, where nobody walks; failing that, on its floor. */
static void label_area(const Ground *ground, const BkArea *area) {
    EdMapPainter *painter = ground->painter;
    const BkNode *scene =
        ed_version_scene(ed_session_get_version(painter->session), ed_session_get_scene(painter->session));
    const BkNode *node = scene ? bk_node_find(scene, "area", area->name) : NULL;
    g_autofree char *name = ed_story_words(node ? bk_node_get(node, "name") : NULL, area->name);
    EdBounds size = ed_measure_pill(painter, name, CLAMP(ground->camera->scale * 0.36, 9, 13));
    EdBounds places[] = {wall_along(ground, area, (int)CLAMP(area->from.y - 1, -1, G_MAXINT16)),
                         wall_along(ground, area, (int)CLAMP(area->to.y + 1, -1, G_MAXINT16)),
                         room_for_label(ground, area)};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        bool is_on_wall = i + 1 < G_N_ELEMENTS(places);
        BkVector centre = ed_camera_to_pixel(ground->camera, ed_bounds_centre(places[i]));
        double left = round(centre.x - size.right / 2), top = round(centre.y - size.bottom / 2) + 1;
        EdBounds box = {left, top, left + size.right, top + size.bottom - 2};
        if ((is_on_wall && ((places[i].right - places[i].left) * ground->camera->scale < size.right || top < 0)) ||
            !ed_labels_reserve(&painter->labels, box))
            continue;
        if (is_on_wall) {
            ed_paint_pill(painter, ground->cr, box, SIGN_COLOR, 0xffffff);
            return;
        }
        ed_set_color(ground->cr, painter->theme->ink, 0.42);
        cairo_move_to(ground->cr, left + 4, top);
        pango_cairo_show_layout(ground->cr, painter->text);
        cairo_new_path(ground->cr);
        return;
    }
}

static void paint_areas(const Ground *ground, bool as_names) {
    BkArea area;
    for (uint32_t i = 0; ed_view_area(ground->painter->session, i, &area); i++) {
        EdBounds box =
            ed_camera_box(ground->camera, (EdBounds){area.from.x - 1, area.from.y - 1, area.to.x + 1, area.to.y + 1});
        if (!ed_layout_shows_height(ground->painter->layout, area.from.z) || box.right < 0 || box.bottom < 0 ||
            box.left > ground->camera->width || box.top > ground->camera->height)
            continue;
        if (!as_names)
            tint_area(ground, &area, i);
        else if (ground->camera->scale >= LEAST_LABEL_SCALE)
            label_area(ground, &area);
    }
}

static void paint_plan(const Ground *ground) {
    cairo_t *cr = ground->cr;
    const EdMapTheme *theme = ground->painter->theme;
    if (ground->painter->stage->building)
        paint_grid(ground, 0.06);
    cairo_save(cr);
    add_floor(ground);
    cairo_clip(cr);
    ed_set_color(cr, theme->floor, 1);
    cairo_paint(cr);
    paint_grid(ground, ground->painter->stage->building ? 0.1 : 0.035);
    paint_areas(ground, false);
    double drop = round(MAX(ground->camera->scale * 0.1, 1));
    cairo_translate(cr, drop / 2, drop);
    add_walls(ground);
    ed_set_color(cr, 0, 0.12);
    cairo_fill(cr);
    cairo_restore(cr);
    add_walls(ground);
    ed_set_color(cr, theme->wall, 1);
    cairo_fill(cr);
}

void ed_paint_ground(EdMapPainter *painter, cairo_t *cr) {
    const EdCamera *camera = &painter->layout->camera;
    Ground ground = {.painter = painter, .cr = cr, .camera = camera};
    ground.map = painter->layout->floor;
    BkVector from = ed_camera_to_world(camera, 0, 0), to = ed_camera_to_world(camera, camera->width, camera->height);
    ground.left = (int)CLAMP(from.x - 2, 0, ground.map.width);
    ground.top = (int)CLAMP(from.y - 2, 0, ground.map.height);
    ground.right = (int)CLAMP(to.x + 2, 0, ground.map.width);
    ground.bottom = (int)CLAMP(to.y + 2, 0, ground.map.height);

    ed_set_color(cr, ground.map.width ? painter->theme->ground : painter->theme->floor, 1);
    cairo_paint(cr);
    if (ground.map.width && camera->scale >= LEAST_PLAN_SCALE) {
        paint_plan(&ground);
        paint_areas(&ground, true);
        return;
    }
    if (ground.map.width)
        paint_from_afar(&ground);
    paint_grid(&ground, 0.06);
    paint_areas(&ground, false);
    paint_areas(&ground, true);
}
