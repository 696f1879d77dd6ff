/* Series: how needs and tracked attributes have gone, in bounded memory. */
#pragma once

#include "core/world/version.h"

typedef struct EdSample {
    float tick, value;
} EdSample;

enum {
    ED_MAX_SAMPLES = 480, /* of one need or attribute of one object */
    ED_MAX_GONE_PLOTS = 64
};

typedef struct EdPlots EdPlots;

EdPlots *ed_plots_new(void);
void ed_plots_free(EdPlots *plots);

void ed_plots_sample(EdPlots *plots, const BkWorld *world, const EdVersion *version,
                     uint64_t tick);              /* if that is due */
void ed_plots_cut(EdPlots *plots, uint64_t tick); /* forgets all that came after */

/* Of EdSample: the older, the sparser. Object 0 is the world. Null if there are none. */
const GArray *ed_plots_samples(const EdPlots *plots, BkObjectId object, const char *name);

double ed_value_height(const BkValue *value); /* a flag is 0 or 1 */
