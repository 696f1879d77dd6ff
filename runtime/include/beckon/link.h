/**
 * @file link.h
 * Lets Beckon's editor attach to a running game, over TCP. Optional: link `beckon-link` beside `beckon`.
 *
 * It starts no thread and never waits. All happens in bk_listener_poll(), on the thread that may change the world.
 */
#ifndef BECKON_LINK_H
#define BECKON_LINK_H

#include <beckon/beckon.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct BkListener BkListener; /**< A port on which one editor at a time may attach to a world. */

/** How to listen. */
typedef struct BkListenerDef {
    uint32_t size;
    uint32_t port;           /**< 0: any that is free. */
    const char *name;        /**< By which the editor lists the game. Null: "Game". */
    const char *address;     /**< In numbers. Null: 127.0.0.1, which only this machine reaches. */
    BkBool is_read_only;     /**< The editor may watch, and not pause, order or edit. */
    uint32_t snapshot_ticks; /**< As in BkRecorderDef. */
    uint64_t memory;         /**< As in BkRecorderDef: an editor that falls further behind is dropped. */
    double patience;         /**< Seconds after which a silent editor is dropped. 0: 10. */
} BkListenerDef;

/** A listener's state. Its text lasts until the next poll. */
typedef struct BkListenerInfo {
    const char *token;   /**< The secret that an editor must know. One on this machine finds it by itself. */
    const char *news;    /**< What happened last, or why it cannot listen, as a sentence. Never null. */
    uint32_t news_count; /**< Rises with each piece of news. */
    uint32_t port;
    BkBool is_attached;
    uint32_t reserved;
} BkListenerInfo;

/** Fills `def` with the defaults. Pass `sizeof *def`. */
BK_API void bk_listener_def_init(BkListenerDef *def, size_t size);

/** Starts to listen, and lists the game for this user's editor. A null `def` gives the defaults. Fails with
 *  BK_ERROR_REFUSED if the port cannot be had, and with BK_ERROR_FILE if the game cannot be listed. After these two,
 *  `*listener` does nothing but tell why, in its `news`. Destroy it in any case. */
BK_API BkResult bk_listener_create(const BkListenerDef *def, BkListener **listener);

/** Admits an editor, carries out its commands and sends it what the world has done. Call it once a frame, between
 *  steps, also while the game is paused. It uses the world's stream, and may reload the world: then it returns 1, and
 *  text that came from the world is void. A null `listener` does nothing. A null or new `world` drops the editor;
 *  if the old one lives on, call bk_world_stop_stream() on it. */
BK_API BkBool bk_listener_poll(BkListener *listener, BkWorld *world);

/** Reads the listener's state. */
BK_API BkResult bk_listener_info(const BkListener *listener, BkListenerInfo *info, size_t size);

/** Stops listening. `world` is the one that was polled last, or null if that is destroyed. Accepts null. */
BK_API void bk_listener_destroy(BkListener *listener, BkWorld *world);

#ifdef __cplusplus
}
#endif

#endif
