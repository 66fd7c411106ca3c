package weir.cli.advice;

import static weir.cli.output.Terminal.column;

import weir.cli.output.Terminal;
import weir.formats.slurm.HostList;
import weir.json.advice.PredictionJson;
import weir.json.advice.RemediesJson;
import weir.json.advice.WhatIfJson;

/** Remedies and what-ifs for a person to read. */
final class RemediesText {
    private RemediesText() {}

    static void write(RemediesJson json, Terminal terminal) {
        terminal.line(
                json.remedies().isEmpty() ? "No remedy is advised." : "Remedies, in order. Weir runs none of them.");
        for (RemediesJson.RemedyJson remedy : json.remedies()) {
            terminal.line("");
            terminal.line(remedy.sentence());
            remedy.commands().forEach(command -> terminal.line("    " + command));
            terminal.line("  The way back:");
            remedy.wayBack().forEach(command -> terminal.line("    " + command));
            terminal.line("  " + remedy.remains());
            if (remedy.prediction() != null) {
                terminal.line("  " + estimate(remedy.prediction()));
            }
        }
        terminal.table(
                "Repairs, the most rewarding first",
                json.repairs().stream(),
                column("cable", repair -> repair.cable()),
                column("Gb/s", repair -> Terminal.decimal(repair.gbps())),
                column("repaired", repair -> Terminal.decimal(repair.repairedGbps())),
                column("adapters back", repair -> repair.adaptersReconnected()),
                column(
                        "uplinks now",
                        repair -> repair.uplinks() == null
                                ? ""
                                : Terminal.percent(repair.uplinks().share())),
                column(
                        "mean stretch",
                        repair -> repair.prediction() == null ? "unknown" : stretches(repair.prediction())));
        terminal.line("");
        json.notes().forEach(terminal::line);
    }

    static void write(WhatIfJson json, Terminal terminal) {
        terminal.line(json.sentence());
        if (!json.hostsCutOff().isEmpty()) {
            terminal.line("Hosts that lose an adapter: " + HostList.compress(json.hostsCutOff()));
        }
        PredictionJson prediction = json.prediction();
        if (prediction == null) {
            terminal.line("No job's traffic is known well enough to predict its stretch.");
            return;
        }
        terminal.line(estimate(prediction));
        StretchText.write(prediction.before().jobs(), prediction.after().jobs(), terminal);
    }

    private static String estimate(PredictionJson prediction) {
        return "Estimated mean stretch from " + stretches(prediction) + ", worst load from "
                + Terminal.decimal(prediction.before().worstLoad()) + " to "
                + Terminal.decimal(prediction.after().worstLoad()) + ".";
    }

    private static String stretches(PredictionJson prediction) {
        return Terminal.decimal(prediction.before().stretch()) + " to "
                + (prediction.after().jobSpeed() == 0
                        ? "a standstill"
                        : Terminal.decimal(prediction.after().stretch()));
    }
}
