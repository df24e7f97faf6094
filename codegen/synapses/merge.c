/* Synapses merge if the state that events drive starts at 0, events only add to it, and both its
 * next value and what the cell gets are linear in it. The coefficients may follow the cell. The
 * weight may be a factor of what events add, or else of what the cell gets. */
#include "codegen/synapses/merge.h"

#include "codegen/plan/lower.h"
#include "codegen/symbolic/calculus.h"

typedef struct {
  const Routine *routine;
  unsigned weight;
  Degree of_weight; /* what it counts as in a degree in the state */
  List states;      /* Symbol: those that the cell's input depends on */
  List driven;      /* Symbol: those that events reach */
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
  if (is_weight(analysis, symbol))
    return analysis->of_weight;
  return symbol->kind == SYMBOL_PEER ? DEGREE_OTHER : DEGREE_CONSTANT;
}

static Degree degree_of_events(Analysis *analysis, const Frame *entry, const Usage *usage) {
  Degree total = DEGREE_ZERO;
  FOR_EACH (const List, handler, entry->mechanism->handlers) {
    if (!usage->is_reached[handler_index])
      continue;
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

static Degree degree_of_output(Analysis *analysis, const Lowered *lowered,
                               Degree (*classify)(const Expr *, void *)) {
  Degree total = DEGREE_ZERO;
  FOR_EACH (const Contribution, contribution, lowered->binding->contributions)
    total = degree_join(total,
                        degree(lowered->step.values[contribution->variable], classify, analysis));
  return total;
}

static bool is_linear(Analysis *analysis, const Lowered *lowered) {
  Degree total = DEGREE_LINEAR;
  find_driven(analysis, lowered);
  analysis->of_weight = DEGREE_CONSTANT;
  total = degree_join(total, degree_of_output(analysis, lowered, in_state));
  analysis->of_weight = DEGREE_OTHER;
  FOR_EACH (const Symbol, state, analysis->states)
    if (list_find(&analysis->driven, state) >= 0)
      total = expr_is(state->initial, 0)
                  ? degree_join(total, degree(state->next, in_state, analysis))
                  : DEGREE_OTHER;
  return total == DEGREE_LINEAR;
}

typedef struct {
  unsigned variable, count;
} Assignments;

static void count_assignment(const Statement *statement, void *user) {
  Assignments *assignments = user;
  assignments->count +=
      statement->kind != STATEMENT_EMIT && statement->target == assignments->variable;
}

/* The handler that all events go to, or nullptr. */
static const List *only_handler(const Mechanism *mechanism, const Usage *usage) {
  const List *found = nullptr;
  FOR_EACH (const List, handler, mechanism->handlers) {
    if (usage->is_reached[handler_index] && found)
      return nullptr;
    found = usage->is_reached[handler_index] ? handler : found;
  }
  return found;
}

/* Before the first event all that merges is 0, so it cannot matter when the copy was made. */
const Mechanism *merged_mechanism(Arena *arena, const Mechanism *mechanism, const Usage *usage) {
  const List *handler = only_handler(mechanism, usage);
  const Statement *copy = handler && handler->count > 0 ? handler->items[0] : nullptr;
  if (!copy || copy->kind != STATEMENT_ASSIGN || copy->value->op != OP_VARIABLE ||
      copy->value->index != mechanism_weight(mechanism))
    return mechanism;
  Assignments assignments = {copy->target, 0};
  mechanism_visit(mechanism, count_assignment, &assignments);
  if (assignments.count > 1)
    return mechanism;
  Mechanism *moved = arena_copy(arena, mechanism, sizeof *mechanism);
  const List rest = {handler->items + 1, handler->count - 1, handler->count - 1};
  moved->start = moved->handlers = (List){};
  FOR_EACH (const Statement, statement, mechanism->start)
    list_add(arena, &moved->start, statement);
  list_add(arena, &moved->start, copy);
  FOR_EACH (const List, each, mechanism->handlers)
    list_add(arena, &moved->handlers,
             each == handler ? arena_copy(arena, &rest, sizeof rest) : each);
  return moved;
}

static Merging merge_analyse(const Group *group, const Usage *usage) {
  g_autoptr(Arena) arena = arena_new();
  Routine *routine = routine_new(arena, false);
  Analysis analysis = {routine, mechanism_weight(group->mechanism), .of_weight = DEGREE_OTHER};
  Table *table = lone_table(arena, group, usage);
  table->mechanism = merged_mechanism(arena, group->mechanism, usage);
  table->listens = usage->is_reached;

  table->is_weighted = analysis.weight != NO_VARIABLE;
  List tables = {};
  list_add(arena, &tables, table);
  const Lowered *lowered = lower_tables(routine, &tables);
  const Degree events = degree_of_events(&analysis, &lowered->entry, usage);
  if (events == DEGREE_OTHER || !is_linear(&analysis, lowered))
    return MERGE_NEVER;
  const Degree output = degree_of_output(&analysis, lowered, in_weight);
  if (output == DEGREE_OTHER || (output == DEGREE_LINEAR && events == DEGREE_LINEAR))
    return MERGE_NEVER;
  return events == DEGREE_LINEAR || output == DEGREE_LINEAR ? MERGE_BY_WEIGHT : MERGE_BY_COUNT;
}

char *binding_of(Arena *arena, const Group *group) {
  GString *key = g_string_new(nullptr);
  g_string_printf(key, "%u", group->mechanism->id);
  FOR_EACH (const Variable, variable, group->mechanism->variables)
    if (variable->role == ROLE_HOST)
      g_string_append_printf(key, "<%u", group->links[variable_index]);
  FOR_EACH (const Contribution, contribution, group->contributions)
    g_string_append_printf(key, ">%u=%u", contribution->gathered, contribution->variable);
  return arena_own(arena, g_string_free(key, FALSE), g_free);
}

bool can_be_pooled(const Plan *plan, const Group *group) {
  FOR_EACH (const Variable, variable, group->mechanism->variables)
    if (group->arrays[variable_index] && variable->role != ROLE_WEIGHT)
      return false;
  FOR_EACH (const Contribution, contribution, group->contributions)
    if (mechanism_variable(group->host->mechanism, contribution->gathered)->role == ROLE_PRODUCT)
      return false;
  return !group->peer && !plan->target.tuning.no_merging;
}

Merging merging_of(Plan *plan, const Group *group) {
  if (plan_learner(plan, group))
    return MERGE_BY_WEIGHT;
  if (!can_be_pooled(plan, group) || group->hears_cell ||
      plan->usages[group->mechanism->id].weighed != NO_VARIABLE)
    return MERGE_NEVER;
  const char *binding = binding_of(plan->arena, group);
  void *merging = nullptr;
  if (!g_hash_table_lookup_extended(plan->mergings, binding, nullptr, &merging)) {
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
