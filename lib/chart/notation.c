/* Dice as people write them in a chart, among other words: "Roll (2d6)" or "d10 (0-9) / Odds". */
#include "chart/header.h"

#include "base/number.h"
#include "base/utf8.h"
#include "io/words.h"

#include <string.h>

/* Dice such as "2d6", and where they stand in a text. */
typedef struct term {
    const char *start, *end; /* NULL if there are none */
    int count, sides;
} term;

static int scan_whole(const char **text)
{
    int value = 0;
    for (; ump_is_digit(**text); ++*text)
        value = ump_min(value * 10 + **text - '0', 1000);
    return value;
}

static bool is_alphanumeric(char character)
{
    return ump_is_digit(character) || (ump_lower(character) >= 'a' && ump_lower(character) <= 'z');
}

/* A chart is thrown only with dice written as "2d6". With `any_style`, this also finds the German
 * "2W6", and "d%" and "dF", to hold them against the dice that the rows show. */
static term find_term(const char *text, bool any_style)
{
    for (const char *start = text; *start; start++) {
        const char *at = start;
        if (start > text && is_alphanumeric(start[-1]))
            continue;
        int count = ump_is_digit(*at) ? scan_whole(&at) : 1;
        int letter = ump_lower(*at++);
        if ((letter == 'd' || (any_style && letter == 'w')) && ump_is_digit(*at)) {
            int sides = scan_whole(&at);
            return (term){start, at, count, sides};
        }
        if (any_style && letter == 'd' && (*at == '%' || *at == 'F') && !is_alphanumeric(at[1]))
            return (term){start, at + 1, count, *at == '%' ? 100 : 0};
    }
    return (term){0};
}

bool ump_parse_dice(const char *text, ump_chart_dice *dice)
{
    if (ump_parse_chart_expression(text, dice))
        return true;
    term found = find_term(text, false);
    if (!found.start)
        return false;
    const char *rest = found.end;
    bool decimal = found.sides == 10 || found.sides == 100;
    *dice = (ump_chart_dice){found.count, 1, found.sides, false, ""};
    if (found.sides == 66 && found.count == 1)
        *dice = (ump_chart_dice){2, 1, 6, true, ""};
    else if (decimal && (strstr(rest, "0-9") || strstr(rest, "0 to 9")))
        *dice = (ump_chart_dice){found.count, 0, found.sides - 1, false, ""};
    else if (decimal && !strstr(rest, "1-10") && !strstr(rest, "1 to 10"))
        dice->lowest = UMP_UNSETTLED_FACE;
    return true;
}

static bool skip_operator(const char **text)
{
    static const char *const operators[] = {"+", "-", "*", "x",  "×",  "/", "÷", "^",
                                            "&", ",", ".", ">=", "<=", ">", "<"};
    for (int i = 0; i < UMP_LENGTH(operators); i++)
        if (ump_skip_word(text, operators[i]))
            return true;
    return false;
}

/* Whether a number is a year, or that of a table. */
static bool is_a_name(const char *text, const char *number, int value)
{
    static const char *const numbered[] = {"table", "chart", "rule", "no", NULL};
    const char *word = number;
    while (word > text && !ump_is_letter(word[-1]))
        word--;
    while (word > text && ump_is_letter(word[-1]))
        word--;
    return value >= 100 || ump_find_word(word, numbered) == word;
}

/* The number of dice that the text asks for just before `end`, as in "2 x d6" or "two dice", or 0.
 * It is -1 if a number stands there for something else, as in "7-d6". */
static int count_before(const char *text, const char *end)
{
    static const char *const counts[] = {"one", "two", "three", "four", "five", "six"};
    for (const char *start = text; start < end; start++) {
        if (!is_alphanumeric(*start) || (start > text && is_alphanumeric(start[-1])))
            continue;
        const char *at = start;
        int count = scan_whole(&at);
        for (int i = 0; !count && i < UMP_LENGTH(counts); i++)
            count = ump_skip_word(&at, counts[i]) ? i + 1 : 0;
        bool times = ump_skip_word(&at, "x") || ump_skip_word(&at, "×") || ump_skip_word(&at, "*");
        bool is_dash = start > text && *at == ' '; /* as in "Table 3 - d6" */
        bool sum = !times && (ump_skip_word(&at, "+") || (!is_dash && ump_skip_word(&at, "-")));
        if (count && ump_skip_spaces(at) == end && (times || sum || !is_a_name(text, start, count)))
            return sum ? -1 : count;
    }
    return 0;
}

/* "Highest die" and "best of 2d6" pick among dice. "High is good", "max 12" and "1 = worst" do not.
 */
static const char *find_picking(const char *text)
{
    static const char *const picks[] = {"best",  "worst",  "high", "higher", "highest", "low",
                                        "lower", "lowest", "max",  "min",    NULL};
    static const char *const remarks[] = {"is", "are", "odds", NULL};
    for (const char *word = text; (word = ump_find_word(word, picks));) {
        const char *before = word;
        while (before > text && before[-1] == ' ')
            before--;
        const char *start = word;
        while (ump_is_letter(*word))
            word++;
        const char *next = ump_skip_spaces(word);
        bool is_limit = ump_lower(*start) == 'm' && ump_is_digit(*next);
        if (!is_limit && *next != '=' && ump_find_word(next, remarks) != next &&
            (before == text || before[-1] != '='))
            return start;
    }
    return NULL;
}

/* Whether words make the throw something other than the sum of its dice. A corner may also name
 * the columns, beyond a slash. */
static bool alters_throw(const char *text, const char *dice)
{
    static const char *const words[] = {
        "advantage", "av",     "average", "averaged",   "difference", "disadvantage", "discard",
        "divided",   "double", "doubled", "drop",       "explode",    "explodes",     "exploding",
        "half",      "halved", "keep",    "multiplied", "open-ended", "open ended",   "product",
        "re-roll",   "reroll", "rerolls", "squared",    "times",      "twice",        NULL};
    const char *start = dice;
    while (start > text && !strchr("/\\", start[-1]))
        start--;
    const char *end = dice + strcspn(dice, "/\\");
    if (*end == '/' && end - dice > 2 && ump_lower(end[-1]) == 'w' && strchr(" (", end[-2]))
        end += 1 + strcspn(end + 1, "/\\"); /* "w/" is short for "with" */
    const char *word = ump_find_word(start, words);
    const char *picking = find_picking(start);
    return (word && word < end) || (picking && picking < end) || ump_describes_throw(start, end) ||
           (*text == '-' && dice == text + 1);
}

/* Phrases that mean other dice wherever they stand, even in a title. */
static bool names_odd_dice(const char *text)
{
    static const char *const phrases[] = {"avd",
                                          "dav",
                                          "average die",
                                          "average dice",
                                          "best of two",
                                          "best of three",
                                          "worst of two",
                                          "the higher die",
                                          "the lower die",
                                          "take the higher",
                                          "take the lower",
                                          "take the highest",
                                          "take the lowest",
                                          "use the higher",
                                          "use the lower",
                                          "use the highest",
                                          "use the lowest",
                                          NULL};
    return ump_find_word(text, phrases);
}

/* Whether arithmetic or a suffix follows the dice, as in "d6 + 1", "d6!" or "2d6kh". */
static bool has_suffix(const char *rest)
{
    if (strchr(rest, '!') || (is_alphanumeric(*rest) && (*rest != 's' || is_alphanumeric(rest[1]))))
        return true;
    ump_skip_word(&rest, ")");
    bool in_brackets = ump_skip_word(&rest, "(");
    bool operates =
        skip_operator(&rest) || ump_skip_word(&rest, "plus") || ump_skip_word(&rest, "minus");
    ump_number number;
    bool is_figure = ump_scan_number(&rest, &number);
    /* "d6 (-1 in woods)" reminds the umpire of a modifier to give. */
    static const char *const conditions[] = {"if", "in",     "for",     "per", "when", "at",
                                             "on", "unless", "against", "vs",  NULL};
    rest = is_figure ? ump_skip_spaces(rest) : rest;
    if (is_figure && ump_find_word(rest, conditions) == rest)
        return false;
    return is_figure ? operates || number.has_sign || (!number.whole && !in_brackets)
                     : ump_skip_word(&rest, "²");
}

/* "d66 (2d6)" and "d100 (2d10)" only say how they are thrown. */
static bool has_more_dice(term first)
{
    term second = find_term(first.end, true);
    bool explains =
        (first.sides == 66 && second.sides == 6) || (first.sides == 100 && second.sides == 10);
    return second.start &&
           !(explains && memchr(first.end, '(', (size_t)(second.start - first.end)));
}

/* Whether a list such as "2,3,3,4,4,5" skips or repeats a face. */
static bool lists_other_faces(const char *list, ump_chart_dice dice)
{
    int count = 0;
    bool is_plain = true;
    for (; ump_is_digit(*list); list += strspn(list, ", "))
        is_plain &= scan_whole(&list) == dice.lowest + count++;
    return count > 3 && !is_plain;
}

/* Whether a range after the dice, as in "d6 (0-5)", is neither their faces nor their totals. */
static bool has_other_range(const char *rest, ump_chart_dice dice)
{
    rest += strspn(rest, " ([:");
    if (!ump_is_digit(*rest))
        return false;
    if (lists_other_faces(rest, dice))
        return true;
    int low = scan_whole(&rest);
    if (!ump_skip_word(&rest, "-") && !ump_skip_word(&rest, "to"))
        return false;
    rest = ump_skip_spaces(rest);
    int high = scan_whole(&rest);
    high = high ? high : dice.highest; /* as in 01-00 */
    return !(low == dice.lowest && high == dice.highest) &&
           !(low == ump_least_roll(dice) && high == ump_greatest_roll(dice));
}

static int sides_of(ump_chart_dice dice)
{
    return dice.d66 ? 66 : dice.highest - dice.lowest + 1;
}

static bool is_term_for(const char *text, term found, ump_chart_dice dice)
{
    int before = count_before(text, found.start);
    int count = (before ? before : 1) * found.count;
    return found.sides == sides_of(dice) && count == (dice.d66 ? 1 : dice.count);
}

bool ump_agrees_with_dice(const char *text, ump_chart_dice dice)
{
    static const char *const words[] = {"die", "dice", NULL};
    ump_chart_dice named;
    if (ump_parse_chart_expression(text, &named))
        return ump_same_expression(&named, &dice);
    term found = find_term(text, true);
    if (names_odd_dice(text) || strstr(text, "d{") || strstr(text, "D{"))
        return false;
    if (found.start)
        return is_term_for(text, found, dice) && !alters_throw(text, found.start) &&
               !has_suffix(found.end) && !has_more_dice(found) && !has_other_range(found.end, dice);
    const char *word = ump_find_word(text, words);
    if (!word) {
        const char *roll = ump_find_roll_word(text);
        return !roll || !ump_describes_throw(roll, roll + strcspn(roll, "/\\"));
    }
    int count = count_before(text, word);
    /* Percentile dice are two, but count as one. */
    bool same_count = !count || count == dice.count || (count == 2 && sides_of(dice) == 100);
    return same_count && !alters_throw(text, word) && !has_suffix(word + strspn(word, "DICEdice"));
}

bool ump_names_other_dice(const char *text, ump_chart_dice dice)
{
    ump_chart_dice named;
    if (ump_parse_chart_expression(text, &named))
        return !ump_same_expression(&named, &dice);
    term found = find_term(text, true);
    if (names_odd_dice(text))
        return true;
    /* In prose, D1 to D5 are more likely results. */
    if (!found.start || (*found.start != 'd' && !ump_is_digit(*found.start) && found.sides < 6))
        return false;
    const char *rest = found.end;
    bool joined = *rest == '!' ||
                  (skip_operator(&rest) && find_term(rest, true).start == ump_skip_spaces(rest));
    return joined || !is_term_for(text, found, dice);
}

const char *ump_find_roll_word(const char *text)
{
    static const char *const words[] = {"die", "dice", "roll",  "rolls",  "throw", "score",
                                        "dr",  "d",    "w",     "würfel", "wurf",  "dé",
                                        "dés", "dado", "dados", NULL};
    return ump_find_word(text, words);
}
