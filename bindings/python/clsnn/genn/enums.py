"""GeNN's enumerations. Those that combine others have the bits of their parts."""

from enum import IntEnum, IntFlag


class VarAccessModeAttribute(IntFlag):
    READ_ONLY = 1
    READ_WRITE = 2
    REDUCE = 4
    SUM = 8
    MAX = 16
    BROADCAST = 32


class VarAccessDim(IntFlag):
    ELEMENT = 64
    BATCH = 128


_Mode, _Dim = VarAccessModeAttribute, VarAccessDim


class VarAccessMode(IntEnum):
    READ_WRITE = _Mode.READ_WRITE
    READ_ONLY = _Mode.READ_ONLY
    BROADCAST = _Mode.BROADCAST
    REDUCE_SUM = _Mode.REDUCE | _Mode.SUM
    REDUCE_MAX = _Mode.REDUCE | _Mode.MAX


class VarAccess(IntEnum):
    """With the dimensions that the variable has."""

    READ_WRITE = VarAccessMode.READ_WRITE + _Dim.ELEMENT + _Dim.BATCH
    READ_ONLY = VarAccessMode.READ_ONLY + _Dim.ELEMENT
    READ_ONLY_DUPLICATE = VarAccessMode.READ_ONLY + _Dim.ELEMENT + _Dim.BATCH
    READ_ONLY_SHARED_NEURON = VarAccessMode.READ_ONLY + _Dim.BATCH


class CustomUpdateVarAccess(IntEnum):
    """With the dimensions of its update that the variable lacks."""

    READ_WRITE = VarAccessMode.READ_WRITE
    READ_ONLY = VarAccessMode.READ_ONLY
    BROADCAST_DELAY = VarAccessMode.BROADCAST
    READ_ONLY_SHARED = VarAccessMode.READ_ONLY + _Dim.BATCH
    READ_ONLY_SHARED_NEURON = VarAccessMode.READ_ONLY + _Dim.ELEMENT
    REDUCE_BATCH_SUM = VarAccessMode.REDUCE_SUM + _Dim.BATCH
    REDUCE_BATCH_MAX = VarAccessMode.REDUCE_MAX + _Dim.BATCH
    REDUCE_NEURON_SUM = VarAccessMode.REDUCE_SUM + _Dim.ELEMENT
    REDUCE_NEURON_MAX = VarAccessMode.REDUCE_MAX + _Dim.ELEMENT


def get_var_access_dim(
    access: VarAccess | CustomUpdateVarAccess, update_dims: int = _Dim.ELEMENT | _Dim.BATCH
) -> VarAccessDim:
    """The dimensions of a variable; `update_dims` are those of its custom update."""
    kept = int(access) if isinstance(access, VarAccess) else ~int(access)
    return VarAccessDim(int(update_dims) & kept)


class SynapseMatrixConnectivity(IntFlag):
    DENSE = 1
    BITMASK = 2
    SPARSE = 4
    PROCEDURAL = 8
    TOEPLITZ = 16


class SynapseMatrixWeight(IntFlag):
    INDIVIDUAL = 64
    PROCEDURAL = 128
    KERNEL = 256


_Links, _Weights = SynapseMatrixConnectivity, SynapseMatrixWeight


class SynapseMatrixType(IntEnum):
    DENSE = _Links.DENSE + _Weights.INDIVIDUAL
    DENSE_PROCEDURALG = _Links.DENSE + _Weights.PROCEDURAL
    BITMASK = _Links.BITMASK + _Weights.INDIVIDUAL
    SPARSE = _Links.SPARSE + _Weights.INDIVIDUAL
    PROCEDURAL = _Links.PROCEDURAL + _Weights.PROCEDURAL
    PROCEDURAL_KERNELG = _Links.PROCEDURAL + _Weights.KERNEL
    TOEPLITZ = _Links.TOEPLITZ + _Weights.KERNEL


# These have no effect.
VarLocationAttribute = IntFlag("VarLocationAttribute", "HOST DEVICE ZERO_COPY")
VarLocation = IntEnum("VarLocation", {"DEVICE": 2, "HOST_DEVICE": 3, "HOST_DEVICE_ZERO_COPY": 7})
ParallelismHint = IntEnum(
    "ParallelismHint", "POSTSYNAPTIC PRESYNAPTIC WORD_PACKED_BITMASK", start=0
)
PlogSeverity = IntEnum("PlogSeverity", "NONE FATAL ERROR WARNING INFO DEBUG VERBOSE", start=0)
