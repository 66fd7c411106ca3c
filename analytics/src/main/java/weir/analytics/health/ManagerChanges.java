package weir.analytics.health;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding.Severity;
import weir.fabric.management.Management;
import weir.fabric.management.RoutingEngine;
import weir.fabric.management.SubnetManager;

/**
 * Follows the subnet managers from sweep to sweep. While nobody can ask them, nothing is concluded: what held before
 * holds on.
 */
final class ManagerChanges {
    /** A failover or a new engine is an event, and is shown for this long. */
    private static final long EVENT_NANOS = Duration.ofMinutes(10).toNanos();

    /** By default a standby begins to take over 40 to 50 s after the master's death, and must then find the fabric. */
    private static final long TAKEOVER_NANOS = Duration.ofMinutes(1).toNanos();

    /** A master that has just come needs time to bring links up, and the collector to read them again. */
    private static final long SETTLING_NANOS = Duration.ofMinutes(2).toNanos();

    /** After this long without a word on the managers, the site is taken to have stopped asking. */
    private static final long UNASKED_NANOS = Duration.ofDays(1).toNanos();

    private static final int MOST_CHANGES = 50;

    private final List<FaultSpan> inherited;

    private @Nullable SubnetManager master;
    private String masterName = "";
    private @Nullable String engine;
    private List<String> standbys = List.of();
    private long standbyNanos;
    private @Nullable Long masterlessSince;
    private @Nullable Long masterlessNanos;
    private @Nullable Long unaskedSince;

    /** What the last answer showed, and the events that are still shown, each as it first was. */
    private List<Fault> conditions = List.of();

    private final Map<Fault.Kind, Fault> events = new EnumMap<>(Fault.Kind.class);

    /** @param open the faults that held at the last sweep that was watched before */
    ManagerChanges(List<FaultSpan> open) {
        inherited = new ArrayList<>(open.stream()
                .filter(span -> span.worst().kind().concernsManagement())
                .toList());
    }

    /** @param waitingLinks how many cables are trained, but not yet set up by a subnet manager */
    void report(SweepContext scene, Management known, long waitingLinks, Consumer<Fault> faults) {
        long now = scene.wallNanos();
        events.values().removeIf(event -> !isWithin(event.lastNanos(), now, EVENT_NANOS));
        if (known.masters().size() == 1) {
            follow(scene, known.masters().get(0), known.engine());
        }
        inherit(now);
        if (known.mastery() == Management.Mastery.UNKNOWN || known.mastery() == Management.Mastery.UNCONFIRMED) {
            unaskedSince = Objects.requireNonNullElse(unaskedSince, now);
            conditions = isWithin(unaskedSince, now, UNASKED_NANOS) ? conditions : List.of();
        } else {
            unaskedSince = null;
            conditions = Stream.of(mastery(scene, known, waitingLinks), standby(scene, known), fallBack(scene, known))
                    .flatMap(Optional::stream)
                    .toList();
        }
        masterlessNanos = held(Fault.Kind.NO_MASTER).isPresent() ? Long.valueOf(now) : masterlessNanos;
        conditions.forEach(faults);
        events.values().forEach(event -> faults.accept(event.during(event.firstNanos(), now)));
    }

    /** Whether links that wait to be set up do so for lack of a master, and are no faults of their own. */
    boolean explainsWaitingLinks(long nowNanos) {
        return masterlessNanos != null && isWithin(masterlessNanos, nowNanos, SETTLING_NANOS);
    }

    private void follow(SweepContext scene, SubnetManager next, RoutingEngine routing) {
        String name = next.name(scene.topology());
        if (master != null && !isSame(master, next)) {
            note(scene, Fault.Kind.FAILOVER, masterName, name);
            // The standby has not left, but risen. What is missed now is the old master.
            standbys = standbys.contains(name) ? List.of(masterName) : standbys;
        }
        master = next;
        masterName = name;

        routing.intended().ifPresent(intended -> {
            if (engine != null && !engine.equals(intended)) {
                note(scene, Fault.Kind.ENGINE_CHANGED, engine, intended);
            }
            engine = intended;
        });
    }

    /** A change joins those of its kind that are still shown, and keeps them shown. */
    private void note(SweepContext scene, Fault.Kind kind, String from, String to) {
        Fault before = events.get(kind);
        List<FaultDetail.Change> changes = new ArrayList<>();
        if (before != null && before.detail() instanceof FaultDetail.Changes earlier) {
            changes.addAll(earlier.changes());
        }
        changes.add(new FaultDetail.Change(scene.wallNanos(), from, to));
        FaultDetail latest = new FaultDetail.Changes(changes.stream()
                .skip(Math.max(0, changes.size() - MOST_CHANGES))
                .toList());
        events.put(
                kind,
                scene.onFabric(
                        kind,
                        Severity.WARNING,
                        before == null ? 1 : before.figures().count() + 1,
                        latest));
    }

    /** The sweeps from before a restart are only a sample, or gone, so what was stored of that time goes first. */
    private void inherit(long now) {
        for (FaultSpan span : inherited) {
            Fault fault = span.worst();
            if (now < span.endNanos()) {
                continue;
            }
            if (fault.detail() instanceof FaultDetail.Changes all) {
                long last = all.last().nanos();
                if (now == span.endNanos() && isWithin(last, now, EVENT_NANOS)) {
                    events.put(fault.kind(), fault.during(fault.firstNanos(), last));
                }
            } else if (fault.detail() instanceof FaultDetail.Managers lost && fault.kind() == Fault.Kind.STANDBY_LOST) {
                standbys = lost.managers();
                standbyNanos = fault.firstNanos();
            } else if (fault.detail() instanceof FaultDetail.Managers last && fault.kind() == Fault.Kind.NO_MASTER) {
                masterlessSince = fault.firstNanos();
                masterName = master == null ? String.join(", ", last.managers()) : masterName;
            }
        }
        inherited.removeIf(span -> now >= span.endNanos());
    }

    private Optional<Fault> mastery(SweepContext scene, Management known, long waitingLinks) {
        List<String> standing = names(scene, known.standbys());
        if (known.mastery() != Management.Mastery.NO_MASTER) {
            masterlessSince = null;
            return known.masters().size() == 1
                    ? Optional.empty()
                    : Optional.of(scene.onFabric(
                            Fault.Kind.SEVERAL_MASTERS,
                            Severity.CRITICAL,
                            known.masters().size(),
                            new FaultDetail.Managers(names(scene, known.masters()), standing)));
        }
        masterlessSince = Objects.requireNonNullElse(masterlessSince, scene.wallNanos());
        boolean takingOver = !standing.isEmpty() && isWithin(masterlessSince, scene.wallNanos(), TAKEOVER_NANOS);
        return Optional.of(scene.onFabric(
                Fault.Kind.NO_MASTER,
                takingOver ? Severity.INFO : Severity.CRITICAL,
                (double) waitingLinks,
                new FaultDetail.Managers(masterName.isEmpty() ? List.of() : List.of(masterName), standing)));
    }

    /** Beside a failover or a missing master, which have the same cause and remedy, it is only a note. */
    private Optional<Fault> standby(SweepContext scene, Management known) {
        if (!known.standbys().isEmpty()) {
            standbys = names(scene, known.standbys());
            standbyNanos = scene.wallNanos();
            return Optional.empty();
        }
        if (!known.complete()) {
            return held(Fault.Kind.STANDBY_LOST);
        }
        if (standbys.isEmpty() || !isWithin(standbyNanos, scene.wallNanos(), KnownCables.MEMORY_NANOS)) {
            return Optional.empty();
        }
        boolean alone = known.masters().size() == 1 && !events.containsKey(Fault.Kind.FAILOVER);
        return Optional.of(scene.onFabric(
                Fault.Kind.STANDBY_LOST,
                alone ? Severity.WARNING : Severity.INFO,
                Double.NaN,
                new FaultDetail.Managers(standbys, List.of())));
    }

    /** The tables of a master that has died stay in the switches. */
    private Optional<Fault> fallBack(SweepContext scene, Management known) {
        return known.masters().size() != 1
                ? held(Fault.Kind.ENGINE_FELL_BACK)
                : known.engine()
                        .fellBackFrom()
                        .map(failed -> scene.onFabric(
                                Fault.Kind.ENGINE_FELL_BACK,
                                Severity.WARNING,
                                Double.NaN,
                                new FaultDetail.FallBack(failed, known.engine().inForce())));
    }

    private Optional<Fault> held(Fault.Kind kind) {
        return conditions.stream().filter(fault -> fault.kind() == kind).findFirst();
    }

    private static boolean isSame(SubnetManager a, SubnetManager b) {
        return (a.portGuid() != null && b.portGuid() != null)
                ? a.portGuid().equals(b.portGuid())
                : (a.lid() == null || b.lid() == null || a.lid().equals(b.lid()));
    }

    private static List<String> names(SweepContext scene, List<SubnetManager> managers) {
        return managers.stream().map(manager -> manager.name(scene.topology())).toList();
    }

    private static boolean isWithin(long sinceNanos, long nowNanos, long nanos) {
        return Math.abs(nowNanos - sinceNanos) < nanos;
    }
}
