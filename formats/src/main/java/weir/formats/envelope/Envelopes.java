package weir.formats.envelope;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.formats.envelope.wire.Wire;

/** Turns a message into the bytes of one Protobuf envelope, and back. */
public final class Envelopes {
    /** The format version that is written, and the highest that is read. */
    public static final int VERSION = 1;

    private static final int VERSION_TAG = (Wire.Envelope.VERSION_FIELD_NUMBER << 3) | WireFormat.WIRETYPE_VARINT;

    private Envelopes() {}

    /** Messages with one key keep their order: an anchor's blocks, a collector's ends, a kind of document. */
    public static String key(Message message) {
        String rest;
        if (message instanceof Message.Block block) {
            rest = block.anchor().toString();
        } else if (message instanceof Message.SweepEnd end) {
            rest = "end/" + end.origin().collector();
        } else {
            DocumentKind kind =
                    message instanceof Message.Piece piece ? piece.kind() : ((Message.Manifest) message).kind();
            rest = kind.name().toLowerCase(Locale.ROOT);
        }
        return message.fabric() + "/" + rest;
    }

    public static byte[] encode(Message message) {
        Wire.Envelope.Builder envelope = Wire.Envelope.newBuilder()
                .setVersion(VERSION)
                .setFabric(message.fabric().value());
        if (message instanceof Message.Block block) {
            envelope.setBlock(Wire.Block.newBuilder()
                    .setOrigin(write(block.origin()))
                    .setSlot(write(block.slot()))
                    .setAnchor(block.anchor().value())
                    .setReadings(ReadingsCodec.write(block.readings())));
        } else if (message instanceof Message.SweepEnd end) {
            envelope.setSweepEnd(write(end));
        } else if (message instanceof Message.Piece piece) {
            envelope.setPiece(Wire.Piece.newBuilder()
                    .setKind(WireEnum.DOCUMENT_KIND.write(piece.kind()))
                    .setContent(ByteString.copyFrom(piece.content())));
        } else if (message instanceof Message.Manifest manifest) {
            envelope.setManifest(Wire.Manifest.newBuilder()
                    .setKind(WireEnum.DOCUMENT_KIND.write(manifest.kind()))
                    .setVersion(write(manifest.version()))
                    .setSinceNanos(manifest.sinceNanos())
                    .addAllPieces(
                            manifest.pieces().stream().map(Envelopes::write).toList()));
        }
        return envelope.build().toByteArray();
    }

    /** Registers that this Weir does not know are left out. */
    public static Message decode(byte[] bytes) throws EnvelopeException {
        return decode(parse(bytes));
    }

    public static Message decode(Wire.Envelope envelope) throws EnvelopeException {
        try {
            return read(envelope);
        } catch (IllegalArgumentException e) {
            throw EnvelopeException.damaged("message", e);
        }
    }

    /** The envelope with any body, those that only a trace holds among them. */
    public static Wire.Envelope parse(byte[] bytes) throws EnvelopeException {
        try {
            checkVersion(bytes);
            return Wire.Envelope.parseFrom(bytes);
        } catch (IOException | IllegalArgumentException e) {
            throw EnvelopeException.damaged("message", e);
        }
    }

    /** Whether the bytes begin as an envelope of a later format version does. */
    public static boolean isNewer(byte[] bytes) {
        try {
            checkVersion(bytes);
            return false;
        } catch (EnvelopeException e) {
            return e.isNewer();
        } catch (IOException | IllegalArgumentException damaged) {
            return false;
        }
    }

    // Ahead of parsing, since the rest of a newer message need not fit this schema.
    private static void checkVersion(byte[] bytes) throws IOException, EnvelopeException {
        CodedInputStream in = CodedInputStream.newInstance(bytes);
        long version = in.readTag() == VERSION_TAG ? Integer.toUnsignedLong(in.readUInt32()) : 0;
        require(version > 0, "it does not start with a format version");
        if (version > VERSION) {
            throw EnvelopeException.newer(version);
        }
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private static Message read(Wire.Envelope envelope) {
        FabricId fabric = new FabricId(envelope.getFabric());
        return switch (envelope.getBodyCase()) {
            case BLOCK -> {
                Wire.Block block = envelope.getBlock();
                yield new Message.Block(
                        fabric,
                        read(block.getOrigin()),
                        read(block.getSlot()),
                        new Guid(block.getAnchor()),
                        ReadingsCodec.read(block.getReadings()));
            }
            case SWEEP_END -> read(fabric, envelope.getSweepEnd());
            case PIECE ->
                new Message.Piece(
                        fabric,
                        WireEnum.DOCUMENT_KIND.read(envelope.getPiece().getKind()),
                        envelope.getPiece().getContent().toByteArray());
            case MANIFEST -> {
                Wire.Manifest manifest = envelope.getManifest();
                yield new Message.Manifest(
                        fabric,
                        WireEnum.DOCUMENT_KIND.read(manifest.getKind()),
                        read(manifest.getVersion()),
                        manifest.getSinceNanos(),
                        manifest.getPiecesList().stream().map(Envelopes::read).toList());
            }
            case TRACE_START, TRACE_END, TRAFFIC -> throw new IllegalArgumentException("it is out of place");
            case BODY_NOT_SET -> throw new IllegalArgumentException("it has no body");
        };
    }

    private static Message read(FabricId fabric, Wire.SweepEnd end) {
        require(end.getBlocks() >= 0 && end.getPorts() >= 0, "it counts more blocks or ports than a sweep can have");
        Map<DocumentKind, Digest> versions = new EnumMap<>(DocumentKind.class);
        for (Wire.SweepEnd.Version version : end.getVersionsList()) {
            versions.put(WireEnum.DOCUMENT_KIND.read(version.getKind()), read(version.getDigest()));
        }
        return new Message.SweepEnd(
                fabric,
                read(end.getOrigin()),
                read(end.getSlot()),
                end.getBlocks(),
                end.getPorts(),
                end.getTookNanos(),
                WireEnum.ROUTING_MODE.read(end.getRoutingMode()),
                versions,
                end.getProblemsList(),
                end.getWaitUnitDeclared());
    }

    private static Origin read(Wire.Origin origin) {
        return new Origin(origin.getCollector(), origin.getSource(), WireEnum.PROVENANCE.read(origin.getProvenance()));
    }

    private static Slot read(Wire.Slot written) {
        Slot slot = new Slot(written.getStartNanos(), written.getLengthNanos());
        require(slot.endNanos() > slot.startNanos(), "its slot ends after the year 2262");
        return slot;
    }

    private static Digest read(ByteString digest) {
        return new Digest(HexFormat.of().formatHex(digest.toByteArray()));
    }

    private static Wire.SweepEnd write(Message.SweepEnd end) {
        Wire.SweepEnd.Builder written = Wire.SweepEnd.newBuilder()
                .setOrigin(write(end.origin()))
                .setSlot(write(end.slot()))
                .setBlocks(end.blocks())
                .setPorts(end.ports())
                .setTookNanos(end.tookNanos())
                .setRoutingMode(WireEnum.ROUTING_MODE.write(end.routingMode()))
                .setWaitUnitDeclared(end.waitUnitDeclared())
                .addAllProblems(end.problems());
        new TreeMap<>(end.versions())
                .forEach((kind, digest) -> written.addVersions(Wire.SweepEnd.Version.newBuilder()
                        .setKind(WireEnum.DOCUMENT_KIND.write(kind))
                        .setDigest(write(digest))));
        return written.build();
    }

    private static Wire.Origin write(Origin origin) {
        return Wire.Origin.newBuilder()
                .setCollector(origin.collector())
                .setSource(origin.source())
                .setProvenance(WireEnum.PROVENANCE.write(origin.provenance()))
                .build();
    }

    private static Wire.Slot write(Slot slot) {
        return Wire.Slot.newBuilder()
                .setStartNanos(slot.startNanos())
                .setLengthNanos(slot.lengthNanos())
                .build();
    }

    private static ByteString write(Digest digest) {
        return ByteString.copyFrom(HexFormat.of().parseHex(digest.hex()));
    }
}
