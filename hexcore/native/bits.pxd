# Sets held in one or two machine words, hashing and random numbers.

from libc.stdint cimport uint64_t


cdef extern from "intrinsics.h" nogil:
    ctypedef unsigned long long Wide "hx_wide"  # 128 bits

    int count "hx_count"(uint64_t bits)
    int lowest "__builtin_ctzll"(uint64_t bits)
    int leading_zeros "__builtin_clzll"(uint64_t bits)
    void prefetch "__builtin_prefetch"(const void* address)
    uint64_t atomic_load "hx_load"(uint64_t* address)
    void atomic_store "hx_store"(uint64_t* address, uint64_t value)
    uint64_t atomic_add "hx_add"(uint64_t* address, uint64_t value)


cdef inline uint64_t bit(int index) noexcept nogil:
    return <uint64_t>1 << index


cdef inline int highest(uint64_t bits) noexcept nogil:
    return 63 - leading_zeros(bits)


cdef inline Wide wide_bit(int index) noexcept nogil:
    return <Wide>1 << index


cdef inline int wide_count(Wide bits) noexcept nogil:
    return count(<uint64_t>bits) + count(<uint64_t>(bits >> 64))


cdef inline int wide_lowest(Wide bits) noexcept nogil:
    cdef uint64_t low = <uint64_t>bits
    cdef uint64_t use_high = -<uint64_t>(low == 0)  # a mask, since a branch here is unpredictable
    return lowest(low | (<uint64_t>(bits >> 64) & use_high)) + <int>(64 & use_high)


cdef inline int nth(uint64_t bits, int rank) noexcept nogil:
    """The member that has `rank` lower ones. The first few steps need no branch."""
    cdef int i
    for i in range(3):
        bits &= bits - (rank > i)
    for _ in range(3, rank):
        bits &= bits - 1
    return lowest(bits)


cdef inline int wide_nth(Wide bits, int rank) noexcept nogil:
    cdef int low = count(<uint64_t>bits)
    return nth(<uint64_t>bits, rank) if rank < low else 64 + nth(<uint64_t>(bits >> 64), rank - low)


cdef inline uint64_t fold(uint64_t left, uint64_t right) noexcept nogil:
    cdef Wide product = <Wide>left * <Wide>right
    return <uint64_t>(product >> 64) ^ <uint64_t>product


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    """Spreads every bit of `value` over the whole word."""
    return fold(fold(value ^ 0x2D358DCCAA6C78A5ULL, 0x9E3779B97F4A7C15ULL), 0xD6E8FEB86659FD93ULL)


cdef inline uint64_t random_word(uint64_t* rng) noexcept nogil:
    rng[0] += 0xA0761D6478BD642FULL
    return fold(rng[0], rng[0] ^ 0xE7037ED1A0B428DBULL)


cdef inline int take_below(uint64_t* word, int bound) noexcept nogil:
    """Takes a number below `bound` from a random word, and leaves the rest of its entropy there."""
    cdef int taken = <int>(<Wide>word[0] * <Wide><unsigned int>bound >> 64)
    word[0] *= <unsigned int>bound  # GCC would pass the two halves of one product through memory
    return taken


cdef inline int random_below(uint64_t* rng, int bound) noexcept nogil:
    cdef uint64_t word = random_word(rng)
    return take_below(&word, bound)
