# An exponential made of additions and multiplications, which round alike everywhere. C libraries' do not.

from libc.stdint cimport int64_t
from libc.string cimport memcpy


cdef inline float exponential(float power) noexcept nogil:
    cdef double exponent = max(-100.0, min(80.0, <double>power)) * 1.4426950408889634, scale
    cdef int64_t whole = <int64_t>(exponent + 1023.5), bits = whole << 52
    cdef double x = (exponent - (whole - 1023)) * 0.6931471805599453, square = x * x
    cdef double low = 1 + x + square * (1.0 / 2 + x * (1.0 / 6))
    cdef double high = 1.0 / 24 + x * (1.0 / 120) + square * (
        1.0 / 720 + x * (1.0 / 5040) + square * (1.0 / 40320)
    )
    memcpy(&scale, &bits, sizeof(scale))
    return scale * (low + square * square * high)


cdef inline float logistic(float log_odds) noexcept nogil:
    return 1 / (1 + exponential(-log_odds))
