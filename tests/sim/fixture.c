/* Libraries and worlds for the runtime's tests. */
#include "sim/fixture.h"

#include "store/store.h"
#include "xml/xml.h"

BkLibrary *library_at(const char *paths) {
    BkLibrary *library = bk_library_create(NULL);
    g_auto(GStrv) each = g_strsplit(paths, " ", -1);
    for (GStrv path = each; *path; path++) {
        g_autofree char *full = g_test_build_filename(G_TEST_DIST, *path, NULL);
        bk_library_add_file(library, full);
    }
    BkDiagnostic diagnostic = {0};
    if (bk_library_link(library) != BK_OK && bk_library_diagnostic(library, 0, &diagnostic, sizeof diagnostic))
        g_error("%s:%u: %s", diagnostic.file, diagnostic.line, diagnostic.message);
    return library;
}

static BkLibrary *library_from(BkSource *source) {
    BkProblems problems = {0};
    BkModel *model = bk_check(NULL, (const BkSource *const *)&source, 1, 0, &problems);
    for (uint32_t i = 0; i < problems.list.count; i++) {
        const BkProblem *problem = &problems.list.items[i];
        if (problem->diagnostic.is_error)
            g_error("%s: %s\n%s", problem->diagnostic.file, problem->diagnostic.message, problem->document->bytes);
    }
    BkLibrary *library;
    assert_ok(bk_library_from_model(NULL, model, &library));
    bk_model_free(model);
    bk_problems_clear(&problems);
    bk_source_free(source);
    return library;
}

BkLibrary *library_edited(const char *path, const char *const *edits) {
    g_autofree char *full = g_test_build_filename(G_TEST_DIST, path, NULL);
    BkProblems problems = {0};
    BkSource *original, *source = bk_source_new(NULL, path);
    assert_ok(bk_store_read(NULL, full, &original, &problems));
    guint64 unused = (G_GUINT64_CONSTANT(1) << g_strv_length((GStrv)edits) / 2) - 1;
    for (uint32_t i = 0; i < original->documents.count; i++) {
        const BkDocument *document = original->documents.items[i];
        g_autoptr(GString) text = g_string_new_len(document->bytes, (gssize)document->size);
        for (size_t k = 0; edits[2 * k]; k++)
            if (g_string_replace(text, edits[2 * k], edits[2 * k + 1], 0))
                unused &= ~(G_GUINT64_CONSTANT(1) << k);
        if (!g_str_has_prefix(text->str, "REMOVED"))
            bk_source_add(source, bk_xml_read(NULL, document->path, text->str, text->len));
    }
    g_assert_cmphex(unused, ==, 0);
    for (uint32_t i = 0; i < original->assets.count; i++)
        bk_source_set_asset(source, original->assets.items[i].path, "", 0);
    bk_source_free(original);
    bk_problems_clear(&problems);
    return library_from(source);
}

BkLibrary *library_of(const GPtrArray *documents) {
    BkSource *source = bk_source_new(NULL, "generated");
    for (guint i = 0; i < documents->len; i++) {
        g_autofree char *path = i ? g_strdup_printf("%05u.xml", i) : g_strdup("package.xml");
        bk_source_add(source, bk_xml_read(NULL, path, documents->pdata[i], strlen(documents->pdata[i])));
    }
    return library_from(source);
}

BkWorldDef world_def(const char *scene) {
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = scene;
    return def;
}

BkWorld *world_from(BkLibrary *library, BkWorldDef def) {
    BkWorld *world;
    assert_ok(bk_world_create(library, &def, &world));
    return world;
}

BkWorld *lab(const char *scene) {
    g_autoptr(BkLibrary) library = library_at("sim/lab");
    return world_from(library, world_def(scene));
}

BkObjectId named(const BkWorld *world, const char *name) {
    BkObjectId object;
    assert_ok(bk_world_find(world, name, &object));
    return object;
}

BkObjectId create(BkWorld *world, const char *definition, double x, double y) {
    BkPlacement placement;
    bk_placement_init(&placement, sizeof placement);
    placement.definition = definition;
    placement.position = (BkVector){x, y, 0};
    BkObjectId object;
    assert_ok(bk_object_create(world, &placement, &object));
    return object;
}

BkObjectInfo info_of(const BkWorld *world, BkObjectId object) {
    BkObjectInfo info;
    assert_ok(bk_object_info(world, object, &info, sizeof info));
    return info;
}

double number_of(const BkWorld *world, BkObjectId object, const char *name) {
    BkValue value;
    assert_ok(bk_object_get(world, object, name, &value));
    return value.number;
}

void set_number(BkWorld *world, BkObjectId object, const char *name, double number) {
    assert_ok(bk_object_set(world, object, name, &(BkValue){.type = BK_NUMBER, .number = number}));
}

BkRequest request_for(const char *reason, BkObjectId object, const char *interaction) {
    BkRequest request;
    bk_request_init(&request, sizeof request);
    request.reason = reason;
    request.object = object;
    request.interaction = interaction;
    return request;
}

void order(BkWorld *world, BkObjectId agent, BkRequest request) {
    assert_ok(bk_agent_order(world, agent, &request));
}

uint64_t hash_of(const BkWorld *world) {
    uint64_t hash;
    assert_ok(bk_world_hash(world, &hash));
    return hash;
}

GBytes *save_of(const BkWorld *world) {
    size_t size;
    assert_ok(bk_world_save(world, NULL, 0, &size));
    void *bytes = g_malloc(size);
    assert_ok(bk_world_save(world, bytes, size, &size));
    return g_bytes_new_take(bytes, size);
}

BkResult load(BkWorld *world, GBytes *save) {
    return bk_world_load(world, g_bytes_get_data(save, NULL), g_bytes_get_size(save));
}

static void print_around(GBytes *save, size_t offset) {
    size_t size;
    const char *bytes = g_bytes_get_data(save, &size);
    for (size_t i = offset > 90 ? offset - 90 : 0; i < size && i < offset + 20; i++)
        g_printerr(g_ascii_isgraph(bytes[i]) ? "%s%c" : "%s\\%x ", i == offset ? " HERE " : "", (guchar)bytes[i]);
    g_printerr("\n");
}

void assert_same_state(const BkWorld *a, const BkWorld *b) {
    if (hash_of(a) == hash_of(b))
        return;
    g_autoptr(GBytes) first = save_of(a);
    g_autoptr(GBytes) second = save_of(b);
    const char *x = g_bytes_get_data(first, NULL), *y = g_bytes_get_data(second, NULL);
    size_t offset = 0;
    while (offset < MIN(g_bytes_get_size(first), g_bytes_get_size(second)) && x[offset] == y[offset])
        offset++;
    print_around(first, offset);
    print_around(second, offset);
    g_error("The worlds' saves differ from byte %zu", offset);
}

void assert_holds(const BkWorld *world, const char *expression) {
    BkValue value = {0};
    char message[200] = "";
    if (bk_world_evaluate(world, NULL, expression, &value, message, sizeof message) != BK_OK || !value.flag)
        g_error("%s does not hold. %s", expression, message);
}

void read_events(BkWorld *world, GString *log) {
    BkEvent event;
    while (bk_world_next_event(world, &event, sizeof event)) {
        char agent[BK_LABEL_SIZE], object[BK_LABEL_SIZE];
        const char *words[] = {event.agent ? bk_object_label(world, event.agent, agent) : NULL,
                               event.object ? bk_object_label(world, event.object, object) : NULL,
                               event.interaction,
                               event.reason,
                               event.why ? event.why : event.text,
                               event.node,
                               event.by};
        g_string_append_printf(log, "%" G_GUINT64_FORMAT " %s", event.tick, bk_event_name(event.kind));
        for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
            if (words[i])
                g_string_append(g_string_append_c(log, ' '), words[i]);
        g_string_append_c(log, '\n');
    }
}

char *play(BkWorld *world, uint32_t ticks) {
    GString *log = g_string_new("");
    read_events(world, log);
    for (uint32_t i = 0; i < ticks; i++) {
        assert_ok(bk_world_step(world, 1));
        g_assert_cmpstr(bk_world_verify(world), ==, NULL);
        read_events(world, log);
    }
    return g_string_free(log, false);
}

guint count_in(const char *log, const char *text) {
    guint count = 0;
    for (const char *at = log; (at = strstr(at, text)); at++)
        count++;
    return count;
}

bool read_chosen_seeds(guint32 *first, guint32 *last) {
    const char *range = g_getenv("BECKON_SEEDS");
    if (!range)
        return false;
    char *end;
    *first = (guint32)g_ascii_strtoull(range, &end, 10);
    *last = *end ? (guint32)g_ascii_strtoull(end + 2, NULL, 10) : *first;
    return true;
}
