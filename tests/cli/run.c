/* `beckon run` and `beckon explain`, and what all commands share. */
#include "cli/spawn.h"

#define run_diner(...) output_of(beckon("run", diner_path(), __VA_ARGS__))

static void test_help_and_version(void) {
    g_autofree char *version = output_of(beckon("--version")), *help = output_of(beckon("--help"));
    g_assert_cmpstr(version, ==, "beckon " BECKON_VERSION "\n");
    assert_refusal(spawn(g_getenv("BECKON")), 2, "Usage: beckon COMMAND");
    assert_refusal(beckon("dance"), 2, "no command 'dance'");
    static const char *const commands[] = {"new",     "check", "pack",  "unpack", "run",
                                           "explain", "test",  "sheet", "report"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *line = g_strdup_printf("\n  %s ", commands[i]);
        assert_contains(help, line);
        assert_refusal(beckon(commands[i]), 2, "too few arguments");
        assert_refusal(beckon(commands[i], "--nonsense"), 2, "--nonsense");
    }
}

static void test_manual_has_every_option(void) {
    g_autofree char *manual = read_text(g_test_get_filename(G_TEST_DIST, "..", "docs", "command-line.md", NULL));
    g_autofree char *help = output_of(beckon("--help"));
    g_auto(GStrv) commands = g_regex_split_simple("^  (\\w+) ", help, G_REGEX_MULTILINE, 0);
    g_assert_cmpuint(g_strv_length(commands), >, 1);
    for (guint c = 1; c < g_strv_length(commands); c += 2) {
        g_autofree char *own = output_of(beckon(commands[c], "--help"));
        g_auto(GStrv) options = g_regex_split_simple("(--[a-z-]+)", own, 0, 0);
        for (guint i = 1; i < g_strv_length(options); i += 2)
            assert_contains(manual, options[i]);
    }
}

static void test_story_has_a_line_for_each_run(void) {
    g_autofree char *story = run_diner("--for", "15m");
    assert_contains(story, ": 4 agents and 5 objects, for 15m\n\nDay 1\n");
    assert_contains(story, "11:00  Ann  Order lunch (till) to eat, for 10m  hunger 20 → 80\n");
    assert_contains(story, "11:00  Bob  Order lunch (till) to eat; still at it\n");
    assert_contains(story, "11:00  Cyd  Order lunch (till) to eat, but leaves after 12m in line");
    assert_contains(story, "\nThe end, at 11:15\n       Ann  hunger  79");
    g_assert_null(strchr(story, '\033'));
}

static void test_story_nests_prerequisites_but_not_interruptions(void) {
    write_text("pet/package.xml", "<package id='pet' format='1' version='1.0.0'/>");
    write_text("pet/cat.xml", "<agent id='cat'/>");
    write_text("pet/knead.xml", "<reason id='get_cosy'/>");
    write_text("pet/rug.xml",
               "<object id='rug' physical='false' auto='true'>"
               "<interaction id='nap'><first reason='get_cosy'/><graph><wait id='a' for='1h'/></graph></interaction>"
               "<interaction id='knead'><serve reason='get_cosy' priority='1'/><graph><wait id='a' "
               "for='1m'/></graph></interaction>"
               "<interaction id='bolt'><graph><say id='a' text='Hiss'/></graph></interaction></object>");
    write_text("pet/scene.xml",
               "<scene id='den'><place id='tom' object='cat'/><main>"
               "<push id='a' to='tom' what='rug' interaction='nap' next='b'/><wait id='b' for='11m' next='c'/>"
               "<push id='c' to='tom' what='rug' interaction='bolt' urgency='90'/></main></scene>");
    g_autofree char *story = output_of(beckon("run", "pet"));
    assert_contains(story, "00:00  Tom  Nap (rug), but breaks off after 10m for “Bolt”\n"
                           "00:00  Tom  └ Knead (rug) to get cosy, for 1m\n"
                           "00:11  Tom  Bolt (rug)\n"
                           "00:11  Tom  says “Hiss”\n");
}

static void test_events_are_lines_of_json(void) {
    g_autofree char *events = run_diner("--for", "15m", "--events");
    assert_json(events, "map(select(.agent == \"ann\" and .object == \"till\") | .event)[:4]",
                "[\"claimed\",\"started\",\"finished\",\"released\"]");
    assert_contains(
        events,
        "\"event\":\"claimed\",\"agent\":\"ann\",\"object\":\"till\",\"interaction\":\"order\",\"reason\":\"eat\"");
    assert_json(events, "map(.tick) | . == sort", "true");
}

static void test_json_gives_the_final_state(void) {
    g_autofree char *state = run_diner("--for", "6m", "--json");
    assert_json(state, ".[0] | [.tick, (.hash | test(\"^[0-9a-f]{16}$\"))]", "[180,true]");
    assert_json(state, ".[0].objects[0]",
                "{\"id\":\"till\",\"definition\":\"counter\",\"at\":[1,1],\"needs\":{},\"attributes\":{\"price\":1.25,"
                "\"code\":\"007\",\"motto\":\"=1+1\",\"clean\":true},\"stock\":{},\"claims\":3}");
    assert_json(state, ".[0].objects[] | select(.id == \"dee\") | .needs.rest * 10 | round", "998");
    g_autofree char *whole = run_diner("--json");
    assert_json(whole, ".[0].tick", "3600");
}

static void test_seed_alone_decides(void) {
    g_autofree char *first = run_diner("--for", "1d", "--seed", "7", "--events");
    g_autofree char *again = run_diner("--for", "1d", "--seed", "7", "--events");
    g_autofree char *other = run_diner("--for", "1d", "--seed", "8", "--events");
    g_assert_cmpstr(first, ==, again);
    g_assert_cmpstr(first, !=, other);
}

static void test_save_and_load_equal_not_stopping(void) {
    g_autofree char *whole = run_diner("--for", "3h", "--events"), *state = run_diner("--for", "3h", "--json");
    g_autofree char *before = run_diner("--for", "5m", "--events", "--save", "mid way é.save");
    g_autofree char *after = run_diner("--load", "mid way é.save", "--for", "175m", "--events");
    g_autofree char *joined = g_strconcat(before, after, NULL);
    g_assert_cmpstr(joined, ==, whole);
    g_autofree char *resumed = run_diner("--load", "mid way é.save", "--for", "175m", "--json");
    g_assert_cmpstr(resumed, ==, state);
    g_autofree char *story = run_diner("--load", "mid way é.save", "--for", "6m");
    assert_contains(story, "11:10  Ann  finishes “Order lunch” at till\n");
    assert_refusal(beckon("run", diner_path(), "--load", "mid way é.save", "--scene", "dinner"), 2, "scene 'lunch'");
}

static void test_profile_finds_the_busy_graph(void) {
    write_text("busy/package.xml", "<package id='busy' format='1' version='1.0.0'/>");
    write_text("busy/clock.xml", "<object id='clock' auto='true'><attribute id='n' type='number'/>\n"
                                 "<main><set id='count' variable='me.n' to='1'/></main></object>");
    write_text("busy/scene.xml", "<scene id='hall' length='10m'/>");
    g_autofree char *json = output_of(beckon("run", "busy", "--profile", "--json"));
    assert_json(json, ".[0].profile[0] | [.kind, .name, .file, .line, .count, .work]",
                "[\"graph\",\"clock.main\",\"busy/clock.xml\",2,300,300]");
    g_autofree char *text = output_of(beckon("run", "busy", "--profile"));
    assert_contains(text, "300         300  clock.main  (busy/clock.xml:2)");
}

static void test_bad_usage_and_input(void) {
    assert_refusal(beckon("run", diner_path(), "--for", "soon"), 2, "--for takes a duration");
    assert_refusal(beckon("run", diner_path(), "--for=-5m"), 2, "--for takes a duration");
    assert_refusal(beckon("run", diner_path(), "--for", "1e300"), 2, "--for takes a duration");
    assert_refusal(beckon("run", diner_path(), "--seed", "1.5"), 2, "--seed takes a whole number");
    assert_refusal(beckon("run", diner_path(), "--events", "--json"), 2, "cannot go with");
    assert_refusal(beckon("run", diner_path(), "--scene", "dinner"), 2, "choose from: lunch");
    assert_refusal(beckon("run", diner_path(), "--load", "nowhere"), 2, "cannot read nowhere");
    assert_refusal(beckon("run", diner_path(), "--json", "--save", "no/where"), 2, "cannot write no/where");
    assert_refusal(beckon("run", "nowhere"), 2, "nowhere");

    write_text("junk", "This is neither a package nor a saved world.");
    write_text("empty", "");
    assert_refusal(beckon("run", "junk"), 1, "[not-a-package]");
    assert_refusal(beckon("run", diner_path(), "--load", "junk"), 1, "cannot load junk");
    assert_refusal(beckon("run", diner_path(), "--load", "empty"), 1, "cannot load empty");
    write_text("bare/package.xml", "<package id='bare' format='1' version='1.0.0'/>");
    assert_refusal(beckon("run", "bare"), 2, "define no scene");
    write_text("bare/a.xml", "<need id='a'>\n<pont/></need>");
    write_text("bare/b.xml", "<need id='b'");
    assert_refusal(beckon("run", "bare"), 1, "bare/a.xml:2: error: ");
    assert_refusal(beckon("test", "bare"), 1, "bare/b.xml:1: error: ");
}

static void test_lost_output_is_an_error(void) {
    if (!g_file_test("/dev/full", G_FILE_TEST_EXISTS)) {
        g_test_skip("this system has no full device");
        return;
    }
    assert_refusal(spawn("sh", "-c", "\"$BECKON\" run \"$0\" --json >/dev/full", diner_path()), 2,
                   "cannot write the output");
}

static void test_explain_scores_free_will(void) {
    g_autofree char *json = output_of(beckon("explain", diner_path(), "--scene", "lunch", "--agent", "ann", "--json"));
    /* A gain of 60, at a distance of 1 with an attenuation of 0.05. */
    assert_json(json, ".[0].candidates[0] | [.object, .interaction, .distance, (.score * 1.05 | round), .gains]",
                "[\"till\",\"order\",1,60,{\"hunger\":60}]");
    assert_json(json, ".[0].rejected | map(select(.object != \"seat\") | .why)",
                "[\"low_score\",\"condition\",\"unreachable\"]");
    g_autofree char *text = output_of(beckon("explain", diner_path(), "--agent", "Ann"));
    assert_contains(text, "Ann at 11:00, choosing by free will\n");
    assert_contains(text, "57.14       1.0  hunger +60.0\n");
}

static void test_explain_ranks_a_reason_later_on(void) {
    g_autofree char *json =
        output_of(beckon("explain", diner_path(), "--agent", "dee", "--reason", "eat", "--after", "1m", "--json"));
    assert_json(json, ".[0].candidates | map([.object, .priority, has(\"score\")])", "[[\"snacks\",10,false]]");
    assert_json(json, ".[0].rejected | map([.object, .why, (.detail | test(\"ann\"))])", "[[\"till\",\"taken\",true]]");
    assert_refusal(beckon("explain", diner_path()), 2, "--agent");
    assert_refusal(beckon("explain", diner_path(), "--agent", "till"), 2, "choose from: ann, bob, cyd, dee");
    assert_refusal(beckon("explain", diner_path(), "--agent", "ann", "--reason", "drink"), 2, "no reason 'drink'");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/beckon/help-and-version", test_help_and_version);
    add_scratch_test("/beckon/manual-has-every-option", test_manual_has_every_option);
    add_scratch_test("/beckon/lost-output-is-an-error", test_lost_output_is_an_error);
    add_scratch_test("/run/story-has-a-line-for-each-run", test_story_has_a_line_for_each_run);
    add_scratch_test("/run/story-nests-prerequisites-but-not-interruptions",
                     test_story_nests_prerequisites_but_not_interruptions);
    add_scratch_test("/run/events-are-lines-of-json", test_events_are_lines_of_json);
    add_scratch_test("/run/json-gives-the-final-state", test_json_gives_the_final_state);
    add_scratch_test("/run/seed-alone-decides", test_seed_alone_decides);
    add_scratch_test("/run/save-and-load-equal-not-stopping", test_save_and_load_equal_not_stopping);
    add_scratch_test("/run/profile-finds-the-busy-graph", test_profile_finds_the_busy_graph);
    add_scratch_test("/run/bad-usage-and-input", test_bad_usage_and_input);
    add_scratch_test("/explain/scores-free-will", test_explain_scores_free_will);
    add_scratch_test("/explain/ranks-a-reason-later-on", test_explain_ranks_a_reason_later_on);
    return g_test_run();
}
