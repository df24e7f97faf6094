/* Turns SONATA's edges into lists of connections. */
#include "io/sonata/circuit.h"
#include "neuroml/draft.h"

#include <math.h>

static const double usual_delay_ms = 1;

/* The edges that join two parts through one synapse. */
typedef struct {
  const Part *pre, *post;
  const char *synapse;
  GArray *sources, *targets, *weights, *delays;
} Bunch;

typedef struct {
  const Roster *roster;
  const Nodes *pre, *post;
  const double *sources, *targets, *weights, *delays, *counts;
  List bunches;
} Edges;

static Bunch *bunch_for(Circuit *circuit, Edges *edges, Bunch wanted) {
  FOR_EACH (Bunch, bunch, edges->bunches)
    if (bunch->pre == wanted.pre && bunch->post == wanted.post && bunch->synapse == wanted.synapse)
      return bunch;
  wanted.sources = circuit_list(circuit, sizeof(uint32_t));
  wanted.targets = circuit_list(circuit, sizeof(uint32_t));
  wanted.weights = circuit_list(circuit, sizeof(double));
  wanted.delays = circuit_list(circuit, sizeof(double));
  Bunch *added = arena_copy(circuit->arena, &wanted, sizeof wanted);
  list_add(circuit->arena, &edges->bunches, added);
  return added;
}

/* What a type says of its synapses: -1 if they inhibit, else 1. */
static bool read_sign(Circuit *circuit, const Roster *roster, const CsvRow *type, double *sign,
                      GError **error) {
  const char *model = type_text(roster, type, "model_template");
  const char *function = type_text(roster, type, "weight_function");
  if (model && !has_word("static_synapse nest:static_synapse pynn:StaticSynapse", model))
    return FAIL_UNSUPPORTED(error, type->at, "the synapse model '%s' is not supported", model);
  if (function && !g_str_equal(function, "wmax"))
    return FAIL_UNSUPPORTED(error, type->at, "the weight function '%s' is not supported", function);
  json_t *file = type_text(roster, type, "dynamics_params")
                     ? config_parameters(circuit, roster, type, "synaptic_models_dir", error)
                     : nullptr;
  const bool inhibits = json_number_value(json_object_get(file, "sign")) < 0 ||
                        g_strcmp0(type_text(roster, type, "receptor_type"), "inhibitory") == 0;
  *sign = inhibits ? -1 : 1;
  return !*error &&
         json_check_members(file, "sign level_of_detail", "a static synapse", type->at, error);
}

/* A conductance is positive, whichever receptor it goes to. */
static const char *synapse_for(const Template *template, double *weight) {
  static const char *const names[][2] = {
      [RECEPTOR_JUMP] = {"excitatory", "inhibitory"},
      [RECEPTOR_ALPHA] = {"excitatory_alpha", "inhibitory_alpha"}};
  const bool inhibits = *weight < 0;
  if (!g_str_equal(template->type, "currentBasedCell"))
    *weight = fabs(*weight);
  return template->receptor == RECEPTOR_VOLTAGE ? "jump" : names[template->receptor][inhibits];
}

static bool add_edge(Circuit *circuit, Edges *edges, size_t i, double sign, GError **error) {
  const Position at = {edges->roster->file, 0};
  uint32_t source = 0, target = 0;
  if (!nodes_find(edges->pre, edges->sources[i], at, &source, error) ||
      !nodes_find(edges->post, edges->targets[i], at, &target, error))
    return false;
  const Part *post = edges->post->part_of[target];
  if (post->template->weight_unit == 0 || isnan(edges->weights[i]))
    return FAIL_MODEL(error, at, "edge %zu of '%s' ends on a virtual node, or has no syn_weight", i,
                      edges->roster->name);
  double weight = (sign < 0 ? -fabs(edges->weights[i]) : edges->weights[i]) *
                  (isnan(edges->counts[i]) ? 1 : edges->counts[i]) * post->template->weight_unit;
  const double delay = (isnan(edges->delays[i]) ? usual_delay_ms : edges->delays[i]) / 1000;
  const char *synapse = synapse_for(post->template, &weight);
  const Bunch *bunch =
      bunch_for(circuit, edges, (Bunch){edges->pre->part_of[source], post, .synapse = synapse});
  g_array_append_val(bunch->sources, edges->pre->position_of[source]);
  g_array_append_val(bunch->targets, edges->post->position_of[target]);
  g_array_append_val(bunch->weights, weight);
  g_array_append_val(bunch->delays, delay);
  return true;
}

static const double *read_end(Circuit *circuit, const Roster *roster, const char *name,
                              const Nodes **nodes, GError **error) {
  g_autofree char *path = g_strconcat(roster->path, "/", name, nullptr);
  const char *population = hdf5_text_at(circuit->arena, roster->file, path, "node_population");
  *nodes = nodes_named(circuit, population, (Position){roster->file, 0}, error);
  return *nodes ? roster_dataset(circuit, roster, name, error) : nullptr;
}

static bool is_plain(const char *column, [[maybe_unused]] const void *user) {
  return !has_word("model_template dynamics_params weight_function receptor_type", column);
}

static bool sort_edges(Circuit *circuit, Edges *edges, GError **error) {
  const Roster *roster = edges->roster;
  if (!roster_check_columns(roster, "", is_plain, nullptr, error) ||
      !(edges->sources = read_end(circuit, roster, "source_node_id", &edges->pre, error)) ||
      !(edges->targets = read_end(circuit, roster, "target_node_id", &edges->post, error)) ||
      !(edges->weights = roster_numbers(circuit, roster, "syn_weight", error)) ||
      !(edges->delays = roster_numbers(circuit, roster, "delay", error)) ||
      !(edges->counts = roster_numbers(circuit, roster, "nsyns", error)))
    return false;
  double sign = 1;
  for (size_t i = 0; i < roster->count; i++) {
    const bool is_new = i == 0 || roster->type_of[i] != roster->type_of[i - 1];
    if ((is_new && !read_sign(circuit, roster, roster->type_of[i], &sign, error)) ||
        !add_edge(circuit, edges, i, sign, error))
      return false;
  }
  return true;
}

bool edges_draft(Circuit *circuit, const json_t *entry, GError **error) {
  List rosters = {};
  if (!rosters_read(circuit, entry, "edge", &rosters, error))
    return false;
  FOR_EACH (const Roster, roster, rosters) {
    Edges edges = {.roster = roster};
    if (!sort_edges(circuit, &edges, error))
      return false;
    FOR_EACH (const Bunch, bunch, edges.bunches) {
      const Listing listing = {
          bunch_index ? arena_printf(circuit->arena, "%s.%u", roster->name, bunch_index + 1)
                      : roster->name,
          bunch->pre->id,
          bunch->post->id,
          bunch->synapse,
          bunch->sources->len,
          (const uint32_t *)bunch->sources->data,
          (const uint32_t *)bunch->targets->data,
          (const double *)bunch->weights->data,
          .delays = (const double *)bunch->delays->data};
      if (!draft_listing(circuit->document, circuit->network, &listing, error))
        return false;
    }
  }
  return true;
}
