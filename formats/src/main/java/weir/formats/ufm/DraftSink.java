package weir.formats.ufm;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import weir.fabric.PortId;
import weir.fabric.topology.LinkState;
import weir.formats.draft.Draft;
import weir.formats.draft.PortAddress;
import weir.formats.draft.PortValues;
import weir.formats.draft.Room;
import weir.formats.reader.Place;

/** Puts the samples of files into the draft. Cables wait for the end, so that a topology file's node kinds go first. */
final class DraftSink implements SampleSink {
    private record Seen(PortSample sample, Place place) {}

    private record Stated(LinkState state, long nanos) {}

    private final Map<PortId, Seen> newest = new TreeMap<>();
    private final Map<PortId, Stated> states = new HashMap<>();

    @Override
    public void accept(List<PortSample> samples, Place place) {
        PortValues values = new PortValues();
        for (PortSample sample : samples) {
            PortId port = sample.port();
            values.clear();
            sample.counters().forEach(values::put);
            sample.row().state().ifPresent(state -> {
                values.state(state);
                states.merge(
                        port,
                        new Stated(state, nanos(sample)),
                        (known, next) -> next.nanos() >= known.nanos() ? next : known);
            });
            place.counters().add(new PortAddress(port), sample.row().line, sample.wallNanos(), values);
            sample.diagnostics(place.readNanos())
                    .ifPresent(found -> place.draft().diagnostics().add(port, found));
            if (!newest.containsKey(port)) {
                place.draft().room().take(Room.Item.TELEMETRY_ROW);
            }
            newest.merge(port, new Seen(sample, place), DraftSink::better);
        }
    }

    @Override
    public void finish(Draft draft) {
        if (!newest.isEmpty()) {
            UfmTopology.add(
                    newest.values().stream().map(Seen::sample).toList(),
                    draft.topology(),
                    (sample, message) -> Objects.requireNonNull(newest.get(sample.port()))
                            .place()
                            .warnAt(sample.row().line, message));
            states.forEach((port, last) -> draft.topology().state(port, last.state()));
            states.clear();
            newest.clear();
        }
    }

    /** A link that was up at any time has counters to explain, so it keeps its cable, in its last state. */
    private static Seen better(Seen known, Seen next) {
        boolean cabled = next.sample().peer().isPresent();
        if (cabled != known.sample().peer().isPresent()) {
            return cabled ? next : known;
        }
        return nanos(next.sample()) >= nanos(known.sample()) ? next : known;
    }

    private static long nanos(PortSample sample) {
        return sample.wallNanos().orElse(Long.MIN_VALUE);
    }
}
