/* What the runtime's benchmarks share. They use the public API alone, and measure the processor time of their thread.
 */
#pragma once

#include "counting.h"

#include <beckon/beckon.h>
#include <glib.h>
#include <stdbool.h>

typedef struct Timing {
    double mean, first, worst; /* microseconds a tick; `worst` is of those after the first */
    guint64 uses;
} Timing;

extern const char *other_library; /* another build, to time the town against; may be null */

double now_us(void);
void must(BkResult result);
char *source_path(const char *relative);                        /* to the project's top */
BkLibrary *open_library(const char *first, const char *second); /* the second may be null */
BkWorld *open_world(BkLibrary *library, const char *scene, uint32_t decisions_per_tick);
BkObjectId place(BkWorld *world, const char *definition, double x, double y); /* also reads the events */
void set_need(BkWorld *world, BkObjectId agent, const char *need, double value);
Timing run_ticks(BkWorld *world, uint32_t ticks);  /* reading every event, as a game would */
double time_ticks(BkWorld *world, uint32_t ticks); /* likewise, but only the mean: it reads the clock twice */
void remove_folder(const char *path);

/* Prints a measured figure beside its goal. */
void report(const char *what, double figure, const char *unit, double goal);
void report_growth(const char *what, double small, double large, double goal); /* microseconds a tick */

typedef enum Variant { PLAIN, WALLED_IN, TAKEN, RATIONED } Variant;

BkLibrary *town_library(Variant variant, int columns, int rows);
BkWorld *town_new(Variant variant, int columns, int rows, guint32 seed); /* of copies of the colony */

#define TOWN_TICK "--town-tick" /* with which the program runs itself on the other library */
int print_town_tick(void);
double tick_with_other_library(void); /* the town's mean, in microseconds */

void bench_crowd(void);
void bench_million(void);
void bench_sleepers(void);
void bench_town(void);
void bench_frames(void);
void bench_growth(void);
void bench_crowding(void);
void bench_conditions(void);
void bench_catalogue(void);
void bench_loading(void);
void bench_recording(void);
