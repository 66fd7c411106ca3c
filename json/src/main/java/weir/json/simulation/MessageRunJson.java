package weir.json.simulation;

import org.jspecify.annotations.Nullable;
import weir.json.simulation.MessagesJson.MessageSettingsJson;
import weir.monitor.limits.Task;
import weir.monitor.simulation.MessageRun;

/** @param result null until the run is done */
public record MessageRunJson(
        TaskJson task, String network, @Nullable MessagesJson result) {
    public static MessageRunJson of(Task<MessageRun> task) {
        MessageRun run = task.job();
        MessageSettingsJson settings =
                MessageSettingsJson.of(run.cluster(), run.routing(), run.order().operation());
        return new MessageRunJson(
                TaskJson.of(task),
                settings.network(),
                run.result(
                                points -> MessagesJson.of(settings, points),
                                (collective, result) -> MessagesJson.of(settings, collective, result))
                        .orElse(null));
    }
}
