/* Finds what each feed reads and adds to, and lowers the synapses of matrices. */
#include "codegen/feeds/channel.h"

#include "codegen/emit/tape.h"
#include "codegen/plan/lower.h"

#include <string.h>

static void add_read(Plan *plan, Channel *channel, const Group *population, unsigned variable) {
  list_add(plan->arena, &channel->reads,
           arena_copy(plan->arena, &(Read){population, variable}, sizeof(Read)));
  plan->usages[population->mechanism->id].is_published[variable] = true;
}

/* A field that the kernel fills or empties, and does not store. */
static void add_given(const Lowered *lowered, Symbol *symbol, const Expr *next, List *given) {
  Arena *arena = lowered->step.routine->arena;
  const Effect keep = {EFFECT_KEEP, .value = symbol->leaf};
  symbol->kind = SYMBOL_STATE;
  symbol->next = next;
  list_add(arena, given, symbol);
  list_add(arena, &lowered->scope->effects, arena_copy(arena, &keep, sizeof keep));
}

static void add_reads(Plan *plan, Channel *channel, const Lowered *lowered, Role role,
                      List *given) {
  const Feed *feed = channel->feed;
  const Group *synapse = feed->matrix.synapse;
  FOR_EACH (const Variable, variable, synapse->mechanism->variables) {
    const Expr *leaf = lowered->given[variable_index];
    if (variable->role != role)
      continue;
    add_given(lowered, symbol_of(channel->synapse.routine, leaf), leaf, given);
    add_read(plan, channel, role == ROLE_HOST ? feed->target : feed->source,
             synapse->links[variable_index]);
  }
}

/* Puts the states that are `given` first, in their order. */
static void order_states(Tape *tape, List given) {
  Section *section = tape->sections;
  FOR_EACH (const Symbol, state, section->states)
    if (list_find(&given, state) < 0)
      list_add(tape->routine->arena, &given, state);
  section->states = given;
  FOR_EACH (const Symbol, state, given)
    tape->nodes[state->leaf->id].slot = state_index;
}

static bool reads_a_cell(const Routine *routine, const Expr *expr) {
  bool reads = expr->op == OP_VARIABLE && symbol_of(routine, expr)->kind == SYMBOL_STATE;
  for (int i = 0; i < 3 && expr->operand[i] && !expr_is_static(expr); i++)
    reads = reads || reads_a_cell(routine, expr->operand[i]);
  return reads;
}

static bool check_synapse(const Channel *channel, GError **error) {
  const Tape *tape = channel->synapse.tape;
  const Position at = channel->feed->at;
  const Mechanism *mechanism = channel->feed->matrix.synapse->mechanism;
  if (channel->reads.count > MOST_READS)
    return FAIL_UNSUPPORTED(error, at, "the synapse reads over %d variables of its cells",
                            MOST_READS);
  for (unsigned id = 0; id < expr_pool_size(tape->routine->pool); id++) {
    const Expr *expr = tape->nodes[id].expr;
    if (expr && (expr->op == OP_RANDOM || expr->op == OP_TIMETABLE))
      return FAIL_UNSUPPORTED(error, at,
                              "the synapse of a matrix can be random only in OnStart, and has no "
                              "spike times");
  }
  FOR_EACH (const Symbol, state, tape->sections->states)
    if (state->initial && mechanism_variable(mechanism, state->index)->role == ROLE_STATE &&
        reads_a_cell(tape->routine, state->initial))
      return FAIL_UNSUPPORTED(error, at,
                              "the synapse of a matrix cannot read its cells in OnStart");
  return true;
}

static bool lower_synapse(Plan *plan, Channel *channel, GError **error) {
  const Feed *feed = channel->feed;
  const Group *synapse = feed->matrix.synapse;
  const unsigned weight = mechanism_weight(synapse->mechanism);
  Kind *kind = &channel->synapse;
  Table *table = lone_table(plan->arena, synapse, &plan->usages[synapse->mechanism->id]);
  memset(table->listens, false, synapse->mechanism->handlers.count);
  if (weight != NO_VARIABLE)
    table->varies[weight] =
        feed->rule.weights.values || feed->rule.weight.kind != DISTRIBUTION_FIXED;
  list_add(plan->arena, &kind->tables, table);
  kind->width = plan->target.vector_width;
  kind->lanes = 1;
  Routine *routine = kind->routine = routine_new(plan->arena, plan->target.single_precision);
  const Lowered *lowered = lower_tables(routine, &kind->tables);
  List given = {};
  add_reads(plan, channel, lowered, ROLE_HOST, &given);
  channel->target_reads = channel->reads.count;
  add_reads(plan, channel, lowered, ROLE_PEER, &given);
  const unsigned answers[MATRIX_ANSWERS] = {
      feed->from, feed->matrix.rewiring ? feed->matrix.rewiring->score : feed->from};
  for (int i = 0; i < MATRIX_ANSWERS; i++)
    add_given(lowered, routine_symbol(routine, (Symbol){.kind = SYMBOL_STATE}, LEVEL_DYNAMIC, 0),
              lowered->step.values[answers[i]], &given);
  order_states(kind->tape = tape_new(routine, false), given);
  return check_synapse(channel, error);
}

unsigned channel_stored(const Channel *channel) {
  return section_fields(channel->synapse.tape->sections) - channel_given(channel);
}

static Channel *add_channel(Plan *plan, const Feed *feed, const Kind *cells) {
  Channel *channel = ARENA_NEW(plan->arena, Channel, 1);
  *channel = (Channel){list_add(plan->arena, &plan->channels, channel), feed, .cells = cells};
  return channel;
}

bool plan_channels(Plan *plan, GError **error) {
  FOR_EACH (const Feed, feed, plan->graph->feeds) {
    Kind *cells = plan_table(plan, plan_seat(plan, feed->target, 0))->kind;
    Channel *channel = add_channel(plan, feed, cells);
    list_add(plan->arena, &cells->channels, channel);
    if (feed->kind == FEED_MATRIX && !lower_synapse(plan, channel, error))
      return false;
    if (feed->kind != FEED_MATRIX && feed->source)
      add_read(plan, channel, feed->source, feed->from);
  }
  return true;
}

/* Sums and maxima are worked out before the step, when its events have not been delivered. */
static bool check_clusters(const Plan *plan, const Kind *kind, GError **error) {
  const Tape *tape = kind->tape;
  const Position at = ((const Group *)kind->populations.items[0])->at;
  bool *needs = ARENA_NEW(plan->arena, bool, expr_pool_size(kind->routine->pool));
  bool has_events = false;
  FOR_EACH (const Expr, total, tape->clusters) {
    tape_mark_needs(tape, total->operand[0], needs);
    has_events |= total->scope > 0;
  }
  FOR_EACH (const Symbol, symbol, kind->routine->symbols)
    has_events |= symbol->kind == SYMBOL_INPUT && needs[symbol->leaf->id];
  if (has_events)
    return FAIL_UNSUPPORTED(error, at,
                            "groupSum() or groupMax() of these cells depends on a spike that "
                            "arrives in the same step");
  return tape->clusters.count <= MOST_PASSES ||
         FAIL_UNSUPPORTED(error, at, "these cells have over %d sums and maxima over groups",
                          MOST_PASSES);
}

bool plan_clusters(Plan *plan, GError **error) {
  FOR_EACH (Kind, kind, plan->kinds) {
    if (kind->tape->clusters.count == 0)
      continue;
    if (!check_clusters(plan, kind, error))
      return false;
    kind->clusters = add_channel(plan, nullptr, kind);
  }
  return true;
}
