package weir.formats.envelope;

import java.util.Optional;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.management.Management;
import weir.fabric.management.RoutingEngine;
import weir.fabric.management.SubnetManager;
import weir.formats.envelope.wire.Wire;

/** Maps what is known of the subnet managers to its schema, and back. */
final class ManagementCodec {
    private ManagementCodec() {}

    static Wire.Management write(Management management) {
        Wire.Management.Builder out = Wire.Management.newBuilder()
                .setComplete(management.complete())
                .setCountedNanos(management.countedNanos())
                .addAllConfiguredEngines(management.engine().configured())
                .addAllFailedEngines(management.engine().failed());
        Optional.ofNullable(management.engine().inForce()).ifPresent(out::setEngineInForce);
        Optional.ofNullable(management.problem()).ifPresent(out::setProblem);
        for (SubnetManager manager : management.managers()) {
            Wire.Management.Manager.Builder one =
                    out.addManagersBuilder().setRole(manager.role().name());
            Optional.ofNullable(manager.portGuid()).map(Guid::value).ifPresent(one::setPortGuid);
            Optional.ofNullable(manager.lid()).map(Lid::value).ifPresent(one::setLid);
            Optional.ofNullable(manager.priority()).ifPresent(one::setPriority);
            Optional.ofNullable(manager.activityCount()).ifPresent(one::setActivityCount);
        }
        return out.build();
    }

    static Management read(Wire.Management in) {
        return new Management(
                in.getManagersList().stream().map(ManagementCodec::read).toList(),
                in.getComplete(),
                new RoutingEngine(
                        in.getConfiguredEnginesList(),
                        in.getFailedEnginesList(),
                        in.hasEngineInForce() ? in.getEngineInForce() : null),
                in.hasProblem() ? in.getProblem() : null,
                in.getCountedNanos());
    }

    private static SubnetManager read(Wire.Management.Manager in) {
        return new SubnetManager(
                in.hasPortGuid() ? new Guid(in.getPortGuid()) : null,
                in.hasLid() ? new Lid(in.getLid()) : null,
                SubnetManager.Role.valueOf(in.getRole()),
                in.hasPriority() ? in.getPriority() : null,
                in.hasActivityCount() ? in.getActivityCount() : null);
    }
}
