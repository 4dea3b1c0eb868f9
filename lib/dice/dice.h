/* The sources of faces. */
#ifndef UMP_DICE_DICE_H
#define UMP_DICE_DICE_H

#include "dice/die.h"
#include "dice/generator.h"

#include <umpire/resolve.h>

typedef enum ump_source { UMP_THROWN, UMP_TYPED, UMP_SEEDED, UMP_CALLBACK } ump_source;

struct ump_dice {
    ump_source source;

    ump_generator generator;
    uint64_t seed;
    bool has_been_thrown; /* so the seed no longer reproduces the next ruling */

    ump_throw_fn *throw_die;
    void *context;

    unsigned flags;
    const char *typed;
    int answer; /* where the faces start in `typed` that are for one throw only, or 0 */
    int count;
    int faces[]; /* or the bytes of `typed` */
};

/* Beside UMP_NO_SPARE_DICE. */
enum {
    UMP_NO_RUNS = 1 << 16,        /* for a list in which "35" can only be one face */
    UMP_THROWS_THE_REST = 1 << 17 /* from the generator */
};

#define UMP_NOT_A_FACE_ADVICE \
    "is not a face of a die. Give the faces with commas or spaces between them, as 3,5,1"

/* How far one ruling has read the faces that it was given. */
typedef struct ump_reading_place {
    int offset;
    int run_start;    /* of the digits that are being taken one by one, or -1 */
    bool is_lone_die; /* the throw at hand has no other, so 10 is not a 1 and a 0 */
} ump_reading_place;

typedef enum ump_draw {
    UMP_DRAWN,
    UMP_NONE_LEFT,
    UMP_NOT_A_FACE,  /* of that die */
    UMP_RUN_TOO_LONG /* digits that run on to a die with faces of two digits */
} ump_draw;

/* The next face that was thrown or typed. `*word` is what a face that fails was typed as, if it
 * was.
 */
ump_draw ump_next_given_face(const ump_dice *dice, ump_reading_place *place, const ump_die *die,
                             int *face, ump_piece *word);

/* What is left of an answer of which a throw has taken its share, or NULL. */
const char *ump_faces_beyond_answer(const ump_dice *dice, ump_reading_place place);

bool ump_parse_seed(const char *text, uint64_t *seed, ump_error **error);

#endif
