/* Series: how needs and tracked attributes have gone. */
#include "core/session/series.h"

#include "core/base/ids.h"
#include "core/world/objects.h"

static const double SAMPLE_MINUTES = 2;

typedef struct Series {
    char *name;
    GArray *samples;
} Series;

typedef struct Subject {
    BkObjectId object;
    uint64_t sampled; /* last */
    GArray *series;
} Subject;

struct EdPlots {
    GHashTable *subjects; /* a set */
    uint64_t next_sample;
};

static void clear_series(gpointer data) {
    g_ref_string_release(((Series *)data)->name);
    g_array_unref(((Series *)data)->samples);
}

static void free_subject(gpointer subject) {
    g_array_unref(((Subject *)subject)->series);
    g_free(subject);
}

EdPlots *ed_plots_new(void) {
    EdPlots *plots = g_new0(EdPlots, 1);
    plots->subjects = g_hash_table_new_full(ed_id_hash, g_int64_equal, free_subject, NULL);
    return plots;
}

void ed_plots_free(EdPlots *plots) {
    g_hash_table_unref(plots->subjects);
    g_free(plots);
}

static GArray *find_samples(const Subject *subject, const char *name) {
    for (guint i = 0; subject && i < subject->series->len; i++)
        if (g_str_equal(g_array_index(subject->series, Series, i).name, name))
            return g_array_index(subject->series, Series, i).samples;
    return NULL;
}

const GArray *ed_plots_samples(const EdPlots *plots, BkObjectId object, const char *name) {
    return find_samples(g_hash_table_lookup(plots->subjects, &object), name);
}

double ed_value_height(const BkValue *value) {
    return value->type == BK_FLAG ? value->flag : value->type == BK_NUMBER ? value->number : 0;
}

/* ---- Sampling ---- */

/* Drops every second sample of the older half. */
static void thin_samples(GArray *samples) {
    guint kept = 0;
    for (guint i = 0; i < samples->len; i++)
        if (i % 2 == 0 || i >= samples->len / 2)
            g_array_index(samples, EdSample, kept++) = g_array_index(samples, EdSample, i);
    g_array_set_size(samples, kept);
}

static void add_sample(Subject *subject, const char *name, const BkValue *value) {
    GArray *samples = find_samples(subject, name);
    if (!samples) {
        samples = g_array_new(FALSE, FALSE, sizeof(EdSample));
        g_array_append_vals(subject->series, &(Series){g_ref_string_new_intern(name), samples}, 1);
    }
    if (samples->len >= ED_MAX_SAMPLES)
        thin_samples(samples);
    EdSample sample = {(float)subject->sampled, (float)ed_value_height(value)};
    g_array_append_val(samples, sample);
}

/* Returns whether the object has anything to plot. */
static bool sample_object(EdPlots *plots, const BkWorld *world, const EdVersion *version, BkObjectId object,
                          uint64_t tick) {
    const GPtrArray *tracked = NULL;
    if (g_hash_table_size(version->tracked))
        tracked = g_hash_table_lookup(version->tracked, object ? ed_object_info(world, object).definition : "");
    BkProperty each;
    bool has_need = object && bk_object_property(world, object, BK_PROPERTY_NEED, 0, &each, sizeof each);
    if (!has_need && !tracked)
        return false;
    Subject *subject = g_hash_table_lookup(plots->subjects, &object);
    if (!subject) {
        subject = g_memdup2(&(Subject){object, tick, g_array_new(FALSE, FALSE, sizeof(Series))}, sizeof *subject);
        g_array_set_clear_func(subject->series, clear_series);
        g_hash_table_add(plots->subjects, subject);
    }
    subject->sampled = tick;
    for (uint32_t i = 1; has_need;
         has_need = bk_object_property(world, object, BK_PROPERTY_NEED, i++, &each, sizeof each))
        add_sample(subject, each.name, &each.value);
    for (guint i = 0; tracked && i < tracked->len; i++)
        if ((object ? bk_object_get(world, object, tracked->pdata[i], &each.value)
                    : bk_world_get(world, tracked->pdata[i], &each.value)) == BK_OK)
            add_sample(subject, tracked->pdata[i], &each.value);
    return true;
}

static gboolean is_gone(gpointer subject, gpointer value G_GNUC_UNUSED, gpointer tick) {
    return ((const Subject *)subject)->sampled < *(const uint64_t *)tick;
}

void ed_plots_sample(EdPlots *plots, const BkWorld *world, const EdVersion *version, uint64_t tick) {
    if (tick < plots->next_sample)
        return;
    g_autoptr(GArray) objects = ed_world_objects(world);
    guint living = sample_object(plots, world, version, 0, tick);
    for (guint i = 0; i < objects->len; i++)
        living += sample_object(plots, world, version, g_array_index(objects, BkObjectId, i), tick);
    if (g_hash_table_size(plots->subjects) > living + ED_MAX_GONE_PLOTS)
        g_hash_table_foreach_remove(plots->subjects, is_gone, &tick);
    plots->next_sample = tick + bk_world_ticks(world, SAMPLE_MINUTES);
}

static void cut_subject(gpointer data, gpointer value G_GNUC_UNUSED, gpointer last) {
    Subject *subject = data;
    uint64_t tick = *(const uint64_t *)last;
    subject->sampled = MIN(subject->sampled, tick);
    for (guint i = 0; i < subject->series->len; i++) {
        GArray *samples = g_array_index(subject->series, Series, i).samples;
        while (samples->len > 0 && g_array_index(samples, EdSample, samples->len - 1).tick > (float)tick)
            g_array_set_size(samples, samples->len - 1);
    }
}

void ed_plots_cut(EdPlots *plots, uint64_t tick) {
    g_hash_table_foreach(plots->subjects, cut_subject, &tick);
    plots->next_sample = tick;
}
