/* Steps a GeNN model, and runs its custom updates. */
#include "bindings/c/genn/genn.h"

#include <math.h>

typedef struct {
  clsnn_genn *genn;
  clsnn_progress progress;
  void *user;
  uint32_t first, until;
  Stepping stepping;
} Run;

/* Fixed point cannot hold weights that are not finite, and tasks can. */
static bool project(clsnn_genn *genn, GError **error) {
  Graph *graph = genn->session.graph;
  FOR_EACH (const Synapses, synapses, genn->model->synapses) {
    Projection listed = {.rule = synapses->rule};
    if (!synapses->is_baked)
      continue;
    if (!synapses->is_deferred && !wiring_list(genn, synapses, graph, &listed, error))
      return false;
    for (uint32_t i = 0; i < listed.count; i++)
      if (!isfinite(listed.weights[i]))
        return genn_unbake(genn, error);
    genn_project(graph, synapses, listed);
  }
  return true;
}

static bool build(clsnn_genn *genn, GError **error) {
  clsnn_simulation *session = &genn->session;
  if (!project(genn, error) || !session_send(session, false, error) ||
      !mirrors_move(genn, true, error))
    return false;
  Engine *engine = &session->build.engine;
  for (uint32_t i = 0; i < engine->program->launch.owners; i++)
    engine->progress[i].step = session->step;
  return true;
}

static bool consume(const Chunk *chunk, void *user, GError **error) {
  Run *run = user;
  if (run->progress && !run->stepping.is_stopping)
    run->stepping.is_stopping =
        run->progress((double)(chunk->step - run->first) / (run->until - run->first), run->user) !=
        0;
  return log_add(&run->genn->log, chunk, run->genn->kept_steps, error);
}

static bool run_until(Run *run, GError **error) {
  clsnn_genn *genn = run->genn;
  clsnn_simulation *session = &genn->session;
  run->stepping =
      (Stepping){run->until, NONE, .pace = &session->build.pace, .consume = consume, run};
  session->is_spent = (!genn_is_built(genn) && !build(genn, error)) ||
                      !stepper_run(&session->build.engine, &run->stepping, error) ||
                      !genn_wait(genn, error);
  session->step = run->stepping.until;
  return !session->is_spent &&
         (!run->stepping.is_stopping || FAIL(error, ERROR_CANCELLED, "the run was cancelled"));
}

clsnn_status clsnn_genn_run(clsnn_genn *genn, uint32_t steps, clsnn_progress progress, void *user,
                            clsnn_error **error) {
  GError *failure = nullptr;
  if (steps > INT32_MAX)
    error_set(&failure, ERROR_ARGUMENT, NOWHERE, "a run must end within %d steps", INT32_MAX);
  else if (genn_check(genn, &failure) && steps > genn->session.step)
    run_until(&(Run){genn, progress, user, genn->session.step, .until = steps}, &failure);
  return report(failure, error);
}

/* GeNN's order within a group. */
enum { HOST_CODE, OF_NEURONS, OF_SYNAPSES, OF_CONNECTIONS, TRANSPOSES, PHASES };

static int phase_of(const Update *update) {
  FOR_EACH (const Field, field, update->piece->fields)
    if (field->transposed)
      return TRANSPOSES;
  return update->rewires ? OF_CONNECTIONS : update->shape.synapses ? OF_SYNAPSES : OF_NEURONS;
}

static bool run_update(clsnn_genn *genn, const Update *update, int phase, GError **error) {
  if (phase == HOST_CODE)
    return genn_launch(genn, update->stage - 1, genn->updates, error);
  return phase != phase_of(update) ||
         (genn_launch(genn, update->stage, genn->updates, error) &&
          (!update->rewires || wiring_index_columns(genn, update->rewires, error)));
}

static bool run_group(clsnn_genn *genn, const char *group, GError **error) {
  bool ok = true, is_known = false;
  genn->updates++;
  for (int phase = 0; phase < PHASES; phase++) {
    FOR_EACH (const Update, update, genn->model->updates) {
      is_known |= g_str_equal(update->group, group);
      ok = ok && (!g_str_equal(update->group, group) || run_update(genn, update, phase, error));
    }
  }
  genn->session.is_spent = !ok || !genn_wait(genn, error);
  return !genn->session.is_spent &&
         (is_known ||
          FAIL(error, ERROR_ARGUMENT, "there is no group of custom updates '%s'", group));
}

clsnn_status clsnn_genn_update(clsnn_genn *genn, const char *group, clsnn_error **error) {
  GError *failure = nullptr;
  if (genn_check(genn, &failure))
    run_group(genn, group, &failure);
  return report(failure, error);
}
