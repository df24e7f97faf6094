/* Keeps the device in step with the graph: plans, builds, and moves values to and fro. */
#include "bindings/c/internal.h"
#include "lib/runtime/wiring.h"

#include <string.h>

/* The host keeps the reals and the words, which tell where the constants are. */
enum { KEPT_BUFFERS = BUFFER_WORDS + 1 };

static void build_free(Build *build) {
  engine_close(&build->engine);
  codegen_free(build->plan);
  program_free(build->program);
  *build = (Build){};
}

void session_close(clsnn_simulation *simulation) {
  build_free(&simulation->build);
  if (simulation->heap == &simulation->own_heap)
    heap_close(g_steal_pointer(&simulation->heap));
  simulation->reals = REALS_UNSTARTED;
  simulation->is_outdated = false;
}

/* An event must mean the same on every rank. */
static bool agree_on_events(Ranks *ranks, Launch *launch, GError **error) {
  int64_t shift = -(int64_t)launch->count_shift;
  const bool ok = ranks_least(ranks, &shift, error);
  launch->count_shift = (uint32_t)-shift;
  return ok;
}

static bool plan(clsnn_simulation *simulation, const Plan *former, Build *build, GError **error) {
  gint64 since = g_get_monotonic_time();
  Target target;
  if (!session_choose(simulation, &target, error))
    return false;
  build->program = g_new0(Program, 1);
  build->plan = codegen_plan(simulation->graph, target, former, build->program, error);
  simulation_lap(simulation, CLSNN_COMPILE_SECONDS, &since);
  if (!build->plan || !agree_on_events(&simulation->ranks, &build->program->launch, error))
    build_free(build);
  return build->plan != nullptr;
}

bool session_plan(clsnn_simulation *simulation, GError **error) {
  if (simulation->is_outdated && simulation->step == 0)
    session_close(simulation);
  return simulation->build.program || plan(simulation, nullptr, &simulation->build, error);
}

static bool move_in_heap(void *heap, unsigned region, uint64_t offset, Contents contents,
                         bool to_device, GError **error) {
  return heap_move_at(heap, region, offset, contents, to_device, error);
}

/* A plan that takes over in mid-run keeps the heap. */
static bool open_heap(clsnn_simulation *simulation, const Build *build, GError **error) {
  if (simulation->heap || !simulation->graph->has_heap)
    return true;
  simulation->heap = &simulation->own_heap;
  return heap_open(simulation->heap, simulation->device, codegen_target(build->plan),
                   simulation->graph->seed, error) &&
         feeder_reserve(simulation->heap, &simulation->ranks, build->program, error) &&
         codegen_fill_heap(build->plan, &(HeapAccess){move_in_heap, simulation->heap}, error);
}

static bool fill(clsnn_simulation *simulation, Build *build, gint64 *since, GError **error) {
  if (!open_heap(simulation, build, error))
    return false;
  simulation_lap(simulation, CLSNN_BUILD_SECONDS, since);
  build->engine.heap = simulation->heap;
  if (!engine_open(&build->engine, simulation->device, build->program, error))
    return false;
  simulation_lap(simulation, CLSNN_COMPILE_SECONDS, since);
  return codegen_build(build->plan, error) && live_start(build->plan, simulation->trial, error);
}

/* An empty launch has the driver finish compiling, so that the cache gets the final code. */
static bool load(clsnn_simulation *simulation, Build *build, gint64 *since, GError **error) {
  const Recording *recording = &simulation->graph->recording;
  Engine *engine = &build->engine;
  uint64_t synapses = 0;
  if (!engine_load(engine, recording->is_open ? INT32_MAX : recording->steps,
                   build->plan ? KEPT_BUFFERS : 0, error) ||
      (build->program->job_count > 0 && !wiring_run(engine, &synapses, error)))
    return false;
  int64_t most_bytes = -(int64_t)(engine->bytes + simulation->own_heap.used);
  if (!ranks_add(&simulation->ranks, &synapses, 1, true, error) ||
      !ranks_least(&simulation->ranks, &most_bytes, error))
    return false;
  simulation->numbers[CLSNN_SYNAPSES] = (double)(synapses + build->program->listed_synapses);
  simulation->numbers[CLSNN_DEVICE_BYTES] = (double)-most_bytes;
  simulation_lap(simulation, CLSNN_BUILD_SECONDS, since);
  if (!engine_start(engine, SCHEDULE_FREE, 0, 0, 0, error) || !engine_wait(engine, error))
    return false;
  cache_save(&engine->built);
  if (!ranks_meet(&simulation->ranks, error))
    return false;
  simulation_lap(simulation, CLSNN_COMPILE_SECONDS, since);
  build->pace = pace_new(build->program, simulation->device->is_gpu);
  return build->is_loaded = true;
}

static bool build_first(clsnn_simulation *simulation, bool is_last, GError **error) {
  gint64 since = g_get_monotonic_time();
  Build *build = &simulation->build;
  const bool is_filled = fill(simulation, build, &since, error);
  if (is_last && simulation->graph->recording.matrices.count == 0)
    g_clear_pointer(&build->plan, codegen_free);
  if (!is_filled || !load(simulation, build, &since, error)) {
    session_close(simulation);
    return false;
  }
  simulation->reals = REALS_EQUAL;
  return true;
}

static bool pass_buffer(Build *to, Build *from, unsigned buffer, GError **error) {
  Contents *contents = &from->program->buffers[buffer];
  const bool ok = engine_fetch(&from->engine, buffer, error) &&
                  engine_send(&to->engine, buffer, *contents, error);
  g_clear_pointer(&contents->data, g_free);
  return ok;
}

static bool take_over(clsnn_simulation *simulation, Build *next, GError **error) {
  Build *former = &simulation->build;
  if (!plan(simulation, former->plan, next, error))
    return false;
  gint64 since = g_get_monotonic_time();
  bool ok = fill(simulation, next, &since, error) &&
            engine_fetch(&former->engine, BUFFER_INPUTS, error) &&
            live_carry(next->plan, former->plan, error) && load(simulation, next, &since, error) &&
            pass_buffer(next, former, BUFFER_MAIL, error) &&
            pass_buffer(next, former, BUFFER_HISTORIES, error);
  for (unsigned i = 0; ok && i < next->program->lessons; i++)
    ok = pass_buffer(next, former, BUFFER_FIRST_STORE + i, error);
  if (ok)
    engine_resume(&next->engine, &former->engine);
  return ok && ranks_meet(&simulation->ranks, error);
}

static bool fetch_reals(clsnn_simulation *simulation, GError **error) {
  if (simulation->reals != REALS_OLDER)
    return true;
  if (!engine_fetch(&simulation->build.engine, BUFFER_REALS, error))
    return false;
  simulation->reals = REALS_EQUAL;
  return true;
}

/* A failure leaves the former build as it was. */
static bool build_again(clsnn_simulation *simulation, GError **error) {
  Build next = {};
  if (!fetch_reals(simulation, error) || !take_over(simulation, &next, error)) {
    build_free(&next);
    return false;
  }
  build_free(&simulation->build);
  simulation->build = next;
  simulation->is_outdated = false;
  simulation->reals = REALS_EQUAL;
  return true;
}

bool session_check(const clsnn_simulation *simulation, GError **error) {
  return !simulation->is_spent ||
         FAIL(error, ERROR_ARGUMENT, "the simulation has ended; reset it to run it again");
}

static bool catch_up(clsnn_simulation *simulation, bool is_last, GError **error) {
  if (!session_check(simulation, error) || !session_plan(simulation, error))
    return false;
  if (!simulation->build.is_loaded)
    return build_first(simulation, is_last, error);
  if (simulation->is_outdated)
    return build_again(simulation, error);
  if (simulation->reals != REALS_UNSTARTED)
    return true;
  if (!live_start(simulation->build.plan, simulation->trial, error))
    return false;
  simulation->reals = REALS_NEWER;
  return true;
}

bool session_fetch(clsnn_simulation *simulation, GError **error) {
  return catch_up(simulation, false, error) && fetch_reals(simulation, error);
}

bool session_send(clsnn_simulation *simulation, bool is_last, GError **error) {
  Build *build = &simulation->build;
  if (!catch_up(simulation, is_last, error) ||
      (simulation->reals == REALS_NEWER &&
       !engine_send(&build->engine, BUFFER_REALS, build->program->buffers[BUFFER_REALS], error)))
    return false;
  if (simulation->reals == REALS_NEWER)
    simulation->reals = REALS_EQUAL;
  return true;
}

bool session_list(clsnn_simulation *simulation, Feed *matrix, GError **error) {
  return matrix_make_room(simulation->graph->arena, matrix, error) &&
         catch_up(simulation, false, error) &&
         codegen_list_matrix(simulation->build.plan, matrix,
                             &(HeapAccess){move_in_heap, simulation->heap}, simulation->step,
                             error) &&
         ranks_add(&simulation->ranks, (void *)matrix->matrix.listed->weights,
                   matrix->matrix.listed->count, true, error);
}

bool session_note(clsnn_simulation *simulation, const Pick *pick, GError **error) {
  const Plan *built = simulation->build.plan;
  simulation->is_outdated = simulation->is_outdated || (built && !live_holds(built, pick));
  if (simulation->step == 0)
    simulation->reals = REALS_UNSTARTED;
  if (simulation->step == 0 || simulation->is_outdated)
    return true;
  if (!fetch_reals(simulation, error))
    return false;
  live_refill(built, pick->group);
  simulation->reals = REALS_NEWER;
  return true;
}

clsnn_status clsnn_kernel_source(clsnn_simulation *simulation, const char **source,
                                 clsnn_error **error) {
  GError *failure = nullptr;
  *source = session_plan(simulation, &failure) ? simulation->build.program->source : nullptr;
  return conclude(simulation, failure, error);
}

/* Synapses that have learned are drawn again. */
clsnn_status clsnn_reset(clsnn_simulation *simulation, uint64_t trial, clsnn_error **error) {
  GError *failure = nullptr;
  Build *build = &simulation->build;
  close_files(simulation);
  if (simulation->is_spent || !build->is_loaded || build->program->lessons > 0 ||
      build->program->changes_heap || !engine_rewind(&build->engine, &failure))
    session_close(simulation);
  simulation->reals = REALS_UNSTARTED;
  simulation->is_spent = false;
  simulation->step = simulation->graph->recording.first_step = 0;
  simulation->trial = trial;
  memset(simulation->spikes, 0, simulation->graph->recording.train_count * sizeof(uint64_t));
  simulation->numbers[CLSNN_TIME] = simulation->numbers[CLSNN_SPIKES] = 0;
  simulation->numbers[CLSNN_START_TIME] = 0;
  return conclude(simulation, failure, error);
}
