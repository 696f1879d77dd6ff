/* An object's dossier as rows. */
#include "ui/preview/panels/dossier-rows.h"

guint ed_dossier_rows_add(EdRows *rows, EdSession *session, BkObjectId object, unsigned kinds) {
    g_autoptr(GArray) notes = ed_dossier(session, object, kinds);
    for (guint i = 0; i < notes->len; i++) {
        const EdNote *note = &g_array_index(notes, EdNote, i);
        g_autofree char *name = g_strconcat("note:", note->title, NULL);
        if (i == 0 || note->kind != note[-1].kind)
            ed_rows_heading(rows, ed_note_heading(note->kind, ed_view_object(session, object).is_agent));
        ed_rows_add(rows, &(EdRowContent){.title = note->title,
                                          .aside = note->aside,
                                          .value = note->value,
                                          .name = name,
                                          .style = note->is_urgent ? "alarm" : "calm",
                                          .object = note->object});
    }
    return notes->len;
}
