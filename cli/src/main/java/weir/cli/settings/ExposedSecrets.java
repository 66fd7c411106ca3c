package weir.cli.settings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds secrets that every user of the host can read: in the addresses among the flags, or in the settings file. */
final class ExposedSecrets {
    /** A Slack URL is a secret as a whole. Others carry one as a login or in their query. */
    private static final Pattern EXPOSED = Pattern.compile(
            "(?is)--slack=.*|--(webhook|alertmanager)=.*(//[^/]*@|\\?).*|--(database|ufm\\S*)=.*[?&]\\w*(password|token|key)=.*");

    private ExposedSecrets() {}

    /** @param arguments the process's own, without what settings add */
    static List<String> warnings(List<String> arguments) {
        return IntStream.range(0, arguments.size())
                .mapToObj(i -> arguments.get(i).contains("=") || i + 1 == arguments.size()
                        ? arguments.get(i)
                        : arguments.get(i) + "=" + arguments.get(i + 1))
                .filter(flag -> EXPOSED.matcher(flag).matches())
                .map(flag -> flag.substring(2, flag.indexOf('=')))
                .distinct()
                .map(name -> "warning: other users of this host can read the secret in --" + name + ". Give it in "
                        + Variables.variable(name) + " or the settings file.")
                .toList();
    }

    static Optional<String> warning(Path file, Stream<Setting> settings) {
        return settings.filter(ExposedSecrets::holdsSecret)
                .findFirst()
                .filter(secret -> isReadableByAll(file))
                .map(secret -> "warning: other users of this host can read the secret in " + secret.origin()
                        + ". Run: chmod o-r " + file);
    }

    private static boolean holdsSecret(Setting setting) {
        return !setting.value().isEmpty()
                && (Stream.of(Secret.values()).anyMatch(secret -> secret.key().equals(setting.name()))
                        || EXPOSED.matcher("--" + setting.name() + "=" + setting.value())
                                .matches());
    }

    private static boolean isReadableByAll(Path file) {
        try {
            return Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ);
        } catch (IOException | UnsupportedOperationException unknown) {
            return false;
        }
    }
}
