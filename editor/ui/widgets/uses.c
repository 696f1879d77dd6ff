/* The places that use a definition, as links. */
#include "ui/widgets/uses.h"

#include "core/project/names.h"
#include "ui/widgets/flow.h"
#include "ui/widgets/widgets.h"

enum { MOST_LINKS = 24 };

typedef struct Uses {
    EdBinding binding;
    GtkWidget *links;
    char *shown; /* so that an unchanged list keeps its widgets */
} Uses;

static void show_all(Uses *self) {
    ed_context_command(self->binding.context, ED_COMMAND_FIND_USES, self->binding.node);
}

/* One use for each place, up to one more than is shown. Scenes are left to the end: tests use everything. */
static void pick_uses(const Uses *self, GPtrArray *nodes, GPtrArray *titles) {
    g_autoptr(GArray) uses = ed_find_uses(self->binding.project, self->binding.node);
    for (gboolean scenes = FALSE; scenes <= TRUE; scenes++)
        for (guint i = 0; i < uses->len && nodes->len <= MOST_LINKS; i++) {
            const BkNode *node = g_array_index(uses, EdUse, i).node;
            const BkNode *definition = ed_node_definition(node);
            if (definition == self->binding.node || (bk_kind_of(definition) == BK_KIND_SCENE) != scenes)
                continue;
            g_autofree char *title = ed_node_trail(node);
            if (g_ptr_array_find_with_equal_func(titles, title, g_str_equal, NULL))
                continue;
            g_ptr_array_add(nodes, (gpointer)node);
            g_ptr_array_add(titles, g_steal_pointer(&title));
        }
}

static void refresh(Uses *self) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    pick_uses(self, nodes, titles);
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < nodes->len; i++)
        g_string_append_printf(all, "%p %s\n", nodes->pdata[i], (char *)titles->pdata[i]);
    if (g_strcmp0(all->str, self->shown) == 0)
        return;
    g_free(self->shown);
    self->shown = g_strdup(all->str);

    ed_remove_children(self->links);
    for (guint i = 0; i < MIN(nodes->len, MOST_LINKS); i++)
        ed_add(self->links,
               ed_styled(ed_link_new(self->binding.context, nodes->pdata[i], titles->pdata[i]), "ed-chip"));
    if (nodes->len > MOST_LINKS)
        ed_add(self->links, ed_text_button("All Uses…", "flat ed-link", self, G_CALLBACK(show_all)));
    if (nodes->len == 0)
        ed_add(self->links, ed_label("Nothing uses it yet.", "dim-label ed-footnote"));
}

static void clear(EdBinding *binding) {
    g_free(((Uses *)binding)->shown);
}

GtkWidget *ed_uses_new(EdContext *context, const BkNode *definition) {
    Uses *self = ed_bind(ed_named(ed_vbox(4, NULL), "uses"), context, definition, sizeof *self);
    self->binding.clear = clear;
    ed_add(ed_add(self->binding.widget, ed_hbox(0, "ed-parts-heading")), ed_label("Used By", "heading"));
    self->links = ed_add(self->binding.widget, ed_flow_new());
    ed_binding_watch(self, "checked", G_CALLBACK(refresh));
    return self->binding.widget;
}
