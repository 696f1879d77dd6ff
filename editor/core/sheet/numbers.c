/* Every number of a package by its path. */
#include "core/sheet/numbers.h"

#include "check/values.h"

#include <math.h>

enum { MOST_SUGGESTED = 3, LONGEST_COMPARED = 200 };

struct EdNumbers {
    EdTable *tables[ED_TABLE_COUNT];
};

EdNumbers *ed_numbers_new(EdProject *project) {
    EdNumbers *numbers = g_new(EdNumbers, 1);
    for (EdTableKind kind = 0; kind < ED_TABLE_COUNT; kind++)
        numbers->tables[kind] = ed_table_new(project, kind);
    return numbers;
}

void ed_numbers_free(EdNumbers *numbers) {
    for (EdTableKind kind = 0; numbers && kind < ED_TABLE_COUNT; kind++)
        ed_table_free(numbers->tables[kind]);
    g_free(numbers);
}

/* ---- Values ---- */

static GStrv values_of(const EdCell *cell) {
    g_autofree char *text = ed_cell_get(cell);
    return *text ? g_strsplit(text, ED_CELL_SEPARATOR, -1) : g_strdupv((char *[]){text, NULL});
}

static double value_of(EdCellType type, const char *text) {
    double value = NAN;
    (type == ED_CELL_DURATION ? bk_parse_duration : bk_parse_number)(text, &value);
    return value;
}

double ed_number_get(const EdNumber *number) {
    g_auto(GStrv) values = values_of(&number->cell);
    return number->part < g_strv_length(values) ? value_of(number->type, values[number->part]) : NAN;
}

char *ed_number_text(const EdNumber *number, double value) {
    char text[BK_NUMBER_TEXT_SIZE];
    if (number->type == ED_CELL_DURATION)
        return g_strdup(bk_format_duration(text, value));
    return g_strdup(bk_format_number(text, (number->type == ED_CELL_INTEGER ? round(value) : value) + 0.0));
}

void ed_number_set(const EdNumber *number, double value) {
    g_auto(GStrv) values = values_of(&number->cell);
    g_return_if_fail(number->part < g_strv_length(values) && isfinite(value));
    if (value_of(number->type, values[number->part]) == value)
        return;
    g_free(values[number->part]);
    values[number->part] = ed_number_text(number, value);
    g_autofree char *text = g_strjoinv(ED_CELL_SEPARATOR, values);
    ed_cell_set(&number->cell, text);
}

/* ---- Matching ---- */

static bool matches(char *const *pattern, const char *path) {
    g_autofree char *folded = ed_table_fold(path);
    g_auto(GStrv) parts = g_strsplit(folded, "/", -1);
    guint i = 0;
    while (pattern[i] && parts[i] && g_pattern_match_simple(pattern[i], parts[i]))
        i++;
    return !pattern[i] && !parts[i];
}

static void add_matches(GArray *found, const EdCell *cell, char *const *pattern, bool even_empty) {
    EdNumber number = {.cell = *cell, .type = ed_cell_type(cell)};
    if (number.type != ED_CELL_NUMBER && number.type != ED_CELL_INTEGER && number.type != ED_CELL_DURATION)
        return;
    g_auto(GStrv) values = values_of(cell);
    g_autofree char *path = *values[0] || even_empty ? ed_cell_path(cell) : NULL;
    ed_cell_range(cell, &number.min, &number.max);
    for (; path && values[number.part]; number.part++) {
        g_autofree char *own = values[1] ? g_strdup_printf("%s#%u", path, number.part + 1) : g_strdup(path);
        if (pattern && !matches(pattern, own) && !(values[1] && matches(pattern, path)))
            continue;
        number.path = g_steal_pointer(&own);
        number.node = ed_cell_holder(cell, number.part);
        number.attribute = ed_cell_field(cell)->name;
        number.value = value_of(number.type, values[number.part]);
        g_array_append_val(found, number);
    }
}

static void clear_number(void *number) {
    g_free(((EdNumber *)number)->path);
}

GArray *ed_numbers_match(const EdNumbers *numbers, const char *pattern) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(EdNumber));
    g_array_set_clear_func(found, clear_number);
    g_autofree char *valid = g_utf8_make_valid(pattern ? pattern : "", -1), *folded = ed_table_fold(valid);
    EdCell exact;
    if (ed_cell_find(numbers->tables, folded, &exact)) {
        add_matches(found, &exact, NULL, true);
        return found;
    }
    g_auto(GStrv) parts = pattern ? g_strsplit(folded, "/", -1) : NULL;
    for (EdTableKind kind = 0; kind < ED_TABLE_COUNT; kind++) {
        const EdTable *table = numbers->tables[kind];
        for (guint r = 0; r < table->rows->len; r++)
            for (guint c = table->key_count; c < table->columns->len; c++)
                add_matches(found, &(EdCell){table, table->rows->pdata[r], table->columns->pdata[c]}, parts, false);
    }
    return found;
}

/* How many letters must be put in, taken out or changed. What a `*` stands for is free. */
static guint distance(const char *pattern, const char *path) {
    guint costs[LONGEST_COMPARED + 1], length = (guint)MIN(strlen(path), LONGEST_COMPARED);
    for (guint j = 0; j <= length; j++)
        costs[j] = j;
    for (; *pattern; pattern++) {
        guint diagonal = costs[0], step = *pattern != '*';
        costs[0] += step;
        for (guint j = 1; j <= length; j++) {
            guint changed = diagonal + (step && *pattern != path[j - 1]);
            diagonal = costs[j];
            costs[j] = MIN(changed, MIN(costs[j] + step, costs[j - 1] + (step || path[j - 1] == '/')));
        }
    }
    return costs[length];
}

GStrv ed_numbers_nearest(const EdNumbers *numbers, const char *pattern) {
    g_autoptr(GArray) all = ed_numbers_match(numbers, NULL);
    guint *distances = g_new(guint, all->len);
    for (guint i = 0; i < all->len; i++)
        distances[i] = distance(pattern, g_array_index(all, EdNumber, i).path);
    g_autoptr(GStrvBuilder) nearest = g_strv_builder_new();
    for (guint count = 0; count < MIN(all->len, MOST_SUGGESTED); count++) {
        guint best = 0;
        for (guint i = 1; i < all->len; i++)
            best = distances[i] < distances[best] ? i : best;
        g_strv_builder_add(nearest, g_array_index(all, EdNumber, best).path);
        distances[best] = G_MAXUINT;
    }
    g_free(distances);
    return g_strv_builder_end(nearest);
}
