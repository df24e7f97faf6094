KERNEL_FILES = \
	kernels/advance.cl \
	kernels/cells/cell.cl \
	kernels/cells/compartments.cl \
	kernels/cells/forests.cl \
	kernels/cells/points.cl \
	kernels/cells/solver.cl \
	kernels/cells/tile.cl \
	kernels/events/bundles.cl \
	kernels/events/exchange_cpu.cl \
	kernels/events/exchange_gpu.cl \
	kernels/events/helpers.cl \
	kernels/stages.cl \
	kernels/events/inputs.cl \
	kernels/events/learning.cl \
	kernels/events/lessons.cl \
	kernels/events/owner.cl \
	kernels/events/weigh.cl \
	kernels/feeds/conduit.cl \
	kernels/feeds/stencil.cl \
	kernels/feeds/feeds.cl \
	kernels/feeds/patch.cl \
	kernels/feeds/patch_cells.cl \
	kernels/feeds/leap.cl \
	kernels/feeds/integers.cl \
	kernels/feeds/matrix.cl \
	kernels/feeds/rewiring.cl \
	kernels/feeds/clusters.cl \
	kernels/heap/heap.cl \
	kernels/heap/regions.cl \
	kernels/heap/task.cl \
	kernels/heap/worker.cl \
	kernels/heap/work.cl \
	kernels/maths/apart.cl \
	kernels/maths/exponential.cl \
	kernels/maths/lanes.cl \
	kernels/maths/random.cl \
	kernels/maths/vectors.cl \
	kernels/maths/whole.cl \
	kernels/prelude.cl \
	kernels/protocol.cl \
	kernels/wiring/rules.cl \
	kernels/wiring/wiring.cl \
	kernels/wiring/wiring_rows.cl
EXTRA_DIST += $(KERNEL_FILES)
nodist_libcore_la_SOURCES += kernel_files.c
CLEANFILES += kernel_files.c
kernel_files.c: $(KERNEL_FILES) build-aux/embed
	$(EMBED) $@ kernel_files $(srcdir) $(KERNEL_FILES)
