/* A part of a simulation's state, in an order that depends on neither the device nor the ranks. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef union {
  double real;
  int64_t whole;
} Word;

typedef struct Column Column;

/* A table of `rows` by `width` words, which is a view of a plan's memory on the host. */
struct Column {
  const char *name;
  const char *meaning; /* for messages */
  bool is_real;
  uint64_t rows;
  uint32_t width;
  double unit; /* what 1 stands for */
  /* Copies `count` rows from `first` on, but for those of other ranks. */
  void (*move)(const Column *column, uint64_t first, size_t count, Word *words, bool to_plan);
  int64_t most;  /* unless 0: the largest whole number that the plan can hold */
  bool is_count; /* a fraction of its unit is more than a rounding error */
};

/* One of which this rank has `count` rows from `first` on, in an array. */
typedef struct {
  Column column;
  Word *words;
  uint64_t first, count;
} PlainColumn;

static inline void plain_column_move(const Column *column, uint64_t first, size_t count,
                                     Word *words, bool to_plan) {
  const PlainColumn *plain = (const PlainColumn *)column;
  const uint64_t width = column->width, end = MIN(first + count, plain->first + plain->count);
  for (uint64_t i = MAX(first, plain->first) * width; i < end * width; i++) {
    Word *own = &plain->words[i - plain->first * width], *given = &words[i - first * width];
    *(to_plan ? own : given) = *(to_plan ? given : own);
  }
}
