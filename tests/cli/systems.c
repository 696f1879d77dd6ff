/* Causes, effects, jobs, gatherings, goods and floors, as each command tells them. */
#include "cli/spawn.h"

#define PACKAGE "<package id='inn' format='2' version='1.0.0'><attribute id='till' type='number' value='7'/></package>"

static char *report_of(const char *package, char **findings) {
    *findings = output_of(beckon("report", package, "--for", "1h", "--seeds", "1", "-o", "report.json"));
    return read_text("report.json");
}

static void write_guest(void) {
    write_text("inn/package.xml", PACKAGE);
    write_text("inn/fun.xml", "<need id='fun' start='10' per_hour='0'/>");
    write_text("inn/guest.xml", "<agent id='guest'><has need='fun'/></agent>");
}

static void test_a_failure_says_why_everywhere(void) {
    write_guest();
    write_text("inn/claw.xml", "<object id='claw'><interaction id='play'><advertise need='fun' amount='50'/><graph>"
                               "<wait id='steer' for='1m' next='grab'/><test id='grab' that='world.till > 9'/>"
                               "</graph></interaction></object>");
    write_text("inn/scene.xml", "<scene id='day' length='2m'><place id='claw' object='claw'/>"
                                "<place id='ann' object='guest'/><expect that='ann.fun > 10'/></scene>");
    const char *words = "at node “grab”, `world.till > 9` is false";
    g_autofree char *events = output_of(beckon("run", "inn", "--events"));
    assert_json(events, "map(select(.event == \"failed\"))[0] | [.why, .node, .graph]",
                "[\"node\",\"grab\",\"claw.play\"]");
    g_autofree char *story = output_of(beckon("run", "inn"));
    assert_contains(story, words);
    g_autoptr(Outcome) tested = beckon("test", "inn");
    assert_contains(tested->out, words);
    assert_contains(tested->out, "Give that node an `else`");

    g_autofree char *findings = NULL, *report = report_of("inn", &findings);
    assert_contains(findings, "Claw ▸ Play (its graph failed at “grab”)");
    g_autofree char *tick = query_json(events, "map(select(.event == \"failed\"))[0].tick");
    assert_json(report, ".[0].failures[0].example.tick", tick);
    assert_json(report, ".[0].failures | map([.interaction, .why, .node, .example.agent])",
                "[[\"claw.play\",\"node\",\"grab\",\"ann\"]]");
}

static void test_changing_lines_is_no_mishap(void) {
    write_guest();
    write_text("inn/desk.xml", "<object id='desk'><slot id='front' line='3'/><interaction id='ask'>"
                               "<advertise need='fun' amount='90'/><graph><satisfy id='talk' over='30m'/></graph>"
                               "</interaction></object>");
    write_text("inn/scene.xml",
               "<scene id='day'><place id='desk' object='desk'/><place id='ann' object='guest'/>"
               "<place id='bob' object='guest'/><main><wait id='pause' for='5m' next='open'/>"
               "<create id='open' object='desk' next='rest'/><wait id='rest' for='1d'/></main></scene>");
    g_autofree char *findings = NULL, *report = report_of("inn", &findings);
    assert_json(report, ".[0] | [.failures[].why, (.lines[] | .joined.mean, .left.mean)]", "[\"moved\",1,0]");
    g_assert_cmpstr(findings, ==, "Wrote report.json\n");
}

static void test_effects(void) {
    write_guest();
    write_text("inn/merry.xml", "<effect id='merry' for='15m' stacks='2'><favour need='fun' times='2'/></effect>");
    write_text("inn/bored.xml", "<effect id='bored' need='fun' below='20'/>");
    write_text("inn/toy.xml", "<object id='toy'><interaction id='play'><advertise need='fun' amount='1'/><graph>"
                              "<wait id='play' for='1d'/></graph></interaction></object>");
    write_text("inn/scene.xml",
               "<scene id='day'><place id='ann' object='guest'><bear effect='merry' stacks='2'/></place>"
               "<place id='bob' object='guest'/><place id='toy' object='toy'/></scene>");
    g_autofree char *events = output_of(beckon("run", "inn", "--events"));
    assert_json(events, "map(select(.effect == \"merry\") | [.event, .object, .count])",
                "[[\"applied\",\"ann\",2],[\"lifted\",\"ann\",0]]");
    g_autofree char *story = output_of(beckon("run", "inn"));
    assert_contains(story, "00:15  Ann  is no longer “Merry”\n");
    g_autofree char *state = output_of(beckon("run", "inn", "--for", "5m", "--json"));
    assert_json(state, ".[0].objects[0].effects.merry", "{\"stacks\":2,\"minutes\":10}");
    g_autofree char *why = output_of(beckon("explain", "inn", "--agent", "ann", "--json"));
    assert_json(why, ".[0].candidates[0].factors", "[{\"effect\":\"merry\",\"need\":\"fun\",\"times\":4}]");

    g_autofree char *findings = NULL, *report = report_of("inn", &findings);
    assert_json(report, ".[0].effects | map([.kind, .effect, (.share.mean * 8, .minutes.mean | round)])",
                "[[\"guest\",\"bored\",8,120],[\"guest\",\"merry\",1,15]]");
    assert_contains(findings, "last more than a quarter of the time: Guest ▸ Bored (100% of the time)\n");
}

/* Of three jobs, one is done, one expires meanwhile, and one is still under way. */
static void test_jobs(void) {
    write_text("inn/package.xml", PACKAGE);
    write_text("inn/sweep.xml", "<reason id='sweep'/>");
    write_text("inn/maid.xml", "<agent id='maid'><works reason='sweep'/></agent>");
    write_text("inn/broom.xml", "<object id='broom'><interaction id='use'><serve reason='sweep' priority='10'/><graph>"
                                "<wait id='work' for='40m'/></graph></interaction><init>"
                                "<post id='one' reason='sweep' next='two'/>"
                                "<post id='two' reason='sweep' expires='10m' next='three'/>"
                                "<post id='three' reason='sweep'/></init></object>");
    write_text("inn/scene.xml",
               "<scene id='day'><place id='broom' object='broom'/><place id='meg' object='maid'/></scene>");
    g_autofree char *events = output_of(beckon("run", "inn", "--events"));
    assert_json(
        events,
        "map(select(.job and (.event | test(\"posted|expired|finished\")))) | group_by(.job) | map(map(.event))",
        "[[\"posted\",\"finished\"],[\"posted\",\"expired\"],[\"posted\"]]");
    g_autofree char *story = output_of(beckon("run", "inn"));
    assert_contains(story, "finds nobody for the job “Sweep” in time\n");
    g_autofree char *state = output_of(beckon("run", "inn", "--for", "5m", "--json"));
    assert_json(state, ".[0].jobs | map([.reason, .poster, .worker, (.expires | values | round)])",
                "[[\"sweep\",\"broom\",\"meg\"],[\"sweep\",\"broom\",null,5],[\"sweep\",\"broom\",null]]");

    g_autofree char *findings = NULL, *report = report_of("inn", &findings);
    assert_json(report, ".[0].jobs[0] | [.posted, .done, .expired, .waiting, .minutes, .longest] | map(.mean | round)",
                "[3,1,1,1,50,40]");
    assert_contains(findings, "Sweep (3 posted, 1 done, 1 expired, 1 waiting)");
}

static void test_gatherings(void) {
    write_guest();
    write_text("inn/table.xml", "<object id='table'><slot id='seat' capacity='3'/><interaction id='play'>"
                                "<advertise need='fun' amount='20'/><gather min='3'/><graph><wait id='deal' for='25m'/>"
                                "</graph></interaction></object>");
    write_text("inn/scene.xml", "<scene id='day'><place id='table' object='table'/><place id='ann' object='guest'/>"
                                "<place id='bob' object='guest'/><place id='cyd' object='guest'/><main>"
                                "<wait id='pause' for='40m' next='go'/><destroy id='go' what='cyd' next='rest'/>"
                                "<wait id='rest' for='1d'/></main></scene>");
    g_autofree char *why = output_of(beckon("explain", "inn", "--agent", "ann", "--after", "50m", "--json"));
    assert_json(why, ".[0].rejected | map(.why | test(\"too_few|backoff\"))", "[true]");
    g_autofree char *findings = NULL, *report = report_of("inn", &findings);
    assert_json(report, ".[0].gatherings[0] | [.interaction, .held.mean, .members.mean, .deserted.mean]",
                "[\"table.play\",2,6,1]");
    assert_contains(findings, "often deserted: Table ▸ Play (2 held, 1 deserted)\n");
}

static void test_goods_and_floors(void) {
    write_guest();
    write_text("inn/stew.xml", "<item id='stew' keeps='20m'/>");
    write_text("inn/pot.xml", "<object id='pot'><stock item='stew' count='4'/><interaction id='lift'>"
                              "<advertise need='fun' amount='50'/><graph><pick_up id='grip' next='stand'/>"
                              "<wait id='stand' for='1d'/></graph></interaction></object>");
    write_text("inn/scene.xml",
               "<scene id='day'><map>...</map><map z='3'>....</map><place id='pot' object='pot' at='0 0 3'/>"
               "<place id='ann' object='guest' at='1 0 3'/><place id='bob' object='guest' at='3 0 3'>"
               "<value of='fun' is='100'/></place></scene>");
    g_autofree char *plain = output_of(beckon("run", "inn", "--events"));
    g_autofree char *all = output_of(beckon("run", "inn", "--events", "--all-events"));
    const char *goods =
        "map(select(.event | test(\"stocked|held\")) | [.event, .object, .holder, .item, .count, .why])";
    assert_json(plain, goods, "[]");
    assert_json(all, goods,
                "[[\"held\",\"pot\",\"ann\",null,null,null],[\"stocked\",\"pot\",null,\"stew\",0,\"spoiled\"]]");
    g_autofree char *state = output_of(beckon("run", "inn", "--json"));
    assert_json(state, ".[0] | [.objects[0].holder, .objects[1].holds, .objects[1].floor, (.floors[] | .z, .width)]",
                "[\"ann\",[\"pot\"],3,0,3,3,4]");
    g_autofree char *why = output_of(beckon("explain", "inn", "--agent", "bob", "--after", "5m", "--json"));
    assert_json(why, ".[0].rejected[0].why", "carried");

    g_autofree char *findings = NULL, *report = report_of("inn", &findings);
    assert_json(report, ".[0].spoiled | map([.item, .kind, .count.mean])", "[[\"stew\",\"pot\",4]]");
    assert_contains(findings, "Items that spoil: Stew in Pot (4 a run)\n");
}

static void test_first_stock_spoils_too(void) {
    write_guest();
    write_text("inn/stew.xml", "<item id='stew' keeps='20m'/>");
    write_text("inn/pot.xml", "<object id='pot'><stock item='stew' count='4'/></object>");
    write_text("inn/scene.xml", "<scene id='day'><main><create id='make' object='pot' next='pause'/>"
                                "<wait id='pause' for='25m'/></main></scene>");
    g_autofree char *findings = NULL, *report = report_of("inn", &findings);
    assert_json(report, ".[0].spoiled[0].count.mean", "4");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/causes/a-failure-says-why-everywhere", test_a_failure_says_why_everywhere);
    add_scratch_test("/causes/changing-lines-is-no-mishap", test_changing_lines_is_no_mishap);
    add_scratch_test("/systems/effects", test_effects);
    add_scratch_test("/systems/jobs", test_jobs);
    add_scratch_test("/systems/gatherings", test_gatherings);
    add_scratch_test("/systems/goods-and-floors", test_goods_and_floors);
    add_scratch_test("/systems/first-stock-spoils-too", test_first_stock_spoils_too);
    return g_test_run();
}
