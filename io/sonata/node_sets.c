/* SONATA's named sets of nodes. */
#include "io/sonata/circuit.h"

#include <math.h>

enum { DEEPEST_SET = 32 };

static bool is_among(const json_t *wanted, const char *text, double number) {
  for (size_t i = 0; i < json_array_size(wanted); i++)
    if (is_among(json_array_get(wanted, i), text, number))
      return true;
  return json_is_number(wanted) ? json_number_value(wanted) == number
                                : text && g_strcmp0(json_string_value(wanted), text) == 0;
}

static bool is_not(const char *column, const void *key) {
  return !g_str_equal(column, key);
}

/* Clears the marks of the nodes whose attribute `key` is not among those wanted. */
static bool narrow(Circuit *circuit, const Nodes *nodes, const char *key, const json_t *wanted,
                   bool *kept, GError **error) {
  const Roster *roster = &nodes->roster;
  const json_t *first = json_is_array(wanted) ? json_array_get(wanted, 0) : wanted;
  const bool is_id = g_str_equal(key, "node_id"), is_name = g_str_equal(key, "population");
  const double *numbers = nullptr;
  if (json_is_object(first) || json_is_boolean(first))
    return FAIL_UNSUPPORTED(error, ((Position){circuit->simulation.path, 0}),
                            "a node set can only list values of '%s'", key);
  if (json_is_number(first) && !is_id ? !(numbers = roster_numbers(circuit, roster, key, error))
                                      : !roster_check_columns(roster, "", is_not, key, error))
    return false;
  for (size_t i = 0; i < roster->count; i++)
    kept[i] = kept[i] &&
              is_among(wanted, is_name ? roster->name : type_text(roster, roster->type_of[i], key),
                       is_id     ? nodes->ids[i]
                       : numbers ? numbers[i]
                                 : NAN);
  return true;
}

static bool add_matching(Circuit *circuit, json_t *rules, const Nodes *nodes, bool *chosen,
                         GError **error) {
  bool *kept = circuit_array(circuit, nodes->roster.count, sizeof *kept, error);
  for (size_t i = 0; kept && i < nodes->roster.count; i++)
    kept[i] = true;
  EACH_MEMBER (key, wanted, rules)
    if (!kept || !narrow(circuit, nodes, key, wanted, kept, error))
      return false;
  for (size_t i = 0; kept && i < nodes->roster.count; i++)
    chosen[i] |= kept[i];
  return kept != nullptr;
}

static bool add_set(Circuit *circuit, const json_t *set, const Nodes *nodes, unsigned depth,
                    bool *chosen, GError **error) {
  const Position at = {circuit->simulation.path, 0};
  const char *name = json_string_value(set);
  const json_t *named = name ? json_object_get(circuit->node_sets, name) : nullptr;
  if (!set || depth > DEEPEST_SET)
    return FAIL_MODEL(error, at, set ? "a node set holds itself" : "a node set is missing");
  if (named)
    return add_set(circuit, named, nodes, depth + 1, chosen, error);
  if (json_is_object(set))
    return add_matching(circuit, (json_t *)set, nodes, chosen, error);
  for (size_t i = 0; i < json_array_size(set); i++)
    if (!add_set(circuit, json_array_get(set, i), nodes, depth + 1, chosen, error))
      return false;
  if (json_is_array(set))
    return true;
  const bool is_all = g_strcmp0(name, "all") == 0;
  if (!is_all && !nodes_named(circuit, name, at, nullptr))
    return FAIL_MODEL(error, at, "there is no node set '%s'", name ? name : "");
  return (!is_all && g_strcmp0(name, nodes->roster.name) != 0) ||
         add_matching(circuit, nullptr, nodes, chosen, error);
}

bool node_set_choose(Circuit *circuit, const json_t *set, const Nodes *nodes, bool *chosen,
                     GError **error) {
  return add_set(circuit, set, nodes, 0, chosen, error);
}
