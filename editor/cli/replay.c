/* `beckon replay`: plays a recording, and tells it as `run` does. */
#include "cli/recording.h"
#include "cli/run.h"

#include <unistd.h>

static void tell_events(void *audience, BkWorld *world) {
    for (BkEvent event; bk_world_next_event(world, &event, sizeof event);)
        cli_audience_hear(world, &event, audience);
}

/* No snapshot holds events. But if the first is of a scene that has only just begun, beginning it again gives them. */
static void tell_beginning(const CliRecording *recording, CliAudience *audience) {
    BkSceneInfo scene;
    if (cli_world_info(recording->world).tick || !bk_world_scene(recording->world, &scene))
        return;
    g_autoptr(BkWorld) begun = NULL;
    BkWorldDef def = {.size = sizeof def, .scene = scene.id, .seed = scene.seed};
    uint64_t own, recorded;
    if (bk_world_create(bk_recording_library_at(recording->recording, 0), &def, &begun) == BK_OK &&
        bk_world_hash(begun, &own) == BK_OK && bk_world_hash(recording->world, &recorded) == BK_OK && own == recorded)
        tell_events(audience, begun);
}

static void play(CliRecording *recording, uint64_t last, CliAudience *audience) {
    BkPlayhead *playhead = recording->playhead;
    uint64_t first = recording->info.first_tick, loads = bk_playhead_loads(playhead);
    bk_playhead_before_load(playhead, tell_events, audience);
    tell_beginning(recording, audience);
    tell_events(audience, recording->world);
    CliProgress progress;
    cli_progress_start(&progress, "Replaying");
    progress.enabled &= audience->wants_state || !isatty(STDOUT_FILENO);
    for (BkPlay verdict = BK_PLAY_OK; verdict == BK_PLAY_OK && bk_playhead_tick(playhead) < last && !ferror(stdout);) {
        verdict = bk_playhead_step(playhead);
        for (; loads < bk_playhead_loads(playhead); loads++)
            cli_audience_hear_load(audience, recording->world);
        tell_events(audience, recording->world);
        cli_progress_update(&progress, (double)(bk_playhead_tick(playhead) - first) / (double)(last - first));
    }
    cli_progress_clear(&progress);
}

static CliStatus replay(const CliCommand *command, char **arguments) {
    g_autofree char *until = NULL;
    gboolean all_events = FALSE;
    CliAudience audience = {0};
    const GOptionEntry entries[] = {
        {"until", 0, 0, G_OPTION_ARG_FILENAME, &until, "Game time to play, from its start [all of it]", "DURATION"},
        CLI_TELLING_OPTIONS(&audience, &all_events),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = cli_parse(command, arguments, entries, 1, 1);
    double minutes = 0;
    if (!paths || !cli_read_duration(command, "--until", until, &minutes))
        return CLI_USAGE;
    if (audience.wants_events && audience.wants_state)
        return cli_usage_error(command, "--events cannot go with --json");

    g_auto(CliRecording) recording = {0};
    CliStatus status = cli_recording_open(&recording, paths[0]);
    if (status != CLI_OK)
        return status;
    uint64_t wanted = until ? cli_recording_tick_after(&recording, minutes) : UINT64_MAX;
    uint64_t last = MIN(wanted, recording.info.last_tick);
    if (recording.info.is_foreign && !audience.wants_state)
        return cli_error(
            CLI_FAILED,
            "%s plays only in Beckon %s, which made it; --json and `beckon explain` open its snapshots here", paths[0],
            recording.info.version);
    if (all_events)
        bk_world_want_events(recording.world, 0, true);
    cli_audience_start(&audience, recording.world, cli_recording_minutes_to(&recording, last));
    if (recording.info.is_foreign)
        status = cli_recording_go_to(&recording, last);
    else
        play(&recording, last, &audience);
    if (status != CLI_OK)
        return status;
    cli_audience_finish(&audience, recording.world, !bk_playhead_fault(recording.playhead));
    return cli_audience_verdict(&audience, cli_recording_verdict(&recording, wanted));
}

const CliCommand cli_replay_command = {
    .name = "replay",
    .usage = "RECORDING",
    .summary = "Play a recording of a game, and tell what happened",
    .run = replay,
};
