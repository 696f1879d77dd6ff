/* The section of what average() has added up. One that the scene no longer asks for is dropped; a new one starts. */
#include "sim/world/averages.h"
#include "save/sections.h"

static void put_averages(BkWriter *w) {
    const BkSim *sim = w->sim;
    for (uint32_t i = 0; sim->totals && i < sim->scene->averages.count; i++) {
        const BkTotal *total = &sim->totals[i];
        if (!total->next)
            continue;
        bk_put(w, total->next);
        bk_put_symbol(w, sim->scene->averages.items[i].label);
        bk_put_symbol(w, sim->scene->averages.items[i].member);
        bk_put_number(w, total->sum);
        bk_put_number(w, total->count);
        bk_put_number(w, total->area);
        bk_put_number(w, total->weight);
    }
    bk_put_end(w);
}

static void get_averages(BkReader *r) {
    static const double largest = BK_LARGEST_SAMPLE * 1e30;
    BkSim *sim = r->sim;
    for (BkTotal total; (total.next = bk_get_up_to(r, sim->tick + 1));) {
        BkSymbol label = bk_get_symbol(r);
        BkSymbol member = bk_get_symbol(r);
        total.sum = bk_get_number(r, largest);
        total.count = bk_get_number(r, largest);
        total.area = bk_get_number(r, largest);
        total.weight = bk_get_number(r, largest);
        bk_require(r, total.count >= 0 && total.weight >= 0);
        for (uint32_t i = 0; sim->scene && i < sim->scene->averages.count; i++)
            if (sim->scene->averages.items[i].label == label && sim->scene->averages.items[i].member == member)
                bk_totals_for_writing(sim)[i] = total;
    }
}

const BkSection bk_averages_section = {put_averages, get_averages, NULL};
