/* The view: all that a widget may know of a session's world at the moment on show. */
#include "core/session/view.h"

#include "core/session/session-world.h"
#include "core/wording/story.h"
#include "core/world/objects.h"

BkWorldInfo ed_view_world(EdSession *session) {
    BkWorldInfo info = {.ticks_per_minute = 1};
    bk_world_info(ed_session_get_world(session), &info, sizeof info);
    return info;
}

bool ed_view_floor(EdSession *session, uint32_t index, BkFloorInfo *floor) {
    *floor = (BkFloorInfo){0};
    return bk_world_floor(ed_session_get_world(session), index, floor, sizeof *floor);
}

uint32_t ed_view_floor_at(EdSession *session, double z) {
    uint32_t index = 0;
    return bk_world_floor_at(ed_session_get_world(session), z, &index) == BK_OK ? index : 0;
}

bool ed_view_area(EdSession *session, uint32_t index, BkArea *area) {
    return bk_world_area(ed_session_get_world(session), index, area, sizeof *area);
}

bool ed_view_attribute(EdSession *session, BkObjectId object, const char *name, BkValue *value) {
    const BkWorld *world = ed_session_get_world(session);
    return (object ? bk_object_get(world, object, name, value) : bk_world_get(world, name, value)) == BK_OK;
}

GArray *ed_view_objects(EdSession *session) {
    return ed_world_objects(ed_session_get_world(session));
}

BkObjectId ed_view_find(EdSession *session, const char *name) {
    BkObjectId object = 0;
    return bk_world_find(ed_session_get_world(session), name, &object) == BK_OK ? object : 0;
}

BkObjectInfo ed_view_object(EdSession *session, BkObjectId object) {
    return ed_object_info(ed_session_get_world(session), object);
}

BkVector ed_view_position(EdSession *session, BkObjectId object) {
    return bk_object_position_at(ed_session_get_world(session), object, ed_session_get_fraction(session));
}

bool ed_view_property(EdSession *session, BkObjectId object, int32_t kind, uint32_t index, BkProperty *property) {
    return bk_object_property(ed_session_get_world(session), object, kind, index, property, sizeof *property);
}

bool ed_view_claim(EdSession *session, BkObjectId object, uint32_t index, BkRunInfo *run) {
    return bk_object_claim(ed_session_get_world(session), object, index, run);
}

bool ed_view_passage(EdSession *session, BkObjectId object, uint32_t index, BkPassageInfo *passage) {
    const BkWorld *world = ed_session_get_world(session);
    BkObjectId agent = ed_session_get_agent(session);
    return bk_object_passage(world, object, index, ed_object_info(world, agent).is_agent ? agent : 0, passage,
                             sizeof *passage);
}

bool ed_view_run(EdSession *session, BkObjectId agent, uint32_t index, BkRunInfo *run) {
    return bk_agent_run(ed_session_get_world(session), agent, index, run);
}

bool ed_view_current_run(EdSession *session, BkObjectId agent, BkRunInfo *run) {
    return ed_agent_current_run(ed_session_get_world(session), agent, run);
}

bool ed_view_queued(EdSession *session, BkObjectId agent, uint32_t index, BkRequest *request) {
    return bk_agent_queued(ed_session_get_world(session), agent, index, request);
}

bool ed_view_waypoint(EdSession *session, BkObjectId agent, uint32_t index, BkVector *point) {
    return bk_agent_waypoint(ed_session_get_world(session), agent, index, point);
}

bool ed_view_is_walking(EdSession *session, BkObjectId agent) {
    return ed_agent_is_walking(ed_session_get_world(session), agent);
}

BkObjectId ed_view_awaited(EdSession *session, BkObjectId agent) {
    return bk_agent_awaited(ed_session_get_world(session), agent);
}

EdWhy *ed_view_why(EdSession *session, BkObjectId agent, const char *reason, BkObjectId object) {
    return ed_why_now(ed_session_get_world(session), ed_session_get_version(session), agent, reason, object);
}

uint32_t ed_view_depth(EdSession *session, BkThreadId thread) {
    return ed_session_has_world(session) ? bk_thread_depth(ed_session_get_world(session), thread) : 0;
}

bool ed_view_frame(EdSession *session, BkThreadId thread, uint32_t frame, BkFrameInfo *info) {
    return bk_thread_frame(ed_session_get_world(session), thread, frame, info);
}

bool ed_view_local(EdSession *session, BkThreadId thread, uint32_t frame, uint32_t index, BkProperty *local) {
    return bk_thread_local(ed_session_get_world(session), thread, frame, index, local);
}

char *ed_view_name(EdSession *session, BkObjectId object) {
    return ed_object_name(ed_session_get_world(session), object);
}

char *ed_view_full_name(EdSession *session, BkObjectId object) {
    g_autofree char *name = ed_view_name(session, object);
    g_autofree char *label = ed_view_label(session, object);
    g_autofree char *words = ed_story_words(NULL, label);
    return g_ascii_strcasecmp(name, words) == 0 ? g_steal_pointer(&name) : g_strdup_printf("%s (%s)", name, label);
}

char *ed_view_label(EdSession *session, BkObjectId object) {
    char label[BK_LABEL_SIZE];
    return g_strdup(bk_object_label(ed_session_get_world(session), object, label));
}

char *ed_view_activity(EdSession *session, BkObjectId object, const char *interaction) {
    return ed_story_interaction(ed_session_get_world(session), object, interaction);
}

char *ed_view_status(EdSession *session, BkObjectId agent) {
    return ed_agent_status(ed_session_get_world(session), agent);
}

char *ed_view_value_text(EdSession *session, const BkValue *value) {
    return ed_value_text(ed_session_get_world(session), value);
}

bool ed_view_parse_value(EdSession *session, const char *text, BkValue *value) {
    return ed_value_parse(ed_session_get_world(session), text, value);
}
