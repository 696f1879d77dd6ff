/* Changes documents as a designer might, by the table of kinds. Changed bytes nearly always give an error, and so would
 * seldom reach the simulation. */
#include "fuzz/fuzz.h"

#include "check/values.h"
#include "xml/xml.h"

typedef struct Mutator {
    GRand *random;
    Content content;
    BkArena arena;
} Mutator;

static uint32_t below(Mutator *mutator, size_t count) {
    return (uint32_t)g_rand_int_range(mutator->random, 0, (gint32)count);
}

#define ANY_OF(mutator, ...)                                                                                           \
    ((const char *[]){__VA_ARGS__})[below(mutator, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))]

static const char *any_expression(Mutator *mutator, int32_t type) {
    if (type == BK_NUMBER)
        return ANY_OF(mutator, "0", "1", "2", "-1", "30s", "5m", "1e9", "1e300", "-1e300", "1/0", "5 % 0",
                      "random(0, 3)", "users(object)", "claims(me)", "distance(me, target)", "floor(world.time * 1e99)",
                      "relation(me, object, 'r')");
    if (type == BK_FLAG)
        return ANY_OF(mutator, "true", "false", "world.time > 2", "users(object) > 0", "changed(object)",
                      "in_front(object, me)", "owner(object) == me", "target == none");
    return type == BK_TEXT ? ANY_OF(mutator, "''", "'a'", "area(me)")
                           : ANY_OF(mutator, "me", "object", "owner(object)");
}

static const char *any_value(Mutator *mutator, const BkNode *node, const BkField *field) {
    char number[BK_NUMBER_TEXT_SIZE];
    BkCandidates known = bk_model_candidates(mutator->content.model, &mutator->arena, node, field->name);
    if (known.count)
        return known.items[below(mutator, known.count)].name;
    if (field->type == BK_FIELD_EXPRESSION)
        return any_expression(mutator, bk_model_value_type(mutator->content.model, node, field->name));
    if (field->type == BK_FIELD_VECTOR || field->type == BK_FIELD_VECTORS || field->type == BK_FIELD_SIZE)
        return ANY_OF(mutator, "1 1", "2 1", "3 2", "0.5 0.5", "0 0", "-1 2 3", "1e9 -1e9", "40 40");
    if (field->max > field->min && !below(mutator, 3))
        return bk_arena_copy(&mutator->arena, bk_format_number(number, below(mutator, 2) ? field->min : field->max));
    if (field->space)
        return bk_arena_printf(&mutator->arena, "n%u", below(mutator, 1000));
    return ANY_OF(mutator, "1", "2", "3", "20", "60");
}

static void change_field(Mutator *mutator, BkNode *node) {
    const BkKind *kind = bk_kind(bk_kind_of(node));
    const BkField *field = kind->field_count ? &kind->fields[below(mutator, kind->field_count)] : NULL;
    if (field && field->type != BK_FIELD_ID)
        bk_node_set(node, field->name,
                    field->flags & BK_FIELD_REQUIRED || below(mutator, 4) ? any_value(mutator, node, field) : NULL);
}

static bool is_needed(BkKindId kind, const BkField *field) {
    bool takes_reason = kind == BK_KIND_USE || kind == BK_KIND_PUSH;
    return field->flags & BK_FIELD_REQUIRED || field->type == BK_FIELD_ID ||
           (takes_reason && g_str_equal(field->name, "reason"));
}

static BkNode *add_child(Mutator *mutator, BkNode *parent, BkKindId id) {
    const BkKind *kind = bk_kind(id);
    BkNode *node = bk_node_new(parent->document, kind->name);
    bk_node_insert(parent, node, NULL);
    for (uint32_t i = 0; i < kind->field_count; i++)
        if (is_needed(id, &kind->fields[i]))
            bk_node_set(node, kind->fields[i].name, any_value(mutator, node, &kind->fields[i]));
    change_field(mutator, node);
    if (id == BK_KIND_INTERACTION)
        add_child(mutator, node, BK_KIND_GRAPH);
    return node;
}

static void grow(Mutator *mutator, BkNode *node) {
    const BkKind *kind = bk_kind(bk_kind_of(node));
    BkKindId any_node = (BkKindId)(BK_KIND_GO + below(mutator, BK_KIND_COUNT - BK_KIND_GO));
    if (kind->ports && node->parent) {
        const char *edge = below(mutator, 4) ? "next" : "else";
        BkNode *added = add_child(mutator, node->parent, any_node);
        if (bk_kind(any_node)->ports)
            bk_node_set(added, "next", bk_node_get(node, edge));
        bk_node_set(node, edge, bk_node_get(added, "id"));
    } else if (kind->holds_nodes) {
        bk_node_set(node, below(mutator, 2) ? "start" : "cleanup",
                    bk_node_get(add_child(mutator, node, any_node), "id"));
    } else if (kind->child_count) {
        add_child(mutator, node, kind->children[below(mutator, kind->child_count)].kind);
    }
}

static void change_document(Mutator *mutator, BkNode *root) {
    BkNode *chosen = root;
    size_t seen = 0;
    for (BkNode *node = root; node; node = bk_node_walk(node, root))
        chosen = below(mutator, ++seen) ? chosen : node;
    uint32_t choice = below(mutator, 10);
    if (choice < 5)
        change_field(mutator, chosen);
    else if (choice < 9)
        grow(mutator, chosen);
    else
        bk_node_detach(chosen);
}

/* Each source's package.xml sorts last, and must be written first. */
static void write_all(const Content *content, BkBuffer *out) {
    for (uint32_t i = 0; i < content->count; i++) {
        const BkSource *source = content->sources[i];
        for (uint32_t k = 0; k < source->documents.count; k++) {
            if (out->size)
                bk_buffer_add(out, &(char){PARTING}, 1);
            bk_xml_write(source->documents.items[(k + source->documents.count - 1) % source->documents.count], out);
        }
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    if (seed % 4 == 0 || !size)
        return LLVMFuzzerMutate(bytes, size, room);
    Mutator mutator = {.random = g_rand_new_with_seed(seed)};
    content_split(&mutator.content, bytes, size);
    content_check(&mutator.content, 0);
    for (uint32_t edits = 1 + below(&mutator, 3); edits > 0; edits--) {
        const BkSource *source = mutator.content.sources[below(&mutator, mutator.content.count)];
        BkNode *root = source->documents.items[below(&mutator, source->documents.count)]->root;
        if (root)
            change_document(&mutator, root);
    }
    BkBuffer out = {0};
    write_all(&mutator.content, &out);
    if (out.size && out.size <= room)
        memcpy(bytes, out.bytes, size = out.size);
    bk_buffer_clear(&out);
    bk_arena_clear(&mutator.arena);
    content_clear(&mutator.content);
    g_rand_free(mutator.random);
    return size;
}
