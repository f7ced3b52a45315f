/* The vector paths of layers.h, which includes this once for each instruction set.
 *
 * Left to vectorise plain loops, Clang makes code of half GCC's speed. So what C's operators cannot say of
 * vectors is spelled out for each set:
 *
 *   LOWER      and HIGHER, of 16-bit lanes
 *   MUL_ADD    adds the products of 16-bit lanes to a PRODUCTS
 *   BY_PAIR    gives a PRODUCTS as a 32-bit lane for each pair of those
 *   NARROW     joins two vectors of 32-bit lanes into one of 16, and saturates
 *   TOTAL      adds up 32-bit lanes
 */
#if defined(HX_NEON)
#define NAME(word) hx_##word##_neon
#define TARGET
#define RAW int16x8_t
#define LOWER vminq_s16
#define HIGHER vmaxq_s16
#define PRODUCTS int32x4x2_t
#define MUL_ADD(sums, a, b) \
    (PRODUCTS){{vmlal_s16(sums.val[0], vget_low_s16(a), vget_low_s16(b)), vmlal_high_s16(sums.val[1], a, b)}}
#define BY_PAIR(sums) (INTS) vpaddq_s32(sums.val[0], sums.val[1])
#define NARROW(a, b) vqmovn_high_s32(vqmovn_s32((int32x4_t)(a)), (int32x4_t)(b))
#define TOTAL(sums) vaddvq_s32((int32x4_t)(sums))

#else
#define PRODUCTS INTS
#define BY_PAIR(sums) sums
#define LOWER X86(min_epi16)
#define HIGHER X86(max_epi16)
#define MUL_ADD(sums, a, b) sums + (INTS)X86(madd_epi16)(a, b)
#define PACK(a, b) X86(packs_epi32)((RAW)(a), (RAW)(b))

#if defined(HX_SSE2)
#define NAME(word) hx_##word##_sse2
#define TARGET
#define RAW __m128i
#define X86(word) _mm_##word
#define NARROW PACK
#define TOTAL(sums) hx_total((RAW)(sums))

static inline __attribute__((always_inline)) int32_t hx_total(__m128i sums) {
    sums = _mm_add_epi32(sums, _mm_shuffle_epi32(sums, 0x4e));
    return _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_shuffle_epi32(sums, 0xb1)));
}

#elif defined(HX_AVX2)
#define NAME(word) hx_##word##_avx2
#define TARGET __attribute__((target("avx2")))
#define RAW __m256i
#define X86(word) _mm256_##word
#define NARROW(a, b) _mm256_permute4x64_epi64(PACK(a, b), 0xd8)
#define TOTAL(sums) \
    hx_total(_mm_add_epi32(_mm256_castsi256_si128((RAW)(sums)), _mm256_extracti128_si256((RAW)(sums), 1)))

#elif defined(HX_AVX512)
#define NAME(word) hx_##word##_avx512
#define TARGET __attribute__((target("avx512f,avx512bw,avx512vl")))
#define RAW __m512i
#define X86(word) _mm512_##word
#define NARROW(a, b) _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), PACK(a, b))
#define TOTAL(sums) _mm512_reduce_add_epi32((RAW)(sums))
#endif
#endif

#define SHORTS NAME(shorts)
#define UNSIGNED NAME(unsigned)
#define INTS NAME(ints)
#define LANES (int)(sizeof(RAW) / 2)
#define INLINE TARGET static inline __attribute__((always_inline))
/* Unrolled, so that arrays of vectors are registers. Clang needs the bound before it inlines, and so knows `count`. */
#define EACH(v, count) _Pragma("GCC unroll 8") for (int v = 0; v < 8; v++) if (v < (count))

typedef int16_t SHORTS __attribute__((vector_size(sizeof(RAW)), may_alias));
typedef uint16_t UNSIGNED __attribute__((vector_size(sizeof(RAW))));
typedef int32_t INTS __attribute__((vector_size(sizeof(RAW)), may_alias));

INLINE SHORTS NAME(clamp)(SHORTS lanes, int16_t least, int16_t most) {
    return (SHORTS)LOWER(HIGHER((RAW)lanes, (RAW)((SHORTS){0} + least)), (RAW)((SHORTS){0} + most));
}

INLINE void NAME(add_few)(const SHORTS *slice, int size, const uint16_t *rows, int count, SHORTS *sums) {
    EACH(v, size) sums[v] = (SHORTS){0};
    for (const uint16_t *end = rows + count; rows < end; rows++) {
        const SHORTS *row = slice + (size_t)*rows * size;
        EACH(v, size) sums[v] += row[v];
    }
}

/* A slice of `size` vectors. More rows than are safe are added in lots, whose high and low bytes are summed apart. */
INLINE void NAME(add_rows)(const hx_rows *all, int first, int size, const uint16_t *rows, int count, SHORTS *units) {
    const SHORTS *slice = (const SHORTS *)(all->slices + first * all->row_count);
    SHORTS sums[HX_VALUE_SLICE / LANES], highs[HX_VALUE_SLICE / LANES];
    UNSIGNED lows[HX_VALUE_SLICE / LANES];
    int safe = all->safe_count;
    if (count <= safe) {
        NAME(add_few)(slice, size, rows, count, sums);
    } else {
        EACH(v, size) highs[v] = (SHORTS){0}, lows[v] = (UNSIGNED){0};
        for (; count > 0; rows += safe, count -= safe) {
            safe = count < safe ? count : safe;
            NAME(add_few)(slice, size, rows, safe, sums);
            EACH(v, size) highs[v] += sums[v] >> 8, lows[v] += (UNSIGNED)sums[v] & 255;
        }
        EACH(v, size) {
            SHORTS high = NAME(clamp)(highs[v] + (SHORTS)(lows[v] >> 8), -1, HX_CEILING >> 8);
            sums[v] = high * 256 + (SHORTS)(lows[v] & 255);
        }
    }
    EACH(v, size) units[v] = NAME(clamp)(sums[v], 0, HX_CEILING);
}

/* The first `size` vectors of a slice. */
INLINE void NAME(weigh)(const SHORTS *inputs, int count, const int16_t *weights, int slice, int size,
                        const int32_t *biases, INTS *sums) {
    PRODUCTS products[2 * HX_HIDDEN_SLICE / LANES];
    EACH(v, size) products[v] = (PRODUCTS){0};
    _Pragma("GCC unroll 2") for (size_t input = 0; input < (size_t)count; input += 2, weights += 2 * slice) {
        int32_t pair;
        memcpy(&pair, (const int16_t *)inputs + input, sizeof pair);
        RAW pairs = (RAW)((INTS){0} + pair);
        EACH(v, size) products[v] = MUL_ADD(products[v], (RAW)((const SHORTS *)weights)[v], pairs);
    }
    EACH(v, size) sums[v] = BY_PAIR(products[v]) + ((const INTS *)biases)[v];
}

TARGET static void NAME(value)(const hx_layers *l, const uint16_t *rows, int count, int32_t *outputs) {
    SHORTS first[HX_MOST_WIDTH / LANES], second[HX_MOST_WIDTH / LANES];
    INTS sums[2 * HX_HIDDEN_SLICE / LANES];
    int width = l->value.width, hidden_width = l->hidden_width;
    for (int unit = 0; unit < width; unit += HX_VALUE_SLICE)
        NAME(add_rows)(&l->value, unit, HX_VALUE_SLICE / LANES, rows, count, first + unit / LANES);
    for (int unit = 0; unit < hidden_width; unit += HX_HIDDEN_SLICE) {
        NAME(weigh)(first, width, l->hidden_weights + unit * width, HX_HIDDEN_SLICE, 2 * HX_HIDDEN_SLICE / LANES,
                    l->hidden_biases + unit, sums);
        EACH(v, HX_HIDDEN_SLICE / LANES) {
            RAW narrow = NARROW(sums[2 * v] >> HX_WEIGHT_BITS, sums[2 * v + 1] >> HX_WEIGHT_BITS);
            second[unit / LANES + v] = NAME(clamp)((SHORTS)narrow, 0, HX_CEILING);
        }
    }
    NAME(weigh)(second, hidden_width, l->output_weights, HX_OUTPUT_SLICE, (2 * HX_OUTPUTS + LANES - 1) / LANES,
                l->output_biases, sums);
    memcpy(outputs, sums, HX_OUTPUTS * sizeof *outputs);
}

INLINE int32_t NAME(prior)(const hx_layers *l, int width, const uint16_t *rows, int count) {
    SHORTS units[HX_POLICY_SLICE / LANES];
    PRODUCTS products = {0};
    for (int unit = 0; unit < width; unit += HX_POLICY_SLICE) {
        const SHORTS *weights = (const SHORTS *)(l->policy_weights + unit);
        NAME(add_rows)(&l->policy, unit, HX_POLICY_SLICE / LANES, rows, count, units);
        EACH(v, HX_POLICY_SLICE / LANES) products = MUL_ADD(products, (RAW)weights[v], (RAW)units[v]);
    }
    return TOTAL(BY_PAIR(products));
}

TARGET __attribute__((noinline)) static int32_t NAME(any_prior)(const hx_layers *l, const uint16_t *rows, int count) {
    return NAME(prior)(l, l->policy.width, rows, count);
}

/* A prior takes so few nanoseconds that the usual case gets code of its own, with one loop. */
TARGET static int32_t NAME(policy)(const hx_layers *l, const uint16_t *rows, int count) {
    if (l->policy.width != HX_POLICY_SLICE || count > l->policy.safe_count) return NAME(any_prior)(l, rows, count);
    return NAME(prior)(l, HX_POLICY_SLICE, rows, count);
}

#undef NAME
#undef TARGET
#undef RAW
#undef X86
#undef LOWER
#undef HIGHER
#undef PRODUCTS
#undef MUL_ADD
#undef BY_PAIR
#undef PACK
#undef NARROW
#undef TOTAL
#undef SHORTS
#undef UNSIGNED
#undef INTS
#undef LANES
#undef INLINE
#undef EACH
