/* Draws the map with its objects and agents, and finds what lies under the pointer. */
#include "game.h"

#include <math.h>

static const uint32_t GROUND = 0x1b2029ff, WALL = 0x46506aff, WALL_FACE = 0x323a4fff, FLOOR = 0xe6e1d6ff,
                      FLOOR_OTHER = 0xe0dbcfff, SHADOW = 0x00000024, INK = 0x252b38ff, WHITE = 0xffffffff,
                      SELECTION = 0xf5a623ff;

/* ---- The camera ---- */

void map_arrange(Game *game, SDL_Rect view) {
    Camera *camera = &game->camera;
    const Nav *map = &game->colony.nav;
    double fit = fmin(view.w / (map->width + 1.0), view.h / (map->height + 1.0));
    int tile = (int)SDL_clamp(fit * camera->zoom, 2, 128);
    if (tile != camera->tile)
        painter_forget_pictures(&game->painter);

    double slack_x = fmax(0, map->width + 1.0 - (double)view.w / tile) / 2;
    double slack_y = fmax(0, map->height + 1.0 - (double)view.h / tile) / 2;
    camera->offset.x = SDL_clamp(camera->offset.x, -slack_x, slack_x);
    camera->offset.y = SDL_clamp(camera->offset.y, -slack_y, slack_y);
    camera->view = view;
    camera->tile = tile;
    camera->origin.x = view.x + view.w / 2 - (int)((map->width / 2.0 + camera->offset.x) * tile);
    camera->origin.y = view.y + view.h / 2 - (int)((map->height / 2.0 + camera->offset.y) * tile);
}

/* Keeps the spot under the pointer where it is. */
void map_zoom(Game *game, int steps) {
    Camera *camera = &game->camera;
    double tile_before = camera->tile, zoom = camera->zoom * pow(1.25, steps);
    camera->zoom = SDL_clamp(zoom, 1, 4);
    map_arrange(game, camera->view);
    double shift = 1 / tile_before - 1.0 / camera->tile;
    camera->offset.x += (game->pointer.x - camera->view.x - camera->view.w / 2.0) * shift;
    camera->offset.y += (game->pointer.y - camera->view.y - camera->view.h / 2.0) * shift;
}

static SDL_Point to_screen(const Camera *camera, BkVector point) {
    return (SDL_Point){camera->origin.x + (int)lround((point.x + 0.5) * camera->tile),
                       camera->origin.y + (int)lround((point.y + 0.5) * camera->tile)};
}

static SDL_Rect tiles_between(const Camera *camera, BkVector a, BkVector b) {
    SDL_Point corner = to_screen(camera, (BkVector){fmin(a.x, b.x) - 0.5, fmin(a.y, b.y) - 0.5, 0});
    SDL_Point far = to_screen(camera, (BkVector){fmax(a.x, b.x) + 0.5, fmax(a.y, b.y) + 0.5, 0});
    return (SDL_Rect){corner.x, corner.y, far.x - corner.x, far.y - corner.y};
}

/* An object's size reaches east and south when it faces south, and turns with it. */
static SDL_Rect footprint(const Camera *camera, const BkObjectInfo *info) {
    double across = info->width - 1, along = info->depth - 1;
    BkVector far = {info->position.x + across * info->facing.y + along * info->facing.x,
                    info->position.y - across * info->facing.x + along * info->facing.y, 0};
    return tiles_between(camera, info->position, far);
}

static SDL_Point body_centre(const Game *game, const Body *body) {
    double blend = SDL_min(game->ticks_due, 1);
    return to_screen(&game->camera, (BkVector){body->before.x + (body->position.x - body->before.x) * blend,
                                               body->before.y + (body->position.y - body->before.y) * blend, 0});
}

static bool read_furniture(const Game *game, uint32_t index, BkObjectInfo *info) {
    return bk_object_info(game->colony.world, game->colony.objects[index], info, sizeof *info) == BK_OK &&
           info->is_physical && !info->is_agent && info->position.z < game->colony.nav.ceiling;
}

BkObjectId map_pick(const Game *game, SDL_Point point) {
    if (!SDL_PointInRect(&point, &game->camera.view))
        return 0;
    for (int i = game->colony.bodies.count - 1; i >= 0; i--) {
        const Body *body = &game->colony.bodies.all[i];
        SDL_Point centre = body_centre(game, body);
        if (hypot(point.x - centre.x, point.y - centre.y) <= game->camera.tile * 0.45)
            return body->agent;
    }
    for (uint32_t i = game->colony.object_count; i-- > 0;) {
        BkObjectInfo info;
        SDL_Rect rect = read_furniture(game, i, &info) ? footprint(&game->camera, &info) : (SDL_Rect){0};
        if (SDL_PointInRect(&point, &rect))
            return game->colony.objects[i];
    }
    return 0;
}

bool map_tile_at(const Game *game, SDL_Point point, SDL_Point *tile) {
    const Camera *camera = &game->camera;
    SDL_Rect map = {camera->origin.x, camera->origin.y, game->colony.nav.width * camera->tile,
                    game->colony.nav.height * camera->tile};
    *tile = (SDL_Point){(point.x - map.x) / camera->tile, (point.y - map.y) / camera->tile};
    return SDL_PointInRect(&point, &camera->view) && SDL_PointInRect(&point, &map);
}

/* ---- Drawing ---- */

static void draw_tiles(Game *game) {
    BkWorldInfo map = colony_clock(&game->colony);
    int side = game->camera.tile, face = side / 4;
    for (uint32_t y = 0; y < map.map_height; y++) {
        for (uint32_t x = 0; x < map.map_width; x++) {
            const uint8_t *tile = &map.tiles[y * map.map_width + x];
            SDL_Rect rect = tiles_between(&game->camera, (BkVector){x, y, 0}, (BkVector){x, y, 0});
            if (*tile == BK_TILE_WALL) {
                paint_rect(&game->painter, rect, WALL);
                if (y + 1 == map.map_height || tile[map.map_width] != BK_TILE_WALL)
                    paint_rect(&game->painter, (SDL_Rect){rect.x, rect.y + side - face, side, face}, WALL_FACE);
            } else {
                paint_rect(&game->painter, rect, (x + y) % 2 ? FLOOR : FLOOR_OTHER);
                if (y > 0 && *(tile - map.map_width) == BK_TILE_WALL)
                    paint_rect(&game->painter, (SDL_Rect){rect.x, rect.y, side, side / 7}, SHADOW);
            }
        }
    }
}

static uint32_t colour_for(uint64_t number) {
    static const uint32_t colours[] = {0xe05d5dff, 0x4a90d9ff, 0x4caf7dff, 0xe0913dff,
                                       0x9a6fd0ff, 0x35aab5ff, 0xd86fa8ff};
    return colours[number % SDL_arraysize(colours)];
}

static void draw_areas(Game *game) {
    BkArea area;
    for (uint32_t i = 0; bk_world_area(game->colony.world, i, &area, sizeof area); i++)
        paint_rect(&game->painter, tiles_between(&game->camera, area.from, area.to), (colour_for(i) & ~0xffU) | 0x1c);
}

static void draw_furniture(Game *game, BkObjectId hovered) {
    for (uint32_t i = 0; i < game->colony.object_count; i++) {
        BkObjectInfo info;
        if (!read_furniture(game, i, &info))
            continue;
        SDL_Rect rect = footprint(&game->camera, &info);
        if (game->colony.objects[i] == hovered)
            paint_rounded(&game->painter, (SDL_Rect){rect.x - 2, rect.y - 2, rect.w + 4, rect.h + 4}, 6, SELECTION);

        SDL_Rect upright = {.w = (int)(info.width * game->camera.tile), .h = (int)(info.depth * game->camera.tile)};
        upright.x = rect.x + (rect.w - upright.w) / 2;
        upright.y = rect.y + (rect.h - upright.h) / 2;
        double degrees = atan2(-info.facing.x, info.facing.y) * 180 / M_PI;
        if (paint_picture(&game->painter, game->colony.library, info.definition, "plan", upright, degrees) ||
            paint_picture(&game->painter, game->colony.library, info.definition, "icon", rect, 0))
            continue;
        char name[NAME_SIZE];
        rect = (SDL_Rect){rect.x + 1, rect.y + 1, rect.w - 2, rect.h - 2};
        paint_rounded(&game->painter, rect, 5, 0x9aa3b5ff);
        colony_name(&game->colony, game->colony.objects[i], name);
        paint_text(&game->painter, rect, FONT_SMALL, ALIGN_CENTRE, INK, name);
    }
}

void map_draw_portrait(Game *game, BkObjectId agent, SDL_Point centre, int radius) {
    BkObjectInfo info;
    if (bk_object_info(game->colony.world, agent, &info, sizeof info) != BK_OK)
        return;
    int half = radius * 9 / 10;
    paint_disc(&game->painter, centre, radius, colour_for(agent));
    paint_picture(&game->painter, game->colony.library, info.definition, "icon",
                  (SDL_Rect){centre.x - half, centre.y - half - radius / 10, 2 * half, 2 * half}, 0);
}

/* Walkers bob and the busy rock to and fro, by the game's clock, so that a pause stills them. */
static void draw_body(Game *game, const Body *body) {
    int tile = game->camera.tile, radius = tile * 9 / 20;
    double swing = sin(((double)(colony_clock(&game->colony).tick + body->agent) + game->ticks_due) * 1.7) * tile;
    SDL_Point centre = body_centre(game, body);
    paint_disc(&game->painter, (SDL_Point){centre.x, centre.y + tile / 8}, radius, SHADOW);
    if (body->task.token && body->task.kind == BK_TASK_WALK)
        centre.y -= (int)fabs(swing * 0.12);
    if (body->task.token && body->task.kind == BK_TASK_ANIMATE) {
        centre.x += (int)(swing * 0.1 * body->facing.x);
        centre.y += (int)(swing * 0.1 * body->facing.y);
    }
    if (body->agent == game->selected)
        paint_disc(&game->painter, centre, radius + SDL_max(3, tile / 9), SELECTION);
    SDL_Point nose = {centre.x + (int)lround(body->facing.x * radius), centre.y + (int)lround(body->facing.y * radius)};
    paint_disc(&game->painter, nose, radius / 3, colour_for(body->agent));
    map_draw_portrait(game, body->agent, centre, radius);
}

static void draw_route(Game *game, const Body *body) {
    if (body && body->task.token && body->task.kind == BK_TASK_WALK)
        for (int i = body->route.next; i < body->route.count; i++)
            paint_disc(&game->painter, to_screen(&game->camera, body->route.points[i]),
                       SDL_max(2, game->camera.tile / 9), SELECTION);
}

static void draw_bubble(Game *game, SDL_Point above, const char *text, uint32_t paper, uint32_t ink) {
    int width = text_width(&game->painter, FONT_SMALL, text) + 14;
    SDL_Rect rect = {above.x - width / 2, above.y - game->camera.tile / 2 - 24, width, 20};
    rect.x = SDL_clamp(rect.x, 2, game->camera.view.w - width - 2);
    paint_rounded(&game->painter, rect, 10, paper);
    paint_text(&game->painter, rect, FONT_SMALL, ALIGN_CENTRE, ink, text);
}

static void draw_night(Game *game) {
    double hour = fmod(colony_clock(&game->colony).minutes / 60, 24);
    double darkness = (fabs(hour - 13) - 6) / 2;
    paint_rect(&game->painter, game->camera.view, 0x10184000 | (uint32_t)(SDL_clamp(darkness, 0, 1) * 0x50));
}

static void draw_cursor(Game *game) {
    SDL_Point tile;
    if (!map_tile_at(game, game->pointer, &tile))
        return;
    BkVector centre = {tile.x, tile.y, 0};
    paint_rect(&game->painter, tiles_between(&game->camera, centre, centre), (SELECTION & ~0xffU) | 0xa0);
}

void map_draw(Game *game) {
    const Bodies *bodies = &game->colony.bodies;
    BkObjectId hovered = game->is_building ? 0 : game->menu.object ? game->menu.object : map_pick(game, game->pointer);
    paint_rect(&game->painter, game->camera.view, GROUND);
    draw_tiles(game);
    draw_areas(game);
    draw_furniture(game, hovered);
    draw_night(game);
    if (game->is_building)
        draw_cursor(game);
    draw_route(game, bodies_find(bodies, game->selected));
    for (int i = 0; i < bodies->count; i++)
        draw_body(game, &bodies->all[i]);
    for (int i = 0; i < bodies->count; i++)
        if (bodies->all[i].speech_ends > SDL_GetTicks64())
            draw_bubble(game, body_centre(game, &bodies->all[i]), bodies->all[i].speech, WHITE, INK);

    char name[NAME_SIZE];
    if (hovered && !game->menu.object)
        draw_bubble(game, game->pointer, colony_name(&game->colony, hovered, name), INK, WHITE);
}
