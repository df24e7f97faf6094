#include "lib/base/error.h"

#include <stdint.h>
#include <sys/mman.h>

void error_set(GError **error, ErrorCode code, Position at, const char *format, ...) {
  if (!error || *error)
    return;
  g_autoptr(GString) message = g_string_new(at.file);
  if (at.file && at.line > 0)
    g_string_append_printf(message, ":%d", at.line);
  if (at.file)
    g_string_append(message, ": ");
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(message, format, arguments);
  va_end(arguments); // NOLINT(clang-analyzer-security.VAList): it misses C23's va_start
  g_set_error_literal(error, g_quark_from_static_string("clsnn"), (int)code, message->str);
}

bool error_pass(GError **error, GError *failure) {
  const bool ok = failure == nullptr;
  if (error && !*error)
    *error = failure;
  else
    g_clear_error(&failure);
  return ok;
}

void prefer_large_pages(void *start, size_t size) {
  enum { LARGE_PAGE = 2 << 20 };
  const size_t skipped = -(uintptr_t)start % LARGE_PAGE;
  if (start && size >= skipped + LARGE_PAGE)
    madvise((char *)start + skipped, size - skipped, MADV_HUGEPAGE);
}

void *try_alloc(size_t count, size_t size, const char *what, GError **error) {
  void *memory = g_try_malloc0_n(MAX(count, 1), size);
  if (!memory)
    error_set(error, ERROR_MEMORY, NOWHERE, "not enough memory for %s (%.0f bytes)", what,
              (double)count * (double)size);
  prefer_large_pages(memory, count * size);
  return memory;
}
