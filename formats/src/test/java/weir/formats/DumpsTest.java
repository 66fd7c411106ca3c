package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.counters.Counter;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class DumpsTest {
    private static final byte[] CABLES = Samples.CABLES.getBytes(StandardCharsets.UTF_8);

    private static byte[] pack(String layers, byte[] content) throws IOException {
        byte[] packed = content;
        for (String layer : layers.split(" ", -1)) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (OutputStream out = switch (layer) {
                case "tar" -> new TarArchiveOutputStream(bytes);
                case "zip" -> new ZipOutputStream(bytes);
                default -> new CompressorStreamFactory().createCompressorOutputStream(layer, bytes);
            }) {
                if (out instanceof TarArchiveOutputStream tar) {
                    TarArchiveEntry entry = new TarArchiveEntry("./dump/member");
                    entry.setSize(packed.length);
                    tar.putArchiveEntry(entry);
                    tar.write(packed);
                    tar.closeArchiveEntry();
                } else {
                    if (out instanceof ZipOutputStream zip) {
                        zip.putNextEntry(new ZipEntry("dump/member"));
                    }
                    out.write(packed);
                }
            }
            packed = bytes.toByteArray();
        }
        return packed;
    }

    private static Contents read(byte[] bytes, Limits limits) {
        return Dumps.read("upload", new ByteArrayInputStream(bytes), limits);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "xz", "tar", "zip", "tar gz", "gz tar xz zip"})
    void readsThroughAnyPacking(String layers) throws IOException {
        Contents contents = read(pack(layers, CABLES), Limits.DEFAULT);

        assertThat(contents.topology()).isEqualTo(Samples.topology());
        assertThat(contents.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "tar", "zip", "tar gz"})
    void aCutArchiveGivesWhatIsWhole(String layers) throws IOException {
        String text = IntStream.range(1, 2000)
                .mapToObj(lid -> Samples.extended(lid, 1, 7919L * lid))
                .collect(Collectors.joining());
        byte[] packed = pack(layers, text.getBytes(StandardCharsets.UTF_8));

        Contents contents = read(Arrays.copyOf(packed, packed.length / 2), Limits.DEFAULT);

        assertThat(contents.counters()).hasSizeBetween(800, 1200);
        assertThat(contents.counters().get(799).values()).containsEntry(Counter.XMIT_DATA.extended(), 7919L * 800);
        assertThat(contents.warnings())
                .anyMatch(warning -> warning.line() > 0 && warning.message().contains("cut short"));
    }

    @ParameterizedTest
    @CsvSource({
        "gz,500,9,9,500 unpacked bytes",
        "zip,500,9,9,500 unpacked bytes",
        "tar gz zip,99999,9,2,2 layers",
        "tar zip,99999,1,9,1 files"
    })
    void refusesPastALimit(String layers, long bytes, int entries, int nesting, String message) throws IOException {
        byte[] packed = pack(layers, CABLES);

        assertThatThrownBy(() -> read(packed, new Limits(bytes, entries, nesting, 1000)))
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void stopsAtALineThatIsTooLong() {
        Contents contents = Samples.read(Samples.CABLES + "x".repeat(Limits.DEFAULT.lineBytes() + 1));

        assertThat(contents.topology()).isEqualTo(Samples.topology());
        assertThat(contents.warnings()).extracting(Warning::line).containsExactly(24);
    }

    @Test
    void anUnknownKindIsAnErrorAloneAndAWarningAmongOthers(@TempDir Path folder) throws IOException {
        Path notes = Files.writeString(folder.resolve("notes"), "call the vendor\n");
        Files.write(Files.createDirectory(folder.resolve("a")).resolve("cables"), CABLES);

        assertThatThrownBy(() -> Dumps.read(List.of(notes)))
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContainingAll("notes", "ibnetdiscover", "perfquery");
        Contents contents = Dumps.read(List.of(folder));
        assertThat(contents.files()).extracting(FileRead::format).containsExactly("ibnetdiscover", null);
        assertThat(contents.warnings()).extracting(Warning::file).containsExactly(notes.toString());
    }

    @Test
    void aMissingPathIsNamed(@TempDir Path folder) {
        assertThatThrownBy(() -> Dumps.read(List.of(folder.resolve("gone"))))
                .hasMessageContaining("gone: no such file");
    }

    @Test
    void countsWarningsPastTheCap() {
        List<Warning> warnings =
                Samples.read(Samples.CABLES + "what is this\n".repeat(50)).warnings();

        assertThat(warnings).hasSize(21).endsWith(new Warning("pasted", 0, "and 30 more warnings"));
    }
}
