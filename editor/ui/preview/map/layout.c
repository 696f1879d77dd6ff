/* Where everything on the map is, in pixels. */
#include "ui/preview/map/layout.h"
#include "core/base/ids.h"
#include "core/building/flaws.h"

#include <math.h>

static const double LEAST_SCALE = 0.05, MOST_SCALE = 160, MOST_FITTED_SCALE = 64;
static const double GLIDES_PER_SECOND = 14, LONGEST_GLIDE = 3; /* tiles */
static const double LINE_SPACING = 0.85;                       /* tiles */
enum {
    MARGIN = 6,
    TRAY_SIZE = 18,
    TRAY_GAP = 3,
    MOST_GLIDES = 64,
    MOST_APART = 4,
    LEAST_LINK_SCALE = 6,
    LEAST_SPAN = 8
};

enum { LEFT_MARGIN = 32 }; /* for the tray and the floors' buttons */

BkVector ed_camera_to_pixel(const EdCamera *camera, BkVector point) {
    return (BkVector){camera->left + point.x * camera->scale, camera->top + point.y * camera->scale, 0};
}

BkVector ed_camera_to_world(const EdCamera *camera, double x, double y) {
    return (BkVector){(x - camera->left) / camera->scale, (y - camera->top) / camera->scale, 0};
}

EdBounds ed_camera_box(const EdCamera *camera, EdBounds box) {
    double left = round(camera->left + box.left * camera->scale), top = round(camera->top + box.top * camera->scale);
    return (EdBounds){left, top, left + MAX(round((box.right - box.left) * camera->scale), 1),
                      top + MAX(round((box.bottom - box.top) * camera->scale), 1)};
}

static EdBounds extent_of(EdSession *session) {
    EdBounds all = {-0.5, -0.5, 0, 0}; /* of every floor, so that the view holds still between them */
    BkFloorInfo floor;
    for (uint32_t i = 0; ed_view_floor(session, i, &floor); i++)
        all = (EdBounds){all.left, all.top, MAX(all.right, floor.width - 0.5), MAX(all.bottom, floor.height - 0.5)};
    if (all.right > 0)
        return all;
    EdBounds extent = {-1, -1, LEAST_SPAN, LEAST_SPAN / 2.0};
    g_autoptr(GArray) objects = ed_view_objects(session);
    for (guint i = 0; i < objects->len; i++) {
        BkObjectInfo info = ed_view_object(session, g_array_index(objects, BkObjectId, i));
        EdBounds box = ed_footprint(info.position, info.facing, info.width, info.depth);
        if (info.is_physical)
            extent = (EdBounds){MIN(extent.left, box.left - 1), MIN(extent.top, box.top - 1.5),
                                MAX(extent.right, box.right + 1), MAX(extent.bottom, box.bottom + 1)};
    }
    return extent;
}

void ed_camera_fit(EdCamera *camera, EdSession *session, const GArray *flaws) {
    EdBounds extent = extent_of(session);
    double reach =
        MAX(extent.right - extent.left, extent.bottom - extent.top) / 2; /* further off, its mark stands at the edge */
    EdBounds near = {extent.left - reach, extent.top - reach, extent.right + reach, extent.bottom + reach};
    for (guint i = 0; i < flaws->len; i++) {
        BkVector at = g_array_index(flaws, EdFlaw, i).at;
        if (ed_bounds_hold(near, at.x, at.y))
            extent = (EdBounds){MIN(extent.left, at.x - 0.5), MIN(extent.top, at.y - 0.5),
                                MAX(extent.right, at.x + 0.5), MAX(extent.bottom, at.y + 0.5)};
    }
    double scale = MIN((double)(camera->width - MARGIN - LEFT_MARGIN) / (extent.right - extent.left),
                       (camera->height - 2.0 * MARGIN) / (extent.bottom - extent.top));
    camera->scale = CLAMP(scale > LEAST_SPAN ? floor(scale * 2) / 2 : scale, LEAST_SCALE, MOST_FITTED_SCALE);
    BkVector centre = ed_bounds_centre(extent);
    double spare = camera->width - (extent.right - extent.left) * camera->scale;
    camera->left = round(MAX(spare / 2, LEFT_MARGIN) - extent.left * camera->scale);
    camera->top = round(camera->height / 2.0 - centre.y * camera->scale);
}

void ed_camera_zoom(EdCamera *camera, double factor, double x, double y) {
    BkVector fixed = ed_camera_to_world(camera, x, y);
    camera->scale = CLAMP(camera->scale * factor, LEAST_SCALE, MOST_SCALE);
    camera->left = x - fixed.x * camera->scale;
    camera->top = y - fixed.y * camera->scale;
}

typedef struct Glide {
    BkObjectId agent;
    BkVector at;
} Glide;

void ed_layout_init(EdLayout *layout) {
    *layout = (EdLayout){.camera.scale = 1,
                         .lowest = -INFINITY,
                         .highest = INFINITY,
                         .figures = g_array_new(FALSE, FALSE, sizeof(EdFigure)),
                         .links = g_array_new(FALSE, FALSE, sizeof(EdLink)),
                         .tokens = g_array_new(FALSE, FALSE, sizeof(EdBounds)),
                         .glides = g_hash_table_new_full(ed_id_hash, g_int64_equal, g_free, NULL)};
}

void ed_layout_clear(EdLayout *layout) {
    g_array_unref(layout->figures);
    g_array_unref(layout->tokens);
    g_array_unref(layout->links);
    g_hash_table_unref(layout->glides);
}

static BkVector glide_to(EdLayout *layout, BkObjectId agent, BkVector goal, double seconds) {
    Glide *glide = g_hash_table_lookup(layout->glides, &agent);
    if (!glide) {
        if (g_hash_table_size(layout->glides) < MOST_GLIDES)
            g_hash_table_add(layout->glides, g_memdup2(&(Glide){agent, goal}, sizeof(Glide)));
        return goal;
    }
    double gap = hypot(goal.x - glide->at.x, goal.y - glide->at.y);
    double left = gap > LONGEST_GLIDE || gap < 0.01 ? 0 : exp(-seconds * GLIDES_PER_SECOND);
    glide->at = (BkVector){goal.x + (glide->at.x - goal.x) * left, goal.y + (glide->at.y - goal.y) * left, 0};
    return glide->at;
}

/* Without a `line_step`, those who wait all stand on the access point. They are drawn one behind the other, away from
 * the object. */
static BkVector stand_in_line(EdSession *session, EdFigure *figure, BkVector at) {
    BkRunInfo run, claim;
    if (!figure->info.engaged_with || figure->info.mounted_on || !ed_view_current_run(session, figure->id, &run) ||
        run.phase != BK_RUN_IN_LINE)
        return at;
    for (uint32_t i = 0; ed_view_claim(session, run.object, i, &claim) && claim.agent != figure->id; i++)
        figure->place_in_line += claim.phase == BK_RUN_IN_LINE;
    figure->place_in_line++;
    BkObjectInfo used = ed_view_object(session, run.object);
    g_autofree char *slot = g_strconcat(used.definition, ".", run.slot, NULL);
    if (g_hash_table_contains(ed_session_get_version(session)->rows, slot))
        return at;
    BkVector object = used.position;
    BkVector back = ed_turn_offset((BkVector){at.x - object.x, at.y - object.y, 0}, 0, LINE_SPACING);
    return (BkVector){at.x + back.x * figure->place_in_line, at.y + back.y * figure->place_in_line, 0};
}

BkVector ed_layout_locate(EdSession *session, BkObjectId object) {
    EdFigure figure = {
        .id = object, .info = ed_view_object(session, object), .walking = ed_view_is_walking(session, object)};
    return stand_in_line(session, &figure, ed_view_position(session, object));
}

static void place_agent(EdLayout *layout, EdSession *session, EdFigure *figure, double seconds) {
    double scale = layout->camera.scale;
    figure->walking = ed_view_is_walking(session, figure->id);
    BkVector at = stand_in_line(session, figure, ed_view_position(session, figure->id));
    if (seconds > 0)
        at = glide_to(layout, figure->id, at, seconds);
    at = ed_camera_to_pixel(&layout->camera, at);
    /* Larger than life when far away, so that they can be seen and caught; smaller when seated, to show the seat. */
    double size = round(CLAMP(scale * 1.3, 5, MAX(scale * 0.95, 24)) * (figure->info.mounted_on ? 0.85 : 1));
    double left = round(at.x - size / 2), top = round(at.y - size / 2);
    figure->box = (EdBounds){left, top, left + size, top + size};
}

/* Small, at its carrier's side or side by side on what it lies on. */
static void place_held(const EdLayout *layout, EdSession *session, EdFigure *figure) {
    BkProperty held;
    uint32_t place = 0;
    while (place < MOST_APART && ed_view_property(session, figure->info.holder, BK_PROPERTY_HELD, place, &held) &&
           held.object != figure->id)
        place++;
    BkObjectId carrier = figure->info.holder;
    BkObjectInfo holder = ed_view_object(session, carrier);
    for (; holder.holder; holder = ed_view_object(session, carrier))
        carrier = holder.holder;
    double size = round(CLAMP(layout->camera.scale * 0.75, 3, MAX(layout->camera.scale * 0.55, 13)));
    BkVector at = ed_camera_to_pixel(
        &layout->camera,
        holder.is_agent ? ed_layout_locate(session, carrier)
                        : ed_bounds_centre(ed_footprint(holder.position, holder.facing, holder.width, holder.depth)));
    double shift = holder.is_agent ? size * 0.6 : 0, across = place % 2 ? (place + 1) / -2.0 : place / 2.0;
    double left = round(at.x - size / 2 + shift + across * size * 0.6), top = round(at.y - size / 2 + shift);
    figure->box = (EdBounds){left, top, left + size, top + size};
}

static bool is_in_view(const EdLayout *layout, BkVector point) {
    const EdCamera *camera = &layout->camera;
    BkVector at = ed_camera_to_pixel(camera, point);
    return ed_layout_shows_height(layout, point.z) &&
           ed_bounds_hold((EdBounds){-camera->scale, -camera->scale, camera->width + camera->scale,
                                     camera->height + camera->scale},
                          at.x, at.y);
}

static void add_links(EdLayout *layout, EdSession *session, BkObjectId object) {
    EdLink link = {.object = object};
    for (uint32_t i = 0; ed_view_passage(session, object, i, &link.passage); i++)
        if (is_in_view(layout, link.passage.from) || is_in_view(layout, link.passage.to))
            g_array_append_val(layout->links, link);
}

static void choose_floor(EdLayout *layout, EdSession *session, double height) {
    uint32_t index = ed_view_floor_at(session, height);
    BkFloorInfo above;
    ed_view_floor(session, index, &layout->floor);
    layout->lowest = index > 0 ? layout->floor.z : -INFINITY;
    layout->highest = ed_view_floor(session, index + 1, &above) ? above.z : INFINITY;
}

static int prominence(const EdFigure *figure, BkObjectId selected) {
    return figure->id == selected ? 2 : figure->info.engaged_with != 0;
}

/* Agents do not push each other aside, so a hundred who wait for one table look like one. */
static void find_piles(EdLayout *layout, BkObjectId selected) {
    g_autoptr(GHashTable) tops = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < layout->figures->len; i++) {
        EdFigure *figure = &g_array_index(layout->figures, EdFigure, i);
        if (figure->layer != ED_LAYER_AGENT || figure->walking)
            continue;
        gpointer spot = GUINT_TO_POINTER((guint)(int)figure->box.left * 65537U + (guint)(int)figure->box.top);
        EdFigure *other = g_hash_table_lookup(tops, spot);
        EdFigure *top = other && prominence(other, selected) > prominence(figure, selected) ? other : figure;
        if (other) {
            EdFigure *under = top == other ? figure : other;
            top->pile = MAX(other->pile, 1) + 1;
            under->pile = 0;
            under->is_covered = true;
        }
        g_hash_table_insert(tops, spot, top);
    }
}

void ed_layout_update(EdLayout *layout, EdSession *session, double height, double seconds) {
    choose_floor(layout, session, height);
    const EdCamera *camera = &layout->camera;
    g_autoptr(GArray) objects = ed_view_objects(session);
    g_array_set_size(layout->figures, 0);
    g_array_set_size(layout->tokens, 0);
    g_array_set_size(layout->links, 0);
    if (seconds <= 0)
        g_hash_table_remove_all(layout->glides);
    layout->agent_count = 0;
    bool has_passages = ed_session_has_world(session) && ed_session_get_version(session)->has_passages &&
                        camera->scale >= LEAST_LINK_SCALE;
    double tray_bottom = camera->height - MARGIN;
    for (guint i = 0; i < objects->len; i++) {
        EdFigure figure = {.id = g_array_index(objects, BkObjectId, i)};
        const BkObjectInfo *info = &figure.info;
        figure.info = ed_view_object(session, figure.id);
        if (has_passages && !info->is_agent)
            add_links(layout, session, figure.id);
        if (info->is_physical && !ed_layout_shows_height(layout, info->position.z))
            continue;
        if (!info->is_physical) {
            figure.layer = ED_LAYER_TRAY;
            figure.box = (EdBounds){TRAY_GAP, tray_bottom - TRAY_SIZE, TRAY_GAP + TRAY_SIZE, tray_bottom};
            tray_bottom -= TRAY_SIZE + TRAY_GAP;
        } else if (info->holder) {
            figure.layer = ED_LAYER_HELD;
            place_held(layout, session, &figure);
        } else if (info->is_agent) {
            figure.layer = ED_LAYER_AGENT;
            place_agent(layout, session, &figure, seconds);
        } else {
            figure.layer = info->is_solid ? ED_LAYER_SOLID : ED_LAYER_FLAT;
            figure.box = ed_camera_box(camera, ed_footprint(info->position, info->facing, info->width, info->depth));
        }
        if (figure.box.right < 0 || figure.box.bottom < 0 || figure.box.left > camera->width ||
            figure.box.top > camera->height)
            continue;
        if (figure.layer == ED_LAYER_AGENT)
            layout->agent_count = g_array_append_vals(layout->tokens, &figure.box, 1)->len;
        g_array_append_val(layout->figures, figure);
    }
    find_piles(layout, ed_session_get_agent(session));
}

bool ed_layout_shows_height(const EdLayout *layout, double z) {
    return z >= layout->lowest && z < layout->highest;
}

const EdFigure *ed_layout_find(const EdLayout *layout, BkObjectId object) {
    for (guint i = 0; object && i < layout->figures->len; i++)
        if (g_array_index(layout->figures, EdFigure, i).id == object)
            return &g_array_index(layout->figures, EdFigure, i);
    return NULL;
}

const EdFigure *ed_layout_pick(const EdLayout *layout, double x, double y) {
    const EdFigure *top = NULL;
    for (guint i = 0; i < layout->figures->len; i++) {
        const EdFigure *figure = &g_array_index(layout->figures, EdFigure, i);
        BkVector centre = ed_bounds_centre(figure->box);
        bool hit = figure->layer == ED_LAYER_AGENT
                       ? hypot(x - centre.x, y - centre.y) <= MAX(figure->box.right - centre.x, 4)
                       : ed_bounds_hold(figure->box, x, y);
        if (hit && !figure->is_covered && (!top || figure->layer >= top->layer))
            top = figure;
    }
    return top;
}
