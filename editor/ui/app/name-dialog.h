/* A dialog that asks for a name, says what will come of it, and may offer things to start from. */
#pragma once

#include <adwaita.h>

#define ED_TYPE_NAME_DIALOG (ed_name_dialog_get_type())
G_DECLARE_FINAL_TYPE(EdNameDialog, ed_name_dialog, ED, NAME_DIALOG, AdwWindow)

/* Both get the trimmed name, and fail with a sentence for the designer. */
typedef struct EdNameHandler {
    char *(*foresee)(const char *name, gpointer data, GError **error); /* a line on what will happen */
    gboolean (*accept)(const char *name, const char *choice, gpointer data, GError **error);
    GDestroyNotify free_data;
} EdNameHandler;

EdNameDialog *ed_name_dialog_new(GtkWindow *parent, const char *title, const char *verb, const EdNameHandler *handler,
                                 gpointer data);

/* The first one is chosen. `choice` is static, and may be null. */
void ed_name_dialog_offer(EdNameDialog *self, const char *choice, const char *title, const char *description,
                          GIcon *icon);
void ed_name_dialog_present(EdNameDialog *self, const char *name);
