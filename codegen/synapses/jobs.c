#include "codegen/synapses/jobs.h"

#include <math.h>

/* A stretch of targets is as long as gives this many connections. */
enum { CONNECTIONS_IN_A_STRETCH = 64, GAP_FRACTION_BITS = 26 };

static const double rounding_offset = 0.500001;

double delay_steps(double delay, double dt) {
  return floor(delay / dt + rounding_offset);
}

unsigned extra_delay(const Group *target) {
  FOR_EACH (const Contribution, contribution, target->contributions)
    if (mechanism_variable(target->host->mechanism, contribution->gathered)->role == ROLE_STATE)
      return 0;
  return 1 + target->mechanism->hears_late;
}

JobTables job_tables_new(Arena *arena) {
  return (JobTables){
      arena_own(arena, g_array_new(FALSE, FALSE, sizeof(int64_t)), (GDestroyNotify)g_array_unref),
      arena_own(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
                (GDestroyNotify)g_hash_table_unref)};
}

/* Sets `*first` to where the table with this key is. True if the caller must now add it. */
static bool is_new(JobTables *tables, char *key, uint32_t *first) {
  void *known = nullptr;
  const bool is_known = g_hash_table_lookup_extended(tables->known, key, nullptr, &known);
  *first = is_known ? GPOINTER_TO_UINT(known) : tables->values->len;
  return g_hash_table_insert(tables->known, key, GUINT_TO_POINTER(*first));
}

/* The table of `value / unit + offset`, times 2^bits and rounded down. */
static uint32_t add_quantiles(JobTables *tables, Distribution d, double unit, double offset,
                              int bits) {
  char *key = g_strdup_printf("%d %a %a %a %a %a %d", d.kind, d.centre, d.spread, d.low, d.high,
                              unit, bits);
  uint32_t first = 0;
  if (!is_new(tables, key, &first))
    return first;
  for (int side = 0; side < 2; side++) {
    for (int i = 0; i < QUANTILES_ON_A_SIDE; i++) {
      const double share = ldexp(1 + (i % 32) / 32.0, i / 32) * RAREST_SHARE;
      const double value = distribution_quantile(&d, side ? 1 - share : share) / unit + offset;
      const int64_t entry = (int64_t)floor(ldexp(bits ? MIN(value, INT32_MAX) : value, bits));
      g_array_append_val(tables->values, entry);
    }
  }
  return first;
}

/* A gap is an exponential draw over -log(1 - p), rounded down. */
static void plan_gaps(const Rule *rule, Job *job, JobTables *tables) {
  const Distribution exponential = {DISTRIBUTION_EXPONENTIAL, 1, 1, 0, INFINITY};
  const double scale = MIN(-1 / log1p(-rule->amount), 0x1p56);
  const int bits = scale > 0 ? 31 - ilogb(scale) : 0;
  job->gaps = add_quantiles(tables, exponential, 1, 0, GAP_FRACTION_BITS);
  job->gap_scale = (uint32_t)ldexp(scale, bits);
  job->gap_shift = (uint32_t)(GAP_FRACTION_BITS + bits);
  job->amount = (uint32_t)MIN(ceil(CONNECTIONS_IN_A_STRETCH / rule->amount), rule->targets);
  job->items = (uint64_t)rule->sources * ((rule->targets - 1) / job->amount + 1);
}

static uint32_t add_locations(JobTables *tables, const Location *locations, uint32_t count) {
  uint32_t first = 0;
  if (is_new(tables, g_strdup_printf("%p", (const void *)locations), &first))
    g_array_append_vals(tables->values, locations, 3 * count);
  return first;
}

static void plan_profile(const Rule *rule, Job *job, JobTables *tables) {
  const Profile *profile = rule->profile;
  job->source_locations = add_locations(tables, profile->sources, rule->sources);
  job->target_locations = add_locations(tables, profile->targets, rule->targets);
  job->profile = tables->values->len;
  job->profile_size = profile->steps->len;
  for (unsigned i = 0; i < profile->steps->len; i++) {
    const ProfileStep step = g_array_index(profile->steps, ProfileStep, i);
    const int64_t entry[] = {step.squared, llrint(step.chance / rule->amount * 0x1p32)};
    g_array_append_vals(tables->values, entry, G_N_ELEMENTS(entry));
  }
}

static void plan_sites(const Sites *sites, Job *job, JobTables *tables) {
  job->sites = tables->values->len;
  job->site_count = sites->count;
  job->per_cell = sites->per_cell;
  for (const Site *site = sites->sites; site < sites->sites + sites->count; site++) {
    const int64_t entry[] = {llrint(site->from * 0x1p32), site->element};
    g_array_append_vals(tables->values, entry, G_N_ELEMENTS(entry));
  }
}

Job job_for(const Graph *graph, unsigned projection, double weight_unit, JobTables *tables) {
  const Projection *described = graph->projections.items[projection];
  const Rule *rule = described->rule;
  const uint64_t seed = graph_seed_of(graph, described->target->variant);
  Job job = {
      .items = (uint64_t)rule_drawn_count(rule),
      .weights = add_quantiles(tables, weight_unit != 0 ? rule->weight : distribution_fixed(1),
                               weight_unit != 0 ? weight_unit : 1, 0.5, 0),
      .delays = add_quantiles(tables, rule->delay, graph->recording.dt, rounding_offset,
                              DELAY_FRACTION_BITS),
      .kind = rule->kind,
      .stream = rule->stream,
      .seed_low = (uint32_t)seed,
      .seed_high = (uint32_t)(seed >> 32),
      .sources = rule->sources,
      .targets = rule->targets,
      .amount = (uint32_t)MIN(rule->amount, UINT32_MAX),
      .skips_self = rule->skips_self,
      .repeats = rule->repeats,
      .extra_delay = extra_delay(described->target),
      .taken = rule->sources,
      .end_target = rule->targets,
  };
  if (rule->kind == RULE_PROBABILITY)
    plan_gaps(rule, &job, tables);
  if (rule->profile)
    plan_profile(rule, &job, tables);
  if (rule->sites)
    plan_sites(rule->sites, &job, tables);
  return job;
}

void job_take(Job *job, const Rule *rule, uint32_t first, uint32_t count) {
  job->first_taken = first;
  job->taken = count;
  if (rule_is_by_source(rule)) {
    job->first_item = job->items / job->sources * first;
    job->items = job->items / job->sources * count;
  }
}

void job_aim(Job *job, uint32_t first, uint32_t end) {
  job->first_target = first;
  job->end_target = end;
  if (job->kind == JOB_IN_DEGREE) {
    job->first_item = (uint64_t)first * job->amount;
    job->items = (uint64_t)(end - first) * job->amount;
  }
}
