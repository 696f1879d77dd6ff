/* Who has claimed an object's slots. */
#include "sim/world/occupancy.h"

bool bk_claim_covers(const BkRun *run, uint32_t slot) {
    if (run->slot == slot || run->slot == BK_NO_INDEX || !run->offer->interaction->claims_all)
        return run->slot == slot;
    for (uint32_t i = 0; i < run->offer->slot_count; i++)
        if (run->offer->slots[i] == slot)
            return true;
    return false;
}

static bool counts(const BkRun *run, uint32_t slot, bool admitted_only) {
    return (!admitted_only || run->admitted) && (slot == BK_NO_INDEX || bk_claim_covers(run, slot));
}

/* Of an agent's claims that count, only the last in its list does. */
static bool counts_once(const BkRun *run, uint32_t slot, bool admitted_only) {
    for (const BkRun *other = run->next_own; other; other = other->next_own)
        if (other->object == run->object && other->previous_on_object && counts(other, slot, admitted_only))
            return false;
    return true;
}

bool bk_is_sole_claim(const BkRun *run) {
    for (const BkRun *other = run->agent->agent->claims; other; other = other->next_own)
        if (other != run && other->object == run->object)
            return false;
    return true;
}

bool bk_claim_yields(const BkRun *run) {
    return !run->admitted && run->want.urgency <= BK_URGENCY_FREE_WILL && bk_is_sole_claim(run);
}

BkLoad bk_slot_load(const BkObject *object, uint32_t slot, const BkObject *agent, bool admitted_only) {
    BkLoad load = {0};
    for (const BkRun *run = object->claims; run; run = run->next_on_object) {
        if (!counts(run, slot, admitted_only))
            continue;
        if (run->agent == agent) {
            load.is_mine = true;
        } else if (counts_once(run, slot, admitted_only)) {
            load.others++;
            load.yielding += bk_claim_yields(run);
            load.holder = load.holder ? load.holder : run->agent->id;
        }
    }
    return load;
}

uint32_t bk_count_claimers(const BkObject *object, const BkObject *except, bool users_only) {
    return bk_slot_load(object, BK_NO_INDEX, except, users_only).others;
}

void bk_note_fullness(BkSim *sim, const BkObject *object) {
    const BkType *type = object->type;
    BkFullness fullness = object->claims ? BK_HAS_NO_ROOM : BK_HAS_PLACE;
    for (uint32_t i = 0; fullness && i < type->slots.count; i++) {
        const BkSlot *slot = &type->slots.items[i];
        uint32_t claims = slot->capacity == BK_UNLIMITED ? 0 : bk_slot_load(object, i, NULL, false).others;
        if (claims < slot->capacity || slot->line) /* in a full line, someone may yield */
            fullness = claims < slot->capacity ? BK_HAS_PLACE : BK_HAS_LINE;
    }
    bk_herd(sim, type)->grid.entries.items[object->entry].fullness = (uint16_t)fullness;
}

bool bk_claim_counts(const BkRun *run, uint32_t slot, bool admitted_only) {
    return counts(run, slot, admitted_only) && counts_once(run, slot, admitted_only);
}

uint64_t bk_miss_end(const BkMisses *misses, BkObjectId object, const BkOffer *offer) {
    for (uint32_t i = 0; i < misses->count; i++)
        if (misses->items[i].object == object && misses->items[i].offer == offer)
            return misses->items[i].until;
    return 0;
}

void bk_miss_add(BkSim *sim, BkMisses *misses, BkMiss miss) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < misses->count; i++) {
        BkMiss old = misses->items[i];
        if (old.until > sim->tick && (old.object != miss.object || old.offer != miss.offer))
            misses->items[kept++] = old;
    }
    misses->count = kept;
    BK_PUSH(&sim->pool, *misses, miss);
}

uint64_t bk_lockout_end(const BkObject *object, const BkOffer *offer, bool is_reason) {
    if (!object->extra)
        return 0;
    return is_reason ? bk_miss_end(&object->extra->lockouts, object->id, offer) : object->extra->locked_until;
}
