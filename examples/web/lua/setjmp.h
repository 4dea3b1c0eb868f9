/* Stands in for the C library's, which WASI lacks. Lua's errors become JavaScript's exceptions,
 * through the two imports in src/module.ts. Only ldo.c includes this. */
#ifndef WEB_SETJMP_H
#define WEB_SETJMP_H

struct lua_State;

__attribute__((import_module("lua"), import_name("try"))) void
web_try(void (*function)(struct lua_State *lua, void *data), struct lua_State *lua, void *data);
__attribute__((import_module("lua"), import_name("throw"))) _Noreturn void web_throw(void);

/* A statement cannot be handed to JavaScript. The only one that Lua tries is f(L, ud). */
#define LUAI_TRY(L, jump, statement) web_try(f, L, ud)
#define LUAI_THROW(L, jump) web_throw()
#define luai_jmpbuf int

#endif
