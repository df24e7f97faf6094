/* Synapses merge if their state starts at 0, events only add to it, and both its next value and
 * what the cell gets are linear in it, with coefficients that do not depend on the weight. */
#include "codegen/plan/merge.h"

#include "codegen/plan/lower.h"
#include "codegen/symbolic/calculus.h"

#include <string.h>

typedef struct {
  const Routine *routine;
  unsigned weight;
  List states; /* Symbol: those that the cell's input depends on */
} Analysis;

static bool is_weight(const Analysis *analysis, const Symbol *symbol) {
  return symbol->kind == SYMBOL_PARAMETER && symbol->index == analysis->weight;
}

static Degree in_weight(const Expr *variable, void *analysis) {
  const Symbol *symbol = symbol_of(((Analysis *)analysis)->routine, variable);
  return is_weight(analysis, symbol) ? DEGREE_LINEAR : DEGREE_CONSTANT;
}

static Degree in_state(const Expr *variable, void *user) {
  Analysis *analysis = user;
  const Symbol *symbol = symbol_of(analysis->routine, variable);
  if (symbol->kind == SYMBOL_STATE && list_find(&analysis->states, symbol) < 0)
    list_add(analysis->routine->arena, &analysis->states, symbol);
  if (symbol->kind == SYMBOL_STATE || symbol->kind == SYMBOL_INPUT)
    return DEGREE_LINEAR;
  return is_weight(analysis, symbol) || symbol->kind == SYMBOL_PEER ? DEGREE_OTHER
                                                                    : DEGREE_CONSTANT;
}

static Degree degree_of_events(Analysis *analysis, const Frame *entry) {
  Degree total = DEGREE_ZERO;
  FOR_EACH (const List, handler, entry->mechanism->handlers) {
    const Expr **increments = frame_increments(entry, handler);
    if (!increments)
      return DEGREE_OTHER;
    for (unsigned i = 0; i < frame_size(entry->mechanism); i++)
      if (increments[i])
        total = degree_join(total, degree(increments[i], in_weight, analysis));
  }
  return total;
}

static bool is_linear(Analysis *analysis, const Lowered *lowered) {
  Degree total = DEGREE_LINEAR;
  FOR_EACH (const Contribution, contribution, lowered->binding->contributions)
    total = degree_join(total,
                        degree(lowered->step.values[contribution->variable], in_state, analysis));
  FOR_EACH (const Symbol, state, analysis->states) {
    if (!expr_is(state->initial, 0))
      return false;
    total = degree_join(total, degree(state->next, in_state, analysis));
  }
  return total == DEGREE_LINEAR;
}

Merging merge_analyse(const Group *group, const Usage *usage) {
  g_autoptr(Arena) arena = arena_new();
  const Mechanism *mechanism = group->mechanism;
  Routine *routine = routine_new(arena, false);
  Analysis analysis = {routine, weight_variable(mechanism), {0}};
  Table table = {mechanism,
                 usage,
                 .is_inline = true,
                 .is_weighted = analysis.weight != NONE,
                 .varies = ARENA_NEW(arena, bool, mechanism->variables.count),
                 .listens = ARENA_NEW(arena, bool, mechanism->handlers.count)};
  memset(table.listens, true, mechanism->handlers.count);
  Part part = {.group = group};
  List tables = {0};
  list_add(arena, &table.parts, &part);
  list_add(arena, &tables, &table);
  const Lowered *lowered = lower_tables(routine, &tables);
  const Degree events = degree_of_events(&analysis, &lowered->entry);
  if (events == DEGREE_OTHER || !is_linear(&analysis, lowered))
    return MERGE_NEVER;
  return events == DEGREE_LINEAR ? MERGE_BY_WEIGHT : MERGE_BY_COUNT;
}
