/* The nodes that make, destroy and change objects. */
#include "sim/run/jobs.h"
#include "sim/run/nodes.h"
#include "sim/world/events.h"
#include "sim/world/objects.h"
#include "sim/world/pose.h"
#include "sim/world/traits.h"

BkProgress bk_do_create(const BkAct *act) {
    BkSim *sim = act->sim;
    const BkObject *at = bk_act_object(act, act->op->other, act->subject);
    if (!at && act->op->other)
        return bk_act_lacks(act, act->op->other, "at");
    if (sim->created_alive >= BK_MAX_CREATED || sim->created_this_tick >= BK_MAX_CREATED ||
        !bk_has_room_for_object(sim))
        return bk_thread_error(act->thread, "would create more than 100,000 objects");
    BkObject *object =
        bk_create(sim, &(BkBirth){.type = act->op->type, .position = at ? bk_position(sim, at) : (BkVector){0}});
    object->is_created = true;
    sim->created_alive++;
    sim->created_this_tick++;
    if (act->op->variable)
        bk_node_store(act->thread, act->frame, act->op->variable, (BkCell){.bits = object->id});
    return BK_DONE;
}

BkProgress bk_do_destroy(const BkAct *act) {
    BkObject *object = bk_act_object(act, act->op->other, act->view->object);
    for (BkRun *run = act->thread->run; run && object && object != act->thread->owner; run = run->parent)
        run->spared |= run->object == object && run->started;
    if (object) {
        bk_spare_job(act->sim, act->thread->run, object);
        bk_doom(act->sim, object);
    }
    return BK_DONE;
}

BkProgress bk_do_tag(const BkAct *act) {
    bk_set_tag(act->sim, act->subject, act->op->word, true);
    return BK_DONE;
}

BkProgress bk_do_untag(const BkAct *act) {
    bk_set_tag(act->sim, act->subject, act->op->word, false);
    return BK_DONE;
}

BkProgress bk_do_disown(const BkAct *act) {
    BkObject *object = bk_act_object(act, act->op->other, act->view->object);
    if (object && bk_owner(act->sim, object) == act->subject->id)
        bk_set_owner(act->sim, object, 0);
    return BK_DONE;
}

BkProgress bk_do_own(const BkAct *act) {
    BkObject *object = bk_act_object(act, act->op->other, act->view->object);
    BkObjectId owner = object ? bk_owner(act->sim, object) : 0;
    if (!object)
        return bk_act_lacks(act, act->op->other, "object");
    if (owner && owner != act->subject->id)
        return BK_ACT_FAILS(act, "another owns it");
    BkSymbol group = object->extra ? object->extra->group : 0;
    for (const BkObject *member = bk_word(act->sim, group).group; member; member = member->extra->next_in_group)
        if (bk_owner(act->sim, member) && bk_owner(act->sim, member) != act->subject->id)
            return BK_ACT_FAILS(act, "another owns part of its group");
    bk_set_owner(act->sim, object, act->subject->id);
    return BK_DONE;
}

BkProgress bk_do_remember(const BkAct *act) {
    const BkObject *object = bk_act_object(act, act->op->other, act->view->object);
    if (object)
        bk_remember(act->sim, act->subject, object);
    return BK_DONE;
}

BkProgress bk_do_relate(const BkAct *act) {
    const BkObject *other = bk_act_object(act, act->op->other, act->view->object);
    double by = bk_number(act->view, act->op->value, 1);
    if (!other)
        return BK_DONE;
    double *relation = bk_relation_for_writing(act->sim, act->subject, other->id, act->op->word);
    *relation = isfinite(*relation + by) ? *relation + by : 0;
    return BK_DONE;
}

BkProgress bk_do_say(const BkAct *act) {
    BkEvent *event = bk_emit(act->sim, BK_EVENT_SAID, act->subject, act->view->object);
    if (event) {
        event->text = bk_text(act->sim, act->op->word);
        event->interaction = act->thread->run ? act->thread->run->offer->interaction->id : NULL;
    }
    return BK_DONE;
}
