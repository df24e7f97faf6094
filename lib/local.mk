libcore_la_SOURCES += \
	lib/base/arena.c lib/base/arena.h \
	lib/base/embedded.h \
	lib/base/error.c lib/base/error.h \
	lib/base/hdf5.c lib/base/hdf5.h \
	lib/base/suggest.c lib/base/suggest.h \
	lib/graph/cable.h \
	lib/graph/change.c lib/graph/change.h \
	lib/graph/dimension.c lib/graph/dimension.h \
	lib/graph/distribution.c lib/graph/distribution.h \
	lib/graph/expr.c lib/graph/expr.h \
	lib/graph/feed.c lib/graph/feed.h \
	lib/graph/graph.c lib/graph/graph.h \
	lib/graph/mechanism.c lib/graph/mechanism.h \
	lib/graph/primitive.c lib/graph/primitive.h \
	lib/graph/profile.c lib/graph/profile.h \
	lib/graph/recording.h \
	lib/graph/rule.c lib/graph/rule.h \
	lib/graph/settings.h \
	lib/graph/task.h \
	lib/graph/variants.c lib/graph/variants.h \
	lib/runtime/cache.c lib/runtime/cache.h \
	lib/runtime/column.h \
	lib/runtime/device.c lib/runtime/device.h \
	lib/runtime/engine.c lib/runtime/engine.h \
	lib/runtime/feeder.c lib/runtime/feeder.h \
	lib/runtime/heap.c lib/runtime/heap.h \
	lib/runtime/pace.c lib/runtime/pace.h \
	lib/runtime/program.h \
	lib/runtime/ranks/channel.h \
	lib/runtime/ranks/ranks.c lib/runtime/ranks/ranks.h \
	lib/runtime/ranks/relay.c lib/runtime/ranks/relay.h \
	lib/runtime/rewire.c lib/runtime/rewire.h \
	lib/runtime/sink.h \
	lib/runtime/stepper.c lib/runtime/stepper.h \
	lib/runtime/wiring.c lib/runtime/wiring.h
if HAVE_MPI
libcore_la_SOURCES += lib/runtime/ranks/mpi.c
else
libcore_la_SOURCES += lib/runtime/ranks/no_mpi.c
endif
