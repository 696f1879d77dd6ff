/* Puts what happens in a world into words. */
#include "core/wording/story.h"

#include "api/inspect.h"
#include "core/wording/causes.h"

enum { MINUTES_PER_DAY = 24 * 60 };

char *ed_story_words(const char *name, const char *id) {
    if (name && *name && g_strcmp0(name, id) != 0)
        return g_strdup(name);
    char *words = g_strdelimit(g_strdup(id ? id : ""), "_", ' ');
    words[0] = g_ascii_toupper(words[0]);
    return words;
}

char *ed_story_agent(const BkWorld *world, BkObjectId agent) {
    char label[BK_LABEL_SIZE];
    return ed_story_words(NULL, bk_object_label(world, agent, label));
}

char *ed_story_interaction(const BkWorld *world, BkObjectId object, const char *interaction) {
    BkObjectInfo info;
    const char *name = NULL;
    if (interaction && bk_object_info(world, object, &info, sizeof info) == BK_OK) {
        g_autofree char *key = g_strconcat(interaction, ".name", NULL);
        name = bk_library_text(bk_world_library(world), info.definition, key, NULL);
    }
    return ed_story_words(name, interaction);
}

char *ed_story_name(const BkLibrary *library, const char *kind, const char *id) {
    return ed_story_words(bk_library_name(library, kind, id), id);
}

static char *in_mid_sentence(char *name) {
    if (name[0] && !g_ascii_isupper(name[1])) /* "TV time" keeps its capitals */
        name[0] = g_ascii_tolower(name[0]);
    return name;
}

char *ed_story_purpose(const BkLibrary *library, const char *reason) {
    return in_mid_sentence(ed_story_name(library, "reason", reason));
}

char *ed_story_span(double minutes) {
    static const struct {
        guint64 seconds;
        char letter;
    } units[] = {{86400, 'd'}, {3600, 'h'}, {60, 'm'}, {1, 's'}};
    guint64 seconds = (guint64)(CLAMP(minutes, 0, 1e15) * 60 + 0.5);
    /* Two units are as exact as a reader cares for. */
    size_t first = 0;
    while (first + 1 < G_N_ELEMENTS(units) && seconds < units[first].seconds)
        first++;
    GString *text = g_string_new(NULL);
    for (size_t i = first; i < first + 2 && i < G_N_ELEMENTS(units); i++) {
        if (i == first || seconds >= units[i].seconds)
            g_string_append_printf(text, "%" G_GUINT64_FORMAT "%c", seconds / units[i].seconds, units[i].letter);
        seconds %= units[i].seconds;
    }
    return g_string_free(text, FALSE);
}

char *ed_story_clock(double minutes) {
    guint of_day = (guint)((guint64)(minutes + 1e-6) % MINUTES_PER_DAY);
    return g_strdup_printf("%02u:%02u", of_day / 60, of_day % 60);
}

char *ed_story_error(const BkWorld *world, const BkEvent *event) {
    char label[BK_LABEL_SIZE];
    BkObjectId who = event->agent ? event->agent : event->object;
    const char *text = event->text ? event->text : "";
    return who ? g_strdup_printf("%s: %s", bk_object_label(world, who, label), text) : g_strdup(text);
}

/* "“Use toilet” at wc", "“Chat” with Bob" */
static char *describe_activity(const BkWorld *world, const BkEvent *event) {
    g_autofree char *name = ed_story_interaction(world, event->object, event->interaction);
    BkObjectInfo info = {.is_physical = 1};
    if (event->object == event->agent ||
        (bk_object_info(world, event->object, &info, sizeof info) == BK_OK && !info.is_physical && !info.is_agent))
        return g_strdup_printf("“%s”", name);
    char label[BK_LABEL_SIZE];
    g_autofree char *partner = info.is_agent ? ed_story_agent(world, event->object) : NULL;
    return g_strdup_printf("“%s” %s %s", name, partner ? "with" : "at",
                           partner ? partner : bk_object_label(world, event->object, label));
}

static const char *verb_of_run(int32_t kind) {
    switch (kind) {
    case BK_EVENT_CLAIMED:
        return "chooses";
    case BK_EVENT_LINED_UP:
        return "lines up for";
    case BK_EVENT_STARTED:
        return "starts";
    case BK_EVENT_FINISHED:
        return "finishes";
    case BK_EVENT_FAILED:
        return "fails at";
    case BK_EVENT_INTERRUPTED:
        return "breaks off";
    case BK_EVENT_RELEASED:
        return "is done with";
    default:
        return NULL;
    }
}

/* "to eat", "for “Chat”" */
static char *describe_takeover(const BkLibrary *library, const char *by) {
    bool is_reason = bk_library_name(library, "reason", by) != NULL;
    g_autofree char *name = is_reason ? ed_story_purpose(library, by) : ed_story_words(NULL, by);
    return g_strdup_printf(is_reason ? "to %s" : "for “%s”", name);
}

const char *ed_event_why(const BkEvent *event) {
    bool has_moved = g_strcmp0(event->why, "gave_up") == 0 && event->text && g_str_has_prefix(event->text, "left ");
    return has_moved ? "moved" : event->why;
}

char *ed_event_cause(const BkWorld *world, const BkEvent *event) {
    bool is_ending = event->kind == BK_EVENT_FAILED || event->kind == BK_EVENT_INTERRUPTED;
    if (!event->why || !(is_ending || event->kind == BK_EVENT_UNSERVED))
        return NULL;
    if (event->by) {
        g_autofree char *takeover = describe_takeover(bk_world_library(world), event->by);
        const char *format = event->kind == BK_EVENT_INTERRUPTED      ? "called away %s"
                             : g_str_equal(event->why, "called_away") ? "the partner is called away %s"
                                                                      : "someone needs it more, %s";
        return g_strdup_printf(format, takeover);
    }
    g_autofree char *words =
        event->text && *event->text ? g_strdup(event->text) : in_mid_sentence(g_strdup(ed_cause(event->why).words));
    char label[BK_LABEL_SIZE];
    if (event->node)
        return g_strdup_printf("at node “%s”, %s", event->node, words);
    if (!is_ending && event->reason && event->object)
        return g_strdup_printf("%s will not do (%s)", bk_object_label(world, event->object, label), words);
    return g_steal_pointer(&words);
}

char *ed_event_ending(const BkWorld *world, const BkEvent *event) {
    bool is_takeover = event->kind == BK_EVENT_INTERRUPTED && event->by;
    g_autofree char *cause =
        is_takeover ? describe_takeover(bk_world_library(world), event->by) : ed_event_cause(world, event);
    return g_strconcat(!cause ? "" : is_takeover ? " " : ": ", cause, NULL);
}

static char *tell_run(const BkWorld *world, const BkEvent *event, const char *who) {
    g_autofree char *purpose = event->reason ? ed_story_purpose(bk_world_library(world), event->reason) : NULL;
    g_autofree char *activity = describe_activity(world, event), *ending = ed_event_ending(world, event);
    const char *verb = verb_of_run(event->kind);
    GString *sentence = g_string_new(who);
    if (!verb && purpose)
        g_string_append_printf(sentence, " finds no way to %s", purpose);
    else
        g_string_append_printf(sentence, " %s %s", verb ? verb : "cannot do", activity);
    if (purpose && event->kind == BK_EVENT_CLAIMED)
        g_string_append_printf(sentence, event->job ? ", as a job: %s" : ", to %s", purpose);
    return g_string_free(g_string_append(sentence, ending), FALSE);
}

static char *tell_effect(const BkWorld *world, const BkEvent *event) {
    g_autofree char *who = ed_story_agent(world, event->object);
    g_autofree char *effect = ed_story_name(bk_world_library(world), "effect", event->effect);
    if (event->count > 1 || (event->count && event->kind == BK_EVENT_LIFTED))
        return g_strdup_printf("%s is %s “%s” ×%u", who, event->kind == BK_EVENT_APPLIED ? "now" : "down to", effect,
                               event->count);
    return g_strdup_printf("%s is %s “%s”", who, event->count ? "now" : "no longer", effect);
}

static char *tell_job(const BkWorld *world, const BkEvent *event) {
    g_autofree char *who = event->agent ? ed_story_agent(world, event->agent) : g_strdup("The scene");
    g_autofree char *job = ed_story_name(bk_world_library(world), "reason", event->reason);
    if (event->kind == BK_EVENT_POSTED)
        return g_strdup_printf("%s posts the job “%s”", who, job);
    return g_strdup_printf(event->kind == BK_EVENT_EXPIRED ? "%s finds nobody for the job “%s” in time"
                                                           : "%s no longer wants the job “%s” done",
                           who, job);
}

static char *tell_goods(const BkWorld *world, const BkEvent *event) {
    g_autofree char *what = ed_story_agent(world, event->object);
    if (event->kind == BK_EVENT_ATTRIBUTE_SET)
        return g_strdup_printf("%s has a new %s", event->object ? what : "The world", event->attribute);
    if (event->kind == BK_EVENT_HELD) {
        g_autofree char *holder = ed_story_agent(world, event->holder);
        return event->holder ? g_strdup_printf("%s is held by %s", what, holder)
                             : g_strdup_printf("%s is set down", what);
    }
    g_autofree char *item = in_mid_sentence(ed_story_name(bk_world_library(world), "item", event->item));
    return g_strdup_printf(g_strcmp0(event->why, "spoiled") == 0 ? "%s has %s that spoils; %u left" : "%s has %s: %u",
                           what, item, event->count);
}

char *ed_story_sentence(const BkWorld *world, const BkEvent *event) {
    g_autofree char *who = ed_story_agent(world, event->agent ? event->agent : event->object);
    const char *text = event->text ? event->text : "";
    if (verb_of_run(event->kind) || event->kind == BK_EVENT_UNSERVED)
        return tell_run(world, event, who);
    switch (event->kind) {
    case BK_EVENT_APPLIED:
    case BK_EVENT_LIFTED:
        return tell_effect(world, event);
    case BK_EVENT_POSTED:
    case BK_EVENT_EXPIRED:
    case BK_EVENT_WITHDRAWN:
        return tell_job(world, event);
    case BK_EVENT_STOCKED:
    case BK_EVENT_HELD:
    case BK_EVENT_ATTRIBUTE_SET:
        return tell_goods(world, event);
    case BK_EVENT_CREATED:
    case BK_EVENT_DESTROYED: {
        g_autofree char *what = ed_story_agent(world, event->object ? event->object : event->agent);
        return g_strdup_printf("%s %s", what, event->kind == BK_EVENT_CREATED ? "appears" : "is gone");
    }
    case BK_EVENT_SAID:
        return g_strdup_printf("%s says “%s”", event->agent || event->object ? who : "The scene", text);
    case BK_EVENT_ERROR: {
        g_autofree char *message = ed_story_error(world, event);
        return g_strconcat("Error: ", message, NULL);
    }
    default:
        return g_strconcat("Dropped: ", text, NULL);
    }
}
