/* Objects come into being, move and go. */
#pragma once

#include "sim/world/world.h"

#define BK_TRACKING_STRIDE 8.0 /* how far a walker gets between two updates of its grid */

typedef struct BkBirth {
    const BkType *type;
    BkVector position, facing;
    BkSymbol name, group;
    uint64_t user_key;
    const BkPlace *place; /* may be null */
} BkBirth;

bool bk_has_room_for_object(const BkSim *sim);
BkObject *bk_create(BkSim *sim, const BkBirth *birth);                 /* if it escapes, the world is as it was */
BkObject *bk_restore(BkSim *sim, const BkBirth *birth, BkObjectId id); /* quietly, in a place that exists and is free */
void bk_add_places(BkSim *sim, uint32_t count);
void bk_erase(BkSim *sim, BkObject *object); /* once nothing runs in it or on it */
void bk_doom(BkSim *sim, BkObject *object);  /* it is destroyed before the next node */
void bk_set_held(BkSim *sim, BkObject *object, bool is_held, BkVector position);
void bk_close_ranks(BkSim *sim); /* between ticks */
BkExtra *bk_extra(BkSim *sim, BkObject *object);
BkMind *bk_mind(BkSim *sim, BkObject *agent);
void bk_relocate(BkSim *sim, BkObject *object, BkVector position, BkVector facing); /* a zero facing keeps it */
void bk_cover(BkSim *sim, const BkObject *object,
              bool covers); /* lays its footprint and passages down, or lifts them */
