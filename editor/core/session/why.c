/* Why: what an agent weighed for a request, now or when it made a past decision, in words that outlast the world. */
#include "core/session/why.h"

#include "core/session/blame.h"
#include "core/wording/causes.h"
#include "core/wording/story.h"
#include "core/world/objects.h"
#include "replay/playhead.h"

#include <string.h>

static const char *keep(EdWhy *why, char *text) {
    const char *kept = bk_arena_copy(&why->arena, text);
    g_free(text);
    return kept;
}

static char *describe_cause(const BkWorld *world, BkObjectId agent, const BkVerdict *verdict) {
    const BkOption *option = &verdict->option;
    if (option->passage) {
        g_autofree char *name = ed_object_name(world, option->passage);
        g_autofree char *who = ed_object_name(world, agent);
        return g_strdup_printf("%s is shut to %s", name, who);
    }
    bool taken = strcmp(option->why, "taken") == 0;
    if (option->holder && (taken || strcmp(option->why, "owner") == 0)) {
        g_autofree char *holder = ed_object_name(world, option->holder);
        return g_strdup_printf("%s %s", taken ? "Claimed by" : "Belongs to", holder);
    }
    return g_strdup(ed_cause(option->why).words);
}

static void keep_gains(EdWhy *why, const BkWorld *world, EdWhyRow *row) {
    BkGain *gains = BK_NEW_ARRAY(&why->arena, BkGain, row->verdict.gain_count + 1);
    const char **names = BK_NEW_ARRAY(&why->arena, const char *, row->verdict.gain_count + 1);
    for (uint32_t i = 0; i < row->verdict.gain_count; i++) {
        gains[i] = (BkGain){bk_arena_copy(&why->arena, row->verdict.gains[i].need), row->verdict.gains[i].gain};
        names[i] = keep(why, ed_story_name(bk_world_library(world), "need", gains[i].need));
    }
    row->verdict.gains = gains;
    row->gain_names = names;
}

static void keep_factors(EdWhy *why, const BkWorld *world, EdWhyRow *row) {
    BkFactor *factors = BK_NEW_ARRAY(&why->arena, BkFactor, row->verdict.factor_count + 1);
    const char **names = BK_NEW_ARRAY(&why->arena, const char *, row->verdict.factor_count + 1);
    for (uint32_t i = 0; i < row->verdict.factor_count; i++) {
        const BkFactor *factor = &row->verdict.factors[i];
        factors[i] = (BkFactor){bk_arena_copy(&why->arena, factor->effect), bk_arena_copy(&why->arena, factor->need),
                                factor->times};
        names[i] = keep(why, ed_story_name(bk_world_library(world), "effect", factor->effect));
    }
    row->verdict.factors = factors;
    row->factor_names = names;
}

static void add_row(EdWhy *why, const BkWorld *world, const BkVerdict *verdict) {
    char label[BK_LABEL_SIZE];
    BkObjectId object = verdict->option.object;
    EdWhyRow *row = &why->rows[why->row_count++];
    *row = (EdWhyRow){.verdict = *verdict,
                      .label = bk_arena_copy(&why->arena, bk_object_label(world, object, label)),
                      .holder_definition = ed_object_info(world, verdict->option.passage ? verdict->option.passage
                                                                                         : verdict->option.holder)
                                               .definition,
                      .object_name = keep(why, ed_object_name(world, object)),
                      .activity = keep(why, ed_story_interaction(world, object, verdict->option.interaction)),
                      .cause = verdict->option.why ? keep(why, describe_cause(world, why->agent, verdict)) : NULL};
    const char **texts[] = {&row->verdict.option.interaction, &row->verdict.option.why,      &row->verdict.definition,
                            &row->verdict.cause_element,      &row->verdict.cause_attribute, &row->verdict.cause_effect,
                            &row->holder_definition};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = bk_arena_copy(&why->arena, *texts[i]);
    if (verdict->detail)
        row->verdict.detail = keep(why, ed_with_quotes(verdict->detail));
    keep_gains(why, world, row);
    keep_factors(why, world, row);
}

static void keep_needs(EdWhy *why, const BkWorld *world) {
    BkProperty need;
    while (bk_object_property(world, why->agent, BK_PROPERTY_NEED, why->need_count, &need, sizeof need))
        why->need_count++;
    why->needs = BK_NEW_ARRAY(&why->arena, EdWhyNeed, why->need_count + 1);
    for (guint i = 0; bk_object_property(world, why->agent, BK_PROPERTY_NEED, i, &need, sizeof need); i++)
        why->needs[i] =
            (EdWhyNeed){bk_arena_copy(&why->arena, need.name),
                        keep(why, ed_story_name(bk_world_library(world), "need", need.name)), need.value.number};
}

/* Takes the explanation over. */
static EdWhy *put_into_words(const BkWorld *world, EdVersion *version, BkObjectId agent, const BkRequest *request,
                             BkExplanation *explanation) {
    char label[BK_LABEL_SIZE];
    BkSceneInfo scene;
    EdWhy *why = g_atomic_rc_box_new0(EdWhy);
    why->version = ed_version_ref(version);
    why->agent = agent;
    why->agent_label = bk_arena_copy(&why->arena, bk_object_label(world, agent, label));
    why->agent_definition = bk_arena_copy(&why->arena, ed_object_info(world, agent).definition);
    why->scene = bk_world_scene(world, &scene) ? bk_arena_copy(&why->arena, scene.id) : NULL;
    why->is_order = request && request->object;
    why->urgency = request ? request->urgency : 0;
    keep_needs(why, world);
    if (request && request->reason) {
        why->reason = bk_arena_copy(&why->arena, request->reason);
        why->reason_name = keep(why, ed_story_name(bk_world_library(world), "reason", request->reason));
    }
    why->candidate_count = explanation->candidates.count;
    why->rows = BK_NEW_ARRAY(&why->arena, EdWhyRow, why->candidate_count + explanation->rejected.count + 1);
    for (uint32_t i = 0; i < explanation->candidates.count; i++)
        add_row(why, world, &explanation->candidates.items[i]);
    for (uint32_t i = 0; i < explanation->rejected.count; i++)
        add_row(why, world, &explanation->rejected.items[i]);
    bk_explanation_free(explanation);
    return why;
}

static EdWhy *explain(const BkWorld *world, EdVersion *version, BkObjectId agent, const BkRequest *request) {
    BkExplanation *explanation = NULL;
    return bk_explain(world, agent, request, &explanation) == BK_OK
               ? put_into_words(world, version, agent, request, explanation)
               : NULL;
}

EdWhy *ed_why_of_job(const BkWorld *world, EdVersion *version, BkObjectId agent, BkJobId job) {
    BkJobInfo info;
    BkExplanation *explanation = NULL;
    if (bk_job_info(world, job, &info, sizeof info) != BK_OK ||
        bk_explain_job(world, agent, job, &explanation) != BK_OK)
        return NULL;
    return put_into_words(world, version, agent, &(BkRequest){.reason = info.reason}, explanation);
}

EdWhy *ed_why_now(const BkWorld *world, EdVersion *version, BkObjectId agent, const char *reason, BkObjectId object) {
    BkRequest request;
    bk_request_init(&request, sizeof request);
    request.reason = reason;
    request.object = object;
    return explain(world, version, agent, reason || object ? &request : NULL);
}

EdWhy *ed_why_ref(EdWhy *why) {
    return why ? g_atomic_rc_box_acquire(why) : NULL;
}

static void clear_why(gpointer why) {
    ed_version_unref(((EdWhy *)why)->version);
    bk_arena_clear(&((EdWhy *)why)->arena);
}

void ed_why_unref(EdWhy *why) {
    if (why)
        g_atomic_rc_box_release_full(why, clear_why);
}

/* ---- The past ---- */

typedef struct Recall {
    const EdDeed *deed;
    EdWhy *why;
} Recall;

static bool mark_chosen(EdWhy *why, const EdDeed *deed) {
    for (guint i = 0; i < why->candidate_count; i++) {
        const BkOption *option = &why->rows[i].verdict.option;
        if (option->object == deed->object && g_strcmp0(option->interaction, deed->interaction) == 0) {
            why->rows[i].chosen = true;
            return true;
        }
    }
    return false;
}

/* An agent may search several times in a tick. The one sought is the first, for that reason, that offered the deed; for
 * a request that nothing served, the first for that reason. */
static void before_search(void *user, const BkWorld *world, BkObjectId agent, const BkRequest *request) {
    Recall *recall = user;
    const EdDeed *deed = recall->deed;
    bool is_order = request && request->object;
    if (recall->why || agent != deed->agent || (is_order && request->object != deed->object) ||
        (!is_order && g_strcmp0(request ? request->reason : NULL, deed->reason) != 0))
        return;
    g_autoptr(EdWhy) why = explain(world, ed_version_of(bk_world_library(world)), agent, request);
    if (why && (mark_chosen(why, deed) || !deed->object || is_order))
        recall->why = g_steal_pointer(&why);
}

EdWhy *ed_why_recall(BkRecording *recording, uint64_t tick, const EdDeed *deed, GCancellable *cancellable) {
    BkPlayhead *playhead = NULL;
    Recall recall = {deed, NULL};
    if (!recording || tick <= bk_recording_info(recording).first_tick ||
        bk_playhead_open(recording, tick - 1, &playhead) != BK_OK)
        return NULL;
    BkPlay play = BK_PLAY_OK;
    while (play == BK_PLAY_OK && bk_playhead_tick(playhead) < tick && !g_cancellable_is_cancelled(cancellable)) {
        if (bk_playhead_tick(playhead) == tick - 1)
            bk_playhead_set_tracer(playhead, &(BkTracer){.before_search = before_search, .user = &recall});
        play = bk_playhead_step(playhead);
    }
    bk_playhead_free(playhead);
    return recall.why;
}

/* ---- The field behind a row ---- */

const BkNode *ed_why_find_field(const BkModel *model, const EdWhy *why, const EdWhyRow *row, const char **attribute) {
    const BkVerdict *verdict = &row->verdict;
    g_autofree char *field = verdict->option.why && verdict->cause_element
                                 ? g_strdup_printf("%s/%u/%s", verdict->cause_element, verdict->cause_index,
                                                   verdict->cause_attribute ? verdict->cause_attribute : "")
                                 : NULL;
    EdBlame blame = {.why = verdict->option.why,
                     .field = field,
                     .definition = verdict->definition,
                     .interaction = verdict->option.interaction,
                     .reason = why->reason,
                     .scene = why->scene,
                     .agent = why->agent_label,
                     .agent_definition = why->agent_definition,
                     .holder_definition = row->holder_definition,
                     .effect = verdict->cause_effect};
    return ed_blame_find(model, why->version->ids, &blame, attribute);
}
