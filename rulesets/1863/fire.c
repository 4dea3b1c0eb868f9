/* Fire: what a result from the Fire CRT does (8.18, 8.41). */
#include "1863.h"

enum { SMALL_ARMS, ARTILLERY, COMBINED };
enum { NORMAL, RETURN, DEFENSIVE };

UMP_RECORD(printed, result, firer, range, mode);
UMP_RECORD(effect, defender_losses, d_result);

static struct effect apply_errata(ump_turn *turn, const struct rules *rules, struct printed shot)
{
    int steps = ump_cell(turn, rules->fire_results_steps, shot.result);
    bool d = ump_cell(turn, rules->fire_results_d, shot.result);
    if (shot.firer != ARTILLERY) {
        UMP_SAY(turn, shot.firer == COMBINED ? "8.18" : "8.41",
                "%s %d {step|steps}, and ignores any D",
                shot.firer == COMBINED ? "Artillery with infantry inflicts"
                                       : "Small-arms fire inflicts",
                steps);
        return (struct effect){steps, false};
    }
    bool close_reply =
        shot.mode != NORMAL && shot.range <= ump_figure(turn, rules->artillery_close_range);
    if (d && !(steps && close_reply)) {
        UMP_SAY(turn, "8.41", "Artillery alone inflicts the D, and no step");
        return (struct effect){0, true};
    }
    if (d)
        UMP_SAY(turn, "8.41", "Return or defensive fire at an adjacent hex ignores the D");
    int most = ump_figure(turn, rules->artillery_most_steps);
    UMP_SAY(turn, "Fire CRT", "Artillery alone inflicts at most %d {step|steps}", most);
    return (struct effect){ump_min(steps, most), false};
}

static ump_next result(ump_turn *turn, const struct rules *rules, const struct printed *printed,
                       struct effect *out)
{
    *out = apply_errata(turn, rules, *printed);
    return UMP_DONE;
}

UMP_ACTION(ump_1863_result, "result", result, printed, effect);
