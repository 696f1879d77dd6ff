/* The nodes' functions, and what each is given. One that returns BK_AGAIN has set its frame's state itself. */
#pragma once

#include "sim/run/blame.h"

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

BkProgress bk_poll_go(BkThread *thread, BkFrame *frame, const BkOp *op);

/* These say why the node fails, and return BK_FAILS. */
#define BK_ACT_FAILS(act, ...) bk_node_fails((act)->sim, (act)->thread->run, BK_WHY_NODE, __VA_ARGS__)
BkProgress bk_act_lacks(const BkAct *act, const BkExpression *expression, const char *otherwise); /* it is none */
BkProgress bk_act_lacks_agent(const BkAct *act, const BkExpression *expression); /* it is none, or no agent */
