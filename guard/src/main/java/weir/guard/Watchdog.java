package weir.guard;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import weir.ingest.managers.OpenSmProcess;

/**
 * A shell in a session of its own, which hands the fabric back to OpenSM's next engine unless it keeps hearing that the
 * tables are right. So a guard that is killed, frozen or merely too slow does no harm.
 */
final class Watchdog implements AutoCloseable {
    /** Each line holds the ids of OpenSM's processes. A time-out has a status above 128, and the end has 1. */
    private static final String SCRIPT = """
            trap '' HUP INT TERM
            while :; do
              read -r -t "$3" heard && ids=$heard && continue
              status=$?
              if [[ $(readlink -- "$1") == "$2" ]] && rm -- "$1"; then
                for id in $ids; do [[ $(cat "/proc/$id/comm") != opensm ]] || kill -HUP "$id"; done
              fi
              ((status > 128)) || exit 0
            done
            """;

    private final ProcessBuilder shell;
    private Process process;

    Watchdog(TableFile file, Duration patience) throws IOException {
        shell = new ProcessBuilder(
                        "setsid",
                        "bash",
                        "-c",
                        SCRIPT,
                        "weir-watchdog",
                        file.path().toString(),
                        file.linkTarget().toString(),
                        Double.toString(patience.toMillis() / 1000.0))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        shell.environment().remove("LD_PRELOAD");
        process = shell.start();
    }

    /** The tables are right, as of now. */
    synchronized void reassure(List<OpenSmProcess> openSms) throws IOException {
        if (!process.isAlive()) {
            process = shell.start();
        }
        String line = openSms.stream().map(openSm -> " " + openSm.pid()).collect(Collectors.joining("", "", "\n"));
        process.getOutputStream().write(line.getBytes(StandardCharsets.US_ASCII));
        process.getOutputStream().flush();
    }

    /** Has it act now. */
    synchronized void trip(List<OpenSmProcess> openSms) throws IOException {
        reassure(openSms);
        close();
        process.onExit().join();
    }

    @Override
    public synchronized void close() throws IOException {
        process.getOutputStream().close();
    }
}
