/* The advanced game: the TCT's modifiers, and a command's morale. */
#include "1863.h"

enum { CONFEDERATE, UNION };

UMP_RECORD(adjustments, applicable, side, choice);
UMP_RECORD(adjusted, modifier);

UMP_RECORD(events, losses, superior_killed, overall_killed, starred, boxes, artillery);
UMP_RECORD(fallen, boxes_lost, level);

UMP_RECORD(command, in_reserve, out_of_command, in_zoc, batteries_in_zoc, boxes);
UMP_RECORD(regained, boxes_regained);

/* The modifiers that add together count as one choice, which is named by the first of them. */
static ump_next tct(ump_turn *turn, const struct rules *rules, const struct adjustments *given,
                    struct adjusted *out)
{
    uint64_t choices = 0;
    int pair = UMP_UNSET;
    int chosen = 0;
    for (int i = 0; i < given->applicable; i++) {
        int row = ump_item(turn, &given->applicable, i);
        if (!ump_cell(turn, rules->tct_adds_up, row))
            choices |= UINT64_C(1) << (chosen = row) % 64;
        else if (!ump_given(pair) || row < pair)
            pair = row;
    }
    if (ump_given(pair))
        choices |= UINT64_C(1) << (chosen = pair) % 64;
    if (given->applicable > 1)
        UMP_SAY(turn, "TCT", "Only 1 and 3 add together, and they count as one choice");
    if (choices & (choices - 1)) {
        UMP_SAY_READING(turn, "TCT", "The player with the initiative chooses");
        chosen = ump_choice(turn, &given->choice, choices);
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
    UMP_SAY(turn, "10.34", "The death of %s Commander in range costs %d, with no limit", rank,
            boxes);
    return boxes;
}

static ump_next command_morale(ump_turn *turn, const struct rules *rules,
                               const struct events *events, struct fallen *out)
{
    out->level = UMP_UNSET;
    if (events->artillery) {
        UMP_SAY(turn, "Command morale", "Artillery is always at Good morale");
        return UMP_DONE;
    }
    int most = ump_figure(turn, rules->command_most_boxes);
    UMP_SAY_READING(turn, "Command morale",
                    "One Action costs at most %d {box|boxes}, apart from starred events", most);
    out->boxes_lost = ump_min(events->losses, most) + events->starred;
    if (events->superior_killed)
        out->boxes_lost += death(turn, rules->command_superior_killed, "a Superior");
    if (events->overall_killed)
        out->boxes_lost += death(turn, rules->command_overall_killed, "an Overall");

    if (ump_given(events->boxes)) {
        int level = ump_band(turn, rules->morale_boxes, events->boxes + out->boxes_lost);
        out->level = level < 0 ? ump_rows(rules->morale_boxes) - 1 : level;
        UMP_SAY(turn, NULL, "%d {box|boxes} down the track is %s", events->boxes + out->boxes_lost,
                ump_row_name(rules->morale_boxes, out->level));
    }
    return UMP_DONE;
}

static ump_next recovery(ump_turn *turn, const struct rules *rules, const struct command *command,
                         struct regained *out)
{
    if (command->batteries_in_zoc)
        UMP_SAY_READING(turn, "9.44", "Artillery is ignored");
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
