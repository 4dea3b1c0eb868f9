#include "resolve/ruling.h"

#include <math.h>
#include <stdlib.h>

ump_ruling *ump_ruling_new(unsigned flags, ump_error **error)
{
    ump_ruling *ruling = calloc(1, sizeof *ruling);
    if (!ruling ||
        !ump_reserve(&ruling->turn.faces, &ruling->turn.face_capacity, 64, sizeof(int))) {
        free(ruling);
        ump_fail_memory(error);
        return NULL;
    }
    ruling->turn.working = flags & UMP_WITH_WORKING;
    ruling->turn.status = UMP_FAILED;
    return ruling;
}

void ump_ruling_free(ump_ruling *ruling)
{
    if (!ruling)
        return;
    ump_turn_free(&ruling->turn);
    ump_text_free(&ruling->verdict);
    free(ruling);
}

static ump_status refuse(ump_ruling *ruling)
{
    if (ruling) {
        ump_turn_start(&ruling->turn, NULL, NULL);
        ruling->turn.status = UMP_FAILED;
    }
    return UMP_FAILED;
}

ump_status ump_resolve(const ump_rules *rules, const ump_request *request, ump_dice *dice,
                       ump_ruling *ruling, ump_error **error)
{
    if (!ruling)
        ump_fail_null(error);
    bool ready = request && request->rules == rules && request->complete;
    if (!ruling || (!ready && (!ump_request_check(request, rules, error) || !request)))
        return refuse(ruling);
    /* Dice that failed to be made must not pass for no dice at all. */
    if (!dice && error && *error)
        return refuse(ruling);

    ump_turn *turn = &ruling->turn;
    ruling->action = request->action;
    ruling->from_seed = false;
    ump_turn_start(turn, request, dice);
    ump_turn_run(turn);

    if (dice && dice->source == UMP_SEEDED && !dice->has_been_thrown && turn->face_count > 0) {
        dice->has_been_thrown = ruling->from_seed = true;
        ruling->seed = dice->seed;
    }
    if (dice && dice->source != UMP_SEEDED)
        ump_turn_keep_spare_faces(turn);
    if (turn->status == UMP_FAILED)
        ump_turn_report(turn, error);
    return turn->status;
}

static ump_status resolve_kind(ump_kind kind, const ump_rules *rules, const ump_request *request,
                               ump_dice *dice, ump_ruling *ruling, ump_error **error)
{
    if (!request || request->action->kind == kind)
        return ump_resolve(rules, request, dice, ruling, error);
    ump_fail(error, UMP_ERROR_USAGE, request->action->name, "is not a %s. Use ump_resolve()",
             ump_kind_names[kind]);
    return refuse(ruling);
}

ump_status ump_resolve_combat(const ump_rules *rules, const ump_request *request, ump_dice *dice,
                              ump_ruling *ruling, ump_error **error)
{
    return resolve_kind(UMP_COMBAT, rules, request, dice, ruling, error);
}

ump_status ump_resolve_move(const ump_rules *rules, const ump_request *request, ump_dice *dice,
                            ump_ruling *ruling, ump_error **error)
{
    return resolve_kind(UMP_MOVE, rules, request, dice, ruling, error);
}

const char *ump_ruling_verdict(ump_ruling *ruling)
{
    if (!ruling)
        return "";
    ruling->verdict.failed = false;
    ump_text_cut(&ruling->verdict, 0);
    ump_write_verdict(&ruling->turn, ruling->action, &ruling->verdict);
    return ruling->verdict.failed ? "Out of memory" : ump_text_string(&ruling->verdict);
}

static const ump_field *field_of(const ump_ruling *ruling, int field)
{
    bool found = ruling && ruling->turn.status == UMP_RESOLVED && field >= 0 &&
                 field < ruling->action->field_count;
    return found ? &ruling->action->fields[field] : NULL;
}

double ump_ruling_number(const ump_ruling *ruling, int field)
{
    const ump_field *found = field_of(ruling, field);
    return found ? ump_value_number(&found->spec, ruling->turn.state[found->slot]) : NAN;
}

const char *ump_ruling_word(const ump_ruling *ruling, int field)
{
    const ump_field *found = field_of(ruling, field);
    return found ? ump_value_word(&found->spec, ruling->turn.state[found->slot]) : NULL;
}

unsigned ump_ruling_basis(const ump_ruling *ruling)
{
    return ruling ? ruling->turn.basis : 0;
}

const int *ump_ruling_dice(const ump_ruling *ruling, size_t *count)
{
    if (count)
        *count = ruling ? (size_t)ruling->turn.face_count : 0;
    return ruling ? ruling->turn.faces : NULL;
}

const char *ump_ruling_step(const ump_ruling *ruling, size_t index, const char **rule,
                            ump_basis *basis)
{
    if (!ruling || ruling->turn.status == UMP_FAILED || index >= (size_t)ruling->turn.step_count)
        return NULL;
    const ump_working_step *step = &ruling->turn.steps[index];
    if (rule)
        *rule = step->citation.rule;
    if (basis)
        *basis = ump_basis_weakest(step->citation.basis);
    return ruling->turn.step_text.bytes + step->text;
}
