/* What the enemy remembers of each unit: its tag, and where it was last seen. */
#include "game/hiding.h"

#include "board/table.h"
#include "dice/generator.h"

#include <string.h>

enum { PLACES_IN_A_ROW = UMP_WIDEST_TABLE * 100 + 1 };

static bool was_sighted_first(const ump_unit *a, const ump_unit *b)
{
    return a->sighting == b->sighting ? a < b
                                      : ump_given_or(a->sighting, 0) < ump_given_or(b->sighting, 0);
}

ump_tag ump_tag_of(const ump_position *position, const ump_unit *unit)
{
    bool is_sighted = ump_holds_tag(unit);
    static const char *const letters[2][2] = {{"X", "Y"}, {"A", "B"}};
    ump_tag tag = {letters[is_sighted][unit->side], 1};
    for (const ump_unit *other = position->units; other < position->units + position->unit_count;
         other++)
        tag.number += other->side == unit->side &&
                      (is_sighted ? ump_holds_tag(other) && was_sighted_first(other, unit)
                                  : ump_is_listed(other) && other < unit);
    return tag;
}

const char *ump_marker_name(const ump_position *position, const ump_unit *unit)
{
    return position->scenario->marker_names[ump_tag_of(position, unit).number - 1].of[unit->side];
}

static int step_of(const ump_board *board)
{
    return board->kind == UMP_TABLE ? UMP_HUNDREDTH : 1;
}

int ump_pack_place(const ump_board *board, ump_place place)
{
    return ump_is_place(place)
               ? place.y / step_of(board) * PLACES_IN_A_ROW + place.x / step_of(board)
               : UMP_UNSET;
}

ump_place ump_unpack_place(const ump_board *board, int packed)
{
    if (!board || packed < 0 || packed / PLACES_IN_A_ROW >= PLACES_IN_A_ROW)
        return UMP_NOWHERE;
    return (ump_place){packed % PLACES_IN_A_ROW * step_of(board),
                       packed / PLACES_IN_A_ROW * step_of(board)};
}

/* ---- Numbering ---- */

static uint64_t scrambled(const char *name)
{
    uint64_t hash = 0;
    for (; *name; name++) {
        uint64_t state = hash + (unsigned char)*name;
        hash = ump_splitmix64(&state);
    }
    return hash;
}

/* Not by the roster, in which the dummies usually come last. */
static bool is_numbered_before(const ump_unit *a, const ump_unit *b)
{
    if (ump_same_place(a->at, b->at))
        return scrambled(a->name) < scrambled(b->name);
    return a->at.y == b->at.y ? a->at.x < b->at.x : a->at.y < b->at.y;
}

static int latest_sighting(const ump_position *position, int side)
{
    int latest = 0;
    for (int i = 0; i < position->unit_count; i++)
        if (position->units[i].side == side)
            latest = ump_max(latest, position->units[i].sighting);
    return latest;
}

static ump_unit *next_to_number(const ump_position *position)
{
    ump_unit *next = NULL;
    UMP_EACH_UNIT_IN(unit, position)
        if (unit->sighting == UMP_NEVER_SIGHTED && ump_guise_of(unit) != UMP_UNSEEN &&
            (!next || is_numbered_before(unit, next)))
            next = unit;
    return next;
}

/* ---- Tracking ---- */

bool ump_has_play_begun(const ump_position *position)
{
    const ump_scenario *scenario = position->scenario;
    const ump_action_def *traits = &scenario->plan->traits;
    uint32_t reset = ump_reset_traits(scenario->plan);
    UMP_EACH_UNIT_THAT(ump_takes_part, unit, position)
        for (int i = 0; reset >> i && !ump_is_hidden(unit); i++)
            if (reset >> i & 1 && unit->traits[i] != traits->params[i].fallback)
                return true;
    return memcmp(position->values, scenario->opening, sizeof scenario->opening) != 0;
}

static void forget_mark(ump_unit *unit)
{
    unit->last_seen = unit->last_seen_turn = unit->last_seen_as = UMP_UNSET;
}

static void leave_mark(const ump_position *before, const ump_unit *was, ump_unit *unit)
{
    if (!ump_is_placed(was))
        return;
    unit->last_seen = ump_pack_place(before->scenario->board, was->at);
    unit->last_seen_turn = before->turn;
    unit->last_seen_as = ump_guise_of(was) == UMP_AS_MARKER ? UMP_SEEN_AS_MARKER : UMP_UNSET;
}

static void track_newcomer(const ump_position *now, ump_unit *unit)
{
    forget_mark(unit);
    unit->sighting = UMP_UNSET;
    if (ump_guise_of(unit) != UMP_AS_ITSELF || latest_sighting(now, unit->side))
        unit->sighting = UMP_NEVER_SIGHTED;
}

static void track(const ump_position *before, const ump_unit *was, ump_unit *unit)
{
    if (ump_guise_of(unit) != UMP_UNSEEN)
        forget_mark(unit);
    else if (ump_guise_of(was) == UMP_UNSEEN)
        return;
    else if (!ump_is_listed(unit))
        unit->hidden = UMP_UNSET; /* it was seen to go */
    else if (ump_has_play_begun(before))
        leave_mark(before, was, unit);
    else
        unit->sighting = UMP_NEVER_SIGHTED;
}

static bool deploys_marker(const ump_unit *was, const ump_unit *unit)
{
    return ump_guise_of(unit) == UMP_AS_MARKER &&
           (!was || ump_guise_of(was) != UMP_AS_MARKER || !ump_same_place(was->at, unit->at));
}

static const ump_unit *former_self(const ump_position *before, int number, const ump_unit *unit)
{
    const ump_unit *was = before && number < before->unit_count ? &before->units[number] : NULL;
    return was && ump_is_listed(was) && was->side == unit->side ? was : NULL;
}

void ump_track_sightings(ump_play *play, const ump_position *before)
{
    ump_position *now = &play->now;
    bool has_deployed = false;
    for (int i = 0; i < now->unit_count; i++) {
        ump_unit *unit = &now->units[i];
        const ump_unit *was = former_self(before, i, unit);
        if (ump_guise_of(unit) == UMP_AS_MARKER && !ump_is_alive(unit))
            ump_reveal(play, unit);
        if (was)
            track(before, was, unit);
        else if (ump_is_listed(unit) && (before || !ump_given(unit->last_seen)))
            track_newcomer(now, unit);
        has_deployed |= deploys_marker(was, unit);
    }
    /* Otherwise the last markers to be put down would be known for the dummies. */
    if (has_deployed &&
        (!before || (ump_referee_of(play)->verb->by_umpire && !ump_has_play_begun(before))))
        UMP_EACH_UNIT_IN(unit, now)
            if (ump_guise_of(unit) == UMP_AS_MARKER)
                unit->sighting = UMP_NEVER_SIGHTED;
    for (ump_unit *unit; (unit = next_to_number(now));)
        unit->sighting = latest_sighting(now, unit->side) + 1;
}
