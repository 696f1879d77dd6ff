/* A monkey at the editor: real keys and clicks, chosen by a seed. */
#pragma once

#include "core/project/files.h"
#include "ui/harness/harness.h"

typedef struct Monkey {
    GRand *random; /* seeded anew for each move, so that one move that goes otherwise does not change the rest */
    /* It lets all that goes by the clock come to rest after each move, so that a run does not depend on the machine. */
    gboolean is_steady;
    EdFiles *first; /* the package as it was opened */
} Monkey;

static inline EdProject *monkey_project(void) {
    return ed_context_get_project(gui_context());
}

static inline int monkey_roll(Monkey *self, gsize sides) {
    return g_rand_int_range(self->random, 0, (int)sides);
}

/* targets.c */

typedef struct Target {
    GtkWidget *widget; /* null if there is none */
    double x, y;
} Target;

/* A point on something that takes clicks, scrolled into view. It lasts until the main loop runs. */
Target monkey_aim(Monkey *self);
Target monkey_aim_within(Monkey *self, GtkWidget *widget);
GtkWidget *monkey_find_popover(void); /* one that has taken the pointer, or null */

/* moves.c */

void monkey_move(Monkey *self);
EdFiles *monkey_read_disk(void);
gboolean monkey_disk_is_known(void);
void monkey_wait_for_slides(void); /* such as a menu's to its submenu */
