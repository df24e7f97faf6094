/* Sorts populations into kinds, and what is attached to them into tables. */
#include "codegen/synapses/learner.h"
#include "codegen/synapses/merge.h"

#include <string.h>

/* A population this large has code for just the mechanisms that are attached to it. Smaller ones
 * share code with all others of their cell, which fills vectors and shortens compilation. */
enum { LARGE_POPULATION = 512 };
/* Up to this many merged synapses of one mechanism are written out, and more are looped over. */
enum { MOST_INLINE_SETS = 4 };

/* A part, and which of its kind's tables it belongs in. */
typedef struct {
  Part part;
  const char *key;
  Merging merging;
} Entry;

typedef struct {
  Plan *plan;
  List *attached; /* by group: Group */
  List *observed; /* by group: the elements that are recorded, plus one */

  GHashTable *kinds;  /* by key */
  GHashTable *tables; /* by kind and key */
} Sorter;

static void add_entry(Arena *arena, List *entries, Entry entry) {
  list_add(arena, entries, arena_copy(arena, &entry, sizeof entry));
}

/* Numbers the distinct sets of parameters, and returns how many there are. It gives up beyond
 * `most`. */
static unsigned number_sets(Arena *arena, const List *groups, unsigned *rows, uint64_t most) {
  List sets = {};
  FOR_EACH (const Group, group, *groups) {
    unsigned row = 0;
    while (row < sets.count && !same_parameters(sets.items[row], group))
      row++;
    if (row == sets.count && list_add(arena, &sets, group) >= most)
      break;
    rows[group_index] = row;
  }
  return sets.count;
}

/* `groups` have one binding, and can be merged. That gives every cell every set of parameters,
 * which does not pay where there are more of those than synapses. */
static void add_mergeable(Sorter *sorter, const List *groups, Entry entry, List *entries) {
  Arena *arena = sorter->plan->arena;
  const char *binding = entry.key;
  uint64_t synapses = 0;
  FOR_EACH (const Group, group, *groups)
    synapses += group->is_pooled ? UINT32_MAX : group->count;
  const Group *host = entry.part.group->host;
  const uint64_t most = host->cable && 4 * synapses < host->count
                            ? 0
                            : MAX(MOST_INLINE_SETS, synapses / MAX(host->count, 1));
  unsigned *rows = ARENA_NEW(arena, unsigned, groups->count);
  const unsigned sets = number_sets(arena, groups, rows, most);
  FOR_EACH (const Group, group, *groups) {
    const unsigned row = rows[group_index];
    if (sets > most) {
      add_entry(arena, entries, (Entry){{group, NONE, 0, 0}, binding, MERGE_NEVER});
      continue;
    }
    FOR_EACH (void, element, sorter->observed[group->id])
      add_entry(arena, entries,
                (Entry){{group, GPOINTER_TO_UINT(element) - 1, 0, 0}, binding, MERGE_NEVER});
    entry.part = (Part){group, NONE, 0, sets > MOST_INLINE_SETS ? row : 0};
    entry.key = arena_printf(arena, "%s merged %u", binding, sets > MOST_INLINE_SETS ? NONE : row);
    if (sorter->observed[group->id].count < group->count)
      add_entry(arena, entries, entry);
  }
}

static List entries_of(Sorter *sorter, const Group *population) {
  Arena *arena = sorter->plan->arena;
  List entries = {}, firsts = {};
  g_autoptr(GHashTable) mergeable = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (const Group, group, sorter->attached[population->id]) {
    const char *binding = binding_of(arena, group);
    Entry entry = {{group, NONE, 0, 0}, binding, merging_of(sorter->plan, group)};
    List *alike = g_hash_table_lookup(mergeable, binding);
    /* A pooled element is recorded as it is, so it cannot be merged with any other. */
    if (group->is_pooled && sorter->observed[group->id].count > 0)
      entry.key = arena_printf(arena, "%s observed %u", binding, group->id);
    if (plan_learner(sorter->plan, group))
      entry.key = arena_printf(arena, "%s learner %u", binding,
                               plan_learner(sorter->plan, group)->group->id);
    if (entry.merging == MERGE_NEVER || entry.key != binding) {
      add_entry(arena, &entries, entry);
      continue;
    }
    if (!alike) {
      g_hash_table_insert(mergeable, (void *)binding, alike = ARENA_NEW(arena, List, 1));
      add_entry(arena, &firsts, entry);
    }
    list_add(arena, alike, group);
  }
  FOR_EACH (const Entry, first, firsts)
    add_mergeable(sorter, g_hash_table_lookup(mergeable, first->key), *first, &entries);
  return entries;
}

static Table *add_table(Plan *plan, Kind *kind, const Mechanism *mechanism, Merging merging) {
  Table *table = ARENA_NEW(plan->arena, Table, 1);
  *table = (Table){mechanism, &plan->usages[mechanism->id], kind,
                   .is_merged = merging != MERGE_NEVER, .is_weighted = merging == MERGE_BY_WEIGHT};
  list_add(plan->arena, &kind->tables, table);
  return table;
}

static int compare_keys(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool stands_apart(const Graph *graph, const Group *population) {
  FOR_EACH (const Feed, feed, graph->feeds)
    if (feed->source == population || feed->target == population)
      return true;
  return population->mechanism->has_clusters;
}

static Kind *kind_for(Sorter *sorter, const Group *population, const List *entries) {
  Plan *plan = sorter->plan;
  g_autoptr(GPtrArray) keys = g_ptr_array_new();
  const bool is_large = population->count >= LARGE_POPULATION && !population->cable;
  if (is_large)
    FOR_EACH (const Entry, entry, *entries)
      g_ptr_array_add(keys, (void *)entry->key);
  g_ptr_array_sort(keys, compare_keys);
  g_autoptr(GString) key = g_string_new(is_large ? "large " : "");
  const bool is_apart = stands_apart(plan->graph, population);
  g_string_append_printf(key, "%u %u", population->mechanism->id, is_apart ? population->id : NONE);
  for (unsigned i = 0; i < keys->len; i++)
    if (i == 0 || !g_str_equal(keys->pdata[i - 1], keys->pdata[i]))
      g_string_append_printf(key, ", %s", (const char *)keys->pdata[i]);
  Kind *kind = g_hash_table_lookup(sorter->kinds, key->str);
  if (!kind) {
    kind = ARENA_NEW(plan->arena, Kind, 1);
    kind->is_cable = population->cable != nullptr;
    kind->is_detector = population->is_detector;
    kind->is_apart = is_apart;
    add_table(plan, kind, population->mechanism, MERGE_NEVER)->is_observed = true;
    list_add(plan->arena, &plan->kinds, kind);
    g_hash_table_insert(sorter->kinds, arena_strdup(plan->arena, key->str), kind);
  }
  return kind;
}

static void add_population(Sorter *sorter, const Group *population) {
  Arena *arena = sorter->plan->arena;
  const List entries = entries_of(sorter, population);
  Kind *kind = kind_for(sorter, population, &entries);
  const Part cells = {population, NONE, list_add(arena, &kind->populations, population), 0};
  list_add(arena, &((Table *)kind->tables.items[0])->parts,
           arena_copy(arena, &cells, sizeof cells));
  FOR_EACH (Entry, entry, entries) {
    char *key = arena_printf(arena, "%p %s", (void *)kind, entry->key);
    Table *table = g_hash_table_lookup(sorter->tables, key);
    if (!table) {
      table = add_table(sorter->plan, kind, entry->part.group->mechanism, entry->merging);
      table->learner = plan_learner(sorter->plan, entry->part.group);
      if (table->is_merged && !table->learner)
        table->mechanism = merged_mechanism(arena, table->mechanism, table->usage);
      table->is_observed = !table->is_merged || strstr(entry->key, "observed");
      g_hash_table_insert(sorter->tables, key, table);
    }
    entry->part.population = cells.population;
    list_add(arena, &table->parts, &entry->part);
  }
}

static void observe(Sorter *sorter, GHashTable *seen, const Group *group, uint32_t element) {
  if (group->host && g_hash_table_add(seen, GUINT_TO_POINTER(group->first_element + element)))
    list_add(sorter->plan->arena, &sorter->observed[group->id], GUINT_TO_POINTER(element + 1));
}

bool plan_kinds(Plan *plan, GError **error) {
  const Graph *graph = plan->graph;
  Arena *arena = plan->arena;
  Sorter sorter = {plan, ARENA_NEW(arena, List, graph->groups.count),
                   ARENA_NEW(arena, List, graph->groups.count), arena_dictionary(arena),
                   arena_dictionary(arena)};
  g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
  FOR_EACH (const Trace, trace, graph->recording.traces)
    observe(&sorter, seen, trace->group, trace->element);
  FOR_EACH (const TrainSet, set, graph->recording.train_sets)
    observe(&sorter, seen, set->group, set->first_element);
  FOR_EACH (const Group, group, graph->groups)
    if (group->host && group->count > 0)
      list_add(arena, &sorter.attached[group->host->id], group);
  FOR_EACH (const Group, group, graph->groups)
    if (!group->host && group->count > 0)
      add_population(&sorter, group);
  return plan->kinds.count > 0 || FAIL(error, ERROR_MODEL, "the model has no cells");
}
