/* The story that `beckon run` tells: a line for each run, with how it turned out.
 *
 * A line stands at the time when its run began, so it is held back until the run has ended. */
#include "cli/run.h"

#include "core/base/ids.h"
#include "core/wording/story.h"

#include <math.h>
#include <unistd.h>

enum {
    MINUTES_PER_DAY = 24 * 60,
    MOST_LINES_HELD = 20000,
    SECONDS_MATTER_BELOW = 5,
    WIDEST_NAME = 16,
    MOST_AGENTS_SUMMED_UP = 40
};
static const double notable_change = 0.05; /* of a need's range */

typedef struct Line {
    double minutes;
    char *who;
    GString *text, *aside;
    /* A run's line, until it ends: */
    BkObjectId agent, object;
    char *interaction;
    double lined_up, started; /* minutes; negative before then */
    GArray *needs;            /* of double, as they were when it began */
    guint depth;              /* how many runs it is inside, as a prerequisite or through `use` */
    bool is_open;
} Line;

struct CliNarrator {
    GQueue lines;     /* not yet printed, oldest first */
    GHashTable *open; /* agent -> GPtrArray of its Lines that have not ended */
    guint64 first_tick;
    gint64 day;
    int name_width;
    const char *bold, *dim, *plain;
};

static void free_line(Line *line) {
    g_free(line->who);
    g_string_free(line->text, TRUE);
    g_string_free(line->aside, TRUE);
    g_free(line->interaction);
    g_clear_pointer(&line->needs, g_array_unref);
    g_free(line);
}

static void add_aside(Line *line, char *text) {
    g_string_append_printf(line->aside, "%s%s", line->aside->len ? ", " : "  ", text);
    g_free(text);
}

static void print_line(CliNarrator *narrator, const Line *line) {
    gint64 day = (gint64)(line->minutes + 1e-6) / MINUTES_PER_DAY;
    if (day != narrator->day)
        printf("\n%sDay %" G_GINT64_FORMAT "%s\n", narrator->bold, day + 1, narrator->plain);
    narrator->day = day;
    g_autofree char *clock = ed_story_clock(line->minutes);
    printf("%s%s%s  %s%-*s%s  ", narrator->dim, clock, narrator->plain, narrator->bold, narrator->name_width, line->who,
           narrator->plain);
    if (line->depth)
        printf("%*s└ ", 2 * (int)(line->depth - 1), "");
    printf("%s%s%s%s\n", line->text->str, narrator->dim, line->aside->str, narrator->plain);
}

static void close_line(CliNarrator *narrator, Line *line) {
    line->is_open = false;
    GPtrArray *open = g_hash_table_lookup(narrator->open, &line->agent);
    g_ptr_array_remove(open, line);
    if (!open->len)
        g_hash_table_remove(narrator->open, &line->agent);
}

/* Prints what is complete, and all but `held` lines in any case. */
static void flush(CliNarrator *narrator, guint held) {
    for (Line *line; (line = g_queue_peek_head(&narrator->lines));) {
        if (line->is_open && narrator->lines.length <= held)
            return;
        if (line->is_open) {
            g_string_append(line->text, line->started >= 0    ? "; still at it"
                                        : line->lined_up >= 0 ? "; still in line"
                                                              : "; still on the way");
            close_line(narrator, line);
        }
        print_line(narrator, line);
        free_line(g_queue_pop_head(&narrator->lines));
    }
}

static double minutes_of(const BkWorld *world, const BkEvent *event) {
    BkWorldInfo info = cli_world_info(world);
    double origin = round((info.minutes - (double)info.tick / info.ticks_per_minute) * 1e6) / 1e6; /* never varying */
    return origin + (double)event->tick / info.ticks_per_minute;
}

static Line *add_line(CliNarrator *narrator, const BkWorld *world, const BkEvent *event) {
    BkObjectId who = event->agent ? event->agent : event->object;
    Line *line = g_new0(Line, 1);
    line->minutes = minutes_of(world, event);
    line->who = who ? ed_story_agent(world, who) : g_strdup("");
    line->text = g_string_new(NULL);
    line->aside = g_string_new(NULL);
    g_queue_push_tail(&narrator->lines, line);
    return line;
}

static void tell_sentence(CliNarrator *narrator, const BkWorld *world, const BkEvent *event) {
    Line *line = add_line(narrator, world, event);
    g_autofree char *sentence = ed_story_sentence(world, event);
    size_t length = strlen(line->who);
    bool repeats_name = length && g_str_has_prefix(sentence, line->who) && sentence[length] == ' ';
    g_string_append(line->text, repeats_name ? sentence + length + 1 : sentence);
}

static bool mentions(const char *name, const char *words) {
    g_autofree char *spaced = g_strdelimit(g_strdup(words), "_", ' ');
    g_autofree char *text = g_strdup_printf(" %s ", name), *wanted = g_strdup_printf(" %s ", spaced);
    g_autofree char *lower_text = g_ascii_strdown(text, -1), *lower_wanted = g_ascii_strdown(wanted, -1);
    return strstr(lower_text, lower_wanted) != NULL;
}

/* "Use toilet (wc) to urinate", without what the interaction's name says already. */
static void describe_run(Line *line, const BkWorld *world, const BkEvent *event) {
    g_autofree char *name = ed_story_interaction(world, event->object, event->interaction);
    g_string_append(line->text, name);
    BkObjectInfo info = {0};
    bk_object_info(world, event->object, &info, sizeof info);
    char label[BK_LABEL_SIZE];
    g_autofree char *partner = info.is_agent ? ed_story_agent(world, event->object) : NULL;
    if (!partner && !mentions(name, bk_object_label(world, event->object, label)))
        g_string_append_printf(line->text, " (%s)", label);
    else if (partner && event->object != event->agent)
        g_string_append_printf(line->text, " with %s", partner);

    g_autofree char *purpose = event->reason ? ed_story_purpose(bk_world_library(world), event->reason) : NULL;
    const char *last_word = purpose ? strrchr(purpose, ' ') : NULL;
    if (purpose && event->job)
        g_string_append(line->text, ", as a job");
    else if (purpose && !mentions(name, last_word ? last_word + 1 : purpose))
        g_string_append_printf(line->text, " to %s", purpose);
}

static void begin_run(CliNarrator *narrator, const BkWorld *world, const BkEvent *event) {
    Line *line = add_line(narrator, world, event);
    GPtrArray *open = g_hash_table_lookup(narrator->open, &event->agent);
    if (!open) {
        open = g_ptr_array_new();
        g_hash_table_insert(narrator->open, g_memdup2(&event->agent, sizeof event->agent), open);
    }
    line->depth = open->len;
    g_ptr_array_add(open, line);

    describe_run(line, world, event);
    line->agent = event->agent;
    line->object = event->object;
    line->interaction = g_strdup(event->interaction);
    line->lined_up = line->started = -1;
    line->is_open = true;
    line->needs = g_array_new(FALSE, FALSE, sizeof(double));
    BkProperty need;
    for (uint32_t i = 0; bk_object_property(world, event->agent, BK_PROPERTY_NEED, i, &need, sizeof need); i++)
        g_array_append_val(line->needs, need.value.number);
}

static Line *find_run(const CliNarrator *narrator, const BkEvent *event) {
    const GPtrArray *open = g_hash_table_lookup(narrator->open, &event->agent);
    for (guint i = 0; open && i < open->len; i++) {
        Line *line = open->pdata[i];
        if (line->object == event->object && g_strcmp0(line->interaction, event->interaction) == 0)
            return line;
    }
    return NULL;
}

/* Whole numbers for a need of 0 to 100, and more digits for a small range. */
static int digits_for(const BkProperty *need) {
    return need->max - need->min < 10 ? 2 : 0;
}

static void tell_needs_met(Line *line, const BkWorld *world) {
    BkProperty need;
    for (uint32_t i = 0;
         i < line->needs->len && bk_object_property(world, line->agent, BK_PROPERTY_NEED, i, &need, sizeof need); i++) {
        double before = g_array_index(line->needs, double, i);
        if (need.value.number - before > notable_change * (need.max - need.min))
            add_aside(line, g_strdup_printf("%s %.*f → %.*f", need.name, digits_for(&need), before, digits_for(&need),
                                            need.value.number));
    }
}

static void tell_span(Line *line, const char *before, double minutes, const char *after) {
    g_autofree char *span = ed_story_span(minutes < SECONDS_MATTER_BELOW ? minutes : floor(minutes + 0.5));
    g_string_append_printf(line->text, "%s%s%s", before, span, after);
}

/* The runs inside one end before it. One that is still open took over, and only seemed to be inside as it claimed
 * first. */
static void lift_interrupter(const CliNarrator *narrator, const Line *ended) {
    const GPtrArray *open = g_hash_table_lookup(narrator->open, &ended->agent);
    for (guint i = open->len; open->pdata[--i] != ended;) {
        Line *later = open->pdata[i];
        later->depth -= later->depth > 0;
    }
}

static void end_run(CliNarrator *narrator, Line *line, const BkWorld *world, const BkEvent *event) {
    double now = minutes_of(world, event);
    bool failed = event->kind == BK_EVENT_FAILED;
    if (line->started < 0 && line->lined_up >= 0)
        tell_span(line, ", but leaves after ", now - line->lined_up, " in line");
    else if (line->started < 0)
        g_string_append(line->text, failed ? ", but fails before starting" : ", but breaks off before starting");
    else if (event->kind != BK_EVENT_FINISHED)
        tell_span(line, failed ? ", but fails after " : ", but breaks off after ", now - line->started, "");
    else if (now > line->started)
        tell_span(line, ", for ", now - line->started, "");
    g_autofree char *ending = ed_event_ending(world, event);
    g_string_append(line->text, ending);
    if (line->lined_up >= 0 && line->started > line->lined_up)
        tell_span(line, *ending ? "; had waited " : ", after ", line->started - line->lined_up, " in line");
    tell_needs_met(line, world);
    lift_interrupter(narrator, line);
    close_line(narrator, line);
}

void cli_narrator_listen(const BkWorld *world, const BkEvent *event, CliNarrator *narrator) {
    Line *line = find_run(narrator, event);
    bool is_end =
        event->kind == BK_EVENT_FINISHED || event->kind == BK_EVENT_FAILED || event->kind == BK_EVENT_INTERRUPTED;
    bool is_placement = (event->kind == BK_EVENT_CREATED || event->kind == BK_EVENT_STOCKED) &&
                        cli_world_info(world).tick == narrator->first_tick;
    if (event->kind == BK_EVENT_CLAIMED)
        begin_run(narrator, world, event);
    else if (line && event->kind == BK_EVENT_LINED_UP)
        line->lined_up = minutes_of(world, event);
    else if (line && event->kind == BK_EVENT_STARTED)
        line->started = minutes_of(world, event);
    else if (line && is_end)
        end_run(narrator, line, world, event);
    else if (event->kind != BK_EVENT_RELEASED && !is_placement)
        tell_sentence(narrator, world, event);
    flush(narrator, MOST_LINES_HELD);
}

void cli_narrator_tell_load(CliNarrator *narrator) {
    flush(narrator, 0);
    printf("\n%sThe game loads a saved world%s\n", narrator->bold, narrator->plain);
    narrator->day = G_MAXINT64; /* so that the next line names its day */
}

static GArray *list_agents(const BkWorld *world) {
    g_autoptr(GArray) objects = cli_world_objects(world);
    GArray *agents = g_array_new(FALSE, FALSE, sizeof(BkObjectId));
    for (guint i = 0; i < objects->len; i++) {
        BkObjectId object = g_array_index(objects, BkObjectId, i);
        BkObjectInfo info;
        if (bk_object_info(world, object, &info, sizeof info) == BK_OK && info.is_agent)
            g_array_append_val(agents, object);
    }
    return agents;
}

CliNarrator *cli_narrator_start(const BkWorld *world, double minutes) {
    BkWorldInfo info = cli_world_info(world);
    const char *no_colour = g_getenv("NO_COLOR");
    bool colour = isatty(STDOUT_FILENO) && !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    CliNarrator *narrator = g_new(CliNarrator, 1);
    *narrator = (CliNarrator){
        .open = g_hash_table_new_full(ed_id_hash, g_int64_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
        .first_tick = info.tick,
        .day = -1,
        .bold = colour ? "\033[1m" : "",
        .dim = colour ? "\033[2m" : "",
        .plain = colour ? "\033[0m" : "",
    };
    g_autoptr(GArray) agents = list_agents(world);
    for (guint i = 0; i < agents->len; i++) {
        g_autofree char *name = ed_story_agent(world, g_array_index(agents, BkObjectId, i));
        narrator->name_width = MAX(narrator->name_width, MIN((int)strlen(name), WIDEST_NAME));
    }

    BkSceneInfo scene;
    g_autofree char *title = bk_world_scene(world, &scene) ? ed_story_name(bk_world_library(world), "scene", scene.id)
                                                           : g_strdup("A saved world");
    g_autofree char *span = ed_story_span(MAX(minutes, 0));
    guint things = info.object_count - agents->len;
    printf("%s%s%s: %u agent%s and %u object%s, %s %s\n", narrator->bold, title, narrator->plain, agents->len,
           agents->len == 1 ? "" : "s", things, things == 1 ? "" : "s", minutes < 0 ? "until" : "for",
           minutes < 0 ? "Ctrl+C" : span);
    return narrator;
}

static void sum_up_agent(const CliNarrator *narrator, const BkWorld *world, BkObjectId agent) {
    g_autofree char *name = ed_story_agent(world, agent);
    BkProperty need;
    uint32_t count = 0;
    for (; bk_object_property(world, agent, BK_PROPERTY_NEED, count, &need, sizeof need); count++) {
        if (!count)
            printf("       %s%-*s%s", narrator->bold, narrator->name_width, name, narrator->plain);
        printf("  %s %3.*f", need.name, digits_for(&need), need.value.number);
    }
    if (count)
        putchar('\n');
}

void cli_narrator_finish(CliNarrator *narrator, const BkWorld *world) {
    flush(narrator, 0);
    if (narrator->day < 0)
        puts("\nNothing happens. `beckon explain` says why an agent chooses nothing.");
    g_autofree char *clock = ed_story_clock(cli_world_info(world).minutes);
    printf("\n%sThe end, at %s%s\n", narrator->bold, clock, narrator->plain);
    g_autoptr(GArray) agents = list_agents(world);
    for (guint i = 0; i < MIN(agents->len, MOST_AGENTS_SUMMED_UP); i++)
        sum_up_agent(narrator, world, g_array_index(agents, BkObjectId, i));
    if (agents->len > MOST_AGENTS_SUMMED_UP)
        printf("       and %u more; --json lists them all\n", agents->len - MOST_AGENTS_SUMMED_UP);
    g_hash_table_unref(narrator->open);
    g_free(narrator);
}
