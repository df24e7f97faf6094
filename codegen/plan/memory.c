/* Lays out the reals and the words, and fills in all that is not a value of the model. */
#include "codegen/cable/forest.h"
#include "codegen/feeds/channel.h"
#include "codegen/synapses/learner.h"
#include "codegen/synapses/synapse.h"

#include <string.h>

enum { ALIGNMENT = 32 }; /* the most lanes that a row has */

typedef struct {
  Plan *plan;
  uint64_t reals, words, published;
  uint32_t *word;
} Layout;

static uint32_t reserve(uint64_t *used, uint64_t count, unsigned alignment) {
  *used += -*used % alignment + count;
  return (uint32_t)(*used - count);
}

static void reserve_array(Layout *layout, const Kind *kind, Array *array) {
  const Tape *tape = kind->tape;
  const uint64_t size = array->table ? array->table->size : 0;
  const Range own = array->table ? table_own(array->table) : (Range){};
  uint64_t *space = &layout->words, count = range_size(own);
  uint32_t skipped = 0; /* for other ranks. The base may wrap round, which each index undoes */
  switch (array->kind) {
  case ARRAY_BLOCKS: count = (uint64_t)kind->blocks * (1 + tape->columns.count); break;
  case ARRAY_ROWS: count = kind->blocks + 1; break;
  case ARRAY_COLUMNS: count = size / kind->lanes; break;
  case ARRAY_ELEMENTS:
  case ARRAY_PEERS: skipped = own.first; break;
  case ARRAY_FIELDS:
    space = &layout->reals;
    count *= section_fields(tape_section(tape, array->table));
    skipped = own.first * section_fields(tape_section(tape, array->table));
    break;
  case ARRAY_PUBLISHED:
    space = &layout->published;
    count = size;
    break;
  case ARRAY_SOURCES:
  case ARRAY_INPUTS: return;
  default: break;
  }
  array->base = reserve(space, count, kind->lanes) - skipped;
}

/* Blocks that lie within one population share its constants. */
static void assign_constants(Layout *layout, const Kind *kind) {
  const Tape *tape = kind->tape;
  uint32_t constants = 0;
  unsigned previous = NONE;
  for (uint32_t block = 0; block < kind->blocks; block++) {
    const unsigned first = population_at(kind, block * kind->lanes);
    const bool is_pure = first == population_at(kind, (block + 1) * kind->lanes - 1);
    if (!is_pure || first != previous)
      constants = reserve(&layout->reals, (uint64_t)tape->constants.count * constant_lanes(kind),
                          kind->lanes);
    previous = is_pure ? first : NONE;
    *block_words(layout->plan, kind, block) = constants;
  }
}

static uint32_t publishing_place(const Plan *plan, Member source, unsigned variable) {
  const Seat seat = plan_seat(plan, source.group, source.element);
  const Table *table = plan_table(plan, seat);
  return tape_array(table->kind->tape, ARRAY_PUBLISHED, table, variable)->base + seat.position;
}

uint32_t published_at(const Plan *plan, Member reader, unsigned variable) {
  const Member source = peer_source(reader.group, reader.element, &variable);
  return publishing_place(plan, source, variable);
}

static void fill_array(const Layout *layout, const Kind *kind, const Array *array) {
  const Table *table = array->table;
  if (array->kind == ARRAY_ROWS)
    memcpy(layout->word + array->base, table->first_row, (kind->blocks + 1) * sizeof(uint32_t));
  if (array->kind != ARRAY_ELEMENTS && array->kind != ARRAY_PEERS)
    return;
  for (uint32_t i = table_own(table).first; i < table_own(table).end; i++) {
    const Member member = table->members[i];
    uint32_t *word = &layout->word[array->base + i];
    if (array->kind == ARRAY_PEERS)
      *word = member.group ? published_at(layout->plan, member, array->index) : 0;
    else if (member.group)
      *word = member.group->first_element + member.element;
  }
}

static uint32_t tile_words(const Tile *tile) {
  return sizeof(TileHead) / sizeof(uint32_t) + tile->kind->tape->arrays.count;
}

/* The kernel finds an inline input by its block's place in the tile, and others by their row in the
 * table. This may wrap round, which its sum undoes. */
static uint32_t inputs_origin(const Tile *tile, const Array *array) {
  const Table *table = array->table;
  return tile->inputs[array->number] -
         (table->is_inline ? 0 : table->first_row[tile->first_block] * tile->kind->lanes);
}

static void fill_tiles(const Layout *layout, uint32_t at) {
  Plan *plan = layout->plan;
  FOR_EACH (Tile, tile, plan->tiles) {
    Share *share = &plan->shares[tile->owner];
    tile->head = at;
    if (share->tile_count++ == 0)
      share->tiles = at;
    const TileHead head = {tile->kind_index,  tile_words(tile),
                           tile->first_block, tile->stride,
                           tile->blocks,      tile->forest ? tile->forest->at : NONE,
                           tile->first_node,  tile->span};
    memcpy(layout->word + at, &head, sizeof head);
    at += sizeof head / sizeof(uint32_t);
    FOR_EACH (const Array, array, tile->kind->tape->arrays)
      layout->word[at++] = array->kind == ARRAY_INPUTS ? inputs_origin(tile, array) : array->base;
  }
  memcpy(layout->word, plan->shares, plan->program->launch.owners * sizeof(Share));
}

/* A row that has a traced element is recorded whole. */
static void assign_columns(const Layout *layout) {
  const Plan *plan = layout->plan;
  uint64_t width = 0;
  unsigned alignment = 1;
  FOR_EACH (const Trace, trace, plan->graph->recording.traces) {
    plan->program->columns[trace_index] = NONE;
    if (!plan_owns(plan, trace->group, trace->element))
      continue;
    const Seat seat = plan_seat(plan, trace->group, trace->element);
    const Table *table = plan_table(plan, seat);
    const Kind *kind = table->kind;
    const uint32_t row = seat.position / kind->lanes;
    const Array *columns = tape_array(kind->tape, ARRAY_COLUMNS, table, trace->variable);
    const Effect *effect = tape_effect(kind->tape, EFFECT_RECORD, table, trace->variable);
    uint32_t *column =
        columns ? layout->word + columns->base + row
                : block_words(plan, kind, row) + 1 + list_find(&kind->tape->columns, effect);
    if (*column == NONE)
      *column = reserve(&width, kind->lanes, kind->width);
    alignment = MAX(alignment, kind->width);
    plan->program->columns[trace_index] = *column + seat.position % kind->lanes;
  }
  plan->program->launch.trace_width = reserve(&width, 0, alignment);
}

static void assign_trains(const Plan *plan) {
  Program *program = plan->program;
  memset(program->trains, 0xFF, program->source_count * sizeof(uint32_t));
  FOR_EACH (const TrainSet, set, plan->graph->recording.train_sets) {
    if (set->count == 0)
      continue;
    const Seat first = plan_seat(plan, set->group, set->first_element);
    const Table *table = plan_table(plan, first);
    const Array *sources = tape_array(table->kind->tape, ARRAY_SOURCES, table, set->port);
    for (uint32_t i = 0; i < set->count; i++)
      program->trains[sources->base + first.position + i] = set->first_train + i;
  }
}

static bool allocate(Contents *buffer, uint64_t count, size_t size, const char *what,
                     GError **error) {
  if (count >= UINT32_MAX)
    return FAIL(error, ERROR_UNSUPPORTED, "%s need over %u values", what, UINT32_MAX - 1);
  *buffer = (Contents){try_alloc(count, size, what, error), count * size};
  return buffer->data != nullptr;
}

static bool size_exchange(Layout *layout, GError **error) {
  Plan *plan = layout->plan;
  Program *program = plan->program;
  Launch *launch = &program->launch;
  uint64_t inputs = 0;
  const uint64_t letters =
      launch->turns * ((uint64_t)launch->owners * launch->mailbox_size + launch->guest_size);
  for (uint32_t i = 0; i < launch->parts; i++)
    plan->shares[i].inputs =
        reserve(&inputs, (uint64_t)plan->shares[i].input_count * launch->slots, ALIGNMENT);
  if (inputs >= UINT32_MAX || letters >= UINT32_MAX)
    return FAIL(error, ERROR_UNSUPPORTED, "the model has too many cells for its longest delay");
  program->buffers[BUFFER_INPUTS].size = inputs * plan_sum_size(plan);
  program->buffers[BUFFER_MAIL].size = letters * sizeof(Event);
  launch->weighed = reserve(&layout->reals, launch->taps, 1);
  launch->published_size = reserve(&layout->published, 0, ALIGNMENT);
  launch->published = reserve(&layout->reals, 2 * layout->published + STRIP, ALIGNMENT);
  const unsigned traces = plan->graph->recording.traces.count;
  return (program->trains = try_alloc(program->source_count, sizeof(uint32_t), "cells", error)) &&
         (program->columns = try_alloc(traces, sizeof(uint32_t), "traces", error)) &&
         (program->first_row = try_alloc(traces, sizeof(double), "traces", error));
}

static void reserve_learners(Layout *layout) {
  Plan *plan = layout->plan;
  Program *program = plan->program;
  uint64_t histories = 0;
  FOR_EACH (Learner, learner, plan->learners)
    learner->constants = reserve(&layout->reals, learner->kind.tape->constants.count, 1);
  for (uint32_t i = 0; i < program->launch.owners && plan->learners.count > 0; i++)
    plan->shares[i].histories = reserve(&histories, plan->shares[i].input_count, 1);
  program->buffers[BUFFER_HISTORIES].size = histories * sizeof(History);
}

static void reserve_forests(Layout *layout) {
  const Plan *plan = layout->plan;
  Launch *launch = &plan->program->launch;
  FOR_EACH (ForestPlan, each, plan->forests) {
    each->at = reserve(&layout->words, forest_words(each), 1);
    each->forest.conductances = reserve(&layout->reals, each->forest.nodes, ALIGNMENT);
  }
  launch->nodes = reserve(
      &layout->reals, plan->has_local_nodes ? 0 : 3 * (uint64_t)launch->most_nodes * launch->owners,
      ALIGNMENT);
}

static void reserve_channels(Layout *layout) {
  const Plan *plan = layout->plan;
  plan->program->launch.conduits =
      reserve(&layout->words, plan->channels.count * sizeof(Conduit) / sizeof(uint32_t), 1);
  plan->program->launch.leap =
      reserve(&layout->words, plan->leap.shown.count + plan->kinds.count, 1);
  FOR_EACH (const Channel, channel, plan->channels) {
    Supply *supply = channel_supply(plan, channel);
    const uint64_t passes =
        channel->feed ? supply->has_kernel[KERNEL_SUM] : channel->cells->tape->clusters.count;
    supply->conduit.results =
        reserve(&layout->reals, passes * supply->conduit.result_pitch, ALIGNMENT);
    supply->conduit.constants = reserve(&layout->reals, channel_constant_count(channel), 1);
  }
}

static void fill_conduits(const Layout *layout) {
  const Plan *plan = layout->plan;
  Conduit *conduits = (Conduit *)(layout->word + plan->program->launch.conduits);
  FOR_EACH (const Channel, channel, plan->channels) {
    Conduit *conduit = &channel_supply(plan, channel)->conduit;
    FOR_EACH (const Read, read, channel->reads)
      conduit->reads[read_index] =
          publishing_place(plan, (Member){read->population, 0}, read->variable);
    if (!channel->feed && conduit->own_count > 0)
      conduit->constants = channel->cells->tiles[channel->cells->own.first]->head;
    conduits[channel_index] = *conduit;
  }
}

static void fill_leap(const Layout *layout) {
  const Plan *plan = layout->plan;
  uint32_t *word = layout->word + plan->program->launch.leap;
  FOR_EACH (const Array, array, plan->leap.shown)
    *word++ = array->base;
  FOR_EACH (const Kind, kind, plan->kinds)
    *word++ = kind->tiles[0]->head;
}

static void fill_seeds(const Layout *layout) {
  const Recording *recording = &layout->plan->graph->recording;
  uint32_t *word = layout->word + layout->plan->program->launch.seeds;
  for (uint32_t i = 0; recording->seeds && i < recording->variants; i++) {
    *word++ = (uint32_t)recording->seeds[i];
    *word++ = (uint32_t)(recording->seeds[i] >> 32);
  }
}

bool plan_memory(Plan *plan, GError **error) {
  Program *program = plan->program;
  Layout layout = {plan, .words = program->launch.owners * sizeof(Share) / sizeof(uint32_t)};
  const uint32_t tiles = (uint32_t)layout.words;
  FOR_EACH (const Tile, tile, plan->tiles)
    layout.words += tile_words(tile);
  FOR_EACH (const Kind, kind, plan->kinds)
    FOR_EACH (Array, array, kind->tape->arrays)
      reserve_array(&layout, kind, array);
  reserve_learners(&layout);
  reserve_forests(&layout);
  reserve_channels(&layout);
  program->launch.seeds = reserve(&layout.words, 2 * (uint64_t)plan->graph->recording.variants, 1);
  Contents *words = &program->buffers[BUFFER_WORDS];
  if (!size_exchange(&layout, error) ||
      !allocate(words, layout.words, sizeof(uint32_t), "the cells' indices", error))
    return false;
  layout.word = memset(words->data, 0xFF, words->size);
  fill_tiles(&layout, tiles);
  fill_seeds(&layout);
  fill_conduits(&layout);
  if (program->leap)
    fill_leap(&layout);
  FOR_EACH (const ForestPlan, each, plan->forests)
    forest_write(each, layout.word);
  FOR_EACH (const Kind, kind, plan->kinds) {
    assign_constants(&layout, kind);
    FOR_EACH (const Array, array, kind->tape->arrays)
      fill_array(&layout, kind, array);
  }
  assign_columns(&layout);
  assign_trains(plan);
  program->launch.timetable = (uint32_t)layout.reals; /* last, so that it can grow */
  return allocate(&program->buffers[BUFFER_REALS], layout.reals, program_real_size(program),
                  "the cells' variables", error);
}
