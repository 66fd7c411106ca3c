package weir.cli.advice;

import picocli.CommandLine.Command;

@Command(
        name = "advise",
        description = "Says what to change. It changes nothing itself.",
        footer = {
            "%nExamples:",
            "  weir advise routes --topology ibnetdiscover.txt --out new.lfts",
            "  weir advise remedies --topology ibnetdiscover.txt --counters sweeps/"
        },
        subcommands = {AdviseRoutesCommand.class, RemediesCommand.class, AdviseUgalCommand.class})
public final class AdviseCommand {}
