/* The words for why a search ruled something out, why a run ended badly, or why nobody used an object. */
#pragma once

typedef struct EdCause {
    const char *why;       /* as in BkOption and BkEvent, and in JSON */
    const char *words;     /* "Too far away"; the runtime's detail gives the particulars */
    const char *attribute; /* the interaction's, to change where the runtime names no field; may be null */
    const char *cure;      /* "Stock or produce more", with `code`; null where nothing is amiss */
} EdCause;

EdCause ed_cause(const char *why);    /* one that is not known stands for its own words */
char *ed_cause_cure(const char *why); /* as a sentence of plain text; "" for none. The caller frees it. */

char *ed_with_quotes(const char *text); /* for the editor and the page: `code` becomes “code”. Null gives "". */
