/* The calls that need no game. */
#include "call/call.h"

#include "call/studies.h"
#include "render/render.h"
#include "render/report.h"
#include "rules/overlay.h"
#include "study/comparison.h"

#include <limits.h>
#include <string.h>

enum { MOST_AGAINST = UMP_MOST_CASES - 1 };

static char *version(ump_question *question)
{
    return ump_check_json_only(question)
               ? ump_json_write(json_pack("{ss}", "version", ump_version()), false,
                                &question->faults)
               : NULL;
}

static char *rulesets(ump_question *question)
{
    return ump_catalog_render(question->context->catalog, question->format, &question->faults);
}

static char *describe(ump_question *question)
{
    return ump_rules_describe(ump_kept_rules(question),
                              ump_node_text(&question->node, "action", NULL), question->format,
                              &question->faults);
}

static char *rules(ump_question *question)
{
    const ump_rules *kept = ump_kept_rules(question);
    if (!kept || question->format != UMP_JSON)
        return ump_rules_render(kept, question->format, &question->faults);
    return ump_json_write(json_pack("{so}", "variant", ump_variant_json(kept)), false,
                          &question->faults);
}

static char *chart(ump_question *question)
{
    const char *slot = ump_needed_text(question, "slot");
    return ump_rules_render_chart(ump_kept_rules(question), slot,
                                  question->format == UMP_JSON ? UMP_CSV : question->format,
                                  &question->faults);
}

static char *schema(ump_question *question)
{
    return ump_rules_schema(ump_kept_rules(question), &question->faults);
}

static char *check(ump_question *question)
{
    const ump_node *node = &question->node;
    const char *text = ump_needed_text(question, "text");
    const ump_rules *kept = ump_ruleset_argument(question) ? ump_kept_rules(question) : NULL;
    if (question->faults)
        return NULL;
    return ump_check(question->context->catalog, kept, ump_node_text(node, "slot", NULL),
                     ump_node_text(node, "name", "text"), text, strlen(text), question->format,
                     &question->faults);
}

static char *resolve(ump_question *question)
{
    const ump_rules *kept = ump_kept_rules(question);
    ump_request *request = ump_request_argument(question, kept);
    ump_dice *dice = ump_dice_argument(question);
    if (!dice && !question->faults)
        dice = ump_dice_seeded(ump_seed_argument(question), &question->faults);
    ump_ruling *ruling = ump_ruling_new(UMP_WITH_WORKING, &question->faults);
    question->status = ump_resolve(kept, request, dice, ruling, &question->faults);
    char *rendering = ump_ruling_render(ruling, question->format, &question->faults);
    ump_ruling_free(ruling);
    ump_dice_free(dice);
    ump_request_free(request);
    return rendering;
}

static char *odds(ump_question *question)
{
    ump_start_watch(question);
    ump_odds_options options;
    ump_odds_arguments(question, &options);
    const ump_rules *kept = ump_kept_rules(question);
    ump_request *request = ump_request_argument(question, kept);
    ump_odds *found = ump_odds_new(kept, request, &options, &question->faults);
    ump_check_watch(question, "");
    ump_request_free(request);
    return ump_answer_with_odds(question, found);
}

/* Text is as the command's --against takes it, except that a variant comes before all else. */
static bool read_against_text(const ump_against_base *base, const ump_node *node,
                              ump_against *against)
{
    const char *text = json_string_value(node->json);
    if (strchr(text, '{') || ump_shipped_variant(base->rules, text)) {
        ump_text_put(&against->name, text);
        return ump_read_variant_argument(node, &against->changes);
    }
    return ump_against_read(against, base, text, node->faults) &&
           (!against->changes.count || ump_refuse_paths(against->changes.items, node));
}

static bool read_against(const ump_against_base *base, const ump_node *node, ump_against *against)
{
    static const char *const keys[] = {"name",   "ruleset", "variants", "charts", "set",
                                       "strict", "request", "action",   "params", NULL};
    if (json_is_string(node->json))
        return read_against_text(base, node, against);
    if (!ump_node_only(node, keys))
        return false;
    const char *ruleset = ump_node_text(node, "ruleset", NULL);
    ump_text_put(&against->name, ump_node_text(node, "name", ruleset ? ruleset : "variant"));
    if (ruleset)
        ump_against_start_from(against, base, ruleset, node->faults);
    bool is_comparison = base->action != NULL;
    if (is_comparison &&
        (json_object_get(node->json, "request") || json_object_get(node->json, "action")))
        ump_write_request_argument(node, &against->request);
    else if (is_comparison)
        ump_write_params_argument(node, &against->params);
    if (!ump_read_changes_argument(node, &against->changes))
        return false;
    return ump_against_changes_rules(against) || against->request.length ||
           against->params.length || ump_node_fail(node, "changes nothing");
}

static void add_base(ump_question *question, ump_comparison *comparison)
{
    const ump_rules *kept = ump_kept_rules(question);
    ump_text line = {0};
    ump_write_request_argument(&question->node, &line);
    ump_comparison_add(comparison, kept, "base", ump_text_string(&line), &question->faults);
    ump_text_end(&line, &question->faults);
}

static void add_against(ump_question *question, ump_comparison *comparison, const ump_node *node)
{
    ump_against_base base = ump_comparison_base(comparison, question->context->catalog);
    ump_against against = {0};
    if (read_against(&base, node, &against))
        ump_comparison_add_against(comparison, &against, &question->faults);
    ump_against_free(&against);
}

static int list_length(const ump_node *list, int most)
{
    if ((list->json && !json_is_array(list->json)) || (int)json_array_size(list->json) > most)
        return ump_node_fail(list, "must be a list of at most %d, in [ ]", most);
    return (int)json_array_size(list->json);
}

/* False if the whole is wanted. */
static bool part_arguments(ump_question *question, ump_part *part)
{
    ump_node first = ump_node_member(&question->node, "first_point");
    ump_node points = ump_node_member(&question->node, "points");
    part->first = ump_count_argument(question, "first_point");
    part->count = points.json ? ump_count_argument(question, "points") : INT_MAX;
    if (part->count < 1 && !question->faults)
        ump_fail(&question->faults, UMP_ERROR_VALUE, "points", "must be at least 1");
    return first.json || points.json;
}

static char *compare(ump_question *question)
{
    ump_start_watch(question);
    ump_odds_options options;
    ump_odds_arguments(question, &options);
    ump_comparison *comparison = ump_comparison_new(&question->faults);
    add_base(question, comparison);
    ump_node against = ump_node_member(&question->node, "against");
    ump_node sweeps = ump_node_member(&question->node, "vary");
    for (int i = 0, count = list_length(&against, MOST_AGAINST); i < count && !question->faults;
         i++) {
        ump_node node = ump_node_element(&against, i);
        add_against(question, comparison, &node);
    }
    for (int i = 0, count = list_length(&sweeps, UMP_MOST_SWEEPS); i < count; i++) {
        ump_node sweep = ump_node_element(&sweeps, i);
        ump_comparison_vary(comparison, ump_node_string(&sweep), &question->faults);
    }
    ump_part part;
    bool is_part = part_arguments(question, &part);
    ump_report *report =
        question->faults
            ? NULL
            : ump_compare_part(comparison, &options, is_part ? &part : NULL, &question->faults);
    ump_check_watch(question, "");
    question->part = report ? json_incref(json_object_get(report->data, "part")) : NULL;
    ump_comparison_free(comparison);
    return ump_answer_with_report(question, report);
}

static char *diff(ump_question *question)
{
    ump_start_watch(question);
    ump_against_base base = {.rules = ump_kept_rules(question),
                             .catalog = question->context->catalog};
    ump_node given = ump_node_member(&question->node, "against");
    ump_node only = json_array_size(given.json) == 1 ? ump_node_element(&given, 0) : given;
    ump_diff_options options = {.size = sizeof options,
                                .action = ump_node_text(&question->node, "action", NULL),
                                .progress = ump_watch_progress,
                                .context = question};
    ump_change_list in_force = {0};
    ump_against against = {0};
    ump_report *report = NULL;
    if (base.rules && !question->faults && read_against(&base, &only, &against) &&
        ump_read_changes_argument(&question->node, &in_force))
        report = ump_report_diff(base.rules, &in_force, &against, &options, &question->faults);
    ump_check_watch(question, "");
    ump_against_free(&against);
    ump_change_list_free(&in_force);
    return ump_answer_with_report(question, report);
}

struct batch {
    ump_question *question;
    ump_text rows;
    size_t lines, written; /* the header counts as one of each */
};

/* Turns the progress of one row into that of the whole. */
static bool watch_row(void *context, double done)
{
    const struct batch *batch = context;
    return ump_watch_progress(batch->question,
                              ((double)batch->written + done) / (double)batch->lines);
}

static ump_rules *rules_for_batch(void *batch, const char *ruleset, ump_error **error)
{
    return ump_rules_for_question(((struct batch *)batch)->question, ruleset, error);
}

static bool keep_row(void *context, const char *text, size_t size)
{
    struct batch *batch = context;
    ump_text_write(&batch->rows, text, size);
    batch->written++;
    return !batch->rows.failed && watch_row(batch, 0);
}

static size_t count_line_ends(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return count;
}

static size_t count_lines(const char *text)
{
    return count_line_ends(text) + (!*text || !strchr("\r\n", text[strlen(text) - 1]));
}

static bool check_batch_size(const ump_node *node, const char *text)
{
    ump_node member = ump_node_member(node, "text");
    return ump_node_within(&member, strlen(text), UMP_LARGEST_FILE, "bytes. Send it in parts") &&
           ump_node_within(&member, count_line_ends(text), UMP_MOST_CALL_LINES,
                           "lines. Send it in parts");
}

/* Bad rows are reported in their places, so they do not fail the call. */
static char *batch(ump_question *question)
{
    const ump_node *node = &question->node;
    const char *text = ump_needed_text(question, "text");
    ump_start_watch(question);
    ump_odds_options odds_options;
    ump_odds_arguments(question, &odds_options);
    struct batch run = {.question = question, .lines = count_lines(text)};
    odds_options.progress = watch_row;
    odds_options.context = &run;
    ump_batch_options options = {
        .size = sizeof options,
        .open_rules = rules_for_batch,
        .write = keep_row,
        .context = &run,
        .format = question->format == UMP_CSV_SEMICOLONS ? UMP_CSV_SEMICOLONS : UMP_CSV,
        .ruleset = ump_ruleset_argument(question),
        .action = ump_node_text(node, "action", NULL),
        .odds = ump_node_flag(node, "odds") ? &odds_options : NULL,
        .seed = odds_options.seed};
    ump_error *faults = NULL;
    if (!question->faults && check_batch_size(node, text))
        question->status =
            ump_batch(ump_node_text(node, "name", "text"), text, strlen(text), &options, &faults);
    ump_pass_on(run.rows.length && !ump_lacks_memory(faults) ? NULL : &question->faults, faults);
    ump_check_watch(question, "");
    return ump_text_take(&run.rows, &question->faults);
}

static char *test(ump_question *question)
{
    return ump_answer_with_report(question,
                                  ump_rules_test(ump_kept_rules(question), &question->faults));
}

const ump_answerer ump_ruling_calls[] = {{"version", version, false},
                                         {"rulesets", rulesets, false},
                                         {"describe", describe, false},
                                         {"resolve", resolve, false},
                                         {"odds", odds, false},
                                         {"compare", compare, false},
                                         {"diff", diff, false},
                                         {"rules", rules, false},
                                         {"chart", chart, true},
                                         {"schema", schema, true},
                                         {"check", check, false},
                                         {"batch", batch, true},
                                         {"test", test, false},
                                         {"solve", ump_answer_solve, false},
                                         {"rank", ump_answer_rank, false},
                                         {NULL, NULL, false}};
