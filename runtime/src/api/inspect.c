/* What agents are doing, and what it costs, for the tools. */
#include "api/handles.h"
#include "sim/tick/verify.h"
#include "sim/world/events.h"
#include "sim/world/pose.h"
#include "sim/world/texts.h"

size_t bk_library_bytes(const BkLibrary *library) {
    return library->program ? library->program->arena.total + library->definitions.bytes.size : 0;
}

const BkLibrary *bk_world_library(const BkWorld *world) {
    return world->library;
}

uint64_t bk_world_ticks(const BkWorld *world, double minutes) {
    return bk_ticks(world->sim, minutes);
}

const char *bk_object_label(const BkWorld *world, BkObjectId object, char text[BK_LABEL_SIZE]) {
    return bk_label(world->sim, object, text, BK_LABEL_SIZE);
}

static bool describe(const BkSim *sim, const BkRun *run, BkRunInfo *info) {
    static const BkRunPhase PHASES[] = {
        [BK_SEEKING] = BK_RUN_PREPARING, [BK_PREPARING] = BK_RUN_PREPARING, [BK_WALKING] = BK_RUN_WALKING,
        [BK_IN_LINE] = BK_RUN_IN_LINE,   [BK_ACTING] = BK_RUN_ACTING,       [BK_LEAVING] = BK_RUN_ACTING,
        [BK_HELD] = BK_RUN_HELD};
    const BkType *type = run->offer->type;
    *info = (BkRunInfo){.agent = run->agent->id,
                        .object = run->object_id,
                        .interaction = run->offer->interaction->id,
                        .reason = run->want->reason ? run->want->reason->named.id : NULL,
                        .slot = run->slot == BK_NO_INDEX ? NULL : bk_text(sim, type->slots.items[run->slot].symbol),
                        .urgency = run->want->urgency,
                        .phase = PHASES[run->phase]};
    return true;
}

/* A run that is still seeking has no object to show. */
bool bk_agent_run(const BkWorld *world, BkObjectId agent, uint32_t index, BkRunInfo *run) {
    const BkObject *found = bk_read_agent(world, agent);
    uint32_t count = 0;
    for (const BkRun *each = found ? found->agent->run : NULL; each; each = each->parent)
        count += each->offer != NULL;
    for (const BkRun *each = index < count ? found->agent->run : NULL; each; each = each->parent)
        if (each->offer && --count == index)
            return describe(world->sim, each, run);
    return false;
}

bool bk_object_claim(const BkWorld *world, BkObjectId object, uint32_t index, BkRunInfo *run) {
    const BkObject *found;
    bk_read_object(world, object, &found);
    for (const BkRun *claim = found ? found->claims : NULL; claim; claim = claim->next_on_object)
        if (!index--)
            return describe(world->sim, claim, run);
    return false;
}

bool bk_agent_queued(const BkWorld *world, BkObjectId agent, uint32_t index, BkRequest *request) {
    const BkObject *found = bk_read_agent(world, agent);
    const BkMind *mind = found ? found->agent->mind : NULL;
    if (!mind || index >= mind->queue.count)
        return false;
    *request = bk_request_of(world->sim, &mind->queue.items[index].want);
    return true;
}

bool bk_agent_waypoint(const BkWorld *world, BkObjectId agent, uint32_t index, BkVector *point) {
    const BkObject *found = bk_read_agent(world, agent);
    if (!found || !found->agent->walk.token)
        return false;
    const BkWalk *walk = &found->agent->walk;
    uint64_t leg = (uint64_t)bk_corners_passed(world->sim, found) + index;
    if (leg <= walk->corners.count)
        *point = leg < walk->corners.count ? walk->corners.items[leg] : walk->goal;
    return leg <= walk->corners.count;
}

BkVector bk_object_position_at(const BkWorld *world, BkObjectId object, double fraction) {
    const BkObject *found;
    bk_read_object(world, object, &found);
    return found ? bk_pose(world->sim, found, bk_clamp(fraction, 0, 1), NULL) : (BkVector){0};
}

static size_t tally_count(const BkProgram *program) {
    return (size_t)program->sites.count + bk_program_count(program, BK_KIND_OBJECT);
}

BkResult bk_world_start_profile(BkWorld *world) {
    BK_CHANGE(world);
    if (!world->sim->tallies)
        world->sim->tallies = bk_pool_take(&world->sim->pool, tally_count(world->sim->program), sizeof(BkTally));
    return BK_OK;
}

bool bk_world_cost(const BkWorld *world, uint32_t index, BkCost *cost) {
    if (bk_can_read(world) || !world->sim->tallies || index >= tally_count(world->sim->program))
        return false;
    const BkProgram *program = world->sim->program;
    BkTally tally = world->sim->tallies[index];
    if (index < program->sites.count) {
        const BkSite *site = program->sites.items[index];
        *cost = (BkCost){site->is_graph ? BK_COST_GRAPH : BK_COST_CONDITION,
                         site->text,
                         site->file,
                         site->line,
                         tally.count,
                         tally.work};
    } else {
        const BkType *type = bk_program_at(program, BK_KIND_OBJECT, index - program->sites.count);
        *cost = (BkCost){BK_COST_OBJECT, type->named.id, type->file, type->line, tally.count, tally.work};
    }
    return true;
}

void bk_world_use_plain_scan(BkWorld *world, bool plain) {
    world->sim->settings.plain_scan = plain;
}

const char *bk_world_verify(const BkWorld *world) {
    return bk_verify(world->sim);
}

const char *bk_object_group(const BkWorld *world, BkObjectId object) {
    const BkObject *found = NULL;
    bk_read_object(world, object, &found);
    return found && found->extra ? bk_lend(world->sim, found->extra->group) : NULL;
}
