/* Structs that grow. */
#include "base/structs.h"

#include <stdint.h>
#include <string.h>

void bk_copy_out(void *to, size_t size, const void *from, size_t own_size) {
    memcpy(to, from, size < own_size ? size : own_size);
    if (size > own_size)
        memset((char *)to + own_size, 0, size - own_size);
}

/* Every struct was released at least as large as it is now. One that grows passes its first size here. */
bool bk_is_initialised(const void *given, size_t own_size) {
    enum { LARGEST = 4096 };
    uint32_t size;
    memcpy(&size, given, sizeof size);
    return size >= own_size && size <= LARGEST;
}

bool bk_copy_in(void *to, size_t own_size, const void *from) {
    if (!bk_is_initialised(from, own_size))
        return false;
    memcpy(to, from, own_size);
    return true;
}
