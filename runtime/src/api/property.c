/* Objects, as the game reads them. */
#include "api/handles.h"
#include "sim/run/gatherings.h"
#include "sim/tick/hiring.h"
#include "sim/world/ageing.h"
#include "sim/world/effects.h"
#include "sim/world/holding.h"
#include "sim/world/needs.h"
#include "sim/world/occupancy.h"
#include "sim/world/pose.h"
#include "sim/world/texts.h"
#include "sim/world/traits.h"

static void describe_agent(const BkObject *object, BkObjectInfo *info) {
    const BkAgent *agent = object->agent;
    const BkRun *run = agent->run;
    while (run && !run->offer)
        run = run->parent;
    info->mounted_on = agent->mounted_on;
    info->is_autonomous = !agent->is_manual;
    info->queued = agent->mind ? agent->mind->queue.count : 0;
    info->engaged_with = run && run->object ? run->object_id : 0;
    info->interaction = run ? run->offer->interaction->id : NULL;
    info->reason = run && run->want->reason ? run->want->reason->named.id : NULL;
}

BkResult bk_object_info(const BkWorld *world, BkObjectId object, BkObjectInfo *info, size_t size) {
    const BkObject *found = NULL;
    BkResult result = info ? bk_read_object(world, object, &found) : BK_ERROR_ARGUMENT;
    if (!found)
        return result;
    const BkType *type = found->type;
    BkObjectInfo own = {.definition = type->named.id,
                        .name = found->extra ? bk_lend(world->sim, found->extra->name) : NULL,
                        .user_key = found->user_key,
                        .width = type->width,
                        .depth = type->depth,
                        .speed = bk_speed(found),
                        .holder = found->is_held ? bk_holder(found)->id : 0,
                        .owner = bk_owner(world->sim, found),
                        .claims = bk_count_claimers(found, NULL, false),
                        .users = bk_count_claimers(found, NULL, true),
                        .is_agent = type->is_agent,
                        .is_physical = type->is_physical,
                        .is_solid = type->is_solid,
                        .is_enabled = !found->disabled};
    own.position = bk_pose(world->sim, found, 0, &own.facing);
    if (found->agent)
        describe_agent(found, &own);
    bk_copy_out(info, size, &own, sizeof own);
    return BK_OK;
}

BkResult bk_object_get(const BkWorld *world, BkObjectId object, const char *name, BkValue *value) {
    const BkObject *found = NULL;
    BkResult result = name && value ? bk_read_object(world, object, &found) : BK_ERROR_ARGUMENT;
    if (!found)
        return result;
    const BkMember *member = bk_type_member(found->type, bk_symbol_find(&world->sim->symbols, name));
    if (!member)
        return BK_ERROR_NAME;
    *value = bk_value_of(world->sim, member->type, bk_get(world->sim, found, member));
    return BK_OK;
}

static BkValue number(double value) {
    return (BkValue){.type = BK_NUMBER, .number = value};
}

static bool is_first_of_its_kind(const BkLabels *tags, uint32_t index) {
    return !bk_labels_have(&(BkLabels){.items = tags->items, .count = index}, tags->items[index]);
}

/* The definition's tags that it still has, then those that it has gained. */
static BkSymbol tag_at(const BkObject *object, uint32_t index) {
    const BkLabels *tags = object->type->tags;
    for (uint32_t i = 0; tags && i < tags->count; i++)
        if (is_first_of_its_kind(tags, i) && bk_is(object, tags->items[i]) && !index--)
            return tags->items[i];
    for (uint32_t i = 0; object->extra && i < object->extra->tags.count; i++)
        if (object->extra->tags.items[i].present && !index--)
            return object->extra->tags.items[i].symbol;
    return 0;
}

static BkProperty stock_at(const BkSim *sim, const BkExtra *extra, uint32_t index) {
    for (uint32_t i = 0; i < extra->stock.count; i++)
        if (extra->stock.items[i].count && !index--) {
            const BkItem *item = bk_program_at(sim->program, BK_KIND_ITEM, extra->stock.items[i].item);
            return (BkProperty){.name = item->named.id, .value = number(extra->stock.items[i].count)};
        }
    return (BkProperty){0};
}

static BkProperty relation_at(const BkSim *sim, const BkExtra *extra, uint32_t index) {
    for (uint32_t i = 0; i < extra->relations.count; i++) {
        const BkNote *note = &extra->relations.items[i];
        if (bk_object(sim, note->about) && !index--)
            return (BkProperty){
                .name = bk_lend(sim, note->name), .object = note->about, .value = number(note->value.number)};
    }
    return (BkProperty){0};
}

static BkProperty mind_property(const BkSim *sim, const BkMind *mind, int32_t kind, uint32_t index) {
    if (kind == BK_PROPERTY_AREA && index < mind->areas.count)
        return (BkProperty){.name = bk_lend(sim, mind->areas.items[index])};
    if (kind == BK_PROPERTY_PREFERENCE && index < mind->preferences.count) {
        const BkPreference *preference = &mind->preferences.items[index];
        return (BkProperty){.name = preference->reason->named.id,
                            .label = bk_lend(sim, preference->label),
                            .object = preference->object,
                            .value = number(preference->priority)};
    }
    if (kind == BK_PROPERTY_QUEUED && index < mind->queue.count) {
        const BkWant *want = &mind->queue.items[index].want;
        return (BkProperty){.name = want->reason ? want->reason->named.id : bk_lend(sim, want->interaction),
                            .label = bk_lend(sim, want->category),
                            .object = want->object,
                            .value = number(want->urgency)};
    }
    return (BkProperty){0};
}

/* One with no name if there is none. */
static BkProperty property_at(const BkSim *sim, const BkObject *object, int32_t kind, uint32_t index) {
    const BkType *type = object->type;
    if (kind == BK_PROPERTY_NEED && index < type->needs.count) {
        const BkNeed *need = type->needs.items[index].need;
        return (BkProperty){.name = need->curve.named.id,
                            .value = number(bk_need(sim, object, index)),
                            .min = need->min,
                            .max = need->max};
    }
    if (kind == BK_PROPERTY_ATTRIBUTE && index < type->attributes.count)
        return (BkProperty){.name = bk_text(sim, type->attributes.items[index].symbol),
                            .value = bk_value_of(sim, type->attributes.items[index].type, object->values[index])};
    if (kind == BK_PROPERTY_TAG)
        return (BkProperty){.name = bk_lend(sim, tag_at(object, index))};
    if (kind == BK_PROPERTY_STOCK && object->extra)
        return stock_at(sim, object->extra, index);
    if (kind == BK_PROPERTY_RELATION && object->extra)
        return relation_at(sim, object->extra, index);
    return object->agent && object->agent->mind ? mind_property(sim, object->agent->mind, kind, index)
                                                : (BkProperty){0};
}

static double minutes_kept(const BkSim *sim, const BkObject *object, const char *item) {
    const BkAges *ages = bk_ages_of(object, bk_program_find(sim->program, BK_KIND_ITEM, item));
    return ages ? bk_minutes_until(sim, bk_spoils_at(sim, ages, 0)) : -1;
}

static BkProperty member_at(const BkSim *sim, const BkGathering *gathering, const BkRun *member) {
    const BkInteraction *interaction = gathering->offer->interaction;
    return (BkProperty){.name = interaction->id,
                        .label = bk_is_at_meet(member)        ? "meeting"
                                 : member->started            ? "playing"
                                 : member->aside->has_arrived ? "present"
                                                              : "coming",
                        .object = member->agent->id,
                        .min = interaction->gather->min,
                        .max = interaction->gather->max,
                        .minutes = gathering->starts_at ? -1 : bk_minutes_until(sim, gathering->deadline)};
}

static BkProperty status_property(const BkSim *sim, const BkObject *object, int32_t kind, uint32_t index) {
    const BkStatus *status = bk_status_of(object);
    if (status && kind == BK_PROPERTY_EFFECT && index < status->effects.count) {
        const BkBorne *borne = &status->effects.items[index];
        return (BkProperty){.name = borne->effect->named.id,
                            .value = number(borne->stacks),
                            .max = borne->effect->stacks,
                            .minutes = bk_minutes_until(sim, borne->until)};
    }
    if (status && kind == BK_PROPERTY_HELD && index < status->held.count)
        return (BkProperty){.name = status->held.items[index]->type->named.id, .object = status->held.items[index]->id};
    if (status && kind == BK_PROPERTY_WORKS && index < status->duties.count) {
        const BkDuty *duty = &status->duties.items[index];
        return (BkProperty){.name = duty->reason->named.id,
                            .label = bk_is_on_shift(sim, object, duty) ? NULL : "off_shift",
                            .value = number(bk_duty_priority(duty)),
                            .max = bk_duty_urgency(duty)};
    }
    if (status && kind == BK_PROPERTY_MEMBER && status->gathering && index < status->gathering->members.count)
        return member_at(sim, status->gathering, status->gathering->members.items[index]);
    return (BkProperty){0};
}

BkBool bk_object_property(const BkWorld *world, BkObjectId object, int32_t kind, uint32_t index, BkProperty *property,
                          size_t size) {
    const BkObject *found;
    bk_read_object(world, object, &found);
    if (!found || !property)
        return false;
    BkProperty own = kind >= BK_PROPERTY_EFFECT ? status_property(world->sim, found, kind, index)
                                                : property_at(world->sim, found, kind, index);
    if (own.name && kind != BK_PROPERTY_EFFECT && kind != BK_PROPERTY_MEMBER)
        own.minutes = kind == BK_PROPERTY_STOCK ? minutes_kept(world->sim, found, own.name) : -1;
    if (own.name)
        bk_copy_out(property, size, &own, sizeof own);
    return own.name != NULL;
}
