/* Worlds on threads of their own, and many readers of one. CI runs this under ThreadSanitizer too, which does not know
 * GLib's own locks: hence POSIX threads, and only the library's calls inside them. */
#include "sim/fixture.h"

#include <pthread.h>

enum { THREADS = 4 };

typedef struct Job {
    char *path;
    BkLibrary *library;
    const BkWorld *world;
    uint64_t result;
} Job;

static void *live(void *data) {
    Job *job = data;
    BkLibrary *own = job->path ? bk_library_create(NULL) : NULL;
    if (own && (bk_library_add_file(own, job->path) || bk_library_link(own)))
        return NULL;
    BkWorldDef def = world_def("");
    BkWorld *world;
    if (!bk_world_create(own ? own : job->library, &def, &world) && !bk_world_step(world, 2000))
        bk_world_hash(world, &job->result);
    bk_world_destroy(world);
    bk_library_destroy(own);
    return NULL;
}

static void *read_all(void *data) {
    Job *job = data;
    BkObjectId objects[200];
    uint32_t count, options;
    bk_world_objects(job->world, objects, G_N_ELEMENTS(objects), &count);
    bk_world_hash(job->world, &job->result);
    for (uint32_t i = 0; i < count && i < G_N_ELEMENTS(objects); i++) {
        BkObjectInfo info;
        BkOption best;
        bk_object_info(job->world, objects[i], &info, sizeof info);
        if (info.is_agent && !bk_agent_explain(job->world, objects[i], NULL, &best, sizeof best, 1, &options) &&
            options)
            job->result += best.object + options;
    }
    return NULL;
}

static void assert_alike_on_threads(void *(*work)(void *), Job job, Job alone) {
    pthread_t threads[THREADS];
    Job jobs[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = job;
        g_assert_cmpint(pthread_create(&threads[i], NULL, work, &jobs[i]), ==, 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    work(&alone);
    g_assert_cmphex(alone.result, !=, 0);
    for (int i = 0; i < THREADS; i++)
        g_assert_cmphex(jobs[i].result, ==, alone.result);
}

static void worlds_share_a_library(void) {
    g_autoptr(BkLibrary) library = library_at("../samples/colony");
    assert_alike_on_threads(live, (Job){.library = library}, (Job){.library = library});
}

static void libraries_load_side_by_side(void) {
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "../samples/house", NULL);
    assert_alike_on_threads(live, (Job){.path = path}, (Job){.path = path});
}

static void readers_share_a_world(void) {
    g_autoptr(BkLibrary) library = library_at("../samples/colony");
    g_autoptr(BkWorld) world = world_from(library, world_def(""));
    assert_ok(bk_world_step(world, 500));
    assert_alike_on_threads(read_all, (Job){.world = world}, (Job){.world = world});
}

static void *read_icons(void *data) {
    Job *job = data;
    BkDefinitionInfo object;
    BkAsset icon;
    for (uint32_t i = 0; bk_library_definition(job->library, "object", i, &object, sizeof object); i++)
        if (bk_library_asset(job->library, object.id, "icon", &icon, sizeof icon) == BK_OK)
            job->result += (uintptr_t)icon.bytes + ((const uint8_t *)icon.bytes)[icon.size / 2];
    return NULL;
}

static void threads_get_one_copy_of_an_asset(void) {
    g_autoptr(BkLibrary) library = library_at("../samples/colony");
    assert_alike_on_threads(read_icons, (Job){.library = library}, (Job){.library = library});
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/threads/worlds-share-a-library", worlds_share_a_library);
    g_test_add_func("/threads/libraries-load-side-by-side", libraries_load_side_by_side);
    g_test_add_func("/threads/readers-share-a-world", readers_share_a_world);
    g_test_add_func("/threads/one-copy-of-an-asset", threads_get_one_copy_of_an_asset);
    return g_test_run();
}
