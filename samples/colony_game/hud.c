/* Draws what surrounds the map: the clock and buttons, the chosen colonist, the news, and an object's menu. */
#include "game.h"

enum { BAR_HEIGHT = 52, PANEL_WIDTH = 280, HINT_HEIGHT = 28, MARGIN = 16, ROW = 30, NOTICE_MILLISECONDS = 4000 };

static const uint32_t PANEL = 0x252b38ff, RAISED = 0x343c4fff, HOVER = 0x46506aff, TEXT = 0xeef0f5ff, DIM = 0x9aa3b5ff,
                      ACCENT = 0xf5a623ff;

static SDL_Rect window_rect(const Game *game) {
    SDL_Rect rect = {0};
    SDL_GetRendererOutputSize(game->painter.renderer, &rect.w, &rect.h);
    return rect;
}

SDL_Rect hud_map_view(const Game *game) {
    SDL_Rect window = window_rect(game);
    return (SDL_Rect){0, BAR_HEIGHT, window.w - PANEL_WIDTH, window.h - BAR_HEIGHT - HINT_HEIGHT};
}

/* True while the pointer is over it. */
static bool add_button(Game *game, Button button) {
    if (game->button_count < MAX_BUTTONS)
        game->buttons[game->button_count++] = button;
    return SDL_PointInRect(&game->pointer, &button.rect);
}

static void draw_button(Game *game, Button button, const char *label, bool is_on) {
    uint32_t colour = add_button(game, button) ? HOVER : RAISED;
    paint_rounded(&game->painter, button.rect, 7, is_on ? ACCENT : colour);
    paint_text(&game->painter, button.rect, FONT_BOLD, ALIGN_CENTRE, is_on ? PANEL : TEXT, label);
}

static void draw_bar(Game *game, int width) {
    static const char *const speeds[SPEED_COUNT] = {"Slow", "Normal", "Fast", "Fastest"};
    char clock[NAME_SIZE];
    long minutes = (long)colony_clock(&game->colony).minutes;
    SDL_snprintf(clock, sizeof clock, "Day %ld   %02ld:%02ld", minutes / 1440 + 1, minutes / 60 % 24, minutes % 60);
    paint_rect(&game->painter, (SDL_Rect){0, 0, width, BAR_HEIGHT}, PANEL);
    paint_text(&game->painter, (SDL_Rect){MARGIN, 0, 180, BAR_HEIGHT}, FONT_TITLE, ALIGN_LEFT, TEXT, clock);

    draw_button(game, (Button){{200, 11, 72, ROW}, COMMAND_PAUSE, 0}, "Pause", game->is_paused);
    for (int i = 0; i < SPEED_COUNT; i++)
        draw_button(game, (Button){{278 + 78 * i, 11, 72, ROW}, COMMAND_SPEED, i}, speeds[i],
                    !game->is_paused && game->speed == i);
    int left = width - PANEL_WIDTH + MARGIN;
    draw_button(game, (Button){{left, 11, 78, ROW}, COMMAND_BUILD, 0}, "Build", game->is_building);
    draw_button(game, (Button){{left + 85, 11, 78, ROW}, COMMAND_SAVE, 0}, "Save", false);
    draw_button(game, (Button){{left + 170, 11, 78, ROW}, COMMAND_LOAD, 0}, "Load", false);
}

/* Cuts a strip off the top of `column`. */
static SDL_Rect take_row(SDL_Rect *column, int height) {
    SDL_Rect row = {column->x, column->y, column->w, height};
    column->y += height;
    column->h -= height;
    return row;
}

static void draw_need(Game *game, SDL_Rect row, const BkProperty *need) {
    double fraction = (need->value.number - need->min) / (need->max - need->min);
    SDL_Rect gauge = {row.x + 90, row.y + row.h / 2 - 4, row.w - 90, 8};
    row.w = 86;
    paint_text(&game->painter, row, FONT_BODY, ALIGN_LEFT, TEXT,
               bk_library_name(game->colony.library, "need", need->name));
    paint_rounded(&game->painter, gauge, 4, RAISED);
    gauge.w = (int)(gauge.w * fraction);
    paint_rounded(&game->painter, gauge, 4, fraction < 0.25 ? 0xe05d5dff : fraction < 0.5 ? ACCENT : 0x4caf7dff);
}

static void draw_colonist(Game *game, SDL_Rect *column) {
    const Colony *colony = &game->colony;
    BkObjectInfo info;
    if (bk_object_info(colony->world, game->selected, &info, sizeof info) != BK_OK) {
        paint_text(&game->painter, take_row(column, ROW), FONT_BODY, ALIGN_LEFT, DIM, "Click a colonist.");
        return;
    }
    char text[NAME_SIZE];
    SDL_Rect head = take_row(column, 64);
    map_draw_portrait(game, game->selected, (SDL_Point){head.x + 24, head.y + 26}, 24);
    paint_text(&game->painter, (SDL_Rect){head.x + 60, head.y + 2, head.w - 60, 26}, FONT_TITLE, ALIGN_LEFT, TEXT,
               colony_name(colony, game->selected, text));
    paint_text(&game->painter, (SDL_Rect){head.x + 60, head.y + 28, head.w - 60, 22}, FONT_BODY, ALIGN_LEFT, ACCENT,
               info.interaction ? colony_interaction_name(colony, info.engaged_with, info.interaction, text) : "Idle");

    BkProperty entry;
    for (uint32_t i = 0; bk_object_property(colony->world, game->selected, BK_PROPERTY_NEED, i, &entry, sizeof entry);
         i++)
        draw_need(game, take_row(column, 24), &entry);
    column->y += 10;
    SDL_Rect row = take_row(column, ROW);
    draw_button(game, (Button){{row.x, row.y, 121, ROW}, COMMAND_STOP, 0}, "Stop", false);
    draw_button(game, (Button){{row.x + row.w - 121, row.y, 121, ROW}, COMMAND_NEXT_AGENT, 0}, "Next", false);
    column->y += 10;
    for (uint32_t i = 0; bk_object_property(colony->world, game->selected, BK_PROPERTY_STOCK, i, &entry, sizeof entry);
         i++) {
        SDL_snprintf(text, sizeof text, "Carries %s × %.0f", bk_library_name(colony->library, "item", entry.name),
                     entry.value.number);
        paint_text(&game->painter, take_row(column, 22), FONT_BODY, ALIGN_LEFT, DIM, text);
    }
}

static void draw_panel(Game *game, SDL_Rect panel) {
    paint_rect(&game->painter, panel, PANEL);
    SDL_Rect column = {panel.x + MARGIN, panel.y + MARGIN, panel.w - 2 * MARGIN, panel.h - 2 * MARGIN};
    draw_colonist(game, &column);

    int bottom = panel.y + panel.h - MARGIN;
    column.y = SDL_max(column.y, bottom - ROW - NEWS_COUNT * 22);
    paint_text(&game->painter, take_row(&column, ROW), FONT_BOLD, ALIGN_LEFT, TEXT, "Around the colony");
    for (int i = 0; i < NEWS_COUNT && column.y < bottom; i++)
        paint_text(&game->painter, take_row(&column, 22), FONT_BODY, ALIGN_LEFT, DIM, game->colony.news[i]);
}

static void draw_notice(Game *game, SDL_Rect view) {
    if (!game->colony.notice[0] || SDL_GetTicks64() > game->colony.notice_time + NOTICE_MILLISECONDS)
        return;
    int width = SDL_min(text_width(&game->painter, FONT_BOLD, game->colony.notice), view.w - 4 * MARGIN);
    SDL_Rect text = {view.x + (view.w - width) / 2, view.y + view.h - 48, width, 34};
    paint_rounded(&game->painter, (SDL_Rect){text.x - MARGIN, text.y, width + 2 * MARGIN, text.h}, 17, ACCENT);
    paint_text(&game->painter, text, FONT_BOLD, ALIGN_LEFT, PANEL, game->colony.notice);
}

static SDL_Rect menu_rect(const Game *game) {
    const Menu *menu = &game->menu;
    SDL_Rect window = window_rect(game), rect = {.w = 220, .h = (1 + SDL_max(menu->count, 1)) * ROW + 12};
    for (int i = 0; i < menu->count; i++)
        rect.w = SDL_max(rect.w, text_width(&game->painter, FONT_BODY, menu->items[i].name) +
                                     text_width(&game->painter, FONT_SMALL, menu->items[i].cause) + 72);
    rect.x = SDL_min(game->menu_at.x + 6, window.w - rect.w - 4);
    rect.y = SDL_min(game->menu_at.y + 6, window.h - rect.h - 4);
    return rect;
}

static void draw_menu(Game *game) {
    SDL_Rect rect = menu_rect(game), column = {rect.x + 14, rect.y + 6, rect.w - 28, rect.h};
    add_button(game, (Button){window_rect(game), COMMAND_CLOSE_MENU, 0});
    add_button(game, (Button){rect, COMMAND_NONE, 0});
    paint_rounded(&game->painter, (SDL_Rect){rect.x - 2, rect.y, rect.w + 4, rect.h + 5}, 12, 0x00000040);
    paint_rounded(&game->painter, rect, 10, PANEL);
    paint_text(&game->painter, take_row(&column, ROW), FONT_BOLD, ALIGN_LEFT, ACCENT, game->menu.title);
    if (game->menu.count == 0)
        paint_text(&game->painter, take_row(&column, ROW), FONT_BODY, ALIGN_LEFT, DIM, "Nothing to do here");

    for (int i = 0; i < game->menu.count; i++) {
        const struct MenuItem *item = &game->menu.items[i];
        SDL_Rect row = take_row(&column, ROW), face = {row.x - 8, row.y, row.w + 16, row.h};
        if (!item->cause[0] && add_button(game, (Button){face, COMMAND_ORDER, i}))
            paint_rounded(&game->painter, face, 6, HOVER);
        paint_text(&game->painter, row, FONT_SMALL, ALIGN_LEFT, DIM, (char[]){(char)('1' + i), 0});
        paint_text(&game->painter, row, FONT_SMALL, ALIGN_RIGHT, 0xf08d8dff, item->cause);
        row.x += 18;
        paint_text(&game->painter, row, FONT_BODY, ALIGN_LEFT, item->cause[0] ? DIM : TEXT, item->name);
    }
}

void hud_draw(Game *game) {
    SDL_Rect window = window_rect(game), view = hud_map_view(game), hint = {0, view.y + view.h, view.w, HINT_HEIGHT};
    game->button_count = 0;
    draw_bar(game, window.w);
    draw_panel(game, (SDL_Rect){view.w, BAR_HEIGHT, PANEL_WIDTH, window.h - BAR_HEIGHT});
    paint_rect(&game->painter, hint, PANEL);
    paint_text(&game->painter, hint, FONT_SMALL, ALIGN_CENTRE, DIM,
               game->is_building
                   ? "Left button: build walls   ·   Right button: take them down   ·   B: stop building"
                   : "Click a colonist, then an object   ·   Wheel: zoom   ·   Arrows: pan   ·   Space: pause   ·   "
                     "Tab: next   ·   F5: save   ·   F9: load");
    draw_notice(game, view);
    if (game->menu.object)
        draw_menu(game);
}
