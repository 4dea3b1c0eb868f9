/* Reads what a scenario says of sight, and names its markers. */
#include "scenario/battle.h"

#include "rules/compile.h"

#include <stdio.h>

static void read_sight(const ump_board *board, const ump_node *node, ump_fog *fog)
{
    if (!board) {
        ump_node_fail(node, "needs a board. Leave it out, and reveal units with 'reveal'");
        return;
    }
    static const ump_spec cells = {.type = UMP_COUNT, .max = 2 * UMP_WIDEST_GRID};
    static const ump_spec inches = {.type = UMP_DISTANCE, .max = 2 * UMP_WIDEST_TABLE * UMP_INCH};
    fog->has_sight = true;
    fog->sight = UMP_NO_CAP;
    if (!json_is_string(node->json) || !ump_same_name(ump_node_string(node), "any"))
        ump_node_value(node, board->kind == UMP_TABLE ? &inches : &cells, &fog->sight);
}

void ump_read_fog(ump_battle *battle, const ump_node *scenario)
{
    static const char *const keys[] = {"sight", "lose_sight", "hide_strengths", NULL};
    ump_node node = ump_node_member(scenario, "fog");
    ump_fog *fog = &battle->scenario.fog;
    if (!node.json || !ump_node_only(&node, keys))
        return;
    ump_node sight = ump_node_member(&node, "sight");
    if (sight.json)
        read_sight(battle->scenario.board, &sight, fog);
    fog->loses_sight = ump_node_flag(&node, "lose_sight");
    fog->hides_strengths = ump_node_flag(&node, "hide_strengths");
    if (fog->loses_sight && !sight.json)
        ump_node_fail(&node, "needs a \"sight\" for its \"lose_sight\": a range, or \"any\"");
}

bool ump_name_markers(ump_battle *battle, const ump_node *node, int count)
{
    struct ump_marker_names *names;
    if (!UMP_TAKE(&battle->storage, node, names, count))
        return false;
    for (int i = 0; i < count; i++)
        for (int side = 0; side < 2; side++)
            (void)snprintf(names[i].of[side], sizeof names[i].of[side], "Marker %c%d", "AB"[side],
                           i + 1);
    battle->scenario.marker_names = names;
    return true;
}
