/* A button for each floor of the scene, as in a lift; and in Build, two that add one. */
#include "core/building/flaws.h"
#include "ui/preview/bars.h"
#include "ui/preview/stage/panel.h"

enum { MOST_BUTTONS = 5 }; /* of a taller building, those round the floor on show */

typedef struct FloorBar {
    EdPanel panel;
    GtkWidget *buttons[MOST_BUTTONS], *above, *below; /* the highest first */
    uint32_t top;                                     /* the floor of the first button */
} FloorBar;

static bool has_flaw(EdStage *stage, uint32_t floor) {
    for (guint i = 0; i < stage->flaws->len; i++)
        if (ed_view_floor_at(stage->session, g_array_index(stage->flaws, EdFlaw, i).at.z) == floor)
            return true;
    return false;
}

static void show_button(FloorBar *self, GtkWidget *button, uint32_t index) {
    EdSession *session = self->panel.session;
    BkObjectId agent = ed_session_get_agent(session);
    BkFloorInfo floor;
    ed_set_class(button, "chosen", ed_stage_get_floor(self->panel.stage, &floor) == index);
    ed_view_floor(session, index, &floor);
    bool has_agent = agent && ed_view_floor_at(session, ed_view_object(session, agent).position.z) == index;
    g_autofree char *label = g_strdup_printf("%s%g", floor.z < 0 ? "−" : "", ABS(floor.z));
    ed_label_update(gtk_button_get_child(GTK_BUTTON(button)), label);
    ed_named(button, "floor:%g", floor.z);
    ed_set_class(button, "occupied", has_agent);
    ed_set_class(button, "warning", has_flaw(self->panel.stage, index));
}

static void refresh(FloorBar *self) {
    BkFloorInfo floor;
    uint32_t count = 0, shown = ed_stage_get_floor(self->panel.stage, &floor);
    while (ed_view_floor(self->panel.session, count, &floor))
        count++;
    bool builds = self->panel.stage->building && count > 0;
    self->top = MIN(MAX(shown + MOST_BUTTONS / 2, MOST_BUTTONS - 1), MAX(count, 1) - 1);
    for (uint32_t i = 0; i < MOST_BUTTONS; i++) {
        gtk_widget_set_visible(self->buttons[i], i < count && (count > 1 || builds));
        if (i < count)
            show_button(self, self->buttons[i], self->top - i);
    }
    gtk_widget_set_visible(self->above, builds);
    gtk_widget_set_visible(self->below, builds);
}

static void choose(FloorBar *self, GtkWidget *button) {
    BkFloorInfo floor;
    for (int i = 0; i < MOST_BUTTONS; i++)
        if (self->buttons[i] == button)
            ed_stage_change_floor(self->panel.stage,
                                  (int)self->top - i - (int)ed_stage_get_floor(self->panel.stage, &floor));
}

static void add_floor(FloorBar *self, GtkWidget *button) {
    ed_stage_add_floor(self->panel.stage, button == self->above ? 1 : -1);
}

GtkWidget *ed_floor_bar_new(EdStage *stage) {
    GtkWidget *bar = ed_vbox(1, "ed-preview-floors");
    FloorBar *self = ed_panel_bind(bar, stage, sizeof *self, G_CALLBACK(refresh));
    g_object_set(bar, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
    self->above = ed_add(bar, ed_icon_button("list-add-symbolic", "Add a Floor Above", self, G_CALLBACK(add_floor)));
    for (int i = 0; i < MOST_BUTTONS; i++) {
        self->buttons[i] = ed_add(bar, ed_text_button("", "flat numeric", self, G_CALLBACK(choose)));
        gtk_widget_set_tooltip_text(
            self->buttons[i],
            "Show the floor at this height (Page Up, Page Down). The selected agent's is underlined.");
    }
    self->below = ed_add(bar, ed_icon_button("list-add-symbolic", "Add a Floor Below", self, G_CALLBACK(add_floor)));
    return bar;
}
