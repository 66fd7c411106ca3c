package weir.cli;

import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Prints the script that completes commands and options in bash and zsh.",
        footer = {
            "%nExamples:",
            "  weir completion > ~/.local/share/bash-completion/completions/weir",
            "  source <(weir completion)"
        })
final class CompletionCommand implements Runnable {
    /** Picocli offers an enum's constants in capitals, and people type them in lower case. */
    private static final Pattern VALUES = Pattern.compile("(?<=_option_args=\\()[^)]*");

    @Spec
    private CommandSpec command;

    @Override
    public void run() {
        CommandSpec weir = command.root();
        String script = AutoComplete.bash(weir.name(), weir.commandLine());
        command.commandLine().getOut().println(VALUES.matcher(script).replaceAll(CompletionCommand::lowerCase));
    }

    private static String lowerCase(MatchResult values) {
        return Matcher.quoteReplacement(values.group().toLowerCase(Locale.ROOT));
    }
}
