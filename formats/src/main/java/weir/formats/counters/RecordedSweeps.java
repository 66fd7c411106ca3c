package weir.formats.counters;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.fabric.FabricId;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.formats.UnusableInputException;
import weir.formats.draft.Draft;
import weir.formats.envelope.SweepAssembler;
import weir.formats.envelope.SweepFile;
import weir.formats.input.InputFile;
import weir.formats.reader.FileFormat;
import weir.formats.reader.Place;

/**
 * Reads the sweep files that Weir writes. A sweep may name cables, tables and jobs that are in an earlier file, and an
 * archive has no order, so the files are put together by name after the last one. The newest sweep gives the state.
 */
public final class RecordedSweeps implements FileFormat {
    private record Recording(Place place, List<Message> messages) {}

    private final List<Recording> recordings = new ArrayList<>();

    @Override
    public String name() {
        return "Weir sweeps";
    }

    @Override
    public boolean recognises(InputFile file, byte[] head) {
        return SweepFile.recognises(head);
    }

    @Override
    public void read(InputStream in, Place place) throws IOException {
        List<Message> messages = new ArrayList<>();
        recordings.add(new Recording(place, messages));
        SweepFile.read(in, messages::add).ifPresent(damage -> place.warn(damage.toString()));
    }

    @Override
    public void finish(Draft draft) {
        List<FabricId> fabrics = recordings.stream()
                .flatMap(recording -> recording.messages().stream())
                .map(Message::fabric)
                .distinct()
                .toList();
        if (fabrics.size() > 1) {
            throw new UnusableInputException(
                    "the sweeps are of several fabrics " + fabrics + "; give the files of one");
        }
        recordings.sort(
                Comparator.comparing(recording -> recording.place().file().baseName()));
        List<SweepAssembler.Assembled> sweeps = new ArrayList<>();
        SweepAssembler assembler = new SweepAssembler(version -> Optional.empty(), assembled -> {
            draft.counters().add(assembled.sweep());
            sweeps.add(assembled);
        });
        Map<Slot, Place> places = new HashMap<>();
        for (Recording recording : recordings) {
            for (Message message : recording.messages()) {
                if (message instanceof Message.Block block) {
                    places.putIfAbsent(block.slot(), recording.place());
                    draft.restsOn(block.origin().provenance());
                }
                assembler.acceptRecorded(message);
            }
            recording.messages().clear();
        }
        assembler.flush();
        FabricState newest = FabricState.UNKNOWN;
        for (SweepAssembler.Assembled assembled : sweeps) {
            Sweep sweep = assembled.sweep();
            Place place = places.getOrDefault(sweep.slot(), recordings.get(0).place());
            sweep.problems().forEach(place::warn);
            if (sweep.state().topology().nodeCount() > 0 || newest.topology().nodeCount() == 0) {
                newest = sweep.state();
            }
        }
        draft.add(
                newest, message -> recordings.get(recordings.size() - 1).place().warn(message));
    }
}
