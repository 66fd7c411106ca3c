package weir.server;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import weir.monitor.serve.Monitor;
import weir.server.access.AccessSettings;

/** Boots Quarkus around a monitor that is already running. Once in a process. */
public final class WebServer {
    private static volatile @Nullable Launch launch;

    private record Launch(Monitor monitor, AccessSettings access, Runnable onReady) {}

    private WebServer() {}

    /** Serves until the process is told to end, and returns its exit status. */
    public static int run(Monitor monitor, AccessSettings access, Runnable onReady) {
        launch = new Launch(monitor, access, onReady);
        access.quarkusProperties().forEach(System::setProperty);
        AtomicInteger status = new AtomicInteger();
        Quarkus.run(Application.class, (code, failure) -> status.set(code));
        return status.get();
    }

    private static Launch launch() {
        return Objects.requireNonNull(launch, "Quarkus was started without WebServer.run");
    }

    /** What Quarkus runs once it listens, and where its beans get the monitor. */
    @Singleton
    public static final class Application implements QuarkusApplication {
        @Produces
        @Singleton
        Monitor monitor() {
            return launch().monitor();
        }

        @Produces
        @Singleton
        AccessSettings access() {
            return launch().access();
        }

        @Override
        public int run(String... args) {
            launch().onReady().run();
            Quarkus.waitForExit();
            return 0;
        }
    }
}
