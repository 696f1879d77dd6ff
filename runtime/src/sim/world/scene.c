/* Filling a new world with its `auto` objects and its scene's placements. */
#include "sim/world/scene.h"

#include "sim/world/evaluate.h"
#include "sim/world/objects.h"
#include "sim/world/stock.h"
#include "sim/world/traits.h"

void bk_create_autos(BkSim *sim) {
    for (uint32_t i = 0; i < bk_program_count(sim->program, BK_KIND_OBJECT); i++) {
        const BkType *type = bk_program_at(sim->program, BK_KIND_OBJECT, i);
        if (type->is_auto && !bk_word(sim, type->named.symbol).named && bk_has_room_for_object(sim))
            bk_create(sim, &(BkBirth){.type = type, .name = type->named.symbol});
    }
}

BkObject *bk_place_create(BkSim *sim, const BkPlace *place) {
    BkObject *object =
        bk_create(sim, &(BkBirth){place->type, place->at, place->facing, place->name, place->group, 0, place});
    for (uint32_t i = 0; place->tags && i < place->tags->count; i++)
        bk_set_tag(sim, object, place->tags->items[i], true);
    for (uint32_t i = 0; i < place->stock.count; i++)
        bk_stock_set(sim, object, place->stock.items[i].item->named.index, place->stock.items[i].count);
    for (uint32_t i = 0; object->agent && place->areas && i < place->areas->count; i++)
        bk_set_responsible(sim, object, place->areas->items[i], true);
    return object;
}

void bk_place_settle(BkSim *sim, BkObject *object, const BkPlace *place) {
    if (place->owner)
        bk_set_owner(sim, object, bk_word(sim, place->owner).named);
    for (uint32_t i = 0; i < place->values.count; i++) {
        const BkSetting *setting = &place->values.items[i];
        const BkMember *member = bk_type_member(object->type, setting->member);
        if (member && setting->value && setting->value->type == member->type)
            bk_set(sim, object, member, bk_evaluate(&(BkView){.sim = sim}, setting->value));
    }
}

void bk_populate(BkSim *sim) {
    bk_create_autos(sim);
    uint32_t first = sim->by_age.count, count = sim->scene ? sim->scene->places.count : 0;
    for (uint32_t i = 0; i < count; i++)
        bk_place_create(sim, &sim->scene->places.items[i]);
    for (uint32_t i = 0; i < count; i++)
        bk_place_settle(sim, sim->by_age.items[first + i], &sim->scene->places.items[i]);
}
