#include "dice/expression.h"

#include "base/error.h"
#include "base/utf8.h"

enum { LARGEST_NUMBER = 1000000, MOST_LISTED_SIDES = 100 };

struct reader {
    const char *text, *at;
    ump_text *fault;
};

static bool refuse(struct reader *reader, const char *place, const char *cause, const char *example)
{
    if (!reader->fault)
        return false;
    ump_text_add(reader->fault, "the dice '%.*s' cannot be read at ", UMP_QUOTED, reader->text);
    if (*place)
        ump_text_add(reader->fault, "character %d, '%.12s'",
                     1 + ump_utf8_width(reader->text, (int)(place - reader->text)), place);
    else
        ump_text_put(reader->fault, "their end");
    ump_text_add(reader->fault, ": %s, as in %s", cause, example);
    return false;
}

/* Steps past a letter or a sign, in either case. */
static bool take(struct reader *reader, char wanted)
{
    bool found = *reader->at == wanted || (wanted >= 'a' && *reader->at == wanted - 'a' + 'A');
    reader->at += found;
    return found;
}

static void skip_spaces(struct reader *reader)
{
    if (*reader->at <= ' ' || *reader->at > '~')
        reader->at = ump_skip_spaces(reader->at);
}

/* `otherwise` if there is no digit. */
static int take_number(struct reader *reader, int otherwise)
{
    if (!ump_is_digit(*reader->at))
        return otherwise;
    int number = 0;
    for (; ump_is_digit(*reader->at); reader->at++)
        number = ump_min(number * 10 + *reader->at - '0', LARGEST_NUMBER + 1);
    return number;
}

static bool take_minus(struct reader *reader)
{
    const char *next = reader->at;
    bool found = *next && ump_is_dash(ump_utf8_next(&next));
    reader->at = found ? next : reader->at;
    return found;
}

static bool starts_symbol(char character)
{
    return (character | ' ') >= 'a' && (character | ' ') <= 'z' ? true : (character & 0x80) != 0;
}

/* One or more, joined by "&". */
static bool read_symbols(struct reader *reader)
{
    const char *start = reader->at;
    do {
        if (!starts_symbol(*reader->at))
            return refuse(reader, reader->at, "a die's faces are all numbers or all symbols",
                          "d{hit,hit&hit,flag,blank}");
        while (starts_symbol(*reader->at) || ump_is_digit(*reader->at) || *reader->at == '_' ||
               *reader->at == '-')
            reader->at++;
    } while (take(reader, '&'));
    return reader->at - start <= UMP_LONGEST_SYMBOL ||
           refuse(reader, start, "a face has at most 40 letters", "d{hit,flag,blank}");
}

static bool read_listed_face(struct reader *reader, ump_die *die)
{
    const char *start = reader->at;
    if (die->has_symbols)
        return read_symbols(reader);
    int face = take_number(reader, -1);
    die->lowest = ump_min(die->lowest, face);
    die->highest = ump_max(die->highest, face);
    return (face >= 0 && face <= UMP_MOST_SIDES) ||
           refuse(reader, start, "a die's faces are all numbers from 0 to 1000, or all symbols",
                  "d{2,3,3,4,4,5}");
}

static bool read_list(struct reader *reader, ump_die *die)
{
    const char *list = reader->at;
    *die = (ump_die){0, INT_MAX, 0, list, starts_symbol(list[strspn(list, " ")])};
    do {
        reader->at += strspn(reader->at, " ");
        if (!read_listed_face(reader, die))
            return false;
        reader->at += strspn(reader->at, " ");
    } while (++die->sides <= MOST_LISTED_SIDES && take(reader, ','));
    if (die->has_symbols) {
        die->lowest = 1;
        die->highest = die->sides;
    }
    if (die->sides < 2 || die->sides > MOST_LISTED_SIDES)
        return refuse(reader, list, "a list has 2 to 100 faces", "d{2,3,3,4,4,5}");
    return take(reader, '}') ||
           refuse(reader, reader->at, "faces have commas between them, and end with }",
                  "d{2,3,3,4,4,5}");
}

/* "d10 (0-9)" says how the sides are numbered. */
static bool read_numbering(struct reader *reader, ump_die *die)
{
    const char *start = reader->at + strspn(reader->at, " ");
    if (*start != '(' || !ump_is_digit(start[1 + strspn(start + 1, " ")]))
        return true;
    reader->at = start + 1;
    die->lowest = take_number(reader, -1);
    die->highest = take_minus(reader) ? take_number(reader, -1) : -1;
    return (die->lowest >= 0 && die->lowest <= 1 && die->highest - die->lowest + 1 == die->sides &&
            take(reader, ')')) ||
           refuse(reader, start, "brackets say whether the sides count from 0 or from 1",
                  "d10 (0-9)");
}

static bool read_die(struct reader *reader, ump_term *term)
{
    const char *start = reader->at;
    if (take(reader, '{'))
        return read_list(reader, &term->die);
    if (take(reader, 'a') && take(reader, 'v')) {
        term->die = (ump_die){6, 2, 5, "2,3,3,4,4,5}", false};
        return true;
    }
    reader->at = start;
    int sides = take(reader, '%') ? 100 : take_number(reader, 0);
    if (sides < 2 || sides > UMP_MOST_SIDES)
        return refuse(reader, start, "after d come 2 to 1000 sides, or a list of faces",
                      "d10 or d{2,3,3,4,4,5}");
    term->is_d66 = sides == 66 && term->count == 1;
    if (term->is_d66) {
        term->count = 2;
        sides = 6;
    }
    term->die = (ump_die){sides, 1, sides, NULL, false};
    return term->is_d66 || read_numbering(reader, &term->die);
}

static bool read_explosions(struct reader *reader, ump_term *term)
{
    if (!take(reader, '!'))
        return true;
    const char *start = reader->at;
    term->explosions = take_number(reader, 0);
    return (term->explosions >= 1 && term->explosions <= UMP_MOST_EXPLOSIONS) ||
           refuse(reader, start, "after ! comes how often a die may explode, from 1 to 20", "d6!2");
}

static bool read_keeping(struct reader *reader, ump_term *term)
{
    if (!take(reader, 'k'))
        return true;
    term->keeps_lowest = !take(reader, 'h') && take(reader, 'l');
    const char *start = reader->at;
    term->keeps = take_number(reader, 1);
    return (term->keeps >= 1 && term->keeps <= term->count) ||
           refuse(reader, start, "from one to all of the dice may be kept", "4d6kh3");
}

static bool read_term(struct reader *reader, bool is_subtracted, ump_expression *expression)
{
    const char *start = reader->at;
    int number = take_number(reader, -1);
    if (!take(reader, 'd')) {
        expression->constant += is_subtracted ? -number : number;
        if (number < 0)
            return refuse(reader, start, "dice or a number must come here", "2d6 + 1");
        return ump_max(expression->constant, -expression->constant) <= LARGEST_NUMBER ||
               refuse(reader, start, "at most a million may be added or taken away", "2d6 + 1");
    }
    if (number == 0 || number > UMP_MOST_TERM_DICE)
        return refuse(reader, start, "1 to 1000 like dice may be thrown", "3d6");
    if (expression->term_count == UMP_MOST_TERMS)
        return refuse(reader, start, "at most 8 sets of dice may be joined", "3d6 + 2d8");
    ump_term *term = &expression->terms[expression->term_count++];
    *term = (ump_term){.count = number < 0 ? 1 : number, .is_subtracted = is_subtracted};
    if (!read_die(reader, term))
        return false;
    term->keeps = term->count;
    return term->is_d66 || (read_explosions(reader, term) && read_keeping(reader, term));
}

bool ump_read_expression(const char *text, ump_expression *expression, ump_text *fault)
{
    expression->term_count = expression->constant = 0;
    if (!text) {
        expression->terms[expression->term_count++] =
            (ump_term){.die = UMP_D6, .count = 1, .keeps = 1};
        return true;
    }
    struct reader reader = {text, text, fault};
    bool is_subtracted = false;
    do {
        skip_spaces(&reader);
        if (!read_term(&reader, is_subtracted, expression))
            return false;
        skip_spaces(&reader);
    } while ((is_subtracted = take_minus(&reader)) || take(&reader, '+'));
    if (*reader.at)
        return refuse(&reader, reader.at, "only ! or k and then + or - may follow dice",
                      "4d6!2kh3 + 1");
    return expression->term_count || refuse(&reader, text, "there is no die in them", "d6 + 1");
}

bool ump_is_single_die(const ump_expression *expression)
{
    const ump_term *term = expression->terms;
    return expression->term_count == 1 && !expression->constant && term->count == 1 &&
           !term->explosions && !term->is_subtracted;
}

bool ump_has_symbols(const ump_expression *expression)
{
    bool found = false;
    for (int i = 0; i < expression->term_count; i++)
        found |= expression->terms[i].die.has_symbols;
    return found;
}

static int extreme_of(const ump_term *term, bool greatest)
{
    if (term->is_d66)
        return greatest ? 66 : 11;
    bool always_explodes = term->die.lowest == term->die.highest;
    return term->keeps * (greatest || always_explodes ? term->die.highest * (term->explosions + 1)
                                                      : term->die.lowest);
}

static int extreme_total(const ump_expression *expression, bool greatest)
{
    int total = expression->constant;
    for (const ump_term *term = expression->terms;
         term < expression->terms + expression->term_count; term++)
        total += term->is_subtracted ? -extreme_of(term, !greatest) : extreme_of(term, greatest);
    return total;
}

int ump_least_total(const ump_expression *expression)
{
    return extreme_total(expression, false);
}

int ump_greatest_total(const ump_expression *expression)
{
    return extreme_total(expression, true);
}
