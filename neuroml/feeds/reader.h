/* What the readers of the elements that make feeds have in common. */
#pragma once

#include "neuroml/place.h"

typedef struct {
  Document *document;
  Instance *instance;
  const Component *component;
  Position at;
  Population *source, *target;
  Feed *feed;
} FeedReader;

/* Reads "presynapticPopulation". */
bool feed_read_source(FeedReader *reader, GError **error);

/* The variable of `prototype` that an attribute of `component` names. */
bool feed_read_variable(const Component *component, const char *attribute,
                        const Prototype *prototype, unsigned *variable, GError **error);

/* An attribute that is a whole number above 0. `*count` stays as it is if there is none. */
bool feed_read_count(const Component *component, const char *attribute, uint32_t *count,
                     GError **error);

/* The same for a value of some dimension. */
bool feed_read_value(const FeedReader *reader, const Component *component, const char *attribute,
                     Dimension dimension, double *value, GError **error);

/* The "unit" of weights that turn a value of the dimension `from` into one of the target's. */
bool feed_read_unit(const FeedReader *reader, Dimension from, double *unit, GError **error);

/* Reads "phase", "delay" and "period". */
bool feed_read_span(const FeedReader *reader, const Component *component, GError **error);

static inline Dimension dimension_in(const Group *group, unsigned variable) {
  return mechanism_variable(group->mechanism, variable)->dimension;
}

bool stencil_read(FeedReader *reader, GError **error);
bool matrix_read(FeedReader *reader, GError **error);
bool constant_read(FeedReader *reader, GError **error);
bool stream_read(FeedReader *reader, GError **error);
bool integers_read(FeedReader *reader, GError **error);
