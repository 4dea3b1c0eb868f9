/* The advanced game: the TCT's modifiers, and a command's morale. */
#include "1863.h"

UMP_RECORD(adjustments, applicable, side, choice);
UMP_RECORD(adjusted, modifier);

/* The modifiers that add together count as one choice, which is named by the first of them. */
static ump_next tct(ump_turn *turn, const struct rules *rules, const struct adjustments *given,
                    struct adjusted *out)
{
    uint64_t choices = 0;
    int pair = UMP_UNSET;
    int chosen = 0;
    int adding = 0;
    for (int i = 0; i < given->applicable; i++) {
        int row = ump_item(turn, &given->applicable, i);
        bool adds_up = ump_cell(turn, rules->tct_adds_up, row);
        adding += adds_up;
        if (!adds_up)
            choices |= UINT64_C(1) << (chosen = row) % 64;
        else if (!ump_given(pair) || row < pair)
            pair = row;
    }
    if (ump_given(pair))
        choices |= UINT64_C(1) << (chosen = pair) % 64;
    if (given->applicable > 1)
        UMP_SAY(turn, "TCT", "Only 1 and 3 add together, and they count as one choice");
    if (choices & (choices - 1)) {
        /* The note does not say whether a third modifier breaks up the pair. */
        UMP_SAY(turn, adding > 1 ? ump_our_reading(turn, "TCT") : "TCT",
                "The player with the initiative chooses");
        chosen = ump_choice(turn, &given->choice, choices);
    } else if (ump_given(given->choice)) {
        UMP_SAY(turn, "TCT", "There is nothing to choose between, so the choice is not used");
    }

    for (int i = 0; i < given->applicable; i++) {
        int row = ump_item(turn, &given->applicable, i);
        if (row != chosen && (chosen != pair || !ump_cell(turn, rules->tct_adds_up, row)))
            continue;
        int value =
            ump_cell(turn, given->side == UNION ? rules->tct_union : rules->tct_confederate, row);
        UMP_SAY(turn, NULL, "Modifier %s: %+d", ump_item_name(turn, &given->applicable, i), value);
        out->modifier += value;
    }
    return UMP_DONE;
}

static int death(ump_turn *turn, ump_key figure, const char *rank)
{
    int boxes = ump_figure(turn, figure);
    UMP_SAY(turn, "10.34", "The death of %s Commander in range costs %d {box|boxes}", rank, boxes);
    return boxes;
}

static int ordinary_losses(ump_turn *turn, const struct rules *rules, const struct events *events)
{
    if (!events->losses) {
        UMP_SAY(turn, "Command morale", "No ordinary loss counts against the command");
        return 0;
    }
    if (events->leader_killed || events->superior_killed || events->overall_killed) {
        UMP_SAY(turn, "10.34", "A death lifts the limit on what one Action costs");
        return events->losses;
    }
    if (events->starred) {
        UMP_SAY(turn, "Command morale", "A starred event lifts the limit on what one Action costs");
        return events->losses;
    }
    int most = ump_figure(turn, rules->command_most_boxes);
    UMP_SAY(turn, "Command morale", "One Action costs at most %d {box|boxes}", most);
    return ump_min(events->losses, most);
}

/* A variant's levels come after ours, so the lowest need not be the last. */
int ump_1863_morale_level(ump_turn *turn, const struct rules *rules, int boxes)
{
    int level = ump_band(turn, rules->morale_boxes, boxes);
    if (level >= 0)
        return level;
    int lowest = 0;
    for (int row = 1; row < ump_rows(rules->morale_boxes); row++)
        if (ump_cell(turn, rules->morale_boxes, row) > ump_cell(turn, rules->morale_boxes, lowest))
            lowest = row;
    return lowest;
}

static ump_next command_morale(ump_turn *turn, const struct rules *rules,
                               const struct events *events, struct fallen *out)
{
    out->level = UMP_UNSET;
    if (events->artillery) {
        UMP_SAY(turn, "Command morale", "Artillery is always at Good morale");
        return UMP_DONE;
    }
    out->boxes_lost = ordinary_losses(turn, rules, events) + events->starred;
    if (events->starred)
        UMP_SAY(turn, "Command morale", "Starred events count in full: %d {box|boxes}",
                events->starred);
    if (events->superior_killed)
        out->boxes_lost += death(turn, rules->command_superior_killed, "a Superior");
    if (events->overall_killed)
        out->boxes_lost += death(turn, rules->command_overall_killed, "an Overall");

    if (ump_given(events->boxes)) {
        out->level = ump_1863_morale_level(turn, rules, events->boxes + out->boxes_lost);
        UMP_SAY(turn, ump_by_cell(turn, rules->morale_boxes, out->level),
                "%d {box|boxes} down the track is %s", events->boxes + out->boxes_lost,
                ump_row_name(rules->morale_boxes, out->level));
    }
    return UMP_DONE;
}

static ump_next recovery(ump_turn *turn, const struct rules *rules, const struct command *command,
                         struct regained *out)
{
    if (command->batteries_in_zoc)
        UMP_SAY_READING(turn, "9.44",
                        "A battery in an enemy zone of control does not hold up a recovery");
    if (!command->in_reserve) {
        UMP_SAY(turn, "9.44", "This recovery is for a command that is in reserve");
    } else if (command->out_of_command || command->in_zoc) {
        UMP_SAY(turn, "9.44",
                "Every survivor must be in command and out of enemy zones of control");
    } else {
        int most = ump_figure(turn, rules->command_recovers);
        UMP_SAY(turn, "9.44",
                "A command in reserve regains up to %d {box|boxes}, and spends no Action", most);
        out->boxes_regained = ump_given(command->boxes) ? ump_min(most, command->boxes) : most;
    }
    return UMP_DONE;
}

UMP_ACTION(ump_1863_tct, "tct", tct, adjustments, adjusted);
UMP_ACTION(ump_1863_command_morale, "command-morale", command_morale, events, fallen);
UMP_ACTION(ump_1863_recovery, "recovery", recovery, command, regained);
