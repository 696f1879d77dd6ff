/* Saved graphs under way. */
#pragma once

#include "save/stream.h"

void bk_put_wait(BkWriter *w, const BkWait *wait);
BkWait bk_get_wait(BkReader *r);
void bk_put_frames(BkWriter *w, const BkFrame *frame); /* a 0 must follow */

/* Pushes them on `*top`. Returns whether any of them has changed or is gone. */
bool bk_get_frames(BkReader *r, const BkGraph *graph, BkFrame **top, uint32_t depth);
