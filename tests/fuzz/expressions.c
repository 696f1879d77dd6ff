/* Fuzzes expressions: each is checked as typed, completed and evaluated in a running world. */
#include "fuzz/fuzz.h"

#include <math.h>

static Content content;
static BkWorld *world;

static void start_world(void) {
    content_read(&content, "tests/cases/guards");
    content_check(&content, 0);
    BkLibrary *library = content_link(&content);
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = "notices_the_open_door";
    g_assert_true(bk_world_create(library, &def, &world) == BK_OK);
    bk_library_destroy(library);
    world_exercise(world, 100);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!world)
        start_world();
    g_autofree char *text = g_strndup(size ? (const char *)bytes : "", size);
    const BkNode *expect =
        bk_node_first(bk_model_find(content.model, BK_KIND_SCENE, "notices_the_open_door")->node, "expect");
    BkProblems problems = {0};
    bool is_right = bk_model_check_value(content.model, expect, "that", text, &problems);
    for (uint32_t i = 0; i < problems.list.count; i++)
        g_assert_cmpuint(problems.list.items[i].start + problems.list.items[i].length, <=, strlen(text));
    uint32_t start;
    bk_model_complete(content.model, &problems.arena, expect, text, (uint32_t)size * 2 / 3, &start);
    bk_problems_clear(&problems);

    BkValue value;
    char message[100];
    BkResult result = bk_world_evaluate(world, NULL, text, &value, message, sizeof message);
    g_assert_true(result == BK_OK || !is_right);
    g_assert_true(result != BK_OK || value.type != BK_NUMBER || isfinite(value.number));
    return 0;
}
