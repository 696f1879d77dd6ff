/* The nodes that move, make and use up items. */
#include "sim/run/nodes.h"
#include "sim/world/stock.h"

static BkProgress carry_out(const BkAct *act, const BkTransfer *transfer) {
    if (bk_transfer(act->sim, transfer))
        return BK_DONE;
    const BkLabels *labels = transfer->labels;
    const char *items = !labels ? "items" : bk_text(act->sim, labels->text ? labels->text : labels->items[0]);
    return BK_ACT_FAILS(act, "%s has %u of %u %s", transfer->from->type->named.id,
                        (uint32_t)bk_transferable(act->sim, transfer), transfer->count, items);
}

/* Without `items` or `count`, a node moves what its run has reserved or asked for. */
static BkProgress take_or_drop(const BkAct *act, bool takes) {
    const BkOp *op = act->op;
    BkRun *run = act->thread->run;
    BkObject *other = bk_act_object(act, op->other, act->view->object);
    if (!other)
        return bk_act_lacks(act, op->other, "object");
    BkTransfer transfer = {
        takes ? other : act->subject, takes ? act->subject : other, act->thread->owner, run, op->labels, 1};
    BkLabels reserved = {.count = 1};
    if (run && run->reserved) {
        reserved.items = &((const BkItem *)bk_program_at(act->sim->program, BK_KIND_ITEM, run->item))->named.symbol;
        transfer.labels = op->labels ? op->labels : &reserved;
        transfer.count = run->reserved;
    } else if (run) {
        transfer.labels = op->labels         ? op->labels
                          : run->want->items ? run->want->items
                                             : run->offer->interaction->items;
        transfer.count = run->want->count ? run->want->count : 1;
    }
    transfer.count = bk_count(act->view, op->value, transfer.count);
    return carry_out(act, &transfer);
}

BkProgress bk_do_take(const BkAct *act) {
    return take_or_drop(act, true);
}

BkProgress bk_do_drop(const BkAct *act) {
    return take_or_drop(act, false);
}

BkProgress bk_do_consume(const BkAct *act) {
    BkTransfer transfer = {act->subject,       NULL,
                           act->thread->owner, act->thread->run,
                           act->op->labels,    bk_count(act->view, act->op->value, 1)};
    return carry_out(act, &transfer);
}

/* A tag stands for the first item that has it. */
BkProgress bk_do_produce(const BkAct *act) {
    const BkProgram *program = act->sim->program;
    uint32_t count = bk_count(act->view, act->op->value, 1);
    for (uint32_t k = 0; act->op->labels && k < act->op->labels->count; k++) {
        BkSymbol label = act->op->labels->items[k];
        const BkItem *item = bk_program_find(program, BK_KIND_ITEM, bk_text(act->sim, label));
        for (uint32_t i = 0; !item && i < bk_program_count(program, BK_KIND_ITEM); i++)
            if (bk_item_is(bk_program_at(program, BK_KIND_ITEM, i), label))
                item = bk_program_at(program, BK_KIND_ITEM, i);
        if (item)
            bk_stock_add(act->sim, act->subject, item->named.index, count);
    }
    return BK_DONE;
}
