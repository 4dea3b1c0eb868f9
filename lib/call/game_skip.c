/* Passing over the phases in which nothing is due. */
#include "call/game_steps.h"

#include "render/render.h"

#include <stdlib.h>

/* A ruleset might hand a phase back and forth for ever. */
enum { MOST_SKIPPED = 2 * UMP_MOST_PHASES };

struct skip {
    ump_writer writer;
    ump_referee *referee;
    ump_dice *no_dice;
    ump_legal due;
    int ended;
    ump_text announced;
};

static ump_status end_phase(struct skip *skip, ump_error **error)
{
    const ump_battle *battle = &skip->writer.game->battle;
    if (!ump_list_legal(&skip->due, &battle->position, UMP_EVERY_UNIT, UMP_ONLY_DUE, error))
        return UMP_FAILED;
    if (skip->due.list.count)
        return UMP_NOT_ALLOWED;
    ump_order next;
    ump_order_init(&next, &battle->scenario, battle->plan.next_verb);
    ump_status status =
        ump_give_order(&skip->writer, skip->referee, &next, "next", skip->no_dice, error);
    if (status != UMP_RESOLVED)
        return status;
    skip->ended++;
    ump_text_put(&skip->announced, ump_text_string(&skip->referee->verdict));
    if (skip->referee->warning.length)
        ump_text_add(ump_text_next_sentence(&skip->announced), "Warning: %s",
                     skip->referee->warning.bytes);
    return status;
}

/* The phases start again when a side's turn begins, and then the players have choices to make. */
static ump_status end_phases(struct skip *skip, ump_error **error)
{
    const ump_position *now = &skip->writer.game->battle.position;
    for (;;) {
        int turn = now->turn;
        int phase = now->phase;
        int active = now->active;
        ump_status status = end_phase(skip, error);
        bool starts_again = now->phase < phase || (now->phase == 0 && now->active != active);
        if (status != UMP_RESOLVED || skip->announced.length || now->turn != turn || starts_again ||
            ump_given(now->winner) || skip->ended == MOST_SKIPPED)
            return status;
    }
}

static void write_verdict(const struct skip *skip, ump_status status, ump_text *verdict)
{
    if (skip->ended)
        ump_text_add(verdict, "Passed over %d {phase|phases}", skip->ended);
    if (skip->announced.length)
        ump_text_put(ump_text_next_sentence(verdict), skip->announced.bytes);
    verdict->failed |= skip->announced.failed;
    if (status == UMP_RESOLVED || (skip->ended && skip->due.list.count))
        return;
    ump_text_next_sentence(verdict);
    if (skip->due.list.count)
        ump_text_put(verdict,
                     "Not allowed: something is due. Give it, or end the phase with 'next'");
    else if (status == UMP_NOT_ALLOWED)
        ump_write_verdict(&skip->referee->turn, ump_stopped_action(skip->referee), verdict);
    else
        ump_text_put(verdict, "The end of this phase calls for a ruling, so give 'next'");
}

static ump_report *skip_from(struct skip *skip, const ump_position *before, ump_error **error)
{
    const ump_game *game = skip->writer.game;
    ump_status status = end_phases(skip, error);
    if (status == UMP_FAILED)
        return NULL;
    ump_text verdict = {0};
    ump_text text = {0};
    write_verdict(skip, status, &verdict);
    json_t *data = json_pack("{sssi}", "verdict", ump_text_string(&verdict), "phases", skip->ended);
    ump_print_paragraph(&verdict, 0, &text);
    ump_json_set(&data, "effects", ump_tell_changes(game, before, &text));
    return ump_game_step_report(game, data, skip->ended ? UMP_RESOLVED : UMP_NOT_ALLOWED, &text,
                                error);
}

ump_report *ump_game_skip(ump_game *game, ump_error **error)
{
    struct skip skip = {0};
    if (!(game ? ump_writer_begin(&skip.writer, game, error) : ump_fail_null(error)))
        return NULL;
    ump_position before = ump_remember_position(game);
    skip.referee = ump_referee_new(UMP_TELL_REASONS, error);
    skip.no_dice = ump_dice_thrown(NULL, 0, error);
    ump_report *report = (before.units || ump_fail_memory(error)) && skip.referee && skip.no_dice
                             ? skip_from(&skip, &before, error)
                             : NULL;
    ump_text_free(&skip.announced);
    ump_legal_release(&skip.due);
    ump_dice_free(skip.no_dice);
    ump_referee_free(skip.referee);
    free(before.units);
    return ump_keep_if_written(&skip.writer, report, error);
}
