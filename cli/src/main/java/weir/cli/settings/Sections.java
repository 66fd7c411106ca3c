package weir.cli.settings;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Which names each section may have, as picocli's model of the commands gives them, and who reads which section. */
final class Sections {
    /** The lines above the first heading. */
    static final String TOP = "";

    static final String ENVIRONMENT = "$";

    private final Map<String, Set<String>> names = new TreeMap<>();
    private @Nullable Supplier<CommandSpec> unread;

    /** @param whole is slow, and is asked only about what the commands of {@code root} do not have */
    Sections(CommandSpec root, Supplier<CommandSpec> whole) {
        unread = whole;
        read(root);
    }

    private void read(CommandSpec root) {
        commands(root)
                .forEach(command -> names.put(
                        section(command),
                        Stream.concat(options(command).map(Sections::name), Secret.keys())
                                .filter(name -> !name.equals("config"))
                                .collect(Collectors.toSet())));
        // The top takes what describes the site. What describes one run, such as out, needs a section.
        names.put(
                TOP,
                Stream.concat(
                                Stream.of(TOP, "serve", "write")
                                        .flatMap(section -> names.getOrDefault(section, Set.of()).stream()),
                                Stream.of("url"))
                        .collect(Collectors.toSet()));
    }

    private Map<String, Set<String>> all() {
        if (unread != null) {
            read(unread.get());
            unread = null;
        }
        return names;
    }

    static Stream<CommandSpec> commands(CommandSpec root) {
        return Stream.concat(
                Stream.of(root), root.subcommands().values().stream().flatMap(sub -> commands(sub.getCommandSpec())));
    }

    static Stream<OptionSpec> options(CommandSpec command) {
        return command.options().stream().filter(option -> !option.usageHelp() && !option.versionHelp());
    }

    static String name(OptionSpec option) {
        return option.longestName().substring(2);
    }

    /** Whether an option is expected to come from the site's settings, so that the command need not say so. */
    static boolean sharesWithTheSite(CommandSpec command, String name) {
        return runsTheSite(command) || name.equals("url");
    }

    /** The sections from which a command takes this name, the strongest first. */
    static List<String> readBy(CommandSpec command, String name) {
        String own = section(command);
        if (runsTheSite(command) && !own.equals("write") && !own.equals("collect")) {
            return List.of(ENVIRONMENT, own, "serve", TOP); // Such as doctor, which must see the site as serve does.
        }
        boolean shared = sharesWithTheSite(command, name) || Secret.keys().anyMatch(name::equals);
        return shared ? List.of(ENVIRONMENT, own, TOP) : List.of(ENVIRONMENT, own);
    }

    boolean isHeading(String section) {
        return !section.equals(TOP) && (names.containsKey(section) || all().containsKey(section));
    }

    boolean allows(String section, String name) {
        return names.getOrDefault(section, Set.of()).contains(name)
                || namesIn(section).contains(name);
    }

    boolean anyAllows(String name) {
        return names.values().stream().anyMatch(some -> some.contains(name))
                || allNames().anyMatch(name::equals);
    }

    List<String> headings() {
        return all().keySet().stream().filter(section -> !section.equals(TOP)).toList();
    }

    Set<String> namesIn(String section) {
        return all().getOrDefault(section, Set.of());
    }

    Stream<String> allNames() {
        return all().values().stream().flatMap(Set::stream);
    }

    /** The words after {@code weir}, such as {@code advise routes}. */
    private static String section(CommandSpec command) {
        return command.qualifiedName().substring(command.root().name().length()).strip();
    }

    /** Whether the command works on a site's data folder, database or Kafka, and not on files or through the API. */
    private static boolean runsTheSite(CommandSpec command) {
        return Stream.of("--data", "--database", "--kafka").anyMatch(command.optionsMap()::containsKey);
    }
}
