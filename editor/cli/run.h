/* The ways in which `beckon run` tells what happened. */
#pragma once

#include "cli/world.h"
#include "core/base/json.h"

typedef struct CliNarrator CliNarrator;

CliNarrator *cli_narrator_start(const BkWorld *world, double minutes);
void cli_narrator_listen(const BkWorld *world, const BkEvent *event, void *user); /* `user` is the narrator */
void cli_narrator_finish(CliNarrator *narrator, const BkWorld *world);            /* frees it */

json_t *cli_label_json(const BkWorld *world, BkObjectId object); /* null for no object */
void cli_print_event(const BkWorld *world, const BkEvent *event, void *unused);
void cli_print_state(const BkWorld *world, bool with_profile);

void cli_print_profile(const BkWorld *world);
json_t *cli_profile_json(const BkWorld *world);
