"""Runs PyGeNN 5 scripts: `import clsnn.genn as pygenn`."""

# ruff: noqa: F401
from . import cuda_backend, types
from .enums import (
    CustomUpdateVarAccess,
    ParallelismHint,
    PlogSeverity,
    SynapseMatrixConnectivity,
    SynapseMatrixType,
    SynapseMatrixWeight,
    VarAccess,
    VarAccessDim,
    VarAccessMode,
    VarAccessModeAttribute,
    VarLocation,
    VarLocationAttribute,
    get_var_access_dim,
)
from .genn_model import GeNNModel
from .groups import (
    CurrentSource,
    CustomConnectivityUpdate,
    CustomUpdate,
    CustomUpdateBase,
    CustomUpdateWU,
    NeuronGroup,
)
from .references import (
    create_den_delay_var_ref,
    create_egp_ref,
    create_out_post_var_ref,
    create_post_var_ref,
    create_pre_var_ref,
    create_prev_spike_time_var_ref,
    create_psm_egp_ref,
    create_psm_var_ref,
    create_spike_time_var_ref,
    create_var_ref,
    create_wu_egp_ref,
    create_wu_post_var_ref,
    create_wu_pre_var_ref,
    create_wu_var_ref,
)
from .snippets import (
    create_current_source_model,
    create_custom_connectivity_update_model,
    create_custom_update_model,
    create_neuron_model,
    create_postsynaptic_model,
    create_sparse_connect_init_snippet,
    create_toeplitz_connect_init_snippet,
    create_var_init_snippet,
    create_weight_update_model,
)
from .standard import (
    current_source_models,
    custom_update_models,
    init_sparse_connectivity_snippets,
    init_toeplitz_connectivity_snippets,
    init_var_snippets,
    neuron_models,
    postsynaptic_models,
    weight_update_models,
)
from .synapses import SynapseGroup
from .uses import (
    init_postsynaptic,
    init_sparse_connectivity,
    init_toeplitz_connectivity,
    init_var,
    init_weight_update,
)

# That of the interface which this follows.
__version__ = "5.4.0"
