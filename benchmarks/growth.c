/* Measures how the time and memory of loading grow with each kind of content, and a report's time with its length. */
#include "api/inspect.h"
#include "core/report/report.h"
#include "toilet.h"
#include "xml/xml.h"

#include <glib.h>
#include <stdalign.h>
#include <stdio.h>
#include <time.h>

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
        add(texts, NUMBERED_TOILET, i);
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

/* Checks, and compiles what has no errors. Returns the errors. */
static uint32_t check(const BkAllocator *allocator, const BkSource *source) {
    BkProblems problems = {0};
    BkLibrary *library = NULL;
    BkModel *model = bk_check(allocator, &source, 1, BK_CHECK_WARNINGS, &problems);
    uint32_t errors = problems.errors;
    if (!errors && bk_library_from_model(allocator, model, &library) != BK_OK)
        g_error("the package does not compile");
    bk_library_destroy(library);
    bk_model_free(model);
    bk_problems_clear(&problems);
    return errors;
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
        if (check(&allocator, source) && growth->make != make_misspellings)
            g_error("the %s have errors", growth->title);
        bk_source_free(source);
        keep_best(&best, start);
    }
    return best;
}

/* Five doors each let in a customer a minute, who buys, drops litter and leaves. */
static void make_shop(GPtrArray *texts) {
    add(texts, "<need id='wish' start='10' per_hour='-60'/>");
    add(texts, "<object id='door'><main><create id='open' object='customer' next='shut'/><wait id='shut' for='1m'/>"
               "</main></object>");
    add(texts, "<agent id='customer'><has need='wish'/><main><wait id='stay' for='3m' next='leave'/>"
               "<destroy id='leave' what='me'/></main></agent>");
    add(texts,
        "<object id='litter'><main><wait id='lie' for='5m' next='go'/><destroy id='go' what='me'/></main></object>");
    add(texts,
        "<object id='till'><slot id='front' capacity='3'/><interaction id='buy'><advertise need='wish' amount='20'/>"
        "<graph><satisfy id='pay' over='50s' next='drop'/><create id='drop' object='litter'/></graph>"
        "</interaction></object>");
    g_autoptr(GString) places = g_string_new("");
    for (int i = 0; i < 5; i++)
        g_string_append_printf(places, "<place object='door' at='%d 0'/><place object='till' at='%d 3'/>", 30 * i,
                               30 * i);
    add(texts, "<scene id='shop'>%s</scene>", places->str);
}

/* It runs on a thread of its own, so this goes by the whole process's time. */
static double time_report(const EdReportContent *content, int days) {
    clock_t start = clock();
    EdReportOptions options = {.scene = "shop", .minutes = days * 1440, .first_seed = 1, .seed_count = 1, .threads = 1};
    g_autoptr(EdReport) report = ed_report_run(content, &options, NULL, NULL);
    g_free(ed_report_html(report, NULL));
    return (double)(clock() - start) * 1e3 / CLOCKS_PER_SEC;
}

static void measure_report(void) {
    g_autoptr(GPtrArray) texts = start_package();
    make_shop(texts);
    BkSource *source = read_texts(NULL, texts);
    BkProblems problems = {0};
    BkModel *model = bk_check(NULL, (const BkSource *[]){source}, 1, 0, &problems);
    EdReportContent *content = ed_report_content_new(model, "Shop", NULL);
    double few = time_report(content, 3), many = time_report(content, 30);
    printf("A report on a shop whose customers come and go\n  30 days against 3: %.0f ms, time x %.1f\n", many,
           many / few);
    ed_report_content_free(content);
    bk_model_free(model);
    bk_problems_clear(&problems);
    bk_source_free(source);
}

int main(void) {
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
    printf("Ten times the content: reading, checking with warnings, and compiling\n");
    for (const Growth *growth = growths; growth < growths + G_N_ELEMENTS(growths); growth++) {
        Heap small = {0}, large = {0};
        double few = measure(growth, growth->count, &small), many = measure(growth, 10 * growth->count, &large);
        printf("  %6d %-28s %7.1f ms %6.1f MiB   time x %4.1f   memory x %4.1f\n", 10 * growth->count, growth->title,
               many, (double)large.peak / (1 << 20), many / few, (double)large.peak / (double)small.peak);
    }
    measure_report();
    return 0;
}
