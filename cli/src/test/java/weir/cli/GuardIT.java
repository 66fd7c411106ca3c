package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.LinkRate;
import weir.formats.dump.Dumps;

/** The guard as a process, and what becomes of the fabric when that process fails. */
class GuardIT {
    private final TestFabric tree = TestFabric.tree(3, 4, 5)
            .addSwitch("spine3")
            .cable("leaf0", "spine3", LinkRate.parse("4xSDR"))
            .cable("leaf1", "spine3")
            .cable("leaf2", "spine3")
            .cable("leaf3", "spine3");
    private final PortId uplink = tree.port("leaf2", 6);

    private LiveSubnet subnet;
    private Path lfts;
    private ForwardingTables engine;
    private ForwardingTables advised;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        lfts = folder.resolve("lfts");
        subnet = new LiveSubnet(folder, tree.topology(), tree.guid("host0 mlx5_0"), "-R", "file,minhop", "-U", lfts);
        engine = subnet.ibsim.tables();
        Path out = folder.resolve("advised.lfts");
        Invocation.of("advise", "routes", "--topology", subnet.save("cables", "ibnetdiscover"), "--out", out);
        advised = Dumps.read(List.of(out)).tables();
        assertThat(advised).isNotEqualTo(engine);
    }

    @AfterEach
    void stop() throws Exception {
        subnet.close();
    }

    private WeirProcess guard(String options) throws Exception {
        WeirProcess guard = subnet.start("exec weir guard --tables advised.lfts " + options);
        LiveSubnet.awaitSaying(guard, "holding:");
        assertThat(subnet.ibsim.tables()).isEqualTo(advised);
        return guard;
    }

    private void send(String signal, long pid) throws Exception {
        subnet.run("kill -" + signal + " " + pid);
    }

    @Test
    void stoppedItRestoresTheEnginesRoutesAndKilledItLeavesNoTablesBehind() throws Exception {
        WeirProcess stopped = guard("--json --lfts-file lfts");
        stopped.signal("TERM");
        assertThat(WeirProcess.JSON.readTree(stopped.out()).get("state").asText())
                .isEqualTo("idle");
        assertThat(subnet.ibsim.tables()).isEqualTo(engine);

        guard("").signal("KILL");
        await().until(() -> !Files.isSymbolicLink(lfts));
        assertThat(subnet.openSm().said()).contains("Can't open ucast dump file");

        WeirProcess withItsWatchdog = guard("");
        ProcessHandle process = ProcessHandle.of(withItsWatchdog.pid()).orElseThrow();
        send("STOP", process.pid());
        process.children()
                .filter(child -> child.info().commandLine().orElse("").contains("weir-watchdog"))
                .forEach(ProcessHandle::destroyForcibly);
        withItsWatchdog.signal("KILL");
        assertThat(lfts).isSymbolicLink();
        subnet.ibsim.unlink(uplink);
        subnet.awaitJoined();
    }

    @Test
    void frozenItLosesTheFabricToTheEngineAndThawedItTakesItBack() throws Exception {
        WeirProcess guard = guard("--hand-back-after 4s");
        send("STOP", guard.pid());
        subnet.ibsim.unlink(uplink);
        assertThat(subnet.safety().unreachable()).isPositive();
        subnet.awaitJoined();
        assertThat(lfts).doesNotExist();

        send("CONT", guard.pid());
        LiveSubnet.awaitSaying(guard, "handedBack:");
        LiveSubnet.awaitSaying(guard, "repaired:");
        subnet.ibsim.relink(uplink);
        subnet.awaitHeld(advised);
    }

    @Test
    void theRemedyForABadLinkCutsNoPairOfHostsAndItsWayBackRestoresTheTables() throws Exception {
        JsonNode remedy = Invocation.of("advise", "remedies", "--topology", subnet.folder.resolve("cables"), "--json")
                .json()
                .at("/remedies/0");
        String takeOut = remedy.at("/commands/0").asText();
        int cables = tree.topology().cables().size();

        Files.copy(subnet.folder.resolve("advised.lfts"), lfts);
        assertThat(subnet.start(takeOut).exitStatus())
                .as("under tables that nobody watches")
                .isEqualTo(3);
        assertThat(subnet.ibsim.discovered().cables()).hasSize(cables);

        WeirProcess guard = guard("--hand-back-after 2m");
        // Frozen between the two halves of the line, the guard cannot mend anything after the fact.
        subnet.run(takeOut.replace("&&", "&& kill -STOP " + guard.pid() + " &&"));
        assertThat(subnet.ibsim.discovered().cables()).hasSize(cables - 1);
        assertThat(subnet.safety().isSafe()).isTrue();
        send("CONT", guard.pid());

        subnet.run(remedy.at("/wayBack/0").asText());
        // ibsim leaves an enabled port polling, where a real link would train.
        subnet.ibsim.unlink(tree.port("leaf0", 9));
        subnet.ibsim.relink(tree.port("leaf0", 9));
        subnet.awaitHeld(advised);
    }

    @Test
    void refusesUnsafeTablesAndAWrongProcess() throws Exception {
        subnet.ibsim.unlink(uplink);
        WeirProcess stale = subnet.start("weir guard --tables advised.lfts");
        assertThat(stale.exitStatus()).isEqualTo(3);
        assertThat(stale.err()).contains("pairs of hosts without a route");

        WeirProcess wrong = subnet.start("weir guard --tables advised.lfts --opensm-pid $$");
        assertThat(wrong.exitStatus()).isEqualTo(2);
        assertThat(wrong.err()).contains("is no OpenSM");
        assertThat(lfts).doesNotExist();
    }
}
