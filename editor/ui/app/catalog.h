/* What the library lists, in order: pages, then each kind's heading and its definitions. No GTK widget is involved. */
#pragma once

#include "ui/context/context.h"

#define ED_TYPE_ENTRY (ed_entry_get_type())
G_DECLARE_FINAL_TYPE(EdEntry, ed_entry, ED, ENTRY, GObject)

typedef enum EdEntryType { ED_ENTRY_PAGE, ED_ENTRY_HEADING, ED_ENTRY_DOCUMENT } EdEntryType;

/* What an entry stands for. All that a row shows is read afresh from there. */
typedef struct EdEntryKey {
    EdEntryType type;
    EdView view;                /* of a page; ED_VIEW_FORM is the package's own */
    BkKindId kind;              /* BK_KIND_NONE: files that hold no definition */
    const BkDocument *document; /* of a definition */
    const BkSource *source;
} EdEntryKey;

struct _EdEntry {
    GObject parent_instance;
    EdEntryKey key;
};

typedef enum EdSeverity { ED_SEVERITY_NONE, ED_SEVERITY_WARNING, ED_SEVERITY_ERROR } EdSeverity;

typedef struct EdCatalog {
    GListStore *entries;
    gboolean open[BK_KIND_COUNT];
    guint counts[BK_KIND_COUNT]; /* that pass the filter */
    EdSeverity worst[BK_KIND_COUNT];
    GHashTable *orders;     /* name to the key that it sorts by */
    GHashTable *severities; /* by document */
} EdCatalog;

void ed_catalog_init(EdCatalog *catalog);
void ed_catalog_clear(EdCatalog *catalog);

/* Changes only the entries that differ. A filter opens every kind that has a match. */
void ed_catalog_update(EdCatalog *catalog, EdProject *project, const char *filter);

EdSeverity ed_catalog_severity(const EdCatalog *catalog, const BkDocument *document);
BkKindId ed_catalog_kind(const BkDocument *document);
const char *ed_catalog_heading(BkKindId kind);
