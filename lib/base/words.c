#include "base/words.h"

#include "base/number.h"
#include "base/utf8.h"

#include <string.h>

/* The quote that opens a word or its value, if one closes it. Any other is a sign for inches. */
static const char *find_quoted(const char *word)
{
    const char *quote = word + strcspn(word, " \t\r\n\"");
    return *quote == '"' && (quote == word || quote[-1] == '=') && strchr(quote + 1, '"') ? quote
                                                                                          : NULL;
}

void ump_unquote_word(char *word)
{
    const char *quote = find_quoted(word);
    size_t length = strlen(word);
    if (!quote || word[length - 1] != '"')
        return;
    size_t start = (size_t)(quote - word);
    word[length - 1] = '\0';
    memmove(word + start, quote + 1, length - start - 1);
}

/* The length of the next word. A fraction after a space belongs to it, as in "range=7 1/2". */
static size_t word_length(const char *text)
{
    const char *spaces = " \t\r\n";
    const char *quote = find_quoted(text);
    size_t length = quote ? (size_t)(strchr(quote + 1, '"') - text) : 0;
    length += strcspn(text + length, spaces);
    const char *next = text + length + strspn(text + length, spaces);
    const char *after = next;
    ump_number number;
    if (length && ump_is_digit(text[length - 1]) && ump_scan_number(&after, &number) &&
        number.value > 0 && number.value < 1)
        return (size_t)(next - text) + strcspn(next, spaces);
    return length;
}

const char *ump_next_word(const char **line, size_t *length)
{
    const char *start = ump_skip_spaces(*line);
    *length = word_length(start);
    *line = ump_skip_spaces(start + *length);
    return start;
}

void ump_join_word(ump_text *line, int start)
{
    for (int at = start; at < line->length; at++) {
        at += (int)word_length(line->bytes + at);
        if (line->bytes[at] == ' ' && *ump_skip_spaces(line->bytes + at))
            line->bytes[at] = '-';
    }
}

static const char opening_quote[] = "\xE2\x80\x9C";
static const char closing_quote[] = "\xE2\x80\x9D";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A quote counts only at the start of a word, since elsewhere it is an inch mark. */
static const char *read_word(const char *text, ump_text *word)
{
    bool curly = starts_with(text, opening_quote);
    if (*text != '"' && !curly) {
        size_t length;
        const char *start = ump_next_word(&text, &length);
        ump_text_write(word, start, length);
        return text;
    }
    const char *end = curly ? closing_quote : "\"";
    for (text += strlen(end); *text && !starts_with(text, end); text++) {
        text += text[0] == '\\' && (text[1] == '"' || text[1] == '\\');
        ump_text_write(word, text, 1);
    }
    text += *text ? strlen(end) : 0;
    return *text == '=' ? read_word(text, word) : text;
}

void ump_split_words(const char *text, ump_grid *words)
{
    ump_text word = {0};
    ump_grid_clear(words);
    ump_grid_add_row(words, 0);
    for (text = ump_skip_spaces(text); *text; text = ump_skip_spaces(text)) {
        ump_text_cut(&word, 0);
        text = read_word(text, &word);
        ump_grid_add(words, "%s", ump_text_string(&word));
    }
    ump_text_release(&word, &words->text);
}

void ump_write_word(const char *word, ump_text *text)
{
    bool plain = *word && *word != '"' && !starts_with(word, opening_quote);
    for (const char *at = word; *at;)
        plain &= !ump_is_space(ump_utf8_next(&at));
    ump_text_put(text, plain ? "" : "\"");
    for (; *word; word++) {
        ump_text_put(text, !plain && (*word == '"' || *word == '\\') ? "\\" : "");
        ump_text_write(text, word, 1);
    }
    ump_text_put(text, plain ? "" : "\"");
}
