#include "base/text.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

bool ump_text_reserve(ump_text *text, size_t length)
{
    text->failed = text->failed || length > INT_MAX / 4 ||
                   !UMP_RESERVE(text->bytes, text->capacity, text->length + (int)length + 1);
    return !text->failed;
}

ump_text *ump_text_next_sentence(ump_text *text)
{
    ump_text_put(text, text->length ? ". " : "");
    return text;
}

void ump_text_repeat(ump_text *text, const char *string, int times)
{
    for (int i = 0; i < times; i++)
        ump_text_put(text, string);
}

static int last_line_width(const ump_text *text)
{
    int start = text->length;
    while (start > 0 && text->bytes[start - 1] != '\n')
        start--;
    return ump_utf8_width(ump_text_string(text) + start, text->length - start);
}

void ump_text_pad(ump_text *text, int column)
{
    ump_text_repeat(text, " ", column - last_line_width(text));
}

void ump_text_wrap(ump_text *text, const char *words, int indent, int width)
{
    for (bool first = true; *words; first = false) {
        int length = (int)strcspn(words, " ");
        if (!first && last_line_width(text) + 1 + ump_utf8_width(words, length) > width) {
            ump_text_put(text, "\n");
            ump_text_pad(text, indent);
        } else if (!first) {
            ump_text_put(text, " ");
        }
        ump_text_add(text, "%.*s", length, words);
        words += length;
        words += strspn(words, " ");
    }
    ump_text_put(text, "\n");
}

void ump_text_capitalize(ump_text *text, int offset)
{
    if (offset < text->length && text->bytes[offset] >= 'a' && text->bytes[offset] <= 'z')
        text->bytes[offset] += 'A' - 'a';
}

const char *ump_text_string(const ump_text *text)
{
    return text->bytes ? text->bytes : "";
}

void ump_text_cut(ump_text *text, int length)
{
    if (length < text->length) {
        text->length = length;
        text->real_end = text->real_end > length ? 0 : text->real_end;
        text->bytes[length] = '\0';
    }
}

char *ump_text_take(ump_text *text, ump_error **error)
{
    ump_text_put(text, "");
    if (text->failed) {
        ump_text_free(text);
        ump_fail_memory(error);
        return NULL;
    }
    char *string = text->bytes;
    *text = (ump_text){0};
    return string;
}

void ump_text_release(ump_text *part, ump_text *whole)
{
    whole->failed |= part->failed;
    ump_text_free(part);
}

bool ump_text_end(ump_text *text, ump_error **error)
{
    bool whole = !text->failed || ump_fail_memory(error);
    ump_text_free(text);
    return whole;
}

void ump_text_free(ump_text *text)
{
    free(text->bytes);
    *text = (ump_text){0};
}
