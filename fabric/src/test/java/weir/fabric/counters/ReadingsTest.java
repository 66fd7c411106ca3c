package weir.fabric.counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import weir.fabric.Guid;
import weir.fabric.PortId;

class ReadingsTest {
    @Test
    void codesAreDenseAndNameTheirRegister() {
        for (Counter counter : Counter.values()) {
            assertThat(counter.extended().counter()).isEqualTo(counter);
            assertThat(Register.withCode(counter.basic().code())).contains(counter.basic());
        }
        assertThat(Register.withCode(Register.CODE_LIMIT)).isEmpty();
    }

    @Test
    void aRegisterSticksAtItsOwnWidth() {
        assertThat(Counter.LINK_DOWNED.basic().isStuck(255)).isTrue();
        assertThat(Counter.LINK_DOWNED.extended().isStuck(255)).isFalse();
        assertThat(Counter.XMIT_DATA.extended().isStuck(-1)).isTrue();
    }

    @Test
    void joiningKeepsAbsentApartFromZero() {
        Register wait = Counter.XMIT_WAIT.basic();
        List<Readings> parts = new ArrayList<>();
        for (int port = 1; port <= 40; port++) {
            Readings.Builder part = new Readings.Builder();
            int row = part.add(new PortId(new Guid(1), port), ReadTime.wall(port));
            if (port % 2 == 0) {
                part.set(row, wait, 0);
            }
            parts.add(part.build());
        }
        Readings all = Readings.concat(parts);
        assertThat(all.has(38, wait)).isFalse();
        assertThat(all.value(39, wait)).isZero();
        assertThatThrownBy(() -> all.value(38, wait)).hasMessageContaining("not read");
    }

    @Test
    void joiningByColumnsIsCopyingRowByRow() {
        Random random = new Random(1);
        List<Readings> parts = new ArrayList<>();
        Readings.Builder byRows = new Readings.Builder();
        for (int node = 1; node <= 60; node++) {
            int ports = random.nextInt(100);
            Readings.Builder builder = new Readings.Builder(random.nextBoolean() ? ports : 1);
            for (int port = 1; port <= ports; port++) {
                int row = builder.add(new PortId(new Guid(node), port), ReadTime.wall(random.nextInt(3)));
                builder.waitBytes(row, random.nextInt(9));
                if (random.nextInt(4) > 0) {
                    builder.set(row, Counter.XMIT_WAIT.basic(), random.nextLong());
                }
            }
            if (random.nextBoolean()) {
                builder.setAll(Counter.XMIT_DATA.extended(), row -> random.nextLong());
            }
            Readings copied = builder.build();
            Readings part = builder.finish();
            builder.set(builder.add(new PortId(new Guid(99), 1), ReadTime.wall(9)), Counter.XMIT_WAIT.basic(), 1);
            assertThat(part).isEqualTo(copied);

            parts.add(part);
            for (int row = 0; row < part.size(); row++) {
                byRows.copy(part, row);
            }
        }
        assertThat(Readings.concat(parts)).isEqualTo(byRows.build());
    }

    @Test
    void whereCollectorsOverlapTheFirstStandsAndGainsOnlyTransportCounters() {
        PortId port = new PortId(new Guid(1), 1);
        Readings.Builder overMads = new Readings.Builder();
        overMads.set(overMads.add(port, ReadTime.wall(1)), Counter.XMIT_DATA.extended(), 10);
        Readings.Builder onHost = new Readings.Builder();
        onHost.set(onHost.add(port, ReadTime.wall(2)), Counter.XMIT_DATA.extended(), 20)
                .set(0, Counter.ACK_TIMEOUTS.extended(), 3);

        Readings merged = Readings.merge(List.of(overMads.build(), onHost.build()));
        assertThat(merged.size()).isOne();
        assertThat(merged.value(0, Counter.XMIT_DATA.extended())).isEqualTo(10);
        assertThat(merged.value(0, Counter.ACK_TIMEOUTS.extended())).isEqualTo(3);
    }
}
