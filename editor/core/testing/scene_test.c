/* Runs scenes as tests. */
#include "core/testing/scene_test.h"

#include "api/inspect.h"
#include "core/wording/causes.h"
#include "core/wording/story.h"

enum { LONGEST_STEP = 1024, VALUES_SIZE = 1024, MOST_MISHAPS = 5 };

static BkResult create_world(BkLibrary *library, const char *scene, BkWorld **world) {
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = scene;
    return bk_world_create(library, &def, world);
}

static void note_error(EdSceneResult *result, const char *message, guint64 tick) {
    if (result->error_count++)
        return;
    result->passed = false;
    result->error = g_strdup(message);
    result->error_tick = tick;
}

static void free_mishap(void *data) {
    g_free(((EdMishap *)data)->sentence);
    g_free(data);
}

static gboolean has_sentence(const void *mishap, const void *sentence) {
    return g_str_equal(((const EdMishap *)mishap)->sentence, sentence);
}

/* A failure says more than an interruption, which is the first to make room. */
static void make_room(GPtrArray *mishaps) {
    guint index = 0;
    while (index < mishaps->len && ((const EdMishap *)mishaps->pdata[index])->cure)
        index++;
    g_ptr_array_remove_index(mishaps, index < mishaps->len ? index : 0);
}

static void note_mishap(EdSceneResult *result, const BkWorld *world, const BkEvent *event) {
    EdMishap mishap = {ed_story_sentence(world, event), ed_cause(ed_event_why(event)).cure, event->tick, 1};
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(result->mishaps, mishap.sentence, has_sentence, &index)) {
        mishap.count += ((const EdMishap *)result->mishaps->pdata[index])->count;
        g_ptr_array_remove_index(result->mishaps, index);
    }
    g_ptr_array_add(result->mishaps, g_memdup2(&mishap, sizeof mishap));
    if (result->mishaps->len > MOST_MISHAPS)
        make_room(result->mishaps);
}

static void read_events(EdSceneResult *result, BkWorld *world) {
    BkEvent event;
    while (bk_world_next_event(world, &event, sizeof event)) {
        if (event.kind == BK_EVENT_ERROR) {
            g_autofree char *message = ed_story_error(world, &event);
            note_error(result, message, event.tick);
        } else if (event.why && result->passed) {
            note_mishap(result, world, &event);
        }
    }
}

/* Returns the tick at which the scene ends. */
static guint64 list_expectations(EdSceneResult *result, const BkWorld *world) {
    BkSceneInfo scene = {0};
    bk_world_scene(world, &scene);
    guint64 end = bk_world_ticks(world, scene.length);
    result->expectations = g_new0(EdExpectationResult, scene.expectation_count);
    BkExpectation expectation;
    for (guint i = 0; i < scene.expectation_count && bk_world_expectation(world, i, &expectation); i++) {
        result->expectations[result->expectation_count++] = (EdExpectationResult){
            .that = g_strdup(expectation.that),
            .file = g_strdup(expectation.file),
            .line = expectation.line,
            .always = expectation.always,
            .passed = true,
            .tick = expectation.tick,
        };
        end = MAX(end, expectation.tick);
    }
    return end;
}

/* Looks at what is due now. Returns the next tick at which something is. */
static guint64 check_expectations(EdSceneResult *result, const BkWorld *world, guint64 now) {
    guint64 next = G_MAXUINT64;
    for (guint i = 0; i < result->expectation_count; i++) {
        EdExpectationResult *expectation = &result->expectations[i];
        if (!expectation->passed || now > expectation->tick)
            continue;
        bool due = now == expectation->tick || (expectation->always && now > 0);
        char values[VALUES_SIZE];
        values[0] = '\0';
        if (due && !bk_world_expectation_holds(world, i, values, sizeof values)) {
            expectation->passed = result->passed = false;
            expectation->tick = now;
            expectation->values = g_strdup(values);
        } else if (now < expectation->tick) {
            next = MIN(next, expectation->always ? now + 1 : expectation->tick);
        }
    }
    return next;
}

/* Returns false if it was cancelled. */
static bool play(EdSceneResult *result, BkWorld *world, const EdProgress *progress) {
    BkWorldInfo info = {0};
    bk_world_info(world, &info, sizeof info);
    result->ticks_per_minute = info.ticks_per_minute;
    guint64 end = list_expectations(result, world);
    for (guint64 now = 0;;) {
        read_events(result, world);
        guint64 next = check_expectations(result, world, now);
        if (now >= end)
            return true;
        if (!ed_progress_step(progress, (double)now / (double)end))
            return false;
        guint64 ticks = MIN(MIN(next, end) - now, LONGEST_STEP);
        if (bk_world_step(world, (uint32_t)ticks) != BK_OK) {
            note_error(result, bk_world_error(world), now);
            return true;
        }
        now += ticks;
    }
}

EdSceneResult *ed_scene_test(BkLibrary *library, const char *scene, const EdProgress *progress) {
    EdSceneResult *result = g_new0(EdSceneResult, 1);
    result->scene = g_strdup(scene);
    result->passed = true;
    result->ticks_per_minute = 1;
    result->mishaps = g_ptr_array_new_with_free_func(free_mishap);
    BkWorld *world = NULL;
    BkResult created = create_world(library, scene, &world);
    if (created != BK_OK)
        note_error(result, bk_result_text(created), 0);
    bool cancelled = world && !play(result, world, progress);
    bk_world_destroy(world);
    if (cancelled) {
        ed_scene_result_free(result);
        return NULL;
    }
    return result;
}

void ed_scene_result_free(EdSceneResult *result) {
    if (!result)
        return;
    for (guint i = 0; i < result->expectation_count; i++) {
        g_free(result->expectations[i].that);
        g_free(result->expectations[i].file);
        g_free(result->expectations[i].values);
    }
    g_free(result->expectations);
    g_ptr_array_unref(result->mishaps);
    g_free(result->scene);
    g_free(result->error);
    g_free(result);
}

GStrv ed_scene_tests_list(BkLibrary *library) {
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    BkDefinitionInfo definition;
    for (uint32_t i = 0; bk_library_definition(library, "scene", i, &definition, sizeof definition); i++) {
        BkWorld *world = NULL;
        BkSceneInfo scene;
        /* A scene that cannot even start is listed, so that it fails in plain sight. */
        if (create_world(library, definition.id, &world) != BK_OK ||
            (bk_world_scene(world, &scene) && scene.expectation_count))
            g_strv_builder_add(ids, definition.id);
        bk_world_destroy(world);
    }
    return g_strv_builder_end(ids);
}

typedef struct Share {
    const EdProgress *whole;
    guint done, count;
} Share;

static void report_share(double fraction, void *user) {
    const Share *share = user;
    ed_progress_step(share->whole, (share->done + fraction) / share->count);
}

GPtrArray *ed_scene_tests_run(BkLibrary *library, const EdProgress *progress) {
    g_auto(GStrv) ids = ed_scene_tests_list(library);
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)ed_scene_result_free);
    Share share = {.whole = progress, .count = g_strv_length(ids)};
    EdProgress part = {progress ? progress->cancellable : NULL, report_share, &share};
    for (; share.done < share.count; share.done++) {
        EdSceneResult *result = ed_scene_test(library, ids[share.done], &part);
        if (!result)
            return NULL;
        g_ptr_array_add(results, result);
    }
    return g_steal_pointer(&results);
}
