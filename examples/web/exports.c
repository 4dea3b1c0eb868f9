/* The whole interface of the WebAssembly module: the JSON call on one context. */
#include <umpire/umpire.h>

#include <stdint.h>

int web_start(uint64_t seed);
const char *web_call(const char *request);
void web_run(void (*function)(void *lua, void *data), void *lua, void *data);

/* Both last as long as the page. */
static ump_catalog *catalog;
static ump_context *context;

int web_start(uint64_t seed)
{
    catalog = ump_catalog_builtin(NULL);
    ump_catalog_allow_scripts(catalog);
    context = catalog ? ump_context_new(catalog, seed, NULL) : NULL;
    return context != NULL;
}

const char *web_call(const char *request)
{
    return ump_call(context, request);
}

/* The page calls this inside a `try`, on behalf of lua/setjmp.h. */
void web_run(void (*function)(void *lua, void *data), void *lua, void *data)
{
    function(lua, data);
}
