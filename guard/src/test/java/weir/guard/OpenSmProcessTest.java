package weir.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.Guid;
import weir.ingest.managers.OpenSmProcess;

/** On a made-up /proc and /sys, since an emulated OpenSM opens no device. */
class OpenSmProcessTest {
    @TempDir
    Path root;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text);
    }

    private void link(String name, String target) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.createSymbolicLink(root.resolve(name), Path.of(target));
    }

    private OpenSmProcess started(String arguments) throws IOException {
        write("proc/7/comm", "opensm\n");
        write("proc/7/cmdline", ("/usr/sbin/opensm " + arguments).strip().replace(' ', '\0') + "\0");
        write("proc/7/stat", "7 (opensm) S" + " 0".repeat(18) + " 50000 0\n");
        write("proc/uptime", "500.00 900.00\n");
        link("proc/7/cwd", "/no/such");
        link("proc/7/fd/1", "/dev/null");
        write("etc/opensm/opensm.conf", "# routing_engine nue\nrouting_engine updn\nlfts_file (null)\n");
        write("no/such/site.conf", "routing_engine\tfile,ftree # ours\nlfts_file \"/a/lfts\"\nuse_ucast_cache FALSE\n");
        return OpenSmProcess.of(root, 7).orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -R file,updn -U /a/lfts                       | /a/lfts       |
            -Rfile -Ulfts                                 | /no/such/lfts |
            --routing_engine=file,nue -lfts_file /a/lfts  | /a/lfts       |
            -F site.conf                                  | /a/lfts       |
            --config /no/such/site.conf -U /b/lfts        | /b/lfts       |
            -B                                            |               | routing_engine file,updn
            -R updn,file -U /a/lfts                       | /a/lfts       | routing_engine file,updn
            -R file,no_fallback -U /a/lfts                | /a/lfts       | no engine that could take over
            -F site.conf -BA                              | /a/lfts       | use_ucast_cache FALSE
            -F site.conf --ucast_cache                    | /a/lfts       | use_ucast_cache FALSE
            """)
    void readsItsSettingsAsOpenSmDoes(String arguments, Path lftsFile, String unfitness) throws IOException {
        OpenSmProcess openSm = started(arguments);

        assertThat(openSm.lftsFile()).isEqualTo(lftsFile);
        assertThat(GuardedOpenSm.unfitness(openSm).orElse("fit")).contains(unfitness == null ? "fit" : unfitness);
    }

    @Test
    void findsThePortByTheDeviceThatItHasOpen() throws IOException {
        link("proc/7/fd/5", "/dev/infiniband/umad3");
        write("sys/class/infiniband_mad/umad3/ibdev", "mlx5_2\n");
        write("sys/class/infiniband_mad/umad3/port", "1\n");
        write("sys/class/infiniband/mlx5_2/ports/1/gids/0", "fe80:0000:0000:0000:b83f:d203:0012:0a0b\n");
        OpenSmProcess openSm = started("-F site.conf");

        assertThat(openSm.port()).isEqualTo(new OpenSmProcess.LocalPort("mlx5_2", 1));
        assertThat(openSm.portGuid()).isEqualTo(new Guid(0xb83fd20300120a0bL));
    }

    @Test
    void oneInAContainerCouldNotFollowTheLink() throws IOException {
        link("proc/self/ns/pid", "pid:[1]");
        link("proc/7/ns/pid", "pid:[2]");

        assertThat(GuardedOpenSm.unfitness(started("-F site.conf")).orElseThrow())
                .contains("container");
    }

    @Test
    void anotherProgramIsNeverTakenForIt() {
        assertThat(OpenSmProcess.of(Path.of("/"), ProcessHandle.current().pid()))
                .isEmpty();
    }
}
