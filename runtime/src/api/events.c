/* Events and announcements, as the game reads them. */
#include "api/events.h"

#include "sim/body/tasks.h"
#include "sim/world/events.h"
#include "sim/world/texts.h"

#include <string.h>

enum { ID_TEXT_SIZE = 17 };

const char *bk_event_name(int32_t kind) {
    static const char *const names[] = {"unknown",     "claimed",  "lined_up", "started",      "finished",  "failed",
                                        "interrupted", "released", "unserved", "created",      "destroyed", "said",
                                        "error",       "dropped",  "applied",  "lifted",       "posted",    "expired",
                                        "withdrawn",   "stocked",  "held",     "attribute_set"};
    return names[kind > 0 && (size_t)kind < BK_COUNT(names) ? kind : 0];
}

BkResult bk_world_want_events(BkWorld *world, int32_t kind, BkBool wanted) {
    BK_CHANGE(world);
    BK_RECORD(world, WANT_EVENTS, kind, wanted);
    if (kind && bk_event_name(kind) == bk_event_name(0))
        return bk_fail(world, BK_ERROR_ARGUMENT, "%d is none of BkEventKinds", kind);
    uint64_t bits = kind ? UINT64_C(1) << kind : UINT64_MAX, *unwanted = &world->sim->settings.unwanted_events;
    *unwanted = wanted ? *unwanted & ~bits : *unwanted | bits;
    return BK_OK;
}

/* ---- User keys. An unread event holds the keys of its time, which the game may have changed since. ---- */

static const char *id_text(BkObjectId id, char text[ID_TEXT_SIZE]) {
    char *at = text;
    for (; id; id >>= 4)
        *at++ = (char)('a' + (id & 15));
    *at = '\0';
    return text;
}

static bool has_unread(const BkSim *sim) {
    return sim->events_read < sim->events.count || sim->announcements_read < sim->announcements.count;
}

bool bk_note_new_key(BkWorld *world, BkObjectId object, uint64_t key) {
    if (!has_unread(world->sim))
        return true;
    char text[ID_TEXT_SIZE];
    uint64_t *kept = bk_table_get(&world->new_keys, id_text(object, text));
    if (!kept) {
        const char *copy = bk_arena_copy(&world->key_arena, text);
        kept = copy ? BK_NEW(&world->key_arena, uint64_t) : NULL;
        if (!kept || !bk_table_set(&world->new_keys, &world->key_arena, copy, kept))
            return false;
    }
    *kept = key;
    return true;
}

static void refresh_key(const BkWorld *world, BkObjectId object, uint64_t *key) {
    char text[ID_TEXT_SIZE];
    const uint64_t *kept = bk_table_get(&world->new_keys, id_text(object, text));
    if (kept)
        *key = *kept;
}

static void refresh_event(const BkWorld *world, BkEvent *event) {
    refresh_key(world, event->agent, &event->agent_key);
    refresh_key(world, event->object, &event->object_key);
}

static void refresh_task(const BkWorld *world, BkTask *task) {
    refresh_key(world, task->agent, &task->agent_key);
    refresh_key(world, task->target, &task->target_key);
}

void bk_forget_new_keys(BkWorld *world) {
    bk_arena_clear(&world->key_arena);
    world->new_keys = (BkTable){0};
}

static void settle_new_keys(BkWorld *world) {
    BkSim *sim = world->sim;
    for (uint32_t i = sim->events_read; i < sim->events.count; i++)
        refresh_event(world, bk_event_at(sim, i));
    for (uint32_t i = sim->announcements_read; i < sim->announcements.count; i++)
        refresh_task(world, &sim->announcements.items[i]);
    bk_forget_new_keys(world);
}

/* ---- Texts ---- */

enum { EVENT_TEXTS = 11 };

static void find_texts(BkEvent *event, const char **texts[EVENT_TEXTS]) {
    const char **all[EVENT_TEXTS] = {&event->interaction, &event->reason, &event->text,     &event->why,
                                     &event->node,        &event->graph,  &event->field,    &event->by,
                                     &event->effect,      &event->item,   &event->attribute};
    memcpy((void *)texts, (void *)all, sizeof all);
}

void bk_mark_unread_texts(BkSim *sim) {
    const char **texts[EVENT_TEXTS];
    for (uint32_t i = sim->events_read; i < sim->events.count; i++) {
        find_texts(bk_event_at(sim, i), texts);
        for (int k = 0; k < EVENT_TEXTS; k++)
            bk_text_mark(sim, *texts[k]);
    }
    for (uint32_t i = sim->announcements_read; i < sim->announcements.count; i++)
        bk_text_mark(sim, sim->announcements.items[i].name);
    for (uint32_t i = 0; i < sim->graves.count; i++)
        bk_text_mark(sim, bk_text(sim, sim->graves.items[i].name));
}

/* ---- Reading ---- */

BkBool bk_world_next_event(BkWorld *world, BkEvent *event, size_t size) {
    if (bk_can_read(world) || world->is_busy || !event)
        return false;
    BkSim *sim = world->sim;
    world->reads_events = true;
    BkEvent *next;
    do {
        if (world->is_mid_tick && !world->events_free)
            return false;
        if (sim->events_read == sim->events.count) {
            sim->events.first = sim->events.count = sim->events_read = sim->events_stepped = 0;
            return false;
        }
        world->events_free -= world->is_mid_tick;
        next = bk_event_at(sim, sim->events_read++);
    } while (!bk_wants_event(sim, next->kind));
    if (world->new_keys.count)
        refresh_event(world, next);
    if (next->text || next->why || next->tick <= world->loaded_at) { /* any other names only what the program has */
        const char **texts[EVENT_TEXTS];
        find_texts(next, texts);
        for (int k = 0; k < EVENT_TEXTS; k++)
            bk_lend_text(sim, *texts[k]);
    }
    if (size == sizeof *event)
        *event = *next;
    else
        bk_copy_out(event, size, next, sizeof *event);
    return true;
}

BkBool bk_world_next_task(BkWorld *world, BkTask *task, size_t size) {
    if (bk_can_read(world) || world->is_busy || !task ||
        world->sim->announcements_read == world->sim->announcements.count || (world->is_mid_tick && !world->tasks_free))
        return false;
    world->tasks_free -= world->is_mid_tick;
    BkTask *next = &world->sim->announcements.items[world->sim->announcements_read++];
    if (world->new_keys.count)
        refresh_task(world, next);
    bk_lend_text(world->sim, next->name);
    bk_copy_out(task, size, next, sizeof *task);
    return true;
}

void bk_events_before_step(BkWorld *world) {
    BkSim *sim = world->sim;
    if (!world->reads_events || sim->events_read == sim->events.count) {
        bk_events_drop_stale(sim);
    } else if (sim->events_read > sim->events.count / 8) {
        bk_events_drop(sim, sim->events_read);
        sim->events_read = 0;
    }
    if (world->new_keys.count)
        settle_new_keys(world);
}

/* ---- Across a reload ---- */

static void carry_events(BkSim *sim, const BkSim *old) {
    uint32_t unread = old->events.count - old->events_read;
    bk_events_reserve(sim, unread);
    for (uint32_t i = sim->events.count; i--;)
        *bk_event_at(sim, i + unread) = *bk_event_at(sim, i);
    sim->events.count += unread;
    for (uint32_t i = 0; i < unread; i++) {
        const char **texts[EVENT_TEXTS];
        *bk_event_at(sim, i) = *bk_event_at(old, old->events_read + i);
        find_texts(bk_event_at(sim, i), texts);
        for (int k = 0; k < EVENT_TEXTS; k++)
            *texts[k] = *texts[k] ? bk_text(sim, bk_intern(sim, *texts[k])) : NULL;
    }
    sim->events_stepped = old->events_stepped > old->events_read ? old->events_stepped - old->events_read : 0;
    for (uint32_t i = 0; i < old->graves.count; i++) {
        BkGrave grave = old->graves.items[i];
        grave.type = grave.type ? bk_program_find_former(sim->program, BK_KIND_OBJECT, grave.type->named.id) : NULL;
        grave.name = bk_intern(sim, bk_text(old, grave.name));
        BK_PUSH(&sim->pool, sim->graves, grave);
    }
}

BkResult bk_carry_unread(BkSim *sim, const BkSim *old) {
    jmp_buf escape;
    sim->pool.arena.escape = &escape;
    BkResult result = BK_ERROR_MEMORY;
    if (!setjmp(escape)) {
        carry_events(sim, old);
        bk_tasks_carry_cancelled(sim, old);
        result = BK_OK;
    }
    sim->pool.arena.escape = NULL;
    return result;
}
