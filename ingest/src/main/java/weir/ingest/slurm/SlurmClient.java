package weir.ingest.slurm;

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
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.sweep.SourceException;
import weir.formats.UnusableInputException;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.formats.input.WarningLog;
import weir.ingest.tools.Tool;
import weir.ingest.tools.ToolRun;
import weir.ingest.tools.ToolRunner;
import weir.ingest.tools.ToolSettings;

/** Asks the controller through squeue and sinfo, which read the site's configuration and authenticate. */
final class SlurmClient implements AutoCloseable {
    /** squeue's RUNNING leaves out a running job while it carries a flag. */
    private static final String RUNNING = "--states=RUNNING,SIGNALING,RESIZING";

    private final ToolRunner runner;
    private final Duration deadline;

    /** What one call gave, and a sentence for each thing that it could not read. */
    record Answer(JobList list, List<String> problems) {}

    SlurmClient(ToolSettings settings, Duration deadline) {
        Map<String, String> environment = new HashMap<>(settings.environment());
        environment.put("SLURM_TIME_FORMAT", "%s");
        this.runner = new ToolRunner(settings.withEnvironment(environment));
        this.deadline = deadline;
    }

    Answer runningJobs() throws SourceException, InterruptedException {
        // A job's name may hold anything, even a line that looks like a job. It cannot know this mark.
        String mark = UUID.randomUUID().toString();
        String printed = run(Tool.SQUEUE, RUNNING, "--sort=i", "--format=%i|%T|%u|%S|%N|%j" + mark);
        List<String> rows = new ArrayList<>();
        Map<String, String> names = new HashMap<>();
        for (String row : printed.split(mark + "\n", -1)) {
            String[] cells = row.split("\\|", 6);
            if (cells.length == 6) {
                rows.add(String.join("|", Arrays.copyOf(cells, 5)));
                names.put(cells[0], cells[5].replaceAll("\\p{Cntrl}", " "));
            } else if (!row.isBlank()) {
                throw new SourceException("squeue printed " + WarningLog.quote(row) + ", which is no job");
            }
        }
        Answer answer = read(Tool.SQUEUE, "JOBID|STATE|USER|START_TIME|NODELIST\n" + String.join("\n", rows) + "\n");
        return new Answer(named(answer.list(), names), answer.problems());
    }

    Answer hostStates() throws SourceException, InterruptedException {
        return read(Tool.SINFO, "STATE|NODELIST\n" + run(Tool.SINFO, "--format=%T|%N"));
    }

    @Override
    public void close() {
        runner.close();
    }

    private static JobList named(JobList list, Map<String, String> names) {
        return new JobList(list.jobs().stream()
                .map(job -> new Job(
                        job.id(),
                        names.getOrDefault(job.id(), ""),
                        job.hosts(),
                        job.user(),
                        job.state(),
                        job.start(),
                        job.end()))
                .toList());
    }

    private String run(Tool tool, String... options) throws SourceException, InterruptedException {
        List<String> arguments = Stream.concat(Stream.of("--all", "--noheader"), Stream.of(options))
                .toList();
        ToolRun run = runner.run(tool, arguments, deadline, () -> ReadTime.wall(Nanos.now()));
        if (run.failure() != null) {
            throw new SourceException(run.failure());
        }
        return run.text();
    }

    private static Answer read(Tool tool, String table) throws SourceException {
        try {
            Contents contents = Dumps.readText(tool.toString(), table);
            return new Answer(
                    contents.jobs(),
                    contents.warnings().stream()
                            .limit(1)
                            .map(warning -> "Some of " + tool + "'s output was not read: " + warning.message() + ".")
                            .toList());
        } catch (UnusableInputException e) {
            throw new SourceException(String.valueOf(e.getMessage()), e);
        }
    }
}
