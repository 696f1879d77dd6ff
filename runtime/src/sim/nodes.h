/* What a node's function is given. */
#pragma once

#include "sim/runs.h"

typedef struct BkAct {
    BkSim *sim;
    BkThread *thread;
    BkView *view;
    BkFrame *frame;
    const BkOp *op;
    BkObject *subject; /* `on` */
    BkWait *wait;      /* null when nothing may wait */
} BkAct;

BkObject *bk_act_object(const BkAct *act, const BkExpression *expression, const BkObject *otherwise);

/* ---- gestures.c ---- */

BkProgress bk_do_go(const BkAct *act);
BkProgress bk_do_turn(const BkAct *act);
BkProgress bk_do_mount(const BkAct *act);
BkProgress bk_do_dismount(const BkAct *act);
BkProgress bk_do_animate(const BkAct *act);
BkProgress bk_do_act(const BkAct *act);
