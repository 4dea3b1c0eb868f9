/* Melee and its morale results, from the opening of Part IV. */
#include "1870.h"

UMP_RECORD(result, result);
UMP_RECORD(fate, state, sectors);

/* `result` is 0 to -4, as the melee table prints it. */
static ump_state morale_state(ump_turn *turn, const struct rules *rules, int result,
                              const char *side)
{
    if (result == 0)
        return UMP_HOLDS;
    if (result > ump_figure(turn, rules->morale_routs_from)) {
        UMP_SAY(turn, "Part IV",
                "%s goes back %d {sector|sectors}, away from the enemy, and may re-form", side,
                -result);
        return UMP_RETREATS;
    }
    UMP_SAY(turn, "Part IV",
            "%s routs %d {sector|sectors}, with limbered guns but not deployed ones", side,
            -result);
    return UMP_ROUTED;
}

static ump_next morale(ump_turn *turn, const struct rules *rules, const struct result *result,
                       struct fate *out)
{
    UMP_SAY(turn, "Part IV", "The melee table gives a morale result of %d", result->result);
    out->state = (int)morale_state(turn, rules, result->result, "the whole sector");
    out->sectors = -result->result;
    return UMP_DONE;
}

UMP_ACTION(ump_1870_morale, "morale", morale, result, fate);
