/* Typed values as JSON. */
#ifndef UMP_IO_VALUE_JSON_H
#define UMP_IO_VALUE_JSON_H

#include "base/value.h"
#include "io/json.h"

json_t *ump_value_json(const ump_spec *spec, int value);

/* The names of the options in a mask. */
json_t *ump_options_json(const ump_spec *spec, uint64_t mask);

/* Adds a type's help, unit, range and options to an object. */
void ump_spec_json(json_t **object, const ump_spec *spec);

json_t *ump_seed_json(uint64_t seed);

/* A JSON value as it would be typed. */
void ump_write_json_value(json_t *value, ump_text *text);

/* The names of the ump_basis bits. */
json_t *ump_json_basis(unsigned basis);

#endif
