package weir.cli.operation;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.analytics.Wording;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.formats.UnusableInputException;
import weir.json.operation.SessionJson.LoginJson;
import weir.json.operation.TokenJson;
import weir.monitor.RefusedException;
import weir.monitor.access.Logins;
import weir.monitor.serve.OpenDatabase;
import weir.store.AccessRole;
import weir.store.AuditTable;
import weir.store.Login;
import weir.store.Store;

/** Works on the database itself, so whoever can read the data folder needs no token to make the first. */
@Command(
        name = "token",
        description = "Creates, lists and revokes the tokens that log in to Weir. Run it on Weir's host.",
        subcommands = {
            TokenCommand.Create.class,
            TokenCommand.Listing.class,
            TokenCommand.Revoke.class,
            TokenCommand.Sessions.class
        },
        footer = {"%nExamples:", "  weir token create alice --role admin", "  weir token revoke alice"})
public final class TokenCommand {
    private TokenCommand() {}

    private abstract static class OnDatabase implements Callable<Integer> {
        static final Login ACCOUNT =
                new Login(System.getProperty("user.name"), AccessRole.ADMIN, Login.Via.COMMAND, null);

        @Mixin
        Terminal terminal;

        @Mixin
        private StorageOptions storage;

        abstract void run(Logins logins, AuditTable audit) throws IOException;

        @Override
        public Integer call() throws IOException {
            try (OpenDatabase database = OpenDatabase.of(storage.dataFolder(), storage.database());
                    Store store = Store.open(database.settings())) {
                run(new Logins(store, InstantSource.system()), new AuditTable(store));
                return ExitStatus.DONE;
            } catch (RefusedException e) {
                throw new UnusableInputException(String.valueOf(e.getMessage()));
            }
        }
    }

    @Command(
            name = "create",
            sortOptions = false,
            description = "Prints a new token, this once. Weir keeps only its digest.",
            footer = {
                "%nExamples:",
                "  weir token create alice --role admin",
                "  weir token create prometheus --role viewer --expires 365d > weir.token"
            })
    static final class Create extends OnDatabase {
        @Parameters(paramLabel = "NAME", description = "Whose it is. The audit log shows this name.")
        private String name;

        @Option(
                names = "--role",
                paramLabel = "ROLE",
                defaultValue = "viewer",
                description = "viewer, operator or admin (default: viewer).")
        private AccessRole role;

        @Option(names = "--expires", paramLabel = "D", description = "How long it lasts, as 90d (default: for ever).")
        private @Nullable Duration life;

        @Override
        void run(Logins logins, AuditTable audit) throws IOException {
            long entry = audit.begin(ACCOUNT, null, "weir token create");
            TokenJson.IssuedTokenJson issued = TokenJson.IssuedTokenJson.of(logins.createToken(
                    name, role, life == null ? null : Instant.now().plus(life), ACCOUNT));
            audit.finish(entry, null, issued.token().describe());
            terminal.note(issued.token().describe() + ". It cannot be shown again.");
            terminal.result(issued, out -> out.line(issued.secret()));
        }
    }

    @Command(
            name = "list",
            description = "Lists the tokens, without their secrets.",
            footer = {"%nExamples:", "  weir token list --data /var/lib/weir"})
    static final class Listing extends OnDatabase {
        @Override
        void run(Logins logins, AuditTable audit) throws IOException {
            List<TokenJson> tokens = logins.tokens().stream().map(TokenJson::of).toList();
            if (tokens.isEmpty()) {
                terminal.note("There are no tokens.");
            }
            terminal.result(
                    tokens,
                    out -> out.table(
                            "Tokens",
                            List.of("name", "role", "created", "by", "expires"),
                            tokens.stream().map(Listing::row).toList()));
        }

        private static List<String> row(TokenJson token) {
            return List.of(
                    token.name(),
                    Wording.word(token.role()),
                    token.created().toString(),
                    token.createdBy(),
                    token.expires() == null ? "never" : token.expires().toString());
        }
    }

    @Command(
            name = "revoke",
            description = "Revokes a token, and ends its sessions and live feeds.",
            footer = {"%nExamples:", "  weir token revoke alice"})
    static final class Revoke extends OnDatabase {
        @Parameters(paramLabel = "NAME", description = "The token's name.")
        private String name;

        record RevokedJson(String revoked) {}

        @Override
        void run(Logins logins, AuditTable audit) throws IOException {
            long entry = audit.begin(ACCOUNT, null, "weir token revoke");
            logins.revokeToken(name);
            audit.finish(entry, null, "Token " + name);
            terminal.result(new RevokedJson(name), out -> out.line("Revoked " + name + "."));
        }
    }

    @Command(
            name = "sessions",
            description = "Lists the single-sign-on sessions.",
            footer = {"%nExamples:", "  weir token sessions --end alice@example.org"})
    static final class Sessions extends OnDatabase {
        @Option(names = "--end", paramLabel = "NAME", description = "First end all of this person's.")
        private @Nullable String end;

        @Override
        void run(Logins logins, AuditTable audit) throws IOException {
            if (end != null) {
                long entry = audit.begin(ACCOUNT, null, "weir token sessions --end");
                logins.endSignOns(end);
                audit.finish(entry, null, "Sessions of " + end);
            }
            List<LoginJson> sessions =
                    logins.signOns().stream().map(LoginJson::of).toList();
            List<List<String>> rows = sessions.stream()
                    .map(it -> List.of(it.name(), Wording.word(it.role()), String.valueOf(it.expires())))
                    .toList();
            terminal.note(Wording.count(rows.size(), "session") + " open.");
            terminal.result(sessions, out -> out.table("Sessions", List.of("name", "role", "expires"), rows));
        }
    }
}
