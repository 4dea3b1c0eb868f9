/* Changes a script by whole words and lines. Changes to bytes alone would seldom get past Lua's
 * parser, which is not ours to test. */
#include "base/memory.h"
#include "dice/generator.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_PIECE = 256 };

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

struct span {
    size_t start, end;
};

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_';
}

static bool is_in_value(uint8_t byte)
{
    return is_in_word(byte) || byte == '.' || byte == '"';
}

static bool is_in_line(uint8_t byte)
{
    return byte != '\n';
}

/* A run of such bytes, chosen at random. */
static struct span some_span(ump_generator *dice, const uint8_t *bytes, size_t size,
                             bool (*is_in)(uint8_t))
{
    size_t at = (size_t)ump_generator_below(dice, (uint32_t)size);
    while (at < size && !is_in(bytes[at]))
        at++;
    struct span span = {at, at};
    while (span.start > 0 && is_in(bytes[span.start - 1]))
        span.start--;
    while (span.end < size && is_in(bytes[span.end]))
        span.end++;
    return span;
}

static const char *odd_value(ump_generator *dice)
{
    /* clang-format off */
    static const char *const odd[] = {
        "nil", "true", "false", "{}", "{{}}", "\"\"", "\"\\xff\\0\"", "\"%s%n\"", "0", "1", "2", "-1",
        "0.5", "100", "1000", "1000000", "2147483647", "-2147483648", "(1 << 63)", "1e300", "(0/0)",
        "math.huge", "p", "out", "base", "base(p)", "again()", "figures", "tables", "actions",
        "charts", "string", "roll(\"d6\")", "{1, 2, 3}", "function() end", "\"d{a,b}\"", "\"9d100\""};
    /* clang-format on */
    return odd[ump_generator_below(dice, UMP_LENGTH(odd))];
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    static bool (*const kinds[])(uint8_t) = {is_in_word, is_in_value, is_in_value, is_in_line};
    ump_generator dice = ump_generator_seeded(seed);
    int way = ump_generator_below(&dice, UMP_LENGTH(kinds) + 1);
    if (!size || way == UMP_LENGTH(kinds))
        return LLVMFuzzerMutate(bytes, size, capacity);
    struct span old = some_span(&dice, bytes, size, kinds[way]);
    struct span other = some_span(&dice, bytes, size, kinds[way]);
    const char *odd = way == 1 ? odd_value(&dice) : NULL;
    size_t length = odd ? strlen(odd) : other.end - other.start;
    if (kinds[way] == is_in_line && ump_generator_below(&dice, 2))
        old.end = old.start;
    size_t new_size = size - (old.end - old.start) + length;
    if (length > LONGEST_PIECE || new_size > capacity)
        return LLVMFuzzerMutate(bytes, size, capacity);
    uint8_t piece[LONGEST_PIECE];
    for (size_t i = 0; i < length; i++)
        piece[i] = odd ? (uint8_t)odd[i] : bytes[other.start + i];
    memmove(bytes + old.start + length, bytes + old.end, size - old.end);
    memcpy(bytes + old.start, piece, length);
    return new_size;
}
