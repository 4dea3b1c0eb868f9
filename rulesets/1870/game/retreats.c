/* Retreats and routs after a melee (Part IV). */
#include "game.h"

enum { WAYS = 8, WAY = 45 };

static bool owes_retreat(const ump_unit *unit)
{
    return traits(unit)->goes_back && ump_on_map(unit);
}

void ump_1870_await_retreats(ump_play *play)
{
    UMP_EACH_UNIT(unit, play)
        if (owes_retreat(unit)) {
            ump_out_of_turn(play, "Part IV", "%s must retreat first", unit->name);
            return;
        }
}

void ump_1870_end_retreats(ump_play *play)
{
    UMP_EACH_UNIT(unit, play)
        if (owes_retreat(unit) && play->now.phase != MELEE_STEP) {
            ump_announce(play, "The retreat of %s lapses: this is not the melee step", unit->name);
            traits(unit)->goes_back = traits(unit)->threats = 0;
        }
    ump_1870_await_retreats(play);
}

/* Where a body ends that starts off along `way`. It goes straight on if it can, and otherwise
 * veers to get as far as possible. */
static ump_place run(const struct entrants *fugitives, ump_place from, int way, int sectors)
{
    static const int veers[] = {0, -WAY, WAY};
    const ump_board *board = fugitives->play->board;
    ump_place start = fugitives->body->units[0]->at;
    ump_place best = from;
    int gone = ump_range(board, start, from);
    for (int i = 0; gone < sectors && i < (gone ? 3 : 1); i++) {
        ump_place step = ump_ahead(board, from, ump_turned(way, veers[i]), 1);
        if (ump_range(board, start, step) <= gone || !ump_1870_may_enter(fugitives, step))
            continue;
        ump_place end = run(fugitives, step, way, sectors);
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

/* The ways that a beaten sector may go, with a bit for each. Those that lead away from the enemy
 * come first, and among them those that go farthest. */
static unsigned ways_back(const struct entrants *fugitives)
{
    const ump_unit *unit = fugitives->body->units[0];
    int sectors = traits(unit)->goes_back;
    unsigned ways = 0;
    int best = 1;
    for (int way = 0; way < WAYS; way++) {
        ump_place end = run(fugitives, unit->at, way * WAY, sectors);
        int merit = ump_range(fugitives->play->board, unit->at, end);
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

void ump_1870_owe_retreat(ump_play *play, ump_unit *unit)
{
    if (!owes_retreat(unit))
        return;
    ump_group body = ump_1870_sector(play, unit);
    UMP_EACH_OF(other, &body)
        if (other < unit && traits(other)->goes_back)
            return; /* one order takes the whole sector */
    struct entrants fugitives = ump_1870_entrants(play, &body);
    unsigned ways = ways_back(&fugitives);
    if (!ways)
        ump_owe(play, 0, RETREAT, unit, NULL);
    for (int way = 0; way < WAYS; way++)
        if (ways >> way & 1)
            UMP_WITH(ump_owe(play, way % 2 == 0, RETREAT, unit, NULL), retreat, way, way);
}

static int choose_way(ump_play *play, unsigned ways)
{
    const struct retreat *retreat = play->params;
    for (int way = 0; way < WAYS; way++)
        if (ways == 1U << way && !ump_given(retreat->way))
            return way;
    return ump_choice(play->run, &retreat->way, ways);
}

/* Returns where the body stops. */
static ump_place fall_back(ump_play *play, const ump_group *body)
{
    const ump_unit *unit = play->unit;
    int sectors = traits(unit)->goes_back;
    struct entrants fugitives = ump_1870_entrants(play, body);
    unsigned ways = ways_back(&fugitives);
    ump_place end =
        ways ? run(&fugitives, unit->at, choose_way(play, ways) * WAY, sectors) : unit->at;
    int gone = ump_range(play->board, unit->at, end);
    UMP_EXPLAIN(play, "Part IV", "The whole sector goes back %d {sector|sectors}", sectors);
    if (gone < sectors)
        UMP_EXPLAIN(play, ump_reading(play, "Part IV"),
                    "It can get no farther than %d, and stops there", gone);
    const char *goes = unit->state == UMP_ROUTED ? "routs to" : "goes back to";
    ump_announce(play, "%s %s %s", unit->name, gone ? goes : "is hemmed in at",
                 ump_place_name(play, end));
    return end;
}

ump_next ump_1870_order_retreat(ump_play *play)
{
    const struct retreat *retreat = play->params;
    ump_unit *unit = play->unit;
    if (play->board ? !owes_retreat(unit) : unit->state == UMP_HOLDS)
        return ump_refuse(play, "Part IV", "%s has no retreat to make", unit->name);
    if (ump_is_place(play->to))
        return ump_malformed(play, "takes a way, not a place");
    if (unit->state == UMP_ROUTED && (ump_given(retreat->formation) || ump_given(play->facing)))
        ump_out_of_turn(play, ump_reading(play, "Part IV"), "troops that rout do not re-form");

    ump_group body = ump_1870_sector(play, unit);
    if (!play->board)
        ump_announce(play, "%s goes back", unit->name);
    ump_1870_arrive(play, &body, play->board ? fall_back(play, &body) : unit->at,
                    retreat->formation);
    UMP_EACH_OF(member, &body)
        traits(member)->goes_back = traits(member)->threats = 0;
    return UMP_DONE;
}
