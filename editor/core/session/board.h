/* The job board: what is posted, who has it, and why nobody does. */
#pragma once

#include "core/session/view.h"

typedef struct EdJob {
    BkJobId id;
    BkJobInfo info; /* its text is the world's */
} EdJob;

/* Of EdJob: the first `most` in order of posting. `*count` is how many there are in all. */
GArray *ed_board_jobs(EdSession *session, guint most, guint *count);

/* Why a job has not been taken. */
typedef struct EdHitch {
    char *words;     /* "Nell and Wat are off shift" */
    bool is_blocked; /* nobody could take it, even if they were free */
    EdWhy *why;      /* with `row`, what rules a worker out; else null */
    const EdWhyRow *row;
} EdHitch;

EdHitch ed_board_hitch(EdSession *session, const EdJob *job);
void ed_hitch_clear(EdHitch *hitch);
