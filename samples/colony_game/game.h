/* What the player sees and has chosen, around the running colony. */
#pragma once

#include "colony.h"
#include "paint.h"

enum { SPEED_COUNT = 4, MAX_BUTTONS = 32 };

/* What a key or a button asks for. */
typedef enum Command {
    COMMAND_NONE,
    COMMAND_SPEED, /* with the speed's index */
    COMMAND_PAUSE,
    COMMAND_SAVE,
    COMMAND_LOAD,
    COMMAND_SAVE_RECORDING,
    COMMAND_STOP,
    COMMAND_NEXT_AGENT,
    COMMAND_ORDER, /* with the menu item's index */
    COMMAND_CLOSE_MENU,
    COMMAND_BUILD, /* switches the build mode */
} Command;

typedef struct Button {
    SDL_Rect rect;
    Command command;
    int index;
} Button;

typedef struct Camera {
    SDL_Rect view;    /* the part of the window that shows the map */
    double zoom;      /* 1 fits the whole map */
    BkVector offset;  /* of the view's centre from the map's, in tiles */
    int tile;         /* a tile's side in pixels, and ... */
    SDL_Point origin; /* ... the corner of tile 0 0: both follow from the above, in map_arrange() */
} Camera;

typedef struct Game {
    Colony colony;
    Painter painter;
    Camera camera;
    int speed;
    bool is_paused, is_building;
    int stroke;       /* the mouse button that is painting walls or floor; 0 for none */
    double ticks_due; /* after a frame's ticks, the fraction of the next that has passed */
    BkObjectId selected;
    Menu menu; /* open while it has an object */
    SDL_Point menu_at, pointer;
    Button buttons[MAX_BUTTONS]; /* as last drawn; the later lie on top */
    int button_count;
} Game;

/* map.c */
void map_arrange(Game *game, SDL_Rect view);
void map_zoom(Game *game, int steps);
void map_draw(Game *game);
BkObjectId map_pick(const Game *game, SDL_Point point); /* an agent before what it stands on; 0 for nothing */
bool map_tile_at(const Game *game, SDL_Point point, SDL_Point *tile); /* false beside the map */
void map_draw_portrait(Game *game, BkObjectId agent, SDL_Point centre, int radius);

/* hud.c */
SDL_Rect hud_map_view(const Game *game);
void hud_draw(Game *game);
