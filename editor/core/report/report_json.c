/* Writes a balance report as JSON. */
#include "core/report/report_figures.h"

#include "core/base/json.h"

static const struct {
    const char *name, *subject, *part;
    const char *measures[ED_USE_MEASURES];
} sections[] = {
    [ED_SECTION_NEEDS] = {"needs", "need", NULL, {"average", "lowest"}},
    [ED_SECTION_TIME] = {"time", "activity", NULL, {"share"}},
    [ED_SECTION_OBJECTS] = {"objects",
                            "object",
                            "definition",
                            {"claimed", "started", "finished", "failed", "interrupted"}},
    [ED_SECTION_INTERACTIONS] = {"interactions",
                                 "definition",
                                 "interaction",
                                 {"claimed", "started", "finished", "failed", "interrupted"}},
    [ED_SECTION_LINES] = {"lines", "object", "definition", {"joined", "left", "minutes", "longest"}},
    [ED_SECTION_UNSERVED] = {"unserved", "request", NULL, {"count"}},
    [ED_SECTION_LADDERS] = {"ladders", "reason", "rung", {"started"}},
    [ED_SECTION_ERRORS] = {"errors", "text", NULL, {"count"}},
};

static void add_figure(GString *json, const char *key, const EdReport *report, const EdReportRow *row, guint measure) {
    EdSpread spread = ed_report_spread(report, row, measure);
    ed_json_begin_object(json, key);
    ed_json_number(json, "mean", spread.mean);
    ed_json_number(json, "min", spread.min);
    ed_json_number(json, "max", spread.max);
    ed_json_begin_array(json, "seeds");
    for (guint seed = 0; seed < report->seed_count; seed++)
        ed_json_number(json, NULL, ed_report_value(row, seed, measure));
    ed_json_end_array(json);
    ed_json_end_object(json);
}

static void begin_row(GString *json, const EdReportRow *row) {
    ed_json_begin_object(json, NULL);
    ed_json_text(json, sections[row->section].subject, row->subject);
    if (sections[row->section].part)
        ed_json_text(json, sections[row->section].part, row->part);
}

static void add_row(GString *json, const EdReport *report, const EdReportRow *row) {
    begin_row(json, row);
    if (row->section == ED_SECTION_LADDERS)
        ed_json_number(json, "priority", row->priority);
    const char *const *measures = sections[row->section].measures;
    for (guint i = 0; i < ED_USE_MEASURES && measures[i]; i++)
        add_figure(json, measures[i], report, row, i);
    if (row->section == ED_SECTION_NEEDS) {
        ed_json_number(json, "min", row->min);
        ed_json_number(json, "max", row->max);
        ed_json_begin_array(json, "by_hour");
        for (guint i = ED_NEED_BY_HOUR; i < ED_NEED_MEASURES; i++)
            add_figure(json, NULL, report, row, i);
        ed_json_end_array(json);
    }
    ed_json_end_object(json);
}

static void add_unused(GString *json, const char *key, const EdReport *report, EdSection section) {
    g_autoptr(GArray) unused = ed_report_unused(report, section);
    ed_json_begin_array(json, key);
    for (guint i = 0; i < unused->len; i++) {
        const EdUnused *entry = &g_array_index(unused, EdUnused, i);
        begin_row(json, entry->row);
        ed_json_text(json, "why", entry->why);
        ed_json_text(json, "detail", entry->example ? entry->example : "");
        ed_json_end_object(json);
    }
    ed_json_end_array(json);
}

static void add_sections(GString *json, const EdReport *report) {
    for (EdSection section = 0; section < G_N_ELEMENTS(sections); section++) {
        ed_json_begin_array(json, sections[section].name);
        for (guint i = 0; i < report->sections[section]->len; i++)
            add_row(json, report, report->sections[section]->pdata[i]);
        ed_json_end_array(json);
    }
    add_unused(json, "unused_objects", report, ED_SECTION_OBJECTS);
    add_unused(json, "unused_interactions", report, ED_SECTION_INTERACTIONS);
}

char *ed_report_json(const EdReport *report, const EdReport *against) {
    GString *json = g_string_new(NULL);
    ed_json_begin_object(json, NULL);
    ed_json_text(json, "scene", report->scene);
    ed_json_number(json, "minutes", report->minutes);
    ed_json_begin_array(json, "seeds");
    for (guint i = 0; i < report->seed_count; i++)
        ed_json_count(json, NULL, report->first_seed + i);
    ed_json_end_array(json);
    add_sections(json, report);
    if (against) {
        ed_json_begin_object(json, "against");
        add_sections(json, against);
        ed_json_end_object(json);
    }
    ed_json_end_object(json);
    return g_string_free(g_string_append_c(json, '\n'), FALSE);
}
