/* The running colony: the package, its world, and everything that the game asks of Beckon. It draws nothing. */
#pragma once

#include "bodies.h"

#include <beckon/link.h>
#include <sys/stat.h>

enum { NAME_SIZE = 64, MESSAGE_SIZE = 320, NEWS_COUNT = 8, MENU_SIZE = 9 };

/* An object's interactions, as orders to one agent. Its text is copied, so it can stay open through a reload. */
typedef struct Menu {
    BkObjectId agent, object;
    char title[NAME_SIZE];
    struct MenuItem {
        char interaction[NAME_SIZE], name[NAME_SIZE];
        char cause[2 * NAME_SIZE]; /* empty unless it is ruled out */
    } items[MENU_SIZE];
    int count;
} Menu;

typedef struct Colony {
    const char *package_path, *save_path;
    struct stat package_file; /* as it was when last read */
    BkLibrary *library;
    BkWorld *world;
    BkListener *listener; /* null unless the game is being debugged */
    uint32_t link_news;   /* how much of the listener's news has been told */
    bool is_held;         /* the editor has paused the world, as the player was last told */
    BkObjectId *objects;
    uint32_t object_count;
    Nav nav;
    Bodies bodies;
    bool is_in_tick;                     /* the bodies have moved for a tick that the world has not finished */
    unsigned uses;                       /* finished since the game started */
    char news[NEWS_COUNT][MESSAGE_SIZE]; /* newest first */
    char notice[MESSAGE_SIZE];           /* the answer to what the player last did; also printed */
    uint64_t notice_time;                /* in SDL's milliseconds */
} Colony;

/* `colony` must stay where it is, and be closed even if this fails. Each failure below leaves a notice. */
bool colony_open(Colony *colony, const char *package_path, const char *save_path);
void colony_close(Colony *colony);

/* Works on a tick for about a millisecond at the most. The next call goes on with one that is not whole yet. */
bool colony_work(Colony *colony, bool *is_whole);
BkWorldInfo colony_clock(const Colony *colony);

bool colony_save(Colony *colony);
bool colony_load(Colony *colony);

/* Moves the world to the package if that was shipped again. One with errors is reported, and the game goes on. */
bool colony_reload_if_shipped(Colony *colony);

/* Lets Beckon's editor attach, and starts the flight recorder. Either may fail, and the game goes on without it. */
void colony_start_debugging(Colony *colony);

/* Once a frame, also while paused. True if the editor has changed the package. */
bool colony_serve_editor(Colony *colony);

/* Whether the editor has paused the world. The bodies then stand still too. */
bool colony_is_held(const Colony *colony);

/* Writes the last minutes of play, for a bug report. */
bool colony_save_recording(Colony *colony, const char *path);

/* Puts a wall up on a tile, or takes one down. It refuses a tile that a solid object stands on. */
bool colony_build(Colony *colony, int x, int y, bool is_wall);

void colony_menu(const Colony *colony, BkObjectId agent, BkObjectId object, Menu *menu);
bool colony_order(Colony *colony, const Menu *menu, int item);
void colony_cancel(Colony *colony, BkObjectId agent);

/* What the player calls an object: an agent by its own name, anything else by its kind. Returns `text`. */
const char *colony_name(const Colony *colony, BkObjectId object, char text[NAME_SIZE]);

/* The name of one of an object's interactions. Returns `text`. */
const char *colony_interaction_name(const Colony *colony, BkObjectId object, const char *interaction,
                                    char text[NAME_SIZE]);
