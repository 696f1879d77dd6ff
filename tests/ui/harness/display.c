/* A private X server, and the few duties of the window manager that it lacks. */
#include "ui/harness/harness-private.h"

#include <X11/Xutil.h>
#include <gdk/x11/gdkx.h>
#include <signal.h>
#include <sys/prctl.h>

void gui_end_with_parent(gpointer data G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

void gui_display_start(void) {
    /* -r: on a busy machine a key is held long enough to repeat. */
    const char *argv[] = {"Xvfb",     "-displayfd", "1",    "-screen", "0", "1920x1080x24", "-nolisten", "tcp",
                          "-noreset", "-r",         "-dpi", "96",      NULL};
    int output;
    g_autoptr(GError) error = NULL;
    g_spawn_async_with_pipes(NULL, (char **)argv, NULL,
                             G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                             gui_end_with_parent, NULL, NULL, NULL, &output, NULL, &error);
    g_assert_no_error(error);

    char display[16] = ":";
    for (gsize length = 1; length < sizeof display - 1; length++) {
        char digit;
        if (read(output, &digit, 1) != 1)
            g_error("Xvfb did not start");
        if (digit == '\n')
            break;
        display[length] = digit;
    }
    close(output);
    g_setenv("DISPLAY", display, TRUE);
}

static Display *x_display(void) {
    return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}

static Window x_window(gpointer native) {
    return gdk_x11_surface_get_xid(gtk_native_get_surface(GTK_NATIVE(native)));
}

graphene_point_t gui_screen_point(GtkWidget *widget, double x, double y) {
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_point_t point;
    if (!native ||
        !gtk_widget_compute_point(widget, GTK_WIDGET(native), &GRAPHENE_POINT_INIT((float)x, (float)y), &point))
        gui_fail("The %s is not on the screen", G_OBJECT_TYPE_NAME(widget));
    double inset_x, inset_y;
    gtk_native_get_surface_transform(native, &inset_x, &inset_y);
    int left, top;
    Window child;
    XTranslateCoordinates(x_display(), x_window(native), DefaultRootWindow(x_display()), 0, 0, &left, &top, &child);
    return GRAPHENE_POINT_INIT(point.x + (float)(inset_x + left), point.y + (float)(inset_y + top));
}

void gui_place_window(GtkWindow *window, int x, int y) {
    XMoveWindow(x_display(), x_window(window), x, y);
    XSync(x_display(), False);
}

void gui_focus_window(GtkWindow *window) {
    GdkDisplay *display = gdk_display_get_default();
    /* The window may be gone, or not yet viewable; the next call tries again. */
    gdk_x11_display_error_trap_push(display);
    XSetInputFocus(x_display(), x_window(window), RevertToPointerRoot, CurrentTime);
    XSync(x_display(), False);
    gdk_x11_display_error_trap_pop_ignored(display);
}

GdkTexture *gui_capture(int width, int height) {
    Screen *screen = DefaultScreenOfDisplay(x_display());
    width = MIN(width, WidthOfScreen(screen));
    height = MIN(height, HeightOfScreen(screen));
    XImage *image =
        XGetImage(x_display(), RootWindowOfScreen(screen), 0, 0, (unsigned)width, (unsigned)height, AllPlanes, ZPixmap);
    g_assert_nonnull(image);
    gsize stride = (gsize)width * 3;
    guchar *pixels = g_malloc(stride * (gsize)height);
    guchar *out = pixels;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            unsigned long pixel = XGetPixel(image, x, y);
            for (int shift = 16; shift >= 0; shift -= 8)
                *out++ = (guchar)(pixel >> shift);
        }
    }
    XDestroyImage(image);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, stride * (gsize)height);
    return gdk_memory_texture_new(width, height, GDK_MEMORY_R8G8B8, bytes, stride);
}
