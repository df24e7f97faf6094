#include "codegen/live/holder.h"
#include "codegen/live/live.h"
#include "codegen/synapses/learner.h"

typedef struct {
  Column column;
  const Holder *holder;
  const Array *array;
  uint32_t
      slot; /* of a state among its fields, of the next step in the ring, or a published side */
  bool is_integer;
} View;

Synapse holder_entry(const Holder *holder, uint32_t index) {
  const Plan *plan = holder->plan;
  const Table *table = holder->table;
  const Part *part = holder->part;
  const unsigned lanes = table->kind->lanes;
  const uint32_t element = part->only == NONE ? index : part->only;
  Synapse entry = {.table = (Table *)table};
  entry.cell = table->is_merged ? plan_seat(plan, part->group->host, index).position
                                : plan_cell(plan, part->group, element);
  entry.position = table->is_merged ? (table->first_row[entry.cell / lanes] + part->row) * lanes +
                                          entry.cell % lanes
                                    : plan_seat(plan, part->group, element).position;
  return entry;
}

uint32_t holder_history(const Holder *holder, uint32_t index) {
  const Table *table = holder->table;
  Synapse entry = holder_entry(holder, index);
  entry.inputs = tape_array(table->kind->tape, ARRAY_INPUTS, table, table->learner->in_port);
  const Tile *tile = synapse_tile(&entry);
  return tile ? holder->plan->shares[tile->owner].histories + synapse_input(&entry) : NONE;
}

static void *buffer_of(const View *view, unsigned buffer) {
  return view->holder->plan->program->buffers[buffer].data;
}

static void move_real(const View *view, size_t at, Word *word, bool to_plan) {
  const bool is_single = view->holder->plan->target.single_precision;
  if (to_plan)
    number_put(buffer_of(view, BUFFER_REALS), at, is_single, view->is_integer, word->real);
  else
    word->real = number_at(buffer_of(view, BUFFER_REALS), at, is_single, view->is_integer);
}

static void move_state(const Column *column, uint64_t first, size_t count, Word *words,
                       bool to_plan) {
  const View *view = (const View *)column;
  for (size_t i = 0; i < count; i++) {
    const Synapse entry = holder_entry(view->holder, (uint32_t)(first + i));
    if (synapse_tile(&entry))
      move_real(view, live_field(entry.table, entry.position, view->slot), &words[i], to_plan);
  }
}

/* Every rank reads what any has published. */
static void move_published(const Column *column, uint64_t first, size_t count, Word *words,
                           bool to_plan) {
  const View *view = (const View *)column;
  const Launch *launch = &view->holder->plan->program->launch;
  const size_t base =
      launch->published + (size_t)view->slot * launch->published_size + view->array->base;
  for (size_t i = 0; i < count; i++) {
    const Synapse entry = holder_entry(view->holder, (uint32_t)(first + i));
    if (to_plan || synapse_tile(&entry))
      move_real(view, base + entry.position, &words[i], to_plan);
  }
}

static void move_sum(const View *view, size_t at, Word *word, bool to_plan) {
  int64_t *wide = buffer_of(view, BUFFER_INPUTS);
  int32_t *narrow = buffer_of(view, BUFFER_INPUTS);
  const bool is_wide = view->holder->plan->has_wide_inputs;
  if (!to_plan)
    word->whole = is_wide ? wide[at] : narrow[at];
  else if (is_wide)
    wide[at] = word->whole;
  else
    narrow[at] = (int32_t)word->whole;
}

static void move_inputs(const Column *column, uint64_t first, size_t count, Word *words,
                        bool to_plan) {
  const View *view = (const View *)column;
  const Plan *plan = view->holder->plan;
  for (size_t i = 0; i < count; i++, words += column->width) {
    Synapse entry = holder_entry(view->holder, (uint32_t)(first + i));
    entry.inputs = view->array;
    if (!synapse_tile(&entry))
      continue;
    const Share *share = &plan->shares[plan->pushes ? 0 : synapse_tile(&entry)->owner];
    const size_t input = (size_t)share->inputs + synapse_input(&entry);
    for (size_t ahead = 0; ahead < column->width; ahead++)
      move_sum(view,
               input + (view->slot + ahead) % plan->program->launch.slots * share->input_count,
               &words[ahead], to_plan);
  }
}

static void move_histories(const Column *column, uint64_t first, size_t count, Word *words,
                           bool to_plan) {
  const View *view = (const View *)column;
  for (size_t i = 0; i < count; i++, words += column->width) {
    const size_t history = holder_history(view->holder, (uint32_t)(first + i));
    for (size_t k = 0; history != NONE && k < column->width; k++) {
      uint32_t *own = (uint32_t *)buffer_of(view, BUFFER_HISTORIES) + history * column->width + k;
      if (to_plan)
        *own = (uint32_t)words[k].whole;
      else
        words[k].whole = *own;
    }
  }
}

typedef struct {
  Arena *arena;
  Progress now;
  List *columns;
} Lister;

const char *holder_column_name(Arena *arena, const Holder *holder, const char *aspect,
                               unsigned variable) {
  return arena_printf(arena, "%s/%s/%u:%s", holder->name, aspect, variable,
                      holder->part->group->labels[variable]);
}

static void add_view(const Lister *lister, View view) {
  view.column.rows = view.holder->count;
  list_add(lister->arena, lister->columns, arena_copy(lister->arena, &view, sizeof view));
}

static Column real_column(const Lister *lister, const Holder *holder, const char *aspect,
                          unsigned variable) {
  const Group *group = holder->part->group;
  return (Column){holder_column_name(lister->arena, holder, aspect, variable),
                  arena_printf(lister->arena, "'%s' of '%s', which what is now recorded needs",
                               group->labels[variable], group->name),
                  .is_real = true, .width = 1, .unit = 1};
}

static void add_state(const Lister *lister, const Holder *holder, const Symbol *state,
                      unsigned slot) {
  const Storage storage = holder->table->usage->storage[state->index];
  Column column =
      real_column(lister, holder, storage.is_instant ? "instant" : "state", state->index);
  column.move = move_state;
  if (!state->is_integer)
    column.unit = number_from_stored(holder->table->kind->routine, storage,
                                     holder->plan->graph->recording.dt, 0, 1);
  add_view(lister, (View){column, holder, nullptr, slot, state->is_integer});
}

static void add_published(const Lister *lister, const Holder *holder, const Array *array) {
  Column column = real_column(lister, holder, "published", array->index);
  column.move = move_published;
  add_view(lister, (View){column, holder, array, lister->now.step % 2, false});
}

static void add_inputs(const Lister *lister, const Holder *holder, const Array *array) {
  const Plan *plan = holder->plan;
  const Table *table = holder->table;
  const Launch *launch = &plan->program->launch;
  const unsigned population = holder->part->population;
  const Column column = {
      arena_printf(lister->arena, "%s/input/%u", holder->name, array->index),
      arena_printf(lister->arena, "the events on their way to '%s'", holder->part->group->name),
      .width = launch->slots - (plan->pushes ? launch->window : 0),
      .unit = table->scales[population],
      move_inputs,
      plan->has_wide_inputs ? INT64_MAX : INT32_MAX,
      !table->learner && !table->weights[population].differ};
  add_view(lister, (View){column, holder, array, lister->now.slot, false});
  if (!table->learner || !table->learner->group->hears_cell)
    return;
  const Column histories = {arena_printf(lister->arena, "%s/history", holder->name), column.meaning,
                            .width = sizeof(History) / sizeof(uint32_t), 1, move_histories};
  add_view(lister, (View){histories, .holder = holder});
}

static void add_holder(const Lister *lister, const Holder *holder) {
  const Table *table = holder->table;
  const Tape *tape = table->kind->tape;
  FOR_EACH (const Symbol, state, tape_section(tape, table)->states)
    if (state->table == table)
      add_state(lister, holder, state, state_index);
  FOR_EACH (const Array, array, tape->arrays) {
    if (array->table == table && array->kind == ARRAY_PUBLISHED)
      add_published(lister, holder, array);
    if (array->table == table && array->kind == ARRAY_INPUTS)
      add_inputs(lister, holder, array);
  }
}

/* The first of the parts that are merged with this one. Those of a population stand together. */
static const Part *leader_of(const Table *table, unsigned index) {
  const Part *part = table->parts.items[index], *leader = part;
  for (; table->is_merged && index > 0; index--) {
    const Part *other = table->parts.items[index - 1];
    if (other->population != part->population)
      break;
    leader = other->row == part->row ? other : leader;
  }
  return leader;
}

static Holder *holder_new(Arena *arena, const Plan *plan, const Table *table, const Part *part) {
  const Group *group = part->group;
  Holder holder = {plan, table, part, arena_printf(arena, "%u", group->id), group->count};
  if (table->is_merged)
    holder = (Holder){plan, table, part, arena_printf(arena, "%u+", group->id), group->host->count};
  else if (part->only != NONE)
    holder = (Holder){plan, table, part, arena_printf(arena, "%u[%u]", group->id, part->only), 1};
  return arena_copy(arena, &holder, sizeof holder);
}

bool snapshot_columns(Arena *arena, const Plan *plan, Progress now, Ranks *ranks, List *columns,
                      GError **error) {
  const Lister lister = {arena, now, columns};
  List learning = {};
  FOR_EACH (const Table, table, plan->tables) {
    FOR_EACH (const Part, part, table->parts) {
      if (leader_of(table, part_index) != part)
        continue;
      const Holder *holder = holder_new(arena, plan, table, part);
      add_holder(&lister, holder);
      if (table->learner &&
          tape_array(table->kind->tape, ARRAY_INPUTS, table, table->learner->in_port))
        list_add(arena, &learning, holder);
    }
  }
  return learning.count == 0 || pupils_add_columns(arena, &learning, ranks, columns, error);
}

static void describe_part(GString *text, const Table *table, unsigned index) {
  const Part *part = table->parts.items[index];
  const Group *leader = leader_of(table, index)->group;
  g_string_append(text, text->len ? " and " : "");
  if (part->only != NONE)
    g_string_append_printf(text, "apart for synapse %u", part->only);
  else if (!table->is_merged)
    g_string_append(text, "stepped for each synapse");
  else
    g_string_append_printf(text, "%s with part %u", table->learner ? "updated at events" : "merged",
                           leader->id + 1);
}

static void free_text(void *text) {
  if (text)
    g_string_free(text, TRUE);
}

void snapshot_layout(const Plan *plan, void (*note)(const Group *, const char *, void *),
                     void *user) {
  const List *groups = &plan->graph->groups;
  g_autoptr(GPtrArray) texts = g_ptr_array_new_full(groups->count, free_text);
  for (unsigned i = 0; i < groups->count; i++)
    g_ptr_array_add(texts, g_string_new(nullptr));
  FOR_EACH (const Table, table, plan->tables)
    FOR_EACH (const Part, part, table->parts)
      describe_part(texts->pdata[part->group->id], table, part_index);
  FOR_EACH (const Group, group, *groups)
    if (group->host)
      note(group, ((const GString *)texts->pdata[group->id])->str, user);
}
