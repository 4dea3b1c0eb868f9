/* A sum of all that a function could change: its upvalues, and every table that they lead to. */
#ifndef UMP_SCRIPT_FINGERPRINT_H
#define UMP_SCRIPT_FINGERPRINT_H

#include <lua.h>
#include <stdint.h>

/* It is the same until something changes, but only within one run. */
uint64_t ump_fingerprint(lua_State *lua, int function);

#endif
