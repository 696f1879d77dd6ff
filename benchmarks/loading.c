/* Measures loading: a large package beside libxml2 alone, and how time and memory grow with each kind of content. */
#include "api/inspect.h"
#include "store/store.h"
#include "xml/xml.h"

#include <glib/gstdio.h>
#include <libxml/parser.h>
#include <stdalign.h>
#include <time.h>

enum { DEFINITIONS = 5000, ROUNDS = 7 };

static double processor_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void keep_best(double *best, double start) {
    double taken = processor_ms() - start;
    *best = *best > 0 && *best < taken ? *best : taken;
}

/* ---- Content ---- */

static void G_GNUC_PRINTF(2, 3) add(GPtrArray *texts, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(texts, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static GPtrArray *start_package(void) {
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    add(texts, "<package id=\"large\" format=\"1\" version=\"1.0.0\"/>\n");
    add(texts, "<need id=\"bladder\" per_hour=\"-12\"/>\n");
    add(texts, "<reason id=\"urinate\"><trigger need=\"bladder\" below=\"30\"/></reason>\n");
    add(texts, "<agent id=\"person\" tags=\"human\"><has need=\"bladder\"/></agent>\n");
    return texts;
}

static void make_objects(GPtrArray *texts, int count) {
    for (int i = 0; i < count; i++)
        add(texts,
            "<object id=\"toilet_%d\" name=\"Toilet %d\" tags=\"plumbing\" solid=\"true\">\n"
            "  <attribute id=\"door_open\" type=\"flag\" value=\"true\" watched=\"true\"/>\n"
            "  <slot id=\"seat\" access=\"0 1\"/>\n"
            "  <interaction id=\"use\" name=\"Use toilet\" for=\"human\" when=\"object.door_open and me.bladder &lt; "
            "80\">\n"
            "    <advertise need=\"bladder\" amount=\"80\"/>\n"
            "    <serve reason=\"urinate\" priority=\"30\"/>\n"
            "    <graph cleanup=\"open\">\n"
            "      <mount id=\"sit\" next=\"front\"/>\n"
            "      <turn id=\"front\" face=\"front\" next=\"close\"/>\n"
            "      <set id=\"close\" variable=\"object.door_open\" to=\"false\" next=\"relieve\"/>\n"
            "      <satisfy id=\"relieve\" over=\"2m\" next=\"open\"/>\n"
            "      <set id=\"open\" variable=\"object.door_open\" to=\"true\" next=\"stand\"/>\n"
            "      <dismount id=\"stand\"/>\n"
            "    </graph>\n"
            "  </interaction>\n"
            "</object>\n",
            i, i);
}

/* One document. Each `@` in the part stands for its number, and each `^` for the next, in a ring. */
static void add_repeated(GPtrArray *texts, const char *head, const char *part, int count, const char *tail) {
    GString *text = g_string_new(head);
    for (int i = 0; i < count; i++)
        for (const char *c = part; *c; c++)
            if (*c == '@' || *c == '^')
                g_string_append_printf(text, "%d", *c == '@' ? i : (i + 1) % count);
            else
                g_string_append_c(text, *c);
    g_ptr_array_add(texts, g_string_free(g_string_append(text, tail), FALSE));
}

static void make_nodes(GPtrArray *texts, int count) {
    add_repeated(texts, "<graph id='g'>", "<wait id='n@' for='1m' next='n^'/>\n", count, "</graph>");
}

static void make_placements(GPtrArray *texts, int count) {
    add_repeated(texts, "<scene id='s'>",
                 "<place id='p@' object='person' at='@ 0' owner='p^'><value of='bladder' is='5'/></place>\n", count,
                 "</scene>");
}

static void make_parts(GPtrArray *texts, int count) {
    add_repeated(texts, "<object id='o'>",
                 "<attribute id='a@' type='flag'/><slot id='s@'/><interaction id='i@' slot='s^' "
                 "when='object.a^'><graph/></interaction>\n",
                 count, "</object>");
}

static void make_chains(GPtrArray *texts, int count) {
    for (int i = 0; i < count; i++)
        if (i % 50)
            add(texts, "<object id='o%d' extends='o%d' tags='t%d'><attribute id='a%d' type='flag'/></object>", i, i - 1,
                i, i);
        else
            add(texts, "<object id='o%d'/>", i);
}

static void make_amendments(GPtrArray *texts, int count) {
    for (int i = 0; i < count; i++)
        add(texts, "<agent id='person' amends='true'><attribute id='a%d' type='number' value='%d'/></agent>", i % 10,
            i);
}

static void make_calls(GPtrArray *texts, int count) {
    for (int i = 0; i < count; i++)
        add(texts, "<graph id='g%d'><call id='c' graph='g%d'/></graph>", i, (i + 1) % count);
}

static void make_misspellings(GPtrArray *texts, int count) {
    for (int i = 0; i < count; i++)
        add(texts, "<object id='object_%d' extends='objcet_%d'/>", i, i);
}

/* ---- Measuring ---- */

static BkSource *read_texts(const BkAllocator *allocator, const GPtrArray *texts) {
    BkSource *source = bk_source_new(allocator, "large");
    for (guint i = 0; i < texts->len; i++) {
        char path[32];
        g_snprintf(path, sizeof path, i ? "things/%06u.xml" : "package.xml", i);
        bk_source_add(source, bk_xml_read(allocator, path, texts->pdata[i], strlen(texts->pdata[i])));
    }
    return source;
}

/* Checks, and if `compiles` also compiles what has no errors. Returns the errors. */
static uint32_t check(const BkAllocator *allocator, const BkSource *source, unsigned flags, bool compiles) {
    BkProblems problems = {0};
    BkLibrary *library = NULL;
    BkModel *model = bk_check(allocator, &source, 1, flags, &problems);
    uint32_t errors = problems.errors;
    if (compiles && !errors && bk_library_from_model(allocator, model, &library) != BK_OK)
        g_error("the package does not compile");
    bk_library_destroy(library);
    bk_model_free(model);
    bk_problems_clear(&problems);
    return errors;
}

static void parse_with_libxml2(const GPtrArray *texts) {
    g_autoptr(GPtrArray) documents = g_ptr_array_new_full(texts->len, (GDestroyNotify)xmlFreeDoc);
    for (guint i = 0; i < texts->len; i++)
        g_ptr_array_add(documents,
                        xmlReadMemory(texts->pdata[i], (int)strlen(texts->pdata[i]), NULL, NULL, XML_PARSE_NONET));
}

static void load_as_a_game(const char *path) {
    BkLibrary *library = bk_library_create(NULL);
    if (bk_library_add_file(library, path) != BK_OK || bk_library_link(library) != BK_OK)
        g_error("the package does not load");
    bk_library_destroy(library);
}

static void compare_with_libxml2(void) {
    g_autoptr(GPtrArray) texts = start_package();
    make_objects(texts, DEFINITIONS);
    BkSource *source = read_texts(NULL, texts);
    BkProblems problems = {0};
    g_autofree char *folder = g_dir_make_tmp("beckon-XXXXXX", NULL),
                    *path = g_build_filename(folder, "large.beckon", NULL);
    if (bk_store_write_package(source, path, &problems) != BK_OK)
        g_error("%s cannot be written", path);
    static const char *const titles[] = {"libxml2 parses its documents", "a game loads it: read, check, compile",
                                         "reading the XML alone", "the editor checks it again",
                                         "the same, recording references"};
    double best[G_N_ELEMENTS(titles)] = {0};
    for (size_t round = 0; round < ROUNDS * G_N_ELEMENTS(titles); round++) {
        size_t which = round % G_N_ELEMENTS(titles);
        double start = processor_ms();
        if (which == 0)
            parse_with_libxml2(texts);
        else if (which == 1)
            load_as_a_game(path);
        else if (which == 2)
            bk_source_free(read_texts(NULL, texts));
        else
            check(NULL, source, BK_CHECK_WARNINGS | (which == 4 ? BK_CHECK_REFERENCES : 0), false);
        keep_best(&best[which], start);
    }
    printf("A package of %d objects, best of %d, in processor time\n", DEFINITIONS, ROUNDS);
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        printf("  %-40s %7.1f ms  %5.2f x libxml2\n", titles[i], best[i], best[i] / best[0]);
    g_remove(path);
    g_rmdir(folder);
    bk_source_free(source);
}

typedef struct Heap {
    size_t now, peak;
} Heap;

/* Each block starts with its size. */
static void *count_memory(void *user, void *block, size_t size) {
    Heap *heap = user;
    size_t *start = block ? (size_t *)((char *)block - alignof(max_align_t)) : NULL;
    heap->now += size - (start ? *start : 0);
    heap->peak = MAX(heap->peak, heap->now);
    if (!size) {
        g_free(start);
        return NULL;
    }
    start = g_realloc(start, size + alignof(max_align_t));
    *start = size;
    return (char *)start + alignof(max_align_t);
}

typedef struct Growth {
    const char *title;
    void (*make)(GPtrArray *texts, int count);
    int count;
} Growth;

static double measure(const Growth *growth, int count, Heap *heap) {
    g_autoptr(GPtrArray) texts = start_package();
    growth->make(texts, count);
    BkAllocator allocator = {count_memory, heap};
    double best = 0;
    for (int round = 0; round < 3; round++) {
        double start = processor_ms();
        BkSource *source = read_texts(&allocator, texts);
        if (check(&allocator, source, BK_CHECK_WARNINGS, true) && growth->make != make_misspellings)
            g_error("the %s have errors", growth->title);
        bk_source_free(source);
        keep_best(&best, start);
    }
    return best;
}

static void show_growth(void) {
    static const Growth growths[] = {
        {"definitions", make_objects, 5000},
        {"nodes in a graph", make_nodes, 1000},
        {"placements", make_placements, 10000},
        {"parts of one object", make_parts, 2000},
        {"`extends`, in chains of 50", make_chains, 5000},
        {"amendments of one agent", make_amendments, 5000},
        {"graphs that call in a ring", make_calls, 5000},
        {"misspelled references", make_misspellings, 5000},
    };
    printf("\nTen times the content: reading, checking with warnings, and compiling\n");
    for (const Growth *growth = growths; growth < growths + G_N_ELEMENTS(growths); growth++) {
        Heap small = {0}, large = {0};
        double few = measure(growth, growth->count, &small), many = measure(growth, 10 * growth->count, &large);
        printf("  %6d %-28s %7.1f ms %6.1f MiB   time x %4.1f   memory x %4.1f\n", 10 * growth->count, growth->title,
               many, (double)large.peak / (1 << 20), many / few, (double)large.peak / (double)small.peak);
    }
}

int main(void) {
    compare_with_libxml2();
    show_growth();
    return 0;
}
