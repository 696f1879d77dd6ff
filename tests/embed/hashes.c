/* Prints what must be equal on every machine: for each scene of some packages, its events, state and save, hashed.
 * With `--saves FOLDER` it also goes on from the saves that are there, which the first to run has written.
 * It uses no GLib, so that CI can build it for another processor. */
#include <beckon/beckon.h>
#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MINUTES = 24 * 60, RESUMED_TICKS = 1000 };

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

/* Writes the file only if it is not there, and reads what is. */
static uint64_t resume(BkLibrary *library, const char *path, const void *own, size_t size) {
    FILE *file = fopen(path, "rb");
    if (!file && (file = fopen(path, "w+b")) && (fwrite(own, 1, size, file) != size || fseek(file, 0, SEEK_SET) != 0))
        require(BK_ERROR_FILE);
    void *bytes = malloc(size);
    require(file && bytes && fread(bytes, 1, size, file) == size ? BK_OK : BK_ERROR_FILE);
    fclose(file);
    BkWorld *world;
    uint64_t state;
    require(bk_world_create(library, NULL, &world));
    require(bk_world_load(world, bytes, size));
    require(bk_world_step(world, RESUMED_TICKS));
    require(bk_world_hash(world, &state));
    bk_world_destroy(world);
    free(bytes);
    return state;
}

static void print_save(BkLibrary *library, const BkWorld *world, const BkDefinitionInfo *scene, const char *saves) {
    size_t size;
    require(bk_world_save(world, NULL, 0, &size));
    void *bytes = calloc(1, size);
    require(bytes ? bk_world_save(world, bytes, size, &size) : BK_ERROR_MEMORY);
    printf(", save %016" PRIx64, mix(FNV_START, bytes, size));
    if (saves) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%s.%s.%016" PRIx64, saves, scene->package, scene->id,
                 mix(FNV_START, bytes, size));
        printf(", resumed %016" PRIx64, resume(library, path, bytes, size));
    }
    printf("\n");
    free(bytes);
}

static void print_scene(BkLibrary *library, const BkDefinitionInfo *scene, const char *saves) {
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
    printf("%s/%s: %" PRIu64 " events %016" PRIx64 ", state %016" PRIx64, scene->package, scene->id, count, events,
           state);
    print_save(library, world, scene, saves);
    bk_world_destroy(world);
}

int main(int argc, char **argv) {
    setlocale(LC_ALL, "");
    BkLibrary *library = bk_library_create(NULL);
    const char *saves = argc > 2 && strcmp(argv[1], "--saves") == 0 ? argv[2] : NULL;
    for (int i = saves ? 3 : 1; i < argc; i++)
        require(bk_library_add_file(library, argv[i]));
    require(bk_library_link(library));

    BkDefinitionInfo scene;
    uint32_t count = 0;
    for (; bk_library_definition(library, "scene", count, &scene, sizeof scene); count++)
        print_scene(library, &scene, saves);
    bk_library_destroy(library);
    return count == 0;
}
