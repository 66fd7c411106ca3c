package weir.ingest.slurm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import weir.fabric.Nanos;
import weir.fabric.counters.ReadTime;
import weir.fabric.jobs.JobList;
import weir.fabric.sweep.JobSource;
import weir.fabric.sweep.SourceException;
import weir.formats.dump.Dumps;
import weir.formats.input.WarningLog;
import weir.ingest.jobs.JobFile;
import weir.ingest.tools.Tool;
import weir.ingest.tools.ToolRun;
import weir.ingest.tools.ToolRunner;
import weir.ingest.tools.ToolSettings;

/** Asks the controller through squeue or sinfo, which read the site's configuration and authenticate. */
public final class SlurmSource implements JobSource {
    /** Longer than Slurm's own ten seconds, so that its explanation comes first. */
    public static final Duration DEADLINE = Duration.ofSeconds(30);

    /** squeue's RUNNING leaves out a running job while it carries a flag. */
    private static final String RUNNING = "--states=RUNNING,SIGNALING,RESIZING";

    /** Only {@code --Format} has a job's TRES. A field with a suffix and no width is neither padded nor cut. */
    private static final String FIELDS =
            "JobArrayID:|,JobID:|,State:|,UserName:|,Account:|,StartTime:|,NodeList:|,tres-alloc:|,tres-per-node:|,Name:#";

    private static final String HEADER =
            "JOBID|JOBIDRAW|STATE|USER|ACCOUNT|START_TIME|NODELIST|TRES_ALLOC|TRES_PER_NODE";
    private static final int CELLS = 9;

    private final Tool tool;
    private final ToolRunner runner;
    private final Duration deadline;

    private SlurmSource(Tool tool, ToolSettings settings, Duration deadline) {
        this.tool = tool;
        Map<String, String> environment = new HashMap<>(settings.environment());
        environment.put("SLURM_TIME_FORMAT", "%s");
        this.runner = new ToolRunner(settings.withEnvironment(environment));
        this.deadline = deadline;
    }

    /** One for the running jobs and one for the states of hosts, since either tool may fail alone. */
    public static List<JobSource> both(ToolSettings settings, Duration deadline) {
        return List.of(
                new SlurmSource(Tool.SQUEUE, settings, deadline), new SlurmSource(Tool.SINFO, settings, deadline));
    }

    /** Whether squeue and sinfo are there. It runs neither. */
    public static boolean isInstalled(ToolSettings settings) {
        try (ToolRunner runner = new ToolRunner(settings)) {
            // A distribution's client is often there unused. One that the site put elsewhere knows its own settings.
            boolean configured = Stream.of("SLURM_CONF", "SLURM_CONF_SERVER")
                            .anyMatch(name -> settings.environment().containsKey(name) || System.getenv(name) != null)
                    || Stream.of("/etc/slurm", "/etc/slurm-llnl", "/run/slurm/conf")
                            .anyMatch(folder -> Files.exists(Path.of(folder, "slurm.conf")));
            return runner.find(Tool.SINFO).isPresent()
                    && runner.find(Tool.SQUEUE)
                            .filter(file -> configured || !(file.startsWith("/usr/bin") || file.startsWith("/bin")))
                            .isPresent();
        }
    }

    @Override
    public String subject() {
        return tool == Tool.SQUEUE ? "Slurm's jobs" : "Slurm's host states";
    }

    @Override
    public Listing list() throws SourceException, InterruptedException {
        return tool == Tool.SQUEUE ? runningJobs() : read("STATE|NODELIST\n" + run("--format=%T|%N"));
    }

    private Listing runningJobs() throws SourceException, InterruptedException {
        // A job's name may hold anything, even a line that looks like a job. It cannot know this mark.
        String mark = UUID.randomUUID().toString();
        String printed = run(RUNNING, "--sort=i", "--Format=" + FIELDS + mark);
        List<String> rows = new ArrayList<>();
        Map<String, String> names = new HashMap<>();
        for (String row : printed.split("#" + mark + "\n", -1)) {
            String[] cells = row.split("\\|", CELLS + 1);
            if (cells.length > CELLS) {
                rows.add(String.join("|", Arrays.copyOf(cells, CELLS)));
                names.put(cells[0], cells[CELLS].replaceAll("\\p{Cntrl}", " "));
            } else if (!row.isBlank()) {
                throw new SourceException("squeue printed " + WarningLog.quote(row) + ", which is no job");
            }
        }
        Listing answer = read(HEADER + "\n" + String.join("\n", rows) + "\n");
        return new Listing(named(answer.list(), names), answer.problems());
    }

    @Override
    public void close() {
        runner.close();
    }

    private static JobList named(JobList list, Map<String, String> names) {
        return new JobList(list.jobs().stream()
                .map(job -> job.withName(names.getOrDefault(job.id(), "")))
                .toList());
    }

    private String run(String... options) throws SourceException, InterruptedException {
        List<String> arguments = Stream.concat(Stream.of("--all", "--noheader"), Stream.of(options))
                .toList();
        ToolRun run = runner.run(tool, arguments, deadline, () -> ReadTime.wall(Nanos.now()));
        if (run.failure() != null) {
            throw new SourceException(run.failure() + "; try scontrol ping");
        }
        return run.text();
    }

    private Listing read(String table) throws SourceException {
        return JobFile.read(tool + "'s output", () -> Dumps.readText(tool.toString(), table));
    }
}
