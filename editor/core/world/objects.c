/* A world's objects, listed and named. */
#include "core/world/objects.h"

#include "check/values.h"
#include "core/wording/story.h"

#include <math.h>

GArray *ed_world_objects(const BkWorld *world) {
    BkWorldInfo info = {0};
    bk_world_info(world, &info, sizeof info);
    GArray *objects = g_array_sized_new(FALSE, FALSE, sizeof(BkObjectId), info.object_count + 1);
    uint32_t count = 0;
    bk_world_objects(world, (BkObjectId *)(void *)objects->data, info.object_count, &count);
    return g_array_set_size(objects, MIN(count, info.object_count));
}

BkObjectInfo ed_object_info(const BkWorld *world, BkObjectId object) {
    BkObjectInfo info;
    return bk_object_info(world, object, &info, sizeof info) == BK_OK ? info : (BkObjectInfo){0};
}

char *ed_definition_name(const BkLibrary *library, const char *definition) {
    return ed_story_words(bk_library_text(library, definition, "name", NULL), definition);
}

char *ed_object_name(const BkWorld *world, BkObjectId object) {
    BkObjectInfo info = ed_object_info(world, object);
    if (!info.definition || info.is_agent)
        return ed_story_agent(world, object);
    return ed_definition_name(bk_world_library(world), info.definition);
}

char *ed_value_text(const BkWorld *world, const BkValue *value) {
    char text[MAX((int)BK_LABEL_SIZE, (int)BK_NUMBER_TEXT_SIZE)];
    switch (value->type) {
    case BK_NUMBER:
        return g_strdup(
            bk_format_number(text, fabs(value->number) < 1e9 ? round(value->number * 1e3) / 1e3 + 0.0 : value->number));
    case BK_FLAG:
        return g_strdup(value->flag ? "true" : "false");
    case BK_OBJECT:
        return g_strdup(value->object ? bk_object_label(world, value->object, text) : "none");
    default:
        return g_strdup(value->text ? value->text : "");
    }
}

bool ed_agent_current_run(const BkWorld *world, BkObjectId agent, BkRunInfo *run) {
    bool found = false;
    BkRunInfo each;
    for (uint32_t i = 0; bk_agent_run(world, agent, i, &each); i++) {
        if (each.phase != BK_RUN_HELD) {
            *run = each;
            found = true;
        }
    }
    return found;
}

bool ed_agent_is_walking(const BkWorld *world, BkObjectId agent) {
    BkVector point;
    return bk_agent_waypoint(world, agent, 0, &point);
}

char *ed_agent_status(const BkWorld *world, BkObjectId agent) {
    BkRunInfo run;
    if (!ed_agent_current_run(world, agent, &run)) {
        if (!bk_object_claim(world, agent, 0, &run)) {
            BkObjectId awaited = bk_agent_awaited(world, agent);
            g_autofree char *name = awaited ? ed_object_name(world, awaited) : NULL;
            return name ? g_strdup_printf("Waiting for %s to be free", name) : g_strdup("Idle");
        }
        run.object = run.agent; /* someone else's partner */
        g_autofree char *activity = ed_story_interaction(world, agent, run.interaction);
        g_autofree char *partner = ed_object_name(world, run.object);
        return g_strdup_printf("%s with %s", activity, partner);
    }
    g_autofree char *activity = ed_story_interaction(world, run.object, run.interaction);
    g_autofree char *object = ed_object_name(world, run.object);
    g_autofree char *purpose = run.reason ? ed_story_purpose(bk_world_library(world), run.reason) : NULL;
    BkProperty member;
    if (run.phase == BK_RUN_IN_LINE &&
        bk_object_property(world, run.object, BK_PROPERTY_MEMBER, 0, &member, sizeof member) &&
        g_strcmp0(member.name, run.interaction) == 0)
        return g_strdup_printf("Waiting for the others at %s: %s", object, activity);
    if (run.phase == BK_RUN_WALKING || run.phase == BK_RUN_IN_LINE)
        return g_strdup_printf("%s %s%s%s", run.phase == BK_RUN_WALKING ? "Walking to" : "In line for", object,
                               purpose ? ", to " : ": ", purpose ? purpose : activity);
    if (run.object == agent)
        return g_steal_pointer(&activity);
    return g_strdup_printf("%s %s %s", activity, ed_object_info(world, run.object).is_agent ? "with" : "·", object);
}
