package weir.fabric.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import weir.fabric.Guid;

class GuidIndexTest {
    @Test
    void agreesWithAMapAtEverySize() {
        Random random = new Random(1);
        for (int count = 0; count <= 130; count++) {
            GuidIndex index = new GuidIndex(count);
            Map<Guid, Integer> expected = new HashMap<>();
            for (int node = 0; node < count; node++) {
                Guid guid = someGuid(random);
                assertThat(index.add(guid, node)).isEqualTo(expected.putIfAbsent(guid, node) == null);
            }
            for (int probe = 0; probe < 300; probe++) {
                Guid guid = someGuid(random);
                assertThat(index.find(guid)).isEqualTo(expected.getOrDefault(guid, Topology.ABSENT));
            }
        }
    }

    private static Guid someGuid(Random random) {
        return new Guid(random.nextLong(-50, 50) << (random.nextBoolean() ? 0 : 56));
    }
}
