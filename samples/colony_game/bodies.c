/* The agents' bodies. Beckon decides what each does; the game walks, seats and animates them, through tasks. */
#include "bodies.h"

#include <SDL.h>

enum { UNDER_WAY = 0 }; /* beside BK_SUCCEEDED and BK_FAILED */

Body *bodies_find(const Bodies *bodies, BkObjectId agent) {
    for (int i = 0; i < bodies->count; i++)
        if (bodies->all[i].agent == agent)
            return &bodies->all[i];
    return NULL;
}

void bodies_add(Bodies *bodies, const BkWorld *world, BkObjectId object) {
    BkObjectInfo info;
    if (bk_object_info(world, object, &info, sizeof info) != BK_OK || !info.is_agent || bodies_find(bodies, object))
        return;
    Body *all = SDL_realloc(bodies->all, ((size_t)bodies->count + 1) * sizeof *all);
    if (!all)
        return;
    all[bodies->count++] =
        (Body){.agent = object, .position = info.position, .before = info.position, .facing = info.facing};
    bodies->all = all;
}

void bodies_remove(Bodies *bodies, BkObjectId agent) {
    Body *body = bodies_find(bodies, agent);
    if (body) {
        SDL_free(body->route.points);
        *body = bodies->all[--bodies->count];
    }
}

void bodies_clear(Bodies *bodies) {
    for (int i = 0; i < bodies->count; i++)
        SDL_free(bodies->all[i].route.points);
    SDL_free(bodies->all);
    *bodies = (Bodies){0};
}

static bool begin_task(Body *body, const BkTask *task, Nav *nav) {
    if (task->kind == BK_TASK_WALK && !nav_route(nav, body->position, task->point, task->radius, &body->route))
        return false;
    body->task = *task;
    body->minutes_left = task->minutes;
    return true;
}

void bodies_take_tasks(Bodies *bodies, BkWorld *world, Nav *nav) {
    for (BkTask task; bk_world_next_task(world, &task, sizeof task);) {
        Body *body = bodies_find(bodies, task.agent);
        if (task.phase == BK_PHASE_CANCELLED) {
            if (body && body->task.token == task.token)
                body->task.token = 0;
        } else if (!body || body->task.token) {
            /* A turning fan, or a nod while walking: nothing that this game shows. A task must still be answered. */
            bk_task_finish(world, task.token, task.kind == BK_TASK_WALK ? BK_FAILED : BK_SUCCEEDED, NULL);
        } else if (!begin_task(body, &task, nav)) {
            bk_task_finish(world, task.token, BK_FAILED, NULL);
        }
    }
}

void bodies_find_new_ways(Bodies *bodies, BkWorld *world, Nav *nav) {
    for (int i = 0; i < bodies->count; i++) {
        Body *body = &bodies->all[i];
        BkTask task = body->task;
        if (task.token && task.kind == BK_TASK_WALK && !begin_task(body, &task, nav)) {
            bk_task_finish(world, task.token, BK_FAILED, NULL);
            body->task.token = 0;
        }
    }
}

/* Moves up to `*reach` towards `goal`, and takes from `*reach` what that used. True on arrival. */
static bool approach(Body *body, BkVector goal, double *reach) {
    double distance = vector_distance(body->position, goal);
    if (distance > 0)
        body->facing = (BkVector){(goal.x - body->position.x) / distance, (goal.y - body->position.y) / distance, 0};
    if (distance <= *reach) {
        body->position = goal;
        *reach -= distance;
        return true;
    }
    body->position.x += body->facing.x * *reach;
    body->position.y += body->facing.y * *reach;
    return false;
}

static int32_t walk(Body *body, Nav *nav, double reach) {
    Route *route = &body->route;
    bool way_is_shut = nav_is_blocked(nav, route->points[route->next]);
    if (way_is_shut && !nav_route(nav, body->position, body->task.point, body->task.radius, route))
        return BK_FAILED;
    while (route->next < route->count && approach(body, route->points[route->next], &reach))
        route->next++;
    return route->next == route->count ? BK_SUCCEEDED : UNDER_WAY;
}

static int32_t play_task(Body *body, Nav *nav, double minutes, double speed) {
    double reach = speed * minutes;
    switch (body->task.kind) {
    case BK_TASK_WALK:
        return walk(body, nav, reach);
    case BK_TASK_MOUNT:
    case BK_TASK_DISMOUNT:
        return reach <= 0 || approach(body, body->task.point, &reach) ? BK_SUCCEEDED : UNDER_WAY;
    default:
        body->minutes_left -= minutes;
        return body->minutes_left <= 0 ? BK_SUCCEEDED : UNDER_WAY;
    }
}

void bodies_advance(Bodies *bodies, BkWorld *world, Nav *nav, double minutes) {
    for (int i = 0; i < bodies->count; i++) {
        Body *body = &bodies->all[i];
        BkObjectInfo info;
        if (bk_object_info(world, body->agent, &info, sizeof info) != BK_OK)
            continue;
        /* Start from where the world has it: a run that is cut short dismounts its agent without a task. */
        body->before = body->position;
        body->position = info.position;
        body->facing = info.facing;
        if (!body->task.token)
            continue;

        int32_t outcome = play_task(body, nav, minutes, info.speed);
        if (body->task.kind != BK_TASK_ANIMATE)
            bk_objects_move(world, &(BkMove){body->agent, body->position, body->facing}, 1);
        if (outcome != UNDER_WAY) {
            bk_task_finish(world, body->task.token, outcome, NULL);
            body->task.token = 0;
        }
    }
}
