/* For tests that write files. */
#pragma once

#include "lib/base/arena.h"
#include "lib/runtime/sink.h"

#include <check.h>

/* Freed after each test. */
extern Arena *scratch_arena;

/* A case whose tests each start in an empty working directory. */
TCase *scratch_case(void);

/* Makes missing folders too. */
void put_file(const char *path, const char *text);
const char *file_text(const char *path);

/* The names in a folder, hidden ones too, sorted and joined by spaces. */
const char *folder_listing(const char *path);

/* Makes writes beyond `bytes` in any file fail, as on a full disk. */
void limit_file_size(size_t bytes);

/* Takes a sink, or nullptr, through its whole life. Returns the message of its failure, or "". */
const char *drive_sink(Sink *sink, const Chunk *chunks, size_t count, GError **error);

#define assert_contains(text, part)                                                                \
  do {                                                                                             \
    const char *whole = text;                                                                      \
    ck_assert_msg(strstr(whole, part), "'%s' lacks '%s'", whole, part);                            \
  } while (0)
