#include "neuroml/xml.h"

#include "lib/base/suggest.h"

#include <errno.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <stdio.h>
#include <string.h>

/* Most names differ at once, and a long list of connections compares many. */
static bool same_name(const char *a, const char *b) {
  return *a == *b && strcmp(a, b) == 0;
}

const char *node_get(const Node *node, const char *name) {
  for (unsigned i = 0; i < node->attribute_count; i++)
    if (same_name(node->attributes[i].name, name))
      return node->attributes[i].value;
  return nullptr;
}

const char *node_require(const Node *node, const char *name, GError **error) {
  const char *value = node_get(node, name);
  if (!value)
    error_set(error, ERROR_MODEL, node->at, "<%s> needs the attribute '%s'", node->tag, name);
  return value;
}

bool node_is(const Node *node, const char *tag) {
  return node && same_name(node->tag, tag);
}

const Node *node_child(const Node *node, const char *tag) {
  FOR_EACH (const Node, child, node->children)
    if (node_is(child, tag))
      return child;
  return nullptr;
}

Node *node_keep(Arena *arena, const Node *element) {
  Node *node = arena_copy(arena, element, sizeof *element);
  Attribute *attributes = ARENA_NEW(arena, Attribute, node->attribute_count);
  for (unsigned i = 0; i < node->attribute_count; i++)
    attributes[i] = (Attribute){arena_strdup(arena, element->attributes[i].name),
                                arena_strdup(arena, element->attributes[i].value)};
  node->attributes = attributes;
  node->tag = arena_strdup(arena, element->tag);
  if (node->parent)
    list_add(arena, &node->parent->children, node);
  return node;
}

bool has_word(const char *words, const char *word) {
  size_t length = strlen(word);
  for (const char *at = strstr(words, word); at && length; at = strstr(at + 1, word))
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
      return true;
  return false;
}

static Suggestion nearest_word(const char *words, const char *wanted) {
  Suggestion near = {.wanted = wanted};
  g_auto(GStrv) known = g_strsplit(words, " ", -1);
  for (char **word = known; *word; word++)
    suggest(&near, *word);
  return near;
}

bool node_check_attributes(const Node *node, const char *names, GError **error) {
  for (unsigned i = 0; i < node->attribute_count; i++) {
    const char *name = node->attributes[i].name;
    if (!has_word(names, name) && !g_str_equal(name, "description"))
      return FAIL_MODEL(error, node->at, "<%s> has no attribute '%s'%s", node->tag, name,
                        nearest_word(names, name).hint);
  }
  return true;
}

bool node_check_children(const Node *node, const char *tags, GError **error) {
  FOR_EACH (const Node, child, node->children)
    if (!has_word(tags, child->tag))
      return FAIL_MODEL(error, child->at, "<%s> is not supported inside <%s>%s", child->tag,
                        node->tag, nearest_word(tags, child->tag).hint);
  return true;
}

typedef struct {
  const char *name;
  ElementHandler handler;
  void *user;
  xmlParserCtxtPtr parser;
  Node *current;
  unsigned skipped_depth;
  GArray *attributes;
  GString *values;
  GError *error;
} Reader;

/* libxml2 gives five pointers for each attribute: name, prefix, namespace, value and its end. */
static void copy_attributes(Reader *reader, const xmlChar **raw, int count) {
  const xmlChar **end = raw + 5 * (size_t)count;
  size_t size = 0;
  for (const xmlChar **item = raw; item < end; item += 5)
    size += (size_t)(item[4] - item[3]) + 1;
  char *value = g_string_set_size(reader->values, size)->str;
  g_array_set_size(reader->attributes, (guint)count);
  Attribute *attribute = (Attribute *)reader->attributes->data;
  for (const xmlChar **item = raw; item < end; item += 5) {
    if (item[1]) /* another vocabulary's, such as xsi:schemaLocation */
      continue;
    size_t length = (size_t)(item[4] - item[3]);
    memcpy(value, item[3], length);
    value[length] = '\0';
    *attribute++ = (Attribute){(const char *)item[0], g_strstrip(value)};
    value += length + 1;
  }
  g_array_set_size(reader->attributes, (guint)(attribute - (Attribute *)reader->attributes->data));
}

static void open_element(void *context, const xmlChar *tag, [[maybe_unused]] const xmlChar *prefix,
                         [[maybe_unused]] const xmlChar *uri, [[maybe_unused]] int namespace_count,
                         [[maybe_unused]] const xmlChar **namespaces, int attribute_count,
                         [[maybe_unused]] int defaulted, const xmlChar **attributes) {
  Reader *reader = context;
  if (reader->skipped_depth > 0 || reader->error) {
    reader->skipped_depth++;
    return;
  }
  copy_attributes(reader, attributes, attribute_count);
  const Node element = {.tag = (const char *)tag,
                        .at = {reader->name, xmlSAX2GetLineNumber(reader->parser)},
                        .attributes = (const Attribute *)reader->attributes->data,
                        .attribute_count = reader->attributes->len,
                        .parent = reader->current};
  Node *node = reader->handler(&element, reader->user, &reader->error);
  if (node)
    reader->current = node;
  else
    reader->skipped_depth = 1;
  if (reader->error)
    xmlStopParser(reader->parser);
}

static void close_element(void *context, [[maybe_unused]] const xmlChar *tag,
                          [[maybe_unused]] const xmlChar *prefix,
                          [[maybe_unused]] const xmlChar *uri) {
  Reader *reader = context;
  if (reader->skipped_depth > 0)
    reader->skipped_depth--;
  else
    reader->current = reader->current->parent;
}

static void report_problem(void *context, const xmlError *problem) {
  Reader *reader = context;
  if (problem->level < XML_ERR_FATAL && problem->code != XML_WAR_UNDECLARED_ENTITY)
    return;
  g_autofree char *message = g_strdelimit(g_strdup(problem->message), "\n", ' ');
  error_set(&reader->error, ERROR_MODEL, (Position){reader->name, problem->line},
            "not well-formed XML: %s", g_strstrip(message));
}

static int read_bytes(void *file, char *buffer, int size) {
  size_t count = fread(buffer, 1, (size_t)size, file);
  return ferror(file) ? -1 : (int)count;
}

/* libxml2 must be set up before two threads use it. */
[[gnu::constructor]] static void set_up_parser(void) {
  xmlInitParser();
}

bool xml_read(const char *name, const char *text, ElementHandler handler, void *user,
              GError **error) {
  FILE *file = text ? fmemopen((void *)text, strlen(text), "r") : fopen(name, "rbe");
  if (!file)
    return FAIL_AT(error, ERROR_FILE, ((Position){name, 0}), "%s", g_strerror(errno));
  g_autoptr(GArray) attributes = g_array_new(FALSE, FALSE, sizeof(Attribute));
  g_autoptr(GString) values = g_string_new(nullptr);
  Reader reader = {name, handler, user, .attributes = attributes, .values = values};
  xmlSAXHandler callbacks = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = open_element,
                             .endElementNs = close_element,
                             .serror = (xmlStructuredErrorFunc)report_problem};
  reader.parser =
      xmlCreateIOParserCtxt(&callbacks, &reader, read_bytes, nullptr, file, XML_CHAR_ENCODING_NONE);
  /* With no callback to declare or find entities, only the predefined ones are replaced. */
  xmlCtxtUseOptions(reader.parser, XML_PARSE_NONET | XML_PARSE_NOENT);
  if (xmlParseDocument(reader.parser) != 0)
    error_set(&reader.error, ERROR_MODEL, (Position){name, 0}, "cannot be read as XML");
  xmlFreeDoc(reader.parser->myDoc);
  xmlFreeParserCtxt(reader.parser);
  (void)fclose(file);
  return error_pass(error, reader.error);
}
