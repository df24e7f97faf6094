/* Reads snippets, and has a Coder write their statements as it goes. Names that begin with two
 * underscores are those of our own snippets. */
#pragma once

#include "io/genn/code/coder.h"

/* Runs a snippet, which may be nullptr, in a scope of its own. */
void code_run(Coder *coder, const Token *snippet);

/* The value of a snippet that is one expression. */
Value code_value(Coder *coder, const Token *snippet);

/* The same for text of our own. What it declares stays in scope. */
void code_glue(Coder *coder, const char *format, ...) G_GNUC_PRINTF(2, 3);
Value code_glue_value(Coder *coder, const char *text);

/* Offers a function that has no value. */
void code_define(Coder *coder, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* What follows is for expression.c and statement.c alone. */

const Token *own_tokens(Coder *coder, const char *text);

/* Moves past the next token if it is this one. */
bool parse_take(Coder *coder, const char *text);
void parse_expect(Coder *coder, const char *text);

/* False, with an error, if the code is nested too deeply. Else `depth` must be lowered again. */
bool parse_descend(Coder *coder);

Value parse_expression(Coder *coder);
Value parse_assignment(Coder *coder);
void parse_statement(Coder *coder);
