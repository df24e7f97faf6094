/* A task is scalar and reads what it has just written, so its statements stay statements. */
#include "codegen/emit/task.h"

#include "codegen/emit/spelling.h"

#define TEXT(...) arena_printf(pen->arena, __VA_ARGS__)

static const char *spell(const Pen *pen, const Expr *expr);

static void spell_operands(const Pen *pen, const Expr *expr, const char *operands[3]) {
  for (int i = 0; i < 3; i++)
    operands[i] = expr->operand[i] ? spell(pen, expr->operand[i]) : nullptr;
}

static const char *spell(const Pen *pen, const Expr *expr) {
  switch (expr->op) {
  case OP_LITERAL: return spell_literal(pen, expr);
  case OP_TRUTH: return expr->value != 0 ? "true" : "false";
  case OP_VARIABLE: return TEXT("own->v%u", expr->index);
  case OP_STEP: return "self->shift.step";
  case OP_KEY: return TEXT("key_of(self, own->v%d, own->v%d)", TASK_ROW, TASK_ITEM);
  default: break;
  }
  const char *operands[3];
  spell_operands(pen, expr, operands);
  return TEXT("(%s)", spell_operation(pen, expr, operands));
}

static void emit_block(Pen *pen, const List *block);

static void emit_statement(Pen *pen, const Statement *statement) {
  const char *value = spell(pen, statement->value), *operands[3];
  if (statement->kind == STATEMENT_ASSIGN) {
    line(pen, "own->v%u = %s;", statement->target, value);
    return;
  }
  if (statement->place) {
    spell_operands(pen, statement->place, operands);
    line(pen, "%s;",
         spell_access(pen, statement->kind == STATEMENT_ADD ? "add_to" : "store", statement->place,
                      operands, value));
    return;
  }
  line(pen, statement->kind == STATEMENT_IF ? "if (%s) {" : "while (%s) {", value);
  emit_block(pen, &statement->body);
  if (statement->otherwise.count > 0) {
    line(pen, "} else {");
    emit_block(pen, &statement->otherwise);
  }
  line(pen, "}");
}

static void emit_block(Pen *pen, const List *block) {
  FOR_EACH (const Statement, statement, *block)
    emit_statement(pen, statement);
}

static void emit_function(Pen *pen, const char *name, const List *block) {
  line(pen, "TASK_PART(%s) {", name);
  emit_block(pen, block);
  line(pen, "}");
}

void emit_task(GString *source, const Target *target, const Mechanism *mechanism) {
  g_autoptr(Arena) arena = arena_new();
  Pen pen = {source, arena, target->single_precision, 0};
  line(&pen, "typedef struct {");
  FOR_EACH (const Variable, variable, mechanism->variables)
    line(&pen, "%s v%u;", variable->is_integer ? "uint" : "real", variable_index);
  line(&pen, "} TASK(Own);");
  line(&pen, "TASK_PART(start) {");
  unsigned parameters = 0;
  FOR_EACH (const Variable, variable, mechanism->variables)
    if (variable->role == ROLE_PARAMETER)
      line(&pen, "own->v%u = %s(self->task[TASK_HEAD + %u]);", variable_index,
           variable->is_integer ? "UNPACKED" : "", parameters++);

  line(&pen, "}");
  emit_function(&pen, "row", &mechanism->step);
  emit_function(&pen, "item", mechanism->handlers.items[0]);
}

List task_mechanisms(Arena *arena, const Graph *graph, unsigned end_stage) {
  List mechanisms = {};
  FOR_EACH (const Task, task, graph->tasks)
    if (task->stage < end_stage && list_find(&mechanisms, task->mechanism) < 0)
      list_add(arena, &mechanisms, task->mechanism);
  return mechanisms;
}
