/* beckon-editor. */
#include "app/application.h"

int main(int argc, char **argv) {
    g_autoptr(GtkApplication) application = ed_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
