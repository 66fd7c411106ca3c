package weir.ingest.mad;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.ingest.agents.Agent;
import weir.ingest.agents.Ticks;
import weir.ingest.tools.ManagementKey;

/**
 * One sweep's questions to one agent. Counters do not say whose they are, so they are kept only between two NodeInfo
 * replies that name the expected node: one after them, and one before, for which the last sweep's will do.
 */
final class AgentPoll {
    private static final int MOST_DOUBTED_PORTS = 2;
    /** After so many requests for an attribute have timed out, the rest are not sent. */
    private static final int MOST_TIMEOUTS = 2;

    private static final int PORT_DOWN = 1;
    private static final int ATTRIBUTES = Attribute.values().length;

    private enum Stage {
        NEW,
        IDENTIFY,
        CAPABILITIES,
        COUNTERS,
        CONFIRM,
        DONE
    }

    private final AgentCache known;
    private final Agent agent;
    private final SweepReplies harvest;
    private final Deque<Get> questions = new ArrayDeque<>();
    private final int[] timeouts = new int[ATTRIBUTES];
    private final HeldCounters held;
    private final Address subnetAgent;
    private Address performanceAgent;
    private @Nullable Capabilities capabilities;
    private Stage stage = Stage.NEW;
    private int awaited;
    private boolean heard;
    private boolean identified;
    private boolean askedTick;
    private @Nullable Integer tick;
    private @Nullable Guid stranger;
    private String failure = "the sweep's deadline passed";

    AgentPoll(AgentCache known, ManagementKey key, SweepReplies harvest) {
        this.known = known;
        this.harvest = harvest;
        agent = known.agent;
        held = new HeldCounters(known);
        subnetAgent = Address.subnetAgent(agent.lid(), key);
        performanceAgent = Address.performanceAgent(agent.lid());
        capabilities = known.capabilities;
    }

    /** The next request, or null if there is none before another reply. An agent gets one until it has answered. */
    @Nullable
    Get next(int mostAwaited, boolean overdue) {
        while (stage != Stage.DONE && awaited < (heard ? mostAwaited : 1)) {
            Get get = questions.poll();
            if (get == null) {
                if (awaited > 0) {
                    return null;
                }
                advance();
            } else if (stage != Stage.COUNTERS || (!overdue && isWorthAsking(get.attribute()))) {
                awaited++;
                return get;
            }
        }
        return null;
    }

    Address address(Get get) {
        return get.attribute().isSubnetManagement() ? subnetAgent : performanceAgent;
    }

    /** A redirect holds for this visit only, since LIDs may change before the next. */
    void redirect(Address target) {
        performanceAgent = target;
    }

    void answered(Get get, ByteBuffer reply) {
        awaited--;
        heard = true;
        switch (get.attribute()) {
            case NODE_INFO -> {
                Guid guid = new Guid(reply.getLong(MadOffsets.NODE_GUID));
                identified = agent.is(guid, MadOffsets.u8(reply, MadOffsets.LOCAL_PORT));
                stranger = identified ? null : guid;
            }
            case PORT_INFO -> {
                if (get.port() != agent.id().port()) {
                    harvest.changed |= (reply.get(MadOffsets.PORT_STATE) & 0xF) == PORT_DOWN;
                } else if (Ticks.mayAsk(reply.getInt(MadOffsets.CAPABILITY_MASK))) {
                    askedTick = true;
                    questions.add(new Get(Attribute.PORT_SAMPLES_CONTROL, known.ports[0]));
                } else {
                    harvest.ticks.passOver(agent);
                }
            }
            case CLASS_PORT_INFO -> capabilities = Capabilities.of(reply);
            case PORT_SAMPLES_CONTROL -> tick = MadOffsets.u8(reply, MadOffsets.TICK);
            case PORT_COUNTERS, PORT_COUNTERS_EXTENDED -> held.hold(get, reply, harvest.now());
            case PORT_RCV_CON_CTRL, PORT_XMIT_CON_CTRL -> held.holdCongestion(get, reply);
        }
    }

    void refused(Get get, String reason) {
        heard = true;
        failed(get, reason);
    }

    /** Notes an attempt without a reply, and returns whether another is worth its time. */
    boolean lostAttempt(Get get) {
        if (!isNeeded(get)) {
            return false;
        }
        if (heard) {
            harvest.lost++;
        }
        return heard || !known.silent;
    }

    void timedOut(Get get) {
        if (isNeeded(get)) {
            timeouts[get.attribute().ordinal()]++;
        } else if (get.attribute() != Attribute.PORT_SAMPLES_CONTROL) {
            // The side questions come last, and one time-out is enough of them.
            questions.clear();
        }
        failed(get, "no reply");
        if (!heard) {
            conclude();
        }
    }

    private void failed(Get get, String reason) {
        awaited--;
        if (isNeeded(get)) {
            failure = get.attribute() + ": " + reason;
        } else if (get.attribute().isOfCongestion()) {
            held.holdCongestion(get, null);
        }
    }

    /** Whether readings depend on it. Ticks, link states, marks and ports without a cable are side questions. */
    private boolean isNeeded(Get get) {
        return switch (get.attribute()) {
            case NODE_INFO, CLASS_PORT_INFO -> true;
            case PORT_INFO, PORT_SAMPLES_CONTROL, PORT_RCV_CON_CTRL, PORT_XMIT_CON_CTRL -> false;
            case PORT_COUNTERS, PORT_COUNTERS_EXTENDED -> agent.ports().containsKey(get.port());
        };
    }

    private boolean isWorthAsking(Attribute attribute) {
        return timeouts[attribute.ordinal()] < MOST_TIMEOUTS;
    }

    private void advance() {
        switch (stage) {
            case NEW -> {
                stage = Stage.IDENTIFY;
                identified = known.confirmed;
                if (!identified) {
                    questions.add(new Get(Attribute.NODE_INFO, 0));
                }
            }
            case IDENTIFY -> {
                stage = Stage.CAPABILITIES;
                if (!identified) {
                    conclude();
                } else if (capabilities == null) {
                    questions.add(new Get(Attribute.CLASS_PORT_INFO, 0));
                }
            }
            case CAPABILITIES -> {
                stage = Stage.COUNTERS;
                if (capabilities == null) {
                    conclude();
                } else {
                    askCounters(capabilities);
                }
            }
            case COUNTERS -> {
                stage = Stage.CONFIRM;
                identified = false;
                questions.add(new Get(Attribute.NODE_INFO, 0));
            }
            case CONFIRM, DONE -> conclude();
        }
    }

    private void askCounters(Capabilities offered) {
        boolean basic = wantsBasic(offered);
        for (int port : known.ports) {
            if (offered.hasExtended()) {
                questions.add(new Get(Attribute.PORT_COUNTERS_EXTENDED, port));
            }
            if (basic) {
                questions.add(new Get(Attribute.PORT_COUNTERS, port));
            }
        }
        if (harvest.ticks.wants(agent)) {
            // Its answer tells whether the Tick may be asked for.
            questions.add(new Get(Attribute.PORT_INFO, agent.id().port()));
        }
        for (int port : harvest.links.doubted(agent, MOST_DOUBTED_PORTS)) {
            questions.add(new Get(Attribute.PORT_INFO, port));
        }
        for (int port : known.freePorts) {
            questions.add(
                    new Get(offered.hasExtended() ? Attribute.PORT_COUNTERS_EXTENDED : Attribute.PORT_COUNTERS, port));
        }
        for (int port : harvest.congestion.portsToAsk(agent)) {
            questions.add(new Get(
                    agent.node().isSwitch() ? Attribute.PORT_XMIT_CON_CTRL : Attribute.PORT_RCV_CON_CTRL, port));
        }
    }

    private boolean wantsBasic(Capabilities offered) {
        return offered.needsBasicEverySweep() || known.errorsDue(harvest.slot, harvest.errorsEvery);
    }

    private void conclude() {
        boolean asked = stage == Stage.CONFIRM;
        stage = Stage.DONE;
        known.confirmed = asked && identified;
        known.silent = !heard || (identified && capabilities == null);
        if (known.confirmed && capabilities != null) {
            known.capabilities = capabilities;
            if (askedTick) {
                harvest.ticks.asked(agent, tick);
            }
            held.release(capabilities, wantsBasic(capabilities), failure, harvest);
        } else if (stranger != null) {
            harvest.problems.add(agent.displacedBy(stranger));
            harvest.changed = true;
        } else if (!known.mayStayMute()) {
            harvest.problems.add(asked ? agent.unconfirmed(failure) : agent.silent(failure));
            harvest.changed = true;
        }
    }
}
