/* Puts what happens in a world into words. The caller frees what these return: plain text, not markup. */
#pragma once

#include <beckon/beckon.h>
#include <glib.h>

/* "Ann starts “Use toilet” at wc", with no full stop. Call it straight after bk_world_next_event(). */
char *ed_story_sentence(const BkWorld *world, const BkEvent *event);

/* Why a run failed or was interrupted, or a request went unserved: "at node “take”: has 1 of 4 eggs". Null for other
 * events. */
char *ed_event_cause(const BkWorld *world, const BkEvent *event);
char *ed_event_ending(const BkWorld *world, const BkEvent *event); /* the same to end a sentence: " to eat"; or "" */

/* Its `why`; but "moved" for one who left a line for a free place, which is no mishap. Static, or the event's. */
const char *ed_event_why(const BkEvent *event);

/* An `error` event's message, after whom it happened to. */
char *ed_story_error(const BkWorld *world, const BkEvent *event);

/* The parts of sentences. */
char *ed_story_agent(const BkWorld *world, BkObjectId agent);                                 /* "Ann" */
char *ed_story_interaction(const BkWorld *world, BkObjectId object, const char *interaction); /* "Use toilet" */
char *ed_story_name(const BkLibrary *library, const char *kind, const char *id); /* of any definition but an object */
char *ed_story_purpose(const BkLibrary *library, const char *reason);            /* "wash hands" */
char *ed_story_span(double minutes);                                             /* "40s", "2m10s", "7h5m", "3d" */
char *ed_story_clock(double minutes);                                            /* "07:42", from BkWorldInfo's */

/* A name as it is; an id that stands in for one, as words: "wash_hands" becomes "Wash hands". */
char *ed_story_words(const char *name, const char *id);
