/* The section of skipped serial numbers. An id or a token that a world handed out after a save must not name something
 * else once that save is loaded into it, so both counters go on from where that world had got to. */
#include "save/sections.h"

static void put_skips(BkWriter *w) {
    const BkSim *sim = w->sim;
    if (!sim->skips.count || w->purpose != BK_FOR_SAVE)
        return;
    bk_put(w, sim->skips.count);
    for (uint32_t i = 0; i < sim->skips.count; i++) {
        bk_put(w, sim->skips.items[i].after);
        bk_put(w, sim->skips.items[i].total);
    }
}

static void get_skips(BkReader *r) {
    BkSim *sim = r->sim;
    BkSkip last = {0};
    for (uint32_t count = bk_get_count(r); count; count--) {
        BkSkip skip = {.after = bk_get_up_to(r, sim->creations)};
        skip.total = bk_get_up_to(r, sim->creations);
        bk_require(r, skip.after >= last.after && skip.total > last.total);
        BK_PUSH(&sim->pool, sim->skips, skip);
        last = skip;
    }
}

/* Of those before the last, only the ones that a living object follows are still of use. */
static void drop_idle_skips(BkSim *sim) {
    uint32_t kept = 0, rank = 0;
    for (uint32_t i = 0; i < sim->skips.count; i++) {
        const BkSkip *skip = &sim->skips.items[i];
        while (rank < sim->by_age.count && bk_id_serial(sim->by_age.items[rank]->id) <= skip->after)
            rank++;
        if (i + 1 == sim->skips.count ||
            (rank < sim->by_age.count && bk_id_serial(sim->by_age.items[rank]->id) <= skip[1].after))
            sim->skips.items[kept++] = *skip;
    }
    sim->skips.count = kept;
}

static void skip_what_was_handed_out(BkReader *r) {
    BkSim *sim = r->sim;
    if (sim->tokens < sim->settings.tokens_handed_out)
        sim->tokens = sim->settings.tokens_handed_out;
    uint64_t serial = sim->settings.serials_handed_out;
    if (sim->creations >= serial)
        return;
    BK_PUSH(&sim->pool, sim->skips, (BkSkip){sim->creations, serial - bk_birth_number(sim, sim->creations)});
    sim->creations = serial;
    drop_idle_skips(sim);
}

const BkSection bk_serials_section = {put_skips, get_skips, skip_what_was_handed_out};
