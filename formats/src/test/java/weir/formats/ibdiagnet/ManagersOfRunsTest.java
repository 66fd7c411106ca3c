package weir.formats.ibdiagnet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.Guid;
import weir.fabric.management.SubnetManager;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class ManagersOfRunsTest {
    private static String run(String time, Guid master) {
        return Run.DATABASE.replace("10:00:05", time) + "START_SM_INFO\nPortGUID,ActCount,SmState,Priority\n" + master
                + ",7,3,14\nEND_SM_INFO\n";
    }

    @Test
    void eachRunOfASeriesHasItsOwnMaster(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("first.db_csv"), run("10:00:05", Run.SPINE));
        Files.writeString(folder.resolve("second.db_csv"), run("10:10:05", Run.LEAF));
        Contents contents = Dumps.read(List.of(folder));

        assertThat(contents.sweeps(contents.topology(), warning -> {}))
                .map(sweep -> sweep.state().management().masters().stream()
                        .map(SubnetManager::portGuid)
                        .toList())
                .containsExactly(List.of(Run.SPINE), List.of(Run.LEAF));
    }
}
