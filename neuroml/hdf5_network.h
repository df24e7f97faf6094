/* Reads NeuroML's HDF5 form into the elements and rows that its XML form gives. */
#pragma once

#include "neuroml/document.h"

bool hdf5_network_read(Document *document, const char *path, GError **error);
