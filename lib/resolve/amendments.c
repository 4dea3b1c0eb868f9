/* A house rule's changes to the pools of the procedure that it wraps. */
#include "resolve/throw.h"

/* A name that fits no throw may be for one that is not reached, so only a near miss is a fault. */
static bool fits(ump_turn *turn, const char *wanted, const char *name)
{
    if (!wanted || ump_same_name(wanted, name))
        return true;
    bool is_other_side = strstr(wanted, "attacker") || strstr(wanted, "defender");
    if (!is_other_side && ump_names_nearest(UMP_NAMES(&name, 1), wanted))
        ump_turn_fail(turn, UMP_ERROR_RULESET, "no pool goes by '%.*s'. Did you mean '%s'?",
                      UMP_QUOTED, wanted, name);
    return false;
}

static void amend(ump_turn *turn, const ump_amendment *amendment, ump_pool_rule *pool)
{
    const char *name = pool->each.name ? pool->each.name : turn->request->action->name;
    if (!fits(turn, amendment->name, name) ||
        !fits(turn, amendment->by, ump_thrower_of(&pool->each)))
        return;
    ump_turn_note_user(turn);
    if (amendment->rerolls)
        pool->rerolls = amendment->rerolls;
    if (amendment->natural_success)
        pool->natural_success = amendment->natural_success;
    if (amendment->natural_failure)
        pool->natural_failure = amendment->natural_failure;
}

const ump_pool_rule *ump_amend_pools(ump_turn *turn, const ump_pool_rule *pool,
                                     ump_pool_rule room[UMP_LONGEST_CHAIN])
{
    for (int i = 0; pool && i < UMP_LONGEST_CHAIN; i++, pool = pool->then) {
        room[i] = *pool;
        if (i)
            room[i - 1].then = &room[i];
        for (const ump_amendment *amendment = turn->amendments; amendment;
             amendment = amendment->outer)
            amend(turn, amendment, &room[i]);
    }
    return room;
}
