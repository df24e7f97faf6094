#include "codegen/emit/tape.h"

#include "codegen/emit/guards.h"
#include "codegen/symbolic/algebra.h"

Array *tape_array(const Tape *tape, ArrayKind kind, const Table *table, unsigned index) {
  FOR_EACH (Array, array, tape->arrays)
    if (array->kind == kind && array->table == table && array->index == index)
      return array;
  return nullptr;
}

const Section *tape_section(const Tape *tape, const Table *table) {
  FOR_EACH (const Scope, scope, tape->routine->scopes)
    if (scope->table == table)
      return &tape->sections[scope->id];
  return tape->sections;
}

const Effect *tape_effect(const Tape *tape, EffectKind kind, const Table *table, unsigned index) {
  FOR_EACH (const Effect, effect, tape_section(tape, table)->scope->effects)
    if (effect->kind == kind && effect->table == table && effect->index == index)
      return effect;
  return nullptr;
}

static void need_array(Tape *tape, ArrayKind kind, const Table *table, unsigned index) {
  const Array array = {kind, table, index, tape->arrays.count, .base = 0};
  if (!tape_array(tape, kind, table, index))
    list_add(tape->routine->arena, &tape->arrays,
             arena_copy(tape->routine->arena, &array, sizeof array));
}

static void mark(Tape *tape, const Expr *expr);

/* Something outside the expressions reads it, so it is needed everywhere. */
static void mark_root(Tape *tape, const Expr *expr) {
  if (!expr)
    return;
  mark(tape, expr);
  tape->nodes[unheld(expr)->id].is_root = true;
}

static void mark_symbol(Tape *tape, const Expr *leaf) {
  const Symbol *symbol = symbol_of(tape->routine, leaf);
  if (symbol->kind == SYMBOL_INPUT)
    need_array(tape, ARRAY_INPUTS, symbol->table, symbol->index);
  else if (symbol->kind == SYMBOL_PEER)
    need_array(tape, ARRAY_PEERS, symbol->table, symbol->index);
  else if (symbol->kind == SYMBOL_ELEMENT)
    need_array(tape, ARRAY_ELEMENTS, symbol->table, 0);
  else if (symbol->next) {
    tape->nodes[leaf->id].slot =
        list_add(tape->routine->arena, &tape->sections[leaf->scope].states, symbol);
    mark_root(tape, symbol->next);
    tape->nodes[leaf->id].readers -= unheld(symbol->next) == leaf;
    if (symbol->kind == SYMBOL_CARRIED)
      mark_root(tape, symbol->initial);
  }
}

static void mark(Tape *tape, const Expr *expr) {
  expr = unheld(expr);
  Arena *arena = tape->routine->arena;
  Node *node = &tape->nodes[expr->id];
  node->readers++;
  if (node->expr)
    return;
  node->expr = expr;
  if (expr->level == LEVEL_SHARED)
    node->slot = list_add(arena, &tape->constants, expr);
  else if (expr->level == LEVEL_VARYING)
    node->slot = list_add(arena, &tape->sections[expr->scope].fixed, expr);
  else if (expr->op == OP_VARIABLE)
    mark_symbol(tape, expr);
  else if (op_is_of_cluster(expr->op))
    mark_root(tape, expr->operand[0]);
  else if (expr->op >= OP_SUM) {
    list_add(arena, &tape->sections[expr->index].results, expr);
    mark_root(tape, expr->operand[0]);
    mark_root(tape, tape->sections[expr->index].scope->condition);
  } else
    for (int i = 0; i < 3 && expr->operand[i]; i++)
      mark(tape, expr->operand[i]);
}

static void mark_effect(Tape *tape, const Scope *scope, const Effect *effect) {
  mark_root(tape, effect->value);
  if (effect->kind == EFFECT_KEEP)
    tape->nodes[effect->value->id].readers--;
  mark_root(tape, effect->condition);
  for (int i = 0; effect->place && i < 2; i++)
    mark_root(tape, effect->place->operand[i]);
  if (effect->kind == EFFECT_CHECK)
    need_array(tape, ARRAY_ELEMENTS, effect->table, 0);
  else if (effect->kind == EFFECT_PUBLISH)
    need_array(tape, ARRAY_PUBLISHED, effect->table, effect->index);
  else if (effect->kind == EFFECT_REMEMBER)
    need_array(tape, ARRAY_INPUTS, effect->table, effect->index);
  else if (effect->kind == EFFECT_EMIT)
    need_array(tape, ARRAY_SOURCES, effect->table, effect->index);
  else if (effect->kind == EFFECT_RECORD && scope->id > 0)
    need_array(tape, ARRAY_COLUMNS, effect->table, effect->index);
  else if (effect->kind == EFFECT_RECORD)
    list_add(tape->routine->arena, &tape->columns, effect);
}

static void add_item(Tape *tape, unsigned scope, Item item) {
  Arena *arena = tape->routine->arena;
  list_add(arena, &tape->sections[scope].items, arena_copy(arena, &item, sizeof item));
}

static unsigned last_stage(const Section *section) {
  unsigned stage = 0;
  FOR_EACH (const Item, item, section->items)
    stage = MAX(stage, item->stage);
  return stage;
}

static void place_section(Tape *tape, Section *section);

/* Adds what `expr` needs, and then `expr`, each to the outermost scope that can hold it. */
static unsigned place(Tape *tape, const Expr *expr) {
  if (!expr || expr_is_static(expr = unheld(expr)))
    return 0;
  Node *node = &tape->nodes[expr->id];
  if (node->is_placed)
    return node->stage;
  if (expr->op >= OP_SUM) {
    place_section(tape, &tape->sections[expr->index]);
    node->stage = last_stage(&tape->sections[expr->scope]);
  } else {
    unsigned stage = place(tape, node->guard.condition);
    for (int i = 0; i < 3; i++) {
      const unsigned operand_stage = place(tape, expr->operand[i]);
      stage = MAX(stage, operand_stage);
    }
    node->stage = stage + op_is_exponential(expr->op);
    add_item(tape, expr->scope, (Item){expr, nullptr, node->stage});
    if (op_is_of_cluster(expr->op))
      list_add(tape->routine->arena, &tape->clusters, expr);
  }
  node->is_placed = true;
  return node->stage;
}

static void place_section(Tape *tape, Section *section) {
  const Scope *scope = section->scope;
  if (section->is_placed)
    return;
  section->is_placed = true;
  place(tape, scope->condition);
  section->test_at = section->items.count;
  FOR_EACH (const Symbol, state, section->states) {
    place(tape, state->kind == SYMBOL_CARRIED ? state->initial : nullptr);
    place(tape, state->next);
  }
  FOR_EACH (const Expr, result, section->results)
    place(tape, result->operand[0]);
  FOR_EACH (const Effect, effect, scope->effects) {
    place(tape, effect->value);
    place(tape, effect->condition);
    for (int i = 0; effect->place && i < 2; i++)
      place(tape, effect->place->operand[i]);
  }
  if (scope->id > 0)
    add_item(tape, scope->parent,
             (Item){nullptr, section, last_stage(&tape->sections[scope->parent])});
  if (scope->id > 0 && scope->table)
    need_array(tape, ARRAY_ROWS, scope->table, 0);
  if (scope->table)
    need_array(tape, ARRAY_FIELDS, scope->table, 0);
}

static int compare_stages(const void *a, const void *b, [[maybe_unused]] void *user) {
  int keys[2];
  for (int i = 0; i < 2; i++) {
    const Item *item = *(const Item *const *)(i ? b : a);
    keys[i] = 2 * (int)item->stage - (item->expr && op_is_exponential(item->expr->op));
  }
  return keys[0] - keys[1];
}

Tape *tape_new(const Routine *routine, bool packs) {
  Arena *arena = routine->arena;
  Tape *tape = ARENA_NEW(arena, Tape, 1);
  *tape = (Tape){routine, ARENA_NEW(arena, Node, expr_pool_size(routine->pool)),
                 ARENA_NEW(arena, Section, routine->scopes.count), .packs = packs};
  FOR_EACH (const Scope, scope, routine->scopes)
    tape->sections[scope->id].scope = scope;
  /* kernels/cells/tile.cl expects these two first. */
  need_array(tape, ARRAY_BLOCKS, nullptr, 0);
  need_array(tape, ARRAY_FIELDS, tape->sections->scope->table, 0);
  FOR_EACH (const Scope, scope, routine->scopes)
    FOR_EACH (const Effect, effect, scope->effects)
      mark_effect(tape, scope, effect);
  mark_root(tape, routine->drive[0]);
  mark_root(tape, routine->drive[1]);
  guards_find(tape);
  FOR_EACH (const Scope, scope, routine->scopes)
    if (scope->id > 0 && scope->effects.count > 0)
      place_section(tape, &tape->sections[scope->id]);
  place(tape, routine->drive[0]);
  place(tape, routine->drive[1]);
  place_section(tape, tape->sections);
  List *items = &tape->sections->items;
  if (packs) /* the sort is stable */
    g_qsort_with_data(items->items, (int)items->count, sizeof(void *), compare_stages, nullptr);
  return tape;
}

void tape_mark_needs(const Tape *tape, const Expr *expr, bool *needs) {
  if (!expr || expr_is_static(expr = unheld(expr)) || needs[expr->id])
    return;
  needs[expr->id] = true;
  const Symbol *symbol = expr->op == OP_VARIABLE ? symbol_of(tape->routine, expr) : nullptr;
  if (symbol && symbol->kind == SYMBOL_CARRIED) {
    tape_mark_needs(tape, symbol->initial, needs);
    tape_mark_needs(tape, symbol->next, needs);
  }
  if (expr->op >= OP_SUM)
    tape_mark_needs(tape, tape->sections[expr->index].scope->condition, needs);
  tape_mark_needs(tape, tape->nodes[expr->id].guard.condition, needs);
  for (int i = 0; i < 3 && !op_is_of_cluster(expr->op); i++)
    tape_mark_needs(tape, expr->operand[i], needs);
}

double section_cost(const Tape *tape, const Section *section) {
  double cost = 2.0 * section_fields(section);
  FOR_EACH (const Item, item, section->items) {
    const Expr *condition = item->expr ? tape->nodes[item->expr->id].guard.condition : nullptr;
    const bool is_rare = condition && !expr_is_static(condition);
    cost += item->expr && !is_rare ? op_cost(item->expr->op) : 1;
  }
  return cost;
}
