/* Agents, as the game directs them: orders, preferences, and the search and claims for an AI of its own. */
#include "api/handles.h"
#include "sim/run/claims.h"
#include "sim/run/queue.h"
#include "sim/run/runs.h"
#include "sim/search/culls.h"
#include "sim/search/search.h"
#include "sim/tick/step.h"
#include "sim/world/errands.h"
#include "sim/world/objects.h"
#include "sim/world/occupancy.h"
#include "sim/world/traits.h"

void bk_request_init(BkRequest *request, size_t size) {
    if (request)
        bk_copy_out(request, size, &(BkRequest){.size = (uint32_t)size, .urgency = BK_URGENCY_ORDER}, sizeof *request);
}

static const char *unknown_name(const BkSim *sim, const BkRequest *request, const BkWant *want) {
    const BkObject *object = bk_object(sim, request->object);
    if (request->reason && !want->reason)
        return request->reason;
    return request->interaction && !bk_type_offer(object->type, want->interaction) ? request->interaction
                                                                                   : request->items;
}

static BkResult read_request(BkWorld *world, BkObjectId id, const BkRequest *given, BkObject **agent, BkWant *want) {
    BkResult result = bk_find_agent(world, id, agent);
    if (result)
        return result;
    BkRequest request;
    const char *cause;
    result = bk_want_from(world->sim, given, &request, want, &cause);
    if (result == BK_ERROR_NAME)
        return bk_fail(world, result, "%s: %s", cause, unknown_name(world->sim, &request, want));
    if (result)
        return bk_fail(world, result, "%s", cause);
    want->items = bk_intern_labels(world->sim, request.items);
    want->category = bk_intern(world->sim, request.category);
    return BK_OK;
}

static BkResult enqueue(BkWorld *world, BkObjectId id, const BkRequest *request, BkOrderId *order) {
    BkObject *agent;
    BkQueued queued = {0};
    BkResult result = read_request(world, id, request, &agent, &queued.want);
    if (result)
        return result;
    if (!queued.want.reason && !queued.want.interaction)
        return bk_fail(world, BK_ERROR_ARGUMENT, "An order names a reason, or an object and one of its interactions");
    if (order)
        bk_errand(world->sim, &queued.want)->order = world->sim->tokens + 1;
    if (!bk_enqueue(world->sim, agent, queued, false))
        return bk_fail(world, BK_ERROR_LIMIT, "The agent's queue is full, at %d requests", BK_MAX_QUEUE);
    if (order)
        *order = ++world->sim->tokens;
    return BK_OK;
}

BkResult bk_agent_order(BkWorld *world, BkObjectId agent, const BkRequest *request) {
    BK_CHANGE(world);
    BK_RECORD(world, ORDER, agent, request);
    return enqueue(world, agent, request, NULL);
}

BkResult bk_agent_give_order(BkWorld *world, BkObjectId agent, const BkRequest *request, BkOrderId *order) {
    if (order)
        *order = 0;
    BK_CHANGE(world);
    BK_RECORD(world, GIVE_ORDER, agent, request, order != NULL);
    return order ? enqueue(world, agent, request, order)
                 : bk_fail(world, BK_ERROR_ARGUMENT, "The place for the order is null");
}

BkResult bk_agent_cancel_order(BkWorld *world, BkObjectId agent, BkOrderId order) {
    BK_CHANGE(world);
    BK_RECORD(world, CANCEL_ORDER, agent, order);
    BkObject *found;
    BkResult result = bk_find_agent(world, agent, &found);
    if (result || bk_cancel_order(world->sim, found, order))
        return result;
    return bk_fail(world, BK_ERROR_STALE, "The order is over, or was not given to this agent");
}

BkResult bk_agent_cancel(BkWorld *world, BkObjectId agent, const char *category) {
    BK_CHANGE(world);
    BK_RECORD(world, CANCEL, agent, category);
    BkObject *found;
    BkResult result = bk_find_agent(world, agent, &found);
    if (!result && (!category || *category)) /* no request has the category "" */
        bk_cancel(world->sim, found, bk_symbol_find(&world->sim->symbols, category), false);
    return result;
}

BkResult bk_agent_abort(BkWorld *world, BkObjectId agent) {
    BK_CHANGE(world);
    BK_RECORD(world, ABORT, agent);
    BkObject *found;
    BkResult result = bk_find_agent(world, agent, &found);
    if (result)
        return result;
    bk_begin_running(world, true);
    bk_abort(world->sim, found);
    return bk_end_running(world);
}

BkResult bk_agent_set_autonomous(BkWorld *world, BkObjectId agent, BkBool autonomous) {
    BK_CHANGE(world);
    BK_RECORD(world, SET_AUTONOMOUS, agent, autonomous);
    BkObject *found;
    BkResult result = bk_find_agent(world, agent, &found);
    if (result)
        return result;
    if (autonomous && found->agent->is_manual)
        found->agent->look_at = 0;
    found->agent->is_manual = !autonomous;
    bk_poke(world->sim, found);
    return BK_OK;
}

BkResult bk_agent_set_area(BkWorld *world, BkObjectId agent, const char *area, BkBool responsible) {
    BK_CHANGE(world);
    BK_RECORD(world, AGENT_SET_AREA, agent, area, responsible);
    BkObject *found;
    BkResult result = bk_find_agent(world, agent, &found);
    if (result)
        return result;
    if (!area || !*area)
        return bk_fail(world, BK_ERROR_ARGUMENT, "The area's name is null or empty");
    bk_set_responsible(world->sim, found, bk_intern(world->sim, area), responsible);
    return BK_OK;
}

static BkResult prefer(BkWorld *world, BkObject *agent, const char *reason, BkPreference preference) {
    BkSim *sim = world->sim;
    BkObject *object;
    if (!reason || preference.priority > BK_MAX_RANK)
        return bk_fail(world, BK_ERROR_ARGUMENT, "A preference takes a reason, and a priority up to %d", BK_MAX_RANK);
    preference.reason = bk_program_find(sim->program, BK_KIND_REASON, reason);
    if (!preference.reason)
        return bk_fail(world, BK_ERROR_NAME, "No package defines a reason '%s'", reason);
    if (preference.object && preference.priority >= 0 && bk_find_object(world, preference.object, &object))
        return BK_ERROR_STALE;
    BkMind *mind = bk_mind(sim, agent);
    BK_RESERVE(&sim->pool, mind->preferences, 1);
    for (uint32_t i = mind->preferences.count; i--;) {
        const BkPreference *old = &mind->preferences.items[i];
        bool is_same =
            old->reason == preference.reason && old->label == preference.label && old->object == preference.object;
        if (is_same || (old->object && !bk_object(sim, old->object)))
            BK_REMOVE(mind->preferences, i, 1);
    }
    if (preference.priority >= 0)
        BK_PUSH(&sim->pool, mind->preferences, preference);
    bk_poke(sim, agent); /* it may now refuse what it is walking to */
    return BK_OK;
}

BkResult bk_agent_prefer(BkWorld *world, BkObjectId agent, const char *reason, const char *label, BkObjectId object,
                         int32_t priority) {
    BK_CHANGE(world);
    BK_RECORD(world, PREFER, agent, reason, label, object, priority);
    BkObject *found;
    BkResult result = bk_find_agent(world, agent, &found);
    return result ? result
                  : prefer(world, found, reason, (BkPreference){NULL, bk_intern(world->sim, label), priority, object});
}

/* Leaves the best in the world's scratch memory. */
static BkResult search_free(BkWorld *world, BkObject *agent, const BkWant *want) {
    BkSim *sim = world->sim;
    BkSearch search;
    bk_search_init(&search, sim, &sim->scratch, agent, want);
    search.needs_free_place = true;
    bk_begin_running(world, false);
    bk_search(&search);
    bk_end_running(world);
    return sim->scratch.best.count ? BK_OK : BK_ERROR_REFUSED;
}

static BkResult find(BkWorld *world, BkObjectId id, const BkRequest *request, BkOption *option, size_t size) {
    BkObject *agent;
    BkWant want;
    BkResult result = read_request(world, id, request, &agent, &want);
    if (result)
        return result;
    if (!option)
        return bk_fail(world, BK_ERROR_ARGUMENT, "The option is null");
    if (search_free(world, agent, &want))
        return bk_fail(world, BK_ERROR_REFUSED, "Nothing that is free serves the request");
    BkOption own = bk_option_of(world->sim, agent, world->sim->scratch.best.items);
    bk_copy_out(option, size, &own, sizeof own);
    return BK_OK;
}

BkResult bk_agent_find(BkWorld *world, BkObjectId agent, const BkRequest *request, BkOption *option, size_t size) {
    BK_CHANGE(world);
    return find(world, agent, request, option, size);
}

static BkRun *games_claim(const BkObject *agent, BkObjectId object) {
    BkRun *claim = agent->agent->claims;
    while (claim && (claim->phase != BK_HELD || claim->parent || claim->object_id != object))
        claim = claim->next_own;
    return claim;
}

static BkResult claim(BkWorld *world, BkObjectId id, const BkRequest *request) {
    BkSim *sim = world->sim;
    BkObject *agent;
    BkWant want;
    BkResult result = read_request(world, id, request, &agent, &want);
    if (result)
        return result;
    if (!want.interaction)
        return bk_fail(world, BK_ERROR_ARGUMENT, "A claim names an object and one of its interactions");
    if (games_claim(agent, want.object))
        return bk_fail(world, BK_ERROR_REFUSED, "The agent has a claim on that object already");
    if (search_free(world, agent, &want))
        return bk_fail(world, BK_ERROR_REFUSED, "The claim is ruled out: bk_agent_menu() gives the cause");
    BkRun *run = bk_run_new(sim, agent, NULL, &want);
    bk_claim(sim, run, sim->scratch.best.items);
    run->phase = BK_HELD;
    run->started = true;
    bk_set_admission(sim, run, true);
    return BK_OK;
}

BkResult bk_agent_claim(BkWorld *world, BkObjectId agent, BkObjectId object, const char *interaction) {
    BK_CHANGE(world);
    BK_RECORD(world, CLAIM, agent, object, interaction);
    return claim(
        world, agent,
        &(BkRequest){
            .size = sizeof(BkRequest), .urgency = BK_URGENCY_ORDER, .object = object, .interaction = interaction});
}

BkResult bk_agent_release(BkWorld *world, BkObjectId agent, BkObjectId object) {
    BK_CHANGE(world);
    BK_RECORD(world, RELEASE, agent, object);
    BkObject *found;
    BkResult result = bk_find_agent(world, agent, &found);
    if (result)
        return result;
    BkRun *run = games_claim(found, object);
    if (!run)
        return bk_fail(world, BK_ERROR_STALE, "The agent has no claim of bk_agent_claim() on that object");
    bk_release_held(world->sim, run);
    return BK_OK;
}
