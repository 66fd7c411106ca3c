package weir.simulator.study;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import weir.fabric.tpr.RegionBounds;

class BoundSearchTest {
    @Test
    void descendsToTheCheapestBoundsEvenPastAPartner() {
        RegionBounds found = BoundSearch.descend(bounds -> 1
                + Math.abs(bounds.lowLocal() - 0.8)
                + Math.abs(bounds.highLocal() - 1.35)
                + Math.abs(bounds.lowGlobal() - 0.65)
                + Math.abs(bounds.highGlobal() - 0.65));

        assertThat(found).isEqualTo(new RegionBounds(0.8, 1.35, 0.65, 0.65));
    }

    @Test
    void doesNotFollowNoise() {
        assertThat(BoundSearch.descend(bounds -> 10 - 0.01 * bounds.lowLocal())).isEqualTo(BoundSearch.START);
    }
}
