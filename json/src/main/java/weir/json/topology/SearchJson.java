package weir.json.topology;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.analytics.search.Search;
import weir.fabric.jobs.Job;
import weir.fabric.topology.Node;

/** @param hits the best of {@code count} */
public record SearchJson(int count, List<SearchHitJson> hits) {
    /**
     * Either a node or a job.
     *
     * @param address the GUID or LID that matched, in words
     */
    public record SearchHitJson(
            @Nullable NodeJson node,
            @Nullable String job,
            String name,
            @Nullable String address) {
        static SearchHitJson of(Search.Hit hit) {
            Node node = hit.node();
            if (node != null) {
                return new SearchHitJson(NodeJson.of(node), null, node.displayName(), hit.address());
            }
            Job job = Objects.requireNonNull(hit.job());
            return new SearchHitJson(null, job.id(), job.name(), null);
        }
    }

    public static SearchJson of(List<Search.Hit> hits, int limit) {
        return new SearchJson(
                hits.size(), hits.stream().limit(limit).map(SearchHitJson::of).toList());
    }
}
