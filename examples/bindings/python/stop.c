/* The progress function of the Python package. It is in C so that long work never has to wait for
 * the interpreter's lock. */
#include <umpire/odds.h>

#include <stdatomic.h>

UMP_API ump_progress_fn python_may_go_on;

bool python_may_go_on(void *stop, double done)
{
    (void)done;
    return !atomic_load((atomic_bool *)stop);
}
