#include "codegen/emit/step.h"

#include "codegen/emit/feeds.h"
#include "codegen/emit/spelling.h"
#include "codegen/emit/tape.h"
#include "codegen/feeds/channel.h"
#include "codegen/symbolic/algebra.h"

typedef struct {
  Pen *pen;
  const Target *target;
  const Tape *tape;
  const bool *needs; /* by id; set while only asking, which changes nothing */
} Emitter;

#define TEXT(...) arena_printf(emitter->pen->arena, __VA_ARGS__)

/* Where the row that `scope` is at begins in an array. */
static const char *address(const Emitter *emitter, unsigned scope, ArrayKind kind,
                           const Table *table, unsigned index) {
  return TEXT("at[%u] + %s * LANES", tape_array(emitter->tape, kind, table, index)->number,
              scope > 0              ? "row"
              : kind == ARRAY_INPUTS ? "cell->place"
                                     : "cell->block");
}

static const char *field(const Emitter *emitter, unsigned scope, unsigned slot) {
  const Section *section = &emitter->tape->sections[scope];
  if (scope == 0)
    return TEXT("cell->field[%u]", slot);
  return TEXT("AT(real, self->reals, at[%u] + (row * %u + %u) * LANES)",
              tape_array(emitter->tape, ARRAY_FIELDS, section->scope->table, 0)->number,
              section_fields(section), slot);
}

static const char *unpacked(const Emitter *emitter, const Expr *expr, const char *stored) {
  return expr->is_integer ? TEXT("UNPACKED(%s)", stored) : stored;
}

static const char *name(const Emitter *emitter, const Expr *expr) {
  expr = unheld(expr);
  if (expr->op == OP_LITERAL)
    return spell_literal(emitter->pen, expr);
  if (expr->op == OP_RESULT)
    return name(emitter, expr->operand[0]);
  if (!expr_is_static(expr))
    return TEXT("v%u", expr->id);
  const unsigned slot = emitter->tape->nodes[expr->id].slot;
  const char *value =
      expr->op == OP_TRUTH ? spell_literal(emitter->pen, expr)
      : expr->level == LEVEL_SHARED
          ? TEXT("CONSTANT(%u)", slot)
          : field(emitter, expr->scope, emitter->tape->sections[expr->scope].states.count + slot);
  return op_is_condition(expr->op) ? TEXT("(%s != 0)", value) : unpacked(emitter, expr, value);
}

/* nullptr for a symbol that is no value of its own. */
static const char *symbol_value(const Emitter *emitter, const Expr *leaf) {
  const Symbol *symbol = symbol_of(emitter->tape->routine, leaf);
  const Table *table = symbol->table;
  switch (symbol->kind) {
  case SYMBOL_STEP: return "R((real)clock.step)";
  case SYMBOL_STATE:
    return unpacked(emitter, leaf,
                    field(emitter, leaf->scope, emitter->tape->nodes[leaf->id].slot));
  case SYMBOL_FED:
    return spell_feed(emitter->pen->arena, table->kind->channels.items[symbol->index]);
  case SYMBOL_SOLVED: return "cell->solved";
  case SYMBOL_INPUT:
    if (emitter->needs)
      return TEXT("TO_REAL(PEEK(%s))",
                  address(emitter, leaf->scope, ARRAY_INPUTS, table, symbol->index));
    if (leaf->scope == 0)
      return TEXT("TO_REAL(cell->input[%u])",
                  tape_array(emitter->tape, ARRAY_INPUTS, table, symbol->index)->number);
    return TEXT("TO_REAL(TAKE(%s))",
                address(emitter, leaf->scope, ARRAY_INPUTS, table, symbol->index));
  case SYMBOL_PEER:
    return TEXT("PEER(%s)", address(emitter, leaf->scope, ARRAY_PEERS, table, symbol->index));
  default: return nullptr;
  }
}

/* Half a use, for a product that only changes a sign. */
static int use_of_fusing(const Expr *expr) {
  if (expr->op != OP_MULTIPLY || expr_is_static(expr))
    return 0;
  return expr_is(expr->operand[0], -1) ? 1 : 2;
}

static const char *sum(const Emitter *emitter, const Expr *a, const Expr *b) {
  const bool fuses_first = use_of_fusing(unheld(a)) > use_of_fusing(unheld(b));
  const Expr *product = unheld(fuses_first ? a : b);
  if (use_of_fusing(product) == 0)
    return TEXT("%s + %s", name(emitter, a), name(emitter, b));
  return TEXT("FMA(%s, %s, %s)", name(emitter, product->operand[0]),
              name(emitter, product->operand[1]), name(emitter, fuses_first ? b : a));
}

static const char *elements_at(const Emitter *emitter, const Expr *element) {
  return address(emitter, element->scope, ARRAY_ELEMENTS,
                 symbol_of(emitter->tape->routine, element)->table, 0);
}

static const char *cluster_total(const Emitter *emitter, const Expr *expr) {
  const int pass = list_find(&emitter->tape->clusters, expr);
  const Kind *kind = emitter->tape->sections->scope->table->kind;
  return emitter->needs ? TEXT("R(known[%d])", pass)
                        : TEXT("RESULT(%u, %d)", kind->clusters->number, pass);
}

static const char *value_of(const Emitter *emitter, const Expr *expr) {
  const Expr *const *x = expr->operand;
  switch (expr->op) {
  case OP_VARIABLE: return symbol_value(emitter, expr);
  case OP_RANDOM:
    return TEXT("RANDOM(%s, %u, %s)", elements_at(emitter, x[0]), expr->index, name(emitter, x[1]));
  case OP_KEY: return TEXT("KEY_OF(%s)", elements_at(emitter, x[0]));
  case OP_CLUSTER_SUM:
  case OP_CLUSTER_MAX: return cluster_total(emitter, expr);
  case OP_STEP: return "W(clock.step)";
  case OP_TIMETABLE: return TEXT("TIMETABLE(%s)", name(emitter, x[0]));
  case OP_ADD: return sum(emitter, x[0], x[1]);
  default: break;
  }
  const char *operands[3] = {};
  for (int i = 0; i < 3 && x[i]; i++)
    operands[i] = name(emitter, x[i]);
  return spell_operation(emitter->pen, expr, operands);
}

static void emit_value(Emitter *emitter, const Expr *expr) {
  const char *value = value_of(emitter, expr);
  if (value)
    line(emitter->pen, "const %s v%u = %s;", type_of(expr), expr->id, value);
}

/* Emits the exponentials that start at `items` as one vector, and returns how many it took. */
static unsigned emit_pack(Emitter *emitter, Item *const *items, unsigned available) {
  const unsigned width = emitter->target->vector_width, pack = items[0]->expr->id;
  unsigned count = 0;
  while (count < MIN(width, available) && items[count]->expr &&
         op_is_exponential(items[count]->expr->op) && items[count]->stage == items[0]->stage)
    count++;
  if (count == 1) {
    emit_value(emitter, items[0]->expr);
    return 1;
  }
  g_autoptr(GString) lanes = g_string_new(nullptr);
  for (unsigned i = 0; i < width; i++)
    g_string_append_printf(lanes, "%s%s", i ? ", " : "",
                           i < count ? name(emitter, items[i]->expr->operand[0]) : "R(1)");
  line(emitter->pen, "const WIDE(real) pack%u = (WIDE(real))(%s);", pack, lanes->str);
  bool is_done[OP_LINOID + 1] = {false};
  for (unsigned i = 0; i < count; i++) {
    const char *function = op_spelling(items[i]->expr->op);
    if (!is_done[items[i]->expr->op])
      line(emitter->pen, "const WIDE(real) %s%u = WIDE(own_%s)(pack%u);", function, pack, function,
           pack);
    is_done[items[i]->expr->op] = true;
    line(emitter->pen, "const vreal v%u = %s%u.s%x;", items[i]->expr->id, function, pack, i);
  }
  return count;
}

/* One test of the sum covers all of a table's variables; which one failed is found only then. */
static void emit_checks(Emitter *emitter, const Scope *scope, unsigned first, unsigned end) {
  g_autoptr(GString) total = g_string_new(nullptr), culprit = g_string_new(nullptr);
  const Table *table = nullptr;
  for (unsigned i = first; i < end; i++) {
    const Effect *effect = scope->effects.items[i];
    if (effect->kind != EFFECT_CHECK)
      continue;
    const char *value = name(emitter, effect->value);
    g_string_append_printf(total, "%s%s", table ? " + " : "", value);
    g_string_append_printf(culprit, "BROKEN(%s) ? R(%u) : ", value, effect->index);
    table = effect->table;
  }
  if (table)
    line(emitter->pen, "CHECK(%s, %s, %sR(-1));", total->str,
         address(emitter, scope->id, ARRAY_ELEMENTS, table, 0), culprit->str);
}

static void emit_effect(Emitter *emitter, const Scope *scope, const Effect *effect) {
  const Tape *tape = emitter->tape;
  const char *value = effect->value ? name(emitter, effect->value) : "R(1)";
  if (effect->kind == EFFECT_RECORD && scope->id == 0)
    line(emitter->pen, "RECORD(cell->column[%d], %s);", list_find(&tape->columns, effect), value);
  else if (effect->kind == EFFECT_RECORD)
    line(emitter->pen, "RECORD(self->words[at[%u] + row], %s);",
         tape_array(tape, ARRAY_COLUMNS, effect->table, effect->index)->number, value);
  else if (effect->kind == EFFECT_PUBLISH)
    line(emitter->pen, "PUBLISH(%u, %s, %s);",
         tape_array(tape, ARRAY_PUBLISHED, effect->table, effect->index)->shown,
         address(emitter, scope->id, ARRAY_PUBLISHED, effect->table, effect->index), value);
  else if (effect->kind == EFFECT_REMEMBER)
    line(emitter->pen, "REMEMBER(%s, %s);",
         address(emitter, scope->id, ARRAY_INPUTS, effect->table, effect->index), value);
  else if (effect->kind == EFFECT_EMIT)
    line(emitter->pen, "EMIT(%s, %s, %s);", name(emitter, effect->condition),
         address(emitter, scope->id, ARRAY_SOURCES, effect->table, effect->index), value);
  else if (effect->kind == EFFECT_STORE)
    line(emitter->pen, "%s;",
         spell_access(emitter->pen, "store", effect->place,
                      (const char *[]){name(emitter, effect->place->operand[0]),
                                       name(emitter, effect->place->operand[1]),
                                       name(emitter, effect->condition)},
                      value));
}

static void emit_effects(Emitter *emitter, const Scope *scope) {
  unsigned first = 0;
  FOR_EACH (const Effect, effect, scope->effects) {
    emit_effect(emitter, scope, effect);
    const unsigned next = effect_index + 1;
    if (next == scope->effects.count ||
        ((const Effect *)scope->effects.items[next])->table != effect->table) {
      emit_checks(emitter, scope, first, next);
      first = next;
    }
  }
}

static bool is_needed(const Emitter *emitter, const Expr *expr) {
  return !emitter->needs || emitter->needs[expr->id];
}

static bool is_loop_needed(const Emitter *emitter, const Section *loop) {
  FOR_EACH (const Expr, result, loop->results)
    if (is_needed(emitter, result))
      return true;
  return !emitter->needs;
}

/* Emits the run of items that share the first one's guard, and returns its length. A branch must
 * skip more than it costs. */
static unsigned emit_guarded(Emitter *emitter, Item *const *items, unsigned available) {
  enum { LEAST_SKIPPED = 8 };
  const Guard guard = emitter->tape->nodes[items[0]->expr->id].guard;
  g_autoptr(GPtrArray) run = g_ptr_array_new();
  unsigned count = 0, cost = 0;
  for (const Expr *expr; count < available && (expr = items[count]->expr) &&
                         guard_equal(emitter->tape->nodes[expr->id].guard, guard);
       count++) {
    if (!is_needed(emitter, expr))
      continue;
    g_ptr_array_add(run, (void *)expr);
    cost += op_cost(expr->op);
  }
  const Expr *const *exprs = (const Expr *const *)run->pdata;
  for (unsigned i = 0; i < run->len; i++) {
    if (cost < LEAST_SKIPPED)
      emit_value(emitter, exprs[i]);
    else
      line(emitter->pen, "%s v%u = 0;", type_of(exprs[i]), exprs[i]->id);
  }
  if (cost < LEAST_SKIPPED)
    return count;
  line(emitter->pen, "if (ANY(%s%s)) {", guard.value ? "" : "!", name(emitter, guard.condition));
  for (unsigned i = 0; i < run->len; i++)
    line(emitter->pen, "v%u = %s;", exprs[i]->id, value_of(emitter, exprs[i]));
  line(emitter->pen, "}");
  return count;
}

static void emit_loop(Emitter *emitter, const Section *section);

static void emit_items(Emitter *emitter, const Section *section, unsigned first, unsigned end) {
  Item *const *items = (Item *const *)section->items.items;
  for (unsigned i = first; i < end; i++) {
    if (items[i]->expr ? !is_needed(emitter, items[i]->expr)
                       : !is_loop_needed(emitter, items[i]->loop))
      continue;
    if (!items[i]->expr)
      emit_loop(emitter, items[i]->loop);
    else if (emitter->tape->packs && section->scope->id == 0 &&
             op_is_exponential(items[i]->expr->op))
      i += emit_pack(emitter, items + i, end - i) - 1;
    else if (emitter->tape->nodes[items[i]->expr->id].guard.condition)
      i += emit_guarded(emitter, items + i, end - i) - 1;
    else
      emit_value(emitter, items[i]->expr);
  }
}

static void emit_round(Emitter *emitter, const Section *section) {
  const Scope *scope = section->scope;
  emit_items(emitter, section, 0, section->test_at);
  if (scope->condition)
    line(emitter->pen, "if (!ANY(%s)) break;", name(emitter, scope->condition));
  emit_items(emitter, section, section->test_at, section->items.count);
  if (!emitter->needs)
    emit_effects(emitter, scope);
  FOR_EACH (const Expr, result, section->results)
    if (result->op != OP_RESULT && is_needed(emitter, result))
      line(emitter->pen, "v%u %s= %s;", result->id, result->op == OP_SUM ? "+" : "*",
           name(emitter, result->operand[0]));
  FOR_EACH (const Symbol, state, section->states)
    if (scope->condition ? is_needed(emitter, state->leaf) : !emitter->needs)
      line(emitter->pen, !scope->condition && state->is_integer ? "%s = PACKED(%s);" : "%s = %s;",
           scope->condition ? name(emitter, state->leaf) : field(emitter, scope->id, state_index),
           name(emitter, state->next));
}

static void emit_loop(Emitter *emitter, const Section *section) {
  const Scope *scope = section->scope;
  if (scope->condition) {
    FOR_EACH (const Symbol, carried, section->states)
      if (is_needed(emitter, carried->leaf))
        line(emitter->pen, "%s v%u = %s;", type_of(carried->leaf), carried->leaf->id,
             name(emitter, carried->initial));
    line(emitter->pen, "for (;;) {");
  } else {
    FOR_EACH (const Expr, result, section->results)
      line(emitter->pen, "vreal v%u = R(%d);", result->id, result->op == OP_PRODUCT);
    line(emitter->pen, "EACH_ROW(at[%u]) {",
         tape_array(emitter->tape, ARRAY_ROWS, scope->table, 0)->number);
  }
  emit_round(emitter, section);
  line(emitter->pen, "}");
}

void emit_step(GString *source, const Target *target, const Tape *tape) {
  g_autoptr(Arena) arena = arena_new();
  Pen pen = {source, arena, target->single_precision, 0};
  Emitter emitter = {&pen, target, tape, nullptr};
  line(&pen, "TAKE_INPUTS {");
  FOR_EACH (const Array, array, tape->arrays)
    if (array->kind == ARRAY_INPUTS && array->table->is_inline)
      line(&pen, "cell->input[%u] = is_there ? TAKE(%s) : (V_SUM)(0);", array->number,
           address(&emitter, 0, ARRAY_INPUTS, array->table, array->index));
  line(&pen, "}");
  line(&pen, "STEP {");
  emit_round(&emitter, tape->sections);
  line(&pen, "}");
}

void emit_ask(GString *source, const Target *target, const Tape *tape) {
  g_autoptr(Arena) arena = arena_new();
  const Expr *const *drive = tape->routine->drive;
  bool *needs = ARENA_NEW(arena, bool, expr_pool_size(tape->routine->pool));
  Pen pen = {source, arena, target->single_precision, 0};
  Emitter emitter = {&pen, target, tape, needs};
  tape_mark_needs(tape, drive[0], needs);
  tape_mark_needs(tape, drive[1], needs);
  line(&pen, "ASK {");
  emit_round(&emitter, tape->sections);
  for (int i = 0; i < 2 && drive[i]; i++)
    line(&pen, "cell->drive[%d] = %s;", i, name(&emitter, drive[i]));
  line(&pen, "}");
}

void emit_offers(GString *source, const Target *target, const Tape *tape) {
  g_autoptr(Arena) arena = arena_new();
  Pen pen = {source, arena, target->single_precision, 0};
  line(&pen, "OFFER {");
  FOR_EACH (const Expr, total, tape->clusters) {
    bool *needs = ARENA_NEW(arena, bool, expr_pool_size(tape->routine->pool));
    Emitter emitter = {&pen, target, tape, needs};
    tape_mark_needs(tape, total->operand[0], needs);
    line(&pen, "if (pass == %u) {", total_index);
    emit_round(&emitter, tape->sections);
    line(&pen, "return %s;", name(&emitter, total->operand[0]));
    line(&pen, "}");
  }
  line(&pen, "return R(0);");
  line(&pen, "}");
}
