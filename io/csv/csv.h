/* Reads a table of text, as spreadsheets and scripts save it. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

typedef struct {
  Position at;
  List cells; /* char: one for each heading */
} CsvRow;

typedef struct {
  List headings; /* char */
  List rows;     /* CsvRow */
  char separator;
} Csv;

/* Cells are parted by the first of `separators` that the headings have, or else by the very first.
 * The file is UTF-8. Blank rows are left out. */
const Csv *csv_read(Arena *arena, const char *path, const char *separators, GError **error);

static inline const char *csv_heading(const Csv *table, unsigned column) {
  return table->headings.items[column];
}

/* The row's cell under this heading, or nullptr. */
const char *csv_cell(const Csv *table, const CsvRow *row, const char *heading);
