/* What the monkey does. Each move is told in the test's log, which with the seed is the way to reproduce a finding. */
#include "ui/monkey/monkey.h"

#include "core/project/disk.h"

#define ANY_OF(self, list) ((list)[monkey_roll(self, G_N_ELEMENTS(list))])

static const char *const KEYS[] = {"Tab",
                                   "Tab Tab Tab",
                                   "shift+Tab",
                                   "Return",
                                   "Return",
                                   "space",
                                   "Escape",
                                   "Delete",
                                   "BackSpace",
                                   "Up",
                                   "Down",
                                   "Down Down",
                                   "Left",
                                   "Right",
                                   "Home",
                                   "End",
                                   "Next",
                                   "shift+Down",
                                   "ctrl+Right",
                                   "alt+Up",
                                   "alt+Down",
                                   "alt+Left",
                                   "alt+Right",
                                   "Menu",
                                   "ctrl+a",
                                   "ctrl+c",
                                   "ctrl+x",
                                   "ctrl+v",
                                   "ctrl+d",
                                   "ctrl+e",
                                   "ctrl+space",
                                   "ctrl+1",
                                   "ctrl+2",
                                   "ctrl+3",
                                   "ctrl+4",
                                   "ctrl+n",
                                   "ctrl+s",
                                   "shift+F12",
                                   "ctrl+shift+d",
                                   "ctrl+shift+m",
                                   "ctrl+shift+f",
                                   "ctrl+shift+Return",
                                   "F5",
                                   "F6",
                                   "F7",
                                   "F8",
                                   "period",
                                   "r",
                                   "plus",
                                   "minus",
                                   "ctrl+shift+e",
                                   "ctrl+shift+l ctrl+shift+l",
                                   "ctrl+shift+p ctrl+shift+p"};

static const char *const GRAPH_KEYS[] = {"a",      "shift+a", "w",      "shift+w", "s",      "c",       "n",
                                         "l",      "t",       "f",      "e",       "b",      "shift+b", "Delete",
                                         "ctrl+d", "ctrl+e",  "alt+Up", "Return",  "ctrl+x", "Menu"};

static const char *const TEXTS[] = {"0",
                                    "7",
                                    "-3",
                                    "0.5",
                                    "250",
                                    "2 1",
                                    "5m",
                                    "1e99",
                                    "a b c",
                                    "me",
                                    "me.",
                                    "object.",
                                    "true",
                                    "world.hour > 3",
                                    "near(me, '",
                                    "New Thing",
                                    "wait 5m",
                                    "satisfy over 2m",
                                    "set me.fun to 3",
                                    "use sleep",
                                    "<b>&amp;%s",
                                    "<!-- hi -->",
                                    "\"",
                                    "<slot id='x'/>"};

static const char *const PASTES[] = {"כיסא", "Łóżko 🛏", "two\nlines", "]]> -- \t", "<wait id='w' for='1m'/>"};

static void press_keys(const char *keys) {
    g_test_message("  keys %s", keys);
    gui_key(keys);
}

static void type_text(const char *text) {
    g_test_message("  type %s", text);
    gui_type(text);
}

/* ---- The pointer ---- */

static gboolean tell_target(Target target) {
    if (!target.widget)
        return FALSE;
    GtkWidget *named = target.widget, *native = GTK_WIDGET(gtk_widget_get_native(named));
    while (named != native && g_str_equal(gtk_widget_get_name(named), G_OBJECT_TYPE_NAME(named)))
        named = gtk_widget_get_parent(named);
    double x, y;
    gtk_widget_translate_coordinates(target.widget, native, target.x, target.y, &x, &y);
    g_test_message("  %s in “%s”, at %.0f, %.0f of its %s", G_OBJECT_TYPE_NAME(target.widget),
                   gtk_widget_get_name(named), x, y, G_OBJECT_TYPE_NAME(native));
    return TRUE;
}

static void use_pointer(Monkey *self, void (*use)(GtkWidget *widget, double x, double y)) {
    Target target = monkey_aim(self);
    if (tell_target(target))
        use(target.widget, target.x, target.y);
}

static void click(Monkey *self) {
    use_pointer(self, gui_click_at);
}

static void right_click(Monkey *self) {
    use_pointer(self, gui_right_click_at);
}

static void double_click(Monkey *self) {
    use_pointer(self, gui_double_click_at);
}

static void turn_wheel(Monkey *self) {
    int button = 4 + monkey_roll(self, 2);
    use_pointer(self, gui_move);
    gui_press(button);
    gui_release(button);
}

/* Dragging the header bar would move the window, at which GTK warns if there is no window manager. What is still
 * sliding out from under one would lead the pointer there too. */
static void drag(Monkey *self) {
    monkey_wait_for_slides();
    Target from = monkey_aim(self);
    if (!tell_target(from) || gtk_widget_get_ancestor(from.widget, GTK_TYPE_WINDOW_HANDLE))
        return;
    GtkWidget *over = monkey_roll(self, 2) ? from.widget : GTK_WIDGET(gtk_widget_get_native(from.widget));
    Target to = monkey_aim_within(self, over);
    tell_target(to);
    gui_drag(from.widget, from.x, from.y, to.widget, to.x, to.y);
}

/* ---- Keys ---- */

static void press(Monkey *self) {
    const char *keys = ANY_OF(self, KEYS);
    if (gui_top_window() == gui_window() || !g_str_equal(keys, "ctrl+shift+d")) /* there it is GTK's inspector */
        press_keys(keys);
}

static void type(Monkey *self) {
    type_text(ANY_OF(self, TEXTS));
    if (monkey_roll(self, 2))
        press_keys("Return");
}

static void click_and_type(Monkey *self) {
    click(self);
    type(self);
}

static void paste(Monkey *self) {
    gdk_clipboard_set_text(gdk_display_get_clipboard(gdk_display_get_default()), ANY_OF(self, PASTES));
    press_keys("ctrl+v");
}

static void hold(const char *keys, int repeats) {
    g_test_message("  %s %d times", keys, repeats);
    while (repeats-- > 0)
        gui_key(keys);
}

static void undo_and_redo(Monkey *self) {
    hold("ctrl+z", 1 + monkey_roll(self, 8));
    hold("ctrl+y", monkey_roll(self, 9));
}

static void rename_something(Monkey *self) {
    g_autofree char *id = g_strdup_printf("name%d\n", monkey_roll(self, 12));
    press_keys("F2");
    type_text(id);
}

/* ---- Going places ---- */

static const BkNode *any_element(Monkey *self, gboolean of_a_graph) {
    const BkSource *source = ed_project_get_source(monkey_project());
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (uint32_t i = 0; i < source->documents.count; i++) {
        const BkNode *root = source->documents.items[i]->root;
        for (const BkNode *node = root; node; node = bk_node_walk(node, root))
            if (bk_kind_is_node(bk_kind_of(node)) == of_a_graph)
                g_ptr_array_add(nodes, (gpointer)node);
    }
    return nodes->len > 0 ? nodes->pdata[monkey_roll(self, nodes->len)] : NULL;
}

/* As when a breakpoint is hit: whatever is open, the page changes under it. */
static void reveal(const BkNode *node) {
    if (!node)
        return;
    g_test_message("  to <%s> in %s", node->name, node->document->path);
    ed_context_set_view(gui_context(), ED_VIEW_FORM);
    ed_context_reveal(gui_context(), node, NULL);
    gui_settle();
}

static void visit(Monkey *self) {
    reveal(any_element(self, FALSE));
}

static void go_to(Monkey *self) {
    const char *id = bk_node_get(any_element(self, FALSE), "id");
    g_autofree char *typed = g_strconcat(id && g_str_is_ascii(id) ? id : "tuning", "\n", NULL);
    press_keys("ctrl+p");
    type_text(typed);
}

static void edit_graph(Monkey *self) {
    reveal(any_element(self, TRUE));
    press_keys(ANY_OF(self, GRAPH_KEYS));
    if (monkey_find_popover() && monkey_roll(self, 3))
        type(self);
}

static void run_to_breakpoint(Monkey *self) {
    reveal(any_element(self, TRUE));
    press_keys("b F5");
}

static void change_view(Monkey *self) {
    static const char *const views[] = {"ctrl+1", "ctrl+2", "ctrl+3", "ctrl+4"};
    press_keys(ANY_OF(self, views));
}

/* ---- The disk ---- */

static EdProject *open_again(void) {
    g_autoptr(GError) error = NULL;
    GUI_WAIT(!ed_project_is_saving(monkey_project()));
    EdProject *other = ed_project_open(ed_project_get_path(monkey_project()), NULL, &error);
    g_assert_no_error(error);
    return other;
}

EdFiles *monkey_read_disk(void) {
    g_autoptr(EdProject) other = open_again();
    return ed_project_copy_files(other);
}

gboolean monkey_disk_is_known(void) {
    g_autoptr(EdFiles) disk = monkey_read_disk();
    return ed_project_compare_disk(monkey_project(), disk, NULL) == ED_DISK_SAME;
}

/* Mostly the file on show, which has the most to upset. */
static const BkDocument *any_document(Monkey *self, EdProject *other) {
    const BkSource *source = ed_project_get_source(other);
    const BkDocument *shown = ed_context_get_document(gui_context());
    const BkDocument *same = shown && monkey_roll(self, 4) ? bk_source_document(source, shown->path) : NULL;
    return same ? same : source->documents.items[monkey_roll(self, source->documents.count)];
}

static void change_document(Monkey *self, EdProject *other, const BkDocument *document) {
    g_autofree char *text = ed_document_text(document);
    g_autofree char *moved = g_strdup_printf("moved/file%d.xml", monkey_roll(self, 100));
    int change = monkey_roll(self, g_str_equal(document->path, "package.xml") ? 4 : 7);
    g_test_message("  change %d to %s", change, document->path);
    if (change == 5)
        ed_project_remove_document(other, document->path);
    else if (change == 6)
        ed_project_move_document(other, document, moved);
    else if (change == 4)
        ed_project_set_document(other, document->path, text, strlen(text) / 2);
    else if (change == 3 && bk_node_first(document->root, NULL))
        ed_project_remove(other, bk_node_first(document->root, NULL));
    else
        ed_project_set(other, document->root, "note", moved);
}

static void change_on_disk(Monkey *self) {
    g_autoptr(EdProject) other = open_again();
    g_autoptr(GError) error = NULL;
    change_document(self, other, any_document(self, other));
    ed_project_save(other, &error);
    g_assert_no_error(error);
    if (self->is_steady || monkey_roll(self, 2))
        GUI_WAIT(gui_peek(GTK_WIDGET(gui_window()), "Keep Mine") || monkey_disk_is_known());
}

static void open_something_and_change_on_disk(Monkey *self) {
    for (int tries = 0; tries < 4 && !monkey_find_popover(); tries++)
        click(self);
    change_on_disk(self);
}

/* Errors pile up, and the preview takes no version that has one. */
static void start_afresh(Monkey *self G_GNUC_UNUSED) {
    ed_context_commit(gui_context());
    while (ed_project_get_problems(monkey_project())->errors > 0 && ed_project_undo(monkey_project()))
        continue;
    gui_settle();
}

/* ---- Choosing ---- */

static const struct {
    const char *name;
    void (*make)(Monkey *self);
    int weight;
} MOVES[] = {
    {"click", click, 32},
    {"right click", right_click, 3},
    {"double click", double_click, 3},
    {"wheel", turn_wheel, 1},
    {"drag", drag, 4},
    {"press", press, 14},
    {"type", type, 4},
    {"click and type", click_and_type, 9},
    {"paste", paste, 2},
    {"undo and redo", undo_and_redo, 3},
    {"rename", rename_something, 3},
    {"visit", visit, 5},
    {"go to", go_to, 2},
    {"edit a graph", edit_graph, 4},
    {"breakpoint", run_to_breakpoint, 2},
    {"view", change_view, 2},
    {"disk", change_on_disk, 2},
    {"disk, under a popover", open_something_and_change_on_disk, 1},
    {"undo the errors", start_afresh, 2},
};

void monkey_move(Monkey *self) {
    gsize total = 0, move = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(MOVES); i++)
        total += (gsize)MOVES[i].weight;
    for (int roll = monkey_roll(self, total); roll >= MOVES[move].weight; move++)
        roll -= MOVES[move].weight;
    g_test_message("%s", MOVES[move].name);
    MOVES[move].make(self);
}
