package weir.cli.advice;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;
import weir.advisor.AdviceException;
import weir.advisor.remedies.WhatIf;
import weir.analytics.report.Report;
import weir.cli.input.AnalysisOptions;
import weir.cli.input.FabricOptions;
import weir.cli.input.Inputs;
import weir.cli.input.RecordingOptions;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.fabric.PortId;
import weir.formats.UnusableInputException;
import weir.json.advice.RemediesJson;
import weir.json.advice.WhatIfJson;
import weir.monitor.query.Recording;

@Command(
        name = "remedies",
        sortOptions = false,
        modelTransformer = RecordingOptions.OptionalCounters.class,
        description = "Says which link to take out, host to drain, job to move and cable to repair. It runs nothing.",
        footer = {
            "%nExamples:",
            "  weir advise remedies --topology ibnetdiscover.txt --counters sweeps/ --routes fts.txt --jobs squeue.txt",
            "  weir advise remedies --topology ibnetdiscover.txt --without 0x0c42a10300001000/17"
        })
final class RemediesCommand implements Callable<Integer> {
    @Mixin
    private RecordingOptions files;

    @Option(
            names = "--without",
            paramLabel = "GUID[/PORT]",
            converter = Place.class,
            description = "Tell instead what the loss of this switch, or of the cable at this port, would do.")
    private @Nullable PortId without;

    @Mixin
    private FabricOptions fabric;

    @Mixin
    private AnalysisOptions analysis;

    @Mixin
    private Terminal terminal;

    static final class Place implements ITypeConverter<PortId> {
        @Override
        public PortId convert(String text) {
            try {
                return PortId.parse(text.contains("/") ? text : text + "/0");
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(
                        "'" + text + "' is not a node's GUID, or a GUID and a port as in 0x0c42a10300001000/17");
            }
        }
    }

    @Override
    public Integer call() throws IOException {
        Recording recording = files.read(terminal).with(analysis.settings(fabric, terminal));
        if (files.hasCounters()) {
            new Inputs(terminal).caution(recording);
        }
        Report report = recording.report();
        if (without == null) {
            RemediesJson json = RemediesJson.of(report);
            terminal.result(json, text -> RemediesText.write(json, text));
            return ExitStatus.DONE;
        }
        try {
            WhatIfJson json = WhatIfJson.of(WhatIf.of(
                    report.diagnosis(), report.routingMode(), report.settings().hostRule(), without));
            terminal.result(json, text -> RemediesText.write(json, text));
            return ExitStatus.DONE;
        } catch (AdviceException e) {
            throw new UnusableInputException(String.valueOf(e.getMessage()));
        }
    }
}
