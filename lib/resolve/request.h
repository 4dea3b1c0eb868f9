/* An action with values for its parameters. It holds no pointers of its own, so it can be copied.
 */
#ifndef UMP_RESOLVE_REQUEST_H
#define UMP_RESOLVE_REQUEST_H

#include "base/words.h"
#include "rules/model.h"

#include <umpire/resolve.h>

struct ump_request {
    const ump_rules *rules;
    const ump_action_def *action;
    bool complete; /* every required parameter is given */
    /* A game has given the side a combat factor, so its strength is a separate count of steps. */
    bool has_factor[UMP_SIDES];
    int values[UMP_MOST_PARAMS];
    bool given[UMP_MOST_PARAMS];
    int items[UMP_MOST_LISTS][UMP_MOST_ITEMS];
};

void ump_request_init(ump_request *request, const ump_rules *rules, const ump_action_def *action);

/* Stores a value that is already checked. UMP_UNSET restores the default. */
void ump_request_store(ump_request *request, int param, int value);

/* Sets a parameter from text. */
bool ump_request_read(ump_request *request, int param, const char *text, ump_error **error);

/* Whether the parameter has any effect, given the others. */
bool ump_request_applies(const ump_request *request, int param);

/* The first required parameter that is missing, or -1. */
int ump_request_first_missing(const ump_request *request);

/* Fails, naming each required parameter that is missing, or if the request is for other rules. */
bool ump_request_check(const ump_request *request, const ump_rules *rules, ump_error **error);

/* Fails for one missing parameter. */
bool ump_fail_missing(const ump_param *param, ump_error **error);

/* Appends one parameter's value as it would be typed. */
void ump_request_write_value(const ump_request *request, int param, ump_text *text);

/* Appends " key=value" for each parameter that was given. */
void ump_request_write(const ump_request *request, ump_text *text);

#endif
