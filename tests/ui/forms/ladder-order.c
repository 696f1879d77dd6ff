/* The priorities that put a ladder's entry where it was dropped. */
#include "ui/forms/parts/ladder-order.h"

enum { MOST_ENTRIES = 8 };

static void assert_priorities(const double *found, const double *expected, guint count) {
    for (guint i = 0; i < count; i++)
        g_assert_cmpfloat(found[i], ==, expected[i]);
}

static void test_changes_only_the_moved_entry(void) {
    double to_top[] = {30, 20, 10};
    ed_ladder_move(to_top, 3, 2, 0);
    assert_priorities(to_top, (double[]){30, 20, 40}, G_N_ELEMENTS(to_top));
    double between[] = {30, 20, 10};
    ed_ladder_move(between, 3, 2, 1);
    assert_priorities(between, (double[]){30, 20, 25}, G_N_ELEMENTS(between));
    double to_bottom[] = {30, 20, 10};
    ed_ladder_move(to_bottom, 3, 0, 3);
    assert_priorities(to_bottom, (double[]){5, 20, 10}, G_N_ELEMENTS(to_bottom));
}

static void test_makes_room_and_keeps_ties(void) {
    double priorities[] = {50, 9, 2, 2, 1};
    ed_ladder_move(priorities, 5, 0, 5);
    assert_priorities(priorities, (double[]){1, 9, 3, 3, 2}, G_N_ELEMENTS(priorities));
}

static void test_steps_out_of_a_tie_then_over_a_rung(void) {
    const double priorities[] = {30, 20, 20, 10};
    guint gap;
    g_assert_true(ed_ladder_step(priorities, 4, 2, TRUE, &gap));
    g_assert_cmpuint(gap, ==, 1);
    g_assert_true(ed_ladder_step(priorities, 4, 3, TRUE, &gap));
    g_assert_cmpuint(gap, ==, 1);
    g_assert_true(ed_ladder_step(priorities, 4, 0, FALSE, &gap));
    g_assert_cmpuint(gap, ==, 3);
    g_assert_false(ed_ladder_step(priorities, 4, 0, TRUE, &gap));
    g_assert_false(ed_ladder_step(priorities, 4, 3, FALSE, &gap));
    g_assert_cmpuint(ed_ladder_rank(priorities, 3), ==, 3);
}

static void assert_moved(const double *before, const double *after, guint count, guint from, guint gap) {
    for (guint i = 0; i < count; i++) {
        g_assert_cmpfloat(after[i], >=, 1);
        g_assert_cmpfloat(after[i], ==, (int)after[i]);
        if (i == from)
            continue;
        g_assert_true(i < gap ? after[i] > after[from] : after[i] < after[from]);
        for (guint j = i + 1; j < count; j++) {
            gboolean is_split = i < gap && j >= gap;
            if (j != from && !is_split)
                g_assert_true(before[i] == before[j] ? after[i] == after[j] : after[i] > after[j]);
        }
    }
}

static void test_any_move_lands_and_keeps_the_rest_in_order(void) {
    for (int round = 0; round < 20000; round++) {
        guint count = (guint)g_test_rand_int_range(1, MOST_ENTRIES + 1);
        double before[MOST_ENTRIES];
        double after[MOST_ENTRIES];
        for (guint i = count; i-- > 0;)
            after[i] = before[i] = (i + 1 < count ? before[i + 1] : 1) + g_test_rand_int_range(0, round % 2 ? 3 : 20);
        guint from = (guint)g_test_rand_int_range(0, (int)count);
        guint gap = (guint)g_test_rand_int_range(0, (int)count + 1);
        ed_ladder_move(after, count, from, gap);
        assert_moved(before, after, count, from, gap);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ladder-order/changes-only-the-moved-entry", test_changes_only_the_moved_entry);
    g_test_add_func("/ladder-order/makes-room-and-keeps-ties", test_makes_room_and_keeps_ties);
    g_test_add_func("/ladder-order/steps-out-of-a-tie-then-over-a-rung", test_steps_out_of_a_tie_then_over_a_rung);
    g_test_add_func("/ladder-order/any-move-lands-and-keeps-the-rest-in-order",
                    test_any_move_lands_and_keeps_the_rest_in_order);
    return g_test_run();
}
