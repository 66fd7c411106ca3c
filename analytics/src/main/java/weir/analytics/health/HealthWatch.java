package weir.analytics.health;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import weir.analytics.frame.LinkMapping;
import weir.analytics.signal.PortPasts;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.jobs.Hosts;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Planes;
import weir.fabric.topology.Topology;

/**
 * Watches the cables of one fabric through its sweeps. A sweep takes time linear in the number of ports; what depends
 * on the topology alone is worked out only when that changes. Not safe for several threads.
 */
public final class HealthWatch {
    private final HealthSettings settings;
    private final KnownCables inventory = new KnownCables();
    private final PortResponses presence;
    private final ErrorTrack downs;
    private final Supplier<List<CableMark>> marks;
    private final CableWork work;
    private final Flaps flaps;
    private final ErrorRates errorRates;
    private final LostNodesAndCables absences;
    private final MovedCables moves;
    private final InheritedFaults inherited;
    private final ManagerChanges managers;
    private final LostAggregationNodes aggregators;
    private final FadingCables fading;
    private final DoubtfulCounters doubtful = new DoubtfulCounters();
    private final SlowLinks slowLinks = new SlowLinks();
    private final FaultLog ledger = new FaultLog();
    private List<Fault> ofCabling = List.of();
    private SweepContext scene;

    public HealthWatch(HealthSettings settings) {
        this(settings, List.of(), List::of);
    }

    /**
     * @param open the faults that held at the last sweep that was watched before
     * @param marks all that are known, of past and later times too, and for each cable the oldest first
     */
    public HealthWatch(HealthSettings settings, List<FaultSpan> open, Supplier<List<CableMark>> marks) {
        this.marks = marks;
        work = new CableWork(settings.flapHold(), inventory);
        this.settings = settings;
        presence = new PortResponses(settings.flapHold().plusNanos(Flaps.RESTART_NANOS));
        downs = new ErrorTrack(Counter.LINK_DOWNED, settings.flapHold());
        flaps = new Flaps(settings.flapHold(), downs, presence, work);
        errorRates = new ErrorRates(settings, downs);
        absences = new LostNodesAndCables(inventory, presence, flaps);
        moves = new MovedCables(settings.flapHold());
        inherited = new InheritedFaults(open, settings.flapHold(), inventory, presence);
        managers = new ManagerChanges(open);
        aggregators = new LostAggregationNodes(inventory, open);
        fading = new FadingCables(inventory, open);
        scene = newScene(Diagnostics.NONE, 0, 0);
    }

    /** How far back counters bear on a sweep's faults. */
    public static Duration memoryOfCounters(HealthSettings settings) {
        return Collections.max(List.of(settings.flapHold(), HealthSettings.WINDOW))
                .plusNanos(Flaps.RESTART_NANOS);
    }

    /** How long a cable that has vanished is missed. */
    public static Duration memoryOfCables() {
        return Duration.ofNanos(KnownCables.MEMORY_NANOS);
    }

    /** Takes the next sweep. It may lack readings, or some registers, and its time may lie before the last one's. */
    public void accept(Sweep sweep) {
        advance(sweep);
        work.follow(scene, marks.get()).forEach(this::forgive);
        Readings readings = sweep.readings();
        int[] links = linksOf(readings);
        presence.read(scene, readings, links);
        downs.read(scene, readings, links, ErrorTrack.Excuse.NONE);
        errorRates.read(scene, readings, links, this::isExcused, this::isDead);
        doubtful.read(readings, links);

        List<Fault> faults = new ArrayList<>();
        flaps.report(scene, faults::add);
        errorRates.report(scene, faults::add);
        absences.report(scene, faults::add);
        fading.report(scene, faults::add);
        moves.report(scene, faults::add);
        inherited.report(scene, faults::add);
        aggregators.report(scene, node -> absences.wasAway(node) || inherited.isDown(node), faults::add);
        long waiting = faults.stream()
                .filter(fault -> fault.kind() == Fault.Kind.INACTIVE)
                .count();
        managers.report(scene, sweep.state().management(), waiting, faults::add);
        if (managers.explainsWaitingLinks(scene.wallNanos())) {
            faults.removeIf(fault -> fault.kind() == Fault.Kind.INACTIVE);
        }
        Stream.concat(ofCabling.stream(), doubtful.faults(scene).stream())
                .forEach(fault -> faults.add(fault.during(scene.wallNanos(), scene.wallNanos())));
        faults.replaceAll(fault -> work.review(scene, fault));
        ledger.record(faults);
        work.expectVisits(scene, ledger.current());
    }

    private void forgive(CableMark mark) {
        for (PortId port : List.of(mark.end(), mark.peer())) {
            flaps.forgive(port);
            inherited.forgive(port, mark.nanos());
            if (mark.work() == CableMark.Work.DONE) {
                errorRates.forgive(scene, port);
                fading.forgive(port, mark.nanos());
            }
        }
    }

    private boolean isExcused(int link, long fromClock) {
        return flaps.disturbedSince(scene, link, fromClock)
                || work.isForgiven(scene.topology().portId(link), fromClock);
    }

    /** The daily readings that early warnings rest on, which outlive the sweeps. */
    public PortPasts pasts() {
        return fading.pasts();
    }

    /** What holds now, the most severe first. */
    public List<Fault> current() {
        return ledger.current();
    }

    /** All that has held at any time, once for each cable and kind, with its figures at their worst. */
    public List<Fault> overall() {
        return ledger.overall();
    }

    private void advance(Sweep sweep) {
        SweepContext before = scene;
        long wall = sweep.slot().startNanos();
        boolean forward = before.clock() > 0 && wall > before.wallNanos();
        long clock = before.clock()
                + (forward ? wall - before.wallNanos() : sweep.slot().lengthNanos());
        Diagnostics diagnostics = sweep.state().diagnostics();
        LinkMapping mapping = inventory.update(sweep.state().topology(), clock).orElse(null);
        if (mapping == null) {
            scene = new SweepContext(
                    before.topology(), before.hosts(), before.planes(), before.racks(), diagnostics, clock, wall);
            return;
        }
        scene = newScene(diagnostics, clock, wall);
        presence.remap(mapping);
        downs.remap(mapping);
        errorRates.remap(mapping);
        doubtful.remap(mapping);
        slowLinks.remap(mapping);
        fading.recabled();
        moves.compare(before, scene);
        ofCabling = new ArrayList<>(slowLinks.find(scene, inventory::isGone));
        ofCabling.addAll(PlanCheck.find(scene, inventory::isDown));
    }

    private SweepContext newScene(Diagnostics diagnostics, long clock, long wall) {
        Topology topology = inventory.known();
        Hosts hosts = new Hosts(topology, settings.hostRule());
        return new SweepContext(
                topology,
                hosts,
                new Planes(topology),
                new Racks(settings.plan(), topology, () -> hosts),
                diagnostics,
                clock,
                wall);
    }

    private int[] linksOf(Readings readings) {
        Topology topology = scene.topology();
        int[] links = new int[readings.size()];
        int node = Topology.ABSENT;
        for (int row = 0; row < links.length; row++) {
            if (row == 0 || readings.guid(row).value() != readings.guid(row - 1).value()) {
                node = topology.indexOf(readings.guid(row));
            }
            links[row] = node == Topology.ABSENT ? Topology.ABSENT : topology.link(node, readings.port(row));
        }
        return links;
    }

    /** Whether the cable has vanished, or went down and its far end has not answered since. */
    private boolean isDead(int link) {
        int far = scene.topology().reverse(link);
        return inventory.isGone(link)
                || inherited.isDown(scene.topology().portId(far).guid())
                || (presence.everAnswered(far)
                        && presence.missedSweeps(far) > 0
                        && (absences.hasDied(scene.topology().portId(far).guid())
                                || flaps.disturbedSince(scene, link, presence.answeredAt(far))));
    }
}
