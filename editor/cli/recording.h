/* What the commands that read a recording share. Each function prints why it failed. */
#pragma once

#include "cli/world.h"
#include "replay/playhead.h"

/* Declare it as `g_auto(CliRecording) recording = {0};`. */
typedef struct CliRecording {
    const char *path;
    BkRecording *recording;
    BkRecordingInfo info;
    BkPlayhead *playhead;
    BkWorld *world; /* the playhead's */
} CliRecording;

bool cli_is_recording(const char *path); /* by its name, or how it begins */

/* Opens it at its start. One that is cut or garbled later on opens too: end with cli_recording_verdict(). */
CliStatus cli_recording_open(CliRecording *recording, const char *path);

uint64_t cli_recording_tick_after(const CliRecording *recording, double minutes); /* which it may not reach */
double cli_recording_minutes_to(const CliRecording *recording, uint64_t tick);

/* From the nearest snapshot. One of another version stays at that, with a warning. */
CliStatus cli_recording_go_to(CliRecording *recording, uint64_t tick);

CliStatus cli_recording_verdict(const CliRecording *recording, uint64_t wanted_tick); /* on having played to there */

void cli_recording_clear(CliRecording *recording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliRecording, cli_recording_clear)
