/* The dialogs that make, rename, copy and delete things. */
#include "ui/app/dialogs.h"

#include "core/project/names.h"
#include "ui/app/create.h"
#include "ui/app/findings.h"
#include "ui/app/name-dialog.h"
#include "ui/app/problems.h"
#include "ui/app/window-private.h"

/* What a dialog is about. */
typedef struct Errand {
    EdContext *context;
    EdProject *project;
    BkKindId kind;
    const BkNode *node; /* null for something new */
} Errand;

static Errand *errand_new(EdContext *context, BkKindId kind, const BkNode *node) {
    Errand *errand = g_new(Errand, 1);
    *errand = (Errand){g_object_ref(context), ed_context_get_project(context), kind, node};
    return errand;
}

static void free_errand(gpointer errand) {
    g_object_unref(((Errand *)errand)->context);
    g_free(errand);
}

/* The disk may replace a document while a dialog is open. */
static gboolean is_still_there(Errand *errand, GError **error) {
    const BkNode *node = ed_project_follow(errand->project, errand->node);
    if (!node) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "It has been deleted meanwhile");
        return FALSE;
    }
    errand->node = node;
    return TRUE;
}

static void offer_symbol(EdNameDialog *dialog, const char *choice, const char *title, const char *description,
                         BkKindId kind) {
    g_autoptr(GIcon) icon = g_themed_icon_new(ed_kind_icon_name(kind));
    ed_name_dialog_offer(dialog, choice, title, description, icon);
}

/* ---- A new package ---- */

static char *foresee_package(const char *name, gpointer window G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    g_autofree char *id = ed_id_from_name(name, "package");
    return g_strdup_printf("Games and add-ons will know it as “%s”", id);
}

static gboolean make_package(const char *name, const char *choice, gpointer window, GError **error G_GNUC_UNUSED) {
    g_autoptr(EdProject) project = ed_create_package(name, choice != NULL);
    ed_window_set_project(ed_window_get_vacant(window), project);
    return TRUE;
}

void ed_ask_new_package(EdWindow *window) {
    static const EdNameHandler handler = {foresee_package, make_package, NULL};
    EdNameDialog *dialog = ed_name_dialog_new(GTK_WINDOW(window), "New Package", "C_reate", &handler, window);
    offer_symbol(dialog, "room", "A Room", "Someone lives in it already, with a fridge and a bed.", BK_KIND_SCENE);
    offer_symbol(dialog, NULL, "Nothing", "An empty package, such as for an add-on.", BK_KIND_PACKAGE);
    ed_name_dialog_present(dialog, "");
}

/* ---- A new definition, or a copy ---- */

static char *new_id(Errand *errand, const char *name, GError **error) {
    if (errand->node && !is_still_there(errand, error))
        return NULL;
    return ed_id_for_new(errand->project, errand->kind, errand->node && errand->node->parent ? errand->node : NULL,
                         name, error);
}

static char *foresee_new(const char *name, gpointer errand, GError **error) {
    g_autofree char *id = new_id(errand, name, error);
    return id ? g_strdup_printf("Its id will be “%s”", id) : NULL;
}

static gboolean make_new(const char *name, const char *choice, gpointer data, GError **error) {
    Errand *errand = data;
    g_autofree char *id = new_id(errand, name, error);
    if (!id)
        return FALSE;
    const BkNode *node = errand->node ? ed_create_copy(errand->project, errand->node, id, name)
                                      : ed_create_definition(errand->project, errand->kind, choice, id, name);
    ed_context_reveal(errand->context, node, NULL);
    return TRUE;
}

static const EdNameHandler new_handler = {foresee_new, make_new, free_errand};

static void offer_templates(EdNameDialog *dialog, BkKindId kind) {
    static const char *const blanks[BK_KIND_COUNT] = {[BK_KIND_OBJECT] = "Offers nothing yet.",
                                                      [BK_KIND_AGENT] = "Has no needs yet.",
                                                      [BK_KIND_ITEM] = "Keeps for ever.",
                                                      [BK_KIND_EFFECT] = "Lasts an hour, and changes nothing yet."};
    if (!blanks[kind])
        return;
    offer_symbol(dialog, NULL, "Blank", blanks[kind], kind);
    g_autoptr(GArray) templates = ed_templates_list();
    for (guint i = 0; i < templates->len; i++) {
        const EdTemplate *template = &g_array_index(templates, EdTemplate, i);
        if (template->kind != kind)
            continue;
        /* Today's GTK does not read an SVG from a GBytesIcon. */
        g_autoptr(GInputStream) svg = g_memory_input_stream_new_from_bytes(template->icon);
        g_autoptr(GdkPixbuf) icon = gdk_pixbuf_new_from_stream(svg, NULL, NULL);
        ed_name_dialog_offer(dialog, template->id, template->title, template->description, (GIcon *)icon);
    }
}

void ed_ask_new_definition(GtkWindow *parent, EdContext *context, BkKindId kind) {
    g_autofree char *title = g_strconcat("New ", bk_kind(kind)->title, NULL);
    EdNameDialog *dialog = ed_name_dialog_new(parent, title, "C_reate", &new_handler, errand_new(context, kind, NULL));
    offer_templates(dialog, kind);
    ed_name_dialog_present(dialog, "");
}

void ed_ask_duplicate(GtkWindow *parent, EdContext *context, const BkNode *node) {
    g_autofree char *name = ed_node_title(node);
    g_autofree char *title = g_strdup_printf("Duplicate “%s”", name);
    g_autofree char *suggestion = g_strconcat(name, " copy", NULL);
    Errand *errand = errand_new(context, bk_kind_of(node), node);
    ed_name_dialog_present(ed_name_dialog_new(parent, title, "_Duplicate", &new_handler, errand), suggestion);
}

/* ---- Renaming ---- */

/* A name with nothing to make an id of leaves the id alone. */
static char *renamed_id(const Errand *errand, const char *name) {
    if (ed_id_is_valid(name))
        return g_strdup(name);
    g_autofree char *id = ed_id_from_name(name, errand->node->name);
    const char *old = bk_node_get(errand->node, "id");
    gboolean unusable = g_str_equal(id, errand->node->name) && g_ascii_strcasecmp(id, name) != 0;
    return g_strdup(unusable && old ? old : id);
}

static char *foresee_rename(const char *name, gpointer data, GError **error) {
    Errand *errand = data;
    if (!is_still_there(errand, error))
        return NULL;
    g_autofree char *id = renamed_id(errand, name);
    if (!ed_can_rename(errand->project, errand->node, id, error))
        return NULL;
    if (g_strcmp0(id, bk_node_get(errand->node, "id")) == 0)
        return g_strdup_printf("Its id stays “%s”", id);
    g_autoptr(GArray) uses = ed_find_uses(errand->project, errand->node);
    g_autofree char *count = ed_count_text(uses->len, "other place");
    return uses->len > 0 ? g_strdup_printf("Its id will be “%s”, here and in %s", id, count)
                         : g_strdup_printf("Its id will be “%s”", id);
}

static gboolean do_rename(const char *name, const char *choice G_GNUC_UNUSED, gpointer data, GError **error) {
    Errand *errand = data;
    if (!is_still_there(errand, error))
        return FALSE;
    g_autofree char *id = renamed_id(errand, name);
    g_autofree char *words = ed_words_from_id(id);
    gboolean says_more = !g_str_equal(name, id) && !g_str_equal(name, words);
    ed_project_begin(errand->project, "Rename", NULL);
    gboolean renamed = ed_rename(errand->project, errand->node, id, error);
    if (renamed && (says_more || bk_node_get(errand->node, "name")))
        ed_project_set(errand->project, errand->node, "name", name);
    ed_project_end(errand->project);
    return renamed;
}

void ed_ask_rename(GtkWindow *parent, EdContext *context, const BkNode *node) {
    static const EdNameHandler handler = {foresee_rename, do_rename, free_errand};
    g_autofree char *name = ed_node_title(node);
    g_autofree char *title = g_strdup_printf("Rename “%s”", name);
    Errand *errand = errand_new(context, bk_kind_of(node), node);
    ed_name_dialog_present(ed_name_dialog_new(parent, title, "_Rename", &handler, errand), name);
}

/* ---- Deleting ---- */

static void delete_node(EdContext *context, const BkNode *node) {
    EdProject *project = ed_context_get_project(context);
    g_autofree char *name = ed_node_title(node);
    g_autofree char *label = g_strdup_printf("Delete “%s”", name);
    ed_project_begin(project, label, NULL);
    ed_project_remove(project, node);
    ed_project_end(project);
    ed_context_toast_undo(context, "Deleted “%s”", name);
}

static void on_delete_answered(AdwMessageDialog *dialog G_GNUC_UNUSED, const char *response, Errand *errand) {
    if (g_str_equal(response, "delete") && is_still_there(errand, NULL))
        delete_node(errand->context, errand->node);
}

void ed_ask_delete(GtkWindow *parent, EdContext *context, const BkNode *node) {
    if (!ed_project_can_edit(ed_context_get_project(context), node))
        return;
    g_autoptr(GArray) uses = ed_find_dependents(ed_context_get_project(context), node);
    if (uses->len == 0) {
        delete_node(context, node);
        return;
    }
    g_autoptr(GListStore) findings = ed_findings_for_uses(uses);
    guint count = g_list_model_get_n_items(G_LIST_MODEL(findings));
    g_autofree char *name = ed_node_title(node);
    g_autofree char *places = ed_count_text(count, "place");
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, NULL, NULL));
    adw_message_dialog_format_heading(dialog, "Delete “%s”?", name);
    adw_message_dialog_format_body(dialog, "It is used in %s, which will need mending.", places);
    adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "delete", "_Delete Anyway", NULL);
    adw_message_dialog_set_response_appearance(dialog, "delete", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_default_response(dialog, "cancel");

    GtkListView *view = ed_findings_view_new(context, G_LIST_MODEL(findings));
    g_signal_connect_data(view, "activate", G_CALLBACK(gtk_window_close), dialog, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    GtkWidget *list = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "width-request", 440, "height-request", (int)MIN(count, 7) * 32 + 14, NULL);
    gtk_widget_add_css_class(list, "card");
    adw_message_dialog_set_extra_child(dialog, list);

    Errand *errand = errand_new(context, bk_kind_of(node), node);
    g_object_set_data_full(G_OBJECT(dialog), "errand", errand, free_errand);
    g_signal_connect(dialog, "response", G_CALLBACK(on_delete_answered), errand);
    gtk_window_present(GTK_WINDOW(dialog));
}
