/* Melee, and the order of column shifts that it shares with fire. */
#include "1863.h"

int ump_1863_shift(ump_turn *turn, const struct rules *rules, ump_key chart, int column, int right,
                   int left)
{
    ump_chart_add_shifts(turn, chart, column, &right, &left);
    /* The readings agree unless the shifts go both ways, or off the left edge. */
    bool matters = left && (right || column < left);
    int order = matters ? ump_figure(turn, rules->shifts_order) : RIGHT_THEN_LEFT;
    if (matters)
        UMP_SAY(turn, "8.17", "%s",
                order == NETTED ? "Only the difference between the shifts counts"
                                : "All shifts to the right come first");
    if (order == NETTED)
        return ump_chart_shift(turn, chart, column, ump_max(right - left, 0),
                               ump_max(left - right, 0));
    column = ump_chart_shift(turn, chart, column, right, 0);
    if (left && column < left && ump_figure(turn, rules->shifts_order) == NO_ATTACK_OFF_LEFT)
        ump_forbid(turn, "8.17", "a shift off the left edge of the chart means no attack");
    return ump_chart_shift(turn, chart, column, 0, left);
}

static ump_next melee(ump_turn *turn, const struct rules *rules, const struct melee *melee,
                      struct fates *out)
{
    int attack = ump_combat_value(turn, &melee->attacker_strength, melee->attackers);
    int defence = ump_combat_value(turn, &melee->defender_strength, melee->defenders);
    int column = ump_chart_column(turn, rules->melee_chart, attack, defence);
    int right = ump_modifier(turn, &melee->right);
    int left = ump_modifier(turn, &melee->left);
    left += ump_1863_terrain_shift(
        turn, rules, (struct ground){&melee->terrain, melee->all_across, melee->levels});
    column = ump_1863_shift(turn, rules, rules->melee_chart, column, right, left);
    out->result = ump_chart_throw(turn, rules->melee_chart, column,
                                  ump_modifier(turn, &melee->modifier), "Melee");
    ump_chart_apply(turn, rules->melee_chart, out->result);

    if (out->attacker_state == UMP_RETREATS || out->defender_state == UMP_RETREATS)
        UMP_SAY(turn, "8.51", "A unit that retreats faces the way it goes, until it can next move");
    if (out->attacker_state == UMP_ROUTED || out->defender_state == UMP_ROUTED)
        UMP_SAY(turn, "8.74",
                "A unit that routs turns and makes for its side's nearest Entrance Hex");
    out->may_advance = out->attacker_state == UMP_HOLDS && out->defender_state != UMP_HOLDS &&
                       out->defender_state != UMP_DISORGANIZED;
    if (out->may_advance)
        UMP_SAY_READING(turn, "8.54", "All the attackers from any one hex may advance");
    return UMP_DONE;
}

UMP_ACTION(ump_1863_melee, "melee", melee, melee, fates);
