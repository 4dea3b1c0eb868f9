/* Moves (7.21), screens (3.0) and advances (8.54). */
#include "game.h"

/* In MP. The terrain of such a path still fits in a request. */
enum { DEAREST_PATH = 30 };

void ump_1863_arrive(ump_play *play, ump_unit *unit, ump_place hex, int facing)
{
    if (is_combat_unit(unit))
        ump_1863_overrun(play, !unit->side, hex);
    ump_put(play, unit, hex);
    unit->facing = facing;
}

void ump_1863_mark_moved(ump_play *play, ump_unit *unit)
{
    traits(unit)->moved = true;
    if (type_of(play, unit) == ARTILLERY) {
        traits(unit)->marker = ARTY_MOVED;
        UMP_EXPLAIN(play, "5.32", "%s is marked ARTY MOVED", unit->name);
    }
    ump_1863_leave_reserve(play, unit);
}

/* The last stride of the cheapest path to a hex, or -1. */
static int path_to(struct march *march, ump_place hex, unsigned ignored)
{
    march->ignored = ignored;
    ump_1863_find_paths(march);
    return ump_cheapest(march->strides, march->stride_count, hex);
}

static ump_next refuse_move(ump_play *play, struct march *march, ump_place hex)
{
    const char *name = play->unit->name;
    if (meets_in(march, hex) & ENEMY)
        return ump_refuse(play, ump_house_rule, "the enemy holds %s", ump_place_name(play, hex));
    if (path_to(march, hex, FRIEND) >= 0)
        return ump_refuse(play, "7.21", "%s must stop on the way, in a hex that a friend holds",
                          name);
    if (path_to(march, hex, FRIEND | ZONES) >= 0)
        return ump_refuse(play, ump_house_rule,
                          "%s must stop on the way, in an enemy zone of control", name);
    return ump_refuse(play, UMP_BY_CELL(play, units_mp, ump_1863_moves_as(play, play->unit)),
                      "%s has too few MP to reach %s", name, ump_place_name(play, hex));
}

/* Takes the unit along its path to a stride, catching any enemy leaders on the way. */
static void follow(const struct march *march, const ump_stride *stride)
{
    if (stride->previous < 0)
        return;
    follow(march, &march->strides[stride->previous]);
    ump_1863_arrive(march->play, march->unit, stride->place, stride->facing);
}

static struct move *ask_about(ump_play *play, const ump_unit *unit)
{
    struct move *move = UMP_ASK(play, move, unit, NULL);
    move->unit = ump_1863_moves_as(play, unit);
    return move;
}

/* A script that gives no cost leaves it at the `charted` one. */
static void rule_on_move(ump_play *play, int charted)
{
    struct allowed allowed = UMP_RULE(play, move);
    int cost = allowed.cost ? allowed.cost : charted;
    if (cost > allowed.allowance && UMP_IS_SCRIPTED(play, move))
        ump_refuse(play, ump_by_script(play), "the move costs %d MP, and it has %d", cost,
                   allowed.allowance);
}

static ump_next move_on_map(ump_play *play, ump_unit *unit)
{
    if (!ump_is_place(play->to) && !ump_given(play->facing))
        return ump_malformed(play, "needs a hex or a facing");
    ump_place hex = ump_is_place(play->to) ? play->to : unit->at;
    struct march march;
    ump_1863_survey(&march, play, unit, MOVING);
    int last = path_to(&march, hex, 0);
    /* A script may throw for the allowance, or lower the cost, so it rules on a dearer path too. */
    if (last < 0 && UMP_IS_SCRIPTED(play, move)) {
        ump_1863_find_paths_within(&march, DEAREST_PATH);
        last = ump_cheapest(march.strides, march.stride_count, hex);
    }
    if (last < 0)
        return refuse_move(play, &march, hex);
    if (!ump_1863_has_room(play, unit, hex))
        return ump_refuse(play, UMP_BY_FIGURE(play, game_stacking),
                          "%s would be over the stacking limit", ump_place_name(play, hex));
    ump_1863_describe_path(&march, last, ask_about(play, unit));
    rule_on_move(play, march.strides[last].cost);
    follow(&march, &march.strides[last]);
    unit->facing = ump_given_or(play->facing, unit->facing);
    return UMP_DONE;
}

ump_next ump_1863_order_move(ump_play *play)
{
    ump_unit *unit = play->unit;
    if (play->units.count > 1)
        return ump_refuse(play, "7.21", "units move one at a time, and never as a stack");
    if (!ump_1863_begin(play))
        return UMP_DONE;
    ump_1863_require_active(play, unit);
    if (traits(unit)->moved || unit->state == UMP_ROUTED)
        ump_out_of_turn(play, ump_house_rule, "%s %s", unit->name,
                        traits(unit)->moved ? "has moved" : "is routed");
    if (game_clock(play)->screens_announced)
        ump_out_of_turn(play, "3.0",
                        "screens come at the end of movement, and one has been announced");

    if (!play->board) {
        ask_about(play, unit);
        rule_on_move(play, 0);
    } else if (!ump_stopped(play)) {
        move_on_map(play, unit);
    }
    ump_1863_mark_moved(play, unit);
    return UMP_DONE;
}

ump_next ump_1863_order_screen(ump_play *play)
{
    ump_1863_begin(play);
    UMP_EXPLAIN(play, "3.0", "Screens are announced at the end of movement");
    UMP_EACH_OF(unit, &play->units) {
        ump_1863_require_active(play, unit);
        if (type_of(play, unit) != CAVALRY || unit->state != UMP_HOLDS)
            return ump_refuse(play, ump_house_rule, "only cavalry in good order can screen");
        if (traits(unit)->marker == SCREEN)
            ump_out_of_turn(play, NULL, "%s is a screen already", unit->name);
        traits(unit)->marker = SCREEN;
        ump_announce(play, "%s forms a screen", unit->name);
    }
    game_clock(play)->screens_announced = true;
    return UMP_DONE;
}

ump_next ump_1863_order_advance(ump_play *play)
{
    int won = game_clock(play)->won_hex;
    if (!ump_1863_begin(play))
        return UMP_DONE;
    if (!play->board)
        return ump_refuse(play, NULL, "with no board, an advance needs no order");
    if (!traits(play->unit)->may_advance || !ump_given(won))
        return ump_refuse(play, ump_reading(play, "8.54"), "%s has not just won a hex",
                          play->unit->name);
    ump_place from = play->unit->at;
    ump_place hex = {won / 100, won % 100};
    UMP_EXPLAIN(play, "8.54", "All the attackers from one hex advance");
    UMP_EACH_UNIT(unit, play) {
        bool goes = traits(unit)->may_advance && ump_stands_at(unit, from);
        traits(unit)->may_advance = false;
        if (!goes)
            continue;
        struct march march;
        ump_1863_survey(&march, play, unit, MOVING);
        if (!ump_1863_can_step(&march, hex))
            return ump_refuse(play, ump_house_rule, "%s cannot enter %s", unit->name,
                              ump_place_name(play, hex));
        ump_announce(play, "%s advances to %s", unit->name, ump_place_name(play, hex));
        ump_1863_arrive(play, unit, hex, ump_straight_to(play->board, from, hex));
    }
    game_clock(play)->won_hex = UMP_UNSET;
    return UMP_DONE;
}
