/* What the user chose for a run, which overrides what the model's files say. */
#pragma once

#include "lib/base/arena.h"

#include <stdint.h>

typedef enum { METHOD_UNSET, METHOD_AUTO, METHOD_EULER, METHOD_EXACT } Method;

static inline const char *method_name(Method method) {
  return method == METHOD_EULER ? "euler" : method == METHOD_EXACT ? "exact" : "auto";
}

/* METHOD_UNSET if there is none of that name. */
static inline Method method_named(const char *name) {
  for (Method method = METHOD_AUTO; method <= METHOD_EXACT; method++)
    if (g_ascii_strcasecmp(name, method_name(method)) == 0)
      return method;
  return METHOD_UNSET;
}

typedef struct {
  const char *duration, *dt, *record_interval,
      *weight_interval; /* times with their units, or nullptr */
  bool has_seed;
  uint64_t seed;
  Method method;
  List records;         /* char: paths with wildcards */
  List weight_records;  /* char: ids of projections, with wildcards */
  List include_folders; /* char */
  bool is_open;         /* the run may go on beyond its duration */
} Settings;
