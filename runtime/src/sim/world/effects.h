/* Effects: who bears which, and what they do to drift, speed and taste. */
#pragma once

#include "sim/world/status.h"

/* Null if it bears none. */
static inline const BkBorneList *bk_effects_of(const BkObject *object) {
    const BkStatus *status = bk_status_of(object);
    return status && status->effects.count ? &status->effects : NULL;
}

BkBorne *bk_borne(const BkObject *object, const BkEffect *effect); /* null if it does not bear it */
uint32_t bk_stacks(const BkObject *object, const BkEffect *effect);
double bk_stacked(double factor, uint32_t stacks);
double bk_speed(const BkObject *agent);
double bk_drift_of(const BkSim *sim, const BkObject *agent, uint32_t level); /* a tick */
double bk_need_favour(const BkBorneList *effects, const BkNeed *need);

double bk_object_favour(const BkBorneList *effects, const BkObject *object, const BkInteraction *interaction);

/* The most that it is for any object of a definition; with no `type`, for any at all. */
double bk_top_favour(const BkSim *sim, const BkBorneList *effects, const BkType *type,
                     const BkInteraction *interaction);

static inline bool bk_favours_interaction(const BkFavour *favour, const BkInteraction *interaction) {
    return !favour->need && (!favour->interaction || favour->interaction == interaction->symbol);
}

uint64_t bk_effect_end(const BkSim *sim, double minutes); /* from now; BK_FOR_EVER gives BK_NEVER */

/* With 0 stacks it ends. A walk under way is the caller's to see to. */
void bk_set_stacks(BkSim *sim, BkObject *object, const BkEffect *effect, uint32_t stacks, uint64_t until);
void bk_restore_effect(BkSim *sim, BkObject *object, BkBorne borne); /* quietly */

/* What a new object bears. After the first, the second allocates nothing. `place` may be null. */
void bk_prepare_bears(BkSim *sim, BkObject *object, const BkPlace *place);
void bk_apply_bears(BkSim *sim, BkObject *object, const BkPlace *place);
