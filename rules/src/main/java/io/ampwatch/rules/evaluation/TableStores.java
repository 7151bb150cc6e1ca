package io.ampwatch.rules.evaluation;

import io.ampwatch.schemas.avro.DatabaseTables;
import io.ampwatch.schemas.avro.IndexEntry;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.names.Names;

/** The state of the tables application. The index holds its rankings. */
public record TableStores(
        Store<TableState> tables,
        Store<DatabaseTables> databases,
        Store<SystemTables> systems,
        Store<IndexEntry> index) {
    public static String key(DatabaseTables database) {
        return Names.databaseKey(database.getSystem(), database.getDatabase());
    }

    /** A database of which nothing is known any more is deleted. */
    public void save(DatabaseTables database) {
        if (database.getTables() == 0 && database.getRoom() == null) {
            databases.delete(key(database));
        } else {
            databases.put(key(database), database);
        }
    }
}
