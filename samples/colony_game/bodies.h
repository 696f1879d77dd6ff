/* The agents' bodies. Beckon decides what each does; the game walks, seats and animates them, through tasks. */
#pragma once

#include "nav.h"

enum { BODY_TASKS = BK_TASK_WALK | BK_TASK_MOUNT | BK_TASK_DISMOUNT | BK_TASK_ANIMATE };

typedef struct Body {
    BkObjectId agent;
    BkVector position, facing;
    BkVector before; /* a tick ago: frames between two ticks blend the two */
    BkTask task;     /* its token is 0 when there is none */
    Route route;
    double minutes_left; /* of an animation */
    char speech[96];
    uint64_t speech_ends; /* in SDL's milliseconds, since it is for the player to read */
} Body;

typedef struct Bodies {
    Body *all;
    int count;
} Bodies;

Body *bodies_find(const Bodies *bodies, BkObjectId agent);

/* Gives `object` a body if it is an agent and has none. */
void bodies_add(Bodies *bodies, const BkWorld *world, BkObjectId object);
void bodies_remove(Bodies *bodies, BkObjectId agent);
void bodies_clear(Bodies *bodies);

/* Takes up or drops the tasks that the world has announced. */
void bodies_take_tasks(Bodies *bodies, BkWorld *world, Nav *nav);

/* Plays one tick of every task, reports the new positions and finishes the tasks that are done. */
void bodies_advance(Bodies *bodies, BkWorld *world, Nav *nav, double minutes);

/* After the walls have changed. A walk that has no way left fails. */
void bodies_find_new_ways(Bodies *bodies, BkWorld *world, Nav *nav);
