/* The tasks of custom connectivity updates. Host code is a task of one row, on the same arrays. */
#include "io/genn/compile.h"

static void bind_synapse(Coder *coder, const void *user) {
  const Update *update = user;
  const Expr *batch = expr_whole(coder->graph->pool, 0);
  code_glue(coder, "const unsigned id_syn = __first + __next, id_post = __targets[id_syn];");
  const Spot own = synapse_spot(coder, update->rewires, batch);
  const Spot post = {batch, code_glue_value(coder, "id_post").expr, 1};
  bind_section(coder, update->piece, "post_vars", post, true);
  bind_section(coder, update->piece, "post_refs", post, true);
  bind_section(coder, update->piece, "vars", own, true);
  bind_section(coder, update->piece, "refs", own, true);
  code_define(coder, "remove_synapse",
              "() { __move(__first + __next--, __first + --__lengths[__row]); }");
}

/* The argument of add_synapse that is a region's value: its own variables come first. */
static int argument_for(const Piece *piece, const Region *region, GString *parameters) {
  int found = -1, count = 0;
  g_string_truncate(parameters, 0);
  for (int is_reference = 0; is_reference < 2; is_reference++) {
    FOR_EACH (const Field, field, piece->fields) {
      if (!field_is_in(field, is_reference ? "refs" : "vars"))
        continue;
      found = field->region == region ? count : found;
      g_string_append_printf(parameters, ", %s a%d",
                             field->type == C_REAL          ? "scalar"
                             : field->type == C_BOOL        ? "bool"
                             : ctype_is_signed(field->type) ? "int"
                                                            : "unsigned",
                             count++);
    }
  }
  return found;
}

/* Every array with a value for each synapse follows, in all its batches. */
static void offer_changes(Coder *coder, const GennModel *model, const Update *update) {
  const Synapses *synapses = update->rewires;
  g_autoptr(GString) parameters = g_string_new(nullptr), moves = g_string_new(nullptr),
                     fills = g_string_new(nullptr);
  unsigned count = 0;
  FOR_EACH (Region, region, model->regions.all) {
    if (region->stride != synapses->stride || !region->has_elements || !region->is_used ||
        region == synapses->column_synapses)
      continue;
    const int argument = argument_for(update->piece, region, parameters);
    const char *name = arena_printf(coder->graph->arena, "__array%u", count++);
    g_autofree char *each = g_strdup_printf(
        "for (unsigned b = 0; b < %uu; b++) %s[b * __size + to]", region->batches, name);
    coder_bind_array(coder, name, region, true);
    g_string_append_printf(moves, "%s = %s[b * __size + from];", each, name);
    g_string_append_printf(fills,
                           argument >= 0                 ? "%s = a%d;"
                           : region == synapses->targets ? "%s = post;"
                                                         : "%s = 0;",
                           each, argument);
  }
  coder_bind_array(coder, "__refusal",
                   coder_complaint(coder,
                                   "%s: add_synapse has got a target that is too large, or a row "
                                   "that has max_connections already",
                                   text_in(update->piece->json, "title")),
                   false);
  code_define(coder, "__move", "(unsigned to, unsigned from) { %s }", moves->str);
  code_define(coder, "add_synapse",
              "(unsigned post%s) { const unsigned to = __first + __lengths[__row];"
              "  if (post >= __ends || to >= __first + __stride) *__refusal = 0; else { "
              "__lengths[__row]++; %s } }",
              parameters->str, fills->str);
}

static void compile_rows(Compiler *compiler, const Update *update, const Token *code) {
  const Synapses *synapses = update->rewires;
  Coder coder;
  begin_coding(&coder, compiler, CODING_TASK);
  bind_wiring(&coder, synapses);
  const Spot pre = split_row(&coder, 1, "id_pre", synapses->ends[PRE]->size);
  code_glue(&coder, "const unsigned __stride = row_stride, __first = id_pre * __stride, __size = "
                    "num_pre * __stride, __ends = num_post;");
  coder_bind_region(&coder, "row_length", synapses->lengths, pre, false);
  offer_changes(&coder, compiler->model, update);
  coder.traversal = (Traversal){"(unsigned __next = 0; __next < __lengths[__row]; __next++)",
                                bind_synapse, update};
  bind_piece(&coder, update->piece);
  bind_section(&coder, update->piece, "pre_vars", pre, true);
  bind_section(&coder, update->piece, "pre_refs", pre, true);
  code_run(&coder, code);
  add_task(compiler, &coder, synapses->ends[PRE]->size, update->stage);
}

static void compile_host(Compiler *compiler, const Update *update, const Token *code) {
  Arena *arena = compiler->graph->arena;
  Coder coder;
  begin_coding(&coder, compiler, CODING_TASK);
  bind_wiring(&coder, update->rewires);
  coder_bind_array(&coder, "row_length", update->rewires->lengths, false)->value.points_to_const =
      true;
  code_define(&coder, "pullRowLengthFromDevice", "() {}");
  bind_piece(&coder, update->piece);
  FOR_EACH (const Field, field, update->piece->fields) {
    const char *body = field->region && field->region->is_free ? "(unsigned count) {}" : "() {}";
    if (field_is_in(field, "pre_vars") || field_is_in(field, "post_vars"))
      coder_bind_array(&coder, field->name, field->region, false);
    code_define(&coder, arena_printf(arena, "push%sToDevice", field->name), "%s", body);
    code_define(&coder, arena_printf(arena, "pull%sFromDevice", field->name), "%s", body);
  }
  code_run(&coder, code);
  add_task(compiler, &coder, 1, update->stage - 1);
}

void compile_rewiring(Compiler *compiler, const Update *update) {
  const Token *host = piece_code(update->piece, "host_update_code"),
              *rows = piece_code(update->piece, "row_update_code");
  if (host)
    compile_host(compiler, update, host);
  if (rows)
    compile_rows(compiler, update, rows);
}
