#include "io/input.h"

#include "base/error.h"
#include "io/platform.h"

#include <errno.h>
#include <string.h>

enum { PART = 16384 };

bool ump_fail_system(ump_error **error, const char *path, const char *doing)
{
    return ump_fail(error, UMP_ERROR_FILE, path, "cannot be %s: %s", doing, strerror(errno));
}

bool ump_input_open(ump_input *input, const char *name, const char *bytes, size_t size,
                    ump_error **error)
{
    *input = (ump_input){.name = name, .bytes = bytes, .size = size, .allowed = UMP_LARGEST_FILE};
    if (!bytes)
        input->file = ump_open_file(name, "rb");
    return bytes || input->file || ump_fail_system(error, name, "opened");
}

static bool decode(ump_input *input, const char *part, size_t size, ump_text *text,
                   ump_error **error)
{
    size_t mark = 0;
    if (!input->begun)
        input->encoding = ump_choose_encoding(part, size, &mark);
    input->begun = true;
    part += mark;
    size -= mark;
    input->half_size = ump_ends_in_half(input->encoding, part, size) ? sizeof input->half : 0;
    size -= input->half_size;
    memcpy(input->half, part + size, input->half_size);

    int start = text->length;
    if (input->encoding == UMP_UTF8)
        ump_text_write(text, part, size);
    else if (!ump_convert(input->encoding, part, size, text))
        return ump_fail_encoding(error, input->name, input->encoding);
    if (text->failed)
        return ump_fail_memory(error);
    if (memchr(ump_text_string(text) + start, '\0', (size_t)(text->length - start)))
        return ump_fail(error, UMP_ERROR_FILE, input->name,
                        "is not text. Save a spreadsheet as CSV first");
    return true;
}

bool ump_input_read(ump_input *input, ump_text *text, ump_error **error)
{
    char part[sizeof input->half + PART];
    memcpy(part, input->half, input->half_size);
    size_t size = input->size < PART ? input->size : PART;
    if (input->file) {
        size = fread(part + input->half_size, 1, PART, input->file);
        if (ferror(input->file))
            return ump_fail_system(error, input->name, "read");
    } else {
        memcpy(part + input->half_size, input->bytes, size);
        input->bytes += size;
        input->size -= size;
    }
    input->ended = size < PART;
    input->too_large = size > input->allowed;
    if (input->too_large)
        return ump_fail_oversize(error, input->name, UMP_LARGEST_FILE);
    input->allowed -= size;
    return decode(input, part, input->half_size + size, text, error);
}

void ump_input_close(ump_input *input)
{
    if (input->file)
        (void)fclose(input->file);
    input->file = NULL;
}

char *ump_read_text(const char *name, const char *bytes, size_t size, ump_error **error)
{
    ump_input input;
    ump_text raw = {0};
    bool good = ump_input_open(&input, name, bytes, size, error);
    while (good && !input.ended)
        good = ump_input_read(&input, &raw, error);
    ump_input_close(&input);
    ump_text text = {0};
    if (good && !ump_put_as_utf8(&text, ump_text_string(&raw)))
        good = ump_fail_encoding(error, name, UMP_WINDOWS_1252);
    ump_text_release(&raw, &text);
    return good ? ump_text_take(&text, error) : NULL;
}
