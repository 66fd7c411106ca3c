package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import weir.cli.output.ExitStatus;
import weir.ingest.slurm.PrivateSlurm;

/** The scripts of {@code deploy/slurm}, under a real slurmctld and slurmd, asking a real Weir about a demo host. */
final class SlurmJourney {
    /** The demo itself gives a storage host no trouble. */
    private static final String HOST = "store-01";

    private static final String FABRIC = "cluster";
    private static final String VERDICT = "/api/v1/hosts/" + HOST + "/verdict?fabric=" + FABRIC;

    /** Slurm's first job gets the id of one of the demo's, so that Weir has an answer for it. */
    private static final int FIRST_JOB = 48_210;

    private static final int NOBODY = 65_534;

    private final Server weir;
    private final Path folder;
    private final Path scripts;
    private final Path work;
    private final PrivateSlurm slurm;

    /** @param folder one that every user may enter */
    SlurmJourney(Server weir, Path folder) throws IOException {
        this.weir = weir;
        this.folder = folder;
        scripts = Files.createDirectory(folder.resolve("scripts"));
        work = Files.createDirectory(folder.resolve("work $(dir)"));
        Files.setPosixFilePermissions(work, PosixFilePermissions.fromString("rwxrwxrwx"));
        slurm = new PrivateSlurm(folder);
        for (String file : List.of("health-check", "prolog", "epilog", "common.sh")) {
            Files.copy(
                    WeirProcess.ROOT.resolve("deploy/slurm").resolve(file),
                    scripts.resolve(file),
                    StandardCopyOption.COPY_ATTRIBUTES);
        }
    }

    void run() throws Exception {
        String token = WeirProcess.JSON
                .readTree(weir.post(
                                "/api/v1/tokens",
                                "{\"name\": \"slurm\", \"role\": \"viewer\"}",
                                "Content-Type",
                                "application/json")
                        .body())
                .get("secret")
                .asText();
        Files.writeString(folder.resolve("token"), token + "\r\n");
        settings("");
        try (slurm) {
            try (WeirProcess collector = new WeirProcess(
                    folder,
                    Map.of(),
                    "collect",
                    "--source=demo",
                    "--fabric",
                    FABRIC,
                    "--interval=2s",
                    "--kafka",
                    weir.kafka())) {
                slurm.startWithSlurmd(HOST, """
                        HealthCheckProgram=%1$s/health-check
                        HealthCheckInterval=1
                        Prolog=%1$s/prolog
                        Epilog=%1$s/epilog
                        FirstJobId=%2$d
                        SchedulerParameters=batch_sched_delay=0
                        """.formatted(scripts, FIRST_JOB));
                soon().alias(collector.toString())
                        .until(() -> weir.get(VERDICT).body().startsWith("fit "));
                aFitHostRunsAJobWhoseUserGetsTheAnswer();
                aBadHostIsDrainedAndResumed();
                someoneElsesDrainStays();
                noAnswerDrainsNothing();
                thePrologTurnsAJobAway();
            }
            staleDataNeitherDrainNorResume();
        }
    }

    private void aFitHostRunsAJobWhoseUserGetsTheAnswer() throws Exception {
        assertThat(host().status()).isEqualTo(ExitStatus.DONE);
        soon().until(() -> weir.get("/api/v1/jobs/" + FIRST_JOB + "/answer?fabric=" + FABRIC)
                        .statusCode()
                == 200);
        Path answer = work.resolve("weir-" + FIRST_JOB + ".txt");
        Path other = Files.writeString(folder.resolve("other"), "kept");
        Files.createSymbolicLink(answer, other);
        submit();
        soon().untilAsserted(() -> {
            assertThat(Files.isSymbolicLink(answer)).isFalse();
            assertThat(answer).content().contains(String.valueOf(FIRST_JOB)).hasLineCount(5);
        });
        assertThat(other).hasContent("kept");
        assertThat(Files.getAttribute(answer, "unix:uid"))
                .isEqualTo(isRoot() ? NOBODY : Files.getAttribute(folder, "unix:uid"));
        soon().untilAsserted(() -> assertThat(node()).isEqualTo("idle none"));
    }

    private void aBadHostIsDrainedAndResumed() throws Exception {
        mark("outOfService");
        Invocation asked = host();
        assertThat(asked.status()).isEqualTo(ExitStatus.UNSAFE);
        assertThat(asked.out()).startsWith("Drain: store-01 has a cable that is out of service (leaf-");
        assertThat(Invocation.of("hosts", "--names=drain", "--fabric", FABRIC, "--url", weir.url(""))
                        .out()
                        .lines())
                .contains(HOST);
        assertThat(weir.get("/api/v1/host-lists/drain?fabric=" + FABRIC).body().lines())
                .contains(HOST + " " + asked.out().substring("Drain: ".length()).strip());
        soon().untilAsserted(() -> assertThat(node()).startsWith("drained weir: store-01 has a cable that is out"));
        mark("back");
        soon().untilAsserted(() -> assertThat(node()).isEqualTo("idle none"));
    }

    private void someoneElsesDrainStays() throws Exception {
        slurm.run("scontrol", "update", "NodeName=" + HOST, "State=DRAIN", "Reason=bad GPU");
        mark("outOfService");
        assertThat(script("health-check").out()).startsWith("drain ");
        mark("back");
        soon().until(() -> script("health-check").out().startsWith("fit "));
        assertThat(node()).isEqualTo("drained bad GPU");
        slurm.run("scontrol", "update", "NodeName=" + HOST, "State=RESUME");
    }

    /** The host is bad all the while, so only the lack of an answer keeps it in service. */
    private void noAnswerDrainsNothing() throws Exception {
        String gone;
        try (ServerSocket mute = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            gone = "http://127.0.0.1:" + mute.getLocalPort();
            settings("WEIR_TIMEOUT=0.2 WEIR_URL=" + gone);
            // A check that began under the old settings must not see the mark.
            assertThat(script("prolog").err()).contains("timed out");
            soon().until(this::noScriptRuns);
            mark("outOfService");
            nothingFails("timed out");
        }
        nothingFails("curl: (7)");
        assertThat(Invocation.of("host", HOST, "--url", gone).status()).isEqualTo(ExitStatus.FAILED);
        Files.writeString(folder.resolve("wrong token"), "weir_" + "x".repeat(43));
        settings("WEIR_TOKEN_FILE='" + folder + "/wrong token'");
        nothingFails("401");
        settings("WEIR_FABRIC=nowhere");
        nothingFails("404");
        settings("WEIR_URL='unfinished");
        nothingFails("settings.conf");
        settings("WEIR_ACT=no");
        assertThat(script("prolog").err()).contains("would drain store-01");

        int job = submit();
        soon().until(() -> Files.exists(work.resolve("ran-" + job)));
        soon().untilAsserted(() -> assertThat(node()).isEqualTo("idle none"));
    }

    private void nothingFails(String complaint) throws Exception {
        for (String name : List.of("health-check", "prolog", "epilog")) {
            assertThat(script(name).err()).as(name).contains(complaint);
        }
        assertThat(node()).startsWith("idle");
    }

    private void thePrologTurnsAJobAway() throws Exception {
        settings("case $0 in *health-check) WEIR_ACT=no ;; esac");
        int job = submit();
        soon().untilAsserted(() -> assertThat(node()).startsWith("drained weir: store-01 has a cable"));
        soon().untilAsserted(() -> assertThat(slurm.run("squeue", "-h", "-j", String.valueOf(job), "-o", "%T"))
                .contains("PENDING"));
        assertThat(work.resolve("ran-" + job)).doesNotExist();
        slurm.run("scancel", String.valueOf(job));
    }

    private void staleDataNeitherDrainNorResume() throws Exception {
        soon().until(() -> weir.get(VERDICT).body().startsWith("unknown No sweep"));
        settings("");
        assertThat(host().status()).isEqualTo(ExitStatus.FAILED);
        assertThat(script("health-check").out()).startsWith("unknown ");
        assertThat(node()).startsWith("drained weir: ");

        slurm.run("scontrol", "update", "NodeName=" + HOST, "State=RESUME");
        int job = submit();
        soon().until(() -> Files.exists(work.resolve("ran-" + job)));
        soon().untilAsserted(() -> assertThat(node()).isEqualTo("idle none"));
    }

    private void settings(String changes) throws IOException {
        Path next = Files.writeString(
                scripts.resolve("next"),
                Files.readString(WeirProcess.ROOT.resolve("deploy/slurm/settings.conf"))
                        + """
                        WEIR_URL=%s WEIR_FABRIC=%s WEIR_TIMEOUT=20
                        WEIR_TOKEN_FILE=%3$s/token WEIR_RUN_DIR=%3$s/run
                        export SLURM_CONF=%3$s/slurm.conf
                        %4$s
                        """.formatted(weir.url("/"), FABRIC, folder, changes));
        Files.move(next, scripts.resolve("settings.conf"), StandardCopyOption.ATOMIC_MOVE);
    }

    private boolean noScriptRuns() {
        return ProcessHandle.current()
                .descendants()
                .noneMatch(process -> process.info().commandLine().orElse("").contains(scripts.toString()));
    }

    /** Runs one as Slurm would, and holds it to succeed. */
    private WeirProcess script(String name) throws Exception {
        WeirProcess script = new WeirProcess(
                List.of(
                        "env",
                        "-i",
                        "SLURMD_NODENAME=" + HOST,
                        "SLURM_JOB_ID=" + FIRST_JOB,
                        "SLURM_JOB_UID=" + NOBODY,
                        "SLURM_JOB_GID=" + NOBODY,
                        "SLURM_JOB_WORK_DIR=" + work,
                        scripts.resolve(name)),
                folder,
                Map.of());
        assertThat(script.exitStatus()).as(script.toString()).isZero();
        return script;
    }

    private int submit() throws Exception {
        String[] user = isRoot() ? new String[] {"--uid=" + NOBODY, "--gid=" + NOBODY} : new String[] {"-n1", "-N1"};
        return Integer.parseInt(slurm.run(
                        "sbatch",
                        "--parsable",
                        user[0],
                        user[1],
                        "--nodelist=" + HOST,
                        "--chdir=" + work,
                        "--wrap=touch ran-$SLURM_JOB_ID")
                .strip());
    }

    private void mark(String step) throws Exception {
        String body = "{\"cable\": \"" + HOST + " mlx5_1\", \"step\": \"" + step + "\"}";
        assertThat(weir.post("/api/v1/fabrics/" + FABRIC + "/cables/history", body, "Content-Type", "application/json")
                        .statusCode())
                .isBetween(200, 201);
    }

    private Invocation host() {
        return Invocation.of("host", "STORE-01.example.org", "--fabric", FABRIC, "--url", weir.url(""));
    }

    /** Its state and reason. */
    private String node() throws Exception {
        return slurm.run("sinfo", "-h", "-n", HOST, "-o", "%T %E").strip();
    }

    private boolean isRoot() throws IOException {
        return Files.getAttribute(folder, "unix:uid").equals(0);
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofMinutes(1));
    }
}
