/* A mechanism has no jumps, so `break` and `continue` set flags that guard what follows them. */
#include "io/genn/code/operators.h"
#include "io/genn/code/parser.h"

/* Of a loop or a switch. */
typedef struct Jumps {
  struct Jumps *outer;
  Value goes_on; /* a switch has none */
  Value skips;   /* the rest of the body */
  unsigned count, breaks;
} Jumps;

/* Any may be nullptr. */
typedef struct {
  const Token *test, *advance;
  bool tests_last;
  const Traversal *traversal;
} Loop;

static bool has_more(const Coder *coder) {
  return coder_is_ok(coder) && coder->token->kind != TOKEN_END && !token_is(coder->token, "}");
}

static void set_flag(Coder *coder, Value flag, bool value) {
  coder_assign(coder, flag, coder_literal(coder, C_BOOL, value));
}

static const Expr *is_clear(Coder *coder, Value flag) {
  return coder_op(coder, OP_NOT, coder_truth(coder, flag), nullptr);
}

static bool is_label(const Token *token) {
  return token_is(token, "case") || token_is(token, "default");
}

/* Up to a closing brace or a label. */
static void parse_statements(Coder *coder) {
  List *outer = coder->block;
  Jumps *jumps = coder->jumps;
  while (has_more(coder) && !is_label(coder->token)) {
    const unsigned before = jumps ? jumps->count : 0;
    parse_statement(coder);
    if (jumps && jumps->count > before) {
      coder->block = outer;
      coder_open(coder, STATEMENT_IF, is_clear(coder, jumps->skips));
    }
  }
  coder->block = outer;
}

static void parse_scoped(Coder *coder, void (*parse)(Coder *)) {
  const unsigned names = coder->names.count;
  parse(coder);
  coder->names.count = names;
}

static Value parse_pointer(Coder *coder, Specifiers specifiers) {
  parse_expect(coder, "=");
  Value pointer = parse_assignment(coder);
  if (!pointer.is_pointer || pointer.type != specifiers.type)
    return COMPLAIN(coder, "a pointer must begin in an array of its type");
  pointer.expr = coder_keep(coder, C_UINT32, value_of(C_UINT32, pointer.expr)).expr;
  pointer.points_to_const |= specifiers.is_const;
  pointer.is_assignable = true;
  return pointer;
}

static void parse_declarations(Coder *coder, Specifiers specifiers) {
  do {
    const bool is_pointer = parse_take(coder, "*");
    const bool is_const = is_pointer ? parse_take(coder, "const") : specifiers.is_const;
    const Token *name = coder->token;
    if (name->kind != TOKEN_NAME) {
      COMPLAIN(coder, "'%s' cannot be the name of a variable", name->text);
      return;
    }
    coder->token++;
    Value value = is_pointer
                      ? parse_pointer(coder, specifiers)
                      : coder_keep(coder, specifiers.type,
                                   parse_take(coder, "=") ? parse_assignment(coder)
                                                          : coder_literal(coder, C_INT32, 0));
    value.is_assignable = !is_const;
    coder_bind(coder, name->text, value);
  } while (parse_take(coder, ","));
}

/* A declaration, an expression or nothing. */
static void parse_simple(Coder *coder) {
  const Specifiers specifiers = specifiers_read(&coder->token, coder->error);
  if (specifiers.type)
    parse_declarations(coder, specifiers);
  else if (!token_is(coder->token, ";"))
    parse_expression(coder);
  parse_expect(coder, ";");
}

static Value parse_bracketed(Coder *coder) {
  parse_expect(coder, "(");
  const Value value = parse_expression(coder);
  parse_expect(coder, ")");
  return value;
}

static void parse_if(Coder *coder) {
  List *outer = coder_open(coder, STATEMENT_IF, coder_truth(coder, parse_bracketed(coder)));
  Statement *statement = outer->items[outer->count - 1];
  parse_scoped(coder, parse_statement);
  coder->block = &statement->otherwise;
  if (parse_take(coder, "else"))
    parse_scoped(coder, parse_statement);
  coder->block = outer;
}

/* Moves past an expression and `end`, and returns where it began, or nullptr if there is none. */
static const Token *pass_over(Coder *coder, const char *end) {
  const Token *first = token_is(coder->token, end) ? nullptr : coder->token;
  for (int open = 0; coder->token->kind != TOKEN_END && (open > 0 || !token_is(coder->token, end));
       coder->token++)
    open += token_is(coder->token, "(") - token_is(coder->token, ")");
  parse_expect(coder, end);
  return first;
}

/* True if there is nothing to go back to. */
static Value parse_again(Coder *coder, const Token *expression) {
  const Token *next = coder->token;
  coder->token = expression ? expression : next;
  const Value value = expression ? parse_expression(coder) : coder_literal(coder, C_BOOL, true);
  if (expression && !token_is(coder->token, ";"))
    parse_expect(coder, ")");
  coder->token = next;
  return value;
}

static void parse_loop(Coder *coder, Loop loop) {
  Jumps jumps = {coder->jumps, .goes_on = coder_keep(coder, C_BOOL, parse_again(coder, loop.test))};
  List *outer = coder_open(coder, STATEMENT_WHILE, coder_truth(coder, jumps.goes_on));
  const unsigned names = coder->names.count;
  jumps.skips = coder_keep(coder, C_BOOL, coder_literal(coder, C_BOOL, false));
  coder->jumps = &jumps;
  coder->loops++;
  if (loop.traversal && loop.traversal->enter)
    loop.traversal->enter(coder, loop.traversal->user);
  parse_statement(coder);
  coder->names.count = names;
  if (loop.tests_last) {
    parse_expect(coder, "while");
    parse_expect(coder, "(");
    loop.test = pass_over(coder, ")");
    parse_expect(coder, ";");
  }
  if (jumps.breaks > 0)
    coder_open(coder, STATEMENT_IF, coder_truth(coder, jumps.goes_on));
  parse_again(coder, loop.advance);
  coder_assign(coder, jumps.goes_on, parse_again(coder, loop.test));
  coder->loops--;
  coder->jumps = jumps.outer;
  coder->block = outer;
}

static Loop parse_header(Coder *coder) {
  parse_expect(coder, "(");
  parse_simple(coder);
  const Token *test = pass_over(coder, ";");
  return (Loop){test, .advance = pass_over(coder, ")")};
}

static void parse_for(Coder *coder) {
  parse_loop(coder, parse_header(coder));
}

static void parse_while(Coder *coder) {
  parse_expect(coder, "(");
  parse_loop(coder, (Loop){.test = pass_over(coder, ")")});
}

static void parse_do(Coder *coder) {
  parse_loop(coder, (Loop){.tests_last = true});
}

static void parse_traversal(Coder *coder) {
  const Token *body = coder->token;
  if (!coder->traversal.header) {
    COMPLAIN(coder, "for_each_synapse cannot be used here");
    return;
  }
  coder->token = own_tokens(coder, coder->traversal.header);
  Loop loop = parse_header(coder);
  loop.traversal = &coder->traversal;
  coder->token = body;
  parse_loop(coder, loop);
}

/* Whether its `default` is taken is worked out in `survey`, ahead of all the cases. */
static void parse_switch(Coder *coder) {
  const Value chosen = coder_keep(coder, C_UINT32, parse_bracketed(coder)),
              no = coder_literal(coder, C_BOOL, false);
  Jumps jumps = {coder->jumps, .skips = coder_keep(coder, C_BOOL, no)};
  const Value is_listed = coder_keep(coder, C_BOOL, no), has_begun = coder_keep(coder, C_BOOL, no);
  List *outer = coder_open(coder, STATEMENT_IF, nullptr), *survey = coder->block;
  coder->jumps = &jumps;
  for (parse_expect(coder, "{"); has_more(coder);) {
    coder->block = survey;
    Value matches = value_of(C_BOOL, is_clear(coder, is_listed));
    if (!parse_take(coder, "default")) {
      parse_expect(coder, "case");
      matches = operate(coder, "==", chosen, parse_assignment(coder));
      coder_assign(coder, is_listed, operate(coder, "|", is_listed, matches));
    }
    parse_expect(coder, ":");
    coder->block = outer;
    coder_assign(coder, has_begun, operate(coder, "|", has_begun, matches));
    coder_open(
        coder, STATEMENT_IF,
        coder_op(coder, OP_AND, coder_truth(coder, has_begun), is_clear(coder, jumps.skips)));
    parse_statements(coder);
  }
  parse_expect(coder, "}");
  coder->jumps = jumps.outer;
  coder->block = outer;
}

static void parse_jump(Coder *coder) {
  const bool breaks = token_is(coder->token - 1, "break");
  Jumps *jumps = coder->jumps;
  for (; jumps; jumps = jumps->outer) {
    set_flag(coder, jumps->skips, true);
    jumps->count++;
    if (breaks || jumps->goes_on.expr)
      break;
  }
  if (!jumps)
    COMPLAIN(coder, "'%s' is outside any loop", coder->token[-1].text);
  else if (breaks && jumps->goes_on.expr) {
    set_flag(coder, jumps->goes_on, false);
    jumps->breaks++;
  }
  parse_expect(coder, ";");
}

static void parse_compound(Coder *coder) {
  parse_statements(coder);
  parse_expect(coder, "}");
}

void parse_statement(Coder *coder) {
  static const struct {
    const char *word;
    void (*parse)(Coder *);
  } kinds[] = {
      {"{", parse_compound},  {"if", parse_if},         {"for", parse_for},
      {"while", parse_while}, {"do", parse_do},         {"switch", parse_switch},
      {"break", parse_jump},  {"continue", parse_jump}, {"for_each_synapse", parse_traversal}};
  if (!parse_descend(coder))
    return;
  size_t i = 0;
  while (i < G_N_ELEMENTS(kinds) && !parse_take(coder, kinds[i].word))
    i++;
  if (i < G_N_ELEMENTS(kinds))
    parse_scoped(coder, kinds[i].parse);
  else
    parse_simple(coder);
  coder->depth--;
}

static void expect_end(Coder *coder) {
  if (coder->token->kind != TOKEN_END)
    COMPLAIN(coder, "'%s' is out of place", coder->token->text);
}

void code_run(Coder *coder, const Token *snippet) {
  if (!(coder->token = snippet))
    return;
  parse_scoped(coder, parse_statements);
  expect_end(coder);
}

Value code_value(Coder *coder, const Token *snippet) {
  coder->token = snippet;
  const Value value = parse_expression(coder);
  expect_end(coder);
  return value;
}

const Token *own_tokens(Coder *coder, const char *text) {
  return tokens_read(coder->graph->arena, nullptr, text, coder->error);
}

static const Token *format_tokens(Coder *coder, const char *format, va_list arguments)
    G_GNUC_PRINTF(2, 0);
static const Token *format_tokens(Coder *coder, const char *format, va_list arguments) {
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  return own_tokens(coder, text);
}

void code_glue(Coder *coder, const char *format, ...) {
  const Token *next = coder->token;
  va_list arguments;
  va_start(arguments, format);
  coder->token = format_tokens(coder, format, arguments);
  va_end(arguments);
  parse_statements(coder);
  coder->token = next;
}

Value code_glue_value(Coder *coder, const char *text) {
  const Token *next = coder->token;
  const Value value = code_value(coder, own_tokens(coder, text));
  coder->token = next;
  return value;
}

void code_define(Coder *coder, const char *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  coder_bind(coder, name, value_of(C_VOID, nullptr))->function =
      format_tokens(coder, format, arguments);
  va_end(arguments);
}
