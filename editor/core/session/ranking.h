/* A ranking made short: its like rows in groups, and what decided between the winner and the next. */
#pragma once

#include "core/session/why.h"

/* Rows of one interaction of one kind of object, with one priority or ruled out for one cause. Fewer than three stay
 * apart, and a chosen row is never folded away. Each group is an array of EdWhyRow pointers, best first, and the groups
 * are in the order of their best rows. */
GPtrArray *ed_ranking_groups(const EdWhy *why);

/* "Nearer than bed_2: 3 away against 7.5". Null if there was no choice to make. The caller frees it. */
char *ed_ranking_decider(const EdWhy *why);

/* "Chair", or "Chair (chair_3)" where there are several. The caller frees it. */
char *ed_ranking_object_name(const EdWhy *why, const EdWhyRow *row);
