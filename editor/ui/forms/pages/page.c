/* The page for a subject: its frame, and the pages that are no more than forms and lists. */
#include "ui/forms/pages/page-private.h"

#include "core/project/names.h"
#include "ui/context/parts.h"
#include "ui/forms/fields/form.h"
#include "ui/forms/parts/ladder.h"
#include "ui/forms/parts/part-list.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/reveal.h"
#include "ui/widgets/tabs.h"
#include "ui/widgets/uses.h"
#include "ui/widgets/widgets.h"

GtkWidget *ed_page_add_card(GtkWidget *column, const char *heading, GtkWidget *tool) {
    GtkWidget *group = ed_add(column, ed_vbox(4, NULL));
    if (heading) {
        GtkWidget *line = ed_add(group, ed_hbox(4, "ed-parts-heading"));
        gtk_widget_set_hexpand(ed_add(line, ed_label(heading, "heading")), TRUE);
        if (tool)
            ed_add(line, tool);
    }
    return ed_add(group, ed_hbox(14, "card"));
}

GtkWidget *ed_page_add_form(GtkWidget *column, EdContext *context, const BkNode *node, const char *heading,
                            const char *fields, const char *elsewhere) {
    GtkWidget *card = ed_styled(ed_page_add_card(column, heading, NULL), "ed-padded");
    gtk_widget_set_hexpand(ed_add(card, ed_form_new(context, node, fields, elsewhere)), TRUE);
    return card;
}

void ed_page_add_parts(GtkWidget *column, EdContext *context, const BkNode *parent, const char *elements) {
    g_auto(GStrv) names = g_strsplit(elements, " ", -1);
    for (char **name = names; *name; name++)
        ed_add(column, ed_parts_new(context, parent, bk_kind_named(*name, bk_kind_of(parent)), ED_PARTS_CARD));
}

/* ---- The plain pages ---- */

static GtkWidget *reason_page_new(EdContext *context, const BkNode *reason) {
    GtkWidget *page;
    GtkWidget *column = ed_column_new(&page);
    ed_add(column, ed_ladder_new(context, reason));
    ed_page_add_parts(column, context, reason, "trigger");
    ed_page_add_form(column, context, reason, "Settings", "name id patience within line_cost *", NULL);
    return page;
}

static GtkWidget *package_page_new(EdContext *context, const BkNode *package) {
    static const char simulation[] = "ticks_per_minute rethink backoff within";
    GtkWidget *page;
    GtkWidget *column = ed_column_new(&page);
    ed_page_add_form(column, context, package, NULL, "name id version scene language *", simulation);
    ed_page_add_form(column, context, package, "Simulation", simulation, NULL);
    ed_page_add_parts(column, context, package, "attribute requires");
    return page;
}

static GtkWidget *scene_page_new(EdContext *context, const BkNode *scene) {
    static const EdTab tabs[] = {{"placements", "Placements", NULL, "place", FALSE},
                                 {"map", "Map", NULL, "map area", FALSE},
                                 {"test", "Test", NULL, "expect aim main", FALSE}};
    static const EdTab settings = {"settings", "Settings", "id start seed length", NULL, FALSE};
    GtkWidget *page = ed_tabs_new(context, scene);
    for (guint i = 0; i < G_N_ELEMENTS(tabs); i++) {
        GtkWidget *column = ed_tabs_add(page, &tabs[i]);
        ed_page_add_parts(column, context, scene, tabs[i].elements);
        if (g_str_equal(tabs[i].name, "map"))
            ed_add(column, ed_paragraph("Walls and areas can also be painted, in the preview’s Build mode.",
                                        "dim-label caption ed-footnote"));
    }
    ed_page_add_form(ed_tabs_add(page, &settings), context, scene, NULL, "name id seed start length note *", NULL);
    return page;
}

static GtkWidget *plain_page_new(EdContext *context, const BkNode *definition) {
    const BkKind *kind = bk_kind(bk_kind_of(definition));
    GtkWidget *page;
    GtkWidget *column = ed_column_new(&page);
    gboolean is_item = bk_kind_of(definition) == BK_KIND_ITEM;
    ed_page_add_form(column, context, definition, NULL, is_item ? "name id keeps becomes *" : "name id *", NULL);
    for (guint i = 0; i < kind->child_count; i++)
        ed_add(column, ed_parts_new(context, definition, kind->children[i].kind, ED_PARTS_CARD));
    ed_add(column, ed_uses_new(context, definition));
    return page;
}

static GtkWidget *body_new(EdContext *context, const BkNode *subject) {
    switch (bk_kind_of(subject)) {
    case BK_KIND_PACKAGE:
        return package_page_new(context, subject);
    case BK_KIND_NEED:
    case BK_KIND_CURVE:
        return ed_curve_page_new(context, subject);
    case BK_KIND_REASON:
        return reason_page_new(context, subject);
    case BK_KIND_OBJECT:
    case BK_KIND_AGENT:
        return ed_object_page_new(context, subject);
    case BK_KIND_EFFECT:
        return ed_effect_page_new(context, subject);
    case BK_KIND_INTERACTION:
    case BK_KIND_HEAR:
    case BK_KIND_GRAPH:
    case BK_KIND_SHARED_GRAPH:
    case BK_KIND_INIT:
    case BK_KIND_MAIN:
        return ed_graph_page_new(context, subject);
    case BK_KIND_SCENE:
        return scene_page_new(context, subject);
    default:
        return plain_page_new(context, subject);
    }
}

/* ---- The frame ---- */

static const BkNode *find_override(const BkNode *definition, const BkNode *part) {
    const char *key = bk_kind(bk_kind_of(part))->key_field;
    BK_EACH_CHILD(own, definition, part->name) {
        if (!key || g_strcmp0(bk_node_get(own, key), bk_node_get(part, key)) == 0)
            return own;
    }
    return NULL;
}

static void amend(EdBinding *page) {
    g_autoptr(EdContext) context = g_object_ref(page->context);
    EdProject *project = page->project;
    const BkNode *subject = page->node;
    ed_project_begin(project, "Amend", NULL);
    const BkNode *own = ed_project_amend(project, ed_node_definition(subject));
    if (own && subject->parent) {
        if (subject->parent->parent) /* a passage's graph goes with its passage */
            subject = subject->parent;
        const BkNode *copy = find_override(own, subject);
        own = copy ? copy : ed_project_add_copy(project, own, ed_part_position(own, bk_kind_of(subject)), subject);
    }
    ed_project_end(project);
    if (own)
        ed_context_reveal(context, own, NULL);
}

static GtkWidget *foreign_banner_new(EdBinding *page) {
    GtkWidget *banner = ed_hbox(8, "ed-foreign");
    ed_add(banner, gtk_image_new_from_icon_name("changes-prevent-symbolic"));
    gtk_widget_set_hexpand(ed_add(banner, ed_paragraph("This belongs to a required package.", NULL)), TRUE);
    if (bk_kind_of(page->node) != BK_KIND_PACKAGE)
        ed_add(banner, ed_named(ed_text_button("Amend It Here", NULL, page, G_CALLBACK(amend)), "amend"));
    return banner;
}

/* Nodes of a graph are the inspector's to reveal. */
static void revealed(EdBinding *page, const BkNode *node, const char *attribute) {
    const BkNode *part = node;
    while (part && part != page->node && !bk_kind_is_node(bk_kind_of(part)))
        part = part->parent;
    if (part == page->node && (node != page->node || attribute))
        ed_reveal(page->widget, node, attribute);
}

/* What is picked on the preview's map comes into view, without taking the keyboard from there. */
static void selected(EdBinding *page) {
    const BkNode *node = ed_context_get_selected(page->context);
    if (!node || node->parent != page->node || bk_kind_of(page->node) != BK_KIND_SCENE)
        return;
    GtkWidget *home = ed_find_home(page->widget, node, NULL);
    if (home && !ed_holds_focus(home))
        ed_bring_into_view(home, FALSE);
}

GtkWidget *ed_page_new(EdContext *context, const BkNode *subject) {
    GtkWidget *box = ed_named(ed_vbox(0, "ed-forms"), "page");
    EdBinding *page = ed_bind(box, context, subject, sizeof *page);
    if (!ed_project_can_edit(page->project, subject))
        ed_add(box, foreign_banner_new(page));
    if (!bk_kind(bk_kind_of(subject))->holds_nodes) /* the inspector has that one */
        ed_add(box, ed_styled(ed_notice_new(context, subject), "ed-page-notice"));
    gtk_widget_set_vexpand(ed_add(box, body_new(context, subject)), TRUE);
    ed_binding_connect(page, context, "reveal", G_CALLBACK(revealed));
    ed_binding_connect(page, context, "selected", G_CALLBACK(selected));
    return box;
}
