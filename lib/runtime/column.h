/* A part of a simulation's state, in an order that depends on neither the device nor the ranks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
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

/* One whose words lie in an array. */
typedef struct {
  Column column;
  Word *words;
} PlainColumn;

static inline void plain_column_move(const Column *column, uint64_t first, size_t count,
                                     Word *words, bool to_plan) {
  Word *own = ((const PlainColumn *)column)->words + first * column->width;
  for (size_t i = 0; i < count * column->width; i++)
    *(to_plan ? own + i : words + i) = to_plan ? words[i] : own[i];
}
