/* Prints what must be equal on every machine: for each scene of some packages, its events, state and save, hashed.
 * It uses no GLib, so that CI can build it for another processor. */
#include <beckon/beckon.h>
#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MINUTES = 24 * 60 };

static const uint64_t FNV_START = 0xcbf29ce484222325, FNV_PRIME = 0x100000001b3;

static void require(BkResult result) {
    if (result != BK_OK) {
        fprintf(stderr, "hashes: %s\n", bk_result_text(result));
        exit(1);
    }
}

static uint64_t mix(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * FNV_PRIME;
    return hash;
}

static uint64_t mix_event(uint64_t hash, const BkEvent *event) {
    const uint64_t numbers[] = {event->tick, (uint64_t)event->kind, event->agent, event->object};
    const char *texts[] = {event->interaction, event->reason, event->text};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        hash = mix(hash, texts[i], texts[i] ? strlen(texts[i]) : 0);
    return mix(hash, numbers, sizeof numbers);
}

static uint64_t hash_save(const BkWorld *world) {
    size_t size;
    require(bk_world_save(world, NULL, 0, &size));
    void *bytes = calloc(1, size);
    require(bytes ? bk_world_save(world, bytes, size, &size) : BK_ERROR_MEMORY);
    uint64_t hash = mix(FNV_START, bytes, size);
    free(bytes);
    return hash;
}

static void print_scene(BkLibrary *library, const BkDefinitionInfo *scene) {
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = scene->id;
    BkWorld *world;
    require(bk_world_create(library, &def, &world));
    BkWorldInfo info;
    require(bk_world_info(world, &info, sizeof info));

    uint64_t count = 0, events = FNV_START, state;
    for (int minute = 0; minute < MINUTES; minute++) {
        require(bk_world_step(world, info.ticks_per_minute));
        for (BkEvent event; bk_world_next_event(world, &event, sizeof event); count++)
            events = mix_event(events, &event);
    }
    require(bk_world_hash(world, &state));
    printf("%s/%s: %" PRIu64 " events %016" PRIx64 ", state %016" PRIx64 ", save %016" PRIx64 "\n", scene->package,
           scene->id, count, events, state, hash_save(world));
    bk_world_destroy(world);
}

int main(int argc, char **argv) {
    setlocale(LC_ALL, "");
    BkLibrary *library = bk_library_create(NULL);
    for (int i = 1; i < argc; i++)
        require(bk_library_add_file(library, argv[i]));
    require(bk_library_link(library));

    BkDefinitionInfo scene;
    uint32_t count = 0;
    for (; bk_library_definition(library, "scene", count, &scene, sizeof scene); count++)
        print_scene(library, &scene);
    bk_library_destroy(library);
    return count == 0;
}
