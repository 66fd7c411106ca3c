package weir.formats.envelope;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.fabric.Lid;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;

class SweepAssemblerTest {
    private static final FabricState STATE = FabricState.of(RandomSweeps.TREE);

    private final Random random = new Random(1);
    private final Map<String, SweepEncoder> encoders = new HashMap<>();
    private final Map<Digest, byte[]> stored = new HashMap<>();
    private final List<SweepAssembler.Assembled> out = new ArrayList<>();
    private final SweepAssembler assembler =
            new SweepAssembler(version -> Optional.ofNullable(stored.get(version)), out::add);
    private long now;

    private List<Message> messages(String collector, long slot) {
        return encoders.computeIfAbsent(collector, RandomSweeps::encoder)
                .encode(RandomSweeps.sweep(slot, STATE, random));
    }

    /** Delivers the messages, and lets one slot's time pass. */
    private void deliver(List<Message> messages) {
        messages.forEach(message -> assembler.accept(message, now));
        now += RandomSweeps.SLOT_NANOS;
        assembler.expire(now);
    }

    private List<Long> slots() {
        return out.stream()
                .map(closed -> closed.sweep().slot().startNanos() / RandomSweeps.SLOT_NANOS)
                .toList();
    }

    @Test
    void aCollectorThatSweepsLessOftenIsNotMissedInBetweenAndItsCablesStand() {
        SweepEncoder seldom = RandomSweeps.encoder("seldom");
        SweepEncoder often = RandomSweeps.encoder("often");
        for (int slot = 0; slot < 12; slot++) {
            Sweep sweep = RandomSweeps.sweep(slot, FabricState.UNKNOWN, random);
            List<Message> messages = new ArrayList<>();
            if (slot % 6 == 0) {
                Slot longer = new Slot(sweep.slot().startNanos(), 6 * RandomSweeps.SLOT_NANOS);
                messages.addAll(seldom.encode(new Sweep(longer, STATE, Readings.EMPTY, List.of())));
            }
            messages.addAll(often.encode(sweep));
            messages.forEach(message -> assembler.accept(message, now));
        }
        assertThat(out)
                .hasSize(12)
                .allMatch(closed -> closed.complete() && closed.sweep().state().equals(STATE));
    }

    @Property(seed = "1", tries = 200)
    void anyOrderOfKeysAndAnyRepeatsGiveTheSameSweeps(@ForAll long seed) {
        Random chance = new Random(seed);
        SweepEncoder encoder = RandomSweeps.encoder("a");
        List<Sweep> sweeps = new ArrayList<>();
        Map<String, Deque<Message>> byKey = new TreeMap<>();
        FabricState state = STATE;
        for (int slot = 0; slot < 6; slot++) {
            state = chance.nextInt(3) == 0 ? RandomSweeps.state(chance, 30) : state;
            sweeps.add(RandomSweeps.sweep(slot, state, chance));
            encoder.encode(sweeps.get(slot))
                    .forEach(message -> byKey.computeIfAbsent(Envelopes.key(message), key -> new ArrayDeque<>())
                            .add(message));
        }
        List<SweepAssembler.Assembled> closed = new ArrayList<>();
        SweepAssembler fresh = new SweepAssembler(version -> Optional.empty(), closed::add);
        List<Deque<Message>> queues = new ArrayList<>(byKey.values());
        List<Message> delivered = new ArrayList<>();
        while (!queues.isEmpty()) {
            delivered.add(queues.get(chance.nextInt(queues.size())).remove());
            queues.removeIf(Deque::isEmpty);
            fresh.accept(delivered.get(delivered.size() - 1), 0);
            fresh.accept(delivered.get(chance.nextInt(delivered.size())), 0);
        }

        assertThat(closed).hasSameSizeAs(sweeps).allMatch(SweepAssembler.Assembled::complete);
        for (int slot = 0; slot < sweeps.size(); slot++) {
            Sweep sweep = closed.get(slot).sweep();
            assertThat(sweep.state()).isEqualTo(sweeps.get(slot).state());
            assertThat(sweep.state().topology())
                    .isSameAs(closed.get(0).sweep().state().topology());
            assertThat(RandomSweeps.rows(sweep.readings()))
                    .isEqualTo(RandomSweeps.rows(sweeps.get(slot).readings()));
        }
    }

    @Test
    void largeTablesTravelInPieces() {
        FabricState state = RandomSweeps.state(random, Lid.MAX_UNICAST);
        List<Message> messages = RandomSweeps.encoder("a").encode(RandomSweeps.sweep(1, state, random));
        deliver(messages);
        assertThat(messages)
                .anyMatch(message -> message instanceof Message.Manifest manifest
                        && manifest.pieces().size() > 1);
        assertThat(messages)
                .filteredOn(Message.Block.class::isInstance)
                .as("a block a switch")
                .hasSize(5);
        assertThat(out.get(0).sweep().state()).isEqualTo(state);
    }

    @Test
    void anUnchangedDocumentGoesAgainNowAndThen() {
        assertThat(IntStream.range(0, 130).filter(slot -> messages("a", slot).get(0) instanceof Message.Piece))
                .containsExactly(0, 60, 120);
    }

    @Test
    void aMissingBlockClosesAtTheDeadlineAndIsThenIgnored() {
        List<Message> messages = new ArrayList<>(messages("a", 1));
        Message late = messages.remove(messages.size() - 2);
        messages.forEach(message -> assembler.accept(message, 0));
        assembler.expire(RandomSweeps.SLOT_NANOS - 1);
        assertThat(out).isEmpty();
        assembler.expire(RandomSweeps.SLOT_NANOS);
        deliver(List.of(late));
        assertThat(out).hasSize(1);
        assertThat(out.get(0).sweep().problems())
                .containsExactly("Only 4 of 5 blocks from collector a arrived in time.");
    }

    @Test
    void waitsForASecondCollectorUntilItHasGoneAway() {
        for (int slot = 1; slot <= 6; slot++) {
            deliver(Stream.concat(
                            messages("a", slot).stream(), slot <= 2 ? messages("b", slot).stream() : Stream.empty())
                    .toList());
        }
        assertThat(out.get(1).ends()).hasSize(2);
        assertThat(RandomSweeps.rows(out.get(1).sweep().readings())).hasSize(RandomSweeps.TREE.linkCount());
        assertThat(out)
                .extracting(SweepAssembler.Assembled::complete)
                .containsExactly(true, true, false, false, false, true);
    }

    @Test
    void aStragglersBacklogDoesNotTurnTimeBack() {
        deliver(messages("a", 20));
        deliver(IntStream.range(1, 9)
                .boxed()
                .flatMap(slot -> messages("b", slot).stream())
                .toList());
        deliver(messages("a", 21));
        assertThat(slots()).containsExactly(20L, 21L);
    }

    @Test
    void recoversFromAFarFutureSlot() {
        LongStream.of(1, 90_000_000, 2, 3, 4, 5, 6).forEach(slot -> deliver(messages("a", slot)));
        assertThat(slots()).containsExactly(1L, 90_000_000L, 5L, 6L);
    }

    @Test
    void aLateListenerTakesDocumentsFromStorageAndKeepsThemOverAFailedSweep() {
        byte[] packed = DocumentCodec.encode(RandomSweeps.TREE);
        messages("a", 1);
        deliver(messages("a", 2));
        stored.put(Digest.of(packed), packed);
        deliver(messages("a", 3));
        deliver(RandomSweeps.encoder("a")
                .encode(new Sweep(RandomSweeps.slot(4), FabricState.UNKNOWN, Readings.EMPTY, List.of("down"))));
        assertThat(out).extracting(closed -> closed.sweep().state()).containsExactly(FabricState.UNKNOWN, STATE, STATE);
        assertThat(out).extracting(SweepAssembler.Assembled::complete).containsExactly(false, true, true);
    }

    @Test
    void slotsThatNeverEndDoNotPileUp() {
        for (int slot = 0; slot < SweepAssembler.MAX_OPEN_SLOTS + 2; slot++) {
            messages("a", slot).stream()
                    .filter(Message.Block.class::isInstance)
                    .forEach(block -> assembler.accept(block, 0));
        }
        assertThat(slots()).containsExactly(0L, 1L);
    }
}
