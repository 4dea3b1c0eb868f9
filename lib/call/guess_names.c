#include "call/guess_names.h"

#include "base/words.h"
#include "game/labels.h"
#include "journal/order_text.h"
#include "scenario/values.h"

#include <stdio.h>
#include <string.h>

static bool is_formation(const ump_position *position, const char *word)
{
    ump_formation found[2];
    return ump_find_formations(position, word, UMP_UNSET, found) > 0;
}

/* A unit that takes no part gives way to one that does. */
static const ump_unit *only_unit(const ump_position *position, const char *word)
{
    int meant = ump_unit_meant(position, word);
    if (meant >= 0 || ump_count_fitting(position, word, ump_is_first_word, &meant) == 1 ||
        ump_count_fitting(position, word, ump_shortens, &meant) == 1)
        return &position->units[meant];
    const ump_unit *found = NULL;
    UMP_EACH_UNIT_THAT(ump_in_play, unit, position) {
        if (!ump_shortens(unit->name, word))
            continue;
        if (found)
            return NULL;
        found = unit;
    }
    return found;
}

/* Formations of the same name count as one, since the order itself tells those apart. */
static const char *only_formation(const ump_position *position, const char *word,
                                  char found[UMP_LONGEST_PATH + 1])
{
    *found = '\0';
    UMP_EACH_UNIT_IN(unit, position)
        for (ump_formation formation = {unit, 0}; ump_next_formation(&formation);) {
            char name[UMP_LONGEST_PATH + 1];
            int start = ump_formation_start(formation);
            (void)snprintf(name, sizeof name, "%.*s", formation.length - start,
                           ump_path_of(unit) + start);
            if (!ump_shortens(name, word))
                continue;
            if (*found && !ump_same_name(found, name))
                return NULL;
            memcpy(found, name, strlen(name) + 1);
        }
    return *found ? found : NULL;
}

const char *ump_guess_name(const ump_position *position, const char *word,
                           char buffer[UMP_LONGEST_PATH + 1])
{
    const ump_unit *unit = only_unit(position, word);
    if (unit)
        return unit->name;
    bool fits_units = ump_count_fitting(position, word, ump_shortens, &(int){0}) > 0;
    /* A bare number is more likely to be a range than a brigade. */
    return fits_units || !word[strspn(word, "0123456789")] ? NULL
                                                           : only_formation(position, word, buffer);
}

bool ump_may_name_units(const ump_position *position, const char *word)
{
    char buffer[UMP_LONGEST_PATH + 1];
    return is_formation(position, word) || ump_guess_name(position, word, buffer);
}

/* Any word may start a note, so "Line of retreat" must not go to the 1st Line, nor "4 turns left"
 * to the 4th. */
static const char *noted_unit(const ump_position *position, const char *word)
{
    const ump_unit *unit = word[strspn(word, "0123456789")] ? only_unit(position, word) : NULL;
    return unit && (strpbrk(word, "0123456789") || ump_is_first_word(unit->name, word)) ? unit->name
                                                                                        : NULL;
}

/* The only value of the game's, such as an objective, that a key is short for. */
static const char *game_key(const ump_plan *plan, const char *key)
{
    const char *found = NULL;
    if (ump_find_value(plan, NULL, key, NULL, NULL) >= 0 || ump_same_name(key, UMP_NOTE))
        return NULL;
    for (int i = 0; i < plan->clock.param_count; i++) {
        if (!ump_shortens(plan->clock.params[i].spec.name, key))
            continue;
        if (found)
            return NULL;
        found = plan->clock.params[i].spec.name;
    }
    return found;
}

static void put_game_setting(const ump_plan *plan, const char *word, ump_text *spelt)
{
    char key[UMP_LONGEST_NAME];
    size_t length = strcspn(word, "=");
    (void)snprintf(key, sizeof key, "%.*s", (int)length, word);
    const char *whole = game_key(plan, key);
    ump_text_put(spelt, whole ? whole : "");
    ump_text_put(spelt, whole ? word + length : word);
}

static bool sets_the_game(const ump_position *position, const char *first)
{
    return ump_unit_called(position, first) < 0 &&
           (strchr(first, '=') ||
            ump_find_value(position->scenario->plan, NULL, first, NULL, NULL) >= 0);
}

/* The word after `merge UNIT` may only join the two names. */
static bool is_for_a_unit(const ump_plan *plan, int verb, const ump_grid *words, int index)
{
    if (verb == plan->merge_verb && index > 1)
        return index == words->cell_count - 1 -
                            ump_same_name(ump_grid_at(words, 0, words->cell_count - 1), "anyway");
    return index == 1 && verb != plan->add_verb;
}

static void put_name(const ump_position *position, int verb, const char *word, ump_text *spelt)
{
    char buffer[UMP_LONGEST_PATH + 1];
    const char *name = NULL;
    bool is_side = verb == position->scenario->plan->write_verb &&
                   ump_names_find_same(UMP_NAMES(position->scenario->sides, 2), word) >= 0;
    if (ump_unit_called(position, word) < 0 && !is_formation(position, word) && !is_side)
        name = verb == position->scenario->plan->note_verb ? noted_unit(position, word)
                                                           : ump_guess_name(position, word, buffer);
    ump_text_put(spelt, name ? name : word);
}

void ump_spell_out_umpires_order(const ump_position *position, const ump_verb *verb,
                                 ump_text *order)
{
    const ump_plan *plan = position->scenario->plan;
    int number = (int)(verb - plan->verbs);
    ump_grid words = {0};
    ump_text whole = {0};
    bool differs = false;
    ump_split_words(ump_text_string(order), &words);
    bool is_for_game =
        number == plan->set_verb && sets_the_game(position, ump_grid_at(&words, 0, 1));
    for (int i = 0; i < words.cell_count; i++) {
        const char *word = ump_grid_at(&words, 0, i);
        ump_text spelt = {0};
        if (i && is_for_game)
            put_game_setting(plan, word, &spelt);
        else if (is_for_a_unit(plan, number, &words, i))
            put_name(position, number, word, &spelt);
        else
            ump_text_put(&spelt, word);
        differs |= strcmp(word, ump_text_string(&spelt)) != 0;
        ump_text_put(&whole, i ? " " : "");
        ump_write_word(ump_text_string(&spelt), &whole);
        ump_text_release(&spelt, &whole);
    }
    if (differs) {
        ump_text_cut(order, 0);
        ump_text_put(order, ump_text_string(&whole));
    }
    order->failed |= words.text.failed;
    ump_text_release(&whole, order);
    ump_grid_free(&words);
}
