KERNEL_FILES = \
	kernels/advance.cl \
	kernels/bundles.cl \
	kernels/cell.cl \
	kernels/exchange_cpu.cl \
	kernels/exchange_gpu.cl \
	kernels/exponential.cl \
	kernels/inputs.cl \
	kernels/lanes.cl \
	kernels/learning.cl \
	kernels/lessons.cl \
	kernels/owner.cl \
	kernels/prelude.cl \
	kernels/protocol.cl \
	kernels/random.cl \
	kernels/rules.cl \
	kernels/tile.cl \
	kernels/weigh.cl \
	kernels/wiring.cl \
	kernels/wiring_rows.cl
EXTRA_DIST += $(KERNEL_FILES)
nodist_libcore_la_SOURCES += kernel_files.c
CLEANFILES += kernel_files.c
kernel_files.c: $(KERNEL_FILES) build-aux/embed
	$(EMBED) $@ kernel_files $(srcdir) $(KERNEL_FILES)
