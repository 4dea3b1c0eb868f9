#include "io/encoding.h"

#include "base/error.h"
#include "base/utf8.h"

#include <string.h>

/* Without a mark, UTF-16 shows by its zero bytes. */
ump_encoding ump_choose_encoding(const char *start, size_t size, size_t *mark)
{
    const unsigned char *bytes = (const unsigned char *)start;
    *mark = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (size >= 2 && bytes[0] + bytes[1] == 0xFF + 0xFE)
        *mark = 2;
    else if (size < 2 || !bytes[0] == !bytes[1])
        return UMP_UTF8;
    return bytes[0] > bytes[1] ? UMP_UTF16_LE : UMP_UTF16_BE;
}

bool ump_ends_in_half(ump_encoding encoding, const char *bytes, size_t size)
{
    return encoding != UMP_UTF8 && size >= 2 && size % 2 == 0 &&
           (bytes[size - 2 + (encoding == UMP_UTF16_LE)] & 0xFC) == 0xD8;
}

bool ump_put_as_utf8(ump_text *text, const char *string)
{
    if (!ump_is_utf8(string))
        return ump_convert(UMP_WINDOWS_1252, string, strlen(string), text);
    ump_text_put(text, string);
    return true;
}

bool ump_fail_encoding(ump_error **error, const char *name, ump_encoding encoding)
{
    return ump_fail(error, UMP_ERROR_FILE, name,
                    "is in %s, which this system cannot convert. Save it as UTF-8",
                    encoding == UMP_WINDOWS_1252 ? "Windows-1252" : "UTF-16");
}
