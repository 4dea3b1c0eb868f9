/* In an order, a unit may go by its tag on the board, by the start of its name or by one that is
 * only alike. The journal gets the whole name, so what is stored never depends on this. */
#include "journal/order_text.h"

#include "base/utf8.h"
#include "board/places.h"
#include "game/hiding.h"
#include "game/labels.h"
#include "rules/compile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_START = 3, MOST_LISTED_UNASKED = 8 };

#define GAPS " -_/"

bool ump_is_first_word(const char *name, const char *word)
{
    bool is_number = !word[strspn(word, "0123456789")];
    char first[UMP_LONGEST_NAME];
    (void)snprintf(first, sizeof first, "%.*s",
                   (int)(is_number ? strspn(name, "0123456789") : strcspn(name, GAPS)), name);
    return *word && ump_alike_name(first, word);
}

bool ump_shortens(const char *name, const char *word)
{
    if (ump_is_first_word(name, word))
        return true;
    if (strlen(word) < SHORTEST_START || !word[strspn(word, "0123456789")])
        return false;
    for (const char *at = name; *at; at += strcspn(at, GAPS), at += strspn(at, GAPS))
        if (ump_name_starts_alike(at, word))
            return true;
    return false;
}

int ump_count_fitting(const ump_position *position, const char *word, ump_name_test *fits,
                      int *last)
{
    int count = 0;
    UMP_EACH_UNIT_IN(unit, position)
        if (fits(unit->name, word)) {
            *last = (int)(unit - position->units);
            count++;
        }
    return count;
}

bool ump_means_place(const ump_position *position, const char *word)
{
    const ump_board *board = position->scenario->board;
    if (!board || !ump_parse_place(board, word, &(ump_place){0}, NULL, NULL))
        return false;
    /* Where hexes are printed as numbers, B2 is first of all a tag or the start of a name. */
    return !ump_numbers_hexes(board) || !ump_is_hex_label(board, word) ||
           ump_unit_meant(position, word) < 0;
}

/* Whether the word already means something where it stands. */
static bool is_taken(const ump_position *position, const ump_verb *verb, const ump_grid *words,
                     int index)
{
    const char *word = ump_grid_at(words, 0, index);
    const ump_plan *plan = position->scenario->plan;
    /* A note's first word is a unit only if it is the whole of a name. */
    int units =
        verb == &plan->verbs[plan->add_verb] || verb == &plan->verbs[plan->note_verb] ? 0 : 1;
    bool names_more = !verb->takes_words || verb == &plan->verbs[plan->merge_verb];
    ump_formation formations[2];
    bool is_side = verb == &plan->verbs[plan->write_verb] &&
                   ump_names_find_same(UMP_NAMES(position->scenario->sides, 2), word) >= 0;
    return index == 0 || is_side || (!names_more && index > units) ||
           ump_find_formations(position, word, UMP_UNSET, formations) || strchr(word, '=') ||
           !word[strspn(word, "0123456789")] || ump_unit_name_fault(word) ||
           ump_same_name(ump_grid_at(words, 0, index - 1), "to") ||
           ump_find_param(&verb->own, word) >= 0 ||
           (verb->action && ump_find_param(verb->action, word) >= 0) ||
           ump_means_place(position, word);
}

static bool has_tag(const ump_position *position, const ump_unit *unit, const char *word)
{
    ump_tag tag = ump_tag_of(position, unit);
    char written[16];
    (void)snprintf(written, sizeof written, "%s%d", tag.letter, tag.number);
    return ump_same_name(written, word);
}

/* A marker's name always stands for its unit. On squares and lettered hexes a bare tag looks like a
 * place, so it is never read as one. */
static const ump_unit *tagged_unit(const ump_position *position, const char *word)
{
    const ump_board *board = position->scenario->board;
    bool may_be_tag = (!board || (board->kind != UMP_SQUARES && board->labels == UMP_NUMBERED)) &&
                      *word && strchr("abxy", ump_lower(*word)) && ump_is_digit(word[1]);
    bool may_be_marker = ump_name_starts(word, "marker");
    if (!may_be_tag && !may_be_marker)
        return NULL;
    UMP_EACH_UNIT_IN(unit, position)
        if ((may_be_tag && (board || ump_guise_of(unit) == UMP_AS_MARKER) &&
             has_tag(position, unit, word)) ||
            (may_be_marker && ump_guise_of(unit) == UMP_AS_MARKER &&
             ump_same_name(ump_marker_name(position, unit), word)))
            return unit;
    return NULL;
}

/* A unit that is gone has no name to answer to. */
static int listed(const ump_position *position, int unit)
{
    return unit >= 0 && ump_is_listed(&position->units[unit]) ? unit : -1;
}

int ump_unit_called(const ump_position *position, const char *word)
{
    int unit = ump_unit_named(position, word);
    return listed(
        position,
        unit >= 0 ? unit
                  : ump_names_find_same(UMP_NAMES(position->units, position->unit_count), word));
}

/* Whether the word may be a slip for the name, or for one of its words. */
static bool is_near(const char *name, const char *word)
{
    if (ump_names_nearest(UMP_NAMES(&name, 1), word))
        return true;
    for (const char *at = name; *at; at += strcspn(at, GAPS), at += strspn(at, GAPS)) {
        char part[UMP_LONGEST_NAME];
        const char *parts[] = {part};
        (void)snprintf(part, sizeof part, "%.*s", (int)strcspn(at, GAPS), at);
        if (ump_names_nearest(UMP_NAMES(parts, 1), word))
            return true;
    }
    return false;
}

static bool is_any(const char *name, const char *word)
{
    (void)name;
    (void)word;
    return true;
}

static ump_names list_fitting(const ump_position *position, const char *word, ump_name_test *fits,
                              const char **names)
{
    int count = 0;
    UMP_EACH_UNIT_IN(unit, position)
        if (fits(unit->name, word))
            names[count++] = unit->name;
    return UMP_NAMES(names, count);
}

static void fail_with_likely(const char *word, ump_names likely, const char *where,
                             ump_error **error)
{
    ump_text list = {0};
    ump_names_list(likely, &list);
    if (list.failed)
        ump_fail_memory(error);
    else
        ump_fail(error, UMP_ERROR_NAME, where,
                 likely.count > 1 ? "unknown unit '%.*s'. It may be any of: %s"
                                  : "unknown unit '%.*s'. Did you mean '%s'?",
                 UMP_QUOTED, word, ump_text_string(&list));
    ump_text_free(&list);
}

bool ump_fail_unit(const ump_position *position, const char *word, const char *where,
                   ump_error **error)
{
    const char **names = calloc((size_t)position->unit_count, sizeof *names);
    if (!names)
        return ump_fail_memory(error);
    int last;
    bool are_many = ump_count_fitting(position, word, is_any, &last) > MOST_LISTED_UNASKED;
    bool has_twins = ump_count_fitting(position, word, ump_alike_name, &last) > 1;
    ump_names likely = list_fitting(position, word, ump_shortens, names);
    if (!likely.count && are_many)
        likely = list_fitting(position, word, is_near, names);
    if (!has_twins && likely.count > (are_many ? 0 : 1))
        fail_with_likely(word, likely, where, error);
    else
        ump_fail_unknown(error, UMP_ERROR_NAME, where, "unit", word,
                         list_fitting(position, word, is_any, names));
    free((void *)names);
    return false;
}

int ump_unit_meant(const ump_position *position, const char *word)
{
    ump_names names = UMP_NAMES(position->units, position->unit_count);
    int called = ump_unit_called(position, word);
    const ump_unit *tagged = called < 0 ? tagged_unit(position, word) : NULL;
    if (called >= 0 || tagged)
        return tagged ? (int)(tagged - position->units) : called;
    int unit = listed(position, strlen(word) >= SHORTEST_START ? ump_names_find_start(names, word)
                                                               : ump_names_find(names, word));
    /* A short word that starts with a letter could be a place. */
    if (unit >= 0 || !ump_is_digit(*word))
        return unit;
    return ump_count_fitting(position, word, ump_is_first_word, &unit) == 1 ? unit : -1;
}

void ump_join_marker_names(const ump_position *position, ump_grid *words)
{
    ump_grid joined = {.text.failed = words->text.failed};
    ump_grid_add_row(&joined, 0);
    for (int i = 0; i < words->cell_count; i++) {
        const char *word = ump_grid_at(words, 0, i);
        char pair[UMP_QUOTED] = "";
        if (ump_same_name(word, "marker"))
            (void)snprintf(pair, sizeof pair, "%s %s", word, ump_grid_at(words, 0, i + 1));
        bool is_name = tagged_unit(position, pair) != NULL;
        ump_text_put(ump_grid_open(&joined), is_name ? pair : word);
        i += is_name;
    }
    ump_grid_free(words);
    *words = joined;
}

void ump_spell_out_units(const ump_position *position, const ump_verb *verb, ump_grid *words)
{
    if (!verb->takes_words)
        ump_join_marker_names(position, words);
    ump_grid spelt = {.text.failed = words->text.failed};
    ump_grid_add_row(&spelt, 0);
    for (int i = 0; i < words->cell_count; i++) {
        const char *word = ump_grid_at(words, 0, i);
        bool stands = ump_unit_called(position, word) >= 0 || is_taken(position, verb, words, i);
        int unit = stands ? -1 : ump_unit_meant(position, word);
        ump_text_put(ump_grid_open(&spelt), unit < 0 ? word : position->units[unit].name);
    }
    ump_grid_free(words);
    *words = spelt;
}
