package weir.fabric.diagnostics;

/** A measure of a port that goes up and down. Names are stored, so they never change. */
public enum Gauge {
    /** Bit errors per bit, before error correction. */
    RAW_BER,
    /** After error correction. */
    EFFECTIVE_BER,
    /** After error correction and link-level retransmission: what the traffic sees. */
    SYMBOL_BER,
    /** On the weakest lane. */
    RX_POWER_DBM,
    /** On the weakest lane. */
    TX_POWER_DBM,
    /** Of the module. */
    TEMPERATURE_CELSIUS,
    /** Of the link itself, as ibdiagnet measures them during its run. */
    RETRANSMISSIONS_PER_SECOND,
    /** The lasers' current, on the lane that draws the most. */
    BIAS_MILLIAMPS,
    /** The most symbols that error correction had to mend in one codeword, leaving out the nine worst codewords. */
    FEC_TAIL;

    /** Whether a module measures it for each lane. */
    public boolean hasLanes() {
        return this == RX_POWER_DBM || this == TX_POWER_DBM || this == BIAS_MILLIAMPS;
    }
}
