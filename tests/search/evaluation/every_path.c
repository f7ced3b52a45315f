/* Prints a digest of each path's outputs for many random networks, so that processors can be compared. */
#include <stdio.h>

#include "layers.h"

enum { ROWS = 40 };

static uint64_t luck = 1;

static int below(int bound) {
    luck = luck * 6364136223846793005u + 1442695040888963407u;
    return (luck >> 33) % bound;
}

static const int16_t *numbers(int16_t **room, int count, int size) {
    for (int i = 0; i < count; i++) *(*room)++ = below(2 * size) - size;
    return *room - count;
}

static int weight_size(int inputs) { return 1 + below(inputs > 16 ? HX_MOST_WEIGHTS / inputs : 32768); }

int main(void) {
    static int16_t memory[1 << 19];
    static const int widths[][3] = {{64, 32, 32}, {1, 1, 1}, {100, 33, 70}, {512, 512, 512}};
    hx_path paths[HX_MOST_PATHS];
    uint64_t digests[HX_MOST_PATHS] = {0};
    int path_count = hx_paths(paths);
    for (int network = 0; network < 24; network++) {
        int value = widths[network % 4][0], hidden = widths[network % 4][1], policy = widths[network % 4][2];
        int row_size = 32768 >> network / 4 * 2;
        int16_t *room = memory;
        hx_arrays arrays = {ROWS, ROWS, value, hidden, policy};
        arrays.value_rows = numbers(&room, ROWS * value, row_size);
        arrays.hidden_weights = numbers(&room, hidden * value, weight_size(value));
        arrays.hidden_biases = numbers(&room, hidden, row_size);
        arrays.output_weights = numbers(&room, HX_OUTPUTS * hidden, weight_size(hidden));
        arrays.output_biases = numbers(&room, HX_OUTPUTS, row_size);
        arrays.policy_rows = numbers(&room, ROWS * policy, row_size);
        arrays.policy_weights = numbers(&room, policy, weight_size(policy));
        hx_layers *layers = hx_new_layers(&arrays);
        for (int count = 0; count <= 256; count += 1 + count / 2) {
            uint16_t rows[256];
            int32_t outputs[HX_OUTPUTS + 1];
            for (int i = 0; i < count; i++) rows[i] = below(ROWS);
            for (int path = 0; path < path_count; path++) {
                paths[path].value(layers, rows, count, outputs);
                outputs[HX_OUTPUTS] = paths[path].policy(layers, rows, count);
                for (int i = 0; i <= HX_OUTPUTS; i++) digests[path] = digests[path] * 1000003 + (uint32_t)outputs[i];
            }
        }
        free(layers);
    }
    for (int path = 0; path < path_count; path++)
        printf("%s %llx\n", paths[path].name, (unsigned long long)digests[path]);
    return 0;
}
