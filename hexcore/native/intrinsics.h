/* What Cython cannot spell: 128-bit words, bit instructions and relaxed atomics. Needs GCC or Clang. */
#ifndef HEXSOLVE_INTRINSICS_H
#define HEXSOLVE_INTRINSICS_H

#include <stdint.h>

typedef unsigned __int128 hx_wide;

/* The first x86-64 processors lack POPCNT, so a portable build asks at run time. */
static inline int hx_count(uint64_t bits) {
#if defined(__x86_64__) && defined(__linux__) && !defined(__POPCNT__)
    if (__builtin_expect(!!__builtin_cpu_supports("popcnt"), 1)) {
        __asm__("popcnt %0, %0" : "+r"(bits) : : "cc");
        return (int)bits;
    }
#endif
    return __builtin_popcountll(bits);
}

#define hx_load(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define hx_store(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)
#define hx_add(address, value) __atomic_add_fetch(address, value, __ATOMIC_RELAXED)

#endif
