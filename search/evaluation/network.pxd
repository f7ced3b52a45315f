cimport cython
from libc.stdint cimport int16_t, int32_t, uint16_t

from hexcore.native.features cimport Features
from hexcore.native.game cimport Move
from search.evaluation.evaluator cimport Evaluator, Forecast


cdef extern from "layers.h" nogil:
    enum:
        HX_OUTPUTS, HX_MOST_WIDTH, HX_UNIT, HX_WEIGHT_BITS, HX_MOST_WEIGHTS, HX_MOST_PATHS

    ctypedef struct Stored "hx_arrays":
        int value_row_count, policy_row_count, value_width, hidden_width, policy_width
        const int16_t* value_rows
        const int16_t* hidden_weights
        const int16_t* hidden_biases
        const int16_t* output_weights
        const int16_t* output_biases
        const int16_t* policy_rows
        const int16_t* policy_weights

    ctypedef struct Layers "hx_layers":
        pass

    ctypedef struct Path "hx_path":
        const char* name
        void (*value)(const Layers* layers, const uint16_t* rows, int count, int32_t* outputs) noexcept nogil
        int32_t (*policy)(const Layers* layers, const uint16_t* rows, int count) noexcept nogil

    Layers* new_layers "hx_new_layers"(const Stored* arrays)
    int list_paths "hx_paths"(Path* paths)


@cython.final
cdef class Weights:
    cdef Layers* layers
    cdef readonly int value_rows, policy_rows
    cdef bint weighs_all_rivals


@cython.final
cdef class NetworkEvaluator(Evaluator):
    cdef readonly Features features
    cdef Weights weights
    cdef const Path* path

    cdef void examine_likeliest(
        self, const Move* moves, int move_count, int size, float* priors
    ) noexcept nogil
    cdef void infer(self, float* scores, float* outputs) noexcept nogil
    cdef void weigh_all_rivals(self, const float* outputs, Forecast* forecast) noexcept nogil
