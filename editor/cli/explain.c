/* `beckon explain`: what an agent would choose, and why not the rest. */
#include "cli/recording.h"
#include "cli/run.h"

#include "core/wording/story.h"

enum { MOST_AGENTS_LISTED = 20 };

static CliStatus find_agent(const BkWorld *world, const char *name, BkObjectId *agent) {
    g_autoptr(GArray) objects = cli_world_objects(world);
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0, agents = 0; i < objects->len; i++) {
        *agent = g_array_index(objects, BkObjectId, i);
        BkObjectInfo info;
        if (bk_object_info(world, *agent, &info, sizeof info) != BK_OK || !info.is_agent)
            continue;
        char label[BK_LABEL_SIZE];
        /* The story capitalises names, and people copy them from there. */
        if (g_ascii_strcasecmp(bk_object_label(world, *agent, label), name) == 0)
            return CLI_OK;
        if (agents <= MOST_AGENTS_LISTED)
            g_string_append_printf(known, "%s%s", agents ? ", " : "", agents < MOST_AGENTS_LISTED ? label : "...");
        agents++;
    }
    if (!known->len)
        return cli_error(CLI_USAGE, "there is no agent '%s'; the scene has none at that time", name);
    return cli_error(CLI_USAGE, "there is no agent '%s'; choose from: %s", name, known->str);
}

static json_t *add_verdict(json_t *list, const BkWorld *world, const BkVerdict *verdict) {
    json_t *json = json_pack("{so so}", "object", cli_label_json(world, verdict->option.object), "interaction",
                             ed_json_text(verdict->option.interaction));
    json_array_append_new(list, json);
    return json;
}

static void add_score(json_t *json, const BkVerdict *verdict) {
    json_t *gains = json_object();
    for (uint32_t i = 0; i < verdict->gain_count; i++)
        json_object_set_new(gains, verdict->gains[i].need, ed_json_number(verdict->gains[i].gain));
    json_object_set_new(json, "score", ed_json_number(verdict->option.score));
    json_object_set_new(json, "gains", gains);
    json_t *factors = verdict->factor_count ? json_array() : NULL;
    for (const BkFactor *factor = verdict->factors; json_array_size(factors) < verdict->factor_count; factor++)
        json_array_append_new(factors, json_pack("{ss ss* so}", "effect", factor->effect, "need", factor->need, "times",
                                                 ed_json_number(factor->times)));
    if (factors)
        json_object_set_new(json, "factors", factors);
}

static void print_json(const BkWorld *world, const BkExplanation *explanation, bool for_reason) {
    json_t *candidates = json_array(), *rejected = json_array();
    for (uint32_t i = 0; i < explanation->candidates.count; i++) {
        const BkVerdict *verdict = &explanation->candidates.items[i];
        json_t *json = add_verdict(candidates, world, verdict);
        json_object_set_new(json, "distance", ed_json_number(verdict->option.distance));
        if (verdict->is_distance_unknown)
            json_object_set_new(json, "measured", json_false());
        if (for_reason)
            json_object_set_new(json, "priority", json_integer(verdict->option.priority));
        else
            add_score(json, verdict);
    }
    for (uint32_t i = 0; i < explanation->rejected.count; i++) {
        const BkVerdict *verdict = &explanation->rejected.items[i];
        json_t *json = add_verdict(rejected, world, verdict);
        json_object_set_new(json, "why", ed_json_text(verdict->option.why));
        json_object_set_new(json, "detail", ed_json_text(verdict->detail ? verdict->detail : ""));
        if (verdict->option.passage)
            json_object_set_new(json, "passage", cli_label_json(world, verdict->option.passage));
    }
    ed_json_print(json_pack("{so so}", "candidates", candidates, "rejected", rejected));
}

static char *name_of(const BkWorld *world, const BkVerdict *verdict) {
    char label[BK_LABEL_SIZE];
    return g_strdup_printf("%s.%s", bk_object_label(world, verdict->option.object, label), verdict->option.interaction);
}

static int widest_name(const BkWorld *world, const BkVerdict *verdicts, uint32_t count) {
    size_t width = 0;
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *name = name_of(world, &verdicts[i]);
        width = MAX(width, strlen(name));
    }
    return (int)width;
}

static void print_candidate(const BkWorld *world, const BkVerdict *verdict, int width, bool for_reason) {
    g_autofree char *name = name_of(world, verdict);
    g_autofree char *distance =
        g_strdup_printf("%s%.1f", verdict->is_distance_unknown ? "~" : "", verdict->option.distance);
    if (for_reason) {
        printf("  %-*s  %8d  %8s\n", width, name, verdict->option.priority, distance);
        return;
    }
    printf("  %-*s  %8.2f  %8s  ", width, name, verdict->option.score, distance);
    for (uint32_t i = 0, shown = 0; i < verdict->gain_count; i++)
        if (verdict->gains[i].gain != 0)
            printf("%s%s %+.1f", shown++ ? ", " : "", verdict->gains[i].need, verdict->gains[i].gain);
    if (verdict->weight != 1)
        printf("; weight %g", verdict->weight);
    for (uint32_t i = 0; i < verdict->factor_count; i++) {
        const BkFactor *factor = &verdict->factors[i];
        printf("; %s ×%g%s%s", factor->effect, factor->times, factor->need ? " on " : "",
               factor->need ? factor->need : "");
    }
    putchar('\n');
}

static void print_heading(const BkWorld *world, BkObjectId agent, const char *reason) {
    g_autofree char *who = ed_story_agent(world, agent);
    g_autofree char *clock = ed_story_clock(cli_world_info(world).minutes);
    g_autofree char *purpose = reason ? ed_story_purpose(bk_world_library(world), reason) : NULL;
    printf("%s at %s, %s %s\n", who, clock, purpose ? "looking for a way to" : "choosing by",
           purpose ? purpose : "free will");
    BkProperty need;
    uint32_t count = 0;
    for (; bk_object_property(world, agent, BK_PROPERTY_NEED, count, &need, sizeof need); count++)
        printf("%s%s %.1f", count ? ", " : "Needs: ", need.name, need.value.number);
    if (count)
        putchar('\n');
}

static void print_tables(const BkWorld *world, const BkExplanation *explanation, bool for_reason) {
    int width = MAX(widest_name(world, explanation->candidates.items, explanation->candidates.count),
                    widest_name(world, explanation->rejected.items, explanation->rejected.count));
    width = MAX(width, (int)strlen("Best first"));
    if (explanation->candidates.count)
        printf("\n%-*s    %8s  distance%s\n", width, "Best first", for_reason ? "priority" : "score",
               for_reason ? "" : "  gains");
    else if (explanation->rejected.count)
        puts("\nThere is no candidate.");
    else
        printf("\nNothing in the scene %s.\n", for_reason ? "serves that reason" : "advertises; try --reason");
    bool has_guesses = false;
    for (uint32_t i = 0; i < explanation->candidates.count; i++) {
        print_candidate(world, &explanation->candidates.items[i], width, for_reason);
        has_guesses |= explanation->candidates.items[i].is_distance_unknown;
    }
    if (has_guesses)
        puts("  ~ The game did not measure this way in that tick: it is at least so long.");

    if (explanation->rejected.count)
        puts("\nRuled out");
    for (uint32_t i = 0; i < explanation->rejected.count; i++) {
        const BkVerdict *verdict = &explanation->rejected.items[i];
        g_autofree char *name = name_of(world, verdict);
        printf("  %-*s  %-12s  %s\n", width, name, verdict->option.why, verdict->detail ? verdict->detail : "");
    }
}

static CliStatus explain_agent(const BkWorld *world, const char *name, const char *reason, bool as_json) {
    BkObjectId agent = 0;
    CliStatus status = find_agent(world, name, &agent);
    if (status != CLI_OK)
        return status;
    BkRequest request;
    bk_request_init(&request, sizeof request);
    request.reason = reason;
    BkExplanation *explanation = NULL;
    BkResult result = bk_explain(world, agent, reason ? &request : NULL, &explanation);
    if (result != BK_OK)
        return cli_error(CLI_FAILED, "%s", bk_result_text(result));
    if (as_json) {
        print_json(world, explanation, reason != NULL);
    } else {
        print_heading(world, agent, reason);
        print_tables(world, explanation, reason != NULL);
    }
    bk_explanation_free(explanation);
    return CLI_OK;
}

static CliStatus go_to_moment(CliRecording *recording, const char *path, double minutes) {
    CliStatus status = cli_recording_open(recording, path);
    if (status != CLI_OK)
        return status;
    uint64_t tick = cli_recording_tick_after(recording, minutes);
    if (tick > recording->info.last_tick && !recording->info.is_foreign) {
        g_autofree char *length = ed_story_span(cli_recording_minutes_to(recording, recording->info.last_tick));
        status = cli_recording_verdict(recording, tick);
        return status != CLI_OK ? status : cli_error(CLI_USAGE, "%s lasts only %s; give less to --after", path, length);
    }
    status = cli_recording_go_to(recording, tick);
    return status == CLI_OK ? cli_recording_verdict(recording, tick) : status;
}

static CliStatus explain(const CliCommand *command, char **arguments) {
    g_autofree char *scene = NULL, *agent = NULL, *after = NULL, *reason = NULL, *seed_text = NULL;
    gboolean as_json = FALSE;
    const GOptionEntry entries[] = {
        {"scene", 0, 0, G_OPTION_ARG_FILENAME, &scene, "The scene [the package's own]", "ID"},
        {"agent", 0, 0, G_OPTION_ARG_FILENAME, &agent, "Whose choice to explain, by placed id", "ID"},
        {"after", 0, 0, G_OPTION_ARG_FILENAME, &after, "Game time to run first [none]", "DURATION"},
        {"reason", 0, 0, G_OPTION_ARG_FILENAME, &reason, "Rank what serves this reason [free will]", "ID"},
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed_text, "The random seed [the scene's]", "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = cli_parse(command, arguments, entries, 1, CLI_ANY_NUMBER);
    double minutes = 0;
    guint64 seed = 0;
    if (!paths || !cli_read_duration(command, "--after", after, &minutes) ||
        !cli_read_number(command, "--seed", seed_text, G_MAXUINT64, &seed))
        return CLI_USAGE;
    if (!agent)
        return cli_usage_error(command, "say whose choice to explain with --agent");
    if (cli_is_recording(paths[0])) {
        if (paths[1] || scene || seed_text)
            return cli_usage_error(command, "a recording brings its own packages, scene and seed; leave them out");
        g_auto(CliRecording) recording = {0};
        CliStatus status = go_to_moment(&recording, paths[0], minutes);
        if (status == CLI_OK && reason)
            status = cli_require_definition(bk_world_library(recording.world), "reason", reason);
        return status == CLI_OK ? explain_agent(recording.world, agent, reason, as_json) : status;
    }

    g_autoptr(BkLibrary) library = NULL;
    g_autoptr(BkWorld) world = NULL;
    CliStatus status = cli_link(paths, &library);
    if (status == CLI_OK && reason)
        status = cli_require_definition(library, "reason", reason);
    if (status == CLI_OK)
        status = cli_start_world(library, scene, seed, &world);
    if (status == CLI_OK)
        status = cli_advance(world, minutes, NULL, NULL);
    return status == CLI_OK ? explain_agent(world, agent, reason, as_json) : status;
}

const CliCommand cli_explain_command = {
    .name = "explain",
    .usage = "PKG...|RECORDING --agent ID",
    .summary = "Show what an agent would choose, and why not the rest",
    .run = explain,
};
