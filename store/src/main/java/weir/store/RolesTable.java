package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.fabric.FabricId;
import weir.fabric.demand.Roles;

/** The roles that were set for single fabrics. Every method may throw {@link StoreException}. */
public record RolesTable(Store store) {
    public Optional<Roles> find(FabricId fabric) {
        return store.first(
                "read roles",
                "SELECT patterns, roles, weights FROM weir.roles WHERE fabric = ?",
                RolesTable::read,
                fabric.value());
    }

    public void put(FabricId fabric, Roles roles) {
        List<Roles.Rule> rules = roles.rules();
        store.change(
                "store roles",
                """
                    INSERT INTO weir.roles (fabric, patterns, roles, weights) VALUES (?, ?, ?, ?)
                    ON CONFLICT (fabric) DO UPDATE
                    SET patterns = excluded.patterns, roles = excluded.roles, weights = excluded.weights""",
                fabric.value(),
                rules.stream().map(rule -> Sql.storable(rule.pattern())).toArray(String[]::new),
                rules.stream().map(rule -> Sql.storable(rule.role())).toArray(String[]::new),
                rules.stream().mapToDouble(Roles.Rule::weight).toArray());
    }

    public void delete(FabricId fabric) {
        store.change("delete roles", "DELETE FROM weir.roles WHERE fabric = ?", fabric.value());
    }

    private static Roles read(ResultSet row) throws SQLException {
        String[] patterns = Sql.texts(row, "patterns");
        String[] roles = Sql.texts(row, "roles");
        Double[] weights = (Double[]) row.getArray("weights").getArray();
        return new Roles(IntStream.range(0, patterns.length)
                .mapToObj(rule -> new Roles.Rule(patterns[rule], roles[rule], weights[rule]))
                .toList());
    }
}
