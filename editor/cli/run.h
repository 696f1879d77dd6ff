/* The ways in which `beckon run` and `replay` tell what happened, and `run` as a game. */
#pragma once

#include "cli/world.h"
#include "core/base/json.h"

#include <beckon/link.h>

typedef struct CliNarrator CliNarrator;

CliNarrator *cli_narrator_start(const BkWorld *world, double minutes); /* negative: until Ctrl+C */
void cli_narrator_listen(const BkWorld *world, const BkEvent *event, CliNarrator *narrator);
void cli_narrator_tell_load(CliNarrator *narrator);
void cli_narrator_finish(CliNarrator *narrator, const BkWorld *world); /* frees it */

json_t *cli_label_json(const BkWorld *world, BkObjectId object); /* null for no object */
void cli_print_event(const BkWorld *world, const BkEvent *event);
void cli_print_state(const BkWorld *world, bool with_profile);

void cli_print_profile(const BkWorld *world);
json_t *cli_profile_json(const BkWorld *world);

/* Zero it, set what it wants, and make the calls in this order. If it wants nothing else, it hears the story. */
typedef struct CliAudience {
    gboolean wants_events, wants_state, wants_profile;
    CliNarrator *narrator;
    guint64 errors;
    char *first_error;
} CliAudience;

// clang-format off
#define CLI_TELLING_OPTIONS(audience, all_events)                                                                      \
    {"events", 0, 0, G_OPTION_ARG_NONE, &(audience)->wants_events, "Print each event as a line of JSON", NULL},        \
    {"all-events", 0, 0, G_OPTION_ARG_NONE, all_events,                                                                \
     "Also tell changes of stock, of who holds what, and of watched attributes", NULL},                                \
    {"json", 0, 0, G_OPTION_ARG_NONE, &(audience)->wants_state, "Print the final state as JSON", NULL}
// clang-format on

void cli_audience_start(CliAudience *audience, const BkWorld *world, double minutes);
void cli_audience_hear(const BkWorld *world, const BkEvent *event, void *user); /* `user` is the audience */
void cli_audience_hear_load(CliAudience *audience, const BkWorld *world);
void cli_audience_finish(CliAudience *audience, const BkWorld *world, bool is_sound); /* or its state is not told */
CliStatus cli_audience_verdict(CliAudience *audience, CliStatus status);              /* fails on `error` events */

/* A run that records, or listens for the editor. Zero it. */
typedef struct CliGame {
    BkListener *listener;
    uint32_t news_count;
    gint64 next_tick; /* monotonic microseconds */
    GByteArray *recording;
    char *failure; /* of the recording */
} CliGame;

CliStatus cli_game_listen(CliGame *game, const char *package, uint32_t port); /* Ctrl+C then ends the run in order */
CliStatus cli_game_record(CliGame *game, BkWorld *world);
bool cli_game_tend(BkWorld *world, void *user); /* for a CliTender, whose `user` is the game */
CliStatus cli_game_write_recording(CliGame *game, BkWorld *world, const char *path);
void cli_game_close(CliGame *game, BkWorld *world);
