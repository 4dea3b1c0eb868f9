#include "study/command_line.h"

#include <string.h>

static void write_word(const char *word, size_t length, bool quoted, ump_text *text)
{
    ump_text_put(text, quoted ? " '" : " ");
    for (const char *end = word + length; word < end; word++)
        ump_text_write(text, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    ump_text_put(text, quoted ? "'" : "");
}

void ump_write_shell_words(const char *words, ump_text *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
    while (*(words += strspn(words, " "))) {
        size_t length = strcspn(words, " ");
        write_word(words, length, strspn(words, plain) < length, text);
        words += length;
    }
}

static void write_option(const char *option, const ump_change *change, ump_text *text)
{
    ump_text value = {0};
    ump_text_put(&value, change->key ? change->key : "");
    ump_text_put(&value, change->key && change->value ? "=" : "");
    ump_text_put(&value, change->value ? change->value : "");
    const char *word = ump_text_string(&value);
    ump_text_put(text, option);
    write_word(word, strlen(word), strpbrk(word, " \t'\"\\$`!&|;<>()[]{}*?~#"), text);
    ump_text_release(&value, text);
}

void ump_write_rules_option(const ump_rules *rules, ump_text *text)
{
    const char *path = ump_json_text(rules->document, "path");
    if (*path)
        write_option(" --rules", &(ump_change){.value = path}, text);
}

static bool can_be_typed(const ump_change_list *list)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i].text || list->items[i].json)
            return false;
    return true;
}

void ump_write_against_options(const ump_change_list *in_force, const ump_change_list *against,
                               ump_text *text)
{
    static const char *const options[] = {[UMP_VARIANT_CHANGE] = "--variant",
                                          [UMP_CHART_CHANGE] = "--chart",
                                          [UMP_SETTING_CHANGE] = "--set"};
    if (against->count != 1 || against->strict || !can_be_typed(against) || !can_be_typed(in_force))
        return;
    for (int i = 0; i < in_force->count; i++) {
        write_option(options[in_force->items[i].kind], &in_force->items[i], text);
        ump_text_put(text, " ");
    }
    ump_text_put(text, in_force->strict ? "--strict " : "");
    write_option("--against", &against->items[0], text);
}
