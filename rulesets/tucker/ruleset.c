#include "tucker.h"

extern const struct ump_game_hooks ump_tucker_game;

extern const ump_file ump_tucker_files[];

static const ump_action *const actions[] = {
    &ump_tucker_move,       &ump_tucker_fire,  &ump_tucker_firefight,
    &ump_tucker_artillery,  &ump_tucker_melee, &ump_tucker_morale,
    &ump_tucker_initiative, &ump_tucker_scale, NULL};

const ump_ruleset ump_tucker = {.size = sizeof(ump_ruleset),
                                .interface_version = UMP_INTERFACE,
                                .id = "tucker",
                                .files = ump_tucker_files,
                                .figure_names = rules_names,
                                .actions = actions,
                                .game = &ump_tucker_game};
