package weir.cli.settings;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import weir.formats.UnusableInputException;

/**
 * Picocli calls this before it parses a command, and gets a flag for each option that only a variable or the settings
 * file gives. Its default provider would not do: that gives an option one value, and expands {@code ${...}} in it.
 */
public final class Settings implements IParameterPreprocessor {
    private final Map<String, String> environment;
    private final Sections sections;
    private final List<Setting> all = new ArrayList<>();
    private final List<Setting> applied = new ArrayList<>();
    private Flags flags = new Flags(List.of());

    private Settings(Map<String, String> environment, Sections sections) {
        this.environment = environment;
        this.sections = sections;
    }

    /** @param whole models every command, of which {@code root} may have only some */
    public static void install(CommandSpec root, Supplier<CommandSpec> whole, Map<String, String> environment) {
        Settings settings = new Settings(environment, new Sections(root, whole));
        Sections.commands(root).forEach(command -> command.preprocessor(settings));
    }

    public static Settings of(CommandSpec command) {
        return (Settings) command.root().preprocessor();
    }

    @Override
    @SuppressWarnings("JdkObsolete") // Picocli's choice.
    public boolean preprocess(
            Stack<String> rest, CommandSpec command, @Nullable ArgSpec none, Map<String, Object> info) {
        List<String> words = new ArrayList<>(rest);
        Collections.reverse(words);
        if (command.parent() == null) {
            flags = new Flags(words);
        }
        if (flags.askForHelp()) {
            return false;
        }
        try {
            Flags own = new Flags(words).upToSubcommand(command);
            own.check(command);
            if (own.words().size() == words.size()) {
                PrintWriter err = command.commandLine().getErr();
                flags.warnOfSecrets(err);
                read(err);
                List<String> added = missingFlags(command, own, err);
                Collections.reverse(added);
                rest.addAll(added);
            }
            return false;
        } catch (UnusableInputException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }

    /** Says where each setting came from that an error's message names, by its option or by its value. */
    public Stream<String> originsOf(String message) {
        return applied.stream()
                .filter(setting -> setting.isMentionedIn(message))
                .map(Setting::provenance)
                .distinct();
    }

    private void read(PrintWriter err) {
        all.clear();
        all.addAll(Variables.read(environment, sections, err));
        Optional<Setting> file = flags.valuesOf("--config")
                .map(path -> new Setting(Sections.ENVIRONMENT, "config", path, "--config", null))
                .findFirst()
                .or(() -> find(List.of(Sections.ENVIRONMENT), false, "config").stream()
                        .findFirst());
        file.ifPresent(naming -> all.addAll(SettingsFile.read(naming, sections, err)));
    }

    private List<String> missingFlags(CommandSpec command, Flags given, PrintWriter err) {
        List<String> added = new ArrayList<>();
        for (OptionSpec option : Sections.options(command)
                .filter(it -> !it.inherited() && !given.name(it))
                .toList()) {
            String name = Sections.name(option);
            for (Setting setting : find(Sections.readBy(command, name), option.isMultiValue(), name)) {
                added.addAll(setting.asFlag(option));
                applied.add(setting);
                // A variable reaches every command, though it may have been set for serve.
                if (setting.file() == null && !Sections.sharesWithTheSite(command, name)) {
                    err.println("note: " + setting.provenance());
                }
            }
        }
        return added;
    }

    /** The values from the first section that has any of the names. An empty one there restores the default. */
    List<Setting> find(List<String> readBy, boolean repeats, String... names) {
        List<Setting> found = readBy.stream()
                .map(section -> all.stream()
                        .filter(it ->
                                it.section().equals(section) && List.of(names).contains(it.name()))
                        .toList())
                .filter(settings -> !settings.isEmpty())
                .limit(1)
                .flatMap(List::stream)
                .filter(setting -> !setting.value().isEmpty())
                .toList();
        if (found.size() > 1 && !repeats) {
            throw found.get(1)
                    .refusal(names[0] + " takes one value, and " + found.get(0).origin() + " gives one too.");
        }
        return found;
    }
}
