package weir.cli.settings;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** What the environment and the file say to one command. */
record Settings(CommandSpec command, Variables variables, SettingsFile file) {
    /** The values from the strongest place that has any of these names. An empty one there restores the default. */
    List<Setting> get(String... names) {
        List<Setting> set =
                Stream.of(names).flatMap(name -> variables.get(name).stream()).toList();
        Stream<List<Setting>> written = Commands.sectionsRead(command, names[0]).stream()
                .map(section -> Stream.of(names)
                        .flatMap(name -> file.get(section, name).stream())
                        .toList());
        return Stream.concat(Stream.of(set), written)
                .filter(found -> !found.isEmpty())
                .limit(1)
                .flatMap(List::stream)
                .filter(setting -> !setting.value().isEmpty())
                .toList();
    }

    Optional<Setting> single(String... names) {
        List<Setting> found = get(names);
        if (found.size() > 1) {
            throw found.get(1)
                    .refusal(names[0] + " takes one value, and " + found.get(0).origin() + " gives one too.");
        }
        return found.stream().findFirst();
    }

    Optional<String> secret(Secret secret) {
        return single(secret.key(), secret.fileKey())
                .map(setting -> setting.name().equals(secret.key()) ? setting.value() : contents(setting));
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
}
