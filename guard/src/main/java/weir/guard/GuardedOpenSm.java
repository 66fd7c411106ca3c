package weir.guard;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import weir.ingest.managers.OpenSmProcess;

/** What a guard asks of a running OpenSM. */
public final class GuardedOpenSm {
    private GuardedOpenSm() {}

    /** Starts a heavy sweep, in which a master reads its table file or finds it gone. A standby does nothing. */
    static void hangUp(OpenSmProcess openSm) throws IOException {
        new ProcessBuilder("sh", "-c", "kill -HUP " + openSm.pid())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .onExit()
                .join();
    }

    /** Why tables cannot be guarded with it. */
    public static Optional<String> unfitness(OpenSmProcess openSm) {
        String who = "OpenSM (process " + openSm.pid() + ") ";
        List<String> engines = openSm.engines();
        if (openSm.contained()) {
            return Optional.of(who + "runs in a container. Start the guard in that container too.");
        }
        if (engines.indexOf("file") != 0 || openSm.lftsFile() == null) {
            return Optional.of(who + "does not read a table file first. Set 'routing_engine file,"
                    + engines.stream()
                            .filter(name -> !name.equals("file"))
                            .findFirst()
                            .orElse("minhop")
                    + "' and 'lfts_file' in opensm.conf, and restart it.");
        }
        if (engines.equals(List.of("file", "no_fallback"))) {
            return Optional.of(who + "has no engine that could take over. Name one after 'file', and restart it.");
        }
        if (openSm.cachesRoutes()) {
            return Optional.of(who + "caches its routes, so it would neither load tables nor give them up when told."
                    + " Set 'use_ucast_cache FALSE', leave out -A, and restart it.");
        }
        if (openSm.editedSinceStart()) {
            // Were its cache still on, one failure under the guard's tables would cut hosts off until a restart.
            return Optional.of(who + "started before its settings file was last changed, so it may run with other"
                    + " settings. Restart it.");
        }
        return Optional.empty();
    }
}
