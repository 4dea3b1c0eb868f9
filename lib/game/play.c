/* Carries out one order: the core's checks, the ruleset's function, and then the judging. */
#include "game/play.h"

#include "render/render.h"

#include <stdlib.h>
#include <string.h>

/* What a hook that is no order runs under. */
static const ump_action_def no_order = {.name = "game"};

ump_play *ump_play_new(const ump_game *game, ump_error **error)
{
    ump_play *play = calloc(1, sizeof *play);
    ump_unit *units = calloc((size_t)game->position.unit_count + 1, sizeof *units);
    if (!play || !units) {
        free(play);
        free(units);
        ump_fail_memory(error);
        return NULL;
    }
    play->game = game;
    play->position.units = units;
    return play;
}

void ump_play_free(ump_play *play)
{
    if (!play)
        return;
    ump_turn_free(&play->turn);
    ump_error_free(play->faults);
    json_decref(play->rulings);
    ump_grid_free(&play->words);
    ump_grid_free(&play->offers);
    ump_text_free(&play->label);
    ump_text_free(&play->verdict);
    ump_text_free(&play->warning);
    for (int i = 0; i < UMP_SCRATCH_TEXTS; i++)
        ump_text_free(&play->scratch[i]);
    free(play->offered);
    free(play->position.units);
    free(play);
}

void ump_play_copy_position(ump_play *play)
{
    const ump_position *now = &play->game->position;
    ump_unit *units = play->position.units;
    play->position = *now;
    play->position.units = memcpy(units, now->units, (size_t)now->unit_count * sizeof *units);
}

void ump_play_start(ump_play *play, ump_dice *dice, bool working)
{
    ump_play_copy_position(play);
    if (play->game->has_strays)
        ump_clamp_values(play->game, &play->position);
    play->verb = NULL;
    play->order = (ump_order){.at = UMP_NOWHERE, .to = UMP_NOWHERE, .facing = UMP_UNSET};
    play->anyway = play->overrules = play->took_outcome = play->stopped_in_asked = false;
    play->asked.action = NULL;
    play->outcome_count = 0;
    play->chart_result = NULL;
    memset(play->outcome, 0, sizeof play->outcome);
    ump_error_free(play->faults);
    play->faults = NULL;
    json_decref(play->rulings);
    play->rulings = working ? json_array() : NULL;
    ump_text_cut(&play->verdict, 0);
    ump_text_cut(&play->warning, 0);
    play->blamed = play->leading_consulted = 0;
    ump_request_init(&play->own, play->game->plan.rules, &no_order);
    play->turn.working = working;
    play->turn.in_game_code = true;
    ump_turn_start(&play->turn, &play->own, dice);
}

static void check_unit(ump_play *play, const ump_unit *unit)
{
    if (!ump_in_play(unit))
        ump_forbid(&play->turn, NULL, "%s is out of the battle", unit->name);
}

static void check_order(ump_play *play)
{
    const ump_plan *plan = &play->game->plan;
    const ump_position *position = &play->position;
    const ump_order *order = &play->order;
    const ump_verb *verb = play->verb;
    ump_turn *turn = &play->turn;
    if (ump_given(position->winner))
        ump_out_of_turn(turn, NULL, "the game is over");
    if (!(plan->phase_verbs[position->phase] >> (verb - plan->verbs) & 1) &&
        strcmp(verb->own.name, "next") != 0)
        ump_out_of_turn(turn, ump_cite_next_step(turn, plan->phase_sources[position->phase]),
                        "'%s' is not an order of the phase '%s'", verb->own.name,
                        plan->phases[position->phase].name);
    for (int i = 0; i < order->unit_count; i++) {
        check_unit(play, order->units[i]);
        if (order->units[i]->side != order->units[0]->side)
            ump_forbid(turn, NULL, "%s and %s are on different sides", order->units[0]->name,
                       order->units[i]->name);
    }
    for (int i = 0; i < order->target_count; i++) {
        const ump_unit *target = order->targets[i];
        check_unit(play, target);
        if (!verb->at_friends && order->unit_count && target->side == order->units[0]->side)
            ump_out_of_turn(turn, NULL, "%s is a friend", target->name);
        if (position->board && !ump_is_placed(target))
            ump_forbid(turn, NULL, "%s is not on the board", target->name);
    }
}

bool ump_play_lacks_memory(const ump_play *play)
{
    const ump_turn *turn = &play->turn;
    bool lacks =
        ump_lacks_memory(play->faults) || play->label.failed || play->verdict.failed ||
        play->warning.failed || turn->stop.reason.failed ||
        (turn->status == UMP_FAILED && !play->faults && turn->stop.code == UMP_ERROR_MEMORY);
    for (int i = 0; i < UMP_SCRATCH_TEXTS; i++)
        lacks |= play->scratch[i].failed;
    return lacks;
}

ump_status ump_play_order(ump_play *play, const char *order, ump_dice *dice, bool working)
{
    ump_turn *turn = &play->turn;
    ump_play_start(play, dice, working);
    ump_read_order(play, order);
    if (play->faults)
        return turn->status = UMP_FAILED;
    if (!play->verb->by_umpire)
        check_order(play);
    if (turn->status == UMP_RESOLVED)
        ump_turn_run(turn);
    if (turn->status == UMP_RESOLVED && play->outcome_count && !play->took_outcome)
        ump_turn_fail(turn, UMP_ERROR_VALUE, "makes no ruling now, so it can be given no outcome");
    ump_judge(play);
    if (turn->status == UMP_RESOLVED)
        turn->basis |= turn->uncited_basis;
    for (int i = turn->face_count; dice && turn->face_count && i < dice->count; i++)
        ump_turn_check_face(turn, dice->faces[i], i);
    if (ump_play_lacks_memory(play))
        ump_fail_memory(&play->faults);
    if (play->faults)
        turn->status = UMP_FAILED;
    return turn->status;
}

const ump_action_def *ump_play_stopped_action(const ump_play *play)
{
    return (play->stopped_in_asked ? &play->asked : &play->own)->action;
}

void ump_play_report_failure(ump_play *play, ump_error **error)
{
    if (play->faults) {
        ump_pass_on(error, play->faults);
        play->faults = NULL;
        return;
    }
    play->turn.request = play->stopped_in_asked ? &play->asked : &play->own;
    ump_turn_report(&play->turn, error);
}

json_t *ump_play_line(const ump_play *play)
{
    const ump_turn *turn = &play->turn;
    ump_text order = {0};
    ump_write_order(play, &order);
    json_t *line = json_pack("{si}", "line", play->game->line_count + 1);
    ump_json_set(&line, "order", ump_json_from_text(&order));
    ump_json_set(&line, "dice", ump_json_ints(turn->faces, turn->face_count));
    ump_json_set_text(&line, "verdict", ump_text_string(&play->verdict));
    ump_json_set(&line, "basis", play->verdict.failed ? NULL : ump_json_basis(turn->basis));
    if (play->overrules)
        ump_json_set(&line, "by_umpire", json_true());
    ump_json_set(&line, "effects", ump_effects_json(play->game, &play->position));
    return line;
}

/* The line's number goes in, so no two orders throw alike, even one that is given again. */
ump_dice ump_game_dice(const ump_game *game)
{
    uint64_t mixer = game->seed;
    uint64_t seed = ump_splitmix64(&mixer) ^ (uint64_t)(game->line_count + 1);
    return (ump_dice){.source = UMP_SEEDED,
                      .generator = ump_generator_seeded(ump_splitmix64(&seed))};
}
