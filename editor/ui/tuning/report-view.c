/* Shows a balance report, with a way from each finding to its cause and from each failure to its moment. */
#include "ui/tuning/report-view.h"

#include "core/wording/causes.h"
#include "core/wording/figures.h"
#include "core/wording/story.h"
#include "ui/tuning/report-links.h"
#include "ui/tuning/report-plot.h"
#include "ui/widgets/widgets.h"

enum { MOST_OF_A_FINDING = 8, MOST_FAILURES = 30, MOST_PLOTS = 48, MOST_ACTIVITIES = 8 };

typedef struct View {
    EdBinding binding;
    const EdReport *report, *against;
    gboolean is_outdated; /* the package was edited after the report */
    GPtrArray *kinds;     /* a row of each kind of agent */
    GtkWidget *agents;    /* the needs and time of the chosen kind */
} View;

/* ---- Rows ---- */

static const EdReportRow *row_of(GObject *button) {
    return g_object_get_data(button, "row");
}

static void on_open(View *self, GObject *button) {
    ed_report_open_cause(self->binding.context, self->report, row_of(button));
}

static void on_replay(View *self, GObject *button) {
    const EdMoment *moment = ed_report_moment(self->report, row_of(button));
    if (self->is_outdated)
        ed_context_toast(self->binding.context, "The package has changed since the report, so this may go otherwise");
    ed_context_replay(self->binding.context, self->report->scene, moment->seed, moment->tick, moment->agent);
}

static char *describe_replay(const EdMoment *moment) {
    g_autofree char *text = ed_with_quotes(moment->text);
    return g_strdup_printf("Replay seed %" G_GUINT64_FORMAT " at tick %" G_GUINT64_FORMAT "%s%s", moment->seed,
                           moment->tick, *text ? "\n" : "", text);
}

static char *describe_opening(const View *self, const EdReportRow *row) {
    const EdReportRow *cause = ed_report_cause_of(self->report, row);
    g_autofree char *cure = ed_cause_cure((cause ? cause : row)->part);
    return g_strconcat("Open its cause", *cure ? "\n" : "", cure, NULL);
}

static void add_button(View *self, GtkWidget *line, GtkWidget *child, const EdReportRow *row, gboolean replays) {
    g_autofree char *title = ed_report_full_title(row);
    g_autofree char *tooltip =
        replays ? describe_replay(ed_report_moment(self->report, row)) : describe_opening(self, row);
    GtkWidget *button = ed_add(line, ed_styled(g_object_new(GTK_TYPE_BUTTON, "child", child, NULL), "flat"));
    ed_named(ed_described(button, title, tooltip), "%s:%s", replays ? "replay" : "cause", title);
    g_object_set_data(G_OBJECT(button), "row", (void *)row);
    ed_binding_connect(self, button, "clicked", replays ? G_CALLBACK(on_replay) : G_CALLBACK(on_open));
}

/* A click on it replays, or opens its cause; a small button does the other. Returns the box of its words. */
static GtkWidget *add_row(View *self, GtkWidget *list, const EdReportRow *row, const char *remark, gboolean replays) {
    GtkWidget *line = ed_add(list, ed_hbox(0, "tuning-report-row")), *words = ed_hbox(10, NULL);
    g_autofree char *title = ed_report_full_title(row);
    ed_add(words, row->section == ED_SECTION_ERRORS ? ed_paragraph(title, NULL) : ed_label(title, NULL));
    gtk_widget_set_hexpand(gtk_widget_get_first_child(words), row->section == ED_SECTION_ERRORS);
    gtk_widget_set_hexpand(ed_add(words, ed_label(remark, "dim-label")), row->section != ED_SECTION_ERRORS);
    gboolean has_moment = ed_report_moment(self->report, row) != NULL;
    add_button(self, line, words, row, replays && has_moment);
    if (has_moment)
        add_button(self, line,
                   gtk_image_new_from_icon_name(replays ? "document-edit-symbolic" : "media-playback-start-symbolic"),
                   row, !replays);
    return words;
}

static void add_overflow(GtkWidget *list, guint count, guint most) {
    g_autofree char *text = count > most ? g_strdup_printf("and %u more, in the whole report", count - most) : NULL;
    if (text)
        ed_add(list, ed_label(text, "dim-label tuning-aside"));
}

static GtkWidget *add_heading(GtkWidget *box, const char *title) {
    GtkWidget *line = ed_add(box, ed_hbox(8, "tuning-heading"));
    gtk_widget_set_hexpand(ed_add(line, ed_label(title, "heading")), TRUE);
    return line;
}

static double size_of(const EdReport *report, const void *row) {
    return ed_report_spread(report, *(EdReportRow *const *)row, 0).mean;
}

static int largest_first(const void *a, const void *b, void *report) {
    return (size_of(report, a) < size_of(report, b)) - (size_of(report, a) > size_of(report, b));
}

/* ---- Sections ---- */

static void add_aims(View *self, GtkWidget *box) {
    const GPtrArray *aims = self->report->sections[ED_SECTION_AIMS];
    if (aims->len)
        add_heading(box, "Aims");
    for (guint i = 0; i < aims->len; i++) {
        const EdReportRow *aim = aims->pdata[i], *before = ed_report_find(self->against, aim);
        EdRange range = {aim->min, aim->max};
        g_autofree char *now = ed_report_remark(self->report, aim);
        g_autofree char *remark = g_strconcat(before ? ED_AIM_FIGURE(size_of(self->against, &before), range) : "",
                                              before ? " → " : "", now, NULL);
        gboolean is_met = ed_report_is_met(self->report, aim);
        ed_add(add_row(self, box, aim, remark, FALSE),
               ed_styled(gtk_label_new(is_met ? "met" : "missed"), is_met ? "success heading" : "error heading"));
    }
}

static void add_findings(View *self, GtkWidget *box) {
    g_autoptr(GArray) findings = ed_report_list_findings(self->report);
    guint shown = 0;
    add_heading(box, "Worth a Look");
    for (guint f = 0; f < findings->len; f++) {
        const EdFinding *finding = &g_array_index(findings, EdFinding, f);
        if (((const EdReportRow *)finding->rows->pdata[0])->section == ED_SECTION_AIMS)
            continue;
        shown++;
        ed_add(box, ed_paragraph(finding->heading, "caption-heading warning tuning-aside"));
        for (guint i = 0; i < MIN(finding->rows->len, MOST_OF_A_FINDING); i++) {
            g_autofree char *remark = ed_report_remark(self->report, finding->rows->pdata[i]);
            add_row(self, box, finding->rows->pdata[i], remark, FALSE);
        }
        add_overflow(box, finding->rows->len, MOST_OF_A_FINDING);
    }
    if (!shown)
        ed_add(box,
               ed_label(findings->len ? "Nothing else stands out." : "Nothing stands out.", "dim-label tuning-aside"));
}

/* Of the section's rows with that subject; of all for null. */
static GPtrArray *rows_of(const EdReport *report, EdSection section, const char *subject) {
    GPtrArray *rows = g_ptr_array_new();
    for (guint i = 0; i < report->sections[section]->len; i++)
        if (!subject || g_str_equal(((EdReportRow *)report->sections[section]->pdata[i])->subject, subject))
            g_ptr_array_add(rows, report->sections[section]->pdata[i]);
    return rows;
}

static void add_plots(const View *self, GtkWidget *box, EdSection section, const char *kind) {
    g_autoptr(GPtrArray) rows = rows_of(self->report, section, kind);
    GtkWidget *plots = ed_add(box, g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous",
                                                TRUE, "max-children-per-line", 6, "can-focus", FALSE, NULL));
    for (guint i = 0; i < MIN(rows->len, MOST_PLOTS); i++)
        gtk_flow_box_append(GTK_FLOW_BOX(plots), ed_report_plot_new(self->report, self->against, rows->pdata[i]));
    add_overflow(box, rows->len, MOST_PLOTS);
}

static void add_time(const View *self, GtkWidget *box, const char *kind) {
    g_autoptr(GPtrArray) rows = rows_of(self->report, kind ? ED_SECTION_TIME_BY_KIND : ED_SECTION_TIME, kind);
    g_ptr_array_sort_with_data(rows, largest_first, (void *)self->report);
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 10, "row-spacing", 2, NULL);
    ed_add(box, ed_styled(GTK_WIDGET(grid), "tuning-aside"));
    for (guint i = 0; i < MIN(rows->len, MOST_ACTIVITIES); i++) {
        const EdReportRow *row = rows->pdata[i];
        double share = size_of(self->report, &row);
        g_autofree char *percent = g_strconcat(ED_ROUNDED(share * 100), "%", NULL);
        gtk_grid_attach(grid, ed_label(row->title, NULL), 0, (int)i, 1, 1);
        gtk_grid_attach(
            grid,
            g_object_new(GTK_TYPE_PROGRESS_BAR, "fraction", share, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL),
            1, (int)i, 1, 1);
        gtk_grid_attach(grid, g_object_new(GTK_TYPE_LABEL, "label", percent, "xalign", 1.0, NULL), 2, (int)i, 1, 1);
    }
    add_overflow(box, rows->len, MOST_ACTIVITIES);
}

static void show_kind(View *self, GParamSpec *spec, GtkDropDown *choice) {
    (void)spec;
    guint chosen = choice ? gtk_drop_down_get_selected(choice) : 0;
    const char *kind = chosen ? ((const EdReportRow *)self->kinds->pdata[chosen - 1])->subject : NULL;
    ed_remove_children(self->agents);
    add_plots(self, self->agents, kind ? ED_SECTION_NEEDS_BY_KIND : ED_SECTION_NEEDS, kind);
    add_time(self, self->agents, kind);
}

static void add_agents(View *self, GtkWidget *box) {
    const GPtrArray *rows = self->report->sections[ED_SECTION_TIME_BY_KIND];
    if (!rows->len)
        return;
    GtkWidget *heading = add_heading(box, "Needs, and Where the Time Goes");
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *[]){"All agents", NULL});
    for (guint i = 0; i < rows->len; i++) {
        EdReportRow *row = rows->pdata[i];
        if (i && g_str_equal(row->subject, ((const EdReportRow *)rows->pdata[i - 1])->subject))
            continue;
        g_ptr_array_add(self->kinds, row);
        gtk_string_list_append(names, row->group);
    }
    if (self->kinds->len > 1) {
        GtkWidget *choice = ed_add(heading, g_object_new(GTK_TYPE_DROP_DOWN, "model", names, NULL));
        ed_described(ed_styled(choice, "ed-drop-down"), "Kind of agent", "The kind of agent to show");
        ed_binding_connect(self, choice, "notify::selected", G_CALLBACK(show_kind));
    }
    self->agents = ed_add(box, ed_vbox(6, NULL));
    show_kind(self, NULL, NULL);
}

static void add_failures(View *self, GtkWidget *box) {
    g_autoptr(GPtrArray) rows = rows_of(self->report, ED_SECTION_FAILURES, NULL);
    for (guint i = rows->len; i--;)
        if (!ed_report_is_mishap(rows->pdata[i]))
            g_ptr_array_remove_index(rows, i);
    g_ptr_array_extend(rows, self->report->sections[ED_SECTION_UNSERVED_CAUSES], NULL, NULL);
    g_ptr_array_sort_with_data(rows, largest_first, (void *)self->report);
    GtkWidget *heading = add_heading(box, "Failures and Unserved Requests");
    ed_add(heading, ed_label(rows->len ? "Click one to replay it" : "None", "caption dim-label"));
    for (guint i = 0; i < MIN(rows->len, MOST_FAILURES); i++) {
        g_autofree char *cause = ed_report_remark(self->report, rows->pdata[i]);
        g_autofree char *times = g_strconcat(ED_ROUNDED(size_of(self->report, &rows->pdata[i])), " a run", NULL);
        ed_add(add_row(self, box, rows->pdata[i], cause, TRUE), gtk_label_new(times));
    }
    add_overflow(box, rows->len, MOST_FAILURES);
}

/* What is among the findings only when it goes badly. */
static void add_plain_section(View *self, GtkWidget *box, EdSection section, const char *title) {
    const GPtrArray *rows = self->report->sections[section];
    if (rows->len)
        add_heading(box, title);
    for (guint i = 0; i < MIN(rows->len, MOST_FAILURES); i++) {
        g_autofree char *remark = ed_report_remark(self->report, rows->pdata[i]);
        add_row(self, box, rows->pdata[i], remark, FALSE);
    }
    add_overflow(box, rows->len, MOST_FAILURES);
}

static void on_edited(View *self) {
    self->is_outdated = TRUE;
}

static void clear(EdBinding *binding) {
    g_ptr_array_unref(((View *)binding)->kinds);
}

GtkWidget *ed_report_view_new(EdContext *context, const EdReport *report, const EdReport *against,
                              gboolean is_outdated) {
    GtkWidget *box = ed_vbox(0, "tuning-report");
    View *self = ed_bind(box, context, NULL, sizeof *self);
    self->binding.clear = clear;
    self->report = report;
    self->against = against;
    self->is_outdated = is_outdated;
    self->kinds = g_ptr_array_new();
    ed_binding_connect(self, self->binding.project, "changed", G_CALLBACK(on_edited));
    add_aims(self, box);
    add_findings(self, box);
    if (report->sections[ED_SECTION_TRACKED]->len) {
        add_heading(box, "Tracked Attributes");
        add_plots(self, box, ED_SECTION_TRACKED, NULL);
    }
    add_agents(self, box);
    add_failures(self, box);
    add_plain_section(self, box, ED_SECTION_JOBS, "Jobs");
    add_plain_section(self, box, ED_SECTION_GATHERINGS, "Gatherings");
    add_plain_section(self, box, ED_SECTION_EFFECTS, "Effects");
    return box;
}
