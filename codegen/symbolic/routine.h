/* A routine: one step of one kind of cell, with all that is attached to it, as expressions in the
 * values before the step. Branches have become selections; only loops remain. */
#pragma once

#include "lib/graph/mechanism.h"

typedef struct Table Table;

typedef enum {
  SYMBOL_DT,
  SYMBOL_STEP,      /* the number of the step, from 1 */
  SYMBOL_PARAMETER, /* the variable `index` of a table */
  SYMBOL_PRESENT,   /* 1 where the table has an element, 0 in its padding */
  SYMBOL_SCALE,     /* the weight that one count of a merged table's input stands for */
  SYMBOL_STATE,     /* the variable `index`, as it is stored */
  SYMBOL_INPUT,     /* what has arrived on the port `index` */
  SYMBOL_PEER,      /* the variable `index`, which the peer has published */
  SYMBOL_FED,       /* what its kind's channel `index` brings */
  SYMBOL_ELEMENT,   /* the element's number in the graph; only an operand of OP_RANDOM */
  SYMBOL_SOLVED,    /* a compartment's voltage at the end of the step */
  SYMBOL_CARRIED,   /* a variable of a loop */
  SYMBOL_UNKNOWN,   /* stands for any value in an analysis */
} SymbolKind;

/* What an OP_VARIABLE of a routine is. */
typedef struct {
  SymbolKind kind;
  const Table *table;
  unsigned index;
  const Expr *leaf;
  const Expr *initial, *next; /* of state and carried variables */
  bool is_integer;
} Symbol;

typedef enum {
  EFFECT_KEEP,     /* the state `value` is computed even if nothing reads it */
  EFFECT_CHECK,    /* the variable `index` must stay finite */
  EFFECT_RECORD,   /* the variable `index` may be traced */
  EFFECT_PUBLISH,  /* peers read the variable `index` */
  EFFECT_REMEMBER, /* the cell fires `value` times, for the learners on the port `index` */
  EFFECT_EMIT,     /* the port `index` fires where `condition` holds, `value` times or else once */
  EFFECT_STORE,    /* `value` goes to `place`, where `condition` holds */
} EffectKind;

typedef struct {
  EffectKind kind;
  const Table *table;
  unsigned index;
  const Expr *value, *initial, *condition, *place;
} Effect;

/* The cell itself (scope 0), a loop over the rows of a table, or a loop on a condition. */
typedef struct {
  unsigned id, parent;
  const Table *table;
  const Expr *condition;
  List effects; /* Effect */
} Scope;

typedef struct {
  Arena *arena;
  ExprPool *pool;
  bool single_precision;
  List symbols; /* Symbol */
  List scopes;  /* Scope */
  const Expr *dt, *step, *solved;
  const Expr *drive[2]; /* of a compartment: its admittance and current in the step's equation */
  unsigned holds;
} Routine;

Routine *routine_new(Arena *arena, bool single_precision);

Symbol *routine_symbol(Routine *routine, Symbol symbol, Level level, unsigned scope);

static inline Symbol *symbol_of(const Routine *routine, const Expr *variable) {
  return routine->symbols.items[variable->index];
}

Scope *routine_scope(Routine *routine, unsigned parent, const Table *table);

/* The sum or product of `term` over the rows of a scope; `term` itself in the cell's. */
const Expr *routine_reduce(Routine *routine, Op op, unsigned scope, const Expr *term);

/* Opens a loop, and replaces each of `values` by a variable that starts with that value. */
Scope *loop_begin(Routine *routine, unsigned parent, const Expr **values, unsigned count);

/* Closes it: while `condition` holds, `values` become `next`. Replaces them by the results. */
void loop_end(Routine *routine, Scope *loop, const Expr *condition, const Expr **values,
              const Expr *const *next, unsigned count);
