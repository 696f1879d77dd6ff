/* Noting why a run ends. */
#include "sim/run/blame.h"

#include "sim/run/endings.h"
#include "sim/world/errands.h"
#include "sim/world/events.h"

void bk_blame(BkSim *sim, BkRun *run, BkCause cause) {
    bk_aside(sim, run)->cause = cause;
}

BkCause bk_cause_at(BkSim *sim, const BkFrame *frame, BkWhy why, BkSymbol text) {
    BkCause cause = {.why = why, .text = text};
    if (frame && frame->node != BK_NO_NODE) {
        cause.graph = bk_intern(sim, frame->graph->site->text);
        cause.node = frame->graph->ops[frame->node].id;
    }
    return cause;
}

BkProgress bk_node_fails(BkSim *sim, BkRun *run, BkWhy why, const char *format, ...) {
    const BkFrame *frame = run ? run->top : NULL;
    if (!frame || bk_why_of(run) || frame->node == BK_NO_NODE || frame->graph->ops[frame->node].otherwise != BK_NO_NODE)
        return BK_FAILS;
    va_list arguments;
    va_start(arguments, format);
    BkSymbol text = bk_sentence_of(sim, format, arguments);
    va_end(arguments);
    bk_blame(sim, run, bk_cause_at(sim, frame, why, text));
    return BK_FAILS;
}

void bk_forgive(BkRun *run) {
    if (run && run->aside && !run->ending && bk_cleanup_deadline(run->top) == BK_NEVER)
        run->aside->cause = (BkCause){0};
}

BkCause bk_overtaken_by(const BkRun *run, BkWhy why) {
    return (BkCause){.why = why,
                     .by = run->want->reason ? run->want->reason->named.symbol : run->offer->interaction->symbol};
}
