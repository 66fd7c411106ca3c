package weir.monitor.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.analytics.frame.Framer;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Cable;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.store.SlotSample;
import weir.store.Store;

/** Puts stored blocks together into sweeps again, one slot in memory at a time. */
public final class StoredSweeps {
    /** With a collector on every host, one slot has thousands of ends. */
    private static final int BATCH_SLOTS = 64;

    /** The counters that frames are made of. */
    static final Set<Counter> FRAMED =
            Stream.of(Counter.values()).filter(Framer::uses).collect(Collectors.toUnmodifiableSet());

    static final Set<Counter> ALL = Set.of(Counter.values());

    private final Store store;
    private final StoredStates states;

    public StoredSweeps(Store store) {
        this.store = store;
        states = new StoredStates(store);
    }

    /** Gives the sweeps that these ends close, oldest first, each with its ends and only its traffic counters. */
    void replayTraffic(FabricId fabric, List<Message.SweepEnd> ends, BiConsumer<Sweep, List<Message.SweepEnd>> out) {
        new Replay(
                        (slotEnds, before) ->
                                states.topology(slotEnds).map(FabricState::of).orElse(before),
                        out)
                .run(ends, (slots, blocks) -> store.blocks(fabric, slots, FRAMED, blocks));
    }

    /** The same for a sample of slots, however long, and for any counters. */
    void replay(
            FabricId fabric, SlotSample sample, Set<Counter> counters, BiConsumer<Sweep, List<Message.SweepEnd>> out) {
        Replay replay = new Replay(states::of, out);
        inBatches(
                fabric,
                sample,
                ends -> replay.run(ends, (slots, blocks) -> store.blocks(fabric, slots, counters, blocks)));
    }

    /** Lets through only the simulated sweeps, or only the real ones. */
    static BiConsumer<Sweep, List<Message.SweepEnd>> only(Provenance provenance, Consumer<Sweep> out) {
        return (sweep, ends) -> {
            if (FabricStatus.provenanceOf(ends) == provenance) {
                out.accept(sweep);
            }
        };
    }

    /** The cables, tables and jobs in force in a sample of slots, oldest first. */
    List<FabricState> states(FabricId fabric, SlotSample sample) {
        List<FabricState> found = new ArrayList<>();
        Replay replay = new Replay(states::of, (sweep, ends) -> found.add(sweep.state()));
        inBatches(fabric, sample, ends -> replay.run(ends, (slots, blocks) -> {}));
        return found;
    }

    /** Replays a fabric cut down to the cables at some ports, whatever was at their far ends at the time. */
    void replayCables(
            FabricId fabric,
            Predicate<PortId> wanted,
            SlotSample sample,
            BiConsumer<Sweep, List<Message.SweepEnd>> out) {
        Map<Digest, FabricState> cables = new HashMap<>();
        Set<PortId> ports = new HashSet<>();
        Replay replay = new Replay(
                (slotEnds, before) -> slotEnds.stream()
                        .map(end -> cables.get(end.versions().get(DocumentKind.TOPOLOGY)))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(before),
                out);
        inBatches(fabric, sample, ends -> {
            for (Message.SweepEnd end : ends) {
                Digest version = end.versions().get(DocumentKind.TOPOLOGY);
                if (version != null && !cables.containsKey(version)) {
                    states.topology(List.of(end))
                            .map(whole -> cut(whole, wanted))
                            .ifPresent(cut -> {
                                cables.put(version, FabricState.of(cut));
                                cut.cables().forEach(cable -> ports.addAll(List.of(cable.a(), cable.b())));
                            });
                }
            }
            replay.run(ends, (slots, blocks) -> {
                if (!ports.isEmpty()) {
                    store.blocks(fabric, ports, slots, blocks);
                }
            });
        });
    }

    private void inBatches(FabricId fabric, SlotSample sample, Consumer<List<Message.SweepEnd>> batch) {
        long[] slots = sample.startNanos().stream().mapToLong(Long::longValue).toArray();
        for (int first = 0; first < slots.length; first += BATCH_SLOTS) {
            batch.accept(store.sweepEnds(
                    fabric, Arrays.copyOfRange(slots, first, Math.min(first + BATCH_SLOTS, slots.length))));
        }
    }

    static Topology cut(Topology whole, Predicate<PortId> wanted) {
        List<Cable> cables = whole.cables().stream()
                .filter(cable -> wanted.test(cable.a()) || wanted.test(cable.b()))
                .toList();
        List<Node> nodes = cables.stream()
                .flatMap(cable -> Stream.of(cable.a().guid(), cable.b().guid()))
                .distinct()
                .flatMap(guid -> whole.node(guid).stream())
                .toList();
        return new Topology(nodes, cables);
    }

    /** Merges the ends with the stream of blocks, both in slot order. */
    private static final class Replay {
        private final NavigableMap<Long, List<Message.SweepEnd>> pending = new TreeMap<>();
        private final BiFunction<List<Message.SweepEnd>, FabricState, FabricState> stateOf;
        private final BiConsumer<Sweep, List<Message.SweepEnd>> out;
        private final Map<String, List<Readings>> byCollector = new TreeMap<>();
        private FabricState state = FabricState.UNKNOWN;

        Replay(
                BiFunction<List<Message.SweepEnd>, FabricState, FabricState> stateOf,
                BiConsumer<Sweep, List<Message.SweepEnd>> out) {
            this.stateOf = stateOf;
            this.out = out;
        }

        void run(List<Message.SweepEnd> ends, BiConsumer<long[], Consumer<Message.Block>> query) {
            pending.putAll(ends.stream()
                    .collect(Collectors.groupingBy(end -> end.slot().startNanos())));
            if (!pending.isEmpty()) {
                query.accept(
                        pending.keySet().stream().mapToLong(Long::longValue).toArray(), this::accept);
                closeSlotsBefore(Long.MAX_VALUE);
            }
        }

        private void accept(Message.Block block) {
            closeSlotsBefore(block.slot().startNanos());
            if (pending.containsKey(block.slot().startNanos())) {
                byCollector
                        .computeIfAbsent(block.origin().collector(), name -> new ArrayList<>())
                        .add(block.readings());
            }
        }

        private void closeSlotsBefore(long slotNanos) {
            while (!pending.isEmpty() && pending.firstKey() < slotNanos) {
                List<Message.SweepEnd> ends = pending.pollFirstEntry().getValue();
                state = stateOf.apply(ends, state);
                List<String> problems =
                        ends.stream().flatMap(end -> end.problems().stream()).toList();
                out.accept(
                        new Sweep(
                                ends.get(0).slot(),
                                state,
                                Readings.merge(byCollector.values().stream()
                                        .map(Readings::concat)
                                        .toList()),
                                problems),
                        ends);
                byCollector.clear();
            }
        }
    }
}
