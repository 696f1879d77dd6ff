/* Fuzzes package files: they are read from memory, checked and, if they have no errors, run. */
#include "fuzz/fuzz.h"

#include "store/store.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_auto(Content) content = {0};
    if (bk_store_read_memory(NULL, "fuzz.beckon", bytes, size, &content.sources[0], &content.problems) != BK_OK) {
        g_assert_cmpuint(content.problems.errors, >, 0);
        return 0;
    }
    content.count = 1;
    for (uint32_t i = 0; i < content.sources[0]->assets.count; i++)
        g_assert_false(g_str_has_prefix(content.sources[0]->assets.items[i].path, "/") ||
                       strstr(content.sources[0]->assets.items[i].path, "/../"));
    content_check(&content, BK_CHECK_WARNINGS);
    content_run(&content);
    return 0;
}
