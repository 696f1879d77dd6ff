/* What mends a field's problem with one click, where that would otherwise take a trip to another page. */
#include "ui/forms/fields/field-private.h"

#include "core/project/names.h"
#include "ui/forms/fields/offers.h"
#include "ui/widgets/widgets.h"

typedef struct Cure {
    EdBinding binding;
    const BkField *spec;
    GtkWidget *field_focus; /* weak */
    GtkWidget *create, *make_room, *give_job;
} Cure;

static const BkProblem *problem_of(const Cure *self, BkCode code) {
    const BkProblem *problem = ed_project_find_problem(self->binding.project, self->binding.node, self->spec->name);
    gboolean is_curable = problem && problem->diagnostic.code == bk_code_info(code)->code &&
                          ed_project_can_edit(self->binding.project, self->binding.node);
    return is_curable ? problem : NULL;
}

/* The button is about to go. */
static void begin(Cure *self, const char *label) {
    if (self->field_focus)
        gtk_widget_grab_focus(self->field_focus);
    ed_project_begin(self->binding.project, label, NULL);
}

/* ---- A name that nothing has ---- */

static const char *missing_noun(const Cure *self) {
    const BkProblem *problem = problem_of(self, BK_CODE_UNKNOWN_REFERENCE);
    return problem ? ed_offers_missing_noun(self->binding.project, self->binding.node, self->spec, problem) : NULL;
}

static void create(Cure *self) {
    g_autoptr(GtkWidget) widget G_GNUC_UNUSED = g_object_ref(self->binding.widget);
    begin(self, "Create");
    if (missing_noun(self))
        ed_offers_create_missing(self->binding.project, self->binding.node, self->spec,
                                 problem_of(self, BK_CODE_UNKNOWN_REFERENCE));
    ed_project_end(self->binding.project);
}

/* ---- A gathering at an object that has no slots ---- */

/* How many places to make; 0 if that is not the cure. */
static int places_wanted(const Cure *self) {
    const BkNode *gather = self->binding.node;
    if (!problem_of(self, BK_CODE_TOO_LITTLE_ROOM) || bk_kind_of(gather) != BK_KIND_GATHER ||
        !g_strcmp0(bk_node_get(gather->parent, "self"), "true"))
        return 0;
    const BkDefinition *object = bk_model_definition_of(ed_project_get_model(self->binding.project), gather);
    for (uint32_t i = 0; object && i < object->children.count; i++)
        if (bk_kind_of(object->children.items[i]) == BK_KIND_SLOT)
            return 0;
    return (int)CLAMP(MAX(ed_node_number(gather, "min", 2), ed_node_number(gather, "max", 0)), 0, G_MAXINT);
}

static void make_room(Cure *self) {
    g_autofree char *capacity = g_strdup_printf("%d", places_wanted(self));
    const BkNode *object = ed_node_definition(self->binding.node);
    begin(self, "Add Slot");
    ed_project_add(self->binding.project, object, bk_node_first(object, "interaction"), "slot", "id", "places",
                   "capacity", capacity, NULL);
    ed_project_end(self->binding.project);
}

/* ---- A job that nobody works at ---- */

static void give_job(EdBinding *binding, const EdPick *pick) {
    begin((Cure *)binding, "Give Job");
    const BkNode *agent = ed_project_amend(binding->project, pick->node);
    if (agent)
        ed_project_add(binding->project, agent, bk_node_first(agent, "interaction"), "works", "reason",
                       bk_node_get(binding->node, "reason"), NULL);
    ed_project_end(binding->project);
}

static gboolean has_agents(EdProject *project) {
    const BkModel *model = ed_project_get_model(project);
    for (uint32_t i = 0; i < model->definitions.count; i++)
        if (model->definitions.items[i]->kind == BK_KIND_AGENT)
            return TRUE;
    return FALSE;
}

/* ---- The buttons ---- */

static void refresh(Cure *self) {
    const char *noun = missing_noun(self);
    int places = places_wanted(self);
    gboolean is_unworked = problem_of(self, BK_CODE_UNWORKED_JOB) && has_agents(self->binding.project);
    g_autofree char *to_create = g_strconcat("Create This ", noun, NULL);
    g_autofree char *to_make_room = g_strdup_printf("Make Room for %d", places);
    gtk_button_set_label(GTK_BUTTON(self->create), to_create);
    gtk_button_set_label(GTK_BUTTON(self->make_room), to_make_room);
    gtk_widget_set_visible(self->create, noun != NULL);
    gtk_widget_set_visible(self->make_room, places > 0);
    gtk_widget_set_visible(self->give_job, is_unworked);
    gtk_widget_set_visible(self->binding.widget, noun || places > 0 || is_unworked);
}

static void clear(EdBinding *binding) {
    g_clear_weak_pointer(&((Cure *)binding)->field_focus);
}

GtkWidget *ed_field_cure_new(const EdField *field) {
    static const char style[] = "flat ed-link ed-cure";
    const BkNode *node = field->binding.node;
    Cure *self = ed_bind(ed_hbox(0, NULL), field->binding.context, node, sizeof *self);
    GtkWidget *box = self->binding.widget;
    self->spec = field->spec;
    self->binding.clear = clear;
    g_set_weak_pointer(&self->field_focus, field->binding.focus);
    self->create = ed_add(box, ed_text_button("", style, self, G_CALLBACK(create)));
    ed_named(self->create, "%s.%s-create", node->name, self->spec->name);
    self->make_room = ed_add(box, ed_text_button("", style, self, G_CALLBACK(make_room)));
    self->give_job = ed_add(box, ed_styled(ed_picker_new(self, ed_offers_list_agents, give_job), "flat ed-cure"));
    gtk_menu_button_set_child(GTK_MENU_BUTTON(ed_named(self->give_job, "give-job")), gtk_label_new("Give the Job To…"));
    ed_binding_watch(self, "checked", G_CALLBACK(refresh));
    return box;
}
