package weir.ingest.host;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;
import java.util.Optional;

/** The host's name, and the accounts that Weir trusts there: its own, root, and the members of its group. */
public final class LocalHost {
    private static final Path SELF = Path.of("/proc/self");

    private LocalHost() {}

    /** The kernel's, which unlike Java's needs no name service. */
    public static String name() throws IOException {
        return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    }

    /** The group that this process runs under, unless it may be one that everybody is in, such as {@code users}. */
    public static Optional<GroupPrincipal> weirsGroup() throws IOException {
        PosixFileAttributes self = Files.readAttributes(SELF, PosixFileAttributes.class);
        return Optional.of(self.group())
                .filter(group -> isWeirs(group.getName(), self.owner().getName()));
    }

    /** A group without a name goes by its number, which says nothing of who is in it. */
    static boolean isWeirs(String group, String account) {
        return group.equals("weir") || (group.equals(account) && !group.matches("\\d+"));
    }

    /** The account's name, if Weir trusts it. */
    public static Optional<String> trustedAccount(int uid) throws IOException {
        if (Files.getAttribute(SELF, "unix:uid").equals(uid)) {
            return Optional.of(Files.getOwner(SELF).getName());
        }
        if (uid == 0) {
            return Optional.of("root");
        }
        String gid = Files.getAttribute(SELF, "unix:gid").toString();
        boolean member = weirsGroup().isPresent()
                && List.of(id("-G", uid).split(" ", -1)).contains(gid);
        return member ? Optional.of(id("-un", uid)) : Optional.empty();
    }

    /** Unlike /etc/group, id knows the accounts of LDAP too. The plus keeps it from taking the number for a name. */
    private static String id(String what, int uid) throws IOException {
        Process id = new ProcessBuilder("timeout", "10", "id", what, "+" + Integer.toUnsignedString(uid))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        return new String(id.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    }
}
