/* Sorts a side's units into their formations, and adds them up. */
#include "render/army.h"

#include "base/memory.h"

#include <stdlib.h>

bool ump_is_general(const ump_plan *plan, const ump_unit *unit)
{
    int trait = ump_find_param(&plan->traits, "type");
    const char *word = plan->hooks->general ? plan->hooks->general : "general";
    int type;
    return unit->role == UMP_GENERAL ||
           (trait >= 0 &&
            ump_value_parse(&plan->traits.params[trait].spec, word, &type, NULL, NULL) &&
            unit->traits[trait] == type);
}

void ump_write_formation(ump_formation formation, ump_text *text)
{
    int start = ump_formation_start(formation);
    ump_text_add(text, "%.*s", formation.length - start, ump_path_of(formation.member) + start);
}

void ump_write_strength(const ump_position *position, const ump_unit *unit, ump_text *text)
{
    if (!ump_is_known(position, unit, UMP_STRENGTH_VALUE))
        ump_text_put(text, unit->role == UMP_GENERAL ? "" : "?");
    else if (!ump_is_dummy(unit) && (unit->role != UMP_GENERAL || unit->full > 1))
        ump_text_add(text, "%d/%d", unit->strength, unit->full);
}

static void count_in(const ump_plan *plan, const ump_unit *unit, ump_totals *totals)
{
    if (ump_is_general(plan, unit) || ump_is_dummy(unit))
        return;
    int strength = ump_is_alive(unit) ? unit->strength : 0;
    totals->strength += strength;
    totals->full += unit->full;
    totals->to_arrive += ump_given(unit->arrives) ? strength : 0;
    totals->units++;
}

static void insert(ump_army *army, int at, ump_army_line line)
{
    army->failed = army->failed || !UMP_RESERVE(army->lines, army->capacity, army->count + 1);
    if (army->failed)
        return;
    memmove(army->lines + at + 1, army->lines + at, (size_t)(army->count++ - at) * sizeof line);
    army->lines[at] = line;
}

/* Where the line of a formation is, or else where it belongs, among those from `at` on. */
static int find_formation(const ump_army *army, int at, int depth, const ump_unit *unit)
{
    for (; at < army->count && army->lines[at].depth >= depth; at++) {
        const ump_army_line *line = &army->lines[at];
        if (line->depth == depth && !line->unit && ump_is_in_formation(unit, line->formation))
            break;
    }
    return at;
}

/* Formations stand in the order of their first units, after the units that are in none of them. */
static void enlist(ump_army *army, const ump_plan *plan, const ump_unit *unit)
{
    const char *player = ump_label_of(unit->labels, UMP_PLAYER);
    int at = 0;
    int depth = 0;
    for (ump_formation formation = {unit, 0}; ump_next_formation(&formation); depth++) {
        at = find_formation(army, at, depth, unit);
        if (at == army->count || army->lines[at].depth < depth)
            insert(army, at, (ump_army_line){NULL, formation, depth, .player = player});
        if (army->failed)
            return;
        ump_army_line *line = &army->lines[at++];
        count_in(plan, unit, &line->totals);
        line->player = strcmp(line->player, player) == 0 ? player : "";
    }
    while (at < army->count && army->lines[at].unit && army->lines[at].depth == depth)
        at++;
    insert(army, at, (ump_army_line){unit, .depth = depth, .player = player});
    count_in(plan, unit, &army->totals);
}

static void name_players_once(ump_army *army)
{
    for (int i = 0; i < army->count; i++)
        for (int j = i + 1; *army->lines[i].player && j < army->count &&
                            army->lines[j].depth > army->lines[i].depth;
             j++)
            army->lines[j].player = "";
}

ump_army ump_muster(const ump_position *position, int side)
{
    ump_army army = {.name =
                         side == UMP_NEUTRALS ? UMP_NEUTRAL_SIDE : ump_side_name(position, side)};
    UMP_EACH_UNIT_IN(unit, position)
        if (ump_army_of(unit) == side)
            enlist(&army, position->scenario->plan, unit);
    name_players_once(&army);
    return army;
}
