#include "neuroml/actions.h"

#include "neuroml/variables.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_EVENT_CHAIN = 16 };

static Statement *add(Prototype *prototype, List *block, Statement statement) {
  return statement_add(prototype->document->arena, block, statement);
}

void write_assignment(Prototype *prototype, List *block, const Expr *variable, const Expr *value) {
  add(prototype, block, (Statement){STATEMENT_ASSIGN, .target = variable->index, .value = value});
}

static void write_transition(Prototype *prototype, Instance *part, int regime, List *block) {
  write_assignment(prototype, block, part->regime,
                   expr_literal(prototype->document->graph->pool, regime));
  write_actions(prototype, part, part->type->regimes.items[regime], "OnEntry", block);
}

/* An event that has a weight lends it to the receiver's Property of that name, for its handler. */
static void write_receipt(Prototype *prototype, const Wire *wire, const Expr *weight, List *block) {
  const Quantity *property = type_quantity(wire->target->type, "weight");
  if (weight && (!property || property->kind != QUANTITY_PROPERTY)) {
    error_set(&prototype->error, ERROR_MODEL, wire->target->component->node->at,
              "this gets weighted events, so its type needs the Property 'weight'");
    return;
  }
  const Expr **slot = weight ? &wire->target->quantities[property->index] : &weight;
  const Expr *own = *slot;
  *slot = weight;
  write_handler(prototype, wire->target, wire->target_port, block);
  *slot = own;
}

static void write_event(Prototype *prototype, Instance *part, const Node *event, List *block) {
  const Node *port = type_port(part->type, node_get(event, "port"), "out");
  if (node_get(event, "count"))
    block = &add(prototype, block,
                 (Statement){STATEMENT_REPEAT,
                             .value = variable_formula(prototype, part, event, "count")})
                 ->body;
  add(prototype, block, (Statement){STATEMENT_EMIT, .target = prototype_port(part, port)});
  const Expr *weight =
      node_get(event, "weight") ? variable_formula(prototype, part, event, "weight") : nullptr;
  if (weight && part->wires.count == 0)
    error_set(&prototype->error, ERROR_UNSUPPORTED, event->at,
              "only an event between the parts of one component can have a weight");
  if (++prototype->event_depth > LONGEST_EVENT_CHAIN)
    error_set(&prototype->error, ERROR_MODEL, event->at,
              "this event goes round a loop of connections with no delay");
  FOR_EACH (const Wire, wire, part->wires)
    if (wire->port == port && !prototype->error)
      write_receipt(prototype, wire, weight, block);
  prototype->event_depth--;
}

static const Jump *jump_of(Prototype *prototype, const Expr *variable) {
  Arena *arena = prototype->document->arena;
  const unsigned link = prototype_source(prototype, variable->index)->link;
  FOR_EACH (const Jump, jump, prototype->jumps)
    if (jump->link == link)
      return jump;
  const Dimension dimension = mechanism_variable(&prototype->draft, variable->index)->dimension;
  const VariableSource hidden = {.owner = prototype->root};
  const Jump jump = {link, variable_add(prototype, ROLE_DERIVED, dimension, hidden),
                     variable_add(prototype, ROLE_DERIVED, dimension, hidden)};
  const Jump *added = arena_copy(arena, &jump, sizeof jump);
  list_add(arena, &prototype->jumps, added);
  return added;
}

/* What is assigned to a variable of the cell becomes a jump, which the cell makes in its own step.
 */
static void write_state_assignment(Prototype *prototype, Instance *part, const Node *node,
                                   List *block) {
  ExprPool *pool = prototype->document->graph->pool;
  const Quantity *quantity = type_quantity(part->type, node_get(node, "variable"));
  const Expr *variable = part->quantities[quantity->index];
  const Expr *value = variable_formula(prototype, part, node, "value");
  if (quantity->kind != QUANTITY_REQUIREMENT) {
    write_assignment(prototype, block, variable, value);
  } else if (variable && variable->op == OP_VARIABLE && !node_is(node->parent, "OnStart") &&
             mechanism_variable(&prototype->draft, variable->index)->role == ROLE_HOST &&
             mechanism_integrates(prototype->host->mechanism,
                                  prototype_source(prototype, variable->index)->link)) {
    const Expr *pending = jump_of(prototype, variable)->pending;
    write_assignment(
        prototype, block, pending,
        expr_binary(pool, OP_ADD, pending, expr_binary(pool, OP_SUBTRACT, value, variable)));
  } else
    error_set(&prototype->error, ERROR_UNSUPPORTED, node->at,
              "a synapse or input can set '%s' only during the run, on a cell that has a "
              "TimeDerivative for it",
              quantity->name);
}

void write_jumps(Prototype *prototype, List *block) {
  FOR_EACH (const Jump, jump, prototype->jumps) {
    write_assignment(prototype, block, jump->made, jump->pending);
    write_assignment(prototype, block, jump->pending,
                     expr_literal(prototype->document->graph->pool, 0));
  }
}

/* Assignments come first, then events, then the transition, whatever their order in the file. */
static void write_body(Prototype *prototype, Instance *part, const Node *action, List *block) {
  FOR_EACH (const Node, node, action->children)
    if (node_is(node, "StateAssignment"))
      write_state_assignment(prototype, part, node, block);
  FOR_EACH (const Node, node, action->children)
    if (node_is(node, "EventOut"))
      write_event(prototype, part, node, block);
  const Node *transition = node_child(action, "Transition");
  if (transition)
    write_transition(prototype, part, type_regime(part->type, node_get(transition, "regime")),
                     block);
}

void write_actions(Prototype *prototype, Instance *part, const Node *scope, const char *tag,
                   List *block) {
  if (!scope)
    return;
  FOR_EACH (const Node, action, scope->children) {
    if (!node_is(action, tag))
      continue;
    List *body = block;
    if (node_is(action, "OnCondition")) {
      const Expr *test = variable_formula(prototype, part, action, "test");
      body = &add(prototype, block, (Statement){STATEMENT_IF, .value = test})->body;
    }
    write_body(prototype, part, action, body);
  }
}

List **write_regime_branches(Prototype *prototype, const Instance *part, List *block) {
  ExprPool *pool = prototype->document->graph->pool;
  const unsigned count = part->type->regimes.count;
  List **branches = ARENA_NEW(prototype->document->arena, List *, count + 1);
  for (unsigned i = 0; i + 1 < count; i++) {
    const Expr *is_active = expr_binary(pool, OP_EQUAL, part->regime, expr_literal(pool, i));
    Statement *branch = add(prototype, block, (Statement){STATEMENT_IF, .value = is_active});
    branches[i] = &branch->body;
    block = &branch->otherwise;
  }
  branches[MAX(count, 1) - 1] = block;
  return branches;
}

static void write_responses(Prototype *prototype, Instance *part, const Node *scope,
                            const Node *port, List *block) {
  FOR_EACH (const Node, action, scope->children)
    if (node_is(action, "OnEvent") && g_str_equal(node_get(action, "port"), node_get(port, "name")))
      write_body(prototype, part, action, block);
}

void write_handler(Prototype *prototype, Instance *part, const Node *port, List *block) {
  if (!part->type->dynamics)
    return;
  write_responses(prototype, part, part->type->dynamics, port, block);
  List **branches = write_regime_branches(prototype, part, block);
  FOR_EACH (const Node, regime, part->type->regimes)
    write_responses(prototype, part, regime, port, branches[regime_index]);
}

void write_first_regime(Prototype *prototype, Instance *part, List *block) {
  int first = 0;
  FOR_EACH (const Node, regime, part->type->regimes)
    if (g_strcmp0(node_get(regime, "initial"), "true") == 0)
      first = (int)regime_index;
  if (part->regime)
    write_transition(prototype, part, first, block);
}

static int compare_times(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Returns where the times start. */
static unsigned add_times(GArray *timetable, const List *spikes) {
  const unsigned first = timetable->len;
  const double end = INFINITY;
  FOR_EACH (const Component, spike, *spikes)
    g_array_append_val(timetable, spike->values[type_quantity(spike->type, "time")->index]);
  g_array_append_val(timetable, end);
  qsort(&g_array_index(timetable, double, first), spikes->count, sizeof(double), compare_times);
  return first;
}

void write_timetable(Prototype *prototype, Instance *part, List *start, List *step) {
  if (part->spike_times.count == 0 && !type_is(part->type, "spikeArray"))
    return;
  Graph *graph = prototype->document->graph;
  ExprPool *pool = graph->pool;
  const VariableSource hidden = {part, .value = add_times(graph->timetable, &part->spike_times)};
  const Expr *first = variable_add(prototype, ROLE_PARAMETER, DIMENSIONLESS, hidden);
  prototype->timetable = part == prototype->root ? first : prototype->timetable;
  const Expr *cursor = variable_add(prototype, ROLE_STATE, DIMENSIONLESS, hidden);
  const Expr *next = variable_add(prototype, ROLE_STATE, DIMENSION_TIME, hidden);
  const Expr *entry = expr_unary(pool, OP_TIMETABLE, cursor);
  write_assignment(prototype, start, cursor, first);
  write_assignment(prototype, start, next, entry);
  const Expr *is_due = expr_binary(pool, OP_LESS_EQUAL, next, expr_leaf(pool, OP_TIME, 0));
  List *body = &add(prototype, step, (Statement){STATEMENT_WHILE, .value = is_due})->body;
  write_assignment(prototype, body, cursor,
                   expr_binary(pool, OP_ADD, cursor, expr_literal(pool, 1)));
  write_assignment(prototype, body, next, entry);
  write_handler(prototype, part, type_port(part->type, nullptr, "in"), body);
}
