/* The culls that need no path, and what an interaction is worth to an agent. */
#include "sim/search/culls.h"

#include "sim/search/company.h"
#include "sim/search/distance.h"
#include "sim/search/engagement.h"
#include "sim/search/sieves.h"
#include "sim/search/takeover.h"
#include "sim/world/areas.h"
#include "sim/world/effects.h"
#include "sim/world/holding.h"
#include "sim/world/needs.h"
#include "sim/world/occupancy.h"
#include "sim/world/pose.h"
#include "sim/world/pursuits.h"
#include "sim/world/stock.h"
#include "sim/world/traits.h"

/* Field by field: clearing or copying a struct of this size shows in the profile of an idle crowd. */
void bk_search_init(BkSearch *search, const BkSim *sim, BkScratch *scratch, const BkObject *agent, const BkWant *want) {
    BkVector here = bk_position(sim, agent), origin = bk_origin(sim, agent);
    search->sim = sim;
    search->scratch = scratch;
    search->agent = agent;
    search->want = want;
    search->run = NULL;
    search->outer = NULL;
    search->view = (BkView){
        .sim = sim, .me = agent, .target = want->target, .tallies = scratch == &sim->scratch ? sim->tallies : NULL};
    search->here = here;
    search->origin = origin;
    search->within = bk_within(want, agent);
    search->slop = bk_nav_has_tiles(&sim->nav) ? 1.5 : 0; /* both ends are rounded to tiles */
    if (agent->agent->mounted_on || agent->agent->journey)
        search->slop += bk_distance(here, origin);
    search->places = bk_is_free_will(want) ? agent->type->top : 1;
    search->is_direct = bk_is_direct(want);
    search->needs_free_place = search->is_hypothetical = search->is_wishful = search->takes_over = false;
    search->is_moving = search->is_resuming = search->is_repeat = false;
    search->highest_held_up = 0;
    search->lookups_left = NULL;
    search->first_lookup = 0;
}

static bool is_in_own_area(const BkSearch *search, const BkObject *object) {
    const BkSim *sim = search->sim;
    const BkMind *mind = search->agent->agent->mind;
    BkVector position = object->type->is_physical ? bk_position(sim, object) : search->here;
    for (uint32_t i = 0; mind && i < mind->areas.count; i++) {
        uint32_t area = bk_word(sim, mind->areas.items[i]).area;
        if (area && bk_area_holds(sim, &sim->areas.all.items[area - 1].zone, position))
            return true;
    }
    return false;
}

static bool may_use(const BkSim *sim, const BkObject *agent, const BkObject *object, const BkInteraction *interaction) {
    if (interaction->owned == BK_OWNED_IGNORE)
        return true;
    BkObjectId owner = bk_herd(sim, object->type)->has_owned ? bk_owner(sim, object) : 0;
    return owner == agent->id || (!owner && interaction->owned != BK_OWNED_MINE);
}

/* One who is carried can only do what takes no walk. */
static bool is_out_of_hand(const BkSearch *search, BkChoice *choice) {
    const BkObject *object = choice->object, *carrier = bk_carrier(object);
    if (object == search->agent || carrier == search->agent)
        return false;
    if (carrier)
        choice->holder = carrier->id;
    return carrier || (search->agent->is_held && choice->offer->interaction->walks && object->type->is_physical);
}

static BkWhy cull_rights(const BkSearch *search, BkChoice *choice) {
    const BkInteraction *interaction = choice->offer->interaction;
    const BkObject *object = choice->object;
    if (interaction->is_self != (object == search->agent))
        return BK_WHY_SELF;
    if (object->disabled || object->doomed)
        return BK_WHY_DISABLED;
    if ((object->is_held || search->agent->is_held) && is_out_of_hand(search, choice))
        return BK_WHY_CARRIED;
    if (interaction->roles && !bk_is_any(search->agent, interaction->roles))
        return BK_WHY_ROLE;
    if (interaction->own_area && !search->is_direct && !is_in_own_area(search, object))
        return BK_WHY_AREA;
    if (!may_use(search->sim, search->agent, object, interaction)) {
        choice->holder = bk_owner(search->sim, object);
        return BK_WHY_OWNER;
    }
    return BK_WHY_NONE;
}

static bool prefer_applies(BkSearch *search, const BkPrefer *prefer, const BkObject *object) {
    return bk_is_any(object, prefer->labels) &&
           (!prefer->what || bk_evaluate(&search->view, prefer->what).bits == object->id) &&
           bk_holds(&search->view, prefer->when);
}

static bool apply_last(BkSearch *search, BkChoice *choice, const BkReason *reason, const BkPrefers *prefers,
                       BkRule rule) {
    for (uint32_t i = prefers->count; i--;)
        if (prefers->items[i].reason == reason && prefer_applies(search, &prefers->items[i], choice->object)) {
            choice->priority = prefers->items[i].priority;
            choice->rule = rule;
            choice->rule_index = i;
            return true;
        }
    return false;
}

static void apply_preferences(BkSearch *search, BkChoice *choice, const BkReason *reason) {
    const BkMind *mind = search->agent->agent->mind;
    for (uint32_t i = mind ? mind->preferences.count : 0; i--;) {
        const BkPreference *preference = &mind->preferences.items[i];
        if (preference->reason == reason && (!preference->object || preference->object == choice->object->id) &&
            (!preference->label || bk_is(choice->object, preference->label))) {
            choice->priority = preference->priority;
            choice->rule = BK_RULE_GAMES_PREFER;
            return;
        }
    }
    const BkBorneList *effects = bk_effects_of(search->agent);
    for (uint32_t i = effects ? effects->count : 0; i--;) {
        choice->effect = effects->items[i].effect;
        if (apply_last(search, choice, reason, &choice->effect->prefers, BK_RULE_EFFECTS_PREFER))
            return;
    }
    if (!mind || !mind->place || !apply_last(search, choice, reason, &mind->place->prefers, BK_RULE_PLACED_PREFER))
        apply_last(search, choice, reason, &search->agent->type->prefers, BK_RULE_PREFER);
}

static bool all_hold(BkSearch *search, BkChoice *choice, const BkReason *reason, const BkAccepts *list, BkRule rule) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i].reason == reason && !bk_holds(&search->view, list->items[i].when)) {
            choice->rule = rule;
            choice->rule_index = i;
            return false;
        }
    return true;
}

/* By the `accept`s for this reason alone; for null, by those for every reason. */
static bool accepts(BkSearch *search, BkChoice *choice, const BkReason *reason) {
    const BkBorneList *effects = bk_effects_of(search->agent);
    if (!all_hold(search, choice, reason, &search->agent->type->accepts, BK_RULE_ACCEPT))
        return false;
    for (uint32_t i = 0; effects && i < effects->count; i++) {
        choice->effect = effects->items[i].effect;
        if (!all_hold(search, choice, reason, &choice->effect->accepts, BK_RULE_EFFECTS_ACCEPT))
            return false;
    }
    return true;
}

static bool takes_for(BkSearch *search, BkChoice *choice, const BkReason *reason) {
    if (!accepts(search, choice, reason))
        return false;
    apply_preferences(search, choice, reason);
    return choice->priority > 0;
}

static bool free_will_refuses(BkSearch *search, BkChoice *choice) {
    const BkInteraction *interaction = choice->offer->interaction;
    bool takes_any = !interaction->serves.count;
    bool is_starting = search->run && search->run->offer &&
                       !search->is_moving; /* what it has claimed, it no longer leaves to a trigger */
    for (uint32_t i = 0; i < interaction->serves.count; i++) {
        const BkReason *reason = interaction->serves.items[i].reason;
        if (!is_starting && bk_is_holding_out(search->sim, search->agent, reason)) {
            choice->rule = BK_RULE_HOLDING_OUT;
            choice->rule_index = i;
            return true;
        }
        choice->priority = 1;
        takes_any = takes_any || takes_for(search, choice, reason);
        choice->priority = 0;
    }
    return !takes_any;
}

static BkWhy cull_wishes(BkSearch *search, BkChoice *choice) {
    const BkInteraction *interaction = choice->offer->interaction;
    const BkReason *reason = search->want->reason;
    search->view.object = choice->object;
    if (!bk_holds(&search->view, interaction->when))
        return BK_WHY_CONDITION;
    if (search->is_direct)
        return BK_WHY_NONE;
    choice->priority = 0;
    choice->rule_index = BK_NO_INDEX;
    for (uint32_t i = 0; reason && i < interaction->serves.count; i++) {
        const BkServe *serve = &interaction->serves.items[i];
        if (serve->reason != reason || serve->priority <= choice->priority)
            continue;
        choice->rule_index = i;
        if (bk_holds(&search->view, serve->when))
            choice->priority = serve->priority;
    }
    if (reason && !choice->priority) {
        choice->rule = BK_RULE_SERVE;
        return BK_WHY_CONDITION;
    }
    if (!accepts(search, choice, NULL) ||
        (reason ? !takes_for(search, choice, reason) : free_will_refuses(search, choice)))
        return BK_WHY_REFUSED;
    choice->rule = BK_RULE_NONE;
    return BK_WHY_NONE;
}

BkWhy bk_cull_terms(BkSearch *search, BkChoice *choice) {
    BkWhy why = cull_rights(search, choice);
    return why ? why : cull_wishes(search, choice);
}

bool bk_terms_may_fail(const BkSim *sim, const BkRun *run) {
    const BkInteraction *interaction = run->offer->interaction;
    const BkObject *agent = run->agent, *object = run->object;
    const BkMind *mind = agent->agent->mind;
    if (interaction->when || object->disabled || object->is_held || agent->is_held ||
        !bk_is_any(agent, interaction->roles) || !may_use(sim, agent, object, interaction))
        return true;
    if (bk_is_direct(run->want))
        return false;
    for (uint32_t i = 0; bk_effects_of(agent) && i < bk_effects_of(agent)->count; i++) {
        const BkEffect *effect = bk_effects_of(agent)->items[i].effect;
        if (effect->accepts.count || bk_may_refuse(&effect->prefers))
            return true;
    }
    bool is_served = !run->want->reason; /* a reload may have changed that too */
    for (uint32_t i = 0; i < interaction->serves.count; i++) {
        if (interaction->serves.items[i].when)
            return true;
        is_served |= interaction->serves.items[i].reason == run->want->reason;
    }
    return !is_served || interaction->own_area || bk_herd(sim, agent->type)->is_fussy ||
           (mind && (mind->preferences.count || (mind->place && bk_may_refuse(&mind->place->prefers))));
}

static bool has_stock(const BkSearch *search, BkChoice *choice) {
    const BkInteraction *interaction = choice->offer->interaction;
    if (!interaction->items)
        return true;
    choice->count = search->is_resuming   ? search->want->errand->bookmark.reserved
                    : search->want->count ? search->want->count
                                          : interaction->count;
    if (search->is_resuming && !choice->count)
        return true;
    choice->item = bk_stock_pick(search->sim, choice->object, search->agent, interaction->items, search->want->items,
                                 choice->count);
    return choice->item != BK_NO_INDEX || (choice->object->claims && bk_can_take_over(search, choice));
}

static bool backs_off(const BkSearch *search, const BkChoice *choice) {
    const BkMind *mind = search->agent->agent->mind;
    BkObjectId id = choice->object->id;
    return (mind && bk_miss_end(&mind->backoffs, id, choice->offer) > search->sim->tick) ||
           (search->run && bk_miss_end(&search->run->tried, id, choice->offer));
}

static bool is_inside(const BkSearch *search, const BkChoice *choice) {
    for (const BkRun *run = search->is_hypothetical ? NULL : search->agent->agent->run; run; run = run->parent)
        if (run->object == choice->object && run->offer == choice->offer && !(search->is_moving && run == search->run))
            return true;
    return false;
}

static bool can_be_partner(const BkSearch *search, BkChoice *choice) {
    const BkAgent *partner = choice->object->agent;
    if (!partner->run)
        return true;
    for (const BkRun *claim = partner->claims; claim; claim = claim->next_own)
        if (claim->object && claim->object->agent && claim->object != choice->object) {
            choice->holder = claim->object_id;
            return false;
        }
    BkEngagement engagement = bk_engagement(choice->object);
    return engagement.is_interruptible && engagement.urgency <= search->want->urgency;
}

static bool has_room(const BkSearch *search, BkChoice *choice) {
    const BkOffer *offer = choice->offer;
    if (is_inside(search, choice)) {
        choice->rule = BK_RULE_INSIDE;
        return false;
    }
    if (search->is_wishful)
        return true;
    if (offer->interaction->gather && !bk_may_join(choice->object, offer)) {
        choice->rule = BK_RULE_GATHERING;
        return false;
    }
    if (choice->object->agent && !offer->interaction->is_self && !can_be_partner(search, choice)) {
        choice->rule = BK_RULE_BUSY;
        return false;
    }
    if (!bk_is_contested(choice->object) || !offer->slot_count)
        return true;
    if (offer->slot_count == choice->object->type->slots.count && !offer->interaction->claims_all &&
        !choice->object->waiters && bk_has_free_place(choice->object))
        return true;
    for (uint32_t i = 0; i < offer->slot_count; i++)
        if (bk_wait_ahead(search, choice, offer->slots[i]) != BK_NO_INDEX)
            return true;
    BkObjectId holder = bk_slot_holder(choice->object, choice->rule_index, search->agent);
    choice->holder = holder ? holder : choice->holder;
    return false;
}

static BkWhy cull(BkSearch *search, BkChoice *choice) {
    const BkObject *object = choice->object;
    BkWhy why = bk_cull_terms(search, choice);
    if (why)
        return why;
    if (!has_stock(search, choice))
        return BK_WHY_STOCK;
    if (!search->is_direct) {
        if (backs_off(search, choice))
            return BK_WHY_BACKOFF;
        if (object->type->is_physical &&
            bk_beeline(search->sim, search->here, bk_position(search->sim, object)) > search->within)
            return BK_WHY_TOO_FAR;
        if (!search->is_wishful && bk_herd(search->sim, object->type)->has_lockouts &&
            bk_lockout_end(object, choice->offer, search->want->reason) > search->sim->tick)
            return BK_WHY_LOCKOUT;
    }
    return has_room(search, choice) ? BK_WHY_NONE : BK_WHY_TAKEN;
}

BkWhy bk_cull_cheaply(BkSearch *search, BkChoice *choice) {
    if (search->view.tallies)
        search->view.tallies[search->sim->program->sites.count + choice->offer->type->named.index].count++;
    bk_spend(search->sim, 100);
    if (choice->object->is_unsifted && bk_may_write(search))
        bk_sift((BkSim *)search->sim, (BkObject *)choice->object);
    choice->why = cull(search, choice);
    choice->is_held_up =
        choice->why == BK_WHY_LOCKOUT || (choice->why == BK_WHY_TAKEN && choice->rule != BK_RULE_INSIDE);
    return choice->why;
}

double bk_lure_gain(BkSearch *search, const BkAdvertisement *advertisement, uint32_t level) {
    const BkNeed *need = advertisement->need;
    double value = bk_need(search->sim, search->agent, level);
    double amount = advertisement->amount * bk_clamp(bk_number(&search->view, advertisement->scale, 1), 0, 1);
    double gain =
        bk_curve_at(&need->curve, bk_clamp(value + amount, need->min, need->max)) - bk_curve_at(&need->curve, value);
    const BkBorneList *effects = bk_effects_of(search->agent);
    return effects ? gain * bk_need_favour(effects, need) : gain;
}

double bk_gain(BkSearch *search, const BkOffer *offer) {
    double gain = 0;
    for (uint32_t i = 0; i < offer->interaction->advertisements.count; i++) {
        const BkAdvertisement *advertisement = &offer->interaction->advertisements.items[i];
        uint32_t level = bk_level_of(search->agent->type, advertisement->need);
        if (level != BK_NO_INDEX)
            gain += bk_lure_gain(search, advertisement, level);
    }
    const BkBorneList *effects = bk_effects_of(search->agent);
    return effects ? gain * bk_object_favour(effects, search->view.object, offer->interaction) : gain;
}
