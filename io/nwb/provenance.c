#include "io/nwb/provenance.h"

#include "io/nwb/metadata.h"
#include "io/nwb/sources.h"

/* Rises when a reader of the earlier layout would go wrong. Its attribute marks a file as ours. */
static const int32_t FORMAT_VERSION = 1;
static const char FORMAT_ATTRIBUTE[] = "clsnn_format_version";

bool nwb_is_ours(const char *path) {
  SCOPED_HID access = H5Pcreate(H5P_FILE_ACCESS);
  H5Pset_file_locking(access, false, true); /* an earlier result may be open in a viewer */
  SCOPED_HID file = H5Fopen(path, H5F_ACC_RDONLY, access);
  return file >= 0 && H5Aexists(file, FORMAT_ATTRIBUTE) > 0;
}

static void write_texts(NwbWriter *writer, const char *path, Shape shape, const void *texts) {
  SCOPED_HID dataset = nwb_dataset(writer, writer->disk.root, path, writer->text, shape, texts);
}

static void write_root(NwbWriter *writer) {
  static const char *const groups[] = {"acquisition",       "analysis", "general",
                                       "processing",        "stimulus", "stimulus/presentation",
                                       "stimulus/templates"};
  hid_t root = writer->disk.root;
  nwb_core_type(writer, root, "NWBFile");
  nwb_text_attribute(writer, root, "nwb_version", "2.9.0");
  nwb_attribute(writer, root, FORMAT_ATTRIBUTE, H5T_NATIVE_INT32, SHAPE_SCALAR, &FORMAT_VERSION);
  for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
    SCOPED_HID group = nwb_group(writer, root, groups[i]);
  }
}

static void write_session(NwbWriter *writer, const Provenance *provenance) {
  const List *sources = provenance->sources;
  const SourceFile *main_source = sources->count ? sources->items[0] : nullptr;
  g_autofree char *model = g_filename_display_basename(main_source ? main_source->path : "a model");
  const char *given = json_text_of(provenance->metadata, "description");
  const char *mark = provenance->planned_steps ? "Incomplete: " : "";
  g_autofree char *description = given
                                     ? g_strconcat(mark, given, nullptr)
                                     : g_strdup_printf("%sSimulation of %s by clsnn", mark, model);
  g_autofree char *identifier = g_uuid_string_random();
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autofree char *date = g_date_time_format(now, "%Y-%m-%dT%H:%M:%S.%f+00:00");
  const char *software[] = {"clsnn", provenance->version};
  write_texts(writer, "identifier", SHAPE_SCALAR, &identifier);
  write_texts(writer, "session_description", SHAPE_SCALAR, &description);
  write_texts(writer, "session_start_time", SHAPE_SCALAR, &date);
  write_texts(writer, "timestamps_reference_time", SHAPE_SCALAR, &date);
  write_texts(writer, "file_create_date", SHAPE_LIST(1), &date);
  write_texts(writer, "general/was_generated_by", SHAPE_MATRIX(1, 2), software);
}

static void write_settings(NwbWriter *writer, const Recording *recording,
                           const Provenance *provenance) {
  g_autofree char *device = g_utf8_make_valid(provenance->device, -1);
  const char *precision = provenance->single_precision ? "single" : "double";
  const double duration = recording->steps * recording->dt,
               start = recording->first_step * recording->dt;
  hid_t text = writer->text, real = H5T_NATIVE_DOUBLE;
  NwbColumn columns[] = {
      {"version", "The version of clsnn.", text, .values = &provenance->version},
      {"device", "The OpenCL device.", text, .values = &device},
      {"precision", "The floating-point precision.", text, .values = &precision},
      {"method", "The integration method.", text, .values = &provenance->method},
      {"seed", "The seed of all random numbers.", H5T_NATIVE_UINT64, .values = &provenance->seed},
      {"dt", "The time step, in seconds.", real, .values = &recording->dt},
      {"duration", "The simulated time, in seconds.", real, .values = &duration},
      {"start", "The time of the checkpoint that the run took up, in seconds.", real,
       .values = &start},
  };
  nwb_table(writer,
            &(NwbTable){"analysis/run", "The settings of the run.", .rows = 1, .columns = columns,
                        .column_count = G_N_ELEMENTS(columns) - (start == 0)});
}

bool nwb_write_provenance(NwbWriter *writer, const Recording *recording,
                          const Provenance *provenance, GError **error) {
  write_root(writer);
  if (provenance->planned_steps)
    nwb_attribute(writer, writer->disk.root, "clsnn_incomplete", H5T_NATIVE_DOUBLE, SHAPE_SCALAR,
                  &(double){provenance->planned_steps * recording->dt});
  write_session(writer, provenance);
  nwb_write_metadata(writer, provenance->metadata);
  write_settings(writer, recording, provenance);
  return nwb_write_sources(writer, provenance->sources, error) && nwb_check(writer, error);
}
