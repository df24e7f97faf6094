/* Runs a mechanism's statements on expressions instead of numbers. */
#pragma once

#include "codegen/symbolic/storage.h"

/* A variable that has been integrated in this step, for systems that span several mechanisms. */
typedef struct {
  const Expr *held; /* its value before */
  const Expr *rate;
} Flow;

typedef struct {
  Routine *routine;
  const Mechanism *mechanism;
  const Storage *storage; /* by variable */
  const bool *is_held;    /* by variable: its integration needs derivatives with respect to it */
  unsigned scope;
  const Expr *step, *time, *element, *iteration;
  const Expr **values; /* the variables, then the number of events sent from each port */
  const Expr **jumps;  /* by variable: what is added when it is integrated; may be nullptr */
  List flows;          /* Flow */
  /* Of a verbatim mechanism: where the statement at hand is reached, and the Effects so far. */
  const Expr *path;
  List *stores;
  bool is_after_start; /* its time is above 0 */
} Frame;

static inline unsigned frame_size(const Mechanism *mechanism) {
  return mechanism->variables.count + mechanism->outputs;
}

/* A frame whose values can change apart from those of `frame`. */
Frame frame_fork(const Frame *frame);

void frame_set(Frame *frame, unsigned variable, const Expr *value);

/* What a mechanism's expression is worth now. */
const Expr *frame_evaluate(const Frame *frame, const Expr *expr);

const Expr *frame_draw(const Frame *frame, unsigned draw, const Expr *round);

void frame_run(Frame *frame, const List *block);

/* The places among a frame's values that `block` can change. */
GArray *block_targets(const Mechanism *mechanism, const List *block);

/* Adds `count` times each increment that is not nullptr. */
void frame_add(Frame *frame, const Expr *const *increments, const Expr *count);

/* Runs `block` `count` times, which takes no loop if it only adds. */
void frame_repeat(Frame *frame, const List *block, const Expr *count);

/* If `block` only adds amounts that depend on parameters alone, those amounts by variable, with
 * nullptr for the variables that it leaves alone. Otherwise nullptr. */
const Expr **frame_increments(const Frame *frame, const List *block);
