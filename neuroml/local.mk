libcore_la_SOURCES += \
	neuroml/actions.c neuroml/actions.h \
	neuroml/attach.c neuroml/attach.h \
	neuroml/biophysics.c neuroml/biophysics.h \
	neuroml/cable/anatomy.c neuroml/cable/anatomy.h \
	neuroml/cable/detailed.c neuroml/cable/detailed.h \
	neuroml/cable/gradient.c neuroml/cable/gradient.h \
	neuroml/cable/morphology.c neuroml/cable/morphology.h \
	neuroml/cable/sections.c neuroml/cable/sections.h \
	neuroml/cable/split.c neuroml/cable/split.h \
	neuroml/component.c neuroml/component.h \
	neuroml/connect.c neuroml/connect.h \
	neuroml/distance.c neuroml/distance.h \
	neuroml/document.c neuroml/document.h \
	neuroml/draft.c neuroml/draft.h \
	neuroml/dynamics.c neuroml/dynamics.h \
	neuroml/faults.c neuroml/faults.h \
	neuroml/feeds/feeds.c neuroml/feeds/feeds.h \
	neuroml/feeds/matrix.c \
	neuroml/feeds/reader.h \
	neuroml/feeds/stencil.c \
	neuroml/feeds/streams.c \
	neuroml/formula.c neuroml/formula.h \
	neuroml/hdf5_network.c neuroml/hdf5_network.h \
	neuroml/instance.c neuroml/instance.h \
	neuroml/jlems_clock.c neuroml/jlems_clock.h \
	neuroml/match.c neuroml/match.h \
	neuroml/network.c neuroml/network.h \
	neuroml/outputs.c neuroml/outputs.h \
	neuroml/picks.c neuroml/picks.h \
	neuroml/place.c neuroml/place.h \
	neuroml/probes.c neuroml/probes.h \
	neuroml/prototype.c neuroml/prototype.h \
	neuroml/rows.c neuroml/rows.h \
	neuroml/rules.c neuroml/rules.h \
	neuroml/select.c neuroml/select.h \
	neuroml/simulation.c neuroml/simulation.h \
	neuroml/structure.c neuroml/structure.h \
	neuroml/type.c neuroml/type.h \
	neuroml/type_check.c neuroml/type_check.h \
	neuroml/units.c neuroml/units.h \
	neuroml/variables.c neuroml/variables.h \
	neuroml/variation.c neuroml/variation.h \
	neuroml/weights.c neuroml/weights.h \
	neuroml/xml.c neuroml/xml.h

TYPE_LIBRARY = \
	neuroml/types/Cells.xml \
	neuroml/types/Channels.xml \
	neuroml/types/Families.xml \
	neuroml/types/Inputs.xml \
	neuroml/types/Networks.xml \
	neuroml/types/NeuroML2CoreTypes.xml \
	neuroml/types/NeuroMLCoreCompTypes.xml \
	neuroml/types/NeuroMLCoreDimensions.xml \
	neuroml/types/PointCells.xml \
	neuroml/types/PyNN.xml \
	neuroml/types/Simulation.xml \
	neuroml/types/Synapses.xml \
	neuroml/types/clsnn.xml
EXTRA_DIST += $(TYPE_LIBRARY)
nodist_libcore_la_SOURCES += type_library.c
CLEANFILES += type_library.c
type_library.c: $(TYPE_LIBRARY) build-aux/embed
	$(EMBED) $@ type_library $(srcdir) $(TYPE_LIBRARY)
