/* The events and the final state of `beckon run`, as JSON. */
#include "cli/run.h"

json_t *cli_label_json(const BkWorld *world, BkObjectId object) {
    char label[BK_LABEL_SIZE];
    return ed_json_text(object ? bk_object_label(world, object, label) : NULL);
}

/* These leave out what does not apply. */

static void set_text(json_t *json, const char *key, const char *text) {
    if (text)
        json_object_set_new_nocheck(json, key, ed_json_text(text));
}

static void set_object(json_t *json, const char *key, const BkWorld *world, BkObjectId object) {
    if (object)
        json_object_set_new_nocheck(json, key, cli_label_json(world, object));
}

static void set_count(json_t *json, const char *key, json_int_t count) {
    if (count)
        json_object_set_new_nocheck(json, key, json_integer(count));
}

void cli_print_event(const BkWorld *world, const BkEvent *event) {
    json_t *json = json_object();
    json_object_set_new(json, "tick", json_integer((json_int_t)event->tick));
    set_text(json, "event", bk_event_name(event->kind));
    set_object(json, "agent", world, event->agent);
    set_object(json, "object", world, event->object);
    set_text(json, "interaction", event->interaction);
    set_text(json, "reason", event->reason);
    set_count(json, "priority", event->priority);
    set_count(json, "job", (json_int_t)event->job);
    set_text(json, "effect", event->effect);
    set_text(json, "item", event->item);
    set_text(json, "attribute", event->attribute);
    if (event->effect || event->item)
        json_object_set_new(json, "count", json_integer(event->count));
    if (event->holder || event->kind == BK_EVENT_HELD)
        json_object_set_new(json, "holder", cli_label_json(world, event->holder));
    set_text(json, "why", event->why);
    set_text(json, "node", event->node);
    set_text(json, "graph", event->graph);
    set_text(json, "field", event->field);
    set_text(json, "by", event->by);
    set_text(json, "text", event->text);
    ed_json_print(json);
}

static json_t *value_json(const BkWorld *world, const BkValue *value) {
    if (value->type == BK_FLAG)
        return json_boolean(value->flag);
    if (value->type == BK_TEXT)
        return ed_json_text(value->text);
    return value->type == BK_OBJECT ? cli_label_json(world, value->object) : ed_json_number(value->number);
}

static json_t *properties_json(const BkWorld *world, BkObjectId object, int32_t kind) {
    json_t *json = json_object();
    BkProperty property;
    for (uint32_t i = 0; bk_object_property(world, object, kind, i, &property, sizeof property); i++)
        json_object_set_new(json, property.name, value_json(world, &property.value));
    return json;
}

static void set_unless_empty(json_t *json, const char *key, json_t *value) {
    if (json_object_size(value) || json_array_size(value))
        json_object_set(json, key, value);
    json_decref(value);
}

/* Null for never. */
static json_t *minutes_json(double minutes) {
    return minutes < 0 ? json_null() : ed_json_number(minutes);
}

static void add_systems(json_t *json, const BkWorld *world, BkObjectId object, const BkObjectInfo *info) {
    json_t *effects = json_object(), *holds = json_array();
    BkProperty property;
    for (uint32_t i = 0; bk_object_property(world, object, BK_PROPERTY_EFFECT, i, &property, sizeof property); i++)
        json_object_set_new(effects, property.name,
                            json_pack("{so so}", "stacks", ed_json_number(property.value.number), "minutes",
                                      minutes_json(property.minutes)));
    for (uint32_t i = 0; bk_object_property(world, object, BK_PROPERTY_HELD, i, &property, sizeof property); i++)
        json_array_append_new(holds, cli_label_json(world, property.object));
    set_unless_empty(json, "effects", effects);
    set_unless_empty(json, "holds", holds);
    set_object(json, "holder", world, info->holder);
    BkFloorInfo floor;
    uint32_t index = 0;
    if (info->is_physical && bk_world_floor(world, 1, &floor, sizeof floor) &&
        bk_world_floor_at(world, info->position.z, &index) == BK_OK &&
        bk_world_floor(world, index, &floor, sizeof floor))
        json_object_set_new(json, "floor", ed_json_number(floor.z));
}

static json_t *jobs_json(const BkWorld *world) {
    uint32_t count = 0;
    bk_world_jobs(world, NULL, 0, &count);
    g_autofree BkJobId *jobs = g_new0(BkJobId, count);
    bk_world_jobs(world, jobs, count, &count);
    json_t *list = json_array();
    BkJobInfo job;
    for (uint32_t i = 0; i < count && bk_job_info(world, jobs[i], &job, sizeof job) == BK_OK; i++) {
        json_t *json = json_pack("{sI so so so}", "job", (json_int_t)jobs[i], "reason", ed_json_text(job.reason), "age",
                                 ed_json_number(job.age), "expires", minutes_json(job.expires));
        set_object(json, "poster", world, job.poster);
        set_object(json, "what", world, job.what);
        set_object(json, "target", world, job.target);
        set_object(json, "worker", world, job.worker);
        set_text(json, "category", job.category);
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *floors_json(const BkWorld *world) {
    json_t *list = json_array();
    BkFloorInfo floor;
    for (uint32_t i = 0; bk_world_floor(world, i, &floor, sizeof floor); i++)
        json_array_append_new(list, json_pack("{so si si}", "z", ed_json_number(floor.z), "width", (int)floor.width,
                                              "height", (int)floor.height));
    return list;
}

static json_t *aims_json(const BkWorld *world) {
    json_t *json = json_object();
    BkAimInfo aim;
    for (uint32_t i = 0; bk_world_aim(world, i, &aim); i++)
        json_object_set_new(json, aim.id, ed_json_number(aim.value));
    return json;
}

static void add_object(json_t *list, const BkWorld *world, BkObjectId object) {
    BkObjectInfo info;
    if (bk_object_info(world, object, &info, sizeof info) != BK_OK)
        return;
    json_t *at = json_pack("[oo]", ed_json_number(info.position.x), ed_json_number(info.position.y));
    if (info.position.z != 0)
        json_array_append_new(at, ed_json_number(info.position.z));
    json_t *json = json_pack("{so so so}", "id", cli_label_json(world, object), "definition",
                             ed_json_text(info.definition), "at", at);
    json_object_set_new(json, "needs", properties_json(world, object, BK_PROPERTY_NEED));
    json_object_set_new(json, "attributes", properties_json(world, object, BK_PROPERTY_ATTRIBUTE));
    json_object_set_new(json, "stock", properties_json(world, object, BK_PROPERTY_STOCK));
    json_object_set_new(json, "claims", json_integer(info.claims));
    add_systems(json, world, object, &info);
    json_array_append_new(list, json);
}

void cli_print_state(const BkWorld *world, bool with_profile) {
    uint64_t hash = 0;
    bk_world_hash(world, &hash);
    g_autofree char *digits = g_strdup_printf("%016" G_GINT64_MODIFIER "x", (guint64)hash);
    json_t *list = json_array();
    g_autoptr(GArray) objects = cli_world_objects(world);
    for (guint i = 0; i < objects->len; i++)
        add_object(list, world, g_array_index(objects, BkObjectId, i));
    json_t *json =
        json_pack("{sI ss so}", "tick", (json_int_t)cli_world_info(world).tick, "hash", digits, "objects", list);
    set_unless_empty(json, "jobs", jobs_json(world));
    set_unless_empty(json, "floors", floors_json(world));
    set_unless_empty(json, "aims", aims_json(world));
    if (with_profile)
        json_object_set_new(json, "profile", cli_profile_json(world));
    ed_json_print(json);
}
