#include <umpire/base.h>

const char *ump_version(void)
{
    return UMP_VERSION;
}
