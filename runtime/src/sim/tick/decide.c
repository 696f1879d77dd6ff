/* Deciding: which of an agent's queue, triggers, jobs and free will to look at, and when. */
#include "sim/tick/decide.h"

#include "sim/run/pauses.h"
#include "sim/run/rows.h"
#include "sim/run/runs.h"
#include "sim/run/vigils.h"
#include "sim/search/culls.h"
#include "sim/search/engagement.h"
#include "sim/search/objections.h"
#include "sim/search/prospects.h"
#include "sim/search/search.h"
#include "sim/search/seek.h"
#include "sim/tick/hiring.h"
#include "sim/world/errands.h"
#include "sim/world/needs.h"
#include "sim/world/occupancy.h"
#include "sim/world/pursuits.h"
#include "sim/world/traits.h"

typedef enum SourceKind { NO_SOURCE, QUEUE, TRIGGER, JOBS, FREE_WILL } SourceKind;

/* The most urgent source that is due; if none is, when one will be. */
typedef struct Survey {
    SourceKind kind;
    uint32_t index;
    int32_t urgency;
    double fullness; /* of a trigger's need */
    uint64_t wake;
    int32_t floor;              /* that a job must exceed */
    bool may_look, is_look_due; /* for free will */
} Survey;

static bool would_interrupt_pusher(const BkSim *sim, const BkObject *agent, const BkQueued *request) {
    const BkObject *pusher = bk_object(sim, request->pusher);
    if (!pusher || !pusher->agent || !pusher->agent->run || pusher->agent->run_count != request->pusher_run)
        return false;
    for (const BkRun *claim = agent->claims; claim; claim = claim->next_on_object)
        if (claim->agent == pusher)
            return true;
    return pusher == agent;
}

/* Returns the urgency that other sources must exceed: a request that holds out keeps an idle agent standing. */
static int32_t survey_queue(const BkSim *sim, const BkObject *agent, BkEngagement engagement, Survey *survey) {
    const BkMind *mind = agent->agent->mind;
    for (uint32_t i = 0; mind && i < mind->queue.count; i++) {
        const BkQueued *request = &mind->queue.items[i];
        if (request->want.urgency <= engagement.urgency)
            break;
        if (would_interrupt_pusher(sim, agent, request))
            continue;
        if (request->pursuit.look_at <= sim->tick) {
            *survey = (Survey){.kind = QUEUE, .index = i, .urgency = request->want.urgency};
            return request->want.urgency;
        }
        survey->wake = bk_sooner(survey->wake, request->pursuit.look_at);
        if (!agent->agent->run)
            return request->want.urgency;
    }
    return engagement.urgency;
}

static bool is_raised_in_line(const BkObject *agent, const BkTrigger *trigger) {
    const BkRun *run = agent->agent->run;
    return run && run->raised && run->phase == BK_IN_LINE && !run->parent &&
           run->want->reason == trigger->wish.reason && run->want->urgency == trigger->urgency;
}

static void survey_trigger(const BkSim *sim, const BkObject *agent, const BkWatch *watch, uint32_t index,
                           Survey *survey) {
    const BkTrigger *trigger = watch->trigger;
    uint64_t look_at = agent->agent->pursuits[index].look_at;
    double fullness = INFINITY;
    if (trigger->need) {
        double value = bk_need(sim, agent, watch->level);
        if (!(value < trigger->below)) {
            uint64_t crossing = bk_crossing(sim, agent, watch->level, BK_TERM_LESS, trigger->below);
            survey->wake = bk_sooner(survey->wake, crossing > look_at ? crossing : look_at);
            return;
        }
        fullness = (value - trigger->need->min) / (trigger->need->max - trigger->need->min);
    }
    if (look_at > sim->tick)
        survey->wake = bk_sooner(survey->wake, look_at);
    else if (!survey->kind || trigger->urgency > survey->urgency ||
             (survey->kind == TRIGGER && trigger->urgency == survey->urgency && fullness < survey->fullness))
        *survey = (Survey){.kind = TRIGGER, .index = index, .urgency = trigger->urgency, .fullness = fullness};
}

static void survey_jobs(const BkSim *sim, const BkStatus *status, int32_t floor, Survey *survey) {
    int32_t urgency = bk_work_urgency(status);
    if (urgency <= floor)
        return;
    if (bk_jobs_look_at(sim, status) > sim->tick)
        survey->wake = bk_sooner(survey->wake, status->jobs_look_at);
    else if (!survey->kind || urgency > survey->urgency)
        *survey = (Survey){.kind = JOBS,
                           .urgency = urgency,
                           .floor = survey->kind && survey->urgency > floor ? survey->urgency : floor};
}

static Survey survey_sources(const BkSim *sim, const BkObject *agent, bool has_looked) {
    const BkAgent *state = agent->agent;
    Survey survey = {.wake = BK_NEVER};
    BkEngagement engagement = bk_engagement(agent);
    if (!engagement.is_interruptible)
        return survey;
    int32_t floor = survey_queue(sim, agent, engagement, &survey);
    if (state->is_manual)
        return survey;
    const BkHerd *herd = bk_herd(sim, agent->type);
    for (uint32_t i = 0; i < herd->watches.count; i++) {
        const BkTrigger *trigger = herd->watches.items[i].trigger;
        if (!state->pursuits[i].is_dozing && (trigger->urgency > floor || is_raised_in_line(agent, trigger)) &&
            bk_is_any(agent, trigger->roles))
            survey_trigger(sim, agent, &herd->watches.items[i], i, &survey);
    }
    if (sim->board && bk_status_of(agent))
        survey_jobs(sim, agent->extra->status, floor, &survey);
    if (BK_URGENCY_FREE_WILL <= floor || !agent->type->has_free_will || !herd->most_pitches)
        return survey;
    survey.may_look = true;
    survey.is_look_due = !has_looked && (state->look_at <= sim->tick || bk_is_beat(sim, agent));
    if (survey.is_look_due && (!survey.kind || survey.urgency < BK_URGENCY_FREE_WILL))
        survey.kind = FREE_WILL;
    return survey;
}

static bool begin(BkSim *sim, BkObject *agent, const BkWant *want, const BkChoice *choice) {
    BkRun *run = bk_run_new(sim, agent, NULL, want);
    bk_run_claim(sim, run, choice);
    bk_run_begin(sim, run);
    return true;
}

static bool look_at_queue(BkSim *sim, BkObject *agent, uint32_t index) {
    BkMind *mind = agent->agent->mind;
    BkWant want = mind->queue.items[index].want;
    BkChoice choice;
    bool has_held_out = mind->queue.items[index].pursuit.since;
    BkSought sought = bk_seek(sim, agent, &want, NULL, &mind->queue.items[index].pursuit, &choice);
    if (sought == BK_HOLDING_OUT)
        return false;
    BK_REMOVE(mind->queue, index, 1);
    if (sought == BK_FOUND)
        return begin(sim, agent, &want, &choice);
    bk_emit_unserved(sim, agent, &want, NULL);
    bk_want_clear(sim, &want);
    if (has_held_out)
        agent->agent->look_at = 0;
    return false;
}

/* It leaves the line for a free place that is as good; for a worse one, only once its patience has run out. */
static bool leave_line(BkSim *sim, BkObject *agent, const BkWant *want) {
    const BkRun *run = agent->agent->run;
    BkSearch search;
    bk_search_init(&search, sim, &sim->scratch, agent, want);
    search.needs_free_place = true;
    bk_search(&search);
    if (!sim->scratch.best.count || run->admitted)
        return false;
    BkChoice choice = sim->scratch.best.items[0];
    bool is_patient = sim->tick < run->pursuit.since + bk_ticks(sim, want->reason->patience);
    return (choice.priority >= run->priority || !is_patient) && begin(sim, agent, want, &choice);
}

static bool raise(BkSim *sim, BkObject *agent, const BkTrigger *trigger, const BkWant *want) {
    for (BkRun *run = agent->agent->run; run; run = run->parent) {
        bool goes_ahead = run->phase == BK_IN_LINE && run->object && run->want->urgency != trigger->urgency;
        bk_set_urgency(sim, run, trigger->urgency);
        if (goes_ahead)
            bk_stir_rows(sim, run->object);
        run->raised = true;
    }
    return is_raised_in_line(agent, trigger) && leave_line(sim, agent, want);
}

static void time_next_poll(BkSim *sim, BkObject *agent, const BkTrigger *trigger, uint32_t index) {
    agent->agent->pursuits[index].look_at = bk_next_beat(sim, agent, bk_poll_period(sim, trigger));
}

static bool polls_in_vain(BkSim *sim, BkObject *agent, uint32_t index) {
    const BkTrigger *trigger = bk_herd(sim, agent->type)->watches.items[index].trigger;
    if (bk_holds(&(BkView){.sim = sim, .me = agent, .tallies = sim->tallies}, trigger->wish.condition))
        return false;
    time_next_poll(sim, agent, trigger, index);
    bk_forget_lapsed_pursuits(sim, agent);
    return true;
}

static bool look_at_trigger(BkSim *sim, BkObject *agent, uint32_t index) {
    const BkWatch *watch = &bk_herd(sim, agent->type)->watches.items[index];
    const BkTrigger *trigger = watch->trigger;
    BkPursuit *own = &agent->agent->pursuits[index], *shared = &agent->agent->pursuits[watch->leader];
    if (polls_in_vain(sim, agent, index))
        return false;
    time_next_poll(sim, agent, trigger, index);
    BkView view = {.sim = sim, .me = agent, .tallies = sim->tallies};
    BkWant want = bk_want_of(&view, &trigger->wish, BK_FROM_TRIGGER, trigger->urgency);
    if (bk_is_being_served(agent, want.reason))
        return raise(sim, agent, trigger, &want);
    BkPursuit pursuit = *shared;
    BkChoice choice;
    BkSought sought = bk_seek(sim, agent, &want, NULL, &pursuit, &choice);
    if (sought == BK_FOUND) {
        *shared = (BkPursuit){.look_at = shared->look_at};
        return begin(sim, agent, &want, &choice);
    }
    if (sought == BK_NOTHING && !pursuit.said)
        bk_emit_unserved(sim, agent, &want, NULL);
    *shared = (BkPursuit){shared->look_at, pursuit.since, pursuit.blocked, pursuit.said || sought == BK_NOTHING, false};
    if (sought == BK_HOLDING_OUT || pursuit.blocked)
        own->look_at = bk_sooner(own->look_at, pursuit.look_at);
    return false;
}

/* A tracer is told of every look. */
static uint64_t quiet_until(const BkSim *sim, const BkObject *agent) {
    return sim->settings.hooks.before_search ? 0 : bk_quiet_until(sim, agent);
}

static bool look_around(BkSim *sim, BkObject *agent) {
    bool is_woken = agent->agent->waiter && agent->agent->look_at <= sim->tick;
    agent->agent->look_at = BK_NEVER;
    if (sim->tick < quiet_until(sim, agent) && !is_woken)
        return false;
    BkPursuit pursuit = {0};
    BkChoice choice;
    BkSought sought = bk_seek(sim, agent, &bk_free_will, NULL, &pursuit, &choice);
    agent->agent->look_at = pursuit.blocked && pursuit.look_at == sim->tick + 1 ? pursuit.look_at : BK_NEVER;
    return sought == BK_FOUND && begin(sim, agent, &bk_free_will, &choice);
}

/* A look that finds nothing changes nothing, so the agent can doze through those. With rationed decisions, each counts.
 */
static uint64_t next_look(BkSim *sim, const BkObject *agent) {
    uint64_t beat = bk_next_beat(sim, agent, sim->rethink), quiet = quiet_until(sim, agent);
    if (quiet > beat && !sim->settings.decisions_per_tick) {
        beat += (quiet - beat + sim->rethink - 1) / sim->rethink * sim->rethink;
        bk_bell_add(&sim->dozers, &sim->pool, agent->rank);
    }
    return bk_sooner(beat, agent->agent->look_at);
}

static uint64_t wake_after(BkSim *sim, const BkObject *agent, const Survey *survey) {
    return survey->may_look ? bk_sooner(survey->wake, next_look(sim, agent)) : survey->wake;
}

static bool may_decide(BkSim *sim, BkObject *agent, bool granted) {
    if (granted || !sim->settings.decisions_per_tick)
        return true;
    if (sim->decisions_left) {
        sim->decisions_left--;
        return true;
    }
    BK_PUSH(&sim->pool, sim->deferred, agent->id);
    agent->agent->deferred = true;
    return false;
}

bool bk_decide(BkSim *sim, BkObject *agent, uint64_t *wake) {
    BkAgent *state = agent->agent;
    bool granted = state->granted;
    state->granted = false;
    *wake = state->deferred ? BK_NEVER : state->free_at;
    if (*wake > sim->tick)
        return false;
    bool has_looked = false;
    Survey survey = survey_sources(sim, agent, has_looked);
    if (survey.kind == QUEUE && bk_pauses_before_seeking(sim, agent, &state->mind->queue.items[survey.index].want)) {
        state->granted = granted;
        sim->pace.paused_in = BK_DECIDING;
        return false;
    }
    bool is_put_off = survey.kind && !may_decide(sim, agent, granted);
    for (; survey.kind && !is_put_off; survey = survey_sources(sim, agent, has_looked)) {
        is_put_off = survey.kind == JOBS && bk_bid(sim, agent, survey.floor);
        if (is_put_off)
            break;
        has_looked |= survey.kind == FREE_WILL;
        if (survey.kind == QUEUE     ? look_at_queue(sim, agent, survey.index)
            : survey.kind == TRIGGER ? look_at_trigger(sim, agent, survey.index)
                                     : survey.kind == FREE_WILL && look_around(sim, agent))
            return true;
    }
    if (is_put_off && survey.is_look_due)
        state->look_at = 0;
    /* One who is put off is poked when its decision is granted, or its bid settled. */
    *wake = is_put_off ? BK_NEVER : wake_after(sim, agent, &survey);
    return false;
}

/* After a poll in vain. Whatever would stop its polls, as a partner's claim or a change of role does, must end the doze
 * too. */
static void doze(BkSim *sim, BkObject *agent, uint32_t index) {
    const BkHerd *herd = bk_herd(sim, agent->type);
    const BkWatch *watch = &herd->watches.items[index];
    BkPursuit *pursuits = agent->agent->pursuits;
    for (uint32_t i = 0; i < herd->watches.count; i++)
        if (pursuits[i].since || pursuits[i].said || pursuits[i].blocked) /* any poll may find that it has lapsed */
            return;
    uint64_t until =
        agent->claims ? 0 : bk_vigil_wake(sim, (BkView){.sim = sim, .me = agent}, watch->trigger->wish.condition);
    if (until && watch->trigger->need)
        until = bk_sooner(until, bk_crossing(sim, agent, watch->level, BK_TERM_AT_LEAST, watch->trigger->below));
    if (until <= pursuits[index].look_at)
        return;
    agent->is_awaited = true;
    pursuits[index].is_dozing = true;
    agent->agent->busy_until = bk_sooner(agent->agent->busy_until, until);
}

void bk_rouse_triggers(const BkSim *sim, BkObject *agent) {
    for (uint32_t i = 0; i < bk_herd(sim, agent->type)->watches.count; i++)
        if (agent->agent->pursuits[i].is_dozing)
            agent->agent->pursuits[i] = bk_pursuit_before(sim, agent, i, sim->tick);
}

bool bk_poll_triggers(BkSim *sim, BkObject *agent, uint64_t *wake) {
    if (agent->agent->deferred || agent->agent->granted || agent->agent->free_at > sim->tick)
        return false;
    Survey survey = survey_sources(sim, agent, false);
    while (survey.kind == TRIGGER && polls_in_vain(sim, agent, survey.index)) {
        doze(sim, agent, survey.index);
        survey = survey_sources(sim, agent, false);
    }
    if (!survey.kind)
        *wake = wake_after(sim, agent, &survey);
    return !survey.kind;
}
