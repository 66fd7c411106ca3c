package weir.cli.settings;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the flags whose addresses hold a secret, which every user of the host can then read. */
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
}
