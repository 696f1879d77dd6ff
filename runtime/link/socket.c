/* TCP sockets that never wait. */
#if !defined(_WIN32) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE
#endif

#include "socket.h"

#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <winsock2.h>
#include <ws2tcpip.h>
typedef SOCKET Native;
typedef int Length;
#define LAST_ERROR WSAGetLastError()
#define NAMED(error) WSA##error
#else
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>
typedef int Native;
typedef size_t Length;
#define LAST_ERROR errno
#define NAMED(error) error
#endif

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

enum { BACKLOG = 16, LAST_PORT = 65535, LARGEST_TRANSFER = 1 << 24, MOST_DRAININGS = 64 };

typedef union Address {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
} Address;

static socklen_t size_of(const Address *address) {
    return address->any.sa_family == AF_INET ? sizeof address->four : sizeof address->six;
}

static void turn_on(Native native, int level, int option) {
    setsockopt(native, level, option, (const char *)&(int){1}, sizeof(int));
}

/* A program that the game starts must not inherit it. */
static BkSocket prepare(Native native) {
    BkSocket made = (BkSocket)native;
    if (made == BK_NO_SOCKET)
        return made;
#ifdef _WIN32
    SetHandleInformation((HANDLE)native, HANDLE_FLAG_INHERIT, 0);
    bool works = ioctlsocket(native, (long)FIONBIO, &(u_long){1}) == 0;
#else
    bool works = fcntl(native, F_SETFD, FD_CLOEXEC) == 0 && fcntl(native, F_SETFL, O_NONBLOCK) == 0;
#endif
#ifdef SO_NOSIGPIPE
    turn_on(native, SOL_SOCKET, SO_NOSIGPIPE);
#endif
    turn_on(native, IPPROTO_TCP, TCP_NODELAY);
    if (!works)
        bk_socket_close(&made);
    return made;
}

static const char *open_for(const char *text, uint32_t port, Address *address, BkSocket *made) {
#ifdef _WIN32
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0}); /* for the rest of the process */
#endif
    *made = BK_NO_SOCKET;
    memset(address, 0, sizeof *address);
    if (port > LAST_PORT)
        return "no port is above 65535";
    if (inet_pton(AF_INET, text, &address->four.sin_addr) == 1) {
        address->four.sin_family = AF_INET;
        address->four.sin_port = htons((uint16_t)port);
    } else if (inet_pton(AF_INET6, text, &address->six.sin6_addr) == 1) {
        address->six.sin6_family = AF_INET6;
        address->six.sin6_port = htons((uint16_t)port);
    } else {
        return "give the address in numbers, such as 127.0.0.1";
    }
    *made = prepare(socket(address->any.sa_family, SOCK_STREAM, 0));
    return *made == BK_NO_SOCKET ? "the system gives no socket" : NULL;
}

static const char *give_up(BkSocket *made) {
    int error = LAST_ERROR;
    bk_socket_close(made);
    return error == NAMED(EADDRINUSE)      ? "the port is in use"
           : error == NAMED(EADDRNOTAVAIL) ? "this machine has no such address"
           : error == NAMED(EACCES)        ? "the system does not allow it"
           : error == NAMED(ECONNREFUSED)  ? "nothing listens there"
                                           : "the network is out of reach";
}

const char *bk_socket_listen(const char *address, uint32_t *port, BkSocket *made) {
    Address own;
    const char *failure = open_for(address, *port, &own, made);
    if (failure)
        return failure;
    Native native = (Native)*made;
#ifdef _WIN32
    turn_on(native, SOL_SOCKET, SO_EXCLUSIVEADDRUSE);
#else
    turn_on(native, SOL_SOCKET, SO_REUSEADDR); /* a game that starts again gets its port again */
#endif
    socklen_t size = size_of(&own);
    if (bind(native, &own.any, size) != 0 || listen(native, BACKLOG) != 0 || getsockname(native, &own.any, &size) != 0)
        return give_up(made);
    *port = ntohs(own.any.sa_family == AF_INET ? own.four.sin_port : own.six.sin6_port);
    return NULL;
}

/* Some systems call a socket that is still connecting unconnected. */
static bool must_wait(void) {
    int error = LAST_ERROR;
    return error == NAMED(EWOULDBLOCK) || error == NAMED(EINPROGRESS) || error == NAMED(EINTR) ||
           error == NAMED(ENOTCONN);
}

const char *bk_socket_connect(const char *address, uint32_t port, BkSocket *made) {
    Address other;
    const char *failure = open_for(address, port, &other, made);
    if (failure)
        return failure;
    return connect((Native)*made, &other.any, size_of(&other)) == 0 || must_wait() ? NULL : give_up(made);
}

BkSocket bk_socket_accept(BkSocket listening) {
    return prepare(accept((Native)listening, NULL, NULL));
}

static Length length_of(size_t size) {
    return (Length)(size < LARGEST_TRANSFER ? size : LARGEST_TRANSFER);
}

ptrdiff_t bk_socket_send(BkSocket connection, const void *bytes, size_t size) {
    ptrdiff_t sent = send((Native)connection, bytes, length_of(size), MSG_NOSIGNAL);
    return sent < 0 && must_wait() ? 0 : sent;
}

ptrdiff_t bk_socket_receive(BkSocket connection, void *bytes, size_t capacity) {
    ptrdiff_t received = recv((Native)connection, bytes, length_of(capacity), 0);
    return received > 0 ? received : received < 0 && must_wait() ? 0 : -1;
}

void bk_socket_close(BkSocket *any) {
    if (*any == BK_NO_SOCKET)
        return;
    /* With bytes unread, closing would reset the connection, and the other side might lose our last words. */
    char unread[4096];
    for (int i = 0; i < MOST_DRAININGS && bk_socket_receive(*any, unread, sizeof unread) > 0; i++)
        continue;
#ifdef _WIN32
    closesocket((Native)*any);
#else
    close((Native)*any);
#endif
    *any = BK_NO_SOCKET;
}
