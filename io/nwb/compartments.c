#include "io/nwb/compartments.h"

#include "lib/graph/graph.h"

enum { AREA = 7, MEASURES };

static void write_cable(NwbWriter *nwb, const Cable *cable) {
  g_autoptr(Arena) arena = arena_new();
  const uint32_t count = cable->compartment_count;
  int64_t *segments = ARENA_NEW(arena, int64_t, count);
  double *measures = ARENA_NEW(arena, double, (size_t)MEASURES *count);
  NwbColumn columns[1 + MEASURES] = {
      {"segment", "The id of the segment at its middle.", H5T_NATIVE_INT64, .values = segments}};
  for (uint32_t row = 0; row < count; row++) {
    const Compartment *c = &cable->compartments[row];
    const double values[MEASURES] = {c->start[0], c->start[1], c->start[2], c->end[0],
                                     c->end[1],   c->end[2],   c->diameter, c->area};
    segments[row] = c->segment;
    for (size_t i = 0; i < MEASURES; i++)
      measures[i * count + row] = values[i];
  }
  static const char *const names[] = {"start_x", "start_y", "start_z",  "end_x",
                                      "end_y",   "end_z",   "diameter", "area"};
  for (size_t i = 0; i < MEASURES; i++)
    columns[1 + i] = (NwbColumn){names[i], i == AREA ? "In square metres." : "In metres.",
                                 H5T_NATIVE_DOUBLE, .values = measures + i * count};
  const char *name = g_strdelimit(arena_strdup(arena, cable->population->name), "/:", '.');
  nwb_table(nwb, &(NwbTable){arena_printf(arena, "analysis/%s.compartments", name),
                             "The compartments of each cell, in the coordinates of its morphology.",
                             nullptr, count, columns, G_N_ELEMENTS(columns)});
}

void nwb_write_compartments(NwbWriter *nwb, const Recording *recording) {
  FOR_EACH (const Cable, cable, recording->shapes)
    write_cable(nwb, cable);
}
