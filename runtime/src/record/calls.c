/* The arguments of calls, written and read by their letters. */
#include "record/calls.h"

#include "base/structs.h"

#define LETTERS_OF(name, function, letters) letters,
static const char *const LETTERS[] = {BK_CALLS(LETTERS_OF)};

enum { MOST_FIELDS = 10, LEAST_MOVE_BYTES = 7 };

/* A struct that is passed by pointer. In `letters`, x is a vector in place. */
typedef struct Shape {
    size_t size;
    const char *letters;
    uint8_t offsets[MOST_FIELDS];
} Shape;

#define ENDS_WITH(Type, field)                                                                                         \
    _Static_assert(sizeof(Type) - offsetof(Type, field) - sizeof(((Type *)NULL)->field) < 8, "Record the new field")
ENDS_WITH(BkRequest, category);
ENDS_WITH(BkPlacement, facing);
ENDS_WITH(BkPosting, expires);
ENDS_WITH(BkSending, radius);

static const Shape *shape_of(char letter) {
    static const Shape request = {sizeof(BkRequest),
                                  "itwttuiwt",
                                  {offsetof(BkRequest, urgency), offsetof(BkRequest, reason),
                                   offsetof(BkRequest, object), offsetof(BkRequest, interaction),
                                   offsetof(BkRequest, items), offsetof(BkRequest, count), offsetof(BkRequest, resume),
                                   offsetof(BkRequest, target), offsetof(BkRequest, category)}};
    static const Shape placement = {sizeof(BkPlacement),
                                    "tttwxx",
                                    {offsetof(BkPlacement, definition), offsetof(BkPlacement, name),
                                     offsetof(BkPlacement, group), offsetof(BkPlacement, user_key),
                                     offsetof(BkPlacement, position), offsetof(BkPlacement, facing)}};
    static const Shape posting = {sizeof(BkPosting),
                                  "utwwwttd",
                                  {offsetof(BkPosting, count), offsetof(BkPosting, reason), offsetof(BkPosting, what),
                                   offsetof(BkPosting, target), offsetof(BkPosting, poster), offsetof(BkPosting, items),
                                   offsetof(BkPosting, category), offsetof(BkPosting, expires)}};
    static const Shape sending = {sizeof(BkSending),
                                  "twwwwxd",
                                  {offsetof(BkSending, signal), offsetof(BkSending, to), offsetof(BkSending, sender),
                                   offsetof(BkSending, target), offsetof(BkSending, sight),
                                   offsetof(BkSending, position), offsetof(BkSending, radius)}};
    return letter == 'R' ? &request : letter == 'P' ? &placement : letter == 'J' ? &posting : &sending;
}

/* The one field of a value that counts: the others need not even be initialised. */
static const Shape *shape_of_value(int32_t type) {
    static const Shape shapes[] = {[0] = {0, "", {0}},
                                   [BK_NUMBER] = {0, "d", {offsetof(BkValue, number)}},
                                   [BK_FLAG] = {0, "i", {offsetof(BkValue, flag)}},
                                   [BK_TEXT] = {0, "t", {offsetof(BkValue, text)}},
                                   [BK_OBJECT] = {0, "w", {offsetof(BkValue, object)}}};
    return &shapes[type >= BK_NUMBER && type <= BK_OBJECT ? type : 0];
}

static const Shape VECTOR = {0, "x", {0}};

/* ---- Writing ---- */

static void write_fields(BkPen *pen, const Shape *shape, const void *pointee) {
    for (size_t i = 0; shape->letters[i]; i++) {
        const void *field = (const char *)pointee + shape->offsets[i];
        char letter = shape->letters[i];
        if (letter == 't')
            bk_write_text(pen, *(const char *const *)field);
        else if (letter == 'd' || letter == 'x')
            for (int k = 0; k < (letter == 'x' ? 3 : 1); k++)
                bk_write_number(pen, *(const double *)((const char *)field + (size_t)k * sizeof(double)));
        else
            bk_write_whole(pen, letter == 'w' ? *(const uint64_t *)field : *(const uint32_t *)field);
    }
}

/* A struct that was not initialised is written as null, for which the call fails likewise. */
static void write_pointee(BkPen *pen, char letter, const void *pointee) {
    bool is_there = pointee && (letter == 'V' || letter == 'X' || bk_is_initialised(pointee, shape_of(letter)->size));
    bk_write_whole(pen, is_there);
    if (!is_there)
        return;
    int32_t type = letter == 'V' ? ((const BkValue *)pointee)->type : 0;
    if (letter == 'V')
        bk_write_whole(pen, (uint32_t)type);
    write_fields(pen, letter == 'V' ? shape_of_value(type) : letter == 'X' ? &VECTOR : shape_of(letter), pointee);
}

static void write_moves(BkPen *pen, const BkMove *moves, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *at = bk_pen_room(pen, BK_WHOLE_ROOM + 2 * BK_VECTOR_ROOM);
        if (!at)
            return;
        at = bk_lay_vector(bk_lay_whole(at, moves[i].object), moves[i].position);
        bk_pen_reached(pen, bk_lay_vector(at, moves[i].facing));
    }
}

static void write_array(BkPen *pen, char letter, const void *items, size_t count) {
    bk_write_whole(pen, items != NULL);
    bk_write_whole(pen, count);
    if (items && letter == 'm')
        write_moves(pen, items, (uint32_t)count);
    else if (items)
        bk_write_bytes(pen, items, count);
}

void bk_write_call_list(BkPen *pen, BkCallKind kind, va_list arguments) {
    bk_write_whole(pen, kind);
    for (const char *letter = LETTERS[kind]; *letter; letter++) {
        if (*letter == 'w') {
            bk_write_whole(pen, va_arg(arguments, uint64_t));
        } else if (*letter == 'u' || *letter == 'i') {
            bk_write_whole(pen, va_arg(arguments, uint32_t));
        } else if (*letter == 'd') {
            bk_write_number(pen, va_arg(arguments, double));
        } else if (*letter == 't') {
            bk_write_text(pen, va_arg(arguments, const char *));
        } else {
            const void *pointer = va_arg(arguments, const void *);
            if (*letter == 'b')
                write_array(pen, 'b', pointer, va_arg(arguments, size_t));
            else if (*letter == 'm')
                write_array(pen, 'm', pointer, va_arg(arguments, uint32_t));
            else
                write_pointee(pen, *letter, pointer);
        }
    }
}

void bk_write_call(BkPen *pen, int kind, ...) {
    va_list arguments;
    va_start(arguments, kind);
    bk_write_call_list(pen, (BkCallKind)kind, arguments);
    va_end(arguments);
}

/* ---- Reading ---- */

static void take_field(BkLens *lens, char letter, void *field) {
    if (letter == 't')
        *(const char **)field = bk_take_text(lens);
    else if (letter == 'd')
        *(double *)field = bk_take_number(lens);
    else if (letter == 'x')
        *(BkVector *)field = bk_take_vector(lens);
    else if (letter == 'w')
        *(uint64_t *)field = bk_take_whole(lens);
    else
        *(uint32_t *)field = bk_take_up_to(lens, UINT32_MAX);
}

static void take_pointee(BkLens *lens, char letter, BkCallArgument *argument) {
    if (!bk_take_up_to(lens, 1))
        return;
    argument->pointer = memset(&argument->pointee, 0, sizeof argument->pointee);
    const Shape *shape = &VECTOR;
    if (letter == 'V') {
        take_field(lens, 'i', &argument->pointee.value.type);
        shape = shape_of_value(argument->pointee.value.type);
    } else if (letter != 'X') {
        shape = shape_of(letter);
        argument->pointee.request.size = (uint32_t)shape->size; /* with which each of them starts */
    }
    for (size_t i = 0; shape->letters[i]; i++)
        take_field(lens, shape->letters[i], (char *)&argument->pointee + shape->offsets[i]);
}

static void take_array(BkLens *lens, char letter, BkBuffer *moves, BkCallArgument *argument) {
    bool is_there = bk_take_up_to(lens, 1);
    argument->w =
        is_there ? bk_take_count(lens, letter == 'm' ? LEAST_MOVE_BYTES : 1) : bk_take_up_to(lens, UINT32_MAX);
    if (is_there && letter == 'b')
        argument->pointer = bk_take_bytes(lens, argument->w);
    if (!is_there || letter == 'b')
        return;
    moves->size = 0;
    for (uint64_t i = 0; i < argument->w; i++) {
        BkMove move = {.object = bk_take_whole(lens)};
        move.position = bk_take_vector(lens);
        move.facing = bk_take_vector(lens);
        bk_buffer_add(moves, &move, sizeof move);
    }
    argument->pointer = moves->bytes;
}

bool bk_take_call(BkLens *lens, BkBuffer *moves, BkCall *call) {
    call->kind = (BkCallKind)bk_take_up_to(lens, BK_CALL_COUNT - 1);
    BkCallArgument *argument = call->arguments;
    for (const char *letter = LETTERS[call->kind]; *letter; letter++, argument++) {
        argument->pointer = NULL;
        if (*letter == 't')
            argument->pointer = bk_take_text(lens);
        else if (*letter == 'w')
            argument->w = bk_take_whole(lens);
        else if (*letter == 'd')
            argument->d = bk_take_number(lens);
        else if (*letter == 'u')
            take_field(lens, 'u', &argument->u);
        else if (*letter == 'i')
            take_field(lens, 'i', &argument->i);
        else if (*letter == 'b' || *letter == 'm')
            take_array(lens, *letter, moves, argument);
        else
            take_pointee(lens, *letter, argument);
    }
    return !lens->is_garbled && !moves->failed;
}
