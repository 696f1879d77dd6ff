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

static void test_kinds_add_up_to_the_whole(void) {
    g_free(output_of(beckon("report", g_test_get_filename(G_TEST_DIST, "..", "samples", "house", NULL), "--for", "6h",
                            "--seeds", "1", "-o", "report.json")));
    g_autofree char *figures = read_text("report.json");
    assert_json(figures,
                ".[0].time_by_kind | group_by(.kind) | [length > 2, all(map(.share.mean) | add * 1e9 | round == 1e9)]",
                "[true,true]");
    assert_json(
        figures,
        ".[0] | (.needs | map(.lowest.mean)) == (.needs_by_kind | group_by(.need) | map(map(.lowest.mean) | min))",
        "true");
}

/* Each visitor is gone after three minutes, of which it is busy for one. */
static void test_counts_those_who_come_and_go(void) {
    write_text("shop/package.xml", "<package id='shop' format='1' version='1.0.0'/>");
    write_text("shop/fun.xml", "<need id='fun' start='10' per_hour='0'/>");
    write_text("shop/visitor.xml", "<agent id='visitor'><has need='fun'/><main><wait id='stay' for='3m' next='go'/>"
                                   "<destroy id='go' what='me'/></main></agent>");
    write_text("shop/toy.xml", "<object id='toy'><interaction id='play'><advertise need='fun' amount='90'/><graph>"
                               "<satisfy id='play' over='1m' next='break'/><destroy id='break' what='object'/>"
                               "</graph></interaction></object>");
    write_text("shop/scene.xml", "<scene id='day'><main><create id='toy' object='toy' next='in'/>"
                                 "<create id='in' object='visitor' next='pause'/><wait id='pause' for='5m' next='toy'/>"
                                 "</main></scene>");
    g_free(output_of(beckon("report", "shop", "--for", "10h", "--seeds", "1", "-o", "report.json")));
    g_autofree char *figures = read_text("report.json");
    assert_json(figures, ".[0].objects | map([.object, .claimed.mean, .finished.mean])", "[[\"toy#\",120,120]]");
    assert_json(figures, ".[0].time | map([.activity, (.share.mean * 3 | round)])", "[[\"idle\",2],[\"toy.play\",1]]");
}

static void test_sweep_in_parallel_merges_exactly(void) {
    const char *sweep = "HOME=$PWD parallel --will-cite --halt now,fail=1 --quote \"$BECKON\" report \"$1\" --for 6h "
                        "--seeds {} --threads 1 -o part-{#}.json ::: 5..6 1..2 3 4";
    g_free(output_of(spawn("sh", "-ec", sweep, "sh", diner_path())));
    g_free(output_of(beckon("report", "--merge", "part-1.json", "part-3.json", "-o", "odd.json")));
    static const char *const files[] = {"merged.json", "whole.json", "merged.html", "whole.html"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i += 2) {
        g_free(output_of(beckon("report", "--merge", "part-4.json", "odd.json", "part-2.json", "-o", files[i])));
        g_free(output_of(beckon("report", diner_path(), "--for", "6h", "--seeds", "1..6", "-o", files[i + 1])));
        g_free(output_of(spawn("cmp", files[i], files[i + 1])));
    }
}

static void test_merges_across_storage_and_with_another_version(void) {
    g_free(output_of(beckon("pack", diner_path(), "-o", "diner.beckon")));
    g_free(output_of(
        spawn("sh", "-ec", "cp -R \"$1\" old; chmod -R u+w old; sed -i 's/$/\\r/' old/*/*.xml", "sh", diner_path())));
    g_free(output_of(beckon("report", "diner.beckon", "--for", "1d", "--seeds", "1", "-o", "a.json")));
    g_free(output_of(beckon("report", "old", "--for", "1d", "--seeds", "3", "-o", "b.json")));
    g_free(output_of(beckon("report", "--merge", "a.json", "b.json", "-o", "both.html")));
    g_autofree char *page = read_text("both.html");
    assert_contains(page, "seeds 1, 3<");

    write_text("old/needs/fun.xml", "<need id='fun' per_hour='0'/>");
    report("--seeds", "1", "--against", "old", "-o", "a.json");
    report("--seeds", "2", "--against", "old", "-o", "b.json");
    report("--seeds", "1..2", "--against", "old", "-o", "whole.json");
    g_free(output_of(beckon("report", "--merge", "b.json", "a.json", "-o", "merged.json")));
    g_free(output_of(spawn("cmp", "merged.json", "whole.json")));
}

static void assert_merge_refused(const char *make_other, const char *words) {
    g_free(output_of(spawn("sh", "-ec", make_other, "sh", diner_path())));
    assert_refusal(beckon("report", "--merge", "a.json", "b.json", "-o", "merged.json"), 1, words);
    g_free(output_of(spawn("sh", "-c", "rm b.json && ! test -e merged.json")));
}

static void test_merge_refuses_what_does_not_belong_together(void) {
    g_free(output_of(spawn("sh", "-ec", "cp -R \"$1\" game; chmod -R u+w game", "sh", diner_path())));
    write_text("game/scenes/night.xml", "<scene id='night'/>");
#define REPORT "\"$BECKON\" report --for 1h --scene lunch --seeds 3 -o b.json "
    g_free(output_of(spawn("sh", "-c", REPORT "game --seeds 1..2 -o a.json")));
    assert_merge_refused(REPORT "game --seeds 2..3", "a.json and b.json both have seed 2");
    assert_merge_refused(REPORT "game --scene night", "different scenes, 'lunch' and 'night'");
    assert_merge_refused(REPORT "game --for 2h", "different lengths");
    assert_merge_refused(REPORT "\"$1\"", "different versions of diner");
    assert_merge_refused(REPORT "\"$1/../flat\" --scene two", "different packages, diner and flat");
    assert_merge_refused(REPORT "game --against game", "only one was made with --against");
    assert_merge_refused("head -c 500 a.json >b.json", "b.json is not whole JSON");
    assert_merge_refused("jq 'del(.content)' a.json >b.json", "b.json is not a report of this version");
    assert_merge_refused("jq '.seeds = [3, 4, 5]' a.json >b.json", "lacks a whole `needs`");
    assert_refusal(beckon("report", "--merge", "a.json", "--seeds", "4", "-o", "merged.json"), 2, "from the reports");
    assert_refusal(beckon("report", "--merge", "a.json", "-o", "a.json"), 2, "one of the files that are read");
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
    add_scratch_test("/report/kinds-add-up-to-the-whole", test_kinds_add_up_to_the_whole);
    add_scratch_test("/report/counts-those-who-come-and-go", test_counts_those_who_come_and_go);
    add_scratch_test("/merge/sweep-in-parallel-merges-exactly", test_sweep_in_parallel_merges_exactly);
    add_scratch_test("/merge/across-storage-and-with-another-version",
                     test_merges_across_storage_and_with_another_version);
    add_scratch_test("/merge/refuses-what-does-not-belong-together", test_merge_refuses_what_does_not_belong_together);
    add_scratch_test("/report/bad-usage", test_bad_usage);
    return g_test_run();
}
