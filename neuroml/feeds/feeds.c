#include "neuroml/feeds/feeds.h"

#include "neuroml/feeds/reader.h"
#include "neuroml/rules.h"
#include "neuroml/variation.h"

#include <math.h>

static Population *point_cells(const FeedReader *reader, const char *attribute, GError **error) {
  Population *population = population_named(reader->instance, attribute, error);
  if (population && population->detailed)
    error_set(error, ERROR_UNSUPPORTED, reader->at, "<%s> cannot reach cells with dendrites",
              reader->component->node->tag);
  else if (population && population->group->count == 0)
    error_set(error, ERROR_MODEL, reader->at, "'%s' has no cells", population->group->name);
  else
    return population;
  return nullptr;
}

bool feed_read_source(FeedReader *reader, GError **error) {
  reader->source = point_cells(reader, "presynapticPopulation", error);
  return reader->source && (reader->feed->source = reader->source->group);
}

bool feed_read_variable(const Component *component, const char *attribute,
                        const Prototype *prototype, unsigned *variable, GError **error) {
  const char *path = node_require(component->node, attribute, error);
  return path && place_variable(prototype->document, &(Place){.instance = prototype->root}, path,
                                component->node->at, variable, error);
}

bool feed_read_count(const Component *component, const char *attribute, uint32_t *count,
                     GError **error) {
  const char *text = component_get(component, attribute);
  const Position at = component->node->at;
  return !text || (count_parse(text, attribute, at, count, error) &&
                   (*count > 0 || FAIL_MODEL(error, at, "%s cannot be 0", attribute)));
}

bool feed_read_value(const FeedReader *reader, const Component *component, const char *attribute,
                     Dimension dimension, double *value, GError **error) {
  return value_read(reader->document, component, attribute, false, MEASURE(dimension), value,
                    error);
}

bool feed_read_unit(const FeedReader *reader, Dimension from, double *unit, GError **error) {
  const Dimension to = dimension_in(reader->feed->target, reader->feed->to);
  double offset = 0;
  return unit_read(reader->document, reader->component->node,
                   MEASURE(dimension_product(to, from, -1)), &offset, unit, error);
}

/* The start and the end of the phase that `component` names, if any. */
static bool read_phase(const FeedReader *reader, const Component *component, double times[2],
                       GError **error) {
  const char *id = component_get(component, "phase");
  const Instance *phase = id ? instance_child(reader->instance->parent, id) : nullptr;
  if (!id)
    return true;
  if (!phase || !type_is(phase->type, "phase"))
    return FAIL_MODEL(error, component->node->at, "the network has no <phase> '%s'", id);
  times[0] = component_value(phase->component, "start");
  times[1] = times[0] + component_value(phase->component, "duration");
  return (times[0] >= 0 && times[1] >= times[0]) ||
         FAIL_MODEL(error, phase->component->node->at, "the start or the duration is negative");
}

bool feed_read_span(const FeedReader *reader, const Component *component, GError **error) {
  const double dt = reader->document->graph->recording.dt;
  double times[2] = {0, INFINITY}, delay = 0, period = dt;
  if (!read_phase(reader, component, times, error) ||
      !feed_read_value(reader, component, "delay", DIMENSION_TIME, &delay, error) ||
      !feed_read_value(reader, component, "period", DIMENSION_TIME, &period, error))
    return false;
  if (delay < 0)
    return FAIL_MODEL(error, component->node->at, "the delay is negative");
  const double steps = rint(period / dt);
  if (!(steps >= 1) || fabs(period / dt - steps) > 1e-6 * steps)
    return FAIL_MODEL(error, component->node->at,
                      "the period must be a whole number of steps of %g ms", dt * 1e3);
  reader->feed->span = (Span){(uint32_t)fmin(rint((times[0] + delay) / dt), INT32_MAX),
                              (uint32_t)fmin(rint((times[1] + delay) / dt), INT32_MAX),
                              (uint32_t)fmin(steps, INT32_MAX)};
  return true;
}

static bool reads_variable(const Expr *expr, unsigned variable) {
  bool reads = expr->op == OP_VARIABLE && expr->index == variable;
  for (int i = 0; i < 3 && expr->operand[i]; i++)
    reads = reads || reads_variable(expr->operand[i], variable);
  return reads;
}

/* What is worked out from a parameter before the run would not follow it. */
static bool is_fixed_beforehand(const Prototype *prototype, unsigned variable) {
  FOR_EACH (const VariableSource, source, prototype->sources)
    if (source->quantity && source->quantity->kind == QUANTITY_DERIVED_PARAMETER &&
        reads_variable(source->definition, variable))
      return true;
  return prototype_source(prototype, variable)->is_exponent;
}

static bool read_target(FeedReader *reader, GError **error) {
  const bool is_input = type_member(reader->component->type, "Text", "population");
  Feed *feed = reader->feed;
  reader->target = point_cells(reader, is_input ? "population" : "postsynapticPopulation", error);
  const Prototype *cell = reader->target ? reader->target->prototype : nullptr;
  if (!cell || !feed_read_variable(reader->component, "to", cell, &feed->to, error))
    return false;
  feed->target = reader->target->group;
  const Expr *definition = prototype_source(cell, feed->to)->definition;
  if (definition && definition->op == OP_VARIABLE &&
      mechanism_variable(cell->mechanism, definition->index)->role == ROLE_SUM) {
    feed->to = definition->index;
    return true;
  }
  const char *path = component_get(reader->component, "to");
  if (mechanism_variable(cell->mechanism, feed->to)->role != ROLE_PARAMETER)
    return FAIL_MODEL(error, reader->at,
                      "'%s' is not a Parameter, a Property or a sum over Attachments", path);
  return !is_fixed_beforehand(cell, feed->to) ||
         FAIL_UNSUPPORTED(error, reader->at,
                          "nothing can be added to '%s': it is an exponent, or a DerivedParameter "
                          "depends on it",
                          path);
}

bool feeds_connect(Document *document, Instance *instance, GError **error) {
  static const struct {
    const char *type;
    FeedKind kind;
    bool (*read)(FeedReader *, GError **);
  } elements[] = {{"stencilProjection", FEED_STENCIL, stencil_read},
                  {"matrixProjection", FEED_MATRIX, matrix_read},
                  {"integerProjection", FEED_INTEGERS, integers_read},
                  {"constantInput", FEED_STREAM, constant_read},
                  {"streamedInput", FEED_STREAM, stream_read}};
  Graph *graph = document->graph;
  const Component *component = instance->component;
  for (size_t i = 0; i < G_N_ELEMENTS(elements); i++) {
    if (!type_is(instance->type, elements[i].type))
      continue;
    Feed *feed = ARENA_NEW(graph->arena, Feed, 1);
    *feed = (Feed){elements[i].kind, component->node->at, component->id,
                   .rule = {.stream = graph->feeds.count}};
    FeedReader reader = {document, instance, component, feed->at, .feed = feed};
    if (!read_target(&reader, error) || !elements[i].read(&reader, error))
      return false;
    list_add(graph->arena, &graph->feeds, feed);
    graph->synapse_count += (uint64_t)feed_synapse_count(feed);
    graph->has_heap = graph->is_lockstep = true;
  }
  return true;
}
