/* Sending signals. Who receives one is settled when it is sent; they get it at the start of the next tick. */
#pragma once

#include "sim/world/world.h"

typedef struct BkSend {
    const BkSignal *signal;
    BkObjectId sender, to, target; /* any may be 0 */
    BkObjectId eye;                /* only those whom it sees; 0 for all */
    BkVector centre;
    double radius;             /* negative for everyone */
    uint32_t first, receivers; /* of the letters, once it is sent */
} BkSend;

typedef struct BkLetter {
    const BkSignal *signal;
    BkObjectId receiver, target; /* a receiver of 0 is the scene's script */
} BkLetter;
typedef BK_LIST(BkLetter) BkLetters;

/* Who has a letter with one signal. */
typedef BK_LIST(uint64_t) BkBits;

typedef struct BkMailing {
    BkBits places;          /* a bit for the script, then one for each place */
    uint64_t broadcast_at;  /* one more than the tick in which it last went to everyone... */
    uint64_t creations;     /* ...of those created so far... */
    BkObjectId broadcaster; /* ...but this one */
} BkMailing;

typedef struct BkMail {
    BkLetters letters, delivering;
    BkMailing *mailings;   /* for each signal */
    BK_LIST(BkSend) sends; /* the first of those behind the letters, for tools alone */
} BkMail;

void bk_send(BkSim *sim, BkSend send);
void bk_mail_add(BkSim *sim, BkLetter letter);           /* unless its receiver has one with that signal */
void bk_mail_collect(BkSim *sim);                        /* moves the letters to `delivering` */
void bk_mail_forget(BkSim *sim, const BkObject *object); /* which is about to go */
