/* The version, errors and renderings: what every other header needs. */
#ifndef UMPIRE_BASE_H
#define UMPIRE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UMP_VERSION "1.0.0"

#if defined(_WIN32) && defined(UMP_BUILDING_SHARED)
#define UMP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define UMP_API __attribute__((visibility("default")))
#else
#define UMP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is running, which may be later than UMP_VERSION. */
UMP_API const char *ump_version(void);

/* How a result is written out. Each function says which of these it offers. */
typedef enum ump_format {
    UMP_TEXT = 0, /* for a person, in 80 columns */
    UMP_JSON = 1, /* one object on one line; later versions may add fields */
    UMP_CSV = 2,
    UMP_HTML = 3, /* a whole page that needs no other file */
    UMP_SVG = 4,
    /* Offered wherever UMP_CSV is, for spreadsheets in much of Europe: with semicolons, decimal
     * commas and a byte-order mark. ump_rules_render gives the roster template in either. */
    UMP_CSV_SEMICOLONS = 5
} ump_format;

/* Releases a string that the library returned as `char *`. */
UMP_API void ump_free(char *text);

/* Where a figure or a step comes from. A ruling's basis is the union of these bits. */
typedef enum ump_basis {
    UMP_PRINTED = 1, /* in the author's text */
    UMP_READING = 2, /* our reading of an ambiguous text */
    UMP_HOUSE = 4,   /* ours, filling a hole in the text */
    UMP_USER = 8     /* from the caller's variant, chart or setting */
} ump_basis;

/* What becomes of a unit: the values of the outcome fields whose names end in "state". */
typedef enum ump_state {
    UMP_HOLDS,
    UMP_RETREATS,
    UMP_DISORGANIZED,
    UMP_ROUTED,
    UMP_SURRENDERS,
    UMP_ELIMINATED
} ump_state;

/* A list of faults. Start with `ump_error *error = NULL` and pass `&error`: each failure adds to
 * the list. Pass NULL instead to learn only that a call failed. */
typedef struct ump_error ump_error;

typedef enum ump_code {
    UMP_ERROR_MEMORY = 1,
    UMP_ERROR_NAME = 2,    /* an unknown ruleset, action, parameter or key */
    UMP_ERROR_VALUE = 3,   /* a value that is missing, repeated, malformed or out of range */
    UMP_ERROR_FILE = 4,    /* a file that cannot be read, or is not of the right form */
    UMP_ERROR_LIMIT = 5,   /* more work or data than the library takes on */
    UMP_ERROR_RULESET = 6, /* a fault in a ruleset's own declarations or code */
    UMP_ERROR_USAGE = 7,   /* a call that makes no sense, such as a move passed as a combat */
    UMP_ERROR_CANCELLED = 8
} ump_code;

UMP_API ump_code ump_error_code(const ump_error *error);

/* The cause, with the valid choices if there are any. */
UMP_API const char *ump_error_message(const ump_error *error);

/* The place: a parameter, a JSON path, or a file with its line and cell. May be empty. */
UMP_API const char *ump_error_where(const ump_error *error);

/* The next fault in the list, or NULL. */
UMP_API const ump_error *ump_error_next(const ump_error *error);

/* Adds a fault of the host's own, to be reported with the library's. `where` may be NULL. */
UMP_API void ump_error_add(ump_error **error, ump_code code, const char *where,
                           const char *message);

/* The whole list as UMP_TEXT or UMP_JSON. NULL if memory runs out. */
UMP_API char *ump_error_render(const ump_error *error, ump_format format);

UMP_API void ump_error_free(ump_error *error);

#ifdef __cplusplus
}
#endif

#endif
