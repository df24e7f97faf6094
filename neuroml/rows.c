#include "neuroml/rows.h"

#include "neuroml/faults.h"
#include "neuroml/units.h"

#include <math.h>
#include <string.h>

/* The attributes that describe one end. A component is looked for in the parent too. */
typedef struct {
  const char *cell, *segment, *population, *component;
} EndFormat;

typedef struct {
  const char *parent, *tag_prefix;
  RowKind kind;
  EndFormat pre, post;
  const char *attributes;
} RowFormat;

#define PAIR_ATTRIBUTES                                                                            \
  "id preCell postCell preSegment postSegment preFractionAlong postFractionAlong weight "          \
  "neuroLexId "

static const RowFormat formats[] = {
    {"projection",
     "connection",
     ROWS_EVENTS,
     {"preCellId", "preSegmentId", "presynapticPopulation", nullptr},
     {"postCellId", "postSegmentId", "postsynapticPopulation", "synapse"},
     "id preCellId postCellId weight delay preSegmentId postSegmentId preFractionAlong "
     "postFractionAlong destination neuroLexId"},
    {"population", "instance", ROWS_INSTANCES, {}, {"id", nullptr, nullptr, nullptr}, "id i j k"},
    {"populationList",
     "instance",
     ROWS_INSTANCES,
     {},
     {"id", nullptr, nullptr, nullptr},
     "id i j k"},
    {"inputList",
     "input",
     ROWS_INPUTS,
     {},
     {"target", "segmentId", "population", "component"},
     "id target destination segmentId fractionAlong weight"},
    {"electricalProjection",
     "electricalConnection",
     ROWS_PAIRS,
     {"preCell", "preSegment", "presynapticPopulation", "synapse"},
     {"postCell", "postSegment", "postsynapticPopulation", "synapse"},
     PAIR_ATTRIBUTES "synapse"},
    {"continuousProjection",
     "continuousConnection",
     ROWS_PAIRS,
     {"preCell", "preSegment", "presynapticPopulation", "preComponent"},
     {"postCell", "postSegment", "postsynapticPopulation", "postComponent"},
     PAIR_ATTRIBUTES "preComponent postComponent"},
    {nullptr,
     "synapticConnection",
     ROWS_EVENTS,
     {"from", nullptr, nullptr, nullptr},
     {"to", nullptr, nullptr, "synapse"},
     "id from to synapse destination weight delay sourcePort targetPort neuroLexId"},
    {nullptr,
     "explicitInput",
     ROWS_INPUTS,
     {},
     {"target", nullptr, nullptr, "input"},
     "id target input destination sourcePort targetPort"},
};

void row_table_clear(void *table) {
  RowTable *rows = table;
  g_clear_pointer(&rows->rows, g_free);
  rows->count = rows->capacity = 0;
}

static TableEnd keep_end(Arena *arena, TableEnd end) {
  return (TableEnd){arena_strdup(arena, end.population),
                    arena_strdup(arena, end.part),
                    arena_strdup(arena, end.component),
                    arena_strdup(arena, end.port),
                    end.by_position,
                    end.component_at};
}

RowTable *row_table_add(Document *document, Node *parent, RowTable shape) {
  Arena *arena = document->arena;
  shape.pre = keep_end(arena, shape.pre);
  shape.post = keep_end(arena, shape.post);
  shape.destination = arena_strdup(arena, shape.destination);
  RowTable *table = arena_own(arena, arena_copy(arena, &shape, sizeof shape), row_table_clear);
  list_add(arena, &parent->row_tables, table);
  return table;
}

bool row_table_append(RowTable *table, Row row, GError **error) {
  if (table->count == table->capacity) {
    size_t capacity = MAX(4, table->capacity * 3 / 2);
    Row *rows = capacity < UINT32_MAX ? g_try_renew(Row, table->rows, capacity) : nullptr;
    if (!rows)
      return FAIL_AT(error, ERROR_MEMORY, table->at, "not enough memory for this list");
    table->rows = rows;
    table->capacity = capacity;
  }
  table->rows[table->count++] = row;
  return true;
}

void row_table_locate(Document *document, RowTable *table, const double xyz[3]) {
  if (!table->locations)
    table->locations = arena_own(document->arena, g_array_new(FALSE, FALSE, sizeof(double)),
                                 (GDestroyNotify)g_array_unref);
  g_array_append_vals(table->locations, xyz, 3);
}

static bool same_end(const TableEnd *a, const TableEnd *b) {
  return a->by_position == b->by_position && g_strcmp0(a->population, b->population) == 0 &&
         g_strcmp0(a->part, b->part) == 0 && g_strcmp0(a->component, b->component) == 0 &&
         g_strcmp0(a->port, b->port) == 0;
}

static void describe_end(GString *key, const TableEnd *end) {
  const char *words[] = {end->population, end->part, end->component, end->port};
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
    g_string_append_printf(key, "\n%s", words[i] ? words[i] : "");
  g_string_append_c(key, end->by_position ? '[' : '/');
}

static RowTable *table_like(Document *document, Node *parent, const RowTable *shape) {
  const List *tables = &parent->row_tables;
  RowTable *table = tables->count ? tables->items[tables->count - 1] : nullptr;
  if (table && table->kind == shape->kind && same_end(&table->pre, &shape->pre) &&
      same_end(&table->post, &shape->post) && !g_strcmp0(table->destination, shape->destination))
    return table;
  g_autoptr(GString) key = g_string_new(shape->destination);
  g_string_append_printf(key, "\n%p %d", (void *)parent, shape->kind);
  describe_end(key, &shape->pre);
  describe_end(key, &shape->post);
  table = g_hash_table_lookup(document->row_tables, key->str);
  if (!table) {
    table = row_table_add(document, parent, *shape);
    g_hash_table_insert(document->row_tables, arena_strdup(document->arena, key->str), table);
  }
  return table;
}

/* Cuts "../pop/3/part", "pop[3]/part" or "3" into pieces, in place. Returns the index's text. */
static const char *split_cell_path(char *path, TableEnd *end) {
  while (g_str_has_prefix(path, "../") || g_str_has_prefix(path, "./"))
    path = strchr(path, '/') + 1;
  char *index = strpbrk(path, "[/");
  if (!index)
    return path;
  end->by_position = *index == '[';
  end->population = path;
  *index++ = '\0';
  char *rest = strchr(index, end->by_position ? ']' : '/');
  if (rest) {
    *rest++ = '\0';
    rest += *rest == '/';
    end->part = *rest ? rest : nullptr;
  }
  return index;
}

enum { LONGEST_PATH = 1024 };

static bool read_end(const Node *element, const EndFormat *format, char path[LONGEST_PATH],
                     TableEnd *end, RowEnd *row, GError **error) {
  if (!format->cell)
    return true;
  const char *text = node_require(element, format->cell, error);
  if (!text)
    return false;
  if (g_strlcpy(path, text, LONGEST_PATH) >= LONGEST_PATH)
    return FAIL_MODEL(error, element->at, "'%s' is too long", format->cell);
  if (!count_parse(split_cell_path(path, end), "the cell's index", element->at, &row->cell, error))
    return false;
  if (!end->population && format->population) {
    end->population = node_require(element->parent, format->population, error);
    end->by_position = true;
  }
  if (format->component) {
    end->component = node_get(element->parent, format->component);
    if (end->component)
      end->component_at = element->parent->at;
    else if (!(end->component = node_require(element, format->component, error)))
      return false;
  }
  const char *segment = format->segment ? node_get(element, format->segment) : nullptr;
  return !segment || count_parse(segment, format->segment, element->at, &row->segment, error);
}

static bool read_numbers(const Document *document, const Node *element, Row *row, GError **error) {
  static const char *const fractions[] = {"preFractionAlong", "postFractionAlong", "fractionAlong"};
  for (size_t i = 0; i < G_N_ELEMENTS(fractions); i++) {
    const char *text = node_get(element, fractions[i]);
    double fraction = 0;
    if (text && !fraction_parse(document, text, element->at, &fraction, error))
      return false;
    if (text)
      (i == 0 ? &row->pre : &row->post)->fraction = (float)fraction;
  }
  const char *weight = node_get(element, "weight"), *delay = node_get(element, "delay");
  if (g_str_has_suffix(element->tag, "WD") &&
      !(node_require(element, "weight", error) && node_require(element, "delay", error)))
    return false;
  if (weight && !quantity_parse(document, weight, MEASURE(DIMENSIONLESS), "the weight", element->at,
                                &row->weight, error))
    return false;
  return !delay || quantity_parse(document, delay, MEASURE(DIMENSION_TIME), "the delay",
                                  element->at, &row->delay, error);
}

static void read_row(Document *document, const Node *element, const RowFormat *format,
                     GError **error) {
  char pre_path[LONGEST_PATH], post_path[LONGEST_PATH];
  RowTable shape = {format->kind, element->at, .destination = node_get(element, "destination")};
  Row row = {.pre.fraction = 0.5F, .post.fraction = 0.5F, .weight = 1, .line = element->at.line};
  if (format->kind == ROWS_INSTANCES && !node_get(element, "id")) {
    RowTable *table = table_like(document, element->parent, &shape);
    row.post.cell = (uint32_t)table->count;
    row_table_append(table, row, error);
    return;
  }
  if (!node_check_attributes(element, format->attributes, error) ||
      !read_end(element, &format->pre, pre_path, &shape.pre, &row.pre, error) ||
      !read_end(element, &format->post, post_path, &shape.post, &row.post, error) ||
      !read_numbers(document, element, &row, error))
    return;
  if (!format->parent) {
    shape.pre.port = node_get(element, "sourcePort");
    shape.post.port = node_get(element, "targetPort");
  }
  RowTable *table = table_like(document, element->parent, &shape);
  table->has_weights |= node_get(element, "weight") != nullptr;
  row_table_append(table, row, error);
}

static bool has_standard_tag(const Node *element, const RowFormat *format) {
  static const char *const endings[] = {"", "WD", "W", "Instance", "InstanceW"};
  size_t length = strlen(format->tag_prefix);
  if (strncmp(element->tag, format->tag_prefix, length) != 0)
    return false;
  for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
    if (g_str_equal(element->tag + length, endings[i]))
      return !node_get(element, "type");
  return false;
}

/* A coordinate that cannot be read is an error only for a rule that needs it. */
static void read_location(Document *document, const Node *element) {
  static const char *const axes[] = {"x", "y", "z"};
  double xyz[3];
  for (int i = 0; i < 3; i++) {
    const char *text = node_get(element, axes[i]);
    if (!text || !quantity_parse(document, text, MEASURE(DIMENSIONLESS), axes[i], element->at,
                                 &xyz[i], nullptr))
      xyz[i] = NAN;
  }
  row_table_locate(document, element->parent->parent->row_tables.items[0], xyz);
}

bool rows_take(Document *document, const Node *element, Node **inside, GError **error) {
  if (element->parent == &document->open_instance) {
    if (node_is(element, "location"))
      read_location(document, element);
    return true;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    const RowFormat *format = &formats[i];
    if ((!format->parent || node_is(element->parent, format->parent)) &&
        has_standard_tag(element, format)) {
      GError *fault = nullptr;
      read_row(document, element, format, &fault);
      if (!fault && format->kind == ROWS_INSTANCES)
        (*inside = &document->open_instance)->parent = element->parent;
      faults_pass_over(document, nullptr, fault, error);
      return true;
    }
  }
  return false;
}
