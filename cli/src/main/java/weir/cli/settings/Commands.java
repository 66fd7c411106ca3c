package weir.cli.settings;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The sections and names that settings may have, as picocli's model of the commands gives them. */
final class Commands {
    /** The section of the lines above the first heading. */
    static final String TOP = "";

    static final String CONFIG = "config";

    private static final String SERVE = "serve";
    private static final String WRITE = "write";
    private static final Set<String> ROLES = Set.of(SERVE, WRITE, "collect");
    private static final Set<String> SITE_OPTIONS = Set.of("data", "database", "kafka");
    private static final String SERVER_ADDRESS = "url";

    private final Map<String, CommandSpec> bySection = new TreeMap<>();

    Commands(CommandSpec root) {
        tree(root).skip(1).forEach(command -> bySection.put(section(command), command));
    }

    private static Stream<CommandSpec> tree(CommandSpec command) {
        return Stream.concat(
                Stream.of(command), command.subcommands().values().stream().flatMap(sub -> tree(sub.getCommandSpec())));
    }

    /** The words after {@code weir}, such as {@code advise routes}. */
    static String section(CommandSpec command) {
        return command.qualifiedName().substring(command.root().name().length()).strip();
    }

    /** The options that a setting can give, by name. */
    static Map<String, OptionSpec> options(CommandSpec command) {
        return command.options().stream()
                .filter(option -> !option.usageHelp() && !option.versionHelp())
                .filter(option -> !name(option).equals(CONFIG))
                .collect(Collectors.toMap(Commands::name, option -> option, (a, b) -> a, TreeMap::new));
    }

    private static String name(OptionSpec option) {
        return option.longestName().replaceFirst("^-+", "");
    }

    /** Whether the command works on a site's data folder, database or Kafka, and not on files or through the API. */
    static boolean runsTheSite(CommandSpec command) {
        return options(command).keySet().stream().anyMatch(SITE_OPTIONS::contains);
    }

    /** Whether an option is expected to come from the site's settings, so that the command need not say so. */
    static boolean sharesWithTheSite(CommandSpec command, String name) {
        return runsTheSite(command) || name.equals(SERVER_ADDRESS);
    }

    /** The sections from which a command takes this name, the strongest first. */
    static List<String> sectionsRead(CommandSpec command, String name) {
        String own = section(command);
        if (runsTheSite(command) && !ROLES.contains(own)) {
            return List.of(own, SERVE, TOP); // Such as doctor, which must see the site as serve does.
        }
        boolean shared = sharesWithTheSite(command, name) || Secret.keys().anyMatch(name::equals);
        return shared ? List.of(own, TOP) : List.of(own);
    }

    Set<String> sections() {
        return bySection.keySet();
    }

    /** The top takes what describes the site. What describes one run, such as {@code out}, needs a section. */
    Set<String> namesIn(String section) {
        if (!section.equals(TOP)) {
            return namesOf(List.of(section));
        }
        Set<String> names = namesOf(List.of(SERVE, WRITE));
        names.add(SERVER_ADDRESS);
        return names;
    }

    Set<String> allNames() {
        return namesOf(sections());
    }

    List<String> sectionsWith(String name) {
        return sections().stream()
                .filter(section -> namesIn(section).contains(name))
                .toList();
    }

    private Set<String> namesOf(Collection<String> sections) {
        Stream<String> options = bySection.entrySet().stream()
                .filter(entry -> sections.contains(entry.getKey()))
                .flatMap(entry -> options(entry.getValue()).keySet().stream());
        return Stream.concat(options, Secret.keys()).collect(Collectors.toCollection(TreeSet::new));
    }
}
