#include "codegen/emit/guards.h"

#include "codegen/symbolic/algebra.h"

enum { MOST_GUARDS = 4 };

/* Those that all users of an expression share, from the outermost. */
typedef struct {
  Guard each[MOST_GUARDS];
  unsigned count;
  bool has_users;
} Guards;

static bool has_guard(const Guard *guards, unsigned count, Guard wanted) {
  for (unsigned i = 0; i < count; i++)
    if (guard_equal(guards[i], wanted))
      return true;
  return false;
}

static void add_user(Guards *own, const Expr *expr, const Guards *user) {
  Guards shared = {.has_users = true};
  for (const Guard *guard = user->each; guard < user->each + user->count; guard++)
    if ((guard->condition->scope == 0 || guard->condition->scope == expr->scope) &&
        (!own->has_users || has_guard(own->each, own->count, *guard)))
      shared.each[shared.count++] = *guard;
  *own = shared;
}

static void pass_on(Guards *all, const Expr *expr) {
  for (int i = 0; i < 3 && expr->operand[i]; i++) {
    const Expr *operand = unheld(expr->operand[i]);
    Guards user = all[expr->id];
    if (expr->op == OP_SELECT && i > 0 && user.count < MOST_GUARDS)
      user.each[user.count++] = (Guard){expr->operand[0], i == 1};
    add_user(&all[operand->id], operand, &user);
  }
}

void guards_find(Tape *tape) {
  const unsigned size = expr_pool_size(tape->routine->pool);
  g_autofree Guards *all = g_new0(Guards, size);
  g_autoptr(GArray) slow = g_array_new(FALSE, FALSE, sizeof(Guard));
  /* Users are younger than their operands, so one pass from the youngest settles them all. */
  for (unsigned id = size; id-- > 0;) {
    const Expr *expr = tape->nodes[id].expr;
    if (!expr || expr_is_static(expr) || tape->nodes[id].is_root)
      all[id].count = 0;
    if (!expr || expr_is_static(expr))
      continue;
    pass_on(all, expr);
    if (op_is_slow(expr->op) && all[id].count > 0)
      g_array_append_val(slow, all[id].each[all[id].count - 1]);
  }
  /* Reading an input clears it, so variables are never skipped. */
  for (unsigned id = 0; id < size; id++)
    for (unsigned i = 0; i < all[id].count && tape->nodes[id].expr->op != OP_VARIABLE; i++)
      if (has_guard((const Guard *)slow->data, slow->len, all[id].each[i]))
        tape->nodes[id].guard = all[id].each[i];
}
