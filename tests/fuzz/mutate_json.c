/* Changes an object of JSON within an input, and leaves it well formed. Changes to bytes alone
 * would seldom get past jansson, which is not ours to test. */
#include "base/memory.h"
#include "dice/generator.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MOST_SPOTS = 4096, LONGEST_STRING = 2048 };

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

/* A member of an object, or with no `key`, an element of an array. */
struct spot {
    json_t *parent, *value;
    const char *key;
    size_t index;
};

struct mutation {
    ump_generator dice;
    struct spot spots[MOST_SPOTS];
    int count;
};

static int below(struct mutation *mutation, int count)
{
    return ump_generator_below(&mutation->dice, (uint32_t)count);
}

static void list_spots(struct mutation *mutation, json_t *parent)
{
    void *at = json_object_iter(parent);
    for (size_t i = 0; (at || i < json_array_size(parent)) && mutation->count < MOST_SPOTS; i++) {
        json_t *value = at ? json_object_iter_value(at) : json_array_get(parent, i);
        mutation->spots[mutation->count++] =
            (struct spot){parent, value, json_object_iter_key(at), i};
        list_spots(mutation, value);
        at = json_object_iter_next(parent, at);
    }
}

/* NULL if the result is not UTF-8. */
static json_t *mutated_string(const char *text)
{
    char bytes[LONGEST_STRING];
    (void)snprintf(bytes, sizeof bytes, "%s", text);
    size_t size = LLVMFuzzerMutate((uint8_t *)bytes, strlen(bytes), sizeof bytes - 1);
    bytes[size] = '\0';
    return json_string(bytes);
}

static json_t *odd_value(struct mutation *mutation)
{
    static const char *const odd[] = {
        "null", "true", "false",   "[]",   "{}",  "\"\"",       "[[]]",       "0",
        "1",    "-1",   "2",       "0.5",  "99",  "100",        "-100",       "240",
        "1000", "1e-9", "1000000", "1e30", "7.5", "2147483647", "4294967297", "-2147483648"};
    return json_loads(odd[below(mutation, UMP_LENGTH(odd))], JSON_DECODE_ANY, NULL);
}

static json_t *changed_value(struct mutation *mutation, json_t *value, json_t *other)
{
    int way = below(mutation, 6);
    if (way == 0)
        return json_deep_copy(other);
    if (way > 1 && json_is_string(value))
        return mutated_string(json_string_value(value));
    if (way > 2 && json_is_number(value))
        return json_integer(below(mutation, 24) - 2);
    return odd_value(mutation);
}

/* Takes over `value`, and `key` if the parent is an object. */
static void add(json_t *parent, json_t *key, json_t *value)
{
    if (json_is_array(parent))
        json_array_append_new(parent, value);
    else
        json_object_set_new(parent, json_string_value(key), value);
    json_decref(key);
}

static void mutate(struct mutation *mutation)
{
    const struct spot *spot = &mutation->spots[below(mutation, mutation->count)];
    const struct spot *other = &mutation->spots[below(mutation, mutation->count)];
    switch (below(mutation, 8)) {
    case 0:
        if (spot->key)
            json_object_del(spot->parent, spot->key);
        else
            json_array_remove(spot->parent, spot->index);
        break;
    case 1:
        add(spot->parent, json_string(other->key), json_deep_copy(other->value));
        break;
    case 2:
        add(spot->parent, mutated_string(spot->key ? spot->key : ""), json_deep_copy(spot->value));
        break;
    default:
        if (spot->key)
            json_object_set_new(spot->parent, spot->key,
                                changed_value(mutation, spot->value, other->value));
        else
            json_array_set_new(spot->parent, spot->index,
                               changed_value(mutation, spot->value, other->value));
    }
}

/* Where one of the lines that open an object starts, or `size` if none does. */
static size_t choose_start(struct mutation *mutation, const uint8_t *bytes, size_t size)
{
    size_t start = size;
    int seen = 0;
    for (size_t at = 0; at < size; at++)
        if (bytes[at] == '{' && (at == 0 || bytes[at - 1] == '\n') && below(mutation, ++seen) == 0)
            start = at;
    return start;
}

/* A journal's line ends with its checksum. */
static void keep_sum_last(json_t *object)
{
    json_t *sum = json_incref(json_object_get(object, "sum"));
    if (json_object_del(object, "sum") == 0)
        json_object_set_new(object, "sum", sum);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    static struct mutation mutation;
    mutation.dice = ump_generator_seeded(seed);
    mutation.count = 0;
    size_t start = below(&mutation, 4) ? choose_start(&mutation, bytes, size) : size;
    json_error_t read;
    json_t *object = json_loadb((char *)bytes + start, size - start, JSON_DISABLE_EOF_CHECK, &read);
    list_spots(&mutation, object);
    if (mutation.count) {
        mutate(&mutation);
        keep_sum_last(object);
    }
    size_t length = mutation.count ? json_dumpb(object, NULL, 0, JSON_COMPACT) : 0;
    size_t rest = size - start - (size_t)read.position;
    bool fits = length && start + length + rest <= capacity;
    if (fits) {
        memmove(bytes + start + length, bytes + size - rest, rest);
        json_dumpb(object, (char *)bytes + start, length, JSON_COMPACT);
    }
    json_decref(object);
    return fits ? start + length + rest : LLVMFuzzerMutate(bytes, size, capacity);
}
