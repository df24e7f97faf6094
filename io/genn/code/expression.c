#include "io/genn/code/operators.h"
#include "io/genn/code/parser.h"
#include "lib/base/suggest.h"

#include <string.h>

enum { DEEPEST = 200, LONGEST_CHAIN = 64, MOST_ARGUMENTS = 64 };

bool parse_take(Coder *coder, const char *text) {
  const bool is_next = coder_is_ok(coder) && token_is(coder->token, text);
  coder->token += is_next;
  return is_next;
}

static Value unexpected(Coder *coder, const char *wanted) {
  if (coder->token->kind == TOKEN_END)
    return COMPLAIN(coder, "%s is missing at the end", wanted);
  return COMPLAIN(coder, "%s is missing before '%s'", wanted, coder->token->text);
}

void parse_expect(Coder *coder, const char *text) {
  if (!parse_take(coder, text))
    unexpected(coder, arena_printf(coder->graph->arena, "'%s'", text));
}

bool parse_descend(Coder *coder) {
  if (coder->depth >= DEEPEST)
    coder_fail(coder, ERROR_UNSUPPORTED, "the code is nested over %d deep", DEEPEST);
  coder->depth += coder_is_ok(coder);
  return coder_is_ok(coder);
}

static Value parse_number(Coder *coder) {
  const char *text = coder->token->text;
  const bool is_hexadecimal = g_ascii_strncasecmp(text, "0x", 2) == 0;
  const bool is_real = !is_hexadecimal && strpbrk(text, ".eEfFdD");
  char *suffix = nullptr;
  const double number = is_real ? g_ascii_strtod(text, &suffix)
                                : (double)g_ascii_strtoull(text, &suffix, is_hexadecimal ? 16 : 10);
  const char letter = g_ascii_tolower(*suffix);
  if ((letter && (suffix[1] || !strchr(is_real ? "fd" : "u", letter))) ||
      (!is_real && number > UINT32_MAX))
    return COMPLAIN(coder, "'%s' is neither a real number nor an integer of 32 bits", text);
  if (!is_real && *text == '0' && g_ascii_isdigit(text[1]))
    return COMPLAIN(coder, "'%s' would be octal; leave out the 0", text);
  coder->token++;
  if (is_real)
    return coder_literal(coder, C_REAL, letter == 'f' ? (float)number : number);
  return coder_literal(coder, letter || number > INT32_MAX ? C_UINT32 : C_INT32, number);
}

static const Name *find(const Coder *coder, const char *text, bool is_function) {
  for (unsigned i = coder->names.count; i-- > 0;) {
    const Name *name = coder->names.items[i];
    if ((name->function != nullptr) == is_function && g_str_equal(name->text, text))
      return name;
  }
  return nullptr;
}

static Value unknown(Coder *coder, const char *text, bool is_function) {
  Suggestion near = {.wanted = text};
  FOR_EACH (const Name, name, coder->names)
    if ((name->function != nullptr) == is_function && *name->text != '_')
      suggest(&near, name->text);
  return COMPLAIN(coder,
                  is_function ? "there is no function '%s' with these arguments here%s"
                              : "'%s' is not defined here%s",
                  text, near.hint);
}

static Value time_now(Coder *coder) {
  const Expr step = {OP_STEP, .level = LEVEL_DYNAMIC, .is_integer = true};
  const Value before = operate(coder, "-", value_of(C_INT32, expr_intern(coder->graph->pool, step)),
                               coder_literal(coder, C_INT32, 1));
  return operate(coder, "*", operate(coder, "+", before, coder_own(coder, coder->clock, (Spot){})),
                 value_of(C_REAL, coder->dt));
}

static Value named_value(Coder *coder, const char *text) {
  const Name *name = find(coder, text, false);
  if (!name && g_str_equal(text, "t") && coder->coding != CODING_INITIALISER)
    return time_now(coder);
  if (!name && (g_str_equal(text, "true") || g_str_equal(text, "false")))
    return coder_literal(coder, C_BOOL, *text == 't');
  if (!name)
    return unknown(coder, text, false);
  if (name->value.expr)
    return name->value;
  Value value = coder_own(coder, name->value.region, name->value.spot);
  value.is_assignable = name->value.is_assignable;
  return name->shift == 0 ? value
                          : operate(coder, "+", coder_parameter(coder, C_REAL, name->shift), value);
}

/* Errors in a function's text are told at its call. */
static Value write_out(Coder *coder, const Name *function, const Value *arguments, unsigned count) {
  const Token *call = coder->token;
  const unsigned names = coder->names.count;
  const CType type = function->value.type;
  unsigned given = 0;
  for (coder->token = function->function + 1; given < count && !token_is(coder->token, ")");
       given++) {
    const CType wanted = specifiers_read(&coder->token, coder->error).type;
    const Token *parameter = coder->token;
    coder->token = call;
    coder_bind(coder, parameter->text, coder_keep(coder, wanted, arguments[given]));
    coder->token = parameter + 1 + token_is(parameter + 1, ",");
  }
  const bool fits = given == count && parse_take(coder, ")");
  const Value result = coder_keep(coder, MAX(type, C_BOOL), coder_literal(coder, C_INT32, 0));
  coder_bind(coder, "result", result);
  if (fits)
    parse_statement(coder);
  coder->names.count = names;
  coder->token = call;
  return fits ? value_of(type, result.expr)
              : COMPLAIN(coder, "'%s' does not take %u arguments", function->text, count);
}

static Value parse_call(Coder *coder, const char *text) {
  Value arguments[MOST_ARGUMENTS], result = {};
  unsigned count = 0;
  while (!token_is(coder->token, ")") && count < MOST_ARGUMENTS &&
         (count == 0 || parse_take(coder, ",")))
    arguments[count++] = parse_assignment(coder);
  if (!coder_is_ok(coder) || !token_is(coder->token, ")"))
    return unexpected(coder, "')'");
  Name library = {.text = text};
  const Name *function = find(coder, text, true);
  const char *source = function ? nullptr : library_function(text, &library.value.type);
  if (source && (library.function = own_tokens(coder, source)))
    function = &library;
  if (function)
    result = write_out(coder, function, arguments, count);
  else if (!call_builtin(coder, text, arguments, count, &result))
    result = unknown(coder, text, true);
  coder->token++;
  return result;
}

static Value parse_primary(Coder *coder) {
  const Token *token = coder->token;
  if (token->kind == TOKEN_NUMBER)
    return parse_number(coder);
  if (parse_take(coder, "(")) {
    const Value inner = parse_expression(coder);
    parse_expect(coder, ")");
    return inner;
  }
  if (token->kind != TOKEN_NAME)
    return unexpected(coder, "a value");
  if (token_is(token + 1, "(")) {
    coder->token += 2;
    return parse_call(coder, token->text);
  }
  const Value value = named_value(coder, token->text);
  coder->token++;
  return value;
}

/* On a postsynaptic variable, the index is a delay. */
static Value subscript(Coder *coder, Value array, Value index) {
  if (index.type == C_REAL || !(array.is_pointer || array.spot.element))
    return COMPLAIN(coder, "[] takes an array and an integer");
  const Expr *offset = coder_as(coder, index, C_UINT32);
  if (array.is_pointer)
    return coder_through(coder, array, offset);
  Value delayed = coder_at(coder, array.region, array.spot, offset);
  delayed.is_assignable = array.region->is_sum;
  return delayed;
}

static void update(Coder *coder, Value place, const char *sign, Value operand) {
  if (place.region && place.region->is_sum && g_str_equal(sign, "+"))
    coder_add_to_sum(coder, place, operand);
  else
    coder_assign(coder, place, operate(coder, sign, place, operand));
}

static Value count_on(Coder *coder, Value place, const Token *sign, bool gives_old) {
  Value old = place;
  if (gives_old) {
    old.expr = coder_keep(coder, place.is_pointer ? C_UINT32 : place.type,
                          place.is_pointer ? value_of(C_UINT32, place.expr) : place)
                   .expr;
    old.is_assignable = false;
  }
  update(coder, place, sign->text + 1, coder_literal(coder, C_INT32, 1));
  return old;
}

static Value parse_postfix(Coder *coder) {
  for (Value value = parse_primary(coder);;) {
    if (parse_take(coder, "[")) {
      value = subscript(coder, value, parse_expression(coder));
      parse_expect(coder, "]");
    } else if (parse_take(coder, "++") || parse_take(coder, "--"))
      value = count_on(coder, value, coder->token - 1, true);
    else
      return value;
  }
}

static Value apply_prefix(Coder *coder, const Token *sign, Value value) {
  if (sign->text[1])
    return count_on(coder, value, sign, false);
  switch (*sign->text) {
  case '-': return operate(coder, "*", value, coder_literal(coder, C_INT32, -1));
  case '~': return operate(coder, "^", value, coder_literal(coder, C_INT32, -1));
  case '!': return value_of(C_BOOL, coder_op(coder, OP_NOT, coder_truth(coder, value), nullptr));
  case '*':
    return value.is_pointer ? subscript(coder, value, coder_literal(coder, C_INT32, 0))
                            : COMPLAIN(coder, "'*' takes a pointer");
  default: return coder_read(coder, value);
  }
}

static Value parse_unary(Coder *coder) {
  static const char *const prefixes[] = {"+", "-", "~", "!", "*", "++", "--", nullptr};
  if (!parse_descend(coder))
    return coder_literal(coder, C_INT32, 0);
  const Token *first = coder->token, *after = first + 1;
  const CType cast = token_is(first, "(") ? specifiers_read(&after, coder->error).type : C_VOID;
  Value value;
  if (cast) {
    coder->token = after;
    parse_expect(coder, ")");
    value = value_of(cast, coder_as(coder, parse_unary(coder), cast));
  } else if (g_strv_contains(prefixes, first->text)) {
    coder->token++;
    value = apply_prefix(coder, first, parse_unary(coder));
  } else
    value = parse_postfix(coder);
  coder->depth--;
  return value;
}

static int precedence(const Token *token) {
  static const char *const levels[][5] = {
      {"||"},       {"&&"},     {"|"},          {"^"}, {"&"}, {"==", "!="}, {"<", "<=", ">", ">="},
      {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}};
  for (size_t i = 0; i < G_N_ELEMENTS(levels); i++)
    if (g_strv_contains(levels[i], token->text))
      return (int)i + 1;
  return 0;
}

static Value parse_binary(Coder *coder, int least);

/* One of two values, of which each needs the statements of its side to have run. */
static Value choose(Coder *coder, Statement choice, Value a, Value b, CType type) {
  List *outer = coder->block;
  coder->block = &choice.body;
  const Expr *x = coder_as(coder, a, type);
  coder->block = &choice.otherwise;
  const Expr *y = coder_as(coder, b, type);
  Value result = value_of(type, coder_select(coder, choice.value, x, y));
  if (choice.body.count + choice.otherwise.count > 0) {
    result = coder_keep(coder, type, value_of(type, y));
    coder->block = &choice.body;
    coder_assign(coder, result, value_of(type, x));
    statement_add(coder->graph->arena, outer, choice);
  }
  coder->block = outer;
  return value_of(type, result.expr);
}

static Value parse_logic(Coder *coder, bool is_and, Value left, int least) {
  const Expr *first = coder_truth(coder, left);
  Statement choice = {STATEMENT_IF,
                      .value = is_and ? first : coder_op(coder, OP_NOT, first, nullptr)};
  List *outer = coder->block;
  coder->block = &choice.body;
  const Expr *second = coder_truth(coder, parse_binary(coder, least));
  coder->block = outer;
  if (choice.body.count == 0)
    return value_of(C_BOOL, coder_op(coder, is_and ? OP_AND : OP_OR, first, second));
  return choose(coder, choice, value_of(C_BOOL, second), coder_literal(coder, C_BOOL, !is_and),
                C_BOOL);
}

static Value parse_binary(Coder *coder, int least) {
  Value left = parse_unary(coder);
  for (int level, length = 1; coder_is_ok(coder) && (level = precedence(coder->token)) >= least;
       length++) {
    const char *sign = coder->token++->text;
    if (length % LONGEST_CHAIN == 0) /* compilers limit how deep brackets go */
      left = coder_keep(coder, left.type, left);
    left = level <= 2 ? parse_logic(coder, level == 2, left, level + 1)
                      : operate(coder, sign, left, parse_binary(coder, level + 1));
  }
  return left;
}

static Value parse_choice(Coder *coder, Value test) {
  Statement choice = {STATEMENT_IF, .value = coder_truth(coder, test)};
  List *outer = coder->block;
  coder->block = &choice.body;
  const Value a = parse_expression(coder);
  parse_expect(coder, ":");
  coder->block = &choice.otherwise;
  const Value b = parse_assignment(coder);
  coder->block = outer;
  return choose(coder, choice, a, b, common_type(a.type, b.type));
}

Value parse_assignment(Coder *coder) {
  if (!parse_descend(coder))
    return coder_literal(coder, C_INT32, 0);
  Value value = parse_binary(coder, 1);
  const char *sign = coder->token->text;
  if (parse_take(coder, "?"))
    value = parse_choice(coder, value);
  else if (parse_take(coder, "="))
    coder_assign(coder, value, parse_assignment(coder));
  else if (g_str_has_suffix(sign, "=") && parse_take(coder, sign))
    update(coder, value, arena_printf(coder->graph->arena, "%.*s", (int)strlen(sign) - 1, sign),
           parse_assignment(coder));
  coder->depth--;
  return value;
}

Value parse_expression(Coder *coder) {
  Value value = parse_assignment(coder);
  while (parse_take(coder, ","))
    value = parse_assignment(coder);
  return value;
}
