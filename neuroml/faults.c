#include "neuroml/faults.h"

#include <string.h>

/* Those that repeat or follow from others count towards the second. */
enum { MOST_LISTED = 20, MOST_NOTED = 1000 };

static size_t position_length(const char *message) {
  const char *end = strstr(message, ": ");
  return end ? (size_t)(end - message) + 1 : 0;
}

static bool is_in_name(char character) {
  return g_ascii_isalnum(character) || character == '_';
}

/* Names and paths stand in quotes. */
static bool mentions(const char *cause, const char *id) {
  for (const char *at = cause; *cause && *id && (at = strstr(at + 1, id));)
    if (strchr("'/", at[-1]) && !is_in_name(at[strlen(id)]))
      return true;
  return false;
}

/* A line is blamed once: a misspelt attribute is also a missing one. */
static bool is_news(const Document *document, const char *message) {
  const size_t length = position_length(message);
  FOR_EACH (const GError, known, document->faults)
    if (strncmp(known->message, message, length ? length : strlen(known->message)) == 0)
      return false;
  FOR_EACH (const char, id, document->failed_ids)
    if (mentions(message + length, id))
      return false;
  return true;
}

bool faults_note(Document *document, const char *id, GError *fault, GError **error) {
  if (!fault)
    return true;
  document->faults_noted++;
  if (document->faults.count < MOST_LISTED && is_news(document, fault->message))
    list_add(document->arena, &document->faults,
             arena_own(document->arena, g_error_copy(fault), (GDestroyNotify)g_error_free));
  if (id && document->failed_ids.count < MOST_NOTED)
    list_add(document->arena, &document->failed_ids, arena_strdup(document->arena, id));
  return error_pass(error, fault);
}

bool faults_pass_over(Document *document, const char *id, GError *fault, GError **error) {
  const bool goes_on =
      !fault || (document->faults.count < MOST_LISTED && document->faults_noted < MOST_NOTED &&
                 fault->code != ERROR_MEMORY);
  faults_note(document, id, fault, goes_on ? nullptr : error);
  return goes_on;
}

bool faults_conclude(Document *document, GError **error) {
  faults_note(document, nullptr, error ? g_steal_pointer(error) : nullptr, nullptr);
  if (document->faults.count == 0)
    return true;
  g_autoptr(GString) list = g_string_new(nullptr);
  FOR_EACH (const GError, fault, document->faults)
    g_string_append_printf(list, "%s%s", fault_index ? "\n" : "", fault->message);
  if (document->faults.count == MOST_LISTED)
    g_string_append(list, "\nthere may be more faults");
  const ErrorCode code = ((const GError *)document->faults.items[0])->code;
  return FAIL(error, code, "%s", list->str);
}
