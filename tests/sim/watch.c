/* What must hold in any world at any time. */
#include "sim/watch.h"

#include "api/handles.h"
#include "sim/run/approach.h"
#include "sim/run/gatherings.h"
#include "sim/search/culls.h"
#include "sim/world/board.h"
#include "sim/world/holding.h"
#include "sim/world/pose.h"
#include "sim/world/stock.h"

typedef enum Topic { STARTED, BESIDE_FREE_PLACE, IN_WALL, JOB, STOCK, FAILED_LAST, FAILED_BEFORE } Topic;

struct Watch {
    BkWorld *world;
    GHashTable *notes;
    uint64_t jobs_undone;
};

/* A number that starts at 0. */
static uint64_t *note(Watch *watch, Topic topic, uint64_t a, uint64_t b, const char *word) {
    char *key = g_strdup_printf("%d %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %s", topic, a, b, word);
    uint64_t *number = g_hash_table_lookup(watch->notes, key);
    if (number)
        g_free(key);
    else
        g_hash_table_insert(watch->notes, key, number = g_new0(uint64_t, 1));
    return number;
}

static void before_node(void *user, BkWorld *world, BkThreadId thread) {
    BkSim *sim = world->sim;
    const BkRun *run = thread.is_run && !sim->crosser ? bk_object(sim, thread.object)->agent->run : NULL;
    if (!run || (*note(user, STARTED, run->order, 0, ""))++ || run->ending || run->want->errand || !run->object)
        return;
    BkSearch search;
    bk_search_init(&search, sim, &sim->scratch, run->agent, run->want);
    search.run = run;
    g_assert_cmpstr(bk_why_word(bk_cull_terms(&search, &(BkChoice){.object = run->object, .offer = run->offer})), ==,
                    NULL);
    if (run->offer->interaction->walks && run->object->type->is_physical && run->slot != BK_NO_INDEX &&
        !bk_gathering_of(run))
        g_assert_false(bk_nav_has_wall_between(&sim->nav, bk_offset_point(sim, run->object, (BkVector){0}),
                                               bk_access_point(sim, run->object, run->slot, run->access)));
}

static const char *item_id(const BkSim *sim, uint32_t item) {
    return ((const BkNamed *)bk_program_at(sim->program, BK_KIND_ITEM, item))->id;
}

static void take_stock(Watch *watch, const BkObject *object) {
    for (uint32_t i = 0; object && object->extra && i < object->extra->stock.count; i++)
        *note(watch, STOCK, object->id, 0, item_id(watch->world->sim, object->extra->stock.items[i].item)) =
            object->extra->stock.items[i].count + UINT64_C(1);
}

Watch *watch_new(BkWorld *world) {
    Watch *watch = g_new0(Watch, 1);
    *watch = (Watch){world, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), 0};
    bk_world_set_tracer(world, &(BkTracer){.before_node = before_node, .user = watch});
    assert_ok(bk_world_want_events(world, 0, true));
    for (uint32_t i = 0; i < world->sim->by_age.count; i++)
        take_stock(watch, world->sim->by_age.items[i]);
    return watch;
}

void watch_free(Watch *watch) {
    if (watch)
        g_hash_table_unref(watch->notes);
    g_free(watch);
}

static void follow_job(Watch *watch, const BkEvent *event) {
    enum { UNKNOWN, OPEN, TAKEN, OVER };
    uint64_t *state = note(watch, JOB, event->job, 0, "");
    bool ends =
        event->kind == BK_EVENT_EXPIRED || event->kind == BK_EVENT_WITHDRAWN || event->kind == BK_EVENT_FINISHED;
    if (event->kind == BK_EVENT_POSTED || event->kind == BK_EVENT_CLAIMED) {
        g_assert_cmpuint(*state, ==, event->kind == BK_EVENT_POSTED ? UNKNOWN : OPEN);
        watch->jobs_undone += *state == UNKNOWN;
        ++*state;
    } else if (event->kind == BK_EVENT_RELEASED && *state == TAKEN) {
        *state = OPEN;
    } else if (ends) {
        g_assert_true(event->kind == BK_EVENT_FINISHED
                          ? *state == TAKEN
                          : *state == OPEN || (*state == TAKEN && event->kind == BK_EVENT_WITHDRAWN));
        *state = OVER;
        watch->jobs_undone--;
    }
}

/* A reason that fails at one thing through its own fault tries it twice at most within `backoff`. */
static void count_failure(Watch *watch, const BkEvent *event) {
    BkWhy why = bk_why_called(event->why);
    if (!event->reason || why == BK_WHY_GAVE_UP || why == BK_WHY_GONE || why == BK_WHY_STOCK || event->by ||
        why == BK_WHY_ERROR)
        return;
    uint64_t *last = note(watch, FAILED_LAST, event->agent, event->object, event->interaction);
    uint64_t *before = note(watch, FAILED_BEFORE, event->agent, event->object, event->interaction);
    if (*before)
        g_assert_cmpuint(event->tick - *before, >=, bk_world_ticks(watch->world, watch->world->sim->program->backoff));
    *before = *last;
    *last = event->tick;
}

void watch_event(Watch *watch, const BkEvent *event) {
    bool ends_badly =
        event->kind == BK_EVENT_FAILED || event->kind == BK_EVENT_INTERRUPTED || event->kind == BK_EVENT_UNSERVED;
    if (ends_badly) {
        BkWhy why = bk_why_called(event->why);
        bool interrupts = (why >= BK_WHY_URGENT && why <= BK_WHY_RELOADED) ||
                          (why == BK_WHY_GONE && event->kind == BK_EVENT_INTERRUPTED);
        g_assert_true(why && event->text && *event->text && interrupts == (event->kind == BK_EVENT_INTERRUPTED));
        g_assert_true((why != BK_WHY_NODE || (event->node && event->graph)) && (why != BK_WHY_URGENT || event->by));
    }
    if (event->kind == BK_EVENT_FAILED)
        count_failure(watch, event);
    if (event->job)
        follow_job(watch, event);
    if (event->kind == BK_EVENT_STOCKED)
        *note(watch, STOCK, event->object, 0, event->item) = event->count + UINT64_C(1);
}

static void count_while(uint64_t *ticks, bool holds, uint64_t most) {
    *ticks = holds ? *ticks + 1 : 0;
    g_assert_cmpuint(*ticks, <=, most);
}

static void watch_agent(Watch *watch, BkSim *sim, const BkObject *agent) {
    const BkRun *run = agent->agent->run;
    if (run && run->phase == BK_IN_LINE && !run->admitted && !run->ending)
        count_while(note(watch, BESIDE_FREE_PLACE, run->order, 0, ""), bk_sees_better_place(sim, run),
                    sim->rethink + 1);
    BkVector at = bk_position(sim, agent);
    bool is_excused = agent->agent->mounted_on || agent->is_held || agent->agent->walk.token ||
                      sim->settings.host_tasks & BK_TASK_WALK;
    uint64_t spot = (uint64_t)fabs(at.x * 4096 + at.y), *last_spot = note(watch, IN_WALL, agent->id, 1, "");
    is_excused |= spot != *last_spot; /* it may be built over in every tick */
    *last_spot = spot;
    count_while(note(watch, IN_WALL, agent->id, 0, ""),
                !is_excused && !bk_nav_is_free(&sim->nav, at) && bk_nav_step_out(&sim->nav, &sim->pool, &at), 1);
    const BkGathering *gathering = bk_agents_gathering(agent);
    uint32_t meeting = 0;
    for (uint32_t i = 0; gathering && i < gathering->members.count; i++)
        meeting += bk_is_at_meet(gathering->members.items[i]);
    g_assert_true(!gathering || meeting < gathering->members.count);
}

void watch_tick(Watch *watch) {
    BkSim *sim = watch->world->sim;
    g_assert_cmpuint(sim->board ? sim->board->count : 0, ==, watch->jobs_undone);
    for (uint32_t i = 0; i < sim->by_age.count; i++) {
        const BkObject *object = sim->by_age.items[i];
        for (uint32_t k = 0; object && object->extra && k < object->extra->stock.count; k++) {
            const BkStock *stock = &object->extra->stock.items[k];
            uint64_t told = *note(watch, STOCK, object->id, 0, item_id(sim, stock->item)), born_with = 0;
            for (uint32_t supply = 0; supply < object->type->stock.count; supply++)
                born_with += object->type->stock.items[supply].item->named.index == stock->item
                                 ? object->type->stock.items[supply].count
                                 : 0;
            g_assert_cmpuint(stock->count, ==, told ? told - 1 : born_with);
        }
        if (object && object->agent)
            watch_agent(watch, sim, object);
    }
}
