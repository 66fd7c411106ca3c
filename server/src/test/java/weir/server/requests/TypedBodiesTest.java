package weir.server.requests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.fabric.FabricId;
import weir.json.simulation.SimulationKinds;
import weir.json.simulation.SimulatorRequests.NewSimulationJson;
import weir.simulator.messages.LinkPreset;

class TypedBodiesTest {
    @Test
    void defaultsFillOnlyWhatIsLeftOutAndTheRequestCanBeStored() throws Exception {
        ObjectMapper store = SimulationKinds.LOAD_SWEEP.json();
        NewSimulationJson asked = store.readValue("""
                {"routings": ["ugalL"], "traffic": "shift", "vcs": 3}""", NewSimulationJson.class);

        NewSimulationJson filled = TypedBodies.withDefaults(
                asked,
                NewSimulationJson.class,
                Map.of("vcs", "8", "fabric", "lab", "preset", "ib-hdr", "bounds", "0.1,0.2,0.3,0.4"));

        assertThat(filled.scene().vcs()).isEqualTo(3);
        assertThat(filled.scene().fabric()).isEqualTo(new FabricId("lab"));
        assertThat(filled.scene().preset()).isEqualTo(LinkPreset.HDR);
        assertThat(filled.scene().bounds()).containsExactly(0.1, 0.2, 0.3, 0.4);
        assertThat(store.readValue(store.writeValueAsString(filled), NewSimulationJson.class))
                .isEqualTo(filled);
    }
}
