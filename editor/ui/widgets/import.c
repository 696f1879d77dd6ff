/* Bringing a file into the package's assets. */
#include "ui/widgets/import.h"

#include "core/project/files.h"
#include "tree/limits.h"

static const char IMPORTED_KEY[] = "ed-imported";
static const char CHOOSER_KEY[] = "ed-chooser";

const char *ed_import_guess_kind(const char *path) {
    static const char *const endings[][2] = {{"image", "svg png jpg jpeg webp gif bmp tga"},
                                             {"sound", "wav ogg mp3 flac opus"},
                                             {"model", "gltf glb obj fbx dae blend"},
                                             {"animation", "anim bvh"}};
    const char *dot = strrchr(path, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot + 1 : "", -1);
    for (guint i = 0; i < G_N_ELEMENTS(endings); i++)
        if (ed_words_contain(endings[i][1], ending))
            return endings[i][0];
    return "data";
}

static GBytes *read_file(GFile *file, GError **error) {
    g_autoptr(GFileInfo) info = g_file_query_info(file, "standard::size,standard::type", 0, NULL, error);
    if (!info)
        return NULL;
    if (g_file_info_get_file_type(info) != G_FILE_TYPE_REGULAR)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, "it is not a file");
    else if (g_file_info_get_size(info) > BK_MAX_ASSET_BYTES)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "an asset may have %d MiB at most", BK_MAX_ASSET_BYTES >> 20);
    else
        return g_file_load_bytes(file, NULL, NULL, error);
    return NULL;
}

/* The file's own name, numbered if another asset has it: an import never replaces one. */
static char *choose_path(const BkSource *source, const char *name, GBytes *bytes) {
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(name, -1), "\\:", '_');
    const char *visible = valid + strspn(valid, ". "); /* a source folder skips hidden files */
    const char *ending = strrchr(visible, '.') ? strrchr(visible, '.') : "";
    int stem = (int)(strlen(visible) - strlen(ending));
    for (guint number = 1;; number++) {
        char *path = number == 1 ? g_strdup(visible) : g_strdup_printf("%.*s_%u%s", stem, visible, number, ending);
        const BkSourceAsset *asset = bk_source_asset(source, path);
        g_autoptr(GBytes) present =
            asset && asset->blob->size == g_bytes_get_size(bytes) ? ed_blob_load(asset->blob) : NULL;
        if (!asset || (present && g_bytes_equal(present, bytes)))
            return path;
        g_free(path);
    }
}

static gboolean import_file(EdBinding *owner, GFile *file, GObject *asker) {
    g_autofree char *name = g_file_get_basename(file);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = read_file(file, &error);
    if (!bytes) {
        g_autofree char *shown = g_filename_display_name(name);
        ed_context_toast(owner->context, "Cannot import “%s”: %s", shown, error->message);
        return FALSE;
    }
    g_autofree char *path = choose_path(ed_project_get_source(owner->project), name, bytes);
    ed_project_begin(owner->project, "Import File", NULL);
    ed_project_set_asset(owner->project, path, bytes);
    ((EdImported)g_object_get_data(asker, IMPORTED_KEY))(owner, path);
    ed_project_end(owner->project);
    return TRUE;
}

/* It must go before its window does. */
static void drop_chooser(EdBinding *owner) {
    g_object_set_data(G_OBJECT(owner->widget), CHOOSER_KEY, NULL);
}

static void chooser_answered(EdBinding *owner, int response, GtkFileChooser *chooser) {
    g_autoptr(GtkWidget) widget G_GNUC_UNUSED = g_object_ref(owner->widget);
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    if (file)
        import_file(owner, file, G_OBJECT(chooser));
    drop_chooser(owner);
}

void ed_import_ask(EdBinding *owner, gboolean images_only, EdImported imported) {
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new("Import a File", GTK_WINDOW(gtk_widget_get_root(owner->widget)),
                                    GTK_FILE_CHOOSER_ACTION_OPEN, "_Import", "_Cancel");
    if (images_only) {
        g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
        gtk_file_filter_set_name(filter, "Images");
        gtk_file_filter_add_mime_type(filter, "image/*");
        gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(chooser), filter);
    }
    g_object_set_data(G_OBJECT(chooser), IMPORTED_KEY, (gpointer)imported);
    g_object_set_data_full(G_OBJECT(owner->widget), CHOOSER_KEY, chooser, g_object_unref);
    ed_binding_connect(owner, chooser, "response", G_CALLBACK(chooser_answered));
    ed_binding_connect(owner, owner->widget, "unrealize", G_CALLBACK(drop_chooser));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static gboolean file_dropped(EdBinding *owner, const GValue *value, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
                             GObject *target) {
    return ed_project_can_edit(owner->project, owner->node) && import_file(owner, g_value_get_object(value), target);
}

void ed_import_accept_drops(EdBinding *owner, EdImported imported) {
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    g_object_set_data(G_OBJECT(target), IMPORTED_KEY, (gpointer)imported);
    ed_binding_connect(owner, target, "drop", G_CALLBACK(file_dropped));
    gtk_widget_add_controller(owner->widget, GTK_EVENT_CONTROLLER(target));
}
