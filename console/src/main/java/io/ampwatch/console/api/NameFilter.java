package io.ampwatch.console.api;

import io.ampwatch.schemas.names.Names;

/** The parameters {@code q}, a part of a name, and {@code database}, a whole one. Either matches all if it is empty. */
record NameFilter(String part, String database) {
    NameFilter {
        part = Names.fold(part.strip());
        database = Names.fold(database.strip());
    }

    /** Whether it is the chosen database, whatever part is searched for. */
    boolean isOf(String ownDatabase) {
        return database.isEmpty() || Names.fold(ownDatabase).equals(database);
    }

    boolean matches(String ownDatabase) {
        return matches(ownDatabase, ownDatabase);
    }

    /** The part is looked for in the name, which may be longer than its database's. */
    boolean matches(String ownDatabase, String name) {
        return isOf(ownDatabase) && (part.isEmpty() || Names.fold(name).contains(part));
    }
}
