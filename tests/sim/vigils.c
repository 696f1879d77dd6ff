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
};

static BkLibrary *library_for(const char *condition) {
    g_autoptr(GPtrArray) documents = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(documents, g_strdup("<package id='vigils' format='2' version='1.0.0'>"
                                        "<attribute id='chief' type='object'/></package>"));
    g_ptr_array_add(documents, g_strdup("<reason id='muse'><trigger when='world.time > 190' for='odd'/></reason>"));
    g_ptr_array_add(documents, g_strdup("<need id='rest' per_hour='-400'/>"));
    g_ptr_array_add(documents,
                    g_strdup_printf("<reason id='react'><trigger when=\"%s\" every='4s'/></reason>", condition));
    g_ptr_array_add(documents, g_strdup("<object id='post' size='3 3' opaque='me.score > 4'><slot id='foot' "
                                        "capacity='2'/><attribute id='score' type='number'/>"
                                        "<interaction id='lean'><advertise need='rest' amount='70'/>"
                                        "<graph><satisfy id='lean' over='2m'/></graph></interaction></object>"));
    g_ptr_array_add(
        documents,
        g_strdup_printf(
            "<agent id='walker' speed='12'><has need='rest'/><choice threshold='25'/>"
            "<attribute id='friend' type='object'/><attribute id='score' type='number'/>"
            "<interaction id='start' self='true'><serve reason='react' priority='1'/>"
            "<graph><go id='off' roam='9' next='calm' else='calm'/><wait id='calm' for='30s'/></graph></interaction>"
            "<main><wait id='watch' until=\"%s\" next='tell'/><say id='tell' text='now' next='pause'/>"
            "<wait id='pause' for='40s'/></main></agent>",
            condition));
    return library_of(documents);
}

static BkVector any_point(GRand *rand) {
    return (BkVector){g_rand_double(rand) * SIDE, g_rand_double(rand) * SIDE, 0};
}

static void populate(BkWorld *world, GRand *rand, BkObjectId *objects, int index) {
    BkVector at = any_point(rand);
    objects[index] = create(world, index < WALKERS ? "walker" : "post", at.x, at.y);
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
        set_number(world, any, "score", g_rand_double(rand) * 9);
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
    default:
        break;
    }
}

/* The events of each tick, and the hash after it. */
static GPtrArray *story_of(BkLibrary *library, bool is_always_asked) {
    g_autoptr(BkWorld) world = world_from(library, world_def(NULL));
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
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
    g_autoptr(BkLibrary) library = library_for(condition);
    g_autoptr(GPtrArray) sleeping = story_of(library, false);
    g_autoptr(GPtrArray) asked = story_of(library, true);
    guint ends = 0, reactions = 0;
    for (guint i = 0; i < TICKS; i++) {
        g_assert_cmpstr(sleeping->pdata[i], ==, asked->pdata[i]);
        ends += count_in(asked->pdata[i], " said ");
        reactions += count_in(asked->pdata[i], " react");
    }
    g_assert_cmpuint(ends, >, 5);
    g_assert_cmpuint(reactions, >, 5);
}

static void what_is_moved_between_two_ends_a_wait_on_their_sight(void) {
    g_autoptr(BkLibrary) library = library_for("not sees(me, me.friend) and me.friend != none");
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
