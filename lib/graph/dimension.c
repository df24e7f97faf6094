#include "lib/graph/dimension.h"

#include <glib.h>
#include <string.h>

static const struct {
  const char *name;
  Dimension dimension;
} named_units[] = {
    {"dimensionless", {{}}},      {"seconds", {{0, 0, 1}}},           {"hertz", {{0, 0, -1}}},
    {"meters", {{0, 1}}},         {"amperes", {{0, 0, 0, 1}}},        {"coulombs", {{0, 0, 1, 1}}},
    {"volts", {{1, 2, -3, -1}}},  {"ohms", {{1, 2, -3, -2}}},         {"siemens", {{-1, -2, 3, 2}}},
    {"farads", {{-1, -2, 4, 2}}}, {"kelvin", {{0, 0, 0, 0, 1}}},      {"A/m^2", {{0, -2, 0, 1}}},
    {"S/m^2", {{-1, -4, 3, 2}}},  {"mol/m^3", {{0, -3, 0, 0, 0, 1}}},
};

bool dimension_equal(Dimension a, Dimension b) {
  return memcmp(a.power, b.power, sizeof a.power) == 0;
}

Dimension dimension_product(Dimension a, Dimension b, int power) {
  for (int i = 0; i < BASE_DIMENSIONS; i++)
    a.power[i] = (int8_t)(a.power[i] + power * b.power[i]);
  return a;
}

char *dimension_unit(Dimension dimension) {
  static const char *const symbols[BASE_DIMENSIONS] = {"kg", "m", "s", "A", "K", "mol", "cd"};
  for (size_t i = 0; i < G_N_ELEMENTS(named_units); i++)
    if (dimension_equal(dimension, named_units[i].dimension))
      return g_strdup(named_units[i].name);
  GString *unit = g_string_new(nullptr);
  for (int i = 0; i < BASE_DIMENSIONS; i++) {
    if (dimension.power[i] != 0)
      g_string_append_printf(unit, "%s%s", unit->len ? " " : "", symbols[i]);
    if (dimension.power[i] != 0 && dimension.power[i] != 1)
      g_string_append_printf(unit, "^%d", dimension.power[i]);
  }
  return g_string_free(unit, FALSE);
}
