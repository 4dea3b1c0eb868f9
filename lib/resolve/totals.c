/* Throws that come to a total: plain ones, tests and contests. */
#include "dice/totals.h"

#include "resolve/throw.h"

#include <stdlib.h>

enum { D6 = 6 };

static int ascending(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* Each die's value. All are thrown first, then one more for each that explodes, and so on. */
static bool throw_values(ump_turn *turn, const ump_throw *dice, const ump_term *term,
                         ump_asking asking, int *values)
{
    int live = term->count;
    memset(values, 0, (size_t)live * sizeof *values);
    for (int depth = 0; live && depth <= term->explosions; depth++) {
        if (!ump_draw_faces(turn, dice, &term->die, live, depth ? UMP_MORE_DICE : asking))
            return false;
        const int *face = turn->faces + turn->face_count - live;
        live = 0;
        for (int i = 0; i < term->count; i++) {
            if (values[i] != depth * term->die.highest)
                continue;
            live += *face == term->die.highest;
            values[i] += *face++;
        }
    }
    return true;
}

static void write_value(const ump_term *term, int value, ump_text *words)
{
    int highest = term->die.highest;
    for (int depth = 0; depth < term->explosions && highest && value >= highest; depth++) {
        ump_text_add(words, "%d+", highest);
        value -= highest;
    }
    ump_text_add(words, "%d", value);
}

static void write_term(const ump_term *term, const int *values, ump_text *words)
{
    bool picks = term->keeps < term->count;
    bool has_brackets = picks || (term->is_subtracted && (term->count > 1 || term->explosions));
    if (term->is_d66) {
        ump_text_add(words, "%d%d", values[0], values[1]);
        return;
    }
    if (picks)
        ump_text_add(words, term->keeps > 1 ? "the %s %d of " : "the %s of ",
                     term->keeps_lowest ? "lowest" : "highest", term->keeps);
    if (term->count > UMP_MOST_LISTED_DICE) {
        ump_text_add(words, "%d dice", term->count);
        return;
    }
    ump_text_put(words, has_brackets ? "(" : "");
    for (int i = 0; i < term->count; i++) {
        if (i)
            ump_text_put(words, picks ? ", " : " + ");
        write_value(term, values[i], words);
    }
    ump_text_put(words, has_brackets ? ")" : "");
}

static int term_total(const ump_term *term, int *values)
{
    if (term->is_d66)
        return 10 * values[0] + values[1];
    if (term->keeps < term->count)
        qsort(values, (size_t)term->count, sizeof *values, ascending);
    const int *kept = term->keeps_lowest ? values : values + term->count - term->keeps;
    int total = 0;
    for (int i = 0; i < term->keeps; i++)
        total += kept[i];
    return total;
}

static bool read_numbers(ump_turn *turn, const ump_throw *dice, ump_expression *expression)
{
    if (ump_turn_read_dice(turn, dice, expression) && ump_has_symbols(expression))
        ump_refuse_throw(turn, dice,
                         "the dice '%.*s' have symbols, which can be counted but not added up",
                         UMP_QUOTED, dice->dice);
    return turn->status == UMP_RESOLVED;
}

/* 1 once the turn has stopped, as a single die would show. */
UMP_RARE static int throw_slowly(ump_turn *turn, const ump_throw *dice, ump_text *words)
{
    ump_expression expression;
    if (!read_numbers(turn, dice, &expression))
        return 1;
    int total = expression.constant;
    int first_face = turn->face_count;
    for (int i = 0; i < expression.term_count; i++) {
        const ump_term *term = &expression.terms[i];
        int values[UMP_MOST_TERM_DICE];
        if (!throw_values(turn, dice, term, i ? UMP_MORE_DICE : UMP_FIRST_DICE, values))
            return 1;
        if (words && (i || term->is_subtracted))
            ump_text_put(words, !i ? "-" : term->is_subtracted ? " - " : " + ");
        if (words)
            write_term(term, values, words);
        total += term->is_subtracted ? -term_total(term, values) : term_total(term, values);
    }
    if (words && expression.constant)
        ump_text_add(words, " %c %d", expression.constant < 0 ? '-' : '+',
                     abs(expression.constant));
    bool is_one_number = expression.term_count == 1 && !expression.constant &&
                         (expression.terms->is_d66 || turn->face_count == first_face + 1);
    if (words && !is_one_number)
        ump_text_add(words, " = %d", total);
    if (words && dice->modifier)
        ump_text_add(words, ", and %+d makes %d", dice->modifier, total + dice->modifier);
    return total + dice->modifier;
}

static inline int throw_d6_fast(ump_turn *turn)
{
    return turn->faces[turn->face_count++] = 1 + ump_generator_below(&turn->dice->generator, D6);
}

static inline int throw_total(ump_turn *turn, const ump_throw *dice, ump_text *words)
{
    return !dice->dice && !words && ump_can_draw_fast(turn, 1)
               ? throw_d6_fast(turn) + dice->modifier
               : throw_slowly(turn, dice, words);
}

/* NULL if the turn has stopped, or there is not the budget or the memory. */
static const ump_spread *spread_of(ump_turn *turn, const ump_throw *dice)
{
    const ump_spread *known = ump_known_total(&turn->exact->spreads, dice->dice);
    ump_expression expression;
    if (known || !read_numbers(turn, dice, &expression))
        return known;
    return ump_work_out_total(&turn->exact->spreads, dice->dice, &expression);
}

int ump_total_unsaid(ump_turn *turn, const ump_throw *dice, ump_text *words)
{
    if (!turn->exact)
        return throw_total(turn, dice, words);
    int total = ump_fork_on_total(turn, spread_of(turn, dice));
    return turn->status == UMP_RESOLVED ? total + dice->modifier : 1;
}

int ump_total_by_group(ump_turn *turn, const ump_throw *dice, ump_group_fn *group_of,
                       const void *context)
{
    return ump_fork_on_group(turn, spread_of(turn, dice), group_of, context);
}

static ump_text *words_for(ump_turn *turn, const ump_throw *dice)
{
    return turn->working ? ump_begin_throw_step(turn, dice) : NULL;
}

UMP_RARE static int total_with_step(ump_turn *turn, const ump_throw *dice)
{
    int total = ump_total_unsaid(turn, dice, words_for(turn, dice));
    ump_end_throw_step(turn, dice);
    return total;
}

int ump_throw_total(ump_turn *turn, const ump_throw *dice)
{
    if (dice->dice || !ump_cites_briefly(turn) || !ump_can_draw_fast(turn, 1))
        return total_with_step(turn, dice);
    ump_cite_briefly(turn, dice->rule, 0);
    return throw_d6_fast(turn) + dice->modifier;
}

static int band_of(int total, const int *thresholds, int count)
{
    int band = 0;
    for (int i = 0; i < count; i++)
        band += total >= thresholds[i];
    return band;
}

int ump_test(ump_turn *turn, const ump_throw *dice, const int *thresholds, int count)
{
    int band =
        turn->exact
            ? ump_fork_on_band(turn, spread_of(turn, dice), dice->modifier, thresholds, count)
            : band_of(throw_total(turn, dice, words_for(turn, dice)), thresholds, count);
    ump_end_throw_step(turn, dice);
    return band;
}

/* The first total less the second. */
static int throw_both(ump_turn *turn, const ump_throw *first, const ump_throw *second)
{
    ump_text *words = words_for(turn, first);
    int margin = throw_total(turn, first, words);
    if (words)
        ump_text_add(words, "; %s throws ", ump_thrower_of(second));
    return margin - throw_total(turn, second, words);
}

static const ump_spread *margin_of(ump_turn *turn, const ump_throw *first, const ump_throw *second)
{
    const ump_spread *one = spread_of(turn, first);
    const ump_spread *other = spread_of(turn, second);
    return one && other ? ump_margin_between(&turn->exact->spreads, one, other) : NULL;
}

int ump_contest_margin(ump_turn *turn, const ump_throw *first, const ump_throw *second,
                       const int *thresholds, int count)
{
    int band = turn->exact ? ump_fork_on_band(turn, margin_of(turn, first, second),
                                              first->modifier - second->modifier, thresholds, count)
                           : band_of(throw_both(turn, first, second), thresholds, count);
    ump_end_throw_step(turn, first);
    return band;
}

static void refuse_endless_tie(ump_turn *turn, const ump_throw *dice)
{
    ump_refuse_throw(turn, dice, "a tie is thrown again, with dice that can only tie");
}

/* Ties are divided out, so the run forks only on who wins in the end. */
static int fork_on_winner(ump_turn *turn, const ump_throw *first, const ump_throw *second)
{
    const ump_spread *margin = margin_of(turn, first, second);
    ump_fork *fork = ump_have_work(turn, margin) ? ump_turn_fork(turn) : NULL;
    if (!fork)
        return 1;
    int tie = second->modifier - first->modifier - margin->lowest;
    const ump_chance chances[] = {ump_spread_between(margin, 0, tie - 1),
                                  ump_spread_between(margin, tie + 1, margin->last)};
    ump_chance decided = ump_chance_add(chances[0], chances[1]);
    if (decided.p == 0) {
        refuse_endless_tie(turn, first);
        return 1;
    }
    fork->taken |= chances[0].p == 0;
    fork->next = !fork->taken && chances[1].p > 0;
    ump_path *path = turn->exact->path;
    path->chance =
        ump_chance_multiply(path->chance, ump_chance_divide(chances[fork->taken], decided));
    ump_end_throw_step(turn, first);
    return fork->taken ? 1 : -1;
}

static bool is_fixed(ump_turn *turn, const ump_throw *dice)
{
    ump_expression expression;
    return read_numbers(turn, dice, &expression) &&
           ump_least_total(&expression) == ump_greatest_total(&expression);
}

int ump_contest(ump_turn *turn, const ump_throw *first, const ump_throw *second, ump_ties ties)
{
    static const int tie_and_win[] = {0, 1};
    if (ties == UMP_TIES_STAND)
        return ump_contest_margin(turn, first, second, tie_and_win, 2) - 1;
    if (turn->exact)
        return fork_on_winner(turn, first, second);
    int margin;
    do {
        margin = throw_both(turn, first, second);
        if (!margin && turn->working)
            ump_text_put(&turn->thrown, ". A tie is thrown again");
        if (!margin && is_fixed(turn, first) && is_fixed(turn, second))
            refuse_endless_tie(turn, first);
        ump_end_throw_step(turn, first);
    } while (!margin && turn->status == UMP_RESOLVED);
    return margin < 0 ? -1 : 1;
}

void ump_roll_each(ump_turn *turn, int count, int *faces, const char *thrower)
{
    const ump_throw die = {.by = thrower};
    bool drawn = !turn->exact && ump_draw_faces(turn, &die, &UMP_D6, count, UMP_FIRST_DICE);
    for (int i = 0; i < count; i++) {
        if (drawn)
            faces[i] = turn->faces[turn->face_count - count + i];
        else
            faces[i] = turn->exact ? ump_total_unsaid(turn, &die, NULL) : 1;
    }
}

int ump_roll(ump_turn *turn, const char *thrower)
{
    return ump_can_draw_fast(turn, 1) ? throw_d6_fast(turn)
                                      : ump_total_unsaid(turn, &(ump_throw){.by = thrower}, NULL);
}
