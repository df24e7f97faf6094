/* The tasks for the code that runs at each synapse in a step. */
#include "io/genn/compile.h"

static const Expr *named(Coder *coder, const char *name) {
  return code_glue_value(coder, name).expr;
}

/* Goes through the synapses onto `id_post`, if it has an event. */
static void enter_column(Coder *coder, const Synapses *synapses) {
  coder_bind_array(coder, "__starts", synapses->column_starts, true);
  coder_bind_array(coder, "__column", synapses->column_synapses, true);
  code_glue(coder, "unsigned __first, __stride; if (__fires) { __stride = row_stride; %s }",
            synapses->is_dense
                ? "__items = num_pre;"
                : "__first = __starts[id_post]; __items = __starts[id_post + 1] - __first;");
  enter_items(coder);
  code_glue(coder, "const unsigned %s;",
            synapses->is_dense ? "id_pre = __item, id_syn = id_pre * __stride + id_post"
                               : "id_syn = __column[__first + __item], id_pre = id_syn / __stride");
}

/* What arrives in this step has no steps back, and what is delayed has fewer. */
static void offer_outputs(Coder *coder, const Synapses *synapses, Spot pre, Spot post) {
  pre.back = post.back = 0;
  coder_bind_region(coder, "__arriving", synapses->receiver->arriving, post, true);
  coder_bind_region(coder, "__returning", synapses->returning, pre, true);
  code_define(coder, "addToPost", "(scalar amount) { __arriving += amount; }");
  code_define(coder, "addToPostDelay",
              "(scalar amount, unsigned delay) { __arriving[%1$uu - delay %% %1$uu] += amount; }",
              synapses->dendritic_slots);
  code_define(coder, "addToPre", "(scalar amount) { __returning += amount; }");
}

static void bind_ends(Coder *coder, const Synapses *synapses, const Expr *batch, double dt) {
  const Piece *update = synapses->update;
  Spot spots[SIDES_OF_A_SYNAPSE];
  for (int side = PRE; side <= POST; side++) {
    const uint32_t back = synapses->delays[side] + 1;
    spots[side] = (Spot){batch, named(coder, side ? "id_post" : "id_pre"), back};
    bind_times(coder, synapses, side, spots[side], back * dt);
    bind_section(coder, update, side ? "post_vars" : "pre_vars", spots[side], false);
    bind_section(coder, update, side ? "post_refs" : "pre_refs", spots[side], false);
  }
  bind_section(coder, update, "psm_refs", spots[POST], false);
  offer_outputs(coder, synapses, spots[PRE], spots[POST]);
}

/* `code` is a place in synapse_codes. */
static void compile_code(Compiler *compiler, const Synapses *synapses, int code, unsigned stage) {
  const GennModel *model = compiler->model;
  const int side = g_str_has_prefix(synapse_codes[code], "post") ? POST : PRE;
  const Neurons *end = synapses->ends[side];
  Coder coder;
  begin_coding(&coder, compiler, CODING_TASK);
  bind_wiring(&coder, synapses);
  Spot row = split_row(&coder, model->batches, side ? "id_post" : "id_pre", end->size);
  row.back += synapses->delays[side];
  coder_bind_region(&coder, "__fires", (code % 2 ? synapses->events[side] : end->spikes).flags, row,
                    false);
  if (side == POST)
    enter_column(&coder, synapses);
  else
    enter_synapses(&coder, synapses, code == 0 ? "true" : "__fires");
  const Spot own = synapse_spot(&coder, synapses, row.batch);
  bind_ends(&coder, synapses, row.batch, model->dt);
  bind_piece(&coder, synapses->update);
  bind_section(&coder, synapses->update, "vars", own, !synapses->shares_kernel);
  code_run(&coder, piece_code(synapses->update, synapse_codes[code]));
  add_task(compiler, &coder, (uint64_t)model->batches * end->size, stage);
}

/* A group's codes follow each other, and share their stages with those of other groups. */
void compile_synapses(Compiler *compiler, const Synapses *synapses) {
  unsigned stage = 0;
  for (int code = 0; code < STEP_STAGES; code++)
    if (piece_code(synapses->update, synapse_codes[code]))
      compile_code(compiler, synapses, code, stage++);
}
