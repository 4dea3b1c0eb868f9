/* The referee carries out an order, or runs a hook, on its own copy of a position. It keeps its
 * buffers, so once it is warm it allocates nothing. */
#ifndef UMP_GAME_REFEREE_H
#define UMP_GAME_REFEREE_H

#include "game/order.h"

/* How much is put into words. Each includes those before it. */
typedef enum ump_commentary {
    UMP_SILENT,
    UMP_TELL_VERDICT, /* and warnings */
    UMP_TELL_REASONS, /* for a refusal */
    UMP_TELL_WORKING
} ump_commentary;

/* A ruling that an order has called for. */
typedef struct ump_made_ruling {
    const ump_unit *unit, *target; /* either may be NULL */
    bool in_verdict;
    int pieces[UMP_SIDES]; /* the strength of each loss in its outcome, or 0 if it counts strength
                            */
    int outcome[UMP_MOST_STATE];
    ump_request request; /* only its action, unless the working is told */
} ump_made_ruling;

/* Who stands in each cell of a grid, as a chain of units' numbers that ends with 0. */
typedef struct ump_occupancy {
    int *first; /* by cell */
    int first_capacity;
    struct ump_occupant {
        int cell, next;
    } * occupants; /* by unit */
    int occupant_count, occupant_capacity;
    bool is_current;
} ump_occupancy;

enum { UMP_SCRATCH_TEXTS = 8 };

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): its members are grouped by purpose. */
typedef struct ump_referee {
    ump_play play; /* first, so that a hook's play leads back to its referee */
    ump_commentary commentary;
    const ump_plan *plan;
    int unit_capacity;
    ump_occupancy occupancy;
    ump_turn turn;

    /* The order. */
    const ump_order *order; /* NULL in a hook */
    const ump_verb *verb;
    ump_request own, passed;            /* its own parameters, and those for its action */
    int passed_values[UMP_MOST_PARAMS]; /* the same, but UMP_UNSET where it gives none */
    int given_outcome[UMP_MOST_STATE];
    int given_field_count;
    ump_given_results given_results; /* those of the fields that are a chart's results */
    int given_result_count;
    bool took_given_outcome;

    /* The latest request, which is the one that stopped the order if any did. */
    ump_request asked;
    int asked_values[UMP_MOST_PARAMS]; /* as game code fills them in */
    const ump_unit *asked_unit, *asked_target;
    bool stopped_in_asked;
    int ruled[UMP_MOST_STATE];
    int nothing_passed[UMP_MOST_PARAMS];

    /* What a script forbids. */
    bool acts_unbidden; /* it is ending a phase, or judging */
    enum { UMP_NEVER_LAPSES, UMP_LAPSES_ONCE_THROWN, UMP_MAY_LAPSE } lapsing; /* of that request */
    bool has_lapsed;
    struct ump_referee *aide; /* looks ahead; made when it is first needed */
    double aides_work;        /* in this order or hook */

    /* Hidden units. */
    bool has_hidden_units;
    bool is_scout;           /* it tries an order for another referee, and judges nothing */
    bool ignores_fog;        /* it asks only whether an order is legal */
    struct ump_scout *scout; /* made when it is first needed */
    ump_group found_dummies;

    /* The end of a phase. */
    enum { UMP_AS_PLANNED, UMP_REDIRECTED, UMP_HANDED_OVER } sequel;
    int next_phase, next_side;

    /* What came of it. */
    ump_value_changes changes;
    ump_made_ruling *rulings;
    int ruling_count, ruling_capacity;
    bool overrules;   /* the umpire gave the outcome, or acted out of sequence */
    int blamed;       /* the number of the unit that a hook found fault with, or 0 */
    int reach;        /* from ump_reaches, or UMP_UNSET */
    ump_arena labels; /* that the order has made */
    ump_text verdict, warning, thrower;
    ump_text scratch[UMP_SCRATCH_TEXTS];
    int next_scratch;

    /* What the hooks list. */
    ump_order_list offers;
    ump_order draft; /* the latest, which a hook may still be filling in */
    ump_listed draft_entry;
    bool has_draft;
    int least_score;  /* that is wanted */
    bool *considered; /* by cell */
    int considered_capacity;
} ump_referee;

static inline ump_referee *ump_referee_of(const ump_play *play)
{
    return (ump_referee *)play;
}

/* referee.c */

ump_referee *ump_referee_new(ump_commentary commentary, ump_error **error);
void ump_referee_free(ump_referee *referee);

/* Readies it for a hook, on a copy of the position. If memory runs out, the turn has stopped. */
bool ump_referee_start(ump_referee *referee, const ump_position *position, ump_dice *dice);

void ump_referee_run_out(ump_referee *referee);

/* Whether memory ran out in the last hook or order, so that its result means nothing. */
bool ump_referee_lacks_memory(const ump_referee *referee);

/* The action whose parameters a stop refers to. */
const ump_action_def *ump_stopped_action(const ump_referee *referee);

/* Adds why the order failed to `error`, and returns false. */
bool ump_referee_report(ump_referee *referee, ump_error **error);

/* The index of a cell that is on the board. */
static inline int ump_cell_index(const ump_board *board, ump_place place)
{
    return (place.y - 1) * board->width + place.x - 1;
}

/* apply.c */

/* Carries out an order that names a number of units which its verb takes. The position is left as
 * it is, and the referee holds all that came of it. */
ump_status ump_apply(ump_referee *referee, const ump_position *position, const ump_order *order,
                     ump_dice *dice);

/* Brings the position to where the order that was just carried out on it left the referee's. */
static inline void ump_commit(const ump_referee *referee, ump_position *position)
{
    ump_make_changes(position, referee->changes.list, referee->changes.count);
}

/* Whether the position lets the verb be given now, with no `anyway`. */
bool ump_is_open(const ump_position *position, int verb);

/* Adds the setting that the last order stopped for want of. False if the order cannot give it. */
bool ump_answer_stop(const ump_referee *referee, ump_order *order, int value);

/* umpire_orders.c */

/* Marks the order as the umpire's own, with a step that says so. */
void ump_say_by_umpire(ump_play *play);

/* Gives a unit, or the game if that is NULL, the values, labels and side that the order sets. */
void ump_assign(ump_play *play, ump_unit *unit);

/* Sets a label, or stops the order. */
void ump_label_with(ump_play *play, const ump_label **labels, const char *key, const char *text);

/* armies.c: the orders that change an army. */
ump_order_fn ump_add_unit, ump_split_unit, ump_merge_units, ump_rename_unit, ump_add_note,
    ump_write_orders;

/* The unit that the order has just added, or split from another. NULL if there is none. */
ump_unit *ump_newcomer(ump_referee *referee);

/* Brings on the units whose turn has come. */
void ump_bring_on(ump_play *play);

/* checks.c. Each leaves the reason in the referee's turn if it returns false. */

/* Fills in what a new game's scenario left unset. */
bool ump_complete_position(ump_referee *referee, ump_position *position);

/* The same on the referee's own copy, whatever the ruleset thinks of it. */
bool ump_set_up_copy(ump_referee *referee, const ump_position *position);

/* The same for one unit of the referee's own position, which has just joined. */
void ump_complete_unit(ump_referee *referee, ump_unit *unit);

/* Notes what each side of a sound new game sees. The referee warns of any unit that this reveals.
 */
bool ump_survey_position(ump_referee *referee, ump_position *position);

/* Whether the ruleset lets the unit be as it is. If not, and `why` is not NULL, that gets the
 * reason. The order is not stopped. */
bool ump_is_allowed(ump_referee *referee, const ump_unit *unit, ump_text *why);

/* Whether the order at hand would be refused to this unit alone. If so, the verdict says why. */
bool ump_passes_over(ump_referee *referee, const ump_unit *unit);

/* Whether legal orders could lead to the position. With `changes` that have just been made, only
 * the units that they touch are looked at. */
bool ump_is_sound(ump_referee *referee, const ump_position *position,
                  const ump_value_changes *changes);

/* judge.c */

/* The side that alone holds the field, or else has the greater share of its strength left in the
 * battle, or else UMP_DRAW. */
int ump_leader(const ump_position *position);

/* Sets the winner, if the order has ended the game. */
void ump_judge(ump_referee *referee);

/* rulings.c: what UMP_ASK and UMP_RULE do, for any action. */
int *ump_ask_action(ump_referee *referee, const ump_action_def *action, const ump_unit *unit,
                    const ump_unit *target);
const int *ump_rule_on_asked(ump_referee *referee, bool in_verdict);

/* NULL if the rules have no such action. */
const ump_action_def *ump_action_of_kind(const ump_rules *rules, const ump_ruling_kind *kind);

/* Whether the asked request is waiting for a parameter, which the umpire has not given. */
bool ump_is_open_param(const ump_referee *referee, int param);

/* Takes what game code has filled in, and what the units supply, into the asked request. */
void ump_complete_request(ump_referee *referee, bool tells_why);

/* Fails the turn for the first parameter that the request lacks. */
void ump_stop_for_missing(ump_turn *turn, const ump_request *request);

/* house.c */

/* Whether a script that defines the action would be run now. */
bool ump_has_script(ump_referee *referee, const ump_action_def *action);

/* Sets the order going again if the ruling that has just stopped it should lapse. */
bool ump_lapse_if_called_for(ump_referee *referee, bool has_thrown);

/* commentary.c */

/* An empty text that lasts until a few more have been taken, and then its words. */
ump_text *ump_scratch(ump_referee *referee);
const char *ump_scratch_words(ump_referee *referee, const ump_text *text);

/* The words for the ruling that was asked. */
void ump_tell_request(ump_referee *referee);
void ump_tell_thrower(ump_referee *referee);
void ump_tell_outcome(ump_referee *referee, const int *outcome);

/* `refused` is the referee that asked for the ruling, and holds the reason. */
void ump_tell_lapse(ump_referee *referee, const ump_referee *refused);

/* "42nd Foot against 1st Ligne". Either unit may be NULL. */
void ump_write_matchup(const ump_unit *unit, const ump_unit *target, ump_text *text);

/* offers.c */

/* Starts an empty list of the offers that score at least `least`, with the side's own. */
void ump_begin_offers(ump_referee *referee, const ump_position *position, int least);

/* These add what a unit owes, and all its offers. `unit` is its place in the roster. */
void ump_add_dues(ump_referee *referee, int unit);
void ump_add_offers(ump_referee *referee, int unit);

/* Completes the list. False for want of memory. */
bool ump_end_offers(ump_referee *referee);

void ump_take_offer(ump_referee *referee, int index, ump_order *order);

/* measure.c: the line between two units, or places given as ump_bare_place makes them. */
ump_unit ump_bare_place(const ump_position *position, ump_place place, int facing);
ump_line ump_line_between(ump_referee *referee, ump_unit *from, ump_unit *to);

#endif
