package weir.ingest.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.JobSource;
import weir.fabric.sweep.JobSourceContract;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.formats.slurm.HostList;
import weir.ingest.jobs.SourceWithJobs;
import weir.ingest.tools.ManagementKey;
import weir.ingest.tools.ManagementKeys;
import weir.ingest.tools.StandIns;
import weir.ingest.tools.Tool;
import weir.ingest.tools.ToolSettings;

class SlurmSourceTest extends JobSourceContract {
    private static final Duration OFTEN = Duration.ofMillis(200);
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final List<String> HOSTS = List.of("fir008", "fir009", "fir010", "yew9");
    private static final FabricState OWN_STATE = FabricState.of(
                    TestFabric.tree(1, 1, 1).topology())
            .with(new Diagnostics(Map.of(
                    new PortId(new Guid(7), 1),
                    new PortDiagnostics(Map.of(Gauge.TEMPERATURE_CELSIUS, 41.0), null, null, "SN7"))));

    @TempDir
    Path folder;

    @Test
    void followsARealController() throws Exception {
        try (PrivateSlurm slurm = new PrivateSlurm(folder)) {
            slurm.start();
            assertThat(slurm.listeningAddresses()).containsExactly("0100007F");
            slurm.run("scontrol", "update", "NodeName=fir011", "State=DRAIN", "Reason=bad cable");
            slurm.run(
                    "salloc",
                    "--no-shell",
                    "--immediate=10",
                    "--nodelist=fir[008-010],yew9",
                    "--job-name=a|b c",
                    "--account=physics",
                    "--gres=gpu:2");
            slurm.run("sbatch", "--hold", "--array=1-3", "--job-name=later", "--wrap=true");
            readsWhatTheToolsPrint(slurm);

            ToolSettings settings = ToolSettings.defaults()
                    .withAdapter("mlx5_0", 1)
                    .withKeys(new ManagementKeys(new ManagementKey(0x5eed), null))
                    .withEnvironment(slurm.environment());
            assertThat(SlurmSource.isInstalled(settings)).isTrue();
            try (Source source = polling(settings, SlurmSource.DEADLINE, Duration.ofMinutes(5))) {
                JobList first = until(
                                source,
                                sweep -> jobs(sweep).size() == 1
                                        && !sweep.state().jobs().hostStates().isEmpty())
                        .state()
                        .jobs();
                assertThat(first.jobs())
                        .extracting(Job::name, Job::hosts, Job::state, Job::user)
                        .containsExactly(tuple("a|b c", HOSTS, "RUNNING", System.getProperty("user.name")));
                assertThat(first.jobs()).extracting(Job::account, Job::gpus).containsExactly(tuple("physics", 8));
                assertThat(first.jobs().get(0).start()).isBetween(Instant.now().minusSeconds(120), Instant.now());
                assertThat(first.hostStates())
                        .hasSize(6)
                        .contains(entry("fir011", "drained"), entry("yew9", "allocated"), entry("yew10", "idle"));
                await().during(OFTEN.multipliedBy(4))
                        .untilAsserted(
                                () -> assertThat(sweep(source).state().jobs()).isSameAs(first));
                assertThat(sweep(source).problems()).containsExactly("Its own.");

                slurm.run(
                        "salloc", "--no-shell", "--immediate=10", "--nodelist=yew10", "--job-name=x\n9|R|u|0|fir008|y");
                assertThat(jobs(until(source, sweep -> jobs(sweep).size() > 1)))
                        .extracting(Job::name)
                        .containsExactly("a|b c", "x 9|R|u|0|fir008|y");

                slurm.stopController();
                Sweep without = until(source, sweep -> sweep.problems().size() == 3);
                assertThat(jobs(without)).hasSize(2);
                assertThat(without.problems().get(1)).contains("squeue ended with status 1", "kept for 300 s");
            }
        }
    }

    private static void readsWhatTheToolsPrint(PrivateSlurm slurm) throws Exception {
        for (String command : List.of(
                "squeue",
                "squeue -l",
                "squeue --json",
                "squeue -o %.9i,%.15N",
                "squeue -h",
                "scontrol show job",
                "scontrol -o show job",
                "squeue -o %all",
                "squeue -o %N,%j,%i",
                "squeue -h -o %i|%N",
                "squeue -h -o %i|%T|%R",
                "squeue -O JobID,Name,NodeList:40,State")) {
            Contents contents = Dumps.readText(command, slurm.run(command.split(" ", -1)));
            assertThat(contents.warnings()).as(command).isEmpty();
            assertThat(contents.jobs().jobs())
                    .as(command)
                    .filteredOn(job -> !job.hosts().isEmpty())
                    .extracting(Job::id, Job::hosts)
                    .containsExactly(tuple("1", HOSTS));
            assertThat(contents.jobs().jobs()).as(command).hasSize(2);
            if (command.matches("scontrol.*|.*json|.*%all")) {
                assertThat(contents.jobs().jobs())
                        .as(command)
                        .extracting(Job::account, Job::gpus)
                        .contains(tuple("physics", 8));
            }
        }
        for (String format : List.of(
                "-OJobID:6,NodeList:15,Name", "-o%6i %15N %j", "-o%i %D %10N", "-OJobID,NodeList:15", "-o%i|%15N|%j")) {
            Contents cut = Dumps.readText(format, slurm.run("squeue", format));
            assertThat(cut.warnings()).as(format).hasSize(1);
            assertThat(cut.jobs().jobs()).as(format).allMatch(job -> job.hosts().isEmpty());
        }
        for (String command :
                List.of("sinfo", "sinfo -l", "sinfo --json", "sinfo -N", "sinfo -N -l", "sinfo -o %n|%t")) {
            Contents contents = Dumps.readText(command, slurm.run(command.split(" ", -1)));
            assertThat(contents.warnings()).as(command).isEmpty();
            assertThat(contents.jobs().hostStates()).as(command).hasSize(6).contains(entry("fir011", "drained"));
        }
        String list = "r[1-2]n[09-10],b[7,03]";
        assertThat(HostList.expand(list))
                .isEqualTo(
                        slurm.run("scontrol", "show", "hostnames", list).lines().toList());
    }

    @Test
    void aHangingToolDelaysNoSweepAndItsLastListExpires() throws Exception {
        StandIns tools = new StandIns(folder);
        tools.put(Tool.SQUEUE, "exit 0");
        tools.put(Tool.SINFO, "echo 'idle|fir1'");
        try (Source source = polling(tools.settings(Map.of()), Duration.ofSeconds(1), Duration.ofSeconds(4))) {
            until(source, sweep -> !sweep.state().jobs().hostStates().isEmpty());
            tools.put(Tool.SINFO, "echo began > $HERE/calls; exec sleep 60");
            await().until(() -> !tools.lines("calls").isEmpty());
            assertThat(sweep(source).state().jobs().hostStates()).containsKey("fir1");

            Sweep expired =
                    until(source, sweep -> sweep.state().jobs().hostStates().isEmpty());
            assertThat(expired.problems())
                    .anySatisfy(problem -> assertThat(problem).contains("sinfo was killed after 1.0 s", "unknown"));

            tools.put(Tool.SINFO, "echo 'down*|fir1'");
            assertThat(until(source, sweep -> sweep.problems().size() == 1)
                            .state()
                            .jobs()
                            .hostStates())
                    .containsEntry("fir1", "down*");
        }
    }

    @Test
    void addingJobsKeepsEveryOtherPartOfTheState() throws Exception {
        StandIns tools = new StandIns(folder);
        tools.put(Tool.SQUEUE, "exit 0");
        tools.put(Tool.SINFO, "echo 'idle|fir1'");
        try (Source source = polling(tools.settings(Map.of()), SlurmSource.DEADLINE, Duration.ofMinutes(5))) {
            Sweep sweep =
                    until(source, swept -> !swept.state().jobs().hostStates().isEmpty());
            assertThat(sweep.state().with(JobList.NONE)).isEqualTo(OWN_STATE);
        }
    }

    @Test
    void saysWhichPackageIsMissing() {
        ToolSettings bare = ToolSettings.defaults().withEnvironment(Map.of("PATH", folder.toString()));
        assertThat(SlurmSource.isInstalled(bare)).isFalse();
        try (Source source = polling(bare, SlurmSource.DEADLINE, Duration.ofMinutes(5))) {
            assertThat(until(source, sweep -> sweep.problems().size() == 3)
                            .problems()
                            .get(1))
                    .contains("slurm-client");
        }
    }

    @Override
    protected JobSource open() throws IOException {
        StandIns tools = new StandIns(folder);
        Files.writeString(folder.resolve("id"), "7");
        // The last argument is the format, which ends with the mark that closes each row.
        tools.put(
                Tool.SQUEUE,
                "for last; do :; done; echo \"$(cat '" + folder.resolve("id")
                        + "')|70|RUNNING|ann|(null)|1700000000|n[1-4]|cpu=4|N/A|train${last##*Name:}\"");
        return SlurmSource.both(tools.settings(Map.of()), SlurmSource.DEADLINE).get(0);
    }

    @Override
    protected void changeJobs() throws IOException {
        Files.writeString(folder.resolve("id"), "8");
    }

    private static Source polling(ToolSettings settings, Duration deadline, Duration keptFor) {
        return new SourceWithJobs(new Empty(), SlurmSource.both(settings, deadline), OFTEN, keptFor);
    }

    private static List<Job> jobs(Sweep sweep) {
        return sweep.state().jobs().jobs();
    }

    private static Sweep until(Source source, Predicate<Sweep> condition) {
        return await().atMost(PATIENCE).until(() -> sweep(source), condition);
    }

    private static Sweep sweep(Source source) throws SourceException, InterruptedException {
        return source.sweep(new Slot(0, 1), () -> ReadTime.wall(0));
    }

    private static final class Empty implements Source {
        @Override
        public String name() {
            return "empty";
        }

        @Override
        public Provenance provenance() {
            return Provenance.SIMULATED;
        }

        @Override
        public Sweep sweep(Slot slot, Supplier<ReadTime> clock) {
            return new Sweep(slot, OWN_STATE, new Readings.Builder().build(), List.of("Its own."));
        }
    }
}
