package weir.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** The text of what lies in {@code deploy/}. */
final class DeployFiles {
    private DeployFiles() {}

    static String read(String file) throws IOException {
        return Files.readString(WeirProcess.ROOT.resolve("deploy").resolve(file));
    }

    /** The first group of each match. */
    static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
