/* The application: its command line, its keys and what belongs to no one window. */
#include "ui/app/application.h"

#include "ui/app/window.h"
#include "ui/context/settings.h"
#include "ui/context/style.h"

#include <glib-unix.h>

#define ED_TYPE_APPLICATION (ed_application_get_type())
G_DECLARE_FINAL_TYPE(EdApplication, ed_application, ED, APPLICATION, AdwApplication)

struct _EdApplication {
    AdwApplication parent_instance;
    GStrv with;
};

G_DEFINE_FINAL_TYPE(EdApplication, ed_application, ADW_TYPE_APPLICATION)

static const struct {
    const char *action;
    const char *keys[3];
} shortcuts[] = {
    {"app.quit", {"<Control>q"}},
    {"win.new-package", {"<Control><Shift>n"}},
    {"win.open", {"<Control>o"}},
    {"win.open-folder", {"<Control><Shift>o"}},
    {"win.save", {"<Control>s"}},
    {"win.save-as", {"<Control><Shift>s"}},
    {"win.ship", {"<Control><Shift>e"}},
    {"win.close-package", {"<Control>w"}},
    {"win.undo", {"<Control>z"}},
    {"win.redo", {"<Control><Shift>z", "<Control>y"}},
    {"win.add::object", {"<Control>n"}},
    {"win.rename", {"F2"}},
    {"win.duplicate", {"<Control><Shift>d"}},
    {"win.find-uses", {"<Shift>F12"}},
    {"win.go-to", {"<Control>p"}},
    {"win.filter", {"<Control><Shift>f"}},
    {"win.back", {"<Alt>Left", "Back"}},
    {"win.forward", {"<Alt>Right", "Forward"}},
    {"win.view::form", {"<Control>1"}},
    {"win.view::source", {"<Control>2"}},
    {"win.view::dependencies", {"<Control>3"}},
    {"win.view::tuning", {"<Control>4"}},
    {"win.show-problems", {"<Control><Shift>m"}},
    {"win.show-library", {"<Control><Shift>l"}},
    {"win.show-preview", {"<Control><Shift>p"}},
    {"win.enlarge-preview", {"<Control><Shift>Return"}},
};

static void on_quit(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer self) {
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));
    for (GList *link = windows; link; link = link->next)
        gtk_window_close(link->data);
}

static void on_about(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer self) {
    adw_show_about_window(gtk_application_get_active_window(self), "application-name", "Beckon", "application-icon",
                          ED_APP_ID, "version", BECKON_VERSION, "comments",
                          "Make the objects that tell a game’s characters what they are good for.", "license-type",
                          GTK_LICENSE_MIT_X11, NULL);
}

static void on_style(GSimpleAction *action, GVariant *state, gpointer self G_GNUC_UNUSED) {
    g_simple_action_set_state(action, state);
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), (AdwColorScheme)g_variant_get_int32(state));
    ed_settings_set_int("style", g_variant_get_int32(state));
}

/* The session is ending, and nobody is there to answer a question: leave the drafts for the next start. */
static gboolean on_told_to_end(gpointer self) {
    for (GList *link = gtk_application_get_windows(self); link; link = link->next)
        if (ED_IS_WINDOW(link->data))
            ed_window_write_draft(link->data);
    _exit(EXIT_SUCCESS);
}

static void ed_application_startup(GApplication *application) {
    G_APPLICATION_CLASS(ed_application_parent_class)->startup(application);
    ed_style_load();
    gtk_window_set_default_icon_name(ED_APP_ID);

    static const GActionEntry actions[] = {
        {.name = "quit", .activate = on_quit},
        {.name = "about", .activate = on_about},
        {.name = "style", .parameter_type = "i", .state = "0", .change_state = on_style},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions), application);
    int style = ed_settings_get_int("style", ADW_COLOR_SCHEME_DEFAULT);
    if (style == ADW_COLOR_SCHEME_FORCE_LIGHT || style == ADW_COLOR_SCHEME_FORCE_DARK)
        g_action_group_change_action_state(G_ACTION_GROUP(application), "style", g_variant_new_int32(style));
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        gtk_application_set_accels_for_action(GTK_APPLICATION(application), shortcuts[i].action, shortcuts[i].keys);
}

static void end_gently_on_signals(GApplication *application) {
    static const int signals[] = {SIGTERM, SIGHUP, SIGINT};
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        g_unix_signal_add(signals[i], on_told_to_end, application);
}

static void ed_application_activate(GApplication *application) {
    end_gently_on_signals(application);
    gtk_window_present(GTK_WINDOW(ed_window_new(GTK_APPLICATION(application))));
}

static void ed_application_open(GApplication *application, GFile **files, int count, const char *hint G_GNUC_UNUSED) {
    end_gently_on_signals(application);
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_file_is_native(files[i]) ? g_file_get_path(files[i]) : g_file_get_uri(files[i]);
        EdWindow *window = ed_window_new(GTK_APPLICATION(application));
        ed_window_open(window, path, (const char *const *)ED_APPLICATION(application)->with);
        gtk_window_present(GTK_WINDOW(window));
    }
}

static int ed_application_handle_local_options(GApplication *application, GVariantDict *options) {
    if (g_variant_dict_contains(options, "version")) {
        g_print("beckon-editor %s\n", BECKON_VERSION);
        return EXIT_SUCCESS;
    }
    if (!gtk_init_check()) {
        g_printerr("beckon-editor: there is no display. In a terminal, try “beckon run PACKAGE”.\n");
        return 2;
    }
    g_variant_dict_lookup(options, "with", "^aay", &ED_APPLICATION(application)->with);
    return -1;
}

static void ed_application_finalize(GObject *object) {
    g_strfreev(ED_APPLICATION(object)->with);
    G_OBJECT_CLASS(ed_application_parent_class)->finalize(object);
}

static void ed_application_class_init(EdApplicationClass *class) {
    G_OBJECT_CLASS(class)->finalize = ed_application_finalize;
    G_APPLICATION_CLASS(class)->startup = ed_application_startup;
    G_APPLICATION_CLASS(class)->activate = ed_application_activate;
    G_APPLICATION_CLASS(class)->open = ed_application_open;
    G_APPLICATION_CLASS(class)->handle_local_options = ed_application_handle_local_options;
}

static void ed_application_init(EdApplication *self) {
    GApplication *application = G_APPLICATION(self);
    g_application_set_option_context_parameter_string(application, "[PACKAGE|RECORDING…]");
    g_application_set_option_context_summary(
        application, "Edits Beckon packages: .beckon files or source folders. Plays .beckon-run recordings.");
    g_application_add_main_option(application, "with", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_FILENAME_ARRAY,
                                  "A package that it requires, if that is not beside it", "PACKAGE");
    g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE, "Show the version",
                                  NULL);
}

/* Each start is a process of its own, so that one crash takes no other package with it. */
GtkApplication *ed_application_new(void) {
    g_set_application_name("Beckon");
    return g_object_new(ED_TYPE_APPLICATION, "application-id", ED_APP_ID, "flags",
                        G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}
