/* The nodes that stand for a world's objects. What a frame does for every one of them is here, so that scripts hear
 * only of those to which something has happened. */
#include "bodies.h"

#include "values.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

typedef struct Transform {
    uint32_t bits[12]; /* of a Transform3D, or of a Transform2D and then zeros */
} Transform;

typedef struct Body {
    GDExtensionObjectPtr node; /* see node_of() */
    uint32_t checked_at;
    bool is_3d, turns, is_animated;
    Transform shown; /* the node's global one, when the world last knew it */
    GdVector at, facing;
    uint64_t pose;
    GDObjectInstanceID instance;
} Body;

struct GdBodies {
    GdVariant places; /* a Dictionary, from an id to its index */
    uint32_t count, capacity;
    BkObjectId *ids;
    Body *all;
};

typedef struct Scale {
    float pixels, meters;
} Scale;

/* The engine's methods, each with the hash of its signature. */
static struct {
    void *node_2d, *node_3d;
    GDExtensionMethodBindPtr transform_2d, move_2d, turn_2d, transform_3d, move_3d, turn_3d, rotation_3d;
} engine;

static atomic_uint freed_nodes;

static void *class_tag(const char *class) {
    GdString name = gd_name(class);
    void *tag = gd.classdb_get_class_tag(&name);
    gd_name_free(&name);
    return tag;
}

static GDExtensionMethodBindPtr method(const char *class, const char *called, GDExtensionInt hash) {
    GdString owner = gd_name(class), name = gd_name(called);
    GDExtensionMethodBindPtr found = gd.classdb_get_method_bind(&owner, &name, hash);
    gd_name_free(&owner);
    gd_name_free(&name);
    return found;
}

static void find_engine(void) {
    engine.node_2d = class_tag("Node2D");
    engine.node_3d = class_tag("Node3D");
    engine.transform_2d = method("CanvasItem", "get_global_transform", 3814499831);
    engine.move_2d = method("Node2D", "set_global_position", 743155724);
    engine.turn_2d = method("Node2D", "set_global_rotation", 373806689);
    engine.transform_3d = method("Node3D", "get_global_transform", 3229777777);
    engine.move_3d = method("Node3D", "set_global_position", 3460891852);
    engine.turn_3d = method("Node3D", "set_global_rotation", 3460891852);
    engine.rotation_3d = method("Node3D", "get_global_rotation", 3360562783);
}

/* ---- The list ---- */

static void *watch(void *token, void *node) {
    (void)node;
    return token;
}

static void count_freed(void *token, void *node, void *binding) {
    (void)token, (void)node, (void)binding;
    atomic_fetch_add(&freed_nodes, 1);
}

/* Null once it is freed. Asking the engine takes a lock, so that waits until some body has been. */
static GDExtensionObjectPtr node_of(Body *body) {
    uint32_t freed = atomic_load_explicit(&freed_nodes, memory_order_relaxed);
    if (body->checked_at != freed) {
        body->node = gd.object_get_instance_from_id(body->instance);
        body->checked_at = freed;
    }
    return body->node;
}

static GdBodies *bodies_of(GdCall *call) {
    GdInstance *self = call->self;
    if (!engine.node_2d)
        find_engine();
    if (!self->bodies) {
        self->bodies = gd.mem_alloc(sizeof *self->bodies);
        *self->bodies = (GdBodies){.places = gd_default(GD_TYPE(DICTIONARY))};
        self->calls_scripts = true;
    }
    return self->bodies;
}

void gd_bodies_free(GdBodies *bodies) {
    if (!bodies)
        return;
    gd.variant_destroy(&bodies->places);
    if (bodies->capacity) {
        gd.mem_free(bodies->ids);
        gd.mem_free(bodies->all);
    }
    gd.mem_free(bodies);
}

/* Of the id that is the call's first argument; the count if it has none. */
static uint32_t index_of(GdCall *call) {
    GdBodies *bodies = bodies_of(call);
    GdVariant index;
    GDExtensionBool is_there;
    gd.variant_get_keyed(&bodies->places, &call->arguments[0], &index, &is_there);
    return is_there ? (uint32_t)(*(int64_t *)gd_inside(&index)) : bodies->count;
}

static void put(GdBodies *bodies, uint32_t index, BkObjectId id, Body body) {
    GdVariant key = gd_write(GD_UINT64, &id), place = gd_integer(index);
    gd.variant_set_keyed(&bodies->places, &key, &place, &(GDExtensionBool){0});
    bodies->ids[index] = id;
    bodies->all[index] = body;
}

static Transform transform_of(const Body *body) {
    Transform transform = {0};
    gd.object_method_bind_ptrcall(body->is_3d ? engine.transform_3d : engine.transform_2d, body->node, NULL,
                                  &transform);
    return transform;
}

void gd_set_body(GdCall *call) {
    GdBodies *bodies = bodies_of(call);
    GDExtensionObjectPtr node = gd_object(&call->arguments[1]);
    bool is_3d = node && gd.object_cast_to(node, engine.node_3d);
    if (!is_3d && !(node && gd.object_cast_to(node, engine.node_2d))) {
        gd_fail(call, BK_ERROR_ARGUMENT, "'node' takes a Node2D or a Node3D");
        return;
    }
    gd.object_get_instance_binding(node, &freed_nodes,
                                   &(GDExtensionInstanceBindingCallbacks){watch, count_freed, NULL});
    if (bodies->count == bodies->capacity) {
        bodies->capacity = 2 * bodies->capacity + 64;
        bodies->ids = gd.mem_realloc(bodies->ids, bodies->capacity * sizeof *bodies->ids);
        bodies->all = gd.mem_realloc(bodies->all, bodies->capacity * sizeof *bodies->all);
    }
    uint32_t index = index_of(call);
    Body body = {.node = node,
                 .checked_at = atomic_load(&freed_nodes),
                 .is_3d = is_3d,
                 .turns = *(bool *)gd_inside(&call->arguments[2]),
                 .is_animated = *(bool *)gd_inside(&call->arguments[3]),
                 .at = {NAN, NAN, NAN},
                 .instance = gd.object_get_instance_id(node)};
    body.shown = index < bodies->count ? bodies->all[index].shown : transform_of(&body);
    bodies->count += index == bodies->count;
    put(bodies, index, *(BkObjectId *)gd_inside(&call->arguments[0]), body);
}

void gd_remove_body(GdCall *call) {
    GdBodies *bodies = bodies_of(call);
    uint32_t index = index_of(call);
    if (index == bodies->count)
        return;
    bodies->count--;
    put(bodies, index, bodies->ids[bodies->count], bodies->all[bodies->count]);
    GdVariant was_there;
    gd.variant_call(&bodies->places, &gd.erase, (GDExtensionConstVariantPtr[]){&call->arguments[0]}, 1, &was_there,
                    &(GDExtensionCallError){0});
}

static void give_ids(GdCall *call, const BkObjectId *ids, uint32_t count) {
    void *items;
    if (!count)
        return;
    call->result = gd_packed(GD_TYPE(PACKED_INT64_ARRAY), count, &items);
    memcpy(items, ids, count * sizeof *ids);
}

/* ---- From the game to the world ---- */

void gd_moved_bodies(GdCall *call) {
    GdBodies *bodies = bodies_of(call);
    BkObjectId *moved = gd_scratch(call, bodies->count * sizeof *moved);
    uint32_t count = 0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        Body *body = &bodies->all[i];
        if (!node_of(body))
            continue;
        Transform now = transform_of(body);
        if (memcmp(&now, &body->shown, sizeof now) != 0)
            moved[count++] = bodies->ids[i];
    }
    give_ids(call, moved, count);
}

void gd_note_body(GdCall *call) {
    uint32_t index = index_of(call);
    Body *body = index < call->self->bodies->count ? &call->self->bodies->all[index] : NULL;
    if (!body || !node_of(body))
        return;
    body->shown = transform_of(body);
    body->at = *(GdVector *)gd_inside(&call->arguments[1]);
    body->facing = *(GdVector *)gd_inside(&call->arguments[2]);
}

/* ---- From the world to the game ---- */

static GdVector narrowed(BkVector vector) {
    return (GdVector){(float)vector.x, (float)vector.y, (float)vector.z};
}

static void tell(GDExtensionMethodBindPtr setter, Body *body, const void *value) {
    if (node_of(body))
        gd.object_method_bind_ptrcall(setter, body->node, &value, NULL);
}

static void turn(Body *body) {
    GdVector rotation;
    if (!body->is_3d) {
        tell(engine.turn_2d, body, &(double){atan2f(-body->facing.x, body->facing.y)});
    } else if (node_of(body)) {
        gd.object_method_bind_ptrcall(engine.rotation_3d, body->node, NULL, &rotation);
        rotation.y = atan2f(body->facing.x, body->facing.y);
        tell(engine.turn_3d, body, &rotation);
    }
}

/* A script that hears of the move may change the list, so this works on a copy. */
static void move(GdBodies *bodies, uint32_t index, bool has_turned, Scale scale) {
    Body body = bodies->all[index];
    GdVector at = body.at;
    if (body.is_3d)
        tell(engine.move_3d, &body, &(GdVector){at.x * scale.meters, at.z * scale.meters, at.y * scale.meters});
    else
        tell(engine.move_2d, &body, (float[]){at.x * scale.pixels, at.y * scale.pixels});
    if (has_turned && body.turns)
        turn(&body);
    if (node_of(&body) && index < bodies->count && bodies->all[index].instance == body.instance)
        bodies->all[index].shown = transform_of(&body);
}

/* Returns whether it is in 2D, and at another height than before. */
static bool show(GdBodies *bodies, uint32_t index, GdVector at, GdVector facing, Scale scale) {
    Body *body = &bodies->all[index];
    float turned = fabsf(facing.x - body->facing.x) + fabsf(facing.y - body->facing.y);
    bool has_turned = turned > 1e-5F || isnan(body->at.x), has_climbed = at.z != body->at.z && !body->is_3d;
    if (isnan(at.x) || (!has_turned && at.x == body->at.x && at.y == body->at.y && at.z == body->at.z))
        return false;
    body->at = at;
    if (has_turned)
        body->facing = facing;
    move(bodies, index, has_turned, scale);
    return has_climbed;
}

/* A hash of all that an agent's animation depends on. */
static uint64_t pose_of(const BkWorld *world, BkObjectId agent) {
    BkStep step = {0};
    BkObjectInfo info;
    bk_agent_progress(world, agent, &step, sizeof step);
    const char *name = step.name;
    if (!name && step.activity == BK_ACTIVITY_ACTING && bk_object_info(world, agent, &info, sizeof info) == BK_OK)
        name = info.interaction;
    uint64_t hash = 1 + (uint64_t)step.activity;
    for (; name && *name; name++)
        hash = (hash ^ (uint8_t)*name) * 0x100000001b3U;
    return hash;
}

static Scale scale_of(const GdCall *call) {
    return (Scale){(float)*(double *)gd_inside(&call->arguments[1]), (float)*(double *)gd_inside(&call->arguments[2])};
}

void gd_show_body(GdCall *call) {
    GdBodies *bodies = bodies_of(call);
    uint32_t index = index_of(call);
    BkVector at, facing;
    if (index < bodies->count && !bk_objects_positions(call->self->world, &bodies->ids[index], 1, 0, &at, &facing))
        show(bodies, index, narrowed(at), narrowed(facing), scale_of(call));
}

void gd_show_bodies(GdCall *call) {
    enum { AT_ONCE = 128 };
    GdBodies *bodies = bodies_of(call);
    const BkWorld *world = call->self->world;
    double fraction = *(double *)gd_inside(&call->arguments[0]);
    Scale scale = scale_of(call);
    uint32_t total = bodies->count, count = 0;
    BkObjectId *ids = gd_scratch(call, total * sizeof *ids); /* the changed ones gather at its start */
    if (total)
        memcpy(ids, bodies->ids, total * sizeof *ids);
    BkVector at[AT_ONCE], facings[AT_ONCE];
    for (uint32_t i = 0; i < total && i < bodies->count; i++) {
        if (i % AT_ONCE == 0) {
            BkResult result =
                bk_objects_positions(world, &ids[i], total - i < AT_ONCE ? total - i : AT_ONCE, fraction, at, facings);
            if (result != BK_ERROR_STALE && !gd_check(call, result))
                return;
        }
        Body *body = &bodies->all[i];
        if (bodies->ids[i] != ids[i])
            continue;
        uint64_t pose = body->is_animated ? pose_of(world, ids[i]) : 0;
        bool has_new_pose = pose != body->pose;
        body->pose = pose;
        if (show(bodies, i, narrowed(at[i % AT_ONCE]), narrowed(facings[i % AT_ONCE]), scale) || has_new_pose)
            ids[count++] = ids[i];
    }
    give_ids(call, ids, count);
}
