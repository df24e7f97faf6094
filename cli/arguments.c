#include "cli/arguments.h"

#include <string.h>

/* GLib recodes strings from the locale, which fails on accents where none is set. It leaves file
 * names as they are, so every value is taken as one. */
#define VALUE(name, letter, field, placeholder, help)                                              \
  { name, letter, 0, G_OPTION_ARG_FILENAME, &arguments->field, help, placeholder }
#define VALUES(name, letter, field, placeholder, help)                                             \
  { name, letter, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->field, help, placeholder }
#define SWITCH(name, letter, field, help)                                                          \
  { name, letter, 0, G_OPTION_ARG_NONE, &arguments->field, help, NULL }

static GOptionContext *describe_flags(Arguments *arguments) {
  const GOptionEntry entries[] = {
      VALUE("output", 'o', output, "FILE.nwb", "Where to write (default: FILE's stem, here)"),
      VALUE("duration", 0, duration, "TIME", "Time to simulate (default: the file's, or 1s)"),
      VALUE("dt", 0, dt, "TIME", "Time step (default: the file's, or 0.025ms)"),
      VALUE("seed", 0, seed, "N", "Random seed (default: the file's, or 1234)"),
      VALUES("record", 0, record, "PATH", "Record a variable, as in 'pop[*]/v'; may be repeated"),
      VALUE("record-interval", 0, record_interval, "TIME", "Time between samples (default: dt)"),
      VALUES("record-weights", 0, record_weights, "PROJECTION",
             "Write its connections and last weights; may be repeated"),
      VALUE("weight-interval", 0, weight_interval, "TIME",
            "Also sample those weights at this interval"),
      VALUE("device", 0, device, "cpu|gpu|N|NAME", "Where to run (default: the faster for FILE)"),
      VALUE("precision", 0, precision, "double|single", "Default: double, if the device has it"),
      VALUE("method", 0, method, "auto|euler|exact", "Integration (default: the file's, or auto)"),
      VALUES("include", 'I', include, "DIR", "Look here for included files; may be repeated"),
      VALUE("report", 0, report, "FILE.json", "Write sizes, firing rates and timings"),
      SWITCH("check", 0, check, "Check the model without running it"),
      SWITCH("list-paths", 0, list_paths, "List what can be recorded"),
      SWITCH("emit-source", 0, emit_source, "Print the OpenCL C that would run"),
      SWITCH("list-devices", 0, list_devices, "List the OpenCL devices"),
      SWITCH("quiet", 'q', quiet, "Show no progress, notes or summary"),
      SWITCH("version", 0, version, "Print the version"),
      {"tuning", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &arguments->tuning, NULL, NULL},
      {0},
  };
  GOptionContext *context = g_option_context_new("FILE");
  g_option_context_set_summary(context, "Runs a LEMS simulation or a NeuroML network (.nml or "
                                        ".nml.h5), and writes the results as NWB.");
  g_option_context_set_description(context, "A TIME has a unit, as in 500ms or 2s.");
  g_option_context_add_main_entries(context, entries, NULL);
  return context;
}

static char *default_output(const char *model) {
  g_autofree char *stem = g_path_get_basename(model);
  if (g_str_has_suffix(stem, ".nml.h5"))
    *strrchr(stem, '.') = '\0';
  char *extension = strrchr(stem, '.');
  if (extension && extension != stem)
    *extension = '\0';
  return g_strconcat(stem, ".nwb", NULL);
}

static bool refuse(GError **error, const char *cause) {
  g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, cause);
  return false;
}

bool arguments_parse(Arguments *arguments, char **argv, GError **error) {
  g_autoptr(GOptionContext) context = describe_flags(arguments);
  g_auto(GStrv) words = g_strdupv(argv);
  if (!g_option_context_parse_strv(context, &words, error))
    return false;
  if (arguments->version || arguments->list_devices)
    return true;
  char **files = words + (g_strcmp0(words[1], "--") == 0 ? 2 : 1);
  if (g_strv_length(files) != 1)
    return refuse(error, *files ? "more than one model file given" : "no model file given");
  if (arguments->check + arguments->list_paths + arguments->emit_source + !!arguments->report > 1)
    return refuse(error, "use only one of --check, --list-paths, --emit-source and --report");
  arguments->model = g_strdup(*files);
  if (!arguments->output)
    arguments->output = default_output(arguments->model);
  return true;
}

static bool set(clsnn_options *options, const char *name, const char *value, clsnn_error **error) {
  return !value || clsnn_options_set(options, name, value, error) == CLSNN_OK;
}

static bool set_each(clsnn_options *options, const char *name, char **values, clsnn_error **error) {
  for (; values && *values; values++)
    if (!set(options, name, *values, error))
      return false;
  return true;
}

bool arguments_apply(const Arguments *arguments, clsnn_options *options, clsnn_error **error) {
  return set(options, "output", arguments->output, error) &&
         set(options, "duration", arguments->duration, error) &&
         set(options, "dt", arguments->dt, error) && set(options, "seed", arguments->seed, error) &&
         set(options, "record-interval", arguments->record_interval, error) &&
         set(options, "weight-interval", arguments->weight_interval, error) &&
         set(options, "device", arguments->device, error) &&
         set(options, "precision", arguments->precision, error) &&
         set(options, "method", arguments->method, error) &&
         set(options, "tuning", arguments->tuning, error) &&
         set_each(options, "record", arguments->record, error) &&
         set_each(options, "record-weights", arguments->record_weights, error) &&
         set_each(options, "include", arguments->include, error);
}

void arguments_clear(Arguments *arguments) {
  char *texts[] = {arguments->model,           arguments->output,    arguments->report,
                   arguments->duration,        arguments->dt,        arguments->seed,
                   arguments->device,          arguments->precision, arguments->method,
                   arguments->record_interval, arguments->tuning,    arguments->weight_interval};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  g_strfreev(arguments->record);
  g_strfreev(arguments->record_weights);
  g_strfreev(arguments->include);
}
