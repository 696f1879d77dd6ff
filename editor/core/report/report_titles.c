/* Names a report's rows in the designer's words. */
#include "core/report/report_titles.h"

#include "core/report/report_content.h"
#include "core/wording/story.h"

static char *title_of_definition(const BkLibrary *library, const char *definition) {
    if (g_str_equal(definition, ED_WORLD_KIND))
        return g_strdup("World");
    return ed_story_words(bk_library_text(library, definition, "name", NULL), definition);
}

static char *title_of_interaction(const BkLibrary *library, const char *definition, const char *interaction) {
    g_autofree char *key = g_strconcat(interaction, ".name", NULL);
    g_autofree char *owner = title_of_definition(library, definition);
    g_autofree char *name = ed_story_words(bk_library_text(library, definition, key, NULL), interaction);
    return g_strdup_printf("%s ▸ %s", owner, name);
}

/* A reason or a state of an agent, or definition.interaction. */
static char *title_of_activity(const BkLibrary *library, const char *kind, const char *activity) {
    const char *dot = strchr(activity, '.');
    if (!dot)
        return kind ? ed_story_name(library, kind, activity) : ed_story_words(NULL, activity);
    g_autofree char *definition = g_strndup(activity, (gsize)(dot - activity));
    return title_of_interaction(library, definition, dot + 1);
}

static char *title_of(const BkLibrary *library, const EdReportRow *row) {
    switch (row->section) {
    case ED_SECTION_AIMS:
        return ed_story_words(NULL, row->subject);
    case ED_SECTION_TRACKED:
        return ed_story_words(NULL, row->part);
    case ED_SECTION_NEEDS:
    case ED_SECTION_NEEDS_BY_KIND:
        return ed_story_name(library, "need", *row->part ? row->part : row->subject);
    case ED_SECTION_TIME:
    case ED_SECTION_FAILURES:
    case ED_SECTION_INTERRUPTIONS:
    case ED_SECTION_GATHERINGS:
        return title_of_activity(library, NULL, row->subject);
    case ED_SECTION_UNSERVED:
    case ED_SECTION_UNSERVED_CAUSES:
    case ED_SECTION_JOBS:
        return title_of_activity(library, "reason", row->subject);
    case ED_SECTION_TIME_BY_KIND:
    case ED_SECTION_LADDERS:
        return title_of_activity(library, NULL, row->part);
    case ED_SECTION_INTERACTIONS:
        return title_of_interaction(library, row->subject, row->part);
    case ED_SECTION_OBJECTS:
    case ED_SECTION_LINES: {
        g_autofree char *name = title_of_definition(library, row->part);
        bool is_plain = g_str_equal(row->subject, row->part) || strchr(row->subject, '#');
        return is_plain ? g_steal_pointer(&name) : g_strdup_printf("%s (%s)", name, row->subject);
    }
    case ED_SECTION_EFFECTS:
        return ed_story_name(library, "effect", row->part);
    case ED_SECTION_SPOILED:
        return title_of_definition(library, row->part);
    default:
        return g_strdup(row->subject);
    }
}

static char *group_of(const BkLibrary *library, const EdReportRow *row) {
    if (row->section == ED_SECTION_LADDERS || row->section == ED_SECTION_SPOILED)
        return ed_story_name(library, row->section == ED_SECTION_LADDERS ? "reason" : "item", row->subject);
    return g_str_equal(ed_section(row->section)->keys[0], "kind") ? title_of_definition(library, row->subject) : NULL;
}

void ed_report_give_titles(EdReport *report, const BkLibrary *library) {
    report->scene_title = ed_story_name(library, "scene", report->scene);
    for (EdSection section = 0; section < ED_SECTION_COUNT; section++) {
        for (guint i = 0; i < report->sections[section]->len; i++) {
            EdReportRow *row = report->sections[section]->pdata[i];
            row->title = row->title ? row->title : title_of(library, row);
            row->group = group_of(library, row);
        }
    }
}
