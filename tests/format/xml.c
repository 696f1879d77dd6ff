/* Reading and writing XML without loss. */
#include "format/support.h"

static const char odd[] = "\xef\xbb\xbf<?xml version='1.0'?>\r\n"
                          "<!-- above -->\r\n"
                          "<object   id = 'bed'\r\n"
                          "\t\tname=\" B&#101;d \" x-mine=\"a&#x26;b\" >\r\n"
                          "\t<!-- inside -->\r\n"
                          "\r\n"
                          "\t<slot id=\"left\" /><slot id=\"right\"></slot>\r\n"
                          "\t<?tool keep?>\r\n"
                          "\t<text key=\"name\"> <![CDATA[<Bett>]]> <!-- de -->&amp; so </text>\r\n"
                          "\t<interaction id=\"lie\"><graph><mount id=\"a\"/></graph></interaction>\r\n"
                          "</object >\r\n"
                          "<!-- below -->";

static void assert_written(const BkDocument *document, const char *expected) {
    g_autofree char *text = written(document);
    g_assert_cmpstr(text, ==, expected);
}

static void assert_written_with(const BkDocument *document, const char *old, const char *new) {
    g_autoptr(GString) expected = g_string_new(odd);
    g_assert_cmpuint(g_string_replace(expected, old, new, 0), ==, 1);
    assert_written(document, expected->str);
}

static void reads_values(void) {
    g_autoptr(BkDocument) document = read_xml(odd);
    g_assert_cmpstr(bk_node_get(document->root, "name"), ==, "Bed");
    g_assert_cmpstr(bk_node_get(document->root, "x-mine"), ==, "a&b");
    g_assert_cmpstr(bk_node_first(document->root, "text")->text, ==, "<Bett> & so");
    g_assert_cmpstr(document->root->first_child->text, ==, " inside ");
    g_assert_cmpuint(bk_node_find(document->root, "slot", "right")->line, ==, 7);
    g_assert_cmpuint(bk_xml_attribute_line(document->root, "name"), ==, 4);
    g_assert_cmpuint(document->changes, ==, 0);
    assert_written(document, odd);
}

static void one_change_stays_put(void) {
    g_autoptr(BkDocument) document = read_xml(odd);
    bk_node_set(document->root, "id", "it's");
    assert_written_with(document, "'bed'", "'it&apos;s'");
    bk_node_set(document->root, "id", "bed");
    bk_node_set(document->root, "name", NULL);
    assert_written_with(document, "\r\n\t\tname=\" B&#101;d \"", "");
    bk_node_set(document->root, "name", "Bed");
    BkNode *left = bk_node_first(document->root, "slot"), *right = left->next;
    bk_node_set(left, "line", "2");
    assert_written_with(document, "\"left\" />", "\"left\" line=\"2\" />");
    bk_node_set(left, "line", NULL);
    bk_node_detach(left);
    assert_written_with(document, "\r\n\r\n\t<slot id=\"left\" />", "\r\n\t");
    bk_node_insert(document->root, left, right);
    bk_node_insert(document->root, bk_node_new(document, "main"), NULL);
    assert_written_with(document, "</object >", "\t<main/>\r\n</object >");
    g_assert_cmpuint(document->changes, >, 0);
}

static void new_elements_are_indented(void) {
    g_autoptr(BkDocument) document = read_xml("<a>\n    <b><c/></b>\n    <d/>\n</a>\n");
    BkNode *b = bk_node_first(document->root, "b"), *d = b->next, *e = bk_node_new(document, "e");
    bk_node_insert(b, e, NULL);
    assert_written(document, "<a>\n    <b>\n        <c/>\n        <e/>\n    </b>\n    <d/>\n</a>\n");
    bk_node_detach(e);
    bk_node_insert(d, b, NULL);
    assert_written(document, "<a>\n    <d>\n        <b>\n            <c/>\n        </b>\n    </d>\n</a>\n");
    g_assert_true(bk_xml_number_lines(document));
    g_assert_cmpuint(b->first_child->line, ==, 4);
    bk_node_detach(d);
    assert_written(document, "<a/>\n");

    g_autoptr(BkDocument) fresh = bk_document_new(NULL, "fresh.xml", "graph");
    bk_node_insert(fresh->root, bk_node_new_comment(fresh, "a -- b-"), NULL);
    bk_node_insert(fresh->root, bk_node_copy(fresh, b), NULL);
    assert_written(fresh, "<graph>\n  <!--a - - b- -->\n  <b>\n    <c/>\n  </b>\n</graph>\n");
}

static void any_text_survives(void) {
    const char *text = "<a href=\"x\">R&D's ]]> \t\n\r – 猫</a>";
    g_autoptr(BkDocument) document = read_xml("<a single='x'/>");
    bk_node_set(document->root, "single", text);
    bk_node_set(document->root, "double", text);
    bk_node_set(document->root, "impossible", "a\x01z\xff");
    bk_node_set_text(document->root, text);
    g_autofree char *saved = written(document);
    g_autoptr(BkDocument) again = read_xml(saved);
    g_assert_cmpstr(bk_node_get(again->root, "single"), ==, text);
    g_assert_cmpstr(bk_node_get(again->root, "double"), ==, text);
    g_assert_cmpstr(bk_node_get(again->root, "impossible"), ==, "a\uFFFDz\uFFFD");
    g_assert_cmpstr(again->root->text, ==, text);
}

/* An edit and its opposite have one shape. */
typedef struct Edit {
    enum { SET, SET_TEXT, MOVE } kind;
    BkNode *node, *parent, *before;
    const char *attribute, *value;
} Edit;

static Edit apply(Edit edit) {
    g_assert(edit.node);
    Edit opposite = {edit.kind,         edit.node,
                     edit.node->parent, edit.node->next,
                     edit.attribute,    edit.kind == SET ? bk_node_get(edit.node, edit.attribute) : edit.node->text};
    if (edit.kind == SET)
        bk_node_set(edit.node, edit.attribute, edit.value);
    else if (edit.kind == SET_TEXT)
        bk_node_set_text(edit.node, edit.value);
    else if (edit.parent)
        bk_node_insert(edit.parent, edit.node, edit.before);
    else
        bk_node_detach(edit.node);
    return opposite;
}

static BkNode *any_element(BkNode *root) {
    BkNode *chosen = root;
    int seen = 0;
    for (BkNode *node = root; node; node = bk_node_walk(node, root))
        if (g_test_rand_int_range(0, ++seen) == 0)
            chosen = node;
    return chosen;
}

static bool is_inside(const BkNode *node, const BkNode *ancestor) {
    return node && (node == ancestor || is_inside(node->parent, ancestor));
}

static Edit any_edit(BkDocument *document) {
    const char *names[] = {"id", "name", "x-mine", "key", "new"}, *values[] = {NULL, NULL, "Bed", "a<b", "left"};
    BkNode *node = any_element(document->root), *parent = any_element(document->root);
    const char *value = values[g_test_rand_int_range(0, 5)];
    int choice = g_test_rand_int_range(0, 6);
    if (choice == 0)
        return (Edit){SET_TEXT, node, .value = value};
    if (choice == 1)
        return (Edit){MOVE, bk_node_new(document, "made"), parent, .before = parent->first_child};
    if (choice == 2 && node->parent)
        return (Edit){MOVE, .node = node};
    if (choice == 3 && !is_inside(parent, node))
        return (Edit){MOVE, node, parent, .before = parent->last_child};
    return (Edit){SET, node, .attribute = names[g_test_rand_int_range(0, 5)], value};
}

static void undo_restores_every_byte(void) {
    enum { STEPS = 25 };
    for (int round = 0; round < 150; round++) {
        g_autoptr(BkDocument) document = read_xml(odd);
        Edit edits[STEPS];
        char *texts[STEPS + 1] = {written(document)};
        for (int i = 0; i < STEPS; i++) {
            edits[i] = apply(any_edit(document));
            texts[i + 1] = written(document);
            g_autoptr(BkDocument) again = read_xml(texts[i + 1]);
            g_assert_nonnull(again->root);
        }
        for (int i = STEPS; i-- > 0;) {
            edits[i] = apply(edits[i]);
            assert_written(document, texts[i]);
        }
        for (int i = 0; i < STEPS; i++) {
            apply(edits[i]);
            assert_written(document, texts[i + 1]);
        }
        for (int i = 0; i <= STEPS; i++)
            g_free(texts[i]);
    }
}

static void assert_encoding(const char *charset, const char *prolog, const char *name) {
    g_autofree char *text = g_strdup_printf("%s<item name=\"%s\"/>", prolog, name);
    gsize size;
    g_autofree char *bytes = g_convert(text, -1, charset, "UTF-8", NULL, &size, NULL);
    g_autoptr(BkDocument) document = bk_xml_read(NULL, "a.xml", bytes, size);
    g_assert_cmpstr(bk_node_get(document->root, "name"), ==, name);

    bk_node_set(document->root, "note", "猫");
    g_autofree char *changed = written(document);
    g_autoptr(BkDocument) again = read_xml(changed);
    g_assert_cmpstr(bk_node_get(again->root, "name"), ==, name);
    g_assert_cmpstr(bk_node_get(again->root, "note"), ==, "猫");

    bk_node_set(document->root, "note", NULL);
    BkBuffer out = {0};
    bk_xml_write(document, &out);
    g_assert_true(out.size == size && memcmp(out.bytes, bytes, size) == 0);
    bk_buffer_clear(&out);
}

static void other_encodings_read_alike(void) {
    assert_encoding("UTF-16LE", "\uFEFF", "Café 🛏");
    assert_encoding("UTF-16BE", "\uFEFF<?xml version='1.0' encoding='UTF-16'?>", "Café 🛏");
    assert_encoding("UTF-16LE", "", "Café");
    assert_encoding("ISO-8859-1", "<?xml version='1.0' encoding='ISO-8859-1'?>", "Café");
    assert_encoding("WINDOWS-1252", "<?xml version='1.0' encoding='windows-1252'?>", "“Café” €");
    assert_encoding("UTF-8", "<?xml version='1.0' encoding='utf-16'?>", "Café");
    assert_encoding("UTF-8", "\n\n<?xml version='1.0'?>", "Café");
}

static void faults_name_their_cause(void) {
    static const struct {
        const char *text, *code, *words;
        unsigned line;
    } faults[] = {
        {"", "broken-xml", "empty", 1},
        {"hello", "broken-xml", "no XML", 1},
        {"<a>\n<b>\n</a>", "broken-xml", "mismatch", 3},
        {"<a>\n<b when='x < 1'/></a>", "broken-xml", "&lt;", 2},
        {"<a name='R & D'/>", "broken-xml", "&amp;", 1},
        {"<a name='&nbsp;'/>", "broken-xml", "&amp;", 1},
        {"<a id=“x”/>", "broken-xml", "straight quotes", 1},
        {"<a id='1' id='2'/>", "broken-xml", "redefined", 1},
        {"<a/>\n<b/>", "broken-xml", "only one", 2},
        {"<a x:y='1'/>", "broken-xml", "prefix", 1},
        {"<a><!-- open", "broken-xml", "not terminated", 1},
        {"<a>\n<<<<<<< HEAD\n<b/>\n=======\n<c/>\n>>>>>>> other\n</a>", "merge-conflict", "git conflict", 2},
        {"\n<!DOCTYPE a [<!ENTITY e SYSTEM 'other.txt'>]><a>&e;</a>", "doctype", "DOCTYPE", 2},
        {"<?xml version='1.0' encoding='Shift_JIS'?><a/>", "encoding", "UTF-8", 1},
        {"<?xml version='1.0' encoding='UTF-8'?>\n<a b='\xe9'/>", "encoding", "UTF-8", 2},
        {"<a>\n<b name='\xa3\xf3\xbf"
         "ko'/></a>",
         "encoding", "save it as UTF-8", 2},
        {"\xff\xfe<", "encoding", "UTF-16", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(Checked) checked = check_texts(0, LIST(faults[i].text));
        assert_problems(&checked->problems, faults[i].code, faults[i].words);
        const BkProblem *problem = &checked->problems.list.items[0];
        g_assert_cmpstr(problem->diagnostic.file, ==, "p0/00.xml");
        g_assert_cmpuint(problem->diagnostic.line, ==, faults[i].line);
        assert_written(problem->document, faults[i].text);
    }
}

void add_xml_tests(void) {
    g_test_add_func("/xml/reads-values-and-keeps-bytes", reads_values);
    g_test_add_func("/xml/one-change-stays-put", one_change_stays_put);
    g_test_add_func("/xml/new-elements-are-indented", new_elements_are_indented);
    g_test_add_func("/xml/any-text-survives-saving", any_text_survives);
    g_test_add_func("/xml/undo-restores-every-byte", undo_restores_every_byte);
    g_test_add_func("/xml/other-encodings-read-alike", other_encodings_read_alike);
    g_test_add_func("/xml/faults-name-their-cause", faults_name_their_cause);
}
