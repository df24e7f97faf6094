#include "io/csv/csv.h"

#include "io/files/path.h"

#include <string.h>

/* Takes one cell from `*line`, which then points at its separator or its end. */
static char *take_cell(Arena *arena, const char **line, char separator) {
  g_autoptr(GString) cell = g_string_new(nullptr);
  bool is_quoted = false;
  for (; **line && (is_quoted || **line != separator); ++*line) {
    const bool is_doubled = is_quoted && g_str_has_prefix(*line, "\"\"");
    *line += is_doubled;
    if (**line != '"' || is_doubled)
      g_string_append_c(cell, **line);
    else
      is_quoted = !is_quoted;
  }
  return g_strstrip(arena_strdup(arena, cell->str));
}

/* Spaces in a row part just two cells. Empty cells at the end are left out. */
static List split(Arena *arena, const char *line, char separator) {
  List cells = {};
  do {
    line += separator == ' ' ? strspn(line, " ") : 0;
    list_add(arena, &cells, take_cell(arena, &line, separator));
  } while (*line++);
  while (cells.count > 0 && !*(const char *)cells.items[cells.count - 1])
    cells.count--;
  return cells;
}

static bool add_line(Arena *arena, Csv *table, const char *line, const char *separators,
                     Position at, GError **error) {
  const char *found = strpbrk(line, separators);
  if (table->headings.count == 0)
    table->separator = *(found ? found : separators);
  const CsvRow row = {at, split(arena, line, table->separator)};
  if (table->headings.count == 0)
    table->headings = row.cells;
  else if (row.cells.count == table->headings.count)
    list_add(arena, &table->rows, arena_copy(arena, &row, sizeof row));
  else if (row.cells.count > 0)
    return FAIL_MODEL(error, at, "the row has %u cells, under %u headings", row.cells.count,
                      table->headings.count);
  return true;
}

const Csv *csv_read(Arena *arena, const char *path, const char *separators, GError **error) {
  g_autofree char *text = read_utf8_file(path, error);
  if (!text)
    return nullptr;
  g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", text, 0, 0);
  Csv *table = ARENA_NEW(arena, Csv, 1);
  const char *name = arena_strdup(arena, path);
  for (int i = 0; lines[i]; i++)
    if (!add_line(arena, table, lines[i], separators, (Position){name, i + 1}, error))
      return nullptr;
  if (table->headings.count == 0)
    error_set(error, ERROR_MODEL, (Position){path, 0}, "the table is empty");
  return table->headings.count > 0 ? table : nullptr;
}

const char *csv_cell(const Csv *table, const CsvRow *row, const char *heading) {
  FOR_EACH (const char, own, table->headings)
    if (g_str_equal(own, heading))
      return row->cells.items[own_index];
  return nullptr;
}
