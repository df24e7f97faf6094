#include "codegen/emit/source.h"

#include "codegen/emit/feeds.h"
#include "codegen/emit/settings.h"
#include "codegen/emit/step.h"
#include "codegen/emit/tape.h"
#include "codegen/emit/task.h"
#include "codegen/synapses/learner.h"
#include "codegen/synapses/sheaf.h"

/* Synapses stay in a CPU's nearer caches up to this size. */
enum { CACHED_BYTES = 1 << 20 };

/* 0 if it holds for none of `all`, 1 if for each, and else 2. */
static unsigned prevalence(unsigned some, unsigned all) {
  return some == 0 ? 0 : some == all ? 1 : 2;
}

static void emit_bundle_settings(GString *source, const Plan *plan) {
  unsigned forms[BUNDLE_REGENERATED + 1] = {}, shorts = 0, weighted = 0;
  double bytes = 0;
  FOR_EACH (const Sheaf, sheaf, plan->bundles) {
    const Bundle *bundle = &sheaf->bundle;
    forms[bundle->form]++;
    bytes += sheaf->size;
    shorts += bundle->form == BUNDLE_ROWS && bundle->is_short;
    weighted += bundle->form == BUNDLE_ROWS && bundle->has_weights;
  }
  define(source, "LESSONS", plan->lessons);
  define(source, "STORES", plan->stores);
  define(source, "WARMS", bytes > CACHED_BYTES);
  define(source, "MASKS", forms[BUNDLE_MASKS] > 0);
  define(source, "REGENERATES", forms[BUNDLE_REGENERATED] > 0);
  define(source, "SHORT_TARGETS", prevalence(shorts, forms[BUNDLE_ROWS]));
  define(source, "OWN_WEIGHTS", prevalence(weighted, forms[BUNDLE_ROWS]));
}

/* What every kernel begins with, after its own settings. */
static void emit_prelude(GString *source, const Target *target, unsigned group_size,
                         bool has_heap) {
  define(source, "SINGLE", target->single_precision);
  define(source, "GPU", target->is_gpu);
  define(source, "HAS_FMA", target->has_fma);
  define(source, "LONG_ATOMICS", target->has_long_atomics);
  define(source, "GROUP_SIZE", group_size);
  define(source, "HEAP", has_heap);
  include(source, "protocol.cl");
  include(source, "prelude.cl");
  if (has_heap) {
    define(source, "COPIES", sum_copies(target));
    include(source, "heap.cl");
  }
}

static void emit_maths(GString *source, unsigned width, bool has_heap) {
  use_width(source, width);
  include(source, "vectors.cl");
  include(source, "random.cl");
  include(source, "exponential.cl");
  include(source, "apart.cl");
  if (has_heap) {
    include(source, "whole.cl");
    include(source, "regions.cl");
  }
}

static void emit_settings(GString *source, const Plan *plan) {
  const Target *target = &plan->target;
  define(source, "SINGLE_STEPS", plan->program->launch.window == 1);
  define(source, "QUEUE_SIZE", plan->queue_size);

  define(source, "EVENTS", plan->has_events);
  define(source, "PEERS", plan->has_peers);
  define(source, "VARIANTS", plan->graph->recording.seeds != nullptr);

  define(source, "WIDE_INPUTS", plan->has_wide_inputs);
  const Launch *launch = &plan->program->launch;
  define(source, "NEAR_INPUTS", launch->near_slots > 0);
  define(source, "FAR_INPUTS", launch->near_slots > 0 && launch->near_slots < launch->slots);
  define(source, "PUSHES", plan->pushes);
  if (target->is_gpu)
    define(source, "GUESTS", launch->guest_size > 0);
  define(source, "CABLES", plan->forests.count > 0);
  define(source, "LOCAL_NODES", plan->has_local_nodes);
  define(source, "WIDEST", target->vector_width);
  define_suffix(source, "WIDE", "", target->vector_width);
  g_string_append_printf(source, "#define FENCE() %s\n",
                         target->fence ? target->fence : "mem_fence(CLK_GLOBAL_MEM_FENCE)");
}

/* STAGES has a bit for each that has work. */
static void emit_stages(GString *source, const Plan *plan) {
  define(source, "HELPERS", plan->has_helpers);
  if (!plan->has_helpers)
    return;
  unsigned stages = emit_feed_list(source, plan);
  FOR_EACH (const Task, task, plan->graph->tasks)
    stages |= task->stage < STEP_STAGES ? 1U << task->stage : 0;
  define(source, "STAGES", stages);
}

/* Defines `macro`(DO) as DO(0) DO(1) and so on. */
static void define_list(GString *source, const char *macro, unsigned count) {
  g_string_append_printf(source, "#define %s(DO)", macro);
  for (unsigned i = 0; i < count; i++)
    g_string_append_printf(source, " DO(%u)", i);
  g_string_append_c(source, '\n');
}

static void define_kinds(GString *source, const char *macro, const Plan *plan, bool are_cables) {
  g_string_append_printf(source, "#define %s(DO)", macro);
  FOR_EACH (const Kind, kind, plan->kinds)
    if (kind->is_cable == are_cables)
      g_string_append_printf(source, " DO(%u)", kind_index);
  g_string_append_c(source, '\n');
}

static void emit_kinds(GString *source, const Plan *plan) {
  FOR_EACH (const Kind, kind, plan->kinds) {
    emit_kind(source, plan, kind, "_", kind_index);
    if (kind->is_cable)
      emit_ask(source, &plan->target, kind->tape);
    include(source, "tile.cl");
    include(source, kind->is_cable ? "compartments.cl" : "points.cl");
    emit_clusters(source, plan, kind);
  }
  FOR_EACH (const Learner, learner, plan->learners) {
    emit_kind(source, plan, &learner->kind, "_learner", learner_index);
    include(source, "learning.cl");
  }
  emit_feeds(source, plan);
  define_kinds(source, "EACH_POINT_KIND", plan, false);
  define_kinds(source, "EACH_CABLE_KIND", plan, true);
  define_list(source, "EACH_LEARNER", plan->learners.count);
  define_list(source, "EACH_STORE", plan->stores);
}

static void emit_tasks(GString *source, const Target *target, const List *mechanisms) {
  include(source, "worker.cl");
  FOR_EACH (const Mechanism, mechanism, *mechanisms) {
    define_suffix(source, "TASK", "_", mechanism_index);
    define(source, "HAS_ITEMS", ((const List *)mechanism->handlers.items[0])->count > 0);
    emit_task(source, target, mechanism);
    include(source, "task.cl");
  }
  define_list(source, "EACH_TASK", mechanisms->count);
  include(source, "work.cl");
}

char *emit_source(const Plan *plan) {
  const List tasks = task_mechanisms(plan->arena, plan->graph,
                                     plan->target.is_gpu && !plan->has_helpers ? 0 : STEP_STAGES);
  GString *source = g_string_new(nullptr);
  define(source, "HAS_TASKS", tasks.count > 0);
  emit_settings(source, plan);
  emit_stages(source, plan);
  emit_bundle_settings(source, plan);
  emit_prelude(source, &plan->target, plan->program->group_size, plan->graph->has_heap);
  include(source, "owner.cl");
  if (plan->channels.count > 0)
    include(source, "conduit.cl");
  if (plan->has_helpers)
    include(source, "helpers.cl");
  include(source, "inputs.cl");
  include(source, "bundles.cl");
  include(source, "lessons.cl");
  include(source, plan->target.is_gpu ? "exchange_gpu.cl" : "exchange_cpu.cl");
  for (unsigned width = 1;; width = plan->target.vector_width) {
    emit_maths(source, width, plan->graph->has_heap);
    include(source, "lanes.cl");
    if (plan->channels.count > 0) {
      include(source, "stencil.cl");
      include(source, "feeds.cl");
    }
    if (plan->forests.count > 0)
      include(source, "solver.cl");
    if (width == plan->target.vector_width)
      break;
  }
  emit_kinds(source, plan);
  if (plan->forests.count > 0)
    include(source, "forests.cl");
  if (tasks.count > 0) {
    use_width(source, 1);
    emit_tasks(source, &plan->target, &tasks);
  }
  include(source, "stages.cl");
  include(source, "advance.cl");
  if (plan->program->launch.taps > 0)
    include(source, "weigh.cl");
  if (plan->has_rules) {
    use_width(source, 1);
    include(source, "wiring_rows.cl");
    include(source, "rules.cl");
    include(source, "wiring.cl");
  }
  if (plan->program->leap)
    emit_leap(source, plan);
  return g_string_free(source, FALSE);
}

char *emit_task_source(const List *mechanisms, const Target *target, unsigned group_size) {
  GString *source = g_string_new(nullptr);
  emit_prelude(source, target, group_size, true);
  emit_maths(source, 1, true);
  emit_tasks(source, target, mechanisms);
  return g_string_free(source, FALSE);
}
