/* Setting up, and the four steps of a turn. */
#include "game.h"

enum { CHASSEPOT, NEEDLE_GUN }; /* the rows of the weapons table */

/* Case is folded by hand, since tolower() follows the host's locale. */
static bool begins(const char *name, const char *letters)
{
    while (*letters && (*name | ' ') == *letters)
        name++, letters++;
    return !*letters;
}

static int full_strength(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    if (is_a(unit, GENERAL))
        return 1;
    int trays = traits(unit)->trays;
    if (!ump_given(trays) && ump_given(unit->strength) && unit->strength > 0)
        return unit->strength;
    if (!ump_given(trays))
        trays = is_a(unit, ARTILLERY) ? 1 : ump_cell(turn, rules->places_items, 0);
    return trays * ump_figure(turn, rules->troop_men);
}

static void set_up(ump_turn *turn, const void *figures)
{
    ump_position *position = ump_position_of(turn);
    struct game_clock *clock = game_clock(position);
    if (!ump_given(clock->prussians)) {
        clock->prussians = begins(position->sides[0], "fr") || begins(position->sides[1], "pr");
        if (position->turn == 1 && position->phase == MOVE_STEP)
            position->active = first_mover(position);
    }
    UMP_EACH_UNIT(unit, position) {
        if (!ump_given(unit->full))
            unit->full = full_strength(turn, figures, unit);
        if (is_a(unit, INFANTRY) && !ump_given(traits(unit)->weapon))
            traits(unit)->weapon = unit->side == clock->prussians ? NEEDLE_GUN : CHASSEPOT;
        if (has_gun(unit, DEPLOYED))
            traits(unit)->gun = DEPLOYED;
    }
}

static void check(ump_turn *turn, const void *figures)
{
    UMP_EACH_UNIT(unit, ump_position_of(turn)) {
        if (is_a(unit, CAVALRY) && traits(unit)->formation == COLUMN)
            ump_forbid(turn, "Marching formation", "%s is cavalry, which is always in line",
                       unit->name);
        int trays = ump_1870_trays(turn, figures, unit);
        if (trays && !ump_is_placed(unit))
            ump_1870_form(turn, figures, trays, LINE); /* it must fit in some sector */
        if (!ump_on_map(unit))
            continue;
        ump_group sector = ump_1870_sector(turn, unit);
        ump_1870_refuse_entry(turn, figures, &sector, unit->at);
        if (unit->facing % 90)
            ump_forbid(turn, "Part IV", "%s must face a side of its sector", unit->name);
        UMP_EACH_OF(other, &sector) {
            bool both_form = is_a(unit, INFANTRY) && is_a(other, INFANTRY);
            if (!is_a(unit, GENERAL) && !is_a(other, GENERAL) &&
                (unit->facing != other->facing ||
                 (both_form && traits(unit)->formation != traits(other)->formation)))
                ump_forbid(turn, "Formations",
                           "%s and %s share a sector, and so a facing and formation", unit->name,
                           other->name);
        }
    }
}

static void start_turn(ump_turn *turn)
{
    ump_position *position = ump_position_of(turn);
    position->turn++;
    position->phase = MOVE_STEP;
    UMP_EACH_UNIT(unit, position) {
        if (ump_in_play(unit) && unit->state != UMP_HOLDS) {
            UMP_SAY(turn, ump_house_rule, "No rule for rallying survives, so %s is in hand again",
                    unit->name);
            unit->state = UMP_HOLDS;
        }
        struct traits *its = traits(unit);
        its->moved = its->slowed = its->attacked = its->goes_back = its->threats = 0;
    }
    ump_ask(turn, "initiative", NULL, NULL);
    ump_give(turn, "turn", ump_min(position->turn, 2)); /* every later turn is like the second */
    ump_rule(turn);
    game_clock(position)->moves_first = ump_ruled(turn, "moves_first");
    position->active = first_mover(position);
}

static ump_next next(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    int first = first_mover(position);
    /* Fire that the umpire allowed out of its step is settled too. */
    ump_1870_end_fire(turn, rules);
    ump_1870_await_retreats(turn);
    switch (position->phase) {
    case MOVE_STEP:
        /* With no board, moves need no orders, and one 'next' covers both sides. */
        if (position->board && position->active == first) {
            position->active = !first;
            break;
        }
        UMP_EACH_UNIT(unit, position)
            traits(unit)->moved = traits(unit)->slowed = false;
        position->phase = RIFLE_STEP;
        position->active = first;
        break;
    case RIFLE_STEP:
        position->phase = ARTILLERY_STEP;
        break;
    case ARTILLERY_STEP:
        UMP_SAY(turn, "Sequence of a turn", "The %s moved last, and may charge first",
                position->sides[!first]);
        position->phase = MELEE_STEP;
        position->active = !first;
        break;
    default:
        if (position->active == first)
            start_turn(turn);
        else
            position->active = first;
    }
    return UMP_DONE;
}

UMP_ORDER(ump_1870_order_next, "next", next);

static const ump_action *const orders[] = {
    &ump_1870_order_move,    &ump_1870_order_aim,    &ump_1870_order_fire,
    &ump_1870_order_bombard, &ump_1870_order_assign, &ump_1870_order_melee,
    &ump_1870_order_retreat, &ump_1870_order_next,   NULL};

const struct ump_game_hooks ump_1870_game = {.trait_names = traits_names,
                                             .clock_names = game_clock_names,
                                             .orders = orders,
                                             .set_up = set_up,
                                             .check = check,
                                             .offer = ump_1870_offer};
