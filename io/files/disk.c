#include "io/files/disk.h"

#include "io/files/transfer.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

/* Metadata is gathered in blocks of this size, for fewer and larger writes. */
enum { METADATA_BLOCK = 32 << 10 };

typedef struct {
  H5FD_t base;
  Disk *disk;
  haddr_t end;
} Handle;

static void note_failure(Disk *disk) {
  if (!disk->failure)
    disk->failure = errno;
}

void disk_write(Disk *disk, uint64_t offset, const void *data, size_t size) {
  if (!disk->failure && !write_at(disk->descriptor, offset, data, size))
    note_failure(disk);
}

static H5FD_t *handle_open([[maybe_unused]] const char *name, [[maybe_unused]] unsigned flags,
                           hid_t access, [[maybe_unused]] haddr_t limit) {
  Handle *handle = g_new0(Handle, 1);
  handle->disk = *(Disk *const *)H5Pget_driver_info(access);
  return &handle->base;
}

static herr_t handle_close(H5FD_t *file) {
  g_free(file);
  return 0;
}

/* No sieving: HDF5 must not rewrite the bytes around its own, which disk_write may have filled. */
static herr_t handle_query([[maybe_unused]] const H5FD_t *file, unsigned long *features) {
  *features =
      H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_ACCUMULATE_METADATA | H5FD_FEAT_AGGREGATE_SMALLDATA;
  return 0;
}

static haddr_t handle_get_end(const H5FD_t *file, [[maybe_unused]] H5FD_mem_t type) {
  return ((const Handle *)file)->end;
}

static herr_t handle_set_end(H5FD_t *file, [[maybe_unused]] H5FD_mem_t type, haddr_t end) {
  ((Handle *)file)->end = end;
  return 0;
}

static herr_t handle_read(H5FD_t *file, [[maybe_unused]] H5FD_mem_t type,
                          [[maybe_unused]] hid_t transfer, haddr_t offset, size_t size,
                          void *data) {
  Disk *disk = ((Handle *)file)->disk;
  if (!disk->failure && !read_at(disk->descriptor, offset, data, size))
    note_failure(disk);
  return disk->failure ? -1 : 0;
}

static herr_t handle_write(H5FD_t *file, [[maybe_unused]] H5FD_mem_t type,
                           [[maybe_unused]] hid_t transfer, haddr_t offset, size_t size,
                           const void *data) {
  disk_write(((Handle *)file)->disk, offset, data, size);
  return 0;
}

static herr_t handle_truncate(H5FD_t *file, [[maybe_unused]] hid_t transfer,
                              [[maybe_unused]] hbool_t is_closing) {
  Handle *handle = (Handle *)file;
  if (!handle->disk->failure && ftruncate(handle->disk->descriptor, (off_t)handle->end) != 0)
    note_failure(handle->disk);
  return 0;
}

static const H5FD_class_t driver_class = {
#ifdef H5FD_CLASS_VERSION
    .version = H5FD_CLASS_VERSION,
    .value = H5_VFD_RESERVED, /* the first of the values left for private use */
#endif
    .name = "clsnn",
    .maxaddr = INT64_MAX,
    .fc_degree = H5F_CLOSE_STRONG,
    .fapl_size = sizeof(Disk *),
    .open = handle_open,
    .close = handle_close,
    .query = handle_query,
    .get_eoa = handle_get_end,
    .set_eoa = handle_set_end,
    .get_eof = handle_get_end,
    .read = handle_read,
    .write = handle_write,
    .truncate = handle_truncate,
    .fl_map = H5FD_FLMAP_DICHOTOMY,
};

bool disk_open(Disk *disk) {
  disk->driver = H5FDregister(&driver_class);
  SCOPED_HID access = H5Pcreate(H5P_FILE_ACCESS);
  /* The format of HDF5 1.8 is read everywhere, and makes small groups cheap. */
  if (H5Pset_driver(access, disk->driver, &disk) < 0 ||
      H5Pset_meta_block_size(access, METADATA_BLOCK) < 0 ||
      H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18) < 0)
    return false;
  disk->root = H5Fcreate("clsnn output", H5F_ACC_TRUNC, H5P_DEFAULT, access);
  return disk->root >= 0;
}

bool disk_close(Disk *disk) {
  bool is_closed = disk->root <= 0 || H5Fclose(disk->root) >= 0;
  if (disk->driver > 0)
    H5FDunregister(disk->driver);
  if (disk->syncs && fsync(disk->descriptor) != 0)
    note_failure(disk);
  if (disk->descriptor >= 0 && close(disk->descriptor) != 0)
    note_failure(disk);
  *disk = (Disk){.descriptor = -1, .failure = disk->failure};
  return is_closed;
}
