/* Retreats and routs after a melee (Part IV). */
#include "game.h"

UMP_RECORD(retreat, way, formation);

enum { WAYS = 8, WAY = 45 };

static bool owes_retreat(const ump_unit *unit)
{
    return traits(unit)->goes_back && ump_on_map(unit);
}

void ump_1870_await_retreats(ump_turn *turn)
{
    UMP_EACH_UNIT(unit, ump_position_of(turn))
        if (owes_retreat(unit)) {
            ump_out_of_turn(turn, "Part IV", "%s must retreat first", unit->name);
            return;
        }
}

void ump_1870_end_retreats(ump_turn *turn)
{
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position)
        if (owes_retreat(unit) && position->phase != MELEE_STEP) {
            ump_announce(turn, "The retreat of %s lapses: this is not the melee step", unit->name);
            traits(unit)->goes_back = traits(unit)->threats = 0;
        }
    ump_1870_await_retreats(turn);
}

/* Where a body ends that starts off along `way`. It goes straight on if it can, and otherwise
 * veers to get as far as possible. */
static ump_place run(ump_turn *turn, const struct rules *rules, const ump_group *body,
                     ump_place from, int way, int sectors)
{
    static const int veers[] = {0, -WAY, WAY};
    const ump_board *board = ump_position_of(turn)->board;
    ump_place start = body->units[0]->at;
    ump_place best = from;
    int gone = ump_range(board, start, from);
    for (int i = 0; gone < sectors && i < (gone ? 3 : 1); i++) {
        ump_place step = ump_ahead(board, from, ump_turned(way, veers[i]), 1);
        if (ump_range(board, start, step) <= gone || !ump_1870_may_enter(turn, rules, body, step))
            continue;
        ump_place end = run(turn, rules, body, step, way, sectors);
        if (ump_range(board, start, end) > ump_range(board, start, best))
            best = end;
    }
    return best;
}

/* Its least angle from any enemy that it fought. */
static int clearance(int way, int threats)
{
    int least = 180;
    for (int side = 0; side < 4; side++)
        if (threats >> side & 1)
            least = ump_min(least, ump_angle(way, side * 90));
    return least;
}

/* Ways that lead away from the enemy come first, and among them those that go farthest. */
unsigned ump_1870_ways_back(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    ump_group body = ump_1870_sector(turn, unit);
    int sectors = traits(unit)->goes_back;
    unsigned ways = 0;
    int best = 1;
    for (int way = 0; way < WAYS; way++) {
        ump_place end = run(turn, rules, &body, unit->at, way * WAY, sectors);
        int merit = ump_range(ump_position_of(turn)->board, unit->at, end);
        if (merit && clearance(way * WAY, traits(unit)->threats) > 90)
            merit += sectors;
        if (merit > best) {
            best = merit;
            ways = 0;
        }
        ways |= (unsigned)(merit == best) << way;
    }
    return ways;
}

static int choose_way(ump_turn *turn, const struct retreat *retreat, unsigned ways)
{
    for (int way = 0; way < WAYS; way++)
        if (ways == 1U << way && !ump_given(retreat->way))
            return way;
    return ump_choice(turn, &retreat->way, ways);
}

static ump_next retreat(ump_turn *turn, const struct rules *rules, const struct retreat *retreat)
{
    const ump_board *board = ump_position_of(turn)->board;
    const ump_order *order = ump_order_of(turn);
    ump_unit *unit = order->units[0];
    ump_group body = ump_1870_sector(turn, unit);
    if (board ? !owes_retreat(unit) : unit->state == UMP_HOLDS)
        return ump_forbid(turn, "Part IV", "%s has no retreat to make", unit->name);
    if (ump_given(order->to.x))
        return ump_malformed(turn, "takes a way, not a place");
    if (unit->state == UMP_ROUTED && (ump_given(retreat->formation) || ump_given(order->facing)))
        ump_out_of_turn(turn, ump_our_reading(turn, "Part IV"), "troops that rout do not re-form");

    ump_place end = unit->at;
    if (board) {
        int sectors = traits(unit)->goes_back;
        unsigned ways = ump_1870_ways_back(turn, rules, unit);
        int way = ways ? choose_way(turn, retreat, ways) : 0;
        if (ump_stopped(turn))
            return UMP_DONE;
        end = ways ? run(turn, rules, &body, unit->at, way * WAY, sectors) : end;
        int gone = ump_range(board, unit->at, end);
        UMP_SAY(turn, "Part IV", "The whole sector goes back %d {sector|sectors}", sectors);
        if (gone < sectors)
            UMP_SAY(turn, ump_our_reading(turn, "Part IV"),
                    "It can get no farther than %d, and stops there", gone);
        ump_announce(turn, "%s %s %s", unit->name,
                     !gone                       ? "is hemmed in at"
                     : unit->state == UMP_ROUTED ? "routs to"
                                                 : "goes back to",
                     ump_place_name(turn, end));
    } else {
        ump_announce(turn, "%s goes back", unit->name);
    }
    ump_1870_arrive(turn, &body, end, order->facing, retreat->formation);
    UMP_EACH_OF(member, &body)
        traits(member)->goes_back = traits(member)->threats = 0;
    return UMP_DONE;
}

UMP_ORDER_WITH(ump_1870_order_retreat, "retreat", retreat, retreat);
