/* What the model holds: merged definitions, references, and answers for an editor. */
#include "format/support.h"

static void assert_children(const BkDefinition *definition, const char *expected) {
    BkBuffer all = {0};
    for (uint32_t i = 0; i < definition->children.count; i++) {
        bk_node_sentence(definition->children.items[i], &all);
        bk_buffer_add_text(&all, "; ");
    }
    g_assert_cmpstr(all.bytes, ==, expected);
    bk_buffer_clear(&all);
}

static void extends_and_amends_merge(void) {
    g_autoptr(Checked) checked =
        check_texts(0, LIST("<package id='a' format='1' version='1'/>",
                            "<agent id='child' extends='adult' tags='small human' speed='5'><attribute id='age' "
                            "type='number' value='6'/>"
                            "<choice top='2'/><accept when='false'/><accept id='shy' when='1 > 0'/></agent>",
                            "<agent id='adult' was='person' tags='human' solid='true' speed='9'><attribute id='age' "
                            "type='number' value='30'/>"
                            "<accept when='true'/><accept id='shy' when='2 > 0'/><choice top='9'/></agent>",
                            "<package id='b' format='1' version='1'><requires package='a'/></package>",
                            "<agent id='adult' amends='true' tags='modded' solid='false'><slot id='lap'/></agent>"));
    assert_problems(&checked->problems, "", NULL);
    const BkDefinition *child = bk_model_find(checked->model, BK_KIND_OBJECT, "child");
    g_assert_true(child->parent == bk_model_find(checked->model, BK_KIND_AGENT, "adult"));
    g_assert_cmpstr(bk_node_get(child->merged, "id"), ==, "child");
    g_assert_cmpstr(bk_node_get(child->merged, "tags"), ==, "human modded small");
    g_assert_cmpstr(bk_node_get(child->merged, "speed"), ==, "5");
    g_assert_cmpstr(bk_node_get(child->merged, "solid"), ==, "false");
    g_assert_null(bk_node_get(child->merged, "was"));
    assert_children(child, "age: number = 6; Accepts only when true; Accepts only when 1 > 0; Slot lap; "
                           "Chooses among the best 2; Accepts only when false; ");
    g_assert_true(bk_model_definition_of(checked->model, find_element(checked, "slot", "lap")) == child->parent);
    g_assert_cmpuint(checked->model->definitions.count, ==, 4);
}

static void amendments_replace_by_key(void) {
    g_autoptr(Checked) checked =
        check_texts(0, LIST("<curve id='c' amends='true'><point at='5' value='5'/></curve>",
                            "<curve id='c'><point at='1' value='1'/><point at='2' value='2'/></curve>",
                            "<graph id='g'><local id='n' type='number'/><wait id='a' next='b'/><wait id='b'/></graph>",
                            "<graph id='g' amends='true'><set id='a' variable='n' to='1' next='b'/></graph>"));
    assert_problems(&checked->problems, "", NULL);
    assert_children(bk_model_find(checked->model, BK_KIND_CURVE, "c"), "5 at 5; ");
    assert_children(bk_model_find(checked->model, BK_KIND_SHARED_GRAPH, "g"), "n: number; Set n to 1; Wait a tick; ");
}

static const char *const house[] = {
    "<package id='house' format='1' version='1'><attribute id='rain' type='flag'/></package>",
    "<need id='fun'/>",
    "<item id='bread' tags='food'/>",
    "<agent id='sim' tags='human'><has need='fun'/></agent>",
    "<graph id='rest'><param id='time' type='number'/><wait id='nap' for='time'/></graph>",
    "<object id='sofa'><attribute id='dirt' type='number' note='Grime'/><slot id='left'/>"
    "<text key='sit.name' language='de'/><text key='sigh'/>"
    "<interaction id='sit' slot='left' for='sim human' when='not world.rain and count(me, &apos;food&apos;) > 0'>"
    "<advertise need='fun' amount='1' scale='object.dirt + me.fun'/>"
    "<graph cleanup='nap'><local id='time' type='flag'/><go id='walk' slot='left' next='nap'/>"
    "<call id='nap' graph='rest' next='soil'><with id='time' value='1'/></call>"
    "<set id='soil' variable='object.dirt' to='1' next='talk'/><say id='talk' "
    "text='sigh'/></graph></interaction></object>",
    "<object id='bench' extends='sofa'><interaction id='sit'><graph/></interaction></object>",
    "<object id='stool'><slot id='left'/><interaction id='sit'><graph/></interaction></object>",
    "<scene id='home'><area id='den' from='0 0' to='1 1'/><place id='seat' object='bench'><value of='dirt' "
    "is='2'/></place>"
    "<place id='ann' object='sim' areas='den'/>"
    "<expect that='uses(ann, seat, &apos;sit&apos;) > seat.dirt and area(ann) == &apos;den&apos; and is(ann, "
    "&apos;sim&apos;)'/></scene>",
    NULL};

/* Lists "element.attribute" for each place that means the same as the element's id. */
static void assert_uses(const Checked *checked, const char *element, const char *id, const char *expected) {
    const BkReference *own = bk_model_reference_at(checked->model, find_element(checked, element, id), "id", 0);
    g_assert_true(own->declares);
    g_autoptr(GString) found = g_string_new(NULL);
    for (uint32_t i = 0; i < checked->model->references.count; i++) {
        const BkReference *use = &checked->model->references.items[i];
        g_autofree char *spelled = g_strndup(bk_node_get(use->node, use->attribute) + use->start, use->length);
        g_assert_cmpstr(spelled, ==, use->name);
        if (use != own && bk_reference_same(own, use))
            g_string_append_printf(found, "%s%s.%s", found->len ? " " : "", use->node->name, use->attribute);
    }
    g_assert_cmpstr(found->str, ==, expected);
}

static void references_are_complete(void) {
    g_autoptr(Checked) checked = check_texts(BK_CHECK_REFERENCES, house);
    assert_problems(&checked->problems, "", NULL);
    assert_uses(checked, "need", "fun", "has.need advertise.need advertise.scale");
    assert_uses(checked, "attribute", "dirt", "advertise.scale set.variable value.of expect.that");
    assert_uses(checked, "attribute", "rain", "interaction.when");
    assert_uses(checked, "agent", "sim", "interaction.for place.object expect.that");
    assert_uses(checked, "object", "sofa", "object.extends");
    assert_uses(checked, "slot", "left", "interaction.slot go.slot");
    assert_uses(checked, "interaction", "sit", "text.key interaction.id expect.that");
    assert_uses(checked, "param", "time", "wait.for with.id");
    assert_uses(checked, "local", "time", "");
    assert_uses(checked, "call", "nap", "graph.cleanup go.next");
    assert_uses(checked, "place", "seat", "expect.that expect.that");
    assert_uses(checked, "area", "den", "place.areas expect.that");
    const BkReference *said = bk_model_reference_at(checked->model, find_element(checked, "say", NULL), "text", 0);
    g_assert_cmpstr(bk_node_get(said->target, "key"), ==, "sigh");
    const BkReference *tag =
        bk_model_reference_at(checked->model, find_element(checked, "interaction", "sit"), "for", 5);
    g_assert_true(tag->space == BK_SPACE_TAG && tag->target == find_element(checked, "agent", "sim"));
}

static void references_survive_doubt(void) {
    g_autoptr(Checked) checked = check_texts(
        BK_CHECK_REFERENCES,
        LIST("<need id='fun'/>", "<object id='a'><interaction id='sit'><graph/></interaction></object>",
             "<object id='b'><interaction id='sit'><graph/></interaction></object>",
             "<graph id='g'><use id='u' what='target' interaction='sit' count='typo + me.fun +'/></graph>"));
    assert_uses(checked, "interaction", "sit", "interaction.id use.interaction");
    assert_uses(checked, "need", "fun", "use.count");
}

static void assert_names(BkCandidates candidates, const char *expected) {
    g_autoptr(GString) found = g_string_new(NULL);
    for (uint32_t i = 0; i < candidates.count; i++)
        g_string_append_printf(found, "%s%s", i ? " " : "", candidates.items[i].name);
    g_assert_cmpstr(found->str, ==, expected);
}

static void fields_have_candidates(void) {
    static const char *const cases[][3] = {
        {"go", "next", "nap soil talk walk"},
        {"go", "slot", "left"},
        {"go", "to", "me none object target"},
        {"with", "id", "time"},
        {"interaction", "for", "bench human sim sofa stool"},
        {"interaction", "items", "bread food"},
        {"interaction", "claim", "all one"},
        {"interaction", "walk", "false true"},
        {"value", "of", "dirt"},
        {"place", "owner", "ann seat"},
        {"place", "areas", "den"},
        {"text", "key", "name sigh sit.name"},
        {"set", "variable", "me.fun object.dirt time world.rain"},
        {"set", "nonsense", ""},
    };
    g_autoptr(Checked) checked = check_texts(0, house);
    g_auto(BkArena) arena = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_names(bk_model_candidates(checked->model, &arena, find_element(checked, cases[i][0], NULL), cases[i][1]),
                     cases[i][2]);
    g_assert_cmpint(bk_model_value_type(checked->model, find_element(checked, "set", NULL), "to"), ==, BK_NUMBER);
    g_assert_cmpint(bk_model_value_type(checked->model, find_element(checked, "value", NULL), "is"), ==, BK_NUMBER);
}

static void expressions_complete(void) {
    static const char *const cases[][3] = {
        {"set", "1 + t", "target time true"},
        {"set", "object.", "dirt fun"},
        {"set", "world.", "day hour rain time"},
        {"set", "r", "random relation remembered"},
        {"advertise", "r", "relation remembered"},
        {"expect", "us", "users uses"},
        {"expect", "ann.", "fun"},
        {"expect", "se", "seat sees"},
        {"set", "count(owner(me), '", "bread food"},
        {"set", "is(me, 's", "sim sofa stool"},
        {"expect", "area(ann) == '", "den"},
        {"set", "'some t", ""},
        {"set", "1.", ""},
    };
    g_autoptr(Checked) checked = check_texts(0, house);
    g_auto(BkArena) arena = {0};
    uint32_t start;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_names(bk_model_complete(checked->model, &arena, find_element(checked, cases[i][0], NULL), cases[i][1],
                                       UINT32_MAX, &start),
                     cases[i][2]);
    BkCandidates dirt =
        bk_model_complete(checked->model, &arena, find_element(checked, "set", NULL), "me.di > 1", 5, &start);
    assert_names(dirt, "dirt");
    g_assert_cmpuint(start, ==, 3);
    g_assert_cmpstr(dirt.items[0].help, ==, "Grime");
}

static void values_are_checked_as_typed(void) {
    g_autoptr(Checked) checked = check_texts(0, house);
    g_auto(BkProblems) problems = {0};
    BkNode *set = find_element(checked, "set", NULL);
    g_assert_true(bk_model_check_value(checked->model, set, "to", "if(time, 1, me.fun)", &problems));
    g_assert_false(bk_model_check_value(checked->model, set, "to", "2 * me.drit", &problems));
    assert_problems(&problems, "unknown-reference", "did you mean 'dirt'");
    g_assert_cmpuint(problems.list.items[0].start, ==, 7);

    /* The model is older than these edits. */
    bk_node_set(set, "variable", "time");
    g_assert_false(bk_model_check_value(checked->model, set, "to", "1", &problems));
    g_autoptr(BkDocument) newer = read_xml("<graph id='h'><local id='n' type='flag'/><test id='t'/></graph>");
    g_assert_true(bk_model_check_value(checked->model, newer->root->last_child, "that", "n or world.rain", &problems));
}

/* Each default must pass the checker as the field's value, and each name in a sentence must be a field. */
static void table_of_kinds_is_sound(void) {
    g_autoptr(Checked) checked = check_texts(0, house);
    g_autoptr(BkDocument) document = bk_document_new(NULL, "loose.xml", NULL);
    g_auto(BkProblems) problems = {0};
    for (BkKindId id = BK_KIND_PACKAGE; id < BK_KIND_COUNT; id++) {
        const BkKind *kind = bk_kind(id);
        BkNode *node = bk_node_new(document, kind->name);
        document->root = bk_kind_is_definition(id) ? node : NULL;
        g_assert_cmpint(bk_kind_of(node), ==, id);
        g_assert_true(*kind->title && *kind->help && kind->field_count <= 32);
        g_assert_cmpint(kind->family != BK_FAMILY_NONE, ==, bk_kind_is_node(id));
        g_assert_true(!kind->family || *bk_family_title(kind->family));
        g_assert_true(kind->key != BK_KEY_FIELD || bk_kind_field(id, kind->key_field));
        for (uint32_t i = 0; i < kind->field_count; i++) {
            const BkField *field = &kind->fields[i];
            g_assert_true(bk_kind_field(id, field->name) == field && *field->title && *field->help);
            g_assert_cmpstr(bk_node_value(node, field->name), ==, field->fallback);
            g_assert_true(bk_model_check_value(checked->model, node, field->name, field->fallback, &problems));
        }
        for (const char *brace = kind->sentence; (brace = strchr(brace, '{')); brace++) {
            g_autofree char *name = g_strndup(brace + 1, strcspn(brace + 1, "}"));
            g_assert_nonnull(bk_kind_field(id, name));
        }
    }
}

void add_model_tests(void) {
    g_test_add_func("/model/extends-and-amends-merge", extends_and_amends_merge);
    g_test_add_func("/model/amendments-replace-by-key", amendments_replace_by_key);
    g_test_add_func("/model/references-are-complete", references_are_complete);
    g_test_add_func("/model/references-survive-doubt-and-errors", references_survive_doubt);
    g_test_add_func("/model/fields-have-candidates", fields_have_candidates);
    g_test_add_func("/model/expressions-complete", expressions_complete);
    g_test_add_func("/model/values-are-checked-as-typed", values_are_checked_as_typed);
    g_test_add_func("/model/table-of-kinds-is-sound", table_of_kinds_is_sound);
}
