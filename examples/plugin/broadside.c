/* A whole ruleset, as a plug-in. Its figures and declarations are in ruleset/rules.json. */
#include <umpire/ruleset.h>

UMP_FIGURES(rules, ships_speed, ships_hits_on, upwind_percent, gun_range);

UMP_RECORD(course, unit, upwind, distance);
UMP_RECORD(allowed, allowance);

UMP_RECORD(broadside, attackers, target, range, modifier);
UMP_RECORD(damage, defender_losses);

static ump_next move(ump_turn *turn, const struct rules *rules, const struct course *course,
                     struct allowed *out)
{
    out->allowance = ump_cell(turn, rules->ships_speed, course->unit);
    UMP_SAY(turn, "1", "A %s sails %g inches", ump_name(turn, &course->unit),
            ump_inches(out->allowance));
    if (course->upwind) {
        int percent = ump_figure(turn, rules->upwind_percent);
        UMP_SAY(turn, "2", "Upwind it makes %d%% of that", percent);
        out->allowance = ump_percent(out->allowance, percent);
    }
    if (course->distance > out->allowance)
        return ump_forbid(turn, NULL, "it can sail only %g inches", ump_inches(out->allowance));
    return UMP_DONE;
}

static ump_next fire(ump_turn *turn, const struct rules *rules, const struct broadside *broadside,
                     struct damage *out)
{
    int reach = ump_figure(turn, rules->gun_range);
    if (broadside->range > reach)
        return ump_forbid(turn, "3", "a broadside reaches %g inches", ump_inches(reach));
    int needed = ump_cell(turn, rules->ships_hits_on, broadside->target) -
                 ump_modifier(turn, &broadside->modifier);
    UMP_SAY(turn, "3", "Each battery hits a %s on %d or more", ump_name(turn, &broadside->target),
            needed);
    ump_pool_rule hits = {{.name = "Broadside", .by = "the firer"}, .needs = needed};
    ump_count_into(turn, &out->defender_losses, UMP_NO_CAP, broadside->attackers, &hits);
    return UMP_DONE;
}

UMP_ACTION(broadside_move, "move", move, course, allowed);
UMP_ACTION(broadside_fire, "fire", fire, broadside, damage);

extern const ump_file broadside_files[];

static const ump_action *const actions[] = {&broadside_move, &broadside_fire, NULL};

static const ump_ruleset ruleset = {.size = sizeof(ump_ruleset),
                                    .interface_version = UMP_INTERFACE,
                                    .id = "broadside",
                                    .files = broadside_files,
                                    .figure_names = rules_names,
                                    .actions = actions};

UMP_PLUGIN(ruleset)
