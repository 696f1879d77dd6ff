/* The running colony: the package, its world, and everything that the game asks of Beckon. It draws nothing. */
#include "colony.h"

#include <SDL.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SPEECH_MILLISECONDS = 3000, BUDGET = 1000 };

static const char order_category[] = "player";

static SDL_PRINTF_VARARG_FUNC(2) void notify(Colony *colony, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(colony->notice, sizeof colony->notice, format, arguments);
    va_end(arguments);
    colony->notice_time = SDL_GetTicks64();
    puts(colony->notice);
    fflush(stdout);
}

/* ---- Names ---- */

/* "wash_hands" becomes "Wash hands". */
static const char *readable(const char *id, char text[NAME_SIZE]) {
    SDL_utf8strlcpy(text, id, NAME_SIZE);
    text[0] = (char)SDL_toupper(text[0]);
    for (char *gap = strchr(text, '_'); gap; gap = strchr(gap, '_'))
        *gap = ' ';
    return text;
}

static const char *text_or_id(const Colony *colony, const char *definition, const char *key, const char *id,
                              char text[NAME_SIZE]) {
    const char *found = bk_library_text(colony->library, definition, key, NULL);
    return readable(found ? found : id, text);
}

const char *colony_name(const Colony *colony, BkObjectId object, char text[NAME_SIZE]) {
    BkObjectInfo info;
    if (bk_object_info(colony->world, object, &info, sizeof info) != BK_OK)
        return readable("something", text);
    if (info.is_agent && info.name)
        return readable(info.name, text);
    return text_or_id(colony, info.definition, "name", info.definition, text);
}

const char *colony_interaction_name(const Colony *colony, BkObjectId object, const char *interaction,
                                    char text[NAME_SIZE]) {
    BkObjectInfo info;
    if (bk_object_info(colony->world, object, &info, sizeof info) != BK_OK)
        return readable(interaction, text);
    char key[2 * NAME_SIZE];
    SDL_snprintf(key, sizeof key, "%s.name", interaction);
    return text_or_id(colony, info.definition, key, interaction, text);
}

/* ---- Following the world ---- */

BkWorldInfo colony_clock(const Colony *colony) {
    BkWorldInfo info = {0};
    bk_world_info(colony->world, &info, sizeof info);
    return info;
}

/* Lists the objects, gives new agents their bodies and takes the map, on which solid objects stand. */
static bool survey(Colony *colony) {
    BkWorldInfo info = colony_clock(colony);
    BkFloorInfo above;
    double ceiling = bk_world_floor(colony->world, 1, &above, sizeof above) ? above.z : HUGE_VAL;
    SDL_free(colony->objects);
    colony->objects = SDL_calloc(info.object_count, sizeof *colony->objects);
    colony->object_count = 0;
    if (!colony->objects || !nav_set_map(&colony->nav, &info, ceiling)) {
        notify(colony, "There is not enough memory.");
        return false;
    }
    bk_world_objects(colony->world, colony->objects, info.object_count, &colony->object_count);
    for (uint32_t i = 0; i < colony->object_count; i++)
        bodies_add(&colony->bodies, colony->world, colony->objects[i]);
    return true;
}

static void add_news(Colony *colony, BkObjectId agent, const char *what) {
    char name[NAME_SIZE];
    memmove(colony->news[1], colony->news[0], sizeof colony->news - sizeof colony->news[0]);
    SDL_snprintf(colony->news[0], MESSAGE_SIZE, "%s: %s", colony_name(colony, agent, name), what);
}

static void speak(Body *body, const char *speech) {
    if (!body)
        return;
    SDL_utf8strlcpy(body->speech, speech, sizeof body->speech);
    body->speech_ends = SDL_GetTicks64() + SPEECH_MILLISECONDS;
}

static bool read_events(Colony *colony) {
    bool objects_changed = false;
    char name[NAME_SIZE];
    for (BkEvent event; bk_world_next_event(colony->world, &event, sizeof event);) {
        switch (event.kind) {
        case BK_EVENT_STARTED:
            add_news(colony, event.agent, colony_interaction_name(colony, event.object, event.interaction, name));
            break;
        case BK_EVENT_FINISHED:
            colony->uses++;
            break;
        case BK_EVENT_UNSERVED:
            if (event.object) /* an order, not one of the colonist's own reasons */
                notify(colony, "%s cannot do that now.", colony_name(colony, event.agent, name));
            break;
        case BK_EVENT_SAID:
            speak(bodies_find(&colony->bodies, event.agent), event.text);
            break;
        case BK_EVENT_DESTROYED:
            bodies_remove(&colony->bodies, event.object);
            objects_changed = true;
            break;
        case BK_EVENT_CREATED:
            objects_changed = true;
            break;
        case BK_EVENT_ERROR:
        case BK_EVENT_DROPPED:
            fprintf(stderr, "%s: %s\n", bk_event_name(event.kind), event.text);
            break;
        default: /* also the kinds that a later Beckon adds */
            break;
        }
    }
    return !objects_changed || survey(colony);
}

static bool catch_up(Colony *colony) {
    if (!read_events(colony))
        return false;
    bodies_take_tasks(&colony->bodies, colony->world, &colony->nav);
    return true;
}

/* After a load or a reload nothing that the game held is good: open tasks come again, as resumed. */
static bool start_afresh(Colony *colony) {
    bodies_clear(&colony->bodies);
    return survey(colony) && catch_up(colony);
}

bool colony_work(Colony *colony, bool *is_whole) {
    BkBool has_ended;
    *is_whole = false;
    if (colony_is_held(colony))
        return true;
    if (!colony->is_in_tick)
        bodies_advance(&colony->bodies, colony->world, &colony->nav, 1.0 / colony_clock(colony).ticks_per_minute);
    if (bk_world_step_part(colony->world, BUDGET, &has_ended) != BK_OK) {
        notify(colony, "The world stopped: %s", bk_world_error(colony->world));
        return false;
    }
    *is_whole = has_ended;
    colony->is_in_tick = !has_ended;
    return !has_ended || catch_up(colony);
}

/* ---- The package ---- */

static BkLibrary *read_package(Colony *colony) {
    BkLibrary *library = bk_library_create(NULL);
    bk_library_add_file(library, colony->package_path);
    BkResult result = bk_library_link(library); /* it fails too if the file did */
    if (result == BK_OK)
        return library;

    BkDiagnostic problem = {0};
    for (uint32_t i = 0; !problem.is_error && bk_library_diagnostic(library, i, &problem, sizeof problem);)
        i++;
    if (problem.is_error)
        notify(colony, "Cannot use the package: %s (%s:%u)", problem.message, problem.file, problem.line);
    else
        notify(colony, "Cannot use the package: %s", bk_result_text(result));
    bk_library_destroy(library);
    return NULL;
}

static bool package_changed(Colony *colony) {
    struct stat now, before = colony->package_file;
    if (stat(colony->package_path, &now) != 0)
        return false;
    colony->package_file = now;
    return now.st_ino != before.st_ino || now.st_mtime != before.st_mtime || now.st_size != before.st_size;
}

bool colony_open(Colony *colony, const char *package_path, const char *save_path) {
    *colony = (Colony){.package_path = package_path, .save_path = save_path};
    package_changed(colony);
    colony->library = read_package(colony);
    if (!colony->library)
        return false;

    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = "";
    def.host_tasks = BODY_TASKS;
    def.distance = nav_distances;
    def.user = &colony->nav;
    if (bk_world_create(colony->library, &def, &colony->world) != BK_OK || colony_clock(colony).map_width == 0) {
        notify(colony, "Cannot use the package: this game needs a scene with a map.");
        return false;
    }
    return start_afresh(colony);
}

void colony_close(Colony *colony) {
    bodies_clear(&colony->bodies);
    nav_free(&colony->nav);
    SDL_free(colony->objects);
    bk_listener_destroy(colony->listener, colony->world);
    bk_world_destroy(colony->world);
    bk_library_destroy(colony->library);
}

bool colony_reload_if_shipped(Colony *colony) {
    BkLibrary *library = package_changed(colony) ? read_package(colony) : NULL;
    if (!library)
        return false;
    if (bk_world_reload(colony->world, library) != BK_OK) {
        notify(colony, "Cannot reload: %s", bk_world_error(colony->world));
        bk_library_destroy(library);
        return false;
    }
    bk_library_destroy(colony->library);
    colony->library = library;
    notify(colony, "Reloaded the package.");
    return start_afresh(colony);
}

/* ---- Saved games ---- */

/* Writes beside the old file and then renames, so that a full disk leaves the last save whole. */
static bool replace_file(const char *path, const void *bytes, size_t size) {
    char *draft;
    if (SDL_asprintf(&draft, "%s.new", path) < 0)
        return false;
    FILE *file = fopen(draft, "wb");
    bool ok = file && fwrite(bytes, 1, size, file) == size;
    ok = file && fclose(file) == 0 && ok && rename(draft, path) == 0;
    if (file && !ok) {
        int cause = errno;
        remove(draft);
        errno = cause;
    }
    SDL_free(draft);
    return ok;
}

bool colony_save(Colony *colony) {
    size_t size = 0;
    if (colony_clock(colony).is_mid_tick)
        bk_world_step(colony->world, 0);
    BkResult result = bk_world_save(colony->world, NULL, 0, &size);
    void *bytes = SDL_malloc(size);
    if (result == BK_OK)
        result = bytes ? bk_world_save(colony->world, bytes, size, &size) : BK_ERROR_MEMORY;
    bool ok = result == BK_OK && replace_file(colony->save_path, bytes, size);
    if (ok)
        notify(colony, "Saved.");
    else
        notify(colony, "Cannot save to %s: %s", colony->save_path,
               result == BK_OK ? strerror(errno) : bk_result_text(result));
    SDL_free(bytes);
    return ok;
}

bool colony_load(Colony *colony) {
    size_t size;
    void *bytes = SDL_LoadFile(colony->save_path, &size);
    if (!bytes) {
        notify(colony, "There is no saved game at %s.", colony->save_path);
        return false;
    }
    BkResult result = bk_world_load(colony->world, bytes, size);
    SDL_free(bytes);
    if (result != BK_OK) {
        notify(colony, "Cannot load: %s", bk_world_error(colony->world));
        return false;
    }
    memset(colony->news, 0, sizeof colony->news);
    notify(colony, "Loaded.");
    return start_afresh(colony);
}

/* ---- Debugging ---- */

void colony_start_debugging(Colony *colony) {
    BkListenerDef def;
    bk_listener_def_init(&def, sizeof def);
    def.name = "Beckon Colony";
    bk_listener_create(&def, &colony->listener); /* its news tells of a failure */
    if (bk_world_start_recorder(colony->world, NULL) != BK_OK)
        notify(colony, "Cannot record: %s", bk_world_error(colony->world));
}

bool colony_is_held(const Colony *colony) {
    return bk_world_is_paused(colony->world) && !colony_clock(colony).is_mid_tick;
}

bool colony_serve_editor(Colony *colony) {
    BkListenerInfo link;
    BkLibrary *library;
    bool has_reloaded = bk_listener_poll(colony->listener, colony->world);
    if (bk_listener_info(colony->listener, &link, sizeof link) == BK_OK && link.news_count != colony->link_news) {
        colony->link_news = link.news_count;
        notify(colony, "%s", link.news);
    }
    if (colony_is_held(colony) != colony->is_held) {
        colony->is_held = !colony->is_held;
        notify(colony, colony->is_held ? "Paused by the editor." : "Going on.");
    }
    if (!has_reloaded || bk_world_open_library(colony->world, &library) != BK_OK)
        return false;
    bk_library_destroy(colony->library);
    colony->library = library;
    notify(colony, "Took the editor's change.");
    start_afresh(colony);
    return true;
}

bool colony_save_recording(Colony *colony, const char *path) {
    size_t size = 0;
    BkResult result = bk_world_save_recording(colony->world, NULL, 0, &size);
    if (result != BK_OK) {
        notify(colony, "%s",
               colony->listener ? bk_world_error(colony->world) : "To record, start the game with --debug.");
        return false;
    }
    void *bytes = SDL_malloc(size);
    bool ok =
        bytes && bk_world_save_recording(colony->world, bytes, size, &size) == BK_OK && replace_file(path, bytes, size);
    if (ok)
        notify(colony, "Wrote %s.", path);
    else
        notify(colony, "Cannot write %s: %s", path, strerror(errno));
    SDL_free(bytes);
    return ok;
}

/* ---- Building ---- */

/* Beckon moves whoever stands there out of the way, and saves the change with the world. */
bool colony_build(Colony *colony, int x, int y, bool is_wall) {
    BkFloorInfo floor;
    if (!bk_world_floor(colony->world, 0, &floor, sizeof floor) || (uint32_t)x >= floor.width ||
        (uint32_t)y >= floor.height)
        return false;
    uint8_t old = floor.tiles[(uint32_t)y * floor.width + (uint32_t)x], tile = is_wall ? BK_TILE_WALL : BK_TILE_FLOOR;
    if (is_wall == (old == BK_TILE_WALL))
        return true;
    if (old == BK_TILE_SOLID) {
        notify(colony, "Something stands there.");
        return false;
    }
    if (bk_world_set_tiles(colony->world, floor.z, (uint32_t)x, (uint32_t)y, 1, 1, &tile, 1) != BK_OK) {
        notify(colony, "Cannot build there: %s", bk_world_error(colony->world));
        return false;
    }
    notify(colony, "%s at %d, %d.", is_wall ? "Built a wall" : "Took down the wall", x, y);
    if (!survey(colony))
        return false;
    bodies_find_new_ways(&colony->bodies, colony->world, &colony->nav);
    return true;
}

/* ---- Orders ---- */

static void describe_cause(const Colony *colony, const BkOption *option, char *text, size_t size) {
    static const char *const phrases[][2] = {
        {"role", "not allowed"},    {"condition", "not now"},  {"refused", "will not"},
        {"stock", "nothing there"}, {"unreachable", "no way"}, {"prerequisite", "needs something first"},
        {"owner", "not theirs"},    {"taken", "taken"},        {"disabled", "switched off"},
    };
    const char *phrase = option->why;
    for (size_t i = 0; i < SDL_arraysize(phrases); i++)
        if (strcmp(option->why, phrases[i][0]) == 0)
            phrase = phrases[i][1];
    char holder[NAME_SIZE];
    if (option->holder)
        SDL_snprintf(text, size, "%s by %s", strcmp(option->why, "owner") == 0 ? "owned" : "taken",
                     colony_name(colony, option->holder, holder));
    else
        SDL_strlcpy(text, phrase, size);
}

void colony_menu(const Colony *colony, BkObjectId agent, BkObjectId object, Menu *menu) {
    BkOption options[MENU_SIZE];
    uint32_t count = 0;
    *menu = (Menu){.agent = agent, .object = object};
    colony_name(colony, object, menu->title);
    if (bk_agent_menu(colony->world, agent, object, options, sizeof *options, MENU_SIZE, &count) != BK_OK)
        return;
    for (const BkOption *option = options; option < options + SDL_min(count, MENU_SIZE); option++) {
        if (option->why && strcmp(option->why, "self") == 0)
            continue;
        struct MenuItem *item = &menu->items[menu->count++];
        SDL_strlcpy(item->interaction, option->interaction, sizeof item->interaction);
        colony_interaction_name(colony, object, option->interaction, item->name);
        if (option->why)
            describe_cause(colony, option, item->cause, sizeof item->cause);
    }
}

bool colony_order(Colony *colony, const Menu *menu, int item) {
    BkRequest request;
    bk_request_init(&request, sizeof request);
    request.object = menu->object;
    request.interaction = menu->items[item].interaction;
    request.category = order_category; /* so a new order replaces one that is still waiting */
    if (bk_agent_order(colony->world, menu->agent, &request) != BK_OK) {
        notify(colony, "Cannot give that order: %s", bk_world_error(colony->world));
        return false;
    }
    char name[NAME_SIZE];
    notify(colony, "Told %s: %s.", colony_name(colony, menu->agent, name), menu->items[item].name);
    return true;
}

void colony_cancel(Colony *colony, BkObjectId agent) {
    char name[NAME_SIZE];
    if (bk_agent_cancel(colony->world, agent, NULL) == BK_OK)
        notify(colony, "Told %s to stop.", colony_name(colony, agent, name));
}
