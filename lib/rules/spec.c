/* Reads the declaration of a type, for a figure, a column, a parameter or a field. */
#include "chart/set.h"
#include "rules/compile.h"

#include <string.h>

enum { LONGEST_DISTANCE = UMP_MOST_INCHES * UMP_INCH, LAST_HEX = 9999 };

const ump_spec ump_modifier_spec = {.name = "",
                                    .help = "",
                                    .unit = "",
                                    .type = UMP_MODIFIER,
                                    .min = -UMP_LARGEST_MODIFIER,
                                    .max = UMP_LARGEST_MODIFIER};

const ump_option ump_state_options[UMP_STATES] = {{"holds", "", UMP_HOLDS},
                                                  {"retreats", "", UMP_RETREATS},
                                                  {"disorganized", "", UMP_DISORGANIZED},
                                                  {"routed", "", UMP_ROUTED},
                                                  {"surrenders", "", UMP_SURRENDERS},
                                                  {"eliminated", "", UMP_ELIMINATED}};

static const ump_option loss_words[] = {
    {"all", "Everything", UMP_LOSS_ALL},
    {"half", "Half, rounded up", UMP_LOSS_HALF},
    {"equal", "As much as the other side", UMP_LOSS_EQUAL},
    {"exchange", "As much as the weaker side has", UMP_LOSS_EXCHANGE},
    {"multiplied-exchange", "The same, with the strengths as they were multiplied",
     UMP_LOSS_MULTIPLIED_EXCHANGE}};

/* Options are listed as names, or as names with their help. */
static void read_options(ump_rules *rules, const ump_node *list, ump_spec *spec)
{
    size_t count = json_array_size(list->json) + json_object_size(list->json);
    ump_option *options;
    if (!UMP_TAKE(rules, list, options, count))
        return;
    spec->options = options;
    spec->option_count = (int)count;
    for (int i = 0; i < (int)json_array_size(list->json); i++) {
        ump_node name = ump_node_element(list, i);
        options[i] = (ump_option){ump_node_string(&name), "", i};
    }
    for (ump_node option = {0}; !json_is_array(list->json) && ump_node_next(list, &option);)
        options[option.index] = (ump_option){option.key, ump_node_string(&option), option.index};
}

/* "CHART.lines", "CHART.columns" or "CHART.tables". */
static bool borrow_from_chart(const ump_rules *rules, const char *name, ump_spec *spec)
{
    for (const ump_chart_set *set = rules->charts; set && set < rules->charts + rules->chart_count;
         set++) {
        const struct {
            const char *suffix;
            const ump_option *options;
            int count;
        } lists[] = {{".lines", set->lines, set->line_count},
                     {".columns", set->labels, set->label_count},
                     {".tables", set->titles, set->count}};
        size_t length = strlen(set->name);
        for (int i = 0; strncmp(name, set->name, length) == 0 && i < UMP_LENGTH(lists); i++) {
            if (strcmp(name + length, lists[i].suffix) == 0) {
                spec->options = lists[i].options;
                spec->option_count = lists[i].count;
                return true;
            }
        }
    }
    return false;
}

static void borrow_options(const ump_rules *rules, const ump_node *from, ump_spec *spec)
{
    const char *name = ump_node_string(from);
    const ump_table *table = ump_find_table(rules, name);
    if (table) {
        spec->options = table->rows;
        spec->option_count = table->row_count;
    } else if (ump_same_name(name, "states")) {
        spec->options = ump_state_options;
        spec->option_count = UMP_STATES;
    } else if (ump_same_name(name, "losses")) {
        spec->options = loss_words;
        spec->option_count = UMP_LENGTH(loss_words);
    } else if (!borrow_from_chart(rules, name, spec)) {
        ump_node_fail_unknown(from, "table", name, UMP_NAMES(rules->tables, rules->table_count));
    }
}

/* Options that begin as a table's rows do go on with the rest of them, which a variant adds. */
static void extend_options(ump_rules *rules, const ump_node *from, ump_spec *spec)
{
    ump_spec rows = {0};
    borrow_options(rules, from, &rows);
    int shared = 0;
    while (shared < ump_min(rows.option_count, spec->option_count) && spec->options[shared].name &&
           strcmp(rows.options[shared].name, spec->options[shared].name) == 0)
        shared++;
    int count = spec->option_count + rows.option_count - shared;
    ump_option *options;
    if (!UMP_TAKE(rules, from, options, count))
        return;
    for (int i = 0; i < count; i++) {
        options[i] = i < spec->option_count ? spec->options[i]
                                            : rows.options[i - spec->option_count + shared];
        options[i].value = i;
    }
    spec->options = options;
    spec->option_count = count;
}

static void read_range(const ump_node *node, ump_spec *spec)
{
    const int widest[UMP_TYPES] = {[UMP_COUNT] = UMP_MOST_COUNT,
                                   [UMP_MODIFIER] = UMP_LARGEST_MODIFIER,
                                   [UMP_FLAG] = 1,
                                   [UMP_DISTANCE] = LONGEST_DISTANCE,
                                   [UMP_NUMBER] = UMP_MOST_COUNT * UMP_WHOLE,
                                   [UMP_FACES] = 1 << 7,
                                   [UMP_HEX] = LAST_HEX,
                                   [UMP_CHOICE] = spec->option_count - 1};
    ump_spec any = {.type = spec->type, .min = -widest[spec->type], .max = widest[spec->type]};
    spec->min = spec->type == UMP_MODIFIER ? any.min : 0;
    spec->max = any.max;

    ump_node min = ump_node_member(node, "min");
    ump_node max = ump_node_member(node, "max");
    if (min.json)
        ump_node_value(&min, &any, &spec->min);
    if (max.json)
        ump_node_value(&max, &any, &spec->max);
}

void ump_compile_column_spec(ump_rules *rules, const ump_node *node, ump_spec *spec)
{
    ump_compile_spec(rules, node, spec);
    int extra = ump_names_find_same(UMP_NAMES(ump_extra_columns, UMP_EXTRAS), node->key);
    if (spec->options == loss_words && spec->type == UMP_COUNT)
        spec->amounts = UMP_SHARE;
    if (extra < 0 || !ump_node_flag(node, "added"))
        return;
    ump_spec names = *spec;
    *spec = ump_extra_columns[extra];
    spec->options = names.options;
    spec->option_count = names.option_count;
    spec->max = names.options ? names.max : spec->max;
}

void ump_compile_spec(ump_rules *rules, const ump_node *node, ump_spec *spec)
{
    ump_node options = ump_node_member(node, "options");
    ump_node from = ump_node_member(node, "from");
    ump_type implied = options.json || from.json ? UMP_CHOICE : UMP_COUNT;

    spec->name = node->key;
    spec->type = ump_node_pick(node, "type", UMP_NAMES(ump_type_names, UMP_TYPES), (int)implied);
    spec->help = ump_node_text(node, "help", "");
    spec->unit = ump_node_text(node, "unit", spec->type == UMP_DISTANCE ? "inches" : "");
    spec->may_be_empty = ump_node_flag(node, "empty");
    if (options.json)
        read_options(rules, &options, spec);
    else if (from.json)
        borrow_options(rules, &from, spec);
    if (options.json && from.json)
        extend_options(rules, &from, spec);

    read_range(node, spec);
}
