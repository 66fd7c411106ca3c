package weir.monitor.advice;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;

class TablesDigestTest {
    private static ForwardingTable.Builder table(int first, int second) {
        return new ForwardingTable.Builder().route(1, first).route(2, second);
    }

    private static ForwardingTables of(ForwardingTable.Builder table) {
        return new ForwardingTables(Map.of(new Guid(1), table.build()));
    }

    @Test
    void tellsApartTablesWithOneHashCode() {
        ForwardingTables one = of(table(1, 32));
        ForwardingTables other = of(table(2, 1));
        assertThat(one).hasSameHashCodeAs(other);
        assertThat(TablesDigest.of(one))
                .isEqualTo(TablesDigest.of(of(table(1, 32))))
                .isNotEqualTo(TablesDigest.of(other))
                .isNotEqualTo(TablesDigest.of(of(table(1, 32).group(1, List.of(1, 2)))));
    }
}
