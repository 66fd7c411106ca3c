package weir.simulator.flit;

import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.simulator.SimulationException;

/** One run of the flit-level model, a cycle at a time. The same arguments give the same run. Not thread-safe. */
public final class Engine {
    private static final int MAX_LANES = 1 << 23;

    private final Router[] routers;
    private final Links links;
    private final @Nullable ImpactCounts impacts;
    private final Pilot pilot;
    private final Terminals terminals;
    private final Deadlocks deadlocks;
    private final long deadlockPeriod;
    private final @Nullable Tap tap;
    private long now;
    private long nextDeadlockLook;

    /** @param routing built for the model's number of lanes */
    public Engine(
            Network network, Routing routing, RouterModel model, PacketSource traffic, long seed, @Nullable Tap tap) {
        check(network, routing, model);
        this.tap = tap;
        routers = new Router[network.routers()];
        Arrays.setAll(routers, index -> new Router(index, model));
        links = new Links(network, model, routers);
        boolean tapsImpacts = tap != null && network.routers() <= ImpactCounts.MAX_ROUTERS;
        impacts = routing.usesImpacts() || tapsImpacts
                ? new ImpactCounts(network, model.impactWindow(), tapsImpacts)
                : null;
        pilot = new Pilot(network, routing, links, new SplittableRandom(seed), impacts);
        terminals = new Terminals(network, model, routing, traffic, links, pilot);
        deadlocks = new Deadlocks(network, model, links);
        deadlockPeriod = deadlocks.period();
        nextDeadlockLook = deadlockPeriod;
        readCounters();
    }

    /** Refuses, without building anything, what cannot run. */
    public static void check(Network network, Routing routing, RouterModel model) {
        long lanes = (long) network.channels() * model.lanes();
        if (lanes > MAX_LANES) {
            throw new SimulationException(
                    "the network has " + lanes + " virtual channels in all, and the limit is " + MAX_LANES);
        }
        if (routing.usesImpacts() && network.routers() > ImpactCounts.MAX_ROUTERS) {
            throw new SimulationException("TPR counts traffic for each pair of routers, and so takes at most "
                    + ImpactCounts.MAX_ROUTERS + " routers, not " + network.routers());
        }
        if (model.switching() == Switching.EXHAUSTED_CUT_THROUGH) {
            int longest = IntStream.range(0, network.channels())
                    .map(channel -> model.latency(network, channel))
                    .max()
                    .orElseThrow();
            int slack = StopAndGo.slack(model, longest);
            if (model.bufferFlits() <= slack) {
                throw new SimulationException("up to " + slack + " flits arrive after a buffer has said stop, so it"
                        + " needs more than that, not " + model.bufferFlits());
            }
        }
    }

    /** The cycle that the next step will run. */
    public long now() {
        return now;
    }

    /**
     * @throws DeadlockException if some packets can never move again
     * @throws CancellationException if the thread has been interrupted
     */
    public void step() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the simulation was stopped");
        }
        pilot.advance(now);
        links.advance(now, flit -> terminals.receive(flit, now));
        terminals.send(now);
        for (Router router : routers) {
            router.cycle(now, links, pilot);
        }
        if (++now >= nextDeadlockLook) {
            deadlocks.look(now);
            nextDeadlockLook = now + deadlockPeriod;
        }
        readCounters();
    }

    /** Steps, or leaps over an idle stretch. False if the network is empty and the traffic has nothing more. */
    public boolean stepOrLeap() {
        if (terminals.isIdle()) {
            long due = terminals.nextDue();
            if (due == PacketSource.NEVER) {
                return false;
            }
            if (due > now && links.isQuiet()) {
                now = tap == null ? due : Math.min(due, (now / tap.periodCycles() + 1) * tap.periodCycles());
                readCounters();
                return true;
            }
        }
        step();
        return true;
    }

    /** Runs on to the tap's next reading, so that its last interval is whole. */
    public void finishInterval() {
        while (tap != null && now % tap.periodCycles() != 0) {
            if (terminals.isIdle() && links.isQuiet() && terminals.nextDue() == PacketSource.NEVER) {
                now = (now / tap.periodCycles() + 1) * tap.periodCycles();
                readCounters();
            } else {
                stepOrLeap();
            }
        }
    }

    public long flitsDelivered() {
        return terminals.flitsDelivered();
    }

    public long packetsDelivered() {
        return terminals.packetsDelivered();
    }

    private void readCounters() {
        if (tap != null && now % tap.periodCycles() == 0) {
            tap.read(now, new Reading());
        }
    }

    private final class Reading implements Tap.Counters {
        @Override
        public long flits(int channel) {
            return links.channels[channel].flitsSent(now);
        }

        @Override
        public long packets(int channel) {
            return links.channels[channel].packets;
        }

        @Override
        public long stalledCycles(int channel) {
            return links.channels[channel].stalledCycles(now);
        }

        @Override
        public boolean hasImpacts() {
            return impacts != null;
        }

        @Override
        public long entered(int router, int destinationRouter) {
            return Objects.requireNonNull(impacts).totalEntered(router, destinationRouter);
        }

        @Override
        public long passed(int trunk) {
            return Objects.requireNonNull(impacts).totalPassed(trunk);
        }
    }
}
