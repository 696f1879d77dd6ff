/* `beckon tune`, and the aims and averages that it stands on. */
#include "cli/spawn.h"

#include <signal.h>

/* The till takes the price eight times; with `luck`, a random share more each time. Warmth averages 100 + 4 × its
 * drift. Nothing depends on `decoy`. */
static void write_shop(const char *aims, double luck) {
    write_text("shop/package.xml", "<package id='shop' format='2' version='1.0.0'>"
                                   "<attribute id='till' type='number' tracked='true'/>"
                                   "<attribute id='price' type='number' value='10'/>"
                                   "<attribute id='decoy' type='number' value='3'/></package>");
    write_text("shop/warmth.xml", "<need id='warmth' per_hour='-10'/>");
    write_text("shop/cat.xml", "<agent id='cat'><has need='warmth'/></agent>");
    char share[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *stall = g_strdup_printf(
        "<object id='stall'><main><wait id='pause' for='59m' next='sell'/>"
        "<set id='sell' variable='world.till' to='world.till + world.price * (1 + random(0, %s))'/></main></object>",
        g_ascii_dtostr(share, sizeof share, luck));
    write_text("shop/stall.xml", stall);
    g_autofree char *scene = g_strconcat(
        "<scene id='day' length='8h'><place object='stall'/><place id='tom' object='cat'/>", aims, "</scene>", NULL);
    write_text("shop/day.xml", scene);
}

#define TAKINGS "<aim id='takings' that='world.till' from='300' to='400'/>"
#define WARM "<aim id='warm' that=\"average('cat', 'warmth')\" from='80'/>"
#define tune(...) beckon("tune", "shop", __VA_ARGS__)

static void test_finds_the_smallest_round_change(void) {
    write_shop(TAKINGS WARM, 0);
    g_autofree char *before = output_of(spawn("sh", "-c", "cat shop/*"));
    g_autofree char *json = output_of(
        tune("--vary", "(world)/price=1..100", "(world)/decoy=0..9", "--vary", "warmth/per_hour=-20..0", "--json"));
    /* 37.5 and -5 would just do. */
    assert_json(json, ".[0].changes | map([.path, .old, .new])",
                "[[\"(world)/price\",10,38],[\"warmth/per_hour\",-10,-5]]");
    assert_json(json, ".[0] | [.met, (.aims[] | .id, .met, (.old, .mean | round)), .checked]",
                "[true,\"takings\",true,80,304,\"warm\",true,60,80,[11,30]]");
    g_autofree char *after = output_of(spawn("sh", "-c", "cat shop/*"));
    g_assert_cmpstr(after, ==, before);
}

static void test_sheet_gives_what_was_promised(void) {
    write_shop(TAKINGS, 1);
    static const char *const sheets[] = {"tuned.csv", "tuned.xlsx"};
    for (size_t i = 0; i < G_N_ELEMENTS(sheets); i++) {
        g_autofree char *json = output_of(tune("--vary", "*/price=1..100", "-o", sheets[i], "--json"));
        g_free(output_of(spawn("sh", "-c", "rm -rf copy; cp -R shop copy")));
        g_free(output_of(beckon("sheet", "import", "copy", sheets[i])));
        g_autofree char *seeds = query_json(json, ".[0].checked | \"\\(.[0])..\\(.[1])\"");
        g_free(output_of(beckon("report", "copy", "--seeds", seeds, "-o", "report.json")));
        g_autofree char *report = read_text("report.json"), *promised = query_json(json, ".[0].aims[0].mean");
        assert_json(report, ".[0].aims[0].mean", promised);
        assert_json(report, ".[0].aims[0] | [.met, .value.min < .value.max]", "[true,true]");
    }
    g_autofree char *again = output_of(beckon("tune", "copy", "--vary", "*/price=1..100"));
    assert_contains(again, "Nothing needs to change.");
}

static void test_same_on_any_number_of_cores(void) {
    write_shop(TAKINGS WARM, 1);
    g_autofree char *one = output_of(tune("--vary", "(world)/*=0..100", "warmth/per_hour=-20..0", "--threads", "1"));
    g_autofree char *five = output_of(tune("--vary", "(world)/*=0..100", "warmth/per_hour=-20..0", "--threads", "5"));
    g_assert_cmpstr(one, ==, five);
    assert_contains(one, "met     warm: 60 → 80, to be 80 or more\n");
}

static void test_durations_stay_durations(void) {
    write_shop("<aim id='takings' that='world.till' from='160'/>", 0);
    g_autofree char *words = output_of(tune("--vary", "stall/main/pause/for=10m..2h"));
    assert_contains(words, "stall/main/pause/for: 59m → 28m\n");
}

static void test_out_of_reach_names_the_bound(void) {
    write_shop(TAKINGS WARM, 0);
    g_autoptr(Outcome) outcome = tune("--vary", "(world)/price=1..20", "(world)/decoy=0..9", "warmth/per_hour=-20..0");
    g_assert_cmpint(outcome->status, ==, 1);
    assert_contains(outcome->out,
                    "Takings is out of reach: the nearest is 160, with (world)/price at its upper bound 20.");
    assert_contains(outcome->out, "warmth/per_hour: -10 → -5\n");
    g_assert_null(strstr(outcome->out, "decoy"));

    g_autoptr(Outcome) useless = tune("--vary", "(world)/decoy=0..9", "--json");
    assert_json(useless->out, ".[0] | [.met, .changes, .aims[0].nearest]", "[false,[],80]");
    g_autoptr(Outcome) hurried = tune("--vary", "(world)/price=1..100", "--runs", "1", "--json");
    assert_json(hurried->out, ".[0] | [.candidates, (.aims[0].text | test(\"so few\"))]", "[1,true]");
}

static void test_values_that_break_the_content_are_passed_by(void) {
    write_shop(WARM, 0);
    g_autofree char *json = output_of(tune("--vary", "warmth/min=0..200", "--json"));
    assert_json(json, ".[0] | [.met, .changes[0].new < 100]", "[true,true]");
    write_text("shop/stall.xml",
               "<object id='stall'><main><set id='spin' variable='world.till' to='1' next='spin'/></main></object>");
    assert_refusal(tune("--vary", "warmth/min=0..200"), 1, "mend the content's error before tuning it: on seed 1, ");
}

/* Linux lists the signals that a process catches. */
static gboolean catches_interrupt(GSubprocess *process) {
    g_autofree char *path = g_strdup_printf("/proc/%s/status", g_subprocess_get_identifier(process));
    g_autofree char *status = read_text(path);
    return (g_ascii_strtoull(strstr(status, "SigCgt:") + strlen("SigCgt:"), NULL, 16) >> (SIGINT - 1) & 1) != 0;
}

static void test_interrupt_ends_it_in_words(void) {
    if (!g_file_test("/proc/self/status", G_FILE_TEST_EXISTS)) {
        g_test_skip("there is no /proc");
        return;
    }
    write_shop(TAKINGS, 0);
    write_text("shop/day.xml", "<scene id='day' length='30000d'><place object='stall'/>" TAKINGS "</scene>");
    g_autoptr(GSubprocess) process = g_subprocess_new(G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL, g_getenv("BECKON"), "tune",
                                                      "shop", "--vary", "*/price=1..9", "--seeds", "1..1000", NULL);
    while (!catches_interrupt(process))
        g_usleep(10000);
    g_subprocess_send_signal(process, SIGINT);
    g_autofree char *said = NULL;
    g_assert_true(g_subprocess_communicate_utf8(process, NULL, NULL, NULL, &said, NULL));
    g_assert_cmpint(g_subprocess_get_exit_status(process), ==, 1);
    assert_contains(said, "stopped before anything was measured");
}

static void test_bad_usage(void) {
    write_shop(TAKINGS, 0);
    assert_refusal(beckon("tune", "shop"), 2, "--vary");
    assert_refusal(tune("--vary", "(world)/prize=1..2"), 2, "the nearest are: (world)/price");
    assert_refusal(tune("--vary", "(world)/price"), 2, "PATH=LOW..HIGH");
    assert_refusal(tune("--vary", "(world)/price=5..1"), 2, "is empty");
    assert_refusal(tune("--vary", "(world)/price=5..5"), 2, "is empty");
    assert_refusal(tune("--vary", "(world)/price=1..lots"), 2, "which 'lots' is not");
    assert_refusal(tune("--vary", "(world)/price=1..2", "--scene", "night"), 2, "choose from: day");
    assert_refusal(tune("--vary", "(world)/price=1..2", "-o", "a.txt"), 2, "FILE.csv");
    assert_refusal(beckon("tune", diner_path(), "--vary", "counter/order/hunger=1..2"), 2, "'lunch' has no aim");
    assert_refusal(beckon("tune", diner_path(), "--vary", "counter/order/fun=1..2"), 2, "no value to start from");
    assert_refusal(beckon("tune", diner_path(), "--vary", "counter/order/eat=1.2..1.8"), 2, "must be whole");
}

/* ---- average() ---- */

static void test_average_covers_objects_and_time(void) {
    write_shop("", 0);
    write_text("shop/kitten.xml",
               "<agent id='kitten' extends='cat'><has need='warmth' start='20' per_hour='0'/></agent>");
    write_text("shop/day.xml",
               "<scene id='day' length='8h'><place id='tom' object='cat'/>"
               "<main><wait id='first' for='4h' next='born'/><create id='born' object='kitten' next='rest'/>"
               "<wait id='rest' for='1d'/></main>"
               "<expect that=\"average('kitten', 'warmth') == 0\" after='1h'/>"
               "<expect that=\"abs(average('cat', 'warmth') - 95) &lt; 0.000001\" after='1h'/>"
               "<expect that=\"abs(average('kitten', 'warmth') - 20) &lt; 0.000001\"/>"
               "<expect that=\"abs(average('cat', 'warmth') - (8 * 60 + 4 * 20) / 12) &lt; 0.05\"/></scene>");
    g_free(output_of(beckon("test", "shop")));
}

static void test_average_is_saved(void) {
    write_shop(WARM, 0);
    g_free(output_of(beckon("run", "shop", "--for", "3h7s", "--save", "early.save")));
    g_free(output_of(beckon("run", "shop", "--load", "early.save", "--for", "2h", "--save", "parts.save")));
    g_free(output_of(beckon("run", "shop", "--for", "5h7s", "--save", "whole.save")));
    g_free(output_of(spawn("cmp", "parts.save", "whole.save")));

    /* Once no aim asks for it, it leaves no trace. */
    write_shop("", 0);
    g_free(output_of(beckon("run", "shop", "--load", "early.save", "--for", "2h", "--save", "parts.save")));
    g_free(output_of(beckon("run", "shop", "--for", "5h7s", "--save", "plain.save")));
    g_free(output_of(spawn("sh", "-c", "cmp parts.save plain.save && ! cmp -s plain.save whole.save")));
}

static void test_report_shows_aims_and_tracked_attributes(void) {
    write_shop(TAKINGS "<aim id='cool' name='Not &lt;hot&gt;' that=\"average('cat', 'warmth')\" to='70'/>", 0);
    g_autofree char *said = output_of(beckon("report", "shop", "--seeds", "1..2", "-o", "report.json"));
    assert_contains(said, "Aims that are missed: Takings (80, to be 300 to 400)\n");
    g_autofree char *json = read_text("report.json");
    assert_json(json, ".[0] | [.minutes, (.aims[] | .id, .from, .to, (.mean | round), .met)]",
                "[480,\"cool\",null,70,60,true,\"takings\",300,400,80,false]");
    assert_json(json, ".[0].tracked[] | [.kind, .attribute, .lowest.mean, .last.mean, .by_time[0, 26].mean]",
                "[\"(world)\",\"till\",0,80,0,40]");
    g_free(output_of(beckon("report", "shop", "--seeds", "1..2", "-o", "report.html")));
    g_autofree char *page = read_text("report.html");
    assert_contains(page, "Not &lt;hot&gt;");
    assert_contains(page, "World ▸ Till");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/tune/finds-the-smallest-round-change", test_finds_the_smallest_round_change);
    add_scratch_test("/tune/sheet-gives-what-was-promised", test_sheet_gives_what_was_promised);
    add_scratch_test("/tune/same-on-any-number-of-cores", test_same_on_any_number_of_cores);
    add_scratch_test("/tune/durations-stay-durations", test_durations_stay_durations);
    add_scratch_test("/tune/out-of-reach-names-the-bound", test_out_of_reach_names_the_bound);
    add_scratch_test("/tune/values-that-break-the-content-are-passed-by",
                     test_values_that_break_the_content_are_passed_by);
    add_scratch_test("/tune/interrupt-ends-it-in-words", test_interrupt_ends_it_in_words);
    add_scratch_test("/tune/bad-usage", test_bad_usage);
    add_scratch_test("/average/covers-objects-and-time", test_average_covers_objects_and_time);
    add_scratch_test("/average/is-saved", test_average_is_saved);
    add_scratch_test("/aims/report-shows-them-and-tracked-attributes", test_report_shows_aims_and_tracked_attributes);
    return g_test_run();
}
