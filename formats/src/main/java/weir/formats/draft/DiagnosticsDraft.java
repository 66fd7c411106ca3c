package weir.formats.draft;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import weir.fabric.PortId;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.diagnostics.SignalDays;
import weir.fabric.topology.Topology;
import weir.formats.Warning;

/**
 * All that was read of signals and modules, kept under what each file calls the port until a topology says which that
 * is. A reading goes into the past of a later one that has all its figures, so a port holds few however many are read.
 */
public final class DiagnosticsDraft {

    /** Figures so much older than a port's newest are only its past. */
    private static final long OUTDATED_NANOS = Duration.ofDays(2).toNanos();

    private static final Comparator<PortDiagnostics> OLDEST_FIRST =
            Comparator.comparingLong(PortDiagnostics::readNanos);

    private sealed interface Address {}

    /** The GUID is the node's or the port's. */
    private record Stated(PortId port) implements Address {}

    private record Clued(PortClue clue, String file, int line) implements Address {}

    private final Map<Address, List<PortDiagnostics>> readings = new LinkedHashMap<>();
    private final Room room;

    public DiagnosticsDraft(Room room) {
        this.room = room;
    }

    public void add(PortId port, PortDiagnostics found) {
        add(new Stated(port), found);
    }

    public void add(PortClue clue, String file, int line, PortDiagnostics found) {
        add(new Clued(clue, file, line), found);
    }

    /** Adds another's readings, each as the function gives it. */
    public void addAll(DiagnosticsDraft other, UnaryOperator<PortDiagnostics> change) {
        other.readings.forEach((address, own) -> own.forEach(found -> add(address, change.apply(found))));
    }

    private void add(Address address, PortDiagnostics found) {
        List<PortDiagnostics> own = readings.computeIfAbsent(address, first -> new ArrayList<>(1));
        int before = own.size();
        if (own.stream()
                .anyMatch(known -> known.readNanos() < found.readNanos() && found.isOfAnotherModuleThan(known))) {
            own.removeIf(known -> known.readNanos() < found.readNanos());
        }
        PortDiagnostics joined = found;
        for (Iterator<PortDiagnostics> all = own.iterator(); all.hasNext(); ) {
            PortDiagnostics known = all.next();
            if (known.readNanos() == joined.readNanos()
                    || (known.readNanos() < joined.readNanos() ? joined.covers(known) : known.covers(joined))) {
                joined = known.with(joined);
                all.remove();
            }
        }
        own.add(joined);
        room.take(Room.Item.SIGNAL, own.size() - before);
    }

    /** Forgets the readings before a time, and says whether there were any. */
    public boolean dropBefore(long nanos) {
        boolean any = false;
        for (List<PortDiagnostics> own : readings.values()) {
            any |= own.removeIf(found -> found.readNanos() < nanos);
        }
        readings.values().removeIf(List::isEmpty);
        return any;
    }

    public void dropPasts() {
        readings.values().forEach(own -> own.replaceAll(found -> found.at(found.readNanos(), SignalDays.NONE)));
    }

    public boolean isEmpty() {
        return readings.isEmpty();
    }

    /** @param warnings hears of each reading that belongs to no port */
    public Diagnostics build(Topology topology, Consumer<Warning> warnings) {
        return build(topology, port -> Long.MIN_VALUE, warnings);
    }

    /** @param pluggedNanos since when a port has had its cable; what was read before is left out */
    public Diagnostics build(Topology topology, ToLongFunction<PortId> pluggedNanos, Consumer<Warning> warnings) {
        if (readings.isEmpty()) {
            return Diagnostics.NONE;
        }
        PortFinder finder = new PortFinder(topology);
        CluedPorts clues = null;
        Map<PortId, List<PortDiagnostics>> gathered = new HashMap<>();
        for (Map.Entry<Address, List<PortDiagnostics>> entry : readings.entrySet()) {
            PortId port;
            if (entry.getKey() instanceof Clued clued) {
                clues = clues == null ? new CluedPorts(topology, finder) : clues;
                try {
                    port = clues.find(clued.clue());
                } catch (IllegalArgumentException e) {
                    warnings.accept(new Warning(clued.file(), clued.line(), "left out: " + e.getMessage()));
                    continue;
                }
            } else {
                PortId stated = ((Stated) entry.getKey()).port();
                port = stated.guid().value() == 0
                        ? stated
                        : finder.find(new PortAddress(stated), null).orElse(stated);
            }
            long plugged = pluggedNanos.applyAsLong(port);
            for (PortDiagnostics found : entry.getValue()) {
                if (found.readNanos() >= plugged) {
                    gathered.computeIfAbsent(port, first -> new ArrayList<>(1)).add(found);
                }
            }
        }
        Map<PortId, PortDiagnostics> byPort = new HashMap<>();
        gathered.forEach((port, own) -> byPort.put(port, joined(own)));
        return new Diagnostics(byPort);
    }

    private static PortDiagnostics joined(List<PortDiagnostics> own) {
        own.sort(OLDEST_FIRST);
        long outdated = own.get(own.size() - 1).readNanos() - OUTDATED_NANOS;
        return own.stream()
                .map(found -> found.readNanos() != PortDiagnostics.UNDATED && found.readNanos() < outdated
                        ? found.outdated()
                        : found)
                .reduce(PortDiagnostics::with)
                .orElseThrow();
    }
}
