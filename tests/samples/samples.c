/* The sample packages, for the tests that run on each of them. */
#include "samples.h"

static const Sample samples[] = {
    {"tavern", NULL}, {"house", NULL}, {"house_garden", "house"}, {"colony", NULL}, {"guards", NULL}};

const Sample *sample_at(guint index) {
    return index < G_N_ELEMENTS(samples) ? &samples[index] : NULL;
}

char *sample_folder(const char *name) {
    return g_test_build_filename(G_TEST_DIST, "..", "samples", name, NULL);
}

static void add_folder(BkLibrary *library, const char *name) {
    g_autofree char *folder = sample_folder(name);
    g_assert_cmpint(bk_library_add_file(library, folder), ==, BK_OK);
}

BkLibrary *sample_load(const Sample *sample) {
    BkLibrary *library = bk_library_create(NULL);
    if (sample->base)
        add_folder(library, sample->base);
    add_folder(library, sample->name);
    g_assert_cmpint(bk_library_link(library), ==, BK_OK);
    return library;
}

BkWorld *sample_start(BkLibrary *library, guint64 seed) {
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = "";
    def.seed = seed;
    BkWorld *world = NULL;
    g_assert_cmpint(bk_world_create(library, &def, &world), ==, BK_OK);
    return world;
}

BkObjectInfo sample_object(const BkWorld *world, BkObjectId object) {
    BkObjectInfo info;
    g_assert_cmpint(bk_object_info(world, object, &info, sizeof info), ==, BK_OK);
    return info;
}

GArray *sample_objects(const BkWorld *world) {
    BkWorldInfo info;
    g_assert_cmpint(bk_world_info(world, &info, sizeof info), ==, BK_OK);
    GArray *objects = g_array_new(FALSE, TRUE, sizeof(BkObjectId));
    g_array_set_size(objects, info.object_count);
    uint32_t count = 0;
    g_assert_cmpint(bk_world_objects(world, &g_array_index(objects, BkObjectId, 0), objects->len, &count), ==, BK_OK);
    g_assert_cmpuint(count, ==, objects->len);
    return objects;
}

void add_sample_tests(const char *behaviour, void (*test)(gconstpointer sample)) {
    for (guint i = 0; sample_at(i); i++) {
        g_autofree char *path = g_strdup_printf("/samples/%s/%s", sample_at(i)->name, behaviour);
        g_test_add_data_func(path, sample_at(i), test);
    }
}
