/* Options, read from text. */
#include "bindings/c/internal.h"

#include "lib/base/suggest.h"
#include "neuroml/units.h"

#include <string.h>

clsnn_options *clsnn_options_new(void) {
  Arena *arena = arena_new();
  clsnn_options *options = ARENA_NEW(arena, clsnn_options, 1);
  options->arena = arena;
  return options;
}

void clsnn_options_free(clsnn_options *options) {
  if (options)
    arena_free(options->arena);
}

clsnn_options options_copy(Arena *arena, const clsnn_options *options) {
  clsnn_options copy = {.arena = arena};
  for (unsigned i = 0; options && i < options->given.count; i += 2)
    clsnn_options_set(&copy, options->given.items[i], options->given.items[i + 1], nullptr);
  return copy;
}

/* "name" or "name=number", separated by commas. */
static bool set_tuning(Tuning *tuning, const char *text, GError **error) {
  const struct {
    const char *name;
    unsigned *value;
  } switches[] = {{"no-merging", &tuning->no_merging},
                  {"no-inlining", &tuning->no_inlining},
                  {"gpu-shape", &tuning->gpu_shape},
                  {"owners", &tuning->owners},
                  {"group-size", &tuning->group_size},
                  {"window", &tuning->window},
                  {"team", &tuning->team},
                  {"near-slots", &tuning->near_slots},
                  {"push", &tuning->push},
                  {"held", &tuning->held},
                  {"batch", &tuning->batch},
                  {"breadth", &tuning->breadth},
                  {"narrow", &tuning->narrow},
                  {"memory", &tuning->memory},
                  {"largest-buffer", &tuning->largest_buffer},
                  {"no-doubles", &tuning->no_doubles},
                  {"no-long-atomics", &tuning->no_long_atomics},
                  {"local-memory", &tuning->local_memory},
                  {"global-inputs", &tuning->global_inputs},
                  {"helpers", &tuning->helpers},
                  {"leaps", &tuning->leaps},
                  {"no-leaps", &tuning->no_leaps},
                  {"plain-launches", &tuning->plain_launches},
                  {"impatient", &tuning->impatient},
                  {"small-log", &tuning->small_log}};
  g_auto(GStrv) items = g_strsplit(text, ",", -1);
  for (char **item = items; *item; item++) {
    g_auto(GStrv) words = g_strsplit(*item, "=", 2);
    size_t i = 0;
    guint64 value = 1;
    while (i < G_N_ELEMENTS(switches) && g_strcmp0(switches[i].name, words[0]) != 0)
      i++;
    if (i == G_N_ELEMENTS(switches) ||
        (words[1] && !g_ascii_string_to_unsigned(words[1], 10, 0, 1 << 16, &value, nullptr)))
      return FAIL(error, ERROR_ARGUMENT, "there is no tuning switch '%s'", *item);
    *switches[i].value = (unsigned)value;
  }
  return tuning->group_size % 32 == 0 ||
         FAIL(error, ERROR_ARGUMENT, "group-size must be a multiple of 32");
}

static bool set_choice(clsnn_options *options, const char *name, const char *value,
                       Suggestion *near, GError **error) {
  Settings *settings = &options->settings;
  if (g_str_equal(name, "seed"))
    return (settings->has_seed =
                g_ascii_string_to_unsigned(value, 10, 0, UINT64_MAX, &settings->seed, nullptr)) ||
           FAIL(error, ERROR_ARGUMENT, "the seed is '%s', which is not a whole number", value);
  if (g_str_equal(name, "variants"))
    return (count_parse(value, "the number of variants", NOWHERE, &options->variants, nullptr) &&
            options->variants > 0) ||
           FAIL(error, ERROR_ARGUMENT, "the number of variants is '%s'", value);
  if (g_str_equal(name, "method"))
    return (settings->method = method_named(value)) ||
           FAIL(error, ERROR_ARGUMENT, "the method is '%s', not auto, euler or exact", value);
  if (g_str_equal(name, "tuning"))
    return set_tuning(&options->tuning, value, error);
  for (const char *const *other =
           (const char *const[]){"seed", "variants", "method", "precision", nullptr};
       *other; other++)
    suggest(near, *other);
  if (!g_str_equal(name, "precision"))
    return FAIL(error, ERROR_ARGUMENT, "there is no option '%s'%s", name, near->hint);
  options->precision = g_str_equal(value, "double")   ? PRECISION_DOUBLE
                       : g_str_equal(value, "single") ? PRECISION_SINGLE
                                                      : PRECISION_UNSET;
  return options->precision ||
         FAIL(error, ERROR_ARGUMENT, "the precision is '%s', not double or single", value);
}

static bool set_text(clsnn_options *options, const char *name, const char *value,
                     Suggestion *near) {
  Settings *settings = &options->settings;
  const struct {
    const char *name, **text;
    List *list;
  } plain[] = {{"duration", &settings->duration, nullptr},
               {"dt", &settings->dt, nullptr},
               {"record-interval", &settings->record_interval, nullptr},
               {"weight-interval", &settings->weight_interval, nullptr},
               {"device", &options->device, nullptr},
               {"output", &options->output, nullptr},
               {"sonata-output", &options->sonata_output, nullptr},
               {"metadata", &options->metadata, nullptr},
               {"checkpoint", &options->checkpoint, nullptr},
               {"checkpoint-interval", &options->checkpoint_interval, nullptr},
               {"resume", &options->resume, nullptr},
               {"communicator", &options->communicator, nullptr},
               {"describe", nullptr, &options->descriptions},
               {"set", nullptr, &options->sets},
               {"sweep", nullptr, &options->sweeps},
               {"record", nullptr, &settings->records},
               {"record-weights", nullptr, &settings->weight_records},
               {"include", nullptr, &settings->include_folders}};
  for (size_t i = 0; i < G_N_ELEMENTS(plain); i++) {
    suggest(near, plain[i].name);
    if (!g_str_equal(name, plain[i].name))
      continue;
    if (plain[i].text)
      *plain[i].text = value;
    if (plain[i].list)
      list_add(options->arena, plain[i].list, value);
    return true;
  }
  return false;
}

clsnn_status clsnn_options_set(clsnn_options *options, const char *name, const char *value,
                               clsnn_error **error) {
  GError *failure = nullptr;
  value = arena_strdup(options->arena, value);
  Suggestion near = {.wanted = name};
  if (set_text(options, name, value, &near) || set_choice(options, name, value, &near, &failure)) {
    list_add(options->arena, &options->given, arena_strdup(options->arena, name));
    list_add(options->arena, &options->given, value);
  }
  return report(failure, error);
}
