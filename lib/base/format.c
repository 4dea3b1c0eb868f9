/* printf into a growing string. The C library writes all but the plainest numbers. */
#include "base/text.h"

#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { WIDEST = INT_MAX / 16, LONG_LONG = 'q', CHAR = 'H' };

typedef struct conversion {
    char flags[8];
    int width;     /* negative to pad on the right */
    int precision; /* negative if there is none */
    char size;     /* the letter of the argument's type, or LONG_LONG or CHAR */
    char kind;
    union {
        long long whole;
        double real;
        long double long_real;
        void *pointer;
    };
} conversion;

static int read_amount(const char **at, va_list *arguments)
{
    int amount = 0;
    if (**at == '*') {
        ++*at;
        amount = va_arg(*arguments, int);
    } else {
        for (; ump_is_digit(**at); ++*at)
            amount = ump_min(amount, WIDEST) * 10 + (**at - '0');
    }
    return ump_max(ump_min(amount, WIDEST), -WIDEST);
}

/* Reads from just after the percent sign, and returns where the conversion's letter stands. */
static const char *read_conversion(const char *at, va_list *arguments, conversion *wanted)
{
    /* An apostrophe asks for the locale's grouping of digits, and we have none. */
    for (int count = 0; *at && *at <= '0' && strchr("-+ #0'", *at); at++)
        if (*at != '\'' && !strchr(wanted->flags, *at))
            wanted->flags[count++] = *at;
    wanted->width = read_amount(&at, arguments);
    if (*wanted->flags && strchr(wanted->flags, '-'))
        wanted->width = -abs(wanted->width);
    wanted->precision = -1;
    if (*at == '.') {
        at++;
        wanted->precision = read_amount(&at, arguments);
    }
    if (*at == 'l' || *at == 'h' || *at == 'j' || *at == 'z' || *at == 't' || *at == 'L')
        wanted->size = *at++;
    if ((*at == 'l' || *at == 'h') && *at == wanted->size)
        wanted->size = *at++ == 'l' ? LONG_LONG : CHAR;
    wanted->kind = *at;
    return at;
}

// NOLINTBEGIN(bugprone-branch-clone): which of these types are alike depends on the platform
static long long read_whole(char size, bool has_sign, va_list *arguments)
{
#define READ(with_sign, without) \
    (has_sign ? (long long)va_arg(*arguments, with_sign) : (long long)va_arg(*arguments, without))
    switch (size) {
    case CHAR:
        return has_sign ? (signed char)va_arg(*arguments, int)
                        : (unsigned char)va_arg(*arguments, int);
    case 'h':
        return has_sign ? (short)va_arg(*arguments, int) : (unsigned short)va_arg(*arguments, int);
    case 'l':
        return READ(long, unsigned long);
    case LONG_LONG:
    case 'L':
        return READ(long long, unsigned long long);
    case 'j':
        return READ(intmax_t, uintmax_t);
    case 'z':
    case 't':
        return READ(ptrdiff_t, size_t);
    default:
        return READ(int, unsigned);
    }
#undef READ
}
// NOLINTEND(bugprone-branch-clone)

static bool is_real(char kind)
{
    return strchr("fFeEgGaA", kind);
}

static int print_number(char *buffer, size_t size, const conversion *number)
{
    char format[sizeof number->flags + 8] = "%";
    char *at = format + 1;
    for (const char *flag = number->flags; *flag; flag++)
        *at++ = *flag;
    bool real = is_real(number->kind);
    const char *rest = number->kind == 'p'   ? "*"
                       : !real               ? "*.*ll"
                       : number->size == 'L' ? "*.*L"
                                             : "*.*";
    while (*rest)
        *at++ = *rest++;
    *at = number->kind;

    if (number->kind == 'p')
        return snprintf(buffer, size, format, number->width, number->pointer);
    if (!real)
        return snprintf(buffer, size, format, number->width, number->precision, number->whole);
    if (number->size == 'L')
        return snprintf(buffer, size, format, number->width, number->precision, number->long_real);
    return snprintf(buffer, size, format, number->width, number->precision, number->real);
}

static bool is_in_a_number(char byte)
{
    int letter = byte | 0x20;
    return ump_is_digit(byte) || (letter >= 'a' && letter <= 'z') || byte == '-' || byte == '+' ||
           byte == ' ' || byte == '(' || byte == ')';
}

/* The locale's decimal mark, of one byte or more, is whatever else stands among the digits. */
static void put_with_point(ump_text *text, const char *printed)
{
    const char *at = printed;
    while (is_in_a_number(*at))
        at++;
    ump_text_write(text, printed, (size_t)(at - printed));
    if (!*at)
        return;
    while (*at && !is_in_a_number(*at))
        at++;
    ump_text_write(text, ".", 1);
    ump_text_put(text, at);
}

static void put_number(ump_text *text, const conversion *number)
{
    char usual[64];
    int length = print_number(usual, sizeof usual, number);
    char *large = length >= (int)sizeof usual ? malloc((size_t)length + 1) : NULL;
    if (large)
        print_number(large, (size_t)length + 1, number);
    if (length < 0 || (length >= (int)sizeof usual && !large))
        text->failed = true;
    else
        put_with_point(text, large ? large : usual);
    free(large);
}

/* A plain whole number is most of what is written, and needs none of snprintf's work. */
static void put_whole(ump_text *text, const conversion *number)
{
    if (number->kind != 'd' || number->whole < 0 || *number->flags || number->width ||
        number->precision >= 0) {
        put_number(text, number);
        return;
    }
    char digits[20];
    size_t first = sizeof digits;
    long long rest = number->whole;
    do
        digits[--first] = (char)('0' + rest % 10);
    while (rest /= 10);
    ump_text_write(text, digits + first, sizeof digits - first);
}

static void spell_out(ump_text *text, int code)
{
    ump_text_add(text, "<%02X>", (unsigned)code);
}

/* A negative `limit` is none. A character that it cuts in two is written whole. */
static void put_safely(ump_text *text, const char *string, int limit)
{
    const char *at = string;
    const char *unwritten = string;
    while ((limit < 0 || at - string < limit) && *at) {
        const char *start = at;
        int character = ump_utf8_next(&at);
        if (ump_is_control(character)) {
            ump_text_write(text, unwritten, (size_t)(start - unwritten));
            spell_out(text, character == UMP_BAD_CHARACTER ? (unsigned char)*start : character);
            unwritten = at;
        }
    }
    ump_text_write(text, unwritten, (size_t)(at - unwritten));
}

static void put_character(ump_text *text, int character)
{
    char bytes[5] = "";
    if (character <= 0 || character > 0x10FFFF) {
        spell_out(text, character);
        return;
    }
    ump_utf8_encode(character, bytes);
    put_safely(text, bytes, -1);
}

static void put_wide(ump_text *text, const wchar_t *string, int limit)
{
    for (int start = text->length; (limit < 0 || text->length - start < limit) && *string;)
        put_character(text, (int)*string++);
}

/* Pads what has been written since `start`. */
static void pad(ump_text *text, int start, int width)
{
    int length = text->length - start;
    int missing = abs(width) - length;
    ump_text_repeat(text, " ", missing);
    if (width > 0 && missing > 0 && !text->failed) {
        memmove(text->bytes + start + missing, text->bytes + start, (size_t)length);
        memset(text->bytes + start, ' ', (size_t)missing);
    }
}

static void put_text(ump_text *text, const conversion *wanted, va_list *arguments)
{
    int start = text->length;
    if (wanted->kind == 'c') {
        int character = va_arg(*arguments, int);
        if (wanted->size == 'l' || (unsigned char)character < 0x80)
            put_character(text, wanted->size == 'l' ? character : (unsigned char)character);
        else
            spell_out(text, (unsigned char)character);
    } else if (wanted->size == 'l') {
        const wchar_t *string = va_arg(*arguments, const wchar_t *);
        put_wide(text, string ? string : L"(null)", wanted->precision);
    } else {
        const char *string = va_arg(*arguments, const char *);
        put_safely(text, string ? string : "(null)", wanted->precision);
    }
    if (wanted->width)
        pad(text, start, wanted->width);
}

/* Returns whether it is 1. */
static bool put_real(ump_text *text, conversion *real, va_list *arguments)
{
    if (real->size == 'L')
        real->long_real = va_arg(*arguments, long double);
    else
        real->real = va_arg(*arguments, double);
    text->real_start = text->length;
    put_number(text, real);
    text->real_end = text->length;
    return real->size == 'L' ? real->long_real == 1 : real->real == 1;
}

/* Writes the conversion that `format` starts with, and returns what follows it. */
static const char *convert(ump_text *text, const char *format, va_list *arguments, bool *singular)
{
    conversion wanted = {.flags = ""};
    const char *letter = read_conversion(format + 1, arguments, &wanted);
    if (format[1] == 'g')
        wanted.precision = 7;

    char kind = wanted.kind;
    if (kind == 's' || kind == 'c') {
        put_text(text, &wanted, arguments);
    } else if (kind && strchr("diouxX", kind)) {
        wanted.whole = read_whole(wanted.size, kind == 'd' || kind == 'i', arguments);
        *singular = wanted.whole == 1;
        put_whole(text, &wanted);
    } else if (kind && is_real(kind)) {
        *singular = put_real(text, &wanted, arguments);
    } else if (kind == 'p') {
        wanted.pointer = va_arg(*arguments, void *);
        put_number(text, &wanted);
    } else if (kind == '%') {
        ump_text_put(text, "%");
    } else {
        /* There is no telling where the later arguments lie, so none is read. */
        put_safely(text, format, -1);
        return "";
    }
    return letter + 1;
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
