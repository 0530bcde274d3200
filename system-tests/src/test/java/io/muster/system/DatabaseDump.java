package io.muster.system;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** A service's schema and rows as a script that psql could run. The embedded PostgreSQL comes without pg_dump. */
final class DatabaseDump {
    private static final Pattern COPY =
            Pattern.compile("^(copy \\w+ from stdin);\n(.*?)^\\\\\\.\n", Pattern.MULTILINE | Pattern.DOTALL);

    private static final String FLYWAY_TABLE = """
            create table flyway_schema_history (
                installed_rank integer primary key, version varchar(50), description varchar(200) not null,
                type varchar(20) not null, script varchar(1000) not null, checksum integer, installed_by varchar(100) not null,
                installed_on timestamp not null default now(), execution_time integer not null, success boolean not null
            );
            """;

    private DatabaseDump() {}

    static String of(String service, Connection database) throws SQLException, IOException {
        StringWriter script = new StringWriter();
        script.append("create schema %1$s;\nset search_path = %1$s;\n".formatted(service))
                .append(FLYWAY_TABLE);
        for (String migration : column(
                database, "select script from flyway_schema_history where type = 'SQL' order by installed_rank")) {
            script.append(Files.readString(source(service, migration)));
        }
        for (String table :
                column(database, "select tablename from pg_tables where schemaname = current_schema order by 1")) {
            script.append("copy " + table + " from stdin;\n");
            copier(database).copyOut("copy " + table + " to stdout", script);
            script.append("\\.\n");
        }
        column(
                        database,
                        "select format('select setval(%L, %s);', sequencename, last_value) from pg_sequences where last_value is not null")
                .forEach(statement -> script.append(statement).append('\n'));
        return script.toString();
    }

    static void restore(String script, Connection database) throws SQLException, IOException {
        try (Statement statement = database.createStatement()) {
            int done = 0;
            for (MatchResult copy : COPY.matcher(script).results().toList()) {
                statement.execute(script.substring(done, copy.start()));
                copier(database).copyIn(copy.group(1), new StringReader(copy.group(2)));
                done = copy.end();
            }
            statement.execute(script.substring(done));
        }
    }

    private static Path source(String service, String migration) {
        return Stream.of(service + "-service", "messaging", "web")
                .map(module -> Program.CHECKOUT
                        .resolve(module + "/src/main/resources/db/migration")
                        .resolve(Path.of(migration).getFileName()))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
    }

    private static CopyManager copier(Connection database) throws SQLException {
        return database.unwrap(PGConnection.class).getCopyAPI();
    }

    static List<String> column(Connection database, String sql) throws SQLException {
        try (Statement statement = database.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        }
    }
}
