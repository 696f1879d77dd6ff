/* An offer has one priority for all its objects, and a higher one for those that a `serve` or a `prefer` singles out.
 */
#include "sim/search/ranks.h"

#include "sim/world/effects.h"
#include "sim/world/traits.h"

typedef struct Ranking {
    BkSearch *search;
    const BkOffer *offer; /* with none, `for_all` becomes the highest of all */
    uint32_t first;       /* of the scratch memory's ranks that are its own */
    int32_t for_all;
} Ranking;

/* With `overrides`, it replaces all that came before for the objects that it applies to. */
static void add_rule(Ranking *r, int32_t priority, BkTerms terms, bool overrides) {
    BkScratch *scratch = r->search->scratch;
    BkMatch match = r->offer ? bk_match_labels(r->search->sim, r->offer->type, terms.labels) : BK_ALWAYS_MATCHES;
    bool depends = terms.when && terms.when->reads_object;
    if (!match || (r->offer && !depends && !bk_holds(&r->search->view, terms.when)))
        return;
    if (r->offer && (match == BK_MAY_MATCH || depends || terms.what || terms.object)) {
        BK_PUSH(scratch->pool, scratch->ranks, (BkRank){r->offer, priority, terms});
    } else if (r->offer && overrides) {
        scratch->ranks.count = r->first;
        r->for_all = priority;
    } else if (priority > r->for_all) {
        r->for_all = priority;
    }
}

static void add_prefers(Ranking *r, const BkPrefers *prefers) {
    for (uint32_t i = 0; i < prefers->count; i++) {
        const BkPrefer *prefer = &prefers->items[i];
        if (prefer->reason == r->search->want->reason)
            add_rule(r, prefer->priority,
                     (BkTerms){.labels = prefer->labels, .when = prefer->when, .what = prefer->what}, true);
    }
}

static void add_preferences(Ranking *r) {
    const BkObject *agent = r->search->agent;
    const BkMind *mind = agent->agent->mind;
    const BkBorneList *effects = bk_effects_of(agent);
    add_prefers(r, &agent->type->prefers);
    if (mind && mind->place)
        add_prefers(r, &mind->place->prefers);
    for (uint32_t i = 0; effects && i < effects->count; i++)
        add_prefers(r, &effects->items[i].effect->prefers);
    for (uint32_t i = 0; mind && i < mind->preferences.count; i++) {
        const BkPreference *preference = &mind->preferences.items[i];
        BkMatch match = preference->label && r->offer
                            ? bk_match_label(r->search->sim, r->offer->type, preference->label)
                            : BK_ALWAYS_MATCHES;
        if (preference->reason == r->search->want->reason && match)
            add_rule(r, preference->priority, (BkTerms){.object = preference->object}, match == BK_ALWAYS_MATCHES);
    }
}

void bk_list_ranks(BkSearch *search, const BkOffer *offer) {
    BkScratch *scratch = search->scratch;
    Ranking r = {search, offer, scratch->ranks.count, 0};
    for (uint32_t i = 0; i < offer->interaction->serves.count; i++) {
        const BkServe *serve = &offer->interaction->serves.items[i];
        if (serve->reason == search->want->reason)
            add_rule(&r, serve->priority, (BkTerms){.when = serve->when}, false);
    }
    add_preferences(&r);
    uint32_t kept = r.first;
    for (uint32_t i = r.first; i < scratch->ranks.count; i++)
        if (scratch->ranks.items[i].priority > r.for_all && scratch->ranks.items[i].priority > 0)
            scratch->ranks.items[kept++] = scratch->ranks.items[i];
    scratch->ranks.count = kept;
    if (r.for_all > 0)
        BK_PUSH(scratch->pool, scratch->ranks, (BkRank){.offer = offer, .priority = r.for_all});
}

int32_t bk_top_priority(BkSearch *search) {
    Ranking r = {search, NULL, 0, bk_servers(search)->top_priority};
    add_preferences(&r);
    return r.for_all;
}
