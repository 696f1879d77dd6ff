/* An interaction's conditions are read once for each search: for what depends on the agent alone, for what names the
 * few objects that can meet them, and for what a sieve can tell. */
#include "sim/search/candidates.h"

#include "sim/search/sieves.h"
#include "sim/world/effects.h"
#include "sim/world/traits.h"

enum { FEW_VISITS = 8 };

typedef enum Circle { ANY, OWNED, RELATED, ONE } Circle;

typedef struct Narrowing {
    BkView view; /* with no object */
    const BkType *type;
    BkDemands demands;
    Circle circle;
    uint64_t name; /* the relation's symbol, or the one object's id */
} Narrowing;

static void demand(Narrowing *n, BkSieve part) {
    if (n->demands.count < BK_COUNT(n->demands.parts))
        n->demands.parts[n->demands.count++] = part;
}

static bool is_term(const BkExpression *expression, BkTermKind kind, BkTermKind first_operand) {
    return expression->kind == kind && expression->operands[0]->kind == first_operand;
}

static void narrow_comparison(Narrowing *n, const BkExpression *comparison) {
    bool is_reversed = comparison->operands[1]->reads_object;
    const BkExpression *measure = comparison->operands[is_reversed], *other = comparison->operands[!is_reversed];
    BkTermKind kind = comparison->kind;
    if (other->reads_object)
        return;
    if (is_term(measure, BK_TERM_RELATION, BK_TERM_ME) && measure->operands[1]->kind == BK_TERM_OBJECT &&
        measure->operands[2]->kind == BK_TERM_TEXT) {
        if (!bk_holds(&n->view, comparison)) /* as for a stranger */
            n->circle = RELATED, n->name = measure->operands[2]->constant.bits;
    } else if (kind == BK_TERM_EQUAL && measure->kind == BK_TERM_OBJECT) {
        n->circle = ONE, n->name = bk_evaluate(&n->view, other).bits;
    } else if (kind == BK_TERM_EQUAL && is_term(measure, BK_TERM_OWNER, BK_TERM_OBJECT) && other->kind == BK_TERM_ME) {
        n->circle = OWNED;
    } else if (kind != BK_TERM_UNEQUAL && bk_is_intrinsic(n->view.sim, n->type, measure)) {
        BkCell limit = bk_evaluate(&n->view, other);
        double sign = kind == BK_TERM_EQUAL ? 0 : (kind >= BK_TERM_GREATER) != is_reversed ? 1 : -1;
        demand(n, (BkSieve){measure, sign, sign < 0 ? (BkCell){.number = -limit.number} : limit,
                            kind == BK_TERM_AT_MOST || kind == BK_TERM_AT_LEAST});
    }
}

/* False if no object can meet the condition. */
static bool narrow(Narrowing *n, const BkExpression *condition) {
    if (!condition || !condition->reads_object)
        return bk_holds(&n->view, condition);
    const BkExpression *left = condition->operands[0], *right = condition->operands[1];
    if (condition->kind == BK_TERM_AND)
        return narrow(n, left) && narrow(n, right);
    if (condition->kind == BK_TERM_OR && left->reads_object != right->reads_object)
        return bk_holds(&n->view, left->reads_object ? right : left) || narrow(n, left->reads_object ? left : right);
    if (bk_is_intrinsic(n->view.sim, n->type, condition))
        demand(n, (BkSieve){.measure = condition, .sign = 1});
    else if (condition->kind >= BK_TERM_EQUAL && condition->kind <= BK_TERM_AT_LEAST)
        narrow_comparison(n, condition);
    return true;
}

static bool narrow_by_accepts(Narrowing *n, const BkAccepts *accepts, const BkReason *reason) {
    for (uint32_t i = 0; i < accepts->count; i++)
        if ((!accepts->items[i].reason || accepts->items[i].reason == reason) && !narrow(n, accepts->items[i].when))
            return false;
    return true;
}

/* Null if it has several for the reason, of which any will do. */
static const BkExpression *condition_of_serving(const BkInteraction *interaction, const BkReason *reason) {
    const BkServe *found = NULL;
    for (uint32_t i = 0; i < interaction->serves.count; i++) {
        if (interaction->serves.items[i].reason != reason)
            continue;
        if (found)
            return NULL;
        found = &interaction->serves.items[i];
    }
    return found ? found->when : NULL;
}

static bool narrow_by_all(Narrowing *n, const BkSearch *search, const BkInteraction *interaction) {
    const BkReason *reason = search->want->reason;
    const BkBorneList *effects = bk_effects_of(search->agent);
    if (!bk_is_any(search->agent, interaction->roles) || !narrow(n, interaction->when) ||
        !narrow(n, condition_of_serving(interaction, reason)) ||
        !narrow_by_accepts(n, &search->agent->type->accepts, reason))
        return false;
    for (uint32_t i = 0; effects && i < effects->count; i++)
        if (!narrow_by_accepts(n, &effects->items[i].effect->accepts, reason))
            return false;
    const BkExpression *scale =
        !reason && interaction->advertisements.count == 1 ? interaction->advertisements.items[0].scale : NULL;
    if (scale && !scale->reads_object)
        return bk_number(&n->view, scale, 1) > 0;
    if (scale && bk_is_intrinsic(search->sim, n->type, scale))
        demand(n, (BkSieve){.measure = scale, .sign = 1});
    return true;
}

static void visit_if_its(BkSweep *sweep, const BkType *type, const BkObject *object) {
    if (object && object->type == type && sweep->radius >= 0)
        sweep->visit(sweep, object);
}

static void visit_circle(const BkSearch *search, const BkType *type, BkSweep *sweep, Circle circle, uint64_t name) {
    const BkExtra *extra = search->agent->extra;
    if (circle == ONE)
        visit_if_its(sweep, type, bk_object(search->sim, name));
    for (const BkObject *own = extra && circle == OWNED ? extra->owned : NULL; own; own = own->extra->next_owned)
        visit_if_its(sweep, type, own);
    for (uint32_t i = 0; extra && circle == RELATED && i < extra->relations.count; i++)
        if (extra->relations.items[i].name == name)
            visit_if_its(sweep, type, bk_object(search->sim, extra->relations.items[i].about));
}

/* The rectangle round the agent's areas. False if it has none. */
static bool bound_own_areas(const BkSearch *search, BkZone *bounds) {
    const BkMind *mind = search->agent->agent->mind;
    *bounds = (BkZone){.from = {INFINITY, INFINITY, 0}, .to = {-INFINITY, -INFINITY, 0}};
    for (uint32_t i = 0; mind && i < mind->areas.count; i++) {
        uint32_t area = bk_word(search->sim, mind->areas.items[i]).area;
        const BkZone *zone = area ? &search->sim->areas.all.items[area - 1].zone : bounds;
        bounds->from = (BkVector){bk_min(bounds->from.x, zone->from.x), bk_min(bounds->from.y, zone->from.y), 0};
        bounds->to = (BkVector){bk_max(bounds->to.x, zone->to.x), bk_max(bounds->to.y, zone->to.y), 0};
    }
    return bounds->from.x <= bounds->to.x;
}

/* What others own is passed over by its mark, and so the agent's own must be visited by their list. */
static void sweep_herd(const BkSearch *search, const BkOffer *offer, BkSweep *sweep, uint32_t sieve_marks) {
    const BkHerd *herd = bk_herd(search->sim, offer->type);
    bool respects = herd->has_owned && offer->interaction->owned == BK_OWNED_RESPECT;
    if (respects)
        visit_circle(search, offer->type, sweep, OWNED, 0);
    sweep->all = BK_MARK_ENABLED | (respects ? BK_MARK_UNOWNED : 0) | sieve_marks;
    sweep->any = (uint32_t)offer->interaction->item_bits << BK_FIRST_ITEM_MARK;
    bk_sweep_herd(search->sim, herd, sweep);
}

static BK_NOINLINE void sweep_narrowly(const BkSearch *search, const BkOffer *offer, BkSweep *sweep) {
    const BkInteraction *interaction = offer->interaction;
    BkHerd *herd = bk_herd(search->sim, offer->type);
    Narrowing n = {.view = search->view, .type = offer->type};
    BkZone bounds;
    n.view.object = NULL;
    if (!narrow_by_all(&n, search, interaction) || (interaction->own_area && !bound_own_areas(search, &bounds)))
        return;
    if (interaction->is_self)
        n.circle = ONE, n.name = search->agent->id;
    else if (interaction->owned == BK_OWNED_MINE)
        n.circle = OWNED;
    if (n.circle) {
        visit_circle(search, offer->type, sweep, n.circle, n.name);
        return;
    }
    sweep->bounds = interaction->own_area ? &bounds : NULL;
    sweep_herd(search, offer, sweep, bk_sieve_marks(herd, &n.demands));
    sweep->bounds = NULL;
    if (n.demands.count && sweep->visits > FEW_VISITS && bk_may_write(search))
        bk_note_vain_visits((BkSim *)search->sim, herd, &n.demands, sweep->visits, !search->outer);
}

void bk_sweep_offer(const BkSearch *search, const BkOffer *offer, BkSweep *sweep, double walk) {
    sweep->x = search->here.x;
    sweep->y = search->here.y;
    sweep->radius = bk_radius_for(search, offer->type, walk);
    if (sweep->radius < 0)
        return;
    if (offer->interaction->is_for_all && !search->agent->type->accepts.count && !bk_effects_of(search->agent))
        sweep_herd(search, offer, sweep, 0);
    else
        sweep_narrowly(search, offer, sweep);
}
