/* Each allocation of the tree, the store and the checker fails in turn. */
#include "base/pool.h"
#include "format/support.h"

#include <stdlib.h>

typedef struct Heap {
    unsigned allocations, fail_at, live;
} Heap;

static void *reallocate(void *user, void *block, size_t size) {
    Heap *heap = user;
    if (!size) {
        heap->live--;
        free(block);
        return NULL;
    }
    if (++heap->allocations == heap->fail_at)
        return NULL;
    heap->live += !block;
    return realloc(block, size);
}

/* The work returns whether it succeeded, which it may do only if nothing failed. */
static void fail_each_allocation(bool (*work)(const BkAllocator *allocator, BkProblems *problems)) {
    for (unsigned fail_at = 1;; fail_at++) {
        Heap heap = {.fail_at = fail_at};
        BkProblems problems = {.arena.allocator = {reallocate, &heap}};
        bool succeeded = work(&problems.arena.allocator, &problems);
        bk_problems_clear(&problems);
        g_assert_cmpuint(heap.live, ==, 0);
        g_assert_cmpint(succeeded, ==, heap.allocations < fail_at);
        if (succeeded) {
            g_test_message("%u allocations failed in turn", fail_at - 1);
            return;
        }
    }
}

static bool is_ok(BkResult result) {
    g_assert_true(result == BK_OK || result == BK_ERROR_MEMORY);
    return result == BK_OK;
}

static bool read_and_check(const BkAllocator *allocator, BkProblems *problems) {
    g_autoptr(BkSource) base = NULL, addon = NULL;
    if (!is_ok(bk_store_read(allocator, case_path("reasons"), &base, problems)) ||
        !is_ok(bk_store_read(allocator, "addon", &addon, problems)))
        return false;
    BkModel *model =
        bk_check(allocator, (const BkSource *[]){base, addon}, 2, BK_CHECK_WARNINGS | BK_CHECK_REFERENCES, problems);
    if (!model)
        return false;
    g_assert_cmpuint(problems->errors, ==, 3);
    g_auto(BkArena) arena = {.allocator = *allocator};
    const BkNode *toilet = bk_model_find(model, BK_KIND_OBJECT, "toilet")->node;
    bool answered = bk_model_candidates(model, &arena, bk_node_first(toilet, "interaction"), "for").count > 0;
    bk_model_free(model);
    return answered;
}

static void make_addon(void) {
    g_autoptr(BkSource) addon = read_source(case_path("addon"));
    g_auto(BkProblems) problems = {0};
    g_assert_cmpint(bk_store_write_new_folder(addon, "addon", &problems), ==, BK_OK);
    write_text("addon/assets/a.txt", "asset");
    write_text("addon/broken.xml", "<?xml version='1.0' encoding='latin1'?><a b='\xe9'");
    write_text("addon/wrong.xml", "<agent id='a' extends='colonsit'><accept when='me.fancy +'/></agent>");
}

static void while_loading(void) {
    make_addon();
    fail_each_allocation(read_and_check);
}

static bool edit(BkSource *source) {
    BkDocument *bed = bk_source_document(source, "objects/bed.xml");
    BkNode *package = bk_source_document(source, "package.xml")->root;
    for (int i = 0; i < 8; i++) {
        BkNode *copy = bk_node_copy(bed, package), *comment = copy ? bk_node_new_comment(bed, "note") : NULL;
        if (!comment || !bk_node_set(copy, "name", "Copy") || !bk_node_set_text(copy, "text"))
            return false;
        bk_node_insert(bed->root, copy, NULL);
    }
    return bk_node_set(package, "name", "Edited") && bk_xml_number_lines(bed) &&
           bk_source_set_asset(source, "b.txt", "b", 1);
}

static bool edit_and_save(const BkAllocator *allocator, BkProblems *problems) {
    g_free(output_of(spawn("rm", "-rf", "out")));
    g_autoptr(BkSource) source = NULL, packed = NULL;
    return is_ok(bk_store_read(allocator, "addon", &source, problems)) &&
           is_ok(bk_store_write_package(source, "a.beckon", problems)) &&
           is_ok(bk_store_read(allocator, "a.beckon", &packed, problems)) &&
           is_ok(bk_store_write_new_folder(packed, "out", problems)) && edit(packed) &&
           is_ok(bk_store_update_folder(packed, "out", problems)) &&
           !problems->warnings; /* after its commit a save does not fail, but warns */
}

static void while_saving(void) {
    make_addon();
    fail_each_allocation(edit_and_save);
}

#if BK_POISONS
static void sanitizer_sees_into_pools(void) {
    BkPool pool = {0};
    char *text = bk_arena_copy(&pool.arena, "four"), *block = bk_pool_take(&pool, 32, 1);
    g_assert_null(__asan_region_is_poisoned(text, 5));
    g_assert_true(__asan_address_is_poisoned(text + 5) && __asan_address_is_poisoned(block + 32));
    bk_pool_give(&pool, block, 32, 1);
    g_assert_true(__asan_address_is_poisoned(block));
    g_assert_true(bk_pool_take(&pool, 32, 1) == block && !__asan_region_is_poisoned(block, 32));
    bk_pool_clear(&pool);
}
#endif

void add_memory_tests(void) {
#if BK_POISONS
    g_test_add_func("/memory/sanitizer-sees-into-pools", sanitizer_sees_into_pools);
#endif
    add_scratch_test("/memory/each-failure-while-loading-is-survived", while_loading);
    add_scratch_test("/memory/each-failure-while-saving-is-survived", while_saving);
}
