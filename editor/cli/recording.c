/* Reads recordings, and goes to a moment in them. */
#include "cli/recording.h"

#include "core/wording/story.h"
#include "record/wire.h"

#include <errno.h>

bool cli_is_recording(const char *path) {
    if (cli_has_extension(path, ".beckon-run"))
        return true;
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    char head[BK_MAGIC_SIZE + 1] = "";
    bool is_one = file && fread(head, BK_MAGIC_SIZE, 1, file) && g_str_equal(head, BK_RECORDING_MAGIC);
    if (file)
        fclose(file);
    return is_one;
}

static CliStatus feed(BkRecording *recording, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return cli_error(CLI_USAGE, "cannot read %s: %s", path, g_strerror(errno));
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0 && bk_recording_feed(recording, block, size);)
        continue;
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    return cause ? cli_error(CLI_USAGE, "cannot read %s: %s", path, g_strerror(cause)) : CLI_OK;
}

static CliStatus refuse(const CliRecording *recording, const char *sentence) {
    return cli_error(CLI_FAILED, "%s: %s", recording->path, sentence);
}

static CliStatus open_snapshot(CliRecording *recording, uint64_t tick) {
    g_clear_pointer(&recording->playhead, bk_playhead_free);
    BkResult result = bk_playhead_open(recording->recording, tick, &recording->playhead);
    if (result != BK_OK)
        return cli_error(CLI_FAILED, "%s: cannot open the snapshot that Beckon %s made: %s", recording->path,
                         recording->info.version, bk_result_text(result));
    recording->world = bk_playhead_world(recording->playhead);
    return CLI_OK;
}

CliStatus cli_recording_open(CliRecording *recording, const char *path) {
    recording->path = path;
    recording->recording = bk_recording_new(&(BkRecordingDef){.most_snapshot_bytes = 512 << 20});
    if (!recording->recording)
        return refuse(recording, bk_result_text(BK_ERROR_MEMORY));
    CliStatus status = feed(recording->recording, path);
    BkRecordingInfo info = recording->info = bk_recording_info(recording->recording);
    if (status == CLI_OK && !info.has_begun)
        return refuse(recording, info.fault ? info.fault : "The recording is cut short before its first snapshot");
    return status == CLI_OK ? open_snapshot(recording, 0) : status;
}

uint64_t cli_recording_tick_after(const CliRecording *recording, double minutes) {
    return recording->info.first_tick + bk_world_ticks(recording->world, minutes);
}

double cli_recording_minutes_to(const CliRecording *recording, uint64_t tick) {
    return (double)(tick - recording->info.first_tick) / cli_world_info(recording->world).ticks_per_minute;
}

CliStatus cli_recording_go_to(CliRecording *recording, uint64_t tick) {
    bool is_foreign = recording->info.is_foreign;
    /* Only a tick that is played brings the game's distances. */
    CliStatus status = open_snapshot(recording, tick - (tick && !is_foreign));
    if (status == CLI_OK && is_foreign) {
        g_autofree char *span =
            ed_story_span(cli_recording_minutes_to(recording, bk_playhead_tick(recording->playhead)));
        fprintf(
            stderr,
            "beckon: warning: Beckon %s made %s, so this version opens only its snapshots: this is the one after %s\n",
            recording->info.version, recording->path, span);
    }
    while (status == CLI_OK && !is_foreign && bk_playhead_tick(recording->playhead) < tick &&
           bk_playhead_step(recording->playhead) == BK_PLAY_OK)
        continue;
    return status;
}

CliStatus cli_recording_verdict(const CliRecording *recording, uint64_t wanted_tick) {
    const BkRecordingInfo *info = &recording->info;
    const char *fault = bk_playhead_fault(recording->playhead);
    bool wants_more = wanted_tick > info->last_tick;
    if (fault || (info->fault && wants_more))
        return refuse(recording, fault ? fault : info->fault);
    if (info->is_cut && wants_more)
        fprintf(stderr, "beckon: warning: %s is cut short after tick %" G_GUINT64_FORMAT "\n", recording->path,
                (guint64)info->last_tick);
    return CLI_OK;
}

void cli_recording_clear(CliRecording *recording) {
    bk_playhead_free(recording->playhead);
    bk_recording_free(recording->recording);
}
