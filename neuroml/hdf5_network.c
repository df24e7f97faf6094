#include "neuroml/hdf5_network.h"

#include "lib/base/hdf5.h"
#include "neuroml/rows.h"

#include <math.h>
#include <string.h>

enum { ROWS_AT_ONCE = 4096, MOST_COLUMNS = 16 };

typedef struct {
  Document *document;
  Position at;
  Node *network;
  GError **error;
} Reader;

/* Writers store an absent value as "N." or "None". */
static const char *read_attribute(const Reader *reader, hid_t object, const char *name) {
  const char *text = hdf5_text_attribute(reader->document->arena, object, name);
  return text && *text && !has_word("N. None", text) ? text : nullptr;
}

/* An element with those of the space-separated attributes `names` that `object` has. */
static Node *read_element(const Reader *reader, hid_t object, Node *parent, const char *tag,
                          const char *names) {
  g_auto(GStrv) wanted = g_strsplit(names, " ", -1);
  g_autofree Attribute *attributes = g_new(Attribute, g_strv_length(wanted));
  Node element = {tag, reader->at, attributes, .parent = parent};
  for (char **name = wanted; *name; name++) {
    attributes[element.attribute_count] = (Attribute){*name, read_attribute(reader, object, *name)};
    element.attribute_count += attributes[element.attribute_count].value != nullptr;
  }
  return node_keep(reader->document->arena, &element);
}

typedef struct {
  const char *names[MOST_COLUMNS];
  hsize_t count;
} Columns;

static int find_column(const Columns *columns, const char *names) {
  for (hsize_t i = 0; i < columns->count; i++)
    if (columns->names[i] && has_word(names, columns->names[i]))
      return (int)i;
  return -1;
}

enum {
  PRE_CELL,
  PRE_SEGMENT,
  POST_CELL,
  POST_SEGMENT,
  WEIGHT,
  DELAY,
  PRE_FRACTION,
  POST_FRACTION,
  X,
  Y,
  Z,
  FIELDS
};

static bool add_row(const Reader *reader, RowTable *table, const int column[FIELDS],
                    const double *stored) {
  double value[FIELDS] = {[POST_CELL] = (double)table->count,
                          [WEIGHT] = 1,
                          [PRE_FRACTION] = 0.5,
                          [POST_FRACTION] = 0.5};
  if (column[X] >= 0 && column[Y] >= 0 && column[Z] >= 0)
    row_table_locate(reader->document, table,
                     (double[]){stored[column[X]], stored[column[Y]], stored[column[Z]]});
  for (int i = 0; i < X; i++) {
    value[i] = column[i] < 0 ? value[i] : stored[column[i]];
    if (!isfinite(value[i]) || (i >= PRE_FRACTION && (value[i] < 0 || value[i] > 1)) ||
        (i < WEIGHT && !(value[i] >= 0 && value[i] < UINT32_MAX && value[i] == floor(value[i]))))
      return FAIL_MODEL(reader->error, reader->at, "row %zu of a table holds the value %g",
                        table->count, value[i]);
  }
  const Row row = {
      {(uint32_t)value[PRE_CELL], (uint32_t)value[PRE_SEGMENT], (float)value[PRE_FRACTION]},
      {(uint32_t)value[POST_CELL], (uint32_t)value[POST_SEGMENT], (float)value[POST_FRACTION]},
      value[WEIGHT],
      value[DELAY] / 1000,
      .line = 0};
  return row_table_append(table, row, reader->error);
}

static bool read_rows(const Reader *reader, hid_t dataset, hid_t space, const hsize_t size[2],
                      const int column[FIELDS], RowTable *table) {
  g_autofree double *block = g_new(double, ROWS_AT_ONCE *size[1]);
  for (hsize_t first = 0; first < size[0]; first += ROWS_AT_ONCE) {
    const hsize_t count[2] = {MIN(ROWS_AT_ONCE, size[0] - first), size[1]};
    SCOPED_HID memory = H5Screate_simple(2, count, nullptr);
    H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){first, 0}, nullptr, count, nullptr);
    if (H5Dread(dataset, H5T_NATIVE_DOUBLE, memory, space, H5P_DEFAULT, block) < 0)
      return FAIL_AT(reader->error, ERROR_FILE, reader->at, "a table cannot be read");
    for (hsize_t i = 0; i < count[0]; i++)
      if (!add_row(reader, table, column, block + i * size[1]))
        return false;
  }
  return true;
}

static bool read_table(const Reader *reader, hid_t group, Node *parent, RowTable shape) {
  const char *id = node_require(parent, "id", reader->error);
  if (!id)
    return false;
  if (H5Lexists(group, id, H5P_DEFAULT) <= 0)
    return true;
  SCOPED_HID dataset = H5Dopen2(group, id, H5P_DEFAULT);
  SCOPED_HID space = H5Dget_space(dataset);
  hsize_t size[2] = {};
  if (H5Sget_simple_extent_ndims(space) != 2 ||
      H5Sget_simple_extent_dims(space, size, nullptr) < 0 || size[1] > MOST_COLUMNS)
    return FAIL_MODEL(reader->error, reader->at, "the dataset '%s' is not a table", id);
  Columns columns = {.count = size[1]};
  for (unsigned i = 0; i < columns.count; i++) {
    g_autofree char *name = g_strdup_printf("column_%u", i);
    columns.names[i] = read_attribute(reader, dataset, name);
  }
  const int column[FIELDS] = {
      find_column(&columns, "pre_cell_id"),
      find_column(&columns, "pre_segment_id"),
      find_column(&columns, shape.kind == ROWS_INSTANCES ? "id" : "post_cell_id target_cell_id"),
      find_column(&columns, "post_segment_id segment_id"),
      find_column(&columns, "weight"),
      find_column(&columns, "delay"),
      find_column(&columns, "pre_fraction_along"),
      find_column(&columns, "post_fraction_along fraction_along"),
      find_column(&columns, "x"),
      find_column(&columns, "y"),
      find_column(&columns, "z")};
  if (shape.kind != ROWS_INSTANCES &&
      (column[POST_CELL] < 0 || (shape.kind != ROWS_INPUTS && column[PRE_CELL] < 0)))
    return FAIL_MODEL(reader->error, reader->at, "the table '%s' has no column of cell ids", id);
  shape.at = reader->at;
  shape.has_weights = column[WEIGHT] >= 0;
  return read_rows(reader, dataset, space, size, column,
                   row_table_add(reader->document, parent, shape));
}

static bool read_projection(const Reader *reader, hid_t group) {
  const char *type = read_attribute(reader, group, "type");
  const bool is_continuous = g_strcmp0(type, "continuousProjection") == 0;
  const bool is_paired = is_continuous || g_strcmp0(type, "electricalProjection") == 0;
  Node *node = read_element(reader, group, reader->network, "projection",
                            "id presynapticPopulation postsynapticPopulation");
  RowTable shape = {is_paired ? ROWS_PAIRS : ROWS_EVENTS, .at = reader->at};
  shape.pre.population = node_require(node, "presynapticPopulation", reader->error);
  shape.post.population = node_require(node, "postsynapticPopulation", reader->error);
  shape.post.component = read_attribute(reader, group, is_continuous ? "postComponent" : "synapse");
  if (is_paired)
    shape.pre.component = read_attribute(reader, group, is_continuous ? "preComponent" : "synapse");
  if (!shape.post.component || (is_paired && !shape.pre.component))
    return FAIL_MODEL(reader->error, reader->at, "a projection names no synapse");
  return shape.pre.population && shape.post.population && read_table(reader, group, node, shape);
}

static bool read_inputs(const Reader *reader, hid_t group) {
  Node *node = read_element(reader, group, reader->network, "inputList", "id component population");
  const RowTable shape = {ROWS_INPUTS,
                          .post.population = node_require(node, "population", reader->error),
                          .post.component = node_require(node, "component", reader->error)};
  return shape.post.population && shape.post.component && read_table(reader, group, node, shape);
}

static bool read_member(const Reader *reader, hid_t group, const char *name) {
  if (g_str_has_prefix(name, "population_"))
    return read_table(
        reader, group,
        read_element(reader, group, reader->network, "population", "id component size"),
        (RowTable){.kind = ROWS_INSTANCES});
  if (g_str_has_prefix(name, "projection_"))
    return read_projection(reader, group);
  if (g_str_has_prefix(name, "inputList_") || g_str_has_prefix(name, "input_list_"))
    return read_inputs(reader, group);
  return FAIL_UNSUPPORTED(reader->error, reader->at, "the network's group '%s' is not supported",
                          name);
}

static herr_t visit_member(hid_t network, const char *name, [[maybe_unused]] const H5L_info_t *info,
                           void *reader) {
  SCOPED_HID group = H5Gopen2(network, name, H5P_DEFAULT);
  return read_member(reader, group, name) ? 0 : -1;
}

bool hdf5_network_read(Document *document, const char *path, GError **error) {
  HDF5_QUIET;
  Reader reader = {document, {path, 0}, .error = error};
  SCOPED_HID file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
  SCOPED_HID root = H5Gopen2(file, "neuroml", H5P_DEFAULT);
  if (root < 0)
    return FAIL_AT(error, ERROR_FILE, reader.at, "not a NeuroML HDF5 file");
  const char *xml = read_attribute(&reader, root, "neuroml_top_level");
  if (xml && !document_add_text(document, path, xml, error))
    return false;
  SCOPED_HID network = H5Gopen2(root, "network", H5P_DEFAULT);
  if (network < 0)
    return true;
  reader.network = read_element(&reader, network, nullptr, "network", "id temperature");
  document_add_component(document, reader.network);
  return H5Literate(network, H5_INDEX_NAME, H5_ITER_INC, nullptr, visit_member, &reader) >= 0 ||
         FAIL_AT(error, ERROR_FILE, reader.at, "the network cannot be read");
}
