#include "morschauser.h"

extern const ump_file ump_morschauser_files[];

static const ump_action *const actions[] = {
    &ump_morschauser_move,           &ump_morschauser_fire,    &ump_morschauser_firefight,
    &ump_morschauser_artillery,      &ump_morschauser_melee,   &ump_morschauser_deployment,
    &ump_morschauser_reinforcements, &ump_morschauser_victory, NULL};

const ump_ruleset ump_morschauser = {.size = sizeof(ump_ruleset),
                                     .interface_version = UMP_INTERFACE,
                                     .id = "morschauser",
                                     .files = ump_morschauser_files,
                                     .figure_names = rules_names,
                                     .actions = actions,
                                     .game = &ump_morschauser_game};
