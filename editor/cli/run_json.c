/* The events and the final state of `beckon run`, as JSON. */
#include "cli/run.h"

#include "core/base/json.h"

static void add_object_label(GString *json, const char *key, const BkWorld *world, BkObjectId object) {
    char label[BK_LABEL_SIZE];
    ed_json_text(json, key, object ? bk_object_label(world, object, label) : NULL);
}

void cli_print_event(const BkWorld *world, const BkEvent *event, void *unused) {
    (void)unused;
    g_autoptr(GString) json = g_string_new(NULL);
    ed_json_begin_object(json, NULL);
    ed_json_count(json, "tick", event->tick);
    ed_json_text(json, "event", bk_event_name(event->kind));
    if (event->agent)
        add_object_label(json, "agent", world, event->agent);
    if (event->object)
        add_object_label(json, "object", world, event->object);
    if (event->interaction)
        ed_json_text(json, "interaction", event->interaction);
    if (event->reason)
        ed_json_text(json, "reason", event->reason);
    if (event->priority)
        ed_json_number(json, "priority", event->priority);
    if (event->text)
        ed_json_text(json, "text", event->text);
    ed_json_end_object(json);
    puts(json->str);
}

static void add_properties(GString *json, const char *key, const BkWorld *world, BkObjectId object, int32_t kind) {
    ed_json_begin_object(json, key);
    BkProperty property;
    for (uint32_t i = 0; bk_object_property(world, object, kind, i, &property, sizeof property); i++) {
        const BkValue *value = &property.value;
        if (value->type == BK_FLAG)
            ed_json_flag(json, property.name, value->flag);
        else if (value->type == BK_TEXT)
            ed_json_text(json, property.name, value->text);
        else if (value->type == BK_OBJECT)
            add_object_label(json, property.name, world, value->object);
        else
            ed_json_number(json, property.name, value->number);
    }
    ed_json_end_object(json);
}

static void add_object(GString *json, const BkWorld *world, BkObjectId object) {
    BkObjectInfo info;
    if (bk_object_info(world, object, &info, sizeof info) != BK_OK)
        return;
    ed_json_begin_object(json, NULL);
    add_object_label(json, "id", world, object);
    ed_json_text(json, "definition", info.definition);
    ed_json_begin_array(json, "at");
    ed_json_number(json, NULL, info.position.x);
    ed_json_number(json, NULL, info.position.y);
    if (info.position.z != 0)
        ed_json_number(json, NULL, info.position.z);
    ed_json_end_array(json);
    add_properties(json, "needs", world, object, BK_PROPERTY_NEED);
    add_properties(json, "attributes", world, object, BK_PROPERTY_ATTRIBUTE);
    add_properties(json, "stock", world, object, BK_PROPERTY_STOCK);
    ed_json_count(json, "claims", info.claims);
    ed_json_end_object(json);
}

void cli_print_state(const BkWorld *world, bool with_profile) {
    uint64_t hash = 0;
    bk_world_hash(world, &hash);
    g_autofree char *digits = g_strdup_printf("%016" G_GINT64_MODIFIER "x", (guint64)hash);
    g_autoptr(GString) json = g_string_new(NULL);
    ed_json_begin_object(json, NULL);
    ed_json_count(json, "tick", cli_world_info(world).tick);
    ed_json_text(json, "hash", digits);
    ed_json_begin_array(json, "objects");
    g_autoptr(GArray) objects = cli_world_objects(world);
    for (guint i = 0; i < objects->len; i++)
        add_object(json, world, g_array_index(objects, BkObjectId, i));
    ed_json_end_array(json);
    if (with_profile)
        cli_profile_json(json, world);
    ed_json_end_object(json);
    puts(json->str);
}
