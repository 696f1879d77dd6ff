/* Diagnostics, as every layer from the XML reader up reports them. */
#pragma once

#include "tree/tree.h"

#include <stdarg.h>

/* Each is a row of the table in problems.c. */
typedef enum BkCode {
    /* Files */
    BK_CODE_CANNOT_READ,
    BK_CODE_CANNOT_WRITE,
    BK_CODE_ALREADY_EXISTS,
    BK_CODE_NOT_A_PACKAGE,
    BK_CODE_DAMAGED_PACKAGE,
    BK_CODE_NEWER_FORMAT,
    BK_CODE_OLD_FORMAT,
    BK_CODE_UNSAFE_PATH,
    BK_CODE_LIMIT,
    BK_CODE_OUT_OF_MEMORY,
    /* XML */
    BK_CODE_BROKEN_XML,
    BK_CODE_ENCODING,
    BK_CODE_DOCTYPE,
    BK_CODE_MERGE_CONFLICT,
    /* Elements and values */
    BK_CODE_UNKNOWN_ELEMENT,
    BK_CODE_UNKNOWN_ATTRIBUTE,
    BK_CODE_MISSING_ELEMENT,
    BK_CODE_MISSING_ATTRIBUTE,
    BK_CODE_CONFLICTING_ATTRIBUTES,
    BK_CODE_STRAY_TEXT,
    BK_CODE_BAD_ID,
    BK_CODE_BAD_VALUE,
    BK_CODE_DECIMAL_COMMA,
    BK_CODE_OUT_OF_RANGE,
    BK_CODE_BAD_CURVE,
    BK_CODE_BAD_MAP,
    BK_CODE_BAD_PASSAGE,
    /* Names */
    BK_CODE_DUPLICATE,
    BK_CODE_UNKNOWN_REFERENCE,
    BK_CODE_MISSING_ASSET,
    BK_CODE_MISSING_PACKAGE,
    BK_CODE_WRONG_VERSION,
    BK_CODE_BAD_AMENDS,
    BK_CODE_BAD_EXTENDS,
    BK_CODE_NOT_AN_AGENT,
    /* Expressions and graphs */
    BK_CODE_SYNTAX,
    BK_CODE_WRONG_TYPE,
    BK_CODE_NOT_ALLOWED_HERE,
    BK_CODE_NO_EDGES,
    /* Warnings */
    BK_CODE_UNADVERTISED_NEED,
    BK_CODE_UNSERVED_REASON,
    BK_CODE_UNDELIVERED_ADVERTISEMENT,
    BK_CODE_UNREACHABLE_NODE,
    BK_CODE_DEPENDENCY_CYCLE,
    BK_CODE_UNWORKED_JOB,
    BK_CODE_UNHEARD_SIGNAL,
    BK_CODE_TOO_LITTLE_ROOM,
    BK_CODE_INSTANT_RING,
    BK_CODE_OFF_THE_FLOOR,
    BK_CODE_INEFFECTIVE,
    BK_CODE_MISSING_TRANSLATION,
    BK_CODE_UNKNOWN_LABEL,
    BK_CODE_MISSING_REQUIRES,
    BK_CODE_UNFINISHED_SAVE,
    BK_CODE_COUNT
} BkCode;

typedef struct BkCodeInfo {
    const char *code; /* the stable word */
    bool is_error;
    const char *help;
} BkCodeInfo;

const BkCodeInfo *bk_code_info(BkCode code);

typedef struct BkProblem {
    BkDiagnostic diagnostic;    /* file, line, code and message; its text lives in the list's arena */
    const BkDocument *document; /* these three may be null */
    const BkNode *node;
    const char *attribute;
    uint32_t start, length; /* the bytes of the attribute's value that are at fault */
} BkProblem;

/* Zero it, then set the arena's allocator. */
typedef struct BkProblems {
    BkArena arena;
    BK_LIST(BkProblem) list;
    uint32_t errors, warnings; /* they count on where the list is cut off */
    bool out_of_memory;
} BkProblems;

/* `where` gives the line and the place, and in `diagnostic.file` the folder or file. The path of its document, if it
 * has one, is added to that. A failed allocation sets `out_of_memory`. */
void bk_problems_add_list(BkProblems *problems, BkCode code, const BkProblem *where, const char *format,
                          va_list arguments) BK_PRINTF(4, 0);

/* The same for a file that is in no document. */
void bk_problems_add(BkProblems *problems, BkCode code, const char *file, uint32_t line, const char *format, ...)
    BK_PRINTF(5, 6);

void bk_problems_clear(BkProblems *problems);
