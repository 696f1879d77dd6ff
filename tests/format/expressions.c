/* Reading and typing expressions. */
#include "check/values.h"
#include "format/support.h"

static int32_t type_of(const void *user, BkNameKind kind, const char *name) {
    static const struct {
        BkNameKind kind;
        int32_t type;
        const char *name;
    } names[] = {{BK_NAME_LOCAL, BK_NUMBER, "n"},       {BK_NAME_LOCAL, BK_TEXT, "target"},
                 {BK_NAME_PLACED, BK_OBJECT, "ann"},    {BK_NAME_FIELD, BK_NUMBER, "fun"},
                 {BK_NAME_FIELD, BK_FLAG, "open"},      {BK_NAME_FIELD, BK_OBJECT, "friend"},
                 {BK_NAME_WORLD_FIELD, BK_FLAG, "day"}, {BK_NAME_CURVE, BK_NUMBER, "age"}};
    (void)user;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i].kind == kind && g_str_equal(names[i].name, name))
            return names[i].type;
    return 0;
}

static const BkTerm *parse(BkArena *arena, const char *text, const char **message) {
    return bk_term_parse(arena, text, &(BkScope){type_of, NULL, true, true}, message);
}

/* Equal kinds, values and operands. */
static bool is_same(const BkTerm *a, const BkTerm *b) {
    bool same = a->kind == b->kind && a->number == b->number && g_strcmp0(a->text, b->text) == 0 &&
                a->operand_count == b->operand_count;
    for (uint32_t i = 0; same && i < a->operand_count; i++)
        same = is_same(a->operands[i], b->operands[i]);
    return same;
}

static void bind_as_in_arithmetic(void) {
    static const char *const pairs[][2] = {
        {"1 + 2 * 3 % 4", "1 + ((2 * 3) % 4)"},
        {"1 - 2 - 3", "(1 - 2) - 3"},
        {"-me.fun * +2", "(-(me.fun)) * 2"},
        {"not n < 1 and true or false", "((not (n < 1)) and true) or false"},
        {"true or false and not not True", "true or (false and (not (not true)))"},
        {"1h30m+30s>=n", "(90 + 0.5) >= n"},
        {"owner(ann).friend . fun", "((owner(ann)).friend).fun"},
    };
    g_auto(BkArena) arena = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (!is_same(parse(&arena, pairs[i][0], NULL), parse(&arena, pairs[i][1], NULL)))
            g_error("%s is not %s", pairs[i][0], pairs[i][1]);
    g_assert_false(is_same(parse(&arena, "1 - 2 - 3", NULL), parse(&arena, "1 - (2 - 3)", NULL)));
    g_assert_cmpstr(parse(&arena, "'it''s'", NULL)->text, ==, "it's");
}

static void have_types(void) {
    static const struct {
        const char *text;
        int32_t type;
        BkTermKind kind;
    } cases[] = {
        {"none", BK_OBJECT, BK_TERM_NONE},
        {"target", BK_TEXT, BK_TERM_LOCAL},
        {"world.day", BK_FLAG, BK_TERM_WORLD_FIELD},
        {"world.hour", BK_NUMBER, BK_TERM_HOUR},
        {"if(me.open, ann, none)", BK_OBJECT, BK_TERM_IF},
        {"remembered(object, 'open')", BK_FLAG, BK_TERM_REMEMBERED},
        {"area(me) != 'bank'", BK_FLAG, BK_TERM_UNEQUAL},
        {"curve('age', clamp(n, 0, 1))", BK_NUMBER, BK_TERM_CURVE},
        {"uses(ann, me)", BK_NUMBER, BK_TERM_USES},
        {"near(me, 'bed', 2)", BK_OBJECT, BK_TERM_NEAR},
    };
    g_auto(BkArena) arena = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const BkTerm *term = parse(&arena, cases[i].text, NULL);
        g_assert_cmpint(term->type, ==, cases[i].type);
        g_assert_cmpint(term->kind, ==, cases[i].kind);
        g_assert_cmpuint(term->length, ==, strlen(cases[i].text));
    }
}

static void faults_name_the_cure(void) {
    static const char *const cases[][2] = {
        {"", "expected a value"},
        {"1 +", "expected a value"},
        {"(1", "')'"},
        {"1 2", "an operator"},
        {"n = 1", "=="},
        {"true && true", "'and'"},
        {"!true", "'not'"},
        {"\"red\"", "single quotes"},
        {"'red", "closing quote"},
        {"0,5", "decimal comma"},
        {"max(n, 0,5)", "decimal comma"},
        {"5min", "1h30m"},
        {"1e999", "too large"},
        {"1 + true", "needs a number"},
        {"me == 1", "needs an object"},
        {"1 < n < 3", "needs a number"},
        {"not 1", "needs a flag"},
        {"n.fun", "needs an object"},
        {"me.", "after the '.'"},
        {"me.joy", "no need or attribute 'joy'"},
        {"world", "world.hour"},
        {"world.rain", "no world attribute"},
        {"bob", "no name 'bob'"},
        {"mni(1, 2)", "did you mean 'min'"},
        {"min(1)", "min(a, b)"},
        {"abs(1, 2)", "abs(x)"},
        {"if(true, 1, 'a')", "needs a number"},
        {"is(me, target)", "in single quotes"},
        {"curve('old', 1)", "no curve"},
        {"area_sum(me, 'open')", "needs a number"},
    };
    g_auto(BkArena) arena = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *message = NULL;
        g_assert_null(parse(&arena, cases[i][0], &message));
        assert_contains(message, cases[i][1]);
    }
}

static void stop_at_their_limits(void) {
    g_auto(BkArena) arena = {0};
    for (gsize over = 0; over <= 1; over++) {
        g_autofree char *open = g_strnfill(64 + over, '('), *close = g_strnfill(64 + over, ')');
        g_autofree char *deep = g_strconcat(open, "1", close, NULL), *long_one = g_strnfill(4096 + over, '0');
        const char *too_deep, *too_long;
        g_assert_cmpint(!parse(&arena, deep, &too_deep), ==, over == 1);
        g_assert_cmpint(!parse(&arena, long_one, &too_long), ==, over == 1);
        if (over) {
            assert_contains(too_deep, "limit of 64");
            assert_contains(too_long, "limit of 4096");
        }
    }
}

void add_expression_tests(void) {
    g_test_add_func("/expressions/bind-as-in-arithmetic", bind_as_in_arithmetic);
    g_test_add_func("/expressions/have-types", have_types);
    g_test_add_func("/expressions/faults-name-the-cure", faults_name_the_cure);
    g_test_add_func("/expressions/stop-at-their-limits", stop_at_their_limits);
}
