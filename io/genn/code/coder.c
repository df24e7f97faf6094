#include "io/genn/code/coder.h"

#include <math.h>

Value coder_fail(Coder *coder, ErrorCode code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  error_set(coder->error, code, coder->token ? coder->token->at : NOWHERE, "%s", cause);
  return coder_literal(coder, C_INT32, 0);
}

static GArray *array_of(Arena *arena, unsigned size) {
  return arena_own(arena, g_array_new(FALSE, TRUE, size), (GDestroyNotify)g_array_unref);
}

void coder_begin(Coder *coder, double dt) {
  Arena *arena = coder->graph->arena;
  coder->mechanism.is_verbatim = true;
  coder->values = array_of(arena, sizeof(double));
  coder->assignments = array_of(arena, sizeof(bool));
  coder->region_ids = arena_map(arena);
  for (int i = 0; i < TASK_GIVEN && coder->coding != CODING_CELLS; i++)
    coder_variable(coder, ROLE_DERIVED, C_UINT32);
  coder->dt = coder_bind(coder, "dt", coder_parameter(coder, C_REAL, dt))->value.expr;
  coder_enter(coder, &coder->mechanism.step);
}

void coder_enter(Coder *coder, List *block) {
  coder->block = block;
  coder_open(coder, STATEMENT_IF, nullptr);
  coder->opening = coder->block;
  coder->block = block;
  coder->key.expr = nullptr;
}

const Mechanism *coder_finish(Coder *coder, const double **values) {
  *values = (const double *)coder->values->data;
  return coder_is_ok(coder) ? graph_add_mechanism(coder->graph, &coder->mechanism) : nullptr;
}

Value coder_variable(Coder *coder, Role role, CType type) {
  Arena *arena = coder->graph->arena;
  const Variable variable = {role, DIMENSIONLESS, type != C_REAL};
  const unsigned index =
      list_add(arena, &coder->mechanism.variables, arena_copy(arena, &variable, sizeof variable));
  g_array_set_size(coder->values, index + 1);
  g_array_set_size(coder->assignments, index + 1);
  const Expr leaf = {OP_VARIABLE, index, .level = LEVEL_DYNAMIC, .is_integer = variable.is_integer};
  return (Value){type, .expr = expr_intern(coder->graph->pool, leaf),
                 .is_assignable = role == ROLE_DERIVED};
}

Value coder_literal(Coder *coder, CType type, double value) {
  ExprPool *pool = coder->graph->pool;
  const Value real =
      value_of(C_REAL, expr_literal(pool, coder->single_precision ? (float)value : value));
  if (type == C_REAL)
    return real;
  const double whole = type == C_BOOL ? value != 0 : fmin(fmax(value, INT32_MIN), UINT32_MAX);
  return value_of(type, expr_whole(pool, (uint32_t)(int64_t)whole));
}

Value coder_parameter(Coder *coder, CType type, double value) {
  const Value parameter = coder_variable(coder, ROLE_PARAMETER, type);
  g_array_index(coder->values, double, parameter.expr->index) =
      coder_literal(coder, type, value).expr->value;
  return parameter;
}

static const Expr *fold(Coder *coder, Expr shape) {
  return expr_fold(coder->graph->pool, shape, coder->single_precision);
}

const Expr *coder_op(Coder *coder, Op op, const Expr *a, const Expr *b) {
  return fold(coder, (Expr){op, .operand = {a, b}});
}

const Expr *coder_call(Coder *coder, unsigned primitive, const Expr *a, const Expr *b) {
  if (primitive == WHOLE_ADD && (expr_is(a, 0) || expr_is(b, 0)))
    return expr_is(a, 0) ? b : a;
  if (primitive == WHOLE_MULTIPLY && expr_is(a, 0))
    return a;
  return fold(coder, (Expr){OP_CALL, primitive, .operand = {a, b},
                            .is_integer = primitive < REAL_OF_WHOLE});
}

const Expr *coder_select(Coder *coder, const Expr *condition, const Expr *a, const Expr *b) {
  return fold(coder, (Expr){OP_SELECT, .operand = {condition, a, b}, .is_integer = a->is_integer});
}

static const Expr *whole(const Coder *coder, uint32_t value) {
  return expr_whole(coder->graph->pool, value);
}

static Statement *add(Coder *coder, Statement statement) {
  return statement_add(coder->graph->arena, coder->block, statement);
}

List *coder_open(Coder *coder, StatementKind kind, const Expr *condition) {
  List *outer = coder->block;
  const Expr always = {OP_TRUTH, .value = 1};
  coder->block =
      &add(coder, (Statement){kind, .value = condition ? condition
                                                       : expr_intern(coder->graph->pool, always)})
           ->body;
  return outer;
}

/* A load that can fail becomes a statement, so that it happens only where it is reached. */
Value coder_read(Coder *coder, Value value) {
  if (value.type == C_VOID || value.is_pointer)
    return COMPLAIN(coder, "%s is used as a number",
                    value.is_pointer ? "a pointer" : "a call without a value");
  if (value.expr->op != OP_LOAD)
    return value_of(value.type, value.expr);
  if (value.region)
    value.region->is_read_by_tasks |= coder->coding == CODING_TASK;
  if (value.expr->index < ACCESS_CHECKED)
    return value_of(value.type, value.expr);
  const Expr *loaded = coder_variable(coder, ROLE_DERIVED, value.type).expr;
  add(coder, (Statement){STATEMENT_ASSIGN, .target = loaded->index, .value = value.expr});
  return value_of(value.type, loaded);
}

const Expr *coder_truth(Coder *coder, Value value) {
  value = coder_read(coder, value);
  if (op_is_condition(value.expr->op))
    return value.expr;
  return coder_op(coder, OP_NOT,
                  coder_op(coder, OP_EQUAL, value.expr, coder_literal(coder, value.type, 0).expr),
                  nullptr);
}

static const Expr *narrowed(Coder *coder, const Expr *integer, CType type) {
  const uint32_t spare = type <= C_UINT8 ? 24 : 16;
  if (type >= C_INT32)
    return integer;
  if (!ctype_is_signed(type))
    return coder_call(coder, WHOLE_AND, integer, whole(coder, UINT32_MAX >> spare));
  return coder_call(coder, WHOLE_SHIFT_RIGHT_SIGNED,
                    coder_call(coder, WHOLE_SHIFT_LEFT, integer, whole(coder, spare)),
                    whole(coder, spare));
}

const Expr *coder_as(Coder *coder, Value value, CType type) {
  value = coder_read(coder, value);
  if (op_is_condition(value.expr->op) || (type == C_BOOL && value.type != C_BOOL))
    return coder_select(coder, coder_truth(coder, value), coder_literal(coder, type, 1).expr,
                        coder_literal(coder, type, 0).expr);
  if (value.type == type)
    return value.expr;
  if (type == C_REAL)
    return coder_call(coder, value.type == C_UINT32 ? REAL_OF_WHOLE : REAL_OF_WHOLE_SIGNED,
                      value.expr, nullptr);
  if (value.type == C_REAL)
    value.expr = coder_call(coder, type == C_UINT32 ? WHOLE_OF_REAL : WHOLE_OF_REAL_SIGNED,
                            value.expr, nullptr);
  return narrowed(coder, value.expr, type);
}

Value coder_keep(Coder *coder, CType type, Value value) {
  const Value kept = coder_variable(coder, ROLE_DERIVED, type);
  coder_assign(coder, kept, value);
  return kept;
}

static void store(Coder *coder, StatementKind kind, Value place, const Expr *value) {
  const bool is_cell = coder->coding == CODING_CELLS;
  if (is_cell && coder->loops > 0)
    coder_fail(coder, ERROR_UNSUPPORTED,
               "within a loop, a neuron's code cannot assert or write to an array");
  place.region->is_written_by_tasks |= coder->coding == CODING_TASK;
  coder->graph->is_lockstep |= is_cell && place.region->is_free;
  add(coder, (Statement){kind, .value = value, .place = place.expr});
}

void coder_assign(Coder *coder, Value place, Value value) {
  if (!place.is_assignable) {
    COMPLAIN(coder, "this assigns to something that cannot be changed here");
    return;
  }
  if (place.is_pointer && !(value.is_pointer && value.region == place.region)) {
    coder_fail(coder, ERROR_UNSUPPORTED, "a pointer must stay within the array that it begins in");
    return;
  }
  const Expr *converted = place.is_pointer ? value.expr : coder_as(coder, value, place.type);
  if (place.region && !place.is_pointer) {
    store(coder, STATEMENT_STORE, place, converted);
    return;
  }
  g_array_index(coder->assignments, bool, place.expr->index) = true;
  add(coder, (Statement){STATEMENT_ASSIGN, .target = place.expr->index, .value = converted});
}

void coder_add_to_sum(Coder *coder, Value place, Value amount) {
  store(coder, STATEMENT_ADD, place, coder_as(coder, amount, C_REAL));
}

static Value place_at(Coder *coder, Region *region, const Expr *index, bool is_checked) {
  const Expr *id = g_hash_table_lookup(coder->region_ids, region);
  if (!id)
    g_hash_table_insert(coder->region_ids, region,
                        (void *)(id = coder_parameter(coder, C_UINT32, region->id).expr));
  region->is_used = true;
  const Expr load = {OP_LOAD, region_holding(region) + is_checked * ACCESS_CHECKED,
                     .operand = {id, index}, .level = LEVEL_DYNAMIC,
                     .is_integer = region->type != C_REAL};
  return (Value){region->type, true, .expr = expr_intern(coder->graph->pool, load),
                 .region = region};
}

static const Expr *slot_of(Coder *coder, const Region *region, const Expr *back) {
  const Expr *slots = whole(coder, region->slots);
  const Expr *step =
      expr_intern(coder->graph->pool, (Expr){OP_STEP, .level = LEVEL_DYNAMIC, .is_integer = true});
  const Expr *ahead =
      coder_call(coder, WHOLE_SUBTRACT, slots, coder_call(coder, WHOLE_REMAINDER, back, slots));
  return coder_call(coder, WHOLE_REMAINDER, coder_call(coder, WHOLE_ADD, step, ahead), slots);
}

static const Expr *elements_of(Coder *coder, const Region *region) {
  const Expr *size = coder_parameter(coder, C_UINT32, region->size).expr;
  return !region->stride ? size
                         : coder_call(coder, WHOLE_MULTIPLY, size,
                                      place_at(coder, region->stride, whole(coder, 0), false).expr);
}

Value coder_at(Coder *coder, Region *region, Spot spot, const Expr *further_back) {
  const Expr *index = region->batches > 1 ? spot.batch : whole(coder, 0),
             *back = whole(coder, spot.back);
  if (region->slots > 1)
    index = coder_call(
        coder, WHOLE_ADD, coder_call(coder, WHOLE_MULTIPLY, index, whole(coder, region->slots)),
        slot_of(coder, region,
                further_back ? coder_call(coder, WHOLE_ADD, back, further_back) : back));
  if (region->has_elements && !expr_is(index, 0))
    index = coder_call(coder, WHOLE_MULTIPLY, index, elements_of(coder, region));
  if (region->has_elements)
    index = coder_call(coder, WHOLE_ADD, index, spot.element);
  Value place = place_at(coder, region, index, false);
  place.spot = spot;
  return place;
}

Value coder_own(Coder *coder, Region *region, Spot spot) {
  if (coder->coding != CODING_CELLS)
    return coder_at(coder, region, spot, nullptr);
  region->is_used = true;
  FOR_EACH (const Copy, copy, coder->copies) {
    const Expr leaf = {OP_VARIABLE, copy->variable, .is_integer = region->type != C_REAL};
    if (copy->region == region)
      return (Value){region->type, .expr = expr_intern(coder->graph->pool, leaf),
                     .is_assignable = true};
  }
  const Value own = coder_variable(coder, ROLE_DERIVED, region->type);
  Arena *arena = coder->graph->arena;
  list_add(arena, &coder->copies,
           arena_copy(arena, &(Copy){region, spot, own.expr->index}, sizeof(Copy)));
  return own;
}

Value coder_through(Coder *coder, Value pointer, const Expr *index) {
  Value place = place_at(coder, pointer.region, coder_call(coder, WHOLE_ADD, pointer.expr, index),
                         !pointer.is_trusted);
  place.is_assignable = !pointer.points_to_const;
  return place;
}

Region *coder_complaint(Coder *coder, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message =
      arena_own(coder->regions->arena, g_strdup_vprintf(format, arguments), g_free);
  va_end(arguments);
  return regions_add(coder->regions, (Region){message, .type = C_UINT32, .has_elements = true,
                                              .is_complaint = true});
}

Value coder_draw(Coder *coder) {
  List *block = coder->block;
  if (!coder->key.expr) {
    const Expr key = {OP_KEY, .level = LEVEL_DYNAMIC, .is_integer = true};
    coder->block = coder->opening;
    coder->key =
        coder_keep(coder, C_UINT32, value_of(C_UINT32, expr_intern(coder->graph->pool, key)));
    coder->draws = coder_keep(coder, C_UINT32, coder_literal(coder, C_UINT32, 0));
    coder->block = block;
  }
  coder_assign(
      coder, coder->draws,
      value_of(C_UINT32, coder_call(coder, WHOLE_ADD, coder->draws.expr, whole(coder, 1))));
  return coder_keep(
      coder, C_UINT32,
      value_of(C_UINT32, coder_call(coder, WHOLE_DRAW, coder->key.expr, coder->draws.expr)));
}

Name *coder_bind(Coder *coder, const char *text, Value value) {
  Arena *arena = coder->graph->arena;
  Name *name = arena_copy(arena, &(Name){text, value, .shift = 0}, sizeof(Name));
  list_add(arena, &coder->names, name);
  return name;
}

Name *coder_bind_region(Coder *coder, const char *text, Region *region, Spot spot,
                        bool is_assignable) {
  return coder_bind(coder, text,
                    (Value){region->type, is_assignable, .region = region, .spot = spot});
}

Name *coder_bind_array(Coder *coder, const char *text, Region *region, bool is_trusted) {
  return coder_bind(coder, text,
                    (Value){region->type, .expr = whole(coder, 0), .region = region,
                            .is_pointer = true, .is_trusted = is_trusted});
}
