/* Step 1: moves, changes of formation, and limbering. */
#include "game.h"

UMP_RECORD(march, formation, gun);

enum { ON_FOOT, RIDERS, GUNS, STAFF }; /* the rows of the movers table */

struct marchers {
    ump_turn *turn;
    const struct rules *rules;
    const ump_group *body;
};

/* A crew without its gun walks. */
static int mover(const ump_unit *unit)
{
    if (is_a(unit, ARTILLERY))
        return has_gun(unit, DETACHED) || has_gun(unit, ABANDONED) ? ON_FOOT : GUNS;
    return is_a(unit, GENERAL) ? STAFF : is_a(unit, CAVALRY) ? RIDERS : ON_FOOT;
}

static int best_speed(ump_turn *turn, const struct rules *rules, const ump_group *body)
{
    int best = UMP_NO_CAP;
    UMP_EACH_OF(unit, body)
        best = ump_min(best, ump_max(ump_cell(turn, rules->movers_line, mover(unit)),
                                     ump_cell(turn, rules->movers_column, mover(unit))));
    return best;
}

static bool enter(const void *context, const ump_stride *from, ump_stride *to)
{
    const struct marchers *marchers = context;
    const ump_board *board = ump_position_of(marchers->turn)->board;
    to->cost = from->cost + 1;
    to->tag = from->tag || ump_terrain(board, to->place) & (WOODS | HILL | TOWN);
    return ump_1870_may_enter(marchers->turn, marchers->rules, marchers->body, to->place);
}

int ump_1870_paths(ump_turn *turn, const struct rules *rules, const ump_group *body,
                   ump_stride strides[UMP_MOST_STRIDES])
{
    struct marchers marchers = {turn, rules, body};
    return ump_reach(ump_position_of(turn)->board, (ump_stride){.place = body->units[0]->at},
                     best_speed(turn, rules, body), enter, &marchers, strides);
}

static int speed_needed(ump_turn *turn, const struct rules *rules, const ump_stride *path)
{
    return path->cost - (path->tag && path->cost > 1 ? ump_figure(turn, rules->move_rough) : 0);
}

/* The path that needs the least speed, which may be a longer one round rough ground. */
static ump_stride easiest_path(ump_turn *turn, const struct rules *rules, const ump_group *body,
                               ump_place to)
{
    ump_1870_refuse_entry(turn, rules, body, to);
    ump_stride strides[UMP_MOST_STRIDES];
    int count = ump_1870_paths(turn, rules, body, strides);
    ump_stride best = {.cost = ump_range(ump_position_of(turn)->board, body->units[0]->at, to)};
    int least = UMP_NO_CAP;
    for (const ump_stride *path = strides; path < strides + count; path++) {
        if (!ump_same_place(path->place, to))
            continue;
        int needs = speed_needed(turn, rules, path);
        if (needs < least) {
            least = needs;
            best = *path;
        }
    }
    if (least == UMP_NO_CAP && best.cost <= best_speed(turn, rules, body))
        ump_forbid(turn, ump_our_reading(turn, "Sector capacity"),
                   "every way to %s within its move is barred", ump_place_name(turn, to));
    return best;
}

/* The artillery rules are lost. Ours allow one change to the gun in each move. */
static void handle_gun(ump_turn *turn, ump_unit *crew, int gun, ump_place to)
{
    struct traits *its = traits(crew);
    bool on_board = ump_position_of(turn)->board;
    if (!ump_given(gun) || has_gun(crew, gun)) {
        if (has_gun(crew, DEPLOYED) && !ump_same_place(crew->at, to))
            ump_forbid(turn, ump_house_rule,
                       "%s must limber up or leave its gun: add gun=limbered or gun=detached",
                       crew->name);
        return;
    }
    if (has_gun(crew, ABANDONED))
        ump_forbid(turn, ump_our_reading(turn, "Part IV"), "%s has abandoned its gun", crew->name);
    if (on_board && has_gun(crew, DETACHED) &&
        !ump_same_place(to, (ump_place){its->gun_column, its->gun_row}))
        ump_forbid(turn, ump_house_rule, "%s left its gun in another sector", crew->name);
    UMP_SAY(turn, ump_house_rule,
            "A gun is limbered, deployed, left or rejoined once in a move, at no cost");
    if (has_gun(crew, DETACHED))
        return; /* it walks there first */
    its->gun = gun;
    its->gun_column = on_board && gun == DETACHED ? crew->at.x : 0;
    its->gun_row = on_board && gun == DETACHED ? crew->at.y : 0;
}

static void rejoin_gun(ump_unit *crew, int gun)
{
    if (!has_gun(crew, DETACHED) || !ump_given(gun) || gun == DETACHED)
        return;
    traits(crew)->gun = gun;
    traits(crew)->gun_column = traits(crew)->gun_row = 0;
}

/* A body goes no faster than any of its members. */
static void rule_on_speed(ump_turn *turn, const struct rules *rules, const ump_group *body,
                          const ump_stride *path, int formation, bool reforms)
{
    int file = 0;
    UMP_EACH_OF(unit, body)
        file += is_a(unit, INFANTRY) ? ump_1870_trays(turn, rules, unit) : 0;
    UMP_EACH_OF(unit, body) {
        ump_ask(turn, "move", unit, NULL);
        ump_give(turn, "unit", mover(unit));
        if (is_a(unit, INFANTRY)) {
            ump_give(turn, "formation", formation);
            ump_give(turn, "troops", file);
            ump_give(turn, "reforms", reforms || traits(unit)->slowed);
        }
        ump_give(turn, "rough", path->tag);
        ump_give(turn, "distance", path->cost);
        ump_rule(turn);
    }
}

static int formation_of(const ump_group *body)
{
    UMP_EACH_OF(unit, body)
        if (is_a(unit, INFANTRY))
            return traits(unit)->formation;
    return UMP_UNSET;
}

static bool may_move(ump_turn *turn, const ump_group *body)
{
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_OF(unit, body) {
        if (position->board && unit->side != position->active)
            ump_out_of_turn(turn, "Sequence of a turn", "it is for %s to move",
                            position->sides[position->active]);
        if (traits(unit)->moved)
            ump_out_of_turn(turn, "Sequence of a turn", "%s has moved already", unit->name);
        if (ump_require_placed(turn, unit) && !ump_same_place(unit->at, body->units[0]->at))
            ump_forbid(turn, ump_house_rule, "units that move together must start in one sector");
    }
    return !ump_stopped(turn);
}

/* A change of formation at any time in the move holds the whole sector to line speed, so none may
 * follow a march at column speed. */
static void check_reform(ump_turn *turn, const ump_group *body, const ump_group *formed)
{
    UMP_EACH_OF(unit, formed) {
        if (is_a(unit, INFANTRY) && traits(unit)->moved && !ump_in_group(body, unit))
            ump_out_of_turn(turn, ump_our_reading(turn, "Marching formation"),
                            "%s has moved already, and cannot re-form with its sector", unit->name);
        if (is_a(unit, INFANTRY) && traits(unit)->keeps_file)
            ump_out_of_turn(
                turn, "Marching formation",
                "%s cannot change formation, since part of its sector has moved at column speed",
                unit->name);
    }
}

static ump_next move(ump_turn *turn, const struct rules *rules, const struct march *march)
{
    const ump_order *order = ump_order_of(turn);
    ump_group body = ump_group_of(order->units, order->unit_count);
    ump_unit *leader = order->units[0];
    ump_group sector = ump_1870_sector(turn, leader);
    if (!may_move(turn, &body))
        return UMP_DONE;
    ump_place to = ump_given(order->to.x) ? order->to : leader->at;
    bool leaves = !ump_same_place(to, leader->at);

    bool has_crew = false;
    UMP_EACH_OF(unit, &body)
        if (is_a(unit, ARTILLERY)) {
            has_crew = true;
            handle_gun(turn, unit, march->gun, to);
        }
    if (ump_given(march->gun) && !has_crew)
        return ump_malformed(turn, "names no artillery for gun=");

    ump_stride path = {.cost = UMP_UNSET};
    if (leaves)
        path = easiest_path(turn, rules, &body, to);
    /* Turning or re-forming on the spot takes in the whole sector. */
    bool whole =
        !leaves && ump_position_of(turn)->board && (body.count > 1 || !is_a(leader, GENERAL));
    const ump_group *formed = whole ? &sector : &body;
    int formation = formation_of(formed);
    ump_1870_arrive(turn, formed, to, order->facing, march->formation);
    bool reforms = formation != formation_of(formed);
    if (reforms)
        check_reform(turn, &body, formed);
    if (leaves || !ump_position_of(turn)->board)
        rule_on_speed(turn, rules, &body, &path, formation, reforms);
    else
        ump_announce(turn, "%s stands at %s, facing %s", leader->name, ump_place_name(turn, to),
                     ump_facing_name(turn, leader->facing));

    bool at_column_speed =
        leaves && formation == COLUMN &&
        speed_needed(turn, rules, &path) > ump_cell(turn, rules->movers_line, ON_FOOT);
    UMP_EACH_OF(unit, &sector) {
        bool stays = !ump_in_group(&body, unit);
        traits(unit)->slowed |= stays && reforms;
        traits(unit)->keeps_file |= stays && at_column_speed && is_a(unit, INFANTRY);
    }
    UMP_EACH_OF(unit, &body) {
        rejoin_gun(unit, march->gun);
        traits(unit)->moved = true;
    }
    return UMP_DONE;
}

UMP_ORDER_WITH(ump_1870_order_move, "move", move, march);
