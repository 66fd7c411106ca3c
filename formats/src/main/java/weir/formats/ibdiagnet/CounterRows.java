package weir.formats.ibdiagnet;

import java.util.Objects;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.counters.Register;
import weir.formats.draft.PortAddress;
import weir.formats.draft.PortValues;
import weir.formats.input.WarningLog;
import weir.formats.reader.Place;

/** Reads the database's counters, and the unit of each port's wait counter. */
final class CounterRows {
    private final Place place;
    private final Runs runs;
    private final PortValues values = new PortValues();

    CounterRows(Place place, Runs runs) {
        this.place = place;
        this.runs = runs;
    }

    void readTick(IbdiagnetRow row) {
        if (row.text("tick") != null) {
            place.counters().tick(new PortAddress(row.port()), row.code("tick"));
        }
    }

    void read(IbdiagnetRow row) {
        PortId port = row.port();
        values.clear();
        for (int index = 0; index < row.cells().size(); index++) {
            Register register = row.columns().register(index);
            if (register != null) {
                put(register, row.cells().get(index));
            }
        }
        Guid portGuid = Objects.requireNonNullElse(row.optionalGuid("portguid"), port.guid());
        if (runs.claim(Runs.Copy.DATABASE, place, new PortId(portGuid, port.port()))) {
            place.counters().add(new PortAddress(port), place.line(), values);
        }
    }

    /** A damaged cell costs only itself. */
    private void put(Register register, String text) {
        try {
            Values.put(values, register, text);
        } catch (NumberFormatException e) {
            place.warn(register + " is left out: " + WarningLog.quote(text)
                    + (text.contains("E+")
                            ? " was rounded by a spreadsheet; import the column as text"
                            : " is not a count"));
        }
    }
}
