package weir.ingest.perfquery;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.sweep.SourceException;
import weir.fabric.topology.NodeKind;
import weir.ingest.agents.Agent;
import weir.ingest.agents.LinkWatch;
import weir.ingest.agents.Ticks;
import weir.ingest.perfquery.Perfquery.Answer;
import weir.ingest.perfquery.Perfquery.Sample;
import weir.ingest.tools.Sentences;

/**
 * Reads one switch and its adapters, once. Each agent costs three calls: the basic counters, whose header carries the
 * capability mask, the extended ones if the mask offers them, and a check of who has the LID, without which the
 * counters are dropped.
 */
final class GroupReader {
    /**
     * What a group gave.
     *
     * @param overdue how many agents were not asked, because the sweep's deadline had passed
     * @param changed whether a port fell silent, gained or lost its link or changed its LID, so that the cables may have changed
     */
    record Result(Readings readings, List<String> problems, int overdue, boolean changed) {}

    private final Perfquery perfquery;
    private final Smpquery smpquery;
    private final LinkWatch links;
    private final AgentMemory memory;
    private final long endNanos;
    private final Readings.Builder readings = new Readings.Builder();
    private final List<String> problems = new ArrayList<>();
    private boolean changed;

    GroupReader(Perfquery perfquery, Smpquery smpquery, LinkWatch links, AgentMemory memory, long endNanos) {
        this.smpquery = smpquery;
        this.links = links;
        this.perfquery = perfquery;
        this.memory = memory;
        this.endNanos = endNanos;
    }

    /** @param turn rises with each sweep, so that the adapter tried behind a silent switch is not always the same */
    Result read(List<Agent> group, int turn) throws SourceException, InterruptedException {
        List<Agent> left = new ArrayList<>(group);
        left.removeIf(memory::isMute);
        while (!left.isEmpty() && System.nanoTime() - endNanos < 0) {
            Agent agent = left.remove(0);
            if (!read(agent) && agent.node().isSwitch()) {
                tryBehind(agent, left, turn);
            }
        }
        return new Result(readings.build(), problems, left.size(), changed);
    }

    /** A switch whose agent hangs may still forward. One adapter tells; if it is silent too, the rest are left out. */
    private void tryBehind(Agent silent, List<Agent> left, int turn) throws SourceException, InterruptedException {
        left.removeIf(agent -> agent.node().kind() == NodeKind.AGGREGATION_NODE);
        if (!left.isEmpty() && !read(left.remove(Math.floorMod(turn, left.size()))) && !left.isEmpty()) {
            problems.add("Not asked, because they lie behind " + Sentences.name(silent.node()) + ": "
                    + Sentences.list(left.stream()
                            .map(agent -> agent.node().displayName())
                            .toList()) + ".");
            left.clear();
        }
    }

    /** Returns false if nothing answered at the agent's LID. */
    private boolean read(Agent agent) throws SourceException, InterruptedException {
        // The last sweep's check vouches for the start of this reading, unless it failed.
        if (memory.isDoubted(agent) && !confirm(agent)) {
            return true;
        }
        Answer basic = perfquery.basic(agent.lid(), agent.ports().keySet());
        Set<Integer> answered = basic.ports().keySet();
        memory.asked(agent, !answered.isEmpty());
        if (answered.isEmpty()) {
            if (!memory.isMute(agent)) {
                problems.add(agent.silent(basic.failure()));
                changed = true;
            }
            return false;
        }
        changed |= report(agent, agent.ports().keySet(), basic, "counters");
        Map<Integer, Sample> wide = basic.offersExtended() ? extended(agent, answered) : Map.of();
        List<Integer> marking = memory.congestion.portsToAsk(agent);
        Map<Integer, Map<Register, Long>> answers = congestion(agent, marking);
        boolean asksTick = memory.ticks.wants(agent) && mayAskTick(agent);
        Integer tick = asksTick ? perfquery.tick(agent.lid(), basic.ports().firstKey()) : null;
        if (!confirm(agent)) {
            return true;
        }
        if (asksTick) {
            memory.ticks.asked(agent, tick);
        }
        Map<Integer, Map<Register, Long>> marks =
                marking.isEmpty() ? Map.of() : memory.congestion.asked(agent, answers);
        watchLinks(agent, basic.offersExtended());
        basic.ports()
                .forEach((port, narrow) -> add(
                        new PortId(agent.node().guid(), port),
                        narrow,
                        wide.get(port),
                        marks.getOrDefault(port, Map.of()),
                        memory.ticks.waitBytes(agent, port)));
        return true;
    }

    private Map<Integer, Sample> extended(Agent agent, Set<Integer> ports)
            throws SourceException, InterruptedException {
        Answer answer = perfquery.extended(agent.lid(), ports);
        report(agent, ports, answer, "64-bit counters");
        return answer.ports();
    }

    /** Stops at the first port without an answer, and at the sweep's deadline. */
    private Map<Integer, Map<Register, Long>> congestion(Agent agent, List<Integer> ports)
            throws SourceException, InterruptedException {
        Map<Integer, Map<Register, Long>> answers = new HashMap<>();
        for (int port : ports) {
            Map<Register, Long> values =
                    perfquery.congestion(agent.lid(), port, agent.node().isSwitch());
            if (values.isEmpty()) {
                break;
            }
            answers.put(port, values);
            if (System.nanoTime() - endNanos >= 0) {
                break;
            }
        }
        return answers;
    }

    private boolean mayAskTick(Agent agent) throws SourceException, InterruptedException {
        boolean may = smpquery.capabilityMask(agent).filter(Ticks::mayAsk).isPresent();
        if (!may) {
            memory.ticks.passOver(agent);
        }
        return may;
    }

    private boolean confirm(Agent agent) throws SourceException, InterruptedException {
        Optional<String> doubt = smpquery.doubt(agent);
        doubt.ifPresent(problems::add);
        changed |= doubt.isPresent();
        memory.checked(agent, doubt.isEmpty());
        return doubt.isEmpty();
    }

    private void watchLinks(Agent agent, boolean extended) throws SourceException, InterruptedException {
        for (int port : links.doubted(agent, 1)) {
            changed |= smpquery.isDown(agent, port);
        }
        Answer free = extended
                ? perfquery.extended(agent.lid(), agent.freePorts())
                : perfquery.basic(agent.lid(), agent.freePorts());
        Register received = extended ? Counter.RCV_PACKETS.extended() : Counter.RCV_PACKETS.basic();
        free.ports().forEach((port, sample) -> {
            Long packets = sample.values().get(received);
            changed |= packets != null && links.cameUp(new PortId(agent.node().guid(), port), packets);
        });
    }

    private void add(PortId port, Sample basic, @Nullable Sample extended, Map<Register, Long> marks, int waitBytes) {
        // The row has the time of the call that gave its data counters.
        int row = readings.add(port, (extended != null ? extended : basic).time());
        readings.waitBytes(row, waitBytes);
        basic.values().forEach((register, value) -> readings.set(row, register, value));
        marks.forEach((register, value) -> readings.set(row, register, value));
        if (extended != null) {
            extended.values().forEach((register, value) -> readings.set(row, register, value));
        }
    }

    /** Names the ports that were asked in vain, and returns whether there are any. */
    private boolean report(Agent agent, Set<Integer> asked, Answer answer, String what) {
        List<Integer> missing =
                asked.stream().filter(port -> !answer.ports().containsKey(port)).toList();
        if (!missing.isEmpty()) {
            problems.add(agent.gaveNo(what, missing, answer.failure()));
        }
        return !missing.isEmpty();
    }
}
