/* A progress bar for terminals. */
#include "cli/cli.h"

#include <unistd.h>

enum { BAR_WIDTH = 30, FIRST_DELAY_MS = 300, REDRAW_MS = 100 };

void cli_progress_start(CliProgress *progress, const char *label) {
    *progress = (CliProgress){
        .label = label,
        .next_drawing = g_get_monotonic_time() + FIRST_DELAY_MS * G_TIME_SPAN_MILLISECOND,
        .enabled = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0,
    };
}

void cli_progress_update(CliProgress *progress, double fraction) {
    if (!progress->enabled)
        return;
    gint64 now = g_get_monotonic_time();
    if (now < progress->next_drawing)
        return;
    progress->next_drawing = now + REDRAW_MS * G_TIME_SPAN_MILLISECOND;
    progress->shown = true;

    fraction = CLAMP(fraction, 0, 1);
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < (int)(fraction * BAR_WIDTH) ? '#' : '.';
    fprintf(stderr, "\r%s [%s] %3d%%\033[K", progress->label, bar, (int)(fraction * 100));
}

void cli_progress_clear(CliProgress *progress) {
    if (progress->shown)
        fputs("\r\033[K", stderr);
    progress->shown = false;
}
