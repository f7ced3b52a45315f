/* The networks' layers, in integers, so that every path gives the same bits. Needs GCC or Clang.
 *
 *   value    rows, summed -> 64 -> ReLU6 -> 32 -> ReLU6 -> 8
 *   policy   rows, summed -> 32 -> ReLU6 -> 1
 *
 * The loops are written once, in the forms that compilers turn into vector additions and multiply-adds, and
 * are compiled for each instruction set. Rows wrap round, and no sum of products can overflow while the
 * weights are within HX_MOST_WEIGHT.
 */
#ifndef HEXSOLVE_LAYERS_H
#define HEXSOLVE_LAYERS_H

#include <stdint.h>

enum {
    HX_VALUE_WIDTH = 64,
    HX_HIDDEN_WIDTH = 32,
    HX_OUTPUTS = 8,
    HX_POLICY_WIDTH = 32,
    HX_UNIT = 512,       /* 1.0, in a row, a bias or an activation */
    HX_WEIGHT_BITS = 10, /* and in a weight, 1 << this */
    HX_MOST_WEIGHT = 8191,
};

typedef struct {
    int16_t hidden_weights[HX_HIDDEN_WIDTH][HX_VALUE_WIDTH];
    int16_t output_weights[HX_OUTPUTS][HX_HIDDEN_WIDTH];
    int16_t policy_weights[HX_POLICY_WIDTH];
    int16_t hidden_biases[HX_HIDDEN_WIDTH];
    int16_t output_biases[HX_OUTPUTS];
    const int16_t *value_rows, *policy_rows;
} hx_layers;

/* Both give their results in units of HX_UNIT << HX_WEIGHT_BITS. */
typedef struct {
    const char *name;
    void (*value)(const hx_layers *layers, const uint16_t *rows, int count, int32_t *outputs);
    int32_t (*policy)(const hx_layers *layers, const uint16_t *rows, int count);
} hx_path;

#define HX_INLINE static inline __attribute__((always_inline))
/* Unrolled first, a short loop would be left as scalar code. */
#define HX_KEEP_LOOP _Pragma("GCC unroll 1")

HX_INLINE int16_t hx_relu6(int16_t sum) {
    sum = sum < 0 ? 0 : sum;
    return sum > 6 * HX_UNIT ? 6 * HX_UNIT : sum;
}

HX_INLINE void hx_add_rows(const int16_t *all, int width, const uint16_t *rows, int count, int16_t *restrict sums) {
    for (int lane = 0; lane < width; lane++) sums[lane] = 0;
    for (const uint16_t *end = rows + count; rows < end; rows++) {
        const int16_t *row = all + *rows * width;
        __asm__ volatile("" : "+r"(row)); /* or GCC fuses two rows' loops, and then vectorises neither */
        for (int lane = 0; lane < width; lane++) sums[lane] = (int16_t)(sums[lane] + row[lane]);
    }
    for (int lane = 0; lane < width; lane++) sums[lane] = hx_relu6(sums[lane]);
}

HX_INLINE int32_t hx_dot(const int16_t *inputs, const int16_t *weights, int width) {
    int32_t sum = 0;
    for (int lane = 0; lane < width; lane++) sum += inputs[lane] * weights[lane];
    return sum;
}

HX_INLINE void hx_value(const hx_layers *layers, const uint16_t *rows, int count, int32_t *outputs) {
    _Alignas(64) int16_t first[HX_VALUE_WIDTH], second[HX_HIDDEN_WIDTH];
    _Alignas(64) int32_t sums[HX_HIDDEN_WIDTH];
    hx_add_rows(layers->value_rows, HX_VALUE_WIDTH, rows, count, first);
    HX_KEEP_LOOP
    for (int unit = 0; unit < HX_HIDDEN_WIDTH; unit++)
        sums[unit] = hx_dot(first, layers->hidden_weights[unit], HX_VALUE_WIDTH);
    for (int unit = 0; unit < HX_HIDDEN_WIDTH; unit++) {
        int32_t sum = ((sums[unit] + (1 << (HX_WEIGHT_BITS - 1))) >> HX_WEIGHT_BITS) + layers->hidden_biases[unit];
        second[unit] = sum < 0 ? 0 : sum > 6 * HX_UNIT ? 6 * HX_UNIT : sum;
    }
    HX_KEEP_LOOP
    for (int unit = 0; unit < HX_OUTPUTS; unit++)
        outputs[unit] = hx_dot(second, layers->output_weights[unit], HX_HIDDEN_WIDTH) +
                        layers->output_biases[unit] * (1 << HX_WEIGHT_BITS);
}

HX_INLINE int32_t hx_policy(const hx_layers *layers, const uint16_t *rows, int count) {
    _Alignas(64) int16_t first[HX_POLICY_WIDTH];
    hx_add_rows(layers->policy_rows, HX_POLICY_WIDTH, rows, count, first);
    return hx_dot(first, layers->policy_weights, HX_POLICY_WIDTH);
}

#define HX_PATH(name, attributes)                                                                          \
    attributes static void hx_value_##name(const hx_layers *l, const uint16_t *rows, int n, int32_t *out) { \
        hx_value(l, rows, n, out);                                                                         \
    }                                                                                                      \
    attributes static int32_t hx_policy_##name(const hx_layers *l, const uint16_t *rows, int n) {          \
        return hx_policy(l, rows, n);                                                                      \
    }                                                                                                      \
    static const hx_path hx_##name = {#name, hx_value_##name, hx_policy_##name};

HX_PATH(portable, )
#ifdef __x86_64__
HX_PATH(avx2, __attribute__((target("avx2"))))
HX_PATH(avx512, __attribute__((target("avx512f,avx512bw,avx512vl"))))
#endif

/* Lists the paths that this processor can take, three at most and the widest last, and counts them. */
static inline int hx_paths(const hx_path **paths) {
    int count = 0;
    paths[count++] = &hx_portable;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) paths[count++] = &hx_avx2;
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) paths[count++] = &hx_avx512;
#endif
    return count;
}

#endif
