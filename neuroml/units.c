#include "neuroml/units.h"

#include "lib/base/suggest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double number_attribute(const Node *node, const char *name, double absent) {
  const char *text = node_get(node, name);
  return text ? g_ascii_strtod(text, nullptr) : absent;
}

static Dimension dimension_of(const Node *node) {
  static const char *const letters[BASE_DIMENSIONS] = {"m", "l", "t", "i", "k", "n", "j"};
  Dimension dimension = DIMENSIONLESS;
  for (int i = 0; i < BASE_DIMENSIONS; i++)
    dimension.power[i] = (int8_t)CLAMP(number_attribute(node, letters[i], 0), -100, 100);
  return dimension;
}

bool measure_named(const Document *document, const char *name, Position at, Measure *measure,
                   GError **error) {
  *measure = (Measure){DIMENSIONLESS, !name || g_str_equal(name, "*")};
  if (measure->any || g_str_equal(name, "none"))
    return true;
  const Node *node = g_hash_table_lookup(document->dimensions, name);
  if (node) {
    measure->dimension = dimension_of(node);
    return true;
  }
  Suggestion near = {.wanted = name};
  suggest_keys(&near, document->dimensions);
  return FAIL_MODEL(error, at, "unknown dimension '%s'%s", name, near.hint);
}

const char *dimension_name(const Document *document, Dimension dimension) {
  GHashTableIter iterator;
  void *name = nullptr, *node = nullptr;
  if (dimension_equal(dimension, DIMENSIONLESS))
    return "none";
  g_hash_table_iter_init(&iterator, document->dimensions);
  while (g_hash_table_iter_next(&iterator, &name, &node))
    if (dimension_equal(dimension_of(node), dimension))
      return name;
  return arena_own(document->arena, dimension_unit(dimension), g_free);
}

typedef struct {
  Measure measure;
  double offset, scale;
  double multiplier, divisor; /* an exact power of ten rounds better than its inverse */
} Unit;

static const Unit *unit_of(const Document *document, const Node *node, GError **error) {
  const Unit *known = g_hash_table_lookup(document->resolved, node);
  if (known)
    return known;
  const double power = number_attribute(node, "power", 0);
  Unit unit = {.offset = number_attribute(node, "offset", 0),
               number_attribute(node, "scale", 1),
               pow(10, MAX(power, 0)),
               pow(10, MAX(-power, 0))};
  if (!measure_named(document, node_get(node, "dimension"), node->at, &unit.measure, error))
    return nullptr;
  Unit *kept = arena_copy(document->arena, &unit, sizeof unit);
  g_hash_table_insert(document->resolved, (void *)node, kept);
  return kept;
}

bool quantity_parse(const Document *document, const char *text, Measure expected, const char *what,
                    Position at, double *value, GError **error) {
  char *symbol = nullptr;
  *value = g_ascii_strtod(text, &symbol);
  if (symbol == text || !isfinite(*value) || *symbol == ',')
    return FAIL_MODEL(error, at, "%s is '%s', which is not a number", what, text);
  symbol += strspn(symbol, " \t");
  if (!*symbol) {
    if (expected.any || *value == 0 || dimension_equal(expected.dimension, DIMENSIONLESS))
      return true;
    return FAIL_MODEL(error, at, "%s is '%s', which needs a unit of %s", what, text,
                      dimension_name(document, expected.dimension));
  }
  const Node *node = g_hash_table_lookup(document->units, symbol);
  if (!node) {
    Suggestion near = {.wanted = symbol};
    suggest_keys(&near, document->units);
    return FAIL_MODEL(error, at, "%s has the unknown unit '%s'%s", what, symbol, near.hint);
  }
  const Unit *unit = unit_of(document, node, error);
  if (!unit)
    return false;
  const Measure given = unit->measure;
  if (!expected.any && !dimension_equal(given.dimension, expected.dimension))
    return FAIL_MODEL(error, at, "%s is '%s', which has the dimension %s, not %s", what, text,
                      dimension_name(document, given.dimension),
                      dimension_name(document, expected.dimension));
  *value = (*value + unit->offset) * unit->scale * unit->multiplier / unit->divisor;
  return true;
}

bool count_parse(const char *text, const char *what, Position at, uint32_t *count, GError **error) {
  char *end = nullptr;
  const bool is_plain = !text[strspn(text, "0123456789")];
  const double value = is_plain ? (double)strtoull(text, &end, 10) : g_ascii_strtod(text, &end);
  if (end == text || *end || !(value >= 0 && value < UINT32_MAX) || value != floor(value))
    return FAIL_MODEL(error, at, "%s is '%s', which is not a whole number from 0 to %u", what, text,
                      UINT32_MAX - 1);
  *count = (uint32_t)value;
  return true;
}

bool fraction_parse(const Document *document, const char *text, Position at, double *fraction,
                    GError **error) {
  return quantity_parse(document, text, MEASURE(DIMENSIONLESS), "the fraction along the segment",
                        at, fraction, error) &&
         ((*fraction >= 0 && *fraction <= 1) ||
          FAIL_MODEL(error, at, "the fraction along the segment is %s, not from 0 to 1", text));
}
