package weir.cli.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * A first look at the arguments, before picocli reads their values.
 *
 * @param start where the arguments of the innermost command begin
 * @param given the options that the arguments name
 */
record Flags(CommandSpec command, int start, List<Flag> given) {
    private static final Set<String> HELP = Set.of("-h", "--help", "-V", "--version");

    record Flag(CommandSpec command, String name, Optional<String> value) {}

    static Flags of(CommandSpec root, List<String> arguments) {
        CommandSpec command = root;
        int start = 0;
        List<Flag> given = new ArrayList<>();
        for (int at = 0; at < arguments.size() && !arguments.get(at).equals("--"); at++) {
            String word = arguments.get(at);
            CommandLine inner = command.subcommands().get(word);
            if (inner != null) {
                command = inner.getCommandSpec();
                start = at + 1;
            } else if (word.startsWith("--") || HELP.contains(word)) {
                String[] parts = word.split("=", 2);
                Optional<String> value = Stream.of(parts).skip(1).findFirst();
                OptionSpec option = command.optionsMap().get(word);
                boolean takesNext = option != null
                        && option.arity().min() > 0
                        && at + 1 < arguments.size()
                        && !arguments.get(at + 1).startsWith("--");
                given.add(new Flag(command, parts[0], takesNext ? Optional.of(arguments.get(++at)) : value));
            } else if (command.positionalParameters().isEmpty()
                    && !command.subcommands().isEmpty()
                    && at == start
                    && !word.startsWith("-")) {
                throw new ParameterException(
                        command.commandLine(),
                        "Unknown command: '" + word + "'."
                                + Spelling.suggestion(Spelling.nearest(
                                        word, command.subcommands().keySet())));
            }
        }
        return new Flags(command, start, given);
    }

    boolean askForHelp() {
        return given.stream().anyMatch(flag -> HELP.contains(flag.name()));
    }

    boolean give(OptionSpec option) {
        return given.stream().anyMatch(flag -> List.of(option.names()).contains(flag.name()));
    }

    Optional<Setting> config() {
        return given.stream()
                .filter(flag -> flag.name().equals("--" + Commands.CONFIG))
                .flatMap(flag ->
                        flag.value().map(value -> new Setting(Commands.CONFIG, value, flag.name(), null)).stream())
                .findFirst();
    }

    /** Picocli would report a misspelt option as a missing one, and would show its value, which may be a secret. */
    void check() {
        for (Flag flag : given) {
            Set<String> known = flag.command().optionsMap().keySet();
            if (known.contains(flag.name())
                    || flag.command().negatedOptionsMap().containsKey(flag.name())) {
                continue;
            }
            String name = flag.name().substring(2);
            List<String> names = known.stream()
                    .filter(option -> option.startsWith("--"))
                    .map(option -> option.substring(2))
                    .toList();
            String advice = Secret.keys().anyMatch(name::equals)
                    ? " A secret comes from " + Variables.variable(name) + " or the settings file."
                    : Spelling.suggestion(Spelling.nearest(name, names).map(meant -> "--" + meant));
            throw new ParameterException(
                    flag.command().commandLine(), "Unknown option: '" + flag.name() + "'." + advice);
        }
    }
}
