/* The ways in which `beckon run` tells what happened. */
#pragma once

#include "cli/world.h"

typedef struct CliNarrator CliNarrator;

CliNarrator *cli_narrator_start(const BkWorld *world, double minutes);
void cli_narrator_listen(const BkWorld *world, const BkEvent *event, void *user); /* `user` is the narrator */
void cli_narrator_finish(CliNarrator *narrator, const BkWorld *world);            /* frees it */

void cli_print_event(const BkWorld *world, const BkEvent *event, void *unused);
void cli_print_state(const BkWorld *world, bool with_profile);

void cli_print_profile(const BkWorld *world);
void cli_profile_json(GString *json, const BkWorld *world);
