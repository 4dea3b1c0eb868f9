/* The kinds of value that figures, parameters and outcome fields share, and their text. */
#ifndef UMP_BASE_VALUE_H
#define UMP_BASE_VALUE_H

#include "base/amount.h"
#include "base/error.h"

#include <math.h>
#include <umpire/describe.h>

typedef enum ump_type {
    UMP_COUNT,
    UMP_MODIFIER, /* a signed count that named modifiers add to */
    UMP_FLAG,
    UMP_DISTANCE, /* in UMP_INCH */
    UMP_NUMBER,   /* in UMP_WHOLE */
    UMP_FACES,
    UMP_HEX, /* CCRR */
    UMP_CHOICE,
    UMP_TYPES
} ump_type;

extern const char *const ump_type_names[UMP_TYPES];

typedef struct ump_spec {
    const char *name, *help, *unit;
    ump_type type;
    int min, max;
    bool may_be_empty;
    const ump_option *options; /* a choice's names, or words that stand for a count */
    int option_count;
    ump_amount_kind amounts; /* the richest that a count may be */
} ump_spec;

static inline bool ump_is_amount(const ump_spec *spec, int value)
{
    return spec->amounts && ump_unpack_amount(value).kind;
}

/* What one whole unit is stored as. */
static inline int ump_spec_scale(const ump_spec *spec)
{
    if (spec->type == UMP_DISTANCE)
        return UMP_INCH;
    return spec->type == UMP_NUMBER ? UMP_WHOLE : 1;
}

/* Whether a mean makes sense. */
static inline bool ump_spec_numeric(const ump_spec *spec)
{
    return spec->type == UMP_COUNT || spec->type == UMP_MODIFIER || spec->type == UMP_DISTANCE ||
           spec->type == UMP_NUMBER;
}

static inline ump_names ump_spec_options(const ump_spec *spec)
{
    return UMP_NAMES(spec->options, spec->option_count);
}

/* Whether a mask of options holds this one. A full mask holds any number of them. */
static inline bool ump_option_in(uint64_t mask, int option)
{
    return mask == UMP_ANY_OPTION || (option >= 0 && option < 64 && (mask >> option & 1));
}

bool ump_value_parse(const ump_spec *spec, const char *text, int *value, const char *where,
                     ump_error **error);

/* The same from a number in whole units. */
bool ump_value_convert(const ump_spec *spec, double number, int *value, const char *where,
                       ump_error **error);

/* In whole units. NaN if unset. */
static inline double ump_value_number(const ump_spec *spec, int value)
{
    if (!ump_given(value))
        return NAN;
    int scale = ump_spec_scale(spec);
    return scale == 1 ? value : (double)value / scale;
}

/* The name that stands for the value, or NULL. */
const char *ump_value_word(const ump_spec *spec, int value);

/* Appends text that ump_value_parse reads back. */
void ump_value_write(const ump_spec *spec, int value, ump_text *text);

/* Appends what may be given, such as "a whole number from 1 to 6". */
void ump_spec_write(const ump_spec *spec, ump_text *text);

enum { UMP_FACES_TEXT = 16 };
const char *ump_write_faces(int faces, char text[UMP_FACES_TEXT]);

/* The name of the bit that most needs saying: house, then user, reading and printed. */
const char *ump_basis_name(unsigned basis);
ump_basis ump_basis_weakest(unsigned basis);

/* The names of the ump_basis bits, with spaces between. */
void ump_write_basis(unsigned basis, ump_text *text);

/* "Defender losses (figures)". */
void ump_write_label(const ump_spec *spec, ump_text *text);

#endif
