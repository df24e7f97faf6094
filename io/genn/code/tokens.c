#include "io/genn/code/tokens.h"

#include <string.h>

/* The length of the white space or the comment that `text` begins with. */
static size_t gap_at(const char *text) {
  if (g_str_has_prefix(text, "//"))
    return strcspn(text, "\n");
  const char *end = g_str_has_prefix(text, "/*") ? strstr(text + 2, "*/") : nullptr;
  return end ? (size_t)(end + 2 - text) : strspn(text, " \t\r\n\f\v");
}

static size_t word_at(const char *text, bool is_number) {
  const bool is_decimal = is_number && g_ascii_strncasecmp(text, "0x", 2) != 0;
  size_t length = 1;
  while (g_ascii_isalnum(text[length]) || text[length] == '_' ||
         (is_number && text[length] == '.') ||
         (is_decimal && g_ascii_tolower(text[length - 1]) == 'e' &&
          (text[length] == '+' || text[length] == '-')))
    length++;
  return length;
}

static size_t sign_at(const char *text) {
  static const char *const longer[] = {
      "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
      "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};
  for (size_t i = 0; i < G_N_ELEMENTS(longer); i++)
    if (g_str_has_prefix(text, longer[i]))
      return strlen(longer[i]);
  return strchr("+-*/%&|^~!<>=?:;,(){}[]", *text) && !g_str_has_prefix(text, "/*");
}

static bool refuse_character(const char *text, Position at, GError **error) {
  if (*text == '"')
    return FAIL_UNSUPPORTED(error, at, "strings and printf are not supported");
  if (*text == '_')
    return FAIL_MODEL(error, at, "names that begin with two underscores are reserved");
  if (*text == '/')
    return FAIL_MODEL(error, at, "a comment is not closed");
  return FAIL_MODEL(error, at, "'%.*s' cannot stand in code", (int)(g_utf8_next_char(text) - text),
                    text);
}

const Token *tokens_read(Arena *arena, const char *title, const char *text, GError **error) {
  g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
  Position at = {title, 1};
  for (size_t length = 0; *text; text += length) {
    length = gap_at(text);
    for (size_t i = 0; i < length; i++)
      at.line += text[i] == '\n';
    if (length > 0)
      continue;
    const bool is_number = g_ascii_isdigit(text[*text == '.']);
    const TokenKind kind = is_number                                ? TOKEN_NUMBER
                           : g_ascii_isalpha(*text) || *text == '_' ? TOKEN_NAME
                                                                    : TOKEN_SIGN;
    length = kind == TOKEN_SIGN ? sign_at(text) : word_at(text, is_number);
    if ((length == 0 || (title && g_str_has_prefix(text, "__"))) &&
        !refuse_character(text, at, error))
      return nullptr;
    const Token token = {kind, memcpy(arena_alloc(arena, length + 1), text, length), at};
    g_array_append_val(tokens, token);
  }
  const Token end = {TOKEN_END, "",
                     tokens->len ? g_array_index(tokens, Token, tokens->len - 1).at : at};
  g_array_append_val(tokens, end);
  return arena_copy(arena, tokens->data, tokens->len * sizeof(Token));
}

bool tokens_mention(const Token *snippet, const char *word, const char *next) {
  for (const Token *token = snippet; token && token->kind != TOKEN_END; token++)
    if (token_is(token, word) && (!next || token_is(token + 1, next)))
      return true;
  return false;
}

bool tokens_match(const Token *snippet, const char *pattern) {
  g_auto(GStrv) words = g_strsplit(pattern, " ", -1);
  for (char **word = words; snippet && *word; word++, snippet++)
    if (snippet->kind == TOKEN_END || !(g_str_equal(*word, "?") || token_is(snippet, *word)))
      return false;
  return snippet && snippet->kind == TOKEN_END;
}

static CType type_named(const Token *token) {
  static const struct {
    const char *name;
    CType type;
  } types[] = {
      {"bool", C_BOOL},    {"char", C_INT8},      {"int8_t", C_INT8},     {"uint8_t", C_UINT8},
      {"short", C_INT16},  {"int16_t", C_INT16},  {"uint16_t", C_UINT16}, {"int", C_INT32},
      {"signed", C_INT32}, {"unsigned", C_INT32}, {"int32_t", C_INT32},   {"uint32_t", C_UINT32},
      {"scalar", C_REAL},  {"timepoint", C_REAL}, {"float", C_REAL},      {"double", C_REAL}};
  for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
    if (token_is(token, types[i].name))
      return types[i].type;
  return C_VOID;
}

Specifiers specifiers_read(const Token **cursor, GError **error) {
  static const char *const wide[] = {"long", "int64_t", "uint64_t", "size_t", nullptr};
  Specifiers read = {C_VOID, false};
  bool is_unsigned = false;
  for (; token_is(*cursor, "const") || type_named(*cursor); ++*cursor) {
    const CType type = type_named(*cursor);
    read.is_const |= !type;
    is_unsigned |= token_is(*cursor, "unsigned");
    if (type && (!read.type || read.type == C_INT32))
      read.type = type;
  }
  if (g_strv_contains(wide, (*cursor)->text)) {
    error_set(error, ERROR_UNSUPPORTED, (*cursor)->at,
              "the type '%s' is not supported: integers have at most 32 bits", (*cursor)->text);
    read.type = C_VOID;
  }
  read.type += is_unsigned && ctype_is_signed(read.type);
  return read;
}
