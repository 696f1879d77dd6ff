/* The view: all that a widget may know of a session's world at the moment on show. Looking changes nothing, and is safe
 * while there is no world. What takes an `index` returns false past the last. Text that is not the caller's to free
 * lasts until the session's next signal. */
#pragma once

#include "core/session/session.h"
#include "core/session/why.h"

/* ---- The world ---- */

BkWorldInfo ed_view_world(EdSession *session); /* its clock */
bool ed_view_floor(EdSession *session, uint32_t index,
                   BkFloorInfo *floor);                  /* the lowest first; all zero past the last */
uint32_t ed_view_floor_at(EdSession *session, double z); /* its index; 0 in a world without floors */
bool ed_view_area(EdSession *session, uint32_t index, BkArea *area);

bool ed_view_attribute(EdSession *session, BkObjectId object, const char *name,
                       BkValue *value); /* object 0 is the world */

/* ---- Objects ---- */

GArray *ed_view_objects(EdSession *session);                        /* of BkObjectId, oldest first */
BkObjectId ed_view_find(EdSession *session, const char *name);      /* by its placed id, or 0 */
BkObjectInfo ed_view_object(EdSession *session, BkObjectId object); /* all zero for a stale id */
BkVector ed_view_position(EdSession *session, BkObjectId object);   /* between ticks too */
bool ed_view_property(EdSession *session, BkObjectId object, int32_t kind, uint32_t index, BkProperty *property);
bool ed_view_claim(EdSession *session, BkObjectId object, uint32_t index, BkRunInfo *run); /* oldest first */

bool ed_view_passage(EdSession *session, BkObjectId object, uint32_t index,
                     BkPassageInfo *passage); /* as the selected agent finds it */

/* ---- Agents ---- */

bool ed_view_run(EdSession *session, BkObjectId agent, uint32_t index, BkRunInfo *run);        /* outermost first */
bool ed_view_current_run(EdSession *session, BkObjectId agent, BkRunInfo *run);                /* false if it is idle */
bool ed_view_queued(EdSession *session, BkObjectId agent, uint32_t index, BkRequest *request); /* next first */
bool ed_view_waypoint(EdSession *session, BkObjectId agent, uint32_t index, BkVector *point);  /* still ahead */
bool ed_view_is_walking(EdSession *session, BkObjectId agent);
BkObjectId ed_view_awaited(EdSession *session, BkObjectId agent); /* the taken object that it waits for, or 0 */
EdWhy *ed_view_why(EdSession *session, BkObjectId agent, const char *reason, BkObjectId object); /* as ed_why_now() */

/* ---- Graphs ---- */

uint32_t ed_view_depth(EdSession *session, BkThreadId thread);
bool ed_view_frame(EdSession *session, BkThreadId thread, uint32_t frame, BkFrameInfo *info); /* 0 is outermost */
bool ed_view_local(EdSession *session, BkThreadId thread, uint32_t frame, uint32_t index, BkProperty *local);

/* ---- Words, which the caller frees ---- */

char *ed_view_name(EdSession *session, BkObjectId object);                              /* "Ann", "Double bed" */
char *ed_view_full_name(EdSession *session, BkObjectId object);                         /* "Double bed (bed_2)" */
char *ed_view_label(EdSession *session, BkObjectId object);                             /* "bed_2" */
char *ed_view_activity(EdSession *session, BkObjectId object, const char *interaction); /* "Use toilet" */
char *ed_view_status(EdSession *session, BkObjectId agent); /* "Walking to Toilet, to urinate" */
char *ed_view_value_text(EdSession *session, const BkValue *value);
bool ed_view_parse_value(EdSession *session, const char *text, BkValue *value); /* reads that back */
