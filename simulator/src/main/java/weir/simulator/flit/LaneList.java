package weir.simulator.flit;

import java.util.Arrays;

/** A list of lanes that is filtered in place as it is walked. */
final class LaneList {
    private Lane[] lanes = new Lane[8];
    private int size;

    int size() {
        return size;
    }

    Lane get(int index) {
        return lanes[index];
    }

    void add(Lane lane) {
        if (size == lanes.length) {
            lanes = Arrays.copyOf(lanes, 2 * size);
        }
        lanes[size++] = lane;
    }

    /** Empties the list and returns its former size. Each former entry stays readable until an add reaches its place. */
    int restart() {
        int former = size;
        size = 0;
        return former;
    }
}
