/* Reads members of a zip archive in memory, and checks each against its checksum. libgsf does not, and would pass off
 * a damaged workbook as one with other numbers. */
#pragma once

#include <gio/gio.h>

typedef struct EdZip EdZip;

EdZip *ed_zip_open(const void *bytes, gsize size); /* null if it is damaged; `bytes` must outlast it */
void ed_zip_free(EdZip *zip);

/* Letter case does not count in `name`. Fails with G_IO_ERROR_NOT_FOUND, with G_IO_ERROR_NO_SPACE if the member is
 * larger than `most`, or with G_IO_ERROR_INVALID_DATA. */
GBytes *ed_zip_read(const EdZip *zip, const char *name, gsize most, GError **error);
