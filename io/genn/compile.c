#include "io/genn/compile.h"

/* A typical run, by which a device is chosen. */
enum { NOMINAL_STEPS = 100000 };

void begin_coding(Coder *coder, const Compiler *compiler, Coding coding) {
  GennModel *model = compiler->model;
  *coder = (Coder){compiler->graph,         &model->regions, model->clock,
                   model->single_precision, coding,          .error = compiler->error};
  coder_begin(coder, model->dt);
  bind_count(coder, "num_batch", model->batches);
  static const char *const given[TASK_GIVEN] = {"__row", "__item", "__items"};
  for (unsigned i = 0; i < TASK_GIVEN && coding != CODING_CELLS; i++) {
    const Expr leaf = {OP_VARIABLE, i, .is_integer = true};
    coder_bind(
        coder, given[i],
        (Value){C_UINT32, .expr = expr_intern(compiler->graph->pool, leaf), .is_assignable = true});
  }
  if (coding != CODING_CELLS)
    list_add(compiler->graph->arena, &coder->mechanism.handlers,
             ARENA_NEW(compiler->graph->arena, List, 1));
}

/* Only tasks that draw are counted, so their streams do not depend on which synapses are baked. */
void add_task(Compiler *compiler, Coder *coder, uint64_t rows, unsigned stage) {
  Graph *graph = compiler->graph;
  Task task = {.rows = (uint32_t)rows, stage, coder->draws.expr ? ++compiler->streams : 0};
  if (rows > INT32_MAX)
    coder_fail(coder, ERROR_UNSUPPORTED, "a group has over %d rows in all its batches", INT32_MAX);
  if ((task.mechanism = coder_finish(coder, &task.values)))
    list_add(graph->arena, &graph->tasks, arena_copy(graph->arena, &task, sizeof task));
  graph->is_lockstep |= stage < STEP_STAGES;
}

void bind_count(Coder *coder, const char *name, uint32_t count) {
  coder_bind(coder, name, coder_parameter(coder, C_UINT32, count));
}

void bind_piece(Coder *coder, const Piece *piece) {
  FOR_EACH (const Field, field, piece->fields) {
    if (field_is_in(field, "params") && field->region)
      coder_bind_region(coder, field->name, field->region, (Spot){}, false);
    else if (field_is_in(field, "params"))
      coder_bind(coder, field->name, coder_parameter(coder, field->type, field->value));
    else if (g_str_has_prefix(field->section, "egp"))
      coder_bind_array(coder, field->name, field->region, false);
  }
}

void bind_section(Coder *coder, const Piece *piece, const char *section, Spot spot,
                  bool can_change) {
  FOR_EACH (const Field, field, piece->fields)
    if (field_is_in(field, section))
      coder_bind_region(coder, field->name, field->region, spot,
                        can_change && !field->is_read_only);
}

void bind_times(Coder *coder, const Synapses *synapses, int side, Spot spot, double shift) {
  static const char *const names[][4] = {{"st_pre", "prev_st_pre", "set_pre", "prev_set_pre"},
                                         {"st_post", "prev_st_post", "set_post", "prev_set_post"}};
  const Events *spikes = &synapses->ends[side]->spikes, *events = &synapses->events[side];
  Region *const regions[] = {spikes->times, spikes->earlier_times, events->times,
                             events->earlier_times};
  for (size_t i = 0; i < G_N_ELEMENTS(regions); i++)
    coder_bind_region(coder, names[side][i], regions[i], spot, false)->shift = shift;
}

Spot split_row(Coder *coder, uint32_t batches, const char *name, uint32_t count) {
  if (batches > 1) {
    bind_count(coder, "__count", count);
    code_glue(coder, "const unsigned batch = __row / __count, %s = __row - batch * __count;", name);
  } else {
    coder_bind(coder, "batch", coder_literal(coder, C_UINT32, 0));
    code_glue(coder, "const unsigned %s = __row;", name);
  }
  return (Spot){code_glue_value(coder, "batch").expr, code_glue_value(coder, name).expr, 1};
}

void bind_wiring(Coder *coder, const Synapses *synapses) {
  bind_count(coder, "num_pre", synapses->ends[PRE]->size);
  bind_count(coder, "num_post", synapses->ends[POST]->size);
  coder_bind_region(coder, "row_stride", synapses->stride, (Spot){}, false);
  coder_bind_array(coder, "__lengths", synapses->lengths, true);
  coder_bind_array(coder, "__targets", synapses->targets, true);
  coder_bind_array(coder, "__kernel_places", synapses->kernel_places, true);
}

void enter_items(Coder *coder) {
  coder_enter(coder, coder->mechanism.handlers.items[0]);
}

void enter_synapses(Coder *coder, const Synapses *synapses, const char *gate) {
  code_glue(coder, "unsigned __first; if (%s) { __first = id_pre * row_stride; __items = %s; }",
            gate, synapses->is_dense ? "num_post" : "__lengths[id_pre]");
  enter_items(coder);
  code_glue(coder, "const unsigned id_syn = __first + __item, id_post = %s;",
            synapses->is_dense ? "__item" : "__targets[id_syn]");
}

Spot synapse_spot(Coder *coder, const Synapses *synapses, const Expr *batch) {
  if (synapses->kernel_size > 0)
    code_glue(coder, "const unsigned id_kernel = __kernel_places[id_syn];");
  return (Spot){batch,
                code_glue_value(coder, synapses->shares_kernel ? "id_kernel" : "id_syn").expr, 1};
}

Rounds begin_rounds(Coder *coder, Value count) {
  const Value round = coder_keep(coder, C_UINT32, coder_literal(coder, C_UINT32, 0));
  return (Rounds){
      round, coder_open(coder, STATEMENT_WHILE, coder_op(coder, OP_LESS, round.expr, count.expr))};
}

void end_rounds(Coder *coder, Rounds rounds) {
  coder_assign(coder, rounds.round,
               value_of(C_UINT32, coder_call(coder, WHOLE_ADD, rounds.round.expr,
                                             expr_whole(coder->graph->pool, 1))));
  coder->block = rounds.outer;
}

void store_all(Coder *coder, Region *region, Spot spot, Value value, bool in_all_batches) {
  if (in_all_batches && region->batches > 1) {
    const Rounds batches = begin_rounds(coder, coder_parameter(coder, C_UINT32, region->batches));
    store_all(coder, region, (Spot){batches.round.expr, spot.element, spot.back}, value, false);
    end_rounds(coder, batches);
  } else if (region->slots > 1) {
    const Rounds slots = begin_rounds(coder, coder_parameter(coder, C_UINT32, region->slots));
    coder_assign(coder, coder_at(coder, region, spot, slots.round.expr), value);
    end_rounds(coder, slots);
  } else
    coder_assign(coder, coder_at(coder, region, spot, nullptr), value);
}

static int compare_stages(const void *a, const void *b, [[maybe_unused]] void *user) {
  return (int)(*(const Task *const *)a)->stage - (int)(*(const Task *const *)b)->stage;
}

static void compile_tasks(Compiler *compiler, bool initialises) {
  const GennModel *model = compiler->model;
  FOR_EACH (const Synapses, synapses, model->synapses)
    if (!synapses->is_baked)
      compile_synapses(compiler, synapses);
  FOR_EACH (Update, update, model->updates) {
    update->stage = FIRST_UPDATE_STAGE + 2 * update_index + 1;
    (update->rewires ? compile_rewiring : compile_update)(compiler, update);
  }
  FOR_EACH (const Synapses, synapses, model->synapses)
    if (initialises && synapses->connector && !synapses->rule)
      compile_connector(compiler, synapses);
  FOR_EACH (Region, region, model->regions.all)
    if (initialises && region->initialiser && !(region->synapses && region->synapses->is_deferred))
      compile_initialiser(compiler, region);
  List *tasks = &compiler->graph->tasks;
  g_qsort_with_data(tasks->items, (int)tasks->count, sizeof(void *), compare_stages, nullptr);
}

/* Tasks come first, since they decide which of the neurons' variables must be in the heap. */
Graph *genn_compile(GennModel *model, uint64_t seed, bool initialises, GError **error) {
  g_autoptr(Graph) graph = graph_new();
  graph->seed = seed;
  graph->has_heap = true;
  graph->recording =
      (Recording){model->dt * 1e-3, NOMINAL_STEPS, 1, .is_open = true, .variants = 1};
  Compiler compiler = {model, graph, 0, error};
  compile_tasks(&compiler, initialises);
  FOR_EACH (Neurons, neurons, model->populations)
    compile_neurons(&compiler, neurons);
  /* These come after all cells, whose numbers are the keys of their random draws. */
  FOR_EACH (const Neurons, neurons, model->populations)
    if (!*error)
      add_inlets(graph, neurons, error);
  FOR_EACH (const Synapses, synapses, model->synapses)
    graph->synapse_count += synapses->rule
                                ? (uint64_t)synapses->rule->count.mean
                                : (uint64_t)synapses->ends[PRE]->size *
                                      (synapses->is_dense ? synapses->ends[POST]->size : 1);
  return *error ? nullptr : g_steal_pointer(&graph);
}
