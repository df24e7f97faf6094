#include "io/neuromllite/expressions.h"

#include "neuroml/draft.h"
#include "neuroml/formula.h"
#include "neuroml/units.h"

#include <math.h>

enum { DEEPEST_PARAMETER = 32 };

static const Expr *parse(const Scope *scope, const char *python) {
  static const char *const spellings[][2] = {
      {"**", "^"}, {"math.", ""}, {"numpy.", ""}, {"random()", "random(1)"}, {"int(", "floor("}};
  g_autoptr(GString) text = g_string_new(python);
  g_autoptr(GError) unparsed = nullptr;
  for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
    g_string_replace(text, spellings[i][0], spellings[i][1], 0);
  return formula_parse(scope->document, text->str, false, scope->at, &unparsed);
}

static double value_of(Scope *scope, const json_t *value);

static double evaluate(Scope *scope, const Expr *expr) {
  double operand[3] = {};
  for (int i = 0; i < 3 && expr->operand[i]; i++)
    operand[i] = evaluate(scope, expr->operand[i]);
  if (expr->op == OP_VARIABLE) {
    const char *name = formula_name(scope->document, expr);
    const json_t *parameter = json_object_get(scope->parameters, name);
    return !parameter && g_str_equal(name, "pi") ? G_PI : value_of(scope, parameter);
  }
  scope->draws += expr->op == OP_RANDOM;
  return expr->op == OP_RANDOM  ? scope->random
         : expr->op <= OP_TRUTH ? expr->value
                                : op_apply(expr->op, operand);
}

/* NaN for what is not arithmetic. */
static double value_of(Scope *scope, const json_t *value) {
  if (json_is_number(value))
    return json_number_value(value);
  const Expr *expr = json_is_string(value) && scope->depth < DEEPEST_PARAMETER
                         ? parse(scope, json_string_value(value))
                         : nullptr;
  scope->depth++;
  const double number = expr ? evaluate(scope, expr) : NAN;
  scope->depth--;
  return number;
}

static bool fail(const Scope *scope, const json_t *value, const char *what, const char *wanted,
                 GError **error) {
  g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY);
  return FAIL_UNSUPPORTED(error, scope->at, "%s is %s, which is not %s", what, text, wanted);
}

bool lite_number(Scope *scope, const json_t *value, const char *what, double *number,
                 GError **error) {
  scope->draws = 0;
  return !value || json_is_null(value) ||
         (isfinite(*number = value_of(scope, value)) && scope->draws == 0) ||
         fail(scope, value, what, "a number or arithmetic on parameters", error);
}

const char *lite_text(Scope *scope, const json_t *value) {
  double number = 0;
  if (lite_number(scope, value, "", &number, nullptr))
    return draft_value(scope->document, number, "");
  for (int i = 0; i < DEEPEST_PARAMETER && json_is_string(value) &&
                  json_object_get(scope->parameters, json_string_value(value));
       i++)
    value = json_object_get(scope->parameters, json_string_value(value));
  return json_is_string(value) ? json_string_value(value) : "";
}

bool lite_range(Scope *scope, const json_t *value, const char *what, double range[2],
                GError **error) {
  static const double draws[] = {0, 1, 0.3};
  double at[G_N_ELEMENTS(draws)];
  if (!value || json_is_null(value))
    return true;
  for (size_t i = 0; i < G_N_ELEMENTS(draws); i++) {
    scope->random = draws[i];
    scope->draws = 0;
    at[i] = value_of(scope, value);
  }
  range[0] = MIN(at[0], at[1]);
  range[1] = MAX(at[0], at[1]);
  const double bend = fabs(at[0] + draws[2] * (at[1] - at[0]) - at[2]);
  return (scope->draws <= 1 && bend <= 1e-9 * (fabs(at[0]) + fabs(at[1]))) ||
         fail(scope, value, what, "arithmetic that is linear in one random()", error);
}

GArray *lite_list(Scope *scope, const json_t *value, const char *what, GError **error) {
  GArray *list = arena_own(scope->document->arena, g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                           (GDestroyNotify)g_array_unref);
  g_autofree char *text =
      json_is_array(value) ? json_dumps(value, 0) : g_strdup(lite_text(scope, value));
  g_auto(GStrv) words = g_strsplit_set(text, "[], ", -1);
  for (char **word = words; *word; word++) {
    uint32_t number = 0;
    if (**word && !count_parse(*word, what, scope->at, &number, error))
      return nullptr;
    if (**word)
      g_array_append_val(list, number);
  }
  return list;
}
