/* Setting a world up; its clock, its symbols and what it keeps for each definition. */
#include "sim/world/world.h"

#include "sim/world/areas.h"
#include "sim/world/awaiting.h"
#include "sim/world/floors.h"
#include "sim/world/needs.h"
#include "sim/world/objects.h"

#include <string.h>

void bk_sim_init(BkSim *sim, const BkProgram *program, const BkScene *scene, uint32_t ticks_per_minute, uint64_t seed) {
    sim->program = program;
    if (!sim->symbols.parent) /* a load has needed them already */
        sim->symbols = bk_symbols_after(&program->symbols);
    sim->scene = scene;
    sim->seed = seed;
    sim->supply = 1;
    sim->ticks_per_minute = ticks_per_minute;
    sim->start = scene ? scene->start : 0;
    sim->rethink = bk_ticks(sim, program->rethink);
    sim->rethink += !sim->rethink;
    sim->scratch.pool = &sim->pool;
    sim->herds = bk_pool_take(&sim->pool, bk_program_count(program, BK_KIND_OBJECT), sizeof *sim->herds);
    sim->servers = bk_pool_take(&sim->pool, bk_program_count(program, BK_KIND_REASON), sizeof *sim->servers);
    sim->values = bk_pool_take(&sim->pool, program->attributes.count, sizeof *sim->values);
    for (uint32_t i = 0; i < program->attributes.count; i++)
        sim->values[i] = program->attributes.items[i].start;
    bk_timers_reserve(&sim->timers, &sim->pool, 0);
    bk_lay_scene_floors(sim);
    for (uint32_t i = 0; scene && i < scene->areas.count; i++)
        bk_area_set(sim, scene->areas.items[i], false);
    sim->script.random = seed;
    bk_extra(sim, &sim->script)->stage = scene && scene->main ? BK_STAGE_INIT : BK_STAGE_DONE;
}

/* The margin keeps 20s at 30 ticks a minute from becoming 11 ticks. */
uint64_t bk_ticks(const BkSim *sim, double minutes) {
    double ticks = bk_clamp(minutes * sim->ticks_per_minute - 1e-7, 0, 0x1p50);
    int64_t whole = (int64_t)ticks;
    return (uint64_t)whole + ((double)whole < ticks);
}

double bk_minutes(const BkSim *sim) {
    return sim->start + (double)sim->tick / sim->ticks_per_minute;
}

double bk_hour(const BkSim *sim) {
    return (bk_minutes(sim) - floor(bk_minutes(sim) / BK_MINUTES_A_DAY) * BK_MINUTES_A_DAY) / 60;
}

BkWord *bk_word_for_writing(BkSim *sim, BkSymbol symbol) {
    if (symbol >= sim->words.count) {
        uint32_t more = symbol + 1 - sim->words.count;
        BK_RESERVE(&sim->pool, sim->words, more);
        memset(sim->words.items + sim->words.count, 0, more * sizeof(BkWord));
        sim->words.count += more;
    }
    return &sim->words.items[symbol];
}

static void find_watches(BkSim *sim, BkHerd *herd, const BkType *type) {
    for (uint32_t i = 0; i < sim->program->triggers.count; i++) {
        const BkTrigger *trigger = sim->program->triggers.items[i];
        BkWatch watch = {trigger, trigger->need ? bk_level_of(type, trigger->need) : BK_NO_INDEX, herd->watches.count};
        if (trigger->need && watch.level == BK_NO_INDEX)
            continue;
        const BkWatch *before = herd->watches.count ? &herd->watches.items[herd->watches.count - 1] : NULL;
        if (before && before->trigger->wish.reason == trigger->wish.reason)
            watch.leader = before->leader;
        BK_PUSH(&sim->pool, herd->watches, watch);
    }
}

static bool has_lure_for(const BkOffer *offer, const BkType *type) {
    for (uint32_t i = 0;
         (!offer->interaction->is_self || offer->type == type) && i < offer->interaction->advertisements.count; i++)
        if (bk_level_of(type, offer->interaction->advertisements.items[i].need) != BK_NO_INDEX)
            return true;
    return false;
}

static BkPitch pitch_of(BkSim *sim, const BkOffer *offer, const BkType *type) {
    BkPitch pitch = {.offer = offer,
                     .grid = &bk_herd(sim, offer->type)->grid,
                     .weight = offer->interaction->weight,
                     .attenuation = offer->interaction->attenuation,
                     .reach = offer->type->reach,
                     .kind = bk_herd(sim, offer->type)->kind,
                     .is_agents = offer->type->is_agent};
    for (uint32_t i = 0; i < offer->interaction->advertisements.count; i++) {
        const BkAdvertisement *advertisement = &offer->interaction->advertisements.items[i];
        const BkNeed *need = advertisement->need;
        BkLure lure = {need, advertisement->amount, bk_level_of(type, need), advertisement->scale};
        if (lure.level != BK_NO_INDEX)
            BK_PUSH(&sim->pool, pitch.lures, lure);
    }
    return pitch;
}

void bk_herd_catch_up(BkSim *sim, const BkType *type) {
    BkHerd *herd = bk_herd(sim, type);
    for (; herd->types_pitched < sim->live_types.count; herd->types_pitched++) {
        const BkType *other = sim->live_types.items[herd->types_pitched];
        while (herd->pitches.count && herd->pitches.items[herd->pitches.count - 1].offer->type == other)
            herd->pitches.count--; /* left by a failed allocation */
        for (uint32_t i = 0; i < other->offers.count; i++)
            if (has_lure_for(&other->offers.items[i], type))
                BK_PUSH(&sim->pool, herd->pitches, pitch_of(sim, &other->offers.items[i], type));
    }
}

void bk_forget_sieves(BkSim *sim) {
    for (uint32_t i = 0; i < sim->live_types.count; i++)
        bk_herd(sim, sim->live_types.items[i])->sieves.count = 0;
}

static void list_servers(BkSim *sim, const BkType *type) {
    for (uint32_t i = 0; i < type->offers.count; i++) {
        const BkOffer *offer = &type->offers.items[i];
        for (uint32_t k = 0; k < offer->interaction->serves.count; k++) {
            const BkServe *serve = &offer->interaction->serves.items[k];
            BkServers *all = &sim->servers[serve->reason->named.index];
            BkOffers *servers = &all->offers;
            all->top_priority = serve->priority > all->top_priority ? serve->priority : all->top_priority;
            uint32_t at = servers->count;
            while (at && servers->items[at - 1]->type == type && servers->items[at - 1] != offer)
                at--;
            if (!at || servers->items[at - 1] != offer)
                BK_PUSH(&sim->pool, *servers, offer);
        }
    }
}

static bool is_searched_for(const BkSim *sim, const BkType *type) {
    for (uint32_t i = 0; i < type->offers.count; i++)
        if (!type->offers.items[i].interaction->is_self)
            return true;
    const BkFeatures *uses = &sim->program->uses;
    return sim->program->looks_around || uses->jobs || uses->signal_radii || uses->gatherings;
}

BkHerd *bk_herd_prepare(BkSim *sim, const BkType *type) {
    BkHerd *herd = bk_herd(sim, type);
    if (herd->is_ready)
        return herd;
    herd->is_tracked = !type->is_agent || is_searched_for(sim, type);
    if (type->is_agent) {
        herd->watches.count = herd->most_pitches = 0;
        find_watches(sim, herd, type);
        for (uint32_t i = 0; i < sim->program->advertisers.count; i++)
            herd->most_pitches += has_lure_for(sim->program->advertisers.items[i], type);
        herd->is_fussy = type->accepts.count || bk_may_refuse(&type->prefers);
        herd->agent_size =
            sizeof(BkAgent) + type->needs.count * sizeof(BkLevel) + herd->watches.count * sizeof(BkPursuit);
        /* A walk between two tiles' edges is up to two units longer than its count of steps. */
        herd->grid.slack = bk_max(BK_TRACKING_STRIDE, type->speed / sim->ticks_per_minute + 2);
    }
    if (!herd->is_tracked || !type->is_physical)
        herd->grid.slack = INFINITY;
    for (uint32_t i = 0; i < type->slots.count; i++)
        sim->seat_reach = bk_max(sim->seat_reach, bk_length(type->slots.items[i].seat) + type->reach);
    for (uint32_t i = 0; sim->program->looks_around && i < type->attributes.count; i++)
        bk_word_for_writing(sim, type->attributes.items[i].symbol); /* which counts its changes */
    list_servers(sim, type);
    BK_RESERVE(&sim->pool, sim->uncharted, sim->live_types.count + 1 - sim->uncharted.count);
    BK_PUSH(&sim->pool, sim->live_types, type);
    herd->kind = sim->live_types.count - 1;
    if (type->offers.count)
        sim->uncharted.items[sim->uncharted.count++] = herd->kind;
    for (uint32_t i = 0; i < type->offers.count; i++)
        herd->advertises |= type->offers.items[i].interaction->advertisements.count > 0;
    if (herd->advertises)
        bk_renew_supply(sim);
    if (type->opaque || sim->areas.summed)
        bk_wake_world_awaiters(sim, BK_TOPIC_GROUND, 0);
    herd->is_ready = true;
    return herd;
}
