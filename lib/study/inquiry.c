#include "study/inquiry.h"

#include "io/value_json.h"
#include "odds/title.h"
#include "resolve/ruling.h"
#include "resolve/ruling_json.h"
#include "rules/explain.h"

#include <math.h>

enum { PROBE_COST = 100000, COMPILE_COST = 1000000, FIGURE_COST = 10000 }; /* in operations */

static bool read_options(ump_inquiry *inquiry, const char *outcome, const ump_odds_options *given,
                         ump_error **error)
{
    ump_odds_options asked;
    if (!ump_read_options(&asked, sizeof asked, given, error))
        return false;
    if (asked.trials || asked.fallback_trials)
        return ump_fail(error, UMP_ERROR_USAGE, inquiry->name,
                        "works on exact odds, and cannot simulate");
    asked.size = sizeof asked;
    const ump_action_def *action = inquiry->request->action;
    asked.finish |= asked.rounds || asked.attacker_breaks || asked.defender_breaks ||
                    (action->finish.declared && ump_is_about_the_fight(action, outcome));
    return ump_odds_options_read(&inquiry->options, &asked, error) &&
           (!asked.finish || ump_fight_check(inquiry->request, error));
}

bool ump_inquiry_begin(ump_inquiry *inquiry, const char *name, const ump_rules *rules,
                       const ump_request *request, const char *outcome,
                       const ump_odds_options *options, ump_error **error)
{
    *inquiry = (ump_inquiry){.name = name, .request = request};
    if (!rules || !request)
        return ump_fail_null(error);
    if (request->rules != rules)
        return ump_request_check(request, rules, error);
    inquiry->house_values = json_object();
    ump_text_put(&inquiry->line, request->action->name);
    ump_request_write(request, &inquiry->line);
    if (inquiry->line.failed || !inquiry->house_values)
        return ump_fail_memory(error);
    return read_options(inquiry, outcome, options, error) &&
           ump_gauge_parse(&inquiry->gauge, request, inquiry->options.finish, outcome, error);
}

/* Turns the progress of one probe into that of the whole, which may outrun its plan. */
static bool tell_progress(void *context, double done)
{
    const ump_inquiry *inquiry = context;
    const ump_odds_options *host = &inquiry->options;
    double whole = ump_max(inquiry->planned, inquiry->probes + 2);
    return !host->progress || host->progress(host->context, (inquiry->probes + done) / whole);
}

double ump_work_of_a_change(const ump_rules *rules)
{
    return COMPILE_COST + (double)FIGURE_COST * rules->entry_count;
}

/* `*changed` gets any rules that were made for the request. */
static ump_request *turned_request(ump_inquiry *inquiry, const ump_dial *dial, int value,
                                   ump_rules **changed, ump_error **error)
{
    const ump_rules *rules = inquiry->request->rules;
    ump_text text = {0};
    if (dial)
        ump_value_write(dial->spec, value, &text);
    if (dial && dial->is_figure && !text.failed) {
        inquiry->work += ump_work_of_a_change(rules);
        rules = *changed = ump_rules_with_setting(rules, dial->key, ump_text_string(&text), error);
    }
    ump_request *request = ump_request_parse(rules, ump_text_string(&inquiry->line), error);
    if (dial && !dial->is_figure && !text.failed)
        ump_request_set(request, dial->key, ump_text_string(&text), error);
    ump_text_end(&text, error);
    return request;
}

static ump_odds *find_odds(ump_inquiry *inquiry, const ump_request *request, ump_error **error)
{
    ump_odds_options options = inquiry->options;
    options.progress = tell_progress;
    options.context = inquiry;
    ump_odds *odds = ump_odds_new(request->rules, request, &options, error);
    inquiry->work += PROBE_COST + (odds ? odds->work : 0);
    return odds;
}

static void note_basis(ump_inquiry *inquiry, const ump_odds *odds, json_t *ruling)
{
    json_t *used = json_object_get(ruling, "house_values");
    inquiry->basis |= odds->turn.basis;
    for (size_t i = 0; i < json_array_size(used); i++) {
        json_t *value = json_array_get(used, i);
        ump_json_set(&inquiry->house_values, ump_json_text(value, "key"), json_incref(value));
    }
    if (!ruling || !inquiry->house_values)
        ump_fail_memory(&inquiry->fault);
}

static void say_why_not(ump_probe *probe, const char *status, const char *reason)
{
    probe->outcome = NAN;
    ump_json_set_text(&probe->json, "status", status);
    ump_json_set_text(&probe->json, "reason", reason);
}

/* A fight that nobody can win is not an even one. */
static void read_outcome(const ump_gauge *gauge, const ump_odds *odds, ump_probe *probe)
{
    double chances[UMP_ENDINGS] = {0};
    bool is_lead = gauge->kind == UMP_GAUGE_LEAD;
    if (is_lead)
        ump_chances_of_endings(odds, chances);
    probe->outcome = ump_gauge_read(gauge, odds);
    if (is_lead && chances[UMP_ATTACKER_WINS] + chances[UMP_DEFENDER_WINS] <= 0) {
        say_why_not(probe, "no_outcome", "Neither side can win");
    } else if (isnan(probe->outcome)) {
        say_why_not(probe, "no_outcome", "The outcome is not always a number, so it has no mean");
    } else {
        ump_json_set_text(&probe->json, "status", ump_status_name(UMP_RESOLVED));
        ump_json_set(&probe->json, "outcome", json_real(probe->outcome));
        for (int i = UMP_ATTACKER_WINS; is_lead && i <= UMP_DEFENDER_WINS; i++)
            ump_json_set(&probe->json, ump_ending_options[i].name, json_real(chances[i]));
    }
}

static void read_odds(ump_inquiry *inquiry, const ump_odds *odds, ump_probe *probe)
{
    json_t *ruling = ump_turn_json(&odds->turn, odds->request.action);
    json_t *needs = json_object_get(ruling, "needs");
    probe->status = odds->turn.status;
    note_basis(inquiry, odds, ruling);
    if (probe->status == UMP_RESOLVED)
        read_outcome(&inquiry->gauge, odds, probe);
    else
        say_why_not(probe, ump_status_name(probe->status), ump_json_text(ruling, "verdict"));
    if (needs)
        ump_json_set(&probe->json, "needs", json_incref(needs));
    json_decref(ruling);
}

static void read_refusal(ump_inquiry *inquiry, const ump_error *fault, ump_probe *probe)
{
    const char *where = ump_error_where(fault);
    ump_text reason = {0};
    probe->is_too_large = ump_error_code(fault) == UMP_ERROR_LIMIT;
    if (probe->is_too_large) {
        inquiry->work += UMP_ACTION_BUDGET * !inquiry->options.finish; /* a fight is only sized */
        ump_text_put(&reason, "It ");
        ump_write_exact_limit(&inquiry->options, &reason);
    } else {
        ump_text_add(&reason, "%s%s%s", where, *where ? ": " : "", ump_error_message(fault));
    }
    say_why_not(probe, probe->is_too_large ? "too_large" : "refused", ump_text_string(&reason));
    ump_text_end(&reason, &inquiry->fault);
}

ump_probe ump_probe_at(ump_inquiry *inquiry, const ump_dial *dial, int value, ump_error **refusal)
{
    ump_probe probe = {.value = value, .outcome = NAN, .status = UMP_FAILED};
    if (inquiry->fault)
        return probe;
    probe.json = json_object();
    if (dial)
        ump_json_set(&probe.json, "value", ump_value_json(dial->spec, value));
    ump_error *faults = NULL;
    ump_rules *changed = NULL;
    ump_request *request = turned_request(inquiry, dial, value, &changed, &faults);
    ump_odds *odds = faults ? NULL : find_odds(inquiry, request, &faults);
    if (odds)
        read_odds(inquiry, odds, &probe);
    else
        read_refusal(inquiry, faults, &probe);
    ump_odds_free(odds);
    ump_request_free(request);
    ump_rules_free(changed);

    inquiry->probes++;
    if (!probe.json || ump_lacks_memory(faults))
        ump_fail_memory(&inquiry->fault);
    else if ((faults && ump_error_code(faults) == UMP_ERROR_CANCELLED) ||
             !tell_progress(inquiry, 0))
        ump_fail(&inquiry->fault, UMP_ERROR_CANCELLED, inquiry->name, "was cancelled");
    if (probe.is_too_large && !inquiry->fault)
        ump_fail(refusal, UMP_ERROR_LIMIT, inquiry->request->action->name,
                 "is too large to work out exactly, and %s does not simulate. Ask about smaller "
                 "forces, or use compare with --simulate 10000",
                 inquiry->name);
    ump_pass_on(probe.is_too_large || inquiry->fault ? NULL : refusal, faults);
    return probe;
}

static json_t *house_values_json(json_t *by_key)
{
    json_t *list = json_array();
    for (void *at = json_object_iter(by_key); at; at = json_object_iter_next(by_key, at))
        ump_json_push(&list, json_incref(json_object_iter_value(at)));
    return list;
}

json_t *ump_inquiry_json(const ump_inquiry *inquiry, const ump_request *request,
                         const ump_probe *chief)
{
    json_t *data = json_pack("{ssssss}", "status", ump_status_name(chief->status), "method",
                             "exact", "ruleset", request->rules->id);
    ump_text text = {0};
    ump_text_add(&text, "%s", request->action->name);
    ump_request_write(request, &text);
    ump_json_set(&data, "request", ump_json_from_text(&text));
    ump_write_in_force(request->rules, &text);
    ump_json_set(&data, "in_force", ump_json_from_text(&text));
    ump_write_odds_method(request, &inquiry->options, &text);
    ump_json_set(&data, "terms", ump_json_from_text(&text));
    ump_json_set(&data, "outcome", ump_gauge_json(&inquiry->gauge));
    ump_json_set(&data, "basis", ump_json_basis(inquiry->basis));
    ump_json_set(&data, "house_values", house_values_json(inquiry->house_values));
    if (json_object_get(chief->json, "needs"))
        ump_json_set(&data, "needs", json_incref(json_object_get(chief->json, "needs")));
    return data;
}

json_t *ump_inquiry_end(ump_inquiry *inquiry, bool answered, json_t *data, ump_error **error)
{
    const ump_odds_options *host = &inquiry->options;
    if (answered && !inquiry->fault && host->progress && !host->progress(host->context, 1))
        ump_fail(&inquiry->fault, UMP_ERROR_CANCELLED, inquiry->name, "was cancelled");
    if (answered && !inquiry->fault && !data)
        ump_fail_memory(&inquiry->fault);
    ump_text_free(&inquiry->line);
    json_decref(inquiry->house_values);
    if (ump_pass_on(error, inquiry->fault) && answered)
        return data;
    json_decref(data);
    return NULL;
}
