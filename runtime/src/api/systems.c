/* Effects, signals and carrying, as the game changes them. */
#include "api/handles.h"
#include "sim/run/bearing.h"
#include "sim/run/carrying.h"
#include "sim/run/sending.h"

static BkResult find_effect(BkWorld *world, BkObjectId id, const char *name, BkObject **object,
                            const BkEffect **effect) {
    BkResult result = bk_find_object(world, id, object);
    *effect = bk_program_find(world->sim->program, BK_KIND_EFFECT, name);
    if (result)
        return result;
    if (!*effect) {
        bk_fail(world, BK_ERROR_NAME, "No package defines an effect '%s'", name ? name : "");
        return name ? BK_ERROR_NAME : BK_ERROR_ARGUMENT;
    }
    if ((*effect)->need)
        return bk_fail(world, BK_ERROR_REFUSED, "'%s' follows the need '%s': set that instead", name,
                       (*effect)->need->curve.named.id);
    return BK_OK;
}

static BkResult apply(BkWorld *world, BkObjectId id, const char *name, double minutes) {
    BkObject *object;
    const BkEffect *effect;
    BkResult result = find_effect(world, id, name, &object, &effect);
    if (result)
        return result;
    if (!(minutes >= 0))
        return bk_fail(world, BK_ERROR_ARGUMENT, "An effect lasts 0 minutes, for its own time, or more");
    bk_begin_running(world, true);
    bk_apply(world->sim, object, effect, minutes == 0 ? effect->minutes : isinf(minutes) ? BK_FOR_EVER : minutes);
    return bk_end_running(world);
}

BkResult bk_object_apply(BkWorld *world, BkObjectId object, const char *effect, double minutes) {
    BK_CHANGE(world);
    BK_RECORD(world, APPLY, object, effect, minutes);
    return apply(world, object, effect, minutes);
}

static BkResult lift(BkWorld *world, BkObjectId id, const char *name, uint32_t stacks) {
    BkObject *object;
    const BkEffect *effect;
    BkResult result = find_effect(world, id, name, &object, &effect);
    if (result)
        return result;
    bk_begin_running(world, true);
    bk_lift(world->sim, object, effect, stacks ? stacks : UINT32_MAX);
    return bk_end_running(world);
}

BkResult bk_object_lift(BkWorld *world, BkObjectId object, const char *effect, uint32_t stacks) {
    BK_CHANGE(world);
    BK_RECORD(world, LIFT, object, effect, stacks);
    return lift(world, object, effect, stacks);
}

void bk_sending_init(BkSending *sending, size_t size) {
    if (sending)
        bk_copy_out(sending, size, &(BkSending){.size = (uint32_t)size}, sizeof *sending);
}

static BkResult send(BkWorld *world, const BkSending *given) {
    BkSending sending = {0};
    if (!given || !bk_copy_in(&sending, sizeof sending, given))
        return bk_fail(world, BK_ERROR_ARGUMENT, "The sending was not filled by bk_sending_init()");
    if (!sending.signal || !(sending.radius >= 0) || !bk_in_range(sending.position))
        return bk_fail(world, BK_ERROR_ARGUMENT,
                       "A sending takes a signal, a position within 1e9 and a radius of 0 or more");
    const BkSignal *signal = bk_program_find(world->sim->program, BK_KIND_SIGNAL, sending.signal);
    if (!signal)
        return bk_fail(world, BK_ERROR_NAME, "No package defines a signal '%s'", sending.signal);
    if (bk_check_ids(world, (BkObjectId[]){sending.to, sending.sender, sending.target, sending.sight}, 4))
        return BK_ERROR_STALE;
    bk_begin_running(world, true);
    bk_send(world->sim, (BkSend){signal, sending.sender, sending.to, sending.target, sending.sight, sending.position,
                                 sending.radius > 0 ? sending.radius : -1, 0, 0});
    return bk_end_running(world);
}

BkResult bk_world_send(BkWorld *world, const BkSending *sending) {
    BK_CHANGE(world);
    BK_RECORD(world, SEND, sending);
    return send(world, sending);
}

static BkResult carry(BkWorld *world, BkObjectId id, BkObjectId object, BkObjectId onto, bool picks_up) {
    BkSim *sim = world->sim;
    BkObject *agent, *found;
    BkResult result = bk_find_agent(world, id, &agent);
    result = result     ? result
             : picks_up ? bk_find_object(world, object, &found)
                        : bk_check_ids(world, (BkObjectId[]){object, onto}, 2);
    if (result)
        return result;
    bk_begin_running(world, true);
    const char *obstacle = picks_up ? bk_pick_up(sim, agent, bk_object(sim, object))
                                    : bk_set_down(sim, agent, bk_object(sim, object), bk_object(sim, onto));
    bk_end_running(world);
    return obstacle ? bk_fail(world, BK_ERROR_REFUSED, "Nothing is moved: %s", obstacle) : BK_OK;
}

BkResult bk_agent_pick_up(BkWorld *world, BkObjectId agent, BkObjectId object) {
    BK_CHANGE(world);
    BK_RECORD(world, PICK_UP, agent, object);
    return carry(world, agent, object, 0, true);
}

BkResult bk_agent_set_down(BkWorld *world, BkObjectId agent, BkObjectId object, BkObjectId onto) {
    BK_CHANGE(world);
    BK_RECORD(world, SET_DOWN, agent, object, onto);
    return carry(world, agent, object, onto, false);
}

bool bk_world_signal(const BkWorld *world, uint32_t index, BkSignalInfo *info) {
    const BkMail *mail = bk_can_read(world) ? NULL : world->sim->mail;
    if (!mail || index >= mail->sends.count)
        return false;
    const BkSend *sent = &mail->sends.items[index];
    *info = (BkSignalInfo){sent->signal->named.id, sent->sender, sent->to,       sent->target,
                           sent->centre,           sent->radius, sent->eye != 0, sent->receivers};
    return true;
}

BkObjectId bk_signal_receiver(const BkWorld *world, uint32_t signal, uint32_t index) {
    const BkMail *mail = bk_can_read(world) ? NULL : world->sim->mail;
    if (!mail || signal >= mail->sends.count || index >= mail->sends.items[signal].receivers)
        return 0;
    return mail->letters.items[mail->sends.items[signal].first + index].receiver;
}

BkObjectId bk_agent_awaited(const BkWorld *world, BkObjectId agent) {
    const BkObject *found = bk_read_agent(world, agent);
    return found && found->agent->waiter ? found->agent->waiter->object->id : 0;
}
