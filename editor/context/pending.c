/* Empty widgets for the parts that are not built yet. A real definition takes precedence at link time. */
#include "context/parts.h"

#define PENDING __attribute__((weak)) GtkWidget *

PENDING ed_page_new(EdContext *context G_GNUC_UNUSED, const BkNode *subject G_GNUC_UNUSED) {
    return adw_bin_new();
}

PENDING ed_inspector_new(EdContext *context G_GNUC_UNUSED) {
    return adw_bin_new();
}

PENDING ed_graph_editor_new(EdContext *context G_GNUC_UNUSED, const BkNode *graph G_GNUC_UNUSED) {
    return adw_bin_new();
}

PENDING ed_dependencies_page_new(EdContext *context G_GNUC_UNUSED) {
    return adw_bin_new();
}

PENDING ed_tuning_page_new(EdContext *context G_GNUC_UNUSED) {
    return adw_bin_new();
}

PENDING ed_preview_new(EdContext *context G_GNUC_UNUSED) {
    return adw_bin_new();
}

