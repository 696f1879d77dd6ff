/* Why, and why not: the plain scan, with every verdict kept. It reads the world, and works in memory of its own. */
#include "api/handles.h"
#include "sim/search/culls.h"
#include "sim/search/obstacles.h"
#include "sim/search/search.h"
#include "sim/world/board.h"
#include "sim/world/pose.h"

#include <stdlib.h>
#include <string.h>

static bool has_access_point(const BkChoice *choice) {
    bool is_measured = !choice->why || choice->why >= BK_WHY_PREREQUISITE;
    return is_measured && choice->slot != BK_NO_INDEX && choice->object->type->is_physical;
}

BkOption bk_option_of(const BkSim *sim, const BkObject *agent, const BkChoice *choice) {
    const BkObject *object = choice->object;
    BkOption option = {.object = object->id,
                       .interaction = choice->offer->interaction->id,
                       .why = bk_why_word(choice->why),
                       .holder =
                           choice->why == BK_WHY_TAKEN || choice->why == BK_WHY_OWNER || choice->why == BK_WHY_CARRIED
                               ? choice->holder
                               : 0,
                       .point = bk_position(sim, object->type->is_physical ? object : agent),
                       .distance = choice->distance,
                       .score = choice->score,
                       .priority = choice->priority};
    if (has_access_point(choice))
        option.point = bk_access_point(sim, object, choice->slot, choice->access);
    return option;
}

typedef struct Judged {
    BkChoice choice;
    const BkSearch *search;
} Judged;

typedef struct Inquiry {
    const BkWorld *world;
    BkObjectId agent;
    const BkRequest *request;
    BkJobId job; /* in place of the request */
    bool keeps_order;
    BkPool pool;
    BkScratch scratch;
    BkWant want;
    BkSearch search;
    BK_LIST(Judged) judged;
    BkResult (*report)(struct Inquiry *inquiry);
    BkExplanation *explanation;
    BkOption *options;
    size_t size;
    uint32_t capacity, *count;
} Inquiry;

static int best_first(const void *first, const void *second) {
    const Judged *a = first, *b = second;
    if (!a->choice.why != !b->choice.why)
        return a->choice.why ? 1 : -1;
    if (!a->choice.why)
        return bk_ranks_before(a->search, &b->choice, &a->choice) - bk_ranks_before(a->search, &a->choice, &b->choice);
    if (a->choice.object != b->choice.object)
        return a->choice.object->id < b->choice.object->id ? -1 : 1;
    return (a->choice.offer->index > b->choice.offer->index) - (a->choice.offer->index < b->choice.offer->index);
}

static void judge_object(Inquiry *inquiry, const BkObject *object) {
    for (uint32_t i = 0; object && i < object->type->offers.count; i++) {
        Judged judged = {{.object = object, .offer = &object->type->offers.items[i]}, &inquiry->search};
        if (!bk_is_looked_at(&inquiry->search, object, judged.choice.offer))
            continue;
        bk_judge(&inquiry->search, &judged.choice);
        BK_PUSH(&inquiry->pool, inquiry->judged, judged);
    }
}

static BkResult inquire(Inquiry *inquiry) {
    const BkWorld *world = inquiry->world;
    const BkSim *sim = world->sim;
    const BkObject *agent = bk_object(sim, inquiry->agent);
    if (!agent || !agent->agent)
        return agent ? BK_ERROR_TYPE : BK_ERROR_STALE;
    BkRequest request;
    const char *cause;
    BkResult result = bk_want_from(sim, inquiry->request, &request, &inquiry->want, &cause);
    const BkWant *traced = world->searching.agent == agent ? world->searching.want : NULL;
    bool is_traced = traced && !inquiry->keeps_order && !inquiry->job &&
                     traced->reason == bk_program_find(sim->program, BK_KIND_REASON, request.reason) &&
                     traced->object == request.object;
    if (result && !is_traced)
        return result;
    BkSymbols symbols = bk_symbols_after(&sim->symbols);
    inquiry->want.items = bk_labels(&symbols, &inquiry->pool.arena, request.items);
    const BkJob *job = bk_job(sim, inquiry->job);
    if (inquiry->job && !job)
        return BK_ERROR_STALE;
    if (job) {
        const BkDuty *duty = bk_duty(agent, job->want.reason);
        inquiry->want = job->want;
        inquiry->want.urgency = duty ? bk_duty_urgency(duty) : BK_URGENCY_JOB;
    }
    inquiry->scratch.pool = &inquiry->pool;
    bk_search_init(&inquiry->search, sim, &inquiry->scratch, agent, is_traced ? traced : &inquiry->want);
    inquiry->search.run = is_traced ? world->searching.run : NULL;
    inquiry->search.is_hypothetical = !is_traced && !inquiry->search.is_direct;
    if (inquiry->search.is_direct)
        judge_object(inquiry, bk_object(sim, request.object));
    for (uint32_t i = 0; !inquiry->search.is_direct && i < sim->by_age.count; i++)
        judge_object(inquiry, sim->by_age.items[i]);
    if (!inquiry->keeps_order && inquiry->judged.count)
        qsort(inquiry->judged.items, inquiry->judged.count, sizeof(Judged), best_first);
    return inquiry->report(inquiry);
}

static BkResult try_to_inquire(Inquiry *inquiry) {
    BkResult result = bk_can_read(inquiry->world);
    if (result || !inquiry->world)
        return result;
    atomic_fetch_add(&((BkWorld *)inquiry->world)->inquiries, 1);
    jmp_buf escape;
    inquiry->pool.arena = (BkArena){.allocator = inquiry->world->allocator, .escape = &escape};
    if (setjmp(escape))
        result = BK_ERROR_MEMORY;
    else
        result = inquire(inquiry);
    inquiry->pool.arena.escape = NULL;
    bk_pool_clear(&inquiry->pool);
    atomic_fetch_sub(&((BkWorld *)inquiry->world)->inquiries, 1);
    return result;
}

static BkResult report_options(Inquiry *inquiry) {
    *inquiry->count = inquiry->judged.count;
    for (uint32_t i = 0; i < inquiry->judged.count && i < inquiry->capacity; i++) {
        BkOption option = bk_option_of(inquiry->world->sim, inquiry->search.agent, &inquiry->judged.items[i].choice);
        const BkLink *obstacle = bk_obstacle(&inquiry->search, &inquiry->judged.items[i].choice);
        option.passage = obstacle ? obstacle->owner : 0;
        bk_copy_out((char *)inquiry->options + i * inquiry->size, inquiry->size, &option, sizeof option);
    }
    return BK_OK;
}

static BkResult list_options(Inquiry *inquiry, BkOption *options, size_t size, uint32_t capacity, uint32_t *count) {
    if (!count || (capacity && !options))
        return BK_ERROR_ARGUMENT;
    inquiry->report = report_options;
    inquiry->options = options;
    inquiry->size = size;
    inquiry->capacity = capacity;
    inquiry->count = count;
    return try_to_inquire(inquiry);
}

BkResult bk_agent_menu(const BkWorld *world, BkObjectId agent, BkObjectId object, BkOption *options, size_t size,
                       uint32_t capacity, uint32_t *count) {
    BkRequest request = {.size = sizeof request, .urgency = BK_URGENCY_ORDER, .object = object};
    if (world && !object)
        return BK_ERROR_STALE;
    return list_options(&(Inquiry){.world = world, .agent = agent, .request = &request, .keeps_order = true}, options,
                        size, capacity, count);
}

BkResult bk_agent_explain(const BkWorld *world, BkObjectId agent, const BkRequest *request, BkOption *options,
                          size_t size, uint32_t capacity, uint32_t *count) {
    return list_options(&(Inquiry){.world = world, .agent = agent, .request = request}, options, size, capacity, count);
}

static bool is_distance_unknown(const Inquiry *inquiry, const BkChoice *choice) {
    const BkWorld *world = inquiry->world;
    return world->knows_distance && has_access_point(choice) &&
           !world->knows_distance(world->user, inquiry->agent, inquiry->search.origin,
                                  bk_access_point(world->sim, choice->object, choice->slot, choice->access));
}

static BkResult report_verdicts(Inquiry *inquiry) {
    BkExplanation *explanation = inquiry->explanation;
    explanation->arena.escape = inquiry->pool.arena.escape;
    for (uint32_t i = 0; i < inquiry->judged.count; i++) {
        const BkChoice *choice = &inquiry->judged.items[i].choice;
        BkVerdict verdict = bk_verdict_of(&explanation->arena, &inquiry->search, choice);
        verdict.is_distance_unknown = is_distance_unknown(inquiry, choice);
        if (choice->why)
            BK_APPEND(&explanation->arena, explanation->rejected, verdict);
        else
            BK_APPEND(&explanation->arena, explanation->candidates, verdict);
    }
    explanation->arena.escape = NULL;
    return BK_OK;
}

static BkResult explain(const BkWorld *world, BkObjectId agent, const BkRequest *request, BkJobId job,
                        BkExplanation **explanation) {
    *explanation = world ? bk_allocate(&world->allocator, 1, sizeof **explanation) : NULL;
    if (!*explanation)
        return world ? BK_ERROR_MEMORY : BK_ERROR_ARGUMENT;
    (*explanation)->arena.allocator = world->allocator;
    BkResult result = try_to_inquire(&(Inquiry){.world = world,
                                                .agent = agent,
                                                .request = request,
                                                .job = job,
                                                .report = report_verdicts,
                                                .explanation = *explanation});
    if (result) {
        bk_explanation_free(*explanation);
        *explanation = NULL;
    }
    return result;
}

BkResult bk_explain(const BkWorld *world, BkObjectId agent, const BkRequest *request, BkExplanation **explanation) {
    return explain(world, agent, request, 0, explanation);
}

BkResult bk_explain_job(const BkWorld *world, BkObjectId agent, BkJobId job, BkExplanation **explanation) {
    *explanation = NULL;
    return job ? explain(world, agent, NULL, job, explanation) : BK_ERROR_STALE;
}

void bk_explanation_free(BkExplanation *explanation) {
    if (!explanation)
        return;
    BkAllocator allocator = explanation->arena.allocator;
    bk_arena_clear(&explanation->arena);
    bk_free(&allocator, explanation);
}
