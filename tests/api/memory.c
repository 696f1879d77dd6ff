/* The game's allocator: everything goes through it, a warm world leaves it alone, and it may fail at any call. */
#include "sim/fixture.h"
#include "store/store.h"

#include <glib/gstdio.h>

typedef struct Ledger {
    long calls, fails_at, live;
} Ledger;

static void *reallocate(void *user, void *block, size_t size) {
    Ledger *ledger = user;
    if (size && ++ledger->calls == ledger->fails_at)
        return NULL;
    ledger->live += !block - !size;
    return g_realloc(block, size);
}

static GBytes *pack(const char *relative) {
    g_autofree char *source_path = g_test_build_filename(G_TEST_DIST, relative, NULL);
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL), *path = g_build_filename(folder, "packed.beckon", NULL);
    BkProblems problems = {0};
    BkSource *source;
    assert_ok(bk_store_read(NULL, source_path, &source, &problems));
    assert_ok(bk_store_write_package(source, path, &problems));
    bk_source_free(source);
    bk_problems_clear(&problems);
    char *bytes;
    size_t size;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    g_remove(path);
    g_rmdir(folder);
    return g_bytes_new_take(bytes, size);
}

/* From inside a game's own archive, as it were. Null if memory fails. */
static BkLibrary *open_from_memory(Ledger *ledger, GBytes *package) {
    BkLibrary *library = bk_library_create(&(BkAllocator){reallocate, ledger});
    if (!library)
        return NULL;
    bk_library_add_memory(library, "packed", g_bytes_get_data(package, NULL), g_bytes_get_size(package));
    BkResult result = bk_library_link(library);
    if (!result)
        return library;
    assert_fails(result, BK_ERROR_MEMORY);
    bk_library_destroy(library);
    return NULL;
}

/* Long enough that each is a block of the allocator's own. */
static const char *long_text(int number) {
    static char text[300000];
    memset(text, 'a' + number, sizeof text - 1);
    return text;
}

static BkResult change(BkWorld *world, BkLibrary *library, int number) {
    BkObjectId agent = named(world, "ada");
    BkPlacement placement = {.size = sizeof placement, .definition = "colonist", .name = long_text(number)};
    BkRequest request = request_for("find_food", 0, NULL);
    request.category = placement.name;
    BkOption option;
    switch (number) {
    case 0:
        return bk_object_create(world, &placement, NULL);
    case 1:
        return bk_agent_order(world, agent, &request);
    case 2:
        return bk_object_set_tag(world, agent, placement.name, true);
    case 3:
        return bk_world_set_area(world, placement.name, &(BkVector){0}, &(BkVector){5, 5, 0});
    case 4:
        return bk_agent_explain(world, agent, &request, &option, sizeof option, 1, &(uint32_t){0});
    case 5:
        return bk_world_reload(world, library);
    default: {
        g_autoptr(GBytes) save = save_of(world);
        return load(world, save);
    }
    }
}

/* Returns the hash at the end; 0 if memory failed before a world could be had. */
static uint64_t session(Ledger *ledger, GBytes *package) {
    g_autoptr(BkLibrary) library = open_from_memory(ledger, package);
    g_autoptr(BkWorld) world = NULL;
    BkWorldDef def = world_def("");
    BkResult result = library ? bk_world_create(library, &def, &world) : BK_ERROR_MEMORY;
    if (result) {
        assert_fails(result, BK_ERROR_MEMORY);
        return 0;
    }
    for (int number = 0; number < 7; number++) {
        uint64_t before = hash_of(world);
        if ((result = change(world, library, number))) {
            assert_fails(result, BK_ERROR_MEMORY);
            g_assert_cmphex(hash_of(world), ==, before);
            assert_ok(change(world, library, number));
        }
        g_autoptr(GBytes) save = save_of(world);
        if ((result = bk_world_step(world, 40))) {
            assert_fails(result, BK_ERROR_MEMORY);
            assert_fails(bk_world_step(world, 1), BK_ERROR_STATE);
            assert_fails(bk_world_hash(world, &before), BK_ERROR_STATE);
            assert_ok(load(world, save));
            assert_ok(bk_world_step(world, 40));
        }
    }
    return hash_of(world);
}

static void each_allocation_fails_in_turn(void) {
    g_autoptr(GBytes) package = pack("../samples/colony");
    Ledger whole = {0};
    uint64_t expected = session(&whole, package);
    guint survived = 0;
    for (long n = 1; n <= whole.calls; n++) {
        Ledger ledger = {.fails_at = n};
        uint64_t hash = session(&ledger, package);
        if (hash)
            g_assert_cmphex(hash, ==, expected);
        survived += hash != 0;
        g_assert_cmpint(ledger.live, ==, 0);
    }
    g_test_message("%ld allocations, %u of them in a running world", whole.calls, survived);
    g_assert_cmpuint(survived, >, 20);
}

static void a_warm_world_steps_without_allocating(void) {
    enum { HOUR = 60 * 30 };
    g_autoptr(GBytes) package = pack("../samples/house");
    Ledger ledger = {0};
    g_autoptr(BkLibrary) library = open_from_memory(&ledger, package);
    g_autoptr(BkWorld) world = world_from(library, world_def(""));
    long warm = 0;
    for (int hour = 0; hour < 8 * 24; hour++) {
        warm = hour == 3 * 24 ? ledger.calls : warm;
        for (int i = 0; i < HOUR / 30; i++)
            assert_ok(bk_world_step(world, 30));
    }
    g_assert_cmpint(ledger.calls, ==, warm);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/memory/each-allocation-fails-in-turn", each_allocation_fails_in_turn);
    g_test_add_func("/memory/a-warm-world-steps-without-allocating", a_warm_world_steps_without_allocating);
    return g_test_run();
}
