/* Numbers, durations and the other plain values. */
#include "check/values.h"
#include "format/support.h"

#include <locale.h>
#include <math.h>

static void assert_reads(bool (*parse)(const char *, double *), const char *text, double expected) {
    double value = NAN;
    g_assert_true(parse(text, &value));
    g_assert_cmpfloat(value, ==, expected);
}

static void assert_refuses(bool (*parse)(const char *, double *), const char *const *texts) {
    for (; *texts; texts++) {
        double value = 7;
        if (parse(*texts, &value) || value != 7)
            g_error("'%s' was read", *texts);
    }
}

static void numbers_read(void) {
    assert_reads(bk_parse_number, " 0.1 ", 0.1);
    assert_reads(bk_parse_number, "-12", -12);
    assert_reads(bk_parse_number, "+.5", 0.5);
    assert_reads(bk_parse_number, "5.", 5);
    assert_reads(bk_parse_number, "2.5E-3", 0.0025);
    assert_reads(bk_parse_number, "0.30000000000000004", 0.1 + 0.2);
    assert_reads(bk_parse_number, "1000000000000000000000000000000000000000000000000000000000000", 1e60);
    assert_refuses(bk_parse_number, LIST("", ".", "-", "0,5", "1 2", "1e", "NaN", "INF", "1e999", "0x10", "5m", "--1"));
}

static void durations_read(void) {
    assert_reads(bk_parse_duration, "30s", 0.5);
    assert_reads(bk_parse_duration, "1h30m", 90);
    assert_reads(bk_parse_duration, "1h 30m 15s", 90.25);
    assert_reads(bk_parse_duration, "1.5h", 90);
    assert_reads(bk_parse_duration, "2d", 2880);
    assert_reads(bk_parse_duration, "7", 7);
    assert_refuses(bk_parse_duration, LIST("m", "5 m", "5min", "30m1h", "1h1h", "1h30", "1,5h", "1e308d"));
    assert_reads(bk_parse_clock, "7:05", 425);
    assert_refuses(bk_parse_clock, LIST("24:00", "07:60", "7", "7:5", "07:00:00", "-1:00"));
}

static void flags_and_directions_read(void) {
    bool flag = false;
    g_assert_true(bk_parse_flag(" True ", &flag) && flag);
    g_assert_true(bk_parse_flag("FALSE", &flag) && !flag);
    g_assert_false(bk_parse_flag("maybe", &flag) || bk_parse_flag("true false", &flag) || bk_parse_flag(NULL, &flag));
    BkVector vector;
    g_assert_true(bk_parse_vector("1  -2.5 3, 9", 9, &vector) && vector.x == 1 && vector.y == -2.5 && vector.z == 3);
    g_assert_false(bk_parse_vector("1", 1, &vector) || bk_parse_vector("1 2 3 4", 7, &vector));
    g_assert_true(bk_parse_facing("west", &vector) && vector.x == -1 && vector.y == 0);
    g_assert_true(bk_parse_facing("3 -4", &vector) && vector.x == 3 && vector.y == -4);
    g_assert_false(bk_parse_facing("0 0", &vector) || bk_parse_facing("up", &vector));
}

static void written_shortest(void) {
    char text[BK_NUMBER_TEXT_SIZE];
    g_assert_cmpstr(bk_format_number(text, 0.5), ==, "0.5");
    g_assert_cmpstr(bk_format_number(text, -0.0), ==, "0");
    g_assert_cmpstr(bk_format_number(text, -1200), ==, "-1200");
    g_assert_cmpstr(bk_format_number(text, 0.00125), ==, "0.00125");
    g_assert_cmpstr(bk_format_number(text, 1.5e300), ==, "1.5e300");
    g_assert_cmpstr(bk_format_duration(text, 90.5), ==, "1h30m30s");
    g_assert_cmpstr(bk_format_duration(text, 0), ==, "0");
    g_assert_cmpstr(bk_format_duration(text, 0.001), ==, "0.001m");
}

static void written_reads_back(void) {
    for (int i = 0; i < 3000; i++) {
        char text[BK_NUMBER_TEXT_SIZE];
        double number = ldexp(g_test_rand_double_range(-1, 1), g_test_rand_int_range(-70, 70));
        assert_reads(bk_parse_number, bk_format_number(text, number), number);
        g_assert_cmpfloat(g_ascii_strtod(text, NULL), ==, number);
        assert_reads(bk_parse_duration, bk_format_duration(text, fabs(number)), fabs(number));
    }
}

static void under_a_decimal_comma(void) {
    if (!use_decimal_comma())
        return;
    numbers_read();
    durations_read();
    written_shortest();
    written_reads_back();
    setlocale(LC_NUMERIC, "C");
}

void add_value_tests(void) {
    g_test_add_func("/values/numbers-read", numbers_read);
    g_test_add_func("/values/durations-read", durations_read);
    g_test_add_func("/values/flags-and-directions-read", flags_and_directions_read);
    g_test_add_func("/values/written-shortest", written_shortest);
    g_test_add_func("/values/written-reads-back", written_reads_back);
    add_scratch_test("/values/same-under-a-decimal-comma-locale", under_a_decimal_comma);
}
