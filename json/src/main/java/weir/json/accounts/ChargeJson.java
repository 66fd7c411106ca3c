package weir.json.accounts;

import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.accounts.Charge;
import weir.fabric.PortId;

/**
 * A root or fault that a job met, and its part of the loss.
 *
 * @param kind that of a root or fault; or {@code unlocated}, {@code slightWaiting} or {@code laggard}
 * @param place the lower end of its cable, or with port 0 a whole node; null if it has none
 */
public record ChargeJson(
        String kind,
        boolean fault,
        @Nullable PortId place,
        @Nullable PortId peer,
        String title,
        LossJson gpuHoursLost) {
    public static ChargeJson of(Charge charge) {
        return new ChargeJson(
                charge.kind(),
                charge.fault(),
                charge.place().equals(Finding.WHOLE_FABRIC) ? null : charge.place(),
                charge.peer(),
                charge.title(),
                LossJson.of(charge.loss()));
    }
}
