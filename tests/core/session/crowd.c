/* What the session makes of a crowd: the census, the last hour, short rankings and the causes of trouble. */
#include "core/session/blame.h"
#include "core/session/census.h"
#include "core/session/last-hour.h"
#include "core/session/ranking.h"
#include "core/session/support.h"

static const char CANTEEN[] = "tests/packages/canteen";
static const uint64_t MINUTE = 30;

static EdHead head_of(EdSession *session, const char *name) {
    g_autoptr(GArray) heads = ed_census_take(session);
    for (guint i = 0; i < heads->len; i++)
        if (g_array_index(heads, EdHead, i).lane->agent == object_named(session, name))
            return g_array_index(heads, EdHead, i);
    g_assert_not_reached();
}

static void test_census_is_of_the_moment_on_show(void) {
    g_auto(Bench) bench = bench_open(CANTEEN);
    go_to(bench.session, 40 * MINUTE);
    g_assert_cmphex(head_of(bench.session, "prisoner").plights, ==,
                    ED_PLIGHT_STUCK | ED_PLIGHT_IN_WANT | ED_PLIGHT_IDLE);
    g_assert_cmpstr(head_of(bench.session, "prisoner").progress.last_failure->trouble->why, ==, "unreachable");
    g_assert_cmphex(head_of(bench.session, "diner_6").plights, ==,
                    ED_PLIGHT_STUCK | ED_PLIGHT_IN_WANT | ED_PLIGHT_WAITING);
    go_to(bench.session, 2 * MINUTE);
    g_assert_cmphex(head_of(bench.session, "diner_6").plights, ==, ED_PLIGHT_WAITING);
    g_assert_cmpstr(head_of(bench.session, "diner_6").need, ==, "hunger");

    g_autoptr(GArray) heads = ed_census_take(bench.session);
    ed_census_sort(heads, ED_BY_NAME);
    g_assert_cmpstr(g_array_index(heads, EdHead, 1).lane->name, ==, "Diner 2");
    g_assert_cmpstr(g_array_index(heads, EdHead, 9).lane->name, ==, "Diner 10");
}

/* Six come at once, and each takes nine minutes: by minute 20, one has waited 9, one 18 and three 20. */
static void test_waiting_adds_up_at_the_bottleneck(void) {
    g_auto(Bench) bench = bench_open(CANTEEN);
    go_to(bench.session, 60 * MINUTE);
    go_to(bench.session, 20 * MINUTE);
    g_autoptr(GArray) pressures = ed_last_hour_pressures(bench.session);
    const EdPressure *worst = &g_array_index(pressures, EdPressure, 0);
    g_assert_cmpuint(worst->object, ==, object_named(bench.session, "counter"));
    g_assert_cmpfloat_with_epsilon(worst->waited, 9 + 18 + 3 * 20, 2);
    g_assert_cmpfloat_with_epsilon(worst->used, 20, 1);
    g_assert_cmpuint(worst->uses, ==, 3);
    g_assert_cmpuint(worst->in_line, ==, 3);
}

static void test_footfall_follows_the_walks(void) {
    g_auto(Bench) bench = bench_open(CANTEEN);
    go_to(bench.session, 2 * MINUTE);
    uint64_t hash = hash_of(bench.session);
    g_autoptr(GArray) tiles = ed_count_footfall(ed_session_get_recording(bench.session), 0, 2 * MINUTE, NULL);
    guint at_counter = 0;
    for (guint i = 0; i < tiles->len; i++) {
        const EdFootfall *tile = &g_array_index(tiles, EdFootfall, i);
        g_assert_false(tile->x > 16 && tile->y < 3); /* the cell */
        at_counter += tile->x == 3 && tile->y == 2 ? tile->steps : 0;
    }
    g_assert_cmpuint(at_counter, ==, 6);
    g_assert_cmphex(hash_of(bench.session), ==, hash);
}

static void test_failures_lead_to_their_node_after_a_rename(void) {
    g_auto(Bench) bench = bench_open(CANTEEN);
    const BkNode *test = find_node(bench.project, BK_KIND_OBJECT, "jukebox", "interaction", "graph", "test", NULL);
    go_to(bench.session, 40 * MINUTE);
    ed_project_set(bench.project, find_node(bench.project, BK_KIND_OBJECT, "jukebox", "interaction", NULL), "id",
                   "spin");
    g_autoptr(GArray) failures = ed_last_hour_failures(bench.session);
    const EdFailureCount *commonest = &g_array_index(failures, EdFailureCount, 0);
    const EdTrouble *trouble = commonest->latest->trouble;
    g_assert_cmpuint(commonest->count, >, 2);
    g_assert_cmpuint(commonest->agents, >, 1);
    const char *attribute = NULL;
    g_assert_true(ed_blame_find(ed_project_get_model(bench.project), ed_session_get_ids(bench.session),
                                &(EdBlame){.why = trouble->why, .graph = trouble->graph, .node = trouble->node},
                                &attribute) == test);
}

static void test_causes_without_a_field_have_one_all_the_same(void) {
    g_auto(Bench) bench = bench_open(CANTEEN);
    const BkModel *model = ed_project_get_model(bench.project);
    const char *attribute = NULL;
    g_assert_true(ed_blame_find(model, NULL,
                                &(EdBlame){.why = "gave_up", .definition = "counter", .interaction = "buy"},
                                &attribute) == find_node(bench.project, BK_KIND_OBJECT, "counter", "slot", NULL));
    g_assert_cmpstr(attribute, ==, "wait");
    const BkNode *eat = find_node(bench.project, BK_KIND_REASON, "eat", NULL);
    g_assert_true(ed_blame_find(model, NULL,
                                &(EdBlame){.why = "urgent", .by = "eat", .definition = "stool", .interaction = "sit"},
                                &attribute) == eat);
    g_assert_true(ed_blame_find(model, NULL, &(EdBlame){.why = "absent", .reason = "eat"}, &attribute) == eat);
    g_assert_null(ed_blame_find(
        model, NULL, &(EdBlame){.why = "node", .graph = "gone.main", .node = "x", .field = "junk"}, &attribute));
}

static void assert_decider(EdSession *session, const char *agent, const char *reason, const char *start) {
    g_autoptr(EdWhy) why = ed_view_why(session, object_named(session, agent), reason, 0);
    g_autofree char *text = ed_ranking_decider(why);
    if (!g_str_has_prefix(text, start))
        g_assert_cmpstr(text, ==, start);
}

static void test_what_decided_is_the_largest_lead(void) {
    g_auto(Bench) bench = bench_open(CANTEEN);
    const BkNode *play = find_node(bench.project, BK_KIND_OBJECT, "jukebox", "interaction", NULL);
    assert_decider(bench.session, "diner_7", NULL, "Gains more than “Sit”, in Fun above all: 40 against 10");
    assert_decider(bench.session, "prisoner", "eat", "No choice: 1 ruled out, as “No way to get there”");
    ed_project_set(bench.project, bk_node_first(play, "advertise"), "amount", "10");
    ed_project_set(bench.project, play, "weight", "3");
    bench_offer(&bench);
    assert_decider(bench.session, "diner_7", NULL, "Has more weight than “Sit”: 3 against 1");
    ed_project_set(bench.project, play, "weight", "0.5");
    bench_offer(&bench);
    assert_decider(bench.session, "diner_6", NULL, "Nearer than Stool (stool_6): 5 away against 5.8");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/census/of-the-moment-on-show", test_census_is_of_the_moment_on_show);
    g_test_add_func("/last-hour/waiting-adds-up", test_waiting_adds_up_at_the_bottleneck);
    g_test_add_func("/last-hour/footfall", test_footfall_follows_the_walks);
    g_test_add_func("/blame/after-a-rename", test_failures_lead_to_their_node_after_a_rename);
    g_test_add_func("/blame/without-a-field", test_causes_without_a_field_have_one_all_the_same);
    g_test_add_func("/ranking/what-decided", test_what_decided_is_the_largest_lead);
    return g_test_run();
}
