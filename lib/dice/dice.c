#include "dice/dice.h"

#include "base/error.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { HIGHEST_FACE = 100 };

static ump_dice *new_dice(ump_source source, size_t faces, ump_error **error)
{
    if (faces > UMP_MOST_DICE) {
        ump_fail(error, UMP_ERROR_LIMIT, "dice", "a ruling takes at most %d faces", UMP_MOST_DICE);
        return NULL;
    }
    ump_dice *dice = calloc(1, sizeof *dice + faces * sizeof *dice->faces);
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

/* Returns the face, or -1 if the text does not go on with one. */
static int scan_face(const char **text)
{
    const char *at = *text;
    int face = 0;
    while (ump_is_digit(*at) && face <= HIGHEST_FACE)
        face = face * 10 + *at++ - '0';
    const char *next = skip_separators(at);
    if (at == *text || face > HIGHEST_FACE || (*next && next == at))
        return -1;
    *text = next;
    return face;
}

ump_dice *ump_dice_parse(const char *faces, ump_error **error)
{
    if (!faces) {
        ump_fail_null(error);
        return NULL;
    }
    ump_dice *dice = new_dice(UMP_THROWN, (strlen(faces) + 1) / 2, error);
    for (faces = skip_separators(faces); dice && *faces;) {
        int face = scan_face(&faces);
        if (face < 0) {
            ump_fail(error, UMP_ERROR_VALUE, "dice",
                     "'%.*s' is not a face of a die. Give the faces with commas or spaces between "
                     "them, as 3,5,1",
                     ump_min(UMP_QUOTED, (int)strcspn(faces, ", \r\n")), faces);
            free(dice);
            return NULL;
        }
        dice->faces[dice->count++] = face;
    }
    return dice;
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
