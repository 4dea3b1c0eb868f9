/* For the authors of rulesets. docs/writing-a-ruleset.md walks through one.
 *
 * A ruleset is a rules.json, which declares its figures and actions, and one C function for each
 * action: its resolver. Rulings, exact odds and simulation all run that function, so it must
 * depend on nothing but its arguments and the calls below.
 *
 * A resolver handles no errors. Once a turn has stopped (for want of dice, say) every call here
 * returns a harmless value, and the resolver simply runs to its end.
 */
#ifndef UMPIRE_RULESET_H
#define UMPIRE_RULESET_H

#include <limits.h>
#include <umpire/rules.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define UMP_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define UMP_PRINTF(at)
#endif

/* ---- Values ---- */

/* Every value is an int. A choice is the place of its option or table row, and a list is its
 * length. A set of faces has bit N for face N. */
#define UMP_UNSET INT_MIN /* an optional parameter left out, or an empty cell */
#define UMP_NO_CAP INT_MAX
#define UMP_ANY_OPTION UINT64_MAX
#define UMP_INCH 762000 /* a distance; millimetres, thirds and sixteenths are all exact */
#define UMP_WHOLE 1200  /* a number that may be fractional */

static inline bool ump_given(int value)
{
    return value != UMP_UNSET;
}

static inline int ump_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int ump_max(int a, int b)
{
    return a > b ? a : b;
}

/* How many pieces it takes to hold `strength`, at `each` to a piece. */
static inline int ump_pieces(int strength, int each)
{
    return (strength + each - 1) / each;
}

static inline bool ump_has_face(int faces, int face)
{
    return face >= 1 && face <= 6 && (faces >> face & 1);
}

static inline int ump_percent(int value, int percent)
{
    return (int)((long long)value * percent / 100);
}

/* A distance for "%g". */
static inline double ump_inches(int distance)
{
    return (double)distance / UMP_INCH;
}

/* ---- Declaring a ruleset ---- */

/* One run of a resolver. */
typedef struct ump_turn ump_turn;

/* A handle on a figure, a table's column or a chart. */
typedef const struct ump_figure_def *ump_key;

/* How a resolver ends. UMP_AGAIN ends a stage: the resolver is called afresh with the outcome so
 * far and the integers that the action keeps. Exact odds merge equal states between stages, so
 * use one between the phases of a long procedure, and never loop on a die. */
typedef enum ump_next { UMP_DONE, UMP_AGAIN } ump_next;

/* Declares a struct with a key for each figure named. `howitzer_hit_on` is the figure
 * "howitzer.hit_on", `weapons_long` is the column "long" of the table "weapons", and `fire_chart`
 * is the chart "fire". */
#define UMP_FIGURES(tag, ...) \
    struct tag {              \
        ump_key __VA_ARGS__;  \
    };                        \
    static const char tag##_names[] = #__VA_ARGS__

/* Declares a struct of ints: an action's parameters, or its outcome fields followed by its kept
 * integers, in the order of rules.json. The names are checked against it on loading. */
#define UMP_RECORD(tag, ...) \
    struct tag {             \
        int __VA_ARGS__;     \
    };                       \
    static const char tag##_names[] = #__VA_ARGS__

typedef ump_next ump_resolver(ump_turn *turn, const void *figures, const void *params,
                              void *outcome);

typedef struct ump_action {
    size_t size;
    const char *name;
    ump_resolver *resolve;
    const char *param_names;
    const char *outcome_names;
} ump_action;

/* Defines the ump_action `symbol`, which binds the action `name` to a function of the form
 *
 *     ump_next f(ump_turn *, const struct FIGURES *, const struct params *, struct outcome *)
 *
 * The outcome starts as all zeros. */
#define UMP_ACTION(symbol, name, function, params, outcome)                                       \
    static ump_next symbol##_call(ump_turn *turn, const void *figures, const void *in, void *out) \
    {                                                                                             \
        return function(turn, figures, (const struct params *)in, (struct outcome *)out);         \
    }                                                                                             \
    const ump_action symbol = {sizeof(ump_action), name, symbol##_call, params##_names,           \
                               outcome##_names}

/* A file that is compiled in, named as in the ruleset's folder. */
typedef struct ump_file {
    const char *name;
    const char *text;
} ump_file;

/* A working ruleset in JSON and Lua, for a user to copy and make his own. */
typedef struct ump_starter {
    const char *name, *help;
    const ump_file *files; /* ends with {NULL} */
} ump_starter;

/* One of those that come with the library, or NULL past the last. */
UMP_API const ump_starter *ump_starter_at(size_t index);

/* Raised whenever this header gains something that an older library lacks. It also tells the
 * library which members the structs below had when a plug-in was built. */
#define UMP_INTERFACE 2

typedef struct ump_ruleset {
    size_t size;
    int interface_version; /* UMP_INTERFACE */
    const char *id;
    const ump_file *files;            /* "rules.json" and "variants/NAME.json"; ends with {NULL} */
    const char *figure_names;         /* TAG_names, from UMP_FIGURES */
    const ump_action *const *actions; /* ends with NULL */
    /* For the built-in rulesets. With NULL, a game has a roster and no fixed sequence. */
    const struct ump_game_hooks *game;
} ump_ruleset;

/* Makes a shared object a plug-in for ump_catalog_load, given its ump_ruleset. */
#ifdef _WIN32
#define UMP_PLUGIN_EXPORT __declspec(dllexport)
#else
#define UMP_PLUGIN_EXPORT UMP_API
#endif
#define UMP_PLUGIN(ruleset)                               \
    UMP_PLUGIN_EXPORT const ump_ruleset *ump_plugin(void) \
    {                                                     \
        return &(ruleset);                                \
    }

/* A catalog with nothing in it. */
UMP_API ump_catalog *ump_catalog_new(ump_error **error);

/* Adds a ruleset, which must outlive the catalog and all rules made from it. */
UMP_API bool ump_catalog_add(ump_catalog *catalog, const ump_ruleset *ruleset, ump_error **error);

/* ---- Reading figures. Each read adds the figure's basis to the ruling and to the next step. */

UMP_API int ump_figure(ump_turn *turn, ump_key figure);
UMP_API int ump_cell(ump_turn *turn, ump_key column, int row);

/* `given` if the caller supplied that parameter, and otherwise the figure. */
UMP_API int ump_figure_or(ump_turn *turn, int given, ump_key figure);

/* The row whose cell in `column` is the least that is `value` or more, or -1 if there is none. */
UMP_API int ump_band(ump_turn *turn, ump_key column, int value);

UMP_API int ump_rows(ump_key column);
UMP_API const char *ump_row_name(ump_key column, int row);

/* ---- Reading parameters. `param` points into the resolver's own parameters. */

/* One item of a list. */
UMP_API int ump_item(ump_turn *turn, const int *param, int index);

/* The caller's number plus the named modifiers that are on, each with a step of its own. */
UMP_API int ump_modifier(ump_turn *turn, const int *param);

/* A side's strength in the unit of losses: `attacker_strength` or `defender_strength` if given,
 * and otherwise `full`. In a fight to the finish it is what is left. Call it before any die. */
UMP_API int ump_strength(ump_turn *turn, const int *param, int full);

/* The same for a side whose combat `value` is in UMP_WHOLE and may be UMP_UNSET. Its full strength
 * is that value rounded up, and what is returned is the value less its share of any losses. */
UMP_API int ump_combat_value(ump_turn *turn, const int *param, int value);

/* Whether this is a round of a fight to the finish, which needs both strengths. */
UMP_API bool ump_to_finish(const ump_turn *turn);

/* A player's choice among the options whose bits are in `allowed`. If it is unset the turn stops,
 * and asks for it. */
UMP_API int ump_choice(ump_turn *turn, const int *param, uint64_t allowed);

/* An optional parameter that this case cannot do without. If it is unset the request fails. */
UMP_API int ump_require(ump_turn *turn, const int *param);

/* ---- Throws. Each call takes real dice face by face, and adds its own step to the working. Exact
 * odds run the resolver once for each different answer that a call can give, so use the call that
 * tells the rule the least that it needs.
 *
 * Dice are written as in "d10", "2d6 + 1", "d6 - d6", "4d6kh3", "d6!2", "d{2,3,3,4,4,5}" and
 * "d{hit,hit,flag,blank}". docs/dice.md has the whole notation. */

/* Name the members that you set. The phrases must be static. */
typedef struct ump_throw {
    const char *name; /* "Morale test" */
    const char *by;   /* "the cavalry" */
    const char *dice; /* NULL for one six-sided die */
    int modifier;
    const char *rule; /* as for UMP_SAY */
} ump_throw;

/* The total, with its modifier. */
UMP_API int ump_throw_total(ump_turn *turn, const ump_throw *dice);

/* How many of the `count` thresholds the total reaches. */
UMP_API int ump_test(ump_turn *turn, const ump_throw *dice, const int *thresholds, int count);

static inline bool ump_passes(ump_turn *turn, const ump_throw *dice, int at_least)
{
    return ump_test(turn, dice, &at_least, 1) > 0;
}

typedef enum ump_ties { UMP_TIES_STAND, UMP_TIES_RETHROWN } ump_ties;

/* 1 if the first total is the higher, -1 if the second is, and 0 for a tie that stands. */
UMP_API int ump_contest(ump_turn *turn, const ump_throw *first, const ump_throw *second,
                        ump_ties ties);

/* How many of the thresholds are reached by the first total less the second. */
UMP_API int ump_contest_margin(ump_turn *turn, const ump_throw *first, const ump_throw *second,
                               const int *thresholds, int count);

/* ---- Pools: many like dice, each of which counts for itself. */

/* What each face of a six-sided die is worth, from 0 to 100. `of[0]` is not used. */
typedef struct ump_scores {
    int of[7];
} ump_scores;

typedef enum ump_counting {
    UMP_OR_MORE, /* a die succeeds if its face and the modifier make `needs` or more */
    UMP_OR_LESS,
    UMP_PIPS /* a die counts for its face and the modifier, from 0 to 100 */
} ump_counting;

/* Which dice are thrown again, once, after the whole pool has been thrown. */
typedef enum ump_rerolls {
    UMP_NO_REROLLS,
    UMP_REROLL_ONES, /* of a die that has a 1 */
    UMP_REROLL_FAILURES,
    UMP_REROLL_SUCCESSES
} ump_rerolls;

/* How a pool is read. Name the members that you set. */
typedef struct ump_pool_rule {
    ump_throw each; /* its `dice` are a single die */
    int needs;
    ump_counting counting;
    const ump_scores *scores; /* in place of those two, what each face is worth */
    const char *symbol;       /* or the symbol that is counted */
    ump_rerolls rerolls;
    int natural_success, natural_failure; /* a face of the die that always does so, or 0 */
    bool counts_failures;                 /* as for saves */
    /* A pool with one die for each that this one counts, as in hit, wound and save. A chain has at
     * most 8 pools, and one die at its start may come to at most 100 at its end. */
    const struct ump_pool_rule *then;
} ump_pool_rule;

/* Throws `count` dice, and returns the count at the end of the chain. */
UMP_API int ump_count(ump_turn *turn, int count, const ump_pool_rule *pool);

/* The same, but adds the count to an outcome field, which stops at `cap`. Exact odds then need only
 * one run. Until the next stage, the field may be passed to these calls but not otherwise used. */
UMP_API void ump_count_into(ump_turn *turn, int *field, int cap, int count,
                            const ump_pool_rule *pool);

/* Throws `count` dice with symbols, and writes how often each of `symbols` shows to `counts`. The
 * list ends with NULL, after at most 16. */
UMP_API void ump_count_symbols(ump_turn *turn, int count, const ump_throw *each,
                               const char *const *symbols, int *counts);

/* ---- Steps that exact odds work out by themselves. Such a step depends only on its arguments,
 * and may make any throw but ump_count_into, ump_tally and the two calls below. */

typedef int ump_follow_fn(ump_turn *turn, const void *context, int value);

/* Sets an outcome field to what `follow` makes of `*source`, as a morale test follows losses. Each
 * side's follow-up is worked alone, and not for every pair of losses. Neither field may be used
 * again before the next stage, except in these calls. */
UMP_API void ump_follow_up(ump_turn *turn, int *field, const int *source, ump_follow_fn *follow,
                           const void *context);

/* Fights one bout, and writes what each side loses in it, from 0 to 100. Both start at 0. With
 * UMP_AGAIN the bout does not count, and is fought again. */
typedef ump_next ump_bout_fn(ump_turn *turn, const void *context, int *attacker_loses,
                             int *defender_loses);

typedef struct ump_series {
    int bouts;
    ump_bout_fn *bout;
    const void *context;
    int *attacker_losses, *defender_losses; /* outcome fields, held as ump_count_into holds one */
    /* The series ends early if either is reached. Each is 1 or more, or UMP_NO_CAP: with any bouts
     * to fight, a cap of 0 is an error of the ruleset. */
    int attacker_cap, defender_cap;
} ump_series;

/* Fights like bouts one after another, such as the duels of a melee. */
UMP_API void ump_repeat(ump_turn *turn, const ump_series *series);

/* ---- Plain six-sided dice. These throws take the action's name, and only a pool explains itself.
 */

UMP_API int ump_roll(ump_turn *turn, const char *thrower);
UMP_API void ump_roll_each(ump_turn *turn, int count, int *faces, const char *thrower);

/* One for each face that is `least` or more. */
static inline ump_scores ump_scores_from(int least)
{
    ump_scores scores = {{0}};
    for (int face = 1; face <= 6; face++)
        scores.of[face] = face >= least;
    return scores;
}

/* As ump_count and ump_count_into. */
UMP_API int ump_pool(ump_turn *turn, int count, const ump_scores *scores, const char *thrower);
UMP_API void ump_tally(ump_turn *turn, int *field, int cap, int count, const ump_scores *scores,
                       const char *thrower);

/* ---- Charts, step by step. Each one says what it did in the working.
 *
 * An action that lists a slot under "charts" lets users load several charts into it, with named
 * modifiers, follow-ups and return fire. It must then take these steps in order, and end with
 * ump_chart_apply. */

/* The column for two strengths in UMP_WHOLE. The action's parameters that choose "from"
 * "CHART.lines" and "CHART.columns" are heeded. A strength that the chart does not need may be
 * UMP_UNSET. */
UMP_API int ump_chart_column(ump_turn *turn, ump_key chart, int attack, int defence);
UMP_API int ump_chart_shift(ump_turn *turn, ump_key chart, int column, int right, int left);

/* Throws the chart's dice, and returns the result as a row of the chart's legend. For a slot that
 * is listed, it is UMP_UNSET if the defender has fired first and stopped the attack. */
UMP_API int ump_chart_roll(ump_turn *turn, ump_key chart, int column, int modifier);

/* The same, with a static name for the throw in place of the action's. */
UMP_API int ump_chart_throw(ump_turn *turn, ump_key chart, int column, int modifier,
                            const char *name);

/* Copies a result's losses and states from the legend to the outcome fields of the same names,
 * with those of any follow-ups and return fire. A loss stops at the side's ump_strength, and a side
 * that has nothing left is eliminated. */
UMP_API void ump_chart_apply(ump_turn *turn, ump_key chart, int result);

/* ---- The working.
 *
 * Formats are those of C's printf in the "C" locale, and "{man|men}" agrees with the number before
 * it. A bare "%g" has seven digits. Text is UTF-8, cut only between characters, with its control
 * characters spelled out. From "%n" or an unknown conversion on, the format is shown as it stands.
 *
 * `rule` is a static citation of the author's text, or NULL for a step that only follows from
 * the one before, or from the figures just read. The arguments are evaluated only when the
 * working is wanted, so never read a figure in them. */

#define UMP_SAY(turn, rule, ...) (ump_cite(turn, rule, 0) ? ump_step(turn, __VA_ARGS__) : (void)0)

/* A step that rests on our reading of the text. */
#define UMP_SAY_READING(turn, rule, ...) \
    (ump_cite(turn, rule, UMP_READING) ? ump_step(turn, __VA_ARGS__) : (void)0)

/* The two halves of those macros. */
UMP_API bool ump_cite(ump_turn *turn, const char *rule, unsigned basis);
UMP_API void ump_step(ump_turn *turn, const char *format, ...) UMP_PRINTF(2);

/* The name of a parameter's value, or of one item of a list. */
UMP_API const char *ump_name(ump_turn *turn, const int *param);
UMP_API const char *ump_item_name(ump_turn *turn, const int *param, int index);

/* A set of faces as text, such as "1-4". It lasts until the next call. */
UMP_API const char *ump_faces_text(ump_turn *turn, int faces);

/* Ends the turn as not allowed by `rule`. */
UMP_API ump_next ump_forbid(ump_turn *turn, const char *rule, const char *format, ...)
    UMP_PRINTF(3);

/* Fails the request as bad input, because `param` makes no sense beside the others. */
UMP_API ump_next ump_reject(ump_turn *turn, const int *param, const char *format, ...)
    UMP_PRINTF(3);

#ifdef __cplusplus
}
#endif

#endif
