package weir.monitor.advice;

import weir.fabric.FabricId;
import weir.fabric.demand.Roles;
import weir.store.RolesTable;
import weir.store.Store;

/** Each fabric's roles: those that were set for it, or else the default. Every method may wait for the database. */
public final class FabricRoles {
    private final RolesTable table;
    private final Roles byDefault;

    /** @param own whether they were set for this fabric */
    public record Setting(Roles roles, boolean own) {}

    FabricRoles(Store store, Roles byDefault) {
        table = new RolesTable(store);
        this.byDefault = byDefault;
    }

    public Setting of(FabricId fabric) {
        return table.find(fabric).map(own -> new Setting(own, true)).orElse(new Setting(byDefault, false));
    }

    public void set(FabricId fabric, Roles roles) {
        table.put(fabric, roles);
    }

    /** Goes back to the default. */
    public void reset(FabricId fabric) {
        table.delete(fabric);
    }
}
