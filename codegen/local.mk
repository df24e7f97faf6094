libcore_la_SOURCES += \
	codegen/cable/contraction.c codegen/cable/contraction.h \
	codegen/cable/forest.c codegen/cable/forest.h \
	codegen/codegen.c codegen/codegen.h \
	codegen/emit/feeds.c codegen/emit/feeds.h \
	codegen/emit/guards.c codegen/emit/guards.h \
	codegen/emit/settings.c codegen/emit/settings.h \
	codegen/emit/source.c codegen/emit/source.h \
	codegen/emit/spelling.c codegen/emit/spelling.h \
	codegen/emit/step.c codegen/emit/step.h \
	codegen/emit/tape.c codegen/emit/tape.h \
	codegen/emit/task.c codegen/emit/task.h \
	codegen/estimate.c \
	codegen/feeds/channel.c codegen/feeds/channel.h \
	codegen/feeds/contents.c \
	codegen/feeds/filler.c codegen/feeds/filler.h \
	codegen/feeds/leaps.c \
	codegen/feeds/shares.c \
	codegen/feeds/supplies.c \
	codegen/feeds/weights.c \
	codegen/live/handover.c codegen/live/handover.h \
	codegen/live/holder.h \
	codegen/live/live.c codegen/live/live.h \
	codegen/live/mail.c \
	codegen/live/pupils.c \
	codegen/live/snapshot.c codegen/live/snapshot.h \
	codegen/plan/dealer.c codegen/plan/dealer.h \
	codegen/plan/effects.c \
	codegen/plan/exchange.c \
	codegen/plan/host_random.h \
	codegen/plan/helpers.c \
	codegen/plan/kinds.c \
	codegen/plan/lower.c codegen/plan/lower.h \
	codegen/plan/memory.c \
	codegen/plan/owners.c \
	codegen/plan/plan.h \
	codegen/plan/ranks.c \
	codegen/plan/start.c \
	codegen/plan/tables.c \
	codegen/plan/usage.c \
	codegen/symbolic/algebra.c codegen/symbolic/algebra.h \
	codegen/symbolic/calculus.c codegen/symbolic/calculus.h \
	codegen/symbolic/frame.c codegen/symbolic/frame.h \
	codegen/symbolic/integrate.c codegen/symbolic/integrate.h \
	codegen/symbolic/kinetics.c codegen/symbolic/kinetics.h \
	codegen/symbolic/matrix.c codegen/symbolic/matrix.h \
	codegen/symbolic/poisson.c codegen/symbolic/poisson.h \
	codegen/symbolic/routine.c codegen/symbolic/routine.h \
	codegen/symbolic/storage.c codegen/symbolic/storage.h \
	codegen/symbolic/verbatim.c codegen/symbolic/verbatim.h \
	codegen/synapses/bundles.c \
	codegen/synapses/expand.c \
	codegen/synapses/inputs.c \
	codegen/synapses/jobs.c codegen/synapses/jobs.h \
	codegen/synapses/learner.c codegen/synapses/learner.h \
	codegen/synapses/learners.c \
	codegen/synapses/listing.c codegen/synapses/listing.h \
	codegen/synapses/merge.c codegen/synapses/merge.h \
	codegen/synapses/sheaf.c codegen/synapses/sheaf.h \
	codegen/synapses/synapse.c codegen/synapses/synapse.h \
	codegen/synapses/taps.c \
	codegen/synapses/wiring.c \
	codegen/tasks.c
