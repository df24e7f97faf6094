#include "io/sonata/reports.h"

#include "io/files/path.h"
#include "io/files/staged_file.h"
#include "io/sonata/report_file.h"

#include <unistd.h>

typedef struct {
  Sink sink;
  Arena *arena;
  List files; /* ReportFile */
} ReportSink;

Report *report_add(Arena *arena, Recording *recording, const char *name) {
  const Report report = {
      g_strdelimit(arena_printf(arena, "%s%s", name, g_str_has_suffix(name, ".h5") ? "" : ".h5"),
                   "/:", '.'),
      arena_own(arena, g_array_new(FALSE, FALSE, sizeof(uint32_t)), (GDestroyNotify)g_array_unref),
      .end_row = (uint32_t)recording_rows(recording) - 1, .every = 1};
  Report *added = arena_copy(arena, &report, sizeof report);
  list_add(arena, &recording->reports, added);
  return added;
}

void reports_add_all(Arena *arena, Recording *recording) {
  g_autoptr(GHashTable) by_quantity = g_hash_table_new(g_str_hash, g_str_equal);
  report_add(arena, recording, "spikes")->has_spikes = true;
  FOR_EACH (const Trace, trace, recording->traces) {
    Report *report = g_hash_table_lookup(by_quantity, trace->quantity);
    if (!report)
      g_hash_table_insert(by_quantity, (void *)trace->quantity,
                          report = report_add(arena, recording, trace->quantity));
    g_array_append_val(report->traces, trace_index);
  }
}

static bool is_taken(const char *path) {
  return g_file_test(path, G_FILE_TEST_EXISTS) && !report_is_ours(path);
}

const char *reports_objection(const Recording *recording, const List *sources, const char *folder) {
  g_autofree char *target = path_resolve(folder), *here = path_resolve(".");
  g_autofree char *home = g_path_get_dirname(((const SourceFile *)sources->items[0])->path);
  g_autofree char *inside = g_build_filename(target ? target : "/", "report", nullptr);
  if (!path_is_below(inside, home) && !(here && path_is_below(inside, here)))
    return "that is outside the working directory and the model's folder";
  FOR_EACH (const Report, report, recording->reports) {
    g_autofree char *path = g_build_filename(folder, report->file, nullptr);
    StagedFile trial = {};
    const bool can_write =
        staged_file_init(&trial, path, NOWHERE, nullptr) && access(trial.folder, W_OK) == 0;
    staged_file_clear(&trial);
    if (!can_write || is_taken(path))
      return can_write ? "it has results that clsnn did not write" : "it cannot be written";
  }
  return nullptr;
}

static bool write_chunk(Sink *sink, const Chunk *chunk, GError **error) {
  FOR_EACH (ReportFile, file, ((ReportSink *)sink)->files)
    if (!report_write(file, chunk, error))
      return false;
  return true;
}

static bool finish(Sink *sink, GError **error) {
  FOR_EACH (ReportFile, file, ((ReportSink *)sink)->files)
    if (!report_close(file, error))
      return false;
  return true;
}

static bool commit(Sink *sink, GError **error) {
  FOR_EACH (ReportFile, file, ((ReportSink *)sink)->files)
    if (!staged_file_commit(&file->staged, error))
      return false;
  return true;
}

static void free_sink(Sink *sink) {
  ReportSink *reports = (ReportSink *)sink;
  FOR_EACH (ReportFile, file, reports->files) {
    report_close(file, nullptr);
    staged_file_clear(&file->staged);
  }
  arena_free(reports->arena);
}

static bool open_report(ReportSink *sink, const Recording *recording, const Report *report,
                        const char *folder, GError **error) {
  g_autofree char *path = g_build_filename(folder, report->file, nullptr);
  ReportFile *file = ARENA_NEW(sink->arena, ReportFile, 1);
  *file = (ReportFile){sink->arena, recording, .report = report};
  list_add(sink->arena, &sink->files, file);
  if (!staged_file_init(&file->staged, path, NOWHERE, error))
    return false;
  FOR_EACH (const ReportFile, other, sink->files)
    if (other != file && g_str_equal(other->staged.target, file->staged.target))
      return staged_file_fail(&file->staged, "two reports have this name", error);
  if (is_taken(path))
    return staged_file_fail(&file->staged, "it exists and clsnn did not write it", error);
  return report_open(file, error);
}

Sink *sonata_sink_new(const Recording *recording, const char *folder, GError **error) {
  Arena *arena = arena_new();
  ReportSink *sink = ARENA_NEW(arena, ReportSink, 1);
  *sink = (ReportSink){{write_chunk, finish, commit, free_sink}, arena, {}};
  FOR_EACH (const Report, report, recording->reports) {
    if (!open_report(sink, recording, report, folder, error)) {
      free_sink(&sink->sink);
      return nullptr;
    }
  }
  return &sink->sink;
}
