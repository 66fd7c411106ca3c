package weir.cli.simulation;

import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import weir.cli.output.Terminal;
import weir.json.simulation.DeadlockJson;
import weir.simulator.flit.DeadlockException;

/** Shows the cycle of a deadlock that ended any simulating command, in the names of that command's network. */
public final class DeadlockReport {
    private DeadlockReport() {}

    public static void print(DeadlockException deadlock, CommandSpec command) throws IOException {
        DeadlockJson json = DeadlockJson.of(
                deadlock,
                mixin(command, NetworkOptions.class)
                        .flatMap(NetworkOptions::built)
                        .orElse(null));
        Terminal terminal = mixin(command, Terminal.class).orElseGet(() -> Terminal.of(command));
        terminal.note("weir: deadlock, noticed in cycle " + json.noticedAt()
                + ". Each of these channels waits for the next, and the last for the first:");
        for (DeadlockJson.WaitJson wait : json.cycle()) {
            terminal.note("  " + wait.from() + (wait.port() == null ? "" : " port " + wait.port()) + " to " + wait.to()
                    + ", VC " + wait.vc() + (wait.guid() == null ? "" : " (leaves " + wait.guid() + ")"));
        }
        terminal.result(json, text -> {});
    }

    private static <T> Optional<T> mixin(CommandSpec command, Class<T> type) {
        return command.mixins().values().stream()
                .map(CommandSpec::userObject)
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }
}
