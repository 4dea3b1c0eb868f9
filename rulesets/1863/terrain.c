/* Movement and terrain: 7.21, and the notes to the Terrain Effects Chart. */
#include "1863.h"

UMP_RECORD(zone, zones);
UMP_RECORD(toll, extra_mp);

/* Note c: some effects count only where one hexside is steep. */
static bool applies(ump_turn *turn, const struct rules *rules, int terrain, int levels)
{
    if (!ump_cell(turn, rules->terrain_steep, terrain))
        return true;
    UMP_SAY(turn, NULL, "%s is marked with note c", ump_row_name(rules->terrain_steep, terrain));
    int needed = ump_figure(turn, rules->steep_levels);
    UMP_SAY(turn, "Terrain note c", "It takes a change of %d levels, and this is %d", needed,
            levels);
    return levels >= needed;
}

int ump_1863_terrain_shift(ump_turn *turn, const struct rules *rules, struct ground ground)
{
    int left = 0;
    for (int i = 0; i < *ground.terrain; i++) {
        int terrain = ump_item(turn, ground.terrain, i);
        const char *name = ump_item_name(turn, ground.terrain, i);
        if (!applies(turn, rules, terrain, ground.levels))
            continue;
        int shift = ump_cell(turn, rules->terrain_left, terrain);
        bool hexside = ump_cell(turn, rules->terrain_hexside, terrain);
        UMP_SAY(turn, ump_by_cell(turn, rules->terrain_left, terrain), "%s: %d left", name, shift);
        if (hexside && !ground.all_across)
            UMP_SAY(turn, "Terrain note a", "A hexside counts only if all the attackers cross it");
        else
            left += shift;
    }
    return left;
}

static int cost_to_leave(ump_turn *turn, const struct rules *rules, const int *zones)
{
    int cost = 0;
    for (int i = 0; i < *zones; i++)
        cost = ump_max(cost, ump_cell(turn, rules->zones_cavalry_mp, ump_item(turn, zones, i)));
    UMP_SAY(turn, "Terrain note n", "Cavalry pays %d MP to leave those zones of control", cost);
    return cost;
}

static int cost_of_path(ump_turn *turn, const struct rules *rules, const struct move *move,
                        int *hexes)
{
    int cost = 0;
    for (int i = 0; i < move->path; i++) {
        int terrain = ump_item(turn, &move->path, i);
        if (!applies(turn, rules, terrain, move->levels))
            continue;
        int mp = ump_cell(turn, rules->terrain_mp, terrain);
        *hexes += !ump_cell(turn, rules->terrain_hexside, terrain);
        UMP_SAY(turn, ump_by_cell(turn, rules->terrain_mp, terrain), "%s: %d MP",
                ump_item_name(turn, &move->path, i), mp);
        cost += mp;
    }
    return cost;
}

static ump_next move(ump_turn *turn, const struct rules *rules, const struct move *move,
                     struct allowed *out)
{
    out->allowance = ump_cell(turn, rules->units_mp, move->unit);
    bool cavalry = ump_cell(turn, rules->units_cavalry, move->unit);
    UMP_SAY(turn, ump_by_cell(turn, rules->units_mp, move->unit), "%s has %d MP",
            ump_name(turn, &move->unit), out->allowance);
    if (cavalry && move->leaves)
        out->cost = cost_to_leave(turn, rules, &move->leaves);

    int hexes = 0;
    out->cost += cost_of_path(turn, rules, move, &hexes);
    if (move->distance > hexes) {
        int unnamed = move->distance - hexes;
        int mp = unnamed * ump_figure(turn, rules->move_open_mp);
        UMP_SAY(turn, NULL, "%d {hex|hexes} of open going: %d MP", unnamed, mp);
        out->cost += mp;
        hexes = move->distance;
    }
    bool passes_friend = ump_given(move->friends_at) && move->friends_at < hexes;
    if (passes_friend && move->road)
        UMP_SAY_READING(turn, "7.21", "On a road or pike it need not stop for a friend");
    else if (passes_friend)
        return ump_forbid(turn, "7.21",
                          "it must stop on entering hex %d of its move, which a friend holds",
                          move->friends_at);
    if (out->cost > out->allowance && !ump_is_measured_later(turn))
        return ump_forbid(turn, ump_by_cell(turn, rules->units_mp, move->unit),
                          "the move costs %d MP, and it has %d", out->cost, out->allowance);
    return UMP_DONE;
}

static ump_next leave_zoc(ump_turn *turn, const struct rules *rules, const struct zone *zone,
                          struct toll *out)
{
    out->extra_mp = cost_to_leave(turn, rules, &zone->zones);
    return UMP_DONE;
}

UMP_ACTION(ump_1863_move, "move", move, move, allowed);
UMP_ACTION(ump_1863_leave_zoc, "leave-zoc", leave_zoc, zone, toll);
