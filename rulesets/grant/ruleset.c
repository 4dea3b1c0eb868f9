#include "grant.h"

extern const ump_file ump_grant_files[];

static const ump_action *const actions[] = {&ump_grant_move,         &ump_grant_ford,
                                            &ump_grant_fire,         &ump_grant_firefight,
                                            &ump_grant_first_fire,   &ump_grant_artillery,
                                            &ump_grant_melee,        &ump_grant_contact,
                                            &ump_grant_charge,       &ump_grant_dice_off,
                                            &ump_grant_breakthrough, &ump_grant_morale,
                                            &ump_grant_rally,        NULL};

const ump_ruleset ump_grant = {.size = sizeof(ump_ruleset),
                               .interface_version = UMP_INTERFACE,
                               .id = "grant",
                               .files = ump_grant_files,
                               .figure_names = rules_names,
                               .actions = actions,
                               .game = &ump_grant_game};
