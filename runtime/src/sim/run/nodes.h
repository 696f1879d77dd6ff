/* The nodes' functions, and what each is given. One that returns BK_AGAIN has set its frame's state itself. */
#pragma once

#include "sim/run/graph.h"

typedef struct BkAct {
    BkSim *sim;
    BkThread *thread;
    BkView *view;
    BkFrame *frame;
    const BkOp *op;
    BkObject *subject; /* `on` */
    BkWait *wait;      /* null when nothing may wait */
} BkAct;

#define BK_NODE(KIND, name, ...) BkProgress bk_do_##name(const BkAct *act);
#include "check/node_rows.h"
#undef BK_NODE

BkProgress bk_node_enter(BkThread *thread, BkFrame *frame, const BkOp *op);
void bk_node_store(BkThread *thread, BkFrame *frame, const BkExpression *variable, BkCell value);
BkObject *bk_act_object(const BkAct *act, const BkExpression *expression, const BkObject *otherwise);
