/* Times the layers of a layers.h by themselves, so that any compiler, with any flags, can build them. */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "layers.h"

#ifdef FIXED_WIDTHS /* the header of 6486a42 */
static hx_layers *layers_of(const int16_t **arrays, const int32_t *sizes) {
    hx_layers *layers = aligned_alloc(64, (sizeof *layers + 63) / 64 * 64);
    layers->value_rows = arrays[0];
    memcpy(layers->hidden_weights, arrays[1], sizeof layers->hidden_weights);
    memcpy(layers->hidden_biases, arrays[2], sizeof layers->hidden_biases);
    memcpy(layers->output_weights, arrays[3], sizeof layers->output_weights);
    memcpy(layers->output_biases, arrays[4], sizeof layers->output_biases);
    layers->policy_rows = arrays[5];
    memcpy(layers->policy_weights, arrays[6], sizeof layers->policy_weights);
    return layers;
}

static int list_paths(hx_path *paths) {
    const hx_path *found[3];
    int count = hx_paths(found);
    for (int i = 0; i < count; i++) paths[i] = *found[i];
    return count;
}
#else
static hx_layers *layers_of(const int16_t **a, const int32_t *n) {
    return hx_new_layers(&(hx_arrays){n[0], n[1], n[2], n[3], n[4], a[0], a[1], a[2], a[3], a[4], a[5], a[6]});
}
#define list_paths hx_paths
#endif

/* Seconds for `repeats` passes over some positions or moves, whose rows lie end to end. It keeps each first
 * output. It takes the path of that name, or else the portable one. */
double time_forward(const char *name, int of_moves, const int16_t **arrays, const int32_t *sizes,
                    const uint16_t *rows, const int32_t *counts, int things, int repeats, int32_t *firsts) {
    hx_layers *layers = layers_of(arrays, sizes);
    hx_path paths[8];
    const hx_path *volatile path = paths;
    int32_t outputs[HX_OUTPUTS];
    struct timespec start, end;

    for (int i = list_paths(paths); i--;)
        if (!strcmp(paths[i].name, name)) path = &paths[i];
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    while (repeats--) {
        const uint16_t *next = rows;
        for (int i = 0; i < things; next += counts[i++]) {
            if (of_moves) outputs[0] = path->policy(layers, next, counts[i]);
            else path->value(layers, next, counts[i], outputs);
            firsts[i] = outputs[0];
        }
    }
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    free(layers);
    return end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) * 1e-9;
}
