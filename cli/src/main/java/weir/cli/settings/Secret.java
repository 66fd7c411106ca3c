package weir.cli.settings;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The settings that are no options, since every user of a host can read a process's arguments. A constant here is all
 * that a new one needs: {@code TOKEN} comes from {@code WEIR_TOKEN}, from the file that {@code WEIR_TOKEN_FILE} names,
 * or from {@code token} or {@code token-file} in the settings file.
 */
public enum Secret {
    DATABASE_PASSWORD,
    MANAGEMENT_KEY,
    OIDC_CLIENT_SECRET,
    TOKEN,
    UFM_TOKEN;

    /** A Slack URL is a secret as a whole. Others carry one as a login or in their query. */
    private static final Pattern IN_ADDRESS = Pattern.compile(
            "(?is)slack=.+|(webhook|alertmanager)=.*(//[^/]*@|\\?).*|(database|ufm\\S*)=.*[?&]\\w*(password|token|key)=.*");

    public Optional<String> read(CommandSpec commandOrMixin) {
        CommandSpec command = commandOrMixin.commandLine().getCommandSpec();
        return Settings.of(command).find(Sections.readBy(command, key()), false, key(), key() + "-file").stream()
                .findFirst()
                .map(setting -> setting.name().equals(key()) ? setting.value() : contents(setting));
    }

    /** @param assignment {@code name=value} */
    static boolean isIn(String assignment) {
        return IN_ADDRESS.matcher(assignment).matches()
                || Stream.of(values()).anyMatch(secret -> assignment.matches(secret.key() + "=.+"));
    }

    private static String contents(Setting naming) {
        List<String> lines = SettingsFile.lines(naming).stream()
                .filter(line -> !line.isEmpty())
                .toList();
        if (lines.size() != 1) {
            throw naming.refusal(naming.path() + " must hold the secret on one line, and nothing else.");
        }
        return lines.get(0);
    }

    private String key() {
        return Setting.nameOf(name());
    }

    static Stream<String> keys() {
        return Stream.of(values()).flatMap(secret -> Stream.of(secret.key(), secret.key() + "-file"));
    }
}
