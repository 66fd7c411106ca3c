package weir.cli.settings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import weir.formats.UnusableInputException;

/**
 * A command line that adds a flag for each option that only the environment or the settings file gives. Picocli then
 * converts, repeats and requires them as it does any flag. The process's own arguments do not change.
 */
public final class ConfiguredCommandLine extends CommandLine {
    private final Variables variables;
    private final List<Setting> applied = new ArrayList<>();
    private Settings settings;

    public ConfiguredCommandLine(Object command, Map<String, String> environment) {
        super(command);
        variables = new Variables(environment);
        settings = new Settings(getCommandSpec(), variables, SettingsFile.NONE);
    }

    /** The command line of which this command, or mixin, is a part. */
    public static ConfiguredCommandLine of(CommandSpec command) {
        return (ConfiguredCommandLine)
                command.commandLine().getCommandSpec().root().commandLine();
    }

    @Override
    public ParseResult parseArgs(String... args) {
        List<String> arguments = new ArrayList<>(List.of(args));
        Flags flags = Flags.of(getCommandSpec(), arguments);
        if (!flags.askForHelp()) {
            flags.check();
            ExposedSecrets.warnings(arguments).forEach(getErr()::println);
            try {
                settings = read(flags);
                arguments.addAll(flags.start(), missingFrom(flags));
            } catch (UnusableInputException e) {
                throw new ParameterException(flags.command().commandLine(), e.getMessage(), e);
            }
        }
        return super.parseArgs(arguments.toArray(String[]::new));
    }

    /** Says where each setting came from that an error's message names, by its option or by its value. */
    public List<String> originsOf(String message) {
        return applied.stream()
                .filter(setting -> mentions(message, "--" + setting.name()) || mentions(message, setting.value()))
                .map(ConfiguredCommandLine::provenance)
                .distinct()
                .toList();
    }

    private static boolean mentions(String message, String word) {
        return Pattern.compile("(?<![\\w.-])" + Pattern.quote(word) + "(?![\\w-]|\\.\\w)")
                .matcher(message)
                .find();
    }

    Optional<String> secret(Secret secret) {
        return settings.secret(secret);
    }

    private Settings read(Flags flags) {
        Commands commands = new Commands(getCommandSpec());
        variables.check(commands, getErr()::println);
        SettingsFile file = flags.config()
                .or(() -> variables.get(Commands.CONFIG))
                .map(naming -> SettingsFile.read(naming, commands, getErr()::println))
                .orElse(SettingsFile.NONE);
        return new Settings(flags.command(), variables, file);
    }

    private List<String> missingFrom(Flags flags) {
        List<String> arguments = new ArrayList<>();
        applied.clear();
        Commands.options(flags.command()).forEach((name, option) -> {
            if (flags.give(option)) {
                return;
            }
            for (Setting setting : option.isMultiValue()
                    ? settings.get(name)
                    : settings.single(name).stream().toList()) {
                arguments.addAll(asFlag(option, setting));
                applied.add(setting);
                // A variable reaches every command, though it may have been set for serve.
                if (setting.file() == null && !Commands.sharesWithTheSite(flags.command(), name)) {
                    getErr().println("note: " + provenance(setting));
                }
            }
        });
        return arguments;
    }

    private static String provenance(Setting setting) {
        return "--" + setting.name() + " comes from " + setting.origin() + ".";
    }

    private static List<String> asFlag(OptionSpec option, Setting setting) {
        String flag = option.longestName();
        if (option.typeInfo().isBoolean()) {
            return List.of(flag + "=" + isOn(setting));
        }
        if (option.arity().min() > 1) {
            return List.of((flag + " " + setting.value()).split("\\s+", -1));
        }
        boolean path = List.of(option.auxiliaryTypes()).contains(Path.class);
        return List.of(flag + "=" + (path ? setting.path() : setting.value()));
    }

    private static boolean isOn(Setting setting) {
        return switch (setting.value().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw setting.refusal(setting.name() + " is either true or false.");
        };
    }
}
