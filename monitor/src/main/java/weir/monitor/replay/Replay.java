package weir.monitor.replay;

import weir.fabric.FabricId;
import weir.store.StoredReplay;

/** @param progress the share of the recording that has played; NaN where a restart has lost it */
public record Replay(StoredReplay stored, double progress) {
    public FabricId fabric() {
        return stored.fabric();
    }

    public boolean isPlaying() {
        return stored.state() == StoredReplay.ReplayState.PLAYING;
    }
}
