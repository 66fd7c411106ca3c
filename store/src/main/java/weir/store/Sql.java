package weir.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Statements with parameters, on one connection inside a transaction. */
record Sql(Connection connection) {
    private static final int FETCH_ROWS = 256;

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface RowHandler {
        void handle(ResultSet row) throws SQLException;
    }

    /** PostgreSQL's text cannot hold NUL, so it becomes the replacement character. */
    static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }

    static String[] texts(ResultSet row, String column) throws SQLException {
        return (String[]) row.getArray(column).getArray();
    }

    static long[] longs(ResultSet row, String column) throws SQLException {
        return Arrays.stream((Long[]) row.getArray(column).getArray())
                .mapToLong(Long::longValue)
                .toArray();
    }

    static int[] ints(ResultSet row, String column) throws SQLException {
        return Arrays.stream((Integer[]) row.getArray(column).getArray())
                .mapToInt(Integer::intValue)
                .toArray();
    }

    void execute(String statement, @Nullable Object... parameters) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, parameters);
            prepared.execute();
        }
    }

    /** Runs a statement for each list of parameters. No JDBC batch: that throws an Error if the server goes away. */
    void executeEach(String statement, Stream<List<?>> rows) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            for (List<?> row : rows.toList()) {
                bind(prepared, row.toArray());
                prepared.execute();
            }
        }
    }

    /** Reads through a cursor. The handler may run other statements. */
    void stream(String query, RowHandler handler, @Nullable Object... parameters) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(query)) {
            bind(prepared, parameters);
            prepared.setFetchSize(FETCH_ROWS);
            Deadline.bind(prepared);
            try (ResultSet rows = prepared.executeQuery()) {
                while (rows.next()) {
                    Deadline.check();
                    handler.handle(rows);
                }
            }
        }
    }

    <T> List<T> list(String query, RowReader<T> reader, @Nullable Object... parameters) throws SQLException {
        List<T> all = new ArrayList<>();
        stream(query, row -> all.add(reader.read(row)), parameters);
        return all;
    }

    <T> T one(String query, RowReader<T> reader, @Nullable Object... parameters) throws SQLException {
        List<T> all = list(query, reader, parameters);
        if (all.isEmpty()) {
            throw new SQLException("a row is missing for: " + query);
        }
        return all.get(0);
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
    }
}
