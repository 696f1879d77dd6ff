/* A small game on Beckon: its arguments, its input and its loop. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FRAME_MILLISECONDS = 16,
    WORK_MILLISECONDS = 8,
    MOST_FRAMES_BEHIND = 8,
    WATCH_MILLISECONDS = 500,
    PAN_PIXELS = 60
};

static const double minutes_per_second[SPEED_COUNT] = {0.15, 0.4, 3, 30};
static const char recording_path[] = "colony.beckon-run";

typedef struct Arguments {
    const char *package, *save;
    double minutes; /* to play at top speed before quitting; 0 leaves it to the player */
    bool is_debugging;
} Arguments;

/* ---- Input ---- */

static void select_next(Game *game) {
    const Bodies *bodies = &game->colony.bodies;
    const Body *body = bodies_find(bodies, game->selected);
    if (bodies->count > 0)
        game->selected = bodies->all[body ? (body - bodies->all + 1) % bodies->count : 0].agent;
}

static void obey(Game *game, Command command, int index) {
    switch (command) {
    case COMMAND_NONE:
        return;
    case COMMAND_SPEED:
        game->speed = SDL_clamp(index, 0, SPEED_COUNT - 1);
        game->is_paused = false;
        return;
    case COMMAND_PAUSE:
        game->is_paused = !game->is_paused;
        return;
    case COMMAND_SAVE:
        colony_save(&game->colony);
        break;
    case COMMAND_LOAD:
        colony_load(&game->colony);
        break;
    case COMMAND_SAVE_RECORDING:
        colony_save_recording(&game->colony, recording_path);
        break;
    case COMMAND_STOP:
        colony_cancel(&game->colony, game->selected);
        break;
    case COMMAND_NEXT_AGENT:
        select_next(game);
        break;
    case COMMAND_ORDER:
        if (index >= game->menu.count || game->menu.items[index].cause[0])
            return;
        colony_order(&game->colony, &game->menu, index);
        break;
    case COMMAND_BUILD:
        game->is_building = !game->is_building;
        game->stroke = 0;
        break;
    case COMMAND_CLOSE_MENU:
        break;
    }
    game->menu = (Menu){0};
}

static void press_key(Game *game, SDL_Keycode key) {
    static const struct {
        SDL_Keycode key;
        Command command;
    } keys[] = {
        {SDLK_SPACE, COMMAND_PAUSE},    {SDLK_F5, COMMAND_SAVE},
        {SDLK_F9, COMMAND_LOAD},        {SDLK_s, COMMAND_STOP},
        {SDLK_TAB, COMMAND_NEXT_AGENT}, {SDLK_ESCAPE, COMMAND_CLOSE_MENU},
        {SDLK_b, COMMAND_BUILD},        {SDLK_F12, COMMAND_SAVE_RECORDING},
    };
    for (size_t i = 0; i < SDL_arraysize(keys); i++)
        if (keys[i].key == key)
            obey(game, keys[i].command, 0);
    if (key >= SDLK_1 && key <= SDLK_9)
        obey(game, game->menu.object ? COMMAND_ORDER : COMMAND_SPEED, key - SDLK_1);
    double step = (double)PAN_PIXELS / game->camera.tile;
    game->camera.offset.x += step * ((key == SDLK_RIGHT) - (key == SDLK_LEFT));
    game->camera.offset.y += step * ((key == SDLK_DOWN) - (key == SDLK_UP));
}

/* Every tile on the way, since the pointer may move by many in a frame. */
static void paint_stroke(Game *game, SDL_Point from, SDL_Point to) {
    int steps = SDL_max(SDL_max(SDL_abs(to.x - from.x), SDL_abs(to.y - from.y)), 1);
    SDL_Point tile, last = {-1, -1};
    for (int i = 0; i <= steps; i++) {
        SDL_Point point = {from.x + (to.x - from.x) * i / steps, from.y + (to.y - from.y) * i / steps};
        if (map_tile_at(game, point, &tile) && (tile.x != last.x || tile.y != last.y))
            colony_build(&game->colony, tile.x, tile.y, game->stroke == SDL_BUTTON_LEFT);
        last = tile;
    }
}

static void move_pointer(Game *game, SDL_Point point) {
    if (game->stroke)
        paint_stroke(game, game->pointer, point);
    game->pointer = point;
}

/* The left button chooses a colonist. The right one opens a menu on colonists too. */
static void click(Game *game, SDL_Point point, bool is_left) {
    for (int i = game->button_count - 1; is_left && i >= 0; i--) {
        if (SDL_PointInRect(&point, &game->buttons[i].rect)) {
            obey(game, game->buttons[i].command, game->buttons[i].index);
            return;
        }
    }
    if (game->is_building) {
        game->stroke = is_left ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT;
        game->pointer = point;
        paint_stroke(game, point, point);
        return;
    }
    BkObjectId object = map_pick(game, point);
    game->menu = (Menu){0};
    game->menu_at = point;
    if (is_left && bodies_find(&game->colony.bodies, object))
        game->selected = object;
    else if (object)
        colony_menu(&game->colony, game->selected, object, &game->menu);
}

/* False once the player has closed the window. */
static bool read_input(Game *game) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (event.type == SDL_KEYDOWN)
            press_key(game, event.key.keysym.sym);
        else if (event.type == SDL_MOUSEMOTION)
            move_pointer(game, (SDL_Point){event.motion.x, event.motion.y});
        else if (event.type == SDL_MOUSEBUTTONUP)
            game->stroke = 0;
        else if (event.type == SDL_MOUSEBUTTONDOWN)
            click(game, (SDL_Point){event.button.x, event.button.y}, event.button.button == SDL_BUTTON_LEFT);
        else if (event.type == SDL_MOUSEWHEEL)
            map_zoom(game, event.wheel.y);
    }
    return true;
}

/* ---- The loop ---- */

/* The world moves in ticks, whatever the frame rate. What is left at the deadline, even within a tick, waits for the
 * next frame. A world that cannot keep up runs slower. */
static bool pass_time(Game *game, double minutes, uint64_t deadline) {
    double ticks = minutes * colony_clock(&game->colony).ticks_per_minute;
    if (colony_is_held(&game->colony))
        return true;
    game->ticks_due = SDL_min(game->ticks_due + ticks, 1 + MOST_FRAMES_BEHIND * ticks);
    for (bool is_whole, has_time = true; game->ticks_due >= 1 && has_time; has_time = SDL_GetTicks64() < deadline) {
        if (!colony_work(&game->colony, &is_whole))
            return false;
        game->ticks_due = colony_is_held(&game->colony) ? 0 : game->ticks_due - is_whole;
    }
    return true;
}

static void serve_editor(Game *game) {
    if (colony_serve_editor(&game->colony))
        painter_forget_pictures(&game->painter);
}

static void draw(Game *game) {
    if (game->menu.object) /* what is ruled out changes while it is open */
        colony_menu(&game->colony, game->menu.agent, game->menu.object, &game->menu);
    map_arrange(game, hud_map_view(game));
    map_draw(game);
    hud_draw(game);
    SDL_RenderPresent(game->painter.renderer);
}

static bool play(Game *game) {
    uint64_t last_frame = SDL_GetTicks64(), next_watch = 0;
    while (read_input(game)) {
        uint64_t now = SDL_GetTicks64();
        double seconds = (double)SDL_min(now - last_frame, 100) / 1000; /* after a stall, do not race to catch up */
        last_frame = now;
        if (now >= next_watch) {
            next_watch = now + WATCH_MILLISECONDS;
            if (colony_reload_if_shipped(&game->colony))
                painter_forget_pictures(&game->painter);
        }
        serve_editor(game);
        if (!game->is_paused && !pass_time(game, seconds * minutes_per_second[game->speed], now + WORK_MILLISECONDS))
            return false;
        draw(game);
        uint64_t spent = SDL_GetTicks64() - now;
        SDL_Delay(spent < FRAME_MILLISECONDS ? (Uint32)(FRAME_MILLISECONDS - spent) : 1);
    }
    return true;
}

static bool play_alone(Game *game, double minutes) {
    while (minutes > 0 && read_input(game)) {
        serve_editor(game);
        if (colony_is_held(&game->colony)) {
            SDL_Delay(FRAME_MILLISECONDS);
            continue;
        }
        if (!pass_time(game, SDL_min(minutes, 10), UINT64_MAX))
            return false;
        draw(game);
        minutes -= 10;
    }
    return true;
}

static bool play_in_window(Game *game, double minutes) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        window = SDL_CreateWindow("Beckon Colony", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                                  SDL_WINDOW_RESIZABLE);
    bool ok = window && painter_open(&game->painter, window);
    if (ok) {
        SDL_SetWindowMinimumSize(window, 900, 540);
        select_next(game);
        draw(game);
        printf("Playing %s.\n", game->colony.package_path);
        fflush(stdout);
        ok = minutes > 0 ? play_alone(game, minutes) : play(game);
        printf("The colonists finished %u uses.\n", game->colony.uses);
    } else {
        fprintf(stderr, "colony-game: cannot open a window: %s\n", SDL_GetError());
    }
    if (window) {
        painter_close(&game->painter);
        SDL_DestroyWindow(window);
    }
    SDL_Quit();
    return ok;
}

static bool read_arguments(int argc, char **argv, Arguments *arguments) {
    for (int i = 1; i < argc; i++) {
        if (SDL_strcmp(argv[i], "--save") == 0 && i + 1 < argc) {
            arguments->save = argv[++i];
        } else if (SDL_strcmp(argv[i], "--minutes") == 0 && i + 1 < argc) {
            char *end;
            arguments->minutes = strtod(argv[++i], &end);
            if (*end || !(arguments->minutes > 0))
                return false;
        } else if (SDL_strcmp(argv[i], "--debug") == 0) {
            arguments->is_debugging = true;
        } else if (argv[i][0] != '-' && !arguments->package) {
            arguments->package = argv[i];
        } else {
            return false;
        }
    }
    return arguments->package != NULL;
}

int main(int argc, char **argv) {
    Arguments arguments = {.save = "colony.save"};
    if (!read_arguments(argc, argv, &arguments)) {
        fputs("Usage: colony-game PACKAGE [--save FILE] [--minutes N] [--debug]\n"
              "  --save FILE   where F5 saves and F9 loads (colony.save)\n"
              "  --minutes N   play N game minutes at top speed, then quit\n"
              "  --debug       let Beckon's editor attach, and keep the last minutes for F12\n",
              stderr);
        return 2;
    }
    Game game = {.speed = 1, .camera.zoom = 1};
    bool ok = colony_open(&game.colony, arguments.package, arguments.save);
    if (ok && arguments.is_debugging)
        colony_start_debugging(&game.colony);
    ok = ok && play_in_window(&game, arguments.minutes);
    colony_close(&game.colony);
    return ok ? 0 : 1;
}
