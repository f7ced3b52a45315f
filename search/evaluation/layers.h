/* The networks' layers, in integers, so that every path gives the same bits. Needs GCC or Clang.
 *
 *   value    rows, summed -> ReLU6 -> hidden layer -> ReLU6 -> 8 outputs
 *   policy   rows, summed -> ReLU6 -> 1 output
 *
 * Each layer is padded with zeros to a whole number of *slices*, and a slice is worked in registers. Sums of
 * rows are exact whatever the rows. No sum of products can overflow while the weights into each unit are
 * within HX_MOST_WEIGHTS.
 */
#ifndef HEXSOLVE_LAYERS_H
#define HEXSOLVE_LAYERS_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    HX_OUTPUTS = 8,
    HX_MOST_WIDTH = 512,
    HX_UNIT = 512,             /* 1.0, in a row, a bias or an activation */
    HX_WEIGHT_BITS = 10,       /* and in a weight, 1 << this */
    HX_MOST_WEIGHTS = 1 << 19, /* their sizes, added up */
    HX_MOST_PATHS = 4,

    HX_CEILING = 6 * HX_UNIT,
    HX_VALUE_SLICE = 64,
    HX_HIDDEN_SLICE = 32,
    HX_OUTPUT_SLICE = 16,
    HX_POLICY_SLICE = 32,
};

/* A network as its file has it. */
typedef struct {
    int value_row_count, policy_row_count, value_width, hidden_width, policy_width;
    const int16_t *value_rows, *hidden_weights, *hidden_biases, *output_weights, *output_biases;
    const int16_t *policy_rows, *policy_weights;
} hx_arrays;

typedef struct {
    int16_t *slices; /* by slice, row and lane */
    int row_count, width;
    int safe_count; /* so many rows cannot overflow 16 bits */
} hx_rows;

/* The same, padded and laid out for the paths. A matrix is by slice, pair of inputs, unit and input, so that one
 * multiply-add serves many units and no sum runs across a vector. */
typedef struct {
    _Alignas(64) int32_t hidden_biases[HX_MOST_WIDTH], output_biases[HX_OUTPUT_SLICE];
    _Alignas(64) int16_t output_weights[HX_MOST_WIDTH * HX_OUTPUT_SLICE], policy_weights[HX_MOST_WIDTH];
    int16_t *hidden_weights;
    int hidden_width;
    hx_rows value, policy;
    _Alignas(64) int16_t room[];
} hx_layers;

/* Both take 256 rows at most, and give their results in units of HX_UNIT << HX_WEIGHT_BITS. */
typedef struct {
    const char *name;
    void (*value)(const hx_layers *layers, const uint16_t *rows, int count, int32_t *outputs);
    int32_t (*policy)(const hx_layers *layers, const uint16_t *rows, int count);
} hx_path;

static inline int hx_padded(int width, int slice) { return (width + slice - 1) / slice * slice; }

static inline int hx_weight_at(int unit, int input, int inputs, int slice) {
    return (unit / slice * inputs + input / 2 * 2) * slice + unit % slice * 2 + input % 2;
}

static inline hx_rows hx_slice_rows(const int16_t *given, int row_count, int width, int slice, int16_t *slices) {
    int16_t least = -1, most = 1;
    for (int i = 0; i < row_count * width; i++) {
        least = given[i] < least ? given[i] : least;
        most = given[i] > most ? given[i] : most;
    }
    for (int lane = 0; lane < width; lane += slice)
        for (int row = 0; row < row_count; row++)
            memcpy(slices + lane * row_count + row * slice, given + row * width + lane,
                   2 * (width - lane < slice ? width - lane : slice));
    int rising = INT16_MAX / most, falling = INT16_MIN / least;
    return (hx_rows){slices, row_count, hx_padded(width, slice), rising < falling ? rising : falling};
}

/* For the caller to free, or NULL. */
static inline hx_layers *hx_new_layers(const hx_arrays *a) {
    int value_width = hx_padded(a->value_width, HX_VALUE_SLICE);
    int hidden_width = hx_padded(a->hidden_width, HX_HIDDEN_SLICE);
    size_t values = a->value_row_count * value_width;
    size_t policies = a->policy_row_count * hx_padded(a->policy_width, HX_POLICY_SLICE);
    size_t bytes = sizeof(hx_layers) + 2 * (values + policies + hidden_width * value_width);
    void *memory;
    if (posix_memalign(&memory, 64, bytes)) return NULL;
    hx_layers *l = memset(memory, 0, bytes);
    l->value = hx_slice_rows(a->value_rows, a->value_row_count, a->value_width, HX_VALUE_SLICE, l->room);
    l->policy = hx_slice_rows(a->policy_rows, a->policy_row_count, a->policy_width, HX_POLICY_SLICE, l->room + values);
    l->hidden_weights = l->room + values + policies;
    l->hidden_width = hidden_width;
    for (int unit = 0; unit < a->hidden_width; unit++) {
        l->hidden_biases[unit] = (2 * a->hidden_biases[unit] + 1) * (1 << (HX_WEIGHT_BITS - 1)); /* a half, to round */
        for (int input = 0; input < a->value_width; input++)
            l->hidden_weights[hx_weight_at(unit, input, value_width, HX_HIDDEN_SLICE)] =
                a->hidden_weights[unit * a->value_width + input];
    }
    for (int unit = 0; unit < HX_OUTPUTS; unit++) {
        l->output_biases[unit] = a->output_biases[unit] * (1 << HX_WEIGHT_BITS);
        for (int input = 0; input < a->hidden_width; input++)
            l->output_weights[hx_weight_at(unit, input, hidden_width, HX_OUTPUT_SLICE)] =
                a->output_weights[unit * a->hidden_width + input];
    }
    memcpy(l->policy_weights, a->policy_weights, 2 * a->policy_width);
    return l;
}

/* The portable path, which says plainly what the others do. */

static inline int16_t hx_relu6(int32_t sum) { return sum < 0 ? 0 : sum > HX_CEILING ? HX_CEILING : sum; }

static inline void hx_add_rows(const hx_rows *all, int slice, const uint16_t *rows, int count, int16_t *units) {
    for (int first = 0; first < all->width; first += slice) {
        int32_t sums[HX_VALUE_SLICE] = {0};
        for (int i = 0; i < count; i++) {
            const int16_t *row = all->slices + first * all->row_count + rows[i] * slice;
            for (int lane = 0; lane < slice; lane++) sums[lane] += row[lane];
        }
        for (int lane = 0; lane < slice; lane++) units[first + lane] = hx_relu6(sums[lane]);
    }
}

static inline void hx_weigh(const int16_t *inputs, int count, const int16_t *weights, int slice, int units,
                            const int32_t *biases, int32_t *restrict sums) {
    memcpy(sums, biases, units * sizeof *sums);
    for (int input = 0; input < count; input += 2, weights += 2 * slice)
        for (int unit = 0; unit < units; unit++)
            sums[unit] += inputs[input] * weights[2 * unit] + inputs[input + 1] * weights[2 * unit + 1];
}

static void hx_value(const hx_layers *l, const uint16_t *rows, int count, int32_t *outputs) {
    int16_t first[HX_MOST_WIDTH], second[HX_MOST_WIDTH];
    int32_t sums[HX_HIDDEN_SLICE];
    hx_add_rows(&l->value, HX_VALUE_SLICE, rows, count, first);
    for (int unit = 0; unit < l->hidden_width; unit += HX_HIDDEN_SLICE) {
        const int16_t *weights = l->hidden_weights + unit * l->value.width;
        hx_weigh(first, l->value.width, weights, HX_HIDDEN_SLICE, HX_HIDDEN_SLICE, l->hidden_biases + unit, sums);
        for (int i = 0; i < HX_HIDDEN_SLICE; i++) second[unit + i] = hx_relu6(sums[i] >> HX_WEIGHT_BITS);
    }
    hx_weigh(second, l->hidden_width, l->output_weights, HX_OUTPUT_SLICE, HX_OUTPUTS, l->output_biases, outputs);
}

static int32_t hx_policy(const hx_layers *l, const uint16_t *rows, int count) {
    int16_t first[HX_MOST_WIDTH];
    int32_t sum = 0;
    hx_add_rows(&l->policy, HX_POLICY_SLICE, rows, count, first);
    for (int unit = 0; unit < l->policy.width; unit++) sum += first[unit] * l->policy_weights[unit];
    return sum;
}

#ifdef __x86_64__
#include <immintrin.h>
#define HX_SSE2
#include "vector_layers.h"
#undef HX_SSE2
#define HX_AVX2
#include "vector_layers.h"
#undef HX_AVX2
#define HX_AVX512
#include "vector_layers.h"
#elif defined(__aarch64__)
#include <arm_neon.h>
#define HX_NEON
#include "vector_layers.h"
#endif

/* Lists the paths that this processor can take, the widest last, and counts them. */
static inline int hx_paths(hx_path *paths) {
    int count = 0;
    paths[count++] = (hx_path){"portable", hx_value, hx_policy};
#ifdef __x86_64__
    paths[count++] = (hx_path){"sse2", hx_value_sse2, hx_policy_sse2};
    if (__builtin_cpu_supports("avx2")) paths[count++] = (hx_path){"avx2", hx_value_avx2, hx_policy_avx2};
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        paths[count++] = (hx_path){"avx512", hx_value_avx512, hx_policy_avx512};
#elif defined(__aarch64__)
    paths[count++] = (hx_path){"neon", hx_value_neon, hx_policy_neon};
#endif
    return count;
}

#endif
