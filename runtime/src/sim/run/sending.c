/* Sending signals. */
#include "sim/run/sending.h"

#include "sim/run/nodes.h"
#include "sim/world/pose.h"
#include "sim/world/sight.h"
#include "sim/world/surroundings.h"

#include <stdlib.h>

enum { MOST_SHOWN = 1024 };

static BkMail *mail_of(BkSim *sim) {
    if (sim->mail)
        return sim->mail;
    BkMail *mail = BK_TAKE(&sim->pool, BkMail);
    mail->mailings = bk_pool_take(&sim->pool, bk_program_count(sim->program, BK_KIND_SIGNAL), sizeof *mail->mailings);
    return sim->mail = mail;
}

static uint32_t bit_of(BkObjectId receiver) {
    return receiver ? bk_id_place(receiver) + 1 : 0;
}

static void unmark(BkMailing *mailing, BkObjectId receiver) {
    if (bit_of(receiver) / 64 < mailing->places.count)
        mailing->places.items[bit_of(receiver) / 64] &= ~(UINT64_C(1) << bit_of(receiver) % 64);
}

void bk_mail_add(BkSim *sim, BkLetter letter) {
    BkMail *mail = mail_of(sim);
    BkMailing *mailing = &mail->mailings[letter.signal->named.index];
    uint32_t bit = bit_of(letter.receiver);
    while (mailing->places.count <= bit / 64)
        BK_PUSH(&sim->pool, mailing->places, 0);
    if (mailing->places.items[bit / 64] >> bit % 64 & 1)
        return;
    BK_PUSH(&sim->pool, mail->letters, letter);
    mailing->places.items[bit / 64] |= UINT64_C(1) << bit % 64;
}

void bk_mail_collect(BkSim *sim) {
    BkMail *mail = sim->mail;
    BkLetters spare = mail->delivering;
    mail->delivering = mail->letters;
    mail->letters = spare;
    mail->letters.count = mail->sends.count = 0;
    for (uint32_t i = 0; i < mail->delivering.count; i++)
        unmark(&mail->mailings[mail->delivering.items[i].signal->named.index], mail->delivering.items[i].receiver);
}

void bk_mail_forget(BkSim *sim, const BkObject *object) {
    for (uint32_t i = 0; sim->mail->letters.count && i < bk_program_count(sim->program, BK_KIND_SIGNAL); i++)
        unmark(&sim->mail->mailings[i], object->id);
}

/* By the next tick it may bear an effect that hears, or have begun to wait. */
static bool may_heed(const BkType *type, const BkSignal *signal) {
    if (signal->effects.count || bk_hear_of(&type->hears, signal))
        return true;
    return type->is_agent ? signal->triggers.count || signal->is_awaited
                          : signal->is_awaited && (type->init || type->main);
}

typedef struct Reach {
    BkAround around;
    BkSim *sim;
    const BkSend *send;
    const BkObject *eye;
} Reach;

static void reach(BkAround *around, const BkObject *object, double distance) {
    Reach *r = (Reach *)around;
    (void)distance;
    bk_spend(r->sim, 50);
    if (object->id != r->send->sender && (!r->eye || bk_sees(&(BkView){.sim = r->sim}, r->eye, object)))
        bk_mail_add(r->sim, (BkLetter){r->send->signal, object->id, r->send->target});
}

static void reach_all(Reach *r, const BkType *type) {
    const BkGrid *grid = &bk_herd(r->sim, type)->grid;
    for (uint32_t i = 1; i < grid->entries.count; i++)
        if (grid->entries.items[i].object)
            reach(&r->around, grid->entries.items[i].object, 0);
}

/* When everyone shouts to everyone, only the first is news, except to that one. */
static bool repeats_broadcast(Reach *r) {
    BkSim *sim = r->sim;
    BkMailing *mailing = &sim->mail->mailings[r->send->signal->named.index];
    if (r->send->sender && r->send->signal->is_awaited)
        bk_mail_add(sim, (BkLetter){r->send->signal, 0, r->send->target});
    if (r->eye)
        return false;
    if (mailing->broadcast_at != sim->tick + 1 || mailing->creations != sim->creations) {
        *mailing = (BkMailing){mailing->places, sim->tick + 1, sim->creations, r->send->sender};
        return false;
    }
    const BkObject *first = bk_object(sim, mailing->broadcaster);
    if (first && may_heed(first->type, r->send->signal))
        reach(&r->around, first, 0);
    return true;
}

static int by_age(const void *first, const void *second) {
    const BkLetter *a = first, *b = second;
    return (a->receiver > b->receiver) - (a->receiver < b->receiver);
}

void bk_send(BkSim *sim, BkSend send) {
    BkMail *mail = mail_of(sim);
    uint32_t first = mail->letters.count;
    Reach r = {{.sim = sim, .centre = send.centre, .radius = send.radius, .visit = reach},
               sim,
               &send,
               bk_object(sim, send.eye)};
    if (send.to)
        bk_mail_add(sim, (BkLetter){send.signal, send.to, send.target});
    bool sweeps = !send.to && (send.radius >= 0 || !repeats_broadcast(&r));
    for (uint32_t i = 0; sweeps && i < sim->live_types.count; i++) {
        const BkType *type = sim->live_types.items[i];
        if (may_heed(type, send.signal) && send.radius >= 0)
            bk_look_around(&r.around, type);
        else if (may_heed(type, send.signal))
            reach_all(&r, type);
    }
    send.first = first;
    send.receivers = mail->letters.count - first;
    if (send.receivers > 1)
        qsort(mail->letters.items + first, send.receivers, sizeof(BkLetter), by_age);
    if (mail->sends.count < MOST_SHOWN)
        BK_PUSH(&sim->pool, mail->sends, send);
}

BkProgress bk_do_send(const BkAct *act) {
    const BkOp *op = act->op;
    const BkObject *me = act->view->me, *to = bk_act_object(act, op->other, NULL),
                   *at = bk_act_object(act, op->second, me);
    const BkObject *target = bk_act_object(act, op->target, me);
    if (op->other && !to)
        return bk_act_lacks(act, op->other, "to");
    if (op->value && !at)
        return bk_act_lacks(act, op->second, "me");
    bk_send(act->sim, (BkSend){.signal = op->signal,
                               .sender = me ? me->id : 0,
                               .to = to ? to->id : 0,
                               .target = target ? target->id : 0,
                               .eye = op->keeps && at ? at->id : 0,
                               .centre = at ? bk_position(act->sim, at) : (BkVector){0},
                               .radius = op->value ? bk_max(bk_number(act->view, op->value, 0), 0) : -1});
    return BK_DONE;
}
