/* Loading a fuzzer's input, and running what loads. */
#include "fuzz/fuzz.h"

#include "store/store.h"
#include "xml/xml.h"

/* Content may be slow without being wrong, so a run ends when it has done this much. */
enum { MOST_NODES = 4000, MOST_OBJECTS = 100, MOST_SCENES = 3, TICKS = 400, OPTIONS = 8 };

void content_split(Content *content, const uint8_t *bytes, size_t size) {
    for (size_t start = 0, length; start < size; start += length + 1) {
        const uint8_t *parting = memchr(bytes + start, PARTING, size - start);
        length = parting ? (size_t)(parting - bytes) - start : size - start;
        g_autofree char *path = g_strdup_printf("%08zu.xml", start);
        BkDocument *document = bk_xml_read(NULL, path, bytes + start, length);
        bool is_package = bk_kind_of(document->root) == BK_KIND_PACKAGE && content->count < MOST_SOURCES;
        if (is_package || !content->count)
            content->sources[content->count++] = bk_source_new(NULL, "fuzz");
        if (is_package)
            bk_document_set_path(document, "package.xml");
        g_assert_true(bk_source_add(content->sources[content->count - 1], document));
        bk_source_set_asset(content->sources[content->count - 1], "icon.svg", "icon", 4);
    }
}

void content_read(Content *content, const char *path) {
    g_autofree char *full = g_build_filename(CHECKOUT, path, NULL);
    g_assert_true(bk_store_read(NULL, full, &content->sources[content->count++], &content->problems) == BK_OK);
}

void content_check(Content *content, unsigned flags) {
    content->model =
        bk_check(NULL, (const BkSource *const *)content->sources, content->count, flags, &content->problems);
    g_assert_nonnull(content->model);
    for (uint32_t i = 0; i < content->problems.list.count; i++) {
        const char *message = content->problems.list.items[i].diagnostic.message;
        g_assert_true(g_utf8_validate(message, -1, NULL) && !strchr(message, '\n'));
    }
}

void content_clear(Content *content) {
    bk_model_free(content->model);
    bk_problems_clear(&content->problems);
    for (uint32_t i = 0; i < content->count; i++)
        bk_source_free(content->sources[i]);
}

BkLibrary *content_link(const Content *content) {
    BkLibrary *library = NULL;
    if (content->count && !content->problems.errors)
        g_assert_true(bk_library_from_model(NULL, content->model, &library) == BK_OK);
    return library;
}

static void count_node(void *user, BkWorld *world, BkThreadId thread) {
    (void)world, (void)thread;
    ++*(unsigned *)user;
}

static void look_at(const BkWorld *world, BkObjectId object) {
    BkObjectInfo info;
    BkOption options[OPTIONS];
    BkProperty property;
    uint32_t count;
    g_assert_true(bk_object_info(world, object, &info, sizeof info) == BK_OK);
    for (int32_t kind = BK_PROPERTY_NEED; kind <= BK_PROPERTY_RELATION; kind++)
        for (uint32_t i = 0; i < OPTIONS && bk_object_property(world, object, kind, i, &property, sizeof property); i++)
            g_assert_true(!property.name || g_utf8_validate(property.name, -1, NULL));
    if (info.is_agent)
        bk_agent_explain(world, object, NULL, options, sizeof *options, OPTIONS, &count);
}

/* A save may fill a slot that the package has since made smaller, which sends nobody away. */
static bool has_overfull_slot(const BkWorld *world) {
    return bk_world_verify(world) && g_str_has_prefix(bk_world_verify(world), "a slot has more");
}

void world_exercise(BkWorld *world, uint32_t ticks) {
    unsigned nodes = 0;
    BkWorldInfo info = {0};
    BkEvent event;
    bool began_overfull = has_overfull_slot(world);
    bk_world_set_tracer(world, &(BkTracer){.before_node = count_node, .user = &nodes});
    for (uint32_t tick = 0; tick < ticks && nodes < MOST_NODES && info.object_count < MOST_OBJECTS; tick++) {
        g_assert_true(bk_world_step(world, 1) == BK_OK);
        while (bk_world_next_event(world, &event, sizeof event))
            g_assert_true(!event.text || strlen(event.text) < SIZE_MAX);
        if (tick % 16 == 0 && !(began_overfull && has_overfull_slot(world)))
            g_assert_cmpstr(bk_world_verify(world), ==, NULL);
        bk_world_info(world, &info, sizeof info);
    }
    bk_world_set_tracer(world, NULL);
    BkObjectId objects[OPTIONS];
    uint32_t count = 0;
    bk_world_objects(world, objects, OPTIONS, &count);
    for (uint32_t i = 0; i < MIN(count, OPTIONS); i++)
        look_at(world, objects[i]);
    BkExpectation expectation;
    char values[200];
    for (uint32_t i = 0; bk_world_expectation(world, i, &expectation); i++)
        bk_world_expectation_holds(world, i, values, sizeof values);
}

void world_save_and_load(BkWorld *world) {
    size_t size = 0;
    uint64_t before, after;
    bk_world_save(world, NULL, 0, &size);
    g_autofree void *save = g_malloc(size);
    g_assert_true(bk_world_save(world, save, size, &size) == BK_OK && bk_world_hash(world, &before) == BK_OK);
    g_assert_cmpstr(bk_world_load(world, save, size) == BK_OK ? NULL : bk_world_error(world), ==, NULL);
    g_assert_true(bk_world_hash(world, &after) == BK_OK && before == after);
}

void content_run(const Content *content) {
    BkLibrary *library = content_link(content);
    BkDefinitionInfo scene;
    for (uint32_t i = 0; library && i < MOST_SCENES && bk_library_definition(library, "scene", i, &scene, sizeof scene);
         i++) {
        BkWorldDef def;
        bk_world_def_init(&def, sizeof def);
        def.scene = scene.id;
        def.ticks_per_minute = i ? 0 : 2; /* few ticks then reach far */
        BkWorld *world;
        if (bk_world_create(library, &def, &world) != BK_OK)
            continue;
        world_exercise(world, TICKS / 16);
        world_save_and_load(world);
        world_exercise(world, TICKS / 2);
        world_save_and_load(world);
        bk_world_destroy(world);
    }
    bk_library_destroy(library);
}
