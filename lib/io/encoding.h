/* Text as people save it: UTF-8 with or without a byte-order mark, UTF-16, or Windows-1252.
 * This chooses among them, and the system converts. */
#ifndef UMP_IO_ENCODING_H
#define UMP_IO_ENCODING_H

#include "base/text.h"
#include "io/platform.h"

/* The encoding of a file that starts so, and the length of its byte-order mark. Windows-1252 is
 * taken for UTF-8 here, since only ump_put_as_utf8 can tell. */
ump_encoding ump_choose_encoding(const char *start, size_t size, size_t *mark);

/* Whether the bytes end with the first half of a pair of UTF-16 units. */
bool ump_ends_in_half(ump_encoding encoding, const char *bytes, size_t size);

/* Appends a string as UTF-8. If it is not that already, it is taken to be Windows-1252. False if
 * the system cannot convert that. */
bool ump_put_as_utf8(ump_text *text, const char *string);

/* For a file that the system has no converter for. */
bool ump_fail_encoding(ump_error **error, const char *name, ump_encoding encoding);

#endif
