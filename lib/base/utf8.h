/* UTF-8, and the few character classes that parsing needs, free of the locale. utf8.c is the only
 * file that uses utf8proc. */
#ifndef UMP_BASE_UTF8_H
#define UMP_BASE_UTF8_H

#include <stdbool.h>
#include <stdint.h>

enum { UMP_BAD_CHARACTER = -1 };

/* As ump_utf8_next, for a character that is not ASCII. */
int ump_utf8_decode(const char **text);

/* Reads one character and steps past it. A malformed byte is UMP_BAD_CHARACTER. The closing NUL
 * is returned but not passed. */
static inline int ump_utf8_next(const char **text)
{
    int byte = (unsigned char)**text;
    if (byte >= 0x80)
        return ump_utf8_decode(text);
    *text += byte != 0;
    return byte;
}

/* Writes one character, and returns its length in bytes. */
int ump_utf8_encode(int character, char bytes[4]);

/* Writes the text's characters with their case folded, in normal form C. Returns their number, or
 * -1 if the text is malformed or needs room for more than `most`. Allocates nothing. */
int ump_utf8_fold(const char *text, int32_t *characters, int most);

/* The columns that `length` bytes take on a terminal. */
int ump_utf8_width(const char *text, int length);

bool ump_is_ascii(const char *text);
bool ump_is_utf8(const char *text);

bool ump_is_dash(int character);

static inline bool ump_is_space(int character)
{
    return character == ' ' || (character >= '\t' && character <= '\r') || character == 0xA0 ||
           (character >= 0x2000 && character <= 0x200B) || character == 0x202F ||
           character == 0xFEFF;
}

static inline bool ump_is_digit(int character)
{
    return character >= '0' && character <= '9';
}

/* Lowers only ASCII and Latin-1 letters. Saved files depend on that: see base/names.h. */
int ump_lower(int character);

const char *ump_skip_spaces(const char *text);

/* Steps past `word`, and any spaces before it, if the text goes on with it in any letter case. */
bool ump_skip_word(const char **text, const char *word);

/* Whether a terminal would act on it, and not just show it. True of UMP_BAD_CHARACTER. */
static inline bool ump_is_control(int character)
{
    bool reverses_text = (character >= 0x202A && character <= 0x202E) ||
                         (character >= 0x2066 && character <= 0x2069);
    return character < ' ' || (character >= 0x7F && character < 0xA0) || reverses_text;
}

#endif
