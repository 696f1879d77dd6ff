/* GLib abandons its table of quarks on purpose each time it grows, and LeakSanitizer sees too little of the stack to
 * suppress just that. So the table is grown ahead of need, and the abandoned blocks are kept in sight. */
#include "gui/harness-private.h"

enum { QUARKS_PER_BLOCK = 2048, BLOCKS_AHEAD = 3 };

static const volatile void *volatile blocks[64];
static gsize block_count;
static gboolean grown;

/* AddressSanitizer calls this for every allocation, from before main(). */
void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
    if (!grown && size > 0 && size % (QUARKS_PER_BLOCK * sizeof(char *)) == 0 && block_count < G_N_ELEMENTS(blocks))
        blocks[block_count++] = block;
}

void gui_grow_quarks(void) {
    for (guint i = 0, last = 0; last <= BLOCKS_AHEAD * QUARKS_PER_BLOCK; i++) {
        g_autofree char *name = g_strdup_printf("gui-filler-%u", i);
        last = g_quark_from_string(name);
    }
    grown = TRUE;
}
