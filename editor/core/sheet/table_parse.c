/* Turns what people enter in a cell into the value that the format wants, or says why it cannot be trusted. */
#include "core/sheet/table.h"

#include "check/values.h"

#include <math.h>

enum { LONGEST_NUMBER = 100 };

static char *refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
static char *refuse(GError **error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_propagate_error(error, g_error_new_valist(G_IO_ERROR, G_IO_ERROR_INVALID_DATA, format, values));
    va_end(values);
    return NULL;
}

/* ---- Numbers ---- */

/* With a plain minus, in lower case, and with any space or apostrophe between groups of digits as one space. */
static char *plain_digits(const char *text) {
    g_autofree char *normal = g_utf8_normalize(text + (*text == '\''), -1, G_NORMALIZE_NFC);
    GString *plain = g_string_new(NULL);
    for (const char *p = normal; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        if (c >= 0xFF01 && c <= 0xFF5E) /* the full-width forms of East Asian keyboards */
            c -= 0xFF01 - '!';
        else if (c == 0x2212 || c == 0x2013)
            c = '-';
        else if (g_unichar_isspace(c) || c == '\'' || c == 0x2019)
            c = ' ';
        g_string_append_unichar(plain, g_unichar_tolower(c));
    }
    return g_strstrip(g_string_free(plain, FALSE));
}

static const char *skip_digits(const char *text) {
    return text + strspn(text, "0123456789");
}

/* Reads a number whose decimal mark is `mark`, and whose thousands may be grouped by the other mark or by spaces. */
static bool read_with_mark(const char *text, char mark, double *number) {
    const char *start = text + (*text == '+' || *text == '-'), *p = skip_digits(start);
    /* No one types 01.05 for a number, but a spreadsheet does for a date. */
    if (*start == '0' && p - start > 1 && *p)
        return false;
    g_autoptr(GString) plain = g_string_new_len(text, p - text);
    char group = *p;
    bool grouped = p > start && p - start <= 3 && *start != '0' && group != mark && group && strchr("., ", group);
    for (; grouped && *p == group && skip_digits(p + 1) == p + 4; p += 4)
        g_string_append_len(plain, p + 1, 3);
    if (*p == mark) {
        const char *end = skip_digits(p + 1);
        g_string_append_len(g_string_append_c(plain, '.'), p + 1, end - p - 1);
        p = end;
    }
    if (*p && *p != 'e')
        return false;
    return bk_parse_number(g_string_append(plain, p)->str + (*text == '+'), number);
}

unsigned ed_notation_of(const char *text) {
    if (!strpbrk(text, ".,") || strlen(text) > LONGEST_NUMBER)
        return 0;
    g_autofree char *plain = plain_digits(text);
    double number = 0;
    bool point = read_with_mark(plain, '.', &number), comma = read_with_mark(plain, ',', &number);
    if (point == comma)
        return 0;
    return point ? ED_NOTATION_POINT : ED_NOTATION_COMMA;
}

/* Spreadsheets keep 15 digits, and their formulas leave noise in the 16th. */
static double round_off(double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double rounded = g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", number), NULL);
    return isfinite(rounded) ? rounded + 0.0 : number;
}

static bool is_same_number(double a, double b) {
    return fabs(a - b) <= 1e-14 * fabs(a);
}

static bool looks_like_date(const char *text) {
    return g_regex_match_simple("^\\d{1,4}[-/:]\\d|^\\d{1,2}\\.\\d{1,2}\\.|^0\\d\\.\\d|"
                                "^\\d{1,2}[-. ]+(jan|feb|m.r|apr|ma[yi]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])|"
                                "^(jan|feb|m.r|apr|ma[yi]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])\\w*[-. ]+\\d",
                                text, 0, 0);
}

static void explain_misreading(const char *text, const char *plain, bool is_duration, GError **error) {
    if (*plain == '=')
        refuse(error, "'%s' is a formula without its result; save the sheet from a spreadsheet", text);
    else if (looks_like_date(plain))
        refuse(error,
               "'%s' is a date or a time, which spreadsheets make of some numbers; format the cell as a number "
               "and type it again",
               text);
    else if (is_duration)
        refuse(error, "'%s' is not a duration such as 30s, 10m or 1h30m", text);
    else
        refuse(error, "'%s' is not a number; type one, or leave the cell empty", text);
}

static bool read_duration(const char *plain, double *minutes) {
    g_autoptr(GString) compact = g_string_new(plain);
    static const char *const spellings[][2] = {{"minutes", "m"}, {"min", "m"}, {" m", "m"}, {" h", "h"},
                                               {" s", "s"},      {"m ", "m"},  {"h ", "h"}, {",", "."}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(compact, spellings[i][0], spellings[i][1], 0);
    return bk_parse_duration(compact->str, minutes);
}

/* `current` is what the cell holds, or NaN. */
static bool read_number(const char *text, bool is_duration, unsigned notation, double current, double *number,
                        GError **error) {
    if (strlen(text) > LONGEST_NUMBER) {
        refuse(error, "this text is not a number; type one, or leave the cell empty");
        return false;
    }
    g_autofree char *plain = plain_digits(text);
    double by_point = 0, by_comma = 0;
    bool point = read_with_mark(plain, '.', &by_point), comma = read_with_mark(plain, ',', &by_comma);
    if (point && comma && by_point != by_comma) {
        bool is_known = notation == ED_NOTATION_POINT || notation == ED_NOTATION_COMMA;
        point = is_known ? notation == ED_NOTATION_POINT : is_same_number(by_point, current);
        comma = is_known ? !point : is_same_number(by_comma, current);
        if (!point && !comma) {
            char a[BK_NUMBER_TEXT_SIZE], b[BK_NUMBER_TEXT_SIZE];
            refuse(error, "'%s' could be %s or %s; leave out the separator of thousands, or add a 0 to the decimals",
                   text, bk_format_number(a, by_point), bk_format_number(b, by_comma));
            return false;
        }
    }
    *number = point ? by_point : by_comma;
    if (point || comma || (is_duration && read_duration(plain, number)))
        return true;
    explain_misreading(text, plain, is_duration, error);
    return false;
}

static char *parse_number(const EdCell *cell, const char *text, const char *current, unsigned notation,
                          GError **error) {
    EdCellType type = ed_cell_type(cell);
    double held = 0, number = 0;
    if (!(type == ED_CELL_DURATION ? bk_parse_duration : bk_parse_number)(current, &held))
        held = NAN;
    if (!read_number(text, type == ED_CELL_DURATION, notation, held, &number, error))
        return NULL;
    if (is_same_number(number, held))
        return g_strdup(current);

    number = round_off(number);
    const BkField *field = ed_cell_field(cell);
    char formatted[BK_NUMBER_TEXT_SIZE];
    if (type == ED_CELL_INTEGER && number != floor(number))
        return refuse(error, "the %s must be a whole number, not %s", field->name, text);
    double min = 0, max = 0;
    ed_cell_range(cell, &min, &max);
    if (number < min || number > max)
        return refuse(error, "the %s must be %s or %s, not %s%s", field->name,
                      bk_format_number(formatted, number < min ? min : max), number < min ? "more" : "less", text,
                      cell->column->role == ED_COLUMN_REASON ? "; an empty cell stops serving the reason" : "");
    return g_strdup((type == ED_CELL_DURATION ? bk_format_duration : bk_format_number)(formatted, number));
}

static char *parse_numbers(const EdCell *cell, const char *text, const char *current, unsigned notation,
                           GError **error) {
    if (!strstr(current, ED_CELL_SEPARATOR))
        return parse_number(cell, text, current, notation, error);
    g_auto(GStrv) held = g_strsplit(current, ED_CELL_SEPARATOR, -1), parts = g_strsplit(text, "|", -1);
    if (g_strv_length(parts) != g_strv_length(held))
        return refuse(error, "it has %u values under different conditions; give them all, as in '%s'",
                      g_strv_length(held), current);
    for (guint i = 0; held[i]; i++) {
        char *value = parse_number(cell, g_strstrip(parts[i]), held[i], notation, error);
        if (!value)
            return NULL;
        g_free(held[i]);
        held[i] = value;
    }
    return g_strjoinv(ED_CELL_SEPARATOR, held);
}

/* ---- Flags and text ---- */

static char *parse_flag(const char *text, const char *current, GError **error) {
    /* A spreadsheet saves its booleans in its own language. */
    static const char *const yes[] = {"true",      "yes",  "1",          "wahr", "vrai",
                                      "verdadero", "vero", "verdadeiro", "waar", NULL};
    static const char *const no[] = {"false", "no", "0", "falsch", "faux", "falso", "onwaar", NULL};
    g_autofree char *word = g_ascii_strdown(text, -1);
    bool flag = g_strv_contains(yes, word), held = false;
    if (!flag && !g_strv_contains(no, word))
        return refuse(error, "'%s' is neither true nor false", text);
    if (bk_parse_flag(current, &held) && held == flag)
        return g_strdup(current);
    return g_strdup(flag ? "true" : "false");
}

/* A file in a code page has a question mark, or two, for each letter that the code page lacks. */
static bool is_blotted_copy(const char *text, const char *original, bool doubles_rare_letters) {
    for (; *original; original = g_utf8_next_char(original), text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(original);
        if (g_utf8_get_char(text) != c && (*text != '?' || c < 0x80))
            return false;
        text += doubles_rare_letters && c > 0xFFFF && g_str_has_prefix(text, "??");
    }
    return !*text;
}

/* Whether `text` is `current` as a spreadsheet may hand it back. */
static bool is_same_text(const EdGridCell *entered, const char *current) {
    g_autofree char *a = g_utf8_normalize(entered->text, -1, G_NORMALIZE_NFC);
    g_autofree char *b = g_utf8_normalize(current, -1, G_NORMALIZE_NFC);
    if (g_strcmp0(a, b) == 0)
        return true;
    double number = 0, held = 0;
    if (entered->type == ED_GRID_NUMBER)
        return bk_parse_number(entered->text, &number) && bk_parse_number(current, &held) && number == held;
    return is_blotted_copy(a, b, false) || is_blotted_copy(a, b, true);
}

/* In a workbook too, as the apostrophe stays when a spreadsheet saves CSV as one. */
static EdGridCell without_apostrophe(const EdGridCell *written) {
    EdGridCell bare = *written;
    bare.text += *bare.text == '\'' && ed_grid_needs_apostrophe(bare.text);
    return bare;
}

static char *parse_text(const EdGridCell *written, const char *current, GError **error) {
    EdGridCell bare = without_apostrophe(written);
    const EdGridCell *entered = &bare;
    if (is_same_text(entered, current))
        return g_strdup(current);
    if (strstr(entered->text, "??") && !strchr(current, '?') && !g_str_is_ascii(current) &&
        g_str_is_ascii(entered->text))
        return refuse(error, "the text has lost letters to question marks; save the sheet as CSV UTF-8 or .xlsx");
    for (const char *p = entered->text; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        if ((c < 0x20 && c != '\n' && c != '\t') || (c >= 0xFFFD && c <= 0xFFFF))
            return refuse(error, "the text holds the unprintable character U+%04X; type it again", c);
    }
    double number = 0;
    char formatted[BK_NUMBER_TEXT_SIZE];
    if (entered->type == ED_GRID_NUMBER && bk_parse_number(entered->text, &number))
        return g_strdup(bk_format_number(formatted, round_off(number)));
    return g_strdup(entered->text);
}

static char *parse_nothing(const EdCell *cell, const char *current) {
    g_autofree char *fallback = ed_cell_default(cell);
    return g_strdup(g_str_equal(fallback, current) ? current : "");
}

bool ed_entry_means(const EdGridCell *entered, const char *value, bool is_text, unsigned notation) {
    if (!entered || !*value)
        return !entered && !*value;
    if (entered->type != ED_GRID_TEXT && entered->type != ED_GRID_NUMBER)
        return false;
    EdGridCell bare = without_apostrophe(entered);
    if (g_str_equal(entered->text, value) || is_same_text(&bare, value))
        return true;
    double held = 0, number = 0;
    bool flag = false;
    g_autofree char *word = !is_text && bk_parse_flag(value, &flag) ? parse_flag(entered->text, value, NULL) : NULL;
    if (word || is_text)
        return g_strcmp0(word, value) == 0;
    return (bk_parse_number(value, &held) || bk_parse_duration(value, &held)) &&
           read_number(entered->text, true, entered->type == ED_GRID_NUMBER ? ED_NOTATION_POINT : notation, held,
                       &number, NULL) &&
           is_same_number(number, held);
}

/* A number needs no code page: the no-break space, which may group its digits, is the same byte in all of them. */
static char *parse_undecoded(const EdCell *cell, const char *text, const char *current, unsigned notation,
                             GError **error) {
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\u00A0", " ", 0);
    EdCellType type = ed_cell_type(cell);
    if (g_str_is_ascii(plain->str) && type != ED_CELL_TEXT)
        return ed_cell_parse_over(cell, current, &(EdGridCell){.text = plain->str}, notation, error);
    g_set_error_literal(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
                        "this text is not UTF-8; save the sheet as CSV UTF-8 or .xlsx, or name its encoding");
    return NULL;
}

char *ed_cell_parse(const EdCell *cell, const EdGridCell *entered, unsigned notation, GError **error) {
    g_autofree char *current = ed_cell_get(cell);
    return ed_cell_parse_over(cell, current, entered, notation, error);
}

char *ed_cell_parse_over(const EdCell *cell, const char *current, const EdGridCell *entered, unsigned notation,
                         GError **error) {
    if (!entered)
        return parse_nothing(cell, current);
    if (entered->type == ED_GRID_DATE)
        return refuse(error,
                      "the spreadsheet has turned this into a date or a time; format the cell as %s and type it "
                      "again",
                      ed_cell_type(cell) == ED_CELL_TEXT ? "text" : "a number");
    if (entered->type == ED_GRID_ERROR)
        return refuse(error, "the formula gives %s; mend it", entered->text);
    if (entered->type == ED_GRID_NO_RESULT)
        return refuse(error,
                      "the formula '%s' has no stored result that is up to date; open the sheet in a spreadsheet, "
                      "recalculate it and save it",
                      entered->text);
    if (entered->type == ED_GRID_MERGED)
        return refuse(error, "this cell is merged with the one to its left; unmerge them, and give each its value");
    if (entered->type == ED_GRID_UNDECODED)
        return parse_undecoded(cell, entered->text, current, notation, error);
    if (g_str_equal(entered->text, current))
        return g_strdup(current);

    switch (ed_cell_type(cell)) {
    case ED_CELL_FIXED:
        return refuse(error, "this row has no %s of its own; leave the cell empty", cell->column->header);
    case ED_CELL_FLAG:
        return parse_flag(entered->text, current, error);
    case ED_CELL_TEXT:
        return parse_text(entered, current, error);
    default:
        return parse_numbers(cell, entered->text, current,
                             entered->type == ED_GRID_NUMBER ? ED_NOTATION_POINT : notation, error);
    }
}
