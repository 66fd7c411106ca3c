package weir.json.operation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.monitor.hosts.HostCheck;

/**
 * The hosts that have trouble, or had some lately.
 *
 * @param current false if a fabric has no sweep for the time, so that the lists may lack hosts
 */
public record HostListsJson(
        List<ListedHostJson> drain,
        List<ListedHostJson> unproven,
        List<ListedHostJson> resume,
        List<ListedHostJson> unknown,
        boolean current,
        List<String> notes) {

    /** @param state the scheduler's, if known */
    public record ListedHostJson(String host, @Nullable String state, String fabric, String reason) {}

    public static HostListsJson of(HostCheck.Lists lists) {
        return new HostListsJson(
                of(lists.drain()),
                of(lists.unproven()),
                of(lists.resume()),
                of(lists.unknown()),
                lists.current(),
                lists.notes());
    }

    private static List<ListedHostJson> of(List<HostCheck.Listed> hosts) {
        return hosts.stream()
                .map(host -> new ListedHostJson(
                        host.name(),
                        host.state(),
                        host.check().fabrics().get(0).fabric().value(),
                        host.check().reason()))
                .toList();
    }
}
