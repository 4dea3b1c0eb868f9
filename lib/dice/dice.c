#include "dice/dice.h"

#include "base/error.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

static ump_dice *new_dice(ump_source source, size_t faces, ump_error **error)
{
    if (faces > UMP_MOST_DICE) {
        ump_fail(error, UMP_ERROR_LIMIT, "dice", "a ruling takes at most %d faces", UMP_MOST_DICE);
        return NULL;
    }
    ump_dice *dice = calloc(1, sizeof *dice + (faces + 1) * sizeof *dice->faces);
    if (dice)
        dice->source = source;
    else
        ump_fail_memory(error);
    return dice;
}

ump_dice *ump_dice_seeded(uint64_t seed, ump_error **error)
{
    ump_dice *dice = new_dice(UMP_SEEDED, 0, error);
    if (dice) {
        dice->seed = seed;
        dice->generator = ump_generator_seeded(seed);
    }
    return dice;
}

bool ump_parse_seed(const char *text, uint64_t *seed, ump_error **error)
{
    const char *at = text;
    for (*seed = 0; ump_is_digit(*at) && *seed <= (UINT64_MAX - (uint64_t)(*at - '0')) / 10; at++)
        *seed = *seed * 10 + (uint64_t)(*at - '0');
    return (at > text && !*at) ||
           ump_fail(error, UMP_ERROR_VALUE, "seed", "'%.*s' is not a whole number from 0 to %llu",
                    UMP_QUOTED, text, (unsigned long long)UINT64_MAX);
}

ump_dice *ump_dice_thrown(const int *faces, size_t count, ump_error **error)
{
    if (!faces && count) {
        ump_fail_null(error);
        return NULL;
    }
    ump_dice *dice = new_dice(UMP_THROWN, count, error);
    for (; dice && (size_t)dice->count < count; dice->count++)
        dice->faces[dice->count] = faces[dice->count];
    return dice;
}

static const char *skip_separators(const char *text)
{
    while (ump_skip_word(&text, ",") || ump_skip_word(&text, "+"))
        continue;
    return ump_skip_spaces(text);
}

/* The face or the run of faces that the text starts with. */
static ump_piece first_word(const char *text)
{
    const char *end = text;
    while (*end && skip_separators(end) == end)
        ump_utf8_next(&end);
    return (ump_piece){text, (int)(end - text)};
}

/* -1 unless it is all digits. */
static int number_in(ump_piece word)
{
    int number = 0;
    for (int i = 0; i < word.length; i++) {
        if (!ump_is_digit(word.start[i]))
            return -1;
        number = number < INT_MAX / 10 - 1 ? number * 10 + word.start[i] - '0' : INT_MAX;
    }
    return number;
}

/* Takes in the further symbols of one face, as in "hit + flag". */
static ump_piece with_joined_symbols(ump_piece word)
{
    for (;;) {
        const char *end = word.start + word.length;
        const char *next = end + strspn(end, " ");
        if (*next == '&' || *next == '+')
            next += 1 + strspn(next + 1, " ");
        else if (end[-1] != '&')
            return word;
        ump_piece more = first_word(next);
        if (!more.length || ump_is_digit(*next))
            return word;
        word.length = (int)(next - word.start) + more.length;
    }
}

ump_dice *ump_dice_typed(const char *faces, unsigned flags, ump_error **error)
{
    if (!faces) {
        ump_fail_null(error);
        return NULL;
    }
    size_t length = strlen(faces);
    ump_dice *dice = new_dice(UMP_TYPED, (length + 1) / 2, error);
    if (dice) {
        const char *line_break = strrchr(faces, '\n');
        dice->flags = flags;
        dice->typed = memcpy(dice->faces, faces, length + 1);
        dice->answer = line_break && flags & UMP_NO_SPARE_DICE ? (int)(line_break - faces) + 1 : 0;
    }
    return dice;
}

ump_dice *ump_dice_typed_then_seeded(const char *faces, uint64_t seed, ump_error **error)
{
    ump_dice *dice = ump_dice_typed(faces, UMP_THROWS_THE_REST, error);
    if (dice)
        dice->generator = ump_generator_seeded(seed);
    return dice;
}

const char *ump_faces_beyond_answer(const ump_dice *dice, ump_reading_place place)
{
    if (!dice || !dice->answer || place.offset <= dice->answer)
        return NULL;
    const char *rest = skip_separators(dice->typed + place.offset);
    return *rest ? rest : NULL;
}

ump_dice *ump_dice_parse(const char *faces, ump_error **error)
{
    ump_dice *dice = ump_dice_typed(faces, 0, error);
    for (ump_piece word = {faces, 0}; dice && word.start[word.length];) {
        word = first_word(skip_separators(word.start + word.length));
        if (number_in(word) >= 0)
            continue;
        ump_fail(error, UMP_ERROR_VALUE, "dice", "'%.*s' " UMP_NOT_A_FACE_ADVICE,
                 ump_min(UMP_QUOTED, word.length), word.start);
        free(dice);
        return NULL;
    }
    return dice;
}

/* A run is read a digit at a time, so a long one is never scanned whole again. */
static ump_draw next_of_run(const char *typed, ump_reading_place *place, const ump_die *die,
                            int *face, ump_piece *word)
{
    const char *run = typed + place->run_start;
    *face = typed[place->offset++] - '0';
    if (!ump_is_digit(typed[place->offset]))
        place->run_start = -1;
    if (die->highest <= 9 && ump_die_side(die, *face) >= 0)
        return UMP_DRAWN;
    *word = first_word(run);
    return die->highest <= 9 ? UMP_NOT_A_FACE : UMP_RUN_TOO_LONG;
}

ump_draw ump_next_given_face(const ump_dice *dice, ump_reading_place *place, const ump_die *die,
                             int *face, ump_piece *word)
{
    *word = (ump_piece){"", 0};
    if (dice->source == UMP_THROWN) {
        if (place->offset == dice->count)
            return UMP_NONE_LEFT;
        *face = dice->faces[place->offset++];
        return ump_die_side(die, *face) >= 0 ? UMP_DRAWN : UMP_NOT_A_FACE;
    }
    if (place->run_start >= 0)
        return next_of_run(dice->typed, place, die, face, word);
    *word = first_word(skip_separators(dice->typed + place->offset));
    if (word->length == 0)
        return UMP_NONE_LEFT;
    place->offset = (int)(word->start - dice->typed);
    *face = number_in(*word);
    if (*face < 0 && die->has_symbols) {
        *word = with_joined_symbols(*word);
        int side = ump_die_side_named(die, *word);
        *face = side < 0 ? -1 : side + 1;
    }
    if (*face == 10 && place->is_lone_die && !die->list && die->lowest == 0 && die->highest == 9)
        *face = 0;
    bool is_face = ump_die_side(die, *face) >= 0;
    if (!is_face && *face >= 0 && word->length > 1 && die->highest <= 9 &&
        !(dice->flags & UMP_NO_RUNS)) {
        place->run_start = place->offset;
        return next_of_run(dice->typed, place, die, face, word);
    }
    place->offset += word->length;
    return is_face ? UMP_DRAWN : UMP_NOT_A_FACE;
}

ump_dice *ump_dice_callback(ump_throw_fn *throw_die, void *context, ump_error **error)
{
    if (!throw_die) {
        ump_fail_null(error);
        return NULL;
    }
    ump_dice *dice = new_dice(UMP_CALLBACK, 0, error);
    if (dice) {
        dice->throw_die = throw_die;
        dice->context = context;
    }
    return dice;
}

void ump_dice_free(ump_dice *dice)
{
    free(dice);
}
