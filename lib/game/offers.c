/* The orders that a ruleset offers, and which of them are legal. */
#include "game/play.h"

enum { MOST_OFFERS = 20000, MOST_LISTED = 2000 };

void ump_offer(ump_turn *turn, int score, const char *format, ...)
{
    ump_play *play = ump_play_of(turn);
    if (play->offered_count >= MOST_OFFERS && score < UMP_DUE)
        return;
    if (!UMP_RESERVE(play->offered, play->offered_capacity, play->offered_count + 1)) {
        play->offers.text.failed = true;
        return;
    }
    play->offered[play->offered_count++] = (ump_offered){score, play->offers.row_count};
    ump_grid_add_row(&play->offers, 0);
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(ump_grid_open(&play->offers), format, arguments);
    va_end(arguments);
}

bool ump_collect_offers(ump_play *lister, ump_error **error)
{
    const ump_plan *plan = &lister->game->plan;
    ump_play_start(lister, NULL, false);
    ump_grid_clear(&lister->offers);
    lister->offered_count = 0;
    if (plan->hooks->offer && !ump_given(lister->position.winner))
        plan->hooks->offer(&lister->turn, plan->rules->keys);
    return !(lister->offers.text.failed || ump_play_lacks_memory(lister)) || ump_fail_memory(error);
}

/* An order is legal if nothing forbids it before it needs dice, a choice, or the umpire's word. */
static bool write_if_legal(ump_play *trial, const char *order, ump_text *text)
{
    ump_status status = ump_play_order(trial, order, NULL, false);
    const ump_stop *stop = &trial->turn.stop;
    bool lacks_param =
        status == UMP_FAILED && !trial->faults && stop->param >= 0 && stop->reason.length == 0;
    ump_text_put(text, order);
    if (lacks_param || status == UMP_NEEDS_CHOICE)
        ump_text_add(text, " %s=?", ump_play_stopped_action(trial)->params[stop->param].spec.name);
    return lacks_param || (status != UMP_FAILED && status != UMP_NOT_ALLOWED);
}

json_t *ump_legal_json(const ump_game *game, int least, ump_error **error)
{
    ump_play *lister = ump_play_new(game, error);
    ump_play *trial = lister ? ump_play_new(game, error) : NULL;
    bool listed = trial && ump_collect_offers(lister, error);
    json_t *legal = listed ? json_array() : NULL;
    for (int i = 0; listed && i < lister->offered_count; i++) {
        const ump_offered *offer = &lister->offered[i];
        bool due = offer->score >= UMP_DUE;
        ump_text order = {0};
        if (offer->score >= least && (due || json_array_size(legal) < MOST_LISTED) &&
            write_if_legal(trial, ump_grid_at(&lister->offers, offer->row, 0), &order))
            ump_json_push(&legal,
                          json_pack("{sssssssb}", "order", ump_text_string(&order), "verb",
                                    trial->verb->own.name, "unit",
                                    trial->order.unit_count ? trial->order.units[0]->name : "",
                                    "due", due));
        if (order.failed || ump_play_lacks_memory(trial))
            ump_json_push(&legal, NULL);
        ump_text_free(&order);
    }
    ump_play_free(trial);
    ump_play_free(lister);
    if (listed && !legal)
        ump_fail_memory(error);
    return legal;
}
