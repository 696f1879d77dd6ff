/* The words for why a search ruled something out, or why nobody used it. */
#pragma once

typedef struct EdCause {
    const char *why;       /* as in BkOption, and in JSON */
    const char *words;     /* "Too far away"; the runtime's detail gives the particulars */
    const char *attribute; /* the interaction's, to change where the runtime names no field; may be null */
} EdCause;

EdCause ed_cause(const char *why); /* one that is not known stands for its own words */
