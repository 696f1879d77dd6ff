/* Finds what a designer would change for a row of the report. */
#include "ui/tuning/report-links.h"

#include "core/session/blame.h"
#include "core/world/places.h"

const EdMoment *ed_report_moment(const EdReport *report, const EdReportRow *row) {
    const EdReportRow *cause = ed_report_cause_of(report, row);
    const EdMoment *moment = cause ? &cause->example : &row->example;
    return moment->seed ? moment : NULL;
}

static const BkNode *find_definition(const BkModel *model, BkKindId kind, const char *id) {
    const BkDefinition *definition = bk_model_find(model, kind, id);
    return definition ? definition->node : NULL;
}

/* `use` is definition.interaction, or a definition alone. `cause` is a row of causes, or null. */
static const BkNode *blame_use(const BkModel *model, const EdReport *report, const char *use, const EdReportRow *cause,
                               const char **attribute) {
    g_auto(GStrv) names = g_strsplit(use, ".", 2);
    EdBlame blame = {.definition = names[0], .interaction = names[0] ? names[1] : NULL, .scene = report->scene};
    if (cause) {
        blame.why = cause->part;
        blame.graph = cause->example.graph;
        blame.node = cause->example.node;
        blame.field = cause->example.field;
        blame.agent = cause->example.agent;
        blame.agent_definition = cause->example.kind;
        blame.by = cause->section == ED_SECTION_INTERRUPTIONS && *cause->aspect ? cause->aspect : NULL;
        blame.reason = cause->section == ED_SECTION_UNSERVED_CAUSES ? cause->subject : cause->example.reason;
    }
    const BkNode *node = ed_blame_find(model, NULL, &blame, attribute);
    return node || !names[0] ? node : find_definition(model, BK_KIND_OBJECT, names[0]);
}

static const BkNode *find_need(const BkModel *model, const char *kind, const char *need, const char **attribute) {
    const BkDefinition *agent = kind ? bk_model_find(model, BK_KIND_AGENT, kind) : NULL;
    *attribute = "per_hour";
    for (uint32_t i = 0; agent && i < agent->children.count; i++) {
        const BkNode *has = agent->children.items[i];
        if (bk_kind_of(has) == BK_KIND_HAS && g_strcmp0(bk_node_get(has, "need"), need) == 0 &&
            bk_node_get(has, "per_hour"))
            return has;
    }
    return find_definition(model, BK_KIND_NEED, need);
}

static const BkNode *find_cause(const BkModel *model, const EdReport *report, const EdReportRow *row,
                                const char **attribute) {
    const EdReportRow *cause = ed_report_cause_of(report, row);
    g_autofree char *use = g_strconcat(row->subject, ".", row->part, NULL);
    switch (row->section) {
    case ED_SECTION_AIMS:
        return ed_find_part(model, NULL, BK_KIND_SCENE, report->scene, "aim", row->subject);
    case ED_SECTION_NEEDS:
        return find_need(model, NULL, row->subject, attribute);
    case ED_SECTION_NEEDS_BY_KIND:
        return find_need(model, row->subject, row->part, attribute);
    case ED_SECTION_TIME_BY_KIND:
        return find_definition(model, BK_KIND_AGENT, row->subject);
    case ED_SECTION_OBJECTS: {
        const BkNode *first = ed_find_part(model, NULL, BK_KIND_OBJECT, row->part, "interaction", NULL);
        bool is_only = first && !bk_node_following(first, "interaction");
        g_autofree char *own = g_strconcat(row->part, is_only ? "." : NULL, bk_node_get(first, "id"), NULL);
        return blame_use(model, report, own, is_only ? cause : NULL, attribute);
    }
    case ED_SECTION_INTERACTIONS:
        return blame_use(model, report, use, cause, attribute);
    case ED_SECTION_FAILURES:
    case ED_SECTION_INTERRUPTIONS:
        return blame_use(model, report, row->subject, row, attribute);
    case ED_SECTION_LINES:
        return ed_find_part(model, NULL, BK_KIND_OBJECT, row->part, "slot", NULL);
    case ED_SECTION_UNSERVED:
        return cause ? blame_use(model, report, cause->aspect, cause, attribute) : NULL;
    case ED_SECTION_UNSERVED_CAUSES:
        return blame_use(model, report, row->aspect, row, attribute);
    case ED_SECTION_EFFECTS:
        return find_definition(model, BK_KIND_EFFECT, row->part);
    case ED_SECTION_JOBS:
        return find_definition(model, BK_KIND_REASON, row->subject);
    case ED_SECTION_GATHERINGS: {
        const BkNode *interaction = blame_use(model, report, row->subject, NULL, attribute);
        return bk_node_first(interaction, "gather") ? bk_node_first(interaction, "gather") : interaction;
    }
    case ED_SECTION_SPOILED:
        *attribute = "keeps";
        return find_definition(model, BK_KIND_ITEM, row->subject);
    case ED_SECTION_ERRORS: {
        EdBlame blame = {"error", row->example.graph, row->example.node, .definition = row->example.kind};
        const BkNode *node = ed_blame_find(model, NULL, &blame, attribute);
        return node || !row->example.kind ? node : find_definition(model, BK_KIND_OBJECT, row->example.kind);
    }
    default:
        return NULL;
    }
}

void ed_report_open_cause(EdContext *context, const EdReport *report, const EdReportRow *row) {
    const char *attribute = NULL;
    const BkNode *node = find_cause(ed_project_get_model(ed_context_get_project(context)), report, row, &attribute);
    if (node)
        ed_context_reveal(context, node, attribute);
    else
        ed_context_toast(context, "The package has no one place for that, or has changed since the report");
}
