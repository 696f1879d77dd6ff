/* Decides what becomes of one cell, from what was exported, what the sheet holds and what the package holds now. */
#include "core/sheet/baseline.h"
#include "core/sheet/reading.h"

#include "check/values.h"

#include <math.h>

enum { FIRST_DATE = 25569, LAST_DATE = 73050 }; /* 1970 to 2099, as spreadsheets count days */
enum { MOST_LETTERS_QUOTED = 60 };

static void complain(const EdReading *reading, const EdEntry *entry, bool is_error, const char *code, const char *why) {
    g_autofree char *name = ed_cell_name(&entry->cell), *place = ed_reading_place(reading, entry->row, entry->index);
    ed_sheet_add_problem(reading->plan, is_error, code, entry->row->number, "%s (%s): %s", place, name, why);
}

/* `value` is as for ed_cell_set(). */
static void record(const EdReading *reading, const EdEntry *entry, GArray *list, const char *value) {
    EdSheetChange change = {
        .cell = entry->cell,
        .name = ed_cell_name(&entry->cell),
        .exported = g_strdup(entry->exported),
        .before = ed_cell_get(&entry->cell),
        .after = *value ? g_strdup(value) : ed_cell_default(&entry->cell),
        .value = g_strdup(value),
        .place = ed_reading_place(reading, entry->row, entry->index),
        .line = entry->row->number,
    };
    g_array_append_val(list, change);
}

/* ---- Dates that pass for numbers ---- */

static double range_of_need(const EdCell *cell) {
    const BkNode *need = cell->column->role == ED_COLUMN_NEED ? cell->column->definition : NULL;
    if (cell->table->kind == ED_TABLE_NEEDS)
        need = ed_project_find(cell->table->project, BK_KIND_NEED, cell->row->keys[0]);
    const BkDefinition *definition =
        need ? bk_model_find(ed_project_get_model(cell->table->project), BK_KIND_NEED, bk_node_get(need, "id")) : NULL;
    double min = 0, max = definition ? 100 : 0;
    if (definition) {
        bk_parse_number(bk_node_get(definition->merged, "min"), &min);
        bk_parse_number(bk_node_get(definition->merged, "max"), &max);
    }
    return max - min;
}

/* A spreadsheet takes "1.5" for the first of May, and CSV keeps nothing of that but the day's number. */
static bool is_probably_a_date(const EdCell *cell, const char *entered, const char *value, const char *before) {
    g_auto(GStrv) values = g_strsplit(value, ED_CELL_SEPARATOR, 2);
    double number = 0, old = 0;
    bool (*parse)(const char *, double *) =
        ed_cell_type(cell) == ED_CELL_DURATION ? bk_parse_duration : bk_parse_number;
    parse(before, &old);
    return ed_cell_type(cell) != ED_CELL_TEXT && entered[strspn(entered, "0123456789.,")] == '\0' &&
           parse(values[0], &number) && number >= FIRST_DATE && number <= LAST_DATE && number > 100 * fabs(old) &&
           number > 100 * range_of_need(cell);
}

/* Null if the entry can be trusted. */
static char *find_doubt(const EdReading *reading, const EdEntry *entry, const char *value, const char *before) {
    const EdGridCell *entered = ed_grid_cell(entry->row, entry->index);
    bool is_csv = !reading->grid->name;
    if (is_csv && entry->index >= entry->row->width)
        return g_strdup("the row ends before this cell; if it is meant to be empty, add the separators");
    if (is_csv && entered && is_probably_a_date(&entry->cell, entered->text, value, before))
        return g_strdup_printf("%s looks like a date, which spreadsheets make of some numbers; type the number again. "
                               "If you mean it, write +%s, or import a workbook",
                               entered->text, entered->text);
    return NULL;
}

/* ---- Three values ---- */

static bool is_untouched(const EdReading *reading, const EdEntry *entry) {
    const EdGridCell *entered = ed_grid_cell(entry->row, entry->index);
    if (ed_entry_means(entered, entry->exported, ed_cell_type(&entry->cell) == ED_CELL_TEXT, reading->notation))
        return true;
    g_autofree char *value = ed_cell_parse_over(&entry->cell, entry->exported, entered, reading->notation, NULL);
    return value && ed_baseline_is(entry->exported, value);
}

static bool is_changed_in_package(const EdEntry *entry, const char *now) {
    EdGridCell held = {.type = ED_GRID_TEXT, .text = now};
    return !ed_baseline_is(entry->exported, now) &&
           (ed_cell_type(&entry->cell) == ED_CELL_TEXT ||
            !ed_entry_means(*now ? &held : NULL, entry->exported, false, ED_NOTATION_POINT));
}

static char *quote(const EdCell *cell, const char *value) {
    if (!*value || ed_cell_type(cell) != ED_CELL_TEXT)
        return g_strdup(*value ? value : "(none)");
    glong length = g_utf8_strlen(value, -1);
    g_autofree char *start = g_utf8_substring(value, 0, MIN(length, MOST_LETTERS_QUOTED));
    return g_strdup_printf("'%s%s'", start, length > MOST_LETTERS_QUOTED ? "…" : "");
}

static void refuse_conflict(const EdReading *reading, const EdEntry *entry, const char *value) {
    GArray *conflicts = reading->plan->conflicts;
    record(reading, entry, conflicts, value);
    const EdSheetChange *conflict = &g_array_index(conflicts, EdSheetChange, conflicts->len - 1);
    g_autofree char *exported = quote(&entry->cell, conflict->exported);
    g_autofree char *in_sheet = quote(&entry->cell, conflict->after), *now = quote(&entry->cell, conflict->before);
    g_autofree char *why =
        g_strdup_printf("changed on both sides: it was exported as %s, the sheet has %s, and the package now has %s",
                        exported, in_sheet, now);
    complain(reading, entry, true, "sheet-conflict", why);
}

void ed_reading_merge(const EdReading *reading, const EdEntry *entry) {
    EdSheetPlan *plan = reading->plan;
    g_autofree char *now = ed_cell_get(&entry->cell);
    bool is_newer = entry->exported && is_changed_in_package(entry, now);
    if (entry->exported && is_untouched(reading, entry)) {
        if (is_newer)
            record(reading, entry, plan->kept, entry->exported);
        return;
    }

    g_autoptr(GError) error = NULL;
    const EdGridCell *entered = ed_grid_cell(entry->row, entry->index);
    g_autofree char *value = ed_cell_parse(&entry->cell, entered, reading->notation, &error);
    if (value && g_str_equal(value, now))
        return;
    g_autofree char *doubt = value ? find_doubt(reading, entry, value, now) : NULL;
    if (!value) {
        plan->needs_encoding |= g_error_matches(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE);
        complain(reading, entry, true, error->domain == G_CONVERT_ERROR ? "sheet-encoding" : "sheet-value",
                 error->message);
    } else if (doubt) {
        complain(reading, entry, true, entered ? "sheet-value" : "sheet-row", doubt);
    } else if (is_newer && plan->options.prefer == ED_SHEET_PREFER_NEITHER) {
        refuse_conflict(reading, entry, value);
    } else {
        record(reading, entry, is_newer && plan->options.prefer == ED_SHEET_PREFER_PACKAGE ? plan->kept : plan->changes,
               value);
        if (!entry->exported && reading->baseline >= 0)
            complain(reading, entry, false, "sheet-baseline",
                     "this row has no baseline, so its value replaces the package's");
    }
}
