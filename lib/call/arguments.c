/* The members that calls share: rules, requests, dice and the options of odds. */
#include "call/call.h"

#include "dice/dice.h"
#include "resolve/request.h"
#include "rules/overlay.h"
#include "rules/source.h"

#include <stdlib.h>
#include <string.h>

const char *ump_needed_text(ump_question *question, const char *key)
{
    ump_node member = ump_node_member(&question->node, key);
    return ump_node_string(&member);
}

int ump_count_argument(ump_question *question, const char *key)
{
    static const ump_spec count = {.type = UMP_COUNT, .max = 1000000000};
    ump_node member = ump_node_member(&question->node, key);
    int value = 0;
    if (member.json)
        ump_node_value(&member, &count, &value);
    return value;
}

bool ump_refuse_paths(const ump_change *change, const ump_node *node)
{
    if (change->kind == UMP_SETTING_CHANGE || change->text || change->json)
        return true;
    if (change->kind == UMP_CHART_CHANGE)
        return ump_node_fail(node, "names a chart's file. Give its text, under \"charts\"");
    return !strpbrk(change->value, "./\\") ||
           ump_node_fail(node,
                         "looks like a path. Give the variant's text, or the name of one that "
                         "comes with the ruleset");
}

bool ump_read_variant_argument(const ump_node *node, ump_change_list *list)
{
    ump_change change = {.kind = UMP_VARIANT_CHANGE, .value = "variant"};
    const char *text = json_string_value(node->json);
    if (!text)
        change.json = node->json;
    else if (strchr(text, '{'))
        change.text = text;
    else
        change.value = text;
    if (*ump_json_text(node->json, "name"))
        change.value = ump_json_text(node->json, "name");
    return ump_refuse_paths(&change, node) && ump_change_list_add(list, change, node->faults);
}

static void read_setting(const ump_node *node, ump_change_list *list)
{
    ump_text value = {0};
    if (json_is_null(node->json) || ump_node_scalar(node, &value)) {
        ump_change change = {
            .kind = UMP_SETTING_CHANGE, .key = node->key, .value = ump_text_string(&value)};
        ump_change_list_add(list, change, node->faults);
    }
    ump_text_end(&value, node->faults);
}

bool ump_read_changes_argument(const ump_node *node, ump_change_list *list)
{
    ump_node variants = ump_node_member(node, "variants");
    ump_node charts = ump_node_member(node, "charts");
    ump_node settings = ump_node_member(node, "set");
    if (variants.json && !json_is_array(variants.json))
        ump_node_fail(&variants, "must be a list, in [ ]");
    if (!ump_check_changes(node, json_array_size(variants.json) + json_object_size(charts.json) +
                                     json_object_size(settings.json)))
        return false;
    for (int i = 0; i < (int)json_array_size(variants.json); i++) {
        ump_node variant = ump_node_element(&variants, i);
        ump_read_variant_argument(&variant, list);
    }
    for (ump_node chart = {0}; ump_node_next(&charts, &chart);) {
        ump_change change = {.kind = UMP_CHART_CHANGE,
                             .key = chart.key,
                             .value = "chart",
                             .text = ump_node_string(&chart)};
        ump_change_list_add(list, change, node->faults);
    }
    for (ump_node setting = {0}; ump_node_next(&settings, &setting);)
        read_setting(&setting, list);
    if (json_object_get(node->json, "strict"))
        list->strict = ump_node_flag(node, "strict");
    return !*node->faults;
}

ump_rules *ump_changed_rules(const ump_rules *base, const ump_node *node)
{
    ump_change_list list = {0};
    ump_rules *changed = base && ump_read_changes_argument(node, &list)
                             ? ump_stack_changes(base, &list, node->faults)
                             : NULL;
    ump_change_list_free(&list);
    return changed;
}

/* A user's own ruleset comes as its packed text, or as that file's JSON. */
static ump_rules *own_rules(const ump_catalog *catalog, const ump_node *node, const char *ruleset)
{
    ump_node member = ump_node_member(node, "rules");
    const char *text = json_string_value(member.json);
    ump_rules *rules = text ? ump_read_source(catalog, "rules", text, strlen(text), node->faults)
                            : ump_compile_source_json(catalog, "rules", json_deep_copy(member.json),
                                                      false, node->faults);
    if (!rules || ((!*ruleset || ump_same_name(ruleset, rules->id) ||
                    ump_node_fail(&member, "are those of '%s', and not of '%.*s'", rules->id,
                                  UMP_QUOTED, ruleset)) &&
                   (!rules->engine || rules->engine->check(rules, node->faults))))
        return rules;
    ump_rules_free(rules);
    return NULL;
}

static bool has_own_rules(const ump_node *node)
{
    json_t *rules = json_object_get(node->json, "rules");
    return rules && !json_is_null(rules);
}

static ump_rules *rules_argument(ump_question *question, const ump_node *node, const char *ruleset)
{
    const ump_catalog *catalog = question->context->catalog;
    ump_rules *base = has_own_rules(node) ? own_rules(catalog, node, ruleset)
                                          : ump_rules_new(catalog, ruleset, node->faults);
    ump_rules *changed = ump_changed_rules(base, node);
    if (!changed && !*node->faults)
        return base;
    ump_rules_free(base);
    return changed;
}

ump_rules *ump_rules_for_question(void *question, const char *ruleset, ump_error **error)
{
    ump_error *faults = NULL;
    ump_node node = ((ump_question *)question)->node;
    node.faults = &faults;
    ump_rules *rules = rules_argument(question, &node, ruleset);
    ump_pass_on(error, faults);
    return rules;
}

const ump_rules *ump_kept_rules(ump_question *question)
{
    static const char *const parts[] = {"ruleset", "rules", "variants", "charts", "set", "strict"};
    const char *ruleset = has_own_rules(&question->node)
                              ? ump_node_text(&question->node, "ruleset", "")
                              : ump_needed_text(question, "ruleset");
    json_t *identity = json_array();
    for (int i = 0; i < UMP_LENGTH(parts); i++) {
        json_t *part = json_object_get(question->node.json, parts[i]);
        ump_json_push(&identity, part ? json_incref(part) : json_null());
    }
    struct ump_kept_rules wanted = {ump_json_write(identity, false, &question->faults), NULL};
    struct ump_kept_rules *kept = question->context->kept;
    int place = 0;
    while (wanted.key && place < UMP_KEPT_RULES - 1 &&
           !(kept[place].key && strcmp(kept[place].key, wanted.key) == 0))
        place++;
    if (!question->faults && wanted.key && kept[place].key &&
        strcmp(kept[place].key, wanted.key) == 0) {
        wanted.rules = kept[place].rules;
    } else if (!question->faults &&
               (wanted.rules = rules_argument(question, &question->node, ruleset))) {
        ump_rules_free(kept[place].rules);
    } else {
        free(wanted.key);
        return NULL;
    }
    free(kept[place].key);
    memmove(kept + 1, kept, (size_t)place * sizeof *kept);
    kept[0] = wanted;
    return wanted.rules;
}

const char *ump_ruleset_argument(ump_question *question)
{
    const char *id = ump_node_text(&question->node, "ruleset", NULL);
    const ump_rules *own = !id && has_own_rules(&question->node) ? ump_kept_rules(question) : NULL;
    return own ? own->id : id;
}

static void write_value(const ump_node *node, ump_text *line)
{
    int start = line->length;
    if (!json_is_array(node->json))
        ump_node_scalar(node, line);
    for (int i = 0; i < (int)json_array_size(node->json); i++) {
        ump_node item = ump_node_element(node, i);
        ump_text_put(line, i ? "+" : "");
        ump_node_scalar(&item, line);
    }
    ump_join_word(line, start);
}

void ump_write_params_argument(const ump_node *node, ump_text *line)
{
    ump_node params = ump_node_member(node, "params");
    for (ump_node param = {0}; ump_node_next(&params, &param);) {
        if (json_is_null(param.json) || (json_is_array(param.json) && !json_array_size(param.json)))
            continue;
        ump_text_add(line, " %s=", param.key);
        write_value(&param, line);
    }
    if (line->failed)
        ump_fail_memory(node->faults);
}

void ump_write_request_argument(const ump_node *node, ump_text *line)
{
    ump_node start =
        ump_node_member(node, json_object_get(node->json, "request") ? "request" : "action");
    ump_text_put(line, ump_node_string(&start));
    ump_write_params_argument(node, line);
}

ump_request *ump_request_argument(ump_question *question, const ump_rules *kept)
{
    ump_text line = {0};
    ump_write_request_argument(&question->node, &line);
    ump_request *request = question->faults
                               ? NULL
                               : ump_request_parse(kept, ump_text_string(&line), &question->faults);
    ump_text_end(&line, &question->faults);
    return request;
}

bool ump_check_json_only(ump_question *question)
{
    return question->format == UMP_JSON ||
           ump_fail(&question->faults, UMP_ERROR_USAGE, "format", "must be json for this call");
}

uint64_t ump_seed_argument(ump_question *question)
{
    ump_node member = ump_node_member(&question->node, "seed");
    uint64_t seed = 0;
    if (!member.json)
        return ump_splitmix64(&question->context->seeds) % 1000000000U;
    if (json_is_integer(member.json) && json_integer_value(member.json) >= 0)
        return (uint64_t)json_integer_value(member.json);
    /* Some serialisers write 7 as 7.0. A larger real than this may have been rounded. */
    double real = json_is_real(member.json) ? json_real_value(member.json) : -1;
    if (real >= 0 && real < 0x1p53 && real == (double)(uint64_t)real)
        return (uint64_t)real;
    if (json_is_string(member.json))
        ump_parse_seed(json_string_value(member.json), &seed, &question->faults);
    else
        ump_fail(&question->faults, UMP_ERROR_VALUE, "seed",
                 "must be a whole number, from 0. Send one of more than 15 digits as text");
    return seed;
}

ump_dice *ump_dice_argument(ump_question *question)
{
    ump_node member = ump_node_member(&question->node, "dice");
    if (!member.json)
        return NULL;
    ump_text faces = {0};
    for (int i = 0; i < (int)json_array_size(member.json); i++) {
        ump_node face = ump_node_element(&member, i);
        ump_node_scalar(&face, &faces);
        ump_text_put(&faces, " ");
    }
    ump_dice *dice = json_is_array(member.json)
                         ? ump_dice_typed(ump_text_string(&faces), UMP_NO_RUNS, &question->faults)
                         : ump_dice_typed(ump_node_string(&member), 0, &question->faults);
    ump_text_end(&faces, &question->faults);
    return dice;
}

void ump_fight_arguments(ump_question *question, ump_odds_options *options)
{
    *options = (ump_odds_options){.size = sizeof *options,
                                  .finish = ump_node_flag(&question->node, "finish"),
                                  .progress = ump_watch_progress,
                                  .context = question};
    options->rounds = ump_count_argument(question, "rounds");
    options->attacker_breaks = ump_count_argument(question, "attacker_breaks");
    options->defender_breaks = ump_count_argument(question, "defender_breaks");
}

void ump_odds_arguments(ump_question *question, ump_odds_options *options)
{
    ump_fight_arguments(question, options);
    options->trials = (uint64_t)ump_count_argument(question, "simulate");
    options->fallback_trials = (uint64_t)ump_count_argument(question, "or_simulate");
    options->seed = ump_seed_argument(question);
}
