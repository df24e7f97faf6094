/* Fills the bundles of listed connections, and writes the jobs that draw the others. */
#include "codegen/synapses/jobs.h"
#include "codegen/synapses/learner.h"
#include "codegen/synapses/sheaf.h"

#include <math.h>

typedef struct {
  const Plan *plan;
  const Bundle *bundle;
  unsigned number;
  uint8_t *store;
  Tap *taps; /* of the projection that is being stored */
} Sorter;

/* The entry after the start of a synapse's row, and its target. */
static uint32_t *row_end(const Sorter *sorter, const Synapse *synapse, uint32_t *target) {
  const Plan *plan = sorter->plan;
  const uint32_t owner = plan->pushes ? 0 : synapse_tile(synapse)->owner;
  const Address address =
      address_in(sorter->bundle, synapse->sources->base + synapse->source_position, synapse->delay,
                 synapse_input(synapse), plan->shares[owner].input_count);
  *target = address.target;
  return (uint32_t *)sorter->store + (size_t)address.source * plan->program->launch.parts + owner +
         1;
}

static void count_synapse(const Synapse *synapse, void *sorter) {
  uint32_t target = 0;
  if (synapse_tile(synapse))
    ++*row_end(sorter, synapse, &target);
}

static void store_synapse(const Synapse *synapse, void *user) {
  const Sorter *sorter = user;
  const Bundle *bundle = sorter->bundle;
  uint32_t target = 0;
  if (!synapse_tile(synapse))
    return;
  const uint32_t i = (*row_end(sorter, synapse, &target))++;
  void *targets = sorter->store + bundle->targets, *weights = sorter->store + bundle->weights;
  if (bundle->is_short)
    ((uint16_t *)targets)[i] = (uint16_t)target;
  else
    ((uint32_t *)targets)[i] = target;
  if (bundle->has_weights && sorter->plan->has_wide_inputs)
    ((int64_t *)weights)[i] = synapse_fixed_weight(synapse);
  else if (bundle->has_weights)
    ((int32_t *)weights)[i] = (int32_t)synapse_fixed_weight(synapse);
  if (sorter->taps)
    sorter->taps[synapse->connection] = (Tap){sorter->number, i, synapse_tile(synapse)->owner};
}

static bool sort_on_host(const Plan *plan, unsigned number, GError **error) {
  const Sheaf *sheaf = plan->bundles.items[number];
  Contents *buffer = &plan->program->buffers[BUFFER_FIRST_STORE + number];
  Sorter sorter = {plan, &sheaf->bundle, number,
                   .store = buffer->data = try_alloc(buffer->size, 1, "synapses", error)};
  if (!sorter.store)
    return false;
  FOR_EACH (const Strand, strand, sheaf->strands)
    strand_visit(plan, strand, count_synapse, &sorter);
  /* Entry r + 1 becomes the start of row r, and storing that row moves it on to its end. */
  uint32_t *starts = buffer->data, start = 0;
  for (size_t row = 1; row < sheaf->bundle.targets / sizeof *starts; row++) {
    const uint32_t count = starts[row];
    starts[row] = start;
    start += count;
  }
  FOR_EACH (const Strand, strand, sheaf->strands) {
    sorter.taps = sheaf->learner ? taps_of(plan, plan->graph->projections.items[strand->projection])
                                 : nullptr;
    strand_visit(plan, strand, store_synapse, &sorter);
  }
  return true;
}

typedef struct {
  const Plan *plan;
  JobTables tables;
  GHashTable *places; /* by group */
  GArray *jobs;
} JobWriter;

/* Where the owner and input of each target are in the tables. Rules onto one group share them. */
static uint32_t places_of(JobWriter *writer, Synapse *synapse) {
  const Group *target = synapse->projection->target;
  GArray *values = writer->tables.values;
  void *first = nullptr;
  if (g_hash_table_lookup_extended(writer->places, target, nullptr, &first))
    return GPOINTER_TO_UINT(first);
  g_hash_table_insert(writer->places, (void *)target, GUINT_TO_POINTER(values->len));
  for (uint32_t i = 0; i < target->count; i++) {
    synapse_aim(writer->plan, synapse, i);
    const Tile *tile = synapse_tile(synapse);
    const int64_t place = tile ? (int64_t)tile->owner << 32 | synapse_input(synapse) : ELSEWHERE;
    g_array_append_val(values, place);
  }
  return values->len - target->count;
}

static void add_job(JobWriter *writer, unsigned number, const Strand *strand) {
  const Plan *plan = writer->plan;
  const Projection *projection = plan->graph->projections.items[strand->projection];
  Bundle *bundle = &plan->program->bundles[number];
  Synapse synapse = synapse_of(plan, projection);
  synapse_aim(plan, &synapse, 0);
  const double unit = synapse.table->is_weighted ? synapse.table->scales[synapse.population] : 0;
  Job job = job_for(plan->graph, strand->projection, unit, &writer->tables);
  job_take(&job, projection->rule, strand->first, strand->sources);
  const Range own = own_targets(plan, projection);
  job_aim(&job, own.first, own.end);
  job.places = places_of(writer, &synapse);
  job.bundle = number;
  job.source_origin = synapse.sources->base + synapse.first_source;
  job.longest_delay = delays_of(plan, projection).most;
  g_array_append_val(writer->jobs, job);
  if (bundle->form == BUNDLE_REGENERATED) {
    bundle->job = writer->tables.values->len;
    g_array_append_vals(writer->tables.values, &job, sizeof job / sizeof(int64_t));
  }
}

static void write_jobs(const Plan *plan) {
  g_autoptr(Arena) arena = arena_new();
  Program *program = plan->program;
  JobWriter writer = {plan, job_tables_new(arena), arena_map(arena),
                      g_array_new(FALSE, FALSE, sizeof(Job))};
  FOR_EACH (const Sheaf, sheaf, plan->bundles) {
    if (sheaf->is_drawn)
      FOR_EACH (const Strand, strand, sheaf->strands)
        add_job(&writer, sheaf_index, strand);
  }
  program->job_count = writer.jobs->len;
  program->jobs = (Job *)g_array_free(writer.jobs, FALSE);
  program->buffers[BUFFER_TABLES].size = writer.tables.values->len * sizeof(int64_t);
  program->buffers[BUFFER_TABLES].data = g_array_steal(writer.tables.values, nullptr);
}

static uint64_t listed_count(const Graph *graph) {
  uint64_t count = graph->synapse_count;
  FOR_EACH (const Projection, projection, graph->projections)
    count -= projection->rule ? (uint64_t)llrint(projection->rule->count.mean) : 0;
  return count;
}

bool plan_synapses(Plan *plan, GError **error) {
  Program *program = plan->program;
  program->bundles = g_new(Bundle, plan->bundles.count);
  FOR_EACH (const Sheaf, sheaf, plan->bundles) {
    Bundle *bundle = &program->bundles[sheaf_index];
    *bundle = sheaf->bundle;
    bundle->learner = (uint32_t)list_find(&plan->learners, sheaf->learner);
    bundle->constants = sheaf->learner ? sheaf->learner->constants : 0;
    if (sheaf_index < plan->stores)
      program->buffers[BUFFER_FIRST_STORE + sheaf_index].size = (size_t)sheaf->size;
    if (!sheaf->is_drawn && !sort_on_host(plan, sheaf_index, error))
      return false;
  }
  write_jobs(plan);
  program->listed_synapses = listed_count(plan->graph);
  const size_t size = plan->bundles.count * sizeof(Bundle);
  program->buffers[BUFFER_BUNDLES] = (Contents){g_memdup2(program->bundles, size), size};
  return true;
}
