/* Reads which numbers may move. */
#include "core/tune/freedom.h"

#include "check/values.h"
#include "core/wording/figures.h"

#include <math.h>

G_GNUC_PRINTF(2, 3) static bool refuse(GError **error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_propagate_error(error, g_error_new_valist(G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, format, values));
    va_end(values);
    return false;
}

static EdFreedom narrowed(const EdNumber *number, double low, double high) {
    static const double largest = 1e15;
    EdFreedom freedom = {*number, fmax(fmax(low, number->min), -largest), fmin(fmin(high, number->max), largest)};
    freedom.number.path = (char *)g_intern_string(number->path);
    if (number->type == ED_CELL_INTEGER) {
        freedom.low = ceil(freedom.low);
        freedom.high = floor(freedom.high);
    }
    return freedom;
}

EdFreedom ed_freedom_usual(const EdNumber *number) {
    double value = number->value;
    if (value == 0)
        return narrowed(number, 0, 10);
    return narrowed(number, fmin(value / 2, value * 2), fmax(value / 2, value * 2));
}

bool ed_freedom_read(EdFreedom *freedom, const EdNumber *number, const char *low, const char *high, GError **error) {
    if (!number->node || isnan(number->value))
        return refuse(error, "%s has no value to start from; give it one first", number->path);
    bool is_duration = number->type == ED_CELL_DURATION;
    const char *texts[] = {low, high};
    double bounds[2] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(bounds); i++)
        if (!(is_duration ? bk_parse_duration : bk_parse_number)(texts[i], &bounds[i]))
            return refuse(error, "%s is %s, which '%s' is not", number->path,
                          is_duration ? "a duration such as 90s or 1h30m" : "a number such as 0.5", texts[i]);
    if (bounds[0] >= bounds[1])
        return refuse(error, "the range %s..%s of %s is empty; give the lower bound first, and a higher one after it",
                      low, high, number->path);
    *freedom = narrowed(number, bounds[0], bounds[1]);
    if (freedom->low < freedom->high)
        return true;
    g_autofree char *allowed = ed_range_words((EdRange){number->min, number->max});
    return refuse(error, "the range %s..%s leaves %s no room, as it must be %s%s", low, high, number->path,
                  number->type == ED_CELL_INTEGER ? "whole, and " : "", allowed);
}

static bool refuse_path(const EdNumbers *numbers, const char *pattern, GError **error) {
    g_auto(GStrv) nearest = ed_numbers_nearest(numbers, pattern);
    g_autofree char *names = g_strjoinv(", ", nearest);
    if (*names)
        return refuse(error, "no number has the path '%s'; the nearest are: %s", pattern, names);
    return refuse(error, "no number has the path '%s'; the manual's page on tuning says how paths are made", pattern);
}

bool ed_freedoms_add(GArray *freedoms, const EdNumbers *numbers, const char *text, GError **error) {
    const char *equals = strrchr(text, '='), *dots = equals ? strstr(equals, "..") : NULL;
    if (!dots)
        return refuse(error, "'%s' is not PATH=LOW..HIGH, as in bar/order/thirst=20..80", text);
    g_autofree char *pattern = g_strndup(text, (gsize)(equals - text));
    g_autofree char *low = g_strndup(equals + 1, (gsize)(dots - equals - 1));
    g_autoptr(GArray) matches = ed_numbers_match(numbers, pattern);
    if (!matches->len)
        return refuse_path(numbers, pattern, error);
    for (guint i = 0; i < matches->len; i++) {
        EdFreedom freedom = {.number = g_array_index(matches, EdNumber, i)};
        if (!ed_freedom_read(&freedom, &g_array_index(matches, EdNumber, i), low, dots + 2, error))
            return false;
        guint place = 0;
        while (place < freedoms->len &&
               !g_str_equal(g_array_index(freedoms, EdFreedom, place).number.path, freedom.number.path))
            place++;
        g_array_set_size(freedoms, MAX(freedoms->len, place + 1));
        g_array_index(freedoms, EdFreedom, place) = freedom;
    }
    return true;
}
