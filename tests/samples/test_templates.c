/* Each of the editor's templates works in a package that holds nothing else. */
#include "cli/spawn.h"

static void start_from(const char *template) {
    g_autofree char *folder =
        g_test_build_filename(G_TEST_DIST, "..", "editor", "ui", "data", "templates", template, NULL);
    g_free(output_of(spawn("cp", "-R", "--no-preserve=mode", folder, "fresh")));
    write_text("fresh/package.xml", "<package id='fresh' format='2' version='1.0.0'/>");
}

static void add_person(const char *needs) {
    g_autofree char *xml = g_strdup_printf("<agent id='person'>%s</agent>", needs);
    write_text("fresh/person.xml", xml);
}

static void assert_scene(const char *content) {
    g_autofree char *xml = g_strdup_printf("<scene id='trial'>%s</scene>", content);
    write_text("fresh/trial.xml", xml);
    g_autoptr(Outcome) checked = beckon("check", "fresh");
    g_assert_cmpstr(checked->err, ==, "");
    g_autoptr(Outcome) outcome = beckon("test", "fresh");
    assert_contains(outcome->out, "1 passed, 0 failed");
}

static void test_seat(void) {
    start_from("seat");
    add_person("<has need='comfort'/>");
    assert_scene("<place id='it' object='seat'/><place id='ann' object='person' at='3 3'/>"
                 "<expect after='5m' that='distance(ann, it) == 0'/>"
                 "<expect after='16m' that='uses(ann, it) == 1 and ann.comfort > 90'/>");
}

static void test_dispenser(void) {
    start_from("dispenser");
    add_person("<has need='hunger'/>");
    assert_scene("<place id='it' object='dispenser'/><place id='ann' object='person' at='3 3'/>"
                 "<expect after='10m' that=\"ann.hunger > 90 and count(it, 'snack') == 4\"/>"
                 "<expect after='20h' that='uses(ann, it) > 3'/>");
}

static void test_container(void) {
    start_from("container");
    add_person("");
    assert_scene("<place id='it' object='container'/><place id='ann' object='person' at='3 3'/>"
                 "<main><push id='out' to='ann' reason='fetch' next='later'/><wait id='later' for='5m' next='back'/>"
                 "<push id='back' to='ann' reason='store'/></main>"
                 "<expect after='4m' that=\"count(ann, 'supplies') == 1 and count(it, 'supplies') == 2\"/>"
                 "<expect after='9m' that=\"count(it, 'supplies') == 3\"/>");
}

static void test_social(void) {
    start_from("social");
    assert_scene("<place id='ann' object='companion'/><place id='bob' object='companion' at='3 3'/>"
                 "<expect after='11m' that=\"bob.social > 80 and relation(bob, ann, 'friendship') == 5\"/>");
}

static void test_controller(void) {
    start_from("controller");
    write_text("fresh/witness.xml", "<object id='witness'><attribute id='saw' type='flag'/></object>");
    assert_scene("<place id='witness' object='witness'/>"
                 "<main><wait id='watch' until='controller.active' next='see'/>"
                 "<set id='see' variable='witness.saw' to='true'/></main>"
                 "<expect after='59m' that='not witness.saw'/><expect after='181m' that='witness.saw'/>");
}

#define TWO_ROOMS "<map>#####\n#...#\n##.##\n#...#\n#####</map>"
#define ERRAND "<main><go id='walk' on='ann' to='goal' offset='0 0'/></main>"

static void add_goal(void) {
    add_person("");
    write_text("fresh/mat.xml", "<object id='mat'/>");
}

static void test_door(void) {
    start_from("door");
    add_goal();
    assert_scene(TWO_ROOMS "<place id='it' object='door' at='2 2'/><place id='goal' object='mat' at='2 3'/>"
                           "<place id='ann' object='person' at='2 1'/>" ERRAND
                           "<expect after='2m' that='distance(ann, goal) == 0 and not it.open'/>");
}

static void test_stairs(void) {
    start_from("stairs");
    add_goal();
    assert_scene("<map>...\n...\n...</map><map z='3'>...\n...\n...</map><place object='stairs' at='1 1'/>"
                 "<place id='goal' object='mat' at='2 2 3'/><place id='ann' object='person'/>" ERRAND
                 "<expect after='2m' that='distance(ann, goal) == 0'/>");
}

static void test_game_table(void) {
    start_from("game_table");
    add_person("<has need='fun'/>");
    assert_scene("<place id='it' object='game_table'/><place id='ann' object='person' at='3 3'/>"
                 "<place id='bob' object='person' at='4 3'><value of='fun' is='100'/></place>"
                 "<expect after='5m' that='users(it) == 2'/><expect after='23m' that='uses(bob, it) == 1'/>");
}

static void test_workplace(void) {
    start_from("workplace");
    add_person("<works reason='work'/>");
    assert_scene("<place id='it' object='workplace'/><place object='person' at='3 3'/>"
                 "<expect after='25m' that='it.done == 1'/><expect after='110m' that='it.done == 2'/>");
}

static void test_alarm(void) {
    start_from("alarm");
    add_person("");
    assert_scene(
        "<place id='it' object='alarm'/><place id='ann' object='person'/><place id='bob' object='person' at='9 0'/>"
        "<main><push id='order' to='ann' what='it' interaction='ring'/></main>"
        "<expect after='5m' that=\"uses(bob, it, 'look') == 1\"/>");
}

static void test_mood(void) {
    start_from("mood");
    write_text("fresh/toy.xml", "<object id='toy'><interaction id='play'><advertise need='fun' amount='9'/>"
                                "<graph><satisfy id='a'/></graph></interaction></object>");
    add_person("<has need='fun'/><bear effect='mood'/>");
    assert_scene("<place id='ann' object='person'/><expect after='1h' that='abs(ann.fun - 46) &lt; 0.1'/>"
                 "<expect after='121m' that=\"not is(ann, 'mood')\"/>");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/templates/seat-is-sat-on", test_seat);
    add_scratch_test("/templates/dispenser-feeds-from-its-stock", test_dispenser);
    add_scratch_test("/templates/container-gives-and-takes-back", test_container);
    add_scratch_test("/templates/companions-chat-and-make-friends", test_social);
    add_scratch_test("/templates/controller-runs-by-itself", test_controller);
    add_scratch_test("/templates/door-is-walked-through", test_door);
    add_scratch_test("/templates/stairs-lead-up", test_stairs);
    add_scratch_test("/templates/game-table-gathers-players", test_game_table);
    add_scratch_test("/templates/workplace-gets-its-jobs-done", test_workplace);
    add_scratch_test("/templates/alarm-draws-those-nearby", test_alarm);
    add_scratch_test("/templates/mood-slows-a-need-and-wears-off", test_mood);
    return g_test_run();
}
