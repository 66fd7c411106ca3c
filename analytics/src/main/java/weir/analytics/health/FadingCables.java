package weir.analytics.health;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.analytics.Finding.Severity;
import weir.analytics.signal.EarlyWarning;
import weir.analytics.signal.PortPasts;
import weir.analytics.signal.Sign;
import weir.fabric.PortId;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.topology.Planes;
import weir.fabric.topology.Topology;

/** Makes one fault of each cable's {@link Sign}s. They are looked for only when the readings or the cables change. */
final class FadingCables {

    /** A collector that has just started has no readings yet. For this long, that ends no warning. */
    private static final long GRACE_NANOS = Duration.ofMinutes(10).toNanos();

    private final KnownCables cables;
    private final PortPasts pasts = new PortPasts();
    private final Map<PortId, Long> repairedNanos = new HashMap<>();

    /** The cables that had a warning when Weir last watched, and until when. */
    private final Map<PortId, Long> inherited = new HashMap<>();

    private Diagnostics judged = Diagnostics.NONE;
    private boolean isStale;
    private long lastReadingsClock;
    private List<Fault> faults = List.of();

    FadingCables(KnownCables cables, List<FaultSpan> open) {
        this.cables = cables;
        open.stream()
                .filter(span -> span.worst().kind() == Fault.Kind.FADING)
                .forEach(span -> inherited.put(span.worst().place(), span.endNanos()));
    }

    PortPasts pasts() {
        return pasts;
    }

    void recabled() {
        isStale = true;
    }

    /** What was read before a repair says nothing of the cable after it. */
    void forgive(PortId port, long nanos) {
        repairedNanos.merge(port, nanos, Math::max);
        isStale = true;
    }

    void report(SweepContext scene, Consumer<Fault> out) {
        Diagnostics now = scene.diagnostics();
        boolean awaitsReadings = now.byPort().isEmpty() && scene.clock() - lastReadingsClock < GRACE_NANOS;
        if (!now.byPort().isEmpty()) {
            lastReadingsClock = scene.clock();
        }
        Diagnostics readings = awaitsReadings ? judged : now;
        if (isStale || !readings.equals(judged)) {
            faults = readings.byPort().isEmpty() ? List.of() : judge(scene, readings);
        }
        judged = readings;
        isStale = false;
        faults.forEach(fault -> out.accept(fault.during(scene.wallNanos(), scene.wallNanos())));
    }

    private List<Fault> judge(SweepContext scene, Diagnostics readings) {
        Topology topology = scene.topology();
        BitSet warnedOf = new BitSet();
        Stream.concat(faults.stream().map(Fault::port), inherited.keySet().stream())
                .mapToInt(topology::link)
                .filter(link -> link != Topology.ABSENT)
                .forEach(link -> IntStream.of(link, topology.reverse(link)).forEach(warnedOf::set));
        inherited.values().removeIf(until -> until <= scene.wallNanos());
        BitSet outdated = new BitSet();
        repairedNanos.forEach((port, nanos) -> {
            if (topology.link(port) != Topology.ABSENT
                    && readings.of(port)
                            .filter(found -> found.readNanos() < nanos)
                            .isPresent()) {
                outdated.set(topology.link(port));
            }
        });
        NavigableMap<Integer, List<Sign>> signs = EarlyWarning.find(
                topology,
                readings,
                pasts,
                link -> !cables.isGone(link) && !outdated.get(link),
                warnedOf::get,
                scene.wallNanos());

        List<Fault> found = new ArrayList<>();
        Map<Set<String>, Integer> firstLanes = new HashMap<>();
        signs.forEach((link, here) -> {
            int far = topology.reverse(link);
            Fault fault = scene.onCable(
                    Fault.Kind.FADING,
                    link,
                    Severity.WARNING,
                    Fault.Figures.NONE,
                    new FaultDetail.Signs(here, signs.getOrDefault(far, List.of())));
            int cable = Math.min(link, far);
            if (planesKey(scene, link)
                    .map(key -> firstLanes.computeIfAbsent(key, first -> cable) == cable)
                    .orElse(true)) {
                found.add(fault);
            }
        });
        return found;
    }

    /** The planes of an XDR cable are links of their own, which share the modules and the labels at both ends. */
    private static Optional<Set<String>> planesKey(SweepContext scene, int link) {
        Topology topology = scene.topology();
        List<CableEnd> ends = List.of(scene.end(link), scene.end(topology.reverse(link)));
        boolean isPlane = scene.planes().of(topology.source(link)) != Planes.NONE
                || scene.planes().of(topology.target(link)) != Planes.NONE;
        return isPlane && ends.stream().anyMatch(end -> end.serial() != null)
                ? Optional.of(ends.stream()
                        .map(end -> end.serial() + " " + end.label())
                        .collect(Collectors.toSet()))
                : Optional.empty();
    }
}
