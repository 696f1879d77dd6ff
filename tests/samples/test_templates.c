/* Each of the editor's templates works in a package that holds nothing else. */
#include "cli/spawn.h"

static void start_from(const char *template) {
    g_autofree char *folder =
        g_test_build_filename(G_TEST_DIST, "..", "editor", "ui", "data", "templates", template, NULL);
    g_free(output_of(spawn("cp", "-R", "--no-preserve=mode", folder, "fresh")));
    write_text("fresh/package.xml", "<package id='fresh' format='1' version='1.0.0'/>");
    g_autoptr(Outcome) outcome = beckon("check", "fresh");
    g_assert_cmpstr(outcome->err, ==, "");
    g_assert_cmpint(outcome->status, ==, 0);
}

static void add_person(const char *needs) {
    g_autofree char *xml = g_strdup_printf("<agent id='person'>%s</agent>", needs);
    write_text("fresh/person.xml", xml);
}

static void assert_scene(const char *content) {
    g_autofree char *xml = g_strdup_printf("<scene id='trial'>%s</scene>", content);
    write_text("fresh/trial.xml", xml);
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

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/templates/seat-is-sat-on", test_seat);
    add_scratch_test("/templates/dispenser-feeds-from-its-stock", test_dispenser);
    add_scratch_test("/templates/container-gives-and-takes-back", test_container);
    add_scratch_test("/templates/companions-chat-and-make-friends", test_social);
    add_scratch_test("/templates/controller-runs-by-itself", test_controller);
    return g_test_run();
}
