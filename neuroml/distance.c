#include "neuroml/distance.h"

#include "neuroml/formula.h"
#include "neuroml/rows.h"

#include <math.h>

static const double nanometres_in_a_micrometre = 1000;

int axis_named(const char *path) {
  static const char *const paths[] = {"location/x", "location/y", "location/z"};
  for (int axis = 0; axis < 3; axis++)
    if (g_strcmp0(path, paths[axis]) == 0)
      return axis;
  return -1;
}

/* Of its <instance> elements, if each has one; else nullptr. */
static const double *listed_locations(const Population *population) {
  const List *tables = &population->holder->component->node->row_tables;
  const GArray *listed = tables->count ? ((const RowTable *)tables->items[0])->locations : nullptr;
  return listed && listed->len == 3 * (size_t)population->group->count
             ? (const double *)listed->data
             : nullptr;
}

static bool locate(Document *document, Population *population, GError **error) {
  const Group *group = population->group;
  const double *const *varied = population->coordinates, *listed = listed_locations(population);
  if (population->locations)
    return true;
  if (!listed && !varied[0] && !varied[1] && !varied[2] && group->count > 0)
    return FAIL_MODEL(
        error, group->at,
        "a rule needs the cells of '%s' to have locations; list one for each, or vary location/x",
        group->name);
  Location *locations =
      graph_array(document->graph, group->count, sizeof *locations, "locations", error);
  for (size_t i = 0; locations && i < 3 * (size_t)group->count; i++) {
    const double value = varied[i % 3] ? varied[i % 3][i / 3] * NANOMETRES_IN_A_METRE
                         : listed      ? listed[i] * nanometres_in_a_micrometre
                                       : 0;
    if (!(fabs(value) <= FARTHEST_COORDINATE))
      return FAIL_MODEL(error, group->at,
                        "cell %zu of '%s' has no location within %g m of the origin", i / 3,
                        group->name, FARTHEST_COORDINATE / NANOMETRES_IN_A_METRE);
    locations[i / 3].xyz[i % 3] = llrint(value);
  }
  return (population->locations = locations) != nullptr;
}

typedef struct {
  const Document *document;
  const Expr *formula;

  Position at;
  GError *error;
} Chance;

static double chance_at(double nanometres, void *user) {
  Chance *chance = user;
  double value = 0;
  const bool ok =
      formula_at(chance->document, chance->formula, "distance",
                 nanometres / nanometres_in_a_micrometre, chance->at, &value, &chance->error);
  return ok ? CLAMP(value, 0, 1) : 0;
}

bool distance_rule_read(Document *document, const Component *pattern, Population *pre,
                        Population *post, Rule *rule, GError **error) {
  const Node *node = pattern->node;
  const char *text = component_get(pattern, "radius");
  double radius = INFINITY;
  Chance chance = {document, formula_of(document, node, "probability", false, error),
                   .at = node->at};
  if (!chance.formula || !locate(document, pre, error) || !locate(document, post, error) ||
      (text && !quantity_parse(document, text, MEASURE(DIMENSION_LENGTH), "the radius", node->at,
                               &radius, error)))
    return false;
  if (radius < 0)
    return FAIL_MODEL(error, node->at, "the radius is negative");
  Profile *profile =
      arena_copy(document->arena, &(Profile){.sources = pre->locations, .targets = post->locations},
                 sizeof *profile);
  const int64_t within = llrint(MIN(radius * NANOMETRES_IN_A_METRE, 4 * FARTHEST_COORDINATE));
  const int64_t reach = profile_reach(profile, rule->sources, rule->targets);
  profile_follow(profile, document->arena, MIN(reach, within * within), chance_at, &chance);
  rule->profile = profile;
  rule->amount = profile->highest;
  return error_pass(error, chance.error);
}
