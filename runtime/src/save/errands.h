/* What few saved requests and runs have. */
#pragma once

#include "save/stream.h"

void bk_put_errand(BkWriter *w, const BkErrand *errand); /* but for its `thens` */
void bk_get_errand(BkReader *r, BkErrand *errand);
void bk_put_aside(BkWriter *w, const BkAside *aside);
void bk_get_aside(BkReader *r, BkAside *aside);
void bk_put_chase(BkWriter *w, const BkChase *chase);
void bk_get_chase(BkReader *r, BkChase *chase);
