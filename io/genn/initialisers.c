/* The tasks that make connections and give variables their first values. */
#include "io/genn/compile.h"

/* The kernel's place is worked out from an argument for each of its dimensions. A bit mask holds
 * each pair once. */
static void offer_add_synapse(Coder *coder, const Synapses *synapses, bool is_by_column) {
  const json_t *shape = json_object_get(synapses->json, "kernel_shape");
  g_autoptr(GString) parameters = g_string_new(nullptr), place = g_string_new("0u");
  for (size_t i = 0; i < json_array_size(shape); i++) {
    g_string_append_printf(parameters, ", unsigned k%zu", i);
    g_string_append_printf(
        g_string_prepend_c(place, '('), " * %uu + k%zu)",
        (unsigned)CLAMP(json_number_value(json_array_get(shape, i)), 0, INT32_MAX), i);
  }
  code_define(coder, "addSynapse",
              "(unsigned other%s) { const unsigned pre = %s, post = %s, place = %s, first = pre * "
              "__stride, length = __lengths[pre];"
              "  bool is_new = true;"
              "  for (unsigned i = 0; %s && post <= __highest && i < min(length, __stride); i++) "
              "is_new &= __targets[first + i] != post;"
              "  __highest = max(__highest, post);"
              "  if (pre >= __sources || post >= __ends || place >= %uu) *__refusal = 0;"
              "  else if (is_new) { __lengths[pre]++; if (length < __stride) { __targets[first + "
              "length] = post; %s } } }",
              parameters->str, is_by_column ? "other" : "__own", is_by_column ? "__own" : "other",
              place->str, flag_in(synapses->json, "bitmask") ? "true" : "false",
              MAX(synapses->kernel_size, 1),
              synapses->kernel_size > 0 ? "__kernel_places[first + length] = place;" : "");
}

/* It runs twice with the same random numbers: with a stride of 0 to count, and then to store.
 * Columns add to all rows, so one work-item makes them all. */
void compile_connector(Compiler *compiler, const Synapses *synapses) {
  const Piece *connector = synapses->connector;
  const Token *columns = piece_code(connector, "col_build_code"),
              *diagonals = piece_code(connector, "diagonal_build_code");
  Coder coder;
  begin_coding(&coder, compiler, CODING_INITIALISER);
  bind_wiring(&coder, synapses);

  code_glue(&coder,
            "const unsigned id_pre_begin = 0, id_post_begin = 0, id_thread = 0, num_threads = 1, "
            "__stride = row_stride, __sources = num_pre, __ends = num_post; unsigned __highest;");
  coder_bind_array(&coder, "__refusal",
                   coder_complaint(&coder, "%s: addSynapse has got an index that is too large",
                                   text_in(connector->json, "title")),
                   false);
  offer_add_synapse(&coder, synapses, columns);
  const Rounds rounds = begin_rounds(
      &coder, coder_parameter(&coder, C_UINT32,
                              columns     ? synapses->ends[POST]->size
                              : diagonals ? number_in(synapses->json, "max_connections")
                                          : 1));
  const Value round = value_of(C_UINT32, rounds.round.expr);
  coder_bind(&coder, "__own",
             columns ? round : value_of(C_UINT32, code_glue_value(&coder, "__row").expr));
  code_glue(&coder, "const unsigned %s = __own;", columns ? "id_post" : "id_pre");
  if (diagonals) {
    coder_bind(&coder, "id_diag", round);
    coder.traversal.header = "(int __once = 0; __once < 1; __once++)";
  }
  bind_piece(&coder, connector);
  code_run(&coder, columns     ? columns
                   : diagonals ? diagonals
                               : piece_code(connector, "row_build_code"));
  end_rounds(&coder, rounds);
  add_task(compiler, &coder, columns ? 1 : synapses->ends[PRE]->size, STAGE_WIRING);
}

/* As in GeNN, all batches get the same values. */
void compile_initialiser(Compiler *compiler, Region *region) {
  const Synapses *synapses = region->synapses;
  const bool has_rows = region->stride && region->has_elements;
  Coder coder;
  begin_coding(&coder, compiler, CODING_INITIALISER);
  if (synapses)
    bind_wiring(&coder, synapses);
  else
    bind_count(&coder, "num_neurons", region->size);
  Spot spot = split_row(&coder, 1,
                        has_rows   ? "id_pre"
                        : synapses ? "id_kernel"
                                   : "id",
                        region->size);
  if (has_rows) {
    enter_synapses(&coder, synapses, "true");
    spot = synapse_spot(&coder, synapses, spot.batch);
  }
  const Value value = coder_keep(&coder, region->type, coder_literal(&coder, C_INT32, 0));
  coder_bind(&coder, "value", value);
  bind_piece(&coder, region->initialiser);
  code_run(&coder, piece_code(region->initialiser, "var_init_code"));
  store_all(&coder, region, spot, value, true);
  add_task(compiler, &coder, region->has_elements ? region->size : 1, STAGE_VARIABLES);
}
