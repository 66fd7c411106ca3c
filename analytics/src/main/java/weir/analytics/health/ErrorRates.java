package weir.analytics.health;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding.Severity;
import weir.analytics.frame.LinkMapping;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.Topology;

/**
 * Judges errors and discards over the window. The bit error rate takes each error for one bit, out of all that the
 * link's data rate allows in the time, since a link signals whether or not it has traffic.
 */
final class ErrorRates {
    /** Up to this many errors in a window are strays: too few to tell a rate from. */
    private static final int STRAY_ERRORS = 10;

    private static final int STRAY_DISCARDS = 100;

    /** The worst that the InfiniBand specification allows. */
    private static final double SPECIFIED_RATE = 1e-12;

    /** A link of unknown rate is given the benefit of the fastest. */
    private static final double FASTEST_GBPS = new LinkRate(4, LinkSpeed.XDR).gbps();

    /** Errors that have been absent for less time have not stopped, however fast they came. */
    private static final long QUIET_NANOS = Duration.ofMinutes(2).toNanos();

    private record Reported(PortId port, double rate) {}

    private final double limit;
    private final ErrorTrack symbols;
    private final ErrorTrack damaged;
    private final ErrorTrack discards;
    private final ErrorTrack downs;

    /** What gauges showed at a repair. Until they rise further, that is the old cable's. */
    private final Map<PortId, Double> forgivenGauges = new HashMap<>();

    private Diagnostics diagnostics = Diagnostics.NONE;
    private List<Reported> reported = List.of();

    ErrorRates(HealthSettings settings, ErrorTrack downs) {
        this.downs = downs;
        limit = settings.maxBitErrorRate();
        symbols = new ErrorTrack(Counter.SYMBOL_ERRORS, HealthSettings.WINDOW);
        damaged = new ErrorTrack(Counter.RCV_ERRORS, HealthSettings.WINDOW);
        discards = new ErrorTrack(Counter.XMIT_DISCARDS, HealthSettings.WINDOW);
    }

    void remap(LinkMapping mapping) {
        List.of(symbols, damaged, discards).forEach(track -> track.remap(mapping));
    }

    /**
     * @param disturbed covers the time in which a link went down and up
     * @param isDead a link that leads nowhere discards whatever is still routed to it
     */
    void read(SweepContext scene, Readings readings, int[] links, ErrorTrack.Excuse disturbed, IntPredicate isDead) {
        symbols.read(scene, readings, links, disturbed);
        damaged.read(scene, readings, links, disturbed);
        discards.read(scene, readings, links, (link, from) -> disturbed.covers(link, from) || isDead.test(link));
        if (!scene.diagnostics().equals(diagnostics)) {
            reported = new ArrayList<>();
            scene.diagnostics().byPort().forEach(this::noteGauge);
        }
        diagnostics = scene.diagnostics();
    }

    /** Raw errors are normal on a link with error correction, so only what is left after it counts. */
    private void noteGauge(PortId port, PortDiagnostics found) {
        Double rate = gauge(found);
        if (rate != null && rate > limit && rate < 1) {
            reported.add(new Reported(port, rate));
        } else if (rate != null) {
            forgivenGauges.remove(port);
        }
    }

    private static @Nullable Double gauge(PortDiagnostics found) {
        return found.gauges().getOrDefault(Gauge.SYMBOL_BER, found.gauges().get(Gauge.EFFECTIVE_BER));
    }

    /** What the port has counted so far no longer counts. */
    void forgive(SweepContext scene, PortId port) {
        int link = scene.topology().link(port);
        if (link != Topology.ABSENT) {
            List.of(symbols, damaged, discards).forEach(track -> track.forget(link, scene.clock()));
        }
        scene.diagnostics().of(port).map(ErrorRates::gauge).ifPresent(rate -> forgivenGauges.put(port, rate));
    }

    void report(SweepContext scene, Consumer<Fault> faults) {
        BitSet counted = new BitSet();
        symbols.risen()
                .forEach(link -> errors(scene, link, symbols, Fault.Kind.SYMBOL_ERRORS)
                        .ifPresent(fault -> {
                            counted.set(link);
                            faults.accept(fault);
                        }));
        damaged.risen()
                .forEach(link ->
                        errors(scene, link, damaged, Fault.Kind.RECEIVE_ERRORS).ifPresent(faults));
        discards.risen().forEach(link -> discarded(scene, link).ifPresent(faults));
        for (Reported gauge : reported) {
            int link = scene.topology().link(gauge.port());
            // A gauge averages since the last clearing, so it remembers errors that have long stopped.
            if (link != Topology.ABSENT
                    && !counted.get(link)
                    && !symbols.stoodStill(link)
                    && gauge.rate() > forgivenGauges.getOrDefault(gauge.port(), 0.0)) {
                faults.accept(scene.onCable(
                        Fault.Kind.SYMBOL_ERRORS,
                        link,
                        severity(gauge.rate()),
                        Fault.Figures.errors(Double.NaN, Double.NaN, gauge.rate()),
                        new FaultDetail.ErrorLimit(gauge.rate(), limit)));
            }
        }
    }

    private Optional<Fault> errors(SweepContext scene, int link, ErrorTrack track, Fault.Kind kind) {
        CounterRises tally = track.tally(link).orElseThrow();
        long covered = track.coveredNanos(link, tally, scene.clock());
        double gbps = scene.topology().gbps(link);
        boolean known = !Double.isNaN(gbps);
        // One Gb/s is one bit a nanosecond.
        double rate = tally.total() / ((known ? gbps : FASTEST_GBPS) * covered);
        if (tally.total() <= STRAY_ERRORS || rate <= limit) {
            return Optional.empty();
        }
        boolean stopped = haveStopped(scene, link, track, tally);
        if (stopped && endedWithAReseat(link, tally)) {
            forgive(scene, scene.topology().portId(link));
            return Optional.empty();
        }
        return Optional.of(scene.onCable(
                        kind,
                        link,
                        severity(rate),
                        Fault.Figures.errors(
                                (double) tally.total(), Nanos.toSeconds(covered), known ? rate : Double.NaN),
                        new FaultDetail.ErrorLimit(rate, limit, stopped))
                .during(tally.first().wallNanos(), tally.last().wallNanos()));
    }

    /** Whether the cable has been up and clean for a time in which, going on as before, it would have had many errors. */
    private boolean haveStopped(SweepContext scene, int link, ErrorTrack track, CounterRises errors) {
        int far = scene.topology().reverse(link);
        long lastTrouble = Stream.of(symbols, damaged, downs)
                .mapToLong(counter -> Math.max(counter.lastRise(link), counter.lastRise(far)))
                .max()
                .orElseThrow();
        long quiet = track.lastRead(link) - lastTrouble;
        double due = (double) errors.total()
                * (double) quiet
                / (double) (errors.last().to() - errors.first().from());
        return quiet >= Math.max(QUIET_NANOS, 2 * errors.longestPause()) && due > STRAY_ERRORS;
    }

    /**
     * Whether the link went down after the last error, at most once for each end, and not amid the errors: the work of
     * someone who marked nothing. More downs may just have hidden errors that went on.
     */
    private boolean endedWithAReseat(int link, CounterRises errors) {
        long afterwards = downs.tally(link)
                .map(all -> all.without(down -> down.to() <= errors.last().to()).total())
                .orElse(0L);
        return afterwards > 0
                && afterwards <= 2
                && !downs.roseNear(link, errors.first().to(), errors.last().to(), 0);
    }

    private Optional<Fault> discarded(SweepContext scene, int link) {
        CounterRises tally = discards.tally(link).orElseThrow();
        if (tally.total() <= STRAY_DISCARDS) {
            return Optional.empty();
        }
        long covered = discards.coveredNanos(link, tally, scene.clock());
        return Optional.of(scene.onCable(
                        Fault.Kind.DISCARDS,
                        link,
                        Severity.WARNING,
                        Fault.Figures.counted((double) tally.total(), Nanos.toSeconds(covered)),
                        null)
                .during(tally.first().wallNanos(), tally.last().wallNanos()));
    }

    private static Severity severity(double rate) {
        return rate > SPECIFIED_RATE ? Severity.CRITICAL : Severity.WARNING;
    }
}
