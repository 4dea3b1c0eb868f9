/* Orders as values, and the lists of them that a ruleset adds to. */
#ifndef UMPIRE_INTERNAL_ORDERS_H
#define UMPIRE_INTERNAL_ORDERS_H

#include <stddef.h>
#include <umpire/internal/play.h>

enum { UMP_MOST_SETTINGS = 512, UMP_ORDER_TEXT = 2048 };

typedef enum ump_setting_kind {
    UMP_OWN_PARAM,     /* of the verb */
    UMP_ACTION_PARAM,  /* of the verb's action; a list has a setting for each item */
    UMP_GIVEN_OUTCOME, /* a field of that action, which the umpire gives himself */
    UMP_ASSIGNMENT,    /* a value of the unit or of the game, which the umpire sets */
    UMP_LABEL,    /* the same for a label. Its index and value are places in the order's text */
    UMP_NEW_NAME, /* its value is such a place */
    UMP_NEW_SIDE  /* 0, 1, or UMP_UNSET for a neutral */
} ump_setting_kind;

typedef struct ump_setting {
    ump_setting_kind kind;
    int index, value;
} ump_setting;

/* It holds no pointer into a position, so it can be given in any position of its scenario. */
typedef struct ump_order {
    const struct ump_scenario *scenario;
    int verb;
    int unit_count, target_count;
    int units[UMP_MOST_NAMED], targets[UMP_MOST_NAMED]; /* places in the roster, from 0 */
    ump_place at, to;                                   /* UMP_NOWHERE if not given */
    int facing;                                         /* UMP_UNSET if not given */
    bool anyway;
    /* If not 0, the one unit stands for each in the formation whose name is so much of its own. */
    int formation_length;
    int setting_count, text_length;
    ump_setting settings[UMP_MOST_SETTINGS];
    char text[UMP_ORDER_TEXT]; /* the strings of those settings, one after another */
} ump_order;

/* Each of the next three lists an order, and returns it to be completed before the next is begun.
 * `unit` and `target` may be NULL. It need not be legal: the core tries each. */

/* One that must be given before play goes on. The automatic player takes the highest `preference`,
 * which starts at 0. */
ump_order *ump_owe(ump_play *play, int preference, int verb, const ump_unit *unit,
                   const ump_unit *target);

/* The player takes the best that scores above 0, and otherwise ends the phase, so no such order may
 * be repeatable for ever. One that scores 0 is only listed for the umpire. */
ump_order *ump_suggest(ump_play *play, int score, int verb, const ump_unit *unit,
                       const ump_unit *target);

/* One that would shut out other units' orders, so that a large army must give all those first. */
ump_order *ump_suggest_last(ump_play *play, int score, int verb, const ump_unit *unit,
                            const ump_unit *target);

/* One whose details are costly to work out. `finish` completes it if it comes to be tried. */
typedef void ump_finish_fn(ump_play *play, const ump_unit *unit, ump_order *order);
void ump_suggest_unfinished(ump_play *play, int score, int verb, const ump_unit *unit,
                            ump_finish_fn *finish);

/* Whether suggestions that score 0 are wanted, and so are worth any trouble. */
bool ump_is_listing(const ump_play *play);

/* Even a suggestion that will be refused takes part in the draw that settles ties. So a small game
 * keeps them, and plays the same from the same seed. A large one has no time to try them. */
bool ump_is_large_game(const ump_play *play);

/* Has a unit act together with those that the order names already. */
void ump_enlist(ump_play *play, ump_order *order, const ump_unit *unit);

/* These set a member of the order's own record, and of its action's. */
#define UMP_WITH(order, record, member, value) \
    ump_add_setting(order, UMP_OWN_PARAM, offsetof(struct record, member) / sizeof(int), value)
#define UMP_WITH_PASSED(order, name, member, value) \
    ump_add_setting(order, UMP_ACTION_PARAM, offsetof(name##_request, member) / sizeof(int), value)

void ump_add_setting(ump_order *order, ump_setting_kind kind, size_t index, int value);

/* ---- Where a unit may go ---- */

/* For a verb's `places` on a grid: these cells are worth trying. A cell may be given twice. */
void ump_consider(ump_play *play, ump_place place);
void ump_consider_strides(ump_play *play, const ump_stride *strides, int count);

/* For a move on a table, which has no list of places: how far this one could go in the open. */
void ump_reaches(ump_play *play, int distance);

/* Whether the order is only being tried. A figure that is read for ump_reaches alone must not add
 * to the basis of one that is given. */
bool ump_is_trial(const ump_play *play);

#endif
