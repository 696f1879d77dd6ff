/* beckon-editor. */
#include "ui/app/application.h"

/* Without a graphics card GTK would emulate OpenGL, which is many times slower than drawing with cairo. */
static void choose_renderer(void) {
    static const char *const devices[] = {"/dev/dri", "/dev/nvidia0", "/dev/dxg"};
    for (gsize i = 0; i < G_N_ELEMENTS(devices); i++)
        if (g_file_test(devices[i], G_FILE_TEST_EXISTS))
            return;
    g_setenv("GSK_RENDERER", "cairo", FALSE);
}

int main(int argc, char **argv) {
    choose_renderer();
    g_autoptr(GtkApplication) application = ed_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
