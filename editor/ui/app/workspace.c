/* All that a window shows of one package: the library, the page, the preview and the problems. */
#include "ui/app/workspace.h"

#include "core/project/names.h"
#include "ui/app/dialogs.h"
#include "ui/app/library.h"
#include "ui/app/problems.h"
#include "ui/app/source-page.h"
#include "ui/app/widgets.h"
#include "ui/context/parts.h"
#include "ui/context/style.h"
#include "ui/widgets/bookmark.h"
#include "ui/widgets/focus.h"
#include "ui/widgets/widgets.h"

/* The page's share of the room beside the library, at first. The preview has the rest. */
enum { WORK_PERCENT = 61 };

typedef enum Flag { SHOW_LIBRARY = 1, SHOW_PREVIEW, ENLARGE_PREVIEW, SHOW_PROBLEMS, FLAG_COUNT } Flag;

static const char *const flag_names[FLAG_COUNT] = {NULL, "show-library", "show-preview", "enlarge-preview",
                                                   "show-problems"};

struct _EdWorkspace {
    GtkBox parent_instance;
    EdContext *context;
    gboolean flags[FLAG_COUNT];
    EdLibrary *library;
    EdProblems *problems;
    GtkWidget *views[ED_VIEW_TUNING + 1]; /* each made when it is first wanted */
    const BkNode *subject;                /* of the form */

    GtkPaned *outer, *inner;
    int split; /* where the page and the preview last met, until they do so again; else 0 */
    GtkWidget *work, *preview, *subject_tools, *parent_button, *parent_separator;
    GtkStack *stack;
    GtkImage *icon;
    GtkLabel *title, *parent_title, *kind;
};

G_DEFINE_FINAL_TYPE(EdWorkspace, ed_workspace, GTK_TYPE_BOX)

static gboolean is_about_subject(EdView view) {
    return view == ED_VIEW_FORM || view == ED_VIEW_SOURCE;
}

/* ---- The heading ---- */

static void show_subject_heading(EdWorkspace *self, const BkNode *subject) {
    const BkNode *definition = ed_node_definition(subject);
    BkKindId kind = bk_kind_of(subject);
    g_autofree char *title = ed_node_title(subject);
    g_autofree char *parent_title = ed_node_title(definition);
    gtk_label_set_text(self->title, title);
    gtk_label_set_text(self->parent_title, parent_title);
    gtk_label_set_text(self->kind,
                       kind == BK_KIND_NONE || g_str_equal(title, bk_kind(kind)->title) ? "" : bk_kind(kind)->title);
    ed_image_show_node(self->icon, self->context, definition, 24);
}

static void update_heading(EdWorkspace *self) {
    EdView view = ed_context_get_view(self->context);
    const BkNode *subject = is_about_subject(view) ? ed_context_get_subject(self->context) : NULL;
    const BkDocument *document = ed_context_get_document(self->context);
    gtk_widget_set_visible(self->subject_tools, is_about_subject(view));
    gtk_widget_set_visible(self->parent_button, subject && subject->parent);
    gtk_widget_set_visible(self->parent_separator, subject && subject->parent);
    gtk_widget_set_visible(GTK_WIDGET(self->icon), subject != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->kind), subject != NULL);
    if (subject) {
        show_subject_heading(self, subject);
    } else {
        g_autofree char *file = g_filename_display_basename(document ? document->path : "package.xml");
        gtk_label_set_text(self->title, view == ED_VIEW_DEPENDENCIES ? "Dependencies"
                                        : view == ED_VIEW_TUNING     ? "Tuning"
                                                                     : file);
    }
}

static void on_parent_clicked(EdWorkspace *self) {
    ed_context_reveal(self->context, ed_context_get_definition(self->context), NULL);
}

/* ---- The page ---- */

static GtkWidget *make_view(EdWorkspace *self, EdView view) {
    switch (view) {
    case ED_VIEW_FORM:
        return ed_page_new(self->context, self->subject);
    case ED_VIEW_SOURCE:
        return GTK_WIDGET(ed_source_page_new(self->context));
    case ED_VIEW_DEPENDENCIES:
        return ed_dependencies_page_new(self->context);
    default:
        return ed_tuning_page_new(self->context);
    }
}

static void set_flag(EdWorkspace *self, Flag flag, gboolean on);

static void on_replay(EdWorkspace *self) {
    set_flag(self, SHOW_PREVIEW, TRUE);
}

static void on_navigated(EdWorkspace *self) {
    EdView view = ed_context_get_view(self->context);
    const BkNode *subject = ed_context_get_subject(self->context);
    EdProject *project = ed_context_get_project(self->context);
    g_autoptr(EdBookmark) bookmark = NULL;
    if (self->views[ED_VIEW_FORM] && (self->subject != subject || view != ED_VIEW_FORM)) {
        GtkWidget *form = g_steal_pointer(&self->views[ED_VIEW_FORM]);
        if (view == ED_VIEW_FORM && ed_project_follow(project, self->subject) == subject)
            bookmark = ed_bookmark_new(form);
        if (ed_holds_focus(form))
            ed_rest_focus_on(GTK_WIDGET(self->stack));
        gtk_stack_remove(self->stack, form);
    }
    self->subject = subject;
    if (!self->views[view]) {
        self->views[view] = make_view(self, view);
        gtk_stack_add_child(self->stack, self->views[view]);
    }
    gtk_stack_set_visible_child(self->stack, self->views[view]);
    if (bookmark)
        ed_bookmark_restore(bookmark, project, self->views[view]);
    update_heading(self);
    if (!is_about_subject(view) || !subject || bk_kind_of(ed_node_definition(subject)) != BK_KIND_SCENE)
        set_flag(self, ENLARGE_PREVIEW, FALSE);
}

static void on_reveal(EdWorkspace *self, const BkNode *node) {
    if (bk_kind_of(ed_node_definition(node)) != BK_KIND_SCENE)
        set_flag(self, ENLARGE_PREVIEW, FALSE);
}

static void on_command(EdWorkspace *self, EdCommand command, const BkNode *node) {
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
    if (!node)
        return;
    if (command == ED_COMMAND_RENAME)
        ed_ask_rename(window, self->context, node);
    else if (command == ED_COMMAND_DELETE)
        ed_ask_delete(window, self->context, node);
    else if (command == ED_COMMAND_DUPLICATE)
        ed_ask_duplicate(window, self->context, node);
    else
        ed_problems_show_uses(self->problems, node);
}

void ed_workspace_commit_source(EdWorkspace *self) {
    if (self->views[ED_VIEW_SOURCE])
        ed_source_page_commit(ED_SOURCE_PAGE(self->views[ED_VIEW_SOURCE]));
}

/* ---- The panes ---- */

static gboolean is_split(EdWorkspace *self) {
    return gtk_widget_get_visible(self->work) && gtk_widget_get_visible(self->preview);
}

/* A preview that was enlarged is too wide for its old place until it has rearranged itself. */
static void restore_split(EdWorkspace *self) {
    int most;
    g_object_get(self->inner, "max-position", &most, NULL);
    if (self->split == 0 || !is_split(self))
        return;
    gtk_paned_set_position(self->inner, self->split);
    if (most >= self->split)
        self->split = 0;
}

static void show_panes(EdWorkspace *self) {
    if (is_split(self) && (self->flags[ENLARGE_PREVIEW] || !self->flags[SHOW_PREVIEW]))
        self->split = gtk_paned_get_position(self->inner);
    gtk_widget_set_visible(GTK_WIDGET(self->library), self->flags[SHOW_LIBRARY]);
    gtk_widget_set_visible(self->preview, self->flags[SHOW_PREVIEW]);
    gtk_widget_set_visible(self->work, !self->flags[ENLARGE_PREVIEW]);
}

static void set_flag(EdWorkspace *self, Flag flag, gboolean on) {
    if (self->flags[flag] == on)
        return;
    self->flags[flag] = on;
    if (flag == ENLARGE_PREVIEW && on)
        set_flag(self, SHOW_PREVIEW, TRUE);
    if (flag == SHOW_PREVIEW && !on)
        set_flag(self, ENLARGE_PREVIEW, FALSE);
    show_panes(self);
    g_object_notify(G_OBJECT(self), flag_names[flag]);
}

GtkWidget *ed_workspace_get_preview(EdWorkspace *self) {
    return self->preview;
}

void ed_workspace_focus_library(EdWorkspace *self) {
    ed_library_focus_list(self->library);
}

void ed_workspace_focus_page(EdWorkspace *self) {
    EdView view = ed_context_get_view(self->context);
    if (!gtk_widget_get_mapped(self->views[view]))
        return;
    if (view != ED_VIEW_FORM)
        ed_focus_page(self->views[view]);
    else if (!ed_holds_focus(self->views[view]))
        ed_rest_focus_on(self->views[view]);
}

void ed_workspace_focus_filter(EdWorkspace *self) {
    set_flag(self, SHOW_LIBRARY, TRUE);
    ed_library_focus_filter(self->library);
}

static void ed_workspace_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec G_GNUC_UNUSED) {
    g_value_set_boolean(value, ED_WORKSPACE(object)->flags[id]);
}

static void ed_workspace_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec G_GNUC_UNUSED) {
    set_flag(ED_WORKSPACE(object), (Flag)id, g_value_get_boolean(value));
}

static void ed_workspace_dispose(GObject *object) {
    g_clear_object(&ED_WORKSPACE(object)->context);
    G_OBJECT_CLASS(ed_workspace_parent_class)->dispose(object);
}

static void ed_workspace_class_init(EdWorkspaceClass *class) {
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->dispose = ed_workspace_dispose;
    object_class->get_property = ed_workspace_get_property;
    object_class->set_property = ed_workspace_set_property;
    for (guint flag = SHOW_LIBRARY; flag < FLAG_COUNT; flag++)
        g_object_class_install_property(
            object_class, flag,
            g_param_spec_boolean(flag_names[flag], NULL, NULL, FALSE, G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY));

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, ED_RESOURCES "/app/workspace.ui");
    gtk_widget_class_bind_template_child(widget_class, EdWorkspace, outer);
    gtk_widget_class_bind_template_child(widget_class, EdWorkspace, inner);
    gtk_widget_class_bind_template_child(widget_class, EdWorkspace, work);
    gtk_widget_class_bind_template_child(widget_class, EdWorkspace, stack);
    gtk_widget_class_bind_template_child(widget_class, EdWorkspace, subject_tools);
    gtk_widget_class_bind_template_child(widget_class, EdWorkspace, parent_button);
    gtk_widget_class_bind_template_child(widget_class, EdWorkspace, parent_separator);
    gtk_widget_class_bind_template_child(widget_class, EdWorkspace, parent_title);
    gtk_widget_class_bind_template_child_full(widget_class, "page_icon", FALSE, G_STRUCT_OFFSET(EdWorkspace, icon));
    gtk_widget_class_bind_template_child_full(widget_class, "page_title", FALSE, G_STRUCT_OFFSET(EdWorkspace, title));
    gtk_widget_class_bind_template_child_full(widget_class, "page_kind", FALSE, G_STRUCT_OFFSET(EdWorkspace, kind));
    gtk_widget_class_bind_template_callback(widget_class, on_parent_clicked);
}

static void ed_workspace_init(EdWorkspace *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->flags[SHOW_LIBRARY] = self->flags[SHOW_PREVIEW] = TRUE;
    g_signal_connect_swapped(self->inner, "notify::max-position", G_CALLBACK(restore_split), self);
}

EdWorkspace *ed_workspace_new(EdContext *context, int width) {
    EdWorkspace *self = g_object_new(ED_TYPE_WORKSPACE, NULL);
    self->context = g_object_ref(context);
    g_signal_connect_object(context, "navigated", G_CALLBACK(on_navigated), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(context, "reveal", G_CALLBACK(on_reveal), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(context, "replay", G_CALLBACK(on_replay), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(context, "command", G_CALLBACK(on_command), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(ed_context_get_project(context), "checked", G_CALLBACK(update_heading), self,
                            G_CONNECT_SWAPPED);

    self->library = ed_library_new(context);
    self->preview = ed_preview_new(context);
    self->problems = ed_problems_new(context);
    gtk_paned_set_start_child(self->outer, GTK_WIDGET(self->library));
    gtk_paned_set_end_child(self->inner, self->preview);
    ed_paned_fit_divider(self->outer);
    ed_paned_fit_divider(self->inner);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->problems));
    int library_width = CLAMP(width / 7, 210, 260);
    gtk_paned_set_position(self->outer, library_width);
    gtk_paned_set_position(self->inner, (width - library_width) * WORK_PERCENT / 100);
    g_object_bind_property(self->problems, "open", self, "show-problems", G_BINDING_BIDIRECTIONAL);
    on_navigated(self);
    return self;
}
