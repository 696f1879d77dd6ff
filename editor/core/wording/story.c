/* Puts what happens in a world into words. */
#include "core/wording/story.h"

#include "api/inspect.h"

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

char *ed_story_purpose(const BkLibrary *library, const char *reason) {
    char *name = ed_story_name(library, "reason", reason);
    if (name[0] && !g_ascii_isupper(name[1])) /* "TV time" keeps its capitals */
        name[0] = g_ascii_tolower(name[0]);
    return name;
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

char *ed_story_sentence(const BkWorld *world, const BkEvent *event) {
    g_autofree char *who = ed_story_agent(world, event->agent ? event->agent : event->object);
    g_autofree char *purpose = event->reason ? ed_story_purpose(bk_world_library(world), event->reason) : NULL;
    const char *text = event->text ? event->text : "";
    const char *verb = verb_of_run(event->kind);
    if (verb || (event->kind == BK_EVENT_UNSERVED && !purpose)) {
        g_autofree char *activity = describe_activity(world, event);
        bool says_why = purpose && event->kind == BK_EVENT_CLAIMED;
        return g_strdup_printf("%s %s %s%s%s", who, verb ? verb : "cannot do", activity, says_why ? ", to " : "",
                               says_why ? purpose : "");
    }
    switch (event->kind) {
    case BK_EVENT_UNSERVED:
        return g_strdup_printf("%s finds no way to %s", who, purpose);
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
