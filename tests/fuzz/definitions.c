/* Fuzzes documents: they are read, checked, written back and, if they have no errors, run. */
#include "fuzz/fuzz.h"

#include "xml/xml.h"

static void assert_alike(const BkNode *a, const BkNode *b) {
    g_assert_true(a->type == b->type && a->attribute_count == b->attribute_count && g_strcmp0(a->name, b->name) == 0);
    for (uint32_t i = 0; i < a->attribute_count; i++)
        g_assert_cmpstr(a->attributes[i].value, ==, b->attributes[i].value);
    for (a = a->first_child, b = b->first_child; a && b; a = a->next, b = b->next)
        assert_alike(a, b);
    g_assert_true(!a && !b);
}

/* An edit is saved as it was made, and its opposite brings back every byte. */
static void edit_and_undo(BkDocument *document) {
    BkNode *added = bk_node_new(document, "added");
    bk_node_insert(document->root, added, document->root->last_child);
    BkBuffer out = {0};
    bk_xml_write(document, &out);
    BkDocument *again = bk_xml_read(NULL, "again.xml", out.bytes, out.size);
    g_assert_nonnull(again->root);
    assert_alike(document->root, again->root);
    bk_document_free(again);
    bk_node_detach(added);
    out.size = 0;
    bk_xml_write(document, &out);
    g_assert_true(out.size == document->size && memcmp(out.bytes, document->bytes, out.size) == 0);
    bk_buffer_clear(&out);
}

static void check_references(const BkModel *model) {
    BkArena arena = {0};
    for (uint32_t i = 0; i < model->references.count; i++) {
        const BkReference *reference = &model->references.items[i];
        const char *value = bk_node_get(reference->node, reference->attribute);
        g_assert_true(strncmp(value + reference->start, reference->name, reference->length) == 0);
        if (i % 16 == 15)
            bk_model_candidates(model, &arena, reference->node, reference->attribute);
    }
    bk_arena_clear(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_auto(Content) content = {0};
    content_split(&content, bytes, size);
    content_check(&content, BK_CHECK_WARNINGS | BK_CHECK_REFERENCES);
    check_references(content.model);
    content_run(&content);
    for (uint32_t i = 0; i < content.count; i++)
        for (uint32_t k = (uint32_t)size % 4; k < content.sources[i]->documents.count; k += 4)
            if (content.sources[i]->documents.items[k]->root)
                edit_and_undo(content.sources[i]->documents.items[k]);
    return 0;
}
