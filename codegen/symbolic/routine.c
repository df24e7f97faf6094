#include "codegen/symbolic/routine.h"

#include "codegen/symbolic/algebra.h"

Routine *routine_new(Arena *arena, bool single_precision) {
  Routine *routine = ARENA_NEW(arena, Routine, 1);
  *routine = (Routine){arena, expr_pool_new(arena), .single_precision = single_precision};
  routine->dt = routine_symbol(routine, (Symbol){.kind = SYMBOL_DT}, LEVEL_SHARED, 0)->leaf;
  routine->step = routine_symbol(routine, (Symbol){.kind = SYMBOL_STEP}, LEVEL_DYNAMIC, 0)->leaf;
  routine->solved =
      routine_symbol(routine, (Symbol){.kind = SYMBOL_SOLVED}, LEVEL_DYNAMIC, 0)->leaf;
  return routine;
}

Symbol *routine_symbol(Routine *routine, Symbol symbol, Level level, unsigned scope) {
  symbol.leaf =
      expr_intern(routine->pool, (Expr){OP_VARIABLE, routine->symbols.count, .level = level,
                                        .scope = level == LEVEL_SHARED ? 0 : scope,
                                        .is_integer = symbol.is_integer});
  Symbol *added = arena_copy(routine->arena, &symbol, sizeof symbol);
  list_add(routine->arena, &routine->symbols, added);
  return added;
}

Scope *routine_scope(Routine *routine, unsigned parent, const Table *table) {
  Scope *scope = ARENA_NEW(routine->arena, Scope, 1);
  *scope = (Scope){routine->scopes.count, parent, .table = table};
  list_add(routine->arena, &routine->scopes, scope);
  return scope;
}

const Expr *routine_reduce(Routine *routine, Op op, unsigned scope, const Expr *term) {
  if (scope == 0 || expr_is(term, op == OP_PRODUCT))
    return term;
  return expr_intern(routine->pool, (Expr){op, scope, .operand = {term}, .level = LEVEL_DYNAMIC});
}

Scope *loop_begin(Routine *routine, unsigned parent, const Expr **values, unsigned count) {
  Scope *loop = routine_scope(routine, parent, nullptr);
  for (unsigned i = 0; i < count; i++)
    values[i] = routine_symbol(routine,
                               (Symbol){SYMBOL_CARRIED, .initial = values[i],
                                        .is_integer = values[i]->is_integer},
                               LEVEL_DYNAMIC, loop->id)
                    ->leaf;
  return loop;
}

void loop_end(Routine *routine, Scope *loop, const Expr *condition, const Expr **values,
              const Expr *const *next, unsigned count) {
  loop->condition = condition;
  for (unsigned i = 0; i < count; i++) {
    /* A vector goes on until its last lane is done. */
    symbol_of(routine, values[i])->next = make_select(routine->pool, condition, next[i], values[i]);
    values[i] = expr_intern(routine->pool,
                            (Expr){OP_RESULT, loop->id, .operand = {values[i]},
                                   .scope = loop->parent, .is_integer = values[i]->is_integer});
  }
}
