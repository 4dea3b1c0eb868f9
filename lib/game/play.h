/* One order being carried out, on a copy of the position. */
#ifndef UMP_GAME_PLAY_H
#define UMP_GAME_PLAY_H

#include "game/game.h"
#include "resolve/turn.h"

enum { UMP_SCRATCH_TEXTS = 2 * UMP_MOST_NAMED };

typedef struct ump_offered {
    int score;
    int row; /* in the play's grid of offers */
} ump_offered;

typedef struct ump_play {
    ump_turn turn; /* first, so that a hook's turn leads back to its play */
    const ump_game *game;
    ump_position position;

    const ump_verb *verb;
    ump_order order;
    ump_grid words;     /* of the order, in one row */
    ump_request own;    /* the order's own parameters */
    ump_request passed; /* the umpire's words for its action */
    bool anyway;
    bool overrules;          /* the umpire gave the outcome, or acted out of sequence */
    int outcome_count;       /* the fields of it that he gave */
    const int *chart_result; /* the one among them that is a chart's result, or NULL */
    bool took_outcome;
    int outcome[UMP_MOST_STATE];
    ump_error *faults; /* in the order's text */

    ump_request asked; /* the latest request, which is the one that stopped the turn if any did */
    bool stopped_in_asked;
    ump_text label;
    int ruled[UMP_MOST_STATE];
    json_t *rulings;
    int leading_consulted; /* how many of those, at their start, were only steps on the way */
    ump_text verdict, warning;
    int blamed; /* the number of the unit that a hook found fault with, or 0 */

    ump_text scratch[UMP_SCRATCH_TEXTS];
    int next_scratch;
    ump_grid offers;
    ump_offered *offered;
    int offered_count, offered_capacity;
} ump_play;

static inline ump_play *ump_play_of(ump_turn *turn)
{
    return (ump_play *)turn;
}

ump_play *ump_play_new(const ump_game *game, ump_error **error);
void ump_play_free(ump_play *play);

void ump_play_copy_position(ump_play *play);

/* Readies a play for a hook or an order, on the game's position as it now stands. */
void ump_play_start(ump_play *play, ump_dice *dice, bool working);

/* Carries out an order. The play then holds all that came of it. */
ump_status ump_play_order(ump_play *play, const char *order, ump_dice *dice, bool working);

/* Whether memory ran out in the last hook or order, so that its result means nothing. */
bool ump_play_lacks_memory(const ump_play *play);

/* Adds why the order failed to `error`. */
void ump_play_report_failure(ump_play *play, ump_error **error);

/* The action whose parameters the stop refers to. */
const ump_action_def *ump_play_stopped_action(const ump_play *play);

/* The journal's line for an order that has been carried out. */
json_t *ump_play_line(const ump_play *play);

/* The dice of the journal's next line. */
ump_dice ump_game_dice(const ump_game *game);

/* judge.c */

/* The side that alone holds the field, or else has the greater share of its strength left in the
 * battle, or else UMP_DRAW. */
int ump_leader(const ump_position *position);

/* Sets the winner, if the order has ended the game. */
void ump_judge(ump_play *play);

/* set_up.c */

/* Completes a new game's position, and checks it. `name` is the scenario's. */
bool ump_set_up(ump_game *game, const char *name, ump_error **error);

/* Fails, saying why, if the game's position is one that no legal order leads to. */
bool ump_check_position(ump_play *play, const char *where, ump_error **error);

/* slips.c: warns of what an order of the umpire's, which is still to be recorded, may not have been
 * meant to do. */
bool ump_warn_of_slips(ump_play *play, ump_error **error);

/* order.c */

/* Reads the text into the play's verb, order and requests, adding any faults to the play's. */
void ump_read_order(ump_play *play, const char *text);

/* Appends a word of an order, in quotes if it needs them. */
void ump_write_word(const char *word, ump_text *text);
void ump_write_order(const ump_play *play, ump_text *text);

/* shorthand.c: replaces the words that are short for a unit's name. */
void ump_spell_out_units(ump_play *play);

/* offers.c */

/* Has the ruleset offer its orders for the game as it stands. */
bool ump_collect_offers(ump_play *lister, ump_error **error);

/* The orders that are legal now and score at least `least`, as [{order, verb, unit, due}]. */
json_t *ump_legal_json(const ump_game *game, int least, ump_error **error);

#endif
