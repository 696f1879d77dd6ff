/* The names of a report's scene and rows. */
#pragma once

#include "core/report/report_figures.h"

void ed_report_give_titles(EdReport *report, const BkLibrary *library);
