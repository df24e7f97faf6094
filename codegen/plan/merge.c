/* Synapses merge if the state that events drive starts at 0, events only add to it, and both its
 * next value and what the cell gets are linear in it. The coefficients may follow the cell, but
 * not the weight. */
#include "codegen/plan/merge.h"

#include "codegen/plan/lower.h"
#include "codegen/symbolic/calculus.h"

typedef struct {
  const Routine *routine;
  unsigned weight;
  List states; /* Symbol: those that the cell's input depends on */
  List driven; /* Symbol: those that events reach */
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
  if (symbol->kind == SYMBOL_INPUT || list_find(&analysis->driven, symbol) >= 0)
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

static void find_driven(Analysis *analysis, const Lowered *lowered) {
  for (unsigned found = NONE; found != analysis->driven.count;) {
    found = analysis->driven.count;
    for (unsigned i = 0; i < lowered->table->mechanism->variables.count; i++) {
      const Symbol *state = lowered->states[i];
      if (state && list_find(&analysis->driven, state) < 0 &&
          MAX(degree(state->next, in_state, analysis), degree(state->initial, in_state, analysis)) >
              DEGREE_CONSTANT)
        list_add(analysis->routine->arena, &analysis->driven, state);
    }
  }
  analysis->states.count = 0;
}

static bool is_linear(Analysis *analysis, const Lowered *lowered) {
  Degree total = DEGREE_LINEAR;
  find_driven(analysis, lowered);
  FOR_EACH (const Contribution, contribution, lowered->binding->contributions)
    total = degree_join(total,
                        degree(lowered->step.values[contribution->variable], in_state, analysis));
  FOR_EACH (const Symbol, state, analysis->states)
    if (list_find(&analysis->driven, state) >= 0)
      total = expr_is(state->initial, 0)
                  ? degree_join(total, degree(state->next, in_state, analysis))
                  : DEGREE_OTHER;
  return total == DEGREE_LINEAR;
}

static Merging merge_analyse(const Group *group, const Usage *usage) {
  g_autoptr(Arena) arena = arena_new();
  const Mechanism *mechanism = group->mechanism;
  Routine *routine = routine_new(arena, false);
  Analysis analysis = {routine, mechanism_weight(mechanism), {0}, {0}};
  Table *table = lone_table(arena, group, usage);
  table->is_weighted = analysis.weight != NO_VARIABLE;
  List tables = {0};
  list_add(arena, &tables, table);
  const Lowered *lowered = lower_tables(routine, &tables);
  const Degree events = degree_of_events(&analysis, &lowered->entry);
  if (events == DEGREE_OTHER || !is_linear(&analysis, lowered))
    return MERGE_NEVER;
  return events == DEGREE_LINEAR ? MERGE_BY_WEIGHT : MERGE_BY_COUNT;
}

char *binding_of(Arena *arena, const Group *group) {
  GString *key = g_string_new(NULL);
  g_string_printf(key, "%u", group->mechanism->id);
  FOR_EACH (const Variable, variable, group->mechanism->variables)
    if (variable->role == ROLE_HOST)
      g_string_append_printf(key, "<%u", group->links[variable_index]);
  FOR_EACH (const Contribution, contribution, group->contributions)
    g_string_append_printf(key, ">%u=%u", contribution->gathered, contribution->variable);
  return arena_own(arena, g_string_free(key, FALSE), g_free);
}

Merging merging_of(Plan *plan, const Group *group) {
  if (plan_learner(plan, group))
    return MERGE_BY_WEIGHT;
  FOR_EACH (const Variable, variable, group->mechanism->variables)
    if (group->arrays[variable_index] && variable->role != ROLE_WEIGHT)
      return MERGE_NEVER;
  FOR_EACH (const Contribution, contribution, group->contributions)
    if (mechanism_variable(group->host->mechanism, contribution->gathered)->role == ROLE_PRODUCT)
      return MERGE_NEVER;
  if (group->peer || group->hears_cell || plan->target.tuning.no_merging)
    return MERGE_NEVER;
  const char *binding = binding_of(plan->arena, group);
  void *merging = NULL;
  if (!g_hash_table_lookup_extended(plan->mergings, binding, NULL, &merging)) {
    merging = GUINT_TO_POINTER(merge_analyse(group, &plan->usages[group->mechanism->id]));
    g_hash_table_insert(plan->mergings, (void *)binding, merging);
  }
  return GPOINTER_TO_UINT(merging);
}

bool same_parameters(const Group *a, const Group *b) {
  FOR_EACH (const Variable, variable, a->mechanism->variables)
    if (variable->role == ROLE_PARAMETER && a->values[variable_index] != b->values[variable_index])
      return false;
  return true;
}
