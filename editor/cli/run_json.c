/* The events and the final state of `beckon run`, as JSON. */
#include "cli/run.h"

json_t *cli_label_json(const BkWorld *world, BkObjectId object) {
    char label[BK_LABEL_SIZE];
    return ed_json_text(object ? bk_object_label(world, object, label) : NULL);
}

void cli_print_event(const BkWorld *world, const BkEvent *event, void *unused) {
    (void)unused;
    json_t *json = json_object();
    json_object_set_new(json, "tick", json_integer((json_int_t)event->tick));
    json_object_set_new(json, "event", ed_json_text(bk_event_name(event->kind)));
    if (event->agent)
        json_object_set_new(json, "agent", cli_label_json(world, event->agent));
    if (event->object)
        json_object_set_new(json, "object", cli_label_json(world, event->object));
    if (event->interaction)
        json_object_set_new(json, "interaction", ed_json_text(event->interaction));
    if (event->reason)
        json_object_set_new(json, "reason", ed_json_text(event->reason));
    if (event->priority)
        json_object_set_new(json, "priority", json_integer(event->priority));
    if (event->text)
        json_object_set_new(json, "text", ed_json_text(event->text));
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
    if (with_profile)
        json_object_set_new(json, "profile", cli_profile_json(world));
    ed_json_print(json);
}
