#include "io/json/json.h"

#include "io/files/path.h"
#include "lib/base/suggest.h"

static void release(void *value) {
  json_decref(value);
}

json_t *json_own(Arena *arena, json_t *value) {
  return arena_own(arena, value, release);
}

json_t *json_read(Arena *arena, const char *path, GError **error) {
  g_autofree char *text = read_utf8_file(path, error);
  json_error_t problem;
  json_t *value = text ? json_own(arena, json_loads(text, 0, &problem)) : nullptr;
  if (text && !value)
    error_set(error, ERROR_MODEL, (Position){path, problem.line}, "not JSON: %s", problem.text);
  else if (text && !json_is_object(value))
    error_set(error, ERROR_MODEL, (Position){path, 0}, "it must hold a JSON object");
  return json_is_object(value) ? value : nullptr;
}

bool json_check_members(json_t *object, const char *known, const char *what, Position at,
                        GError **error) {
  g_auto(GStrv) names = g_strsplit(known, " ", -1);
  EACH_MEMBER (name, value, object) {
    Suggestion near = {.wanted = name};
    for (char **each = names; *each; each++)
      suggest(&near, *each);
    if (!g_strv_contains((const char *const *)names, name) && !json_is_null(value))
      return FAIL_UNSUPPORTED(error, at, "%s cannot have '%s'%s", what, name, near.hint);
  }
  return true;
}
