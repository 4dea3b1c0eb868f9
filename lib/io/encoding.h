/* Text as people save it: UTF-8 with or without a byte-order mark, UTF-16, or Windows-1252. */
#ifndef UMP_IO_ENCODING_H
#define UMP_IO_ENCODING_H

#include "base/text.h"

typedef enum ump_encoding { UMP_UNDECIDED, UMP_BYTES, UMP_UTF16_LE, UMP_UTF16_BE } ump_encoding;

typedef struct ump_decoder {
    ump_encoding encoding;
    int high_surrogate;
} ump_decoder;

/* Appends the next part of a file, less any byte-order mark and with UTF-16 made UTF-8. Every part
 * but the last must be of even size. False if it is not text at all. */
bool ump_decode(ump_decoder *decoder, const char *bytes, size_t size, ump_text *text);

/* Appends a string as UTF-8. If it is not that already, it is taken to be Windows-1252. */
void ump_put_as_utf8(ump_text *text, const char *string);

#endif
