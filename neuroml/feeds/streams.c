/* Reads the elements whose values come from a file in the course of the run. */
#include "lib/base/hdf5.h"
#include "neuroml/feeds/reader.h"
#include "neuroml/rules.h"
#include "neuroml/variation.h"

#include <math.h>

enum { USUAL_BITS = 8, MOST_BITS = 16 };

static bool read_reel(const FeedReader *reader, const Component *component, Hdf5Shape *shape,
                      GError **error) {
  Reel *reel = &reader->feed->reel;
  if (!dataset_find(reader->document, component->node, &reel->path, &reel->dataset, shape, error))
    return false;
  reel->rows = (uint32_t)MIN(shape->size[0], INT32_MAX);
  reel->scale = 1;
  return feed_read_span(reader, component, error) &&
         (reel->rows > 0 ||
          FAIL_MODEL(error, component->node->at, "the dataset '%s' has no rows", reel->dataset));
}

bool constant_read(FeedReader *reader, GError **error) {
  Feed *feed = reader->feed;
  feed->reel.rows = 1;
  return value_read(reader->document, reader->component, "value", true,
                    MEASURE(dimension_in(feed->target, feed->to)), &feed->reel.offset, error) &&
         feed_read_span(reader, reader->component, error);
}

bool stream_read(FeedReader *reader, GError **error) {
  const Component *component = reader->component;
  Feed *feed = reader->feed;
  Reel *reel = &feed->reel;
  Hdf5Shape shape;
  double scale = 1;
  if (!read_reel(reader, component, &shape, error) ||
      !feed_read_value(reader, component, "scale", DIMENSIONLESS, &scale, error) ||
      !unit_read(reader->document, component->node, MEASURE(dimension_in(feed->target, feed->to)),
                 &reel->offset, &reel->scale, error))
    return false;
  reel->scale *= scale;
  const size_t each = shape.count / shape.size[0];
  return each == feed->target->count ||
         FAIL_MODEL(error, reader->at, "a row of the dataset '%s' has %zu values, for %u cells",
                    reel->dataset, each, feed->target->count);
}

static bool read_bits(const FeedReader *reader, const Component *bits, GError **error) {
  Feed *feed = reader->feed;
  Hdf5Shape shape;
  if (component_get(reader->component, "presynapticPopulation"))
    return FAIL_MODEL(error, reader->at, "the inputs are given twice, as bits and as a population");
  if (!node_require(reader->component->node, "inputs", error) ||
      !feed_read_count(reader->component, "inputs", &feed->inputs, error) ||
      !read_reel(reader, bits, &shape, error))
    return false;
  const uint32_t bytes = (feed->inputs - 1) / 8 + 1;
  feed->reel.is_shared = shape.rank == 2;
  return (shape.is_bytes && shape.size[shape.rank - 1] == bytes &&
          (shape.rank == 2 || (shape.rank == 3 && shape.size[1] == feed->target->count))) ||
         FAIL_MODEL(error, bits->node->at,
                    "the dataset '%s' must be of uint8, and rows by %u or rows by %u by %u",
                    feed->reel.dataset, bytes, feed->target->count, bytes);
}

static bool read_active_cells(FeedReader *reader, GError **error) {
  Feed *feed = reader->feed;
  if (component_get(reader->component, "inputs"))
    return FAIL_MODEL(error, reader->at, "'inputs' needs a <streamedBits>");
  if (!feed_read_source(reader, error))
    return false;
  feed->inputs = feed->source->count;
  feed->reel.is_shared = true;
  return feed_read_variable(reader->component, "from", reader->source->prototype, &feed->from,
                            error);
}

/* An array of weights is read when they are packed, a part at a time. */
static bool read_integer_weights(const FeedReader *reader, GError **error) {
  Feed *feed = reader->feed;
  const Component *array = nullptr;
  Hdf5Shape shape;
  feed->rule.weight.centre = 1;
  if (!rule_weights_read(reader->document, reader->component, &feed->rule.weight, &array, error))
    return false;
  if (!array)
    return true;
  if (!dataset_find(reader->document, array->node, &feed->weight_path, &feed->weight_dataset,
                    &shape, error))
    return false;
  return (shape.rank == 2 && shape.size[0] == feed->target->count &&
          shape.size[1] == feed->inputs && !component_get(array, "unit")) ||
         FAIL_MODEL(error, array->node->at,
                    "the weights must be %u targets by %u inputs, with no unit",
                    feed->target->count, feed->inputs);
}

bool integers_read(FeedReader *reader, GError **error) {
  Feed *feed = reader->feed;
  const Component *bits = component_child(reader->component, "activity");
  feed->bits = USUAL_BITS;
  if (!(bits ? read_bits(reader, bits, error) : read_active_cells(reader, error)) ||
      !feed_read_count(reader->component, "bits", &feed->bits, error))
    return false;
  if (feed->bits < 2 || feed->bits > MOST_BITS)
    return FAIL_MODEL(error, reader->at, "bits is %u, not from 2 to %d", feed->bits, MOST_BITS);
  return feed_read_unit(reader, DIMENSIONLESS, &feed->unit, error) &&
         read_integer_weights(reader, error);
}
