/* The paths in SONATA's configs. */
#include "io/sonata/circuit.h"

#include <string.h>

enum { DEEPEST_VARIABLE = 16 };

static bool expand(const Config *config, const char *text, unsigned depth, GString *path,
                   GError **error) {
  static const char letters[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_";
  const char *dollar = strchr(text, '$');
  if (!dollar)
    return g_string_append(path, text);
  const bool has_braces = dollar[1] == '{';
  const char *start = dollar + 1 + has_braces, *end = start + strspn(start, letters);
  g_autofree char *name = g_strdup_printf("$%.*s", (int)(end - start), start);
  const char *value = json_text_of(json_object_get(config->root, "manifest"), name);
  value = value || !g_str_equal(name, "$configdir") ? value : ".";
  if (!value || depth > DEEPEST_VARIABLE)
    return FAIL_MODEL(error, ((Position){config->path, 0}), "the manifest does not define '%s'",
                      name);
  g_string_append_len(path, text, dollar - text);
  return expand(config, value, depth + 1, path, error) &&
         expand(config, end + (has_braces && *end == '}'), depth, path, error);
}

const char *config_path(Circuit *circuit, const Config *config, const char *text, GError **error) {
  g_autoptr(GString) path = g_string_new(nullptr);
  g_autofree char *own = g_canonicalize_filename(config->path, nullptr);
  g_autofree char *folder = g_path_get_dirname(own);
  return expand(config, text, 0, path, error)
             ? arena_own(circuit->document->arena, g_canonicalize_filename(path->str, folder),
                         g_free)
             : nullptr;
}

const char *config_file(Circuit *circuit, const Config *config, const json_t *object,
                        const char *key, GError **error) {
  const char *text = json_text_of(object, key);
  if (!text)
    error_set(error, ERROR_MODEL, (Position){config->path, 0}, "'%s' is missing", key);
  const char *path = text ? config_path(circuit, config, text, error) : nullptr;
  return path ? json_model_file(circuit->document, path, config->path, error) : nullptr;
}

/* Published circuits name folders that their files have since left, for ones nearby. */
static char *search_below(const char *folder, const char *name, unsigned depth) {
  char *path = g_build_filename(folder, name, nullptr);
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return path;
  g_clear_pointer(&path, g_free);
  g_autoptr(GDir) listing = depth > 0 ? g_dir_open(folder, 0, nullptr) : nullptr;
  for (const char *entry; listing && !path && (entry = g_dir_read_name(listing));) {
    g_autofree char *below = g_build_filename(folder, entry, nullptr);
    path = search_below(below, name, depth - 1);
  }
  return path;
}

static const char *find_parameters(Circuit *circuit, const char *folder, const char *name,
                                   Position at, GError **error) {
  g_autofree char *path = g_build_filename(folder, name, nullptr);
  g_autofree char *above = g_path_get_dirname(folder);
  g_autofree char *nearby =
      g_file_test(path, G_FILE_TEST_EXISTS) ? nullptr : search_below(above, name, 2);
  if (nearby)
    graph_notice(circuit->document->graph, at, "'%s' is not in %s, and %s is taken for it", name,
                 folder, nearby);
  return json_model_file(circuit->document, nearby ? nearby : path, at.file, error);
}

json_t *config_parameters(Circuit *circuit, const Roster *roster, const CsvRow *type,
                          const char *folder, GError **error) {
  const char *name = type_text(roster, type, "dynamics_params");
  json_t *parameters = g_hash_table_lookup(circuit->parameter_files, type);
  if (parameters)
    return parameters;
  const char *given = json_text_of(json_object_get(circuit->circuit.root, "components"), folder);
  const char *within = config_path(circuit, &circuit->circuit, given ? given : ".", error);
  const char *path = within ? find_parameters(circuit, within, name, type->at, error) : nullptr;
  if (path && (parameters = json_read(circuit->arena, path, error)))
    g_hash_table_insert(circuit->parameter_files, (void *)type, parameters);
  return parameters;
}
