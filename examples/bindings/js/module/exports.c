/* The whole interface of the WebAssembly module: the JSON call on one context. */
#include <umpire/umpire.h>

#include <stdint.h>

#ifdef __wasm__
__attribute__((import_module("host"), import_name("progress")))
#endif
bool host_progress(void *unused, double done);

ump_context *module_start(uint64_t seed, bool runs_scripts);
const char *module_call(ump_context *context, const char *request, bool tells_progress);
void module_run(void (*function)(void *lua, void *data), void *lua, void *data);

/* Lasts as long as the module's memory, which JavaScript frees whole. */
static ump_catalog *catalog;

ump_context *module_start(uint64_t seed, bool runs_scripts)
{
    catalog = ump_catalog_builtin(NULL);
    if (runs_scripts)
        ump_catalog_allow_scripts(catalog);
    return ump_context_new(catalog, seed, NULL);
}

const char *module_call(ump_context *context, const char *request, bool tells_progress)
{
    ump_context_set_progress(context, tells_progress ? host_progress : NULL, NULL);
    return ump_call(context, request);
}

/* JavaScript calls this inside a `try`, on behalf of lua/setjmp.h. */
void module_run(void (*function)(void *lua, void *data), void *lua, void *data)
{
    function(lua, data);
}
