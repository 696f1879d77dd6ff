/* Leaks inside GLib and GTK, where LeakSanitizer sees too little of the stack to suppress them by name.
 *
 * GLib abandons its table of quarks on purpose each time it grows, so the table is grown ahead of need. GTK's file
 * chooser loses a few dates and errors, some in worker threads, so nothing counts while it is open. And GTK 4.8
 * loses a motion event when a drag that begins on an entry's placeholder re-enters its own gesture. */
#include "ui/harness/harness-private.h"

enum { QUARKS_PER_BLOCK = 2048, BLOCKS_AHEAD = 3, MOST_BLOCKS = 7 };

/* The first tables are made before the sanitizer can be told anything, so they are kept in its sight instead. */
static const volatile void *volatile tables[64];
static gsize table_count;
static int grown, overlooking;

__attribute__((weak)) void __lsan_ignore_object(const volatile void *block);

/* AddressSanitizer calls this for every allocation, from before main(). */
void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
    size_t block_size = QUARKS_PER_BLOCK * sizeof(char *), blocks = size % block_size ? 0 : size / block_size;
    if (!grown && blocks && table_count < G_N_ELEMENTS(tables))
        tables[table_count++] = block;
    gboolean is_later_table = grown && blocks > BLOCKS_AHEAD + 1 && blocks <= MOST_BLOCKS;
    if ((is_later_table || g_atomic_int_get(&overlooking)) && __lsan_ignore_object)
        __lsan_ignore_object(block);
}

void gui_grow_quarks(void) {
    for (guint i = 0, last = 0; last <= BLOCKS_AHEAD * QUARKS_PER_BLOCK; i++) {
        g_autofree char *name = g_strdup_printf("gui-filler-%u", i);
        last = g_quark_from_string(name);
    }
    grown = TRUE;
}

static gboolean overlook_motion(GSignalInvocationHint *hint G_GNUC_UNUSED, guint count G_GNUC_UNUSED,
                                const GValue *arguments, gpointer data G_GNUC_UNUSED) {
    GdkEvent *event = g_value_peek_pointer(&arguments[1]);
    if (gdk_event_get_event_type(event) == GDK_MOTION_NOTIFY)
        __lsan_ignore_object(event);
    return TRUE;
}

void gui_overlook_motion_events(void) {
    g_type_class_ref(GDK_TYPE_SURFACE);
    if (__lsan_ignore_object)
        g_signal_add_emission_hook(g_signal_lookup("event", GDK_TYPE_SURFACE), 0, overlook_motion, NULL, NULL);
}

void gui_overlook_leaks(gboolean overlook) {
    g_atomic_int_set(&overlooking, overlook);
}

void gui_expect_chooser(void) {
    gui_overlook_leaks(TRUE);
}
