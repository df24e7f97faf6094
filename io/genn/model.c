/* Reads the groups of a model, and declares their regions. */
#include "io/genn/model.h"

#include <float.h>
#include <math.h>

enum { LONGEST_DELAY = 1 << 20 };

const char *const synapse_codes[STEP_STAGES] = {"synapse_dynamics_code", "pre_event_syn_code",
                                                "pre_spike_syn_code", "post_event_syn_code",
                                                "post_spike_syn_code"};

static bool read_count(const json_t *json, const char *key, uint32_t least, uint32_t most,
                       uint32_t *count, GError **error) {
  const double number = number_in(json, key);
  if (!(number >= least && number <= most && number == floor(number)))
    return FAIL_MODEL(error, ((Position){json_text_of(json, "id"), 0}),
                      "%s is %g, and must be a whole number from %u to %u", key, number, least,
                      most);
  *count = (uint32_t)number;
  return true;
}

static Region by_neuron(const GennModel *model, const Neurons *neurons) {
  return (Region){.batches = model->batches,
                  .size = neurons->size,
                  .has_batch = true,
                  .has_elements = true,
                  .neurons = neurons};
}

static bool check_references(const Piece *piece, const char *section, const Neurons *neurons,
                             GError **error) {
  FOR_EACH (const Field, field, piece->fields)
    if (field_is_in(field, section) && (field->region->neurons != neurons || field->region->is_sum))
      return FAIL_MODEL(error, ((Position){text_in(piece->json, "title"), 0}),
                        "'%s' must refer to a variable of %s", field->name, neurons->piece->id);
  return true;
}

static Region *add_own(GennModel *model, const char *owner, const char *name, CType type,
                       Region shape) {
  shape.name = arena_printf(model->arena, "%s/%s", owner, name);
  shape.type = type;
  return regions_add(&model->regions, shape);
}

static Events declare_events(GennModel *model, const char *owner, const char *name,
                             const Neurons *neurons) {
  Region shape = by_neuron(model, neurons);
  Events events = {arena_printf(model->arena, "%s/%s", owner, name),
                   .trains = neurons->size * model->batches};
  events.flags = add_own(model, events.name, "flags", C_BOOL, shape);
  shape.fill = model->never;
  events.times = add_own(model, events.name, "times", C_REAL, shape);
  events.earlier_times = add_own(model, events.name, "earlier_times", C_REAL, shape);
  return events;
}

static bool read_population(GennModel *model, json_t *json, GError **error) {
  Neurons *neurons = ARENA_NEW(model->arena, Neurons, 1);
  list_add(model->arena, &model->populations, neurons);
  neurons->slots = 1;
  if (!read_count(json, "size", 1, INT32_MAX / model->batches, &neurons->size, error) ||
      !(neurons->piece = piece_read(model, json, "vars inputs", error)))
    return false;
  neurons->spikes = declare_events(model, neurons->piece->id, "spikes", neurons);
  neurons->spikes.is_logged = piece_code(neurons->piece, "threshold_condition_code");
  return piece_declare(model, neurons->piece, "vars", by_neuron(model, neurons), error);
}

static Neurons *population_in(const GennModel *model, const json_t *json, const char *key,
                              GError **error) {
  FOR_EACH (Neurons, neurons, model->populations)
    if (g_str_equal(neurons->piece->id, text_in(json, key)))
      return neurons;
  error_set(error, ERROR_MODEL, (Position){text_in(json, "id"), 0}, "there is no %s",
            text_in(json, key));
  return nullptr;
}

static bool read_source(GennModel *model, json_t *json, GError **error) {
  Neurons *neurons = population_in(model, json, "post", error);
  Piece *piece = neurons ? piece_read(model, json, "vars refs", error) : nullptr;
  if (!piece)
    return false;
  list_add(model->arena, &neurons->sources, piece);
  return piece_declare(model, piece, "vars", by_neuron(model, neurons), error) &&
         piece_link(model, piece, error) && check_references(piece, "refs", neurons, error);
}

static bool read_rule(GennModel *model, Synapses *synapses, const json_t *json, GError **error) {
  static const char *const kinds[] = {"probability", "in_degree", "out_degree", "total"};
  Rule rule = {.stream = model->synapses.count,
               number_in(json, "amount"),
               synapses->ends[PRE]->size,
               synapses->ends[POST]->size,
               flag_in(json, "skips_self"),
               true,
               .weight = distribution_fixed(1),
               distribution_fixed(0)};
  while (rule.kind < RULE_TOTAL && !g_str_equal(kinds[rule.kind], text_in(json, "kind")))
    rule.kind++;
  const bool is_chance = rule.kind == RULE_PROBABILITY;
  if (!(rule.amount >= 0 && rule.amount <= (is_chance ? 1 : UINT32_MAX)) ||
      (!is_chance && rule.amount != floor(rule.amount)) ||
      (rule.skips_self && rule.sources != rule.targets))
    return FAIL_MODEL(error, ((Position){synapses->name, 0}),
                      "its connectivity cannot have the %s %g",
                      is_chance ? "probability" : "number", rule.amount);
  rule.count = rule_count(&rule, 0, rule.sources);
  synapses->rule = arena_copy(model->arena, &rule, sizeof rule);
  return true;
}

static Region by_synapse(const GennModel *model, Synapses *synapses) {
  return (Region){.batches = model->batches,
                  .size = synapses->ends[PRE]->size,
                  .has_batch = true,
                  .has_elements = true,
                  .stride = synapses->stride,
                  .synapses = synapses};
}

static void declare_wiring(GennModel *model, Synapses *synapses) {
  const char *name = synapses->name;
  const uint32_t targets = synapses->ends[POST]->size;
  synapses->stride = add_own(
      model, name, "stride", C_UINT32,
      (Region){.fill = synapses->is_dense ? targets : 0, .is_wiring = true, .is_used = true});
  Region shape = by_synapse(model, synapses);
  shape.has_batch = false;
  shape.is_wiring = true;
  synapses->column_synapses = add_own(model, name, "column_synapses", C_UINT32, shape);
  shape.is_used = synapses->kernel_size > 0;
  synapses->kernel_places = add_own(model, name, "kernel_places", C_UINT32, shape);
  shape.is_used = !synapses->is_dense;
  synapses->targets = add_own(model, name, "targets", C_UINT32, shape);
  shape.stride = nullptr;
  synapses->lengths = add_own(model, name, "lengths", C_UINT32, shape);
  synapses->column_starts =
      add_own(model, name, "column_starts", C_UINT32,
              (Region){.size = targets + 1, .has_elements = true, .is_wiring = true});
}

static bool declare_synapses(GennModel *model, Synapses *synapses, GError **error) {
  const char *name = synapses->name;
  Region pre = by_neuron(model, synapses->ends[PRE]), post = by_neuron(model, synapses->ends[POST]);
  declare_wiring(model, synapses);
  Region own = by_synapse(model, synapses);
  if (synapses->shares_kernel) {
    own.size = synapses->kernel_size;
    own.stride = nullptr;
  }
  if (!piece_declare(model, synapses->update, "vars", own, error) ||
      !piece_declare(model, synapses->update, "pre_vars", pre, error) ||
      !piece_declare(model, synapses->update, "post_vars", post, error) ||
      !piece_declare(model, synapses->receptor, "vars", post, error))
    return false;
  synapses->conductance = add_own(model, name, "out_post", C_REAL, post);
  synapses->conductance->is_used = pre.is_sum = post.is_sum = true;
  post.slots = synapses->dendritic_slots;
  synapses->arriving = add_own(model, name, "den_delay", C_REAL, post);
  synapses->returning = add_own(model, name, "out_pre", C_REAL, pre);
  for (int side = PRE; side <= POST; side++) {
    Events *events = &synapses->events[side];
    *events =
        declare_events(model, name, side ? "post_events" : "pre_events", synapses->ends[side]);
    events->is_logged =
        flag_in(synapses->json, side ? "records_post_events" : "records_pre_events");
  }
  return piece_link(model, synapses->update, error) &&
         piece_link(model, synapses->receptor, error) &&
         check_references(synapses->update, "pre_refs", synapses->ends[PRE], error) &&
         check_references(synapses->update, "post_refs", synapses->ends[POST], error) &&
         check_references(synapses->update, "psm_refs", synapses->ends[POST], error) &&
         check_references(synapses->receptor, "refs", synapses->ends[POST], error);
}

static bool read_synapses(GennModel *model, json_t *json, GError **error) {
  Synapses *synapses = ARENA_NEW(model->arena, Synapses, 1);
  json_t *connector = flag_in(json, "dense") ? nullptr : json_object_get(json, "connector"),
         *rule = json_object_get(connector, "rule");
  *synapses = (Synapses){text_in(json, "id"), json, .is_dense = flag_in(json, "dense"),
                         .shares_kernel = flag_in(json, "shares_kernel"), .receiver = synapses};
  if (!(synapses->ends[PRE] = population_in(model, json, "pre", error)) ||
      !(synapses->ends[POST] = population_in(model, json, "post", error)) ||
      !read_count(json, "axonal_delay_steps", 0, LONGEST_DELAY, &synapses->delays[PRE], error) ||
      !read_count(json, "back_prop_delay_steps", 0, LONGEST_DELAY, &synapses->delays[POST],
                  error) ||
      !read_count(json, "max_dendritic_delay_timesteps", 1, LONGEST_DELAY,
                  &synapses->dendritic_slots, error) ||
      !read_count(json, "kernel_size", synapses->shares_kernel, INT32_MAX, &synapses->kernel_size,
                  error) ||
      !(synapses->update =
            piece_read(model, json_object_get(json, "update"),
                       "vars pre_vars post_vars pre_refs post_refs psm_refs", error)) ||
      !(synapses->receptor =
            piece_read(model, json_object_get(json, "receptor"), "vars refs", error)) ||
      (connector && !(synapses->connector = piece_read(model, connector, "", error))) ||
      (rule && !read_rule(model, synapses, rule, error)))
    return false;
  list_add(model->arena, &model->synapses, synapses);
  list_add(model->arena, &synapses->ends[PRE]->outgoing, synapses);
  list_add(model->arena, &synapses->ends[POST]->incoming, synapses);
  return declare_synapses(model, synapses, error);
}

/* A custom update has each dimension that one of its references has. */
static bool shape_update(const GennModel *model, Update *update, GError **error) {
  const Position at = {text_in(update->piece->json, "title"), 0};
  Region *shape = &update->shape;
  FOR_EACH (const Field, field, update->piece->fields) {
    const Region *region = field->region;
    if (!field_is_in(field, "refs"))
      continue;
    if (shape->size && (shape->size != region->size || shape->synapses != region->synapses ||
                        shape->stride != region->stride))
      return FAIL_MODEL(error, at, "'%s' differs in size from the other references", field->name);
    *shape = (Region){.batches = model->batches,
                      .size = region->size,
                      .has_batch = shape->has_batch || region->has_batch,
                      .has_elements = shape->has_elements || region->has_elements,
                      .stride = region->stride,
                      .neurons = region->neurons,
                      .synapses = region->synapses};
  }
  return shape->size || FAIL_MODEL(error, at, "a custom update needs a variable reference");
}

static bool declare_rewiring(GennModel *model, Update *update, const char *name, GError **error) {
  FOR_EACH (Synapses, synapses, model->synapses)
    if (g_str_equal(synapses->name, name) && !synapses->is_dense && !synapses->shares_kernel)
      update->rewires = synapses;
  Synapses *synapses = update->rewires;
  if (!synapses)
    return FAIL_MODEL(error, ((Position){update->piece->id, 0}), "%s is not sparse", name);
  synapses->is_rewired = true;
  Region shapes[] = {by_neuron(model, synapses->ends[PRE]), by_neuron(model, synapses->ends[POST]),
                     by_synapse(model, synapses)};
  shapes[PRE].has_batch = shapes[POST].has_batch = shapes[2].has_batch = false;
  update->shape = shapes[2];
  FOR_EACH (const Field, field, update->piece->fields) {
    const Region *wanted = &shapes[field_is_in(field, "pre_refs")    ? PRE
                                   : field_is_in(field, "post_refs") ? POST
                                                                     : 2];
    if (g_str_has_suffix(field->section, "refs") && !field->region->is_free &&
        (field->region->size != wanted->size || field->region->stride != wanted->stride))
      return FAIL_MODEL(error, ((Position){update->piece->id, 0}), "'%s' does not fit %s",
                        field->name, name);
  }
  return piece_declare(model, update->piece, "pre_vars", shapes[PRE], error) &&
         piece_declare(model, update->piece, "post_vars", shapes[POST], error);
}

static bool read_update(GennModel *model, json_t *json, GError **error) {
  Update *update = ARENA_NEW(model->arena, Update, 1);
  const char *rewired = json_text_of(json, "rewires");
  list_add(model->arena, &model->updates, update);
  update->group = text_in(json, "group");
  return (update->piece =
              piece_read(model, json,
                         rewired ? "vars refs egp_refs pre_vars post_vars pre_refs post_refs"
                                 : "vars refs egp_refs",
                         error)) &&
         piece_link(model, update->piece, error) &&
         (rewired ? declare_rewiring(model, update, rewired, error)
                  : shape_update(model, update, error)) &&
         piece_declare(model, update->piece, "vars", update->shape, error);
}

static bool synapses_mention(const Synapses *synapses, const char *word, const char *next) {
  for (int i = 0; i < STEP_STAGES; i++)
    if (tokens_mention(piece_code(synapses->update, synapse_codes[i]), word, next))
      return true;
  return false;
}

static int side_of(const Field *field) {
  return g_str_has_prefix(field->section, "pre_")                                      ? PRE
         : g_str_has_prefix(field->section, "post_") || field_is_in(field, "psm_refs") ? POST
                                                                                       : -1;
}

static bool is_indexed(const Synapses *synapses, const Field *field) {
  return side_of(field) == POST && synapses_mention(synapses, field->name, "[");
}

static void count_slots(const Synapses *synapses) {
  for (int side = PRE; side <= POST; side++)
    synapses->ends[side]->slots = MAX(synapses->ends[side]->slots, synapses->delays[side] + 1);
  FOR_EACH (const Field, field, synapses->update->fields)
    if (is_indexed(synapses, field))
      synapses->ends[POST]->slots = MAX(synapses->ends[POST]->slots, synapses->dendritic_slots + 1);
}

static void delay_events(const Events *events, uint32_t slots) {
  events->flags->slots = events->times->slots = events->earlier_times->slots = slots;
}

/* The arrays that synapses read from their ends keep the latest steps, and are shaped as GeNN's. */
static void give_slots(const Synapses *synapses) {
  for (int side = PRE; side <= POST; side++) {
    delay_events(&synapses->events[side], synapses->ends[side]->slots);
    delay_events(&synapses->ends[side]->spikes, synapses->ends[side]->slots);
  }
  FOR_EACH (const Field, field, synapses->update->fields) {
    const int side = side_of(field);
    if (side < 0)
      continue;
    const bool is_own = g_str_has_suffix(field->section, "vars");
    const bool is_late = synapses->delays[side] > 0 || is_indexed(synapses, field);
    const bool is_read = is_own || synapses_mention(synapses, field->name, nullptr);
    if (is_read && (is_late || !(is_own || field_is_in(field, "psm_refs"))))
      field->region->slots = synapses->ends[side]->slots;
  }
}

static bool read_groups(GennModel *model, const json_t *json, GError **error) {
  static const struct {
    const char *key;
    bool (*read)(GennModel *, json_t *, GError **);
  } kinds[] = {{"populations", read_population},
               {"sources", read_source},
               {"synapses", read_synapses},
               {"updates", read_update}};
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    const json_t *groups = json_object_get(json, kinds[i].key);
    for (size_t j = 0; j < json_array_size(groups); j++)
      if (!kinds[i].read(model, json_array_get(groups, j), error))
        return false;
  }
  return model->populations.count > 0 || FAIL(error, ERROR_MODEL, "the model has no neurons");
}

GennModel *genn_read(Arena *arena, const char *text, GError **error) {
  json_error_t problem;
  const json_t *json = json_own(arena, json_loads(text, JSON_DECODE_INT_AS_REAL, &problem));
  GennModel *model = ARENA_NEW(arena, GennModel, 1);
  *model = (GennModel){arena,
                       {arena, .by_name = arena_dictionary(arena)},
                       .dt = number_in(json, "dt"),
                       flag_in(json, "double_times") ? -DBL_MAX : -FLT_MAX,
                       .single_precision = flag_in(json, "single")};
  model->clock = add_own(model, "model", "clock", C_INT32, (Region){.is_used = true});
  if (!json)
    error_set(error, ERROR_MODEL, (Position){"the model", problem.line}, "not JSON: %s",
              problem.text);
  else if (!(model->dt > 0 && isfinite(model->dt)))
    error_set(error, ERROR_MODEL, NOWHERE, "dt is %g, and must be above 0", model->dt);
  if (*error || !read_count(json, "batch_size", 1, UINT16_MAX, &model->batches, error) ||
      !read_groups(model, json, error))
    return nullptr;
  FOR_EACH (const Synapses, synapses, model->synapses)
    count_slots(synapses);
  FOR_EACH (const Synapses, synapses, model->synapses)
    give_slots(synapses);
  find_statics(model, flag_in(json, "fuse_postsynaptic_models"));
  return model;
}
