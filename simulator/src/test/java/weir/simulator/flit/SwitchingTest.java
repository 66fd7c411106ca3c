package weir.simulator.flit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SwitchingTest {
    private static final int LONG = 400;

    private record Planned(long cycle, int source, int destination, int flits) {}

    /** Sends the planned packets down a line of routers with two terminals each, on one lane. */
    private static final class Line implements PacketSource {
        private final List<Planned> plan;
        private final boolean[] taken;
        private final long[] arrivals;

        Line(int routers, RouterModel model, Planned... planned) {
            plan = List.of(planned);
            taken = new boolean[planned.length];
            arrivals = new long[planned.length];
            Network.Builder builder = new Network.Builder(routers);
            for (int router = 0; router < routers; router++) {
                builder.attach(router).attach(router);
                if (router > 0) {
                    builder.connect(router - 1, router, 1);
                }
            }
            Network network = builder.build();
            Routing onward = (router, destination, state, senses) -> Hop.of(
                    router == network.exit(destination) ? network.ejection(destination) : network.trunk(router, 0),
                    0,
                    1,
                    1);
            EngineTest.runDry(new Engine(network, onward, model, this, 1, null));
        }

        private OptionalInt nextOf(int terminal) {
            return IntStream.range(0, plan.size())
                    .filter(i -> !taken[i] && plan.get(i).source() == terminal)
                    .findFirst();
        }

        @Override
        public long due(int terminal) {
            OptionalInt next = nextOf(terminal);
            return next.isPresent() ? plan.get(next.getAsInt()).cycle() : NEVER;
        }

        @Override
        public void take(int terminal, Packet into) {
            int next = nextOf(terminal).orElseThrow();
            taken[next] = true;
            into.set(plan.get(next).destination(), plan.get(next).flits(), next);
        }

        @Override
        public void delivered(Packet packet, long cycle) {
            arrivals[packet.tag()] = cycle;
        }

        long latency(int packet) {
            return arrivals[packet] - plan.get(packet).cycle();
        }
    }

    private static RouterModel model(Switching switching, int buffer, int routerDelay, int linkDelay) {
        return new RouterModel(1, buffer, switching, 4, routerDelay, linkDelay, 50);
    }

    /** The formulas of docs/switching.md. */
    private static long zeroLoad(RouterModel model, int routers, int flits) {
        long wires = (routers + 1L) * (model.linkDelay() + 1);
        long head = wires + (long) routers * model.routerDelay();
        return switch (model.switching()) {
            case WORMHOLE, VIRTUAL_CUT_THROUGH, EXHAUSTED_CUT_THROUGH -> head + flits - 1;
            case STORE_AND_FORWARD -> head + (routers + 1L) * (flits - 1);
            case CIRCUIT -> flits == 1 ? head : head + wires + head + flits - 2;
        };
    }

    @Property(tries = 300, seed = "6", edgeCases = EdgeCasesMode.NONE)
    void aLonePacketTakesWhatItsFormulaSays(
            @ForAll Switching switching,
            @ForAll @IntRange(min = 1, max = 7) int routers,
            @ForAll @IntRange(min = 1, max = 60) int flits,
            @ForAll @IntRange(min = 1, max = 12) int linkDelay,
            @ForAll @IntRange(max = 9) int routerDelay) {
        RouterModel model = model(switching, 128, routerDelay, linkDelay);

        Line line = new Line(routers, model, new Planned(3, 0, 2 * routers - 1, flits));

        assertThat(line.latency(0)).isEqualTo(zeroLoad(model, routers, flits));
    }

    @Test
    void aWormWhoseBufferIsShorterThanTheCreditsRoundTripWaitsForEach() {
        RouterModel model = model(Switching.WORMHOLE, 2, 0, 5);

        assertThat(new Line(2, model, new Planned(0, 0, 3, 40)).latency(0)).isGreaterThan(4 * zeroLoad(model, 2, 40));
    }

    /**
     * A long packet holds router 2's way to terminal 5, and a packet from router 0 waits behind it.
     * Says whether a later one, which needs only the link from router 0 to 1, passes as if it were alone.
     */
    private static boolean passesABlockedPacket(RouterModel model, int blockedFlits) {
        int blocker = model.switching().buffersWholePackets() ? model.bufferFlits() : LONG;
        long blocked = model.switching() == Switching.STORE_AND_FORWARD ? blocker : 20;
        Line line = new Line(
                3,
                model,
                new Planned(0, 4, 5, blocker),
                new Planned(blocked, 0, 5, blockedFlits),
                new Planned(blocked + 100, 1, 2, 1));
        assertThat(line.latency(1)).isGreaterThan(zeroLoad(model, 3, blockedFlits));
        return line.latency(2) == zeroLoad(model, 2, 1);
    }

    @Test
    void aBlockedPacketHoldsLinksOnlyWhereItsSwitchingSays() {
        assertThat(passesABlockedPacket(model(Switching.VIRTUAL_CUT_THROUGH, LONG, 0, 1), 24))
                .isTrue();
        assertThat(passesABlockedPacket(model(Switching.WORMHOLE, 8, 0, 1), 24)).isFalse();
        assertThat(passesABlockedPacket(model(Switching.CIRCUIT, LONG, 0, 1), 24))
                .isFalse();
    }

    @Test
    void exhaustedCutThroughHoldsLinksOnlyOnceItsBufferIsFull() {
        RouterModel model = model(Switching.EXHAUSTED_CUT_THROUGH, 32, 0, 1);

        assertThat(passesABlockedPacket(model, 24)).isTrue();
        assertThat(passesABlockedPacket(model, 100)).isFalse();
    }

    /** The engine fails if a slack buffer overflows. All terminals send to the last, so the buffers do fill. */
    @Property(tries = 60, seed = "6")
    void theLeastSlackBufferLosesNothing(
            @ForAll @IntRange(min = 1, max = 8) int linkDelay,
            @ForAll @IntRange(max = 5) int routerDelay,
            @ForAll @IntRange(min = 1, max = 20) int spare,
            @ForAll @IntRange(min = 1, max = 50) int flits) {
        int slack = 2 * (linkDelay + 1) + routerDelay;
        Planned[] incast = IntStream.range(0, 21)
                .mapToObj(i -> new Planned(0, i % 7, 7, flits))
                .toArray(Planned[]::new);

        Line line = new Line(4, model(Switching.EXHAUSTED_CUT_THROUGH, slack + spare, routerDelay, linkDelay), incast);

        assertThat(Arrays.stream(line.arrivals).boxed()).doesNotContain(0L).doesNotHaveDuplicates();
        assertThatThrownBy(() -> new Line(4, model(Switching.EXHAUSTED_CUT_THROUGH, slack, routerDelay, linkDelay)))
                .hasMessageContaining("said stop");
    }
}
