/* The part of a saved object that only an agent has. */
#pragma once

#include "save/stream.h"

void bk_put_agent(BkWriter *w, const BkObject *object);
void bk_get_agent(BkReader *r, BkObject *object); /* into nothing, for null */
