/* Reads a balance report back from its JSON, for merging. What follows from the seeds' own figures is not read. */
#include "core/report/report_figures.h"

#include "core/base/json.h"

#include <math.h>

static char *text_in(const json_t *object, const char *key) {
    return key ? (char *)json_string_value(json_object_get(object, key)) : NULL;
}

static double number_in(const json_t *object, const char *key, double otherwise) {
    const json_t *number = key ? json_object_get(object, key) : NULL;
    return json_is_number(number) ? json_number_value(number) : otherwise;
}

/* 0 if it is none. */
static guint64 seed_of(const json_t *json) {
    guint64 seed = json_integer_value(json) > 0 ? (guint64)json_integer_value(json) : 0;
    if (json_is_string(json))
        g_ascii_string_to_unsigned(json_string_value(json), 10, 1, G_MAXUINT64, &seed, NULL);
    return seed;
}

static bool read_figure(const EdReport *report, const EdReportRow *row, guint measure, const json_t *figure) {
    const json_t *values = json_object_get(figure, "seeds");
    if (json_array_size(values) != report->seed_count)
        return false;
    for (guint i = 0; i < report->seed_count; i++) {
        const json_t *value = json_array_get(values, i);
        if (!json_is_number(value) && !json_is_null(value))
            return false;
        *ed_report_value(row, i, measure) = json_is_null(value) ? NAN : json_number_value(value);
    }
    return true;
}

static bool read_row(EdReport *report, EdSection section, const json_t *json) {
    const EdSectionInfo *info = ed_section(section);
    double priority = number_in(json, "priority", 0);
    const char *name = text_in(json, "name");
    EdReportRow like = {section,
                        text_in(json, info->keys[0]),
                        text_in(json, info->keys[1]),
                        text_in(json, info->keys[2]),
                        (int)CLAMP(priority, G_MININT, G_MAXINT),
                        name ? (char *)name : "",
                        text_in(json, "group"),
                        .min = number_in(json, info->bounds[0], -INFINITY),
                        .max = number_in(json, info->bounds[1], INFINITY)};
    if (!like.subject || ed_report_find(report, &like))
        return false;
    EdReportRow *row = ed_report_row(report, &like);
    const json_t *example = json_object_get(json, "example");
    row->example.seed = seed_of(json_object_get(example, "seed"));
    row->example.tick = (guint64)json_integer_value(json_object_get(example, "tick"));
    for (int i = 0; i < ED_MOMENT_TEXTS; i++)
        row->example.texts[i] = g_strdup(text_in(example, ed_moment_names[i]));
    bool is_whole = true;
    for (guint i = 0; i < info->measure_count; i++)
        is_whole = is_whole && read_figure(report, row, i, json_object_get(json, info->measures[i]));
    for (guint i = 0; i < info->series_length; i++)
        is_whole = is_whole && read_figure(report, row, (guint)info->measure_count + i,
                                           json_array_get(json_object_get(json, info->series), i));
    return is_whole;
}

static EdReport *refuse(GError **error, const char *what) {
    g_set_error(
        error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
        "is not a report of this version of Beckon: it lacks a whole `%s`; make it again with `beckon report -o "
        "FILE.json`",
        what);
    return NULL;
}

/* `version` is the top, or its `against`. */
static EdReport *read_version(const json_t *top, const json_t *version, GError **error) {
    const json_t *list = json_object_get(top, "seeds");
    guint count = (guint)json_array_size(list);
    g_autoptr(GArray) storage = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint64)), count);
    guint64 *seeds = (void *)storage->data;
    bool are_rising = count > 0;
    for (guint i = 0; i < count; i++) {
        seeds[i] = seed_of(json_array_get(list, i));
        are_rising = are_rising && seeds[i] > (i ? seeds[i - 1] : 0);
    }
    if (!are_rising)
        return refuse(error, "seeds");
    g_autoptr(EdReport) report = ed_report_new(seeds, count);
    report->scene = g_strdup(text_in(top, "scene"));
    report->minutes = number_in(top, "minutes", -1);
    report->title = g_strdup(text_in(version, "title"));
    report->fingerprint = g_strdup(text_in(version, "content"));
    report->scene_title = g_strdup(text_in(version, "scene_name"));
    if (!report->fingerprint || !report->title)
        return refuse(error, "content");
    if (!report->scene || !report->scene_title || report->minutes < 0)
        return refuse(error, "scene");
    for (EdSection section = 0; section < ED_SECTION_COUNT; section++) {
        const json_t *rows = json_object_get(version, ed_section(section)->name);
        bool is_whole = json_is_array(rows);
        for (size_t i = 0; is_whole && i < json_array_size(rows); i++)
            is_whole = read_row(report, section, json_array_get(rows, i));
        if (!is_whole)
            return refuse(error, ed_section(section)->name);
    }
    return g_steal_pointer(&report);
}

EdReport *ed_report_read(GBytes *json, EdReport **against, GError **error) {
    gsize size = 0;
    const char *bytes = g_bytes_get_data(json, &size);
    json_error_t fault;
    g_autoptr(json_t) top = json_loadb(size ? bytes : "", size, 0, &fault);
    *against = NULL;
    if (!top) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    "is not whole JSON (line %d: %s); merge what `beckon report -o FILE.json` wrote", fault.line,
                    fault.text);
        return NULL;
    }
    g_autoptr(EdReport) report = read_version(top, top, error);
    const json_t *other = json_object_get(top, "against");
    if (report && other)
        *against = read_version(top, other, error);
    return !other || *against ? g_steal_pointer(&report) : NULL;
}
