#include "script/tokens.h"

#include "base/utf8.h"

#include <string.h>

bool ump_is_in_name(char character)
{
    return ump_is_digit(character) || character == '_' ||
           ((character | ' ') >= 'a' && (character | ' ') <= 'z');
}

/* Past a long string such as [==[ ]==], or NULL if none starts here. */
static const char *past_long_string(const char *at)
{
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; *at; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    return at;
}

const char *ump_past_token(const char *at)
{
    bool is_comment = at[0] == '-' && at[1] == '-';
    const char *end = past_long_string(at + (is_comment ? 2 : 0));
    if (end || is_comment)
        return end ? end : at + strcspn(at, "\n");
    if (*at == '"' || *at == '\'') {
        for (end = at + 1; *end && *end != *at; end++)
            end += *end == '\\' && end[1];
        return end + (*end != '\0');
    }
    for (end = at; ump_is_in_name(*end);)
        end++;
    return end > at ? end : at + 1 + (at[0] == '.' && at[1] == '.');
}
