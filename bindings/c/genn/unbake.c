/* Hands baked synapses over to tasks, which read their arrays in every step. */
#include "bindings/c/genn/genn.h"

#include <math.h>

typedef struct {
  const Synapses *synapses;
  uint32_t step; /* the latest */
  double dt;
  Projection listed;
  double *flags, *pending; /* by slot and cell */
} Flight;

static uint32_t first_from(const Projection *listed, uint32_t source) {
  uint32_t low = 0;
  for (uint32_t high = listed->count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (listed->sources[middle] < source)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* A spike is still on the axon, where a task will find it, or else on the dendrites or over. */
static void follow(uint32_t cell, uint32_t step, void *user) {
  const Flight *flight = user;
  const Synapses *synapses = flight->synapses;
  const Projection *listed = &flight->listed;
  const Neurons *pre = synapses->ends[PRE];
  const uint32_t age = flight->step - step;
  if (age < pre->slots)
    flight->flags[(size_t)(step % pre->slots) * pre->size + cell] = 1;
  if (age <= synapses->delays[PRE] || age > synapses->delays[PRE] + synapses->dendritic_slots)
    return;
  for (uint32_t i = first_from(listed, cell); i < listed->count && listed->sources[i] == cell;
       i++) {
    const uint32_t due = step + 1 + (uint32_t)rint(listed->delays[i] / flight->dt);
    if (due > flight->step)
      flight->pending[(size_t)(due % synapses->dendritic_slots) * synapses->ends[POST]->size +
                      listed->targets[i]] += listed->weights[i];
  }
}

static bool carry_flight(clsnn_genn *genn, const Synapses *synapses, GError **error) {
  g_autoptr(Graph) scratch = graph_new();
  const Events *spikes = &synapses->ends[PRE]->spikes;
  const Region *arriving = synapses->receiver->arriving;
  Flight flight = {
      synapses, genn->session.step, genn->session.graph->recording.dt,
      .flags = graph_array(scratch, (size_t)region_count(spikes->flags), sizeof(double), "spikes",
                           error),
      graph_array(scratch, (size_t)region_count(arriving), sizeof(double), "spikes", error)};
  if (!flight.flags || !flight.pending ||
      !wiring_list(genn, synapses, scratch, &flight.listed, error))
    return false;
  log_visit(&genn->log, spikes, follow, &flight);
  return region_write(genn, spikes->flags, flight.flags, error) &&
         region_add(genn, arriving, flight.pending, error);
}

static bool recompile(clsnn_genn *genn, GError **error) {
  clsnn_simulation *session = &genn->session;
  Graph *graph = genn_compile(genn->model, session->graph->seed, false, error);
  if (!graph)
    return false;
  session_close(session);
  graph_free(session->graph);
  session->graph = graph;
  return regions_allocate(genn, error) && genn_load_tasks(genn, error);
}

bool genn_unbake(clsnn_genn *genn, GError **error) {
  g_autoptr(GPtrArray) baked = g_ptr_array_new();
  bool ok = !genn_is_built(genn) || mirrors_move(genn, false, error);
  FOR_EACH (Synapses, synapses, genn->model->synapses) {
    ok = ok && wiring_undefer(genn, synapses, error);
    if (synapses->is_baked)
      g_ptr_array_add(baked, synapses);
    synapses->is_baked = synapses->is_deferred = false;
  }
  ok = ok && recompile(genn, error);
  for (unsigned i = 0; ok && genn->session.step > 0 && i < baked->len; i++)
    ok = carry_flight(genn, baked->pdata[i], error);
  genn->session.is_spent = !ok;
  return ok;
}

bool genn_edit(clsnn_genn *genn, Synapses *synapses, GError **error) {
  if (synapses->is_baked && genn_is_built(genn))
    return genn_unbake(genn, error);
  synapses->is_deferred = false;
  return true;
}
