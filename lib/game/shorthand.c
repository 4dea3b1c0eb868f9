/* In an order, a unit may go by its tag on the board, by the start of its name or by one that is
 * only alike. The journal gets the whole name, so what is stored never depends on this. */
#include "game/play.h"

#include "board/places.h"
#include "rules/compile.h"

#include <string.h>

enum { SHORTEST_START = 3 };

/* Whether the word already means something where it stands. */
static bool is_taken(const ump_play *play, int index)
{
    const ump_verb *verb = play->verb;
    const ump_board *board = play->position.board;
    const char *word = ump_grid_at(&play->words, 0, index);
    ump_place place;
    return index == 0 || (verb->by_umpire && index > 1) || strchr(word, '=') ||
           !word[strspn(word, "0123456789")] || ump_unit_name_fault(word) ||
           ump_same_name(ump_grid_at(&play->words, 0, index - 1), "to") ||
           ump_find_param(&verb->own, word) >= 0 ||
           (verb->action && ump_find_param(verb->action, word) >= 0) ||
           (board && ump_parse_place(board, word, &place, NULL, NULL));
}

/* On squares a tag looks like a place, so it is never read as one. */
static const ump_unit *tagged_unit(const ump_position *position, const char *word)
{
    int side = ump_name_starts(word, "B");
    if (!position->board || position->board->kind == UMP_SQUARES ||
        !(side || ump_name_starts(word, "A")))
        return NULL;
    int seen = 0;
    UMP_EACH_UNIT(unit, position) {
        char number[16];
        if (unit->side == side && snprintf(number, sizeof number, "%d", ++seen) > 0 &&
            strcmp(word + 1, number) == 0)
            return unit;
    }
    return NULL;
}

/* NULL unless the word stands for exactly one unit. */
static const ump_unit *unit_meant(const ump_position *position, const char *word)
{
    ump_names names = UMP_NAMES(position->units, position->unit_count);
    if (ump_names_find_same(names, word) >= 0)
        return NULL;
    const ump_unit *tagged = tagged_unit(position, word);
    if (tagged)
        return tagged;
    int found = strlen(word) >= SHORTEST_START ? ump_names_find_start(names, word)
                                               : ump_names_find(names, word);
    return found < 0 ? NULL : &position->units[found];
}

void ump_spell_out_units(ump_play *play)
{
    ump_grid words = {0};
    ump_grid_add_row(&words, 0);
    for (int i = 0; i < play->words.cell_count; i++) {
        const char *word = ump_grid_at(&play->words, 0, i);
        bool is_name = json_object_get(play->game->unit_numbers, word);
        const ump_unit *unit =
            is_name || is_taken(play, i) ? NULL : unit_meant(&play->position, word);
        ump_text_put(ump_grid_open(&words), unit ? unit->name : word);
    }
    ump_grid_free(&play->words);
    play->words = words;
    if (words.text.failed)
        ump_fail_memory(&play->faults);
}
