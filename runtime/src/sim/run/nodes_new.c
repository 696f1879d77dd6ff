/* The nodes of format 2 that the interpreter does not run yet. */
#include "sim/run/nodes.h"

static BkProgress refuse(const BkAct *act) {
    return bk_thread_error(act->thread, "is a node that this build cannot run");
}

BkProgress bk_do_apply(const BkAct *act) {
    return refuse(act);
}

BkProgress bk_do_lift(const BkAct *act) {
    return refuse(act);
}

BkProgress bk_do_post(const BkAct *act) {
    return refuse(act);
}

BkProgress bk_do_withdraw(const BkAct *act) {
    return refuse(act);
}

BkProgress bk_do_send(const BkAct *act) {
    return refuse(act);
}

BkProgress bk_do_meet(const BkAct *act) {
    return refuse(act);
}

BkProgress bk_do_pick_up(const BkAct *act) {
    return refuse(act);
}

BkProgress bk_do_set_down(const BkAct *act) {
    return refuse(act);
}

BkProgress bk_do_cross(const BkAct *act) {
    return refuse(act);
}
