/* The mechanism of a population: its inputs, its own code, and its synapses' code for each neuron.
 */
#include "io/genn/compile.h"
#include "lib/graph/change.h"

typedef struct {
  Compiler *compiler;
  Neurons *neurons;
  Coder coder;
  Spot own;
  List inputs; /* Name */
  List logged; /* Events, by port */
  unsigned *gathered;
  unsigned names; /* that all its code has */
} Cell;

/* One end of some synapses, with its variables as they were before this step if those are delayed.
 */
typedef struct {
  const Synapses *synapses;
  int side;
  Value *earlier; /* by field */
} End;

static Value own(Cell *cell, Region *region) {
  return coder_own(&cell->coder, region, cell->own);
}

static void enter_piece(Cell *cell, const Piece *piece) {
  cell->coder.names.count = cell->names;
  bind_piece(&cell->coder, piece);
}

static void add_input(Cell *cell, const char *name, CType type, double value) {
  Coder *coder = &cell->coder;
  const Name input = {name, coder_keep(coder, type, coder_literal(coder, type, value)), .shift = 0};
  list_add(coder->graph->arena, &cell->inputs,
           arena_copy(coder->graph->arena, &input, sizeof input));
}

static void aim(Cell *cell, const json_t *json, const char *key) {
  const Name *found = nullptr;
  FOR_EACH (const Name, input, cell->inputs)
    found = g_str_equal(input->text, text_in(json, key)) ? input : found;
  if (!found)
    error_set(cell->coder.error, ERROR_MODEL, (Position){text_in(json, "id"), 0},
              "%s has no input '%s'", cell->neurons->piece->id, text_in(json, key));
  coder_bind(&cell->coder, "__input", (found ? found : (const Name *)cell->inputs.items[0])->value);
  code_define(&cell->coder, "injectCurrent", "(scalar amount) { __input += amount; }");
}

static void inject(Cell *cell, const Piece *piece, const char *code) {
  aim(cell, piece->json, "target_var");
  bind_section(&cell->coder, piece, "vars", cell->own, true);
  bind_section(&cell->coder, piece, "refs", cell->own, true);
  code_run(&cell->coder, piece_code(piece, code));
}

static void take_sum(Cell *cell, Region *sum, const char *into) {
  coder_bind(&cell->coder, "__sum",
             coder_at(&cell->coder, sum, (Spot){cell->own.batch, cell->own.element, 0}, nullptr));
  code_glue(&cell->coder, "%s += __sum; __sum = 0;", into);
}

static unsigned receive(Cell *cell, const Synapses *synapses) {
  Coder *coder = &cell->coder;
  unsigned gathered = NO_VARIABLE;
  enter_piece(cell, synapses->receptor);
  coder_bind(coder, "inSyn", own(cell, synapses->conductance));
  FOR_EACH (const Synapses, other, cell->neurons->incoming)
    if (other->receiver == synapses && other->is_baked && gathered == NO_VARIABLE)
      gathered =
          coder_bind(coder, "__baked", coder_variable(coder, ROLE_SUM, C_REAL))->value.expr->index;
  if (gathered != NO_VARIABLE)
    code_glue(coder, "inSyn += __baked;");
  if (synapses->arriving->is_used)
    take_sum(cell, synapses->arriving, "inSyn");
  inject(cell, synapses->receptor, "sim_code");
  return gathered;
}

static void gather_inputs(Cell *cell) {
  const Neurons *neurons = cell->neurons;
  add_input(cell, "Isyn", C_REAL, 0);
  FOR_EACH (const Field, field, neurons->piece->fields)
    if (field_is_in(field, "inputs"))
      add_input(cell, field->name, field->type, field->value);
  FOR_EACH (const Synapses, synapses, neurons->incoming)
    cell->gathered[synapses_index] = synapses->is_fused ? NO_VARIABLE : receive(cell, synapses);
  FOR_EACH (const Synapses, synapses, neurons->outgoing) {
    if (synapses->returning->is_used) {
      aim(cell, synapses->json, "pre_target_var");
      take_sum(cell, synapses->returning, "__input");
    }
  }
  FOR_EACH (const Piece, source, neurons->sources) {
    enter_piece(cell, source);
    inject(cell, source, "injection_code");
  }
}

static void enter_neuron(Cell *cell) {
  Coder *coder = &cell->coder;
  enter_piece(cell, cell->neurons->piece);
  FOR_EACH (const Name, input, cell->inputs)
    coder_bind(coder, input->text, input->value);
  coder_bind_region(coder, "st", cell->neurons->spikes.times, cell->own, false);
  bind_section(coder, cell->neurons->piece, "vars", cell->own, true);
}

static const char *side_name(const End *end, const char *name, char text[64]) {
  g_snprintf(text, 64, "%s_%s", end->side ? "post" : "pre", name);
  return text;
}
#define OF_END(end, name) side_name(end, name, (char[64]){})

/* Binds its names, and gives one of its snippets. */
static const Token *enter_end(Cell *cell, const End *end, const char *code) {
  const Piece *update = end->synapses->update;
  const Token *snippet = piece_code(update, OF_END(end, code));
  if (!snippet)
    return nullptr;
  enter_piece(cell, update);
  bind_times(&cell->coder, end->synapses, end->side, cell->own, 0);
  bind_section(&cell->coder, update, OF_END(end, "vars"), cell->own, true);
  bind_section(&cell->coder, update, OF_END(end, "refs"), cell->own, true);
  return snippet;
}

static List list_ends(Cell *cell) {
  Arena *arena = cell->coder.graph->arena;
  List ends = {};
  for (int side = PRE; side <= POST; side++) {
    FOR_EACH (const Synapses, synapses,
              *(side ? &cell->neurons->incoming : &cell->neurons->outgoing)) {
      const End end = {synapses, side, ARENA_NEW(arena, Value, synapses->update->fields.count)};
      FOR_EACH (const Field, field, synapses->update->fields)
        if (field_is_in(field, OF_END(&end, "vars")) && field->region->slots > 1)
          end.earlier[field_index] =
              coder_keep(&cell->coder, field->type, own(cell, field->region));
      list_add(arena, &ends, arena_copy(arena, &end, sizeof end));
    }
  }
  return ends;
}

/* All else in the step sees the times from before it. */
static void note_events(Cell *cell, Events *events, Value fires) {
  Coder *coder = &cell->coder;
  coder->names.count = cell->names;
  coder_bind(coder, "fires", fires);
  coder_bind_region(coder, "time", events->times, cell->own, true);
  if (events->earlier_times->is_used)
    coder_assign(coder, own(cell, events->earlier_times), own(cell, events->times));
  if (events->times->is_used)
    code_glue(coder, "if (fires) time = t;");
  if (events->flags->is_used)
    coder_assign(
        coder,
        coder_at(coder, events->flags, (Spot){cell->own.batch, cell->own.element, 0}, nullptr),
        fires);
  if (!events->is_logged)
    return;
  List *outer = coder_open(coder, STATEMENT_IF, coder_truth(coder, fires));
  statement_add(
      coder->graph->arena, coder->block,
      (Statement){STATEMENT_EMIT, .target = list_add(coder->graph->arena, &cell->logged, events)});
  coder->block = outer;
}

static Value test(Cell *cell, const Token *condition) {
  Coder *coder = &cell->coder;
  return coder_keep(coder, C_BOOL,
                    condition ? code_value(coder, condition) : coder_literal(coder, C_BOOL, false));
}

/* In GeNN, the code for events and spikes starts from a delayed variable's previous step. */
static Value test_end(Cell *cell, const End *end) {
  const Token *condition = enter_end(cell, end, "event_threshold_condition_code");
  FOR_EACH (const Field, field, end->synapses->update->fields)
    if (condition && end->earlier[field_index].expr)
      coder_bind(&cell->coder, field->name, value_of(field->type, end->earlier[field_index].expr));
  return test(cell, condition);
}

static void spike_at_end(Cell *cell, const End *end) {
  const Token *code = enter_end(cell, end, "spike_code");
  FOR_EACH (const Field, field, end->synapses->update->fields)
    if (code && end->earlier[field_index].expr)
      coder_assign(&cell->coder, own(cell, field->region), end->earlier[field_index]);
  code_run(&cell->coder, code);
}

static void step(Cell *cell) {
  Coder *coder = &cell->coder;
  const Piece *piece = cell->neurons->piece;
  const Token *threshold = piece_code(piece, "threshold_condition_code");
  gather_inputs(cell);
  enter_neuron(cell);
  const Value was_above = test(cell, flag_in(piece->json, "auto_refractory") ? threshold : nullptr);
  code_run(coder, piece_code(piece, "sim_code"));
  const List ends = list_ends(cell);
  g_autofree Value *events = g_new0(Value, ends.count + 1);
  FOR_EACH (const End, end, ends)
    code_run(coder, enter_end(cell, end, "dynamics_code"));
  FOR_EACH (const End, end, ends)
    events[end_index] = test_end(cell, end);
  enter_neuron(cell);
  const Value fires = test(cell, threshold);
  coder_assign(
      coder, fires,
      value_of(C_BOOL, coder_op(coder, OP_AND, coder_truth(coder, fires),
                                coder_op(coder, OP_NOT, coder_truth(coder, was_above), nullptr))));
  List *outer = coder_open(coder, STATEMENT_IF, coder_truth(coder, fires));
  FOR_EACH (const End, end, ends)
    spike_at_end(cell, end);
  enter_neuron(cell);
  code_run(coder, piece_code(piece, "reset_code"));
  coder->block = outer;
  note_events(cell, &cell->neurons->spikes, fires);
  FOR_EACH (const End, end, ends)
    note_events(cell, (Events *)&end->synapses->events[end->side], events[end_index]);
}

/* A delayed variable moves on to the next slot, even if no code uses it. */
static void keep_delayed(Cell *cell, const Piece *piece) {
  FOR_EACH (const Field, field, piece->fields)
    if (field_is_in(field, "vars") && field->region->slots > 1)
      own(cell, field->region);
}

static bool is_assigned(const Coder *coder, const Copy *copy) {
  return g_array_index(coder->assignments, bool, copy->variable);
}

/* Whether the cell can keep its copy from step to step. */
static bool is_mirrored(const Coder *coder, const Copy *copy) {
  const Region *region = copy->region;
  return region->slots == 1 && !region->is_written_by_tasks &&
         !(region->is_read_by_tasks && is_assigned(coder, copy));
}

static void settle_copy(Coder *coder, const Copy *copy, List *prologue) {
  if (is_mirrored(coder, copy)) {
    ((Variable *)coder->mechanism.variables.items[copy->variable])->role = ROLE_STATE;
    return;
  }
  const Value variable = coder_own(coder, copy->region, copy->spot);
  Spot spot = copy->spot;
  spot.back = 0;
  coder->block = &coder->mechanism.step;
  if (is_assigned(coder, copy) || copy->region->slots > 1)
    coder_assign(coder, coder_at(coder, copy->region, spot, nullptr), variable);
  statement_add(coder->graph->arena, prologue,
                (Statement){STATEMENT_ASSIGN, .target = copy->variable,
                            .value = coder_at(coder, copy->region, copy->spot, nullptr).expr});
}

static const double *numbering(Graph *graph, uint32_t count, uint32_t repeat, uint32_t period,
                               GError **error) {
  double *values = graph_array(graph, count, sizeof *values, "neurons", error);
  for (uint32_t i = 0; values && i < count; i++)
    values[i] = i / repeat % period;
  return values;
}

static void describe_group(Cell *cell, Group *group) {
  Graph *graph = cell->compiler->graph;
  Arena *arena = graph->arena;
  const uint32_t size = cell->neurons->size;
  group->arrays[cell->own.element->index] =
      numbering(graph, group->count, 1, size, cell->coder.error);
  if (group->count > size)
    group->arrays[cell->own.batch->index] =
        numbering(graph, group->count, size, UINT32_MAX, cell->coder.error);
  FOR_EACH (const Copy, copy, cell->coder.copies) {
    const Mirror mirror = {group, copy->variable, copy->region->id,
                           copy->region->has_elements ? 1 : size, is_assigned(&cell->coder, copy)};
    if (mechanism_variable(group->mechanism, copy->variable)->role != ROLE_STATE)
      continue;
    graph_loosen(graph, group, copy->variable);
    list_add(arena, &graph->mirrors, arena_copy(arena, &mirror, sizeof mirror));
  }
  FOR_EACH (Events, events, cell->logged) {
    const TrainSet set = {events->name, events->first_train = graph->recording.train_count,
                          group->count, .group = group, .port = events_index};
    list_add(arena, &graph->recording.train_sets, arena_copy(arena, &set, sizeof set));
    graph->recording.train_count += group->count;
  }
}

/* The batches of a population are one group, one after the other. */
void compile_neurons(Compiler *compiler, Neurons *neurons) {
  Graph *graph = compiler->graph;
  const uint32_t batches = compiler->model->batches;
  Cell cell = {compiler, neurons,
               .gathered = ARENA_NEW(graph->arena, unsigned, neurons->incoming.count)};
  Coder *coder = &cell.coder;
  begin_coding(coder, compiler, CODING_CELLS);
  bind_count(coder, "num_neurons", neurons->size);
  cell.own = (Spot){coder_bind(coder, "batch",
                               (batches > 1 ? coder_parameter : coder_literal)(coder, C_UINT32, 0))
                        ->value.expr,
                    coder_bind(coder, "id", coder_parameter(coder, C_UINT32, 0))->value.expr, 1};
  cell.names = coder->names.count;
  step(&cell);
  keep_delayed(&cell, neurons->piece);
  FOR_EACH (const Synapses, synapses, neurons->incoming)
    keep_delayed(&cell, synapses->receptor);
  FOR_EACH (const Copy, copy, coder->copies)
    settle_copy(coder, copy, coder->opening);
  coder->mechanism.outputs = cell.logged.count;
  Group shape = {neurons->piece->id, .count = neurons->size * batches};
  if (!(shape.mechanism = coder_finish(coder, &shape.values)) ||
      !(neurons->group = graph_add_group(graph, shape, compiler->error)))
    return;
  describe_group(&cell, neurons->group);
  neurons->gathered = cell.gathered;
}
