package weir.fabric.counters;

import java.util.Arrays;

/** The switch chips whose unit of PortXmitWait is known, by the table in NVIDIA's ibdiagnet manual. */
public enum SwitchChip {
    SWITCH_X(WaitUnit.SWITCH_IB_TICK, 0xC738, 0xC739, 0xC73A, 0xC73B),
    SWITCH_X_2(WaitUnit.SWITCH_IB_TICK, 0xC738),
    SWITCH_IB(WaitUnit.SWITCH_IB_TICK, 0xCB20),
    SWITCH_IB_2(WaitUnit.SWITCH_IB_TICK, 0xCF08),
    QUANTUM(WaitUnit.QUANTUM_TICK, 0xD2F0),
    QUANTUM_2(WaitUnit.QUANTUM_TICK, 0xD2F2),
    QUANTUM_3(WaitUnit.QUANTUM_TICK, 0xD2F4),
    BULL_SWITCH_IB(WaitUnit.SWITCH_IB_TICK, 0x1B02, 0x1B50, 0x1BA0, 0x1BD0, 0x1BD1, 0x1BD2, 0x1BD3, 0x1BD4, 0x1BD5),
    BULL_QUANTUM(WaitUnit.QUANTUM_TICK, 0x1BF0);

    /** By device id, since it is asked for every port at every sweep. */
    private static final int[] TICKS = new int[1 << 16];

    static {
        for (SwitchChip chip : values()) {
            Arrays.stream(chip.deviceIds).forEach(id -> TICKS[id] = chip.tick);
        }
    }

    private final int tick;

    @SuppressWarnings("ImmutableEnumChecker") // Never written to.
    private final int[] deviceIds;

    SwitchChip(int tick, int... deviceIds) {
        this.tick = tick;
        this.deviceIds = deviceIds;
    }

    /** The device id of the chip with this name in any spelling, such as {@code Quantum-2}, or 0. */
    public static int idNamed(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9]", "");
        return Arrays.stream(values())
                .filter(chip -> chip.name().replace("_", "").equalsIgnoreCase(plain))
                .mapToInt(chip -> chip.deviceIds[0])
                .findFirst()
                .orElse(0);
    }

    /** The Tick that the ports of this device report in PortSamplesControl, or 0 if unknown. */
    static int tickOf(int deviceId) {
        return deviceId >= 0 && deviceId < TICKS.length ? TICKS[deviceId] : 0;
    }
}
