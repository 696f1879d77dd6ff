/* What the calls on a world do for the events and announcements that the game has not read. */
#pragma once

#include "api/handles.h"

void bk_events_before_step(BkWorld *world);
bool bk_note_new_key(BkWorld *world, BkObjectId object, uint64_t key); /* false without memory */
void bk_forget_new_keys(BkWorld *world);
void bk_mark_unread_texts(BkSim *sim);
BkResult bk_carry_unread(BkSim *sim, const BkSim *old); /* into the world that a reload has made */
