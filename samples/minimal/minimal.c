/* The least that a game does: loads a package, runs its scene and prints each use of an object. */
#include <beckon/beckon.h>
#include <stdio.h>
#include <stdlib.h>

static const char *name_of(const BkWorld *world, BkObjectId object) {
    BkObjectInfo info;
    if (bk_object_info(world, object, &info, sizeof info) != BK_OK)
        return "(gone)";
    return info.name ? info.name : info.definition;
}

static BkResult play(BkWorld *world, double minutes) {
    BkWorldInfo now;
    BkResult result = bk_world_info(world, &now, sizeof now);
    while (result == BK_OK && (double)now.tick < minutes * now.ticks_per_minute) {
        result = bk_world_step(world, 1);
        bk_world_info(world, &now, sizeof now);
        for (BkEvent event; bk_world_next_event(world, &event, sizeof event);)
            if (event.kind == BK_EVENT_FINISHED)
                printf("%02d:%02d %s: %s %s\n", (int)now.minutes / 60 % 24, (int)now.minutes % 60,
                       name_of(world, event.agent), event.interaction, name_of(world, event.object));
    }
    return result;
}

int main(int argc, char **argv) {
    double minutes = argc == 3 ? strtod(argv[2], NULL) : 60;
    if (argc < 2 || argc > 3 || !(minutes > 0)) {
        fprintf(stderr, "Usage: minimal PACKAGE [MINUTES]\n");
        return 2;
    }

    BkLibrary *library = bk_library_create(NULL);
    bk_library_add_file(library, argv[1]);
    BkResult result = bk_library_link(library); /* it fails too if the file did */
    BkDiagnostic problem;
    for (uint32_t i = 0; bk_library_diagnostic(library, i, &problem, sizeof problem); i++)
        if (problem.is_error)
            fprintf(stderr, "%s:%u: %s\n", problem.file, problem.line, problem.message);

    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = ""; /* the package's own */
    BkWorld *world = NULL;
    if (result == BK_OK)
        result = bk_world_create(library, &def, &world);
    if (result == BK_OK)
        result = play(world, minutes);
    if (result != BK_OK)
        fprintf(stderr, "minimal: %s\n", bk_result_text(result));

    bk_world_destroy(world);
    bk_library_destroy(library);
    return result != BK_OK;
}
