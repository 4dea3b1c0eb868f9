/* What an action takes and gives, and what a ruling that has stopped still needs. */
#ifndef UMPIRE_DESCRIBE_H
#define UMPIRE_DESCRIBE_H

#include <umpire/resolve.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The name of one of the actions, or NULL past the last. */
UMP_API const char *ump_rules_action(const ump_rules *rules, size_t index);

/* A name for a value. Those of a choice have the values 0, 1, 2 and so on. */
typedef struct ump_option {
    const char *name, *help;
    int value;
} ump_option;

/* Start from `{.size = sizeof description}`. Its text and options last as long as the rules. */
typedef struct ump_description {
    size_t size;
    const char *name, *help;
    /* "count", "modifier", "flag", "distance", "number", "faces", "hex" or "choice" */
    const char *type;
    const char *unit;  /* such as "inches". May be empty */
    double min, max;   /* as ump_request_put takes them. A choice may have no options */
    double by_default; /* NaN if it has none */
    const ump_option *options;
    size_t option_count;
    bool is_required, is_list;
} ump_description;

/* These describe a parameter of the request's action, and a field of its outcome. Both count from
 * 0, as ump_request_param and ump_request_field do, and fail past the last. */
UMP_API bool ump_request_describe_param(const ump_request *request, int param,
                                        ump_description *description, ump_error **error);
UMP_API bool ump_request_describe_field(const ump_request *request, int field,
                                        ump_description *description, ump_error **error);

/* Start from `{.size = sizeof needs}`. It lasts until the ruling is next written to. */
typedef struct ump_needs {
    size_t size;
    /* For UMP_NEEDS_DICE: how many more, their faces, and who throws them. Otherwise 0 and NULL. */
    int dice, lowest, highest;
    const char *thrower;
    /* For UMP_NEEDS_CHOICE, the parameter to set. For UMP_NEEDS_VALUE, the figure or the chart. */
    const char *key;
    const ump_option *options;
    size_t option_count;
    uint64_t allowed; /* a bit for each of those that may be chosen now, or else every bit */
    /* For UMP_NEEDS_DICE: the name of the throw, and "2,3,3,4,4,5" or "hit,flag,blank" if the die
     * has faces of its own. A symbol is given by the number of its side. Otherwise NULL. */
    const char *throw_name, *faces;
} ump_needs;

/* Fails unless the ruling stopped with one of those three statuses. */
UMP_API bool ump_ruling_needs(const ump_ruling *ruling, ump_needs *needs, ump_error **error);

#ifdef __cplusplus
}
#endif

#endif
