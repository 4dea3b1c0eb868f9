/* The parameters that a user's charts bring to the actions that throw on them. */
#include "base/utf8.h"
#include "chart/set.h"
#include "rules/compile.h"

enum { FIXED_PARAMS = 13 }; /* that a slot may bring, besides those of its charts and modifiers */

struct adder {
    ump_rules *rules;
    const ump_node *node;
    ump_action_def *action;
    const ump_chart_set *set;
};

size_t ump_room_for_chart_params(const ump_rules *rules)
{
    size_t room = 0;
    for (const ump_chart_set *set = rules->charts; set < rules->charts + rules->chart_count; set++)
        room += (size_t)(FIXED_PARAMS + set->modifier_count + 2 * UMP_SIDES * set->count);
    return room;
}

static const char *join(const struct adder *adder, const char *first, const char *second,
                        const char *third)
{
    return ump_compile_join(adder->rules, adder->node, '_', first, second, third);
}

/* Where the name is taken, the slot's name goes before it. */
static int add(const struct adder *adder, ump_spec spec, bool is_rare)
{
    ump_action_def *action = adder->action;
    if (ump_find_param(action, spec.name) >= 0)
        spec.name = join(adder, adder->set->name, spec.name, NULL);
    if (ump_find_param(action, spec.name) >= 0)
        return -1;
    spec.unit = "";
    bool starts_at_zero = spec.type == UMP_FLAG || spec.type == UMP_MODIFIER;
    action->params[action->param_count] =
        (ump_param){.spec = spec,
                    .fallback = starts_at_zero ? 0 : UMP_UNSET,
                    .is_added = spec.type != UMP_NUMBER,
                    .is_for_chart = true,
                    .rare = is_rare,
                    .list = -1,
                    .deciding_choice = -1,
                    .usual_max = spec.type == UMP_CHOICE ? spec.max : 1,
                    .next_flag = -1};
    return action->param_count++;
}

static int add_choice(const struct adder *adder, const char *name, const char *help,
                      const ump_option *options, int count, bool is_rare)
{
    return add(adder,
               (ump_spec){.name = name,
                          .help = help,
                          .type = UMP_CHOICE,
                          .max = count - 1,
                          .options = options,
                          .option_count = count},
               is_rare);
}

static void add_multipliers(const struct adder *adder, ump_chart_params *params)
{
    static const char *const names[UMP_SIDES] = {"attack_times", "defence_times"};
    static const char *const helps[UMP_SIDES] = {
        "Multiplies the attacker's strength to find the column, and leaves its losses alone",
        "Multiplies the defender's strength to find the column, and leaves its losses alone"};
    /* A script does its own sums, and a full action must go on loading. */
    for (int side = 0; side < UMP_SIDES && !adder->set->is_own; side++)
        if (adder->action->param_count < UMP_MOST_PARAMS)
            params->times[side] = add(adder,
                                      (ump_spec){.name = names[side],
                                                 .help = helps[side],
                                                 .type = UMP_NUMBER,
                                                 .max = UMP_LARGEST_MODIFIER * UMP_WHOLE},
                                      true);
}

static bool has_choice_of_columns(const ump_chart *chart)
{
    return chart->columns == UMP_NAMED && chart->width > 1;
}

static bool any_has_choice_of_columns(const ump_chart_set *set, uint32_t charts)
{
    UMP_EACH_CHART(chart, set)
        if ((charts & ump_chart_bit(set, chart)) && has_choice_of_columns(chart))
            return true;
    return false;
}

static void add_opening_choices(const struct adder *adder, ump_chart_params *params)
{
    const ump_chart_set *set = adder->set;
    if (params->table < 0 && (set->count > 1 || set->charts->has_title))
        params->table = add_choice(adder, "table", "The chart to throw on", set->titles, set->count,
                                   !(set->starts & (set->starts - 1)));
    if (params->line[UMP_ATTACKER] < 0 && set->line_count)
        params->line[UMP_ATTACKER] =
            add_choice(adder, "line", "The header line to use", set->lines, set->line_count, false);
    bool needs_column = any_has_choice_of_columns(set, set->starts);
    if (params->column[UMP_ATTACKER] >= 0)
        adder->action->params[params->column[UMP_ATTACKER]].rare &= !needs_column;
    else if (any_has_choice_of_columns(set, UINT32_MAX))
        params->column[UMP_ATTACKER] = add_choice(adder, "column", "The column to start from",
                                                  set->labels, set->label_count, !needs_column);
}

static int add_count_of_columns(const struct adder *adder, const char *name, const char *help)
{
    return add(
        adder,
        (ump_spec){.name = name, .help = help, .type = UMP_MODIFIER, .max = UMP_LARGEST_MODIFIER},
        true);
}

/* For rules that have no shifts of their own. */
static void add_shifts(const struct adder *adder, ump_chart_params *params)
{
    const ump_action_def *action = adder->action;
    int right = ump_find_param(action, "right");
    if (adder->set->is_own || adder->set->entry.basis != UMP_USER ||
        action->param_count + 2 > UMP_MOST_PARAMS ||
        (right >= 0 && action->params[right].spec.type == UMP_MODIFIER))
        return;
    params->right[UMP_ATTACKER] =
        add_count_of_columns(adder, "right", "Columns to shift to the right");
    params->left[UMP_ATTACKER] =
        add_count_of_columns(adder, "left", "Columns to shift to the left");
}

static void add_return_params(const struct adder *adder, ump_chart_params *params)
{
    const ump_chart_set *set = adder->set;
    ump_spec spec = ump_modifier_spec;
    spec.name = "return_modifier";
    spec.help = "Added to the defender's roll";
    params->return_modifier = add(adder, spec, false);
    params->right[UMP_DEFENDER] = add_count_of_columns(
        adder, "return_right", "Columns to shift the defender's fire to the right");
    params->left[UMP_DEFENDER] = add_count_of_columns(
        adder, "return_left", "Columns to shift the defender's fire to the left");
    if (set->count > 1)
        params->return_table = add_choice(adder, "return_table",
                                          "The chart for the defender's fire, if not the usual one",
                                          set->titles, set->count, true);
    if (set->line_count)
        params->line[UMP_DEFENDER] = add_choice(
            adder, "return_line", "The defender's header line, if it is not the attacker's",
            set->lines, set->line_count, true);
    if (set->label_count)
        params->column[UMP_DEFENDER] =
            add_choice(adder, "return_column", "The column for the defender's fire", set->labels,
                       set->label_count, !any_has_choice_of_columns(set, set->starts));
}

/* "Morale check" is typed as morale_check. */
static const char *name_after(const struct adder *adder, const ump_chart *chart)
{
    char *name = (char *)join(adder, chart->name, NULL, NULL);
    for (char *at = name; *at; at++) {
        if (strchr(" ,+=\"'", *at))
            *at = '_';
        else if (*at > 0)
            *at = (char)ump_lower(*at);
    }
    return name;
}

static void add_later_choices(const struct adder *adder, const ump_chart *chart,
                              ump_chart_params *params)
{
    const ump_chart_set *set = adder->set;
    uint32_t bit = ump_chart_bit(set, chart);
    bool is_led_to = false;
    UMP_EACH_CHART(other, set)
        is_led_to |= other != chart && (other->reach & bit);
    for (int side = 0; is_led_to && side <= ((set->replies & bit) != 0); side++) {
        const char *whose = side == UMP_DEFENDER ? "return" : NULL;
        const char *after = side == UMP_DEFENDER ? "for the attacker" : NULL;
        const char *name = name_after(adder, chart);
        bool has_columns = has_choice_of_columns(chart);
        if (has_columns)
            params->later_columns[chart - set->charts][side] =
                add_choice(adder, join(adder, whose, name, NULL),
                           ump_compile_join(adder->rules, adder->node, ' ', "The column of",
                                            chart->name, after),
                           chart->labels, chart->label_count, false);
        if (chart->line_count > 1)
            params->later_lines[chart - set->charts][side] =
                add_choice(adder, join(adder, whose, name, has_columns ? "line" : NULL),
                           ump_compile_join(adder->rules, adder->node, ' ', "The header line of",
                                            chart->name, after),
                           chart->lines, chart->line_count, false);
    }
}

static const char *help_for_flag(const struct adder *adder, int name)
{
    ump_text help = {0};
    UMP_EACH_CHART(chart, adder->set) {
        const ump_chart_modifier *modifier = ump_modifier_on(chart, name);
        if (modifier && adder->set->count > 1)
            ump_text_add(&help, "%sOn %s, ", help.length ? ". " : "", chart->name);
        if (modifier)
            ump_write_modifier_effect(modifier, &help);
    }
    ump_text_capitalize(&help, 0);
    const char *kept = join(adder, ump_text_string(&help), NULL, NULL);
    ump_text_end(&help, adder->node->faults);
    return kept;
}

/* A flag that the action has already, such as `town`, turns on the chart's modifier too. */
static int add_flag(const struct adder *adder, int name)
{
    const char *called = adder->set->modifiers[name].name;
    int known = ump_find_param(adder->action, called);
    if (known >= 0 && adder->action->params[known].spec.type == UMP_FLAG)
        return known;
    return add(
        adder,
        (ump_spec){.name = called, .help = help_for_flag(adder, name), .type = UMP_FLAG, .max = 1},
        false);
}

static void add_params(const struct adder *adder, ump_chart_params *params)
{
    const ump_chart_set *set = adder->set;
    for (int name = 0; name < set->modifier_count; name++)
        params->flags[name] = add_flag(adder, name);
    add_opening_choices(adder, params);
    UMP_EACH_CHART(chart, set)
        add_later_choices(adder, chart, params);
    if (set->has_return_fire)
        add_return_params(adder, params);
    add_multipliers(adder, params);
    add_shifts(adder, params);
}

static int param_over(const ump_action_def *action, const ump_option *options)
{
    for (int i = 0; i < action->param_count; i++)
        if (action->params[i].spec.options == options)
            return i;
    return -1;
}

static int slot_of(const ump_action_def *action, const char *name, const ump_option *options)
{
    int found = ump_names_find(ump_action_fields(action), name);
    const ump_field *field = found < 0 ? NULL : &action->fields[found];
    return field && field->spec.options == options && (options || field->spec.type == UMP_COUNT)
               ? field->slot
               : -1;
}

static void find_declared(const ump_action_def *action, const ump_chart_set *set,
                          ump_chart_params *params)
{
    memset(params, -1, sizeof *params);
    params->table = param_over(action, set->titles);
    params->line[UMP_ATTACKER] = param_over(action, set->lines);
    params->column[UMP_ATTACKER] = param_over(action, set->labels);
    if (!set->gives_whole_combats)
        return;
    params->follow_up = slot_of(action, "follow_up", set->legend->rows);
    params->return_result = slot_of(action, "return_result", set->legend->rows);
    for (int side = 0; side < UMP_SIDES; side++)
        if (set->extras[UMP_EXTRA_RETREAT + side])
            params->retreats[side] =
                slot_of(action, ump_extra_columns[UMP_EXTRA_RETREAT + side].name, NULL);
}

void ump_compile_chart_params(ump_rules *rules, const ump_node *node, ump_action_def *action)
{
    ump_node listed = ump_node_member(node, "charts");
    if (listed.json && !json_is_array(listed.json))
        ump_node_fail(&listed, "must list the charts that the action throws on, as [\"fire\"]");
    if (!UMP_TAKE(rules, node, action->charts, rules->chart_count))
        return;
    action->lists_charts = json_array_size(listed.json) > 0;
    uint64_t done = 0;
    for (int i = 0; i < rules->chart_count; i++)
        find_declared(action, &rules->charts[i], &action->charts[i]);
    for (int i = 0; i < (int)json_array_size(listed.json); i++) {
        ump_node name = ump_node_element(&listed, i);
        const ump_chart_set *set = ump_find_charts(rules, ump_node_string(&name));
        uint64_t bit = set ? UINT64_C(1) << (set - rules->charts) % 64 : 0;
        if (!set)
            ump_node_fail_unknown(&name, "chart", ump_node_string(&name),
                                  UMP_NAMES(rules->charts, rules->chart_count));
        else if (done & bit)
            ump_node_fail(&name, "is listed twice");
        else
            add_params(&(struct adder){rules, node, action, set},
                       &action->charts[set - rules->charts]);
        done |= bit;
    }
}

bool ump_charts_have(const ump_rules *rules, const ump_node *needs)
{
    const char *name = ump_node_string(needs);
    const ump_table *legend = ump_find_table(rules, name);
    if (legend)
        return !ump_table_is_blank(legend);
    for (const ump_chart_set *set = rules->charts; set < rules->charts + rules->chart_count;
         set++) {
        size_t length = strlen(set->name);
        const char *part = strncmp(name, set->name, length) == 0 ? name + length : "";
        bool has_chain = false;
        UMP_EACH_CHART(chart, set)
            has_chain |= chart->reach != ump_chart_bit(set, chart);
        if (strcmp(part, ".follow_ups") == 0)
            return has_chain;
        if (strcmp(part, ".return_fire") == 0)
            return set->has_return_fire;
        if (strcmp(part, ".retreats") == 0)
            return set->extras[UMP_EXTRA_RETREAT + UMP_ATTACKER] ||
                   set->extras[UMP_EXTRA_RETREAT + UMP_DEFENDER];
    }
    return ump_node_fail_unknown(needs, "needs", name,
                                 UMP_NAMES(rules->tables, rules->table_count));
}
