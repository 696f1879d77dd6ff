/* The tests of the format: one program, which meson runs once for each group. */
#include "format/stored.h"

int main(int argc, char **argv) {
    if (argc == 4 && g_str_equal(argv[1], "--save"))
        return save_as_the_editor_does(argv[2], argv[3]);
    g_test_init(&argc, &argv, NULL);
    add_value_tests();
    add_xml_tests();
    add_diagnostic_tests();
    add_expression_tests();
    add_model_tests();
    add_store_tests();
    add_asset_tests();
    add_sharing_tests();
    add_memory_tests();
    add_schema_tests();
    add_command_tests();
    add_durability_tests();
    add_limit_tests();
    return g_test_run();
}
