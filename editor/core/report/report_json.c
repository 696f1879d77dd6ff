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

static json_t *figure_json(const EdReport *report, const EdReportRow *row, guint measure) {
    EdSpread spread = ed_report_spread(report, row, measure);
    json_t *seeds = json_array();
    for (guint seed = 0; seed < report->seed_count; seed++)
        json_array_append_new(seeds, ed_json_number(ed_report_value(row, seed, measure)));
    return json_pack("{so so so so}", "mean", ed_json_number(spread.mean), "min", ed_json_number(spread.min), "max",
                     ed_json_number(spread.max), "seeds", seeds);
}

static json_t *names_json(const EdReportRow *row) {
    json_t *json = json_pack("{so}", sections[row->section].subject, ed_json_text(row->subject));
    if (sections[row->section].part)
        json_object_set_new(json, sections[row->section].part, ed_json_text(row->part));
    return json;
}

static json_t *row_json(const EdReport *report, const EdReportRow *row) {
    json_t *json = names_json(row);
    if (row->section == ED_SECTION_LADDERS)
        json_object_set_new(json, "priority", json_integer(row->priority));
    const char *const *measures = sections[row->section].measures;
    for (guint i = 0; i < ED_USE_MEASURES && measures[i]; i++)
        json_object_set_new(json, measures[i], figure_json(report, row, i));
    if (row->section == ED_SECTION_NEEDS) {
        json_t *hours = json_array();
        for (guint i = ED_NEED_BY_HOUR; i < ED_NEED_MEASURES; i++)
            json_array_append_new(hours, figure_json(report, row, i));
        json_object_set_new(json, "min", ed_json_number(row->min));
        json_object_set_new(json, "max", ed_json_number(row->max));
        json_object_set_new(json, "by_hour", hours);
    }
    return json;
}

static json_t *unused_json(const EdReport *report, EdSection section) {
    g_autoptr(GArray) unused = ed_report_unused(report, section);
    json_t *list = json_array();
    for (guint i = 0; i < unused->len; i++) {
        const EdUnused *entry = &g_array_index(unused, EdUnused, i);
        json_t *json = names_json(entry->row);
        json_object_set_new(json, "why", ed_json_text(entry->why));
        json_object_set_new(json, "detail", ed_json_text(entry->example ? entry->example : ""));
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *add_sections(json_t *json, const EdReport *report) {
    for (EdSection section = 0; section < G_N_ELEMENTS(sections); section++) {
        json_t *rows = json_array();
        for (guint i = 0; i < report->sections[section]->len; i++)
            json_array_append_new(rows, row_json(report, report->sections[section]->pdata[i]));
        json_object_set_new(json, sections[section].name, rows);
    }
    json_object_set_new(json, "unused_objects", unused_json(report, ED_SECTION_OBJECTS));
    json_object_set_new(json, "unused_interactions", unused_json(report, ED_SECTION_INTERACTIONS));
    return json;
}

/* Few readers of JSON hold a larger integer. */
static json_t *seed_json(guint64 seed) {
    return seed <= G_MAXINT64 ? json_integer((json_int_t)seed) : json_sprintf("%" G_GUINT64_FORMAT, seed);
}

char *ed_report_json(const EdReport *report, const EdReport *against) {
    json_t *seeds = json_array();
    for (guint i = 0; i < report->seed_count; i++)
        json_array_append_new(seeds, seed_json(report->first_seed + i));
    json_t *json = json_pack("{so so so}", "scene", ed_json_text(report->scene), "minutes",
                             ed_json_number(report->minutes), "seeds", seeds);
    add_sections(json, report);
    if (against)
        json_object_set_new(json, "against", add_sections(json_object(), against));
    return ed_json_line(json);
}
