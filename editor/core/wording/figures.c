/* Rounds figures for reading. */
#include "core/wording/figures.h"

#include "check/values.h"

#include <math.h>

static const double DUST = 1e-9; /* sums of ticks' worth miss a round number by this share */

const char *ed_figure_round(char text[G_ASCII_DTOSTR_BUF_SIZE], double number) {
    if (isnan(number))
        return "–";
    double size = fabs(number);
    const char *format = size >= 1e15 ? "%.3g" : size >= 9.95 || number == floor(number) ? "%.0f" : "%.1f";
    return g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, size > 0 && size < 0.095 ? "%.1g" : format, number);
}

double ed_range_miss(EdRange range, double value) {
    double miss = fmax(range.from - value, value - range.to);
    return miss > fabs(value) * DUST ? miss : 0;
}

char *ed_range_words(EdRange range) {
    char from[BK_NUMBER_TEXT_SIZE], to[BK_NUMBER_TEXT_SIZE];
    if (!isfinite(range.from))
        return isfinite(range.to) ? g_strconcat(bk_format_number(to, range.to), " or less", NULL)
                                  : g_strdup("anything");
    bk_format_number(from, range.from);
    if (range.from == range.to)
        return g_strdup(from);
    return isfinite(range.to) ? g_strconcat(from, " to ", bk_format_number(to, range.to), NULL)
                              : g_strconcat(from, " or more", NULL);
}

const char *ed_figure_beside(char text[G_ASCII_DTOSTR_BUF_SIZE], double number, EdRange range) {
    enum { MOST_DIGITS = 15 };
    if (isnan(number))
        return "–";
    int digits = fabs(number) < 999.5 || fabs(number) >= 1e14 ? 3 : (int)log10(fabs(number) + 0.5) + 1;
    do {
        char format[16];
        g_snprintf(format, sizeof format, "%%.%dg", digits++);
        g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, format, number);
    } while (digits <= MOST_DIGITS &&
             (ed_range_miss(range, g_ascii_strtod(text, NULL)) > 0) != (ed_range_miss(range, number) > 0));
    return text;
}

char *ed_seeds_words(const guint64 *seeds, guint count) {
    GString *words = g_string_new(count > 1 ? "seeds" : "seed");
    for (guint first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && seeds[last + 1] == seeds[last] + 1)
            last++;
        g_string_append_printf(words, "%s %" G_GUINT64_FORMAT, first ? "," : "", seeds[first]);
        if (last > first)
            g_string_append_printf(words, " to %" G_GUINT64_FORMAT, seeds[last]);
    }
    return g_string_free(words, FALSE);
}
