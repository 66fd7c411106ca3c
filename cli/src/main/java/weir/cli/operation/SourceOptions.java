package weir.cli.operation;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.cli.input.Inputs;
import weir.cli.input.UnitOption;
import weir.cli.output.Terminal;
import weir.cli.settings.Secret;
import weir.fabric.FabricId;
import weir.fabric.diagnostics.SignalDays;
import weir.fabric.sweep.JobSource;
import weir.fabric.sweep.Shard;
import weir.fabric.sweep.Source;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;
import weir.ingest.amended.CabledSource;
import weir.ingest.amended.DiscoveredSource;
import weir.ingest.diagnostics.DiagnosticsFiles;
import weir.ingest.diagnostics.DiagnosticsOrigin;
import weir.ingest.diagnostics.FollowedDiagnostics;
import weir.ingest.diagnostics.SourceWithDiagnostics;
import weir.ingest.host.LocalHost;
import weir.ingest.jobs.JobFile;
import weir.ingest.jobs.SourceWithJobs;
import weir.ingest.mad.MadSource;
import weir.ingest.managers.ManagerPoll;
import weir.ingest.managers.SourceWithManagers;
import weir.ingest.perfquery.PerfquerySource;
import weir.ingest.slurm.SlurmSource;
import weir.ingest.sysfs.SysfsSource;
import weir.ingest.tools.Discovery;
import weir.ingest.tools.ToolSettings;
import weir.ingest.ufm.UfmDiagnostics;
import weir.ingest.ufm.UfmSettings;
import weir.ingest.ufm.UfmSource;
import weir.monitor.serve.MonitorSettings;
import weir.simulator.demo.DemoSource;
import weir.simulator.flow.CongestionControl;

/** Which source to sweep, and how. */
final class SourceOptions {
    private static final Duration GENTLE_INTERVAL = Duration.ofSeconds(10);
    private static final Duration DEMO_INTERVAL = Duration.ofSeconds(2);
    private static final Duration MIN_INTERVAL = Duration.ofMillis(100);
    private static final Duration MAX_INTERVAL = Duration.ofHours(1);
    private static final Duration JOBS_INTERVAL = Duration.ofSeconds(30);
    private static final Duration JOBS_KEPT = Duration.ofMinutes(5);
    private static final long DEMO_SEED = 1;

    /** The words after {@code --source}. */
    enum Kind {
        PERFQUERY,
        MAD,
        SYSFS,
        UFM,
        DEMO;

        boolean usesTools() {
            return this == PERFQUERY || this == MAD;
        }
    }

    private enum Switch {
        AUTO,
        ON,
        OFF
    }

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--source",
            paramLabel = "S",
            description = "Where counters come from: ufm, mad, perfquery, sysfs or demo.")
    private @Nullable Kind kind;

    @Option(
            names = "--interval",
            paramLabel = "D",
            description =
                    "The time between sweeps, or for ufm between looks for a new sample (default: 10s, or 2s for the demo).")
    private @Nullable Duration interval;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            defaultValue = "1/1",
            description = "Read only this part of the fabric, as in 1/4.")
    private Shard shard;

    @Option(
            names = "--collector",
            paramLabel = "NAME",
            description =
                    "Tells this collector from the fabric's others (default: the source, with its shard or host).")
    private @Nullable String collector;

    @Mixin
    private AdapterOptions adapter;

    @Option(
            names = "--ufm",
            paramLabel = "URL",
            split = ",",
            description =
                    "UFM's telemetry endpoints, such as http://ufm1:9001/csv/metrics. A token comes from WEIR_UFM_TOKEN.")
    private @Nullable List<URI> ufmEndpoints;

    @Mixin
    private UnitOption dataUnit;

    @Option(names = "--sysfs-root", paramLabel = "DIR", description = "For sysfs (default: /sys/class/infiniband).")
    private @Nullable Path sysfsRoot;

    @Option(
            names = "--topology",
            paramLabel = "F",
            arity = "1..*",
            description = "Cables and tables for ufm or sysfs, which may know none.")
    private @Nullable List<Path> topology;

    @Option(
            names = "--discover",
            description =
                    "For ufm or sysfs: read cables and tables from the switches, as mad does, and follow changes.")
    private boolean discover;

    @Option(
            names = "--opensm-log",
            paramLabel = "F",
            description =
                    "The log of this host's OpenSM, which tells its routing engine (default: found through its process).")
    private @Nullable Path openSmLog;

    @Option(
            names = "--slurm",
            paramLabel = "auto|on|off",
            defaultValue = "auto",
            description =
                    "Poll Slurm's jobs (default: where it is set up, except with sysfs and in shards after the first).")
    private Switch slurm;

    @Option(
            names = "--jobs",
            paramLabel = "F",
            description = "A list of jobs to read again at each poll, in place of Slurm's.")
    private @Nullable Path jobs;

    @Option(
            names = "--diagnostics",
            paramLabel = "PATH|URL",
            split = ",",
            description =
                    "Serials, optics and error rates beside the counters: a file or folder that a script refreshes with the output of ibdiagnet or mlxlink, or a UFM telemetry endpoint.")
    private @Nullable List<String> diagnostics;

    @Option(
            names = "--diagnostics-max-age",
            paramLabel = "D",
            defaultValue = "26h",
            description = "For how long a reading from --diagnostics is used (default: 26h).")
    private Duration diagnosticsMaxAge;

    @Option(
            names = "--demo-congestion-control",
            description = "For the demo: full ports mark packets and senders slow down, so that links do not wait.")
    private boolean demoMarks;

    Optional<Kind> kind() {
        return Optional.ofNullable(kind);
    }

    static String defaultFabric(Kind chosen) {
        return chosen == Kind.DEMO ? "demo" : "default";
    }

    MonitorSettings.Feed feed(Kind chosen, FabricId fabric, Terminal terminal) {
        Duration every = interval(chosen);
        Optional<FollowedDiagnostics> followed = diagnostics(chosen);
        Source source = open(chosen, terminal);
        if (chosen != Kind.DEMO && (chosen.usesTools() || discover || openSmLog != null)) {
            source = new SourceWithManagers(source, new ManagerPoll(tools(), openSmLog()));
        }
        if (followed.isPresent()) {
            source = new SourceWithDiagnostics(source, followed.get());
        }
        return new MonitorSettings.Feed(
                fabric, collector != null ? collector : defaultName(chosen, source), source, every);
    }

    @Nullable
    Path openSmLog() {
        if (openSmLog != null && !(Files.isRegularFile(openSmLog) && Files.isReadable(openSmLog))) {
            throw usage("--opensm-log " + openSmLog + " is not a file that this user may read");
        }
        return openSmLog;
    }

    Optional<FollowedDiagnostics> diagnostics(Kind chosen) {
        if (diagnostics == null || (chosen == Kind.DEMO && kind != null && kind != Kind.DEMO)) {
            return Optional.empty();
        }
        if (chosen == Kind.DEMO) {
            throw usage("--diagnostics does not go with the demo, which has its own");
        }
        if (diagnosticsMaxAge.compareTo(Duration.ofMinutes(1)) < 0 || diagnosticsMaxAge.toDays() > SignalDays.KEPT) {
            throw usage("--diagnostics-max-age must lie between 1m and " + SignalDays.KEPT + "d");
        }
        if (diagnostics.stream().anyMatch(String::isBlank)) {
            throw usage("--diagnostics needs a file, a folder or an address");
        }
        List<DiagnosticsOrigin> origins = diagnostics.stream()
                .distinct()
                .map(given -> checked(() -> origin(given)))
                .toList();
        return Optional.of(new FollowedDiagnostics(origins, diagnosticsMaxAge));
    }

    private DiagnosticsOrigin origin(String given) {
        return given.contains("://")
                ? new UfmDiagnostics(ufm(List.of(URI.create(given)), UfmDiagnostics.TIMEOUT))
                : new DiagnosticsFiles(Path.of(given));
    }

    private UfmSettings ufm(List<URI> endpoints, Duration timeout) {
        String token = Secret.UFM_TOKEN.read(command).orElse("");
        return UfmSettings.of(endpoints, dataUnit.value(), timeout, shard, Map.of(UfmSettings.TOKEN_VARIABLE, token));
    }

    ToolSettings tools() {
        return checked(() -> adapter.tools().withShard(shard));
    }

    Source open(Kind chosen, Terminal terminal) {
        if (chosen == kind && !shard.equals(Shard.WHOLE) && (chosen == Kind.SYSFS || chosen == Kind.DEMO)) {
            throw usage("--shard splits a fabric between mad, perfquery or ufm collectors only");
        }
        if (chosen == kind && topology != null && chosen != Kind.UFM && chosen != Kind.SYSFS) {
            throw usage("--topology is for ufm and sysfs; this source finds the cables itself");
        }
        if (discover && topology != null) {
            throw usage("Give either --discover or --topology");
        }
        if (chosen == kind && jobs != null && (slurm == Switch.ON || chosen == Kind.DEMO)) {
            throw usage("--jobs goes neither with --slurm on nor with the demo");
        }
        if (chosen == Kind.DEMO) {
            return counters(chosen, Topology.EMPTY);
        }
        Contents cables = topology == null ? null : new Inputs(terminal).withCables(topology);
        Source source = checked(() -> counters(chosen, cables == null ? Topology.EMPTY : cables.topology()));
        if (cables != null) {
            source = new CabledSource(source, cables.topology(), cables.tables());
        } else if (discover && !chosen.usesTools()) {
            source = new DiscoveredSource(source, new Discovery(tools()));
        }
        boolean pollsSlurm = slurm == Switch.ON
                || (slurm == Switch.AUTO
                        && chosen != Kind.SYSFS
                        && shard.number() == 1
                        && SlurmSource.isInstalled(tools()));
        if (jobs == null && !pollsSlurm) {
            return source;
        }
        List<JobSource> scheduler =
                jobs != null ? List.of(new JobFile(jobs)) : SlurmSource.both(tools(), SlurmSource.DEADLINE);
        return new SourceWithJobs(source, scheduler, JOBS_INTERVAL, JOBS_KEPT);
    }

    private Source counters(Kind chosen, Topology cables) {
        return switch (chosen) {
            case PERFQUERY -> new PerfquerySource(tools());
            case MAD -> new MadSource(tools(), adapter.mads());
            case SYSFS -> new SysfsSource(sysfsRoot != null ? sysfsRoot : SysfsSource.DEFAULT_ROOT, cables);
            case UFM -> new UfmSource(ufm(ufmEndpoints(), UfmSettings.DEFAULT_TIMEOUT), cables);
            case DEMO -> new DemoSource(DEMO_SEED, demoMarks ? CongestionControl.COUNTED : CongestionControl.OFF);
        };
    }

    private List<URI> ufmEndpoints() {
        if (ufmEndpoints == null) {
            throw usage("--source ufm needs --ufm, such as --ufm http://ufm1:9001/csv/metrics");
        }
        return ufmEndpoints;
    }

    private String defaultName(Kind chosen, Source source) {
        if (chosen == Kind.SYSFS) {
            return source.name() + "-" + hostName();
        }
        return shard.equals(Shard.WHOLE) || chosen == Kind.DEMO
                ? source.name()
                : source.name() + "-" + shard.number() + "of" + shard.of();
    }

    private String hostName() {
        try {
            return LocalHost.name();
        } catch (IOException e) {
            throw usage("This host's name cannot be read, so give the collector one with --collector");
        }
    }

    private Duration interval(Kind chosen) {
        if (interval == null) {
            return chosen == Kind.DEMO ? DEMO_INTERVAL : GENTLE_INTERVAL;
        }
        if (interval.compareTo(MIN_INTERVAL) < 0 || interval.compareTo(MAX_INTERVAL) > 0) {
            throw usage("--interval must lie between 100ms and 1h");
        }
        return interval;
    }

    /** Settings refuse a bad value with its cause, which here is wrong usage. */
    private <T> T checked(Supplier<T> settings) {
        try {
            return settings.get();
        } catch (IllegalArgumentException e) {
            throw usage(String.valueOf(e.getMessage()));
        }
    }

    private ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
