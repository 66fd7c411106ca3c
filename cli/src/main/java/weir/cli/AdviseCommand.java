package weir.cli;

import picocli.CommandLine.Command;

@Command(
        name = "advise",
        description = "Says what to change. Weir never applies a change itself.",
        subcommands = {AdviseRoutesCommand.class, RemediesCommand.class, AdviseUgalCommand.class})
final class AdviseCommand {}
