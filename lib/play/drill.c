#include "play/drill.h"

#include "play/verbs.h"

#include <stdlib.h>

/* A kind is a row of these, followed by the traits. */
enum { SIDE, PHASE, STATE, FULL, WIDTH, DEPTH, TRAITS, KIND_WIDTH = TRAITS + UMP_MOST_TRAITS };

enum { DUEL_WIDTH = 5, MOST_REMEMBERED = 20000, TABLE_INCHES = 400, LONGEST_PACE = 31 };

/* A duel is fought at the next of these ranges, in cells or inches. */
enum { BANDS = 15 };
static const int bands[2][BANDS] = {{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32},
                                    {0, 3, 5, 6, 8, 10, 12, 16, 18, 21, 24, 30, 36, 48, 60}};

bool ump_drill_init(ump_drill *drill)
{
    *drill = (ump_drill){.kinds.width = KIND_WIDTH, .duels.width = DUEL_WIDTH};
    return ump_foresight_init(&drill->foresight);
}

void ump_drill_free(ump_drill *drill)
{
    ump_foresight_free(&drill->foresight);
    ump_states_free(&drill->kinds);
    ump_states_free(&drill->duels);
    free(drill->abilities);
    free(drill->exchanges);
}

void ump_drill_forget(ump_drill *drill)
{
    ump_states_clear(&drill->kinds);
    ump_states_clear(&drill->duels);
    drill->foresight.trouble = UMP_NO_TROUBLE;
}

/* The position's own if units may march in it, or else the first in which they may. */
static int marching_phase(const ump_position *position)
{
    ump_position then = *position;
    for (int i = 0; i < then.scenario->plan->phase_count && ump_marching_verb(&then) < 0; i++)
        then.phase = i;
    return then.phase;
}

void ump_drill_for(ump_drill *drill, const ump_position *position)
{
    const ump_board *board = position->scenario->board;
    bool is_table = board->kind == UMP_TABLE;
    if (drill->scenario.plan != position->scenario->plan ||
        drill->kinds.count + drill->duels.count > MOST_REMEMBERED)
        ump_drill_forget(drill);
    drill->board = (ump_board){.kind = board->kind,
                               .width = is_table ? TABLE_INCHES * UMP_INCH : UMP_DRILL_FILES,
                               .height = is_table ? TABLE_INCHES * UMP_INCH : UMP_DRILL_RANKS,
                               .stagger = board->stagger,
                               .labels = board->labels,
                               .cells = is_table ? NULL : drill->cells,
                               .areas = &drill->area};
    drill->scenario = (ump_scenario){.plan = position->scenario->plan, .board = &drill->board};
    memcpy(drill->scenario.sides, position->scenario->sides, sizeof drill->scenario.sides);
    drill->phase = marching_phase(position);
}

/* ---- Kinds ---- */

static int intern_kind(ump_drill *drill, const int *row)
{
    int count = drill->kinds.count;
    int kind = UMP_RESERVE(drill->abilities, drill->ability_capacity, count + 1)
                   ? ump_states_intern(&drill->kinds, row)
                   : -1;
    if (kind == count)
        drill->abilities[kind].is_known = false;
    if (kind < 0)
        drill->foresight.trouble = UMP_NO_MEMORY;
    return kind;
}

int ump_kind_number(ump_drill *drill, const ump_unit *unit, const ump_unit *before)
{
    const ump_plan *plan = drill->scenario.plan;
    uint32_t passing = 0;
    for (int phase = 0; phase < plan->phase_count; phase++)
        passing |= plan->phases[phase].resets.traits;
    int state = unit->state == UMP_ROUTED ? UMP_ROUTED : UMP_HOLDS;
    int row[KIND_WIDTH] = {unit->side, drill->phase, state, unit->full, unit->width, unit->depth};
    for (int i = 0; i < plan->traits.param_count; i++) {
        const ump_param *trait = &plan->traits.params[i];
        bool is_new = before && before->traits[i] != unit->traits[i] && !(plan->codes >> i & 1);
        bool lasts = !trait->rare && !(passing >> i & 1);
        row[TRAITS + i] = lasts || is_new ? unit->traits[i] : trait->fallback;
    }
    return intern_kind(drill, row);
}

/* ---- The field ---- */

struct field {
    ump_position position;
    ump_unit units[2]; /* the first faces north, and has the move */
};

static ump_unit recruit(const ump_drill *drill, int kind, const char *name)
{
    const int *row = ump_states_row(&drill->kinds, kind);
    ump_unit unit = {.name = name, .side = row[SIDE]};
    ump_reset_values(drill->scenario.plan, NULL, &unit);
    unit.strength = unit.full = row[FULL];
    unit.width = row[WIDTH];
    unit.depth = row[DEPTH];
    memcpy(unit.traits, row + TRAITS, sizeof unit.traits);
    return unit;
}

static void lay_ground(ump_drill *drill, const ump_unit *unit, unsigned ground)
{
    if (drill->board.kind != UMP_TABLE) {
        memset(drill->cells, 0, sizeof drill->cells);
        drill->cells[ump_cell_index(&drill->board, unit->at)].terrain = ground;
        return;
    }
    ump_place half = {unit->width / 2 + UMP_INCH, unit->depth / 2 + UMP_INCH};
    drill->area = (ump_area){{unit->at.x - half.x, unit->at.y - half.y},
                             {unit->at.x + half.x, unit->at.y + half.y},
                             ground};
    drill->board.area_count = ground != 0;
}

static bool draw_up(ump_drill *drill, struct field *field, int attacker, int defender,
                    ump_stance stance)
{
    const ump_board *board = &drill->board;
    ump_unit *first = &field->units[0];
    ump_unit *second = &field->units[1];
    *first = recruit(drill, attacker, "First");
    *second = recruit(drill, defender, "Second");
    int depths = board->kind == UMP_TABLE ? (first->depth + second->depth) / 2 : 0;
    first->at = (ump_place){board->width / 2 + 1, board->height - board->height / 8};
    second->at = (ump_place){first->at.x + stance.is_askew, first->at.y - depths - stance.range};
    first->state = ump_states_row(&drill->kinds, attacker)[STATE];
    second->facing = 180;
    second->side = !first->side;
    if (!ump_on_board(board, second->at))
        return false;
    lay_ground(drill, second, stance.ground);

    field->position =
        (ump_position){.scenario = &drill->scenario, .units = field->units, .unit_count = 2};
    ump_reset_values(drill->scenario.plan, &field->position, NULL);
    bool is_ready = ump_complete_position(drill->foresight.lister, &field->position);
    field->position.phase = drill->phase;
    field->position.active = first->side;
    return ump_goes_well(&drill->foresight, drill->foresight.lister) && is_ready;
}

/* ---- Duels ---- */

/* Of the first unit's attacks in this phase, the best that it would make or must. */
static void add_best_attack(ump_drill *drill, const ump_position *position, ump_exchange *total)
{
    static const int worths[] = {UMP_ALL, UMP_ALL};
    static const ump_scales scales = {worths, 0};
    int side = position->units[0].side;
    int fitness = ump_fitness(position, &position->units[0]);
    ump_exchange best = {0};
    bool has_best = false;
    const ump_order_list *offers = ump_gather_offers(&drill->foresight, position, 0, 2, 1);
    for (int i = 0; i < offers->count; i++) {
        ump_order order;
        int left[2];
        ump_list_get(offers, i, &order);
        if (!ump_is_attack(position, &order) || order.units[0] != 0 ||
            !ump_expect(&drill->foresight, &scales, position, &order, UMP_END_OF_PHASE, left))
            continue;
        ump_exchange attack = {.dealt = UMP_ALL - left[!side], .taken = fitness - left[side]};
        bool is_forced = !has_best && offers->entries[i].score >= UMP_DUE;
        total->can_hurt |= attack.dealt > 0;
        if (is_forced || attack.dealt - attack.taken > best.dealt - best.taken) {
            best = attack;
            has_best = true;
        }
    }
    total->dealt = ump_min(total->dealt + best.dealt, UMP_ALL);
    total->taken = ump_min(total->taken + best.taken, UMP_ALL);
}

/* Both units come through unharmed, whatever the end of the phase does to them. */
static bool end_phase(ump_drill *drill, struct field *field)
{
    ump_order next;
    ump_order_init(&next, &drill->scenario, drill->scenario.plan->next_verb);
    if (!ump_try_out(&drill->foresight, &field->position, &next))
        return false;
    const ump_position *after = &drill->foresight.trial->play.now;
    memcpy(field->position.values, after->values, sizeof after->values);
    field->position.winner = UMP_UNSET;
    for (int i = 0; i < 2; i++)
        memcpy(field->units[i].traits, after->units[i].traits, sizeof after->units[i].traits);
    return true;
}

static bool has_the_move(ump_drill *drill, const ump_position *position, int unit)
{
    int verb = ump_marching_verb(position);
    if (verb < 0)
        return false;
    ump_order order;
    ump_order_unit(&order, position, verb, unit);
    order.facing = position->units[unit].facing;
    return ump_try_out(&drill->foresight, position, &order);
}

/* Goes through the sequence until the attacker has the move again. */
static ump_exchange fight(ump_drill *drill, int attacker, int defender, ump_stance stance)
{
    ump_exchange total = {0};
    struct field field;
    const ump_position *now = &field.position;
    bool has_defender_moved = false;
    if (!draw_up(drill, &field, attacker, defender, stance))
        return total;
    for (int phases = 0; phases < 2 * UMP_MOST_PHASES && now->turn <= 2; phases++) {
        int dealt = total.dealt;
        add_best_attack(drill, now, &total);
        total.can_wait |= has_defender_moved && total.dealt > dealt;
        has_defender_moved = has_defender_moved || has_the_move(drill, now, 1);
        if (!end_phase(drill, &field) ||
            (now->phase == drill->phase && now->active == field.units[0].side))
            break;
    }
    return total;
}

static int range_of_band(const ump_drill *drill, int band)
{
    return bands[drill->board.kind == UMP_TABLE][band] * ump_step_of(&drill->board);
}

ump_exchange ump_duel(ump_drill *drill, int attacker, int defender, ump_stance stance)
{
    int band = 0;
    while (band < BANDS && range_of_band(drill, band) < stance.range)
        band++;
    if (band == BANDS || drill->foresight.trouble)
        return (ump_exchange){0};
    stance.range = range_of_band(drill, band);
    const int row[DUEL_WIDTH] = {attacker, defender, band, stance.is_askew, (int)stance.ground};
    int count = drill->duels.count;
    int duel = UMP_RESERVE(drill->exchanges, drill->exchange_capacity, count + 1)
                   ? ump_states_intern(&drill->duels, row)
                   : -1;
    if (duel < 0) {
        drill->foresight.trouble = UMP_NO_MEMORY;
        return (ump_exchange){0};
    }
    if (duel == count)
        drill->exchanges[duel] = fight(drill, attacker, defender, stance);
    return drill->exchanges[duel];
}

/* ---- Abilities ---- */

/* Against its own kind. */
static int find_reach(ump_drill *drill, int kind)
{
    for (int band = BANDS - 1; band >= 0; band--)
        if (ump_duel(drill, kind, kind, (ump_stance){.range = range_of_band(drill, band)}).can_hurt)
            return range_of_band(drill, band);
    return UMP_UNSET;
}

/* In any manner. */
static bool can_march(ump_drill *drill, const ump_position *position, int distance, int facing)
{
    int verb = ump_marching_verb(position);
    for (int manner = 0; verb >= 0; manner++) {
        ump_order order;
        ump_order_unit(&order, position, verb, 0);
        order.to = ump_ahead(&drill->board, position->units[0].at, 0, distance);
        order.facing = facing;
        if (!ump_add_manner(&order, manner))
            break;
        if (ump_try_out(&drill->foresight, position, &order))
            return true;
    }
    return false;
}

static void find_pace(ump_drill *drill, int kind, ump_abilities *abilities)
{
    const ump_board *board = &drill->board;
    int step = ump_step_of(board);
    struct field field;
    abilities->facing_step = board->kind == UMP_TABLE ? 1 : ump_facing_step(board);
    if (!draw_up(drill, &field, kind, kind, (ump_stance){.range = (LONGEST_PACE + 2) * step}))
        return;
    for (int more = (LONGEST_PACE + 1) / 2; more; more /= 2)
        if (can_march(drill, &field.position, abilities->pace + more * step, 0))
            abilities->pace += more * step;
    if (can_march(drill, &field.position, ump_max(abilities->pace / 2, step), 0))
        abilities->on_the_move =
            ump_kind_number(drill, drill->foresight.trial->play.now.units, field.units);
    if (board->kind == UMP_SQUARES && !can_march(drill, &field.position, 0, 45))
        abilities->facing_step = 90;
}

/* A gun on its limber, or a column, is judged by what it can become. An order's manner is taken to
 * set the trait of the same name. */
static void find_best_form(ump_drill *drill, int kind, ump_abilities *abilities)
{
    const ump_plan *plan = drill->scenario.plan;
    for (const ump_verb *verb = plan->verbs; verb < plan->verbs + plan->verb_count; verb++) {
        for (int i = 0; i < verb->varied_count; i++) {
            const ump_spec *manner = &ump_param_set_by(verb, &verb->varied[i])->spec;
            int trait = ump_find_param(&plan->traits, manner->name);
            if (trait < 0 || drill->foresight.trouble ||
                plan->traits.params[trait].spec.type != UMP_CHOICE)
                continue;
            int row[KIND_WIDTH];
            memcpy(row, ump_states_row(&drill->kinds, kind), sizeof row);
            if (!ump_given(row[TRAITS + trait]))
                continue;
            row[TRAITS + trait] = 0; /* the first is the usual one */
            int form = intern_kind(drill, row);
            int reach = find_reach(drill, form);
            if (reach > abilities->reach) {
                abilities->reach = reach;
                abilities->in_action = form;
            }
        }
    }
}

ump_abilities ump_abilities_of(ump_drill *drill, int kind)
{
    if (drill->foresight.trouble)
        return (ump_abilities){.facing_step = 1, .on_the_move = kind, .in_action = kind};
    if (!drill->abilities[kind].is_known) {
        ump_abilities found = {.is_known = true,
                               .reach = find_reach(drill, kind),
                               .on_the_move = kind,
                               .in_action = kind};
        find_pace(drill, kind, &found);
        find_best_form(drill, kind, &found);
        drill->abilities[kind] = found;
    }
    return drill->abilities[kind];
}
