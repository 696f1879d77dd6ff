/* Fuzzes saved worlds: each gets a right checksum, is loaded with several packages and, where it loads, runs. */
#include "fuzz/fuzz.h"

#include "save/save.h"

static const char *const folders[] = {"tests/cases/food", "tests/cases/free_will", "tests/cases/guards",
                                      "tests/cases/reasons", "tests/cases/threads"};
static BkLibrary *libraries[G_N_ELEMENTS(folders)];

static void load_and_run(BkLibrary *library, const uint8_t *save, size_t size) {
    BkWorld *world;
    g_assert_true(bk_world_create(library, NULL, &world) == BK_OK);
    if (bk_world_load(world, save, size) == BK_OK) {
        world_exercise(world, 100);
        world_save_and_load(world);
    }
    bk_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < G_N_ELEMENTS(folders) && !libraries[i]; i++) {
        g_auto(Content) content = {0};
        content_read(&content, folders[i]);
        content_check(&content, 0);
        libraries[i] = content_link(&content);
    }
    if (size < BK_SAVE_CHECKSUM)
        return 0;
    g_autofree uint8_t *save = g_memdup2(bytes, size);
    save_mend(save, size);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        load_and_run(libraries[i], save, size);
    return 0;
}
