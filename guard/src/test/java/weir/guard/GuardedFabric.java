package weir.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.core.ConditionFactory;
import weir.advisor.check.Checker;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.GuardState;
import weir.fabric.topology.Topology;
import weir.ingest.Ibsim;
import weir.ingest.OpenSm;
import weir.ingest.tools.Subnet;
import weir.ingest.tools.ToolSettings;

/** An emulated fabric with running subnet managers, and guards in threads of this process. */
final class GuardedFabric implements AutoCloseable {
    final Ibsim ibsim;
    final Subnet subnet;
    private final List<AutoCloseable> started = new ArrayList<>();

    /** A guard at work, with all that it has said. */
    record Running(Guard guard, Thread thread, CompletableFuture<Void> end, List<GuardStatus> said)
            implements AutoCloseable {
        void awaitState(GuardState state) {
            patiently()
                    .untilAsserted(() -> assertThat(guard.status().state())
                            .as("%s, %s", said, end)
                            .isEqualTo(state));
        }

        @Override
        public void close() throws InterruptedException {
            thread.interrupt();
            thread.join();
        }
    }

    GuardedFabric(Topology topology) throws IOException, InterruptedException {
        ibsim = Ibsim.start(topology);
        subnet = new Subnet(ToolSettings.defaults().withEnvironment(ibsim.environment()));
    }

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(250));
    }

    Path lftsFile(String name) {
        return ibsim.folder().resolve(name);
    }

    OpenSm openSm(Guid node, Object... options) throws IOException {
        OpenSm openSm = OpenSm.start(ibsim, node, options);
        started.add(0, openSm);
        return openSm;
    }

    Running guard(Path lftsFile, AdvisedTables tables) throws IOException {
        List<GuardStatus> said = new CopyOnWriteArrayList<>();
        // Patient, so that on a busy machine it is the guard that mends, and not the watchdog.
        Guard guard = new Guard(subnet, lftsFile, Duration.ofMinutes(2), said::add);
        guard.want(tables);
        CompletableFuture<Void> end = new CompletableFuture<>();
        Thread thread = new Thread(() -> {
            try (guard) {
                guard.run();
            } catch (InterruptedException stopped) {
                end.complete(null);
            } catch (Exception e) {
                end.completeExceptionally(e);
            }
            end.complete(null);
        });
        thread.start();
        Running running = new Running(guard, thread, end, said);
        started.add(0, running);
        return running;
    }

    /** What the switches hold, with no route for what they do not. */
    PortRoutes held() throws Exception {
        Topology live = subnet.cables().topology();
        return new PortRoutes(live, subnet.tables(live)).on(live);
    }

    void awaitHeld(ForwardingTables tables) {
        patiently().until(() -> held().tables().equals(tables));
    }

    /** Waits until that many cables are active, and they join every pair of hosts without a credit loop. */
    PortRoutes awaitJoined(int cables) {
        return patiently()
                .until(
                        this::held,
                        now -> now.topology().cables().size() == cables
                                && Checker.check(now.topology(), now.tables()).isSafe());
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable part : started) {
            part.close();
        }
        subnet.close();
        ibsim.close();
    }
}
