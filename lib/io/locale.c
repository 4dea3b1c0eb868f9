/* A thread's own locale, where the system has such a thing. */
#define _DEFAULT_SOURCE

#include "io/platform.h"

#if defined(_WIN32) || defined(__wasi__)

void *ump_new_plain_locale(void)
{
    return "C";
}

void *ump_use_locale(void *locale)
{
    return locale;
}

void ump_free_locale(void *locale)
{
    (void)locale;
}

#else

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

void *ump_new_plain_locale(void)
{
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

void *ump_use_locale(void *locale)
{
    return uselocale(locale);
}

void ump_free_locale(void *locale)
{
    if (locale)
        freelocale(locale);
}

#endif
