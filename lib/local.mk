libcore_la_SOURCES += \
	lib/base/arena.c lib/base/arena.h \
	lib/base/embedded.h \
	lib/base/error.c lib/base/error.h \
	lib/base/suggest.c lib/base/suggest.h \
	lib/graph/dimension.c lib/graph/dimension.h \
	lib/graph/recording.h \
	lib/runtime/sink.h
