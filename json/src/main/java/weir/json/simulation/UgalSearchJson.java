package weir.json.simulation;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.json.Json;
import weir.json.advice.UgalAdviceJson;
import weir.monitor.limits.Task;
import weir.monitor.simulation.UgalSearch;
import weir.monitor.simulation.UgalSearch.TrafficBasis;

/**
 * A search for UGAL advice.
 *
 * @param fabric null for a generated network
 * @param traffic the pattern; null for a fabric's own traffic
 * @param demandFit how much of the links' load an estimated demand explains, from 0 to 1
 * @param load the busiest terminal's flits a cycle
 * @param advice null until the search is done
 */
public record UgalSearchJson(
        TaskJson task,
        String network,
        @Nullable String fabric,
        TrafficBasis basis,
        @Nullable String traffic,
        @Nullable Double demandFit,
        double load,
        @Nullable UgalAdviceJson advice) {
    public static UgalSearchJson of(Task<UgalSearch> task) {
        UgalSearch search = task.job();
        return new UgalSearchJson(
                TaskJson.of(task),
                search.subject().shape().name(),
                Objects.toString(search.order().scene().fabric(), null),
                search.subject().basis(),
                search.order().traffic(),
                Json.figure(search.subject().fit()),
                OutcomeJson.rate(search.request().load()),
                search.advice().map(UgalAdviceJson::of).orElse(null));
    }
}
