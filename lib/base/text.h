/* A growing string. Running out of memory is remembered, and reported once by ump_text_take. */
#ifndef UMP_BASE_TEXT_H
#define UMP_BASE_TEXT_H

#include <stdarg.h>
#include <string.h>
#include <umpire/ruleset.h>

enum { UMP_PAGE_WIDTH = 80 };

typedef struct ump_text {
    char *bytes;
    int length, capacity;
    bool failed;
    int real_start, real_end; /* of the last real that a format wrote, to tell it from text */
} ump_text;

/* Makes room for `length` more bytes. False if the text has failed. */
bool ump_text_reserve(ump_text *text, size_t length);

/* Appends bytes as they are. */
static inline void ump_text_write(ump_text *text, const char *bytes, size_t length)
{
    bool fits = !text->failed && length < (size_t)(text->capacity - text->length);
    if (!fits && !ump_text_reserve(text, length))
        return;
    memcpy(text->bytes + text->length, bytes, length);
    text->length += (int)length;
    text->bytes[text->length] = '\0';
}

static inline void ump_text_put(ump_text *text, const char *string)
{
    ump_text_write(text, string, strlen(string));
}

void ump_text_repeat(ump_text *text, const char *string, int times);

/* Appends as printf does, with the differences that UMP_SAY lists. Since "%s" spells out control
 * characters and malformed bytes, users' text cannot drive a terminal or spoil JSON. */
void ump_text_add(ump_text *text, const char *format, ...) UMP_PRINTF(2);
void ump_text_addv(ump_text *text, const char *format, va_list arguments);

/* Ends the sentence before, if there is one, and returns the text for the next. */
ump_text *ump_text_next_sentence(ump_text *text);

/* Appends `words` and a newline, wrapped at `width` columns, with later lines indented. */
void ump_text_wrap(ump_text *text, const char *words, int indent, int width);

/* Appends spaces until the last line is `column` wide. */
void ump_text_pad(ump_text *text, int column);

/* Makes a capital of the letter at `offset`. */
void ump_text_capitalize(ump_text *text, int offset);

/* Never NULL. */
const char *ump_text_string(const ump_text *text);

/* Cuts the text back to `length` bytes. */
void ump_text_cut(ump_text *text, int length);

/* Hands the string to the caller and leaves the text empty. */
char *ump_text_take(ump_text *text, ump_error **error);

/* Frees a scratch text that went into `whole`, which inherits its failure. */
void ump_text_release(ump_text *part, ump_text *whole);

/* Frees a scratch text that has been read. If it was cut short, adds the fault and returns false.
 */
bool ump_text_end(ump_text *text, ump_error **error);

/* For a text that nothing read, or whose failure is checked apart. */
void ump_text_free(ump_text *text);

#endif
