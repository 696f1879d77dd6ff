/* The game's own distances, asked for in batches. */
#include "sim/search/soundings.h"

#include <string.h>

enum { BUCKETS = 256 };

typedef struct Sounding {
    const BkObject *agent;
    BkVector from, to;
    double distance, cutoff;
    bool is_known;
    uint32_t next; /* in its bucket, from 1 */
} Sounding;

typedef struct BkSoundings {
    bool is_open;
    uint32_t round, guessed;
    uint32_t buckets[BUCKETS];
    BK_LIST(Sounding) all;
    BK_LIST(BkVector) points;
    BK_LIST(double) distances;
} BkSoundings;

void bk_soundings_open(BkScratch *scratch, bool keeps_known) {
    if (!scratch->soundings)
        scratch->soundings = BK_TAKE(scratch->pool, BkSoundings);
    BkSoundings *soundings = scratch->soundings;
    if (!keeps_known && soundings->all.count) {
        memset(soundings->buckets, 0, sizeof soundings->buckets);
        soundings->all.count = 0;
    }
    soundings->is_open = true;
    soundings->round = soundings->guessed = 0;
}

static Sounding *sounding_for(BkScratch *scratch, const BkObject *agent, BkVector from, BkVector to) {
    BkSoundings *soundings = scratch->soundings;
    uint32_t *bucket = &soundings->buckets[(uint64_t)(int64_t)(to.x * 31 + to.y * 7) % BUCKETS];
    for (uint32_t i = *bucket; i; i = soundings->all.items[i - 1].next)
        if (bk_same_point(soundings->all.items[i - 1].to, to) && soundings->all.items[i - 1].agent == agent &&
            bk_same_point(soundings->all.items[i - 1].from, from))
            return &soundings->all.items[i - 1];
    BK_PUSH(scratch->pool, soundings->all, (Sounding){.agent = agent, .from = from, .to = to, .next = *bucket});
    *bucket = soundings->all.count;
    return &soundings->all.items[*bucket - 1];
}

/* A gloomy guess makes the search look further, so that its next round seldom needs more. */
static double guess(const BkSoundings *soundings, double straight) {
    return soundings->round == 0 ? 1.5 * straight + 2 : soundings->round == 1 ? 4 * straight + 16 : BK_UNREACHABLE;
}

void bk_sound(const BkSim *sim, BkScratch *scratch, const BkObject *agent, BkVector from, const BkVector *points,
              uint32_t count, double cutoff, double *distances) {
    BkSoundings *soundings = scratch->soundings;
    if (!soundings || !soundings->is_open) {
        bk_nav_distances(bk_nav_query(sim, scratch, agent), from, points, count, cutoff, distances);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        Sounding *sounding = sounding_for(scratch, agent, from, points[i]);
        sounding->is_known &= sounding->distance <= sounding->cutoff || cutoff <= sounding->cutoff;
        if (!sounding->is_known) {
            sounding->cutoff = bk_max(sounding->cutoff, cutoff);
            sounding->distance = guess(soundings, bk_distance(from, points[i]));
            soundings->guessed++;
        }
        distances[i] = sounding->distance;
    }
}

static bool is_wanted_from(const Sounding *sounding, BkObjectId agent, BkVector from) {
    return !sounding->is_known && sounding->agent->id == agent && bk_same_point(sounding->from, from);
}

static void ask_from(BkNavQuery query, BkSoundings *soundings, uint32_t first) {
    BkVector from = soundings->all.items[first].from;
    double cutoff = 0;
    soundings->points.count = 0;
    for (uint32_t i = first; i < soundings->all.count; i++)
        if (is_wanted_from(&soundings->all.items[i], query.agent, from)) {
            BK_PUSH(query.pool, soundings->points, soundings->all.items[i].to);
            cutoff = bk_max(cutoff, soundings->all.items[i].cutoff);
        }
    BK_RESERVE(query.pool, soundings->distances, soundings->points.count);
    bk_nav_distances(query, from, soundings->points.items, soundings->points.count, cutoff, soundings->distances.items);
    for (uint32_t i = first, answer = 0; i < soundings->all.count; i++) {
        Sounding *sounding = &soundings->all.items[i];
        if (is_wanted_from(sounding, query.agent, from))
            *sounding = (Sounding){sounding->agent, from, sounding->to,  soundings->distances.items[answer++],
                                   cutoff,          true, sounding->next};
    }
}

bool bk_soundings_take(const BkSim *sim, BkScratch *scratch) {
    BkSoundings *soundings = scratch->soundings;
    soundings->is_open = soundings->guessed;
    for (uint32_t i = 0; soundings->guessed && i < soundings->all.count; i++)
        if (!soundings->all.items[i].is_known)
            ask_from(bk_nav_query(sim, scratch, soundings->all.items[i].agent), soundings, i);
    soundings->guessed = 0;
    soundings->round++;
    return soundings->is_open;
}
