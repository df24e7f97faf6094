libcore_la_SOURCES += \
	io/checkpoint/checkpoint.h io/checkpoint/read.c io/checkpoint/write.c \
	io/checkpoint/digest.c io/checkpoint/digest.h \
	io/checkpoint/facts.c io/checkpoint/facts.h \
	io/csv/csv.c io/csv/csv.h \
	io/files/disk.c io/files/disk.h \
	io/files/path.c io/files/path.h \
	io/files/staged_file.c io/files/staged_file.h \
	io/files/transfer.c io/files/transfer.h \
	io/genn/baked.c \
	io/genn/code/coder.c io/genn/code/coder.h \
	io/genn/code/expression.c \
	io/genn/code/operators.c io/genn/code/operators.h \
	io/genn/code/parser.h \
	io/genn/code/statement.c \
	io/genn/code/tokens.c io/genn/code/tokens.h \
	io/genn/compile.c io/genn/compile.h \
	io/genn/initialisers.c \
	io/genn/model.c io/genn/model.h \
	io/genn/neurons.c \
	io/genn/pieces.c \
	io/genn/region.h \
	io/genn/rewiring.c \
	io/genn/statics.c \
	io/genn/synapses.c \
	io/genn/updates.c \
	io/json/json.c io/json/json.h \
	io/json/model.c io/json/model.h \
	io/json/templates.c io/json/templates.h \
	io/memory/memory.c io/memory/memory.h \
	io/neuromllite/components.c io/neuromllite/components.h \
	io/neuromllite/expressions.c io/neuromllite/expressions.h \
	io/neuromllite/network.c io/neuromllite/network.h \
	io/nwb/compartments.c io/nwb/compartments.h \
	io/nwb/connections.c io/nwb/connections.h \
	io/nwb/metadata.c io/nwb/metadata.h \
	io/nwb/nwb.c io/nwb/nwb.h \
	io/nwb/provenance.c io/nwb/provenance.h \
	io/nwb/series.c io/nwb/series.h \
	io/nwb/sources.c io/nwb/sources.h \
	io/nwb/spike_sorter.c io/nwb/spike_sorter.h \
	io/nwb/tables.c io/nwb/tables.h \
	io/nwb/units.c io/nwb/units.h \
	io/nwb/writer.c io/nwb/writer.h \
	io/sonata/circuit.h \
	io/sonata/config.c \
	io/sonata/edges.c \
	io/sonata/inputs.c \
	io/sonata/node_sets.c \
	io/sonata/nodes.c \
	io/sonata/report_file.c io/sonata/report_file.h \
	io/sonata/reports.c io/sonata/reports.h \
	io/sonata/roster.c \
	io/sonata/simulation.c io/sonata/simulation.h \
	io/text/decimal.c io/text/decimal.h \
	io/text/events.c io/text/events.h \
	io/text/permission.c io/text/permission.h \
	io/text/stream.c io/text/stream.h \
	io/text/text.c io/text/text.h
