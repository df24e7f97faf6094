#include "neuroml/connect.h"

#include "neuroml/attach.h"
#include "neuroml/biophysics.h"
#include "neuroml/cable/split.h"
#include "neuroml/faults.h"
#include "neuroml/feeds/feeds.h"
#include "neuroml/formula.h"
#include "neuroml/rules.h"
#include "neuroml/structure.h"

#include <string.h>

typedef struct {
  Attacher attacher;
  Document *document;
  List pending; /* Wiring: made by the Structure that is being followed */
} Connector;

static Position position_of(const RowTable *table, size_t row) {
  return (Position){table->at.file, table->rows[row].line};
}

/* A row that is at fault gets the first cell, so that the others are checked too. */
static const uint32_t *read_cells(Document *document, const RowTable *table, bool is_post,
                                  const Population *population, GError **error) {
  uint32_t *cells = graph_array(document->graph, table->count, sizeof *cells, "connections", error);
  for (size_t i = 0; cells && i < table->count; i++) {
    const uint32_t segment = is_post ? table->rows[i].post.segment : table->rows[i].pre.segment;
    GError *fault = nullptr;
    if (!row_end_position(table, &table->rows[i], is_post, population, &cells[i], &fault))
      cells[i] = 0;
    else if (!population->detailed &&
             !biophysics_has_segment(population->prototype->root->component, segment))
      error_set(&fault, ERROR_MODEL, position_of(table, i), "the cells of '%s' have no segment %u",
                population->group->name, segment);
    if (fault && !faults_pass_over(document, nullptr, fault, error))
      return nullptr;
  }
  return cells;
}

static bool read_delays(Document *document, const RowTable *table, Projection *projection,
                        GError **error) {
  double *delays = graph_array(document->graph, table->count, sizeof *delays, "delays", error);
  for (size_t i = 0; delays && i < table->count; i++) {
    GError *fault = nullptr;
    if (!((delays[i] = table->rows[i].delay) >= 0))
      error_set(&fault, ERROR_MODEL, position_of(table, i), "the delay is negative");
    if (fault && !faults_pass_over(document, nullptr, fault, error))
      return false;
  }
  return (projection->delays = delays) != nullptr;
}

static bool set_weights(Graph *graph, const RowTable *table, const Attached *attached,
                        GError **error) {
  const Instance *root = attached->prototype->root;
  const Quantity *weight = type_quantity(root->type, "weight");
  if (!weight || weight->kind > QUANTITY_PROPERTY) {
    for (size_t i = 0; i < table->count && table->kind != ROWS_PAIRS; i++)
      if (table->rows[i].weight != 1)
        graph_notice(graph, position_of(table, i),
                     "the type '%s' has no Property 'weight', so weights have no effect on it",
                     root->type->name);
    return true;
  }
  double *weights = graph_array(graph, table->count, sizeof *weights, "weights", error);
  for (size_t i = 0; weights && i < table->count; i++)
    weights[i] = table->rows[i].weight;
  return (attached->group->arrays[root->quantities[weight->index]->index] = weights) != nullptr;
}

/* Gives the Assign elements' values to the elements `targets` of a group, or with nullptr to all.
 */
static bool assign(Document *document, const Wiring *wiring, Group *group, const Instance *part,
                   const uint32_t *targets, GError **error) {
  if (!wiring->join.element)
    return true;
  FOR_EACH (const Node, node, wiring->join.element->children) {
    const Quantity *quantity = assigned_quantity(part->type, node, error);
    const Expr *formula = quantity ? formula_of(document, node, "value", false, error) : nullptr;
    double *values =
        formula ? graph_array(document->graph, group->count, sizeof *values, "weights", error) : 0;
    if (!values)
      return false;
    const unsigned variable = part->quantities[quantity->index]->index;
    for (uint32_t i = 0; i < group->count; i++)
      values[i] = group_parameter(group, variable, i);
    group->arrays[variable] = values;
    for (uint32_t i = 0; i < wiring->table->count; i++)
      if (!component_evaluate(document, wiring->join.base->component, formula, i, node->at,
                              &values[targets ? targets[i] : i], error))
        return false;
  }
  return true;
}

static bool keep_origins(Graph *graph, const RowTable *table, bool is_post, Attached *attached,
                         GError **error) {
  Origin *origins = graph_array(graph, table->count, sizeof *origins, "connections", error);
  for (size_t i = 0; origins && i < table->count; i++)
    origins[i] = (Origin){is_post ? table->rows[i].post.segment : table->rows[i].pre.segment,
                          table->rows[i].order};
  return (attached->origins = origins) != nullptr;
}

static Attached *attach_end(Connector *connector, const Wiring *wiring, bool is_post,
                            GError **error) {
  Document *document = connector->document;
  const RowTable *table = wiring->table;
  const Join *join = &wiring->join;
  const Place site = is_post ? join->to : join->from;
  g_assert(site.population);
  const uint32_t *cells = read_cells(document, table, is_post, site.population, error);
  Attached *attached =
      cells ? attach(&connector->attacher, is_post ? join->receiver : join->sender, site,
                     join->destination, cells, (uint32_t)table->count, table->at, error)
            : nullptr;
  bool ok = attached &&
            (!site.population->detailed ||
             keep_origins(document->graph, table, is_post, attached, error)) &&
            (!table->has_weights || set_weights(document->graph, table, attached, error)) &&
            assign(document, wiring, attached->group, attached->prototype->root, nullptr, error) &&
            (table->kind == ROWS_PAIRS || attach_peer(document, attached, nullptr, error));
  return ok ? attached : nullptr;
}

static bool connect_pairs(Connector *connector, const Wiring *wiring, GError **error) {
  Attached *pre = attach_end(connector, wiring, false, error);
  Attached *post = pre ? attach_end(connector, wiring, true, error) : nullptr;
  return post && attach_peer(connector->document, pre, post, error) &&
         attach_peer(connector->document, post, pre, error);
}

/* Finds where the events arrive: at a new synapse each, or at the cell itself. */
static const Instance *aim(Connector *connector, const Wiring *wiring, Projection *projection,
                           GError **error) {
  const Place to = wiring->join.to;
  if (wiring->join.receiver) {
    const Attached *synapses = attach_end(connector, wiring, true, error);
    projection->target = synapses ? synapses->group : nullptr;
    return synapses ? synapses->prototype->root : nullptr;
  }
  Document *document = connector->document;
  projection->target = to.population->group;
  projection->targets = read_cells(document, wiring->table, true, to.population, error);
  bool ok = projection->targets &&
            assign(document, wiring, to.population->group, to.instance, projection->targets, error);
  return ok ? to.instance : nullptr;
}

static bool connect_events(Connector *connector, const Wiring *wiring, GError **error) {
  Graph *graph = connector->document->graph;
  const RowTable *table = wiring->table;
  const Join *join = &wiring->join;
  g_assert(join->from.population);
  Projection projection = {table->at, join->from.population->group, .count = (uint32_t)table->count,
                           .name = wiring->name};
  const Instance *target = aim(connector, wiring, &projection, error);
  const Node *in =
      target ? type_require_port(target->type, join->target_port, "in", table->at, error) : nullptr;
  const Node *out =
      in ? type_require_port(join->from.instance->type, join->source_port, "out", table->at, error)
         : nullptr;
  if (!out || !read_delays(connector->document, table, &projection, error) ||
      !(projection.sources =
            read_cells(connector->document, table, false, join->from.population, error)))
    return false;
  projection.source_port = prototype_port(join->from.instance, out);
  projection.target_port = prototype_port(target, in);
  list_add(graph->arena, &graph->projections,
           arena_copy(graph->arena, &projection, sizeof projection));
  return true;
}

static bool connect_piece(Connector *connector, const Wiring *wiring, GError **error) {
  RowTable *table = wiring->table;
  bool ok = table->kind == ROWS_PAIRS    ? connect_pairs(connector, wiring, error)
            : table->kind == ROWS_EVENTS ? connect_events(connector, wiring, error)
                                         : attach_end(connector, wiring, true, error) != nullptr;
  if (table->kind != ROWS_INPUTS)
    connector->document->graph->synapse_count += table->count;
  row_table_clear(table);
  return ok;
}

static bool connect_wiring(Connector *connector, const Wiring *wiring, GError **error) {
  const Population *from = wiring->join.from.population, *to = wiring->join.to.population;
  List pieces = {};
  if (!to->detailed && !(from && from->detailed))
    return connect_piece(connector, wiring, error);
  if (!wiring_split(connector->document, wiring, &pieces, error))
    return false;
  FOR_EACH (const Wiring, piece, pieces)
    if (!connect_piece(connector, piece, error))
      return false;
  return true;
}

static bool resolve_end(Document *document, Instance *scope, const TableEnd *end, Position at,
                        Place *place, const Component **component, GError **error) {
  if (!end->population)
    return FAIL_MODEL(error, at, "a cell must be given as population[index]");
  if (!place_search(scope, end->population, at, place, error))
    return false;
  Population *population = place_population(place);
  if (!population)
    return FAIL_MODEL(error, at, "'%s' is not a population", end->population);
  *place = place_of_cell(population, 0);
  const char *id = place->instance->component->id;
  if (end->part && !end->by_position && !strchr(end->part, '/') && g_strcmp0(end->part, id) != 0 &&
      !instance_child(place->instance, end->part))
    graph_notice(document->graph, at, "the cells of '%s' are '%s', which is taken for '%s'",
                 end->population, id, end->part);
  else if (end->part && !place_follow(place, end->part, at, error))
    return false;
  if (place->attached || place->population != population)
    return FAIL_UNSUPPORTED(error, at, "a connection must end on a cell or a part of one");
  at = end->component_at.file ? end->component_at : at;
  return !end->component || (*component = component_named(document, end->component, at, error));
}

static bool connect_table(Connector *connector, Instance *scope, RowTable *table, GError **error) {
  Document *document = connector->document;
  Wiring wiring = {table,
                   {.destination = table->destination,
                    .source_port = table->pre.port,
                    .target_port = table->post.port},
                   scope->component->id};
  Join *join = &wiring.join;
  if (table->kind == ROWS_INSTANCES || table->count == 0)
    return true;
  if (table->kind != ROWS_INPUTS &&
      !resolve_end(document, scope, &table->pre, table->at, &join->from, &join->sender, error))
    return false;
  return resolve_end(document, scope, &table->post, table->at, &join->to, &join->receiver, error) &&
         connect_wiring(connector, &wiring, error);
}

static bool same_site(Place a, Place b) {
  return a.population == b.population && a.instance == b.instance;
}

static Wiring *wiring_for(Connector *connector, const Join *join) {
  FOR_EACH (Wiring, wiring, connector->pending)
    if (wiring->join.element == join->element && same_site(wiring->join.from, join->from) &&
        same_site(wiring->join.to, join->to))
      return wiring;
  Arena *arena = connector->document->arena;
  const RowTable shape = {join->is_tunnel ? ROWS_PAIRS : ROWS_EVENTS,
                          join->base->component->node->at, .pre.by_position = true,
                          .post.by_position = true};
  const Wiring wiring = {row_table_add(connector->document, &(Node){}, shape), *join,
                         join->base->component->id};
  Wiring *added = arena_copy(arena, &wiring, sizeof wiring);
  list_add(arena, &connector->pending, added);
  return added;
}

static bool add_join(const Join *join, void *connector, GError **error) {
  const Position at = join->base->component->node->at;
  if (!join->from.population || !join->to.population || join->from.attached || join->to.attached)
    return FAIL_UNSUPPORTED(error, at, "a connection must join cells or parts of them");
  const Row row = {
      {join->from.cell, 0, 0.5F}, {join->to.cell, 0, 0.5F}, 1, join->delay, .line = at.line};
  return row_table_append(wiring_for(connector, join)->table, row, error);
}

static bool connect_instance(Connector *connector, Instance *instance, GError **error) {
  if (instance->population && instance->population->is_holder)
    return true;
  connector->pending.count = 0;
  if (!rules_connect(&connector->attacher, instance, error) ||
      !feeds_connect(connector->document, instance, error) ||
      !structure_join(connector->document, instance, add_join, connector, error))
    return false;
  FOR_EACH (const Wiring, wiring, connector->pending)
    if (!connect_wiring(connector, wiring, error))
      return false;
  FOR_EACH (Instance, child, instance->children) {
    GError *fault = nullptr;
    connect_instance(connector, child, &fault);
    if (!faults_pass_over(connector->document, child->component->id, fault, error))
      return false;
  }
  FOR_EACH (RowTable, table, instance->component->node->row_tables) {
    GError *fault = nullptr;
    connect_table(connector, instance, table, &fault);
    if (!faults_pass_over(connector->document, table->post.component, fault, error))
      return false;
  }
  return true;
}

bool connect_network(Document *document, Instance *root, GError **error) {
  g_autoptr(GHashTable) prototypes =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  return connect_instance(&(Connector){{document, prototypes}, document, {}}, root, error);
}
