package weir.monitor.doctor;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.analytics.health.ManagementText;
import weir.fabric.Nanos;
import weir.fabric.counters.ReadTime;
import weir.fabric.management.Management;
import weir.fabric.management.RoutingEngine;
import weir.fabric.sweep.SourceException;
import weir.fabric.topology.Topology;
import weir.ingest.managers.ManagerPoll;
import weir.ingest.tools.Tool;
import weir.ingest.tools.ToolRun;
import weir.ingest.tools.ToolRunner;
import weir.ingest.tools.ToolSettings;

/** Whether this host can talk to the fabric: the tools, the device, and a subnet manager that has set up its port. */
public final class HostStages {
    private static final Duration DEADLINE = Duration.ofSeconds(15);
    private static final Pattern FIELD = Pattern.compile("(?m)^(\\w+):\\.*(.*)$");

    private final ToolSettings settings;
    private final @Nullable Path openSmLog;

    private HostStages(ToolSettings settings, @Nullable Path openSmLog) {
        this.openSmLog = openSmLog;
        this.settings = settings;
    }

    public static List<Stage> of(ToolSettings settings, @Nullable Path openSmLog) {
        HostStages host = new HostStages(settings, openSmLog);
        return List.of(
                new Stage("tools", host::tools),
                new Stage("device", host::device),
                new Stage("subnet manager", host::subnetManager));
    }

    private StageOutcome tools() throws SourceException, InterruptedException {
        for (Tool tool : List.of(Tool.IBNETDISCOVER, Tool.DUMP_FTS, Tool.PERFQUERY, Tool.SMPQUERY, Tool.SMINFO)) {
            run(tool, "--version");
        }
        return StageOutcome.ok("infiniband-diags is installed.");
    }

    private StageOutcome device() throws SourceException, InterruptedException {
        ToolRun run = run(Tool.SMPQUERY, "-D", "nodeinfo", "0");
        if (!run.succeeded()) {
            return StageOutcome.failed("The local adapter does not answer (" + run.failure()
                    + "). Check it with ibstat, and name it with --adapter."
                    + " If the fabric has a management key, set WEIR_MANAGEMENT_KEY.");
        }
        return StageOutcome.ok("This user can use the adapter " + field(run, "Guid") + ".");
    }

    private StageOutcome subnetManager() throws SourceException, InterruptedException {
        ToolRun port = run(Tool.SMPQUERY, "-D", "portinfo", "0");
        String state = field(port, "LinkState");
        if (state.equals("Down")) {
            return StageOutcome.failed(
                    "The local port is down. Check its cable, or choose another with --adapter and --adapter-port.");
        }
        if (!state.equals("Active")) {
            return StageOutcome.failed(
                    "The local port's state is " + state + ": no subnet manager has set it up. Start OpenSM or UFM.");
        }
        try (ManagerPoll poll = new ManagerPoll(settings, openSmLog)) {
            return judge(poll.poll(ReadTime.wall(Nanos.now())));
        }
    }

    private static StageOutcome judge(Management known) {
        if (known.masters().isEmpty()) {
            return StageOutcome.warning(
                    Objects.requireNonNullElse(
                            known.problem(),
                            "The port is active, but no subnet manager answers now. Counters can be read, but a link that drops will stay down. Start OpenSM or UFM."));
        }
        String state = ManagementText.state(known, Topology.EMPTY);
        RoutingEngine engine = known.engine();
        if (known.masters().size() > 1) {
            return StageOutcome.warning(state + " Stop all but one.");
        }
        if (engine.fellBackFrom().isPresent()) {
            return StageOutcome.warning(state + " Its routing engine "
                    + engine.fellBackFrom().get() + " has failed, and its log says why.");
        }
        return StageOutcome.ok(state
                + (engine.inForce() == null
                        ? " Its routing engine shows only on its own host, to root or with --opensm-log."
                        : " It routes with " + engine.inForce() + "."));
    }

    private ToolRun run(Tool tool, String... arguments) throws SourceException, InterruptedException {
        try (ToolRunner runner = new ToolRunner(settings)) {
            return runner.run(tool, List.of(arguments), DEADLINE, () -> ReadTime.wall(Nanos.now()));
        }
    }

    private static String field(ToolRun run, String name) {
        return FIELD.matcher(run.text())
                .results()
                .filter(field -> field.group(1).equals(name))
                .map(field -> field.group(2).strip())
                .findFirst()
                .orElse("unknown");
    }
}
