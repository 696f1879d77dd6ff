/* Links packages, starts worlds and steps them. */
#include "cli/world.h"

#include "check/values.h"
#include "core/report/report.h"

#include <unistd.h>

enum { MOST_IDS_LISTED = 20, TICKS_PER_GLANCE = 256, BRISK_TICKS = 32, SMALL_WORLD = 1000 };
static const double longest_minutes = 100.0 * 365 * 24 * 60;

CliStatus cli_link(char *const *paths, BkLibrary **library) {
    g_auto(CliPackages) packages = {0};
    CliStatus status = cli_packages_load(&packages, paths);
    if (status != CLI_OK)
        return status;
    BkResult result = bk_library_from_model(NULL, packages.model, library);
    return result == BK_OK ? CLI_OK : cli_error(CLI_FAILED, "%s", bk_result_text(result));
}

CliStatus cli_require_definition(const BkLibrary *library, const char *kind, const char *id) {
    g_autoptr(GString) known = g_string_new(NULL);
    BkDefinitionInfo info;
    for (uint32_t i = 0; bk_library_definition(library, kind, i, &info, sizeof info); i++) {
        if (!id || g_str_equal(info.id, id))
            return CLI_OK;
        if (i <= MOST_IDS_LISTED)
            g_string_append_printf(known, "%s%s", i ? ", " : "", i < MOST_IDS_LISTED ? info.id : "...");
    }
    if (!known->len)
        return cli_error(CLI_USAGE, "the packages define no %s; add one", kind);
    return cli_error(CLI_USAGE, "there is no %s '%s'; choose from: %s", kind, id, known->str);
}

CliStatus cli_start_world(BkLibrary *library, const char *scene, guint64 seed, BkWorld **world) {
    CliStatus status = cli_require_definition(library, "scene", scene);
    if (status != CLI_OK)
        return status;
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = scene ? scene : "";
    def.seed = seed;
    BkResult result = bk_world_create(library, &def, world);
    return result == BK_OK ? CLI_OK : cli_error(CLI_FAILED, "cannot start the scene: %s", bk_result_text(result));
}

bool cli_read_duration(const CliCommand *command, const char *option, const char *text, double *minutes) {
    if (!text || (bk_parse_duration(text, minutes) && *minutes >= 0 && *minutes <= longest_minutes))
        return true;
    cli_usage_error(command, "%s takes a duration such as 30s, 10m, 1h30m or 7d, up to 100 years; not '%s'", option,
                    text);
    return false;
}

bool cli_read_number(const CliCommand *command, const char *option, const char *text, guint64 most, guint64 *number) {
    if (!text || g_ascii_string_to_unsigned(text, 10, 1, most, number, NULL))
        return true;
    cli_usage_error(command, "%s takes a whole number from 1 to %" G_GUINT64_FORMAT "; not '%s'", option, most, text);
    return false;
}

bool cli_read_seeds(const CliCommand *command, const char *text, guint64 *first_seed, guint *count) {
    if (!text)
        return true;
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    guint64 first = 0, last = 0;
    if (!ends[0] || !g_ascii_string_to_unsigned(ends[0], 10, 1, G_MAXUINT64, &first, NULL) ||
        !g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, first, G_MAXUINT64, &last, NULL) ||
        last - first >= ED_REPORT_MOST_SEEDS) {
        cli_usage_error(command, "--seeds takes a range such as 1..10, from 1 up and at most %d long; not '%s'",
                        ED_REPORT_MOST_SEEDS, text);
        return false;
    }
    *first_seed = first;
    *count = (guint)(last - first + 1);
    return true;
}

/* `stride` divides TICKS_PER_GLANCE. */
static CliStatus advance(BkWorld *world, double minutes, guint64 stride, CliTender tender, CliListener listen,
                         void *user) {
    guint64 ticks = minutes < 0 ? G_MAXUINT64 : bk_world_ticks(world, minutes);
    CliProgress progress;
    cli_progress_start(&progress, "Running");
    progress.enabled &= !tender.sets_pace;
    BkResult result = BK_OK;
    for (guint64 done = 0; result == BK_OK;) {
        BkEvent event;
        while (listen && bk_world_next_event(world, &event, sizeof event)) {
            if (progress.shown && isatty(STDOUT_FILENO))
                cli_progress_clear(&progress);
            listen(world, &event, user);
        }
        if (done == ticks || ferror(stdout) || (tender.tend && !tender.tend(world, tender.user)))
            break;
        if (done % TICKS_PER_GLANCE == 0)
            cli_progress_update(&progress, (double)done / (double)ticks);
        guint64 step = MIN(ticks - done, stride);
        result = bk_world_step(world, (uint32_t)step);
        done += step;
    }
    cli_progress_clear(&progress);
    return result == BK_OK ? CLI_OK : cli_error(CLI_FAILED, "the world stopped: %s", bk_world_error(world));
}

CliStatus cli_advance(BkWorld *world, double minutes, CliListener listen, void *user) {
    return advance(world, minutes, listen ? 1 : TICKS_PER_GLANCE, (CliTender){0}, listen, user);
}

CliStatus cli_advance_tended(BkWorld *world, double minutes, CliTender tender, CliListener listen, void *user) {
    return advance(world, minutes, 1, tender, listen, user);
}

/* A step's own cost shows only in a small world, and only a large one could crowd events out within a few ticks. */
CliStatus cli_advance_briskly(BkWorld *world, double minutes, CliListener listen, void *user) {
    return advance(world, minutes, cli_world_info(world).object_count < SMALL_WORLD ? BRISK_TICKS : 1, (CliTender){0},
                   listen, user);
}

BkWorldInfo cli_world_info(const BkWorld *world) {
    BkWorldInfo info = {.ticks_per_minute = 1};
    bk_world_info(world, &info, sizeof info);
    return info;
}

GArray *cli_world_objects(const BkWorld *world) {
    uint32_t count = cli_world_info(world).object_count;
    GArray *objects = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(BkObjectId)), count);
    bk_world_objects(world, (BkObjectId *)objects->data, objects->len, &count);
    return objects;
}

static void report_progress(double fraction, void *user) {
    cli_progress_update(user, fraction);
}

EdProgress cli_progress_adapter(CliProgress *progress) {
    return (EdProgress){.report = report_progress, .user = progress};
}
