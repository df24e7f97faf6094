libcore_la_SOURCES += \
	io/memory/memory.c io/memory/memory.h \
	io/files/path.c io/files/path.h \
	io/files/staged_file.c io/files/staged_file.h \
	io/files/transfer.c io/files/transfer.h \
	io/nwb/driver.c io/nwb/driver.h \
	io/nwb/nwb.c io/nwb/nwb.h \
	io/nwb/provenance.c io/nwb/provenance.h \
	io/nwb/series.c io/nwb/series.h \
	io/nwb/sources.c io/nwb/sources.h \
	io/nwb/spike_sorter.c io/nwb/spike_sorter.h \
	io/nwb/units.c io/nwb/units.h \
	io/nwb/writer.c io/nwb/writer.h \
	io/text/decimal.c io/text/decimal.h \
	io/text/events.c io/text/events.h \
	io/text/permission.c io/text/permission.h \
	io/text/stream.c io/text/stream.h \
	io/text/text.c io/text/text.h
