/* An agent's saved runs. */
#pragma once

#include "save/stream.h"

void bk_put_runs(BkWriter *w, const BkObject *object);
void bk_get_runs(BkReader *r, BkObjectId id, BkObject *object); /* null if that agent is gone */
void bk_link_loaded_claims(BkReader *r);                        /* once all are read */
