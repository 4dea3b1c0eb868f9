/* Movement, terrain and fords. */
#include "grant.h"

enum { MULTIPLY, ADD, ONCE };

ump_key ump_grant_pace(const struct rules *rules, int mode)
{
    const ump_key modes[] = {rules->units_line,    rules->units_firing,     rules->units_column,
                             rules->units_charge,  rules->units_skirmish,   rules->units_normal,
                             rules->units_battle,  rules->units_manhandled, rules->units_drawn,
                             rules->units_upriver, rules->units_downriver,  rules->units_canal,
                             rules->units_only};
    return modes[mode];
}

static int basic_move(ump_turn *turn, const struct rules *rules, const struct move *move)
{
    const char *unit = ump_name(turn, &move->unit);
    int mode = ump_given(move->mode) ? move->mode : AT_NONE;
    int rate = ump_cell(turn, ump_grant_pace(rules, mode), move->unit);
    if (!ump_given(rate)) {
        ump_require(turn, &move->mode);
        ump_forbid(turn, "Movement", "%s has no move called '%s'", unit,
                   ump_name(turn, &move->mode));
        return 0;
    }
    UMP_SAY(turn, "Movement", "%s%s%s: %g {inch|inches}", unit, mode == AT_NONE ? "" : ", ",
            mode == AT_NONE ? "" : ump_name(turn, &move->mode), ump_inches(rate));
    return rate;
}

ump_key ump_grant_speeds(ump_turn *turn, const struct rules *rules, int unit, bool skirmishing)
{
    if (!ump_cell(turn, rules->units_on_foot, unit))
        return rules->terrains_others;
    return skirmishing ? rules->terrains_open_order : rules->terrains_close_order;
}

/* How far `inches` of open going takes the unit in all its terrains at once. UMP_UNSET if one of
 * them is closed to it. */
static int slowed(ump_turn *turn, const struct rules *rules, const struct move *move, int inches)
{
    ump_key speeds = ump_grant_speeds(turn, rules, move->unit, move->mode == AT_SKIRMISH);
    int multiplied = inches;
    int added = 100;
    int slowest = 100;
    int penalties = 0;
    for (int i = 0; i < move->terrain; i++) {
        int percent = ump_cell(turn, speeds, ump_item(turn, &move->terrain, i));
        const char *name = ump_item_name(turn, &move->terrain, i);
        if (!ump_given(percent)) {
            UMP_SAY(turn, "Modifiers", "%s: closed to it", name);
            return UMP_UNSET;
        }
        UMP_SAY(turn, "Modifiers", "%s: %d%% of its speed", name, percent);
        multiplied = ump_percent(multiplied, percent);
        added -= 100 - percent;
        slowest = ump_min(slowest, percent);
        penalties += percent != 100;
    }
    if (penalties < 2)
        return multiplied;
    static const char *const ways[] = {"multiply", "add up", "count only once"};
    int way = ump_figure(turn, rules->terrain_penalties);
    UMP_SAY(turn, "Modifiers", "The penalties %s", ways[way]);
    return way == MULTIPLY ? multiplied
                           : ump_percent(inches, way == ADD ? ump_max(added, 0) : slowest);
}

static ump_next move(ump_turn *turn, const struct rules *rules, const struct move *move,
                     struct allowed *out)
{
    int rate = basic_move(turn, rules, move);
    int before = ump_min(move->after, rate);
    int rest = rate - before;
    int within = slowed(turn, rules, move, rest);
    if (!ump_given(within) && !move->after)
        return ump_forbid(turn, NULL, "%s cannot enter that terrain", ump_name(turn, &move->unit));
    within = ump_max(within, 0);

    out->allowance = before + within;
    if (ump_given(move->across) && within > 0 && move->across < within)
        out->allowance =
            before + move->across + (int)((long long)(within - move->across) * rest / within);
    if (move->terrain && (move->after || ump_given(move->across)))
        UMP_SAY_READING(turn, "Modifiers", "Only the inches in the terrain are slowed");
    if (move->distance > out->allowance && !ump_is_measured_later(turn))
        return ump_forbid(turn, NULL, "%g {inch|inches} is more than its move of %g",
                          ump_inches(move->distance), ump_inches(out->allowance));
    return UMP_DONE;
}

static ump_next ford(ump_turn *turn, const struct rules *rules, const struct crossing *crossing,
                     struct delay *out)
{
    const char *unit = ump_name(turn, &crossing->unit);
    out->moves = ump_cell(turn, rules->units_ford, crossing->unit);
    if (!ump_given(out->moves))
        return ump_forbid(turn, "Modifiers", "a %s does not ford", unit);
    UMP_SAY(turn, "Modifiers", "%s takes %d {move|moves} to ford a river or stream", unit,
            out->moves);
    UMP_SAY_READING(turn, "Modifiers", "They are whole moves, from the near bank to the far one");
    return UMP_DONE;
}

UMP_ACTION(ump_grant_move, "move", move, move, allowed);
UMP_ACTION(ump_grant_ford, "ford", ford, crossing, delay);
