package weir.fabric.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ForwardingTableTest {
    @Test
    void groupsAreTheLastGivenForEachLidInAnyOrder() {
        Random random = new Random(1);
        Map<Integer, List<Integer>> expected = new TreeMap<>();
        ForwardingTable.Builder scattered = new ForwardingTable.Builder();
        for (int entry = 0; entry < 500; entry++) {
            int lid = random.nextInt(1, 300);
            List<Integer> group = random.ints(random.nextInt(3), 1, 4).boxed().toList();
            expected.put(lid, group);
            scattered.group(lid, group);
        }
        ForwardingTable.Builder rising = new ForwardingTable.Builder();
        expected.forEach(rising::group);

        ForwardingTable table = scattered.build();
        assertThat(table).isEqualTo(rising.build()).isEqualTo(table.toBuilder().build());
        assertThat(table).isNotEqualTo(rising.group(7, List.of(9)).build());
        assertThat(table.groupedLids()).containsExactlyElementsOf(expected.keySet());
        for (int lid = 0; lid < 400; lid++) {
            assertThat(table.group(lid)).isEqualTo(expected.getOrDefault(lid, List.of()));
        }
    }

    @Test
    void aGroupNeedsAUnicastLid() {
        assertThatThrownBy(() -> new ForwardingTable.Builder().group(Integer.MAX_VALUE, List.of(1)))
                .hasMessageContaining("LID 2147483647");
    }
}
