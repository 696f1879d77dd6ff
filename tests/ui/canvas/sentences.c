/* A node's sentence, and reading it back. */
#include "ui/canvas/sentence.h"

#include "core/project/files.h"

static void assert_same(const BkNode *actual, const BkNode *expected, const char *sentence) {
    bool same =
        actual && g_str_equal(actual->name, expected->name) && actual->attribute_count == expected->attribute_count;
    for (uint32_t i = 0; same && i < expected->attribute_count; i++)
        same = g_strcmp0(bk_node_get(actual, expected->attributes[i].name), expected->attributes[i].value) == 0;
    if (!same)
        g_error("“%s” is read as “%s”", sentence, actual ? ed_node_sentence(actual) : "nothing");
    const BkNode *child = actual->first_child;
    for (const BkNode *wanted = expected->first_child; wanted; wanted = wanted->next, child = child->next)
        assert_same(child, wanted, sentence);
    g_assert_null(child);
}

static const char *any_of(const char *const *list) {
    return list[g_test_rand_int_range(0, (int)g_strv_length((char **)list))];
}

/* Many are words of the sentences themselves. None is a default, which is rightly left out. */
static const char *any_value(const BkField *field) {
    switch (field->type) {
    case BK_FIELD_EXPRESSION:
        return any_of((const char *const[]){"target", "count", "n", "7", "-x + 2", "(a + b) * 2", "not on and to > 3",
                                            "near(me, 'to me, on (it', 20)", "near(me,'bar',20).owner", NULL});
    case BK_FIELD_VARIABLE:
        return any_of((const char *const[]){"to", "down", "object.count", "near(me, 'till', 3).money", NULL});
    case BK_FIELD_REFERENCE:
        return any_of((const char *const[]){"pour", "all", "to", "target", "with", "on", NULL});
    case BK_FIELD_REFERENCES:
        return any_of((const char *const[]){"eggs", "eggs flour", "eggs count flour", "items", NULL});
    case BK_FIELD_TEXT:
        return any_of((const char *const[]){"wave", "come on, it's for you (all)", "a “b”, on me", "Żółć", NULL});
    case BK_FIELD_CHOICE:
        return any_of(field->choices);
    case BK_FIELD_FLAG:
        return g_strcmp0(field->fallback, "true") == 0 ? "false" : "true";
    case BK_FIELD_VECTOR:
        return "1 -2.5";
    case BK_FIELD_DURATION:
        return "7m";
    default:
        return "7";
    }
}

static BkNode *any_node(BkNode *graph, BkKindId id, double fullness) {
    const BkKind *kind = bk_kind(id);
    BkNode *node = bk_node_new(graph->document, kind->name);
    bk_node_insert(graph, node, NULL);
    for (const BkField *field = kind->fields; field < kind->fields + kind->field_count; field++) {
        bool is_about_it = g_strv_contains((const char *const[]){"id", "was", "name", "note", NULL}, field->name);
        if (!is_about_it && !(field->flags & BK_FIELD_CANVAS) && g_test_rand_double() < fullness)
            bk_node_set(node, field->name, any_value(field));
    }
    for (int i = 0; kind->child_count > 0 && i < 2 && g_test_rand_double() < fullness; i++) {
        BkNode *with = bk_node_new(graph->document, "with");
        bk_node_set(with, "id", i ? "on" : "times");
        bk_node_set(with, "value", any_value(bk_kind_field(BK_KIND_WITH, "value")));
        bk_node_insert(node, with, NULL);
    }
    return node;
}

static void test_every_node_reads_back(void) {
    enum { ROUNDS = 200 };
    g_autoptr(BkDocument) document = bk_document_new(NULL, "graph.xml", "graph");
    for (BkKindId kind = BK_KIND_GO; kind < BK_KIND_COUNT; kind++) {
        for (int round = 0; round <= ROUNDS; round++) {
            const BkNode *node = any_node(document->root, kind, round / (double)ROUNDS);
            g_autofree char *sentence = ed_node_sentence(node);
            if (!g_str_has_prefix(sentence, bk_kind(kind)->title))
                g_error("“%s” does not start with “%s”", sentence, bk_kind(kind)->title);
            assert_same(ed_sentence_read(document->root, sentence), node, sentence);
        }
    }
}

static void test_reads_what_is_typed(void) {
    static const char *const cases[][2] = {
        {"wait 5m", "Wait 5m"},
        {"wait for 5m", "Wait 5m"},
        {"Wait until me.fun > 3 every 2m", "Wait until me.fun > 3, every 2m"},
        {"set object.open to not me.shy", "Set object.open to not me.shy"},
        {"satisfy bladder over 2m by 80", "Satisfy bladder by 80 over 2m"},
        {"satisfy over 5m", "Satisfy as advertised over 5m"},
        {"if  me.age < 5", "Test if me.age < 5"},
        {"if me.age <", "Test if me.age <"},
        {"create chair at object", "Create chair at object"},
        {"say come on then", "Say “come on then”"},
        {"animate wave for 2m", "Animate “wave” for 2m"},
        {"mount on object", "Mount (object)"},
        {"go target", "Go to target"},
        {"go roam 4", "Go roaming within 4 of object"},
        {"turn face front", "Turn to face front"},
        {"take 2 eggs", "Take 2 × eggs from object"},
        {"take eggs flour from target", "Take eggs flour from target"},
        {"tag brave", "Tag me as brave"},
        {"use sleep", "Use something for sleep"},
        {"find_best with seat", "Find best with seat"},
        {"call doze with full_in=1h", "Call doze with full_in = 1h"},
        {"push pour to near(me,'bartender',20) target me", "Push pour to near(me,'bartender',20), target me"},
        {"waiter 5m", NULL},
        {"local x", NULL},
    };
    g_autoptr(BkDocument) document = bk_document_new(NULL, "graph.xml", "graph");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const BkNode *node = ed_sentence_read(document->root, cases[i][0]);
        g_autofree char *sentence = node ? ed_node_sentence(node) : NULL;
        g_assert_cmpstr(sentence, ==, cases[i][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sentences/every-node-reads-back", test_every_node_reads_back);
    g_test_add_func("/sentences/read-what-is-typed", test_reads_what_is_typed);
    return g_test_run();
}
