package weir.ingest.perfquery;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.Guid;
import weir.fabric.counters.ReadTime;
import weir.fabric.sweep.SourceException;
import weir.ingest.agents.Agent;
import weir.ingest.tools.ManagementKeys;
import weir.ingest.tools.Tool;
import weir.ingest.tools.ToolRun;
import weir.ingest.tools.ToolRunner;

/** What Weir asks smpquery, which can only read: who has a LID, what its port offers, and whether a link is down. */
record Smpquery(ToolRunner tools, ManagementKeys keys, Duration deadline, Supplier<ReadTime> clock) {
    private static final Pattern GUID = Pattern.compile("^Guid:\\.*0x(\\p{XDigit}{1,16})$", Pattern.MULTILINE);
    private static final Pattern LOCAL_PORT = Pattern.compile("^LocalPort:\\.*(\\d{1,3})$", Pattern.MULTILINE);
    private static final Pattern DOWN = Pattern.compile("^LinkState:\\.*Down$", Pattern.MULTILINE);
    private static final Pattern CAPABILITIES =
            Pattern.compile("^CapMask:\\.*0x(\\p{XDigit}{1,8})$", Pattern.MULTILINE);

    /** Asks who has the agent's LID, and returns a sentence unless it is the agent. */
    Optional<String> doubt(Agent agent) throws SourceException, InterruptedException {
        ToolRun run = run(agent, "nodeinfo", agent.lid().toString());
        Matcher guid = GUID.matcher(run.text());
        Matcher port = LOCAL_PORT.matcher(run.text());
        if (!run.succeeded() || !guid.find() || !port.find()) {
            return Optional.of(agent.unconfirmed(Objects.requireNonNullElse(run.failure(), "smpquery named no node")));
        }
        Guid found = new Guid(Long.parseUnsignedLong(guid.group(1), 16));
        return agent.is(found, Integer.parseInt(port.group(1)))
                ? Optional.empty()
                : Optional.of(agent.displacedBy(found));
    }

    /** The CapabilityMask of the agent's own port. */
    Optional<Long> capabilityMask(Agent agent) throws SourceException, InterruptedException {
        return CAPABILITIES
                .matcher(portInfo(agent, agent.id().port()))
                .results()
                .findFirst()
                .map(mask -> Long.valueOf(mask.group(1), 16));
    }

    boolean isDown(Agent agent, int port) throws SourceException, InterruptedException {
        return DOWN.matcher(portInfo(agent, port)).find();
    }

    private String portInfo(Agent agent, int port) throws SourceException, InterruptedException {
        return run(agent, "portinfo", agent.lid().toString(), Integer.toString(port))
                .text();
    }

    private ToolRun run(Agent agent, String... arguments) throws SourceException, InterruptedException {
        return tools.run(Tool.SMPQUERY, List.of(arguments), keys.of(agent.portGuid()), deadline, clock);
    }
}
