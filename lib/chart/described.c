/* Throws that a chart describes in words, such as "2d6 (take the better)", and what to write. */
#include "chart/header.h"

#include "base/utf8.h"
#include "io/words.h"

#include <string.h>

#define BETTER "better", "larger", "greater", "bigger"
#define WORSE "worse", "smaller", "lesser"

static bool starts_with(const char *text, const char *const *words)
{
    return ump_find_word(text, words) == text;
}

/* What follows the word at `word`, and any full stop that shortens it. */
static const char *after(const char *word)
{
    while (ump_is_letter(*word) || ump_is_digit(*word))
        word++;
    return ump_skip_spaces(word + (*word == '.'));
}

/* Whether the dice are meant by the word before `next`, and not a column or a loss. */
static bool means_dice(const char *next)
{
    static const char *const nouns[] = {"die",  "dice",  "of",    "one",    "two",    "only",
                                        "roll", "throw", "score", "result", "counts", NULL};
    return !ump_is_letter(*next) || starts_with(next, nouns);
}

/* "Take the better" and "pick one", but not "take one hit" or "4 or better". */
static bool picks_dice(const char *text, const char *end)
{
    static const char *const verbs[] = {"take",   "taking",  "use",    "using",   "pick",
                                        "picks",  "picking", "choose", "chooses", "choosing",
                                        "select", "count",   "ignore", NULL};
    static const char *const picked[] = {BETTER, WORSE,    "one",    "two", "either",
                                         "die",  "middle", "median", NULL};
    static const char *const compared[] = {BETTER, WORSE, "either", "middle", "median", NULL};
    for (const char *at = text; (at = ump_find_word(at, verbs)) && at < end;) {
        at = after(at);
        if (starts_with(at, (const char *const[]){"the", "a", "any", NULL}))
            at = after(at);
        bool is_count = (*at == '1' || *at == '2') && !ump_is_digit(at[1]) &&
                        !strchr(":-", at[1] ? at[1] : ' ');
        if ((is_count || starts_with(at, picked)) && means_dice(after(at)))
            return true;
    }
    for (const char *at = text; (at = ump_find_word(at, compared)) && at < end; at = after(at))
        if (means_dice(after(at)) && (ump_is_letter(*after(at)) || (at > text && at[-1] == '(')))
            return true;
    return false;
}

/* "Roll again on a 6", but not "roll again for each gun". */
static bool throws_again(const char *text, const char *end)
{
    static const char *const words[] = {
        "again",        "aces",          "acing",     "another die", "extra die",  "add another",
        "roll another", "throw another", "explosive", "explosion",   "explosions", "rerolled",
        "rerolling",    "re-rolls",      "re-rolled", "re-rolling",  "rethrow",    "rethrown",
        "re-throw",     "re-thrown",     NULL};
    static const char *const repeats[] = {"for each", "for every", "each", "every",
                                          "next",     "per",       NULL};
    for (const char *at = text; (at = ump_find_word(at, words)) && at < end; at = after(at)) {
        const char *next = after(at);
        const char *six = strchr(next, '6');
        if (!starts_with(next, repeats) || (six && six < end))
            return true;
    }
    return false;
}

/* "d6 (adv)", but not "Adv. guard" or "+1 if adv". */
static bool has_advantage(const char *text, const char *end)
{
    static const char *const words[] = {"adv", "dis", "disadv", NULL};
    const char *word = ump_find_word(text, words);
    const char *condition = ump_find_word(text, (const char *const[]){"if", "when", "for", NULL});
    return word && word < end && !ump_is_letter(*after(word)) && !(condition && condition < word);
}

bool ump_describes_throw(const char *text, const char *end)
{
    return picks_dice(text, end) || throws_again(text, end) || has_advantage(text, end);
}

static bool has_any(const char *text, const char *const *words)
{
    return ump_find_word(text, words) != NULL;
}

bool ump_write_expression_for(const char *cell, ump_chart_dice dice, ump_text *text)
{
    static const char *const average[] = {"average", "av", "avd", NULL};
    static const char *const difference[] = {"difference", NULL};
    static const char *const explodes[] = {"explode",    "explodes",   "exploding",
                                           "open-ended", "open ended", "reroll",
                                           "rerolls",    "re-roll",    NULL};
    static const char *const keeps[] = {"advantage", "disadvantage", "best",    "worst",
                                        "higher",    "highest",      "lower",   "lowest",
                                        "keep",      "drop",         "discard", NULL};
    const char *end = cell + strlen(cell);
    int sides = *dice.expression || !dice.count ? 6 : dice.highest - dice.lowest + 1;
    int count = ump_max(dice.count, 2);
    if (has_any(cell, average))
        ump_text_put(text, UMP_NAME_THE_DICE "dAv for the average die");
    else if (has_any(cell, difference))
        ump_text_add(text, UMP_NAME_THE_DICE "d%d - d%d for one die less another", sides, sides);
    else if (has_any(cell, explodes) || throws_again(cell, end))
        ump_text_add(text,
                     UMP_NAME_THE_DICE
                     "d%d!2 for a die that is thrown again and added on a %d, at most twice",
                     sides, sides);
    else if (has_any(cell, keeps) || picks_dice(cell, end) || has_advantage(cell, end))
        ump_text_add(text,
                     UMP_NAME_THE_DICE "%dd%dkh1 to keep the highest die, or %dd%dkl1 the lowest",
                     count, sides, count, sides);
    else
        return false;
    return true;
}
