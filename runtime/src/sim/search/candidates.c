/* An interaction's conditions are read once for each search: for what depends on the agent alone, for what names the
 * few objects that can meet them, and for what a sieve can tell. */
#include "sim/search/candidates.h"

#include "sim/search/sieves.h"
#include "sim/world/effects.h"
#include "sim/world/pose.h"
#include "sim/world/surroundings.h"
#include "sim/world/traits.h"

enum { FEW_VISITS = 8 };

typedef enum Circle { ANY, OWNED, RELATED, ONE } Circle;

typedef struct Narrowing {
    BkView view; /* with no object */
    const BkType *type;
    BkDemands demands;
    Circle circle;
    uint64_t name; /* the relation's symbol, or the one object's id */
    uint32_t marks;
    double farthest;
    BkSymbol neighbour; /* a label that one within `apart` of the object has; may be 0 */
    double apart;
} Narrowing;

static void demand(Narrowing *n, BkSieve part) {
    part.stamp = bk_stamp_of(n->view.sim, part.measure);
    if (n->demands.count < BK_COUNT(n->demands.parts))
        n->demands.parts[n->demands.count++] = part;
}

static bool is_term(const BkExpression *expression, BkTermKind kind, BkTermKind first_operand) {
    return expression->kind == kind && expression->operands[0]->kind == first_operand;
}

static bool is_about_neighbours(const BkExpression *measure) {
    bool is_near = measure->kind == BK_TERM_NEAR;
    return (is_near || measure->kind == BK_TERM_HOW_MANY) && measure->operands[2] &&
           measure->operands[!is_near]->kind == BK_TERM_OBJECT && !measure->operands[is_near]->reads_object &&
           !measure->operands[2]->reads_object;
}

static bool is_distance_from_me(const BkExpression *measure) {
    return (is_term(measure, BK_TERM_DISTANCE, BK_TERM_ME) && measure->operands[1]->kind == BK_TERM_OBJECT) ||
           (is_term(measure, BK_TERM_DISTANCE, BK_TERM_OBJECT) && measure->operands[1]->kind == BK_TERM_ME);
}

/* With no object, a measure gives what it would for a stranger, for one that is unclaimed, or for one that is alone. */
static void narrow_comparison(Narrowing *n, const BkExpression *comparison) {
    bool is_reversed = comparison->operands[1]->reads_object;
    const BkExpression *measure = comparison->operands[is_reversed], *other = comparison->operands[!is_reversed];
    BkTermKind kind = comparison->kind;
    if (other->reads_object)
        return;
    if (is_term(measure, BK_TERM_RELATION, BK_TERM_ME) && measure->operands[1]->kind == BK_TERM_OBJECT &&
        measure->operands[2]->kind == BK_TERM_TEXT) {
        if (!bk_holds(&n->view, comparison))
            n->circle = RELATED, n->name = measure->operands[2]->constant.bits;
    } else if (is_term(measure, BK_TERM_USERS, BK_TERM_OBJECT) || is_term(measure, BK_TERM_CLAIMS, BK_TERM_OBJECT)) {
        n->marks |= bk_holds(&n->view, comparison) ? 0 : BK_MARK_CLAIMED;
    } else if (is_about_neighbours(measure)) {
        if (bk_holds(&n->view, comparison))
            return;
        n->neighbour = (BkSymbol)bk_evaluate(&n->view, measure->operands[measure->kind == BK_TERM_NEAR]).bits;
        n->apart = bk_evaluate(&n->view, measure->operands[2]).number;
    } else if (is_distance_from_me(measure)) {
        if (kind >= BK_TERM_LESS && (kind >= BK_TERM_GREATER) == is_reversed && n->view.me->type->is_physical)
            n->farthest = bk_min(n->farthest, bk_evaluate(&n->view, other).number);
    } else if (kind == BK_TERM_EQUAL && measure->kind == BK_TERM_OBJECT) {
        n->circle = ONE, n->name = bk_evaluate(&n->view, other).bits;
    } else if (kind == BK_TERM_EQUAL && is_term(measure, BK_TERM_OWNER, BK_TERM_OBJECT) && other->kind == BK_TERM_ME) {
        n->circle = OWNED;
    } else if (kind != BK_TERM_UNEQUAL && bk_is_intrinsic(n->view.sim, n->type, measure)) {
        BkCell limit = bk_evaluate(&n->view, other);
        double sign = kind == BK_TERM_EQUAL ? 0 : (kind >= BK_TERM_GREATER) != is_reversed ? 1 : -1;
        demand(n, (BkSieve){measure, sign, sign < 0 ? (BkCell){.number = -limit.number} : limit,
                            kind == BK_TERM_AT_MOST || kind == BK_TERM_AT_LEAST, 0});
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

static const BkExpression *only_scale(const BkInteraction *interaction) {
    return interaction->advertisements.count == 1 ? interaction->advertisements.items[0].scale : NULL;
}

static bool narrow_by_all(Narrowing *n, const BkSearch *search, const BkInteraction *interaction, double least_scale) {
    const BkReason *reason = search->want->reason;
    const BkBorneList *effects = bk_effects_of(search->agent);
    if (!bk_is_any(search->agent, interaction->roles) || !narrow(n, interaction->when) ||
        !narrow(n, condition_of_serving(interaction, reason)) ||
        !narrow_by_accepts(n, &search->agent->type->accepts, reason))
        return false;
    for (uint32_t i = 0; effects && i < effects->count; i++)
        if (!narrow_by_accepts(n, &effects->items[i].effect->accepts, reason))
            return false;
    const BkExpression *scale = reason ? NULL : only_scale(interaction);
    if (scale && !scale->reads_object)
        return bk_number(&n->view, scale, 1) > 0;
    if (scale && bk_is_intrinsic(search->sim, n->type, scale))
        demand(n, (BkSieve){.measure = scale, .sign = 1, .limit.number = least_scale});
    return true;
}

const BkExpression *bk_siftable_scale(const BkSim *sim, const BkOffer *offer) {
    const BkExpression *scale = only_scale(offer->interaction);
    return scale && scale->reads_object && bk_is_intrinsic(sim, offer->type, scale) ? scale : NULL;
}

static bool narrow_by_labels(Narrowing *n, const BkLabels *labels) {
    if (labels && labels->count == 1 && !bk_type_is(n->type, labels->items[0]))
        n->marks |= bk_label_mark(labels->items[0]);
    return bk_match_labels(n->view.sim, n->type, labels);
}

static bool narrow_by_terms(Narrowing *n, const BkTerms *terms) {
    if (!narrow(n, terms->when) || !narrow_by_labels(n, terms->labels))
        return false;
    if (terms->object || (terms->what && !terms->what->reads_object))
        n->circle = ONE, n->name = terms->object ? terms->object : bk_evaluate(&n->view, terms->what).bits;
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

typedef struct Neighbours {
    BkSweep sweep;
    Narrowing *narrowing;
    BkSweep *candidates;
    const BkObject *neighbour;
} Neighbours;

/* Only by way of its nearest such neighbour, so that it is visited once. */
static void visit_if_nearest(BkSweep *sweep, const BkObject *object) {
    const Neighbours *round = (Neighbours *)sweep;
    Narrowing *n = round->narrowing;
    BkVector here = {round->candidates->x, round->candidates->y, 0};
    if (bk_level_distance(here, bk_position(n->view.sim, object)) <= round->candidates->radius * (1 + 1e-9) + 1e-6 &&
        bk_near(&n->view, object, n->neighbour, n->apart) == round->neighbour->id)
        visit_if_its(round->candidates, n->type, object);
}

static void visit_neighbour(BkSweep *sweep, const BkObject *neighbour) {
    const Neighbours *all = (Neighbours *)sweep;
    const Narrowing *n = all->narrowing;
    BkVector at = bk_position(n->view.sim, neighbour);
    Neighbours round = {{.x = at.x, .y = at.y, .radius = n->apart, .visit = visit_if_nearest},
                        all->narrowing,
                        all->candidates,
                        neighbour};
    const BkSweep *own = all->candidates;
    BkZone bounds = {.from = {own->x - own->radius, own->y - own->radius, 0},
                     .to = {own->x + own->radius, own->y + own->radius, 0}};
    round.sweep.room = own->room;
    round.sweep.bounds = &bounds;
    if (bk_is(neighbour, n->neighbour))
        bk_sweep_herd(n->view.sim, bk_herd(n->view.sim, n->type), &round.sweep);
    all->candidates->has_skipped |= round.sweep.has_skipped;
    sweep->radius = all->candidates->radius < 0 ? -1 : all->candidates->radius + n->apart;
}

/* Whether few of the objects can have such a neighbour. */
static bool are_neighbours_rare(Narrowing *n) {
    const BkLattice *lattice = &bk_herd(n->view.sim, n->type)->grid.lattice;
    BkTypeRange types = bk_bearers(n->view.sim, n->neighbour);
    for (uint32_t i = 0; i < types.count; i++)
        if (!types.items[i]->is_physical)
            return false;
    double covered = bk_how_many(&n->view, n->neighbour, NULL, 0) * 4 * n->apart * n->apart;
    return n->type->is_physical && covered < lattice->side * lattice->side * lattice->columns * lattice->rows / 2;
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
static void sweep_herd(const BkSearch *search, const BkOffer *offer, BkSweep *sweep, uint32_t marks) {
    const BkHerd *herd = bk_herd(search->sim, offer->type);
    bool respects = herd->has_owned && offer->interaction->owned == BK_OWNED_RESPECT;
    if (respects)
        visit_circle(search, offer->type, sweep, OWNED, 0);
    sweep->all = BK_MARK_ENABLED | (respects ? BK_MARK_UNOWNED : 0) | marks;
    sweep->any = (uint32_t)offer->interaction->item_bits << BK_FIRST_ITEM_MARK;
    bk_sweep_herd(search->sim, herd, sweep);
}

static BK_NOINLINE void sweep_narrowly(const BkSearch *search, const BkOffer *offer, const BkTerms *terms,
                                       BkSweep *sweep) {
    const BkInteraction *interaction = offer->interaction;
    BkHerd *herd = bk_herd(search->sim, offer->type);
    Narrowing n = {.view = search->view, .type = offer->type, .farthest = INFINITY};
    BkZone bounds;
    n.view.object = NULL;
    if (!narrow_by_all(&n, search, interaction, terms ? terms->scale : 0) || (terms && !narrow_by_terms(&n, terms)) ||
        (interaction->own_area && !bound_own_areas(search, &bounds)))
        return;
    if (interaction->is_self)
        n.circle = ONE, n.name = search->agent->id;
    else if (interaction->owned == BK_OWNED_MINE)
        n.circle = OWNED;
    if (n.circle) {
        visit_circle(search, offer->type, sweep, n.circle, n.name);
        return;
    }
    sweep->radius = bk_min(sweep->radius, n.farthest);
    if (n.neighbour && sweep->radius >= 0 && are_neighbours_rare(&n)) {
        Neighbours all = {{.x = sweep->x, .y = sweep->y, .radius = sweep->radius + n.apart, .visit = visit_neighbour},
                          &n,
                          sweep,
                          NULL};
        bk_sweep_label(search->sim, n.neighbour, &all.sweep);
        return;
    }
    sweep->bounds = interaction->own_area ? &bounds : NULL;
    sweep_herd(search, offer, sweep, n.marks | bk_sieve_marks(herd, &n.demands));
    sweep->bounds = NULL;
    if (n.demands.count && sweep->visits > FEW_VISITS && bk_may_write(search))
        bk_note_vain_visits((BkSim *)search->sim, herd, &n.demands, sweep->visits, !search->outer);
}

void bk_sweep_offer(const BkSearch *search, const BkOffer *offer, const BkTerms *terms, BkSweep *sweep, double walk) {
    sweep->x = search->here.x;
    sweep->y = search->here.y;
    sweep->radius = bk_radius_for(search, offer->type, walk);
    if (sweep->radius < 0)
        return;
    if (!terms && offer->interaction->is_for_all && !search->agent->type->accepts.count &&
        !bk_effects_of(search->agent))
        sweep_herd(search, offer, sweep, 0);
    else
        sweep_narrowly(search, offer, terms, sweep);
}
