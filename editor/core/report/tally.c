/* Knows who is there while one seed runs. */
#include "core/report/tally.h"

#include "core/base/ids.h"
#include "core/wording/story.h"

static void free_use(void *data) {
    g_free(((EdUse *)data)->name);
    g_free(data);
}

static void free_kind(void *data) {
    EdKindTally *kind = data;
    g_hash_table_unref(kind->uses);
    g_hash_table_unref(kind->time);
    g_ptr_array_unref(kind->needs);
    g_ptr_array_unref(kind->tracked);
    g_free(kind);
}

static void free_thing(void *data) {
    EdThing *thing = data;
    g_clear_pointer(&thing->engagements, g_array_unref);
    g_clear_pointer(&thing->effects, g_array_unref);
    g_clear_pointer(&thing->stock, g_array_unref);
    g_free(thing);
}

void ed_tally_init(EdTally *tally, const EdReportContent *content, BkWorld *world, guint64 seed, double minutes) {
    BkWorldInfo info = {0};
    bk_world_info(world, &info, sizeof info);
    *tally = (EdTally){
        .content = content,
        .world = world,
        .figures = ed_report_new(&seed, 1),
        .ticks = bk_world_ticks(world, minutes),
        .ticks_per_minute = info.ticks_per_minute,
        .texts = g_string_chunk_new(4096),
        .kinds = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_kind),
        .things = g_hash_table_new_full(ed_id_hash, g_int64_equal, NULL, free_thing),
        .sampled = g_array_new(FALSE, FALSE, sizeof(BkObjectId)),
        .levels = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .next_searches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .jobs = g_hash_table_new_full(ed_id_hash, g_int64_equal, NULL, g_free),
    };
}

void ed_tally_clear(EdTally *tally) {
    ed_report_free(tally->figures);
    g_string_chunk_free(tally->texts);
    g_hash_table_unref(tally->kinds);
    g_hash_table_unref(tally->things);
    g_array_unref(tally->sampled);
    g_hash_table_unref(tally->levels);
    g_hash_table_unref(tally->next_searches);
    g_hash_table_unref(tally->jobs);
}

const char *ed_tally_label(const EdTally *tally, BkObjectId object) {
    char label[BK_LABEL_SIZE];
    char *number = strchr(bk_object_label(tally->world, object, label), '#');
    if (number)
        number[1] = '\0';
    return g_string_chunk_insert_const(tally->texts, label);
}

EdUse *ed_tally_use(const EdTally *tally, const EdKindTally *kind, const char *interaction) {
    EdUse *use = g_hash_table_lookup(kind->uses, interaction);
    if (use)
        return use;
    EdReportRow *row = ED_TALLY_ROW(tally, ED_SECTION_INTERACTIONS, (char *)kind->id, (char *)interaction);
    use = g_new(EdUse, 1);
    *use = (EdUse){g_strconcat(kind->id, ".", interaction, NULL), row->values, NULL};
    g_hash_table_insert(kind->uses, row->part, use);
    return use;
}

EdKindTally *ed_tally_kind(const EdTally *tally, const char *definition) {
    EdKindTally *kind = g_hash_table_lookup(tally->kinds, definition);
    if (kind)
        return kind;
    kind = g_new(EdKindTally, 1);
    *kind = (EdKindTally){.id = g_string_chunk_insert_const(tally->texts, definition),
                          .info = g_hash_table_lookup(tally->content->kinds, definition),
                          .uses = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_use),
                          .time = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                          .needs = g_ptr_array_new(),
                          .tracked = g_ptr_array_new()};
    g_hash_table_insert(tally->kinds, (void *)kind->id, kind);
    /* What is on offer gets its rows, so that what nobody uses shows as zero. */
    for (guint i = 0; i < kind->info->offers->len; i++) {
        const EdOffer *offer = &g_array_index(kind->info->offers, EdOffer, i);
        EdUse *use = ed_tally_use(tally, kind, offer->interaction);
        if (offer->gathers)
            use->gatherings = ED_TALLY_ROW(tally, ED_SECTION_GATHERINGS, use->name)->values;
        if (offer->reason)
            ED_TALLY_ROW(tally, ED_SECTION_LADDERS, offer->reason, use->name, .priority = offer->priority);
    }
    return kind;
}

EdThing *ed_tally_thing(const EdTally *tally, BkObjectId id) {
    return g_hash_table_lookup(tally->things, &id);
}

void ed_tally_meet(const EdTally *tally, const BkEvent *created) {
    EdThing *thing = g_new(EdThing, 1);
    *thing = (EdThing){.id = created->object,
                       .kind = ed_tally_kind(tally, created->text),
                       .born = created->tick,
                       .counted = created->tick};
    g_hash_table_replace(tally->things, &thing->id, thing);
    ed_tally_first_stock(tally, thing);
    const EdKindInfo *info = thing->kind->info;
    if (info->is_agent || info->tracked->len)
        g_array_append_val(tally->sampled, thing->id);
    if (!info->offers->len)
        return;
    thing->label = ed_tally_label(tally, thing->id);
    thing->counts = ED_TALLY_ROW(tally, ED_SECTION_OBJECTS, (char *)thing->label, (char *)thing->kind->id)->values;
}

void ed_tally_forget_if_done(const EdTally *tally, EdThing *thing) {
    if (thing->is_gone && !thing->open_runs)
        g_hash_table_remove(tally->things, &thing->id);
}

double *ed_tally_witness(const EdTally *tally, EdReportRow *row, const BkEvent *event) {
    if (row->example.seed)
        return row->values;
    char label[BK_LABEL_SIZE];
    BkObjectId who = event->agent ? event->agent : event->object;
    const EdThing *thing = ed_tally_thing(tally, who);
    g_autofree char *sentence = ed_story_sentence(tally->world, event);
    ed_moment_set(&row->example, &(EdMoment){tally->figures->seeds[0], event->tick,
                                             .agent = who ? (char *)bk_object_label(tally->world, who, label) : NULL,
                                             .text = sentence, .kind = thing ? (char *)thing->kind->id : NULL,
                                             .reason = (char *)event->reason, .graph = (char *)event->graph,
                                             .node = (char *)event->node, .field = (char *)event->field});
    return row->values;
}
