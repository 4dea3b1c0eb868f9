#include "io/encoding.h"

#include "base/utf8.h"

#include <string.h>

enum { REPLACEMENT = 0xFFFD };

/* Where Windows-1252 differs from Latin-1: 0x80 to 0x9F. */
static const unsigned short windows_1252[32] = {
    0x20AC,      REPLACEMENT, 0x201A, 0x0192, 0x201E, 0x2026,      0x2020, 0x2021,
    0x02C6,      0x2030,      0x0160, 0x2039, 0x0152, REPLACEMENT, 0x017D, REPLACEMENT,
    REPLACEMENT, 0x2018,      0x2019, 0x201C, 0x201D, 0x2022,      0x2013, 0x2014,
    0x02DC,      0x2122,      0x0161, 0x203A, 0x0153, REPLACEMENT, 0x017E, 0x0178};

static void put_character(ump_text *text, int character)
{
    char bytes[4];
    ump_text_write(text, bytes, (size_t)ump_utf8_encode(character, bytes));
}

/* Returns the length of the byte-order mark. Without one, UTF-16 shows by its zero bytes. */
static size_t detect(ump_decoder *decoder, const unsigned char *bytes, size_t size)
{
    decoder->encoding = UMP_BYTES;
    if (size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0)
        return 3;
    if (size < 2)
        return 0;
    bool marked = bytes[0] + bytes[1] == 0xFF + 0xFE;
    if (marked || !bytes[0] != !bytes[1])
        decoder->encoding = bytes[0] > bytes[1] ? UMP_UTF16_LE : UMP_UTF16_BE;
    return marked ? 2 : 0;
}

static bool decode_utf16(ump_decoder *decoder, const unsigned char *bytes, size_t size,
                         ump_text *text)
{
    int high_byte = decoder->encoding == UMP_UTF16_LE;
    for (size_t at = 0; at + 1 < size; at += 2) {
        int unit = bytes[at + high_byte] << 8 | bytes[at + !high_byte];
        int high = decoder->high_surrogate;
        decoder->high_surrogate = unit >> 10 == 0xD800 >> 10 ? unit : 0;
        if (unit == 0)
            return false;
        if (unit >> 10 == 0xDC00 >> 10)
            put_character(text,
                          high ? 0x10000 + ((high & 0x3FF) << 10 | (unit & 0x3FF)) : REPLACEMENT);
        else if (!decoder->high_surrogate)
            put_character(text, unit);
    }
    return true;
}

bool ump_decode(ump_decoder *decoder, const char *bytes, size_t size, ump_text *text)
{
    if (decoder->encoding == UMP_UNDECIDED) {
        size_t mark = detect(decoder, (const unsigned char *)bytes, size);
        bytes += mark;
        size -= mark;
    }
    if (decoder->encoding != UMP_BYTES)
        return decode_utf16(decoder, (const unsigned char *)bytes, size, text);
    ump_text_write(text, bytes, size);
    return !memchr(bytes, '\0', size);
}

void ump_put_as_utf8(ump_text *text, const char *string)
{
    const char *at = string;
    int character;
    while ((character = ump_utf8_next(&at)) > 0)
        continue;
    if (character != UMP_BAD_CHARACTER) {
        ump_text_put(text, string);
        return;
    }
    for (const unsigned char *byte = (const unsigned char *)string; *byte; byte++)
        put_character(text, *byte >= 0x80 && *byte < 0xA0 ? windows_1252[*byte - 0x80] : *byte);
}
