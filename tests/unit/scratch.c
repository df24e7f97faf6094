#include "tests/unit/scratch.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

Arena *scratch_arena;
static const char *scratch_folder;
static struct rlimit usual_size_limit;

static void enter_scratch(void) {
  scratch_arena = arena_new();
  scratch_folder = arena_own(scratch_arena, g_dir_make_tmp("clsnn-test-XXXXXX", nullptr), g_free);
  ck_assert(scratch_folder && chdir(scratch_folder) == 0);
  getrlimit(RLIMIT_FSIZE, &usual_size_limit);
}

static int remove_entry(const char *path, [[maybe_unused]] const struct stat *status,
                        [[maybe_unused]] int kind, [[maybe_unused]] struct FTW *place) {
  return remove(path);
}

static void leave_scratch(void) {
  setrlimit(RLIMIT_FSIZE, &usual_size_limit);
  ck_assert_int_eq(nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
  arena_free(scratch_arena);
}

TCase *scratch_case(void) {
  TCase *tests = tcase_create("files");
  tcase_add_checked_fixture(tests, enter_scratch, leave_scratch);
  return tests;
}

void put_file(const char *path, const char *text) {
  g_autofree char *folder = g_path_get_dirname(path);
  ck_assert_int_eq(g_mkdir_with_parents(folder, 0777), 0);
  ck_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, nullptr));
}

const char *file_text(const char *path) {
  char *text = nullptr;
  ck_assert_msg(g_file_get_contents(path, &text, nullptr, nullptr), "cannot read %s", path);
  return arena_own(scratch_arena, text, g_free);
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

const char *folder_listing(const char *path) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, nullptr);
  ck_assert_ptr_nonnull(folder);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; (name = g_dir_read_name(folder));)
    g_ptr_array_add(names, g_strdup(name));
  g_ptr_array_sort(names, compare_names);
  g_ptr_array_add(names, nullptr);
  return arena_own(scratch_arena, g_strjoinv(" ", (char **)names->pdata), g_free);
}

void limit_file_size(size_t bytes) {
  signal(SIGXFSZ, SIG_IGN);
  ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual_size_limit.rlim_max}), 0);
}

const char *drive_sink(Sink *sink, const Chunk *chunks, size_t count, GError **error) {
  bool ok = sink != nullptr;
  for (size_t i = 0; ok && i < count; i++)
    ok = sink->write(sink, &chunks[i], error);
  ok = ok && sink->finish(sink, error) && sink->commit(sink, error);
  if (sink)
    sink->free(sink);
  ck_assert(ok == (*error == nullptr));
  return *error ? arena_strdup(scratch_arena, (*error)->message) : "";
}
