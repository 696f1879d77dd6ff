/* The values of attributes, whatever the locale. */
#include "check/values.h"

#include "tree/limits.h"
#include "tree/utf8.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool at_end(const char *text) {
    return text && !*bk_skip_spaces(text);
}

/* `digits` times ten to the `exponent`. strtod() never sees a decimal point, so the locale cannot matter. */
static double scale_digits(const char *digits, size_t count, int exponent) {
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (count <= 15 && exponent <= 0 && exponent >= -15) { /* both are exact, so one division rounds correctly */
        double whole = 0;
        for (size_t i = 0; i < count; i++)
            whole = whole * 10 + (digits[i] - '0');
        return whole / powers[-exponent];
    }
    char text[80];
    snprintf(text, sizeof text, "0%.*se%d", (int)count, digits, exponent);
    return strtod(text, NULL);
}

static const char *scan_exponent(const char *text, int *exponent) {
    if (*text != 'e' && *text != 'E')
        return text;
    const char *digit = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*digit))
        return text;
    int value = 0;
    for (; is_digit(*digit); digit++)
        value = value < 100000000 ? value * 10 + (*digit - '0') : value;
    *exponent += text[1] == '-' ? -value : value;
    return digit;
}

const char *bk_scan_number(const char *text, double *number) {
    char digits[48];
    size_t count = 0;
    int exponent = 0;
    bool after_point = false;
    if (!is_digit(text[*text == '.']))
        return NULL;
    for (; is_digit(*text) || (*text == '.' && !after_point); text++) {
        if (*text == '.') {
            after_point = true;
        } else if (count == sizeof digits) {
            exponent += !after_point;
        } else {
            if (count || *text != '0')
                digits[count++] = *text;
            exponent -= after_point;
        }
    }
    text = scan_exponent(text, &exponent);
    *number = scale_digits(digits, count, exponent);
    return isfinite(*number) ? text : NULL;
}

static double in_minutes(double amount, char unit) {
    return unit == 's' ? amount / 60 : unit == 'm' ? amount : unit == 'h' ? amount * 60 : amount * 1440;
}

const char *bk_scan_duration(const char *text, double *minutes) {
    const char *units = "dhms", *end = bk_scan_number(text, minutes);
    if (!end || !*end || !strchr(units, *end))
        return end;
    double total = 0, amount = *minutes;
    for (const char *unit = end; unit && *unit && (units = strchr(units, *unit)); units++) {
        total += in_minutes(amount, *unit);
        end = unit + 1;
        unit = bk_scan_number(bk_skip_spaces(end), &amount);
    }
    *minutes = total;
    return isfinite(total) ? end : NULL;
}

typedef const char *Scan(const char *text, double *number);

static const char *scan_signed(const char *text, Scan *scan, double *number) {
    if (!text)
        return NULL;
    text = bk_skip_spaces(text);
    const char *end = scan(text + (*text == '-' || *text == '+'), number);
    if (end && *text == '-')
        *number = 0 - *number; /* never a negative zero */
    return end;
}

static bool parse_signed(const char *text, Scan *scan, double *number) {
    double value;
    if (!at_end(scan_signed(text, scan, &value)))
        return false;
    *number = value;
    return true;
}

bool bk_parse_number(const char *text, double *number) {
    return parse_signed(text, bk_scan_number, number);
}

bool bk_parse_duration(const char *text, double *minutes) {
    return parse_signed(text, bk_scan_duration, minutes);
}

/* Reads one to `most` digits. Passes a null text on. */
static const char *scan_whole(const char *text, int most, uint32_t *value) {
    if (!text || !is_digit(*text))
        return NULL;
    for (*value = 0; most-- && is_digit(*text); text++)
        *value = *value * 10 + (uint32_t)(*text - '0');
    return text;
}

bool bk_parse_clock(const char *text, double *minutes) {
    uint32_t hour, minute;
    const char *colon = text ? scan_whole(bk_skip_spaces(text), 2, &hour) : NULL;
    const char *end = colon && *colon == ':' ? scan_whole(colon + 1, 2, &minute) : NULL;
    if (!at_end(end) || end != colon + 3 || hour > 23 || minute > 59)
        return false;
    *minutes = hour * 60 + minute;
    return true;
}

bool bk_parse_version(const char *text, uint32_t version[3]) {
    version[0] = version[1] = version[2] = 0;
    text = text ? scan_whole(bk_skip_spaces(text), 9, &version[0]) : NULL;
    for (int i = 1; i < 3 && text && *text == '.'; i++)
        text = scan_whole(text + 1, 9, &version[i]);
    return at_end(text);
}

bool bk_parse_flag(const char *text, bool *flag) {
    const char *word;
    size_t length;
    if (!bk_next_word(&text, &word, &length) || !at_end(text))
        return false;
    bool is_true = bk_is_word(word, length, "true") || bk_is_word(word, length, "1");
    if (!is_true && !bk_is_word(word, length, "false") && !bk_is_word(word, length, "0"))
        return false;
    *flag = is_true;
    return true;
}

bool bk_parse_vector(const char *text, size_t length, BkVector *vector) {
    double parts[3] = {0};
    size_t count = 0;
    for (size_t at = 0; text && at < length;) {
        char word[80];
        size_t size = 0;
        while (at < length && !bk_is_space(text[at]) && size + 1 < sizeof word)
            word[size++] = text[at++];
        word[size] = '\0';
        if (size && (count == 3 || size + 1 == sizeof word || !bk_parse_number(word, &parts[count++])))
            return false;
        at++;
    }
    if (count >= 2)
        *vector = (BkVector){parts[0], parts[1], parts[2]};
    return count >= 2;
}

bool bk_parse_facing(const char *text, BkVector *facing) {
    static const struct {
        const char *word;
        double x, y;
    } compass[] = {{"north", 0, -1},     {"east", 1, 0},      {"south", 0, 1},      {"west", -1, 0},
                   {"northeast", 1, -1}, {"southeast", 1, 1}, {"southwest", -1, 1}, {"northwest", -1, -1}};
    const char *rest = text, *word;
    size_t length;
    if (!bk_next_word(&rest, &word, &length))
        return false;
    for (size_t i = 0; i < BK_COUNT(compass); i++)
        if (bk_is_word(word, length, compass[i].word) && at_end(rest)) {
            *facing = (BkVector){compass[i].x, compass[i].y, 0};
            return true;
        }
    BkVector direction;
    if (!bk_parse_vector(text, strlen(text), &direction) || direction.z != 0 ||
        !(direction.x * direction.x + direction.y * direction.y > 1e-18))
        return false;
    *facing = direction;
    return true;
}

/* The fewest digits that read back as a positive number. Returns the power of ten of the first. */
static int shortest_digits(double number, char digits[18]) {
    for (int count = 1;; count++) {
        char text[48];
        snprintf(text, sizeof text, "%.*e", count - 1, number);
        const char *c = text;
        for (int i = 0; *c != 'e'; c++)
            if (is_digit(*c))
                digits[i++] = *c;
        digits[count] = '\0';
        int exponent = (int)strtol(c + 1, NULL, 10);
        if (count == 17 || scale_digits(digits, (size_t)count, exponent - count + 1) == number)
            return exponent;
    }
}

char *bk_format_number(char text[BK_NUMBER_TEXT_SIZE], double number) {
    static const char zeros[] = "0000000000000000";
    char digits[18] = "0";
    int exponent = number != 0 && isfinite(number) ? shortest_digits(fabs(number), digits) : 0;
    int count = (int)strlen(digits);
    const char *sign = number < 0 && isfinite(number) ? "-" : "";
    if (exponent < -7 || exponent > 15)
        snprintf(text, BK_NUMBER_TEXT_SIZE, "%s%c%s%se%d", sign, digits[0], count > 1 ? "." : "", digits + 1, exponent);
    else if (exponent < 0)
        snprintf(text, BK_NUMBER_TEXT_SIZE, "%s0.%.*s%s", sign, -exponent - 1, zeros, digits);
    else if (count > exponent + 1)
        snprintf(text, BK_NUMBER_TEXT_SIZE, "%s%.*s.%s", sign, exponent + 1, digits, digits + exponent + 1);
    else
        snprintf(text, BK_NUMBER_TEXT_SIZE, "%s%s%.*s", sign, digits, exponent + 1 - count, zeros);
    return text;
}

char *bk_format_duration(char text[BK_NUMBER_TEXT_SIZE], double minutes) {
    if (minutes > 0 && minutes <= 1e9) {
        long long seconds = (long long)floor(minutes * 60 + 0.5);
        long long parts[] = {seconds / 3600, seconds / 60 % 60, seconds % 60};
        int length = 0;
        for (int i = 0; i < 3; i++)
            if (parts[i])
                length += snprintf(text + length, (size_t)(BK_NUMBER_TEXT_SIZE - length), "%lld%c", parts[i], "hms"[i]);
        double read;
        if (length && bk_parse_duration(text, &read) && read == minutes)
            return text;
    }
    size_t length = strlen(bk_format_number(text, minutes));
    if (minutes != 0)
        memcpy(text + length, "m", 2);
    return text;
}

bool bk_next_word(const char **cursor, const char **word, size_t *length) {
    if (!*cursor)
        return false;
    const char *end = *word = bk_skip_spaces(*cursor);
    while (*end && !bk_is_space(*end))
        end++;
    *length = (size_t)(end - *word);
    *cursor = end;
    return *length > 0;
}

uint32_t bk_count_words(const char *text) {
    const char *word;
    size_t length;
    uint32_t count = 0;
    while (bk_next_word(&text, &word, &length))
        count++;
    return count;
}

bool bk_next_row(const char **cursor, const char **row, size_t *length) {
    if (!*cursor)
        return false;
    const char *end = *row = bk_skip_spaces(*cursor);
    while (*end && *end != '\n')
        end++;
    *cursor = end;
    while (end > *row && bk_is_space(end[-1]))
        end--;
    *length = (size_t)(end - *row);
    return *length > 0;
}

bool bk_is_id(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (!(text[i] >= 'a' && text[i] <= 'z') && (!i || (!is_digit(text[i]) && text[i] != '_')))
            return false;
    return length > 0 && length <= BK_MAX_ID_LENGTH;
}

size_t bk_word_length(const char *text) {
    const char *end = text;
    while ((*end >= 'a' && *end <= 'z') || *end == '_' || is_digit(*end) || (*end >= 'A' && *end <= 'Z'))
        end++;
    return (size_t)(end - text);
}
