/* Stands in for the C library's, which WASI lacks. Lua's errors become JavaScript's exceptions,
 * through the two imports in src/module.ts. Only ldo.c includes this. */
#ifndef MODULE_SETJMP_H
#define MODULE_SETJMP_H

struct lua_State;

__attribute__((import_module("lua"), import_name("try"))) void
host_try(void (*function)(struct lua_State *lua, void *data), struct lua_State *lua, void *data);
__attribute__((import_module("lua"), import_name("throw"))) _Noreturn void host_throw(void);

/* A statement cannot be handed to JavaScript. The only one that Lua tries is f(L, ud). */
#define LUAI_TRY(L, jump, statement) host_try(f, L, ud)
#define LUAI_THROW(L, jump) host_throw()
#define luai_jmpbuf int

#endif
