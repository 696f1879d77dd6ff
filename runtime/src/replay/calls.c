/* Making a call that was read. */
#include "replay/calls.h"

#include "api/inspect.h"

BkResult bk_make_call(BkWorld *world, const BkCall *call) {
    const BkCallArgument *a = call->arguments;
    BkOrderId order;
    switch (call->kind) {
    case BK_CALL_WORLD_SET:
        return bk_world_set(world, a[0].pointer, a[1].pointer);
    case BK_CALL_WORLD_SET_AREA:
        return bk_world_set_area(world, a[0].pointer, a[1].pointer, a[2].pointer);
    case BK_CALL_SET_FLOOR:
        return bk_world_set_floor(world, a[0].d, a[1].u, a[2].u, a[3].pointer, (uint32_t)a[3].w);
    case BK_CALL_REMOVE_FLOOR:
        return bk_world_remove_floor(world, a[0].d);
    case BK_CALL_SET_TILES:
        return bk_world_set_tiles(world, a[0].d, a[1].u, a[2].u, a[3].u, a[4].u, a[5].pointer, (uint32_t)a[5].w);
    case BK_CALL_SEND:
        return bk_world_send(world, a[0].pointer);
    case BK_CALL_PLACE:
        return bk_world_place(world, a[0].pointer, NULL);
    case BK_CALL_FINISH:
        return bk_task_finish(world, a[0].w, a[1].i, a[2].pointer);
    case BK_CALL_REACH_PASSAGE:
        return bk_task_reach_passage(world, a[0].w, a[1].w, a[2].u);
    case BK_CALL_CREATE:
        return bk_object_create(world, a[0].pointer, NULL);
    case BK_CALL_DESTROY:
        return bk_object_destroy(world, a[0].w);
    case BK_CALL_MOVE:
        return bk_objects_move(world, a[0].pointer, (uint32_t)a[0].w);
    case BK_CALL_SET_USER_KEY:
        return bk_object_set_user_key(world, a[0].w, a[1].w);
    case BK_CALL_SET_ENABLED:
        return bk_object_set_enabled(world, a[0].w, a[1].i);
    case BK_CALL_SET:
        return bk_object_set(world, a[0].w, a[1].pointer, a[2].pointer);
    case BK_CALL_SET_RELATION:
        return bk_object_set_relation(world, a[0].w, a[1].w, a[2].pointer, a[3].d);
    case BK_CALL_SET_TAG:
        return bk_object_set_tag(world, a[0].w, a[1].pointer, a[2].i);
    case BK_CALL_SET_STOCK:
        return bk_object_set_stock(world, a[0].w, a[1].pointer, a[2].u);
    case BK_CALL_SET_OWNER:
        return bk_object_set_owner(world, a[0].w, a[1].w);
    case BK_CALL_SET_GROUP:
        return bk_object_set_group(world, a[0].w, a[1].pointer);
    case BK_CALL_APPLY:
        return bk_object_apply(world, a[0].w, a[1].pointer, a[2].d);
    case BK_CALL_LIFT:
        return bk_object_lift(world, a[0].w, a[1].pointer, a[2].u);
    case BK_CALL_ORDER:
        return bk_agent_order(world, a[0].w, a[1].pointer);
    case BK_CALL_GIVE_ORDER:
        return bk_agent_give_order(world, a[0].w, a[1].pointer, a[2].i ? &order : NULL);
    case BK_CALL_CANCEL_ORDER:
        return bk_agent_cancel_order(world, a[0].w, a[1].w);
    case BK_CALL_CANCEL:
        return bk_agent_cancel(world, a[0].w, a[1].pointer);
    case BK_CALL_ABORT:
        return bk_agent_abort(world, a[0].w);
    case BK_CALL_SET_AUTONOMOUS:
        return bk_agent_set_autonomous(world, a[0].w, a[1].i);
    case BK_CALL_AGENT_SET_AREA:
        return bk_agent_set_area(world, a[0].w, a[1].pointer, a[2].i);
    case BK_CALL_PREFER:
        return bk_agent_prefer(world, a[0].w, a[1].pointer, a[2].pointer, a[3].w, a[4].i);
    case BK_CALL_CLAIM:
        return bk_agent_claim(world, a[0].w, a[1].w, a[2].pointer);
    case BK_CALL_RELEASE:
        return bk_agent_release(world, a[0].w, a[1].w);
    case BK_CALL_SET_WORKS:
        return bk_agent_set_works(world, a[0].w, a[1].pointer, a[2].i, a[3].i);
    case BK_CALL_PICK_UP:
        return bk_agent_pick_up(world, a[0].w, a[1].w);
    case BK_CALL_SET_DOWN:
        return bk_agent_set_down(world, a[0].w, a[1].w, a[2].w);
    case BK_CALL_POST:
        return bk_job_post(world, a[0].pointer, NULL);
    case BK_CALL_WITHDRAW:
        return bk_job_withdraw(world, a[0].w);
    case BK_CALL_SET_LOCAL:
        return bk_thread_set_local(world, (BkThreadId){a[0].w, a[1].i}, a[2].u, a[3].pointer, a[4].pointer);
    case BK_CALL_LOAD:
    case BK_CALL_RELOAD:
    case BK_CALL_WANT_EVENTS:
    case BK_CALL_COUNT:
        break;
    }
    return BK_ERROR_ARGUMENT;
}
