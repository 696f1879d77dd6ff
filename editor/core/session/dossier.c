/* A dossier: what there is to know about an object, in words. */
#include "core/session/dossier.h"

#include "core/session/view.h"
#include "core/wording/story.h"

#include <math.h>

static const double SOON_MINUTES = 30;
enum { MOST_NAMED = 2 };

typedef struct Dossier {
    EdSession *session;
    BkObjectId object;
    GArray *notes;
} Dossier;

/* To the minute, so that it can be read while it runs down. */
static char *time_left(const char *lead, double minutes) {
    g_autofree char *span = minutes < 0 ? NULL : ed_story_span(minutes < 1 ? minutes : ceil(minutes));
    return span ? g_strconcat(lead, span, NULL) : NULL;
}

static void add_note(const Dossier *dossier, EdNote note) {
    g_array_append_val(dossier->notes, note);
}

static char *name_of(const Dossier *dossier, const char *kind, const char *id) {
    return ed_story_name(ed_session_get_library(dossier->session), kind, id);
}

/* ---- Gatherings ---- */

static bool is_member(const BkProperty *member, const char *state) {
    return g_strcmp0(member->label, state) == 0;
}

/* Those in a state: "Hob", "Hob and Ida", "Hob, Ida and 2 more". Null if there are none. */
static char *list_members(EdSession *session, BkObjectId object, const char *state) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    BkProperty member;
    for (uint32_t i = 0; ed_view_property(session, object, BK_PROPERTY_MEMBER, i, &member); i++)
        if (is_member(&member, state))
            g_ptr_array_add(names, ed_view_name(session, member.object));
    return ed_list_names(names);
}

char *ed_list_names(const GPtrArray *names) {
    if (names->len > MOST_NAMED)
        return g_strdup_printf("%s, %s and %u more", (char *)names->pdata[0], (char *)names->pdata[1],
                               names->len - MOST_NAMED);
    return names->len ? g_strjoin(" and ", names->pdata[0], names->len > 1 ? names->pdata[1] : NULL, NULL) : NULL;
}

char *ed_gathering_line(EdSession *session, BkObjectId object) {
    BkProperty host, member;
    uint32_t count = 0, meeting = 0;
    if (!ed_view_property(session, object, BK_PROPERTY_MEMBER, 0, &host))
        return NULL;
    for (; ed_view_property(session, object, BK_PROPERTY_MEMBER, count, &member); count++)
        meeting += is_member(&member, "meeting");
    bool has_started = is_member(&host, "playing") || is_member(&host, "meeting");
    g_autofree char *late = list_members(session, object, has_started ? "playing" : "coming");
    g_autofree char *left = has_started ? NULL : time_left(", ", host.minutes);
    if (has_started)
        return meeting && late ? g_strdup_printf("%u at it, waiting for %s", count, late)
                               : g_strdup_printf("%u at it", count);
    if (count < host.min)
        return g_strdup_printf("%u of %.0f, short of %.0f%s", count, host.min, host.min - count, left ? left : "");
    return g_strdup_printf("Waits for %s%s", late ? late : "nobody", left ? left : "");
}

static void note_gathering(const Dossier *dossier) {
    BkRunInfo run;
    BkProperty member;
    BkObjectId place = ed_view_current_run(dossier->session, dossier->object, &run) ? run.object : dossier->object;
    for (uint32_t i = 0; ed_view_property(dossier->session, place, BK_PROPERTY_MEMBER, i, &member); i++) {
        if (i == 0)
            add_note(dossier, (EdNote){ED_NOTE_GATHERING, ed_view_activity(dossier->session, place, member.name),
                                       ed_gathering_line(dossier->session, place), NULL, place, false});
        const char *state = is_member(&member, "coming")    ? "on the way"
                            : is_member(&member, "present") ? "there"
                            : is_member(&member, "meeting") ? "waits for the others"
                                                            : "at it";
        add_note(dossier, (EdNote){ED_NOTE_GATHERING, ed_view_name(dossier->session, member.object),
                                   g_strdup(i == 0 ? "host" : NULL), g_strdup(state), member.object, false});
    }
}

/* ---- The rest ---- */

static void note_effects(const Dossier *dossier) {
    BkProperty effect;
    for (uint32_t i = 0; ed_view_property(dossier->session, dossier->object, BK_PROPERTY_EFFECT, i, &effect); i++)
        add_note(dossier, (EdNote){ED_NOTE_EFFECT, name_of(dossier, "effect", effect.name),
                                   effect.value.number > 1 ? g_strdup_printf("×%.0f", effect.value.number) : NULL,
                                   time_left("", effect.minutes), 0, false});
}

bool ed_is_about_to_spoil(const BkProperty *stock) {
    return stock->value.number > 0 && stock->minutes >= 0 && stock->minutes <= SOON_MINUTES;
}

char *ed_spoiling_line(EdSession *session, BkObjectId object) {
    BkProperty item, soonest = {0};
    for (uint32_t i = 0; ed_view_property(session, object, BK_PROPERTY_STOCK, i, &item); i++)
        if (ed_is_about_to_spoil(&item) && (!soonest.name || item.minutes < soonest.minutes))
            soonest = item;
    if (!soonest.name)
        return NULL;
    g_autofree char *name = ed_story_name(ed_session_get_library(session), "item", soonest.name);
    g_autofree char *left = time_left(" spoils in ", soonest.minutes);
    return g_strconcat(name, left, NULL);
}

static void note_load(const Dossier *dossier) {
    BkProperty each;
    for (uint32_t i = 0; ed_view_property(dossier->session, dossier->object, BK_PROPERTY_STOCK, i, &each); i++)
        if (each.value.number > 0)
            add_note(dossier,
                     (EdNote){ED_NOTE_LOAD, name_of(dossier, "item", each.name),
                              g_strdup_printf("×%.0f", each.value.number),
                              time_left(each.value.number > 1 ? "the oldest spoils in " : "spoils in ", each.minutes),
                              0, ed_is_about_to_spoil(&each)});
    for (uint32_t i = 0; ed_view_property(dossier->session, dossier->object, BK_PROPERTY_HELD, i, &each); i++) {
        char *spoiling = ed_spoiling_line(dossier->session, each.object);
        add_note(dossier, (EdNote){ED_NOTE_LOAD, ed_view_name(dossier->session, each.object), NULL, spoiling,
                                   each.object, spoiling != NULL});
    }
}

static void note_works(const Dossier *dossier) {
    BkProperty works;
    for (uint32_t i = 0; ed_view_property(dossier->session, dossier->object, BK_PROPERTY_WORKS, i, &works); i++)
        add_note(
            dossier,
            (EdNote){ED_NOTE_WORKS, name_of(dossier, "reason", works.name), g_strdup(works.label ? "off shift" : NULL),
                     works.value.number > 0 ? g_strdup_printf("priority %.0f", works.value.number) : g_strdup("never"),
                     0, false});
}

static void note_passages(const Dossier *dossier) {
    EdSession *session = dossier->session;
    BkPassageInfo passage;
    for (uint32_t i = 0; ed_view_passage(session, dossier->object, i, &passage); i++) {
        double rise = (double)ed_view_floor_at(session, passage.to.z) - ed_view_floor_at(session, passage.from.z);
        g_autofree char *who =
            ed_session_get_agent(session) ? ed_view_name(session, ed_session_get_agent(session)) : NULL;
        add_note(dossier, (EdNote){ED_NOTE_PASSAGE,
                                   g_strconcat(passage.is_two_way ? "Way " : "One way ",
                                               rise > 0   ? "up"
                                               : rise < 0 ? "down"
                                                          : "through",
                                               NULL),
                                   passage.waiting ? g_strdup_printf("%u waiting", passage.waiting) : NULL,
                                   who ? g_strconcat(passage.is_open ? "open to " : "shut to ", who, NULL) : NULL, 0,
                                   !passage.is_open});
    }
}

static void clear_note(gpointer data) {
    EdNote *note = data;
    g_free(note->title);
    g_free(note->aside);
    g_free(note->value);
}

GArray *ed_dossier(EdSession *session, BkObjectId object, unsigned kinds) {
    static void (*const WRITERS[])(const Dossier *) = {note_gathering, note_effects, note_load, note_works,
                                                       note_passages};
    Dossier dossier = {session, object, g_array_new(FALSE, FALSE, sizeof(EdNote))};
    g_array_set_clear_func(dossier.notes, clear_note);
    for (size_t i = 0; i < G_N_ELEMENTS(WRITERS); i++)
        if (kinds & 1U << i)
            WRITERS[i](&dossier);
    return dossier.notes;
}

const char *ed_note_heading(EdNoteKind kind, bool of_agent) {
    static const char *const HEADINGS[] = {"Gathering", "Effects", "Holds", "Works at", "Passages"};
    return kind == ED_NOTE_LOAD && of_agent ? "Carries" : HEADINGS[g_bit_nth_lsf(kind, -1)];
}

char *ed_dossier_line(EdSession *session, BkObjectId object, unsigned kinds) {
    g_autoptr(GArray) notes = ed_dossier(session, object, kinds);
    GString *line = g_string_new(NULL);
    for (guint i = 0; i < notes->len; i++) {
        const EdNote *note = &g_array_index(notes, EdNote, i);
        g_string_append_printf(line, "%s%s", i ? ", " : "", note->title);
        if (note->aside)
            g_string_append_printf(line, " %s", note->aside);
        if (note->value)
            g_string_append_printf(line, " (%s)", note->value);
    }
    return g_string_free(line, notes->len == 0);
}
