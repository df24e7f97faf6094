/* Reads the tables of nodes and edges: HDF5 columns over the defaults of a CSV file of types. */
#include "io/sonata/circuit.h"

#include <math.h>

const char *type_text(const Roster *roster, const CsvRow *type, const char *heading) {
  const char *text = csv_cell(roster->types, type, heading);
  return text && *text && !has_word("NULL NONE None", text) ? text : nullptr;
}

/* nullptr with no error if there is none. */
static const double *read_column(Circuit *circuit, const Roster *roster, const char *name,
                                 size_t *count, GError **error) {
  g_autofree char *path = g_strconcat(roster->path, "/", name, nullptr);
  return arena_own(circuit->arena, hdf5_read_numbers(roster->file, path, count, error), g_free);
}

const double *roster_dataset(Circuit *circuit, const Roster *roster, const char *name,
                             GError **error) {
  size_t count = 0;
  const double *values = read_column(circuit, roster, name, &count, error);
  if (values && count == roster->count)
    return values;
  error_set(error, ERROR_MODEL, (Position){roster->file, 0}, "%s needs %zu values of '%s'",
            roster->path, roster->count, name);
  return nullptr;
}

static bool find_types(Circuit *circuit, Roster *roster, const char *heading, const double *ids,
                       GError **error) {
  GHashTable *by_id = arena_map(circuit->arena);
  FOR_EACH (const CsvRow, row, roster->types->rows) {
    const char *id = csv_cell(roster->types, row, heading);
    const char *population = type_text(roster, row, "population");
    if (!id)
      return FAIL_MODEL(error, row->at, "the table has no column '%s'", heading);
    if (!population || g_str_equal(population, roster->name))
      g_hash_table_insert(by_id, GSIZE_TO_POINTER(g_ascii_strtoll(id, nullptr, 10)), (void *)row);
  }
  if (!(roster->type_of = circuit_array(circuit, roster->count, sizeof(CsvRow *), error)))
    return false;
  for (size_t i = 0; i < roster->count; i++)
    if (!(fabs(ids[i]) < 0x1p53) ||
        !(roster->type_of[i] = g_hash_table_lookup(by_id, GSIZE_TO_POINTER((gint64)ids[i]))))
      return FAIL_MODEL(error, ((Position){roster->file, 0}), "there is no %s %g", heading, ids[i]);
  return true;
}

static bool read_roster(Circuit *circuit, Roster *roster, const char *kind, GError **error) {
  g_autofree char *type = g_strconcat(kind, "_type_id", nullptr);
  g_autofree char *group = g_strconcat(kind, "_group_id", nullptr);
  g_autofree char *index = g_strconcat(kind, "_group_index", nullptr);
  const double *types = read_column(circuit, roster, type, &roster->count, error);
  size_t count = 0;
  if (!types || roster->count >= UINT32_MAX)
    return FAIL_MODEL(error, ((Position){roster->file, 0}), "cannot read %s/%s", roster->path,
                      type);
  if (read_column(circuit, roster, group, &count, error) &&
      (!(roster->group_of = roster_dataset(circuit, roster, group, error)) ||
       !(roster->index_of = roster_dataset(circuit, roster, index, error))))
    return false;
  return !*error && find_types(circuit, roster, type, types, error);
}

bool rosters_read(Circuit *circuit, const json_t *entry, const char *kind, List *rosters,
                  GError **error) {
  Arena *arena = circuit->arena;
  const Config *config = &circuit->circuit;
  const char *file =
      config_file(circuit, config, entry, arena_printf(arena, "%ss_file", kind), error);
  const char *table =
      file ? config_file(circuit, config, entry, arena_printf(arena, "%s_types_file", kind), error)
           : 0;
  const Csv *types = table ? csv_read(circuit->document->arena, table, " ", error) : nullptr;
  if (!types)
    return false;
  g_auto(GStrv) names = hdf5_list(file, arena_printf(arena, "%ss", kind));
  if (!*names)
    return FAIL_MODEL(error, ((Position){file, 0}), "it has no populations of %ss", kind);
  for (char **name = names; *name; name++) {
    Roster roster = {arena_strdup(arena, *name), file, arena_printf(arena, "%ss/%s", kind, *name),
                     .types = types};
    if (!read_roster(circuit, &roster, kind, error))
      return false;
    list_add(arena, rosters, arena_copy(arena, &roster, sizeof roster));
  }
  return true;
}

static bool read_defaults(const Roster *roster, const char *name, double *values, GError **error) {
  for (size_t i = 0; i < roster->count; i++) {
    const CsvRow *type = roster->type_of[i];
    if (i > 0 && type == roster->type_of[i - 1]) {
      values[i] = values[i - 1];
      continue;
    }
    const char *text = type_text(roster, type, name);
    char *end = nullptr;
    values[i] = text ? g_ascii_strtod(text, &end) : NAN;
    if (text && *end)
      return FAIL_MODEL(error, type->at, "%s is '%s', which is not a number", name, text);
  }
  return true;
}

static bool read_group(Circuit *circuit, const Roster *roster, const char *group, const char *name,
                       double *values, GError **error) {
  g_autofree char *path = g_strconcat(group, "/", name, nullptr);
  const double id = g_ascii_strtod(group, nullptr);
  size_t count = 0;
  const double *column = read_column(circuit, roster, path, &count, error);
  for (size_t i = 0; column && i < roster->count; i++) {
    if (roster->group_of[i] != id)
      continue;
    if (!(roster->index_of[i] >= 0 && roster->index_of[i] < (double)count))
      return FAIL_MODEL(error, ((Position){roster->file, 0}), "%s/%s is too short", roster->path,
                        path);
    values[i] = column[(size_t)roster->index_of[i]];
  }
  return !*error;
}

double *roster_numbers(Circuit *circuit, const Roster *roster, const char *name, GError **error) {
  double *values = circuit_array(circuit, roster->count, sizeof *values, error);
  g_auto(GStrv) members = hdf5_list(roster->file, roster->path);
  bool ok = values && read_defaults(roster, name, values, error);
  for (char **group = members; ok && roster->group_of && *group; group++)
    ok = !g_ascii_isdigit(**group) || read_group(circuit, roster, *group, name, values, error);
  return ok ? values : nullptr;
}

bool roster_check_columns(const Roster *roster, const char *folder,
                          bool (*accepts)(const char *name, const void *user), const void *user,
                          GError **error) {
  g_auto(GStrv) members = hdf5_list(roster->file, roster->path);
  for (char **group = members; *group; group++) {
    g_autofree char *path = g_build_path("/", roster->path, *group, folder, nullptr);
    g_auto(GStrv) names = hdf5_list(roster->file, path);
    for (char **name = names; g_ascii_isdigit(**group) && *name; name++)
      if (!accepts(*name, user))
        return FAIL_UNSUPPORTED(error, ((Position){roster->file, 0}),
                                "the column %s/%s is not supported", path, *name);
  }
  return true;
}
