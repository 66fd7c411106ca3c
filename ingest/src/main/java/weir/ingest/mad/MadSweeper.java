package weir.ingest.mad;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.Shard;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.SourceException;
import weir.fabric.topology.Topology;
import weir.ingest.agents.Agent;
import weir.ingest.agents.CongestionCounters;
import weir.ingest.agents.LinkWatch;
import weir.ingest.agents.SweepPlan;
import weir.ingest.agents.Ticks;
import weir.ingest.tools.ManagementKeys;

/** Sweeps a topology's agents over a wire, and remembers them from one sweep to the next. */
final class MadSweeper implements AutoCloseable {
    /** @param changed whether the cables or LIDs seem to differ from the topology */
    record Result(Readings readings, List<String> problems, boolean changed) {}

    private final MadSettings settings;
    private final Shard shard;
    private final ManagementKeys keys;
    private final MadPort.Opener opener;
    private final Throttle throttle;
    private final Ticks ticks = new Ticks();
    private final CongestionCounters congestion = new CongestionCounters(ticks);
    private SweepPlan plan = SweepPlan.of(Topology.EMPTY, Shard.WHOLE);
    private LinkWatch links = new LinkWatch(Topology.EMPTY);
    private List<AgentCache> agents = new ArrayList<>();
    private @Nullable MadPort wire;
    private @Nullable Exchange exchange;
    private volatile boolean closed;

    MadSweeper(MadSettings settings, Shard shard, ManagementKeys keys, MadPort.Opener opener) {
        this.settings = settings;
        this.shard = shard;
        this.keys = keys;
        this.opener = opener;
        throttle = new Throttle(settings);
    }

    /** Opens the port, unless it is open. */
    synchronized Exchange open() throws SourceException {
        if (closed) {
            throw new SourceException("The source has been closed.");
        }
        if (exchange == null) {
            wire = opener.open();
            exchange = new Exchange(wire, settings, throttle, () -> closed);
        }
        return exchange;
    }

    synchronized Result sweep(Topology topology, Slot slot, Supplier<ReadTime> clock)
            throws SourceException, InterruptedException {
        keys.refresh();
        if (!topology.equals(plan.topology())) {
            adopt(topology);
        }
        // Time-outs hold places in the window, so those who were silent come after all others.
        agents.sort(Comparator.comparing(known -> known.silent));
        List<AgentCache> asked = agents.stream()
                .filter(known -> !(known.silent && known.mayStayMute()))
                .toList();
        int ports = asked.stream().mapToInt(known -> known.ports.length).sum();
        SweepReplies harvest = new SweepReplies(slot, settings.errorsEvery(), links, ticks, congestion, ports, clock);
        congestion.nextSweep();
        long requestsAPort = congestion.areInUse() ? 3 : 2;
        Duration deadline = throttle.deadline(asked.stream()
                .mapToLong(known -> requestsAPort * known.ports.length + known.freePorts.size() + 1)
                .sum());
        Deque<AgentCache> left = new ArrayDeque<>(asked);
        int sent = run(visits(left, harvest), deadline);

        List<String> problems = new ArrayList<>(plan.problems());
        throttle.adapt(sent, harvest.lost).ifPresent(problems::add);
        if (!left.isEmpty()) {
            problems.add(SweepPlan.stoppedAt(deadline, left.size()));
            // It must not always be the same agents that go unread.
            Collections.rotate(agents, -agents.indexOf(left.getFirst()));
        }
        problems.addAll(harvest.problems);
        Readings readings = harvest.readings.build();
        boolean wentDown = links.wentDown(readings);
        return new Result(
                readings,
                problems,
                wentDown || harvest.changed || !plan.unaddressed().isEmpty());
    }

    /** Whether the last topology left this shard without a port. */
    synchronized boolean hasNothingToRead() {
        return plan.isEmpty();
    }

    /** Ends a sweep in progress. */
    @Override
    public void close() {
        closed = true;
        closeWire();
    }

    private int run(Iterator<AgentPoll> visits, Duration deadline) throws SourceException, InterruptedException {
        try {
            return open().run(visits, System.nanoTime() + deadline.toNanos());
        } catch (SourceException | InterruptedException | RuntimeException e) {
            closeWire();
            throw e;
        }
    }

    private Iterator<AgentPoll> visits(Deque<AgentCache> left, SweepReplies harvest) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return !left.isEmpty();
            }

            @Override
            public AgentPoll next() {
                AgentCache known = left.remove();
                return new AgentPoll(known, keys.of(known.agent.portGuid()), harvest);
            }
        };
    }

    /** An agent with the same LID, ports and rates stays known. One that never answered is asked once more. */
    private void adopt(Topology topology) {
        Map<Agent, AgentCache> before = new HashMap<>();
        agents.stream().filter(known -> known.capabilities != null).forEach(known -> before.put(known.agent, known));
        plan = SweepPlan.of(topology, shard);
        links = new LinkWatch(topology);
        ticks.renew();
        congestion.renew();
        agents = plan.groups().stream()
                .flatMap(List::stream)
                .map(agent -> before.computeIfAbsent(agent, AgentCache::new))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private synchronized void closeWire() {
        if (wire != null) {
            wire.close();
        }
        wire = null;
        exchange = null;
    }
}
