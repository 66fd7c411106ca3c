package weir.store.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import weir.store.StoreException;

/** Who the server runs as. PostgreSQL refuses to be root, so root has two ways of being someone else. */
public enum Account {
    /** An ordinary user, as themselves. */
    SELF,
    /** Root in a user namespace, where it has no privileges and another id, but still owns its files. */
    NAMESPACE,
    /** The {@code postgres} account, for where user namespaces are forbidden. */
    POSTGRES;

    /** The account gets its folder as an open descriptor, so it need not be able to enter the folders above. */
    private static final String AS_POSTGRES = "exec 9<\"$PGDATA\" && PGDATA=/proc/self/fd/9 "
            + "exec setpriv --reuid postgres --regid postgres --clear-groups \"$@\"";

    /** The accounts open to this process, best first. */
    public static List<Account> available() throws IOException {
        return isRoot(Path.of("/proc/self")) ? List.of(NAMESPACE, POSTGRES) : List.of(SELF);
    }

    /** The first of the accounts that can run the installation on a cluster below the folder. */
    static Account choose(List<Account> accounts, Installation installation, Path folder)
            throws IOException, InterruptedException {
        List<String> failures = new ArrayList<>();
        for (Account account : accounts) {
            // The folder is not yet the postgres account's, which reaches it another way.
            String script = account == POSTGRES ? "\"$0\" --version" : "cd \"$PGDATA\" && \"$0\" --version";
            Programs.Result trial = Programs.run(
                    account.prepare(folder, List.of("sh", "-c", script, installation.program("postgres"))));
            if (trial.succeeded()) {
                return account;
            }
            failures.add(trial.output());
        }
        throw new StoreException(
                "Cannot run PostgreSQL from " + installation.bin() + ": " + String.join("; ", failures)
                        + ". As root, Weir needs `unshare -U` or an account named postgres.",
                false);
    }

    /** Prepares a program that works on a cluster. It gets its own session, out of reach of the terminal's Ctrl-C. */
    ProcessBuilder prepare(Path cluster, List<String> command) {
        List<String> prefix = switch (this) {
            case SELF -> List.of("setsid");
            case NAMESPACE -> List.of("setsid", "unshare", "-U");
            case POSTGRES -> List.of("setsid", "sh", "-c", AS_POSTGRES, "sh");
        };
        ProcessBuilder builder = Programs.prepare(
                Stream.concat(prefix.stream(), command.stream()).toList());
        builder.environment().put("PGDATA", cluster.toString());
        return builder;
    }

    /** Hands a file or tree to this account, if root last ran it the other way. Another user's stays theirs. */
    void own(Path top) throws IOException {
        if (this == SELF) {
            return;
        }
        String wanted = this == POSTGRES ? "postgres" : "root";
        String current = Files.getOwner(top).getName();
        if (current.equals(wanted)) {
            return;
        }
        if (!isRoot(top) && !current.equals("postgres")) {
            throw new StoreException(top + " belongs to " + current + ". Run Weir as that user.", false);
        }
        UserPrincipal owner =
                top.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(wanted);
        try (Stream<Path> tree = Files.walk(top)) {
            // The top comes last, so an interrupted handover is taken up again.
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.getFileAttributeView(path, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS)
                        .setOwner(owner);
            }
        }
    }

    private static boolean isRoot(Path owned) throws IOException {
        return Files.getAttribute(owned, "unix:uid").equals(0);
    }
}
