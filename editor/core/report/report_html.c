/* Writes a balance report as one HTML page that needs nothing else: no script, font or picture. */
#include "core/report/report_page.h"

#include "core/wording/causes.h"
#include "core/wording/story.h"

#include <math.h>

void ed_html_add(const EdHtml *page, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, values);
    va_end(values);
    g_string_append(page->html, markup);
}

GPtrArray *ed_html_rows(const EdHtml *page, EdSection section) {
    GPtrArray *rows = g_ptr_array_copy(page->versions[0]->sections[section], NULL, NULL);
    for (guint i = 0; page->versions[1] && i < page->versions[1]->sections[section]->len; i++) {
        EdReportRow *row = page->versions[1]->sections[section]->pdata[i];
        if (!ed_report_find(page->versions[0], row))
            g_ptr_array_add(rows, row);
    }
    return rows;
}

EdSpread ed_html_spread(const EdHtml *page, guint version, const EdReportRow *row, guint measure) {
    const EdReportRow *own = ed_report_find(page->versions[version], row);
    double nothing = ed_section(row->section)->series || row->section == ED_SECTION_AIMS ? NAN : 0;
    return own ? ed_report_spread(page->versions[version], own, measure) : (EdSpread){0, nothing, nothing, nothing};
}

void ed_html_add_change(const EdHtml *page, const EdReportRow *row, guint measure, double scale) {
    EdSpread now = ed_html_spread(page, 0, row, measure), other = ed_html_spread(page, 1, row, measure);
    double change = (now.mean - other.mean) * scale;
    bool is_clear = page->versions[0]->seed_count > 1 && (now.min > other.max || now.max < other.min);
    if (fabs(change) >= 0.005)
        ed_html_add(page, "<span class=\"change%s\">%s%s</span>", is_clear ? " clear" : "", change > 0 ? "+" : "−",
                    ED_ROUNDED(fabs(change)));
}

/* ---- Sections ---- */

static bool has_kinds(const EdHtml *page) {
    const GPtrArray *rows = page->versions[0]->sections[ED_SECTION_TIME_BY_KIND];
    return rows->len &&
           !g_str_equal(((EdReportRow *)rows->pdata[0])->subject, ((EdReportRow *)rows->pdata[rows->len - 1])->subject);
}

static void add_aim_cell(const EdHtml *page, guint version, const EdReportRow *row) {
    const EdReportRow *own = ed_report_find(page->versions[version], row);
    if (!own) {
        ed_html_add(page, "<td>–</td>");
        return;
    }
    EdSpread spread = ed_report_spread(page->versions[version], own, 0);
    EdRange range = {own->min, own->max};
    bool is_met = ed_report_is_met(page->versions[version], own);
    ed_html_add(page, "<td><b class=\"%s\">%s, %s</b> <small>seeds from %s to %s</small></td>",
                is_met ? "met" : "missed", ED_AIM_FIGURE(spread.mean, range), is_met ? "met" : "missed",
                ED_AIM_FIGURE(spread.min, range), ED_AIM_FIGURE(spread.max, range));
}

static void add_aims(const EdHtml *page) {
    g_autoptr(GPtrArray) aims = ed_html_rows(page, ED_SECTION_AIMS);
    ed_html_add(page, "<table class=\"words\"><thead><tr><th>Aim</th><th>To be</th>");
    for (guint version = 0; version < page->version_count; version++)
        ed_html_add(page, "<th>%s</th>", page->version_count > 1 ? page->versions[version]->title : "Mean");
    ed_html_add(page, "</tr></thead><tbody>\n");
    for (guint i = 0; i < aims->len; i++) {
        const EdReportRow *aim = aims->pdata[i];
        g_autofree char *range = ed_range_words((EdRange){aim->min, aim->max});
        ed_html_add(page, "<tr><th>%s<br><small>%s</small></th><td>%s</td>", aim->title,
                    aim->example.text ? aim->example.text : "", range);
        for (guint version = 0; version < page->version_count; version++)
            add_aim_cell(page, version, aim);
        ed_html_add(page, "</tr>\n");
    }
    ed_html_add(page, "</tbody></table>\n");
}

static void add_tracked(const EdHtml *page) {
    ed_html_add_plots(page, ED_SECTION_TRACKED);
}

static void add_needs(const EdHtml *page) {
    ed_html_add_plots(page, ED_SECTION_NEEDS);
    if (!has_kinds(page))
        return;
    ed_html_add(page, "<details><summary>By kind of agent</summary>");
    ed_html_add_plots(page, ED_SECTION_NEEDS_BY_KIND);
    ed_html_add(page, "</details>\n");
}

static void add_time(const EdHtml *page) {
    EdHtmlChart chart = {ED_SECTION_TIME, 0, "Activity", "Share", "The scene has no agent.", .is_share = true};
    ed_html_add_chart(page, &chart);
    if (!has_kinds(page))
        return;
    chart.section = ED_SECTION_TIME_BY_KIND;
    ed_html_add(page, "<details><summary>By kind of agent</summary>");
    ed_html_add_groups(page, &chart);
    ed_html_add(page, "</details>\n");
}

static void add_uses(const EdHtml *page) {
    EdHtmlChart chart = {ED_SECTION_OBJECTS,
                         ED_USE_FINISHED,
                         "Object",
                         "Finished",
                         "Nothing can be used.",
                         .columns = {{"Interrupted", ED_USE_INTERRUPTED, NULL}, {"Failed", ED_USE_FAILED, NULL}}};
    ed_html_add(page, "<h3>By object</h3>");
    ed_html_add_chart(page, &chart);
    chart.section = ED_SECTION_INTERACTIONS;
    chart.subject = "Interaction";
    ed_html_add(page, "<h3>By interaction</h3>");
    ed_html_add_chart(page, &chart);
}

static void add_unused_table(const EdHtml *page, guint version, EdSection section) {
    const EdReport *report = page->versions[version];
    const char *noun = section == ED_SECTION_OBJECTS ? "object" : "interaction";
    guint count = 0;
    for (guint i = 0; i < report->sections[section]->len; i++) {
        const EdReportRow *row = report->sections[section]->pdata[i];
        if (!ed_report_is_unused(report, row) || ++count > ED_HTML_MOST_ROWS)
            continue;
        if (count == 1)
            ed_html_add(page,
                        "<table class=\"words\"><thead><tr><th>%c%s</th><th>Commonest cause</th></tr></thead><tbody>\n",
                        g_ascii_toupper(*noun), noun + 1);
        const EdReportRow *cause = ed_report_cause_of(report, row);
        const char *example = cause ? cause->example.text : NULL;
        ed_html_add(page, "<tr><th>%s</th><td>%s <small>%s%s</small></td></tr>\n", row->title,
                    ed_cause(cause ? cause->part : "unasked").words, example ? "· " : "", example ? example : "");
    }
    if (count)
        ed_html_add(page, "</tbody></table>\n");
    else
        ed_html_add(page, "<p class=\"none\">Every %s was chosen.</p>\n", noun);
    ed_html_add_overflow(page, count);
}

static void add_unused(const EdHtml *page) {
    for (guint version = 0; version < page->version_count; version++) {
        if (page->version_count > 1)
            ed_html_add(page, "<h3 class=\"key v%u\">%s</h3>", version, page->versions[version]->title);
        add_unused_table(page, version, ED_SECTION_OBJECTS);
        add_unused_table(page, version, ED_SECTION_INTERACTIONS);
    }
}

static void add_ladders(const EdHtml *page) {
    ed_html_add_groups(page, &(EdHtmlChart){ED_SECTION_LADDERS, 0, "Priority and rung", "Started",
                                            .when_empty = "Nothing serves a reason."});
}

/* Of a line or a job: their first measure counts those who waited. */
static char *usual_wait(const EdReport *report, const EdReportRow *row) {
    guint minutes = row->section == ED_SECTION_LINES ? ED_LINE_MINUTES : ED_JOB_MINUTES;
    return ed_story_span(ed_report_spread(report, row, minutes).total / MAX(ed_report_spread(report, row, 0).total, 1));
}

static char *longest_wait(const EdReport *report, const EdReportRow *row) {
    guint longest = row->section == ED_SECTION_LINES ? ED_LINE_LONGEST : ED_JOB_LONGEST;
    return ed_story_span(ed_report_spread(report, row, longest).max);
}

static char *usual_size(const EdReport *report, const EdReportRow *row) {
    double held = ed_report_spread(report, row, ED_GATHERING_HELD).total;
    return g_strdup(ED_ROUNDED(held > 0 ? ed_report_spread(report, row, ED_GATHERING_MEMBERS).total / held : NAN));
}

/* One without `add` is its chart. One whose chart has no `when_empty` is left out when that has no rows. */
static const struct {
    const char *id, *title, *about;
    void (*add)(const EdHtml *page);
    EdHtmlChart chart;
} sections[] = {
    {"aims",
     "Aims",
     "Each is read at the end of a run, and met if its mean over the seeds is in range.",
     add_aims,
     {.section = ED_SECTION_AIMS}},
    {"tracked",
     "Tracked attributes",
     "Through the run, averaged over the objects of a kind. The band spans the seeds.",
     add_tracked,
     {.section = ED_SECTION_TRACKED}},
    {"needs",
     "Needs through the day",
     "The average over all agents and days; high is content. The band spans the seeds, and the lowest third is tinted.",
     add_needs,
     {.when_empty = ""}},
    {"time",
     "Where the time goes",
     "Shares of all agents’ time. Waiting is in a line, or for a partner.",
     add_time,
     {.when_empty = ""}},
    {"effects",
     "Effects",
     "The share of its time for which each kind bears an effect.",
     NULL,
     {ED_SECTION_EFFECTS, ED_EFFECT_SHARE, "Bearer and effect", "Share", .is_share = true,
      .columns = {{"Applied", ED_EFFECT_APPLIED, NULL}}}},
    {"uses", "Uses", "Counts for one run of the scene, averaged over the seeds.", add_uses, {.when_empty = ""}},
    {"failures",
     "Failures",
     "Why runs failed, each with the first time that it happened.",
     NULL,
     {ED_SECTION_FAILURES, 0, "Interaction and cause", "Times", .when_empty = "No run failed."}},
    {"interruptions",
     "Interruptions",
     "What broke runs off.",
     NULL,
     {ED_SECTION_INTERRUPTIONS, 0, "Interaction and cause", .heading = "Times"}},
    {"unused",
     "Never chosen",
     "What nobody claimed on any seed, and why, from a sample of the searches.",
     add_unused,
     {.when_empty = ""}},
    {"lines",
     "Lines",
     "How often agents had to wait, and how many left without their turn.",
     NULL,
     {ED_SECTION_LINES, ED_LINE_JOINED, "Object", "Joined", "Nobody waited in a line.",
      .columns = {{"Left", ED_LINE_LEFT, NULL}, {"Usual wait", 0, usual_wait}, {"Longest", 0, longest_wait}}}},
    {"jobs",
     "Jobs",
     "A job waits until it is first taken. Waiting counts those that were not done by the end.",
     NULL,
     {ED_SECTION_JOBS, ED_JOB_POSTED, "Job", "Posted",
      .columns = {{"Done", ED_JOB_DONE, NULL},
                  {"Expired", ED_JOB_EXPIRED, NULL},
                  {"Withdrawn", ED_JOB_WITHDRAWN, NULL},
                  {"Waiting", ED_JOB_WAITING, NULL},
                  {"Usual wait", 0, usual_wait},
                  {"Longest", 0, longest_wait}}}},
    {"gatherings",
     "Gatherings",
     "A gathering is deserted when too few come, or too few stay.",
     NULL,
     {ED_SECTION_GATHERINGS, ED_GATHERING_HELD, "Gathering", "Held",
      .columns = {{"Usual size", 0, usual_size}, {"Deserted", ED_GATHERING_DESERTED, NULL}}}},
    {"spoiled",
     "Spoiled items",
     "Units that outlived their item’s time, by who held them.",
     NULL,
     {ED_SECTION_SPOILED, 0, "Item and holder", .heading = "Units"}},
    {"unserved",
     "Unserved requests",
     "How often an agent wanted something, and nothing would do.",
     NULL,
     {ED_SECTION_UNSERVED_CAUSES, 0, "Request and cause", "Times", .when_empty = "Every request was served."}},
    {"ladders", "Ladders", "How far down each reason’s ladder the agents had to go.", add_ladders, {.when_empty = ""}},
    {"errors",
     "Errors",
     "Content that misbehaved, such as a graph that never waits.",
     NULL,
     {ED_SECTION_ERRORS, 0, "Error", "Times", .when_empty = "There were none."}},
};

static bool is_shown(const EdHtml *page, size_t index) {
    g_autoptr(GPtrArray) rows = ed_html_rows(page, sections[index].chart.section);
    return sections[index].chart.when_empty || rows->len;
}

static void add_heading(const EdHtml *page) {
    const EdReport *report = page->versions[0];
    g_autofree char *span = ed_story_span(report->minutes), *seeds = ed_seeds_words(report->seeds, report->seed_count);
    ed_html_add(page, "<header><p class=\"kind\">Balance report</p><h1>%s</h1><p><b class=\"key v0\">%s</b>",
                report->scene_title, report->title);
    if (page->versions[1])
        ed_html_add(page, " against <b class=\"key v1\">%s</b>", page->versions[1]->title);
    ed_html_add(page, " · %s of game time · %s", span, seeds);
    if (page->versions[1])
        ed_html_add(page,
                    "<br>A change is <span class=\"change clear\">marked</span> where the seeds of the two do not "
                    "overlap; the others may be chance.");
    ed_html_add(page, "</p></header>\n<nav>");
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        if (is_shown(page, i))
            ed_html_add(page, "<a href=\"#%s\">%s</a>", sections[i].id, sections[i].title);
    ed_html_add(page, "</nav>\n");
}

static void add_findings(const EdHtml *page) {
    g_auto(GStrv) findings = ed_report_findings(page->versions[0]);
    ed_html_add(page, "<section><h2>Worth a look</h2>");
    ed_html_add(page, findings[0] ? "<ul>" : "<p class=\"none\">Nothing stands out.</p>");
    for (char **finding = findings; *finding; finding++)
        ed_html_add(page, "<li>%s</li>", *finding);
    ed_html_add(page, findings[0] ? "</ul></section>\n" : "</section>\n");
}

char *ed_report_html(const EdReport *report, const EdReport *against) {
    EdHtml page = {g_string_new(NULL), {report, against}, against ? 2 : 1};
    ed_html_add(&page,
                "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                "<title>%s: balance of %s</title>\n<style>\n",
                report->title, report->scene_title);
    g_string_append(page.html, ed_html_style);
    ed_html_add(&page, "</style></head><body><main>\n");
    add_heading(&page);
    add_findings(&page);
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        if (!is_shown(&page, i))
            continue;
        ed_html_add(&page, "<section id=\"%s\"><h2>%s</h2><p>%s</p>\n", sections[i].id, sections[i].title,
                    sections[i].about);
        if (sections[i].add)
            sections[i].add(&page);
        else
            ed_html_add_chart(&page, &sections[i].chart);
        ed_html_add(&page, "</section>\n");
    }
    ed_html_add(&page, "</main></body></html>\n");
    return g_string_free(page.html, FALSE);
}
