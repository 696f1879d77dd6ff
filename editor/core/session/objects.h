/* A world's objects as the preview shows them: listed, named and measured. */
#pragma once

#include "api/inspect.h"

#include <glib.h>

GArray *ed_world_objects(const BkWorld *world); /* of BkObjectId, oldest first */

/* All zero for a null world or a stale id. */
BkObjectInfo ed_object_info(const BkWorld *world, BkObjectId object);

/* The caller frees these. */
char *ed_definition_name(const BkLibrary *library, const char *definition); /* "Double bed" */
char *ed_object_name(const BkWorld *world, BkObjectId object);              /* "Ann", "Double bed" */
char *ed_value_text(const BkWorld *world, const BkValue *value);            /* as ed_value_parse() reads it */
char *ed_agent_status(const BkWorld *world, BkObjectId agent);              /* "Walking to Toilet, to urinate" */

/* The agent's innermost run that is not merely held. False if it is idle. */
bool ed_agent_current_run(const BkWorld *world, BkObjectId agent, BkRunInfo *run);

bool ed_agent_is_walking(const BkWorld *world, BkObjectId agent);

typedef struct EdBounds {
    double left, top, right, bottom;
} EdBounds;

/* Where an offset of an object that faces south lies once the object has turned to `facing`. */
BkVector ed_turn_offset(BkVector facing, double x, double y);

/* The upright box round the tiles that an object of this size covers. A tile's centre has whole coordinates. */
EdBounds ed_footprint(BkVector position, BkVector facing, double width, double depth);
