/* The tasks of custom updates. One work-item does all of a reduction, so its order is fixed. */
#include "io/genn/code/operators.h"
#include "io/genn/compile.h"

#include <math.h>

static bool has_values(const Field *field) {
  return field_is_in(field, "vars") || field_is_in(field, "refs");
}

static bool reduces(const Update *update, bool over_batches) {
  FOR_EACH (const Field, field, update->piece->fields)
    if (field->reduction &&
        (over_batches ? update->shape.has_batch && !field->region->has_batch
                      : update->shape.has_elements && !field->region->has_elements))
      return true;
  return false;
}

static Value neutral(Coder *coder, const Field *field) {
  const double least = field->type == C_REAL          ? -INFINITY
                       : ctype_is_signed(field->type) ? -ldexp(1, 4 << (field->type / 2)) / 2
                                                      : 0;
  return coder_literal(coder, field->type, field->reduction == REDUCES_MAX ? least : 0);
}

static void transpose(Coder *coder, const Field *field, Spot spot) {
  const Synapses *from = field->region->synapses, *to = field->transposed->synapses;
  if (!from || !to || !from->is_dense || !to->is_dense ||
      from->ends[PRE]->size != to->ends[POST]->size ||
      from->ends[POST]->size != to->ends[PRE]->size ||
      field->region->batches != field->transposed->batches) {
    error_set(coder->error, ERROR_MODEL, NOWHERE,
              "'%s' and '%s' are not dense matrices that are each other's transpose",
              field->region->name, field->transposed->name);
    return;
  }
  const Spot mirrored = {spot.batch, code_glue_value(coder, "id_post * num_pre + id_pre").expr, 1};
  coder_assign(coder, coder_at(coder, field->transposed, mirrored, nullptr),
               coder_at(coder, field->region, spot, nullptr));
}

/* What is reduced or broadcast is a plain variable to the code. */
static void run_code(Coder *coder, const Piece *piece, Spot spot, const Value *totals) {
  const unsigned names = coder->names.count;
  g_autofree Value *locals = g_new0(Value, piece->fields.count + 1);
  coder_bind(coder, "batch", value_of(C_UINT32, spot.batch));
  bind_piece(coder, piece);
  FOR_EACH (const Field, field, piece->fields) {
    if (field->reduction || field->broadcasts)
      coder_bind(coder, field->name,
                 locals[field_index] = coder_keep(coder, field->type, neutral(coder, field)));
    else if (has_values(field))
      coder_bind_region(coder, field->name, field->region, spot, !field->is_read_only);
  }
  code_run(coder, piece_code(piece, "update_code"));
  coder->names.count = names;
  FOR_EACH (const Field, field, piece->fields) {
    Value pair[] = {totals[field_index], locals[field_index]};
    if (field->reduction == REDUCES_MAX && call_builtin(coder, "max", pair, 2, &pair[1]))
      coder_assign(coder, pair[0], pair[1]);
    if (field->reduction == REDUCES_SUM)
      coder_assign(coder, pair[0], operate(coder, "+", pair[0], pair[1]));
    if (field->broadcasts)
      store_all(coder, field->region, spot, pair[1], false);
    if (field->transposed)
      transpose(coder, field, spot);
  }
}

static void reduce(Coder *coder, const Update *update, Spot spot, const char *index) {
  const Piece *piece = update->piece;
  const bool over_batches = reduces(update, true), over_elements = reduces(update, false);
  g_autofree Value *totals = g_new0(Value, piece->fields.count + 1);
  FOR_EACH (const Field, field, piece->fields)
    if (field->reduction)
      totals[field_index] = coder_keep(coder, field->type, neutral(coder, field));
  const Rounds rounds = begin_rounds(
      coder, over_batches || over_elements
                 ? coder_parameter(coder, C_UINT32,
                                   over_batches ? update->shape.batches : update->shape.size)
                 : coder_literal(coder, C_UINT32, 1));
  const Spot each = {over_batches ? rounds.round.expr : spot.batch,
                     over_elements ? rounds.round.expr : spot.element, 1};
  coder_bind(coder, index, value_of(C_UINT32, each.element));
  run_code(coder, piece, each, totals);
  end_rounds(coder, rounds);
  FOR_EACH (const Field, field, piece->fields)
    if (field->reduction)
      coder_assign(coder, coder_at(coder, field->region, spot, nullptr), totals[field_index]);
}

static bool check_update(const Update *update, GError **error) {
  const Position at = {text_in(update->piece->json, "title"), 0};
  const Region *shape = &update->shape;
  if (reduces(update, false) && (reduces(update, true) || shape->synapses))
    return FAIL_UNSUPPORTED(error, at, "a reduction goes over batches, or else over neurons");
  FOR_EACH (const Field, field, update->piece->fields)
    if (has_values(field) && !field->is_read_only && !field->reduction &&
        ((shape->has_batch && shape->batches > field->region->batches) ||
         (shape->has_elements && !field->region->has_elements)))
      return FAIL_MODEL(error, at, "'%s' is shared, so it must be read-only or reduced",
                        field->name);
  return true;
}

void compile_update(Compiler *compiler, const Update *update) {
  const Region *shape = &update->shape;
  const uint32_t batches = shape->has_batch && !reduces(update, true) ? shape->batches : 1;
  const uint32_t size = shape->has_elements && !reduces(update, false) ? shape->size : 1;
  const bool has_rows = shape->stride && shape->has_elements;
  if (!check_update(update, compiler->error))
    return;
  Coder coder;
  begin_coding(&coder, compiler, CODING_TASK);
  if (shape->synapses)
    bind_wiring(&coder, shape->synapses);
  else
    bind_count(&coder, "num_neurons", shape->size);
  Spot spot = split_row(&coder, batches, has_rows ? "id_pre" : "__index", size);
  if (has_rows) {
    enter_synapses(&coder, shape->synapses, "true");
    spot = synapse_spot(&coder, shape->synapses, spot.batch);
  }
  reduce(&coder, update, spot, has_rows ? "id_syn" : shape->synapses ? "id_kernel" : "id");
  add_task(compiler, &coder, (uint64_t)batches * size, update->stage);
}
