package weir.advisor.remedies;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.advisor.Score;
import weir.analytics.Wording;
import weir.analytics.report.Diagnosis;
import weir.fabric.PortId;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/**
 * Decides which bad cables between switches to take out. Each is judged with those before it already out, so the
 * remedies are safe together: the switches stay joined, and each keeps half of its uplink capacity.
 *
 * <p>A failing cable then always goes, since the forecast cannot see what its errors cost. A slow one goes if that
 * speeds a job up, or if an even spread over the others would carry more than one that it paces; but never if that
 * is sure to slow a job, or may raise their mean stretch.
 */
final class LinkRemedies {
    private static final int MOST_JUDGED = 16;
    private static final double LEAST_SHARE_KEPT = 0.5;
    private static final double UNMOVED = 1e-3;

    private final Topology topology;
    private final Optional<Forecast> forecast;
    private final List<String> notes;
    private final List<Remedy> remedies = new ArrayList<>();
    private final Levels levels;
    private Topology remaining;
    private @Nullable Score onRemaining;

    LinkRemedies(Diagnosis diagnosis, Optional<Forecast> forecast, List<String> notes) {
        this.forecast = forecast;
        this.notes = notes;
        topology = diagnosis.topology();
        levels = new Levels(topology);
        remaining = topology;
    }

    List<Remedy> find(List<BadCable> cables) {
        List<BadCable> trunks = cables.stream()
                .filter(cable -> topology.switches().joinsTwoSwitches(cable.link()))
                .toList();
        trunks.stream().limit(MOST_JUDGED).forEach(this::judge);
        if (trunks.size() > MOST_JUDGED) {
            notes.add("Only the first " + MOST_JUDGED + " of " + trunks.size()
                    + " bad cables between switches were judged. Ask again when they are dealt with.");
        }
        return remedies;
    }

    private void judge(BadCable cable) {
        int link = cable.link();
        PortId port = topology.portId(link);
        String subject = "The cable from " + Wording.link(topology, link) + " " + cable.trouble();
        Topology without = remaining.without(List.of(port));
        if (remaining.switches().isBridge(remaining.link(port))) {
            notes.add(subject + ", but must stay: without it the fabric would be split.");
            return;
        }
        Optional<String> parted = Reach.partedLeaves(remaining, without, levels, Topology.ABSENT);
        if (parted.isPresent()) {
            notes.add(subject + ", but must stay: without it " + parted.get() + ".");
            return;
        }
        Uplinks least = weakerEnd(link, topology, without);
        if (least.share() < LEAST_SHARE_KEPT) {
            notes.add(subject + ", but too little would remain without it: " + least.sentence());
            return;
        }
        Uplinks own = weakerEnd(link, remaining, without);
        Prediction prediction = forecast.map(
                        known -> new Prediction(onRemaining == null ? known.now() : onRemaining, known.on(without)))
                .orElse(null);
        boolean pacesTheRest = own.fullCables() * topology.gbps(link) < own.gbps();
        boolean helps = prediction == null
                ? pacesTheRest
                : !prediction.slowsAJob() && prediction.gain() > -UNMOVED && (prediction.speedsAJob() || pacesTheRest);
        if (!cable.failing() && !helps) {
            notes.add(subject + ", but taking it out would not help. Leave it in until it is repaired.");
            return;
        }
        remaining = without;
        onRemaining = prediction == null ? null : prediction.after();
        Node atSwitch = topology.node(topology.source(link));
        remedies.add(new Remedy(
                Remedy.Kind.DISABLE_LINK,
                port,
                null,
                List.of(),
                subject + ". Take it out until it is repaired, from the master subnet manager's host.",
                List.of(RemedyCommands.disable(atSwitch, port.port())),
                List.of(RemedyCommands.enable(atSwitch, port.port())),
                own.sentence(),
                prediction));
    }

    private Uplinks weakerEnd(int link, Topology full, Topology without) {
        return Uplinks.least(full, without, levels, IntStream.of(topology.source(link), topology.target(link)))
                .orElseThrow();
    }
}
