/* The shape of a graph: a hash of all that a saved run depends on. Saves hold it, so what goes into it is fixed. */
#include "compile/compiler.h"

#include <string.h>

static uint64_t mix_words(uint64_t hash, const char *text) {
    const char *word;
    size_t length;
    for (const char *cursor = text; bk_next_word(&cursor, &word, &length);)
        hash = bk_hash_bytes(bk_hash_bytes(hash, word, length), " ", 1);
    return hash;
}

static uint64_t mix_term(uint64_t hash, const BkTerm *term) {
    if (term->kind == BK_TERM_NEGATE && term->operands[0]->kind == BK_TERM_NUMBER)
        term = term->operands[0];
    uint8_t marks[] = {(uint8_t)term->kind, term->kind == BK_TERM_FLAG && term->number != 0};
    hash = mix_words(bk_hash_bytes(hash, marks, sizeof marks), term->text);
    for (uint32_t i = 0; i < term->operand_count; i++)
        hash = mix_term(hash, term->operands[i]);
    return hash;
}

static bool is_shapeless(const char *attribute) {
    static const char *const names[] = {"x",     "y",       "name",   "note",   "was",
                                        "every", "urgency", "offset", "amends", "stacks"};
    for (size_t i = 0; i < BK_COUNT(names); i++)
        if (attribute[0] == names[i][0] && strcmp(attribute, names[i]) == 0)
            return true;
    return strncmp(attribute, "x-", 2) == 0 || strchr(attribute, ':');
}

/* Sums leave the order of attributes and of nodes out. */
static uint64_t shape_of_attributes(const BkCompiler *compiler, const BkNode *node) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < node->attribute_count; i++) {
        const BkAttribute *attribute = &node->attributes[i];
        if (is_shapeless(attribute->name))
            continue;
        const BkTerm *term = bk_model_term(compiler->model, node, attribute->name);
        uint64_t hash = bk_hash_bytes(BK_HASH_START, attribute->name, strlen(attribute->name) + 1);
        sum += term ? mix_term(hash, term) : mix_words(hash, attribute->value);
    }
    return sum;
}

uint64_t bk_shape_of(const BkCompiler *compiler, const BkNode *node) {
    uint64_t sum = shape_of_attributes(compiler, node);
    BK_EACH_CHILD(child, node, NULL) {
        sum += bk_shape_of(compiler, child);
    }
    return bk_hash_bytes(sum ^ sum >> 29, node->name, strlen(node->name));
}
