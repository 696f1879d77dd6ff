/* Writes a balance report as JSON, with all that report_read.c needs to rebuild it. */
#include "core/report/report_findings.h"

#include "core/base/json.h"

/* Few readers of JSON hold a larger integer. */
static json_t *seed_json(guint64 seed) {
    return seed <= G_MAXINT64 ? json_integer((json_int_t)seed) : json_sprintf("%" G_GUINT64_FORMAT, seed);
}

static json_t *figure_json(const EdReport *report, const EdReportRow *row, guint measure) {
    EdSpread spread = ed_report_spread(report, row, measure);
    json_t *seeds = json_array();
    for (guint seed = 0; seed < report->seed_count; seed++)
        json_array_append_new(seeds, ed_json_number(*ed_report_value(row, seed, measure)));
    return json_pack("{so so so so}", "mean", ed_json_number(spread.mean), "min", ed_json_number(spread.min), "max",
                     ed_json_number(spread.max), "seeds", seeds);
}

static void set_text(json_t *json, const char *key, const char *text) {
    if (key && text && *text)
        json_object_set_new(json, key, ed_json_text(text));
}

static json_t *names_json(const EdReportRow *row) {
    const char *const *keys = ed_section(row->section)->keys;
    json_t *json = json_pack("{so}", keys[0], ed_json_text(row->subject));
    set_text(json, keys[1], row->part);
    set_text(json, keys[2], row->aspect);
    return json;
}

static json_t *moment_json(const EdMoment *moment) {
    json_t *json = json_pack("{so sI}", "seed", seed_json(moment->seed), "tick", (json_int_t)moment->tick);
    for (int i = 0; i < ED_MOMENT_TEXTS; i++)
        set_text(json, ed_moment_names[i], moment->texts[i]);
    return json;
}

static json_t *row_json(const EdReport *report, const EdReportRow *row) {
    const EdSectionInfo *section = ed_section(row->section);
    json_t *json = names_json(row);
    set_text(json, "name", row->title);
    set_text(json, "group", row->group);
    if (row->section == ED_SECTION_LADDERS)
        json_object_set_new(json, "priority", json_integer(row->priority));
    if (section->bounds[0]) {
        json_object_set_new(json, section->bounds[0], ed_json_number(row->min));
        json_object_set_new(json, section->bounds[1], ed_json_number(row->max));
    }
    if (row->section == ED_SECTION_AIMS) {
        json_object_set_new(json, "mean", ed_json_number(ed_report_spread(report, row, 0).mean));
        json_object_set_new(json, "met", json_boolean(ed_report_is_met(report, row)));
    }
    for (guint i = 0; i < section->measure_count; i++)
        json_object_set_new(json, section->measures[i], figure_json(report, row, i));
    if (section->series) {
        json_t *series = json_array();
        for (guint i = 0; i < section->series_length; i++)
            json_array_append_new(series, figure_json(report, row, (guint)section->measure_count + i));
        json_object_set_new(json, section->series, series);
    }
    if (row->example.seed)
        json_object_set_new(json, "example", moment_json(&row->example));
    return json;
}

static json_t *unused_json(const EdReport *report, EdSection section) {
    json_t *list = json_array();
    for (guint i = 0; i < report->sections[section]->len; i++) {
        const EdReportRow *row = report->sections[section]->pdata[i];
        if (!ed_report_is_unused(report, row))
            continue;
        const EdReportRow *cause = ed_report_cause_of(report, row);
        json_t *json = names_json(row);
        json_object_set_new(json, "why", ed_json_text(cause ? cause->part : "unasked"));
        json_object_set_new(json, "detail", ed_json_text(cause && cause->example.text ? cause->example.text : ""));
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *add_version(json_t *json, const EdReport *report) {
    json_object_set_new(json, "title", ed_json_text(report->title));
    json_object_set_new(json, "content", ed_json_text(report->fingerprint));
    json_object_set_new(json, "scene_name", ed_json_text(report->scene_title));
    for (EdSection section = 0; section < ED_SECTION_COUNT; section++) {
        json_t *rows = json_array();
        for (guint i = 0; i < report->sections[section]->len; i++)
            json_array_append_new(rows, row_json(report, report->sections[section]->pdata[i]));
        json_object_set_new(json, ed_section(section)->name, rows);
    }
    json_object_set_new(json, "unused_objects", unused_json(report, ED_SECTION_OBJECTS));
    json_object_set_new(json, "unused_interactions", unused_json(report, ED_SECTION_INTERACTIONS));
    return json;
}

char *ed_report_json(const EdReport *report, const EdReport *against) {
    json_t *seeds = json_array();
    for (guint i = 0; i < report->seed_count; i++)
        json_array_append_new(seeds, seed_json(report->seeds[i]));
    json_t *json = json_pack("{so so so}", "scene", ed_json_text(report->scene), "minutes",
                             ed_json_number(report->minutes), "seeds", seeds);
    add_version(json, report);
    if (against)
        json_object_set_new(json, "against", add_version(json_object(), against));
    return ed_json_line(json);
}
