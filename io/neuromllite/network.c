#include "io/neuromllite/network.h"

#include "io/neuromllite/components.h"
#include "neuroml/draft.h"
#include "neuroml/rows.h"
#include "neuroml/simulation.h"

#include <math.h>
#include <string.h>

typedef struct {
  Scope scope;
  json_t *model;
  Node *network;
  GRand *random; /* for inputs, and connections that carry no events */
} Reader;

static bool size_of(Reader *reader, const char *id, uint32_t *size, GError **error) {
  const json_t *population =
      json_object_get(json_object_get(reader->model, "populations"), id ? id : "");
  double number = -1;
  if (!lite_number(&reader->scope, json_object_get(population, "size"), "a size", &number, error))
    return false;
  if (!(number >= 0 && number < UINT32_MAX && number == floor(number)))
    return FAIL_MODEL(error, reader->scope.at, "there is no population '%s' with a whole size",
                      id ? id : "");
  *size = (uint32_t)number;
  return true;
}

static bool draft_cells(Reader *reader, const char *id, json_t *population, GError **error) {
  uint32_t size = 0;
  return size_of(reader, id, &size, error) &&
         draft_population(reader->scope.document, reader->network, id,
                          json_text_of(population, "component"), nullptr, size, error);
}

typedef struct {
  Listing listing;
  uint32_t sources, targets;
  double weight[2], delay[2];
  double probability, degree; /* NaN where the rule is another */
} Link;

static double draw(const Reader *reader, const double range[2]) {
  return range[0] + g_rand_double(reader->random) * (range[1] - range[0]);
}

static void draw_once(const Reader *reader, double range[2]) {
  if (range[0] == range[1])
    return;
  range[0] = range[1] = draw(reader, range);
  reader->scope.document->graph->has_other_draws = true;
}

static void draft_range(Document *document, Node *rule, const char *name, const double range[2],
                        const char *unit) {
  if (range[0] == range[1])
    draft_set(document, rule, name, draft_value(document, range[0], unit));
  else
    draft_node(document, rule, "uniform",
               ATTRIBUTES("variable", name, "low", draft_value(document, range[0], unit), "high",
                          draft_value(document, range[1], unit)));
}

static bool draft_by_rule(Reader *reader, const Link *link, GError **error) {
  Document *document = reader->scope.document;
  Node *rule = draft_rule(document, reader->network, &link->listing, NAN, NAN, error);
  if (!rule)
    return false;
  if (!isnan(link->probability))
    draft_node(
        document, rule, "fixedProbability",
        ATTRIBUTES("probability", draft_value(document, CLAMP(link->probability, 0, 1), "")));
  else if (!isnan(link->degree))
    draft_node(document, rule, "fixedInDegree",
               ATTRIBUTES("number", draft_value(document, floor(link->degree), ""), "repeats",
                          "true", "selfConnections", "false"));
  else
    draft_node(document, rule, "oneToOne", nullptr);
  draft_range(document, rule, "weight", link->weight, "");
  draft_range(document, rule, "delay", link->delay, "ms");
  return true;
}

static bool add_rows_onto(const Reader *reader, const Link *link, uint32_t target, RowTable *table,
                          GError **error) {
  const uint32_t skipped = g_str_equal(link->listing.pre, link->listing.post);
  const double tries = !isnan(link->probability) ? link->sources
                       : !isnan(link->degree)    ? link->degree * (link->sources > skipped)
                                                 : target < link->sources;
  for (uint32_t i = 0; i + 1 <= tries; i++) {
    uint32_t source = isnan(link->probability) ? target : i;
    if (isnan(link->probability) && !isnan(link->degree)) {
      source = (uint32_t)(g_rand_double(reader->random) * (link->sources - skipped));
      source += skipped && source >= target;
    }
    if (!(g_rand_double(reader->random) >= link->probability) &&
        !row_table_append(table,
                          (Row){{source, 0, 0.5F},
                                {target, 0, 0.5F},
                                draw(reader, link->weight),
                                draw(reader, link->delay) / 1000,
                                .line = 0},
                          error))
      return false;
  }
  return true;
}

/* With a `sender`, each connection has a component at both ends. */
static bool draft_by_list(Reader *reader, const Link *link, const char *sender, GError **error) {
  Listing listing = link->listing;
  listing.weights = link->weight;
  reader->scope.document->graph->has_other_draws |=
      !isnan(link->probability) || !isnan(link->degree);
  RowTable *table = draft_listing(reader->scope.document, reader->network, &listing, error);
  if (table && sender) {
    table->kind = ROWS_PAIRS;
    table->pre.component = sender;
  }
  for (uint32_t target = 0; table && target < link->targets; target++)
    if (!add_rows_onto(reader, link, target, table, error))
      return false;
  return table != nullptr;
}

static const char *sender_of(Reader *reader, const json_t *projection, const char *type,
                             GError **error) {
  const char *sender = json_text_of(
      projection, g_str_equal(type, "electricalProjection") ? "synapse" : "pre_synapse");
  Document *document = reader->scope.document;
  sender = sender ? sender : "silent.synapse";
  if (!g_hash_table_contains(document->component_nodes, sender) &&
      !draft_component(document, "silentSynapse", ATTRIBUTES("id", sender), error))
    return nullptr;
  return sender;
}

static bool draft_projection(Reader *reader, const char *id, json_t *projection, GError **error) {
  Scope *scope = &reader->scope;
  Link link = {{.id = id,
                json_text_of(projection, "presynaptic"),
                json_text_of(projection, "postsynaptic"),
                json_text_of(projection, "synapse")},
               .weight = {1, 1},
               .probability = NAN,
               NAN};
  const char *type = json_text_of(projection, "type");
  if (!json_check_members(projection,
                          "notes presynaptic postsynaptic synapse pre_synapse type delay weight "
                          "random_connectivity convergent_connectivity one_to_one_connector",
                          "a projection", scope->at, error) ||
      !size_of(reader, link.listing.pre, &link.sources, error) ||
      !size_of(reader, link.listing.post, &link.targets, error) ||
      !lite_range(scope, json_object_get(projection, "weight"), "a weight", link.weight, error) ||
      !lite_range(scope, json_object_get(projection, "delay"), "a delay", link.delay, error) ||
      !lite_number(
          scope, json_object_get(json_object_get(projection, "random_connectivity"), "probability"),
          "a probability", &link.probability, error) ||
      !lite_number(
          scope,
          json_object_get(json_object_get(projection, "convergent_connectivity"), "num_per_post"),
          "num_per_post", &link.degree, error))
    return false;
  const bool is_one_to_one = isnan(link.probability) && isnan(link.degree);
  if (is_one_to_one && !json_object_get(projection, "one_to_one_connector"))
    return FAIL_MODEL(error, scope->at, "the projection '%s' has no connectivity", id);
  /* NeuroMLlite draws for each connection only where it also draws whether there is one. */
  if (isnan(link.probability)) {
    draw_once(reader, link.weight);
    draw_once(reader, link.delay);
  }
  if (!type || g_str_equal(type, "projection"))
    return is_one_to_one && link.sources != link.targets
               ? draft_by_list(reader, &link, nullptr, error)
               : draft_by_rule(reader, &link, error);
  if (!has_word("electricalProjection continuousProjection", type))
    return FAIL_UNSUPPORTED(error, scope->at, "a projection cannot have the type '%s'", type);
  const char *sender = sender_of(reader, projection, type, error);
  return sender && draft_by_list(reader, &link, sender, error);
}

static bool is_given(const json_t *value) {
  return value && !json_is_null(value) &&
         !(json_is_string(value) && json_string_length(value) == 0);
}

static GArray *cells_of(Reader *reader, const json_t *input, GError **error) {
  const json_t *ids = json_object_get(input, "cell_ids"),
               *share = json_object_get(input, "percentage");
  if (is_given(ids))
    return lite_list(&reader->scope, ids, "a cell id", error);
  uint32_t size = 0;
  double percentage = 0;
  GArray *cells = arena_own(reader->scope.document->arena, g_array_new(FALSE, FALSE, sizeof size),
                            (GDestroyNotify)g_array_unref);
  if (!size_of(reader, json_text_of(input, "population"), &size, error) ||
      (is_given(share) && !lite_number(&reader->scope, share, "a percentage", &percentage, error)))
    return nullptr;
  for (uint32_t i = 0; i < size; i++)
    if (100 * g_rand_double(reader->random) < percentage)
      g_array_append_val(cells, i);
  return cells;
}

static bool draft_input(Reader *reader, const char *id, json_t *input, GError **error) {
  Scope *scope = &reader->scope;
  const json_t *places = json_object_get(input, "segment_ids"),
               *copies = json_object_get(input, "number_per_cell"),
               *weight = json_object_get(input, "weight");
  if (!json_check_members(input,
                          "notes input_source population cell_ids percentage number_per_cell "
                          "segment_ids weight",
                          "an input", scope->at, error))
    return false;
  const GArray *cells = cells_of(reader, input, error);
  const GArray *segments =
      is_given(places) ? lite_list(scope, places, "a segment id", error) : nullptr;
  double count = segments ? segments->len : 1, weights[2] = {1, 1};
  if (*error ||
      (is_given(copies) && !segments &&
       !lite_number(scope, copies, "number_per_cell", &count, error)) ||
      (is_given(weight) && !lite_range(scope, weight, "a weight", weights, error)))
    return false;
  const Listing listing = {id,
                           nullptr,
                           json_text_of(input, "population"),
                           json_text_of(input, "input_source"),
                           .targets = &(uint32_t){},
                           is_given(weight) ? weights : nullptr};
  RowTable *table = draft_listing(scope->document, reader->network, &listing, error);
  for (unsigned i = 0; table && i < cells->len; i++)
    for (unsigned k = 0; k + 1 <= count; k++)
      if (!row_table_append(
              table,
              (Row){.post = {g_array_index(cells, uint32_t, i),
                             segments ? g_array_index(segments, uint32_t, k) : 0, 0.5F},
                    draw(reader, weights)},
              error))
        return false;
  return table != nullptr;
}

static bool draft_each(Reader *reader, const char *key,
                       bool (*draft)(Reader *, const char *, json_t *, GError **), GError **error) {
  EACH_MEMBER (id, part, json_object_get(reader->model, key))
    if (!draft(reader, id, part, error))
      return false;
  return true;
}

/* `choice` is "*" or a list of cells. */
static bool record_cells(Scope *scope, const char *population, const json_t *choice,
                         const char *variable, List *paths, GError **error) {
  Arena *arena = scope->document->arena;
  const bool is_all = g_strcmp0(json_string_value(choice), "*") == 0;
  const GArray *cells = is_all ? nullptr : lite_list(scope, choice, "a recorded cell", error);
  if (is_all)
    list_add(arena, paths, arena_printf(arena, "%s[*]/%s", population, variable));
  for (unsigned i = 0; cells && i < cells->len; i++)
    list_add(
        arena, paths,
        arena_printf(arena, "%s[%u]/%s", population, g_array_index(cells, uint32_t, i), variable));
  return is_all || cells;
}

/* `text` is "CELLS:SEGMENTS". */
static bool record_segments(Scope *scope, const char *population, const char *text,
                            const char *variable, List *paths, GError **error) {
  Arena *arena = scope->document->arena;
  g_auto(GStrv) halves = g_strsplit(text, ":", 2);
  const json_t *cells = json_own(arena, json_string(halves[0]));
  const GArray *segments =
      lite_list(scope, json_own(arena, json_string(halves[1])), "a recorded segment", error);
  for (unsigned i = 0; segments && i < segments->len; i++)
    if (!record_cells(scope, population, cells,
                      arena_printf(arena, "%u/%s", g_array_index(segments, uint32_t, i), variable),
                      paths, error))
      return false;
  return segments != nullptr;
}

/* `choices` has one for each population, or for "all". */
static bool record(Reader *reader, json_t *choices, const char *variable, Settings *settings,
                   GError **error) {
  EACH_MEMBER (population, choice, choices) {
    const char *name = g_str_equal(population, "all") ? "*" : population;
    const char *text = json_string_value(choice);
    if (text && strchr(text, ':')
            ? !record_segments(&reader->scope, name, text, variable, &settings->records, error)
            : !record_cells(&reader->scope, name, choice, variable, &settings->records, error))
      return false;
  }
  return true;
}

static bool read_simulation(Reader *reader, json_t *simulation, Settings *settings,
                            GError **error) {
  Document *document = reader->scope.document;
  const char *path =
      json_model_file(document, json_text_of(simulation, "network"), document->path, error);
  json_t *root = path ? json_read(document->arena, path, error) : nullptr;
  if (!root)
    return false;
  reader->model = json_object_iter_value(json_object_iter(root));
  reader->scope.at.file = path;
  EACH_MEMBER (variable, choices, json_object_get(simulation, "record_variables"))
    if (!record(reader, choices, variable, settings, error))
      return false;
  return json_check_members(simulation,
                            "version notes network duration dt seed record_traces record_spikes "
                            "record_rates record_variables",
                            "a simulation", (Position){document->path, 0}, error) &&
         record(reader, json_object_get(simulation, "record_traces"), "v", settings, error) &&
         record(reader, json_object_get(simulation, "record_rates"), "r", settings, error) &&
         json_model_time(document, json_object_get(simulation, "duration"), "duration",
                         &settings->duration, error) &&
         json_model_time(document, json_object_get(simulation, "dt"), "dt", &settings->dt, error);
}

static bool draft_model(Reader *reader, GError **error) {
  Document *document = reader->scope.document;
  const json_t *temperature = json_object_get(reader->model, "temperature");
  reader->scope.parameters = json_object_get(reader->model, "parameters");
  reader->network = draft_network(
      document,
      temperature ? draft_value(document, json_number_value(temperature), "degC") : nullptr, error);
  return reader->network &&
         json_check_members(reader->model,
                            "version notes parameters seed temperature cells synapses "
                            "input_sources regions populations projections inputs",
                            "a network", reader->scope.at, error) &&
         lite_components_draft(&reader->scope, reader->model, error) &&
         draft_each(reader, "populations", draft_cells, error) &&
         draft_each(reader, "projections", draft_projection, error) &&
         draft_each(reader, "inputs", draft_input, error);
}

bool neuromllite_read(Document *document, Settings *settings, json_t *root, GError **error) {
  Reader reader = {{document, .at = {document->path, 0}}, .model = root};
  const bool is_simulation = json_text_of(root, "network") != nullptr;
  if (is_simulation && !read_simulation(&reader, root, settings, error))
    return false;
  const json_t *seed = json_object_get(json_object_get(root, "seed") ? root : reader.model, "seed");
  if (!settings->has_seed && (settings->has_seed = json_is_integer(seed)))
    settings->seed = (uint64_t)json_integer_value(seed);
  g_autoptr(GRand) random = reader.random = graph_random(settings->seed);
  if (!draft_model(&reader, error))
    return false;
  document->is_drafted = is_simulation;
  document->graph->has_other_draws |= json_object_size(json_object_get(reader.model, "inputs")) > 0;
  return neuroml_build(document, error);
}
