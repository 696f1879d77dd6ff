/* `beckon report`: its figures against the events, and its page. */
#include "cli/spawn.h"

#define report(...) g_free(output_of(beckon("report", diner_path(), "--for", "1d", __VA_ARGS__)))

static void assert_same_answer(const char *figures, const char *of_figures, const char *events, const char *of_events) {
    g_autofree char *expected = query_json(events, of_events);
    g_assert_cmpuint(strlen(expected), >, strlen("{}"));
    assert_json(figures, of_figures, expected);
}

/* The report's second seed, counted again from its events. */
static void assert_agrees_with_events(const char *package, const char *span) {
    g_free(output_of(beckon("report", package, "--for", span, "--seeds", "4..5", "-o", "report.json")));
    g_autofree char *figures = read_text("report.json");
    g_autofree char *events = output_of(beckon("run", package, "--for", span, "--seed", "5", "--events"));
    assert_same_answer(figures,
                       "[.[0].objects[] as $o | (\"claimed\", \"started\", \"finished\", \"failed\", \"interrupted\") |"
                       " [$o.object, ., $o[.].seeds[1]] | select(.[2] > 0)] | sort",
                       events,
                       "map(select(.event | test(\"claimed|started|finished|failed|interrupted\")) |"
                       " [(.object | sub(\"#.*\"; \"#\")), .event]) | group_by(.) | map(.[0] + [length])");
    assert_same_answer(figures,
                       "[.[0].ladders[] | [[.reason, .priority], .started.seeds[1]]] | group_by(.[0]) |"
                       " map(.[0][0] + [map(.[1]) | add]) | map(select(.[2] > 0))",
                       events,
                       "map(select(.event == \"started\" and .reason) | [.reason, .priority]) | group_by(.) |"
                       " map(.[0] + [length])");
    assert_same_answer(
        figures, "[([.[0].lines[].joined.seeds[1]] | add // 0), ([.[0].unserved[].count.seeds[1]] | add // 0)]", events,
        "[(map(select(.event == \"lined_up\")) | length), (map(select(.event == \"unserved\")) | length)]");
}

static void test_counts_agree_with_events(void) {
    assert_agrees_with_events(diner_path(), "1d");
    assert_agrees_with_events(g_test_get_filename(G_TEST_DIST, "..", "samples", "colony", NULL), "12h");
}

static void test_times_agree_with_events(void) {
    g_free(output_of(beckon("report", diner_path(), "--for", "40m", "--seeds", "1", "-o", "report.json")));
    g_autofree char *figures = read_text("report.json");
    g_autofree char *events = output_of(beckon("run", diner_path(), "--for", "40m", "--seed", "1", "--events"));
    /* In ticks, of which four agents have 4 × 40 × 30. A meal that is not over yet counts up to the end. */
    assert_same_answer(figures, ".[0].time[] | select(.activity == \"counter.order\") | .share.mean * 4800 | round",
                       events,
                       "map(select(.object == \"till\") | {started: (-.tick), finished: .tick}[.event] // 0) | add |"
                       " if . < 0 then . + 1200 else . end");
    assert_same_answer(figures, ".[0].lines[0].minutes.mean * 30 | round", events,
                       "[map(select(.object == \"till\")) | group_by(.agent)[] | . as $own | keys[] |"
                       " select($own[.].event == \"lined_up\") | ($own[. + 1].tick // 1200) - $own[.].tick] | add");
    assert_json(figures, "[.[0].time[].share.mean] | add * 1e9 | round", "1000000000");
}

static void test_needs_follow_the_clock(void) {
    write_text("still/package.xml", "<package id='still' format='1' version='1.0.0'/>");
    write_text("still/need.xml", "<need id='warmth' per_hour='-10'/>");
    write_text("still/agent.xml", "<agent id='cat'><has need='warmth'/></agent>");
    write_text("still/scene.xml", "<scene id='night' start='22:00'><place id='tom' object='cat'/></scene>");
    g_free(output_of(beckon("report", "still", "--for", "4h", "--seeds", "1", "-o", "report.json")));
    g_autofree char *figures = read_text("report.json");
    assert_json(figures,
                ".[0].needs[0] | [.average.mean, .lowest.min, .by_hour[22, 23, 0, 1, 2].mean | (. // 0) | round]",
                "[80,60,95,85,75,65,0]");
    assert_json(figures, ".[0].time | map([.activity, .share.mean])", "[[\"idle\",1]]");
}

static void test_same_for_any_number_of_threads(void) {
    report("--seeds", "1..5", "--threads", "1", "-o", "one.json");
    report("--seeds", "1..5", "--threads", "4", "-o", "four.json");
    report("--seeds", "1..5", "--threads", "1", "-o", "one.html");
    report("--seeds", "1..5", "-o", "all.html");
    g_free(output_of(spawn("cmp", "one.json", "four.json")));
    g_free(output_of(spawn("cmp", "one.html", "all.html")));
    g_autofree char *figures = read_text("one.json");
    assert_json(figures, "any(.[0].needs[].average; .min < .max)", "true");
}

static void test_says_why_something_is_never_chosen(void) {
    g_autofree char *said =
        output_of(beckon("report", diner_path(), "--for", "1d", "--seeds", "1..2", "-o", "report.json"));
    assert_contains(said, "Objects that nobody chose: ");
    g_autofree char *figures = read_text("report.json");
    assert_json(figures, ".[0].unused_objects[] | select(.object == \"walled_in\") | .why", "unreachable");
    assert_json(figures, ".[0].unused_interactions[] | select(.interaction == \"kick\") | .why", "condition");
    assert_json(figures, ".[0].ladders | map(select(.rung == \"booth.nap\") | [.priority, .started.max])",
                "[[20,0],[5,0]]");
}

static void test_sets_two_versions_side_by_side(void) {
    g_free(output_of(spawn("cp", "-R", diner_path(), "old")));
    write_text("old/needs/fun.xml", "<need id='fun' per_hour='0'/>");
    report("--seeds", "1..3", "--against", "old", "-o", "report.json");
    g_autofree char *figures = read_text("report.json");
    assert_json(figures, ".[0] | [., .against] | map(.needs[0] | [.need, .average.mean == 100])",
                "[[\"fun\",false],[\"fun\",true]]");
    report("--seeds", "1..3", "--against", "old", "-o", "report.html");
    g_autofree char *page = read_text("report.html");
    assert_contains(page, "against <b class=\"v1\">100</b><span class=\"change clear\">−");
}

static void test_page_is_self_contained_and_keeps_text_as_text(void) {
    report("--seeds", "1..2", "-o", "report.html");
    g_autofree char *page = read_text("report.html");
    assert_contains(page, "<h1>Lunch &lt;script&gt;</h1>");
    assert_contains(page, "Café &lt;b&gt; &amp; &quot;bar&quot;, too (till)");
    assert_contains(page, "<svg ");
    assert_contains(page, "No way to get there");
    g_assert_false(g_regex_match_simple("<script|<link|src=|url\\(|https?:|\\bnan\\b|\\binf\\b", page, 0, 0));
}

static void test_bad_usage(void) {
    assert_refusal(beckon("report", diner_path()), 2, "-o FILE.html");
    assert_refusal(beckon("report", diner_path(), "-o", "a.pdf"), 2, "-o FILE.html");
    assert_refusal(beckon("report", diner_path(), "-o", "nowhere/a.html"), 2, "no folder nowhere");
    assert_refusal(beckon("report", diner_path(), "-o", "a.html", "--scene", "dinner"), 2, "choose from: lunch");
    assert_refusal(beckon("report", diner_path(), "-o", "a.html", "--against", "nowhere"), 2, "nowhere");
    assert_refusal(beckon("report", diner_path(), "-o", "a.html", "--against", case_path("food")), 2,
                   "no scene 'lunch'");
    static const char *const ranges[] = {"", "5..1", "0..3", "1..", "..3", "a..b", "1-5", "1..1001"};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++)
        assert_refusal(beckon("report", diner_path(), "-o", "a.html", "--seeds", ranges[i]), 2, "such as 1..10");
    g_assert_false(g_file_test("a.html", G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/report/counts-agree-with-events", test_counts_agree_with_events);
    add_scratch_test("/report/times-agree-with-events", test_times_agree_with_events);
    add_scratch_test("/report/needs-follow-the-clock", test_needs_follow_the_clock);
    add_scratch_test("/report/same-for-any-number-of-threads", test_same_for_any_number_of_threads);
    add_scratch_test("/report/says-why-something-is-never-chosen", test_says_why_something_is_never_chosen);
    add_scratch_test("/report/sets-two-versions-side-by-side", test_sets_two_versions_side_by_side);
    add_scratch_test("/report/page-is-self-contained", test_page_is_self_contained_and_keeps_text_as_text);
    add_scratch_test("/report/bad-usage", test_bad_usage);
    return g_test_run();
}
