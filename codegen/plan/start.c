/* Works out the constants and the state at time 0, in double precision on the host. */
#include "codegen/cable/forest.h"
#include "codegen/feeds/channel.h"
#include "codegen/plan/host_random.h"
#include "codegen/synapses/learner.h"
#include "codegen/synapses/synapse.h"
#include "lib/graph/primitive.h"

#include <math.h>

typedef struct {
  double value;
  uint64_t stamp;
  uint64_t tables; /* a bit for each whose parameters it depends on; some may share one */
} Memo;

/* A value is good until the population, the cell or the row that it depends on changes. */
typedef struct {
  const Plan *plan;
  const Kind *kind;
  Memo *memos;  /* by id */
  Memo *totals; /* by id: over the cluster that the stamp counts from 1 */
  unsigned population;
  uint32_t cell, row_position;
  uint64_t clock, population_stamp, cell_stamp, row_stamp;
  uint64_t former_stamp, changed_tables; /* the population before, and where this one differs */
  uint64_t read_tables;
  bool keeps_state;
} Evaluator;

static uint64_t bit_of(unsigned table_index) {
  return (uint64_t)1 << table_index % 64;
}

/* The populations of a sweep share most of their parameters, and so of what follows from them. */
static void enter_population(Evaluator *evaluator, unsigned population) {
  evaluator->changed_tables = 0;
  FOR_EACH (const Table, table, evaluator->kind->tables) {
    const Member was = table->typical[evaluator->population], is = table->typical[population];
    if (was.group->values != is.group->values || was.group->arrays != is.group->arrays ||
        was.element != is.element ||
        (table->scales && table->scales[evaluator->population] != table->scales[population]))
      evaluator->changed_tables |= bit_of(table_index);
  }
  evaluator->population = population;
  evaluator->former_stamp = evaluator->population_stamp;
  evaluator->population_stamp = ++evaluator->clock;
}

static void enter_cell(Evaluator *evaluator, uint32_t cell) {
  const Kind *kind = evaluator->kind;
  const unsigned next = evaluator->population + 1;
  const bool is_next = next < kind->populations.count && cell == kind->first_cell[next] &&
                       cell < kind->first_cell[next + 1];
  const unsigned population = is_next ? next : population_at(kind, cell);
  if (population != evaluator->population || evaluator->population_stamp == 0)
    enter_population(evaluator, population);
  evaluator->cell = cell;
  evaluator->cell_stamp = ++evaluator->clock;
}

static void enter_row(Evaluator *evaluator, uint32_t position) {
  evaluator->row_position = position;
  evaluator->row_stamp = ++evaluator->clock;
}

/* Where the current cell's positions in a table begin, or with `next` where they end. */
static uint32_t first_position(const Evaluator *evaluator, const Table *table, bool next) {
  const unsigned lanes = evaluator->kind->lanes;
  return table->first_row[evaluator->cell / lanes + next] * lanes + evaluator->cell % lanes;
}

static double symbol_value(const Evaluator *evaluator, const Symbol *symbol) {
  const Plan *plan = evaluator->plan;
  const Table *table = symbol->table;
  if (!table)
    return symbol->kind == SYMBOL_DT ? plan->graph->recording.dt : 0;
  const uint32_t position = table->is_inline ? evaluator->cell : evaluator->row_position;
  Member member = symbol->leaf->level == LEVEL_SHARED ? (Member){} : table->members[position];
  switch (symbol->kind) {
  case SYMBOL_PRESENT: return member.group != nullptr;
  case SYMBOL_SCALE: return table->scales[evaluator->population];
  case SYMBOL_ELEMENT: return member.group ? member.group->first_element + member.element : NONE;
  case SYMBOL_PEER:
    return member.group ? program_real(plan->program, plan->program->buffers[BUFFER_REALS].data,
                                       plan->program->launch.published +
                                           published_at(plan, member, symbol->index))
                        : 0;
  default:
    member = member.group ? member : table->typical[evaluator->population];
    return group_parameter(member.group, symbol->index, member.element);
  }
}

static double evaluate(Evaluator *evaluator, const Expr *expr);

static double reduce(Evaluator *evaluator, const Expr *expr) {
  const Table *table = evaluator->kind->tape->sections[expr->index].scope->table;
  double total = expr->op == OP_PRODUCT;
  for (uint32_t position = first_position(evaluator, table, false);
       position < first_position(evaluator, table, true); position += evaluator->kind->lanes) {
    enter_row(evaluator, position);
    const double term = evaluate(evaluator, expr->operand[0]);
    total = expr->op == OP_PRODUCT ? total * term : total + term;
  }
  return total;
}

static double cluster_total(Evaluator *evaluator, const Expr *expr, Memo *known) {
  const Group *cells = evaluator->kind->populations.items[0];
  const uint32_t own = evaluator->cell, size = cells->cluster_size;
  const uint32_t cluster = MIN(own, cells->count - 1) / size;
  if (known->stamp == cluster + 1)
    return known->value;
  double total = expr->op == OP_CLUSTER_MAX ? -INFINITY : 0;
  for (uint32_t cell = cluster * size; cell < (cluster + 1) * size; cell++) {
    enter_cell(evaluator, cell);
    const double value = evaluate(evaluator, expr->operand[0]);
    total = expr->op == OP_CLUSTER_MAX ? MAX(value, total) : total + value;
  }
  enter_cell(evaluator, own);
  *known = (Memo){total, .stamp = cluster + 1};
  return total;
}

static double timetable_entry(const Graph *graph, size_t index) {
  return op_apply(
      OP_SNAP, (double[3]){g_array_index(graph->timetable, double, index) / graph->recording.dt});
}

/* As random_for in kernels/maths/lanes.cl. */
static double random_for(const Plan *plan, uint32_t element, unsigned draw) {
  const Launch *launch = &plan->program->launch;
  const uint64_t *seeds = plan->graph->recording.seeds;
  const uint32_t variant = seeds ? MIN(element / launch->elements_each, launch->variants - 1) : 0;
  const uint64_t seed = seeds ? seeds[variant] : 0;
  return uniform(element - variant * launch->elements_each, 0, draw, 0,
                 (uint)seed ^ launch->seed_low, (uint)(seed >> 32) ^ launch->seed_high);
}

static double evaluate_afresh(Evaluator *evaluator, const Expr *expr) {
  const Plan *plan = evaluator->plan;
  if (expr->op == OP_VARIABLE) {
    const Symbol *symbol = symbol_of(evaluator->kind->routine, expr);
    evaluator->read_tables |=
        symbol->table ? bit_of(list_find(&evaluator->kind->tables, symbol->table)) : 0;
    return symbol_value(evaluator, symbol);
  }
  if (expr->op >= OP_SUM)
    return reduce(evaluator, expr);
  if (op_is_of_cluster(expr->op))
    return cluster_total(evaluator, expr, &evaluator->totals[expr->id]);
  double operand[3] = {};
  for (int i = 0; i < 3 && expr->operand[i]; i++)
    operand[i] = evaluate(evaluator, expr->operand[i]);
  if (expr->op == OP_RANDOM)
    return random_for(plan, (uint32_t)operand[0], expr->index);
  if (expr->op == OP_TIMETABLE)
    return timetable_entry(plan->graph, (size_t)operand[0]);
  const Table *cells = evaluator->kind->tape->sections->scope->table;
  return expr_apply(expr, operand, plan->target.single_precision && cells->mechanism->is_verbatim);
}

static double evaluate(Evaluator *evaluator, const Expr *expr) {
  if (expr->op <= OP_TRUTH)
    return expr->value;
  const uint64_t stamp = expr->level <= LEVEL_SHARED ? evaluator->population_stamp
                         : expr->scope == 0          ? evaluator->cell_stamp
                                                     : evaluator->row_stamp;
  Memo *memo = &evaluator->memos[expr->id];
  const uint64_t read_before = evaluator->read_tables;
  const bool carries_over = memo->stamp == evaluator->former_stamp && memo->stamp > 0 &&
                            !(memo->tables & evaluator->changed_tables);
  if (memo->stamp != stamp && !carries_over) {
    evaluator->read_tables = 0;
    memo->value = evaluate_afresh(evaluator, expr);
    memo->tables = evaluator->read_tables;
  }
  memo->stamp = stamp;
  evaluator->read_tables = read_before | memo->tables;
  return memo->value;
}

static void fill(Evaluator *evaluator, size_t at, const Expr *expr) {
  const Program *program = evaluator->plan->program;
  number_put(program->buffers[BUFFER_REALS].data, at, program->single_precision, expr->is_integer,
             evaluate(evaluator, expr));
}

static void fill_fields(Evaluator *evaluator, const Section *section, uint32_t position) {
  const unsigned lanes = evaluator->kind->lanes;
  const size_t at = fields_at(evaluator->kind, section, position);
  FOR_EACH (const Expr, fixed, section->fixed)
    fill(evaluator, at + (size_t)(section->states.count + fixed_index) * lanes, fixed);
  if (evaluator->keeps_state)
    return;
  FOR_EACH (const Symbol, state, section->states)
    fill(evaluator, at + (size_t)state_index * lanes, state->initial);
}

/* What another rank's cell publishes is needed here too. */
static void fill_position(Evaluator *evaluator, const Section *section, uint32_t position) {
  const Program *program = evaluator->plan->program;
  const Tape *tape = evaluator->kind->tape;
  if (kind_tile(evaluator->kind, evaluator->cell))
    fill_fields(evaluator, section, position);
  if (evaluator->keeps_state)
    return;
  FOR_EACH (const Effect, effect, section->scope->effects)
    if (effect->kind == EFFECT_PUBLISH)
      program_set_real(program,
                       program->launch.published + position +
                           tape_array(tape, ARRAY_PUBLISHED, effect->table, effect->index)->base,
                       evaluate(evaluator, effect->initial));
}

static void fill_cell(Evaluator *evaluator) {
  const Kind *kind = evaluator->kind;
  const Tape *tape = kind->tape;
  const uint32_t block = evaluator->cell / kind->lanes;
  const uint32_t constants = *block_words(evaluator->plan, kind, block);
  if (block == 0 || constants != *block_words(evaluator->plan, kind, block - 1))
    FOR_EACH (const Expr, constant, tape->constants)
      fill(evaluator,
           constants + constant_index * constant_lanes(kind) +
               evaluator->cell % constant_lanes(kind),
           constant);
  fill_position(evaluator, tape->sections, evaluator->cell);
  FOR_EACH (const Array, rows, tape->arrays) {
    if (rows->kind != ARRAY_ROWS)
      continue;
    const Section *section = tape_section(tape, rows->table);
    for (uint32_t position = first_position(evaluator, rows->table, false);
         position < first_position(evaluator, rows->table, true); position += kind->lanes) {
      enter_row(evaluator, position);
      fill_position(evaluator, section, position);
    }
  }
}

static double first_value(Evaluator *evaluator, const Trace *trace, Seat seat) {
  const Plan *plan = evaluator->plan;
  const Group *group = trace->group;
  enter_cell(evaluator, group->host
                            ? plan_seat(plan, group->host, group->cells[trace->element]).position
                            : seat.position);
  enter_row(evaluator, seat.position);
  return evaluate(evaluator, tape_effect(evaluator->kind->tape, EFFECT_RECORD,
                                         plan_table(plan, seat), trace->variable)
                                 ->initial);
}

static Evaluator *evaluator_new(Arena *arena, const Plan *plan, const Kind *kind) {
  const Evaluator evaluator = {
      plan, kind, .memos = ARENA_NEW(arena, Memo, expr_pool_size(kind->routine->pool)),
      ARENA_NEW(arena, Memo, kind->is_apart ? expr_pool_size(kind->routine->pool) : 0)};
  return arena_copy(arena, &evaluator, sizeof evaluator);
}

static void fill_learners(Arena *arena, const Plan *plan) {
  FOR_EACH (const Learner, learner, plan->learners) {
    Evaluator *evaluator = evaluator_new(arena, plan, &learner->kind);
    enter_cell(evaluator, 0);
    FOR_EACH (const Expr, constant, evaluator->kind->tape->constants)
      program_set_real(plan->program, learner->constants + constant_index,
                       evaluate(evaluator, constant));
  }
}

static void fill_conductances(const Plan *plan) {
  FOR_EACH (const ForestPlan, each, plan->forests)
    for (uint32_t node = 0; node < each->cable->node_count; node++)
      for (uint32_t cell = 0; cell < forest_breadth(each); cell++)
        program_set_real(plan->program, each->forest.conductances + each->places[node] + cell,
                         each->cable->nodes[node].conductance);
}

bool plan_timetable(Plan *plan, GError **error) {
  Program *program = plan->program;
  Contents *reals = &program->buffers[BUFFER_REALS];
  const size_t count = plan->graph->timetable->len, first = program->launch.timetable;
  if (first + count >= UINT32_MAX || (program->single_precision && count > 1 << 24))
    return FAIL(error, ERROR_UNSUPPORTED, "there are too many spike times for this precision");
  const size_t size = (first + MAX(count, 1)) * program_real_size(program);
  void *data = g_try_realloc(reals->data, size);
  if (!data)
    return FAIL(error, ERROR_MEMORY, "not enough memory for %zu spike times", count);
  *reals = (Contents){data, size};
  for (size_t i = 0; i < count; i++)
    program_set_real(program, first + i, timetable_entry(plan->graph, i));
  return true;
}

void plan_refill(const Plan *plan, const Kind *kind, unsigned population) {
  g_autoptr(Arena) arena = arena_new();
  Evaluator *evaluator = evaluator_new(arena, plan, kind);
  evaluator->keeps_state = true;
  for (uint32_t cell = kind->first_cell[population]; cell < kind->first_cell[population + 1];
       cell++) {
    enter_cell(evaluator, cell);
    fill_cell(evaluator);
  }
}

void plan_start(Plan *plan) {
  g_autoptr(Arena) arena = arena_new();
  const Program *program = plan->program;
  GHashTable *evaluators = arena_map(arena);
  fill_learners(arena, plan);
  fill_conductances(plan);
  FOR_EACH (const Channel, channel, plan->channels)
    channel_write_constants(plan, channel);
  /* A second pass lets each element see what its peer published in the first. */
  for (int pass = 0; pass <= plan->has_peers; pass++) {
    FOR_EACH (Kind, kind, plan->kinds) {
      Evaluator *evaluator = evaluator_new(arena, plan, kind);
      g_hash_table_insert(evaluators, kind, evaluator);
      for (uint32_t cell = 0; cell < kind->blocks * kind->lanes; cell++) {
        enter_cell(evaluator, cell);
        fill_cell(evaluator);
      }
    }
  }
  FOR_EACH (const Trace, trace, plan->graph->recording.traces) {
    const Seat seat = plan_seat(plan, trace->group, trace->element);
    program->first_row[trace_index] =
        first_value(g_hash_table_lookup(evaluators, plan_table(plan, seat)->kind), trace, seat);
  }
}
