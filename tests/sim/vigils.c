/* A wait or a trigger that sleeps while its condition cannot hold ends in the very tick in which one that is always
 * asked does. Each condition gets a world of walkers, which a game meddles with. */
#include "sim/fixture.h"

enum { WALKERS = 6, SIDE = 24, WALL = 9, TICKS = 6000 };

static const char *const CONDITIONS[] = {
    "distance(me, me.friend) &lt; 4",
    "distance(me.friend, me.friend.friend) > 14",
    "distance(me, world.chief) &lt; me.score",
    "me.friend.rest &lt; 30",
    "me.friend.rest > 95",
    "me.friend.score > 6",
    "me.friend == none",
    "is(me.friend, 'odd') and me.rest &lt; 60",
    "near(me, 'walker', 3) != none",
    "near(me, 'odd', 6) != none",
    "how_many('post', me, 5) > 0",
    "near(me.friend, 'odd', 5) != none",
    "area(me) == 'yard'",
    "area(me.friend) != area(me)",
    "not sees(me, me.friend) and me.friend != none",
    "sees(me.friend, world.chief)",
    "world.time > 30 and users(me.friend) == 0",
    "me.score > 7 or sees(me, me.friend) and me.score > 4",
    "distance(me, me.friend) > 3 and me.score > 5",
    "how_many('post', me, 8) == 2",
    "near(me, 'post', 9).score > 4",
    "near(me.friend, 'walker', me.score) == me",
    "how_many('walker', me, 6) > 1",
    "me.score / 3 > how_many('walker', me.friend, 9)",
    "sees(me, near(me, 'odd', 5))",
    "how_many('odd') == 3",
    "how_many('post') % 2 == 1",
    "owner(me.friend) != none",
    "owner(me.friend).rest > 50",
    "relation(me, me.friend, 'liking') > 4",
    "relation(me.friend, me, 'liking') > 4",
    "jobs('chore') == 2",
    "jobs('chore', me.friend) > 0",
    "holder(me.friend) != none",
    "held(me.friend, 'odd') != none",
    "held(me, 'post') == none and me.score > 4",
    "held(me, 'post') != none",
    "changed(me.friend)",
    "remembered(me.friend, 'score') > 4",
    "in_front(me, me.friend)",
    "in_front(me.friend, me)",
    "area_sum(me, 'dirt') % 2 > 0.9",
    "area_sum(me, 'score') > 6",
    "if(me.score > 4, me.friend, world.chief).score > 4",
    "members() == 2",
    "member(0) == me and members() == 1",
    "random(0, 1) > 0.9 and me.score > 4",
};

/* A friend is made to do it, and so takes no turn of its own for it. */
#define DEED(name, node)                                                                                               \
    "<interaction id='" name "' self='true'><graph><" node " id='it' on='me.friend'/></graph></interaction>"

#define DEEDS                                                                                                          \
    DEED("lift", "pick_up what=\"near(me, 'post', 30)\"")                                                              \
    DEED("drop", "set_down") DEED("note", "remember what='me.friend.friend'") DEED("face", "turn to='world.chief'")

static BkLibrary *library_for(const char *condition, bool has_opaque) {
    const char *when = strstr(condition, "random") ? "me.score > 4" : condition; /* only a node may draw */
    g_autoptr(GPtrArray) documents = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(documents, g_strdup("<package id='vigils' format='2' version='1.0.0'>"
                                        "<attribute id='chief' type='object'/></package>"));
    g_ptr_array_add(documents, g_strdup("<reason id='muse'><trigger when='world.time > 190' for='odd'/></reason>"));
    g_ptr_array_add(documents, g_strdup("<reason id='chore'/>"));
    g_ptr_array_add(documents, g_strdup("<object id='stain'><attribute id='dirt' type='number' value='3'/></object>"));
    g_ptr_array_add(documents, g_strdup("<need id='rest' per_hour='-400'/>"));
    g_ptr_array_add(documents, g_strdup_printf("<reason id='react'><trigger when=\"%s\" every='4s'/></reason>", when));
    g_ptr_array_add(documents, g_strdup_printf("<object id='post' size='3 3' %s><slot id='foot' "
                                               "capacity='2'/><attribute id='score' type='number' watched='true'/>"
                                               "<interaction id='chat'><advertise need='rest' amount='60'/>"
                                               "<gather min='1' radius='20' wait='1m'/>"
                                               "<graph><satisfy id='chat' over='1m'/></graph></interaction>"
                                               "<interaction id='lean'><advertise need='rest' amount='70'/>"
                                               "<graph><satisfy id='lean' over='2m'/></graph></interaction></object>",
                                               has_opaque ? "opaque='me.score > 4'" : ""));
    g_ptr_array_add(
        documents,
        g_strdup_printf(
            "<agent id='walker' speed='12'><has need='rest'/><choice threshold='25'/>"
            "<attribute id='friend' type='object' watched='true'/><attribute id='score' type='number' watched='true'/>"
            "%s<interaction id='start' self='true'><serve reason='react' priority='1'/>"
            "<graph><go id='off' roam='9' next='calm' else='calm'/><wait id='calm' for='30s'/></graph></interaction>"
            "<main><wait id='watch' until=\"%s\" next='tell'/><say id='tell' text='now' next='pause'/>"
            "<wait id='pause' for='40s'/></main></agent>",
            DEEDS, condition));
    return library_of(documents);
}

static BkVector any_point(GRand *rand) {
    return (BkVector){g_rand_double(rand) * SIDE, g_rand_double(rand) * SIDE, 0};
}

static void populate(BkWorld *world, GRand *rand, BkObjectId *objects, int index) {
    BkVector at = any_point(rand);
    bool is_post = index < WALKERS + 3 || g_rand_int_range(rand, 0, 3) == 0;
    objects[index] = create(world, index < WALKERS ? "walker" : is_post ? "post" : "stain", at.x, at.y);
}

static void post_chore(BkWorld *world, BkObjectId poster) {
    BkPosting posting;
    bk_posting_init(&posting, sizeof posting);
    posting.reason = "chore";
    posting.poster = poster;
    posting.expires = 5;
    assert_ok(bk_job_post(world, &posting, &(BkJobId){0}));
}

static void meddle(BkWorld *world, GRand *rand, BkObjectId *objects) {
    int index = g_rand_int_range(rand, 0, 2 * WALKERS);
    BkObjectId any = objects[index], walker = objects[index % WALKERS];
    BkValue other = {.type = BK_OBJECT, .object = objects[g_rand_int_range(rand, 0, WALKERS + 2)]};
    switch (g_rand_int_range(rand, 0, 100)) {
    case 0:
        assert_ok(bk_objects_move(world, &(BkMove){.object = any, .position = any_point(rand)}, 1));
        break;
    case 1:
        set_number(world, walker, "rest", g_rand_double(rand) * 100);
        break;
    case 2:
        set_number(world, any, strcmp(info_of(world, any).definition, "stain") ? "score" : "dirt",
                   g_rand_double(rand) * 9);
        break;
    case 3:
        assert_ok(bk_object_set_tag(world, any, "odd", g_rand_boolean(rand)));
        break;
    case 4:
        assert_ok(bk_object_destroy(world, any));
        populate(world, rand, objects, index);
        break;
    case 5:
        assert_ok(bk_world_set(world, "chief", &other));
        break;
    case 6:
        assert_ok(bk_agent_set_autonomous(world, walker, g_rand_int_range(rand, 0, 4) > 0));
        break;
    case 7:
    case 8:
    case 9:
        assert_ok(bk_object_set(world, walker, "friend", &other));
        break;
    case 10: {
        BkVector from = any_point(rand), to = any_point(rand);
        assert_ok(bk_world_set_area(world, index % 2 ? "yard" : "hall", &from, &to));
        break;
    }
    case 11: {
        uint8_t tiles[WALL];
        memset(tiles, g_rand_int_range(rand, 0, 3) ? BK_TILE_FLOOR : BK_TILE_WALL, sizeof tiles);
        assert_ok(bk_world_set_tiles(world, 0, 4 * (uint32_t)(index % WALKERS) + 2, index < WALKERS ? 2 : 13, 1, WALL,
                                     tiles, WALL));
        break;
    }
    case 12:
        assert_ok(
            bk_object_set_owner(world, any, g_rand_boolean(rand) ? objects[g_rand_int_range(rand, 0, WALKERS)] : 0));
        break;
    case 13:
    case 14:
        assert_ok(bk_object_set_relation(world, walker, other.object, "liking", g_rand_double(rand) * 9));
        break;
    case 15:
        post_chore(world, any);
        break;
    case 16: {
        BkMove turn = {any, info_of(world, any).position, {g_rand_double(rand) - 0.5, g_rand_double(rand) - 0.5, 0}};
        assert_ok(bk_objects_move(world, &turn, 1));
        break;
    }
    case 17:
    case 18:
    case 19: {
        static const char *const NAMES[] = {"lift", "drop", "drop", "note", "face"};
        order(world, walker, request_for(NULL, walker, NAMES[g_rand_int_range(rand, 0, G_N_ELEMENTS(NAMES))]));
        break;
    }
    default:
        break;
    }
}

/* The events of each tick, and the hash after it. */
static GPtrArray *story_of(BkLibrary *library, guint32 seed, bool is_always_asked) {
    g_autoptr(BkWorld) world = world_from(library, world_def(NULL));
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    GPtrArray *story = g_ptr_array_new_with_free_func(g_free);
    BkObjectId objects[2 * WALKERS];
    bk_world_use_plain_scan(world, is_always_asked);
    static const uint8_t ground[(SIDE + 1) * (SIDE + 1)];
    assert_ok(bk_world_set_floor(world, 0, SIDE + 1, SIDE + 1, ground, sizeof ground));
    for (int i = 0; i < 2 * WALKERS; i++)
        populate(world, rand, objects, i);
    for (int tick = 0; tick < TICKS; tick++) {
        meddle(world, rand, objects);
        g_autofree char *events = play(world, 1);
        g_ptr_array_add(story, g_strdup_printf("%s%d: %" G_GINT64_MODIFIER "x", events, tick, hash_of(world)));
    }
    return story;
}

static void ends_as_if_always_asked(gconstpointer condition) {
    g_test_message("%s", (const char *)condition);
    guint32 first = 1, last = 2;
    guint ends = 0, reactions = 0;
    read_chosen_seeds(&first, &last);
    for (guint32 seed = first; seed <= last; seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(BkLibrary) library = library_for(condition, seed % 2);
        g_autoptr(GPtrArray) sleeping = story_of(library, seed, false);
        g_autoptr(GPtrArray) asked = story_of(library, seed, true);
        for (guint i = 0; i < TICKS; i++) {
            g_assert_cmpstr(sleeping->pdata[i], ==, asked->pdata[i]);
            ends += count_in(asked->pdata[i], " said ");
            reactions += count_in(asked->pdata[i], " react");
        }
    }
    g_assert_cmpuint(ends, >, 5 * (guint64)(last - first + 1));
    g_assert_cmpuint(reactions, >, 5 * (guint64)(last - first + 1));
}

static void what_is_moved_between_two_ends_a_wait_on_their_sight(void) {
    g_autoptr(BkLibrary) library = library_for("not sees(me, me.friend) and me.friend != none", true);
    g_autoptr(BkWorld) world = world_from(library, world_def(NULL));
    BkObjectId post = create(world, "post", 50, 50), one = create(world, "walker", 0, 0),
               other = create(world, "walker", 9, 0);
    set_number(world, post, "score", 9);
    assert_ok(bk_object_set(world, one, "friend", &(BkValue){.type = BK_OBJECT, .object = other}));
    g_autofree char *before = play(world, 10);
    assert_ok(bk_objects_move(world, &(BkMove){.object = post, .position = {4, 0, 0}}, 1));
    g_autofree char *after = play(world, 1);
    g_assert_cmpuint(count_in(before, " said "), ==, 0);
    g_assert_cmpuint(count_in(after, " said "), ==, 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CONDITIONS); i++) {
        g_autofree char *path = g_strdup_printf("/vigils/a-sleeping-condition-ends-as-if-always-asked/%zu", i + 1);
        g_test_add_data_func(path, CONDITIONS[i], ends_as_if_always_asked);
    }
    g_test_add_func("/vigils/what-is-moved-between-two-ends-a-wait-on-their-sight",
                    what_is_moved_between_two_ends_a_wait_on_their_sight);
    return g_test_run();
}
