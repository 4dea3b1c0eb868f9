#include "1863.h"

extern const ump_file ump_1863_files[];

static const ump_action *const actions[] = {
    &ump_1863_move,      &ump_1863_leave_zoc,      &ump_1863_fire,     &ump_1863_artillery,
    &ump_1863_firefight, &ump_1863_result,         &ump_1863_melee,    &ump_1863_sight,
    &ump_1863_tct,       &ump_1863_command_morale, &ump_1863_recovery, NULL};

const ump_ruleset ump_1863 = {.size = sizeof(ump_ruleset),
                              .interface_version = UMP_INTERFACE,
                              .id = "1863",
                              .files = ump_1863_files,
                              .figure_names = rules_names,
                              .actions = actions,
                              .game = &ump_1863_game};
