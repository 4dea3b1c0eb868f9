/* An order is tried on the ground as its side knows it, and again as it is. Any hidden enemy that
 * makes a difference has been met. So no ruleset has code for this, and no result can tell of a
 * unit that stays hidden. */
#include "game/view.h"

#include <stdlib.h>
#include <string.h>

/* How far short of the enemy a move on a table stops, and by how much it falls back from there. */
enum { PACE = UMP_INCH / 4 };

struct ump_scout {
    ump_referee *trial;
    ump_position
        known; /* in which each enemy that has yet to be met is gone, or is a plain marker */
    int capacity;
    ump_order shortened;
    ump_view view;
};

struct patrol {
    struct ump_scout *scout;
    const ump_position *real;
    ump_dice *dice;
    ump_encounter *encounter;
    const ump_unit *leader;
    bool lacks_memory;
};

/* What came of a trial. */
struct result {
    ump_status status;
    int face_count;
    uint64_t changes; /* hashed */
    ump_place end;    /* of the leader */
};

void ump_scout_free(struct ump_scout *scout)
{
    if (!scout)
        return;
    ump_referee_free(scout->trial);
    ump_view_release(&scout->view);
    free(scout->known.units);
    free(scout);
}

static bool is_hidden_enemy(const struct patrol *patrol, const ump_unit *unit)
{
    return ump_is_hidden(unit) && unit->side != patrol->leader->side && ump_in_play(unit);
}

static bool is_veiled(const struct patrol *patrol, int unit)
{
    const ump_unit *real = &patrol->real->units[unit];
    return ump_is_hidden(real) &&
           memcmp(patrol->scout->known.units[unit].values, real->values, sizeof real->values) != 0;
}

static void unveil(const struct patrol *patrol, int unit)
{
    patrol->scout->known.units[unit] = patrol->real->units[unit];
}

/* The umpire may send an attack against a unit that only he knows of. */
static bool is_attacked(const struct patrol *patrol, const ump_unit *unit)
{
    const ump_order *order = patrol->encounter->order;
    for (int i = 0; i < order->target_count; i++) {
        const ump_unit *target = &patrol->real->units[order->targets[i]];
        if (target == unit || ump_stands_at(unit, target->at))
            return true;
    }
    return ump_stands_at(unit, order->at);
}

/* False if there is none. */
static bool veil_unmet_enemies(const struct patrol *patrol)
{
    bool has_any = false;
    for (int i = 0; i < patrol->real->unit_count; i++) {
        const ump_unit *unit = &patrol->real->units[i];
        ump_unit *known = &patrol->scout->known.units[i];
        if (!is_hidden_enemy(patrol, unit) || is_attacked(patrol, unit))
            continue;
        if (ump_is_unknown(unit))
            known->role = UMP_GONE;
        else
            ump_shape_as_marker(patrol->real->scenario->board, known);
        has_any |= is_veiled(patrol, i);
    }
    for (int i = 0; i < patrol->encounter->met_count; i++)
        unveil(patrol, patrol->encounter->met[i]);
    return has_any;
}

static struct result try_on(struct patrol *patrol, const ump_position *position,
                            const ump_order *order)
{
    ump_referee *trial = patrol->scout->trial;
    ump_generator generator = patrol->dice ? patrol->dice->generator : (ump_generator){{0}};
    struct result result = {.status = ump_apply(trial, position, order, patrol->dice),
                            .end = UMP_NOWHERE};
    if (patrol->dice)
        patrol->dice->generator = generator;
    patrol->lacks_memory |= ump_referee_lacks_memory(trial);
    if (result.status != UMP_RESOLVED)
        return result;
    result.face_count = trial->turn.face_count;
    result.end = trial->play.now.units[order->units[0]].at;
    for (int i = 0; i < trial->changes.count; i++) {
        const ump_value_change *change = &trial->changes.list[i];
        if (change->unit == UMP_WHOLE_GAME ||
            !is_hidden_enemy(patrol, &patrol->real->units[change->unit]))
            result.changes = ump_hash_change(result.changes, change);
    }
    return result;
}

static struct result try_as_known(struct patrol *patrol)
{
    return try_on(patrol, &patrol->scout->known, patrol->encounter->order);
}

static bool is_refused(struct result result)
{
    return result.status == UMP_NOT_ALLOWED || result.status == UMP_FAILED;
}

static bool are_alike(struct result a, struct result b)
{
    return (is_refused(a) && is_refused(b)) ||
           (a.status == b.status && a.face_count == b.face_count && a.changes == b.changes);
}

/* ---- Who is met ---- */

/* Where the order sends its units, or UMP_NOWHERE. */
static ump_place goal_of(const struct patrol *patrol)
{
    const ump_order *order = patrol->encounter->order;
    if (!ump_is_placed(patrol->leader))
        return UMP_NOWHERE;
    if (ump_is_place(order->to) || !order->target_count || !ump_verb_of(order)->varies_to)
        return order->to;
    return patrol->real->units[order->targets[0]].at;
}

static bool is_on_trace(const ump_board *board, ump_place from, ump_place to, int side,
                        ump_place place)
{
    ump_place cells[UMP_LONGEST_TRACE];
    for (int i = ump_trace(board, from, to, side, cells) - 1; i > 0; i--)
        if (ump_same_place(cells[i], place))
            return true;
    return false;
}

/* How far the leader would go towards `end` before it met the unit, or UMP_UNSET. The rules might
 * take it round, but it has no reason to leave the straight way. */
static int distance_to_meet(const struct patrol *patrol, ump_place end, const ump_unit *unit)
{
    const ump_board *board = patrol->real->scenario->board;
    ump_place start = patrol->leader->at;
    if (!ump_is_placed(unit) || ump_same_place(start, end))
        return UMP_UNSET;
    if (board->kind != UMP_TABLE)
        return is_on_trace(board, start, end, 0, unit->at) &&
                       is_on_trace(board, start, end, 1, unit->at)
                   ? ump_range(board, start, unit->at)
                   : UMP_UNSET;
    int distance = ump_closing(ump_footprint_of(patrol->leader), ump_bearing(board, start, end, 1),
                               ump_footprint_of(unit));
    return distance <= ump_range(board, start, end) ? distance : UMP_UNSET;
}

/* -1 if there is none. `*distance` is then left as it is. */
static int first_in_the_way(const struct patrol *patrol, ump_place end, int *distance)
{
    int first = -1;
    if (!ump_is_place(goal_of(patrol)) || !ump_is_place(end))
        return first;
    for (int i = 0; i < patrol->real->unit_count; i++) {
        int met_at = is_veiled(patrol, i) ? distance_to_meet(patrol, end, &patrol->real->units[i])
                                          : UMP_UNSET;
        if (ump_given(met_at) && met_at < *distance) {
            first = i;
            *distance = met_at;
        }
    }
    return first;
}

static int nearest_veiled(const struct patrol *patrol)
{
    const ump_board *board = patrol->real->scenario->board;
    int nearest = -1;
    int least = INT_MAX;
    for (int i = 0; i < patrol->real->unit_count; i++) {
        const ump_unit *unit = &patrol->real->units[i];
        if (!is_veiled(patrol, i))
            continue;
        int range = ump_is_placed(unit) && ump_is_placed(patrol->leader)
                        ? ump_range(board, patrol->leader->at, unit->at)
                        : INT_MAX - 1;
        nearest = range < least ? i : nearest;
        least = ump_min(range, least);
    }
    return nearest;
}

/* The enemies are put back from the nearest outwards, until one changes the result. */
static int first_to_matter(struct patrol *patrol, struct result expected)
{
    if (are_alike(expected, try_on(patrol, patrol->real, patrol->encounter->order)))
        return -1;
    int unit;
    while ((unit = nearest_veiled(patrol)) >= 0) {
        unveil(patrol, unit);
        if (!are_alike(expected, try_as_known(patrol)))
            break;
    }
    return unit;
}

/* ---- Stopping short ---- */

static bool may_stop_at(struct patrol *patrol, ump_place place)
{
    patrol->scout->shortened.to = place;
    return (!ump_is_place(place) || ump_on_board(patrol->real->scenario->board, place)) &&
           !is_refused(try_as_known(patrol));
}

static bool stop_on_table(struct patrol *patrol, ump_place goal, int distance)
{
    const ump_board *board = patrol->real->scenario->board;
    int heading = ump_bearing(board, patrol->leader->at, goal, 1);
    for (distance -= PACE; distance > 0; distance -= PACE)
        if (may_stop_at(patrol, ump_ahead(board, patrol->leader->at, heading, distance)))
            return true;
    return false;
}

static bool stop_on_grid(struct patrol *patrol, ump_place goal, int distance)
{
    const ump_board *board = patrol->real->scenario->board;
    ump_place start = patrol->leader->at;
    ump_place cells[2][UMP_LONGEST_TRACE];
    int counts[] = {ump_trace(board, start, goal, 0, cells[0]),
                    ump_trace(board, start, goal, 1, cells[1])};
    for (int i = ump_max(counts[0], counts[1]) - 1; i > 0; i--)
        for (int side = 0; side < 2; side++)
            if (i < counts[side] && ump_range(board, start, cells[side][i]) < distance &&
                may_stop_at(patrol, cells[side][i]))
                return true;
    return false;
}

/* Makes the order a move to the last place that the rules allow before `distance`. */
static bool stop_short(struct patrol *patrol, int distance)
{
    const ump_board *board = patrol->real->scenario->board;
    ump_order *shortened = &patrol->scout->shortened;
    ump_place goal = goal_of(patrol);
    if (!ump_is_place(goal))
        return false;
    if (patrol->encounter->order != shortened)
        *shortened = *patrol->encounter->order;
    if (!ump_verb_of(shortened)->targets[0])
        shortened->target_count = 0;
    patrol->encounter->order = shortened;
    distance = ump_min(distance, ump_range(board, patrol->leader->at, goal));
    return (board->kind == UMP_TABLE ? stop_on_table : stop_on_grid)(patrol, goal, distance) ||
           may_stop_at(patrol, patrol->leader->at) || may_stop_at(patrol, UMP_NOWHERE);
}

static const char *why_foiled(struct patrol *patrol, const ump_order *ordered)
{
    const ump_text *reason = &patrol->scout->trial->turn.stop.reason;
    patrol->encounter->order = ordered;
    return is_refused(try_as_known(patrol)) && reason->length ? reason->bytes
                                                              : "the enemy is in the way";
}

static void go_forward(struct patrol *patrol)
{
    ump_encounter *encounter = patrol->encounter;
    const ump_order *ordered = encounter->order;
    while (encounter->met_count < UMP_MOST_MET && !encounter->foiled_by) {
        struct result expected = try_as_known(patrol);
        int distance = INT_MAX;
        int met = first_in_the_way(patrol, expected.end, &distance);
        bool is_in_the_way = met >= 0;
        if (!is_in_the_way && (met = first_to_matter(patrol, expected)) < 0)
            return;
        encounter->met[encounter->met_count++] = met;
        veil_unmet_enemies(patrol);
        if ((is_in_the_way || (!is_refused(expected) && is_refused(try_as_known(patrol)))) &&
            !stop_short(patrol, distance))
            encounter->foiled_by = why_foiled(patrol, ordered);
    }
}

/* ---- Markers that are not what they seem ---- */

static bool renumber(const ump_view *view, int *units, int count)
{
    for (int i = 0; i < count; i++)
        if ((units[i] = ump_number_in_view(view, units[i])) < 0)
            return false;
    return true;
}

static bool seems_legal(struct patrol *patrol)
{
    ump_view *view = &patrol->scout->view;
    ump_order *order = &patrol->scout->shortened;
    *order = *patrol->encounter->order;
    patrol->lacks_memory |= !ump_make_view(view, patrol->real, patrol->leader->side, NULL);
    if (patrol->lacks_memory || !renumber(view, order->units, order->unit_count) ||
        !renumber(view, order->targets, order->target_count))
        return false;
    ump_status status = ump_apply(patrol->scout->trial, &view->position, order, NULL);
    patrol->lacks_memory |= ump_referee_lacks_memory(patrol->scout->trial);
    return !is_refused((struct result){.status = status});
}

/* If an attack is refused only for what a marker is, such as a general, the marker is found. */
static void probe_marker(struct patrol *patrol, ump_referee *referee)
{
    ump_encounter *encounter = patrol->encounter;
    const ump_order *order = encounter->order;
    const ump_unit *target = order->target_count ? &patrol->real->units[order->targets[0]] : NULL;
    if (!target || target->side == patrol->leader->side || ump_guise_of(target) != UMP_AS_MARKER ||
        order->formation_length || ump_stays_hidden(referee, target) ||
        ump_apply(patrol->scout->trial, patrol->real, order, NULL) != UMP_NOT_ALLOWED ||
        !seems_legal(patrol))
        return;
    encounter->met[encounter->met_count++] = order->targets[0];
    ump_copy_position(&patrol->scout->known, patrol->real);
    encounter->foiled_by = why_foiled(patrol, order);
}

static bool send_out(ump_referee *referee, const ump_position *position)
{
    if (!referee->scout && !(referee->scout = calloc(1, sizeof *referee->scout)))
        return false;
    struct ump_scout *scout = referee->scout;
    if ((!scout->trial && !(scout->trial = ump_referee_new(UMP_SILENT, NULL))) ||
        !UMP_RESERVE(scout->known.units, scout->capacity, position->unit_count))
        return false;
    scout->trial->is_scout = true;
    scout->trial->commentary = referee->commentary == UMP_SILENT ? UMP_SILENT : UMP_TELL_REASONS;
    scout->trial->turn.skips_scripts = referee->turn.skips_scripts;
    scout->trial->turn.script_work = 0;
    ump_copy_position(&scout->known, position);
    return true;
}

bool ump_scout_ahead(ump_referee *referee, const ump_position *position, ump_dice *dice,
                     ump_encounter *encounter)
{
    if (!send_out(referee, position))
        return false;
    /* A host's own dice cannot be thrown twice. */
    struct patrol patrol = {.scout = referee->scout,
                            .real = position,
                            .dice = dice && dice->source != UMP_CALLBACK ? dice : NULL,
                            .encounter = encounter,
                            .leader = &position->units[encounter->order->units[0]]};
    if (veil_unmet_enemies(&patrol))
        go_forward(&patrol);
    if (!encounter->met_count)
        probe_marker(&patrol, referee);
    referee->scout->trial->turn.dice = NULL;
    return !patrol.lacks_memory;
}
