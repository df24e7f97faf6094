#include "io/files/transfer.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool write_at(int descriptor, uint64_t offset, const void *data, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count =
        pwrite(descriptor, (const char *)data + done, size - done, (off_t)(offset + done));
    if (count >= 0)
      done += (size_t)count;
    else if (errno != EINTR)
      return false;
  }
  return true;
}

bool read_at(int descriptor, uint64_t offset, void *data, size_t size) {
  size_t done = 0;
  for (ssize_t count = 1; done < size && count != 0;) {
    count = pread(descriptor, (char *)data + done, size - done, (off_t)(offset + done));
    if (count >= 0)
      done += (size_t)count;
    else if (errno != EINTR)
      return false;
  }
  memset((char *)data + done, 0, size - done);
  return true;
}
