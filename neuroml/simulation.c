#include "neuroml/simulation.h"

#include "neuroml/faults.h"
#include "neuroml/jlems_clock.h"
#include "neuroml/network.h"
#include "neuroml/outputs.h"
#include "neuroml/weights.h"

#include <math.h>

enum { DEFAULT_SEED = 1234 };
static const double default_duration = 1, default_dt = 25e-6;

typedef struct {
  const Component *simulation; /* nullptr for a bare network */
  const Component *target;
  double duration, dt;
  Position at;
} Run;

static const Node *run_element(const Type *type) {
  return type->simulation ? node_child(type->simulation, "Run") : nullptr;
}

static bool is_in_main_file(const Document *document, const Component *component) {
  return g_str_equal(component->node->at.file, document->path);
}

/* The only top-level component that `wanted` accepts, which may be none. One in the main file
 * outranks those of included files. */
static bool find_only(Document *document, bool (*wanted)(const Type *), const char *what,
                      const Component **found, GError **error) {
  bool main_has_one = false;
  FOR_EACH (const Node, node, document->components) {
    const Component *component = component_of(document, node, nullptr);
    main_has_one |= component && wanted(component->type) && is_in_main_file(document, component);
  }
  FOR_EACH (const Node, node, document->components) {
    const Component *component = component_of(document, node, nullptr);
    if (!component || !wanted(component->type) ||
        (main_has_one && !is_in_main_file(document, component)))
      continue;
    if (*found)
      return FAIL_MODEL(error, node->at,
                        "this is a second %s; a LEMS file with a <Target> must say what to run",
                        what);
    *found = component;
  }
  return true;
}

static bool is_simulation(const Type *type) {
  return run_element(type) != nullptr;
}

static bool is_network(const Type *type) {
  return type_is(type, "network");
}

static bool read_time(const Component *simulation, const char *attribute, double *value,
                      GError **error) {
  const Node *run = run_element(simulation->type);
  const char *name = node_require(run, attribute, error);
  const Quantity *quantity = name ? type_quantity(simulation->type, name) : nullptr;
  if (!quantity)
    return FAIL_MODEL(error, run->at, "'%s' must name a parameter", attribute);
  *value = simulation->values[quantity->index];
  return true;
}

static bool read_simulation(Document *document, Run *run, GError **error) {
  const Component *simulation = run->simulation;
  const Node *element = run_element(simulation->type);
  run->at = simulation->node->at;
  if (!element)
    return FAIL_MODEL(error, document->target->at, "the Target '%s' is not a simulation",
                      simulation->id);
  const char *reference = node_require(element, "component", error);
  const Instance instance = {.component = simulation};
  return reference && (run->target = instance_reference(document, &instance, reference, error)) &&
         read_time(simulation, "total", &run->duration, error) &&
         read_time(simulation, "increment", &run->dt, error);
}

static bool read_recommended(const Document *document, const Component *network, const char *tag,
                             double *seconds, GError **error) {
  FOR_EACH (const Node, property, network->node->children) {
    if (!node_is(property, "property") || g_strcmp0(node_get(property, "tag"), tag) != 0)
      continue;
    const char *text = node_require(property, "value", error);
    if (!text ||
        !quantity_parse(document, text, MEASURE(DIMENSIONLESS), tag, property->at, seconds, error))
      return false;
    *seconds /= 1000;
  }
  return true;
}

static bool find_run(Document *document, Run *run, GError **error) {
  const Node *target = document->target;
  if (target) {
    const char *id = node_require(target, "component", error);
    if (!id || !(run->simulation = component_named(document, id, target->at, error)))
      return false;
  } else if (!find_only(document, is_simulation, "simulation", &run->simulation, error))
    return false;
  if (run->simulation)
    return read_simulation(document, run, error);
  if (!find_only(document, is_network, "network", &run->target, error))
    return false;
  if (!run->target) /* perhaps for its faults */
    return document->faults.count == 0 &&
           FAIL_MODEL(error, ((Position){document->path, 0}),
                      "there is no <network> or <Simulation> to run");
  run->at = run->target->node->at;
  return read_recommended(document, run->target, "recommended_duration_ms", &run->duration,
                          error) &&
         read_recommended(document, run->target, "recommended_dt_ms", &run->dt, error);
}

static bool override_time(const Document *document, const char *text, const char *what,
                          double *value, GError **error) {
  if (!text || quantity_parse(document, text, MEASURE(DIMENSION_TIME), what, NOWHERE, value, error))
    return true;
  if (error && *error)
    (*error)->code = ERROR_ARGUMENT;
  return false;
}

/* Leaves `*steps` as it is if there is no `text`. */
static bool read_interval(const Document *document, const char *text, const char *what, double dt,
                          uint32_t *steps, GError **error) {
  double interval = 0;
  if (!text || !override_time(document, text, what, &interval, error))
    return !text;
  const double every = interval / dt;
  if (!(every > 0.5 && every < INT32_MAX) || fabs(every - rint(every)) > 1e-6 * every)
    return FAIL(error, ERROR_ARGUMENT, "%s must be a whole number of steps of %g ms", what,
                dt * 1e3);
  *steps = (uint32_t)rint(every);
  return true;
}

static bool set_clock(Document *document, Run *run, GError **error) {
  const Settings *settings = document->settings;
  if (!override_time(document, settings->duration, "the duration", &run->duration, error) ||
      !override_time(document, settings->dt, "the step", &run->dt, error))
    return false;
  if (!(run->dt > 0))
    return FAIL_MODEL(error, settings->dt ? NOWHERE : run->at, "the step must be positive");
  const double steps = rint(run->duration / run->dt);
  if (!(steps >= 0 && steps <= INT32_MAX))
    return FAIL_MODEL(error, settings->duration ? NOWHERE : run->at,
                      "the duration must be from 0 to %d steps, and is %g", INT32_MAX, steps);
  if (settings->weight_interval && settings->weight_records.count == 0)
    return FAIL(error, ERROR_ARGUMENT, "a weight interval needs a projection to record weights of");
  Recording *clock = &document->graph->recording;
  *clock = (Recording){.dt = run->dt,
                       .steps = (uint32_t)steps,
                       .interval = 1,
                       .is_open = settings->is_open,
                       .variants = 1};
  return read_interval(document, settings->record_interval, "the record interval", run->dt,
                       &clock->interval, error) &&
         read_interval(document, settings->weight_interval, "the weight interval", run->dt,
                       &clock->weight_interval, error);
}

static bool set_method(Document *document, const Run *run, GError **error) {
  Method method = METHOD_AUTO;
  FOR_EACH (const Node, meta, (run->simulation ? run->simulation : run->target)->node->children) {
    const char *name = node_is(meta, "Meta") ? node_get(meta, "method") : nullptr;
    if (name && g_strcmp0(node_get(meta, "for"), "clsnn") == 0 && !(method = method_named(name)))
      return FAIL_MODEL(error, meta->at, "the method is '%s', not auto, euler or exact", name);
  }
  document->method = document->settings->method ? document->settings->method : method;
  document->graph->method = method_name(document->method);
  return true;
}

static bool set_seed(Document *document, const Run *run, GError **error) {
  const char *text = run->simulation ? component_get(run->simulation, "seed") : nullptr;
  gint64 given = DEFAULT_SEED;
  if (text && !g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, &given, nullptr))
    return FAIL_MODEL(error, run->at, "the seed is '%s', which is not a whole number", text);
  const uint64_t seed = document->settings->has_seed ? document->settings->seed : (uint64_t)given;
  document->graph->seed = seed;
  document->random = arena_own(document->arena, graph_random(seed), (GDestroyNotify)g_rand_free);
  return true;
}

static bool add_recordings(Document *document, const Run *run, Instance *root, GError **error) {
  const Probes started = probes_new(document, root);
  Probes *probes = document->probes = arena_copy(document->arena, &started, sizeof started);
  const List *patterns = &document->settings->records;
  if (run->simulation && !outputs_read(probes, run->simulation, error))
    return false;
  if (!run->simulation && patterns->count == 0 && !document->is_drafted)
    probe_voltages(probes);
  FOR_EACH (const char, pattern, *patterns)
    if (!probe_matching(probes, pattern, error))
      return false;
  FOR_EACH (const char, pattern, document->settings->weight_records)
    if (!weights_record(document, pattern, error))
      return false;
  return true;
}

static bool resolve_components(Document *document, GError **error) {
  FOR_EACH (const Node, node, document->components) {
    GError *fault = nullptr;
    component_of(document, node, &fault);
    if (!faults_pass_over(document, nullptr, fault, error))
      return false;
  }
  return true;
}

/* With a faulty clock, the network is checked with the default one. */
static bool set_up(Document *document, Run *run, GError **error) {
  GError *fault = nullptr;
  if (!set_clock(document, run, &fault))
    document->graph->recording = (Recording){.dt = default_dt, .interval = 1, .variants = 1};
  return faults_pass_over(document, nullptr, fault, error) && set_method(document, run, error) &&
         set_seed(document, run, error);
}

bool neuroml_build(Document *document, GError **error) {
  Run run = {.duration = default_duration, .dt = default_dt};
  const bool ok = resolve_components(document, error) && find_run(document, &run, error) &&
                  set_up(document, &run, error) &&
                  (document->root = network_build(document, run.target, error)) &&
                  add_recordings(document, &run, document->root, error);
  if (!faults_conclude(document, error) || !ok)
    return false;
  if (document->method == METHOD_EULER)
    jlems_clock_apply(document->graph);
  return true;
}
