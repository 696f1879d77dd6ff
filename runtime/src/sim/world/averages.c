/* Samples a scene's averages. */
#include "sim/world/averages.h"

#include "sim/world/traits.h"

/* Samples are a 256th of the time so far apart, and a minute at most: a short test is exact to the tick, and a long
 * run pays little. */
enum { SAMPLES_SO_FAR = 256 };

static BkTotal sample(const BkSim *sim, BkAverage average, const BkTotal *last) {
    BkTotal total = {.next = sim->tick + 1};
    for (uint32_t i = 0; i < sim->by_age.count; i++) {
        const BkObject *object = sim->by_age.items[i];
        const BkMember *member = object ? bk_type_member(object->type, average.member) : NULL;
        if (!member || (member->type != BK_NUMBER && member->type != BK_FLAG) || !bk_is(object, average.label))
            continue;
        total.sum += bk_clamp(bk_get(sim, object, member).number, -BK_LARGEST_SAMPLE, BK_LARGEST_SAMPLE);
        total.count++;
    }
    if (last && last->next) {
        double ticks = (double)(total.next - last->next);
        total.area = last->area + (last->sum + total.sum) / 2 * ticks;
        total.weight = last->weight + (last->count + total.count) / 2 * ticks;
    }
    return total;
}

BkTotal *bk_totals_for_writing(BkSim *sim) {
    if (!sim->totals)
        sim->totals = bk_pool_take(&sim->pool, sim->scene->averages.count, sizeof(BkTotal));
    return sim->totals;
}

void bk_averages_sample(BkSim *sim) {
    BkTotal *totals = bk_totals_for_writing(sim);
    uint64_t pause = bk_sooner(sim->tick / SAMPLES_SO_FAR, sim->ticks_per_minute - 1);
    for (uint32_t i = 0; i < sim->scene->averages.count; i++)
        if (!totals[i].next || sim->tick >= totals[i].next + pause)
            totals[i] = sample(sim, sim->scene->averages.items[i], &totals[i]);
}

double bk_average(const BkSim *sim, BkAverage average, uint32_t index) {
    for (uint32_t i = 0; index == BK_NO_INDEX && sim->scene && i < sim->scene->averages.count; i++)
        if (sim->scene->averages.items[i].label == average.label &&
            sim->scene->averages.items[i].member == average.member)
            index = i;
    BkTotal total = sample(sim, average, sim->totals && index != BK_NO_INDEX ? &sim->totals[index] : NULL);
    return total.weight > 0 ? total.area / total.weight : total.count > 0 ? total.sum / total.count : 0;
}
