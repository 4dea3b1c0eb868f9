/* Enums that mirror a list in a ruleset's JSON. The core checks each when a game is loaded.
 *
 *     UMP_ENUM(phase, "phases", MOVE_STEP, FIRE_STEP);
 *     UMP_ENUM(terrain, "terrain", WOODS = 1, FENCE = 2);
 *
 * Each constant is its name in the JSON, in capitals, with any prefix and suffix that all of them
 * share. It may leave out the end of the list. The lists are:
 *
 *     phases   orders   sites   terrain      from game.json; terrain is a mask, with a bit for each
 *     traits.NAME   clock.NAME               the options of those values
 *     orders.VERB.NAME                       of an order's own parameter
 *     figures.KEY   tables.NAME              from rules.json: a figure's options, a table's rows
 *     actions.ACTION.NAME                    the options of a parameter or an outcome field
 */
#ifndef UMPIRE_INTERNAL_ENUMS_H
#define UMPIRE_INTERNAL_ENUMS_H

typedef struct ump_enum {
    const char *list, *constants;
} ump_enum;

#define UMP_ENUM(tag, list, ...) \
    enum tag { __VA_ARGS__ };    \
    static const ump_enum tag##_enum = {list, #__VA_ARGS__}

#endif
