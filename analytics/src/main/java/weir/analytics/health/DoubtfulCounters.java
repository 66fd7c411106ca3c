package weir.analytics.health;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weir.analytics.Finding.Severity;
import weir.analytics.frame.LinkMapping;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.topology.Topology;

/** Finds error counters that cannot be trusted: stuck at their maximum, or at odds with their 64-bit twins. */
final class DoubtfulCounters {
    private static final List<Counter> ERRORS = Arrays.stream(Counter.values())
            .filter(counter -> counter.kind() == Counter.Kind.ERROR)
            .toList();

    /** For each link, a bit for each of the error counters, as it stood when last read. */
    private int[] stuck = new int[0];

    private int[] contradicted = new int[0];
    private boolean changed;
    private List<Fault> faults = List.of();

    void remap(LinkMapping mapping) {
        stuck = mapping.carry(stuck, new int[mapping.size()]);
        contradicted = mapping.carry(contradicted, new int[mapping.size()]);
        changed = true;
    }

    void read(Readings readings, int[] links) {
        for (int index = 0; index < ERRORS.size(); index++) {
            Register narrow = ERRORS.get(index).basic();
            Register wide = ERRORS.get(index).extended();
            if (readings.registers().contains(narrow) || readings.registers().contains(wide)) {
                read(readings, links, narrow, wide, 1 << index);
            }
        }
    }

    private void read(Readings readings, int[] links, Register narrow, Register wide, int bit) {
        for (int row = 0; row < links.length; row++) {
            int link = links[row];
            if (link == Topology.ABSENT) {
                continue;
            }
            if (readings.has(row, narrow)) {
                long value = readings.value(row, narrow);
                mark(stuck, link, bit, value != 0 && narrow.isStuck(value));
                if (readings.has(row, wide)) {
                    mark(contradicted, link, bit, contradicts(readings.value(row, wide), value));
                }
            } else if (readings.has(row, wide) && (stuck[link] & bit) == 0) {
                mark(contradicted, link, bit, (contradicted[link] & bit) != 0 && readings.value(row, wide) <= 0);
            }
        }
    }

    /**
     * The wide register may be ahead, as the narrow one is cleared more often, and a little behind, as they are read
     * one after the other. It may not be far behind, nor have gone below zero.
     */
    private static boolean contradicts(long wide, long narrow) {
        return wide < (narrow + 1) / 2;
    }

    private void mark(int[] marks, int link, int bit, boolean holds) {
        if (holds != ((marks[link] & bit) != 0)) {
            marks[link] ^= bit;
            changed = true;
        }
    }

    List<Fault> faults(SweepContext scene) {
        if (changed) {
            changed = false;
            faults = new ArrayList<>();
            for (int link = 0; link < stuck.length; link++) {
                add(scene, link, Fault.Kind.STUCK_COUNTER, stuck[link]);
                add(scene, link, Fault.Kind.CONTRADICTED_COUNTER, contradicted[link]);
            }
        }
        return faults;
    }

    private void add(SweepContext scene, int link, Fault.Kind kind, int marks) {
        if (marks == 0) {
            return;
        }
        List<Counter> counters = IntStream.range(0, ERRORS.size())
                .filter(index -> (marks >> index & 1) != 0)
                .mapToObj(ERRORS::get)
                .toList();
        faults.add(scene.onCable(kind, link, Severity.INFO, Fault.Figures.NONE, new FaultDetail.Counters(counters)));
    }
}
