/* What a saved world names. It is found again by its id or a former one; what is gone gives null, and is reported. */
#pragma once

#include "save/stream.h"

void bk_put_name(BkWriter *w, const void *definition);               /* may be null */
const void *bk_find_former(BkReader *r, BkKindId kind, BkSymbol id); /* by its id or a former one; null if neither */
const void *bk_get_definition(BkReader *r, BkKindId kind, bool *is_gone);
void bk_put_offer(BkWriter *w, const BkOffer *offer);
const BkOffer *bk_get_offer(BkReader *r); /* not reported */
const BkOffer *bk_offer_once_called(const BkType *type, BkSymbol interaction);
void bk_put_variables(BkWriter *w, const BkVariables *variables, const BkCell *values);
void bk_get_variables(BkReader *r, const BkVariables *variables, BkCell *values, const char *owner); /* may be null */
void bk_report_dropped(BkReader *r, const char *what, const char *name, const char *owner);          /* once for each */
