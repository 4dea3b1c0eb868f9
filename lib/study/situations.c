#include "study/situations.h"

#include "chart/set.h"
#include "rules/overlay.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_COMBINATIONS = 20000, /* that are all tried */
    SAMPLES = 6000,
    MOST_STEPS = 24, /* through a range of numbers */
    LONG_LIST = 6,
    /* A list is coded as one int: its first item, its last, and its length. */
    ITEM_BITS = 12
};

static void add_value(ump_trial_values *domain, const ump_spec *spec, int value)
{
    bool known = ump_given(value) && spec && (value < spec->min || value > spec->max);
    for (int i = 0; i < domain->count; i++)
        known |= domain->values[i] == value;
    if (!known && domain->count < UMP_MOST_TRIED)
        domain->values[domain->count++] = value;
}

static int list_of(int first, int last, int length)
{
    return (length << ITEM_BITS | last) << ITEM_BITS | first;
}

static void add_lists(ump_trial_values *domain, const ump_param *param)
{
    int count = ump_min(param->spec.option_count, 1 << ITEM_BITS);
    for (int item = 0; item < count; item++)
        add_value(domain, NULL, list_of(item, item, 1));
    for (int first = 0; first < count; first++) {
        for (int last = param->repeats ? 0 : first + 1; last < count; last++)
            add_value(domain, NULL, list_of(first, last, 2));
        if (param->repeats)
            add_value(domain, NULL, list_of(first, 0, LONG_LIST));
    }
}

/* A limit that has moved shows only between its old place and its new. */
static void add_round_changes(ump_trial_values *domain, const ump_spec *spec,
                              const ump_rules *rules, const ump_rules *variant)
{
    int step = spec->type == UMP_DISTANCE ? UMP_INCH / 2 : 1;
    for (int i = 0; i < rules->entry_count && domain->count < UMP_MOST_TRIED / 2; i++) {
        const ump_entry *was = &rules->entries[i];
        const ump_entry *now =
            was->spec->type == spec->type ? ump_find_entry(variant, was->name, NULL, NULL) : NULL;
        if (!now || now->value == was->value)
            continue;
        const int ends[] = {was->value, now->value};
        for (int end = 0; end < UMP_LENGTH(ends); end++)
            for (int by = -step; ump_given(ends[end]) && by <= step; by += step)
                add_value(domain, spec, ends[end] + by);
    }
}

/* What it takes to land on one cell: its column, by name or by strengths, and a modifier if its row
 * is beyond the natural rolls. */
static void add_ways_to_cell(ump_trial_values *domain, const ump_spec *spec, const ump_chart *chart,
                             int cell)
{
    for (int line = 0; line < chart->line_count; line++) {
        const ump_span *heading = &chart->headings[line * chart->width + cell % chart->width];
        if (!*heading->label)
            continue;
        int named = spec->type == UMP_CHOICE
                        ? ump_names_find_same(ump_spec_options(spec), heading->label)
                        : -1;
        if (named >= 0)
            add_value(domain, spec, named);
        double strength = chart->columns == UMP_DIFFERENCES ? fabs(heading->low) + 1 : heading->low;
        strength = strength > 0 && strength < 1 ? 1 / strength : strength;
        if (spec->type == UMP_NUMBER && strength >= 1 && strength <= UMP_MOST_COUNT)
            add_value(domain, spec, (int)ceil(strength * UMP_WHOLE));
    }
    const ump_span *row = &chart->rows[cell / chart->width];
    if (spec->type == UMP_MODIFIER && row->low > ump_greatest_roll(chart->dice))
        add_value(domain, spec, (int)row->low - ump_greatest_roll(chart->dice));
    if (spec->type == UMP_MODIFIER && row->high < ump_least_roll(chart->dice))
        add_value(domain, spec, (int)row->high - ump_least_roll(chart->dice));
}

static void add_changed_cells(ump_trial_values *domain, const ump_spec *spec, const ump_chart *was,
                              const ump_chart *now)
{
    if (!now || was->width != now->width || was->row_count != now->row_count)
        return;
    for (int i = 0; i < was->row_count * was->width && domain->count < UMP_MOST_TRIED / 2; i++)
        if (strcmp(was->cells[i].text, now->cells[i].text) != 0)
            add_ways_to_cell(domain, spec, was, i);
}

static void add_chart_numbers(ump_trial_values *domain, const ump_spec *spec,
                              const ump_chart *chart)
{
    for (int i = 0; spec->type == UMP_NUMBER && chart->columns == UMP_BANDS && i < chart->width;
         i++)
        if (fabs(chart->headings[i].low) <= UMP_MOST_COUNT)
            add_value(domain, spec, (int)ceil(chart->headings[i].low * UMP_WHOLE));
    /* Rows beyond the natural rolls are reached only with a modifier. */
    double beyond[] = {chart->rows[0].high - ump_least_roll(chart->dice),
                       chart->rows[chart->row_count - 1].low - ump_greatest_roll(chart->dice)};
    for (int i = 0; spec->type == UMP_MODIFIER && i < UMP_LENGTH(beyond); i++)
        if (isfinite(beyond[i]) && (i ? beyond[i] > 0 : beyond[i] < 0))
            add_value(domain, spec, (int)beyond[i]);
}

static void add_numbers(ump_trial_values *domain, const ump_rules *rules, const ump_param *param)
{
    const ump_spec *spec = &param->spec;
    int scale = ump_spec_scale(spec);
    for (int i = 0; spec->type == UMP_DISTANCE && i < rules->entry_count; i++) {
        int value = rules->entries[i].value;
        if (rules->entries[i].spec->type == UMP_DISTANCE && value >= param->usual_min &&
            value <= param->usual_max)
            add_value(domain, spec, value);
    }
    int span = (param->usual_max - param->usual_min) / scale;
    int stride = spec->type == UMP_DISTANCE ? ump_max(span, 1) : span / MOST_STEPS + 1;
    for (int step = 0; step <= span; step += stride)
        add_value(domain, spec, param->usual_min + step * scale);
    for (int i = 0; i < rules->chart_count; i++)
        UMP_EACH_CHART(chart, &rules->charts[i])
            add_chart_numbers(domain, spec, chart);
}

static void fill_domain(ump_trial_values *domain, const ump_rules *rules, const ump_param *param,
                        const ump_rules *variant)
{
    const ump_spec *spec = &param->spec;
    if (!param->required)
        add_value(domain, spec, UMP_UNSET);
    /* A multiplier only leads to columns that the strengths reach anyway. */
    if (param->is_for_chart && spec->type == UMP_NUMBER)
        return;
    if (param->list >= 0) {
        add_lists(domain, param);
        return;
    }
    int before = domain->count;
    for (int i = 0; i < rules->chart_count; i++)
        UMP_EACH_CHART(chart, &rules->charts[i])
            add_changed_cells(domain, spec, chart,
                              ump_same_chart_in(&variant->charts[i], &rules->charts[i], chart));
    domain->changed_cell_values = domain->count - before;
    /* More pieces would only make the same change look larger. */
    bool counts_pieces =
        ump_same_name(spec->name, "attackers") || ump_same_name(spec->name, "defenders");
    if ((spec->type == UMP_COUNT || spec->type == UMP_DISTANCE) && !param->rare && !counts_pieces)
        add_round_changes(domain, spec, rules, variant);
    if (spec->type == UMP_CHOICE || spec->type == UMP_FLAG) {
        for (int value = 0; value <= spec->max; value++)
            add_value(domain, spec, value);
    } else {
        add_numbers(domain, rules, param);
    }
    /* To give the default is to leave it out. */
    for (int i = 1; !param->required && i < domain->count; i++)
        if (domain->values[i] == param->fallback)
            domain->values[i] = domain->values[--domain->count];
    domain->changed_cell_values = ump_min(domain->changed_cell_values, domain->count - before);
}

bool ump_situations_init(ump_situations *situations, const ump_rules *rules,
                         const ump_action_def *action, const ump_rules *variant)
{
    *situations = (ump_situations){
        .rules = rules,
        .action = action,
        .domains = calloc((size_t)action->param_count + 1, sizeof(ump_trial_values)),
        .combinations = 1,
        .generator = ump_generator_seeded(0),
        .seen.width = action->param_count};
    for (int i = 0; situations->domains && i < action->param_count; i++) {
        fill_domain(&situations->domains[i], rules, &action->params[i], variant);
        situations->combinations *= situations->domains[i].count;
    }
    situations->complete = situations->combinations <= MOST_COMBINATIONS;
    return situations->domains != NULL;
}

/* Most samples leave most options out, as most rulings do. */
static int sample(ump_situations *situations, int param)
{
    const ump_param *declared = &situations->action->params[param];
    const ump_trial_values *domain = &situations->domains[param];
    if (domain->changed_cell_values && ump_generator_below(&situations->generator, 3) == 0)
        return !declared->required +
               ump_generator_below(&situations->generator, (uint32_t)domain->changed_cell_values);
    int boldness = situations->made % 4;
    bool left_out = !declared->required &&
                    ump_generator_below(&situations->generator, declared->rare ? 12 : 5) >
                        (declared->rare ? boldness - 1 : boldness);
    return left_out ? 0 : ump_generator_below(&situations->generator, (uint32_t)domain->count);
}

static void choose(ump_situations *situations, int values[UMP_MOST_PARAMS])
{
    const ump_param *params = situations->action->params;
    int place = situations->made;
    for (int i = 0; i < situations->action->param_count; i++) {
        const ump_trial_values *domain = &situations->domains[i];
        values[i] =
            domain->values[situations->complete ? place % domain->count : sample(situations, i)];
        place /= domain->count;
        int when = params[i].deciding_choice;
        if (when >= 0 &&
            !ump_option_in(params[i].deciding_options,
                           ump_given(values[when]) ? values[when] : params[when].fallback))
            values[i] = UMP_UNSET;
    }
}

bool ump_situations_next(ump_situations *situations, int values[UMP_MOST_PARAMS])
{
    while (situations->made < (situations->complete ? situations->combinations : SAMPLES)) {
        choose(situations, values);
        situations->made++;
        int before = situations->seen.count;
        int index = ump_states_intern(&situations->seen, values);
        if (index < 0 || index == before)
            return true;
    }
    return false;
}

void ump_situation_request(const ump_situations *situations, const int *values,
                           ump_request *request)
{
    const int mask = (1 << ITEM_BITS) - 1;
    ump_request_init(request, situations->rules, situations->action);
    for (int i = 0; i < situations->action->param_count; i++) {
        int list = situations->action->params[i].list;
        if (!ump_given(values[i]))
            continue;
        int length = values[i] >> 2 * ITEM_BITS;
        for (int item = 0; list >= 0 && item < length; item++)
            request->items[list][item] = (item ? values[i] >> ITEM_BITS : values[i]) & mask;
        ump_request_store(request, i, list >= 0 ? length : values[i]);
    }
}

void ump_situations_free(ump_situations *situations)
{
    free(situations->domains);
    ump_states_free(&situations->seen);
}
