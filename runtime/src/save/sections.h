/* The sections of a saved world. A system that has state adds one, and lists it in save.c. */
#pragma once

#include "save/stream.h"

typedef struct BkSection {
    void (*put)(BkWriter *w);    /* if it writes nothing, the section is left out */
    void (*get)(BkReader *r);    /* only called if the section is there */
    void (*finish)(BkReader *r); /* always, once all are read; may be null */
} BkSection;

extern const BkSection bk_clock_section;
extern const BkSection bk_serials_section;
extern const BkSection bk_attributes_section;
extern const BkSection bk_areas_section;
extern const BkSection bk_averages_section;
extern const BkSection bk_gone_section;
extern const BkSection bk_objects_section;
extern const BkSection bk_floors_section;
extern const BkSection bk_map_section;
extern const BkSection bk_patches_section;
extern const BkSection bk_bars_section;
extern const BkSection bk_journeys_section;
extern const BkSection bk_deferred_section;
extern const BkSection bk_tasks_section;
extern const BkSection bk_threads_section;
extern const BkSection bk_waiters_section;
extern const BkSection bk_misses_section;
extern const BkSection bk_effects_section;
extern const BkSection bk_ages_section;
extern const BkSection bk_holdings_section;
extern const BkSection bk_jobs_section;
extern const BkSection bk_duties_section;
extern const BkSection bk_signals_section;
extern const BkSection bk_gatherings_section;
