/* Who has claimed an object's slots. */
#include "sim/world/occupancy.h"

#include "sim/world/awaiting.h"
#include "sim/world/errands.h"
#include "sim/world/objects.h"
#include "sim/world/traits.h"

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
        if (other != run && other->object == run->object && other->previous_on_object)
            return false;
    return true;
}

bool bk_claim_yields(const BkRun *run) {
    return !run->admitted && run->want->urgency <= BK_URGENCY_FREE_WILL && bk_is_sole_claim(run);
}

typedef struct Count {
    uint32_t claims, admitted, yielding;
} Count;

typedef struct BkCrowd {
    uint32_t claims, lined_up, full; /* `full`: slots without a free place */
    uint64_t *full_bits;             /* for each slot; they lie after the counts */
    Count all, slots[];
} BkCrowd;

static BkCrowd *crowd_of(const BkObject *object) {
    return object->extra ? object->extra->crowd : NULL;
}

static size_t bits_offset(const BkObject *object) {
    return (sizeof(BkCrowd) + object->type->slots.count * sizeof(Count) + 7) / 8 * 8;
}

static size_t crowd_size(const BkObject *object) {
    return bits_offset(object) + (object->type->slots.count / 64 + 1) * sizeof(uint64_t);
}

static void add_claim(Count *count, const BkRun *run, uint32_t slot, uint32_t by) {
    bool is_counted = bk_claim_counts(run, slot, false);
    count->claims += is_counted ? by : 0;
    count->admitted += bk_claim_counts(run, slot, true) ? by : 0;
    count->yielding += is_counted && bk_claim_yields(run) ? by : 0;
}

static void count_at_slot(BkCrowd *crowd, const BkRun *run, uint32_t slot, uint32_t by) {
    uint32_t capacity = run->object->type->slots.items[slot].capacity;
    bool was_full = crowd->slots[slot].claims >= capacity;
    add_claim(&crowd->slots[slot], run, slot, by);
    if (was_full == (crowd->slots[slot].claims >= capacity))
        return;
    crowd->full += was_full ? UINT32_MAX : 1;
    crowd->full_bits[slot / 64] ^= UINT64_C(1) << slot % 64;
}

static void count_claim(BkCrowd *crowd, const BkRun *run, uint32_t by) {
    crowd->claims += by;
    crowd->lined_up += run->has_lined_up ? by : 0;
    add_claim(&crowd->all, run, BK_NO_INDEX, by);
    if (run->slot == BK_NO_INDEX)
        return;
    if (!run->offer->interaction->claims_all)
        count_at_slot(crowd, run, run->slot, by);
    for (uint32_t i = 0; run->offer->interaction->claims_all && i < run->offer->slot_count; i++)
        count_at_slot(crowd, run, run->offer->slots[i], by);
}

static bool is_listed_on(const BkRun *run, const BkObject *object) {
    return run->object == object && run->previous_on_object;
}

void bk_crowd_count(const BkObject *object, const BkObject *agent, int by) {
    BkCrowd *crowd = object ? crowd_of(object) : NULL;
    for (const BkRun *run = crowd ? agent->agent->claims : NULL; run; run = run->next_own)
        if (is_listed_on(run, object))
            count_claim(crowd, run, (uint32_t)by);
}

void bk_crowd_note_claim(BkSim *sim, BkObject *object) {
    enum { FEW = 4 };
    if (crowd_of(object)) {
        bk_crowd_count(object, object->claims->previous_on_object->agent, 1);
        return;
    }
    const BkRun *run = object->claims;
    for (int i = 0; run && i < FEW; i++)
        run = run->next_on_object;
    if (!run || sim->settings.plain_scan)
        return;
    BkExtra *extra = bk_extra(sim, object);
    extra->crowd = bk_pool_take(&sim->pool, 1, crowd_size(object));
    extra->crowd->full_bits = (void *)((char *)extra->crowd + bits_offset(object));
    for (run = object->claims; run; run = run->next_on_object)
        count_claim(extra->crowd, run, 1);
}

void bk_crowd_free(BkSim *sim, BkObject *object) {
    if (crowd_of(object))
        bk_pool_give(&sim->pool, object->extra->crowd, 1, crowd_size(object));
}

void bk_set_admission(BkSim *sim, BkRun *run, bool is_admitted) {
    if (run->admitted != is_admitted)
        bk_wake_awaiters(sim, run->object);
    bk_crowd_count(run->object, run->agent, -1);
    run->admitted = is_admitted;
    run->has_lined_up = !is_admitted;
    bk_crowd_count(run->object, run->agent, 1);
}

void bk_set_urgency(BkSim *sim, BkRun *run, int32_t urgency) {
    BkWant *want = bk_own_want(sim, run);
    bk_crowd_count(run->object, run->agent, -1);
    want->urgency = urgency;
    bk_crowd_count(run->object, run->agent, 1);
}

bool bk_may_have_line(const BkObject *object) {
    return !crowd_of(object) || crowd_of(object)->lined_up;
}

static BkLoad counted_load(const BkObject *object, uint32_t slot, const BkObject *agent, bool admitted_only) {
    Count count = slot == BK_NO_INDEX ? crowd_of(object)->all : crowd_of(object)->slots[slot];
    uint32_t all = admitted_only ? count.admitted : count.claims;
    for (const BkRun *run = agent && agent->agent ? agent->agent->claims : NULL; run; run = run->next_own)
        if (is_listed_on(run, object))
            add_claim(&count, run, slot, UINT32_MAX);
    uint32_t others = admitted_only ? count.admitted : count.claims;
    return (BkLoad){others, admitted_only ? 0 : count.yielding, others != all};
}

BkLoad bk_slot_load(const BkObject *object, uint32_t slot, const BkObject *agent, bool admitted_only) {
    if (crowd_of(object))
        return counted_load(object, slot, agent, admitted_only);
    BkLoad load = {0};
    for (const BkRun *run = object->claims; run; run = run->next_on_object) {
        if (!counts(run, slot, admitted_only))
            continue;
        if (run->agent == agent) {
            load.is_mine = true;
        } else if (counts_once(run, slot, admitted_only)) {
            load.others++;
            load.yielding += bk_claim_yields(run);
        }
    }
    return load;
}

BkObjectId bk_slot_holder(const BkObject *object, uint32_t slot, const BkObject *agent) {
    for (const BkRun *run = object->claims; run; run = run->next_on_object)
        if (run->agent != agent && bk_claim_covers(run, slot))
            return run->agent->id;
    return 0;
}

uint32_t bk_count_claimers(const BkObject *object, const BkObject *except, bool users_only) {
    return bk_slot_load(object, BK_NO_INDEX, except, users_only).others;
}

static bool has_partner(const BkObject *agent) {
    for (const BkRun *claim = agent->agent->claims; claim; claim = claim->next_own)
        if (claim->object && claim->object->agent && claim->object != agent && claim->phase != BK_SEEKING &&
            claim->phase != BK_HELD)
            return true;
    return false;
}

static uint32_t room_marks(const BkObject *object) {
    const BkType *type = object->type;
    const BkCrowd *crowd = crowd_of(object);
    if (object->agent && has_partner(object))
        return 0;
    if (!object->claims || (crowd && crowd->full < type->slots.count))
        return BK_MARK_PLACE | BK_MARK_ROOM;
    for (uint32_t i = 0; !crowd && i < type->slots.count; i++) {
        uint32_t capacity = type->slots.items[i].capacity;
        if (capacity == BK_UNLIMITED || bk_slot_load(object, i, NULL, false).others < capacity)
            return BK_MARK_PLACE | BK_MARK_ROOM;
    }
    return type->has_lines ? BK_MARK_ROOM : 0; /* in a full line, someone may yield */
}

void bk_note_fullness(BkSim *sim, BkObject *object) {
    bk_grid_mark(&bk_herd(sim, object->type)->grid, object, BK_MARK_PLACE | BK_MARK_ROOM | BK_MARK_CLAIMED,
                 room_marks(object) | (object->claims ? BK_MARK_CLAIMED : 0));
    bk_wake_awaiters(sim, object);
}

bool bk_may_have_repeated_claims(const BkObject *object) {
    return !crowd_of(object) || crowd_of(object)->claims != crowd_of(object)->all.claims;
}

bool bk_has_free_place(const BkObject *object) {
    return crowd_of(object) && crowd_of(object)->full < object->type->slots.count;
}

const uint64_t *bk_full_slots(const BkObject *object) {
    return crowd_of(object) ? crowd_of(object)->full_bits : NULL;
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
