/* Just enough of Lua's syntax to read a script for slips. */
#ifndef UMP_SCRIPT_TOKENS_H
#define UMP_SCRIPT_TOKENS_H

#include <stdbool.h>

bool ump_is_in_name(char character);

/* Past one name, comment, string or other character. */
const char *ump_past_token(const char *at);

#endif
