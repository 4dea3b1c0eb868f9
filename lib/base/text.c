#include "base/text.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ump_text_write(ump_text *text, const char *bytes, size_t length)
{
    if (text->failed || length > INT_MAX / 4 ||
        !UMP_RESERVE(text->bytes, text->capacity, text->length + (int)length + 1)) {
        text->failed = true;
        return;
    }
    memcpy(text->bytes + text->length, bytes, length);
    text->length += (int)length;
    text->bytes[text->length] = '\0';
}

void ump_text_put(ump_text *text, const char *string)
{
    ump_text_write(text, string, strlen(string));
}

void ump_text_repeat(ump_text *text, const char *string, int times)
{
    for (int i = 0; i < times; i++)
        ump_text_put(text, string);
}

/* A negative `limit` is none. */
static void put_safely(ump_text *text, const char *string, int limit)
{
    for (const char *at = string; *at && (limit < 0 || at - string < limit);) {
        const char *start = at;
        int character = ump_utf8_next(&at);
        if (ump_is_control(character)) {
            char escape[16];
            int code = character == UMP_BAD_CHARACTER ? (unsigned char)*start : character;
            (void)snprintf(escape, sizeof escape, "<%02X>", (unsigned)code);
            ump_text_put(text, escape);
        } else {
            ump_text_write(text, start, (size_t)(at - start));
        }
    }
}

/* The locale's decimal mark is whatever else stands among the digits. */
static void put_number(ump_text *text, const char *printed)
{
    const char *plain = "0123456789abcdefin+- ";
    size_t whole = strspn(printed, plain);
    ump_text_write(text, printed, whole);
    if (printed[whole]) {
        ump_text_put(text, ".");
        ump_text_put(text, printed + whole + strcspn(printed + whole, plain));
    }
}

/* Writes the conversion that `format` starts with, and returns what follows it. */
static const char *convert(ump_text *text, const char *format, va_list *arguments, bool *singular)
{
    char conversion[16] = "";
    char printed[400] = "";
    size_t length = 1 + strspn(format + 1, "+-.*0123456789l");
    if (!format[length] || length + 2 > sizeof conversion)
        return format + length;
    memcpy(conversion, format, length + 1);

    char kind = format[length];
    if (kind == 's') {
        int limit = strchr(conversion, '*') ? va_arg(*arguments, int) : -1;
        put_safely(text, va_arg(*arguments, const char *), limit);
    } else if (kind == '%') {
        ump_text_put(text, "%");
    } else if (kind == 'g' || kind == 'f') {
        double value = va_arg(*arguments, double);
        *singular = value == 1;
        (void)snprintf(printed, sizeof printed, length == 1 ? "%.7g" : conversion, value);
    } else if (strchr(conversion, 'l')) {
        long long value = va_arg(*arguments, long long);
        *singular = value == 1;
        (void)snprintf(printed, sizeof printed, conversion, value);
    } else {
        int value = va_arg(*arguments, int);
        *singular = value == 1;
        (void)snprintf(printed, sizeof printed, conversion, value);
    }
    put_number(text, printed);
    return format + length + 1;
}

/* Writes one form of "{man|men}". Any other brace is plain text. */
static const char *agree(ump_text *text, const char *brace, bool singular)
{
    const char *bar = brace + 1 + strcspn(brace + 1, "{|}%");
    const char *end = *bar == '|' ? strchr(bar, '}') : NULL;
    if (!end) {
        ump_text_put(text, "{");
        return brace + 1;
    }
    if (singular)
        ump_text_write(text, brace + 1, (size_t)(bar - brace - 1));
    else
        ump_text_write(text, bar + 1, (size_t)(end - bar - 1));
    return end + 1;
}

void ump_text_addv(ump_text *text, const char *format, va_list arguments)
{
    va_list rest;
    va_copy(rest, arguments);
    bool singular = false;
    while (*format) {
        size_t plain = strcspn(format, "%{");
        ump_text_write(text, format, plain);
        format += plain;
        if (*format == '%')
            format = convert(text, format, &rest, &singular);
        else if (*format == '{')
            format = agree(text, format, singular);
    }
    va_end(rest);
}

void ump_text_add(ump_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(text, format, arguments);
    va_end(arguments);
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
        put_safely(text, words, length);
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
