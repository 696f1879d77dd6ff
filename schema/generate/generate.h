/* Describing the format from the runtime's own tables. */
#pragma once

#include "check/values.h"

#include <glib.h>

char *generate_xsd(void);

/* The page with each stretch from a `<!-- generated: NAME -->` to the next `<!-- end -->` written afresh. */
char *generate_reference(const char *page);
