#include "io/checkpoint/facts.h"

#include "io/checkpoint/digest.h"

#include <string.h>

typedef struct {
  Arena *arena;
  json_t *facts;
  const Digest *equations; /* by mechanism */
} Witness;

#define TEXT(...) arena_printf(witness->arena, __VA_ARGS__)

static void note(const Witness *witness, const char *key, const char *value) {
  g_autofree char *valid_key = g_utf8_make_valid(key, -1);
  g_autofree char *valid_value = g_utf8_make_valid(value, -1);
  json_object_set_new(witness->facts, valid_key, json_string(valid_value));
}

static const char *digest_text(const Witness *witness, Digest digest) {
  return TEXT("#%016" G_GINT64_MODIFIER "x", digest);
}

/* With all its digits only where fewer would not read back the same. */
static const char *number_text(const Witness *witness, double value) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", value), nullptr) != value)
    g_ascii_dtostr(text, sizeof text, value);
  return arena_strdup(witness->arena, text);
}

static const char *parameter_text(const Witness *witness, const Group *group, unsigned variable) {
  const double *array = group->count > 0 ? group->arrays[variable] : nullptr;
  const double first = array ? *array : group->values[variable];
  uint32_t alike = array ? 1 : group->count;
  while (alike < group->count && array[alike] == first)
    alike++;
  if (alike == group->count)
    return number_text(witness, first);
  Digest digest = 0;
  digest_reals(&digest, array, group->count);
  return digest_text(witness, digest);
}

static const char *placement_text(const Witness *witness, const Group *group) {
  Digest digest = 0;
  digest_whole(&digest, group->host ? group->host->id + 1 : 0);
  digest_whole(&digest, group->peer ? group->peer->id + 1 : 0);
  digest_indices(&digest, group->cells, group->count);
  digest_indices(&digest, group->compartments, group->per_cell);
  return digest_text(witness, digest);
}

/* The synapse of a plain matrix has no labels. */
static void note_parameters(const Witness *witness, const Group *group, const char *place,
                            const char *name) {
  FOR_EACH (const Variable, variable, group->mechanism->variables)
    if (role_is_parameter(variable->role))
      note(witness,
           TEXT("%s.%u:'%s' of '%s'", place, variable_index,
                group->labels ? group->labels[variable_index] : "unit", name),
           parameter_text(witness, group, variable_index));
}

static void note_group(const Witness *witness, const Group *group) {
  const unsigned id = group->id;
  const char *name = group->name;
  note(witness, TEXT("g%u:part %u of the network", id, id + 1), TEXT("'%s'", name));
  note(witness, TEXT("g%u:the size of '%s'", id, name), TEXT("%u", group->count));
  note(witness, TEXT("g%u:the dynamics of '%s'", id, name),
       digest_text(witness, witness->equations[group->mechanism->id]));
  note(witness, TEXT("g%u:the placement of '%s'", id, name), placement_text(witness, group));
  if (group->cable && group->cable->population == group)
    note(witness, TEXT("g%u:the morphology of '%s'", id, name),
         digest_text(witness, digest_of_cable(group->cable)));
  if (group->mechanism->has_clusters)
    note(witness, TEXT("g%u:the groupSize of '%s'", id, name), TEXT("%u", group->cluster_size));
  if (group->count > 0)
    note_parameters(witness, group, TEXT("g%u", id), name);
}

/* A rule counts as itself, whether or not the host has listed its connections. */
static void note_projection(const Witness *witness, const Projection *projection, unsigned index) {
  const Rule *rule = projection->rule ? projection->rule : projection->listed_rule;
  Digest digest = rule ? digest_of_rule(rule) : 0;
  digest_indices(&digest,
                 (uint32_t[]){projection->source->id, projection->source_port,
                              projection->target->id, projection->target_port},
                 4);
  if (!rule) {
    digest_indices(&digest, projection->sources, projection->count);
    digest_indices(&digest, projection->targets, projection->count);
    digest_reals(&digest, projection->delays, projection->count);
    digest_reals(&digest, projection->weights, projection->count);
  }
  const char *name = projection->name ? projection->name : projection->target->name;
  note(witness, TEXT("p%u:projection %u", index, index + 1), TEXT("'%s'", name));
  note(witness, TEXT("p%u:the wiring of '%s'", index, name), digest_text(witness, digest));
}

static void note_feed(const Witness *witness, const Feed *feed, unsigned index) {
  const Group *synapse = feed->matrix.synapse;
  const char *name = feed->name ? feed->name : feed->target->name;
  note(witness, TEXT("f%u:the continuous input '%s'", index, name),
       digest_text(witness, digest_of_feed(feed)));
  if (!synapse)
    return;
  note(witness, TEXT("f%u:the dynamics of '%s'", index, name),
       digest_text(witness, witness->equations[synapse->mechanism->id]));
  note_parameters(witness, synapse, TEXT("f%u", index), name);
}

static void note_settings(const Witness *witness, const Graph *graph) {
  const Recording *recording = &graph->recording;
  note(witness, ":the step", TEXT("%s s", number_text(witness, recording->dt)));
  note(witness, ":the method", graph->method);
  note(witness, ":the seed", TEXT("%" G_GUINT64_FORMAT, graph->seed));
  note(witness, ":the number of variants", TEXT("%u", recording->variants));
  for (uint32_t i = 0; i < recording->variants; i++)
    note(witness, TEXT(":the seed of variant %u", i),
         TEXT("%" G_GUINT64_FORMAT, graph_seed_of(graph, i)));
}

json_t *facts_of(Arena *arena, const Graph *graph) {
  g_autoptr(Arena) scratch = arena_new();
  const Witness *witness =
      &(Witness){scratch, json_own(arena, json_object()), digests_of_equations(scratch, graph)};
  note_settings(witness, graph);
  FOR_EACH (const Group, group, graph->groups)
    note_group(witness, group);
  FOR_EACH (const Projection, projection, graph->projections)
    note_projection(witness, projection, projection_index);
  FOR_EACH (const Feed, feed, graph->feeds)
    note_feed(witness, feed, feed_index);
  Digest times = 0;
  digest_reals(&times, (const double *)graph->timetable->data, graph->timetable->len);
  note(witness, ":the list of given spike times", digest_text(witness, times));
  note(witness, ":the number of populations, synapses and inputs", TEXT("%u", graph->groups.count));
  note(witness, ":the number of projections", TEXT("%u", graph->projections.count));
  note(witness, ":the number of continuous inputs", TEXT("%u", graph->feeds.count));
  return witness->facts;
}

uint64_t facts_digest(const Graph *graph) {
  g_autoptr(Arena) arena = arena_new();
  const Recording *recording = &graph->recording;
  json_t *facts = facts_of(arena, graph);
  Digest digest = 0;
  EACH_MEMBER (key, value, facts)
    digest_whole(&digest, g_str_hash(json_string_value(value)));
  digest_indices(&digest,
                 (uint32_t[]){recording->traces.count, recording->train_count, recording->interval,
                              recording->weight_sets.count},
                 4);
  return digest;
}

const char *facts_difference(Arena *arena, json_t *stored, json_t *own) {
  EACH_MEMBER (key, value, own) {
    const char *there = json_text_of(stored, key), *here = json_string_value(value);
    const char *phrase = strchr(key, ':') + 1;
    if (!there || g_str_equal(there, here))
      continue;
    return *there == '#' || *here == '#'
               ? arena_printf(arena, "it differs in %s", phrase)
               : arena_printf(arena, "%s is %s there, and %s here", phrase, there, here);
  }
  return nullptr;
}
