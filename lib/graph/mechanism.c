#include "lib/graph/mechanism.h"

unsigned mechanism_weight(const Mechanism *mechanism) {
  FOR_EACH (const Variable, variable, mechanism->variables)
    if (variable->role == ROLE_WEIGHT)
      return variable_index;
  return NO_VARIABLE;
}

Statement *statement_add(Arena *arena, List *block, Statement statement) {
  Statement *added = arena_copy(arena, &statement, sizeof statement);
  list_add(arena, block, added);
  return added;
}

void statements_visit(const List *block, void (*visit)(const Statement *, void *), void *user) {
  FOR_EACH (const Statement, statement, *block) {
    visit(statement, user);
    statements_visit(&statement->body, visit, user);
    statements_visit(&statement->otherwise, visit, user);
  }
}

void mechanism_visit(const Mechanism *mechanism, void (*visit)(const Statement *, void *),
                     void *user) {
  statements_visit(&mechanism->step, visit, user);
  FOR_EACH (const List, handler, mechanism->handlers)
    statements_visit(handler, visit, user);
}

static void sign_statement(const Statement *statement, void *bytes) {
  const unsigned words[] = {statement->kind,
                            statement->scheme,
                            statement->target,
                            statement->source,
                            statement->value ? statement->value->id + 1 : 0,
                            statement->place ? statement->place->id + 1 : 0,
                            statement->body.count,
                            statement->otherwise.count};
  g_byte_array_append(bytes, (const guint8 *)words, sizeof words);
}

static void sign_number(GByteArray *bytes, unsigned number) {
  g_byte_array_append(bytes, (const guint8 *)&number, sizeof number);
}

static void sign_block(GByteArray *bytes, const List *block) {
  sign_number(bytes, block->count);
  statements_visit(block, sign_statement, bytes);
}

GBytes *mechanism_signature(const Mechanism *mechanism) {
  GByteArray *bytes = g_byte_array_new();
  sign_number(bytes, mechanism->outputs);
  sign_number(bytes, mechanism->reads_mid_step);
  sign_number(bytes, mechanism->hears_late);
  sign_number(bytes, mechanism->sums_time);
  sign_number(bytes, mechanism->is_verbatim);
  sign_number(bytes, mechanism->variables.count);
  FOR_EACH (const Variable, variable, mechanism->variables) {
    sign_number(bytes, 2 * variable->role + variable->is_integer);
    g_byte_array_append(bytes, (const guint8 *)variable->dimension.power, BASE_DIMENSIONS);
  }
  sign_block(bytes, &mechanism->start);
  sign_block(bytes, &mechanism->step);
  FOR_EACH (const List, handler, mechanism->handlers)
    sign_block(bytes, handler);
  return g_byte_array_free_to_bytes(bytes);
}

static void strike_integrated(const Statement *statement, void *variable) {
  if (statement->kind == STATEMENT_FLOW && statement->target == *(unsigned *)variable)
    *(unsigned *)variable = NO_VARIABLE;
}

bool mechanism_integrates(const Mechanism *mechanism, unsigned variable) {
  statements_visit(&mechanism->step, strike_integrated, &variable);
  return variable == NO_VARIABLE;
}

static double expr_cost(const Expr *expr) {
  if (!expr || !expr->operand[0])
    return 0;
  double cost = expr->op == OP_POISSON ? 200 : expr->op >= OP_EXP && expr->op <= OP_TANH ? 15 : 1;
  for (int i = 0; i < 3; i++)
    cost += expr_cost(expr->operand[i]);
  return cost;
}

static void add_cost(const Statement *statement, void *total) {
  *(double *)total += expr_cost(statement->value) + (statement->kind != STATEMENT_ASSIGN);
}

double mechanism_cost(const Mechanism *mechanism) {
  double total = 1;
  statements_visit(&mechanism->step, add_cost, &total);
  return total;
}
