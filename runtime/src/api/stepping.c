/* Stepping a world: by whole ticks, or by parts of one. */
#include "api/events.h"
#include "api/recording.h"
#include "sim/tick/step.h"

enum { EFFORT_A_UNIT = 1000 };

static BkResult end_step(BkWorld *world) {
    BkSim *sim = world->sim;
    sim->events_stepped = sim->events_last_step = sim->events.count;
    sim->graves_stepped = sim->graves.count;
    world->is_mid_tick = false;
    return bk_end_running(world);
}

static void step_recorded(BkWorld *world, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks && !bk_world_is_paused(world); i++) {
        bk_record_before_tick(world);
        bk_tick(world->sim);
        bk_record_after_tick(world);
    }
}

static BkResult step(BkWorld *world, uint32_t ticks) {
    bk_begin_running(world, true);
    bk_events_before_step(world);
    world->first_event = world->sim->events.count;
    if (world->is_recorded)
        step_recorded(world, ticks);
    else
        for (uint32_t i = 0; i < ticks; i++)
            bk_tick(world->sim);
    return end_step(world);
}

BkResult bk_world_step(BkWorld *world, uint32_t ticks) {
    if (!world)
        return BK_ERROR_ARGUMENT;
    bool only_finishes = !ticks && world->is_mid_tick;
    BK_CHANGE(world);
    return only_finishes ? BK_OK : step(world, ticks);
}

static BkResult go_on(BkWorld *world, uint32_t budget) {
    BkSim *sim = world->sim;
    jmp_buf escape;
    sim->pool.arena.escape = &escape;
    if (setjmp(escape)) {
        world->sim->pace.limit = 0;
        return bk_out_of_memory(world);
    }
    bk_begin_running(world, true);
    sim->pace.limit = budget ? sim->scratch.nav.effort + (uint64_t)budget * EFFORT_A_UNIT : 0;
    bool is_whole = bk_tick(sim);
    sim->pace.limit = 0;
    if (is_whole && world->is_recorded)
        bk_record_after_tick(world);
    return is_whole ? end_step(world) : bk_end_running(world);
}

BkResult bk_finish_tick(BkWorld *world) {
    return go_on(world, 0);
}

static BkResult begin_tick(BkWorld *world) {
    BK_CHANGE(world);
    bk_events_before_step(world);
    if (world->is_recorded)
        bk_record_before_tick(world);
    world->events_free = world->sim->events.count - world->sim->events_read;
    world->tasks_free = world->sim->announcements.count - world->sim->announcements_read;
    world->is_mid_tick = world->owes_report = true;
    return BK_OK;
}

BkResult bk_world_step_part(BkWorld *world, uint32_t budget, BkBool *is_whole) {
    if (is_whole)
        *is_whole = false;
    BkResult result = bk_can_write(world);
    if (result || !is_whole)
        return result ? result : bk_fail(world, BK_ERROR_ARGUMENT, "The place for `is_whole` is null");
    if (!world->owes_report && !bk_world_is_paused(world))
        result = begin_tick(world);
    if (!result && world->is_mid_tick)
        result = go_on(world, budget);
    *is_whole = !result && !world->is_mid_tick;
    world->owes_report = !*is_whole;
    return result;
}
