#include "neuroml/dynamics.h"

#include "neuroml/actions.h"
#include "neuroml/biophysics.h"
#include "neuroml/variables.h"

/* Values pass up and down the tree at the start: the voltage to the gates, their states back. */
enum { START_ROUNDS = 3 };

static Arena *arena_of(const Prototype *prototype) {
  return prototype->document->arena;
}

typedef enum { REACH_PART, REACH_TREE, REACH_TREE_BUT_CHANNELS } Reach;

/* Assigns derived variables, each after those that it reads. */
typedef struct {
  Prototype *prototype;
  const Instance *top;
  Reach reach;
  QuantityKind kind;
  GHashTable *finished; /* by variable; false while under way */
  List *block;
} Refresh;

static bool is_reached(const Refresh *refresh, const Instance *part) {
  for (; part && part != refresh->top && refresh->reach != REACH_PART; part = part->parent)
    if (refresh->reach == REACH_TREE_BUT_CHANNELS &&
        biophysics_is_channel(refresh->prototype, part))
      return false;
  return part == refresh->top;
}

static void refresh_reads(Refresh *refresh, const Expr *expr) {
  for (int i = 0; i < 3 && expr->operand[i]; i++)
    refresh_reads(refresh, expr->operand[i]);
  if (expr->op != OP_VARIABLE)
    return;
  const VariableSource *source = prototype_source(refresh->prototype, expr->index);
  if (!source->definition || source->quantity->kind != refresh->kind ||
      !is_reached(refresh, source->owner))
    return;
  void *finished = nullptr;
  if (g_hash_table_lookup_extended(refresh->finished, expr, nullptr, &finished)) {
    /* Between parts, a circle is broken by reading the previous step's value. */
    if (!finished && refresh->reach == REACH_PART)
      error_set(&refresh->prototype->error, ERROR_MODEL, source->quantity->node->at,
                "'%s' is defined in terms of itself", source->quantity->name);
    return;
  }
  g_hash_table_insert(refresh->finished, (void *)expr, nullptr);
  refresh_reads(refresh, source->definition);
  write_assignment(refresh->prototype, refresh->block, expr, source->definition);
  g_hash_table_insert(refresh->finished, (void *)expr, refresh);
}

static void refresh_part(Refresh *refresh, const Instance *part) {
  FOR_EACH (const Quantity, quantity, part->type->quantities)
    if (quantity->kind == refresh->kind)
      refresh_reads(refresh, part->quantities[quantity->index]);
  if (refresh->reach != REACH_PART)
    FOR_EACH (const Instance, child, part->children)
      refresh_part(refresh, child);
}

static void write_derived(Prototype *prototype, const Instance *top, Reach reach, QuantityKind kind,
                          List *block) {
  g_autoptr(GHashTable) finished = g_hash_table_new(nullptr, nullptr);
  refresh_part(&(Refresh){prototype, top, reach, kind, finished, block}, top);
}

/* jLEMS takes selections, then expressions, then cases, each in the order of the file. Its export
 * to NEURON takes the first two together. A variable that is read before its turn has the previous
 * step's value. */
static void write_derived_as_listed(Prototype *prototype, const Instance *part, List *block) {
  const int selections = prototype->lags_as_jlems ? 0 : 1;
  for (int turn = 0; turn < 3; turn++) {
    FOR_EACH (const Quantity, quantity, part->type->quantities) {
      const Expr *variable = part->quantities[quantity->index];
      const Node *node = quantity->node;
      if (quantity->kind == QUANTITY_DERIVED && turn == (node_get(node, "select") ? selections
                                                         : node_is(node, "DerivedVariable") ? 1
                                                                                            : 2))
        write_assignment(prototype, block, variable,
                         prototype_source(prototype, variable->index)->definition);
    }
  }
}

static void write_relays(Prototype *prototype, Instance *part, void *block) {
  FOR_EACH (const Expr, copy, part->relays)
    write_assignment(prototype, block, copy, prototype_source(prototype, copy->index)->definition);
}

static Scheme scheme_of(const Prototype *prototype, const Instance *part) {
  if (prototype->document->method == METHOD_EXACT)
    return SCHEME_EXACT;
  return biophysics_applies(prototype, part) ? SCHEME_CAPPED : SCHEME_EULER;
}

static Statement *add_integration(Prototype *prototype, Scheme scheme, List *block) {
  return statement_add(arena_of(prototype), block,
                       (Statement){STATEMENT_INTEGRATE, scheme, .value = nullptr});
}

static void add_flow(Prototype *prototype, Instance *part, const Node *node, Statement *together) {
  const Expr *variable =
      part->quantities[type_quantity(part->type, node_get(node, "variable"))->index];
  FOR_EACH (const Statement, flow, together->body)
    if (flow->target == variable->index)
      error_set(&prototype->error, ERROR_MODEL, node->at, "'%s' has a second TimeDerivative",
                node_get(node, "variable"));
  statement_add(arena_of(prototype), &together->body,
                (Statement){STATEMENT_FLOW, .target = variable->index,
                            .value = variable_formula(prototype, part, node, "value")});
}

static void add_flows(Prototype *prototype, Instance *part, Statement *together) {
  if (part->type->dynamics)
    FOR_EACH (const Node, node, part->type->dynamics->children)
      if (node_is(node, "TimeDerivative"))
        add_flow(prototype, part, node, together);
}

/* Within a regime jLEMS applies the derivatives one by one. */
static void write_regime(Prototype *prototype, Instance *part, const Node *regime, List *block) {
  const Scheme scheme = scheme_of(prototype, part);
  Statement *together = nullptr;
  FOR_EACH (const Node, node, regime->children) {
    if (!node_is(node, "TimeDerivative"))
      continue;
    if (!together || scheme == SCHEME_EULER)
      together = add_integration(prototype, scheme, block);
    add_flow(prototype, part, node, together);
  }
  write_actions(prototype, part, regime, "OnCondition", block);
}

static void write_conditions(Prototype *prototype, Instance *part, List *block) {
  write_actions(prototype, part, part->type->dynamics, "OnCondition", block);
  List **branches = write_regime_branches(prototype, part, block);
  FOR_EACH (const Node, regime, part->type->regimes)
    write_regime(prototype, part, regime, branches[regime_index]);
}

static const Expr *named_variable(Prototype *prototype, Instance *part, const Node *scheme,
                                  const char *attribute) {
  const char *name = node_require(scheme, attribute, &prototype->error);
  return variable_exposed(prototype, part, name ? name : "", scheme->at);
}

static unsigned occupancy_at(Prototype *prototype, const Instance *edge, const Node *scheme,
                             const char *end) {
  const char *link = node_require(scheme, end, &prototype->error);
  Instance *node = link ? instance_child(edge, link) : nullptr;
  if (node)
    return named_variable(prototype, node, scheme, "stateVariable")->index;
  error_set(&prototype->error, ERROR_MODEL, edge->component->node->at,
            "the attribute '%s' of <%s> names no state", link ? link : end,
            edge->component->node->tag);
  return 0;
}

static void write_kinetics(Prototype *prototype, Instance *part, const Node *node, Scheme scheme,
                           List *block) {
  Arena *arena = arena_of(prototype);
  List *body =
      &statement_add(arena, block, (Statement){STATEMENT_KINETICS, scheme, .value = nullptr})->body;
  FOR_EACH (Instance, edge, part->children) {
    if (g_strcmp0(edge->slot, node_get(node, "edges")) != 0)
      continue;
    unsigned from = occupancy_at(prototype, edge, node, "edgeSource");
    unsigned to = occupancy_at(prototype, edge, node, "edgeTarget");
    statement_add(arena, body,
                  (Statement){STATEMENT_TRANSITION, .source = from, .target = to,
                              .value = named_variable(prototype, edge, node, "forwardRate")});
    statement_add(arena, body,
                  (Statement){STATEMENT_TRANSITION, .source = to, .target = from,
                              .value = named_variable(prototype, edge, node, "reverseRate")});
  }
}

static void write_schemes(Prototype *prototype, Instance *part, bool at_start, List *block) {
  if (!part->type->dynamics)
    return;
  const bool as_neuron = biophysics_applies(prototype, part);
  FOR_EACH (const Node, node, part->type->dynamics->children) {
    if (!node_is(node, "KineticScheme"))
      continue;
    FOR_EACH (Instance, state, part->children)
      if (at_start && g_strcmp0(state->slot, node_get(node, "nodes")) == 0)
        write_assignment(prototype, block, named_variable(prototype, state, node, "stateVariable"),
                         expr_literal(prototype->document->graph->pool, state->index == 0));
    if (as_neuron)
      write_kinetics(prototype, part, node, at_start ? SCHEME_STEADY_STATE : SCHEME_IMPLICIT,
                     block);
    else if (!at_start)
      write_kinetics(prototype, part, node, SCHEME_EXACT, block);
  }
}

typedef void (*PartWriter)(Prototype *prototype, Instance *part, void *destination);

/* Visits children before their parent. */
static void write_tree(Prototype *prototype, Instance *part, PartWriter write, void *destination) {
  FOR_EACH (Instance, child, part->children)
    write_tree(prototype, child, write, destination);
  write(prototype, part, destination);
}

static void write_own_inputs(Prototype *prototype, Instance *part, void *block) {
  write_timetable(prototype, part, &prototype->draft.start, block);
  write_schemes(prototype, part, false, block);
}

static void write_update(Prototype *prototype, Instance *part, List *block) {
  add_flows(prototype, part, add_integration(prototype, scheme_of(prototype, part), block));
  write_conditions(prototype, part, block);
}

static void write_pool(Prototype *prototype, Instance *part, void *block) {
  if (!biophysics_is_pool(prototype, part))
    return;
  write_own_inputs(prototype, part, block);
  write_update(prototype, part, block);
}

static void write_gate(Prototype *prototype, Instance *part, void *block) {
  if (biophysics_is_pool(prototype, part))
    return;
  write_own_inputs(prototype, part, block);
  if (part == prototype->root)
    write_conditions(prototype, part, block);
  else
    write_update(prototype, part, block);
}

static void write_voltage(Prototype *prototype, List *block) {
  Instance *cell = prototype->root;
  Statement *statement =
      add_integration(prototype, prototype->is_compartment ? SCHEME_CABLE : SCHEME_IMPLICIT, block);
  add_flows(prototype, cell, statement);
  if (!prototype->is_compartment)
    return;
  const Quantity *capacitance = type_quantity(cell->type, "totCap");
  if (!capacitance || statement->body.count != 1) {
    error_set(
        &prototype->error, ERROR_UNSUPPORTED, cell->component->node->at,
        "a cell of several compartments needs 'totCap', and the voltage as its one derivative");
    return;
  }
  statement->value = cell->quantities[capacitance->index];
  Statement *flow = statement->body.items[0];
  flow->value = flow->value->op == OP_DIVIDE && flow->value->operand[1] == statement->value
                    ? flow->value->operand[0]
                    : expr_binary(prototype->document->graph->pool, OP_MULTIPLY, flow->value,
                                  statement->value);
  statement->source = prototype->current =
      variable_add(prototype, ROLE_DERIVED, membrane_current.measure.dimension,
                   (VariableSource){cell, &membrane_current, .value = 0})
          ->index;
}

static void write_channel_part(Prototype *prototype, Instance *part, void *block) {
  if (part->type->is_standard)
    write_derived(prototype, part, REACH_PART, QUANTITY_DERIVED, block);
  else
    write_derived_as_listed(prototype, part, block);
}

/* A time course that requires its gate's rates gets those of the previous step. */
static void write_channel(Prototype *prototype, Instance *part, void *block) {
  if (biophysics_is_channel(prototype, part))
    write_tree(prototype, part, write_channel_part, block);
}

static void write_kinetic_channel(Prototype *prototype, Instance *part, void *block) {
  if (instance_has_dynamics(part, "KineticScheme"))
    write_channel(prototype, part, block);
}

/* The step of a cell exported to NEURON: currents move the voltage and the pools, and then the
 * gates follow those. A channel's opening dates from before its gates last moved, unless they
 * are kinetic schemes. */
static void write_biophysical_step(Prototype *prototype, List *block) {
  Instance *cell = prototype->root;
  write_derived(prototype, cell, REACH_TREE_BUT_CHANNELS, QUANTITY_DERIVED, block);
  write_voltage(prototype, block);
  write_tree(prototype, cell, write_pool, block);
  write_derived(prototype, cell, REACH_TREE_BUT_CHANNELS, QUANTITY_DERIVED, block);
  write_tree(prototype, cell, write_channel, block);
  write_derived(prototype, cell, REACH_TREE_BUT_CHANNELS, QUANTITY_DERIVED, block);
  write_tree(prototype, cell, write_gate, block);
  write_tree(prototype, cell, write_kinetic_channel, block);
}

static void add_flows_to(Prototype *prototype, Instance *part, void *together) {
  add_flows(prototype, part, together);
}

static void write_conditions_to(Prototype *prototype, Instance *part, void *block) {
  write_conditions(prototype, part, block);
}

static void write_simultaneous_step(Prototype *prototype, Instance *top, List *block) {
  write_tree(prototype, top, write_own_inputs, block);
  write_derived(prototype, top, REACH_TREE, QUANTITY_DERIVED, block);
  write_tree(prototype, top, add_flows_to, add_integration(prototype, SCHEME_RUNGE_KUTTA, block));
  write_tree(prototype, top, write_conditions_to, block);
}

/* jLEMS's step: children first, and derived variables only before the update. */
static void write_step(Prototype *prototype, Instance *part, List *block) {
  if (part == prototype->root && !prototype->host && biophysics_applies(prototype, part)) {
    write_biophysical_step(prototype, block);
  } else if (type_is_simultaneous(part->type)) {
    write_simultaneous_step(prototype, part, block);
  } else {
    FOR_EACH (Instance, child, part->children)
      write_step(prototype, child, block);
    write_own_inputs(prototype, part, block);
    write_relays(prototype, part, block);
    if (prototype->lags_as_jlems)
      write_derived_as_listed(prototype, part, block);
    else
      write_derived(prototype, part, REACH_PART, QUANTITY_DERIVED, block);
    write_update(prototype, part, block);
  }
}

static void append(Arena *arena, List *block, const List *statements) {
  FOR_EACH (const Statement, statement, *statements)
    list_add(arena, block, statement);
}

/* OnStart runs on the way down and again, with derived values, on the way up. Statements are
 * repeated and not rewritten, so that each random() draws one number. */
static void write_start_round(Prototype *prototype, Instance *part, List *block) {
  List on_start = {};
  write_actions(prototype, part, part->type->dynamics, "OnStart", &on_start);
  FOR_EACH (const Quantity, quantity, part->type->quantities) {
    const Expr *state =
        quantity->kind == QUANTITY_STATE ? part->quantities[quantity->index] : nullptr;
    const Expr *given = state ? prototype_source(prototype, state->index)->start_value : nullptr;
    if (given)
      write_assignment(prototype, &on_start, state, given);
  }
  write_relays(prototype, part, block);
  append(arena_of(prototype), block, &on_start);
  FOR_EACH (Instance, child, part->children)
    write_start_round(prototype, child, block);
  write_schemes(prototype, part, true, block);
  write_derived(prototype, part, REACH_PART, QUANTITY_DERIVED, block);
  append(arena_of(prototype), block, &on_start);
}

static bool is_top(const Prototype *prototype, const Instance *part) {
  return part == prototype->root || part->is_outer;
}

static void write_start(Prototype *prototype, List *block) {
  List round = {}, entry = {};
  FOR_EACH (Instance, part, prototype->parts) {
    write_derived(prototype, part, REACH_PART, QUANTITY_DERIVED_PARAMETER, &round);
    write_first_regime(prototype, part, &entry);
  }
  for (unsigned i = prototype->parts.count; i-- > 0;)
    if (is_top(prototype, prototype->parts.items[i]))
      write_start_round(prototype, prototype->parts.items[i], &round);
  if (biophysics_applies(prototype, prototype->root))
    write_derived(prototype, prototype->root, REACH_TREE, QUANTITY_DERIVED, &round);
  for (int i = 0; i < START_ROUNDS; i++)
    append(arena_of(prototype), block, &round);
  append(arena_of(prototype), block, &entry);
}

static void number_ports(Prototype *prototype) {
  unsigned inputs = 0;
  FOR_EACH (Instance, part, prototype->parts) {
    part->first_input = inputs;
    part->first_output = prototype->draft.outputs;
    FOR_EACH (const Node, member, part->type->members) {
      const char *direction =
          node_is(member, "EventPort") ? node_get(member, "direction") : nullptr;
      inputs += g_strcmp0(direction, "in") == 0;
      prototype->draft.outputs += g_strcmp0(direction, "out") == 0;
    }
  }
}

static void write_handlers(Prototype *prototype) {
  FOR_EACH (Instance, part, prototype->parts) {
    FOR_EACH (const Node, member, part->type->members) {
      if (!node_is(member, "EventPort") || g_strcmp0(node_get(member, "direction"), "in") != 0)
        continue;
      List *handler = ARENA_NEW(arena_of(prototype), List, 1);
      list_add(arena_of(prototype), &prototype->draft.handlers, handler);
      write_handler(prototype, part, member, handler);
    }
  }
}

void dynamics_write(Prototype *prototype) {
  prototype->draft.reads_mid_step =
      prototype->host && biophysics_applies(prototype, prototype->root);
  prototype->draft.hears_late = biophysics_is_explicit(prototype);
  prototype->draft.sums_time = prototype->document->method == METHOD_EULER;
  number_ports(prototype);
  write_start(prototype, &prototype->draft.start);
  FOR_EACH (Instance, part, prototype->parts)
    if (is_top(prototype, part))
      write_step(prototype, part, &prototype->draft.step);
  write_handlers(prototype);
  write_jumps(prototype, &prototype->draft.step);
}
