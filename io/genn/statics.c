/* Finds the synapses that can be projections, and the receptors that can be shared. */
#include "io/genn/model.h"

#include <math.h>

static bool refers_to(const Piece *piece, const Region *region) {
  FOR_EACH (const Field, field, piece->fields)
    if (g_str_has_suffix(field->section, "refs") &&
        (field->region == region || field->transposed == region))
      return true;
  return false;
}

static bool is_updated(const GennModel *model, const Region *region) {
  FOR_EACH (const Update, update, model->updates)
    if (refers_to(update->piece, region))
      return true;
  return false;
}

/* A parameter that stays as it is, or a variable of each synapse. */
static bool read_argument(const Piece *piece, const Token *token, Field *field) {
  const Field *parameter = piece_field(piece, "params", token->text);
  const Field *found = parameter ? parameter : piece_field(piece, "vars", token->text);
  if (!found || (parameter && parameter->region))
    return false;
  *field = *found;
  return parameter || found->region->has_elements;
}

static bool is_static(const GennModel *model, Synapses *synapses) {
  const Piece *update = synapses->update;
  const Token *code = piece_code(update, "pre_spike_syn_code");
  const bool has_delay = tokens_match(code, "addToPostDelay ( ? , ? ) ;");
  if (model->batches > 1 || synapses->is_rewired || is_updated(model, synapses->arriving) ||
      !(has_delay || tokens_match(code, "addToPost ( ? ) ;")))
    return false;
  for (int i = 0; i < STEP_STAGES; i++)
    if (piece_code(update, synapse_codes[i]) && piece_code(update, synapse_codes[i]) != code)
      return false;
  FOR_EACH (const Field, field, update->fields)
    if (field_is_in(field, "vars") && is_updated(model, field->region))
      return false;
  return read_argument(update, code + 2, &synapses->weight) && synapses->weight.type == C_REAL &&
         (!has_delay ||
          (read_argument(update, code + 4, &synapses->delay) && synapses->delay.type != C_REAL));
}

/* Values are known by their distribution if they are equal, or if their initialiser names one. A
 * delay is in steps, and only one that is rounded to those is a rule's. */
static bool read_distribution(const Field *field, Distribution *distribution) {
  const Piece *initialiser = field->region ? field->region->initialiser : nullptr;
  const json_t *json = initialiser ? json_object_get(initialiser->json, "distribution") : nullptr;
  const char *kind = text_in(json, "kind");
  *distribution = distribution_fixed(field->type == C_REAL ? field->value : trunc(field->value));
  if (!initialiser)
    return isfinite(field->value);
  *distribution =
      (Distribution){g_str_equal(kind, "uniform") ? DISTRIBUTION_UNIFORM : DISTRIBUTION_NORMAL,
                     number_in(json, "mean"), number_in(json, "sd"), number_in(json, "low"),
                     number_in(json, "high")};
  return json && flag_in(json, "rounded") == (field->type != C_REAL) &&
         distribution->low < distribution->high &&
         (distribution->kind == DISTRIBUTION_UNIFORM ||
          (distribution->spread > 0 && distribution_coverage(distribution) > 1e-3)) &&
         isfinite(least_drawn(distribution) + most_drawn(distribution));
}

static bool can_be_deferred(const GennModel *model, Synapses *synapses) {
  Distribution weight, delay;
  FOR_EACH (const Field, field, synapses->update->fields)
    if (field_is_in(field, "vars") && field->region != synapses->weight.region &&
        field->region != synapses->delay.region)
      return false;
  if (!synapses->rule || !read_distribution(&synapses->weight, &weight) ||
      !read_distribution(&synapses->delay, &delay) || least_drawn(&delay) <= -0.5 ||
      most_drawn(&delay) >= MIN(synapses->dendritic_slots + 0.5, INT8_MAX))
    return false;
  const double step = model->dt * 1e-3, axonal = synapses->delays[PRE];
  synapses->rule->weight = weight;
  synapses->rule->delay =
      (Distribution){delay.kind, (delay.centre + axonal) * step, delay.spread * step,
                     (delay.low + axonal) * step, (delay.high + axonal) * step};
  return true;
}

/* Whether nothing but events can make its state differ from that of an equal one. */
static bool is_plain(const GennModel *model, const Synapses *synapses) {
  FOR_EACH (const Field, field, synapses->receptor->fields) {
    const Region *region = field->region;
    if (region && !field_is_in(field, "refs") &&
        (!field_is_in(field, "vars") || region->initialiser || is_updated(model, region) ||
         refers_to(synapses->update, region)))
      return false;
  }
  return !is_updated(model, synapses->conductance) && !is_updated(model, synapses->arriving) &&
         !flag_in(synapses->receptor->json, "has_arrays");
}

static bool has_equal_receptors(const Synapses *a, const Synapses *b) {
  static const char *const keys[] = {"fields", "code", "target_var"};
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    if (!json_equal(json_object_get(a->receptor->json, keys[i]),
                    json_object_get(b->receptor->json, keys[i])))
      return false;
  return a->dendritic_slots == b->dendritic_slots;
}

static void fuse(Synapses *synapses) {
  synapses->is_fused = true;
  synapses->conductance->is_used = false;
  FOR_EACH (const Field, field, synapses->receptor->fields)
    if (field_is_in(field, "vars"))
      field->region->is_used = false;
}

/* A receptor that keeps nothing can take another's events unnoticed, whether the model fuses or
 * not. */
static void find_receiver(const GennModel *model, Synapses *synapses, bool fuses) {
  const bool keeps_nothing = tokens_match(piece_code(synapses->receptor, "sim_code"),
                                          "injectCurrent ( inSyn ) ; inSyn = 0 ;");
  if (!(fuses || keeps_nothing) || !is_plain(model, synapses))
    return;
  FOR_EACH (Synapses, other, synapses->ends[POST]->incoming) {
    if (other == synapses || (has_equal_receptors(other, synapses) && is_plain(model, other))) {
      synapses->receiver = other;
      if (fuses && other != synapses)
        fuse(synapses);
      return;
    }
  }
}

void find_statics(GennModel *model, bool fuses) {
  FOR_EACH (Synapses, synapses, model->synapses) {
    find_receiver(model, synapses, fuses);
    synapses->is_baked = is_static(model, synapses);
    synapses->is_deferred = synapses->is_baked && !flag_in(synapses->update->json, "has_arrays") &&
                            can_be_deferred(model, synapses);
  }
}
