/* One run of a resolver: what it reads, what it has thrown and said, and why it stopped. */
#ifndef UMP_RESOLVE_TURN_H
#define UMP_RESOLVE_TURN_H

#include "dice/dice.h"
#include "dice/exact.h"
#include "dice/tally_log.h"
#include "resolve/combat.h"
#include "resolve/request.h"

#include <string.h>
#include <umpire/internal/cite.h>

enum { UMP_MOST_HOUSE_VALUES = 48, UMP_MOST_STEPS = 1000, UMP_MOST_STAGES = UMP_MOST_DICE };

/* Keeps a function out of line, so that the hot path which calls it needs no stack frame. */
#ifdef __GNUC__
#define UMP_RARE __attribute__((noinline))
#else
#define UMP_RARE
#endif

typedef struct ump_citation {
    const char *rule;
    unsigned basis;
    bool is_key; /* there is no author's rule to cite, so `rule` is the figure's key */
} ump_citation;

typedef struct ump_working_step {
    int text; /* where it starts in the turn's `step_text` */
    ump_citation citation;
} ump_working_step;

/* How the dice that are asked for stand to those of the same throw that came before. */
typedef enum ump_asking { UMP_FIRST_DICE, UMP_MORE_DICE, UMP_DICE_AGAIN } ump_asking;

/* Which of these is filled in depends on the turn's status. */
typedef struct ump_stop {
    ump_text reason; /* not allowed, or failed */
    ump_citation citation;
    ump_code code;
    int param; /* the choice that is needed, or the bad one; -1 for none */
    uint64_t options;
    ump_text place;        /* of a failure that is not the action's or a parameter's; or empty */
    bool is_scripts_limit; /* and not one on the work of exact odds */
    bool carries_too_much; /* from one round of a fight to the next */
    int dice;              /* how many more are needed */
    ump_asking asking;
    const char *thrower, *throw_name;
    ump_text phrases; /* holds those two */
} ump_stop;

/* A change to the pools that are thrown from now on. Members that are 0 or NULL leave things be. */
typedef struct ump_amendment {
    const char *name, *by; /* of the pools that it is for */
    ump_rerolls rerolls;
    int natural_success, natural_failure;
    const ump_pool_rule *saves; /* thrown after the rest of the chain */
    const struct ump_amendment *outer;
} ump_amendment;

struct ump_turn {
    const ump_request *request;
    ump_status status; /* UMP_RESOLVED until something stops the turn */
    int state[UMP_MOST_STATE];

    bool to_finish;
    const int *survivors;     /* in a fight to the finish, each side's strength now */
    int strengths[UMP_SIDES]; /* what the resolver took them to be */

    ump_given_results given;
    ump_combat combat;

    /* Faces come from `exact` in exact odds, and otherwise from the dice, which may be NULL. */
    ump_exact *exact;
    ump_dice *dice;
    ump_reading_place given_so_far;
    ump_tally_log *tally_log; /* or NULL */
    int *faces;
    int face_count, face_capacity;
    int spare_count;   /* faces that were given and not used, which follow the others */
    ump_die die;       /* the last that was given or asked for */
    ump_text die_list; /* holds its list of faces, and then the same without the closing brace */
    const ump_amendment *amendments; /* that scripts have made to the pools of their bases */
    struct ump_machine *machine;     /* that is running a script for this turn, or NULL */
    bool in_base;                    /* of a script for the same action */
    bool skips_scripts;              /* so that looking at a game runs none */
    double script_work;              /* in operations, for a simulation to take off */
    bool in_own_step;                /* within a follow-up or a bout */

    /* For internal/house.h. */
    int shared_throw;
    const ump_action_def *scripted_by_game; /* or NULL */

    unsigned basis;
    unsigned uncited_basis; /* of the figures read since the last step */
    const ump_entry *last_read;
    ump_citation last_citation;
    ump_citation next_citation; /* none while its basis is 0 */
    bool in_game_code;          /* where a step inherits nothing: see cite.h */
    const ump_entry *house_values[UMP_MOST_HOUSE_VALUES];
    int house_value_count;

    bool working;
    ump_working_step *steps;
    int step_count, step_capacity;
    ump_text step_text;
    ump_text thrown; /* the dice of the throw in hand, for its step */
    char scratch[UMP_FACES_TEXT];

    ump_stop stop;
};

/* Readies a turn, new or used, for a request. Its buffers are kept. */
static inline void ump_turn_start(ump_turn *turn, const ump_request *request, ump_dice *dice)
{
    turn->request = request;
    turn->dice = dice;
    turn->status = UMP_RESOLVED;
    memset(turn->state, 0, sizeof turn->state);
    turn->strengths[UMP_ATTACKER] = turn->strengths[UMP_DEFENDER] = UMP_NO_CAP;
    turn->combat.set = NULL;
    turn->face_count = turn->spare_count = 0;
    turn->given_so_far = (ump_reading_place){0, -1, false};
    turn->basis = 0;
    turn->uncited_basis = 0;
    turn->last_citation = (ump_citation){"", UMP_PRINTED, false};
    turn->next_citation.basis = 0;
    turn->house_value_count = 0;
    turn->step_count = 0;
    turn->step_text.length = 0;
    turn->step_text.failed = false;
}

/* Stands in for the resolver of an action whose script may not be run. */
ump_next ump_turn_without_script(ump_turn *turn);

/* Runs one stage from the turn's state. */
static inline ump_next ump_turn_stage(ump_turn *turn)
{
    const ump_request *request = turn->request;
    ump_next next =
        request->action->resolve
            ? request->action->resolve(turn, request->rules->keys, request->values, turn->state)
            : ump_turn_without_script(turn);
    if (turn->status != UMP_RESOLVED)
        return UMP_DONE;
    turn->basis |= turn->uncited_basis;
    return next;
}

/* Stops the turn. False if it had stopped already, in which case the first cause stands. */
bool ump_turn_stop(ump_turn *turn, ump_status status);

/* Stops the turn as UMP_FAILED. */
void ump_turn_fail(ump_turn *turn, ump_code code, const char *format, ...) UMP_PRINTF(3);

/* Runs stages with real dice until the resolver is done or the turn stops. */
static inline void ump_turn_run(ump_turn *turn)
{
    for (int stages = 1; ump_turn_stage(turn) == UMP_AGAIN; stages++) {
        if (stages == UMP_MOST_STAGES) {
            ump_turn_fail(turn, UMP_ERROR_LIMIT, "has not ended after %d stages", UMP_MOST_STAGES);
            return;
        }
    }
}

/* Adds the fault of a failed turn to `error`, and returns false. */
bool ump_turn_report(const ump_turn *turn, ump_error **error);

/* The place among the request's parameters of one that the resolver points to. */
static inline int ump_turn_param(const ump_turn *turn, const int *param)
{
    return (int)(param - turn->request->values);
}

/* Reads a figure, noting its basis. */
int ump_turn_read(ump_turn *turn, const ump_entry *entry);

/* Has the next step rest on the user's word. */
void ump_turn_note_user(ump_turn *turn);

/* Gives the next step this citation and no other, and returns its rule. */
const char *ump_cite_next_step(ump_turn *turn, ump_citation citation);

/* Whether a step need only add to the ruling's basis, as the next function does. */
static inline bool ump_cites_briefly(const ump_turn *turn)
{
    return !(turn->working | turn->in_game_code | turn->next_citation.basis);
}

static inline void ump_cite_briefly(ump_turn *turn, const char *rule, unsigned basis)
{
    basis |= turn->uncited_basis | (rule == ump_house_rule ? UMP_HOUSE : 0);
    turn->basis |= basis || !rule ? basis : UMP_PRINTED;
    turn->uncited_basis = 0;
}

/* As the calls of cite.h, for a step that rests on the umpire's word. */
static inline const char *ump_by_umpire(ump_turn *turn)
{
    return ump_cite_next_step(turn, (ump_citation){"", UMP_USER, false});
}

/* Once a turn has ended, adds the faces that it left over to its log. */
void ump_turn_keep_spare_faces(ump_turn *turn);

/* The list of the last die's own faces, or NULL. */
const char *ump_turn_die_list(const ump_turn *turn);

void ump_turn_free(ump_turn *turn);

#endif
