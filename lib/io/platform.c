#include "io/platform.h"

FILE *ump_open_file(const char *path, const char *mode)
{
    return fopen(path, mode);
}
