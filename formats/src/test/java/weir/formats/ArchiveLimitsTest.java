package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.NullInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

/** Archives that would escape or exhaust a program that unpacks them. */
class ArchiveLimitsTest {
    private static final byte[] CABLES = Samples.CABLES.getBytes(StandardCharsets.UTF_8);
    private static final Limits SMALL = new Limits(1 << 20, 100, 6, 1000);
    private static final int BLOCK = 512;

    @TempDir
    Path folder;

    private static byte[] header(String name, byte type, long size, String link) {
        TarArchiveEntry entry = new TarArchiveEntry(name, type, true);
        entry.setSize(size);
        entry.setLinkName(link);
        byte[] header = new byte[BLOCK];
        entry.writeEntryHeader(header);
        return header;
    }

    private static byte[] member(String name, byte type, byte[] content) {
        return join(header(name, type, content.length, ""), content, new byte[Math.floorMod(-content.length, BLOCK)]);
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Stream.of(parts).forEach(bytes::writeBytes);
        return bytes.toByteArray();
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    private static byte[] zip(List<String> names, byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (String name : names) {
                out.putNextEntry(new ZipEntry(name));
                out.write(content);
            }
        }
        return bytes.toByteArray();
    }

    private static List<String> names(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    /** Follows the start with a gibibyte of zeros, and returns how many bytes were read until the refusal. */
    private static long refusedAfter(byte[] start, Limits limits, String message) throws IOException {
        BoundedInputStream counted = BoundedInputStream.builder()
                .setInputStream(new SequenceInputStream(new ByteArrayInputStream(start), new NullInputStream(1L << 30)))
                .get();
        assertThatThrownBy(() -> Dumps.read("upload", counted, limits))
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContainingAll("past the limit", message);
        return counted.getCount();
    }

    @Test
    void membersOfOneNameAreAllReadAndToldApart() {
        byte[] roles = "pattern,role\n*,gpu\n".getBytes(StandardCharsets.UTF_8);
        byte[] tar = join(member("dump.txt", (byte) '0', CABLES), member("dump.txt", (byte) '0', roles));

        Contents contents = Dumps.read("a.tar", new ByteArrayInputStream(tar));

        assertThat(contents.files())
                .extracting(FileRead::file)
                .containsExactly("a.tar!/dump.txt", "a.tar!/(2)/dump.txt");
        assertThat(contents.topology().cables()).isNotEmpty();
        assertThat(contents.sheets().roles().rules()).hasSize(1);
    }

    @Test
    void membersAreReadButNeverWritten() throws IOException {
        Path inner = Files.createDirectory(folder.resolve("inner"));
        String absolute = folder.resolve("absolute").toString();
        Path tar = Files.write(
                inner.resolve("a.tar"),
                join(
                        header("door", TarConstants.LF_SYMLINK, 0, folder.toString()),
                        member("door/through", TarConstants.LF_NORMAL, CABLES),
                        member("../above", TarConstants.LF_NORMAL, CABLES),
                        member(absolute, TarConstants.LF_NORMAL, CABLES)));
        Path zip = Files.write(inner.resolve("b.zip"), zip(List.of("../above", absolute), CABLES));

        assertThat(Dumps.read(List.of(inner)).files())
                .map(FileRead::format)
                .hasSize(5)
                .containsOnly("ibnetdiscover");
        try (Stream<Path> all = Files.walk(folder)) {
            assertThat(all).containsExactlyInAnyOrder(folder, inner, tar, zip);
        }
    }

    @ParameterizedTest
    @ValueSource(bytes = {TarConstants.LF_SYMLINK, TarConstants.LF_LINK})
    void aLinkInAnArchiveIsNotFollowed(byte type) throws IOException {
        Path outside = Files.writeString(folder.resolve("roles"), "pattern,role,weight\n*,gpu,1\n");
        byte[] tar =
                join(header("link", type, 0, outside.toString()), member("cables", TarConstants.LF_NORMAL, CABLES));

        assertThat(Dumps.read("upload", new ByteArrayInputStream(tar)).files())
                .map(FileRead::file)
                .containsExactly("upload!/cables");
    }

    @Test
    void aFolderThatLinksToItselfIsReadOnce() throws IOException {
        Files.write(folder.resolve("cables"), CABLES);
        Files.createSymbolicLink(folder.resolve("again"), folder);

        assertThat(Dumps.read(List.of(folder)).files()).hasSize(1);
    }

    @Test
    void aBombIsRefusedBeforeItsEnd() throws IOException {
        byte[] zips = zip(names(50), zip(names(2), new byte[1 << 16]));
        byte[] hidden = zip(List.of(".hidden"), new byte[2 << 20]);
        byte[] skipped = gzip(member("binary", TarConstants.LF_NORMAL, new byte[2 << 20]));

        for (byte[] bomb : List.of(zips, hidden, skipped)) {
            assertThat(refusedAfter(bomb, SMALL, "unpacked bytes")).isLessThan(1 << 17);
        }
        assertThat(refusedAfter(zip(names(5000), new byte[0]), SMALL, "100 files"))
                .isLessThan(1 << 15);
    }

    @Test
    void deepNestingIsRefused() throws IOException {
        byte[] packed = CABLES;
        for (int layer = 0; layer <= Limits.DEFAULT.nesting(); layer++) {
            packed = layer % 2 == 0 ? gzip(packed) : zip(names(1), packed);
        }

        assertThat(refusedAfter(packed, Limits.DEFAULT, "6 layers")).isLessThan(1 << 17);
    }

    @Test
    void aStatedSizeIsRefusedAtOnce() throws IOException {
        byte[] sparse = join(
                member(
                        "pax",
                        TarConstants.LF_PAX_EXTENDED_HEADER_LC,
                        "27 GNU.sparse.size=9999999\n28 GNU.sparse.map=9999999,0\n".getBytes(StandardCharsets.UTF_8)),
                header("holes", TarConstants.LF_NORMAL, 0, ""));

        assertThat(refusedAfter(header("big", TarConstants.LF_NORMAL, 1 << 30, ""), SMALL, "unpacked bytes"))
                .isLessThan(1 << 13);
        assertThat(refusedAfter(sparse, SMALL, "unpacked bytes")).isLessThan(1 << 13);
    }

    @Test
    void headersCannotFillTheMemory() throws IOException {
        byte[] longName = header("name", TarConstants.LF_GNUTYPE_LONGNAME, 1 << 30, "");
        byte[] storedWithoutSize = Arrays.copyOf(zip(names(1), new byte[0]), 31);
        storedWithoutSize[8] = ZipEntry.STORED;

        assertThat(refusedAfter(longName, Limits.DEFAULT, "bytes of headers")).isLessThan(2 << 20);
        assertThat(refusedAfter(storedWithoutSize, Limits.DEFAULT, "without a size"))
                .isLessThan(65 << 20);
        assertThat(refusedAfter(zip(List.of("n".repeat(2000)), CABLES), Limits.DEFAULT, "member's name"))
                .isLessThan(1 << 13);
    }

    @Test
    void aLargeMemberIsNotMistakenForHeaders() {
        byte[] tar = join(
                member("binary", TarConstants.LF_NORMAL, new byte[3 << 20]),
                member("cables", TarConstants.LF_NORMAL, CABLES));

        assertThat(Dumps.read("upload", new ByteArrayInputStream(tar)).topology())
                .isEqualTo(Samples.topology());
    }
}
