package weir.formats.envelope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;
import weir.formats.envelope.wire.Wire;

class EnvelopesTest {
    private static List<Message> messages(Random random) {
        return RandomSweeps.encoder("a").encode(RandomSweeps.sweep(3, RandomSweeps.state(random, 40), random));
    }

    @Property(seed = "1", tries = 100)
    void messagesComeBackEqual(@ForAll long seed) throws Exception {
        for (Message message : messages(new Random(seed))) {
            assertThat(Envelopes.decode(Envelopes.encode(message))).isEqualTo(message);
        }
    }

    @Property(seed = "1", tries = 300)
    void damageGivesAMessageOrItsCause(@ForAll long seed) {
        Random random = new Random(seed);
        for (Message message : messages(random)) {
            byte[] bytes = Envelopes.encode(message);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                Message other = Envelopes.decode(bytes);
                assertThat(Envelopes.decode(Envelopes.encode(other))).isEqualTo(other);
            } catch (EnvelopeException e) {
                assertThat(e).hasMessageContaining(e.isNewer() ? "newer Weir" : "damaged message: ");
            }
        }
    }

    @Test
    void refusesANewerVersionWhateverFollows() {
        assertThatThrownBy(() -> Envelopes.decode(new byte[] {8, 2, -1, -1})).hasMessageContaining("format version 2");
    }

    @Test
    void skipsAnUnknownRegister() throws Exception {
        Message block = messages(new Random(1)).stream()
                .filter(Message.Block.class::isInstance)
                .findFirst()
                .orElseThrow();
        Wire.Envelope.Builder later = Wire.Envelope.parseFrom(Envelopes.encode(block)).toBuilder();
        later.getBlockBuilder()
                .getReadingsBuilder()
                .addColumnsBuilder()
                .setRegister(9000)
                .addValues(1);
        assertThat(Envelopes.decode(later.build().toByteArray())).isEqualTo(block);
    }

    @Property(seed = "1", tries = 50)
    void documentsComeBackEqualAndPackTheSame(@ForAll long seed) throws Exception {
        FabricState state = RandomSweeps.state(new Random(seed), 300);
        byte[] tables = DocumentCodec.encode(state.tables());
        assertThat(DocumentCodec.decodeTables(tables)).isEqualTo(state.tables());
        assertThat(DocumentCodec.encode(DocumentCodec.decodeTables(tables))).isEqualTo(tables);
        assertThat(DocumentCodec.decodeJobs(DocumentCodec.encode(DocumentKind.JOBS, state)))
                .isEqualTo(state.jobs());
    }

    @Test
    void aTopologyKeepsWhatIsUnknownApartFromWhatIsZero() throws Exception {
        Node bare = new Node(new Guid(-1), NodeKind.ROUTER, "", 0, null, List.of(new Port(1, null, null, 0, null, 0)));
        Node full = new Node(
                new Guid(0),
                NodeKind.AGGREGATION_NODE,
                "é",
                4,
                new Guid(0),
                List.of(new Port(2, new Guid(0), new Lid(8), 2, "", 3)));
        Topology odd = new Topology(
                List.of(bare, full),
                List.of(new Cable(new PortId(bare.guid(), 1), new PortId(full.guid(), 2), LinkRate.UNKNOWN)));
        Cable cable = odd.cables().get(0);
        Topology waiting = new Topology(
                odd.nodes(),
                List.of(new Cable(
                        cable.a(), cable.b(), LinkRate.parse("1xEDR"), LinkRate.parse("4xHDR"), LinkState.ARMED)));
        for (Topology topology : List.of(odd, waiting, RandomSweeps.TREE)) {
            assertThat(DocumentCodec.decodeTopology(DocumentCodec.encode(topology)))
                    .isEqualTo(topology);
        }
    }

    @Test
    void refusesADocumentThatUnpacksPastTheLimit() throws Exception {
        ByteArrayOutputStream mebibyte = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(mebibyte)) {
            out.write(new byte[1 << 20]);
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (int copy = 0; copy <= DocumentCodec.MAX_UNPACKED_BYTES >> 20; copy++) {
            mebibyte.writeTo(packed);
        }
        assertThatThrownBy(() -> DocumentCodec.decodeJobs(packed.toByteArray()))
                .hasMessageContaining("it unpacks to more than");
    }

    @Property(seed = "1", tries = 200)
    void aCutOrAlteredFileIsReadAsFarAsItIsWhole(@ForAll long seed, @ForAll boolean cut) throws Exception {
        Random random = new Random(seed);
        List<Message> messages = messages(random);
        byte[] file = file(messages);
        int at = random.nextInt(file.length);
        file[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        List<Message> read = new ArrayList<>();
        Optional<SweepFile.Damage> damage =
                SweepFile.read(new ByteArrayInputStream(file, 0, cut ? at : file.length), read::add);

        assertThat(read).isEqualTo(messages.subList(0, read.size()));
        assertThat(file(messages.subList(0, read.size() + 1)).length).isGreaterThan(at);
        assertThat(damage.isEmpty()).isEqualTo(cut && at == file(read).length);
        damage.ifPresent(found -> assertThat(found.offset()).isLessThanOrEqualTo(at));
    }

    private static byte[] file(List<Message> messages) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (SweepFile.Writer writer = new SweepFile.Writer(file)) {
            writer.write(messages);
        }
        return file.toByteArray();
    }
}
