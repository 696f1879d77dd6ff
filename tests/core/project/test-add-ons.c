/* Keeping up with new folders, and with the packages that an add-on requires. */
#include "core/project/common.h"
#include "core/project/following.h"
#include "core/project/watch.h"

static void count(gpointer calls) {
    (*(guint *)calls)++;
}

static void shell(const char *script) {
    g_free(output_of(spawn("sh", "-ec", script)));
}

#define WAIT(condition)                                                                                                \
    while (!(condition))                                                                                               \
    g_main_context_iteration(NULL, TRUE)

static void write_base(void) {
    write_text("base/package.xml",
               "<package id='base' format='1' version='1'><attribute id='price' type='number'/></package>");
    write_text("base/needs/hunger.xml", "<need id='hunger'/>");
    write_text("base/items/bread.xml", "<item id='bread'/>");
    write_text("base/agents/guest.xml", "<agent id='guest'><has need='hunger'/></agent>");
    write_text("base/objects/box.xml",
               "<object id='box'><slot id='door'/><attribute id='dirt' type='number'/></object>");
    write_text("base/objects/fridge.xml",
               "<object id='fridge' extends='box'><interaction id='eat' slot='door'>"
               "<advertise need='hunger' amount='5'/><graph><wait id='w' for='1m'/></graph></interaction></object>");
}

static EdProject *open_add_on(void) {
    write_text("more/package.xml", "<package id='more' format='1' version='1'><requires package='base'/></package>");
    write_text(
        "more/fridge.xml",
        "<object id='fridge' amends='true'><stock item='bread'/><interaction id='eat' slot='door' for='guest' "
        "when=\"me.hunger &lt; world.price and object.dirt == 0 and is(object, 'fridge')\">"
        "<advertise need='hunger' amount='9'/><graph><wait id='hunger' for='1m'/></graph></interaction></object>");
    write_text("more/cart.xml",
               "<object id='cart' name='fridge'><interaction id='eat'><advertise need='hunger' amount='1'/>"
               "<graph><wait id='w' for='1m'/></graph></interaction></object>");
    return open_path("more");
}

static void test_new_folders_are_watched(void) {
    write_base();
    g_autoptr(EdProject) project = open_path("base");
    guint calls = 0;
    EdWatch *watch = ed_watch_new(project, count, &calls);
    static const char *const steps[] = {"mkdir -p base/new/deep", "touch base/new/deep/a.xml",
                                        "rm -r base/new; mkdir -p base/new/deep", "touch base/new/deep/b.xml"};
    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        calls = 0;
        shell(steps[i]);
        WAIT(calls > 0);
    }
    ed_watch_free(watch);
}

static const char *decay_of(EdProject *project) {
    return bk_node_get(ed_project_find(project, BK_KIND_NEED, "hunger"), "per_hour");
}

static void test_required_package_is_read_again(void) {
    g_autoptr(EdProject) project = open_add_on();
    guint calls = 0;
    EdWatch *watch = ed_watch_new(project, count, &calls);
    write_base();
    WAIT(!ed_project_find_missing_package(project) && ed_project_get_problems(project)->errors == 0);

    const BkNode *hunger = find(project, BK_KIND_NEED, "hunger");
    write_text("base/needs/hunger.xml", "<need id='hunger' per_hour='-3'/>");
    WAIT(g_strcmp0(decay_of(project), "-3") == 0);
    g_assert_true(ed_project_follow(project, hunger) == find(project, BK_KIND_NEED, "hunger"));
    g_assert_false(ed_project_is_modified(project));

    g_autoptr(EdProject) base = open_path("base");
    ed_project_set(base, find(base, BK_KIND_NEED, "hunger"), "per_hour", "-4");
    g_assert_true(ed_project_save_as(base, "base.beckon", NULL));
    shell("rm -r base");
    WAIT(g_strcmp0(decay_of(project), "-4") == 0);
    ed_project_set(base, find(base, BK_KIND_NEED, "hunger"), "per_hour", "-5");
    save(base);
    WAIT(g_strcmp0(decay_of(project), "-5") == 0);
    shell("rm base.beckon");
    WAIT(ed_project_find_missing_package(project));
    ed_watch_free(watch);
}

static void rename_to(EdProject *project, const BkNode *node, const char *id) {
    g_assert_true(ed_rename(project, node, id, NULL));
}

static void test_add_on_follows_renames(void) {
    write_base();
    g_autoptr(EdProject) base = open_path("base");
    const BkNode *box = find(base, BK_KIND_OBJECT, "box"), *fridge = find(base, BK_KIND_OBJECT, "fridge");
    rename_to(base, bk_node_first(box, "slot"), "lid");
    rename_to(base, bk_node_first(box, "attribute"), "grime");
    rename_to(base, bk_node_first(fridge, "interaction"), "snack");
    rename_to(base, fridge, "cooler");
    rename_to(base, find(base, BK_KIND_NEED, "hunger"), "food");
    rename_to(base, find(base, BK_KIND_ITEM, "bread"), "loaf");
    rename_to(base, find(base, BK_KIND_AGENT, "guest"), "visitor");
    rename_to(base, bk_node_first(ed_project_get_package(base), "attribute"), "cost");
    rename_to(base, ed_project_get_package(base), "home");
    save(base);

    g_autoptr(EdProject) project = open_add_on();
    g_autoptr(EdFiles) before = ed_project_copy_files(project);
    g_autofree char *offer = ed_following_describe(project);
    assert_contains(offer, ", and 8 more.");
    ed_following_apply(project);
    assert_no_errors(project);
    g_assert_null(ed_following_describe(project));
    save(project);
    g_autofree char *amendment = read_text("more/fridge.xml"), *cart = read_text("more/cart.xml");
    assert_contains(
        amendment,
        "<object id='cooler' amends='true'><stock item='loaf'/><interaction id='snack' slot='lid' for='visitor' "
        "when=\"me.food &lt; world.cost and object.grime == 0 and is(object, 'cooler')\" was=");
    assert_contains(amendment, "<advertise need='food' amount='9'/><graph><wait id='hunger'");
    assert_contains(cart, "<object id='cart' name='fridge'><interaction id='eat'><advertise need='food'");

    g_assert_true(ed_project_undo(project));
    assert_project_is(project, before);
    g_autofree char *again = ed_following_describe(project);
    g_assert_cmpstr(again, ==, offer);
}

static void test_own_namesake_is_left_alone(void) {
    write_base();
    write_text("base/items/bread.xml", "<item id='bread' was='cart loaf'/>");
    write_text("more/loaf.xml", "<item id='loaf'/>");
    g_autoptr(EdProject) project = open_add_on();
    g_assert_null(ed_following_describe(project));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/watch/new-folders-are-watched", test_new_folders_are_watched);
    add_scratch_test("/add-ons/required-package-is-read-again", test_required_package_is_read_again);
    add_scratch_test("/add-ons/follow-renames", test_add_on_follows_renames);
    add_scratch_test("/add-ons/own-namesake-is-left-alone", test_own_namesake_is_left_alone);
    return g_test_run();
}
