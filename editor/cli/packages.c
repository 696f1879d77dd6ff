/* Loads the packages that a command names. */
#include "cli/cli.h"

#include "store/store.h"

static void free_source(void *source) {
    bk_source_free(source);
}

CliStatus cli_packages_read(CliPackages *packages, char *const *paths, unsigned flags) {
    packages->sources = g_ptr_array_new_with_free_func(free_source);
    CliStatus status = CLI_OK;
    for (; *paths; paths++) {
        BkSource *source = NULL;
        CliStatus read = cli_status_of(bk_store_read(NULL, *paths, &source, &packages->problems));
        status = MAX(status, read);
        if (source)
            g_ptr_array_add(packages->sources, source);
    }
    /* Checking the rest would only blame it for what is missing. */
    if (status != CLI_OK)
        return status;

    packages->model = bk_check(NULL, (const BkSource *const *)packages->sources->pdata, packages->sources->len, flags,
                               &packages->problems);
    if (!packages->model)
        packages->problems.out_of_memory = true;
    return packages->problems.errors || packages->problems.out_of_memory ? CLI_FAILED : CLI_OK;
}

CliStatus cli_packages_load(CliPackages *packages, char *const *paths) {
    CliStatus status = cli_packages_read(packages, paths, 0);
    cli_print_problems(&packages->problems);
    return status;
}

void cli_packages_clear(CliPackages *packages) {
    g_clear_pointer(&packages->model, bk_model_free);
    bk_problems_clear(&packages->problems);
    g_clear_pointer(&packages->sources, g_ptr_array_unref);
}

CliStatus cli_open_project(char **paths, EdProject **project) {
    g_auto(CliPackages) packages = {0};
    CliStatus status = cli_packages_load(&packages, paths);
    if (status != CLI_OK)
        return status;
    g_autoptr(GError) error = NULL;
    guint last = g_strv_length(paths) - 1;
    g_autofree const char **with = g_memdup2(paths, (last + 1) * sizeof *paths);
    with[last] = NULL;
    *project = ed_project_open(paths[last], with, &error);
    return *project ? CLI_OK : cli_error(CLI_USAGE, "%s", error->message);
}
