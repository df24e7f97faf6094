libcore_la_SOURCES += \
	codegen/codegen.c codegen/codegen.h \
	codegen/emit/source.c codegen/emit/source.h \
	codegen/emit/step.c codegen/emit/step.h \
	codegen/emit/tape.c codegen/emit/tape.h \
	codegen/estimate.c \
	codegen/plan/effects.c \
	codegen/plan/expand.c \
	codegen/plan/host_random.h \
	codegen/plan/inputs.c \
	codegen/plan/jobs.c codegen/plan/jobs.h \
	codegen/plan/kinds.c \
	codegen/plan/learner.c codegen/plan/learner.h \
	codegen/plan/lessons.c \
	codegen/plan/lower.c codegen/plan/lower.h \
	codegen/plan/memory.c \
	codegen/plan/merge.c codegen/plan/merge.h \
	codegen/plan/owners.c \
	codegen/plan/plan.h \
	codegen/plan/start.c \
	codegen/plan/synapse.c codegen/plan/synapse.h \
	codegen/plan/tables.c \
	codegen/plan/usage.c \
	codegen/plan/wiring.c \
	codegen/symbolic/algebra.c codegen/symbolic/algebra.h \
	codegen/symbolic/calculus.c codegen/symbolic/calculus.h \
	codegen/symbolic/frame.c codegen/symbolic/frame.h \
	codegen/symbolic/integrate.c codegen/symbolic/integrate.h \
	codegen/symbolic/kinetics.c codegen/symbolic/kinetics.h \
	codegen/symbolic/matrix.c codegen/symbolic/matrix.h \
	codegen/symbolic/poisson.c codegen/symbolic/poisson.h \
	codegen/symbolic/routine.c codegen/symbolic/routine.h \
	codegen/symbolic/storage.c codegen/symbolic/storage.h
