/* Reads a <stencilProjection>. */
#include "neuroml/feeds/reader.h"

enum { MOST_WEIGHTS = 4096 };

static bool read_row(const FeedReader *reader, const char *text, GArray *weights, GError **error) {
  g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n", -1);
  for (char **word = words; *word; word++) {
    double weight = 0;
    if (!**word)
      continue;
    if (!quantity_parse(reader->document, *word, MEASURE(DIMENSIONLESS), "a weight", reader->at,
                        &weight, error))
      return false;
    g_array_append_val(weights, weight);
  }
  return true;
}

static bool read_weights(const FeedReader *reader, GArray *weights, GError **error) {
  Stencil *stencil = &reader->feed->stencil;
  const char *text = node_require(reader->component->node, "weights", error);
  g_auto(GStrv) rows = g_strsplit(text ? text : "", ";", -1);
  for (char **row = rows; *row; row++) {
    const unsigned before = weights->len;
    if (!read_row(reader, *row, weights, error))
      return false;
    if (weights->len == before)
      continue;
    if (stencil->rows++ > 0 && weights->len - before != stencil->columns)
      return FAIL_MODEL(error, reader->at, "row %u of the weights has %u values, and the first %u",
                        stencil->rows, weights->len - before, stencil->columns);
    stencil->columns = weights->len - before;
  }
  if (weights->len > MOST_WEIGHTS)
    return FAIL_UNSUPPORTED(error, reader->at, "a stencil has at most %d weights", MOST_WEIGHTS);
  return weights->len % 2 == 1 ||
         FAIL_MODEL(error, reader->at, "the weights are %u by %u, which has no centre",
                    stencil->rows, stencil->columns);
}

static bool read_grid(const FeedReader *reader, GError **error) {
  Feed *feed = reader->feed;
  const uint32_t cells = feed->stencil.width = feed->target->count;
  if (feed->source->count != cells)
    return FAIL_MODEL(error, reader->at, "the populations have %u and %u cells, not one size",
                      feed->source->count, cells);
  return feed_read_count(reader->component, "width", &feed->stencil.width, error) &&
         (cells % feed->stencil.width == 0 ||
          FAIL_MODEL(error, reader->at, "%u cells do not make rows of %u", cells,
                     feed->stencil.width));
}

bool stencil_read(FeedReader *reader, GError **error) {
  Feed *feed = reader->feed;
  Stencil *stencil = &feed->stencil;
  g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(double));
  if (!feed_read_source(reader, error) || !read_grid(reader, error) ||
      !feed_read_variable(reader->component, "from", reader->source->prototype, &feed->from, error))
    return false;
  const Dimension from = dimension_in(feed->source, feed->from);
  const char *boundary = component_get(reader->component, "boundary");
  stencil->boundary = !g_strcmp0(boundary, "wrap")      ? BOUNDARY_WRAP
                      : !g_strcmp0(boundary, "nearest") ? BOUNDARY_NEAREST
                                                        : BOUNDARY_FIXED;
  double unit = 1, outside = 0;
  if (!read_weights(reader, weights, error) || !feed_read_unit(reader, from, &unit, error) ||
      (stencil->boundary == BOUNDARY_FIXED &&
       !feed_read_value(reader, reader->component, "boundary", from, &outside, error)))
    return false;
  for (unsigned i = 0; i < weights->len; i++)
    g_array_index(weights, double, i) *= unit;
  g_array_append_val(weights, outside);
  stencil->weights =
      arena_copy(reader->document->graph->arena, weights->data, weights->len * sizeof(double));
  return true;
}
