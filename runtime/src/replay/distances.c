/* The distances that a game gave in one tick or call. */
#include "replay/distances.h"

#include "base/vector.h"

/* Of one question, at the most: so that a stream cannot make a chain that takes long to search. */
enum { LEAST_ANSWER_BYTES = 4, LONGEST_SEARCH = 1024 };

typedef struct Answer {
    BkObjectId agent;
    BkVector origin, point;
    double cutoff, distance;
    uint32_t next; /* in its bucket, from 1, in the order in which they were given */
    bool is_used;
} Answer;

void bk_distances_forget(BkDistances *distances) {
    distances->answers.size = distances->buckets.size = 0;
}

void bk_distances_clear(BkDistances *distances) {
    bk_buffer_clear(&distances->answers);
    bk_buffer_clear(&distances->buckets);
}

void bk_distances_take(BkDistances *distances, BkLens *lens) {
    Answer answer = {.agent = bk_take_whole(lens)};
    answer.origin = bk_take_vector(lens);
    answer.cutoff = bk_take_number(lens);
    for (uint32_t count = bk_take_count(lens, LEAST_ANSWER_BYTES); count; count--) {
        answer.point = bk_take_vector(lens);
        answer.distance = bk_take_number(lens);
        if (distances)
            bk_buffer_add(&distances->answers, &answer, sizeof answer);
    }
}

static uint32_t *bucket_of(const BkDistances *distances, BkObjectId agent, BkVector origin, BkVector point) {
    const double numbers[] = {origin.x + 0.0, origin.y + 0.0, origin.z + 0.0,
                              point.x + 0.0,  point.y + 0.0,  point.z + 0.0}; /* -0 is 0 */
    uint64_t hash = bk_checksum(agent, numbers, sizeof numbers);
    return (uint32_t *)distances->buckets.bytes + hash % (distances->buckets.size / sizeof(uint32_t));
}

bool bk_distances_index(BkDistances *distances) {
    uint32_t count = (uint32_t)(distances->answers.size / sizeof(Answer));
    if (!count || distances->answers.failed || !bk_buffer_reserve(&distances->buckets, count * sizeof(uint32_t)))
        return !count && !distances->answers.failed;
    distances->buckets.size = count * sizeof(uint32_t);
    memset(distances->buckets.bytes, 0, distances->buckets.size);
    for (Answer *answers = (Answer *)distances->answers.bytes; count; count--) {
        Answer *answer = &answers[count - 1];
        uint32_t *bucket = bucket_of(distances, answer->agent, answer->origin, answer->point);
        answer->next = *bucket;
        *bucket = count;
    }
    return true;
}

static bool is_exact(const Answer *answer) {
    return !(answer->distance > answer->cutoff) || isinf(answer->distance);
}

/* The next answer to just this question, since a game need not answer alike twice; else the one that says most. */
static Answer *find(const BkDistances *distances, BkObjectId agent, BkVector origin, BkVector point, double cutoff) {
    Answer *answers = (Answer *)distances->answers.bytes, *best = NULL;
    uint32_t index = distances->buckets.size ? *bucket_of(distances, agent, origin, point) : 0;
    for (int tries = 0; index && tries < LONGEST_SEARCH; index = answers[index - 1].next, tries++) {
        Answer *answer = &answers[index - 1];
        if (answer->agent != agent || !bk_same_point(answer->origin, origin) || !bk_same_point(answer->point, point))
            continue;
        if (!answer->is_used && answer->cutoff == cutoff)
            return answer;
        if (!best || (!is_exact(best) && (is_exact(answer) || answer->cutoff > best->cutoff)))
            best = answer;
    }
    return best;
}

double bk_distances_replay(BkDistances *distances, BkObjectId agent, BkVector origin, BkVector point, double cutoff) {
    Answer *answer = find(distances, agent, origin, point, cutoff);
    if (!answer || (!is_exact(answer) && cutoff > answer->cutoff))
        return -1;
    answer->is_used |= answer->cutoff == cutoff;
    return answer->distance;
}

bool bk_distances_know(const BkDistances *distances, BkObjectId agent, BkVector origin, BkVector point,
                       double *distance) {
    const Answer *answer = find(distances, agent, origin, point, NAN);
    *distance = !answer ? 0 : is_exact(answer) ? answer->distance : answer->cutoff + 1e-6;
    return answer && is_exact(answer);
}
