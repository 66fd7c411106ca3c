package weir.cli.site;

import static weir.cli.output.Terminal.column;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.analytics.Wording;
import weir.analytics.accounts.Loss;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.cli.remote.Answers;
import weir.cli.remote.FabricChoice;
import weir.cli.remote.PeriodChoice;
import weir.cli.remote.RunningWeir;
import weir.fabric.jobs.JobState;
import weir.json.accounts.JobAccountJson;
import weir.json.accounts.JobListJson;
import weir.store.JobAccountTable;

@Command(
        name = "jobs",
        description = "List the accounts of jobs, running or ended, the greatest loss first.",
        footer = {"%nExamples:", "  weir jobs --from -7d", "  weir jobs --user ada --sort start"})
public final class JobsCommand implements Callable<Integer> {
    @Option(names = "--user", paramLabel = "NAME", description = "Only this user's.")
    private @Nullable String user;

    @Option(names = "--account", paramLabel = "NAME", description = "Only those charged to this account.")
    private @Nullable String account;

    @Option(
            names = "--search",
            paramLabel = "TEXT",
            description = "Only those with this in their id, name, user or account.")
    private @Nullable String search;

    @Option(
            names = "--sort",
            paramLabel = "BY",
            description = "loss, stretch or start; the greatest or latest first. Default: loss.")
    private JobAccountTable.JobOrder order = JobAccountTable.JobOrder.LOSS;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "How many at most, up to 1000. Default: ${DEFAULT-VALUE}.")
    private int limit = 50;

    @Mixin
    private FabricChoice fabric = new FabricChoice();

    @Mixin
    private PeriodChoice period = new PeriodChoice();

    @Mixin
    private RunningWeir weir = new RunningWeir();

    @Mixin
    private Terminal terminal = new Terminal();

    @Override
    public Integer call() throws IOException, InterruptedException {
        JsonNode list = weir.get(
                fabric.path(weir) + "/jobs",
                "user",
                user,
                "account",
                account,
                "q",
                search,
                "sort",
                Wording.word(order),
                "limit",
                limit,
                "from",
                period.from(),
                "to",
                period.to());
        terminal.result(list, text -> write(Answers.read(list, JobListJson.class), text));
        return ExitStatus.DONE;
    }

    private static void write(JobListJson list, Terminal text) {
        text.table(
                (list.jobs().size() < list.total() ? list.jobs().size() + " of " : "")
                        + Wording.count(list.total(), "job"),
                list.jobs().stream(),
                column("JOB", JobAccountJson::id),
                column("NAME", JobAccountJson::name),
                column("USER", JobAccountJson::user),
                column("ACCOUNT", JobAccountJson::account),
                column("START", job -> time(job.start(), "unknown")),
                column(
                        "END",
                        job -> time(
                                job.end(),
                                JobState.phaseOf(job.state()) == JobState.Phase.ENDED ? "unknown" : "running")),
                column(
                        "GPUS",
                        job -> job.gpus() == null
                                ? "unknown"
                                : job.gpus() + (job.gpusFrom() == JobAccountJson.GpuSource.ADAPTERS ? "*" : "")),
                column("SLOWED", JobsCommand::verdict),
                column("STRETCH", job -> Terminal.decimal(job.stretch())),
                column(
                        "GPU-HOURS LOST",
                        job -> job.gpuHoursLost() == null
                                ? "unknown"
                                : new Loss(
                                                job.gpuHoursLost().least(),
                                                job.gpuHoursLost().most())
                                        .range()),
                column("WATCHED", job -> Wording.percent(job.watchedShare())));
        text.line(list.jobs().isEmpty() ? "No job matches." : list.assumption());
        if (list.jobs().stream()
                .anyMatch(job -> job.gpus() != null && job.gpusFrom() == JobAccountJson.GpuSource.ADAPTERS)) {
            text.line("* One GPU is assumed for each adapter, since the scheduler gave no count.");
        }
        if (!list.complete()) {
            text.line("Some stored sweeps are still to be gone through, so jobs and losses may be missing.");
        }
    }

    private static String verdict(JobAccountJson job) {
        return switch (job.verdict()) {
            case FABRIC -> "by the fabric";
            case HOST -> "by a host";
            case NO_SIGN -> "no";
            case TOO_LITTLE_DATA -> "cannot tell";
        };
    }

    private static String time(@Nullable Instant time, String otherwise) {
        return time == null ? otherwise : time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
