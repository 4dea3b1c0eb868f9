#include "base/utf8.h"

#include <utf8proc.h>

int ump_utf8_decode(const char **text)
{
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)*text;
    utf8proc_int32_t character;
    utf8proc_ssize_t length = utf8proc_iterate(bytes, -1, &character);
    *text += length < 0 ? 1 : length;
    return length < 0 ? UMP_BAD_CHARACTER : character;
}

int ump_utf8_encode(int character, char bytes[4])
{
    return (int)utf8proc_encode_char(character, (utf8proc_uint8_t *)bytes);
}

int ump_utf8_fold(const char *text, int32_t *characters, int most)
{
    utf8proc_option_t options = UTF8PROC_NULLTERM | UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE;
    utf8proc_ssize_t length =
        utf8proc_decompose((const utf8proc_uint8_t *)text, 0, characters, most, options);
    if (length < 0 || length > most)
        return -1;
    return (int)utf8proc_normalize_utf32(characters, length, options);
}

int ump_utf8_width(const char *text, int length)
{
    int width = 0;
    for (const char *end = text + length; text < end && *text;) {
        int character = ump_utf8_next(&text);
        width += character < 0x80 ? 1 : utf8proc_charwidth(character);
    }
    return width;
}

bool ump_is_ascii(const char *text)
{
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

bool ump_is_utf8(const char *text)
{
    int character;
    while ((character = ump_utf8_next(&text)) > 0)
        continue;
    return character != UMP_BAD_CHARACTER;
}

bool ump_is_dash(int character)
{
    return character == '-' || (character >= 0x2010 && character <= 0x2015) || character == 0x2212;
}

int ump_lower(int character)
{
    bool upper = (character >= 'A' && character <= 'Z') ||
                 (character >= 0xC0 && character <= 0xDE && character != 0xD7);
    return upper ? character + 0x20 : character;
}

const char *ump_skip_spaces(const char *text)
{
    for (const char *next = text; ump_is_space(ump_utf8_next(&next));)
        text = next;
    return text;
}

bool ump_skip_word(const char **text, const char *word)
{
    const char *rest = ump_skip_spaces(*text);
    while (*word) {
        int wanted = ump_utf8_next(&word);
        int found = ump_utf8_next(&rest);
        if (wanted == '-' ? !ump_is_dash(found) : ump_lower(found) != wanted)
            return false;
    }
    *text = rest;
    return true;
}
