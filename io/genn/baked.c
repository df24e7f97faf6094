/* Baked synapses in the graph: projections onto an inlet, which hands its cell what has arrived. */
#include "io/genn/compile.h"

enum { WEIGHT, ARRIVED, HANDED, INLET_VARIABLES };

static const Mechanism *inlet_mechanism(Graph *graph) {
  static const Variable variables[] = {
      {.role = ROLE_WEIGHT}, {.role = ROLE_STATE}, {.role = ROLE_DERIVED}};
  Arena *arena = graph->arena;
  ExprPool *pool = graph->pool;
  const Expr *arrived = expr_leaf(pool, OP_VARIABLE, ARRIVED);
  Mechanism inlet = {};
  List *handler = ARENA_NEW(arena, List, 1);
  for (int i = 0; i < INLET_VARIABLES; i++)
    list_add(arena, &inlet.variables, &variables[i]);
  list_add(arena, &inlet.handlers, handler);
  statement_add(arena, handler,
                (Statement){STATEMENT_ASSIGN, .target = ARRIVED,
                            .value = expr_binary(pool, OP_ADD, arrived,
                                                 expr_leaf(pool, OP_VARIABLE, WEIGHT))});
  statement_add(arena, &inlet.step,
                (Statement){STATEMENT_ASSIGN, .target = HANDED, .value = arrived});
  statement_add(arena, &inlet.step,
                (Statement){STATEMENT_ASSIGN, .target = ARRIVED, .value = expr_literal(pool, 0)});
  return graph_add_mechanism(graph, &inlet);
}

void add_inlets(Graph *graph, const Neurons *neurons, GError **error) {
  static const double values[INLET_VARIABLES] = {1};
  static const char *const labels[INLET_VARIABLES] = {"weight", "arrived", "handed"};
  Arena *arena = graph->arena;
  uint32_t *cells = graph_array(graph, neurons->size, sizeof *cells, "neurons", error);
  for (uint32_t i = 0; cells && i < neurons->size; i++)
    cells[i] = i;
  FOR_EACH (Synapses, synapses, neurons->incoming) {
    const Contribution contribution = {neurons->gathered[synapses_index], HANDED};
    if (contribution.gathered == NO_VARIABLE)
      continue;
    Group shape = {synapses->name, .mechanism = inlet_mechanism(graph),
                   neurons->size,  .labels = labels,
                   values,         .host = neurons->group,
                   cells,          .is_pooled = true};
    list_add(arena, &shape.contributions, arena_copy(arena, &contribution, sizeof contribution));
    synapses->inlet = graph_add_group(graph, shape, error);
  }
}

/* A population's spikes leave by its first port, if it has any. */
void genn_project(Graph *graph, const Synapses *synapses, Projection listed) {
  const Neurons *source = synapses->ends[PRE];
  listed.at = (Position){synapses->name, 0};
  listed.source = source->group;
  listed.target = synapses->receiver->inlet;
  if (source->spikes.is_logged && (listed.rule ? listed.rule->count.most : listed.count) > 0)
    list_add(graph->arena, &graph->projections, arena_copy(graph->arena, &listed, sizeof listed));
}
