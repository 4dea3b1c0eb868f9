#include "study/diff.h"

#include "odds/title.h"
#include "rules/differences.h"
#include "study/command_line.h"
#include "study/script_faults.h"
#include "study/situations.h"
#include "study/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_FOR_EACH_ACTION = 25, SITUATIONS_BETWEEN_REPORTS = 64 };

/* The exact work that one action's search may take. */
#define SEARCH_BUDGET UMP_WORK(1e9)

/* A situation whose odds differ. */
typedef struct finding {
    int values[UMP_MOST_PARAMS];
    double distance;
    double shift; /* the largest change in a mean */
    int params;   /* that are given */
} finding;

struct search {
    /* The rules whose situations are not the ones tried: the variant, unless it adds parameters. */
    const ump_rules *other;
    const ump_action_def *other_action;
    bool tries_variant;
    ump_diff_options options;
    ump_situations situations;
    double work;
    finding kept[KEPT_FOR_EACH_ACTION + 1]; /* largest first */
    int kept_count;
    double done;      /* going by the actions that have been searched */
    ump_error *fault; /* only memory, the host or a faulty script can stop a search */
};

static void tell_progress(struct search *search)
{
    const ump_diff_options *options = &search->options;
    if (!search->fault && options->progress && !options->progress(options->context, search->done))
        ump_fail(&search->fault, UMP_ERROR_CANCELLED, "diff", "was cancelled");
}

/* The same request under the other rules. Names go by their text, since a chart may renumber them.
 */
static bool carry_over(struct search *search, const ump_request *request, ump_request *carried)
{
    ump_request_init(carried, search->other, search->other_action);
    bool good = true;
    for (int i = 0; good && i < request->action->param_count; i++) {
        const ump_param *param = &request->action->params[i];
        if (!request->given[i] ||
            (search->tries_variant && ump_find_param(search->other_action, param->spec.name) < 0))
            continue;
        ump_text text = {0};
        ump_request_write_value(request, i, &text);
        good = ump_request_set(carried, request->action->params[i].spec.name,
                               ump_text_string(&text), NULL);
        good &= ump_text_end(&text, &search->fault);
    }
    return good;
}

/* NULL if the situation makes no sense under these rules, or is too large. So too if it leaves a
 * choice open, since it is also tried with the choice made. */
static ump_odds *odds_of(struct search *search, const ump_request *request)
{
    ump_error *fault = NULL;
    ump_odds *odds = ump_odds_new(request->rules, request, NULL, &fault);
    if (ump_lacks_memory(fault))
        ump_fail_memory(&search->fault);
    if (fault && ump_error_code(fault) == UMP_ERROR_LIMIT)
        search->work += SEARCH_BUDGET;
    search->work += odds ? odds->work : 0;
    if (ump_is_script_fault(request->rules, fault) && !search->fault)
        search->fault = fault;
    else
        ump_error_free(fault);
    if (ump_odds_status(odds) != UMP_NEEDS_CHOICE)
        return odds;
    ump_odds_free(odds);
    return NULL;
}

/* False unless there are odds under both rules, which the caller then frees. */
static bool both_odds(struct search *search, const int *values, ump_odds *odds[2])
{
    ump_request request;
    ump_request carried;
    ump_situation_request(&search->situations, values, &request);
    odds[0] = odds_of(search, &request);
    odds[1] = odds[0] && carry_over(search, &request, &carried) ? odds_of(search, &carried) : NULL;
    if (!odds[1])
        ump_odds_free(odds[0]);
    if (!odds[1] || !search->tries_variant)
        return odds[1] != NULL;
    ump_odds *tried = odds[0];
    odds[0] = odds[1];
    odds[1] = tried;
    return true;
}

/* Fills in a finding from its values. False if they cannot be tried. */
static bool measure(struct search *search, finding *found)
{
    ump_odds *odds[2];
    if (!both_odds(search, found->values, odds))
        return false;
    found->distance = ump_odds_distance(odds[0], odds[1]);
    found->shift = 0;
    found->params = 0;
    for (int i = 0; found->distance > 0 && i < ump_min(odds[0]->field_count, odds[1]->field_count);
         i++)
        if (ump_spec_numeric(&odds[0]->fields[i].spec))
            found->shift =
                fmax(found->shift, fabs(ump_odds_mean(odds[0], i) - ump_odds_mean(odds[1], i)));
    for (int i = 0; i < search->situations.action->param_count; i++)
        found->params += ump_given(found->values[i]);
    ump_odds_free(odds[0]);
    ump_odds_free(odds[1]);
    return !isnan(found->distance) || ump_fail_memory(&search->fault);
}

/* Leaves out each option without which there is still a change. What is left is its cause. */
static void simplify(struct search *search, finding *found)
{
    const ump_action_def *action = search->situations.action;
    for (int i = action->param_count - 1; i >= 0; i--) {
        if (action->params[i].required || !ump_given(found->values[i]))
            continue;
        finding simpler = *found;
        simpler.values[i] = UMP_UNSET;
        if (measure(search, &simpler) && simpler.distance > 0)
            *found = simpler;
    }
}

static bool outranks(const finding *a, const finding *b)
{
    if (fabs(a->distance - b->distance) > UMP_NO_CHANGE)
        return a->distance > b->distance;
    return a->params != b->params ? a->params < b->params : a->shift > b->shift + UMP_NO_CHANGE;
}

/* The same change, to the same kinds of thing, at another range or strength. */
static bool tells_the_same(const struct search *search, const finding *a, const finding *b)
{
    const ump_action_def *action = search->situations.action;
    for (int i = 0; i < action->param_count; i++)
        if (action->params[i].spec.type == UMP_CHOICE && action->params[i].list < 0 &&
            a->values[i] != b->values[i])
            return false;
    return fabs(a->distance - b->distance) <= UMP_NO_CHANGE &&
           fabs(a->shift - b->shift) <= UMP_NO_CHANGE;
}

static void keep(struct search *search, const finding *found)
{
    int place = 0;
    while (place < search->kept_count && !tells_the_same(search, found, &search->kept[place]))
        place++;
    if (place < search->kept_count && !outranks(found, &search->kept[place]))
        return;
    search->kept_count = ump_min(ump_max(search->kept_count, place + 1), KEPT_FOR_EACH_ACTION);
    for (; place > 0 && outranks(found, &search->kept[place - 1]); place--)
        search->kept[place] = search->kept[place - 1];
    search->kept[place] = *found;
}

static json_t *labels_json(const ump_odds *odds)
{
    json_t *labels = json_object();
    for (int i = 0; i < odds->field_count; i++) {
        ump_text label = {0};
        ump_write_label(&odds->fields[i].spec, &label);
        ump_json_set(&labels, odds->fields[i].spec.name, ump_json_from_text(&label));
    }
    return labels;
}

static json_t *finding_json(struct search *search, const finding *found)
{
    ump_odds *odds[2];
    if (!both_odds(search, found->values, odds))
        return NULL;
    ump_text words = {0};
    ump_text command = {0};
    ump_write_odds_title(odds[search->tries_variant], &words);
    ump_text_put(&command, "umpire compare");
    ump_write_shell_words(ump_text_string(&words), &command);
    ump_write_rules_option(odds[0]->request.rules, &command);
    if (search->options.command_tail)
        ump_text_add(&command, " %s", search->options.command_tail);
    ump_text_release(&words, &command);

    json_t *object = json_pack("{ss}", "action", search->situations.action->name);
    ump_json_set(&object, "params", ump_request_json(&odds[search->tries_variant]->request));
    ump_contrast_json(&object, odds[0], odds[1], found->distance);
    ump_json_set(&object, "command", ump_json_from_text(&command));
    ump_json_set(&object, "fields", labels_json(odds[0]));
    ump_json_set(&object, "base", ump_summary_json(odds[0], true));
    ump_json_set(&object, "variant", ump_summary_json(odds[1], true));
    ump_odds_free(odds[0]);
    ump_odds_free(odds[1]);
    return object;
}

static json_t *search_action(struct search *search, bool may_differ, json_t **findings)
{
    ump_situations *situations = &search->situations;
    search->work = 0;
    search->kept_count = 0;
    int tried = 0;
    int changed = 0;
    bool ended = !may_differ;
    for (int met = 1; !ended && search->work < SEARCH_BUDGET && !search->fault; met++) {
        if (met % SITUATIONS_BETWEEN_REPORTS == 0)
            tell_progress(search);
        finding found = {0};
        ended = !ump_situations_next(situations, found.values);
        if (ended || !measure(search, &found))
            continue;
        tried++;
        changed += found.distance > 0;
        bool has_room = search->kept_count < KEPT_FOR_EACH_ACTION;
        if (found.distance > 0 &&
            (has_room || outranks(&found, &search->kept[KEPT_FOR_EACH_ACTION - 1]))) {
            simplify(search, &found);
            keep(search, &found);
        }
    }
    for (int i = 0; i < search->kept_count; i++)
        ump_insert_largest_first(findings, finding_json(search, &search->kept[i]), "distance");
    bool complete = !may_differ || (ended && situations->complete);
    return json_pack("{sssssisi}", "action", situations->action->name, "search",
                     complete ? "complete" : "sampled", "tried", tried, "changed", changed);
}

static bool adds_params(const ump_action_def *action, const ump_action_def *changed)
{
    bool adds = false;
    for (int i = 0; i < changed->param_count; i++)
        adds |=
            changed->params[i].is_added && ump_find_param(action, changed->params[i].spec.name) < 0;
    return adds;
}

static bool begin_search(struct search *search, const ump_rules *rules,
                         const ump_action_def *action, const ump_rules *variant,
                         const ump_action_def *changed)
{
    search->tries_variant = adds_params(action, changed);
    search->other = search->tries_variant ? rules : variant;
    search->other_action = search->tries_variant ? action : changed;
    return search->tries_variant ? ump_situations_init(&search->situations, variant, changed, rules)
                                 : ump_situations_init(&search->situations, rules, action, variant);
}

/* Adds each action's search to `data`, with its findings. */
static void search_actions(struct search *search, const ump_rules *rules, const ump_rules *variant,
                           const ump_action_def *only, json_t **data)
{
    json_t *changes = json_object_get(*data, "changes");
    json_t *actions = json_array();
    json_t *untouched = json_array();
    json_t *findings = json_array();
    bool complete = true;
    for (int i = 0; i < rules->action_count && !search->fault; i++) {
        const ump_action_def *action = &rules->actions[i];
        const ump_action_def *changed = ump_find_action(variant, action->name, NULL);
        if ((only && only != action) || !changed)
            continue;
        json_t *result = NULL;
        if (begin_search(search, rules, action, variant, changed))
            result = search_action(search, json_array_size(changes) > 0, &findings);
        ump_situations_free(&search->situations);
        complete &= strcmp(ump_json_text(result, "search"), "complete") == 0;
        if (search->kept_count == 0)
            ump_json_push(&untouched, json_string(action->name));
        ump_json_push(&actions, result);
        search->done = only ? 1 : (i + 1.0) / rules->action_count;
        tell_progress(search);
    }
    ump_json_set_text(data, "search", complete ? "complete" : "sampled");
    ump_json_set(data, "actions", actions);
    ump_json_set(data, "untouched", untouched);
    ump_json_set(data, "situations", findings);
}

json_t *ump_diff_json(const ump_rules *rules, const ump_rules *variant,
                      const ump_diff_options *options, ump_error **error)
{
    ump_diff_options read;
    if (!(rules && variant ? ump_read_options(&read, sizeof read, options, error)
                           : ump_fail_null(error)))
        return NULL;
    if (!ump_same_ruleset(rules, variant)) {
        ump_fail(error, UMP_ERROR_USAGE, "diff",
                 "needs two rules of one ruleset. To set rulesets side by side, compare them");
        return NULL;
    }
    const ump_action_def *only = read.action ? ump_find_action(rules, read.action, error) : NULL;
    struct search *search = read.action && !only ? NULL : calloc(1, sizeof *search);
    if (!search) {
        if (!read.action || only)
            ump_fail_memory(error);
        return NULL;
    }
    search->options = read;

    ump_text name = {0};
    ump_text_add(&name, "%s", read.name ? read.name : "the variant");
    json_t *data = json_pack("{ss}", "ruleset", rules->id);
    ump_json_set(&data, "variant", ump_json_from_text(&name));
    ump_json_set(&data, "changes", ump_differences_json(rules, variant));
    search_actions(search, rules, variant, only, &data);
    bool good = ump_pass_on(error, search->fault) && (data || ump_fail_memory(error));
    free(search);
    if (good)
        return data;
    json_decref(data);
    return NULL;
}
