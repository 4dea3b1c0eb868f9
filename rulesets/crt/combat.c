/* Any game's results chart. The chart is the whole of the rules. */
#include <umpire/ruleset.h>

UMP_FIGURES(rules, results_chart);
UMP_RECORD(combat, attackers, defenders, right, left, modifier, line, column, attacker_strength,
           defender_strength);
UMP_RECORD(result, result, follow_up, return_result, attacker_losses, defender_losses,
           attacker_state, attacker_retreat, defender_state, defender_retreat);

static ump_next combat(ump_turn *turn, const struct rules *rules, const struct combat *combat,
                       struct result *out)
{
    int attack = ump_combat_value(turn, &combat->attacker_strength, combat->attackers);
    int defence = ump_combat_value(turn, &combat->defender_strength, combat->defenders);
    int column = ump_chart_column(turn, rules->results_chart, attack, defence);
    int right = ump_modifier(turn, &combat->right);
    column = ump_chart_shift(turn, rules->results_chart, column, right,
                             ump_modifier(turn, &combat->left));
    out->result = ump_chart_throw(turn, rules->results_chart, column,
                                  ump_modifier(turn, &combat->modifier), "Combat");
    ump_chart_apply(turn, rules->results_chart, out->result);
    return UMP_DONE;
}

UMP_ACTION(ump_crt_combat, "combat", combat, combat, result);

extern const ump_file ump_crt_files[];

static const ump_action *const actions[] = {&ump_crt_combat, NULL};

const ump_ruleset ump_crt = {.size = sizeof(ump_ruleset),
                             .interface_version = UMP_INTERFACE,
                             .id = "crt",
                             .files = ump_crt_files,
                             .figure_names = rules_names,
                             .actions = actions};
