/* Breakpoints, stepping, and explanations of the present and the past. */
#include "core/session/origin.h"
#include "core/session/support.h"
#include "core/session/why.h"
#include "core/world/places.h"

static const char FLAT[] = "tests/packages/flat";
enum { MINUTE = 30, HOUR = 60 * MINUTE };

static void break_at(const Bench *bench, const BkNode *node, const char *condition) {
    BkGraphName graph;
    g_assert_true(ed_graph_name_of(NULL, node, &graph));
    ed_debugger_add_breakpoint(ed_session_get_debugger(bench->session), &graph, bk_node_get(node, "id"), condition);
}

static void order_withdrawal(EdSession *session) {
    EdInput input = {.kind = ED_INPUT_ORDER, .object = object_named(session, "ann"), .name = "withdraw"};
    input.other = object_named(session, "bank");
    g_assert_cmpint(ed_session_input(session, &input), ==, BK_OK);
}

/* Stopped before the node that calls `pay`. */
static Bench open_at_call(const char *condition) {
    Bench bench = bench_open(FLAT);
    break_at(&bench, find_node(bench.project, BK_KIND_OBJECT, "cash_machine", "interaction", "graph", "call", NULL),
             condition);
    order_withdrawal(bench.session);
    play_to(bench.session, HOUR);
    return bench;
}

static BkThreadId anns_run(EdSession *session) {
    return (BkThreadId){object_named(session, "ann"), true};
}

static const char *step(EdSession *session, EdStepKind kind) {
    ed_session_step(session, anns_run(session), kind);
    finish(session);
    return stopped_at(session);
}

static void test_steps_go_into_over_and_out(void) {
    g_auto(Bench) bench = open_at_call(NULL);
    g_assert_cmpstr(stopped_at(bench.session), ==, "pay");
    uint64_t tick = ed_session_get_tick(bench.session);
    g_assert_cmpstr(step(bench.session, ED_STEP_INTO), ==, "count");
    g_assert_cmpstr(step(bench.session, ED_STEP_OUT), ==, "thank");
    go_to(bench.session, tick);
    play_to(bench.session, HOUR);
    g_assert_cmpstr(stopped_at(bench.session), ==, "pay");
    g_assert_cmpstr(step(bench.session, ED_STEP_OVER), ==, "thank");
    g_assert_cmpfloat(number_of(bench.session, "ann.coins"), ==, 5);
    g_assert_null(step(bench.session, ED_STEP_OVER));
    g_assert_cmpuint(ed_session_get_tick(bench.session), ==, tick + 1);
    g_assert_cmpstr(step(bench.session, ED_STEP_OVER), ==, "enjoy");
}

static void test_local_changed_at_a_stop_is_replayed(void) {
    g_auto(Bench) bench = open_at_call(NULL);
    step(bench.session, ED_STEP_INTO);
    g_assert_cmpstr(step(bench.session, ED_STEP_OVER), ==, "pocket");
    EdInput input = {.kind = ED_INPUT_SET_LOCAL, .thread = anns_run(bench.session), .frame = 1, .name = "sum"};
    input.value = (BkValue){.type = BK_NUMBER, .number = 42};
    g_assert_cmpint(ed_session_input(bench.session, &input), ==, BK_OK);
    go_to(bench.session, (uint64_t)5 * MINUTE);
    g_assert_cmpfloat(number_of(bench.session, "ann.coins"), ==, 42);
    uint64_t hash = hash_of(bench.session);
    go_to(bench.session, 0);
    go_to(bench.session, (uint64_t)5 * MINUTE);
    g_assert_cmphex(hash_of(bench.session), ==, hash);
}

static void test_conditions_choose_when_to_stop(void) {
    g_auto(Bench) bench = open_at_call("me.coins > 0");
    g_assert_null(stopped_at(bench.session));
    order_withdrawal(bench.session);
    play_to(bench.session, (uint64_t)2 * HOUR);
    g_assert_cmpstr(stopped_at(bench.session), ==, "pay");
    g_assert_null(ed_debugger_stop(ed_session_get_debugger(bench.session))->problem);
}

static void test_wrong_condition_stops_and_says_so(void) {
    g_auto(Bench) bench = open_at_call("me.cions > 0");
    g_assert_cmpstr(stopped_at(bench.session), ==, "pay");
    g_assert_nonnull(strstr(ed_debugger_stop(ed_session_get_debugger(bench.session))->problem, "cions"));
}

static void test_edits_and_orders_wait_for_the_end_of_the_tick(void) {
    g_auto(Bench) bench = open_at_call("me.coins == 0");
    ed_project_set(bench.project, find_node(bench.project, BK_KIND_SHARED_GRAPH, "pay", "set:count", NULL), "to",
                   "100");
    bench_offer(&bench);
    order_withdrawal(bench.session);
    g_assert_cmpstr(stopped_at(bench.session), ==, "pay");
    play_to(bench.session, HOUR);
    g_assert_cmpfloat(number_of(bench.session, "ann.coins"), ==, 105);
}

static void test_stopping_changes_nothing(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    break_at(&bench, find_node(bench.project, BK_KIND_OBJECT, "television", "interaction", "graph", "satisfy", NULL),
             "");
    guint stops = 0;
    for (play_to(bench.session, HOUR); stopped_at(bench.session); play_to(bench.session, HOUR), stops++)
        ed_why_unref(ed_view_why(bench.session, object_named(bench.session, "ann"), NULL, 0));
    g_assert_cmpuint(stops, >=, 5);
    g_assert_cmphex(hash_of(bench.session), ==, headless_hash(bench.session, HOUR));
}

/* ---- Why ---- */

static const EdWhyRow *row_for(const EdWhy *why, const char *label) {
    for (guint i = 0; i < why->row_count; i++)
        if (strcmp(why->rows[i].label, label) == 0)
            return &why->rows[i];
    g_assert_not_reached();
}

static void test_causes_lead_to_their_fields(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    const BkModel *model = ed_project_get_model(bench.project);
    g_autoptr(EdWhy) why = ed_view_why(bench.session, object_named(bench.session, "ann"), NULL, 0);
    const char *attribute = NULL;
    g_assert_cmpstr(row_for(why, "arcade")->cause, ==, "Its condition is not met");
    g_assert_true(ed_why_find_field(model, why, row_for(why, "arcade"), &attribute) ==
                  find_node(bench.project, BK_KIND_OBJECT, "arcade", "interaction", NULL));
    g_assert_cmpstr(attribute, ==, "when");
    g_assert_cmpstr(row_for(why, "old_radio")->cause, ==, "Refuses it");
    g_assert_true(ed_why_find_field(model, why, row_for(why, "old_radio"), &attribute) ==
                  find_node(bench.project, BK_KIND_AGENT, "tenant", "accept", NULL));
}

static void test_past_decision_shows_who_held_the_object(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    ed_session_open_scene(bench.session, "two");
    go_to(bench.session, HOUR);
    const EdAgentLane *lane =
        ed_history_lane(ed_session_get_history(bench.session), object_named(bench.session, "bob"));
    const EdSpan *first = &g_array_index(lane->spans, EdSpan, 0);
    g_autoptr(EdWhy) why = ed_why_recall(ed_session_get_recording(bench.session), first->decided, &first->deed, NULL);
    g_assert_true(row_for(why, "radio")->chosen);
    g_assert_cmpstr(row_for(why, "tv")->cause, ==, "Claimed by Ann");
}

/* A day of the house has free will, triggers, prerequisites, follow-ups, nested uses and interruptions. */
static void test_every_decision_of_a_day_can_be_recalled(void) {
    g_auto(Bench) bench = bench_open("samples/house");
    go_to(bench.session, (uint64_t)24 * HOUR);
    const GPtrArray *lanes = ed_session_get_history(bench.session)->lanes;
    guint recalled = 0, origins[BK_KIND_COUNT] = {0};
    for (guint l = 0; l < lanes->len; l++) {
        const GArray *spans = ((const EdAgentLane *)lanes->pdata[l])->spans;
        for (guint i = 0; i < spans->len; i++, recalled++) {
            const EdSpan *span = &g_array_index(spans, EdSpan, i);
            g_autoptr(BkRecording) excerpt =
                bk_recording_excerpt(ed_session_get_recording(bench.session), span->decided - 1, span->decided - 1);
            g_autoptr(EdWhy) why = ed_why_recall(excerpt, span->decided, &span->deed, NULL);
            if (!why)
                g_error("%s at tick %" G_GUINT64_FORMAT " is not explained", span->deed.activity, span->decided);
            g_assert_true(span->ended != ED_NEVER || i + 4 >= spans->len);
            EdOrigin origin =
                ed_find_origin(ed_project_get_model(bench.project), why, lanes->pdata[l], span->decided, &span->deed);
            g_assert_true(origin.text || !why->reason);
            origins[origin.node ? bk_kind_of(origin.node) : BK_KIND_NONE]++;
            g_free(origin.text);
        }
    }
    g_assert_cmpuint(recalled, >, 50);
    g_assert_true(origins[BK_KIND_TRIGGER] && origins[BK_KIND_FIRST] && origins[BK_KIND_THEN] &&
                  origins[BK_KIND_INTERACTION]);
}

/* Every scene of the format's cases, at several moments: each cause has its words, and an element behind it. */
static void check_causes(const Bench *bench, const char *reason, GHashTable *seen) {
    const GPtrArray *lanes = ed_session_get_history(bench->session)->lanes;
    for (guint l = 0; l < lanes->len; l++) {
        g_autoptr(EdWhy) why = ed_view_why(bench->session, ((const EdAgentLane *)lanes->pdata[l])->agent, reason, 0);
        for (guint i = why ? why->candidate_count : 0; why && i < why->row_count; i++) {
            const char *attribute = NULL;
            const BkNode *field =
                ed_why_find_field(ed_project_get_model(bench->project), why, &why->rows[i], &attribute);
            g_assert_cmpstr(why->rows[i].cause, !=, why->rows[i].verdict.option.why);
            g_assert_nonnull(field);
            g_assert_true(!attribute || bk_kind_field(bk_kind_of(field), attribute));
            g_hash_table_add(seen, g_strdup(why->rows[i].verdict.option.why));
        }
    }
}

static void test_every_cause_has_words_and_a_field(void) {
    static const char *const CASES[] = {"tests/cases/food", "tests/cases/free_will", "tests/cases/guards",
                                        "tests/cases/reasons"};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t c = 0; c < G_N_ELEMENTS(CASES); c++) {
        g_auto(Bench) bench = bench_open(CASES[c]);
        const BkLibrary *library = ed_session_get_latest(bench.session)->library;
        BkDefinitionInfo scene, reason;
        for (uint32_t s = 0; bk_library_definition(library, "scene", s, &scene, sizeof scene); s++) {
            ed_session_open_scene(bench.session, scene.id);
            for (uint64_t tick = 1; tick < HOUR; tick *= 4) {
                go_to(bench.session, tick);
                check_causes(&bench, NULL, seen);
                for (uint32_t r = 0; bk_library_definition(library, "reason", r, &reason, sizeof reason); r++)
                    check_causes(&bench, reason.id, seen);
            }
        }
    }
    g_assert_cmpuint(g_hash_table_size(seen), >=, 11);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/debugger/steps-go-into-over-and-out", test_steps_go_into_over_and_out);
    g_test_add_func("/debugger/local-changed-at-a-stop-is-replayed", test_local_changed_at_a_stop_is_replayed);
    g_test_add_func("/debugger/conditions-choose-when-to-stop", test_conditions_choose_when_to_stop);
    g_test_add_func("/debugger/wrong-condition-stops-and-says-so", test_wrong_condition_stops_and_says_so);
    g_test_add_func("/debugger/edits-and-orders-wait", test_edits_and_orders_wait_for_the_end_of_the_tick);
    g_test_add_func("/debugger/stopping-changes-nothing", test_stopping_changes_nothing);
    g_test_add_func("/why/causes-lead-to-their-fields", test_causes_lead_to_their_fields);
    g_test_add_func("/why/past-decision-shows-who-held-the-object", test_past_decision_shows_who_held_the_object);
    g_test_add_func("/why/every-decision-of-a-day-can-be-recalled", test_every_decision_of_a_day_can_be_recalled);
    g_test_add_func("/why/every-cause-has-words-and-a-field", test_every_cause_has_words_and_a_field);
    return g_test_run();
}
