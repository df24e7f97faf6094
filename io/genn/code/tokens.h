/* The words of GeNN's code snippets, which are a subset of C, and the types that they can name. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_SIGN } TokenKind;

/* A snippet is an array of these, up to a TOKEN_END. */
typedef struct {
  TokenKind kind;
  const char *text;
  Position at;
} Token;

/* `title` stands for the file in messages. Our own snippets have none. */
const Token *tokens_read(Arena *arena, const char *title, const char *text, GError **error);

static inline bool token_is(const Token *token, const char *text) {
  return g_str_equal(token->text, text);
}

/* Whether a snippet, which may be nullptr, has this word; with `next` after it, unless that is
 * nullptr.
 */
bool tokens_mention(const Token *snippet, const char *word, const char *next);

/* Whether a snippet consists of these words, where `?` stands for any one. */
bool tokens_match(const Token *snippet, const char *pattern);

typedef enum {
  C_VOID,
  C_BOOL,
  C_INT8,
  C_UINT8,
  C_INT16,
  C_UINT16,
  C_INT32,
  C_UINT32,
  C_REAL /* all floating types have the precision of the run */
} CType;

static inline bool ctype_is_signed(CType type) {
  return type == C_INT8 || type == C_INT16 || type == C_INT32;
}

typedef struct {
  CType type;
  bool is_const;
} Specifiers;

/* Moves `*cursor` past the words of a type. That is C_VOID if there are none, or on failure. */
Specifiers specifiers_read(const Token **cursor, GError **error);
