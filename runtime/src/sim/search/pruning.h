/* The pruned search. */
#pragma once

#include "sim/search/choice.h"

void bk_prune_free_will(BkSearch *search);
void bk_prune_reason(BkSearch *search);
