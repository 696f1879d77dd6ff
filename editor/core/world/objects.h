/* A world's objects, listed and named. Panels ask view.h instead. */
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
