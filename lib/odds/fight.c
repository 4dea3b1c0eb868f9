#include "odds/fight.h"

const ump_option ump_ending_options[UMP_ENDINGS] = {
    {"attacker_wins", "Attacker wins", UMP_ATTACKER_WINS},
    {"defender_wins", "Defender wins", UMP_DEFENDER_WINS},
    {"mutual_destruction", "Mutual destruction", UMP_MUTUAL_DESTRUCTION},
    {"both_break", "Both sides break", UMP_BOTH_BREAK},
    {"stalemate", "Stalemate", UMP_STALEMATE},
    {"round_limit", "Undecided at the last round", UMP_ROUND_LIMIT}};

bool ump_fight_check(const ump_request *request, ump_error **error)
{
    if (request->action->finish.declared)
        return true;
    const ump_rules *rules = request->rules;
    ump_text others = {0};
    for (int i = 0; i < rules->action_count; i++)
        if (rules->actions[i].finish.declared)
            ump_text_add(&others, "%s%s",
                         others.length ? ", " : ". These can: ", rules->actions[i].name);
    ump_fail(error, UMP_ERROR_USAGE, request->action->name,
             "cannot be fought to a finish, which needs losses on both sides%s%s",
             request->action->lists_charts && !others.length
                 ? ". Add a legend under the chart, to say what each result costs"
                 : "",
             ump_text_string(&others));
    ump_text_end(&others, error);
    return false;
}

static ump_field choice_field(const char *name, const ump_option *options, int count)
{
    return (ump_field){.spec = {.name = name,
                                .help = "",
                                .unit = "",
                                .type = UMP_CHOICE,
                                .options = options,
                                .option_count = count}};
}

void ump_fight_declare_fields(ump_odds *odds)
{
    const ump_action_def *action = odds->request.action;
    for (int side = 0; side < UMP_SIDES; side++) {
        for (int i = 0; i < action->field_count; i++)
            if (action->fields[i].slot == action->finish.losses[side])
                odds->fields[UMP_FIGHT_LOSSES + side] = action->fields[i];
        odds->fields[UMP_FIGHT_STATES + side] =
            choice_field(ump_state_names[side], ump_state_options, UMP_STATES);
    }
    odds->fields[UMP_FIGHT_ENDING] = choice_field("ending", ump_ending_options, UMP_ENDINGS);
    odds->outcomes.width = odds->field_count = UMP_FIGHT_FIELDS;
    for (int i = 0; i < UMP_FIGHT_FIELDS; i++)
        odds->fields[i].slot = i;
}

ump_fight ump_fight_of(const ump_odds *odds)
{
    const int breaks[UMP_SIDES] = {odds->options.attacker_breaks, odds->options.defender_breaks};
    ump_fight fight = {.declared = &odds->request.action->finish};
    for (int side = 0; side < UMP_SIDES; side++) {
        int strength = fight.strengths[side] = odds->setup.strengths[side];
        fight.breaks[side] = breaks[side] ? ump_min(breaks[side], strength) : strength;
    }
    return fight;
}

void ump_fight_add_losses(const ump_fight *fight, const int *round, int lost[UMP_SIDES])
{
    for (int side = 0; side < UMP_SIDES; side++)
        lost[side] += ump_min(ump_max(round[fight->declared->losses[side]], 0),
                              fight->strengths[side] - lost[side]);
}

void ump_fight_carry(const ump_fight *fight, const int *round, int next[UMP_MOST_STATE])
{
    for (int slot = 0; slot < UMP_MOST_STATE; slot++)
        next[slot] = fight->declared->carried_slots >> slot & 1 ? round[slot] : 0;
}

ump_ending ump_ending_of(int attacker, int defender, ump_ending undecided)
{
    if (attacker == UMP_ELIMINATED && defender == UMP_ELIMINATED)
        return UMP_MUTUAL_DESTRUCTION;
    if (attacker == UMP_HOLDS && defender == UMP_HOLDS)
        return undecided;
    if (attacker == UMP_HOLDS || defender == UMP_ELIMINATED)
        return UMP_ATTACKER_WINS;
    if (defender == UMP_HOLDS || attacker == UMP_ELIMINATED)
        return UMP_DEFENDER_WINS;
    return UMP_BOTH_BREAK;
}

void ump_fight_outcome(const ump_fight *fight, const int lost[UMP_SIDES], const int last[UMP_SIDES],
                       ump_ending undecided, int outcome[UMP_FIGHT_FIELDS])
{
    int *states = outcome + UMP_FIGHT_STATES;
    for (int side = 0; side < UMP_SIDES; side++) {
        outcome[UMP_FIGHT_LOSSES + side] = lost[side];
        states[side] = last[side];
        if (lost[side] >= fight->strengths[side])
            states[side] = UMP_ELIMINATED;
        else if (lost[side] >= fight->breaks[side] && states[side] == UMP_HOLDS)
            states[side] = UMP_RETREATS;
    }
    outcome[UMP_FIGHT_ENDING] =
        (int)ump_ending_of(states[UMP_ATTACKER], states[UMP_DEFENDER], undecided);
}

void ump_fight_endings(const ump_odds *odds, double chances[UMP_ENDINGS])
{
    for (int ending = 0; ending < UMP_ENDINGS; ending++)
        chances[ending] = 0;
    for (int i = 0; i < odds->outcomes.count; i++)
        chances[ump_odds_value(odds, i, UMP_FIGHT_ENDING)] += odds->outcomes.chances[i].p;
}

const char *ump_fight_morale_note(const ump_request *request)
{
    const ump_finish *finish = &request->action->finish;
    if (finish->morale >= 0 && request->values[finish->morale])
        return "Morale is tested after each round.";
    if (finish->morale >= 0)
        return "Morale tests were left out. Add 'morale' to the request to include them.";
    if (finish->states[UMP_ATTACKER] >= 0 || finish->states[UMP_DEFENDER] >= 0)
        return "A side that gives way in any round has lost the fight.";
    return "Morale was left out: this action has no morale test.";
}
