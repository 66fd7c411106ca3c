package weir.cli.remote;

import static weir.cli.output.Terminal.column;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;

@Command(
        name = "manager",
        sortOptions = false,
        description = "Asks a running Weir for the master subnet manager, its standbys, the routing engine, the SHARP"
                + " aggregation nodes, and the last week's failovers.",
        footer = {"%nExamples:", "  weir manager", "  weir manager --from -30d", "  weir manager --to -2h"})
public final class ManagerCommand implements Callable<Integer> {
    @Mixin
    private RunningWeir weir;

    @Mixin
    private FabricChoice fabric;

    @Mixin
    private PeriodChoice period;

    @Mixin
    private Terminal terminal;

    @Override
    public Integer call() throws IOException, InterruptedException {
        String path = fabric.path(weir) + "/subnet-manager";
        ObjectNode answer = (ObjectNode) weir.get(path, "to", period.to());
        answer.set("events", weir.get(path + "/events", "from", period.from(), "to", period.to()));
        terminal.result(answer, text -> print(answer, text));
        return ExitStatus.DONE;
    }

    private static void print(JsonNode answer, Terminal text) {
        text.line(answer.path("sentence").asText());
        text.line("Routing engine: " + engine(answer.path("engine")) + ".");
        int present = answer.at("/aggregationNodes/present").asInt();
        int gone = answer.at("/aggregationNodes/gone").asInt();
        if (present + gone > 0) {
            text.line("SHARP aggregation nodes: " + present + " present, " + gone + " gone.");
        }
        answer.path("faults").forEach(fault -> text.line(cell(fault, "severity") + ": " + cell(fault, "sentence")));
        text.table(
                "Subnet managers",
                answer.path("managers").valueStream(),
                column("node", manager -> cell(manager, "name")),
                column("state", manager -> cell(manager, "role")),
                column("priority", manager -> cell(manager, "priority")),
                column("LID", manager -> cell(manager, "lid")),
                column("port GUID", manager -> cell(manager, "portGuid")),
                column("activity count", manager -> cell(manager, "activityCount")));
        text.table(
                "Events",
                answer.path("events").valueStream(),
                column("from", event -> time(event, "start")),
                column("until", event -> time(event, "end")),
                column("kind", event -> cell(event, "kind")),
                column("what", event -> cell(event, "sentence")));
    }

    private static String engine(JsonNode engine) {
        String configured =
                engine.path("configured").valueStream().map(JsonNode::asText).collect(Collectors.joining(","));
        String inForce = engine.path("inForce").asText("unknown");
        return inForce
                + (configured.isEmpty() || configured.equals(inForce) ? "" : " (configured: " + configured + ")");
    }

    private static String time(JsonNode event, String field) {
        return event.hasNonNull(field)
                ? Instant.parse(cell(event, field))
                        .truncatedTo(ChronoUnit.SECONDS)
                        .toString()
                : "-";
    }

    private static String cell(JsonNode row, String field) {
        return row.path(field).asText("-");
    }
}
