package weir.cli.settings;

import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import weir.formats.UnusableInputException;

/** A first look at the arguments, before picocli reads their values. */
record Flags(List<String> words) {
    boolean askForHelp() {
        return names().anyMatch(List.of("-h", "--help", "-V", "--version")::contains);
    }

    boolean name(OptionSpec option) {
        return names().anyMatch(List.of(option.names())::contains);
    }

    Stream<String> valuesOf(String name) {
        return joined().filter(flag -> flag.startsWith(name + "=")).map(flag -> flag.substring(name.length() + 1));
    }

    Flags upToSubcommand(CommandSpec command) {
        int end = 0;
        while (end < words.size() && !command.subcommands().containsKey(words.get(end))) {
            OptionSpec option = command.optionsMap().get(words.get(end));
            end += 1 + (option == null ? 0 : option.arity().min());
        }
        return new Flags(words.subList(0, Math.min(end, words.size())));
    }

    /** Picocli would report a misspelt option as a missing one, and would show its value, which may be a secret. */
    void check(CommandSpec command) {
        String first = words.isEmpty() ? "-" : words.get(0);
        if (!first.startsWith("-") && !command.subcommands().isEmpty()) {
            throw new UnusableInputException("Unknown command: '" + first + "'."
                    + Spelling.suggestion(first, command.subcommands().keySet(), meant -> meant));
        }
        List<String> known = Sections.options(command).map(Sections::name).toList();
        for (String flag : names().filter(word -> word.startsWith("--")).toList()) {
            String name = flag.substring(2);
            if (!command.optionsMap().containsKey(flag)) {
                throw new UnusableInputException("Unknown option: '" + flag + "'."
                        + (Secret.keys().anyMatch(name::equals)
                                ? " A secret comes from " + Variables.variable(name) + " or the settings file."
                                : Spelling.suggestion(name, known, meant -> "--" + meant)));
            }
        }
    }

    void warnOfSecrets(PrintWriter err) {
        joined().filter(flag -> flag.startsWith("--") && Secret.isIn(flag.substring(2)))
                .map(flag -> flag.substring(2, flag.indexOf('=')))
                .distinct()
                .forEach(name -> err.println("warning: other users of this host can read the secret in --" + name
                        + ". Give it in " + Variables.variable(name) + " or the settings file."));
    }

    private Stream<String> names() {
        return joined().map(flag -> flag.split("=", 2)[0]);
    }

    /** Each word as {@code name=value}, whether its value is attached or follows. */
    private Stream<String> joined() {
        return IntStream.range(0, words.contains("--") ? words.indexOf("--") : words.size())
                .mapToObj(i -> words.get(i).contains("=") || i + 1 == words.size()
                        ? words.get(i)
                        : words.get(i) + "=" + words.get(i + 1));
    }
}
