/* Every error and warning of the checker, each from the smallest content that has it. */
#include "format/support.h"

typedef struct Case {
    const char *name, *codes, *words;
    const char *texts[6];
} Case;

#define NEED "<need id='fun'/>"
#define REASON "<reason id='eat'/>"
#define OBJECT(parts) "<object id='o'>" parts "</object>"
#define OFFER(parts) OBJECT("<interaction id='use'>" parts "</interaction>")
#define GRAPH(nodes) OFFER("<graph>" nodes "</graph>")
#define SCENE(parts) "<scene id='s'>" parts "</scene>"
#define PACKAGE(id, parts) "<package id='" id "' format='1' version='1.2.0'>" parts "</package>"
#define TYPED(id, type) "<object id='" id "'><attribute id='size' type='" type "'/></object>"
#define READS_SIZE(test) "<graph id='g'><test id='t' that='" test "'/></graph>"

static const Case errors[] = {
    {"foreign-attributes-are-kept",
     "",
     NULL,
     {"<item id='a' x-mine='1' xmlns:xsi='urn:x' xsi:noNamespaceSchemaLocation='b.xsd'/>"}},
    {"spaces-and-capitals", "", NULL, {"<object id=' o ' solid=' True ' tags=' a  b '/>"}},
    {"unknown-definition", "unknown-element", "did you mean 'object'", {"<objcet id='a'/>"}},
    {"unknown-child", "unknown-element", "did you mean 'satisfy'", {GRAPH("<satsify id='a'/>")}},
    {"misplaced-child", "unknown-element", "belongs in <agent>", {NEED, OBJECT("<has need='fun'/>")}},
    {"nested-definition", "unknown-element", "file of its own", {OBJECT(NEED)}},
    {"second-package", "unknown-element", "package.xml", {" <package id='a'/>"}},
    {"unknown-attribute", "unknown-attribute", "did you mean 'per_hour'", {"<need id='a' perHour='1'/>"}},
    {"missing-id", "missing-attribute", "`id`", {"<item/>"}},
    {"missing-graph", "missing-element", "<graph>", {OFFER("")}},
    {"stray-text", "stray-text", "oops", {OBJECT("oops")}},
    {"bad-id", "bad-id", "lower-case", {"<item id='Bread'/>"}},
    {"commas-in-a-list", "bad-id", "no commas", {"<item id='a' tags='b, c'/>"}},
    {"all-are-listed", "bad-value bad-value bad-value", NULL, {"<object id='o' solid='maybe' size='2' physical=''/>"}},
    {"not-a-number", "bad-value", "a number", {"<need id='a' max='NaN'/>"}},
    {"fraction-for-a-count", "bad-value", "whole", {OBJECT("<slot id='s' capacity='1.5'/>")}},
    {"bad-duration", "bad-value", "1h30m", {"<reason id='a' patience='5 minutes'/>"}},
    {"bad-choice", "bad-value", "did you mean 'number'", {OBJECT("<attribute id='a' type='Number'/>")}},
    {"bad-literal", "bad-value", "true or false", {OBJECT("<attribute id='a' type='flag' value='2'/>")}},
    {"object-literal", "bad-value", "none", {OBJECT("<attribute id='a' type='object' value='me'/>")}},
    {"bad-language", "bad-value", "pt-BR", {OBJECT("<text key='name' language='pt_BR'/>")}},
    {"bad-facing", "bad-value", "north", {OBJECT("<slot id='s' facing='0 0'/>")}},
    {"bad-clock", "bad-value", "23:59", {"<scene id='s' start='25:00'/>"}},
    {"decimal-comma", "decimal-comma", "decimal comma", {"<need id='a' per_hour='-0,5'/>"}},
    {"decimal-comma-in-offsets", "decimal-comma", "decimal comma", {OBJECT("<slot id='s' access='0,5 1'/>")}},
    {"no-speed", "out-of-range", "at least", {"<agent id='a' speed='0'/>"}},
    {"too-far", "out-of-range", "at most", {OBJECT("<slot id='s' seat='0 1e10'/>")}},
    {"empty-range", "out-of-range", "above its `min`", {"<need id='a' min='100'/>"}},
    {"start-out-of-range", "out-of-range", "at most 100", {"<need id='a' start='101'/>"}},
    {"own-start-out-of-range",
     "out-of-range",
     "at least 0",
     {NEED, "<agent id='a'><has need='fun' start='-1'/></agent>"}},
    {"points-out-of-order",
     "bad-curve",
     "rising",
     {"<curve id='c'><point at='1' value='0'/><point at='1' value='1'/></curve>"}},
    {"need-falls",
     "bad-curve",
     "never falls",
     {"<need id='c'><point at='1' value='1'/><point at='2' value='0'/></need>"}},
    {"no-points", "bad-curve", "at least one", {"<curve id='c'/>"}},
    {"bad-tile", "bad-map", "row 2", {SCENE("<map>##\n#x</map>")}},
    {"empty-map", "bad-map", "no rows", {SCENE("<map/>")}},
    {"defined-twice", "duplicate", "p0/00.xml:1", {"<object id='a'/>", "<agent id='a'/>"}},
    {"kinds-have-their-own-ids",
     "",
     NULL,
     {"<object id='a'/>", "<item id='a'/>", "<need id='a'/>", "<reason id='a'/>"}},
    {"node-twice", "duplicate", "rename", {GRAPH("<mount id='a' next='a'/><wait id='a'/>")}},
    {"main-twice", "duplicate", "only one", {OBJECT("<main/><main/>")}},
    {"text-twice",
     "duplicate",
     NULL,
     {OBJECT("<text key='a'/><text key='a' language='en'/><text key='a' language='de'/>")}},
    {"need-and-attribute",
     "duplicate",
     "need of this name",
     {NEED, "<agent id='a'><has need='fun'/><attribute id='fun' type='number'/></agent>"}},
    {"placed-like-an-automatic",
     "duplicate",
     "automatic",
     {"<object id='o' auto='true'/>", SCENE("<place id='o' object='o'/>")}},
    {"unknown-need", "unknown-reference", "did you mean 'fun'", {NEED, "<agent id='a'><has need='Fun'/></agent>"}},
    {"unknown-edge",
     "unknown-reference",
     "did you mean 'stand'",
     {GRAPH("<mount id='a' next='stnad'/><dismount id='stand'/>")}},
    {"unknown-slot",
     "unknown-reference",
     "'o' has no slot",
     {OBJECT("<slot id='s'/><interaction id='i' slot='main'><graph/></interaction>")}},
    {"implicit-slot", "", NULL, {OBJECT("<interaction id='i' slot='main'><graph/></interaction>")}},
    {"implicit-slot-is-lost",
     "unknown-reference",
     "inherited",
     {OBJECT("<interaction id='i' slot='main'><graph/></interaction>"),
      "<object id='p' extends='o'><slot id='s'/></object>"}},
    {"unknown-item",
     "unknown-reference",
     "did you mean 'food'",
     {"<item id='a' tags='food'/>", GRAPH("<consume id='a' items='fod'/>")}},
    {"local-is-no-parameter",
     "unknown-reference",
     "no parameter",
     {"<graph id='g'><local id='n' type='number'/></graph>",
      GRAPH("<call id='c' graph='g'><with id='n' value='1'/></call>")}},
    {"unknown-value",
     "unknown-reference",
     "'o' has no need or attribute",
     {NEED, OBJECT(""), SCENE("<place object='o'><value of='fun' is='1'/></place>")}},
    {"unknown-interaction",
     "unknown-reference",
     "did you mean 'use'",
     {GRAPH(""), SCENE("<place id='p' object='o'/><main><push id='a' what='p' interaction='uses'/></main>")}},
    {"unknown-text-key", "unknown-reference", "no interaction", {OBJECT("<text key='use.name'/>")}},
    {"unknown-area", "unknown-reference", "no area", {"<agent id='o'/>", SCENE("<place object='o' areas='bank'/>")}},
    {"broken-file-is-blamed-once", "broken-xml", NULL, {"<need id='fun'", "<agent id='a'><has need='fun'/></agent>"}},
    {"missing-asset",
     "missing-asset",
     "did you mean 'icon.svg'",
     {OBJECT("<asset id='a' kind='image' file='Icon.svg'/>")}},
    {"asset-outside", "unsafe-path", "leads out", {OBJECT("<asset id='a' kind='data' file='../other'/>")}},
    {"file-and-uri",
     "conflicting-attributes",
     "not both",
     {OBJECT("<asset id='a' kind='data' file='icon.svg' uri='x'/>")}},
    {"empty-trigger", "missing-attribute", "`need` or `when`", {"<reason id='r'><trigger/></reason>"}},
    {"until-without-over", "missing-attribute", "`over`", {GRAPH("<satisfy id='a' until='true'/>")}},
    {"request-of-nothing", "missing-attribute", "`reason` or `what`", {GRAPH("<use id='a'/>")}},
    {"request-of-both", "conflicting-attributes", NULL, {REASON, GRAPH("<use id='a' reason='eat' what='object'/>")}},
    {"two-destinations", "conflicting-attributes", NULL, {GRAPH("<go id='a' offset='1 1' roam='2'/>")}},
    {"always-and-after", "conflicting-attributes", NULL, {SCENE("<expect always='true' after='1m' that='true'/>")}},
    {"no-edges", "no-edges", "2 nodes", {GRAPH("<mount id='a'/><dismount id='b'/>")}},
    {"set-to-another-type", "wrong-type", "needs a number", {NEED, GRAPH("<set id='a' to='true' variable='me.fun'/>")}},
    {"set-the-clock", "not-allowed-here", "cannot be set", {GRAPH("<set id='a' variable='world.hour' to='1'/>")}},
    {"create-into-a-number",
     "wrong-type",
     "needs an object",
     {NEED, GRAPH("<create id='a' object='o' into='me.fun'/>")}},
    {"argument-of-another-type",
     "wrong-type",
     "needs a text",
     {"<action id='a'><param id='n' type='text'/></action>",
      GRAPH("<act id='c' action='a'><with id='n' value='1'/></act>")}},
    {"random-in-a-condition",
     "not-allowed-here",
     "only in a node",
     {"<reason id='r'><trigger when='random(0, 1) > 0'/></reason>"}},
    {"uses-in-a-node", "not-allowed-here", "expectation", {GRAPH("<test id='a' that='uses(me, object) > 0'/>")}},
    {"bare-attribute", "unknown-reference", "me.fun or object.fun", {NEED, GRAPH("<test id='a' that='fun > 0'/>")}},
    {"preference-of-an-object",
     "not-an-agent",
     NULL,
     {REASON, OBJECT(""), SCENE("<place object='o'><prefer reason='eat' priority='1'/></place>")}},
    {"extends-itself", "bad-extends", "itself", {"<object id='a' extends='b'/>", "<object id='b' extends='a'/>"}},
    {"object-extends-agent", "bad-extends", "is an agent", {"<object id='a' extends='b'/>", "<agent id='b'/>"}},
    {"amends-nothing", "bad-amends", "no item 'a'", {"<item id='a' amends='true'/>"}},
    {"amends-another-kind", "bad-amends", "<agent>", {"<agent id='a'/>", "<object id='a' amends='true'/>"}},
    {"graph-calls-itself", "", NULL, {"<graph id='g'><call id='c' graph='g'/></graph>"}},
    {"newer-format",
     "newer-format",
     "update Beckon",
     {"<package id='a' format='3' version='1' novel='1'/>", "<novelty/>"}},
    {"missing-package-is-blamed-once",
     "missing-package",
     "not loaded",
     {PACKAGE("a", "<requires package='b'/>"), "<object id='o' extends='p'/>"}},
    {"package-too-late", "missing-package", "too late", {PACKAGE("a", "<requires package='b'/>"), PACKAGE("b", "")}},
    {"later-minor-version", "", NULL, {PACKAGE("b", ""), PACKAGE("a", "<requires package='b' version='1.1.9'/>")}},
    {"version-too-old",
     "wrong-version",
     "1.2.0 is loaded",
     {PACKAGE("b", ""), PACKAGE("a", "<requires package='b' version='1.10'/>")}},
    {"other-major-version",
     "wrong-version",
     NULL,
     {PACKAGE("b", ""), PACKAGE("a", "<requires package='b' version='0.9'/>")}},
    {"package-twice", "duplicate", "only once", {PACKAGE("a", ""), PACKAGE("a", "")}},
    {"name-with-two-types", "wrong-type", "one type", {TYPED("a", "number"), TYPED("b", "text")}},
    {"two-types-with-a-required-package",
     "wrong-type",
     "one type",
     {PACKAGE("a", ""), TYPED("a", "number"), PACKAGE("b", "<requires package='a'/>"), TYPED("b", "flag")}},
    {"unrelated-packages-keep-their-types",
     "",
     NULL,
     {PACKAGE("a", ""), TYPED("a", "number"), PACKAGE("b", ""), TYPED("b", "flag"), READS_SIZE("object.size")}},
    {"both-types-in-sight",
     "wrong-type",
     "rename one",
     {PACKAGE("a", ""), TYPED("a", "number"), PACKAGE("b", ""), TYPED("b", "flag"),
      PACKAGE("c", "<requires package='a'/><requires package='b'/>"), READS_SIZE("me.size > 0")}},
};

#define ADVERTISES(nodes) OFFER("<advertise need='fun' amount='1'/><graph>" nodes "</graph>")
#define SERVES(id, reason, parts)                                                                                      \
    "<object id='" id "'><interaction id='i'><serve reason='" reason "' priority='1'/>" parts                          \
    "<graph/></interaction></object>"

static const Case warnings[] = {
    {"unadvertised-need", "unadvertised-need", "'fun'", {NEED}},
    {"unserved-reason", "unserved-reason", "'r'", {NEED, "<reason id='r'><trigger need='fun' below='1'/></reason>"}},
    {"served-only-by-what-was-replaced",
     "unserved-reason",
     NULL,
     {REASON, SERVES("o", "eat", ""),
      "<object id='o' amends='true'><interaction id='i'><graph/></interaction></object>"}},
    {"undelivered", "undelivered-advertisement", "'fun'", {NEED, ADVERTISES("<wait id='a'/>")}},
    {"delivered-by-setting", "", NULL, {NEED, ADVERTISES("<set id='a' variable='me.fun' to='9'/>")}},
    {"delivered-through-calls",
     "",
     NULL,
     {NEED, ADVERTISES("<call id='a' graph='g'/>"), "<graph id='g'><call id='a' graph='h'/></graph>",
      "<graph id='h'><satisfy id='a'/></graph>"}},
    {"follow-up-delivers-only-its-own",
     "undelivered-advertisement",
     NULL,
     {NEED, REASON, OFFER("<advertise need='fun' amount='1'/><then reason='eat'/><graph/>"),
      "<object id='p'><interaction id='i'><serve reason='eat' priority='1'/><graph><satisfy "
      "id='a'/></graph></interaction></object>"}},
    {"unreachable",
     "unreachable-node",
     "'lost'",
     {OFFER("<graph start='b' cleanup='c'><wait id='lost' next='b'/><test id='b' that='true' else='d'/><wait "
            "id='c'/><fail id='d'/></graph>")}},
    {"reasons-in-a-cycle",
     "dependency-cycle",
     "leads back",
     {REASON, "<reason id='cook'/>", SERVES("o", "eat", "<first reason='cook'/>"),
      SERVES("p", "cook", "<then reason='eat'/>")}},
    {"reasons-in-a-chain",
     "",
     NULL,
     {REASON, "<reason id='cook'/>", SERVES("o", "eat", "<first reason='cook'/>"), SERVES("p", "cook", "")}},
    {"graph-calls-itself", "dependency-cycle", "graph 'g'", {"<graph id='g'><call id='c' graph='g'/></graph>"}},
    {"missing-translation",
     "missing-translation",
     "'use.name' in the language 'de'",
     {"<object id='o' name='O'><text key='name' language='de'>O</text><interaction id='use' "
      "name='Use'><graph/></interaction></object>"}},
    {"region-falls-back",
     "",
     NULL,
     {"<object id='o' name='O'><text key='name' language='pt'/></object>",
      "<object id='p'><text key='a' language='pt-BR'/></object>"}},
    {"unknown-label",
     "unknown-label",
     "did you mean 'human'",
     {OBJECT("<interaction id='i' for='humna'><graph/></interaction>"), "<agent id='a' tags='human'/>"}},
    {"label-from-a-later-node",
     "",
     NULL,
     {OBJECT("<interaction id='i' for='armed'><graph/></interaction>"),
      "<graph id='g'><tag id='t' tag='armed'/></graph>"}},
    {"missing-requires",
     "missing-requires",
     "does not require",
     {PACKAGE("a", ""), OBJECT(""), PACKAGE("b", ""), "<object id='p' extends='o'/>"}},
    {"guessed-encoding", "guessed-encoding", "Windows-1252", {"<item id='a' name='Caf\xe9'/>"}},
};

static void check_case(const Case *test, unsigned flags) {
    const char *texts[G_N_ELEMENTS(test->texts) + 1] = {0};
    memcpy(texts, test->texts, sizeof test->texts);
    g_autoptr(Checked) checked = check_texts(flags, texts);
    assert_problems(&checked->problems, test->codes, test->words);
    g_assert_cmpuint(flags & BK_CHECK_WARNINGS ? checked->problems.errors : checked->problems.warnings, ==, 0);
}

static void gives_errors(const void *test) {
    check_case(test, 0);
    check_case(test, BK_CHECK_REFERENCES);
}

static void gives_warnings(const void *test) {
    check_case(test, BK_CHECK_WARNINGS);
}

static void points_at_the_fault(void) {
    g_autoptr(Checked) checked =
        check_texts(0, LIST(NEED, "<graph id='g'>\n<test id='t'\n that='1 + me.fnu > 2'/></graph>"));
    assert_problems(&checked->problems, "unknown-reference", "did you mean 'fun'");
    const BkProblem *problem = &checked->problems.list.items[0];
    g_assert_cmpstr(problem->diagnostic.file, ==, "p0/01.xml");
    g_assert_cmpuint(problem->diagnostic.line, ==, 3);
    g_assert_true(problem->node == find_element(checked, "test", "t"));
    g_assert_cmpstr(problem->attribute, ==, "that");
    g_assert_cmpuint(problem->start, ==, 7);
    g_assert_cmpuint(problem->length, ==, 3);
}

static void messages_stay_on_one_line(void) {
    g_autoptr(Checked) checked = check_texts(0, LIST("<need id='a' max='1&#10;&#x9b;2J'/>"));
    assert_problems(&checked->problems, "bad-value", "'1 ??2J'");
}

static void add_cases(const char *group, const Case *cases, size_t count, GTestDataFunc test) {
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_strconcat(group, cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test);
    }
}

void add_diagnostic_tests(void) {
    add_cases("/errors/", errors, G_N_ELEMENTS(errors), gives_errors);
    add_cases("/warnings/", warnings, G_N_ELEMENTS(warnings), gives_warnings);
    g_test_add_func("/errors/point-at-the-fault", points_at_the_fault);
    g_test_add_func("/errors/stay-on-one-line", messages_stay_on_one_line);
}
