#include "1870.h"

extern const ump_file ump_1870_files[];
extern const struct ump_game_hooks ump_1870_game;

static const ump_action *const actions[] = {&ump_1870_move,
                                            &ump_1870_fire,
                                            &ump_1870_firefight,
                                            &ump_1870_artillery,
                                            &ump_1870_melee,
                                            &ump_1870_morale,
                                            &ump_1870_values,
                                            &ump_1870_formation,
                                            &ump_1870_capacity,
                                            &ump_1870_initiative,
                                            NULL};

const ump_ruleset ump_1870 = {.size = sizeof(ump_ruleset),
                              .interface_version = UMP_INTERFACE,
                              .id = "1870",
                              .files = ump_1870_files,
                              .figure_names = rules_names,
                              .actions = actions,
                              .game = &ump_1870_game};
