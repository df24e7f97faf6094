/* Lowers each kind, and says what its step does besides changing state. */
#include "codegen/emit/tape.h"
#include "codegen/symbolic/algebra.h"
#include "codegen/synapses/learner.h"

static void add_effect(const Lowered *lowered, Effect effect) {
  Arena *arena = lowered->step.routine->arena;
  effect.table = lowered->table;
  list_add(arena, &lowered->scope->effects, arena_copy(arena, &effect, sizeof effect));
}

/* Where `count` is 1, if it can be nothing but 0 or 1; else nullptr. */
static const Expr *where_one(ExprPool *pool, const Expr *count) {
  if (expr_is(count, 0) || expr_is(count, 1))
    return make_truth(pool, count->value != 0);
  const Expr *a = count->op == OP_SELECT ? where_one(pool, count->operand[1]) : nullptr;
  const Expr *b = a ? where_one(pool, count->operand[2]) : nullptr;
  if (!b)
    return nullptr;
  const Expr *condition = count->operand[0];
  return make_op(pool, OP_OR, make_op(pool, OP_AND, condition, a),
                 make_op(pool, OP_AND, make_op(pool, OP_NOT, condition, nullptr), b));
}

static void add_emission(const Lowered *lowered, unsigned port) {
  ExprPool *pool = lowered->step.routine->pool;
  const Expr *count = lowered->step.values[lowered->table->mechanism->variables.count + port];
  const Expr *once = where_one(pool, count);
  add_effect(
      lowered,
      (Effect){EFFECT_EMIT, .index = port, .value = once ? nullptr : count,
               .condition = once ? once : make_op(pool, OP_LESS, expr_literal(pool, 0), count)});
}

/* A time may be infinite, for "never". A choice among literals needs no check. */
static bool needs_check(const Variable *variable, const Expr *next) {
  if (next->op == OP_SELECT)
    return needs_check(variable, next->operand[1]) || needs_check(variable, next->operand[2]);
  return !dimension_equal(variable->dimension, DIMENSION_TIME) && next->op != OP_LITERAL &&
         next->op != OP_VARIABLE;
}

static void add_effects(const Lowered *lowered) {
  const Table *table = lowered->table;
  const Usage *usage = table->usage;
  FOR_EACH (const Variable, variable, table->mechanism->variables) {
    /* Whatever matters in a compartment reaches its voltage. */
    const bool is_watched = !table->kind->is_cable || table->varies[variable_index] ||
                            dimension_equal(variable->dimension, DIMENSION_VOLTAGE);
    const Symbol *state =
        variable->role == ROLE_STATE && is_watched ? lowered->states[variable_index] : nullptr;
    Effect effect = {EFFECT_KEEP, .index = variable_index, .value = state ? state->leaf : nullptr};
    if (state)
      add_effect(lowered, effect);
    if (state && !table->mechanism->is_verbatim &&
        (table->kind->is_cable || needs_check(variable, state->next)))
      add_effect(lowered, (Effect){EFFECT_CHECK, .index = variable_index, .value = state->next});
    effect.value = lowered->step.values[variable_index];
    effect.initial = lowered->start.values[variable_index];
    effect.kind = EFFECT_RECORD;
    if (usage->is_recorded[variable_index])
      add_effect(lowered, effect);
    effect.kind = EFFECT_PUBLISH;
    if (usage->is_published[variable_index])
      add_effect(lowered, effect);
  }
  for (unsigned port = 0; port < table->mechanism->outputs; port++)
    if (usage->is_heard[port])
      add_emission(lowered, port);
  FOR_EACH (const Effect, store, *lowered->step.stores)
    add_effect(lowered, *store);
}

static void add_history(const Lowered *cell, const Lowered *synapses) {
  const unsigned sent = cell->table->mechanism->variables.count + synapses->binding->cell_port;
  add_effect(synapses, (Effect){EFFECT_REMEMBER, .index = synapses->table->learner->in_port,
                                .value = cell->step.values[sent]});
}

void plan_routines(Plan *plan) {
  FOR_EACH (Kind, kind, plan->kinds) {
    kind->routine = routine_new(plan->arena, plan->target.single_precision);
    const Lowered *lowered = lower_tables(kind->routine, &kind->tables);
    FOR_EACH (const Table, table, kind->tables) {
      if (table->is_observed)
        add_effects(&lowered[table_index]);
      if (table->learner && table->learner->group->hears_cell)
        add_history(lowered, &lowered[table_index]);
    }
    kind->tape = tape_new(kind->routine, kind->width == 1 && plan->target.vector_width > 1);
  }
}
