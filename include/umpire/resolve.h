/* Requests, dice and rulings. */
#ifndef UMPIRE_RESOLVE_H
#define UMPIRE_RESOLVE_H

#include <umpire/rules.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An action with values for its parameters. */
typedef struct ump_request ump_request;

/* A request with every parameter at its default. */
UMP_API ump_request *ump_request_new(const ump_rules *rules, const char *action, ump_error **error);

/* A request from a line as an umpire types it: "fire weapon=rifled attackers=4 range=7 1/2". */
UMP_API ump_request *ump_request_parse(const ump_rules *rules, const char *line, ump_error **error);

/* Adds one "key=value", or a bare "key" meaning "key=yes". A key already given is an error. */
UMP_API bool ump_request_add(ump_request *request, const char *word, ump_error **error);

/* Sets or replaces a parameter from text. A NULL value restores the default. */
UMP_API bool ump_request_set(ump_request *request, const char *key, const char *value,
                             ump_error **error);

/* For hot loops: look a parameter up once, and a named value of it if it has them, and then put
 * numbers. Both numbers hold for any request for the same action under the same rules. A flag is
 * 0 or 1, and a distance is in inches. A list is set from text. */
UMP_API int ump_request_param(const ump_request *request, const char *key, ump_error **error);
UMP_API int ump_request_option(const ump_request *request, int param, const char *name,
                               ump_error **error);
UMP_API bool ump_request_put(ump_request *request, int param, double value, ump_error **error);

/* The place of a field in this action's outcome, for rulings and for the odds of one action. */
UMP_API int ump_request_field(const ump_request *request, const char *name, ump_error **error);

UMP_API void ump_request_free(ump_request *request);

/* A source of die faces. */
typedef struct ump_dice ump_dice;

/* An endless stream that is the same on every platform. Each ruling goes on from the last. */
UMP_API ump_dice *ump_dice_seeded(uint64_t seed, ump_error **error);

/* Faces thrown at the table, which are copied. Each ruling reads them from the first. */
UMP_API ump_dice *ump_dice_thrown(const int *faces, size_t count, ump_error **error);

/* The same from text, with commas or spaces between the faces. "3561" is four faces of dice that
 * have no face of two digits. */
UMP_API ump_dice *ump_dice_parse(const char *faces, ump_error **error);

enum { UMP_NO_SPARE_DICE = 1 /* faces that are left over fail the ruling, at "spare dice" */ };

/* As ump_dice_parse, but a face may also be a symbol, such as "flag", so the text is checked only
 * as the dice are thrown. `flags` is 0 or UMP_NO_SPARE_DICE. With that flag, what follows the last
 * line break answers one question for dice, and fails at "dice ahead" if it runs on to the next. */
UMP_API ump_dice *ump_dice_typed(const char *faces, unsigned flags, ump_error **error);

/* Typed faces, after which any more that a ruling needs are thrown from the seed. */
UMP_API ump_dice *ump_dice_typed_then_seeded(const char *faces, uint64_t seed, ump_error **error);

/* The host's own dice. The function returns a face from `lowest` to `highest`, or a negative
 * number if it has none to give, which ends the ruling with UMP_NEEDS_DICE. Those are always
 * equally likely, so for a die with faces of its own it gives the number of a side, from 1. */
typedef int ump_throw_fn(void *context, int lowest, int highest, const char *thrower);
UMP_API ump_dice *ump_dice_callback(ump_throw_fn *throw_die, void *context, ump_error **error);

UMP_API void ump_dice_free(ump_dice *dice);

typedef enum ump_status {
    UMP_FAILED = -1, /* bad input: see the error */
    UMP_RESOLVED = 0,
    UMP_NOT_ALLOWED = 1,  /* well formed, but against the rules */
    UMP_NEEDS_DICE = 2,   /* too few faces */
    UMP_NEEDS_CHOICE = 3, /* a player must choose; set the parameter and ask again */
    UMP_NEEDS_VALUE = 4   /* strict rules met a house value */
} ump_status;

/* Where a ruling is written. Reuse one: once it has held a ruling as large, resolving into it
 * allocates nothing. */
typedef struct ump_ruling ump_ruling;

enum { UMP_WITH_WORKING = 1 /* record the steps */ };

/* `flags` is 0 or UMP_WITH_WORKING. */
UMP_API ump_ruling *ump_ruling_new(unsigned flags, ump_error **error);

/* Rules on any action, replacing what `ruling` held. `request` must have been made from `rules`.
 * `dice` may be NULL for no faces at all. */
UMP_API ump_status ump_resolve(const ump_rules *rules, const ump_request *request, ump_dice *dice,
                               ump_ruling *ruling, ump_error **error);

/* The same, but failing unless the action is a combat (fire, artillery, melee and their like). */
UMP_API ump_status ump_resolve_combat(const ump_rules *rules, const ump_request *request,
                                      ump_dice *dice, ump_ruling *ruling, ump_error **error);

/* The same, but failing unless the action is a move. */
UMP_API ump_status ump_resolve_move(const ump_rules *rules, const ump_request *request,
                                    ump_dice *dice, ump_ruling *ruling, ump_error **error);

/* The ruling in a line: what happened, what forbids it, or what is needed. It is written only
 * when it is asked for, so the ruling is not const. */
UMP_API const char *ump_ruling_verdict(ump_ruling *ruling);

/* A field of the outcome: a count, inches, 0 or 1, or the place of a name among the field's
 * options. NaN if there is no such field, or no outcome. */
UMP_API double ump_ruling_number(const ump_ruling *ruling, int field);

/* A field whose values are names, such as "retreats". NULL for any other. */
UMP_API const char *ump_ruling_word(const ump_ruling *ruling, int field);

/* The ump_basis bits of every figure and step that the ruling rests on. */
UMP_API unsigned ump_ruling_basis(const ump_ruling *ruling);

/* The faces used, in order. */
UMP_API const int *ump_ruling_dice(const ump_ruling *ruling, size_t *count);

/* The text of one step of the working, or NULL past the last. `rule` and `basis` may be NULL. */
UMP_API const char *ump_ruling_step(const ump_ruling *ruling, size_t index, const char **rule,
                                    ump_basis *basis);

/* The whole ruling as UMP_TEXT or UMP_JSON. */
UMP_API char *ump_ruling_render(const ump_ruling *ruling, ump_format format, ump_error **error);

UMP_API void ump_ruling_free(ump_ruling *ruling);

#ifdef __cplusplus
}
#endif

#endif
