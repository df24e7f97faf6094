/* Reads JSON files, with errors that name the file. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

#include <jansson.h>

/* Has the value freed with the arena. */
json_t *json_own(Arena *arena, json_t *value);

/* An object, which lives as long as the arena. */
json_t *json_read(Arena *arena, const char *path, GError **error);

/* A member's text, or nullptr. */
static inline const char *json_text_of(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

/* Fails on a member that is not among the space-separated `known`. */
bool json_check_members(json_t *object, const char *known, const char *what, Position at,
                        GError **error);

#define EACH_MEMBER(name, value, object)                                                           \
  for (const char *name = json_object_iter_key(json_object_iter(object)); name;                    \
       (name) =                                                                                    \
           json_object_iter_key(json_object_iter_next(object, json_object_key_to_iter(name))))     \
    for (json_t *value = json_object_get(object, name); value; (value) = nullptr)
