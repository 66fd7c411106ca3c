package weir.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import weir.server.json.CurveJson;
import weir.server.json.TrialSettingsJson;

/** A routing's curve, with the settings under which it was measured. */
record SweptCurve(@JsonUnwrapped CurveJson curve, TrialSettingsJson settings) {}
