#include "cli/arguments.h"

#include <string.h>

/* A flag for an option of the library. With a `fact`, it is that of the option "describe". */
static const struct {
  const char *name, *placeholder, *help, *fact;
} flags[] = {
    {"duration", "TIME", "Time to simulate (default: the file's, or 1s)", nullptr},
    {"dt", "TIME", "Time step (default: the file's, or 0.025ms)", nullptr},
    {"seed", "N", "Random seed (default: the file's, or 1234)", nullptr},
    {"set", "PATH=VALUE", "Change a parameter or start value; may be repeated", nullptr},
    {"sweep", "PATH=FROM:TO:N|FILE.csv", "Run variants side by side; may be repeated", nullptr},
    {"record", "PATH", "Record a variable, as in 'pop[*]/v'; may be repeated", nullptr},
    {"record-interval", "TIME", "Time between samples (default: dt)", nullptr},
    {"record-weights", "PROJECTION", "Write its connections and last weights; may be repeated",
     nullptr},
    {"weight-interval", "TIME", "Also sample those weights at this interval", nullptr},
    {"checkpoint", "FILE", "Save the state there at the end, and on a signal", nullptr},
    {"checkpoint-interval", "TIME", "Also save it at this interval of model time", nullptr},
    {"resume", "FILE", "Go on from this checkpoint; the duration counts from 0", nullptr},
    {"sonata-output", "DIR", "Also write SONATA reports, there", nullptr},
    {"metadata", "FILE.json", "Facts for the NWB file: subject, experimenter and so on", nullptr},
    {"description", "TEXT", "What the run is", "description="},
    {"experimenter", "NAME", "Who made it; may be repeated", "experimenter="},
    {"subject", "KEY=VALUE", "As in 'species=Mus musculus'; may be repeated", "subject."},
    {"device", "cpu|gpu|N|NAME", "Where to run (default: the faster for FILE)", nullptr},
    {"precision", "double|single", "Default: double, if the device has it", nullptr},
    {"method", "auto|euler|exact", "Integration (default: the file's, or auto)", nullptr},
    {"include", "DIR[:DIR]", "Look here for included files; may be repeated", nullptr},
    {"tuning", nullptr, nullptr, nullptr},
};
static_assert(G_N_ELEMENTS(flags) <= MOST_OPTIONS);

/* GLib recodes strings from the locale, which fails on accents where none is set. It leaves file
 * names as they are, so every value is taken as one. */
#define VALUE(name, letter, field, placeholder, help)                                              \
  {name, letter, 0, G_OPTION_ARG_FILENAME, &arguments->field, help, placeholder}
#define SWITCH(name, letter, field, help)                                                          \
  {name, letter, 0, G_OPTION_ARG_NONE, &arguments->field, help, nullptr}

static void add_library_flags(GOptionContext *context, Arguments *arguments) {
  GOptionEntry entries[G_N_ELEMENTS(flags) + 1] = {};
  for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
    entries[i] = (GOptionEntry){flags[i].name,
                                g_str_equal(flags[i].name, "include") ? 'I' : '\0',
                                flags[i].help ? 0 : G_OPTION_FLAG_HIDDEN,
                                G_OPTION_ARG_FILENAME_ARRAY,
                                &arguments->options[i],
                                flags[i].help,
                                flags[i].placeholder};
  g_option_context_add_main_entries(context, entries, nullptr);
}

static GOptionContext *describe_flags(Arguments *arguments) {
  const GOptionEntry entries[] = {
      VALUE("output", 'o', output, "FILE.nwb", "Where to write (default: FILE's stem, here)"),
      VALUE("report", 0, report, "FILE.json", "Write sizes, firing rates and timings"),
      SWITCH("check", 0, check, "Check the model without running it"),
      SWITCH("list-paths", 0, list_paths, "List what can be recorded"),
      SWITCH("emit-source", 0, emit_source, "Print the OpenCL C that would run"),
      SWITCH("list-devices", 0, list_devices, "List the OpenCL devices"),
      SWITCH("self-test", 0, self_test, "Check that a device gives known answers"),
      SWITCH("quiet", 'q', quiet, "Show no progress, notes or summary"),
      SWITCH("version", 'v', version, "Print the version"),
      {},
  };
  GOptionContext *context = g_option_context_new("FILE");
  g_option_context_set_summary(
      context, "Runs a LEMS, NeuroML, NeuroMLlite or SONATA model, and writes the results as NWB.");
  g_option_context_set_description(context, "A TIME or VALUE has a unit, as in 500ms or 2nA.");
  add_library_flags(context, arguments);
  g_option_context_add_main_entries(context, entries, nullptr);
  return context;
}

/* Scripts that were written for jnml pass its flags. */
static char **without_jnml(char **argv, GError **error) {
  static const char *const exporters[] = {"-neuron", "-netpyne", "-brian", "-brian2", "-eden",
                                          "-moose",  "-pynn",    "-nest",  "-graph",  "-lems-graph",
                                          "-svg",    "-sedml",   "-run",   nullptr};
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  for (bool has_flags = true; *argv; argv++) {
    const char *word = *argv;
    has_flags = has_flags && !g_str_equal(word, "--");
    if (has_flags && g_strv_contains(exporters, word)) {
      g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                  "jnml's %s is not supported: clsnn runs a model itself, and exports none", word);
      return nullptr;
    }
    if (has_flags && (g_str_equal(word, "-norun") || g_str_equal(word, "-validate")))
      word = "--check";
    if (has_flags && g_str_equal(word, "-cp"))
      word = "-I";
    if (!has_flags || !g_str_equal(word, "-nogui"))
      g_strv_builder_add(words, word);
  }
  return g_strv_builder_end(words);
}

static char *default_output(const char *model) {
  g_autofree char *stem = g_path_get_basename(model);
  if (g_str_has_suffix(stem, ".nml.h5"))
    *strrchr(stem, '.') = '\0';
  char *extension = strrchr(stem, '.');
  if (extension && extension != stem)
    *extension = '\0';
  return g_strconcat(stem, ".nwb", nullptr);
}

static bool refuse(GError **error, const char *cause) {
  g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, cause);
  return false;
}

bool arguments_parse(Arguments *arguments, char **argv, GError **error) {
  g_autoptr(GOptionContext) context = describe_flags(arguments);
  g_auto(GStrv) words = without_jnml(argv, error);
  if (!words || !g_option_context_parse_strv(context, &words, error))
    return false;
  if (arguments->version || arguments->list_devices || arguments->self_test)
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

static bool apply(clsnn_options *options, size_t flag, const char *value, clsnn_error **error) {
  const char *name = flags[flag].fact ? "describe" : flags[flag].name;
  g_autofree char *text = g_strconcat(flags[flag].fact ? flags[flag].fact : "", value, nullptr);
  if (!g_str_equal(name, "include") || g_file_test(text, G_FILE_TEST_IS_DIR))
    return clsnn_options_set(options, name, text, error) == CLSNN_OK;
  g_auto(GStrv) folders = g_strsplit(text, ":", -1);
  for (char **folder = folders; *folder; folder++)
    if (**folder && clsnn_options_set(options, name, *folder, error) != CLSNN_OK)
      return false;
  return true;
}

bool arguments_apply(const Arguments *arguments, clsnn_options *options, clsnn_error **error) {
  for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
    for (char **value = arguments->options[i]; value && *value; value++)
      if (!apply(options, i, *value, error))
        return false;
  return !arguments->model ||
         clsnn_options_set(options, "output", arguments->output, error) == CLSNN_OK;
}

bool arguments_choose_device(const Arguments *arguments) {
  for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
    if (g_str_equal(flags[i].name, "device") && arguments->options[i])
      return true;
  return false;
}

void arguments_clear(Arguments *arguments) {
  g_free(arguments->model);
  g_free(arguments->output);
  g_free(arguments->report);
  for (size_t i = 0; i < MOST_OPTIONS; i++)
    g_strfreev(arguments->options[i]);
}
