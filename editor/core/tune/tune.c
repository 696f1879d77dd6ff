/* Sets a search to work on a package, and puts its answer into the designer's terms. */
#include "core/tune/tune.h"

#include "core/tune/search.h"
#include "core/tune/trial.h"
#include "core/tune/workbench.h"
#include "core/wording/story.h"

#include <math.h>

enum { USUAL_RUNS = 300, RUNS_FOR_EACH_NUMBER = 20, CHECKS_FOR_EACH_SEED = 2 };
G_STATIC_ASSERT((int)ED_TUNE_MOST_NUMBERS == (int)ED_MOST_KNOBS);

struct EdTuner {
    EdTuneOptions options; /* it owns the scene's id */
    EdWorkbench *workbench;
    GArray *knobs, *ranges;
    GPtrArray *paths, *ids, *titles;
    int tried; /* atomic */
    /* While it runs: */
    const EdProgress *progress;
    double fraction;
    GError *fault; /* of the last candidate that was broken */
};

/* ---- Setting up ---- */

static bool list_aims(EdTuner *tuner, GError **error) {
    BkLibrary *library = ed_workbench_build(tuner->workbench, NULL, error);
    if (!library)
        return false;
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = tuner->options.scene;
    BkWorld *world = NULL;
    BkSceneInfo scene = {.id = def.scene};
    if (bk_world_create(library, &def, &world) == BK_OK)
        bk_world_scene(world, &scene);
    BkAimInfo aim;
    for (uint32_t i = 0; world && bk_world_aim(world, i, &aim); i++) {
        g_array_append_vals(tuner->ranges, &(EdRange){aim.from, aim.to}, 1);
        g_ptr_array_add(tuner->ids, g_strdup(aim.id));
        g_ptr_array_add(tuner->titles, ed_story_words(aim.name, aim.id));
    }
    if (!tuner->ranges->len)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    "the scene '%s' has no aim to tune toward; add one, or choose another scene", scene.id);
    bk_world_destroy(world);
    bk_library_destroy(library);
    return tuner->ranges->len;
}

static EdKnob knob_of(const EdFreedom *freedom) {
    EdCellType type = freedom->number.type;
    EdKnobKind kind = type == ED_CELL_DURATION  ? ED_KNOB_DURATION
                      : type == ED_CELL_INTEGER ? ED_KNOB_WHOLE
                                                : ED_KNOB_NUMBER;
    return (EdKnob){kind, freedom->number.value, freedom->low, freedom->high};
}

static EdNumber number_like(const EdKnob *knob) {
    return (EdNumber){.type = knob->kind == ED_KNOB_DURATION ? ED_CELL_DURATION : ED_CELL_NUMBER};
}

EdTuner *ed_tuner_new(EdProject *project, const GArray *freedoms, const EdTuneOptions *options, GError **error) {
    if (!freedoms->len) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, "no number is free to move; mark one");
        return NULL;
    }
    if (freedoms->len > ED_TUNE_MOST_NUMBERS) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, "%u numbers are free to move; name at most %d",
                    freedoms->len, ED_TUNE_MOST_NUMBERS);
        return NULL;
    }
    EdTuner *tuner = g_new(EdTuner, 1);
    *tuner = (EdTuner){.options = *options,
                       .workbench = ed_workbench_new(project, freedoms),
                       .knobs = g_array_new(FALSE, FALSE, sizeof(EdKnob)),
                       .ranges = g_array_new(FALSE, FALSE, sizeof(EdRange)),
                       .paths = g_ptr_array_new_with_free_func(g_free),
                       .ids = g_ptr_array_new_with_free_func(g_free),
                       .titles = g_ptr_array_new_with_free_func(g_free)};
    tuner->options.scene = g_strdup(options->scene ? options->scene : "");
    if (!options->runs)
        tuner->options.runs = MAX(USUAL_RUNS, RUNS_FOR_EACH_NUMBER * freedoms->len);
    for (guint i = 0; i < freedoms->len; i++) {
        EdKnob knob = knob_of(&g_array_index(freedoms, EdFreedom, i));
        g_array_append_val(tuner->knobs, knob);
        g_ptr_array_add(tuner->paths, g_strdup(g_array_index(freedoms, EdFreedom, i).number.path));
    }
    if (!list_aims(tuner, error))
        g_clear_pointer(&tuner, ed_tuner_free);
    return tuner;
}

void ed_tuner_free(EdTuner *tuner) {
    if (!tuner)
        return;
    g_free((char *)tuner->options.scene);
    ed_workbench_free(tuner->workbench);
    g_array_unref(tuner->knobs);
    g_array_unref(tuner->ranges);
    g_ptr_array_unref(tuner->paths);
    g_ptr_array_unref(tuner->ids);
    g_ptr_array_unref(tuner->titles);
    g_clear_error(&tuner->fault);
    g_free(tuner);
}

/* ---- Measuring ---- */

/* Each check takes the next seeds that nothing has seen; from 1 on, where the search's are near the last of all. */
static EdTrialPlan plan_of(const EdTuner *tuner, guint batch) {
    const EdTuneOptions *options = &tuner->options;
    EdTrialPlan plan = {options->scene, tuner->ranges->len, options->threads, options->first_seed, options->seed_count};
    if (batch) {
        plan.first_seed = options->first_seed > G_MAXINT64 / 2 ? 1 : options->first_seed + options->seed_count;
        plan.seed_count *= CHECKS_FOR_EACH_SEED;
        plan.first_seed += (guint64)(batch - 1) * plan.seed_count;
    }
    return plan;
}

guint ed_tuner_count_tried(const EdTuner *tuner) {
    return (guint)g_atomic_int_get(&tuner->tried);
}

static void note_progress(double fraction, void *data) {
    EdTuner *tuner = data;
    tuner->fraction = fmax(tuner->fraction, fmin((ed_tuner_count_tried(tuner) + fraction) / tuner->options.runs, 1));
    ed_progress_step(tuner->progress, tuner->fraction);
}

static EdTrial measure(void *data, const double *values, guint batch, EdReading *readings) {
    EdTuner *tuner = data;
    g_clear_error(&tuner->fault);
    BkLibrary *library = ed_workbench_build(tuner->workbench, values, &tuner->fault);
    EdTrialPlan plan = plan_of(tuner, batch);
    EdProgress progress = {tuner->progress ? tuner->progress->cancellable : NULL, note_progress, tuner};
    EdTrial trial = library ? ed_trial_run(library, &plan, &progress, readings, &tuner->fault) : ED_TRIAL_BROKEN;
    bk_library_destroy(library);
    if (!batch && trial != ED_TRIAL_STOPPED)
        g_atomic_int_inc(&tuner->tried);
    return trial;
}

/* ---- The answer ---- */

static void clear_number(void *data) {
    EdTunedNumber *number = data;
    g_free(number->path);
    g_free(number->old_text);
    g_free(number->text);
}

static void clear_aim(void *data) {
    EdTunedAim *aim = data;
    g_free(aim->id);
    g_free(aim->title);
    g_free(aim->verdict);
}

/* "a at its upper bound 10, b at its lower bound 5m": of those that moved, or else of those that were there. */
static char *tell_bounds(const EdTuning *tuning) {
    GString *text = g_string_new(NULL);
    for (int pass = 0; pass < 2 && !text->len; pass++) {
        for (guint i = 0; i < tuning->numbers->len; i++) {
            const EdTunedNumber *number = &g_array_index(tuning->numbers, EdTunedNumber, i);
            if (number->bound && (pass || number->value != number->old))
                g_string_append_printf(text, "%s%s at its %s bound %s", text->len ? ", " : "", number->path,
                                       number->bound < 0 ? "lower" : "upper", number->text);
        }
    }
    return g_string_free(text, FALSE);
}

static char *judge(const EdTuner *tuner, const EdTuning *tuning, const EdTunedAim *aim, double searched) {
    if (tuning->was_stopped)
        return g_strdup_printf("%s was not reached before the stop.", aim->title);
    if (ed_range_miss(aim->range, searched) == 0)
        return g_strdup_printf(
            "%s was met on the search's seeds, but not on others: use more seeds, or widen its range.", aim->title);
    if (ed_range_miss(aim->range, aim->nearest) == 0)
        return g_strdup_printf("%s was met only at the cost of another aim: free more numbers, or widen a range.",
                               aim->title);
    const char *nearest = ED_AIM_FIGURE(aim->nearest, aim->range);
    if (tuning->tried >= tuner->options.runs && tuning->tried <= RUNS_FOR_EACH_NUMBER * tuning->numbers->len / 2)
        return g_strdup_printf("%s was not reached in so few candidates: the nearest is %s. Allow more.", aim->title,
                               nearest);
    g_autofree char *bounds = tell_bounds(tuning);
    if (*bounds)
        return g_strdup_printf("%s is out of reach: the nearest is %s, with %s.", aim->title, nearest, bounds);
    return g_strdup_printf(
        "%s is out of reach: the nearest is %s, and wider bounds would not help. Free other numbers.", aim->title,
        nearest);
}

static char *tell_seeds(const EdTuner *tuner, guint batch) {
    EdTrialPlan plan = plan_of(tuner, batch);
    guint64 *seeds = g_new(guint64, plan.seed_count);
    for (guint i = 0; i < plan.seed_count; i++)
        seeds[i] = plan.first_seed + i;
    char *words = ed_seeds_words(seeds, plan.seed_count);
    g_free(seeds);
    return words;
}

static char *give_account(const EdTuner *tuner, const EdAnswer *answer) {
    g_autofree char *searched = tell_seeds(tuner, 0), *checked = tell_seeds(tuner, answer->batch);
    return g_strdup_printf("%s %u candidate%s on %s%s%s.", answer->stopped ? "Stopped after" : "Tried", answer->tried,
                           answer->tried == 1 ? "" : "s", searched,
                           answer->batch ? ", and checked the result on " : "; the best so far is not checked on ",
                           answer->batch ? checked : "others");
}

static EdTuning *tuning_of(const EdTuner *tuner, const EdAnswer *answer) {
    EdTrialPlan check = answer->batch ? plan_of(tuner, answer->batch) : (EdTrialPlan){0};
    EdTuning *tuning = g_new(EdTuning, 1);
    *tuning = (EdTuning){g_array_new(FALSE, FALSE, sizeof(EdTunedNumber)),
                         g_array_new(FALSE, FALSE, sizeof(EdTunedAim)),
                         .tried = answer->tried,
                         .is_met = true,
                         .was_stopped = answer->stopped,
                         .first_check = check.first_seed,
                         .check_count = check.seed_count,
                         .account = give_account(tuner, answer)};
    g_array_set_clear_func(tuning->numbers, clear_number);
    g_array_set_clear_func(tuning->aims, clear_aim);
    for (guint i = 0; i < tuner->knobs->len; i++) {
        const EdKnob *knob = &g_array_index(tuner->knobs, EdKnob, i);
        EdNumber like = number_like(knob);
        double value = answer->values[i];
        EdTunedNumber number = {g_strdup(tuner->paths->pdata[i]),
                                knob->old,
                                value,
                                ed_number_text(&like, knob->old),
                                ed_number_text(&like, value),
                                (value == knob->high) - (value == knob->low)};
        g_array_append_val(tuning->numbers, number);
        tuning->change_count += value != knob->old;
    }
    for (guint i = 0; i < tuner->ranges->len; i++) {
        EdTunedAim aim = {g_strdup(tuner->ids->pdata[i]),
                          g_strdup(tuner->titles->pdata[i]),
                          g_array_index(tuner->ranges, EdRange, i),
                          answer->before[i].mean,
                          answer->after[i].mean,
                          .nearest = answer->nearest[i]};
        if (ed_range_miss(aim.range, aim.nearest) > ed_range_miss(aim.range, aim.after))
            aim.nearest = aim.after;
        aim.is_met = ed_range_miss(aim.range, aim.after) == 0;
        aim.verdict = aim.is_met ? NULL : judge(tuner, tuning, &aim, answer->searched[i].mean);
        tuning->is_met = tuning->is_met && aim.is_met;
        g_array_append_val(tuning->aims, aim);
    }
    return tuning;
}

EdTuning *ed_tuner_run(EdTuner *tuner, const EdProgress *progress, GError **error) {
    tuner->progress = progress;
    EdProblem problem = {&g_array_index(tuner->knobs, EdKnob, 0),
                         &g_array_index(tuner->ranges, EdRange, 0),
                         tuner->knobs->len,
                         tuner->ranges->len,
                         tuner->options.runs,
                         measure,
                         tuner};
    EdAnswer answer;
    EdTrial trial = ed_search(&problem, &answer);
    EdTuning *tuning = trial == ED_TRIAL_DONE ? tuning_of(tuner, &answer) : NULL;
    if (trial == ED_TRIAL_STOPPED)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "stopped before anything was measured");
    else if (trial == ED_TRIAL_BROKEN)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "mend the content's error before tuning it: %s",
                    tuner->fault->message);
    ed_answer_clear(&answer);
    return tuning;
}

void ed_tuning_free(EdTuning *tuning) {
    if (!tuning)
        return;
    g_array_unref(tuning->numbers);
    g_array_unref(tuning->aims);
    g_free(tuning->account);
    g_free(tuning);
}

bool ed_tuning_apply(const EdTuning *tuning, EdProject *project, GError **error) {
    g_autoptr(EdNumbers) numbers = ed_numbers_new(project);
    ed_project_begin(project, "Tune Toward Aims", NULL);
    for (guint i = 0; i < tuning->numbers->len; i++) {
        const EdTunedNumber *tuned = &g_array_index(tuning->numbers, EdTunedNumber, i);
        g_autoptr(GArray) found = ed_numbers_match(numbers, tuned->path);
        if (found->len != 1 || g_array_index(found, EdNumber, 0).value != tuned->old) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s has changed since; tune again", tuned->path);
            ed_project_abort(project);
            return false;
        }
        ed_number_set(&g_array_index(found, EdNumber, 0), tuned->value);
    }
    ed_project_end(project);
    return true;
}
