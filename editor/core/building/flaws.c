/* Flaws: the checker's problems with a scene's placements. */
#include "core/building/flaws.h"

#include "check/values.h"
#include "core/project/names.h"

enum { MOST_FLAWS = 200 };

static void clear_flaw(gpointer data) {
    g_free(((EdFlaw *)data)->attribute);
    g_free(((EdFlaw *)data)->message);
}

static const BkNode *placement_round(const BkNode *node, const char *scene) {
    while (node && bk_kind_of(node) != BK_KIND_PLACE)
        node = node->parent;
    return node && g_strcmp0(bk_node_get(ed_node_definition(node), "id"), scene) == 0 ? node : NULL;
}

static void add_flaw(GArray *flaws, const BkProblem *problem, BkVector at) {
    for (guint i = 0; i < flaws->len; i++) {
        EdFlaw *flaw = &g_array_index(flaws, EdFlaw, i);
        if (flaw->at.x != at.x || flaw->at.y != at.y || flaw->at.z != at.z)
            continue;
        g_autofree char *before = flaw->message;
        flaw->message = g_strconcat(before, "\n", problem->diagnostic.message, NULL);
        flaw->is_error |= problem->diagnostic.is_error;
        return;
    }
    EdFlaw flaw = {at, problem->node, g_strdup(problem->attribute), g_strdup(problem->diagnostic.message),
                   problem->diagnostic.is_error};
    g_array_append_val(flaws, flaw);
}

GArray *ed_find_flaws(EdProject *project, const char *scene) {
    GArray *flaws = g_array_new(FALSE, FALSE, sizeof(EdFlaw));
    g_array_set_clear_func(flaws, clear_flaw);
    const BkProblems *problems = scene ? ed_project_get_problems(project) : NULL;
    for (uint32_t i = 0; problems && i < problems->list.count && flaws->len < MOST_FLAWS; i++) {
        const BkProblem *problem = &problems->list.items[i];
        const BkNode *place = placement_round(problem->node, scene);
        const char *text = place ? bk_node_value(place, "at") : NULL;
        BkVector at;
        if (text && bk_parse_vector(text, strlen(text), &at))
            add_flaw(flaws, problem, at);
    }
    return flaws;
}
