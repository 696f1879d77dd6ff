/* Each limit is refused by name, by the real command under a cap of 1 GiB; and what just fits is accepted. */
#include "format/support.h"

#include <unistd.h>

/* AddressSanitizer reserves terabytes of addresses, so it cannot run under a cap. */
#ifdef BECKON_SANITIZED
#define CAP "true"
#else
#define CAP "ulimit -v 1048576"
#endif

/* In the script, $0 is `beckon` and $1 the argument. */
static Outcome *run_capped(const char *script, const char *argument) {
    g_autofree char *line = g_strconcat(CAP, " && ", script, NULL);
    return spawn("sh", "-c", line, g_getenv("BECKON"), argument);
}

static Outcome *check_capped(const char *path) {
    return run_capped("exec \"$0\" check \"$1\"", path);
}

static void assert_limit(const char *path, const char *words) {
    gint64 start = g_get_monotonic_time();
    Outcome *outcome = check_capped(path);
    g_test_message("refused in %.2f s: %s", (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC, words);
    assert_contains(outcome->err, "[limit]");
    assert_refusal(outcome, 1, words);
}

static void start_folder(void) {
    write_text("p/package.xml", "<package id='p' format='1' version='1'/>");
}

/* A document in which two stretches repeat. A `@` in them stands for their number. */
typedef struct Repeated {
    const char *head, *opening, *middle, *closing, *tail;
    int most;
    const char *words;
} Repeated;

static void add_numbered(GString *text, const char *pattern, int count) {
    for (int i = 0; *pattern && i < count; i++)
        for (const char *c = pattern; *c; c++)
            if (*c == '@')
                g_string_append_printf(text, "%d", i);
            else
                g_string_append_c(text, *c);
}

static void write_repeated(const Repeated *repeated, int count) {
    g_autoptr(GString) text = g_string_new(repeated->head);
    add_numbered(text, repeated->opening, count);
    g_string_append(text, repeated->middle);
    add_numbered(text, repeated->closing, count);
    write_text("p/a.xml", g_string_append(text, repeated->tail)->str);
}

static void within_a_document(void) {
    static const Repeated cases[] = {
        {"<graph id='g'>", "<wait id='n@' next='n0'/>", "", "", "</graph>", 10000,
         "more nodes than the limit of 10000"},
        {"<graph id='g'>", "<local id='n@' type='flag'/>", "", "", "</graph>", 256, "more locals"},
        {"<action id='a'>", "<param id='n@' type='flag'/>", "", "", "</action>", 256, "more parameters"},
        {"<graph id='g'><wait id='n' for='", "(", "1", ")", "'/></graph>", 64, "deeper than the limit of 64"},
        {"<graph id='g'><wait id='n' for='1", "+1", "", "", "'/></graph>", 2047, "longer than the limit of 4096"},
        {"<scene id='s'><map>", "#", "", "", "</map></scene>", 4096, "4096 by 4096"},
        {"<scene id='s'><map>", "#\n", "", "", "</map></scene>", 4096, "4096 by 4096"},
        {"<item id='a'", " x-@=''", "", "", "/>", 255, "more attributes"},
        {"<item id='", "a", "", "", "'/>", 128, "id is longer"},
        {"<item id='a' tags='", "t@ ", "", "", "'/>", 4096, "more words"},
        {"<item id='a'>", "<!---->", "", "", "</item>", 999999, "more elements"},
    };
    start_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_repeated(&cases[i], cases[i].most);
        g_free(output_of(check_capped("p")));
        write_repeated(&cases[i], cases[i].most + 1);
        assert_limit("p", cases[i].words);
    }
    write_repeated(&(Repeated){"", "<a>", "", "</a>", .tail = ""}, 33);
    assert_limit("p", "deeper than the limit of 32");
    write_repeated(&(Repeated){"<a>", "<n@/>", "", "", .tail = "</a>"}, 100000);
    assert_limit("p", "different element and attribute names");
    write_repeated(&(Repeated){"<a>", "<b xmlns='u:@'/>", "", "", .tail = "</a>"}, 257);
    assert_limit("p", "more namespaces");
    write_repeated(&(Repeated){"<item id='a'>", "<e/>", "", "", .tail = "</item>"}, 20000);
    assert_limit("p", "more errors than the limit of 10000");
}

static void largest_map_loads(void) {
    g_autofree char *row = g_strnfill(4097, '.');
    row[0] = '\n';
    start_folder();
    write_repeated(&(Repeated){"<scene id='s'><map><![CDATA[", row, "", "", .tail = "]]></map></scene>"}, 4096);
    g_free(output_of(check_capped("p")));
}

static void large_files(void) {
    start_folder();
    g_free(output_of(beckon("pack", "p", "-o", "p.beckon")));
    write_text("p/assets/film", "");
    g_assert_cmpint(truncate("p/assets/film", (512 << 20) + 1), ==, 0);
    assert_limit("p", "asset is larger than the limit of 512 MiB");
    g_assert_cmpint(truncate("p/assets/film", 0), ==, 0);
    g_assert_cmpint(truncate("p/package.xml", (64 << 20) + 1), ==, 0);
    assert_limit("p", "document is larger than the limit of 64 MiB");
    run_sql("p.beckon",
            "PRAGMA synchronous = OFF; INSERT INTO definition VALUES ('a.xml', zeroblob(64 * 1048576 + 1))");
    assert_limit("p.beckon", "document is larger than the limit of 64 MiB");
}

/* A package with definitions d1, d2 and so on, whose text is an SQL expression over `n`. */
static void make_definitions(int count, const char *text) {
    start_folder();
    g_free(output_of(beckon("pack", "p", "-o", "p.beckon")));
    g_autofree char *sql = g_strdup_printf(
        "PRAGMA synchronous = OFF; WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers "
        "WHERE n < %d) INSERT INTO definition SELECT 'd' || n || '.xml', %s FROM numbers",
        count, text);
    run_sql("p.beckon", sql);
}

static void many_definitions(void) {
    make_definitions(100001, "'<item id=\"d' || n || '\"/>'");
    assert_limit("p.beckon", "more definitions than the limit of 100000");
    run_sql("p.beckon", "DELETE FROM definition WHERE path = 'd1.xml'");
    g_free(output_of(check_capped("p.beckon")));
}

static void inheritance(void) {
    const char *link = "'<object id=\"d' || n || '\" extends=\"d' || (n - 1) || '\"/>'";
    write_text("p/base.xml", "<object id='d0'/>");
    make_definitions(64, link);
    g_free(output_of(check_capped("p.beckon")));
    make_definitions(20000, link);
    assert_limit("p.beckon", "`extends` is longer than the limit of 64");
    write_repeated(&(Repeated){"<object id='wide'>", "<slot id='s@'/>", "", "", .tail = "</object>"}, 10000);
    make_definitions(5000, "'<object id=\"d' || n || '\" extends=\"wide\"><slot id=\"s\"/></object>'");
    assert_limit("p.beckon", "inherit more than the limit");
}

/* Each calls the next, and the last the first: nothing may follow that on the stack. */
static void long_ring_of_calls(void) {
    make_definitions(30000,
                     "'<graph id=\"d' || n || '\"><call id=\"c\" graph=\"d' || (n % 30000 + 1) || '\"/></graph>'");
    g_autofree char *out =
        output_of(spawn("sh", "-c", "ulimit -s 256 && exec \"$0\" check p.beckon", g_getenv("BECKON")));
    g_assert_cmpstr(out, ==, "0 errors, 1 warning\n");
}

static void assert_error_event(const char *definition, const char *words) {
    start_folder();
    write_text("p/a.xml", definition);
    write_text("p/reason.xml", "<reason id='r'/>");
    write_text("p/scene.xml", "<scene id='s'><place object='a'/></scene>");
    g_autofree char *first = output_of(run_capped("\"$0\" run p --for 2s --events | grep -m 1 '\"error\"'", NULL));
    assert_contains(first, words);
}

static void endless_content_meets_a_cap(void) {
    assert_error_event("<object id='a'><main><create id='c' object='a'/></main></object>", "100,000 objects");
    assert_error_event("<agent id='a'><main><push id='c' reason='r' next='c'/></main></agent>", "64");
}

void add_limit_tests(void) {
    add_scratch_test("/limits/endless-content-meets-a-cap", endless_content_meets_a_cap);
    add_scratch_test("/limits/within-a-document", within_a_document);
    add_scratch_test("/limits/largest-map-loads", largest_map_loads);
    add_scratch_test("/limits/large-files", large_files);
    add_scratch_test("/limits/many-definitions", many_definitions);
    add_scratch_test("/limits/inheritance", inheritance);
    add_scratch_test("/limits/long-ring-of-calls", long_ring_of_calls);
}
