#include "base/utf8.h"

int ump_utf8_next(const char **text)
{
    static const int smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)*text;
    int character = bytes[0];
    if (character)
        ++*text;
    if (character < 0x80)
        return character;
    if (character < 0xC0 || character > 0xF4)
        return UMP_BAD_CHARACTER;

    int more = 1 + (character >= 0xE0) + (character >= 0xF0);
    character &= 0x3F >> more;
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return UMP_BAD_CHARACTER;
        character = character << 6 | (bytes[i] & 0x3F);
    }
    bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < smallest[more] || character > 0x10FFFF || surrogate)
        return UMP_BAD_CHARACTER;
    *text += more;
    return character;
}

int ump_utf8_encode(int character, char bytes[4])
{
    static const int lead[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (int i = more; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(lead[more] | character);
    return more + 1;
}

int ump_utf8_width(const char *text, int length)
{
    int width = 0;
    for (const char *end = text + length; text < end && *text;) {
        int character = ump_utf8_next(&text);
        bool combining = character >= 0x300 && character <= 0x36F;
        bool wide = (character >= 0x2E80 && character <= 0xD7A3) || character >= 0x1F300;
        width += !combining + wide;
    }
    return width;
}

bool ump_is_dash(int character)
{
    return character == '-' || (character >= 0x2010 && character <= 0x2015) || character == 0x2212;
}

bool ump_is_space(int character)
{
    return character == ' ' || (character >= '\t' && character <= '\r') || character == 0xA0 ||
           (character >= 0x2000 && character <= 0x200B) || character == 0x202F ||
           character == 0xFEFF;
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

bool ump_is_control(int character)
{
    bool reverses_text = (character >= 0x202A && character <= 0x202E) ||
                         (character >= 0x2066 && character <= 0x2069);
    return character < ' ' || (character >= 0x7F && character < 0xA0) || reverses_text;
}
