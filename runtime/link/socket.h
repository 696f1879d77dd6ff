/* TCP sockets that never wait, on POSIX and Windows. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef intptr_t BkSocket;
#define BK_NO_SOCKET ((BkSocket)-1)

/* `address` is in numbers. Each returns null, or why it failed, as the end of a sentence. */
const char *bk_socket_listen(const char *address, uint32_t *port, BkSocket *made); /* port 0 becomes a free one */
const char *bk_socket_connect(const char *address, uint32_t port, BkSocket *made); /* a refusal may show only later */

BkSocket bk_socket_accept(BkSocket listening); /* BK_NO_SOCKET if nobody waits */

/* How many bytes went or came, which may be 0; negative once the connection is over. */
ptrdiff_t bk_socket_send(BkSocket connection, const void *bytes, size_t size);
ptrdiff_t bk_socket_receive(BkSocket connection, void *bytes, size_t capacity);

void bk_socket_close(BkSocket *any); /* accepts and leaves BK_NO_SOCKET */
