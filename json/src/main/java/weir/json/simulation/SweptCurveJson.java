package weir.json.simulation;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/** A routing's curve, with the settings under which it was measured. */
public record SweptCurveJson(@JsonUnwrapped CurveJson curve, TrialSettingsJson settings) {}
