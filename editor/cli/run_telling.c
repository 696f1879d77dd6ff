/* Tells what happens in a world in the way that the options ask, for `run` and `replay`. */
#include "cli/run.h"

#include "core/wording/story.h"

void cli_audience_start(CliAudience *audience, const BkWorld *world, double minutes) {
    if (!audience->wants_events && !audience->wants_state && !audience->wants_profile)
        audience->narrator = cli_narrator_start(world, minutes);
}

void cli_audience_hear(const BkWorld *world, const BkEvent *event, void *user) {
    CliAudience *audience = user;
    if (event->kind == BK_EVENT_ERROR && !audience->errors++)
        audience->first_error = ed_story_error(world, event);
    if (audience->narrator)
        cli_narrator_listen(world, event, audience->narrator);
    else if (audience->wants_events)
        cli_print_event(world, event);
    else if (event->kind == BK_EVENT_DROPPED)
        fprintf(stderr, "beckon: warning: dropped from the save: %s\n", event->text);
}

void cli_audience_hear_load(CliAudience *audience, const BkWorld *world) {
    if (audience->narrator)
        cli_narrator_tell_load(audience->narrator);
    else if (audience->wants_events)
        ed_json_print(json_pack("{sI ss}", "tick", (json_int_t)cli_world_info(world).tick, "event", "loaded"));
}

void cli_audience_finish(CliAudience *audience, const BkWorld *world, bool is_sound) {
    if (audience->narrator)
        cli_narrator_finish(g_steal_pointer(&audience->narrator), world);
    else if (is_sound && audience->wants_state)
        cli_print_state(world, audience->wants_profile);
    else if (is_sound && audience->wants_profile)
        cli_print_profile(world);
}

CliStatus cli_audience_verdict(CliAudience *audience, CliStatus status) {
    g_autofree char *first = g_steal_pointer(&audience->first_error);
    if (status != CLI_OK || !audience->errors)
        return status;
    return cli_error(CLI_FAILED, "the content gave %" G_GUINT64_FORMAT " error event%s: %s", audience->errors,
                     audience->errors == 1 ? "" : "s, first", first);
}
