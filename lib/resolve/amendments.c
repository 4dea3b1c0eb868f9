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

/* False if it is not for this pool. */
static bool amend(ump_turn *turn, const ump_amendment *amendment, ump_pool_rule *pool)
{
    const char *name = pool->each.name ? pool->each.name : turn->request->action->name;
    if (!fits(turn, amendment->name, name) ||
        !fits(turn, amendment->by, ump_thrower_of(&pool->each)))
        return false;
    ump_turn_note_user(turn);
    if (amendment->rerolls)
        pool->rerolls = amendment->rerolls;
    if (amendment->natural_success)
        pool->natural_success = amendment->natural_success;
    if (amendment->natural_failure)
        pool->natural_failure = amendment->natural_failure;
    return true;
}

/* Returns the new length. A chain that does not fit still leads on, and so is refused later. */
static int append(ump_pool_rule room[UMP_LONGEST_CHAIN], int length, const ump_pool_rule *pool)
{
    for (; pool && length < UMP_LONGEST_CHAIN; pool = pool->then, length++) {
        room[length] = *pool;
        if (length)
            room[length - 1].then = &room[length];
    }
    if (pool)
        room[length - 1].then = pool;
    return length;
}

const ump_pool_rule *ump_amend_pools(ump_turn *turn, const ump_pool_rule *pool,
                                     ump_pool_rule room[UMP_LONGEST_CHAIN])
{
    int length = append(room, 0, pool);
    for (const ump_amendment *amendment = turn->amendments; amendment;
         amendment = amendment->outer) {
        bool applies = false;
        for (int i = 0; i < length; i++)
            applies |= amend(turn, amendment, &room[i]);
        if (applies)
            length = append(room, length, amendment->saves);
    }
    return room;
}
