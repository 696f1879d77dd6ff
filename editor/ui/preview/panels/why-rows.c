/* Explanations as rows: a whole ranking, or how one object fares in every ranking that it is in. */
#include "ui/preview/panels/why-rows.h"

#include "core/session/ranking.h"
#include "core/wording/story.h"
#include "core/world/places.h"
#include "ui/preview/panels/dossier-rows.h"

#include <math.h>

/* So that a line breaks only between terms. */
#define GLUE "\u00a0"

static char *describe_distance(const BkVerdict *verdict) {
    double distance = verdict->option.distance;
    if (verdict->is_distance_unknown)
        return g_strdup_printf("≥" GLUE "%.1f" GLUE "away, not" GLUE "measured", distance);
    if (distance < 0.05)
        return g_strdup("right" GLUE "here");
    return g_strdup_printf("%.*f" GLUE "away", fabs(distance - round(distance)) >= 0.05, distance);
}

/* Those of one need, which are part of its gain; for null, those of the whole score. */
static void append_factors(GString *text, const EdWhyRow *row, const char *need) {
    for (uint32_t i = 0; i < row->verdict.factor_count; i++) {
        const BkFactor *factor = &row->verdict.factors[i];
        if (need && g_strcmp0(factor->need, need) == 0)
            g_string_append_printf(text, " (with" GLUE "×%g" GLUE "%s)", factor->times, row->factor_names[i]);
        else if (!need && !factor->need)
            g_string_append_printf(text, "  ×" GLUE "%g" GLUE "%s", factor->times, row->factor_names[i]);
    }
}

/* "Bladder +54.0, Hygiene −2.0  × 0.6 weight  ÷ 1.30 (3 away)" */
static char *describe_score(const EdWhyRow *row) {
    const BkVerdict *verdict = &row->verdict;
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < verdict->gain_count; i++) {
        double gain = verdict->gains[i].gain;
        if (fabs(gain) >= 0.05 || verdict->gain_count == 1)
            g_string_append_printf(text, "%s%s" GLUE "%s%.1f", text->len ? ", " : "", row->gain_names[i],
                                   gain < 0 ? "−" : "+", fabs(gain));
        append_factors(text, row, verdict->gains[i].need);
    }
    append_factors(text, row, NULL);
    g_autofree char *distance = describe_distance(verdict);
    if (verdict->weight != 1)
        g_string_append_printf(text, "  ×" GLUE "%g" GLUE "weight", verdict->weight);
    g_string_append_printf(text, "  ÷" GLUE "%.2f" GLUE "(%s)", 1 + verdict->attenuation * verdict->option.distance,
                           distance);
    return g_string_free(text, FALSE);
}

/* The bar's length is the score beside the best; its parts are the needs that gain. */
static EdBar score_bar(const EdWhyList *list, const EdWhy *why, const BkVerdict *verdict) {
    const BkOption *best = &why->rows[0].verdict.option;
    if (why->reason)
        return (EdBar){1, {{(double)verdict->option.priority / MAX(best->priority, 1), ed_palette_color(1)}}};
    const BkLibrary *library = ed_session_get_library(list->stage->session);
    double gained = 0;
    for (uint32_t i = 0; i < verdict->gain_count; i++)
        gained += MAX(verdict->gains[i].gain, 0);
    EdBar bar = {0};
    for (uint32_t i = 0; i < verdict->gain_count && bar.count < ED_MOST_BAR_PARTS && best->score > 0; i++) {
        if (verdict->gains[i].gain <= 0)
            continue;
        bar.parts[bar.count].share = verdict->gains[i].gain / gained * MAX(verdict->option.score, 0) / best->score;
        bar.parts[bar.count++].color = ed_need_color(library, verdict->gains[i].need);
    }
    return bar;
}

static gpointer add_link(EdWhyList *list, EdWhyLink link) {
    g_ptr_array_add(list->links, g_memdup2(&link, sizeof link));
    return list->links->pdata[list->links->len - 1];
}

void ed_why_list_origin(EdWhyList *list, const EdOrigin *origin) {
    if (origin->text)
        ed_rows_add(list->rows,
                    &(EdRowContent){.title = origin->text,
                                    .tooltip = "Open what raised this",
                                    .name = "why-origin",
                                    .style = "quiet",
                                    .icon = ed_kind_icon_name(BK_KIND_REASON),
                                    .data = origin->node ? add_link(list, (EdWhyLink){.node = origin->node}) : NULL});
}

void ed_why_list_decider(EdWhyList *list, const EdWhy *why) {
    g_autofree char *text = ed_ranking_decider(why);
    if (text)
        ed_rows_add(list->rows, &(EdRowContent){.title = text,
                                                .wraps = true,
                                                .name = "why-decider",
                                                .style = "decider",
                                                .icon = "object-select-symbolic"});
}

void ed_why_list_ending(EdWhyList *list, const EdSpan *span) {
    if (!span || !span->trouble || span->ended > ed_session_get_tick(list->stage->session))
        return;
    g_autofree char *clock = ed_stage_clock(list->stage, span->ended);
    g_autofree char *text =
        g_strdup_printf("%s at %s: %s", ed_outcome_words(span->outcome), clock, span->trouble->words);
    ed_rows_add(list->rows, &(EdRowContent){.title = text,
                                            .wraps = true,
                                            .tooltip = "Open the node or field behind this",
                                            .name = "why-ending",
                                            .style = "trouble",
                                            .icon = "dialog-warning-symbolic",
                                            .data = add_link(list, (EdWhyLink){.is_ending = true})});
}

/* `fold` is the text of a button for the rows that are like this one, or null. */
static bool add_row(EdWhyList *list, const EdWhy *why, const EdWhyRow *row, const char *aside, bool pictured,
                    const char *fold) {
    const BkVerdict *verdict = &row->verdict;
    g_autofree char *name = g_strdup_printf("why:%s.%s", row->label, verdict->option.interaction);
    g_autofree char *value = NULL;
    g_autofree char *detail = NULL;
    EdRowContent shown = {.title = row->activity,
                          .aside = aside,
                          .name = name,
                          .definition =
                              pictured ? ed_id_now(why->version->ids, BK_KIND_OBJECT, verdict->definition) : NULL,
                          .object = verdict->option.object,
                          .data = add_link(list, (EdWhyLink){.why = why, .row = row})};
    if (fold) {
        shown.button.text = fold;
        shown.button.tooltip = "Show or hide the others of its kind";
        shown.button.data = add_link(list, (EdWhyLink){.row = row, .unfolds = true});
    }
    if (row->cause) {
        shown.value = row->cause;
        shown.detail = verdict->detail && g_ascii_strcasecmp(verdict->detail, row->cause) ? verdict->detail : NULL;
        shown.style = "rejected";
        shown.tooltip = "Open the field behind this";
        return ed_rows_add(list->rows, &shown);
    }
    if (!why->is_order) {
        value = why->reason
                    ? g_strdup_printf("priority %d", verdict->option.priority)
                    : g_strdup_printf("%s%.1f", verdict->is_distance_unknown ? "≤" GLUE : "", verdict->option.score);
        shown.bar = score_bar(list, why, verdict);
    }
    detail = why->reason || why->is_order ? describe_distance(verdict) : describe_score(row);
    shown.value = value;
    shown.detail = detail;
    shown.style = row->chosen ? "chosen" : NULL;
    shown.tooltip = "Open this interaction";
    return ed_rows_add(list->rows, &shown);
}

static char *group_key(const EdWhyRow *row) {
    const BkOption *option = &row->verdict.option;
    return g_strdup_printf("%s %s %s", row->verdict.definition, option->interaction, option->why ? option->why : "");
}

void ed_why_list_toggle(EdWhyList *list, const EdWhyRow *row) {
    g_autofree char *key = group_key(row);
    if (!g_hash_table_remove(list->unfolded, key))
        g_hash_table_add(list->unfolded, g_steal_pointer(&key));
}

static bool add_group(EdWhyList *list, const EdWhy *why, const GPtrArray *group) {
    g_autofree char *key = group_key(group->pdata[0]);
    bool is_unfolded = g_hash_table_contains(list->unfolded, key);
    g_autofree char *fold = group->len > 1 ? g_strdup_printf("%s%u", is_unfolded ? "−" : "+", group->len - 1) : NULL;
    for (guint i = 0; i < (is_unfolded ? group->len : 1); i++) {
        g_autofree char *object = ed_ranking_object_name(why, group->pdata[i]);
        if (!add_row(list, why, group->pdata[i], object, true, i == 0 ? fold : NULL))
            return false;
    }
    return true;
}

void ed_why_list_ranking(EdWhyList *list, const EdWhy *why) {
    if (why->row_count == 0)
        ed_rows_note(list->rows, why->reason ? "Nothing in this scene serves this reason."
                                             : "Nothing in this scene advertises anything.");
    g_autoptr(GPtrArray) groups = ed_ranking_groups(why);
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *group = groups->pdata[i];
        if (i > 0 && group->pdata[0] == &why->rows[why->candidate_count])
            ed_rows_heading(list->rows, "Ruled out");
        if (!add_group(list, why, group))
            break;
    }
}

/* ---- One object ---- */

static char *describe_rank(const EdWhy *why, guint index) {
    guint place = index + 1, last_two = place % 100, last = place % 10;
    const char *suffix = last_two / 10 == 1 || last > 3 ? "th" : (const char *[]){"th", "st", "nd", "rd"}[last];
    if (index >= why->candidate_count)
        return NULL;
    if (index == 0)
        return g_strdup(why->candidate_count == 1 ? "the only choice" : "first choice");
    return g_strdup_printf("%u%s, behind %s", place, suffix, why->rows[0].activity);
}

/* Takes the explanation over, and notes the object's interactions in it as `listed`. */
static void add_section(EdWhyList *list, EdWhy *why, BkObjectId object, const char *heading, GHashTable *listed) {
    if (!why)
        return;
    g_ptr_array_add(list->whys, why);
    for (guint i = 0; i < why->row_count; i++) {
        const EdWhyRow *row = &why->rows[i];
        gpointer interaction = (gpointer)row->verdict.option.interaction;
        if (row->verdict.option.object != object || (why->is_order && g_hash_table_contains(listed, interaction)))
            continue;
        if (heading)
            ed_rows_heading(list->rows, g_steal_pointer(&heading));
        g_autofree char *rank = why->is_order ? NULL : describe_rank(why, i);
        add_row(list, why, row, rank, false, NULL);
        g_hash_table_add(listed, interaction);
    }
}

static GPtrArray *reasons_served(const BkModel *model, const char *id) {
    GPtrArray *reasons = g_ptr_array_new();
    const BkDefinition *definition = bk_model_find(model, BK_KIND_OBJECT, id);
    for (uint32_t i = 0; definition && i < definition->children.count; i++) {
        BK_EACH_CHILD(serve, definition->children.items[i], "serve") {
            const char *reason = bk_node_get(serve, "reason");
            if (reason && !g_ptr_array_find_with_equal_func(reasons, reason, g_str_equal, NULL))
                g_ptr_array_add(reasons, (gpointer)reason);
        }
    }
    return reasons;
}

/* "To urinate, when bladder is below 30": a first choice is still not taken until the reason comes up. */
static char *describe_reason(const BkModel *model, const BkLibrary *library, const char *reason) {
    g_autofree char *purpose = ed_story_purpose(library, reason);
    const BkNode *trigger = ed_find_part(model, NULL, BK_KIND_REASON, reason, "trigger", NULL);
    const char *need = trigger ? bk_node_get(trigger, "need") : NULL;
    g_autofree char *need_name = need ? ed_story_name(library, "need", need) : NULL;
    const char *when = trigger ? bk_node_get(trigger, "when") : NULL;
    if (need && bk_node_get(trigger, "below"))
        return g_strdup_printf("To %s, once %s is below %s", purpose, need_name, bk_node_get(trigger, "below"));
    if (when)
        return g_strdup_printf("To %s, when %s", purpose, when);
    return g_strdup_printf("To %s, when something calls for it", purpose);
}

void ed_why_list_object(EdWhyList *list, BkObjectId agent, BkObjectId object) {
    EdSession *session = list->stage->session;
    const BkModel *model = ed_project_peek_model(list->stage->project);
    bool has_notes = ed_dossier_rows_add(list->rows, session, object, ED_NOTES_ALL) > 0;
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    add_section(list, ed_view_why(session, agent, NULL, 0), object, "By free will", listed);
    g_autoptr(GPtrArray) reasons =
        reasons_served(model, ed_stage_definition_now(list->stage, ed_view_object(session, object).definition));
    for (guint i = 0; i < reasons->len; i++) {
        g_autofree char *heading = describe_reason(model, ed_session_get_library(session), reasons->pdata[i]);
        add_section(list, ed_view_why(session, agent, reasons->pdata[i], 0), object, heading, listed);
    }
    add_section(list, ed_view_why(session, agent, NULL, object), object,
                "Only on an order: advertises nothing and serves no reason", listed);
    if (g_hash_table_size(listed) == 0 && !has_notes)
        ed_rows_note(list->rows,
                     "It has no interactions, so nobody can use it. Double-click it on the map to add one.");
}
