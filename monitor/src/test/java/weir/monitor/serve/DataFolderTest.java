package weir.monitor.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
    @TempDir
    Path folder;

    @Test
    void aFolderThatWasOpenBecomesPrivate() throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        DataFolder.claim(folder).close();
        DataFolder.claim(folder).close();

        assertThat(permissions(folder)).isEqualTo("rwx------");
        assertThat(folder.resolve("format")).hasContent("weir-data 1");
    }

    @Test
    void aFolderThatAllShareStaysOpenAroundPrivateParts() throws IOException {
        Files.setAttribute(folder, "unix:mode", 0b1_111_111_111);
        DataFolder.claim(folder).close();

        assertThat(permissions(folder)).isEqualTo("rwxrwxrwx");
        assertThat(permissions(folder.resolve("kafka"))).isEqualTo("rwx------");
    }

    @Test
    void aNewerFolderIsRefusedUntouched() throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-x---"));
        Path format = Files.writeString(folder.resolve("format"), "weir-data 2\nmore\n");

        assertThatThrownBy(() -> DataFolder.claim(folder)).hasMessageContainingAll("newer Weir", "version 2");
        assertThat(folder.toFile().list()).containsExactly("format");
        assertThat(format).hasContent("weir-data 2\nmore\n");
        assertThat(permissions(folder)).isEqualTo("rwxr-x---");
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
