/* Puts an HDF5 file on a descriptor, and hides failed writes from HDF5.
 *
 * HDF5 cannot close a file that it cannot flush: after a full disk it keeps a half-freed handle,
 * and crashes when the process exits. So this driver only notes the failure, for us to report. */
#pragma once

#include "lib/base/hdf5.h"

typedef struct {
  int descriptor;
  int failure; /* the first errno, or 0 */
  hid_t driver, root;
  bool syncs; /* closing waits until all is on the disk */
} Disk;

/* Starts an HDF5 file on `disk->descriptor`. `disk` must stay in place until it is closed. */
bool disk_open(Disk *disk);

/* Writes out what HDF5 still holds, and closes the descriptor, unless that is -1. */
bool disk_close(Disk *disk);

/* Does nothing after a failure. */
void disk_write(Disk *disk, uint64_t offset, const void *data, size_t size);
