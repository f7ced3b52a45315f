/* Times the layers of layers.h by themselves, so that they can be built with and without vector code. */
#include <string.h>
#include <time.h>

#include "layers.h"

/* Seconds for `repeats` passes over the positions, whose rows lie end to end. It keeps each first output. */
double time_forward(int widest, const int16_t *value_rows, const int16_t *hidden_weights, const int16_t *hidden_biases,
                    const int16_t *output_weights, const int16_t *output_biases, const uint16_t *rows,
                    const int32_t *counts, int positions, int repeats, int32_t *firsts) {
    static _Alignas(64) hx_layers layers;
    const hx_path *paths[3];
    int path_count = hx_paths(paths);
    const hx_path *volatile path = paths[widest ? path_count - 1 : 0];
    int32_t outputs[HX_OUTPUTS];
    struct timespec start, end;

    layers.value_rows = value_rows;
    memcpy(layers.hidden_weights, hidden_weights, sizeof layers.hidden_weights);
    memcpy(layers.hidden_biases, hidden_biases, sizeof layers.hidden_biases);
    memcpy(layers.output_weights, output_weights, sizeof layers.output_weights);
    memcpy(layers.output_biases, output_biases, sizeof layers.output_biases);
    clock_gettime(CLOCK_MONOTONIC, &start);
    while (repeats--) {
        const uint16_t *next = rows;
        for (int i = 0; i < positions; next += counts[i++]) {
            path->value(&layers, next, counts[i], outputs);
            firsts[i] = outputs[0];
        }
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    return end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) * 1e-9;
}
