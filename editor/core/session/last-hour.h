/* The hour before the moment on show: how hard each object was pressed, what failed, and where agents walked. */
#pragma once

#include "core/session/session.h"

#include <gio/gio.h>

uint64_t ed_last_hour_start(EdSession *session);

typedef struct EdPressure {
    BkObjectId object;
    double used, waited; /* minutes, added up over all agents */
    guint uses;
    guint turned_away; /* agents who found it taken or empty, or gave up on its line */
    guint in_line;     /* now */
} EdPressure;

/* Of EdPressure, for every object that anybody used or wanted; the worst bottleneck first. */
GArray *ed_last_hour_pressures(EdSession *session);
double
ed_pressure_delay(const EdPressure *pressure); /* minutes waited, and a fair price for each who was turned away */

/* Failures of one kind, at one activity or for one reason, with one cause. */
typedef struct EdFailureCount {
    const EdLogEntry *latest; /* the history's */
    guint count, agents;
} EdFailureCount;

GArray *ed_last_hour_failures(EdSession *session); /* of EdFailureCount, the commonest first */

typedef struct EdFootfall {
    int x, y;
    double z;
    guint steps; /* onto this tile */
} EdFootfall;

/* Of EdFootfall. Nothing counts steps as the world runs: this plays a recording again in a world of its own, on any
 * thread. */
GArray *ed_count_footfall(BkRecording *recording, uint64_t from, uint64_t until, GCancellable *cancellable);
