#include "io/files/staged_file.h"
#include "io/files/transfer.h"
#include "tests/unit/scratch.h"
#include "tests/unit/suites.h"

#include <sys/stat.h>
#include <unistd.h>

static StagedFile stage(const char *name) {
  StagedFile file;
  ck_assert(staged_file_init(&file, name, NOWHERE, nullptr));
  int descriptor = staged_file_create(&file, nullptr);
  ck_assert(write_at(descriptor, 0, "new", 3));
  close(descriptor);
  return file;
}

START_TEST(replaces_only_on_commit) {
  put_file("result", "old");
  StagedFile file = stage("result");
  ck_assert_str_eq(file_text("result"), "old");
  ck_assert(staged_file_commit(&file, nullptr));
  staged_file_clear(&file);
  ck_assert_str_eq(file_text("result"), "new");
  ck_assert_str_eq(folder_listing("."), "result");
}

START_TEST(leaves_nothing_without_commit) {
  StagedFile file = stage("a/b/result");
  ck_assert(g_str_has_prefix(folder_listing("."), ".clsnn-"));
  staged_file_clear(&file);
  ck_assert_str_eq(folder_listing("."), "");
}

START_TEST(a_failed_commit_removes_its_folders) {
  StagedFile file = stage("a/b/result");
  unlink(file.temporary);
  ck_assert(!staged_file_commit(&file, nullptr));
  staged_file_clear(&file);
  ck_assert_str_eq(folder_listing("."), "");
}

START_TEST(writes_through_a_link) {
  put_file("real/result", "old");
  ck_assert_int_eq(symlink("real/result", "link"), 0);
  StagedFile file = stage("link");
  ck_assert(staged_file_commit(&file, nullptr));
  staged_file_clear(&file);
  ck_assert_str_eq(file_text("real/result"), "new");
}

static const char *const refusals[][2] = {
    {"folder", "a folder"},   {"new/", "a folder"},
    {"", "a folder"},         {"folder/file/below", "Not a directory"},
    {"pipe", "special file"}, {"dangling", "No such file"},
};

START_TEST(refuses_what_cannot_be_a_file) {
  put_file("folder/file", "");
  ck_assert(mkfifo("pipe", 0600) == 0 && symlink("nowhere", "dangling") == 0);
  g_autoptr(GError) error = nullptr;
  StagedFile file;
  ck_assert(!staged_file_init(&file, refusals[_i][0], NOWHERE, &error));
  assert_contains(error->message, refusals[_i][1]);
  staged_file_clear(&file);
}

Suite *staged_file_suite(void) {
  TCase *tests = scratch_case();
  tcase_add_test(tests, replaces_only_on_commit);
  tcase_add_test(tests, leaves_nothing_without_commit);
  tcase_add_test(tests, a_failed_commit_removes_its_folders);
  tcase_add_test(tests, writes_through_a_link);
  tcase_add_loop_test(tests, refuses_what_cannot_be_a_file, 0, G_N_ELEMENTS(refusals));
  return suite_of("staged_file", tests);
}
