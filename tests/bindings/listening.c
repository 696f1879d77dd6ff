/* A game for editor.c to attach to: `listening GAME PACKAGE RECORDING` plays until it is paused and changed, and then
 * writes its recording. */
#include <beckon/link.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
    static char bytes[1 << 22];
    BkLibrary *library = bk_library_create(NULL);
    BkWorld *world;
    BkListener *listener;
    BkWorldDef def;
    BkListenerDef listening;
    bk_world_def_init(&def, sizeof def);
    bk_listener_def_init(&listening, sizeof listening);
    def.scene = "";
    listening.name = argv[1];
    if (argc != 4 || bk_library_add_file(library, argv[2]) || bk_library_link(library) ||
        bk_world_create(library, &def, &world) || bk_world_start_recorder(world, NULL) ||
        bk_listener_create(&listening, &listener))
        return 2;
    for (; !bk_listener_poll(listener, world); usleep(10000))
        bk_world_step(world, 1);
    BkBool was_paused = bk_world_is_paused(world);
    bk_listener_destroy(listener, world);

    size_t size;
    if (!was_paused || bk_world_step(world, 100) || bk_world_save_recording(world, bytes, sizeof bytes, &size))
        return 1;
    FILE *file = fopen(argv[3], "wb");
    return !(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}
