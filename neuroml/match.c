#include "neuroml/match.h"

#include "neuroml/cable/detailed.h"

#include <string.h>

/* A pattern, cut into "population", "index" and "rest" as one population reads it. */
typedef struct {
  const char *index; /* "*", "3" or "3-7" */
  const char *rest;
  bool by_position;   /* "pop[3]" counts cells, where "pop/3" names one by its id */
  const bool *chosen; /* by compartment, in a cell that has many */
  bool is_whole_cell; /* it names no compartment, and means the soma */
} Pattern;

static bool index_matches(const char *range, uint32_t index) {
  char *end = nullptr;
  const uint64_t first = g_ascii_strtoull(range, &end, 10);
  const uint64_t last = *end == '-' ? g_ascii_strtoull(end + 1, &end, 10) : first;
  return *range == '*' || (end != range && index >= first && index <= last);
}

static bool cell_matches(const Pattern *pattern, const Population *population, uint32_t element) {
  const uint32_t cell = population->detailed ? detailed_cell(population, element) : element;
  return (!pattern->chosen || pattern->chosen[detailed_compartment(population, element)]) &&
         index_matches(pattern->index,
                       pattern->by_position ? cell : cell_id(population->group, element));
}

/* Takes "compartments[3-7]/", a segment's id or a segment group from the front of the rest. */
static void read_compartments(Pattern *pattern, const Detailed *detailed, bool *chosen) {
  static const char prefix[] = "compartments[";
  const char *slash = strchr(pattern->rest, '/');
  g_autofree char *step = g_strndup(pattern->rest, slash ? (size_t)(slash - pattern->rest) : 0);
  uint32_t segment = 0, compartment = detailed->anatomy->soma;
  pattern->chosen = chosen;
  if (g_str_has_prefix(step, prefix))
    for (uint32_t i = 0; i < detailed->cable->compartment_count; i++)
      chosen[i] = index_matches(step + strlen(prefix), i);
  else if (!anatomy_choose(detailed->anatomy, step, NOWHERE, chosen, nullptr)) {
    pattern->is_whole_cell = !count_parse(step, "", NOWHERE, &segment, nullptr) ||
                             !detailed_locate(detailed, segment, 0.5, &compartment);
    chosen[compartment] = true;
  }
  pattern->rest = pattern->is_whole_cell || !slash ? pattern->rest : slash + 1;
}

static bool name_matches(const char *pattern, size_t length, const char *name) {
  g_autofree char *piece = g_strndup(pattern, length);
  return name && g_pattern_match_simple(piece, name);
}

/* Reads "pop[3]/v", "pop/3/cell/v" or, for all cells, "pop/v". */
static bool read_pattern(const char *text, const Population *population, Pattern *pattern) {
  *pattern = (Pattern){"*", text, .by_position = true};
  const char *name = population->group->name, *end = text;
  if (!population->holder->parent && population->is_holder)
    return true;
  if (*text != '[' || population->holder->parent) {
    for (const char *slash = name; slash; slash = strchr(slash + 1, '/'))
      end += strcspn(end + (end != text), "[/") + (end != text);
    if (!*end || !name_matches(text, (size_t)(end - text), name))
      return false;
  }
  pattern->rest = end + 1;
  const char *after_index = strchr(end + 1, '/');
  const char *after_id = after_index ? strchr(after_index + 1, '/') : nullptr;
  if (*end == '[' && after_index)
    *pattern = (Pattern){end + 1, after_index + 1, .by_position = true};
  else if (after_id && name_matches(after_index + 1, (size_t)(after_id - after_index - 1),
                                    population->prototype->root->component->id))
    *pattern = (Pattern){end + 1, after_id + 1, .by_position = false};
  return true;
}

static size_t match_cells(const Matcher *matcher, Population *population, const Pattern *pattern) {
  const Group *group = population->group;
  size_t matches = 0;
  for (unsigned variable = 0; variable < population->prototype->sources.count; variable++) {
    const char *label = group->labels[variable];
    if (!matcher->accepts(population->prototype, variable) ||
        !g_pattern_match_simple(pattern->rest, label))
      continue;
    for (uint32_t cell = 0; cell < group->count; cell++) {
      const Match match = {place_of_cell(population, cell), variable, label,
                           pattern->is_whole_cell};
      if (cell_matches(pattern, population, cell) && ++matches)
        matcher->visit(&match, matcher->user);
    }
  }
  return matches;
}

/* By element: how many instances of its component its cell has before it. `counts` has those of
 * earlier groups. */
static GArray *ordinals_of(const Group *group, GHashTable *counts) {
  GArray *ordinals = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  GHashTable *by_cell = g_hash_table_lookup(counts, group->name);
  if (!by_cell)
    g_hash_table_insert(counts, (void *)group->name, by_cell = g_hash_table_new(nullptr, nullptr));
  for (uint32_t i = 0; i < group->count; i++) {
    void *cell = GUINT_TO_POINTER(group->cells[i]);
    const uint32_t ordinal = GPOINTER_TO_UINT(g_hash_table_lookup(by_cell, cell));
    g_hash_table_insert(by_cell, cell, GUINT_TO_POINTER(ordinal + 1));
    g_array_append_val(ordinals, ordinal);
  }
  return ordinals;
}

/* A test that is quick, and rules out most variables. */
static bool ends_alike(const char *pattern, const char *label) {
  const char *last = strrchr(pattern, '/') + 1, *own = strrchr(label, '/');
  return strchr(last, '*') || g_pattern_match_simple(last, own ? own + 1 : label);
}

static size_t match_attached(const Matcher *matcher, Population *population,
                             const Attached *attached, const Pattern *pattern, GHashTable *counts) {
  const Group *group = attached->group;
  g_autoptr(GArray) ordinals = ordinals_of(group, counts);
  size_t matches = 0;
  for (unsigned variable = 0; variable < attached->prototype->sources.count; variable++) {
    const char *label = group->labels[variable];
    if (!matcher->accepts(attached->prototype, variable) || !ends_alike(pattern->rest, label))
      continue;
    g_autofree char *brief = g_strdup_printf("%s/%s", group->name, label);
    const bool is_named = g_pattern_match_simple(pattern->rest, brief);
    for (uint32_t i = 0; i < group->count; i++) {
      if (!cell_matches(pattern, population, group->cells[i]))
        continue;
      const uint32_t ordinal = g_array_index(ordinals, uint32_t, i);
      g_autofree char *rest =
          g_strdup_printf("%s:%s:%u/%s", attached->slot, group->name, ordinal, label);
      const Match match = {
          {attached->prototype->root, population, group->cells[i], attached, i, NO_NODE},
          variable,
          rest,
          pattern->is_whole_cell};
      if (((is_named && (ordinal == 0 || matcher->takes_namesakes)) ||
           g_pattern_match_simple(pattern->rest, rest)) &&
          ++matches)
        matcher->visit(&match, matcher->user);
    }
  }
  return matches;
}

static size_t match_within(const Matcher *matcher, Population *population, const Pattern *pattern) {
  g_autoptr(GHashTable) counts =
      g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, (GDestroyNotify)g_hash_table_unref);
  size_t matches = match_cells(matcher, population, pattern);
  if (strchr(pattern->rest, '/'))
    FOR_EACH (const Attached, attached, population->attached)
      matches += match_attached(matcher, population, attached, pattern, counts);
  return matches;
}

static size_t match_population(const Matcher *matcher, Population *population, const char *text) {
  const Detailed *detailed = population->detailed;
  Pattern pattern;
  if (!read_pattern(text, population, &pattern))
    return 0;
  if (!detailed)
    return match_within(matcher, population, &pattern);
  g_autofree bool *chosen = g_new0(bool, detailed->cable->compartment_count);
  size_t matches = 0;
  read_compartments(&pattern, detailed, chosen);
  FOR_EACH (Population, membrane, detailed->membranes)
    matches += match_within(matcher, membrane, &pattern);
  return matches;
}

size_t paths_match(const Document *document, const char *pattern, const Matcher *matcher) {
  size_t matches = 0;
  FOR_EACH (Population, population, document->populations)
    matches += match_population(matcher, population, pattern);
  return matches;
}
