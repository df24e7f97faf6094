/* Reads and writes that carry on until all the bytes have moved. On failure, errno is set. */
#pragma once

#include <stddef.h>
#include <stdint.h>

bool write_at(int descriptor, uint64_t offset, const void *data, size_t size);

/* Bytes past the end of the file read as zero. */
bool read_at(int descriptor, uint64_t offset, void *data, size_t size);
