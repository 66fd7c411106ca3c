package weir.analytics.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.FabricState;

class LiveAnalysisTest {
    @Test
    void framesGoWithTheSupersededTablesThatDoNotFit() {
        Deque<Frame> frames = new ArrayDeque<>();
        for (int port : new int[] {1, 2, 2, 3, 3}) {
            ForwardingTable table = new ForwardingTable.Builder().route(1, port).build();
            FabricState state = FabricState.UNKNOWN.with(new ForwardingTables(Map.of(new Guid(1), table)));
            Shares none = Shares.of(new double[0], 1);
            frames.add(new Frame(state, frames.size(), frames.size() + 1L, none, none));
        }

        LiveAnalysis.shedOldTables(frames, 2);
        assertThat(frames).hasSize(5);
        LiveAnalysis.shedOldTables(frames, 1);
        assertThat(frames).extracting(Frame::startNanos).containsExactly(1L, 2L, 3L, 4L);
        LiveAnalysis.shedOldTables(frames, 0);
        assertThat(frames).extracting(Frame::startNanos).containsExactly(3L, 4L);
    }
}
