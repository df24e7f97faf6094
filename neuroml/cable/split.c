#include "neuroml/cable/split.h"

#include "neuroml/cable/detailed.h"

bool row_end_position(const RowTable *table, const Row *row, bool is_post,
                      const Population *population, uint32_t *cell, GError **error) {
  const uint32_t given = *cell = is_post ? row->post.cell : row->pre.cell;
  return population_position(population, is_post ? table->post.by_position : table->pre.by_position,
                             cell) ||
         FAIL_MODEL(error, ((Position){table->at.file, row->line}),
                    "%u is not one of the %u cells of '%s'", given, population->group->count,
                    population->group->name);
}

/* Moves one end of a row into its membrane or detector. */
static bool resolve(Document *document, const Wiring *wiring, Row *row, bool is_post, Place *site,
                    GError **error) {
  const RowTable *table = wiring->table;
  const Position at = {table->at.file, row->line};
  const Population *population = site->population;
  RowEnd *end = is_post ? &row->post : &row->pre;
  Detailed *detailed = population ? population->detailed : nullptr;
  if (!detailed)
    return true;
  if (site->instance != population->prototype->root)
    return FAIL_UNSUPPORTED(error, at, "a connection cannot end on a part of a compartment");
  if (!row_end_position(table, row, is_post, population, &end->cell, error))
    return false;
  uint32_t compartment = detailed_compartment(population, end->cell);
  const uint32_t cell = detailed_cell(population, end->cell);
  if (population == detailed->whole &&
      !detailed_locate(detailed, end->segment, end->fraction, &compartment))
    return FAIL_MODEL(error, at, "the cells of '%s' have no segment %u", population->group->name,
                      end->segment);
  const char *port = wiring->join.source_port;
  const bool sends = !is_post && table->kind == ROWS_EVENTS;
  if (sends && port && !g_str_equal(port, "spike"))
    return FAIL_UNSUPPORTED(error, at,
                            "a cell of several compartments sends only from its port 'spike'");
  *site = detailed_place(detailed, cell, compartment);
  if (sends) {
    Population *detector = detailed_detector(document, detailed, compartment, error);
    if (!detector)
      return false;
    *site = place_of_cell(detector, cell);
  }
  end->cell = site->cell;
  return true;
}

static Wiring *piece_for(Document *document, const Wiring *wiring, const Join *join,
                         GHashTable *known, List *pieces) {
  g_autofree char *key =
      g_strdup_printf("%p %p", (void *)join->from.population, (void *)join->to.population);
  Wiring *piece = g_hash_table_lookup(known, key);
  if (piece)
    return piece;
  const RowTable *whole = wiring->table;
  RowTable shape = {whole->kind, whole->at,          whole->pre,
                    whole->post, whole->destination, .has_weights = whole->has_weights};
  shape.pre.by_position |= join->from.population && join->from.population->detailed;
  shape.post.by_position |= join->to.population->detailed != nullptr;
  piece = arena_copy(document->arena,
                     &(Wiring){row_table_add(document, &(Node){}, shape), *join, wiring->name},
                     sizeof *piece);
  list_add(document->arena, pieces, piece);
  g_hash_table_insert(known, g_steal_pointer(&key), piece);
  return piece;
}

bool wiring_split(Document *document, const Wiring *wiring, List *pieces, GError **error) {
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (size_t i = 0; i < wiring->table->count; i++) {
    Row row = wiring->table->rows[i];
    Join join = wiring->join;
    row.order = document->rows_split++;
    if (!resolve(document, wiring, &row, false, &join.from, error) ||
        !resolve(document, wiring, &row, true, &join.to, error) ||
        !row_table_append(piece_for(document, wiring, &join, known, pieces)->table, row, error))
      return false;
  }
  row_table_clear(wiring->table);
  return true;
}
