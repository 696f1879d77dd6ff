/* The page of an object or an agent, and of the effects that they bear. */
#include "ui/forms/pages/page-private.h"

#include "ui/forms/fields/field.h"
#include "ui/forms/parts/footprint.h"
#include "ui/forms/parts/part-list.h"
#include "ui/widgets/import.h"
#include "ui/widgets/picture.h"
#include "ui/widgets/tabs.h"
#include "ui/widgets/uses.h"
#include "ui/widgets/widgets.h"

enum { ICON_SIZE = 56 };

static const EdTab overview = {"overview", "Overview", "id extends tags", "has works interaction hear init main",
                               FALSE};
static const EdTab choices = {"choices", "Choices", NULL, "choice prefer accept", FALSE};
static const EdTab footprint = {"footprint", "Footprint", "size solid physical opaque", "slot passage", FALSE};
static const EdTab state = {"state", "State", NULL, "attribute stock bear", FALSE};
static const EdTab assets = {"assets", "Assets", NULL, "asset text", FALSE};

static void icon_imported(EdBinding *button, const char *path) {
    const BkNode *icon = bk_node_find(button->node, "asset", "icon");
    if (!icon) {
        ed_part_add(button->project, button->node, BK_KIND_ASSET, path);
        return;
    }
    ed_project_set(button->project, icon, "uri", NULL);
    ed_project_set(button->project, icon, "file", path);
}

static void choose_icon(EdBinding *button) {
    ed_import_ask(button, TRUE, icon_imported);
}

static GtkWidget *icon_button_new(EdContext *context, const BkNode *object) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", ed_picture_new(context, object, ICON_SIZE), "valign",
                                     GTK_ALIGN_START, NULL);
    EdBinding *self = ed_bind(ed_styled(button, "ed-icon-well"), context, object, sizeof *self);
    gtk_widget_set_sensitive(button, ed_project_can_edit(self->project, object));
    ed_binding_connect(self, button, "clicked", G_CALLBACK(choose_icon));
    ed_import_accept_drops(self, icon_imported);
    return ed_named(ed_described(button, "Icon", "Choose an icon, or drop an image here"), "choose-icon");
}

static void fill_overview(GtkWidget *column, EdContext *context, const BkNode *object) {
    gboolean is_agent = bk_kind_of(object) == BK_KIND_AGENT;
    const char *fields = is_agent ? "name id speed extends tags | *" : "name id extends tags | *";
    GtkWidget *card = ed_page_add_form(column, context, object, NULL, fields, footprint.fields);
    gtk_box_prepend(GTK_BOX(card), icon_button_new(context, object));
    ed_page_add_parts(column, context, object, is_agent ? overview.elements : "interaction hear init main");
}

static void fill_footprint(GtkWidget *column, EdContext *context, const BkNode *object) {
    GtkWidget *card = ed_page_add_card(column, NULL, NULL);
    gtk_box_set_spacing(GTK_BOX(card), 0);
    gtk_widget_set_overflow(card, GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_hexpand(ed_add(card, ed_footprint_new(context, object)), TRUE);
    GtkWidget *settings = ed_add(card, ed_vbox(10, "ed-beside-drawing"));
    for (const char *const *name = (const char *const[]){"size", "solid", "physical", NULL}; *name; name++)
        ed_add(settings, ed_field_new_titled(context, object, *name));
    ed_add(gtk_widget_get_parent(card),
           ed_paragraph("Drag where agents stand (ring), sit (dot), face (arrow) and queue (small rings), and a "
                        "passage’s ends (diamonds); hold Shift for fine steps. "
                        "Double-click adds a place to stand, and right-click removes one.",
                        "dim-label caption ed-footnote"));
    ed_page_add_parts(column, context, object, bk_kind_of(object) == BK_KIND_AGENT ? "slot" : footprint.elements);
    ed_page_add_form(column, context, object, "Sight", "opaque", NULL);
}

GtkWidget *ed_object_page_new(EdContext *context, const BkNode *object) {
    GtkWidget *tabs = ed_tabs_new(context, object);
    fill_overview(ed_tabs_add(tabs, &overview), context, object);
    if (bk_kind_of(object) == BK_KIND_AGENT)
        ed_page_add_parts(ed_tabs_add(tabs, &choices), context, object, choices.elements);
    fill_footprint(ed_tabs_add(tabs, &footprint), context, object);
    ed_page_add_parts(ed_tabs_add(tabs, &state), context, object,
                      bk_kind_of(object) == BK_KIND_AGENT ? state.elements : "attribute stock");
    ed_page_add_parts(ed_tabs_add(tabs, &assets), context, object, assets.elements);
    return tabs;
}

GtkWidget *ed_effect_page_new(EdContext *context, const BkNode *effect) {
    static const EdTab changes = {"overview", "Overview", "id for then stacks speed need below above", "drift favour",
                                  FALSE};
    static const EdTab reactions = {"choices", "Choices", NULL, "prefer accept hear", FALSE};
    GtkWidget *tabs = ed_tabs_new(context, effect);
    GtkWidget *column = ed_tabs_add(tabs, &changes);
    GtkWidget *card =
        ed_page_add_form(column, context, effect, NULL, "name id for then stacks speed | *", "need below above");
    gtk_box_prepend(GTK_BOX(card), icon_button_new(context, effect));
    ed_page_add_parts(column, context, effect, changes.elements);
    ed_page_add_form(column, context, effect, "Comes by Itself on a Low Need", "need below above", NULL);
    ed_add(column, ed_uses_new(context, effect));
    ed_page_add_parts(ed_tabs_add(tabs, &reactions), context, effect, reactions.elements);
    ed_page_add_parts(ed_tabs_add(tabs, &assets), context, effect, assets.elements);
    return tabs;
}
