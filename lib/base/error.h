/* Errors: a GError whose message starts with the place in the user's file, where there is one. */
#pragma once

#include <glib.h>

/* In the order of clsnn_status. */
typedef enum {
  ERROR_ARGUMENT = 1,
  ERROR_MODEL,
  ERROR_UNSUPPORTED,
  ERROR_FILE,
  ERROR_DEVICE,
  ERROR_MEMORY,
  ERROR_NUMERIC,
  ERROR_CANCELLED,
} ErrorCode;

/* Either part may be absent: nullptr, 0. */
typedef struct {
  const char *file;
  int line;
} Position;

#define NOWHERE ((Position){nullptr, 0})

/* Sets `*error` to "file:line: cause", unless it holds an earlier error. */
void error_set(GError **error, ErrorCode code, Position at, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Hands on `failure` in the same way. True if it is nullptr. */
bool error_pass(GError **error, GError *failure);

/* These are false, for `return FAIL(...)`. */
#define FAIL_AT(error, code, at, ...) (error_set(error, code, at, __VA_ARGS__), false)
#define FAIL(error, code, ...) FAIL_AT(error, code, NOWHERE, __VA_ARGS__)
#define FAIL_MODEL(error, at, ...) FAIL_AT(error, ERROR_MODEL, at, __VA_ARGS__)
#define FAIL_UNSUPPORTED(error, at, ...) FAIL_AT(error, ERROR_UNSUPPORTED, at, __VA_ARGS__)

/* For memory that has not been touched yet. Small pages are slow to fill, and to read through. */
void prefer_large_pages(void *start, size_t size);

/* Zeroed memory for an array that grows with the model, or nullptr and an error that names `what`.
 */
void *try_alloc(size_t count, size_t size, const char *what, GError **error);
