#include "codegen/plan/lower.h"

#include "codegen/feeds/channel.h"
#include "codegen/symbolic/algebra.h"
#include "codegen/synapses/learner.h"
#include "lib/graph/primitive.h"

#include <string.h>

static const Expr *add_symbol(Routine *routine, const Lowered *lowered, SymbolKind kind,
                              unsigned index, Level level) {
  const bool is_integer =
      kind == SYMBOL_PARAMETER && mechanism_variable(lowered->table->mechanism, index)->is_integer;
  return routine_symbol(routine,
                        (Symbol){kind, lowered->table, .index = index, .is_integer = is_integer},
                        level, lowered->scope->id)
      ->leaf;
}

static const Expr *given_value(Routine *routine, const Lowered *lowered, unsigned variable) {
  const Table *table = lowered->table;
  switch (mechanism_variable(table->mechanism, variable)->role) {
  case ROLE_PARAMETER:
  case ROLE_WEIGHT:
    if (table->has_own_weight && variable == mechanism_weight(table->mechanism))
      return add_symbol(routine, lowered, SYMBOL_STATE, variable, LEVEL_DYNAMIC);
    if (table->is_merged && variable == mechanism_weight(table->mechanism))
      return expr_literal(routine->pool, 1); /* the weights are in the inputs */
    return add_symbol(routine, lowered, SYMBOL_PARAMETER, variable,
                      table->varies[variable] ? LEVEL_VARYING : LEVEL_SHARED);
  case ROLE_PEER: return add_symbol(routine, lowered, SYMBOL_PEER, variable, LEVEL_DYNAMIC);
  case ROLE_HOST: return add_symbol(routine, lowered, SYMBOL_UNKNOWN, variable, LEVEL_DYNAMIC);
  case ROLE_SUM: return expr_literal(routine->pool, 0);
  case ROLE_PRODUCT: return expr_literal(routine->pool, 1);
  default: return nullptr;
  }
}

static void declare(Routine *routine, Lowered *lowered, const Table *table, Scope *scope) {
  ExprPool *pool = routine->pool;
  const Mechanism *mechanism = table->mechanism;
  *lowered = (Lowered){table,
                       ((const Part *)table->parts.items[0])->group,
                       scope,
                       make_truth(pool, true),
                       ARENA_NEW(routine->arena, const Expr *, mechanism->variables.count),
                       ARENA_NEW(routine->arena, const Expr *, mechanism->handlers.count),
                       .states = ARENA_NEW(routine->arena, Symbol *, mechanism->variables.count)};
  for (unsigned i = 0; i < mechanism->variables.count; i++)
    lowered->given[i] = given_value(routine, lowered, i);
  const Expr *scale = table->is_weighted
                          ? add_symbol(routine, lowered, SYMBOL_SCALE, 0, LEVEL_SHARED)
                          : expr_literal(pool, 1);
  for (unsigned port = 0; port < mechanism->handlers.count; port++)
    if (table->listens[port])
      lowered->inputs[port] = make_multiply(
          pool, scale, add_symbol(routine, lowered, SYMBOL_INPUT, port, LEVEL_DYNAMIC));
  if (table->has_gaps || mechanism->is_verbatim)
    lowered->present = make_op(pool, OP_LESS, expr_literal(pool, 0),
                               add_symbol(routine, lowered, SYMBOL_PRESENT, 0, LEVEL_VARYING));
  lowered->entry =
      (Frame){routine,
              mechanism,
              table->usage->storage,
              .scope = scope->id,
              .element = add_symbol(routine, lowered, SYMBOL_ELEMENT, 0, LEVEL_DYNAMIC),
              .iteration = expr_literal(pool, 0),
              .path = lowered->present};
}

static void declare_feeds(Routine *routine, Lowered *cells) {
  cells->fed = ARENA_NEW(routine->arena, const Expr *, cells->table->mechanism->variables.count);
  FOR_EACH (const Channel, channel, cells->table->kind->channels) {
    const Expr *brought = add_symbol(routine, cells, SYMBOL_FED, channel_index, LEVEL_DYNAMIC);
    const Expr **total = &cells->fed[channel->feed->to];
    *total = *total ? make_add(routine->pool, *total, brought) : brought;
  }
}

/* A frame that has what is given, and 0 for all else. */
static Frame open_frame(const Lowered *lowered, const Frame *host, const Expr *step) {
  Frame frame = lowered->entry;
  const Expr *zero = expr_literal(frame.routine->pool, 0);
  frame.step = step;
  frame.time = zero;
  frame.is_held = nullptr;
  frame.jumps = ARENA_NEW(frame.routine->arena, const Expr *, frame.mechanism->variables.count);
  frame.values = ARENA_NEW(frame.routine->arena, const Expr *, frame_size(frame.mechanism));
  for (unsigned i = 0; i < frame_size(frame.mechanism); i++)
    frame.values[i] =
        i < frame.mechanism->variables.count && lowered->given[i] ? lowered->given[i] : zero;
  frame.stores = ARENA_NEW(frame.routine->arena, List, 1);
  FOR_EACH (const Variable, variable, frame.mechanism->variables) {
    if (variable->role == ROLE_HOST && host)
      frame.values[variable_index] = host->values[lowered->binding->links[variable_index]];
    if (variable->is_integer && !lowered->given[variable_index])
      frame.values[variable_index] = expr_whole(frame.routine->pool, 0);
  }
  return frame;
}

static void contribute(const Lowered *lowered, const Frame *frame, Frame *host) {
  Routine *routine = frame->routine;
  ExprPool *pool = routine->pool;
  FOR_EACH (const Contribution, contribution, lowered->binding->contributions) {
    const Role role = mechanism_variable(host->mechanism, contribution->gathered)->role;
    const bool adds = role != ROLE_PRODUCT;
    const Expr *term = make_select(pool, lowered->present, frame->values[contribution->variable],
                                   expr_literal(pool, !adds));
    const Expr **total = &(role == ROLE_STATE ? host->jumps : host->values)[contribution->gathered];
    *total = make_op(pool, adds ? OP_ADD : OP_MULTIPLY, *total ? *total : expr_literal(pool, 0),
                     routine_reduce(routine, adds ? OP_SUM : OP_PRODUCT, frame->scope, term));
  }
  FOR_EACH (const Flow, flow, frame->flows)
    list_add(routine->arena, &host->flows, flow);
}

/* The cell starts twice: first to tell its attachments the voltage, then with their currents. */
static void lower_start(Lowered *lowered, unsigned count) {
  const Expr *zero = expr_literal(lowered->entry.routine->pool, 0);
  Frame alone = open_frame(lowered, nullptr, zero);
  lowered->start = frame_fork(&alone);
  if (count > 1)
    frame_run(&alone, &alone.mechanism->start);
  for (Lowered *attached = lowered + 1; attached < lowered + count; attached++) {
    attached->start = open_frame(attached, &alone, zero);
    frame_run(&attached->start, &attached->start.mechanism->start);
    contribute(attached, &attached->start, &lowered->start);
  }
  frame_run(&lowered->start, &alone.mechanism->start);
}

static void receive(Frame *frame, const Table *table, const List *handler, const Expr *amount) {
  if (table->learner) {
    learner_receive(table->learner, frame, amount);
    return;
  }
  const unsigned weight = table->is_weighted ? mechanism_weight(frame->mechanism) : NO_VARIABLE;
  const Expr *own = weight == NO_VARIABLE ? nullptr : frame->values[weight];
  if (own) /* the weights are in `amount` */
    frame->values[weight] = expr_literal(frame->routine->pool, 1);
  frame_repeat(frame, handler, amount);
  if (own)
    frame->values[weight] = own;
}

static const Expr *time_at(const Frame *frame, double offset) {
  return from_stored(frame->routine, (Storage){DIMENSION_TIME, true}, frame->step,
                     expr_literal(frame->routine->pool, offset));
}

/* Loads the state, and handles the events that are due. They see the time before the step. */
static void begin_step(Lowered *lowered, const Frame *host) {
  Routine *routine = lowered->entry.routine;
  Frame frame = open_frame(lowered, host, routine->step);
  frame.is_held = lowered->table->usage->is_held;
  frame.time = time_at(&frame, -1);
  for (unsigned i = 0; i < frame.mechanism->variables.count; i++) {
    if (lowered->given[i])
      continue;
    const Expr *value = lowered->start.values[i];
    if (lowered->states[i]) {
      const Expr *shift = expr_literal(routine->pool, frame.storage[i].is_instant ? -1 : 0);
      value = from_stored(routine, frame.storage[i], frame.step,
                          make_add(routine->pool, lowered->states[i]->leaf, shift));
    }
    frame.values[i] = nullptr;
    frame_set(&frame, i, value);
  }
  for (unsigned i = 0; lowered->fed && i < frame.mechanism->variables.count; i++)
    if (lowered->fed[i])
      frame.values[i] = make_add(routine->pool, frame.values[i], lowered->fed[i]);
  lowered->entry = frame;
  lowered->step = frame_fork(&frame);
  FOR_EACH (const List, handler, frame.mechanism->handlers)
    if (lowered->inputs[handler_index])
      receive(&lowered->step, lowered->table, handler, lowered->inputs[handler_index]);
  lowered->step.time = time_at(&frame, frame.mechanism->reads_mid_step ? -0.5 : 0);
  lowered->step.is_after_start = true;
}

static void lower_step(Lowered *lowered, unsigned count) {
  begin_step(lowered, nullptr);
  const Frame host = frame_fork(&lowered->step);
  for (Lowered *attached = lowered + 1; attached < lowered + count; attached++) {
    begin_step(attached, &host);
    frame_run(&attached->step, &attached->step.mechanism->step);
    contribute(attached, &attached->step, &lowered->step);
  }
  frame_run(&lowered->step, &host.mechanism->step);
}

/* Makes state of each variable that does not keep its start value in `after`. */
static bool find_state(Lowered *lowered, const Frame *after) {
  Routine *routine = after->routine;
  bool found = false;
  for (unsigned i = 0; i < after->mechanism->variables.count; i++) {
    const Expr *start = lowered->start.values[i];
    if (lowered->given[i] || lowered->states[i] ||
        (expr_is_static(start) && unheld(after->values[i]) == start && !lowered->table->varies[i]))
      continue;
    const Symbol state = {SYMBOL_STATE, lowered->table, i,
                          .initial =
                              to_stored(routine, after->storage[i], lowered->start.step, start),
                          .is_integer = start->is_integer};
    lowered->states[i] = routine_symbol(routine, state, LEVEL_DYNAMIC, lowered->scope->id);
    found = true;
  }
  return found;
}

Table *lone_table(Arena *arena, const Group *group, const Usage *usage) {
  const Mechanism *mechanism = group->mechanism;
  Table *table = ARENA_NEW(arena, Table, 1);
  *table = (Table){mechanism,
                   usage,
                   .is_inline = true,
                   .varies = ARENA_NEW(arena, bool, mechanism->variables.count),
                   .listens = ARENA_NEW(arena, bool, mechanism->handlers.count),
                   .typical = arena_copy(arena, &(Member){group, 0}, sizeof(Member))};
  memset(table->listens, true, mechanism->handlers.count);
  list_add(arena, &table->parts, arena_copy(arena, &(Part){.group = group}, sizeof(Part)));
  return table;
}

Lowered *lower_tables(Routine *routine, const List *tables) {
  Lowered *lowered = ARENA_NEW(routine->arena, Lowered, tables->count);
  Scope *outermost = routine_scope(routine, 0, tables->items[0]);
  FOR_EACH (const Table, table, *tables)
    declare(routine, &lowered[table_index], table,
            table->is_inline ? outermost : routine_scope(routine, 0, table));
  if (lowered->table->kind)
    declare_feeds(routine, lowered);
  lower_start(lowered, tables->count);
  for (unsigned i = 0; i < tables->count; i++)
    find_state(&lowered[i], &lowered[i].start);
  /* Every variable counts as constant until a step shows that it is not. */
  for (bool found = true; found;) {
    lower_step(lowered, tables->count);
    found = false;
    for (unsigned i = 0; i < tables->count; i++)
      found |= find_state(&lowered[i], &lowered[i].step);
  }
  for (const Lowered *each = lowered; each < lowered + tables->count; each++)
    for (unsigned i = 0; i < each->step.mechanism->variables.count; i++)
      if (each->states[i])
        each->states[i]->next =
            to_stored(routine, each->step.storage[i], routine->step, each->step.values[i]);
  return lowered;
}
