/* Floors, and walls that change. */
#include "inn.h"

#include <math.h>

static BkFloorInfo floor_of(const BkWorld *world, uint32_t index) {
    BkFloorInfo floor;
    g_assert_true(bk_world_floor(world, index, &floor, sizeof floor));
    return floor;
}

static double distance_to(BkWorld *world, const char *object) {
    BkRequest request = request_for(NULL, named(world, object), "stand");
    BkOption option;
    return bk_agent_find(world, named(world, "ann"), &request, &option, sizeof option) ? -1 : option.distance;
}

static void solids_areas_and_near_keep_to_their_floor(void) {
    g_autoptr(BkWorld) world = two_rooms(0);
    put(world, "crate", NULL, (BkVector){4, 0, 4});
    g_assert_cmpuint(floor_of(world, 0).tiles[4], ==, BK_TILE_FLOOR);
    g_assert_cmpuint(floor_of(world, 1).tiles[4], ==, BK_TILE_SOLID);
    assert_holds(world, "area(ann) == 'hall' and near(ann, 'crate', 50) == none");
    assert_ok(bk_objects_move(world, &(BkMove){.object = named(world, "ann"), .position = {1, 0, 3}}, 1));
    assert_holds(world, "area(ann) == 'attic' and near(ann, 'crate', 50) != none and near(ann, 'guest', 50) == none");
    g_assert_cmpfloat(distance_to(world, "mat"), ==, -1);
}

static void a_position_is_on_the_highest_floor_not_above_it(void) {
    static const double HEIGHTS[] = {-50, 0, 2.9, 3, 6.5, 7, 1e9};
    static const uint32_t FLOORS[] = {0, 0, 0, 1, 1, 2, 2};
    g_autoptr(BkWorld) world = two_rooms(0);
    assert_ok(bk_world_set_floor(world, 7, 0, 0, NULL, 0));
    for (size_t i = 0; i < G_N_ELEMENTS(HEIGHTS); i++) {
        uint32_t index;
        assert_ok(bk_world_floor_at(world, HEIGHTS[i], &index));
        g_assert_cmpuint(index, ==, FLOORS[i]);
    }
}

static void a_game_lays_floors_under_what_is_there(void) {
    g_autoptr(BkLibrary) library = library_at("nav/inn");
    g_autoptr(BkWorld) world = world_from(library, world_def(NULL));
    put(world, "guest", "ann", (BkVector){0, 0, 0});
    put(world, "ladder", NULL, (BkVector){4, 0, 0});
    put(world, "mat", "loft", (BkVector){0, 0, 3});
    g_assert_cmpfloat(distance_to(world, "loft"), ==, 3);
    assert_ok(bk_world_set_floor(world, 3, 5, 1, NULL, 0));
    assert_ok(bk_world_set_floor(world, 0, 5, 1, NULL, 0));
    g_assert_cmpfloat_with_epsilon(distance_to(world, "loft"), 8, 1e-6);
    assert_ok(bk_world_set_floor(world, 3, 5, 1, (const uint8_t[]){0, 0, BK_TILE_WALL, 0, 0}, 5));
    g_assert_cmpfloat(distance_to(world, "loft"), ==, -1);
    assert_ok(bk_world_remove_floor(world, 3));
    g_assert_cmpfloat(distance_to(world, "loft"), ==, 0);
}

enum { WIDEST = 150, DEEPEST = 3, LEVELS = 5, CRATES = 40 };

static void assert_tiles(const BkWorld *world, uint8_t given[][WIDEST * DEEPEST], const BkVector *crates) {
    BkFloorInfo floor;
    for (uint32_t index = 0, own; bk_world_floor(world, index, &floor, sizeof floor); index++) {
        uint8_t expected[WIDEST * DEEPEST] = {0};
        for (const BkVector *crate = crates; crate < crates + CRATES; crate++) {
            assert_ok(bk_world_floor_at(world, crate->z, &own));
            for (uint32_t y = (uint32_t)crate->y; own == index && y < MIN(crate->y + 2, floor.height); y++)
                for (uint32_t x = (uint32_t)crate->x; x < MIN(crate->x + 2, floor.width); x++)
                    expected[y * floor.width + x] = BK_TILE_SOLID;
        }
        for (uint32_t i = 0; i < floor.width * floor.height; i++)
            g_assert_cmpuint(floor.tiles[i], ==, given[(int)floor.z][i] == BK_TILE_WALL ? BK_TILE_WALL : expected[i]);
    }
}

static void solids_keep_their_tiles_as_floors_come_and_go(void) {
    static const uint32_t WIDTHS[] = {0, 7, 64, 65, WIDEST};
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(BkLibrary) library = library_at("nav/inn");
    g_autoptr(BkWorld) world = world_from(library, world_def(NULL));
    uint8_t given[LEVELS][WIDEST * DEEPEST];
    BkVector crates[CRATES];
    for (int i = 0; i < CRATES; i++) {
        crates[i] = (BkVector){g_rand_int_range(rand, 0, 70), i % DEEPEST, i % (2 * LEVELS + 2) / 2.0 - 1};
        put(world, "crate", NULL, crates[i]);
    }
    for (int round = 0; round < 500; round++) {
        int z = g_rand_int_range(rand, 0, LEVELS);
        uint32_t width = WIDTHS[g_rand_int_range(rand, 0, G_N_ELEMENTS(WIDTHS))], height = width ? DEEPEST : 0;
        if (g_rand_boolean(rand) || bk_world_remove_floor(world, z)) {
            for (uint32_t i = 0; i < width * height; i++)
                given[z][i] = (uint8_t)g_rand_int_range(rand, BK_TILE_FLOOR, BK_TILE_SOLID + 1);
            assert_ok(bk_world_set_floor(world, z, width, height, width ? given[z] : NULL, width * height));
        }
        assert_tiles(world, given, crates);
    }
}

static void bad_floors_are_refused_and_change_nothing(void) {
    g_autoptr(BkWorld) world = two_rooms(0);
    uint64_t hash = hash_of(world);
    const uint8_t tiles[] = {BK_TILE_WALL, '#'};
    assert_fails(bk_world_set_floor(world, NAN, 1, 1, NULL, 0), BK_ERROR_ARGUMENT);
    assert_fails(bk_world_set_floor(world, 9, 1, 0, NULL, 0), BK_ERROR_ARGUMENT);
    assert_fails(bk_world_set_floor(world, 9, 4097, 1, NULL, 0), BK_ERROR_LIMIT);
    assert_fails(bk_world_set_floor(world, 9, 2, 2, tiles, 2), BK_ERROR_ARGUMENT);
    assert_fails(bk_world_set_floor(world, 9, 2, 1, NULL, 2), BK_ERROR_ARGUMENT);
    assert_fails(bk_world_set_tiles(world, 0, 0, 0, 2, 1, tiles, 2), BK_ERROR_ARGUMENT);
    assert_fails(bk_world_set_tiles(world, 0, 11, 0, 1, 1, tiles, 1), BK_ERROR_ARGUMENT);
    assert_fails(bk_world_set_tiles(world, 0, UINT32_MAX, 0, 1, 1, tiles, 1), BK_ERROR_ARGUMENT);
    assert_fails(bk_world_set_tiles(world, 1, 0, 0, 1, 1, tiles, 1), BK_ERROR_NAME);
    assert_fails(bk_world_remove_floor(world, 1), BK_ERROR_NAME);
    assert_ok(bk_world_set_tiles(world, 0, 11, 6, 0, 0, NULL, 0));
    g_assert_cmpuint(hash_of(world), ==, hash);
    for (int z = 4; z < 258; z++)
        assert_ok(bk_world_set_floor(world, z, 0, 0, NULL, 0));
    assert_fails(bk_world_set_floor(world, 1, 0, 0, NULL, 0), BK_ERROR_LIMIT);
}

static void a_walker_goes_round_a_new_wall(void) {
    g_autoptr(BkWorld) world = two_rooms(0);
    send_to(world, "ann", "mat", "stand");
    pass(world, 3);
    set_tile(world, 1, 3, BK_TILE_WALL);
    g_assert_cmpuint(await(world, BK_EVENT_FINISHED).tick, >, 3 * (uint64_t)MINUTE);
}

static void whoever_is_built_over_steps_out(void) {
    g_autoptr(BkWorld) world = two_rooms(0);
    put(world, "crate", NULL, (BkVector){0, 0, 0});
    pass(world, 1);
    assert_at(world, "ann", (BkVector){2, 0, 0});
    set_tile(world, 2, 1, BK_TILE_WALL);
    set_tile(world, 2, 0, BK_TILE_WALL);
    pass(world, 1);
    assert_at(world, "bob", (BkVector){3, 0, 0});
    assert_ok(bk_objects_move(world, &(BkMove){.object = named(world, "bob"), .position = {5, 3.2, 0}}, 1));
    put(world, "guest", "cid", (BkVector){0, 1, 0});
    pass(world, 1);
    assert_at(world, "bob", (BkVector){5, 4, 0});
    assert_at(world, "cid", (BkVector){0, 2, 0});
}

static void a_dismount_ends_on_free_ground(void) {
    g_autoptr(BkWorld) world = two_rooms(0);
    put(world, "tap", "tap", (BkVector){0, 2, 0});
    send_to(world, "ann", "tap", "drink");
    await(world, BK_EVENT_STARTED);
    put(world, "crate", NULL, (BkVector){0, 1, 0});
    pass(world, 2);
    assert_at(world, "ann", (BkVector){0, 2, 0});
    await(world, BK_EVENT_FINISHED);
    assert_at(world, "ann", (BkVector){1, 3, 0}); /* through the crate, into the gap */
}

static void changes_are_saved_and_outlast_a_reload(void) {
    g_autoptr(BkWorld) world = two_rooms(0), loaded = two_rooms(0);
    set_tile(world, 5, 3, BK_TILE_FLOOR);
    set_tile(world, 4, 1, BK_TILE_WALL);
    assert_ok(bk_world_remove_floor(world, 3));
    assert_ok(bk_world_set_floor(world, 9, 2, 2, (const uint8_t[]){0, BK_TILE_WALL, BK_TILE_WALL, 0}, 4));
    g_autoptr(GBytes) save = save_of(world);
    assert_ok(load(loaded, save));
    assert_same_state(world, loaded);

    g_autoptr(BkLibrary) library =
        library_edited("nav/inn", (const char *const[]){"#.#######.#", "#.######..#.", NULL});
    assert_ok(bk_world_reload(loaded, library));
    BkFloorInfo ground = floor_of(loaded, 0), upper = floor_of(loaded, 1);
    g_assert_cmpuint(ground.width, ==, 12);
    g_assert_cmpuint(ground.tiles[3 * 12 + 5], ==, BK_TILE_FLOOR);
    g_assert_cmpuint(ground.tiles[3 * 12 + 8], ==, BK_TILE_FLOOR);
    g_assert_cmpuint(ground.tiles[1 * 12 + 4], ==, BK_TILE_WALL);
    g_assert_cmpfloat(upper.z, ==, 9);
    g_assert_true(!upper.tiles[0] && upper.tiles[1] && upper.tiles[2] && !upper.tiles[3]);
}

static void build_at_random(GRand *rand, BkWorld *one, BkWorld *other) {
    BkFloorInfo floor = floor_of(one, 0);
    uint8_t tiles[4];
    memset(tiles, g_rand_int_range(rand, 0, 3) ? BK_TILE_FLOOR : BK_TILE_WALL, sizeof tiles);
    uint32_t width = g_rand_boolean(rand) ? 1 : sizeof tiles, height = sizeof tiles / width;
    uint32_t x = g_rand_int(rand) % (floor.width - width), y = g_rand_int(rand) % (floor.height - height);
    assert_ok(bk_world_set_tiles(one, 0, x, y, width, height, tiles, sizeof tiles));
    assert_ok(bk_world_set_tiles(other, 0, x, y, width, height, tiles, sizeof tiles));
}

/* With the least budget, the search for a walker's new way pauses after every corner. */
static void building_between_steps_in_parts_changes_nothing(void) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(BkLibrary) library = library_at("../samples/colony");
    g_autoptr(BkWorld) whole = world_from(library, world_def("outpost"));
    g_autoptr(BkWorld) parted = world_from(library, world_def("outpost"));
    guint pauses = 0, uses = 0;
    for (int tick = 0; tick < 120 * MINUTE; tick++) {
        if (tick % 3 == 2)
            build_at_random(rand, whole, parted);
        g_autofree char *expected = play(whole, 1);
        for (BkBool is_whole = false; !is_whole; pauses += !is_whole)
            assert_ok(bk_world_step_part(parted, 1, &is_whole));
        g_autofree char *log = play(parted, 0);
        g_assert_cmpstr(log, ==, expected);
        g_assert_cmphex(hash_of(parted), ==, hash_of(whole));
        uses += count_in(log, "started");
    }
    g_assert_cmpuint(uses, >, 20);
    g_assert_cmpuint(pauses, >, 1000);
}

/* Posts all over, and a wall between ann and a mat that leaves only the far end open. */
static BkWorld *behind_a_long_wall(const char *object, const char *interaction) {
    enum { SIDE = 160 };
    BkWorld *world = two_rooms(0);
    g_autofree uint8_t *tiles = g_malloc((gsize)SIDE * SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            tiles[y * SIDE + x] = x == 20 ? y < SIDE - 2 : x % 7 == 4 && y % 5 == 3;
    assert_ok(bk_world_set_floor(world, 0, SIDE, SIDE, tiles, SIDE * SIDE));
    put(world, "mat", "far", (BkVector){22, 0, 0});
    pass(world, 1);
    BkRequest request = request_for(NULL, named(world, object), interaction);
    request.target = named(world, "far");
    order(world, named(world, "ann"), request);
    return world;
}

static void a_turn_pauses_in_the_search_for_a_long_way(void) {
    enum { MANY = 20 };
    static const struct {
        const char *object, *interaction;
        bool claims; /* the far mat */
    } WAYS[] = {{"far", "stand", true}, {"ann", "errand", true}, {"ann", "stroll", false}};
    for (size_t i = 0; i < G_N_ELEMENTS(WAYS); i++) {
        g_autoptr(BkWorld) whole = behind_a_long_wall(WAYS[i].object, WAYS[i].interaction);
        g_autoptr(BkWorld) parted = behind_a_long_wall(WAYS[i].object, WAYS[i].interaction);
        guint calls[2] = {0}; /* before the claim, and after */
        for (BkBool is_whole = false; !is_whole;) {
            BkValue claimed;
            assert_ok(bk_world_step_part(parted, 1, &is_whole));
            assert_ok(bk_world_evaluate(parted, NULL, "claims(far) > 0", &claimed, NULL, 0));
            calls[claimed.flag]++;
        }
        g_assert_cmpuint(calls[0], >, MANY);
        g_assert_cmpint(calls[1] > MANY, ==, WAYS[i].claims);
        assert_ok(bk_world_step(whole, 1)); /* its events stay unread too */
        g_assert_cmphex(hash_of(parted), ==, hash_of(whole));
        g_assert_cmpuint(await(parted, BK_EVENT_STARTED).tick, ==, await(whole, BK_EVENT_STARTED).tick);
        g_assert_cmpuint(await(parted, BK_EVENT_FINISHED).tick, ==, await(whole, BK_EVENT_FINISHED).tick);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/floors/solids-areas-and-near-keep-to-their-floor", solids_areas_and_near_keep_to_their_floor);
    g_test_add_func("/floors/a-position-is-on-the-highest-floor-not-above-it",
                    a_position_is_on_the_highest_floor_not_above_it);
    g_test_add_func("/floors/a-game-lays-floors-under-what-is-there", a_game_lays_floors_under_what_is_there);
    g_test_add_func("/floors/solids-keep-their-tiles-as-floors-come-and-go",
                    solids_keep_their_tiles_as_floors_come_and_go);
    g_test_add_func("/floors/bad-floors-are-refused-and-change-nothing", bad_floors_are_refused_and_change_nothing);
    g_test_add_func("/floors/a-walker-goes-round-a-new-wall", a_walker_goes_round_a_new_wall);
    g_test_add_func("/floors/whoever-is-built-over-steps-out", whoever_is_built_over_steps_out);
    g_test_add_func("/floors/a-dismount-ends-on-free-ground", a_dismount_ends_on_free_ground);
    g_test_add_func("/floors/changes-are-saved-and-outlast-a-reload", changes_are_saved_and_outlast_a_reload);
    g_test_add_func("/floors/building-between-steps-in-parts", building_between_steps_in_parts_changes_nothing);
    g_test_add_func("/floors/a-turn-pauses-in-the-search-for-a-long-way", a_turn_pauses_in_the_search_for_a_long_way);
    return g_test_run();
}
