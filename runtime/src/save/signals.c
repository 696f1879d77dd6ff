/* The section of signals that are on their way. */
#include "save/names.h"
#include "save/sections.h"
#include "sim/run/sending.h"

static void put_letters(BkWriter *w) {
    const BkMail *mail = w->sim->mail;
    for (uint32_t i = 0; mail && i < mail->letters.count; i++) {
        const BkLetter *letter = &mail->letters.items[i];
        if (letter->receiver && !bk_object(w->sim, letter->receiver))
            continue;
        bk_put(w, 1);
        bk_put_name(w, letter->signal);
        bk_put_id(w, letter->receiver);
        bk_put_id(w, letter->target);
    }
    bk_put_end(w);
}

static void get_letters(BkReader *r) {
    while (bk_get_flag(r)) {
        BkLetter letter = {.signal = bk_get_definition(r, BK_KIND_SIGNAL, NULL)};
        letter.receiver = bk_get_any(r);
        letter.target = bk_get_any(r);
        if (letter.signal && (!letter.receiver || bk_object(r->sim, letter.receiver)))
            bk_mail_add(r->sim, letter);
    }
}

const BkSection bk_signals_section = {put_letters, get_letters, NULL};
