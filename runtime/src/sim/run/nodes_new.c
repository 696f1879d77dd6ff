/* The nodes of format 2 that the interpreter does not run yet. */
#include "sim/run/nodes.h"

static BkProgress refuse(const BkAct *act) {
    return bk_thread_error(act->thread, "is a node that this build cannot run");
}

BkProgress bk_do_cross(const BkAct *act) {
    return refuse(act);
}
