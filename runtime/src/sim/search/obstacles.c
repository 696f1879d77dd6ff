/* The passage that is all that keeps an agent from an object. */
#include "sim/search/obstacles.h"

#include "sim/search/distance.h"
#include "sim/world/pose.h"

const BkLink *bk_obstacle(const BkSearch *search, const BkChoice *choice) {
    const BkSim *sim = search->sim;
    const BkObject *object = choice->object;
    for (uint32_t i = 0; sim->nav.links && choice->why == BK_WHY_UNREACHABLE && i < choice->offer->slot_count; i++) {
        uint32_t slot = choice->offer->slots[i];
        for (uint32_t access = 0; access < object->type->slots.items[slot].access.count; access++) {
            BkVector point = bk_access_point(sim, object, slot, access);
            const BkLink *link =
                bk_is_walled_off(sim, object, point)
                    ? NULL
                    : bk_nav_obstacle(bk_nav_query(sim, search->scratch, search->agent), search->origin, point);
            if (link)
                return link;
        }
    }
    return NULL;
}
