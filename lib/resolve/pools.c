/* Pools of like dice, with their rerolls and chains. */
#include "dice/pools.h"

#include "resolve/throw.h"

enum { D6 = 6 };

/* A chain of pools, ready for real dice or for exact odds. */
struct chain {
    const ump_pool_rule *first;
    ump_die dice[UMP_LONGEST_CHAIN];
    ump_scoring scoring;
    ump_pool_rule amended[UMP_LONGEST_CHAIN];
};

bool ump_turn_read_die(ump_turn *turn, const ump_throw *each, int count, ump_die *die)
{
    ump_expression expression;
    *die = UMP_D6;
    if (count < 0)
        ump_refuse_throw(turn, each, "%sthrew a negative pool of %d dice",
                         each->name ? "the ruleset " : "", count);
    if (!each->dice || !ump_turn_read_dice(turn, each, &expression))
        return turn->status == UMP_RESOLVED;
    if (ump_is_single_die(&expression))
        *die = expression.terms->die;
    else
        ump_refuse_throw(turn, each,
                         "a pool is of single dice, such as d10 or d{hit,blank}, and not of '%.*s'",
                         UMP_QUOTED, each->dice);
    return turn->status == UMP_RESOLVED;
}

bool ump_turn_check_symbol(ump_turn *turn, const ump_throw *each, const ump_die *die,
                           const char *symbol)
{
    for (int side = 0; die->has_symbols && side < die->sides; side++)
        if (symbol && ump_die_symbols(die, side, symbol))
            return true;
    if (!ump_stop_at_throw(turn, each, UMP_ERROR_RULESET))
        return false;
    if (symbol)
        ump_text_add(&turn->stop.reason, "the pool counts the symbol '%.*s'", UMP_QUOTED, symbol);
    else
        ump_text_put(&turn->stop.reason, "the pool names no symbol to count");
    ump_text_put(&turn->stop.reason, " on a die whose faces are ");
    ump_write_die_faces(die, &turn->stop.reason);
    return false;
}

/* What a side is worth to its thrower, before any natural roll. */
static inline int worth_of(const ump_pool_rule *pool, const ump_die *die, int side)
{
    long long total = (long long)ump_die_face(die, side) + pool->each.modifier;
    if (pool->scores)
        return pool->scores->of[total < 1 ? 1 : total > D6 ? D6 : total];
    if (pool->symbol)
        return ump_die_symbols(die, side, pool->symbol);
    if (pool->counting == UMP_PIPS)
        return total < 0 ? 0 : total > UMP_BEST_SCORE ? UMP_BEST_SCORE + 1 : (int)total;
    return pool->counting == UMP_OR_LESS ? total <= pool->needs : total >= pool->needs;
}

static bool has_exceptions(const ump_pool_rule *pool)
{
    return pool->rerolls || pool->natural_success || pool->natural_failure || pool->counts_failures;
}

static unsigned char with_exceptions(const ump_pool_rule *pool, int face, int worth)
{
    if (face && face == pool->natural_success)
        worth = ump_max(worth, 1);
    if (face && face == pool->natural_failure)
        worth = 0;
    bool is_rerolled = pool->rerolls == UMP_REROLL_ONES
                           ? face == 1
                           : pool->rerolls == (worth ? UMP_REROLL_SUCCESSES : UMP_REROLL_FAILURES);
    return (unsigned char)((pool->counts_failures ? !worth : worth) |
                           (is_rerolled ? UMP_REROLLED : 0));
}

/* Returns the best score, or more than is allowed if any is out of range. */
static inline int score_sides(const ump_pool_rule *pool, const ump_die *die, unsigned char *of)
{
    unsigned best = 0;
    bool is_plain = !has_exceptions(pool);
    for (int side = 0; side < die->sides; side++) {
        int worth = worth_of(pool, die, side);
        best = (unsigned)worth > best ? (unsigned)worth : best;
        of[side] =
            is_plain ? (unsigned char)worth
                     : with_exceptions(pool, die->has_symbols ? 0 : ump_die_face(die, side), worth);
    }
    return best > UMP_BEST_SCORE ? UMP_BEST_SCORE + 1 : ump_max((int)best, 1);
}

/* A die with symbols has no number for a rule to name. */
static void require_face(ump_turn *turn, const ump_pool_rule *pool, const ump_die *die,
                         const char *member, int face)
{
    if ((!die->has_symbols && ump_die_side(die, face) >= 0) ||
        !ump_stop_at_throw(turn, &pool->each, UMP_ERROR_RULESET))
        return;
    ump_text_add(&turn->stop.reason, "%s needs a face of %d, but the die's faces are ", member,
                 face);
    ump_write_die_faces(die, &turn->stop.reason);
}

static void check_exceptions(ump_turn *turn, const ump_pool_rule *pool, const ump_die *die)
{
    if (pool->natural_success)
        require_face(turn, pool, die, "natural_success", pool->natural_success);
    if (pool->natural_failure)
        require_face(turn, pool, die, "natural_failure", pool->natural_failure);
    if (pool->rerolls == UMP_REROLL_ONES)
        require_face(turn, pool, die, "UMP_REROLL_ONES", 1);
    if (pool->natural_success && pool->natural_success == pool->natural_failure)
        ump_refuse_throw(turn, &pool->each, "a %d is both natural_success and natural_failure",
                         pool->natural_success);
    if ((unsigned)pool->rerolls > UMP_REROLL_SUCCESSES)
        ump_refuse_throw(turn, &pool->each,
                         "rerolls must be UMP_NO_REROLLS, UMP_REROLL_ONES, "
                         "UMP_REROLL_FAILURES or UMP_REROLL_SUCCESSES");
}

static bool check_die(ump_turn *turn, const ump_pool_rule *pool, const ump_die *die)
{
    if (pool->scores && (die->has_symbols || die->lowest < 1 || die->highest > D6))
        ump_refuse_throw(turn, &pool->each,
                         "the pool has scores for the faces 1 to 6, but throws '%.*s'", UMP_QUOTED,
                         pool->each.dice);
    if (pool->symbol || die->has_symbols)
        ump_turn_check_symbol(turn, &pool->each, die, pool->symbol);
    check_exceptions(turn, pool, die);
    return turn->status == UMP_RESOLVED;
}

static bool read_chain(ump_turn *turn, int count, const ump_pool_rule *pool, struct chain *chain)
{
    ump_scoring *scoring = &chain->scoring;
    chain->first = pool = turn->amendments ? ump_amend_pools(turn, pool, chain->amended) : pool;
    scoring->pool_count = scoring->side_count = 0;
    for (int best = 1; pool; pool = pool->then) {
        if (scoring->pool_count == UMP_LONGEST_CHAIN) {
            ump_turn_fail(turn, UMP_ERROR_RULESET, "has a chain of more than %d pools",
                          UMP_LONGEST_CHAIN);
            return false;
        }
        ump_die *die = &chain->dice[scoring->pool_count];
        unsigned char *of = scoring->of + scoring->side_count;
        *die = UMP_D6;
        if (!pool->each.dice && !pool->symbol && !has_exceptions(pool) && count >= 0)
            best *= score_sides(pool, &UMP_D6, of); /* which the compiler unrolls */
        else if (ump_turn_read_die(turn, &pool->each, count, die) && check_die(turn, pool, die))
            best *= score_sides(pool, die, of);
        else
            return false;
        scoring->sides[scoring->pool_count++] = die->sides;
        scoring->side_count += die->sides;
        if (best > UMP_BEST_SCORE)
            ump_turn_fail(turn, UMP_ERROR_RULESET,
                          "has a pool in which a die scores outside 0 to %d", UMP_BEST_SCORE);
    }
    return turn->status == UMP_RESOLVED && count > 0;
}

void ump_write_last_faces(ump_turn *turn, const ump_die *die, int count)
{
    if (count > UMP_MOST_LISTED_DICE)
        ump_text_add(&turn->thrown, "%d dice", count);
    for (int i = 0; count <= UMP_MOST_LISTED_DICE && i < count; i++) {
        ump_text_put(&turn->thrown, i ? ", " : "");
        ump_write_face(die, turn->faces[turn->face_count - count + i], &turn->thrown);
    }
}

static bool is_for_successes(const ump_pool_rule *pool)
{
    return !pool->scores && !pool->symbol && pool->counting != UMP_PIPS;
}

static void write_terms(const ump_pool_rule *pool, ump_text *words)
{
    if (is_for_successes(pool))
        ump_text_add(words, ", needing %d or %s", pool->needs,
                     pool->counting == UMP_OR_LESS ? "less" : "more");
    if (pool->each.modifier)
        ump_text_add(words, " with %+d", pool->each.modifier);
    if (pool->natural_success)
        ump_text_add(words, "; a %d always succeeds", pool->natural_success);
    if (pool->natural_failure)
        ump_text_add(words, "; a %d always fails", pool->natural_failure);
}

static void write_count(const ump_pool_rule *pool, int total, ump_text *words)
{
    if (pool->counts_failures)
        ump_text_add(words, ". %d {fails|fail}", total);
    else if (is_for_successes(pool))
        ump_text_add(words, ". %d {succeeds|succeed}", total);
    else if (pool->symbol)
        ump_text_add(words, ". That makes %d of %s", total, pool->symbol);
    else
        ump_text_add(words, ". That makes %d in all", total);
}

static void write_scores(ump_turn *turn, const ump_die *die, const unsigned char *of, int count,
                         int total)
{
    const int *faces = turn->faces + turn->face_count - count;
    for (int i = 0; i < count; i++)
        ump_text_add(&turn->thrown, "%s %d", i ? " +" : ", for", of[ump_die_side(die, faces[i])]);
    if (count > 2)
        ump_text_add(&turn->thrown, " = %d", total);
}

/* The score of the last `count` faces. Those to be thrown again go to `*rerolled` instead. */
static int score_last_faces(const ump_turn *turn, const ump_die *die, const unsigned char *of,
                            int count, int *rerolled)
{
    int total = 0;
    for (int i = turn->face_count - count; i < turn->face_count; i++) {
        unsigned char score = of[ump_die_side(die, turn->faces[i])];
        if (rerolled && score & UMP_REROLLED)
            ++*rerolled;
        else
            total += score & UMP_SCORE_BITS;
    }
    return total;
}

static int throw_again(ump_turn *turn, const ump_pool_rule *pool, const ump_die *die,
                       const unsigned char *of, int count)
{
    static const char *const which[] = {[UMP_REROLL_ONES] = "ones",
                                        [UMP_REROLL_FAILURES] = "failures",
                                        [UMP_REROLL_SUCCESSES] = "successes"};
    ump_end_throw_step(turn, &pool->each);
    if (!ump_draw_faces(turn, &pool->each, die, count, UMP_DICE_AGAIN))
        return 0;
    if (turn->working) {
        ump_text_add(ump_begin_throw_step(turn, &pool->each), "%s again: ", which[pool->rerolls]);
        ump_write_last_faces(turn, die, count);
    }
    return score_last_faces(turn, die, of, count, NULL);
}

static int throw_pool_fast(ump_turn *turn, const unsigned char *of, int count)
{
    ump_generator generator = turn->dice->generator; /* a local copy stays in registers */
    int *faces = turn->faces + turn->face_count;
    int total = 0;
    for (const int *end = faces + count; faces < end; faces++) {
        size_t side = (size_t)ump_generator_below(&generator, D6);
        total += of[side];
        *faces = (int)side + 1;
    }
    turn->dice->generator = generator;
    turn->face_count += count;
    return total;
}

static int throw_pool(ump_turn *turn, const ump_pool_rule *pool, const ump_die *die,
                      const unsigned char *of, int count)
{
    if (!turn->working && !pool->each.dice && !pool->rerolls && ump_can_draw_fast(turn, count))
        return throw_pool_fast(turn, of, count);
    if (!ump_draw_faces(turn, &pool->each, die, count, UMP_FIRST_DICE))
        return 0;
    int rerolled = 0;
    int total = score_last_faces(turn, die, of, count, &rerolled);
    if (turn->working) {
        ump_begin_throw_step(turn, &pool->each);
        ump_write_last_faces(turn, die, count);
        write_terms(pool, &turn->thrown);
    }
    if (rerolled)
        total += throw_again(turn, pool, die, of, rerolled);
    if (turn->working && pool->scores && !has_exceptions(pool) && count <= UMP_MOST_LISTED_DICE)
        write_scores(turn, die, of, count, total);
    else if (turn->working)
        write_count(pool, total, &turn->thrown);
    return total;
}

static int throw_chain(ump_turn *turn, const struct chain *chain, int count)
{
    const unsigned char *of = chain->scoring.of;
    const ump_die *die = chain->dice;
    for (const ump_pool_rule *pool = chain->first; pool && count; pool = pool->then) {
        count = throw_pool(turn, pool, die, of, count);
        ump_end_throw_step(turn, &pool->each);
        of += die++->sides;
    }
    return turn->status == UMP_RESOLVED ? count : 0;
}

static const ump_spread *spread_of(ump_turn *turn, const struct chain *chain, int count)
{
    for (const ump_pool_rule *pool = chain->first; pool; pool = pool->then)
        ump_end_throw_step(turn, &pool->each);
    return ump_pool_spread(&turn->exact->spreads, &chain->scoring, count);
}

static int count_chain(ump_turn *turn, const struct chain *chain, int count)
{
    return turn->exact ? ump_fork_on_total(turn, spread_of(turn, chain, count))
                       : throw_chain(turn, chain, count);
}

int ump_count(ump_turn *turn, int count, const ump_pool_rule *pool)
{
    struct chain chain;
    return read_chain(turn, count, pool, &chain) ? count_chain(turn, &chain, count) : 0;
}

static void log_tally(ump_turn *turn, const struct chain *chain, int slot, int cap, int count)
{
    const ump_pool_rule *pool = chain->first;
    if (turn->status != UMP_RESOLVED || chain->scoring.side_count != D6 || slot < 0 ||
        pool->each.dice || pool->rerolls || pool->then) {
        turn->tally_log->is_incomplete = true;
        return;
    }
    ump_logged_tally tally = {slot, turn->state[slot], cap, count, {{0}}};
    for (int side = 0; side < D6; side++)
        tally.scores.of[side + 1] = chain->scoring.of[side];
    ump_tally_log_add(turn->tally_log, tally);
}

void ump_count_into(ump_turn *turn, int *field, int cap, int count, const ump_pool_rule *pool)
{
    struct chain chain;
    int slot = ump_slot_of(turn, field);
    if (turn->in_own_step)
        ump_turn_fail(turn, UMP_ERROR_RULESET,
                      "adds a pool to a field within a follow-up or a bout");
    bool throws = read_chain(turn, count, pool, &chain);
    if (throws && turn->exact && slot >= 0) {
        const ump_spread *spread = spread_of(turn, &chain, count);
        ump_settle_slot(turn, slot);
        *field = ump_min(*field, cap);
        if (ump_have_work(turn, spread))
            ump_add_pending(turn, (ump_pending){.slots = {slot, -1}, .spread = spread, .cap = cap});
        return;
    }
    if (turn->exact)
        ump_settle_slot(turn, slot);
    if (turn->tally_log)
        log_tally(turn, &chain, slot, cap, count);
    if (throws)
        *field += count_chain(turn, &chain, count);
    if (*field > cap) {
        *field = cap;
        if (turn->working)
            UMP_SAY(turn, NULL, "No more than %d can be lost", cap);
    }
}

int ump_pool(ump_turn *turn, int count, const ump_scores *scores, const char *thrower)
{
    return ump_count(turn, count, &(ump_pool_rule){.each.by = thrower, .scores = scores});
}

void ump_tally(ump_turn *turn, int *field, int cap, int count, const ump_scores *scores,
               const char *thrower)
{
    ump_count_into(turn, field, cap, count, &(ump_pool_rule){.each.by = thrower, .scores = scores});
}
