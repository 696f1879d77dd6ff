/* Evaluating expressions. It changes nothing but the view's random stream and tallies. */
#pragma once

#include "sim/world/world.h"

/* What an expression's names stand for. All but `sim` may be null. */
typedef struct BkView {
    const BkSim *sim;
    const BkObject *me, *object;
    BkObjectId target;
    const BkCell *locals;
    uint64_t *random;
    BkTally *tallies;
    uint64_t work;
    bool asks_opaque; /* in which sees() minds walls alone, or it would go round */
} BkView;

BkCell bk_evaluate(BkView *view, const BkExpression *expression);

static inline double bk_number(BkView *view, const BkExpression *expression, double otherwise) {
    if (!expression)
        return otherwise;
    return expression->kind == BK_TERM_NUMBER ? expression->constant.number : bk_evaluate(view, expression).number;
}

/* An absent condition holds. */
static inline bool bk_holds(BkView *view, const BkExpression *condition) {
    return !condition || bk_evaluate(view, condition).number != 0;
}

static inline uint32_t bk_count(BkView *view, const BkExpression *expression, uint32_t otherwise) {
    return (uint32_t)bk_clamp(bk_number(view, expression, otherwise), 0, BK_MAX_STOCK);
}

BkWant bk_want_of(BkView *view, const BkWish *wish, BkFrom from, int32_t urgency);
