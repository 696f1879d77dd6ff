/* The sections of how old items are, and of who holds what. */
#include "save/names.h"
#include "save/sections.h"
#include "sim/body/walks.h"
#include "sim/world/ageing.h"
#include "sim/world/holding.h"
#include "sim/world/stock.h"

static void put_ages(BkWriter *w) {
    for (uint32_t i = 0; i < w->sim->by_age.count; i++) {
        const BkObject *object = w->sim->by_age.items[i];
        const BkStatus *status = object ? bk_status_of(object) : NULL;
        for (uint32_t k = 0; status && k < status->ages.count; k++) {
            const BkAges *ages = &status->ages.items[k];
            if (!ages->total)
                continue;
            bk_put_id(w, object->id);
            bk_put_name(w, ages->item);
            bk_put(w, ages->batches.count);
            for (uint32_t batch = 0; batch < ages->batches.count; batch++) {
                bk_put(w, ages->batches.items[batch].since);
                bk_put(w, ages->batches.items[batch].count);
            }
        }
    }
    bk_put_end(w);
}

/* The stock came as new. What has only begun to age stays so. */
static void get_ages(BkReader *r) {
    for (BkObjectId id; (id = bk_get_any(r));) {
        BkObject *object = bk_object(r->sim, id);
        const BkItem *item = bk_get_definition(r, BK_KIND_ITEM, NULL);
        const BkStock *stock = object && item && bk_ages(item) ? bk_stock(object, item->named.index) : NULL;
        uint64_t total = 0;
        if (stock)
            bk_ages_fit(r->sim, object, item, 0);
        for (uint32_t count = bk_get_count(r); count; count--) {
            BkBatch batch = {.since = bk_get_up_to(r, r->sim->tick)};
            batch.count = (uint32_t)bk_get_up_to(r, BK_MAX_STOCK - total);
            bk_require(r, batch.count);
            total += batch.count;
            if (stock)
                bk_ages_add(r->sim, object, item, batch);
        }
        if (stock)
            bk_ages_fit(r->sim, object, item, stock->count);
    }
}

const BkSection bk_ages_section = {put_ages, get_ages, NULL};

static void put_holdings(BkWriter *w) {
    for (uint32_t i = 0; i < w->sim->by_age.count; i++) {
        const BkObject *holder = w->sim->by_age.items[i];
        for (uint32_t k = 0; holder && k < bk_count_held(holder); k++) {
            bk_put_id(w, holder->id);
            bk_put_id(w, holder->extra->status->held.items[k]->id);
        }
    }
    bk_put_end(w);
}

static void get_holdings(BkReader *r) {
    for (BkObjectId id; (id = bk_get_any(r));) {
        BkObject *holder = bk_object(r->sim, id), *object = bk_object(r->sim, bk_get_any(r));
        if (!holder || !object)
            continue;
        bk_require(r, !object->is_held && bk_can_hold(holder, object) && !(object->agent && object->agent->walk.token));
        BkVector picked_up_at = object->position;
        bk_hold(r->sim, holder, object);
        object->position = picked_up_at;
    }
}

static void finish_holdings(BkReader *r) {
    for (uint32_t i = 0; i < r->sim->by_age.count; i++) {
        const BkObject *holder = r->sim->by_age.items[i];
        if (holder->agent && holder->agent->walk.arrival && bk_count_held(holder))
            bk_track_walker(r->sim, holder);
    }
}

const BkSection bk_holdings_section = {put_holdings, get_holdings, finish_holdings};
