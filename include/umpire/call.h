/* One call, JSON in and JSON out, that reaches every feature. It is for other languages, which
 * need bind only this header and the catalog. docs/json.md lists the calls. */
#ifndef UMPIRE_CALL_H
#define UMPIRE_CALL_H

#include <umpire/odds.h>
#include <umpire/rules.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Keeps the rules that were last used, compiled, and the games that are open. */
typedef struct ump_context ump_context;

/* The catalog must outlive the context. Calls that give neither dice nor a seed draw their seeds
 * from `seed`. */
UMP_API ump_context *ump_context_new(const ump_catalog *catalog, uint64_t seed, ump_error **error);

/* Answers one request with one line of JSON, which lasts until the next call. A bad request gets
 * a reply whose "status" is "error", and the context is as it was. Never NULL. */
UMP_API const char *ump_call(ump_context *context, const char *request);

/* Later calls of odds, compare, diff, solve, rank, batch and game.auto tell `progress` how far they
 * have gone, and end with the error "cancelled" if it returns false. It is given `data`, and must
 * not use the context. NULL turns it off. A call of battles does the same, but gives the games so
 * far. */
UMP_API void ump_context_set_progress(ump_context *context, ump_progress_fn *progress, void *data);

UMP_API void ump_context_free(ump_context *context);

#ifdef __cplusplus
}
#endif

#endif
