/* The samples are sound, complete and lively, as a newcomer meets them. */
#include "check/check.h"
#include "cli/spawn.h"
#include "samples.h"
#include "store/store.h"

/* ---- Through the command line ---- */

static Outcome *run_on(const char *command, const char *base, const char *package) {
    return base ? beckon(command, base, package) : beckon(command, package);
}

static char *base_folder(const Sample *sample) {
    return sample->base ? sample_folder(sample->base) : NULL;
}

static void test_no_warnings(void) {
    for (guint i = 0; sample_at(i); i++) {
        g_autofree char *base = base_folder(sample_at(i)), *folder = sample_folder(sample_at(i)->name);
        g_autoptr(Outcome) outcome = run_on("check", base, folder);
        g_assert_cmpstr(outcome->err, ==, "");
        g_assert_cmpint(outcome->status, ==, 0);
    }
}

static void test_tavern_meets_its_aims(void) {
    g_autofree char *folder = sample_folder("tavern");
    g_free(output_of(beckon("report", folder, "--seeds", "1..10", "-o", "night.json")));
    g_autofree char *report = read_text("night.json");
    assert_json(report, "[.[0].aims[] | select(.met) | .id] | sort", "[\"fed\",\"rowdy\",\"takings\",\"watered\"]");
}

static guint count_scenes(const char *name) {
    g_autofree char *folder = sample_folder(name);
    g_autofree char *path = g_build_filename(folder, "scenes", NULL);
    g_autoptr(GDir) scenes = g_dir_open(path, 0, NULL);
    guint count = 0;
    for (const char *file = g_dir_read_name(scenes); file; file = g_dir_read_name(scenes))
        count += g_str_has_suffix(file, ".xml") != FALSE;
    return count;
}

/* An add-on also has to keep the scenes of its base passing. */
static void assert_every_scene_passes(const Sample *sample, const char *base, const char *package) {
    g_autoptr(Outcome) outcome = run_on("test", base, package);
    guint count = count_scenes(sample->name) + (sample->base ? count_scenes(sample->base) : 0);
    g_autofree char *summary = g_strdup_printf("%u passed, 0 failed", count);
    assert_contains(outcome->out, summary);
    g_assert_cmpint(outcome->status, ==, 0);
}

static void test_scenes_from_folder(void) {
    for (guint i = 0; sample_at(i); i++) {
        g_autofree char *base = base_folder(sample_at(i)), *folder = sample_folder(sample_at(i)->name);
        assert_every_scene_passes(sample_at(i), base, folder);
    }
}

static void test_scenes_from_package(void) {
    for (guint i = 0; sample_at(i); i++) {
        const Sample *sample = sample_at(i);
        g_autofree char *folder = sample_folder(sample->name);
        g_autofree char *file = g_strconcat(sample->name, ".beckon", NULL);
        g_autofree char *base = sample->base ? g_strconcat(sample->base, ".beckon", NULL) : NULL;
        g_free(
            output_of(base ? beckon("pack", folder, "-o", file, "--with", base) : beckon("pack", folder, "-o", file)));
        assert_every_scene_passes(sample, base, file);
    }
}

/* ---- As a game sees them ---- */

static void test_busy_at_once(gconstpointer sample) {
    BkLibrary *library = sample_load(sample);
    BkWorld *world = sample_start(library, 0);
    BkWorldInfo clock;
    g_assert_cmpint(bk_world_info(world, &clock, sizeof clock), ==, BK_OK);
    g_assert_cmpuint(clock.map_width, >, 0);
    g_assert_cmpint(bk_world_step(world, clock.ticks_per_minute), ==, BK_OK);

    g_autoptr(GArray) objects = sample_objects(world);
    guint agents = 0, busy = 0;
    for (guint i = 0; i < objects->len; i++) {
        BkObjectInfo info = sample_object(world, g_array_index(objects, BkObjectId, i));
        agents += info.is_agent != 0;
        busy += info.is_agent && info.engaged_with;
    }
    g_assert_cmpuint(agents, >=, 3);
    g_assert_cmpuint(busy, ==, agents);
    bk_world_destroy(world);
    bk_library_destroy(library);
}

static void assert_icons(const BkLibrary *library, const char *kind) {
    BkDefinitionInfo definition;
    for (guint i = 0; bk_library_definition(library, kind, i, &definition, sizeof definition); i++) {
        BkAsset icon;
        g_assert_cmpstr(definition.name, !=, definition.id);
        g_assert_cmpint(bk_library_asset(library, definition.id, "icon", &icon, sizeof icon), ==, BK_OK);
        g_assert_nonnull(g_strstr_len(icon.bytes, (gssize)icon.size, "<svg"));
    }
}

static void test_names_and_icons(gconstpointer sample) {
    BkLibrary *library = sample_load(sample);
    assert_icons(library, "object");
    assert_icons(library, "agent");
    bk_library_destroy(library);
}

static void test_german(void) {
    BkLibrary *library = sample_load(&(Sample){"house_garden", "house"});
    g_assert_cmpstr(bk_library_text(library, "fridge", "name", "de-AT"), ==, "Kühlschrank");
    g_assert_cmpstr(bk_library_text(library, "fridge", "put_away.name", "de"), ==, "Gemüse einräumen");
    g_assert_cmpstr(bk_library_text(library, "toilet", "clean.name", "de"), ==, "Putzen");
    g_assert_cmpstr(bk_library_text(library, "fridge", "name", "fr"), ==, "Fridge");
    bk_library_destroy(library);
}

/* ---- As the manual's examples ---- */

static void note_functions(const BkTerm *term, GHashTable *seen) {
    if (!term)
        return;
    for (guint i = 0; bk_function(i); i++)
        if (bk_function(i)->kind == term->kind)
            g_hash_table_add(seen, (gpointer)bk_function(i));
    for (guint i = 0; i < term->operand_count; i++)
        note_functions(term->operands[i], seen);
}

static void note_document(const BkModel *model, const BkNode *root, GHashTable *seen) {
    for (const BkNode *node = root; node; node = bk_node_walk(node, root)) {
        g_hash_table_add(seen, (gpointer)bk_kind(bk_kind_of(node)));
        for (guint i = 0; i < node->attribute_count; i++)
            note_functions(bk_model_term(model, node, node->attributes[i].name), seen);
    }
}

static void note_sample(const Sample *sample, GHashTable *seen) {
    BkProblems problems = {0};
    BkSource *sources[2] = {0};
    guint count = 0;
    const char *names[] = {sample->base, sample->name};
    for (guint i = sample->base ? 0 : 1; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *folder = sample_folder(names[i]);
        g_assert_cmpint(bk_store_read(NULL, folder, &sources[count++], &problems), ==, BK_OK);
    }
    BkModel *model = bk_check(NULL, (const BkSource *const *)sources, count, 0, &problems);
    for (guint i = 0; i < model->definitions.count; i++)
        note_document(model, model->definitions.items[i]->node, seen);
    bk_model_free(model);
    for (guint i = 0; i < count; i++)
        bk_source_free(sources[i]);
    bk_problems_clear(&problems);
}

static void test_whole_format(void) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; sample_at(i); i++)
        note_sample(sample_at(i), seen);

    g_autoptr(GString) missing = g_string_new(NULL);
    for (BkKindId kind = BK_KIND_PACKAGE; kind < BK_KIND_COUNT; kind++)
        if (!g_hash_table_contains(seen, bk_kind(kind)))
            g_string_append_printf(missing, "<%s> ", bk_kind(kind)->name);
    for (guint i = 0; bk_function(i); i++)
        if (!g_hash_table_contains(seen, bk_function(i)))
            g_string_append_printf(missing, "%s() ", bk_function(i)->name);
    g_assert_cmpstr(missing->str, ==, "");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/samples/check-without-warnings", test_no_warnings);
    g_test_add_func("/samples/scenes-pass-from-the-folder", test_scenes_from_folder);
    add_scratch_test("/samples/scenes-pass-from-the-packed-file", test_scenes_from_package);
    g_test_add_func("/samples/use-every-element-and-function", test_whole_format);
    add_scratch_test("/samples/tavern/meets-its-aims", test_tavern_meets_its_aims);
    g_test_add_func("/samples/house/speaks-german", test_german);
    add_sample_tests("everyone-is-busy-in-the-first-minute", test_busy_at_once);
    add_sample_tests("everything-has-a-name-and-an-icon", test_names_and_icons);
    return g_test_run();
}
