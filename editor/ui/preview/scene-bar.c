/* The top of the preview: which scene, which seed, Play or Build, and a word when the world is not the package's. */
#include "core/wording/story.h"
#include "ui/preview/bars.h"
#include "ui/preview/stage/panel.h"

enum { MOST_SEED = 999999999 };

typedef struct SceneBar {
    EdPanel panel;
    GtkWidget *scenes, *seed, *play, *build, *banner, *message, *remedy, *place, *own_tools, *modes, *feed_title;
    bool showing; /* the controls are being set, not used */
} SceneBar;

static void list_scenes(SceneBar *self) {
    const EdVersion *version = ed_session_get_latest(self->panel.session);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    guint selected = GTK_INVALID_LIST_POSITION;
    BkDefinitionInfo info;
    for (uint32_t i = 0; version && bk_library_definition(version->library, "scene", i, &info, sizeof info); i++) {
        g_autofree char *name = ed_story_words(info.name, info.id);
        g_strv_builder_add(builder, name);
        if (g_strcmp0(info.id, ed_session_get_scene(self->panel.session)) == 0)
            selected = i;
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    self->showing = true;
    ed_drop_down_update(self->scenes, (const char *const *)names, selected);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->seed), (double)ed_session_get_seed(self->panel.session));
    self->showing = false;
}

/* The commonest cause of an object going unused is that the scene has none. */
static const char *missing_definition(SceneBar *self) {
    const BkNode *shown = ed_context_get_definition(self->panel.binding.context);
    BkKindId kind = shown ? bk_kind_of(shown) : BK_KIND_NONE;
    const char *id = kind == BK_KIND_OBJECT || kind == BK_KIND_AGENT ? bk_node_get(shown, "id") : NULL;
    EdSession *session = self->panel.session;
    if (!id || !ed_session_has_world(session) || ed_session_get_feed(session))
        return NULL;
    const char *then = ed_id_then(ed_session_get_ids(session), shown);
    g_autoptr(GArray) objects = ed_view_objects(session);
    for (guint i = 0; i < objects->len; i++)
        if (g_strcmp0(ed_view_object(session, g_array_index(objects, BkObjectId, i)).definition, then) == 0)
            return NULL;
    return id;
}

static void place_missing(SceneBar *self) {
    const char *id = missing_definition(self);
    if (!id)
        return;
    self->panel.stage->building = true;
    ed_stage_set_tool(self->panel.stage, ED_TOOL_PLACE, id);
}

static bool is_waiting(EdSession *session) {
    return ed_session_has_waiting_edit(session) || ed_session_has_waiting_input(session);
}

static void refresh(SceneBar *self) {
    EdSession *session = self->panel.session;
    const char *message = ed_session_get_failure(session), *remedy = message ? "Restart" : NULL;
    if (!message && ed_session_is_stale(session)) {
        message = "The package has errors. This is its last good version.";
    } else if (!message && is_waiting(session)) {
        message = !ed_session_has_waiting_input(session) ? "Your edit shows when this tick ends."
                  : ed_session_has_waiting_edit(session) ? "Your edit and your order wait for this tick to end."
                                                         : "Your order waits for this tick to end.";
        remedy = "End the Tick";
    } else if (!message && ed_session_is_behind(session)) {
        message = "This moment is from before your last edit.";
        remedy = "Use My Edits";
    }
    bool is_own = !ed_session_get_feed(session);
    gtk_widget_set_visible(self->own_tools, is_own);
    gtk_widget_set_visible(self->modes, is_own);
    gtk_widget_set_visible(self->feed_title, !is_own);
    gtk_widget_set_visible(self->place, missing_definition(self) != NULL);
    ed_label_update(self->message, message);
    if (remedy && g_strcmp0(remedy, gtk_button_get_label(GTK_BUTTON(self->remedy))) != 0)
        gtk_button_set_label(GTK_BUTTON(self->remedy), remedy);
    gtk_widget_set_visible(self->remedy, remedy != NULL);
    gtk_widget_set_visible(self->banner, message && is_own);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->panel.stage->building ? self->build : self->play), TRUE);
}

static void apply_remedy(SceneBar *self) {
    if (ed_session_get_failure(self->panel.session))
        ed_session_restart(self->panel.session);
    else if (is_waiting(self->panel.session))
        ed_session_seek(self->panel.session, ed_session_get_tick(self->panel.session) + 1);
    else
        ed_session_catch_up(self->panel.session);
}

static void on_scene_chosen(SceneBar *self) {
    const EdVersion *version = ed_session_get_latest(self->panel.session);
    BkDefinitionInfo info;
    if (!self->showing && version &&
        bk_library_definition(version->library, "scene", gtk_drop_down_get_selected(GTK_DROP_DOWN(self->scenes)), &info,
                              sizeof info))
        ed_session_open_scene(self->panel.session, info.id);
}

static void on_seed_typed(SceneBar *self) {
    if (!self->showing)
        ed_session_set_seed(self->panel.session, (uint64_t)gtk_spin_button_get_value(GTK_SPIN_BUTTON(self->seed)));
}

static void on_mode_clicked(SceneBar *self, GtkWidget *button) {
    self->panel.stage->building = button == self->build;
    ed_stage_set_tool(self->panel.stage, ED_TOOL_SELECT, NULL);
    if (self->panel.stage->area)
        ed_stage_pick(self->panel.stage, 0);
}

static void close_menu(GtkWidget *button) {
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(button, GTK_TYPE_POPOVER)));
}

static void edit_scene(SceneBar *self, GtkWidget *button) {
    const BkNode *scene =
        ed_project_find(self->panel.binding.project, BK_KIND_SCENE, ed_session_get_scene(self->panel.session));
    close_menu(button);
    if (scene)
        ed_context_reveal(self->panel.binding.context, scene, NULL);
}

static void add_scene(SceneBar *self, GtkWidget *button) {
    close_menu(button);
    ed_stage_add_scene(self->panel.stage);
}

static GtkWidget *menu_new(SceneBar *self) {
    GtkWidget *box = ed_vbox(2, NULL);
    GtkWidget *line = ed_add(box, ed_hbox(12, "ed-preview-page"));
    ed_add(line, gtk_label_new("Seed"));
    self->seed = ed_add(line, ed_named(gtk_spin_button_new_with_range(1, MOST_SEED, 1), "preview-seed"));
    ed_described(self->seed, "Seed", "Starts the scene again, with other luck. The package is not changed.");
    ed_binding_connect(self, self->seed, "value-changed", G_CALLBACK(on_seed_typed));
    ed_add(box, ed_text_button("Edit This Scene", "flat ed-preview-row", self, G_CALLBACK(edit_scene)));
    ed_add(box, ed_text_button("New Scene", "flat ed-preview-row", self, G_CALLBACK(add_scene)));
    for (GtkWidget *button = gtk_widget_get_next_sibling(line); button; button = gtk_widget_get_next_sibling(button))
        gtk_widget_set_halign(gtk_button_get_child(GTK_BUTTON(button)), GTK_ALIGN_START);
    GtkWidget *menu = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "popover",
                                   g_object_new(GTK_TYPE_POPOVER, "child", box, NULL), NULL);
    return ed_described(ed_styled(menu, "flat"), "Seed and Scenes", "Seed and Scenes");
}

static GtkWidget *modes_new(SceneBar *self) {
    GtkWidget *modes = ed_hbox(0, "linked");
    g_object_set(modes, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
    self->play = ed_add(modes, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", "Play", "active", TRUE, "name",
                                            "mode-play", "tooltip-text", "Watch, ask why and give orders", NULL));
    self->build = ed_add(modes, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", "Build", "group", self->play, "name",
                                             "mode-build", "tooltip-text", "Change the scene while it runs", NULL));
    ed_binding_connect(self, self->play, "clicked", G_CALLBACK(on_mode_clicked));
    ed_binding_connect(self, self->build, "clicked", G_CALLBACK(on_mode_clicked));
    return modes;
}

GtkWidget *ed_scene_bar_new(EdStage *stage, GtkWidget **banner) {
    GtkWidget *bar = ed_hbox(2, "ed-preview-bar roomy");
    SceneBar *self = ed_panel_bind(bar, stage, sizeof *self, G_CALLBACK(refresh));
    GtkWidget *feed_tools = NULL;
    self->feed_title = ed_add(bar, ed_feed_title_new(stage, &feed_tools));
    self->own_tools = ed_add(bar, ed_hbox(2, NULL));
    self->scenes = ed_add(self->own_tools, ed_named(ed_drop_down_new("Scene"), "preview-scene"));
    ed_add(self->own_tools, menu_new(self));
    ed_add(self->own_tools, ed_attach_menu_new(stage));
    ed_add(bar, ed_overlay_menu_new(stage));
    ed_add(bar, feed_tools);
    self->place = ed_add(bar, ed_text_button("Place It", "flat accent", self, G_CALLBACK(place_missing)));
    g_object_set(self->place, "visible", FALSE, "tooltip-text",
                 "The scene has none of what you are editing. Click, then click the map.", NULL);
    ed_binding_connect(self, stage->context, "navigated", G_CALLBACK(ed_panel_queue_refresh));
    self->modes = ed_add(bar, modes_new(self));

    *banner = self->banner = ed_named(ed_hbox(8, "ed-preview-banner"), "preview-banner");
    g_object_set(self->banner, "valign", GTK_ALIGN_START, "visible", FALSE, NULL);
    self->message = ed_add(self->banner, ed_paragraph(NULL, "caption"));
    gtk_widget_set_hexpand(self->message, TRUE);
    self->remedy = ed_add(self->banner, ed_text_button("Restart", NULL, self, G_CALLBACK(apply_remedy)));

    ed_binding_connect(self, self->scenes, "notify::selected", G_CALLBACK(on_scene_chosen));
    ed_binding_connect(self, stage->session, "reloaded", G_CALLBACK(list_scenes));
    return bar;
}
