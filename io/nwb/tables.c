#include "io/nwb/tables.h"

void nwb_write_variants(NwbWriter *writer, const Recording *recording) {
  if (!recording->seeds)
    return;
  g_autoptr(Arena) arena = arena_new();
  NwbColumn *columns = ARENA_NEW(arena, NwbColumn, recording->swept.count + 1);
  columns[0] = (NwbColumn){"seed", "The seed of its random numbers.", H5T_NATIVE_UINT64,
                           .values = recording->seeds};
  FOR_EACH (const Swept, swept, recording->swept) {
    g_autofree char *unit = dimension_unit(swept->dimension);
    columns[swept_index + 1] =
        (NwbColumn){g_strdelimit(arena_strdup(arena, swept->path), "/:", '.'),
                    arena_printf(arena, "%s, in %s.", swept->path, unit), H5T_NATIVE_DOUBLE,
                    .values = swept->values};
  }
  nwb_table(writer, &(NwbTable){"analysis/variants", "What differs between the variants.", nullptr,
                                recording->variants, columns, recording->swept.count + 1});
}

void nwb_write_displays(NwbWriter *writer, const Recording *recording) {
  enum { DISPLAY, TITLE, LABEL, COLOUR, TEXTS };
  const size_t count = recording->lines.count;
  if (count == 0)
    return;
  g_autoptr(Arena) arena = arena_new();
  const char **texts = ARENA_NEW(arena, const char *, TEXTS *count);
  int64_t *traces = ARENA_NEW(arena, int64_t, count);
  double *scales = ARENA_NEW(arena, double, count);
  FOR_EACH (const PlotLine, line, recording->lines) {
    const char *const own[TEXTS] = {line->display, line->title, line->label, line->colour};
    for (size_t i = 0; i < TEXTS; i++)
      texts[i * count + line_index] = own[i] ? own[i] : "";
    traces[line_index] = line->trace;
    scales[line_index] = line->scale;
  }
  NwbColumn columns[] = {
      {"display", "The id of the Display.", writer->text, .values = texts},
      {"title", "Its title.", writer->text, .values = texts + TITLE * count},
      {"label", "The id of the Line.", writer->text, .values = texts + LABEL * count},
      {"color", "Its colour.", writer->text, .values = texts + COLOUR * count},
      {"trace", "Its row in analysis/traces.", H5T_NATIVE_INT64, .values = traces},
      {"scale", "What its values are divided by.", H5T_NATIVE_DOUBLE, .values = scales}};
  nwb_table(writer, &(NwbTable){"analysis/displays", "The lines of the model's own plots.", nullptr,
                                count, columns, G_N_ELEMENTS(columns)});
}
