/* A saved world: its envelope, and the order of its sections. Everything goes by name, and equal states give equal
 * bytes whatever their history in memory. The numbers of the enums that are written are part of the format. */
#include "save/save.h"

#include "save/sections.h"
#include "sim/world/scene.h"

#include <string.h>

/* In the order in which they are written and read. A tag is never changed or used again. */
static const struct {
    uint8_t tag;
    const BkSection *section;
} SECTIONS[] = {
    {'C', &bk_clock_section},    {'#', &bk_serials_section},  {'f', &bk_floors_section},  {'W', &bk_attributes_section},
    {'A', &bk_areas_section},    {'G', &bk_gone_section},     {'O', &bk_objects_section}, {'E', &bk_effects_section},
    {'B', &bk_ages_section},     {'H', &bk_holdings_section}, {'M', &bk_map_section},     {'n', &bk_patches_section},
    {'D', &bk_deferred_section}, {'K', &bk_tasks_section},    {'J', &bk_jobs_section},    {'U', &bk_duties_section},
    {'b', &bk_bars_section},     {'w', &bk_journeys_section}, {'T', &bk_threads_section}, {'R', &bk_gatherings_section},
    {'S', &bk_signals_section},  {'Q', &bk_waiters_section},  {'L', &bk_misses_section},  {'~', &bk_averages_section},
};

static void put_world(BkWriter *w) {
    BK_ASSERT(!w->sim->turn && !w->sim->doomed.count);
    bk_writer_begin(w);
    bk_put_bytes(w, BK_SAVE_MAGIC, 4);
    bk_put_fixed(w, BK_SAVE_VERSION, 4);
    for (size_t i = 0; i < BK_COUNT(SECTIONS); i++) {
        bk_section_begin(w, SECTIONS[i].tag);
        SECTIONS[i].section->put(w);
        bk_section_end(w);
    }
    bk_writer_end(w);
}

size_t bk_save(const BkSim *sim, void *bytes, size_t capacity) {
    BkWriter w = {.sim = sim, .purpose = BK_FOR_SAVE, .bytes = bytes, .capacity = capacity};
    put_world(&w);
    uint64_t checksum = w.size + BK_SAVE_CHECKSUM <= capacity ? bk_hash_bytes(BK_HASH_START, bytes, w.size) : 0;
    for (size_t i = 0; i < BK_SAVE_CHECKSUM && w.size + i < capacity; i++)
        w.bytes[w.size + i] = (uint8_t)(checksum >> 8 * i);
    return w.size + BK_SAVE_CHECKSUM;
}

uint64_t bk_state_hash(const BkSim *sim) {
    BkWriter w = {.sim = sim, .purpose = BK_FOR_HASH};
    put_world(&w);
    return w.hash;
}

void bk_mark_saved_texts(const BkSim *sim) {
    put_world(&(BkWriter){.sim = sim, .purpose = BK_FOR_MARKING});
}

static void get_sections(BkReader *r) {
    bk_require(r, r->at < r->end && *r->at == SECTIONS[0].tag); /* the clock sets the world up */
    for (size_t i = 0; i < BK_COUNT(SECTIONS); i++)
        if (r->at < r->end && *r->at == SECTIONS[i].tag) {
            r->at++;
            SECTIONS[i].section->get(r);
        }
}

/* The migration from version 1, which has no tags: it holds each of these sections, empty or not, in this order. */
static void get_sections_of_version_1(BkReader *r) {
    for (const char *tag = "CWAGOMDKT"; *tag; tag++)
        for (size_t i = 0; i < BK_COUNT(SECTIONS); i++)
            if (SECTIONS[i].tag == (uint8_t)*tag)
                SECTIONS[i].section->get(r);
}

static void get_world(BkReader *r, const BkProgram *program) {
    r->sim->program = program;
    r->sim->symbols = bk_symbols_after(&program->symbols);
    r->version = (uint32_t)bk_get_fixed(r, 4);
    if (r->version == 1)
        get_sections_of_version_1(r);
    else
        get_sections(r);
    bk_require(r, r->at == r->end);
    for (size_t i = 0; i < BK_COUNT(SECTIONS); i++)
        if (SECTIONS[i].section->finish)
            SECTIONS[i].section->finish(r);
    bk_create_autos(r->sim);
}

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    return bk_get_fixed(&(BkReader){.at = bytes, .end = bytes + size}, size);
}

static const char *check_envelope(const uint8_t *bytes, size_t size) {
    if (size < BK_SAVE_HEADER + BK_SAVE_CHECKSUM || memcmp(bytes, BK_SAVE_MAGIC, 4) != 0)
        return "this is not a saved world";
    if (little_endian(bytes + size - BK_SAVE_CHECKSUM, 8) !=
        bk_hash_bytes(BK_HASH_START, bytes, size - BK_SAVE_CHECKSUM))
        return "the saved world is damaged or cut short: its checksum does not match";
    if (little_endian(bytes + 4, 4) > BK_SAVE_VERSION)
        return "the saved world comes from a newer version of Beckon";
    return NULL;
}

static bool try_to_load(BkReader *r, const BkProgram *program) {
    jmp_buf escape;
    r->sim->pool.arena.escape = &escape;
    bool done = false;
    if (!setjmp(escape)) {
        get_world(r, program);
        done = true;
    }
    r->sim->pool.arena.escape = NULL;
    return done;
}

static BkResult load_unsealed(BkSim *sim, const BkProgram *program, const uint8_t *bytes, size_t size,
                              const char **cause) {
    BkReader r = {.sim = sim, .at = bytes + strlen(BK_SAVE_MAGIC), .end = bytes + size};
    if (try_to_load(&r, program))
        return BK_OK;
    *cause = r.is_damaged ? "the saved world is damaged: its checksum matches, but its content makes no sense"
                          : "there is not enough memory to load the world";
    return r.is_damaged ? BK_ERROR_SAVE : BK_ERROR_MEMORY;
}

BkResult bk_load(BkSim *sim, const BkProgram *program, const void *bytes, size_t size, const char **cause) {
    *cause = check_envelope(bytes, size);
    return *cause ? BK_ERROR_SAVE : load_unsealed(sim, program, bytes, size - BK_SAVE_CHECKSUM, cause);
}

BkResult bk_load_from(BkSim *sim, const BkProgram *program, const BkSim *old, const char **cause) {
    const BkAllocator *allocator = &old->pool.arena.allocator;
    BkWriter w = {.sim = old, .purpose = BK_FOR_SAVE, .grows = allocator};
    put_world(&w);
    BkResult result = w.bytes ? load_unsealed(sim, program, w.bytes, w.size, cause) : BK_ERROR_MEMORY;
    bk_free(allocator, w.bytes);
    return result;
}
