/* The methods that follow no pattern of the header's: bytes, batches, and making a world. */
#include "by_hand.h"

#include <string.h>

static GdVariant bytes_of(const void *bytes, size_t size) {
    void *copy;
    GdVariant packed = gd_packed(GD_TYPE(PACKED_BYTE_ARRAY), bytes ? (int64_t)size : 0, &copy);
    if (bytes && copy)
        memcpy(copy, bytes, size);
    return packed;
}

static const char *text_at(GdCall *call, uint32_t index) {
    const char *text = NULL;
    gd_read(call, index, GD_TEXT, (void *)&text);
    return text;
}

static uint32_t items_at(const GdCall *call, uint32_t index, const void **items) {
    return (uint32_t)gd_packed_items(&call->arguments[index], items);
}

void gd_library_add_bytes(GdCall *call) {
    const void *bytes;
    uint32_t size = items_at(call, 1, &bytes);
    gd_check(call, bk_library_add_memory(call->self->library, text_at(call, 0), bytes ? bytes : "", size));
}

void gd_library_asset_bytes(GdCall *call) {
    BkAsset asset;
    if (gd_check(call, bk_library_asset(call->self->library, text_at(call, 0), text_at(call, 1), &asset, sizeof asset)))
        call->result = bytes_of(asset.bytes, asset.size);
}

/* Null for any other object, and for one that is freed. */
static BkLibrary *library_at(GdCall *call, uint32_t index) {
    GDExtensionObjectPtr object = gd_object(&call->arguments[index]);
    GdInstance *instance = object ? gd.object_get_instance_binding(object, gd.library, NULL) : NULL;
    if (!instance)
        gd_fail(call, BK_ERROR_ARGUMENT, "'library' takes a BeckonLibrary");
    return instance ? instance->library : NULL;
}

static void measure(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points, uint32_t count,
                    double cutoff, double *distances) {
    GdInstance *self = user;
    void *copies;
    GdVariant arguments[] = {gd_write(GD_UINT64, &agent), gd_write(GD_VECTOR, origin),
                             gd_packed(GD_TYPE(PACKED_VECTOR3_ARRAY), count, &copies), gd_write(GD_NUMBER, &cutoff)};
    for (uint32_t i = 0; i < count; i++)
        ((GdVector *)copies)[i] = (GdVector){(float)points[i].x, (float)points[i].y, (float)points[i].z};
    GdVariant answer, numbers;
    gd.variant_call(&self->distance, &gd.call,
                    (GDExtensionConstVariantPtr[]){arguments, arguments + 1, arguments + 2, arguments + 3}, 4, &answer,
                    &(GDExtensionCallError){0});
    const void *items = NULL;
    if (!gd_convert(&answer, GD_TYPE(PACKED_FLOAT64_ARRAY), &numbers) || gd_packed_items(&numbers, &items) != count) {
        gd.print_error("Beckon: the distance function must return a PackedFloat64Array with a number for each point. "
                       "These points count as unreachable",
                       "distance", "beckon", 0, false);
        items = NULL;
    }
    for (uint32_t i = 0; i < count; i++)
        distances[i] = items ? ((const double *)items)[i] : -1;
    gd.variant_destroy(&numbers);
    gd.variant_destroy(&answer);
    gd.variant_destroy(&arguments[2]);
}

void gd_world_create(GdCall *call) {
    GdInstance *self = call->self;
    BkLibrary *library = library_at(call, 0);
    BkWorldDef def;
    GdVariant distance = {0};
    bk_world_def_init(&def, sizeof def);
    gd_read_struct(call, 1, &gd_layout_BkWorldDef, &def, "distance", &distance);
    GDExtensionVariantType type = gd.variant_get_type(&distance);
    if (type != GD_TYPE(NIL) && type != GD_TYPE(CALLABLE))
        gd_fail(call, BK_ERROR_ARGUMENT, "The key 'distance' takes a Callable");
    if (self->world)
        gd_fail(call, BK_ERROR_STATE, "The simulation has its world already");
    def.distance = type == GD_TYPE(CALLABLE) ? measure : NULL;
    def.user = self;
    BkResult result = call->outcome ? BK_OK : bk_world_create(library, &def, &self->world);
    if (result == BK_ERROR_NAME)
        gd_fail(call, result, "No package has the scene '%s'", def.scene);
    if (gd_check(call, result)) {
        gd.variant_new_copy(&self->distance, &distance);
        self->calls_scripts = def.distance != NULL;
    }
    gd.variant_destroy(&distance);
}

/* All the text that scripts hold is copied. */
void gd_world_step(GdCall *call) {
    uint32_t ticks = 0;
    gd_read(call, 0, GD_UINT32, &ticks);
    if (!call->outcome && gd_changed(call, bk_world_release_text(call->self->world)))
        gd_changed(call, bk_world_step(call->self->world, ticks));
}

void gd_world_step_part(GdCall *call) {
    uint32_t budget = 0;
    BkBool is_whole = false;
    gd_read(call, 0, GD_UINT32, &budget);
    if (!call->outcome && gd_changed(call, bk_world_release_text(call->self->world)))
        gd_changed(call, bk_world_step_part(call->self->world, budget, &is_whole));
    call->result = gd_write(GD_FLAG, &is_whole);
}

static bool finish_tick(GdCall *call) {
    BkWorldInfo info;
    return gd_check(call, bk_world_info(call->self->world, &info, sizeof info)) &&
           (!info.is_mid_tick || gd_changed(call, bk_world_step(call->self->world, 0)));
}

void gd_world_state_hash(GdCall *call) {
    uint64_t hash;
    if (finish_tick(call) && gd_check(call, bk_world_hash(call->self->world, &hash)))
        call->result = gd_write(GD_UINT64, &hash);
}

void gd_world_find(GdCall *call) {
    BkObjectId object = 0;
    BkResult result = bk_world_find(call->self->world, text_at(call, 0), &object);
    gd_check(call, result == BK_ERROR_NAME ? BK_OK : result);
    call->result = gd_write(GD_UINT64, &object);
}

static uint32_t count_at(GdCall *call, uint32_t index) {
    uint32_t count = 0;
    gd_read(call, index, GD_UINT32, &count);
    return count;
}

void gd_world_tiles(GdCall *call) {
    BkFloorInfo floor;
    uint32_t index = count_at(call, 0);
    if (!call->outcome && bk_world_floor(call->self->world, index, &floor, sizeof floor))
        call->result = bytes_of(floor.tiles, (size_t)floor.width * floor.height);
}

void gd_world_set_floor(GdCall *call) {
    const void *tiles;
    uint32_t width = count_at(call, 1), height = count_at(call, 2), count = items_at(call, 3, &tiles);
    double z = *(double *)gd_inside(&call->arguments[0]);
    if (!call->outcome)
        gd_changed(call, bk_world_set_floor(call->self->world, z, width, height, tiles, count));
}

void gd_world_set_tiles(GdCall *call) {
    const void *tiles;
    uint32_t x = count_at(call, 1), y = count_at(call, 2), width = count_at(call, 3), height = count_at(call, 4);
    uint32_t count = items_at(call, 5, &tiles);
    double z = *(double *)gd_inside(&call->arguments[0]);
    if (!call->outcome)
        gd_changed(call, bk_world_set_tiles(call->self->world, z, x, y, width, height, tiles, count));
}

void gd_world_remove_area(GdCall *call) {
    gd_changed(call, bk_world_set_area(call->self->world, text_at(call, 0), NULL, NULL));
}

void gd_world_save(GdCall *call) {
    size_t size;
    void *bytes;
    if (!finish_tick(call) || !gd_check(call, bk_world_save(call->self->world, NULL, 0, &size)))
        return;
    call->result = gd_packed(GD_TYPE(PACKED_BYTE_ARRAY), (int64_t)size, &bytes);
    gd_check(call, bk_world_save(call->self->world, bytes, size, &size));
}

void gd_world_load(GdCall *call) {
    const void *bytes;
    uint32_t size = items_at(call, 0, &bytes);
    gd_changed(call, bk_world_load(call->self->world, bytes ? bytes : "", size));
}

void gd_world_reload(GdCall *call) {
    BkLibrary *library = library_at(call, 0);
    if (library)
        gd_changed(call, bk_world_reload(call->self->world, library));
}

void gd_world_open_library(GdCall *call) {
    BkLibrary *library;
    if (!gd_check(call, bk_world_open_library(call->self->world, &library)))
        return;
    GdInstance *instance = gd_instance_new(&gd_class_BeckonLibrary, 0);
    bk_library_destroy(instance->library);
    instance->library = library;
    call->result = gd_variant(GD_TYPE(OBJECT), &instance->object);
}

void gd_object_exists(GdCall *call) {
    bool exists = bk_objects_positions(call->self->world, gd_inside(&call->arguments[0]), 1, 0, NULL, NULL) == BK_OK;
    call->result = gd_variant(GD_TYPE(BOOL), &exists);
}

static BkVector widened(const void *vectors, uint32_t index) {
    const GdVector *vector = vectors ? (const GdVector *)vectors + index : &(GdVector){0};
    return (BkVector){vector->x, vector->y, vector->z};
}

void gd_objects_move(GdCall *call) {
    const void *objects, *positions, *facings;
    uint32_t count = items_at(call, 0, &objects), turned = items_at(call, 2, &facings);
    if (items_at(call, 1, &positions) != count || (turned && turned != count)) {
        gd_fail(call, BK_ERROR_ARGUMENT, "There must be a position for each object, and a facing for each or for none");
        return;
    }
    BkMove *moves = gd_scratch(call, count * sizeof *moves);
    for (uint32_t i = 0; i < count; i++)
        moves[i] = (BkMove){((const BkObjectId *)objects)[i], widened(positions, i), widened(facings, i)};
    gd_changed(call, bk_objects_move(call->self->world, moves, count));
}

static void read_poses(GdCall *call, bool wants_facings) {
    enum { AT_ONCE = 256 };
    const void *objects;
    void *items;
    uint32_t count = items_at(call, 0, &objects);
    double fraction = *(double *)gd_inside(&call->arguments[1]);
    call->result = gd_packed(GD_TYPE(PACKED_VECTOR3_ARRAY), count, &items);
    BkVector some[AT_ONCE] = {0};
    for (uint32_t first = 0; first < count; first += AT_ONCE) {
        uint32_t many = count - first < AT_ONCE ? count - first : AT_ONCE;
        gd_check(call, bk_objects_positions(call->self->world, (const BkObjectId *)objects + first, many, fraction,
                                            wants_facings ? NULL : some, wants_facings ? some : NULL));
        for (uint32_t i = 0; i < many; i++)
            ((GdVector *)items)[first + i] = (GdVector){(float)some[i].x, (float)some[i].y, (float)some[i].z};
    }
}

void gd_objects_positions(GdCall *call) {
    read_poses(call, false);
}

void gd_objects_facings(GdCall *call) {
    read_poses(call, true);
}

void gd_objects_get(GdCall *call) {
    const void *objects;
    void *numbers;
    BkNameId name = 0;
    uint32_t count = items_at(call, 0, &objects);
    gd_read(call, 1, GD_UINT32, &name);
    call->result = gd_packed(GD_TYPE(PACKED_FLOAT64_ARRAY), count, &numbers);
    BkResult result = bk_objects_get(call->self->world, objects, count, name, numbers);
    if (!gd_check(call, result) && result != BK_ERROR_STALE)
        gd_resize(&call->result, 0);
}
